//! A roll: to dodge, or to take a hard landing in stride.

use super::short_of_walls;
use crate::{
    math::{UP, flat, flat_direction, forward, turn_between, yaw_of},
    settings::prelude::*,
    sim::{
        character::{Outcome, Press, Refused},
        clips::{Clip, OpenSpans, Performance, Posed},
        motor::{Drive, Mode},
        moves::framework::{Action, Cue, Loader, Move, MoveMut, MoveRef, Progress, Start, World},
    },
};
use serde::{Deserialize, Serialize};

/// How long a press waits for a roll to become possible, in seconds.
const INPUT_BUFFER: f32 = 0.2;
/// How fast the body comes round to the way that it rolls, and how fast that can be steered, in radians a second.
const TURNING: f32 = 22.0;
const STEERING: f32 = 1.5;
/// How far the tumbling body reaches out of its capsule, in metres.
const REACH: f32 = 0.3;

settings! {
    /// Lets a character dodge, and roll out of a hard landing at a run.
    pub struct Roll("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b768") {
        /// Clear this to switch the move off.
        enabled: bool = true,
        /// How far it goes, in metres.
        #[reflect(min_value = 0.0, max_value = 6.0, step = 0.1)]
        distance: f32 = 3.0,
        /// How long it takes, in seconds.
        #[reflect(min_value = 0.3, max_value = 3.0, step = 0.05)]
        seconds: f32 = 0.6,
        /// A runner rolls when it lands faster than this, in metres a second.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
        landing_speed: f32 = 7.0,
        /// Its root motion gives the rhythm. Nothing hurts the character in its span Evade.
        clip: String = "roll".into(),
    }
}

/// A roll under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rolling {
    yaw: f32,
    /// In the clip.
    time: f32,
    spans: OpenSpans,
}

impl Move for Roll {
    const NAME: &'static str = "roll";
    type Assets = Option<Clip>;
    /// How fast it was coming down before the last step, and before this one.
    type State = [f32; 2];
    type Action = Rolling;

    fn is_enabled(&self) -> bool {
        *self.enabled
    }

    fn load(&self, loader: &mut Loader) -> Self::Assets {
        loader.clip(&self.clip, "Roll > Clip")
    }

    fn update(&self, me: MoveMut<Self>, _: f32) {
        *me.state = [me.state[1], if me.pawn.body.mode == Mode::Falling { -me.pawn.body.velocity.y } else { 0.0 }];
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, world: &World) -> Start<Rolling> {
        let (body, commands, half) = (&me.pawn.body, &me.pawn.commands, *world.around.motor.run_speed / 2.0);
        let is_asked = cue.press == Some(Press::Dodge) || cue.asks_for::<Self>();
        // A route may turn or end at a brink, which a roll would not.
        let lands_hard = cue.press.is_none()
            && me.state[0] > *self.landing_speed
            && commands.velocity.norm().min(2.0 * flat(body.velocity).norm()) > half
            && !commands.keeps_to_route;
        if me.assets.is_none() || !is_asked && !lands_hard {
            Start::Pass
        } else if body.is_standing() && !me.pawn.is_busy() {
            let yaw = flat_direction(commands.velocity).map_or(body.yaw, yaw_of);
            Start::Begin(Rolling { yaw, time: 0.0, spans: OpenSpans::default() })
        } else if cue.waited < INPUT_BUFFER && is_asked {
            Start::Wait
        } else {
            Start::Refuse(Refused::new("busy", "The character is busy or in the air"))
        }
    }
}

impl Action<Roll> for Rolling {
    fn stays_low(&self) -> bool {
        true
    }

    fn step(&mut self, me: MoveMut<Roll>, world: &World, dt: f32) -> Progress {
        let (Some(clip), pawn) = (me.assets, me.pawn) else { return Progress::Failed };
        let gone = |time: f32| {
            if clip.stride() > 0.1 { flat(clip.root(time)).norm() / clip.stride() } else { time / clip.length }
        };
        let (before, rate) = (self.time, clip.length / *me.script.seconds);
        self.time = (before + rate * dt).min(clip.length);
        let steered = flat_direction(pawn.commands.velocity).map(yaw_of);
        self.yaw += steered.map_or(0.0, |yaw| turn_between(self.yaw, yaw).clamp(-STEERING * dt, STEERING * dt));
        let speed = *me.script.distance * (gone(self.time) - gone(before)) * rate / (self.time - before).max(1e-6);
        pawn.body.velocity =
            short_of_walls(forward(self.yaw) * speed, REACH, &pawn.body, world.around) + UP * pawn.body.velocity.y;
        pawn.body.turn_toward(self.yaw, TURNING * dt);
        pawn.body.step(world.around, Drive::new(flat(pawn.body.velocity), None), dt);
        self.spans.advance(&clip.spans, self.time, &mut pawn.events);
        pawn.is_evading = clip
            .spans
            .iter()
            .any(|span| span.name == "Evade" && (span.begin - 1e-4..span.end - 1e-4).contains(&self.time));
        if self.time < clip.length - 1e-4 { Progress::Going } else { Progress::Done }
    }

    fn finish(mut self, me: MoveMut<Roll>, _: Outcome) {
        self.spans.close(me.assets.as_ref().map_or(&[], |clip| &clip.spans), &mut me.pawn.events);
    }

    fn performance<'a>(&'a self, me: MoveRef<'a, Roll>) -> Option<Performance<'a>> {
        Some(Performance::Clip(me.assets.as_ref()?, self.time))
    }

    fn pose(&self, me: MoveRef<Roll>, world: &World, posed: &mut Posed) {
        if let Some(rig) = world.rig {
            rig.keep_clear(me.pawn.body.capsule(world.around.motor), world.around.solids, true, posed);
        }
    }
}
