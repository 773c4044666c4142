//! The jump, which every character has. Its settings are the Motor's.

use crate::{
    math::{UP, flat},
    sim::{
        character::Press,
        clips::Performance,
        motor::Mode,
        moves::framework::{Action, Cue, Gap, Move, MoveMut, MoveRef, Passage, Progress, Start, World},
    },
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub(crate) struct Jump;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Jumping;

impl Move for Jump {
    const NAME: &'static str = "jump";
    type Assets = ();
    type State = ();
    type Action = Jumping;

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, world: &World) -> Start<Jumping> {
        let body = &me.pawn.body;
        let is_asked = cue.press == Some(Press::Jump) && body.is_standing()
            || cue.asks_for::<Self>() && body.mode == Mode::Walking;
        let is_late =
            (cue.press == Some(Press::Jump) || cue.asks_for::<Self>()) && body.may_jump_late(world.around.motor);
        if (is_asked || is_late) && me.pawn.is_alive() && !me.pawn.is_busy() {
            Start::Begin(Jumping)
        } else {
            Start::Pass
        }
    }

    fn makes_links(&self, _: &()) -> bool {
        true
    }

    /// What plainly cannot be jumped is spared its rehearsal.
    fn passage(&self, _: MoveRef<Self>, gap: &Gap, world: &World) -> Option<Passage> {
        let (motor, solids) = (world.around.motor, world.around.solids);
        let top = gap.from + UP * (*motor.jump_height + *motor.radius);
        let above_end = top + flat(gap.to - gap.from);
        let is_open = || {
            solids.between(top, above_end).or_else(|| solids.between(above_end, gap.to + UP * *motor.radius)).is_none()
        };
        (gap.to.y - gap.from.y < *motor.jump_height + 0.05 && is_open()).then(|| Passage::running(Self::NAME, gap))
    }
}

impl Action<Jump> for Jumping {
    fn is_light(&self) -> bool {
        true
    }

    fn begin(&mut self, me: MoveMut<Jump>, world: &World) {
        me.pawn.body.jump(world.around);
    }

    fn step(&mut self, me: MoveMut<Jump>, world: &World, dt: f32) -> Progress {
        me.pawn.move_as_commanded(world.around, dt);
        if me.pawn.body.mode == Mode::Walking { Progress::Done } else { Progress::Going }
    }

    fn performance<'a>(&'a self, me: MoveRef<'a, Jump>) -> Option<Performance<'a>> {
        (me.pawn.body.mode != Mode::Walking).then_some(Performance::Airborne)
    }
}
