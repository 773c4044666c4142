//! What an enemy can see, and whom it looks for.

use super::Enemy;
use crate::{
    math::{flat_direction, forward},
    sim::{
        character::{Pawn, Target},
        moves::framework::World,
    },
};

/// A target in sight is kept to this multiple of the sight radius.
const KEPT_TO: f32 = 1.25;

/// `tracking` is whether the target was in sight a moment ago.
pub(crate) fn sees(settings: &Enemy, pawn: &Pawn, world: &World, target: &Target, tracking: bool) -> bool {
    let offset = target.feet - pawn.body.position;

    offset.norm() <= *settings.sight_radius * if tracking { KEPT_TO } else { 1.0 }
        && (tracking || is_in_view(settings, pawn, target))
        && world.has_line_of_sight(pawn, target)
}

pub(super) fn is_in_view(settings: &Enemy, pawn: &Pawn, target: &Target) -> bool {
    flat_direction(target.feet - pawn.body.position).is_none_or(|direction| {
        direction.angle(&forward(pawn.body.yaw)).to_degrees() <= *settings.view_angle / 2.0 + 0.01
    })
}

/// The nearest that it notices of those with its target tag and those on other teams.
pub(super) fn nearest(
    settings: &Enemy,
    pawn: &Pawn,
    world: &World,
    is_noticed: impl Fn(&Target) -> bool,
) -> Option<Target> {
    let is_own_player = |target: &Target| target.is_player && !pawn.can_hurt(target);
    let tagged = world.tagged(&settings.target_tag).filter(|target| target.node != pawn.node && !is_own_player(target));
    // Games hide the player by changing its tag, so its own team does not give it away.
    let is_foe = |other: &&Target| other.team.is_some_and(|team| !other.is_player || team != "player");
    let noticed = tagged.chain(world.opponents(pawn).filter(is_foe).copied()).filter(is_noticed);
    let distance = |target: &Target| (target.feet - pawn.body.position).norm();
    noticed.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
