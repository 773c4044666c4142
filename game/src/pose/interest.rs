//! Where a head is to turn.

use crate::{
    math::UP,
    sim::{
        character::{Look, Pawn},
        moves::framework::World,
    },
};

/// To whom it fights, or else the way that it wants to go, or else along its view.
pub(crate) fn interest(pawn: &Pawn, world: &World) -> Option<Look> {
    let (commands, feet) = (&pawn.commands, pawn.body.position);
    let target = commands.target.and_then(|target| world.target(target));
    let at_target =
        target.map(|target| Look::along(target.feet - feet + UP * (target.height - *world.around.motor.height)));
    let is_going = commands.velocity.norm() > 0.1 && !commands.strafes;
    let ahead = commands.facing.filter(|_| is_going).map(|yaw| Look { yaw, pitch: 0.0 });
    at_target.or(ahead).or(Some(pawn.look).filter(|_| pawn.viewpoint.is_some() || commands.look.is_some()))
}
