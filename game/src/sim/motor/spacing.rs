//! Keeps bodies out of each other.

use super::Surroundings;
use crate::math::{Vec3, flat, flat_direction, forward};

/// How fast two bodies that overlap move apart, in metres a second each.
const PARTING_SPEED: f32 = 1.5;
/// An overlap this slight, in metres, holds nobody up.
const BRUSHING: f32 = 0.03;
/// A packed crowd has no gap to slide into. After this many seconds in the air, a body sinks into it at this speed.
const LONGEST_PERCH: f32 = 2.0;
const SINKING_SPEED: f32 = 1.0;

/// Bends a level offset so that it slides round other bodies.
pub(super) fn keep_apart(around: Surroundings, feet: Vec3, wanted: Vec3, dt: f32) -> Vec3 {
    let motor = around.motor;
    let parting = PARTING_SPEED * dt;
    let beside = around.neighbours.iter().filter(|other| {
        let rise = other.position.y - feet.y;
        rise < around.height && -rise < other.height
    });
    let mut offset = wanted;
    // A second pass settles a body that is squeezed between two.
    for other in beside.clone().chain(beside) {
        let from_other = flat(feet - other.position);
        let (touching, apart) = (*motor.radius + other.radius, from_other.norm());
        // The other moves in this step too, so as much of the gap as it is closing is left to it, up to a half.
        let closing = other.velocity.dot(&from_other) / apart.max(1e-6) * dt;
        let room = touching.min(apart + parting) + closing.min((apart - touching) / 2.0).max(0.0);
        let end = from_other + offset;
        if end.norm() < room {
            offset = flat_direction(end).unwrap_or_else(|| forward(other.index as f32)) * room - from_other;
        }
    }
    offset.cap_magnitude(wanted.norm() + parting)
}

/// Cuts a rise or a fall short where it would take the body into another. The two are then side by side
/// by a little, and so part, until the one above has slid off the other's round top.
pub(super) fn keep_off(around: Surroundings, feet: Vec3, rise: f32, air_time: f32, dt: f32) -> f32 {
    let (radius, height) = (*around.motor.radius, around.height);
    let sinking = if air_time > LONGEST_PERCH { SINKING_SPEED * dt } else { 0.0 };
    around.neighbours.iter().fold(rise, |rise, other| {
        let (reach, above) = (radius + other.radius, feet.y - other.position.y);
        let apart = flat(feet - other.position).norm();
        // Between the feet of the two, when the upper one's round base rests on the lower one's round top.
        let least = |lower: f32| lower - reach + (reach * reach - apart * apart).sqrt() - BRUSHING / 3.0;
        match () {
            () if apart >= reach - BRUSHING => rise,
            () if above > other.height - reach => rise.max((least(other.height) - above).min(-sinking)),
            () if -above > height - reach => rise.min((-above - least(height)).max(0.0)),
            () => rise,
        }
    })
}
