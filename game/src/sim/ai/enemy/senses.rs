//! What an enemy can see and hear, and whom it looks for.

use super::Enemy;
use crate::{
    math::{UP, flat, flat_direction, forward},
    sim::{
        character::{Pawn, Target},
        collision::Blocked,
        moves::framework::World,
    },
};

/// A target in sight is kept to this multiple of the sight radius.
pub(super) const KEPT_TO: f32 = 1.25;
/// Within this many of its own heights, it also sees under a low roof.
const STOOPS_WITHIN: f32 = 1.7;
/// One who goes faster than this, in metres a second, is running.
const RUNNING: f32 = 2.6;

/// `tracking` is whether the target was in sight a moment ago.
pub(crate) fn sees(settings: &Enemy, pawn: &Pawn, world: &World, target: &Target, tracking: bool) -> bool {
    let (distance, height) = ((target.feet - pawn.body.position).norm(), *world.around.motor.height);
    let sees_it_low = || {
        let middle = target.feet + UP * target.height / 2.0;
        world.around.solids.blocking(Blocked::Sight).between(pawn.body.position + UP * height / 2.0, middle).is_none()
    };
    distance <= *settings.sight_radius * if tracking { KEPT_TO } else { 1.0 }
        && (tracking || is_in_view(settings, pawn, target))
        && (world.has_line_of_sight(pawn, target)
            || distance < STOOPS_WITHIN * height && target.body.is_some() && sees_it_low())
}

pub(super) fn is_in_view(settings: &Enemy, pawn: &Pawn, target: &Target) -> bool {
    flat_direction(target.feet - pawn.body.position).is_none_or(|direction| {
        direction.angle(&forward(pawn.body.yaw)).to_degrees() <= *settings.view_angle / 2.0 + 0.01
    })
}

/// The step into a blow is no run.
pub(super) fn is_running(target: &Target) -> bool {
    flat(target.velocity).norm() > RUNNING && !target.is_lowered && target.action != Some("attack")
}

/// The nearest that it notices within some metres, of those with its target tag and those on other teams.
pub(super) fn nearest(
    settings: &Enemy,
    (pawn, world): (&Pawn, &World),
    within: f32,
    mut is_noticed: impl FnMut(&Target) -> bool,
) -> Option<Target> {
    let is_own_player = |target: &Target| target.is_player && !pawn.can_hurt(target);
    // Games hide the player by changing its tag, so its own team does not give it away.
    let is_foe = |other: &&Target| other.team.is_some_and(|team| !other.is_player || team != "player");
    let distance = |target: &Target| (target.feet - pawn.body.position).norm_squared();
    let candidates = || {
        let tagged =
            world.tagged(&settings.target_tag).filter(|target| target.node != pawn.node && !is_own_player(target));
        tagged.chain(world.opponents(pawn).filter(is_foe).copied()).filter(|target| distance(target) <= within * within)
    };
    // To notice someone takes a cast, so in a battle only the nearest few are tried.
    let first = candidates().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    if is_noticed(&first) {
        return Some(first);
    }
    let mut others = Vec::from_iter(candidates().filter(|other| other.node != first.node));
    others.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    others.into_iter().find(is_noticed)
}
