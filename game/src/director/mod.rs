//! Runs every character of a scene in one order: intent, action, motor, pose.

mod actor;
mod blueprint;
mod cast;
mod census;
mod crowd;
mod detail;
mod enlist;
mod exchange;
mod minds;
mod nodes;
mod pilot;
mod shared;
mod triggers;

pub use blueprint::Blueprint;

use crate::{Traceur, actor::CharacterEvent, debug_view::DebugView, settings::prelude::*};
use cast::{Cast, Rules};
use fyrox::{
    event::Event,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};

/// Time beyond this in one tick is dropped, so that a stall cannot feed itself.
const LONGEST_TICK: f32 = 2.0;

/// Runs the scene's characters. One is added at the start if the scene has none.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b70f")]
#[visit(optional)]
pub struct Director {
    /// Draws each vault attempt's casts and targets, why it was refused, and each enemy's sight,
    /// state and path. F3 switches it.
    pub show_debug_view: InheritableVariable<bool>,
    /// Starts the enemies' random choices. The same seed gives the same choices.
    pub seed: InheritableVariable<u64>,
    /// How many enemies may attack one target at a time. The rest wait for a turn.
    #[reflect(min_value = 1.0, max_value = 100.0)]
    pub attackers_at_once: InheritableVariable<u32>,
    /// Characters in view and within this many metres of a camera are posed in every tick, and
    /// others less often. Only their looks depend on it.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
    pub full_detail_distance: InheritableVariable<f32>,
    /// Pose and place every character in every tick, for game code that reads the nodes of unseen ones.
    pub always_pose: InheritableVariable<bool>,
    /// While this is set no character moves or thinks, as in a pause menu.
    pub paused: InheritableVariable<bool>,
    #[visit(skip)]
    #[reflect(hidden)]
    cast: Cast,
    #[visit(skip)]
    #[reflect(hidden)]
    debug_view: DebugView,
}

impl Default for Director {
    fn default() -> Self {
        Self {
            show_debug_view: false.into(),
            seed: 0.into(),
            attackers_at_once: 2.into(),
            full_detail_distance: 20.0.into(),
            always_pose: false.into(),
            paused: false.into(),
            cast: Cast::default(),
            debug_view: DebugView::default(),
        }
    }
}

impl ScriptTrait for Director {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        // The engine warns of every message that nobody subscribes to.
        context.message_dispatcher.subscribe_to::<CharacterEvent>(context.handle);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: &mut ScriptContext) -> GameResult {
        if DebugView::is_toggled_by(event) {
            *self.show_debug_view = !*self.show_debug_view;
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let dt = context.dt.min(LONGEST_TICK);
        if dt <= 0.0 || *self.paused {
            return Ok(());
        }
        let full_detail = Some(self.full_detail_distance.max(0.0)).filter(|_| !*self.always_pose);
        let rules = Rules { seed: *self.seed, attackers: (*self.attackers_at_once).max(1) as usize, full_detail };
        self.cast.tick(context.scene, rules, dt);
        for actor in &mut self.cast.actors {
            for event in actor.events.drain(..) {
                context.message_sender.send_global(CharacterEvent { character: actor.node, event });
            }
            for record in actor.attempts.drain(..) {
                if let Some(plugin) = context.plugins.of_type_mut::<Traceur>() {
                    plugin.recorder.record(context.elapsed_time, &actor.name, &record);
                }
                self.debug_view.remember(record, context.elapsed_time);
            }
        }
        self.cast.actors.retain(|actor| !actor.removed);
        self.debug_view.update(self.show_debug_view.then(|| self.cast.sketch()), context);
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        self.debug_view.close(context.user_interfaces);
        Ok(())
    }
}
