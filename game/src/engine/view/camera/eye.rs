//! The first-person viewpoint. Only the mouse turns it, so that no move can swing the horizon.

use crate::{
    math::{Isometry, UP, Vec3, approach, easing, flat},
    sim::collision::{Solids, shapes::Capsule},
};
use serde::{Deserialize, Serialize};

/// The least room that the eye keeps from solids, in metres.
const CLEARANCE: f32 = 0.1;
/// The room that a weapon needs around the eye, at its full scale.
const WEAPON_ROOM: f32 = 0.32;
const MOST_LAG: f32 = 0.4;
/// How fast it goes out to a head that leans, and back, in metres a second.
const FASTEST_LEAN: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Eye {
    /// The smoothed height, and level offset from the standing eye.
    last: Option<(f32, Vec3)>,
}

impl Eye {
    /// Its position. It follows `head` in place of `standing` while an animation has the body, and more closely if that `is_seen`.
    pub fn update(&mut self, solids: Solids, standing: Vec3, (head, is_seen): (Option<Vec3>, bool), dt: f32) -> Vec3 {
        let (wanted, haste) = (head.unwrap_or(standing), if is_seen { 2.0 } else { 1.0 });
        let (height, offset) = self.last.unwrap_or((wanted.y, Vec3::zeros()));
        let height =
            (height + (wanted.y - height) * easing(16.0 * haste, dt)).clamp(wanted.y - MOST_LAG, wanted.y + MOST_LAG);
        let offset =
            approach(offset, offset.lerp(&flat(wanted - standing), easing(10.0 * haste, dt)), FASTEST_LEAN * dt);
        self.last = Some((height, offset));
        let lag = flat(standing) + offset + UP * height - wanted;
        let Some(direction) = lag.try_normalize(1e-5) else { return wanted };
        let hit = solids.slide(Capsule::sphere(wanted, CLEARANCE), direction, lag.norm());
        wanted + direction * hit.map_or(lag.norm(), |hit| hit.distance)
    }

    /// How far a wall is into the room of a weapon of some size, which is held at `rest` in a view's frame. It is in units of that size.
    pub fn cramped(solids: Solids, view: &Isometry, rest: Vec3, size: f32) -> f32 {
        const LENGTH: f32 = 0.26;
        let muzzle = view.rotation * Vec3::new(rest.x, rest.y / 2.0, rest.z + LENGTH) * size;
        let hit = muzzle
            .try_normalize(1e-4)
            .and_then(|way| solids.slide(Capsule::sphere(view.translation.vector, 0.06), way, muzzle.norm()));
        hit.map_or(0.0, |hit| (muzzle.norm() - hit.distance) / size)
    }

    /// The share of a weapon's room that is free around a position.
    pub fn room(solids: Solids, position: Vec3) -> f32 {
        let depth = solids.overlap(Capsule::sphere(position, WEAPON_ROOM)).and_then(|hit| hit.depth);
        (1.0 - depth.unwrap_or(0.0) / WEAPON_ROOM).max(0.1)
    }
}
