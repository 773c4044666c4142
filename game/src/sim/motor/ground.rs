//! Finds what a body stands on.

use super::{Motor, Surroundings, contacts::Contacts, fall, settings::SKIN};
use crate::{
    math::{DOWN, UP, Vec3, flat, flat_direction},
    sim::{
        Id,
        collision::{Solids, shapes::Hit},
    },
};

/// A place where a body stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footing {
    pub feet: Vec3,
    /// The height of the point of contact.
    pub support: f32,
    pub collider: Id,
}

impl Motor {
    /// Where a body that is put at a position comes to stand, if there is ground just below.
    pub fn resting_place(&self, solids: Solids, position: Vec3) -> Vec3 {
        let around = Surroundings::new(self, solids);
        let lift = *self.step_height;
        footing(around, position + UP * lift, lift + *self.height).map_or(position, |footing| footing.feet)
    }
}

/// Lowers the body by up to `reach` onto ground that it can stand on.
pub(super) fn footing(around: Surroundings, feet: Vec3, reach: f32) -> Option<Footing> {
    let (hit, feet) = drop(around, feet, reach)?;
    stand_on(around, hit, feet)
}

/// Like [`footing`], but a body that is wedged between steep faces stands too.
pub(super) fn settle(around: Surroundings, feet: Vec3, reach: f32) -> Option<Footing> {
    let (hit, lowered) = drop(around, feet, reach)?;
    stand_on(around, hit, lowered).or_else(|| {
        let slid = fall::fall(around, feet, DOWN * 0.1, Contacts::default(), &mut Vec3::zeros());
        (slid.y > -0.005).then_some(Footing { feet, support: feet.y, collider: hit.collider })
    })
}

fn drop(around: Surroundings, feet: Vec3, reach: f32) -> Option<(Hit, Vec3)> {
    let hit = around.solids.slide(around.capsule(feet), DOWN, reach + SKIN)?;
    Some((hit, feet + DOWN * (hit.distance - SKIN)))
}

fn stand_on(around: Surroundings, hit: Hit, feet: Vec3) -> Option<Footing> {
    let holds = around.motor.can_stand_on(hit.normal) || is_edge_of_ground(around, hit, feet);
    holds.then(|| Footing { feet, support: hit.point.y, collider: floor_of(around, hit, feet) })
}

/// A lift that brushes past the round base of a body is not its floor, while other ground is right under its feet.
fn floor_of(around: Surroundings, hit: Hit, feet: Vec3) -> Id {
    const NEAR: f32 = 0.03;
    let is_at_rim = hit.normal.y < 0.99 && around.solids.has_ever_moved(hit.collider);
    let under = is_at_rim.then(|| around.solids.ray(feet + UP * NEAR, DOWN, 2.0 * NEAR)).flatten();
    under.unwrap_or(hit).collider
}

/// On an edge the contact's normal points at the capsule, and says nothing of the surface.
fn is_edge_of_ground(around: Surroundings, hit: Hit, feet: Vec3) -> bool {
    const ABOVE: f32 = 0.05;
    let Surroundings { motor, solids, .. } = around;
    let Some(inward) = flat_direction(hit.point - feet) else { return false };
    // Where one block sits on another, the lower one's top is no ground.
    let top =
        solids.seen_from(around.capsule(feet).center()).ray(hit.point + inward * 0.01 + UP * ABOVE, DOWN, 2.0 * ABOVE);
    if !top.is_some_and(|top| top.depth.is_none() && motor.can_stand_on(top.normal)) {
        return false;
    }
    // A step may be met with the capsule's very side, but nobody hangs from a ledge like that.
    let perched = flat(hit.point - feet).norm() < 0.75 * *motor.radius;
    let from = Vec3::new(feet.x, hit.point.y, feet.z);
    perched || solids.ray(from, DOWN, 2.0 * *motor.step_height).is_some()
}
