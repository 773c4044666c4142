//! The script that runs a scene's characters.

use super::{Characters, characters::Rules, saving::SavedGame};
use crate::{
    data::{Live, seal, unseal},
    engine::{
        rewind::{Mark, Tap},
        scripts::Subscriptions,
        view::{
            Interpolation, Show,
            debug::{DebugView, Sketch, record},
            sketch,
        },
    },
    settings::prelude::*,
    sim::{
        character::CharacterEvent,
        level::character,
        moves::{
            framework::Moves,
            vault::{ClimbOver, ProbeRecord, VaultDown, Vaulter},
        },
    },
    text::one_line,
};
use fyrox::{
    core::{algebra::Vector2, log::Log, pool::Handle, visitor::BinaryBlob},
    event::Event,
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};
use serde::{Deserialize, Serialize};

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
    /// others less often. In a crowd, those twice as far cast no shadow. Only their looks depend on it.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
    pub full_detail_distance: InheritableVariable<f32>,
    /// Pose and place every character in every tick, for game code that reads the nodes of unseen ones.
    pub always_pose: InheritableVariable<bool>,
    /// Draws near characters, their cameras and moving bodies between ticks, for displays of more or less than 60 Hz.
    pub interpolate: InheritableVariable<bool>,
    /// While this is set characters, pieces and loose bodies stand still, as in a pause menu.
    pub paused: InheritableVariable<bool>,
    /// How fast time runs for characters, pieces and loose bodies. Below 1 it is slow motion.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub time_scale: InheritableVariable<f32>,
    #[reflect(hidden)]
    pub(crate) game: Game,
    #[reflect(hidden)]
    physics: Live<PhysicsClock>,
    #[visit(skip)]
    #[reflect(hidden)]
    debug_view: DebugView,
    #[visit(skip)]
    #[reflect(hidden)]
    interpolation: Interpolation,
    #[visit(skip)]
    #[reflect(hidden)]
    show: Show,
    #[visit(skip)]
    #[reflect(hidden)]
    tap: Tap,
    #[visit(skip)]
    #[reflect(hidden)]
    subscriptions: Subscriptions,
    /// How many times it has been updated.
    #[visit(skip)]
    #[reflect(hidden)]
    ticks: u64,
}

/// The running game, which goes into a saved scene.
#[derive(Clone, Debug, Default)]
pub(crate) struct Game {
    pub characters: Characters,
    /// What was read from a saved scene, until the first tick can restore it.
    pub loaded: Vec<u8>,
}

/// What the Director has changed of the engine's physics, and so must put back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct PhysicsClock {
    has_stopped: bool,
    has_scaled: bool,
    own_step: Option<f32>,
}

impl Default for Director {
    fn default() -> Self {
        Self {
            show_debug_view: false.into(),
            seed: 0.into(),
            attackers_at_once: 2.into(),
            full_detail_distance: 20.0.into(),
            always_pose: false.into(),
            interpolate: true.into(),
            paused: false.into(),
            time_scale: 1.0.into(),
            game: Game::default(),
            physics: Live::default(),
            debug_view: DebugView::default(),
            interpolation: Interpolation::default(),
            show: Show::default(),
            tap: Tap::default(),
            subscriptions: Subscriptions::default(),
            ticks: 0,
        }
    }
}

impl Director {
    /// The node of a scene's Director. It has one from the moment that its first character starts.
    pub fn find(graph: &Graph) -> Option<Handle<Node>> {
        // It is usually a child of the root, and a crowd should not each search the whole scene for it.
        let likely =
            graph.try_get_node(graph.root()).ok()?.children().iter().rev().map(|&child| (child, &graph[child]));
        let found =
            likely.chain(graph.pair_iter()).find(|(_, node)| node.has_script::<Self>() && node.is_globally_enabled());
        found.map(|(handle, _)| handle)
    }

    /// Readies a scene to be drawn between its last two ticks. `share` is how much of the next tick has passed, and
    /// `screen` is in pixels. The plugin calls it before each frame; an engine that is stepped by hand may too.
    pub fn draw_between_ticks(graph: &mut Graph, share: f32, screen: Vector2<f32>) {
        let Some(node) = Self::find(graph).filter(|_| share.is_finite()) else { return };
        let Some(own) = graph[node].try_get_script_mut::<Self>().filter(|own| *own.interpolate) else { return };
        let (mut interpolation, movers, tick) =
            (std::mem::take(&mut own.interpolation), own.game.characters.movers(), own.ticks);
        interpolation.draw(graph, &movers, tick, share.clamp(0.0, 1.0), screen);
        if let Some(own) = graph[node].try_get_script_mut::<Self>() {
            own.interpolation = interpolation;
        }
    }

    /// The seconds of the game that pass in `dt` of the engine's: fewer in slow motion, and none while it is paused.
    pub fn game_time(graph: &Graph, dt: f32) -> f32 {
        let own = Self::find(graph).and_then(|node| graph[node].try_get_script::<Self>());
        (dt * own.map_or(1.0, Self::rate)).min(LONGEST_TICK)
    }

    #[doc(hidden)]
    pub fn tap(graph: &mut Graph) -> Option<&mut Tap> {
        let node = Self::find(graph)?;
        Some(&mut graph[node].try_get_script_mut::<Self>()?.tap)
    }

    /// What the debug view shows of the characters.
    #[doc(hidden)]
    pub fn sketch(graph: &Graph) -> Sketch {
        Self::characters(graph).map(sketch).unwrap_or_default()
    }

    /// Why a navmesh could not be made or kept up to date, if that has happened.
    #[doc(hidden)]
    pub fn navmesh_failure(graph: &Graph) -> Option<String> {
        Self::characters(graph)?.navmeshes.borrow().failure.clone()
    }

    pub(crate) fn characters(graph: &Graph) -> Option<&Characters> {
        Some(&graph[Self::find(graph)?].try_get_script::<Self>()?.game.characters)
    }

    /// Seconds of the game in one of the engine's.
    fn rate(&self) -> f32 {
        match *self.time_scale {
            _ if *self.paused => 0.0,
            scale if scale.is_nan() => 1.0,
            scale => scale.clamp(0.0, 10.0),
        }
    }

    fn send_events(&mut self, context: &mut ScriptContext) {
        let characters = &mut self.game.characters;
        for runtime in characters.running.iter_mut().chain(&mut characters.departed) {
            runtime.heard = 0;
            for event in runtime.pawn.events.drain(..) {
                if let crate::sim::character::Event::ActionRefused(_, refused) = &event {
                    self.debug_view.remember_refusal(&refused.message, context.elapsed_time);
                }
                self.tap.mark(runtime.pawn.node, || Mark::of(&event));
                context.message_sender.send_global(CharacterEvent { character: runtime.pawn.node, event });
            }
            for attempt in take_attempts(&runtime.config.moves) {
                record(context.elapsed_time, &runtime.name, &attempt);
                self.tap.mark(runtime.pawn.node, || Some(Mark::of_probe(&attempt)));
                self.debug_view.remember(attempt, context.elapsed_time);
            }
        }
        characters.departed.clear();
    }
}

/// Where another move of the vault key has answered, the Vaulter's own refusal is beside the point.
fn take_attempts(moves: &Moves) -> Vec<ProbeRecord> {
    let own = moves.slot::<Vaulter>().map(|slot| slot.state.take());
    let others = [moves.slot::<ClimbOver>().map(|slot| &slot.state), moves.slot::<VaultDown>().map(|slot| &slot.state)];
    let others = Vec::from_iter(others.into_iter().flatten().flat_map(|log| log.take()));
    if others.is_empty() { own.unwrap_or_default() } else { others }
}

impl Game {
    /// Does nothing unless the scene was saved while it ran.
    pub fn restore_loaded(&mut self, graph: &mut Graph) {
        let loaded = std::mem::take(&mut self.loaded);
        if !loaded.is_empty()
            && let Err(cause) = unseal(&loaded).and_then(|saved: SavedGame| saved.restore(&mut self.characters, graph))
        {
            Log::err(one_line(format!("The saved game cannot be restored in full: {cause}")));
        }
    }
}

impl Visit for Game {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        if visitor.is_reading() || !self.loaded.is_empty() {
            BinaryBlob { vec: &mut self.loaded }.visit(name, visitor)
        } else if self.characters.running.is_empty() {
            Ok(())
        } else {
            // The engine drops the errors of fields that are optional.
            let bytes = SavedGame::of(&self.characters).and_then(|saved| seal(&saved));
            let bytes = bytes.inspect_err(|cause| Log::err(one_line(format!("The game cannot be saved: {cause}"))));
            BinaryBlob { vec: &mut bytes.map_err(VisitError::User)? }.visit(name, visitor)
        }
    }
}

impl PhysicsClock {
    /// With `states_step`, the physics has the length of its step even at the usual rate, for others to look ahead by.
    fn follow(&mut self, graph: &mut Graph, rate: f32, dt: f32, states_step: bool) {
        let physics = &mut graph.physics;
        if rate == 0.0 && *physics.enabled || rate > 0.0 && self.has_stopped {
            (*physics.enabled, self.has_stopped) = (rate > 0.0, rate == 0.0);
        }
        if std::mem::take(&mut self.has_scaled) {
            physics.integration_parameters.dt = self.own_step.take();
        }
        if rate > 0.0 && (rate != 1.0 || states_step) {
            (self.has_scaled, self.own_step) = (true, physics.integration_parameters.dt);
            physics.integration_parameters.dt = Some(self.own_step.unwrap_or(dt) * rate);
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
        let (graph, rate) = (&mut context.scene.graph, self.rate());
        self.ticks += 1;
        self.game.restore_loaded(graph);
        self.tap.pass(graph, &self.game.characters.running, context.dt, rate);
        self.physics.follow(graph, rate, context.dt, self.game.characters.has_gliding_bodies(graph));
        let Characters { running, index, .. } = &self.game.characters;
        let characters = running.iter().map(|runtime| runtime.pawn.node);
        self.subscriptions.renew(graph, characters, &index.pieces, context.message_dispatcher);
        if context.dt * rate > LONGEST_TICK {
            Log::warn(format!(
                "A tick took {:.1} s, and the game went on by only {LONGEST_TICK} s.",
                context.dt * rate
            ));
        }
        let dt = (context.dt * rate).min(LONGEST_TICK);
        if dt <= 0.0 {
            return Ok(());
        }
        let full_detail = Some(self.full_detail_distance.max(0.0)).filter(|_| !*self.always_pose);
        let rules = Rules { seed: *self.seed, attackers: (*self.attackers_at_once).max(1) as usize, full_detail };
        self.game.characters.tick(context.scene, rules, dt);
        self.show.update(&self.game.characters, &mut context.scene.graph, dt);
        self.send_events(context);
        self.debug_view.update(self.show_debug_view.then(|| sketch(&self.game.characters)), context);
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        self.debug_view.close(context.user_interfaces);
        Ok(())
    }
}
