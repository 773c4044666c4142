//! Moves a body through the air.

use super::{Surroundings, contacts::Contacts};
use crate::math::{UP, Vec3, flat_direction};

/// A jump goes round an edge that stands out over the head by up to this many metres, and loses no height.
const WIDEST_LIP: f32 = 0.15;

/// How much of an offset it makes. It slides along whatever solid is in the way, and takes the same part out of `velocity`.
pub(super) fn fall(around: Surroundings, feet: Vec3, offset: Vec3, contacts: Contacts, velocity: &mut Vec3) -> Vec3 {
    let slid = contacts.slide(offset, around.sweeping(feet), |hit, gone, wanted| {
        let left = *wanted - gone;
        if around.motor.can_stand_on(hit.normal) && left.y < 0.0 {
            // Ground ends the descent, and does not turn it into a slide.
            (wanted.y, velocity.y) = (gone.y, 0.0);
            return UP;
        }
        if let Some(aside) = way_round_lip(around, feet + gone, hit.normal, left) {
            *wanted += aside;
            return hit.normal;
        }
        let (normal, rise) = (barrier(around, hit.normal, left), velocity.y.max(0.0));
        *velocity -= normal * velocity.dot(&normal).min(0.0);
        velocity.y = velocity.y.min(rise);
        normal
    });
    slid.offset
}

/// A steep face must not turn a run into a climb, so it then acts as a vertical wall.
fn barrier(around: Surroundings, normal: Vec3, offset: Vec3) -> Vec3 {
    let deflected = offset - normal * offset.dot(&normal);
    let climbs = deflected.y > offset.y.max(0.0) && !around.motor.can_stand_on(normal);
    flat_direction(normal).filter(|_| climbs).unwrap_or(normal)
}

/// What a rise must add to an offset to pass the face that it has met, if that is only a lip.
fn way_round_lip(around: Surroundings, feet: Vec3, normal: Vec3, offset: Vec3) -> Option<Vec3> {
    let out = flat_direction(normal).filter(|out| offset.y > 0.0 && normal.y < -0.05 && out.dot(&normal) > 0.45)?;
    let is_passed = around.sweeping(feet)(out * WIDEST_LIP, UP, *around.motor.radius).is_none();
    is_passed.then(|| out * -offset.dot(&normal).min(0.0) / out.dot(&normal))
}
