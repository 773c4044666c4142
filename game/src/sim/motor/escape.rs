//! Finds the way out for a body that is inside something.

use super::{Surroundings, contacts::Contacts, settings::SKIN};
use crate::{
    math::{DOWN, UP, Vec3, forward},
    sim::{
        Id,
        collision::shapes::{Capsule, Hit},
    },
};
use serde::{Deserialize, Serialize};
use std::f32::consts::FRAC_PI_4;

/// How fast a body leaves an overlap, in metres a second.
pub(super) const SPEED: f32 = 6.0;
/// An overlap this slight is corrected without stopping the body.
pub(super) const SHALLOW: f32 = 0.15;
/// Out of a squeeze, it looks this many of its radii far.
const FURTHEST: u8 = 10;
/// Bodies that have not given way in this many seconds have no room to.
const LONGEST_PRESS: f32 = 0.3;

/// How a body fares with others who bar its way out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pressing {
    seconds: f32,
    /// The direction in which it has last pressed in vain.
    dead_end: Vec3,
}

impl Pressing {
    /// Takes note of a step in which it has pressed toward an offset.
    pub fn note(&mut self, offset: Vec3, dt: f32) {
        self.seconds += dt;
        if self.seconds > LONGEST_PRESS {
            *self = Self { seconds: 0.0, dead_end: offset.try_normalize(1e-5).unwrap_or_default() };
        }
    }
}

/// The nearest free place, if the body is inside something.
pub(super) fn depenetration_target(around: Surroundings, feet: Vec3, pressing: Pressing) -> Option<Vec3> {
    let squeezer = overlap(around, feet)?.collider;
    let nearest = pushed_out(around, feet);
    let free = nearest.filter(|place| around.is_clear_of_bodies(feet, place - feet, 1.0));
    // Buried deeper than that, it rises until it can see a way out.
    Some(free.or_else(|| squeezed_out(around, feet, squeezer, pressing)).or(nearest).unwrap_or(feet + UP))
}

/// Whether solids hold the body from two sides.
pub(super) fn is_squeezed(around: Surroundings, feet: Vec3) -> bool {
    pushed_out(around, feet).is_none()
}

/// A loose body that has flown into it is for the physics to throw back.
fn overlap(around: Surroundings, feet: Vec3) -> Option<Hit> {
    let (solids, capsule) = (around.solids, around.capsule(feet).shrunk(0.003));
    let hit = solids.overlap(capsule)?;
    match solids.collider(hit.collider) {
        Some(collider) if collider.is_flying_loose() => solids.without(hit.collider).overlap(capsule),
        _ => Some(hit),
    }
}

/// The nearest place that is clear of all that the body is in, unless that is a radius away or more.
fn pushed_out(around: Surroundings, feet: Vec3) -> Option<Vec3> {
    let (mut contacts, mut offset) = (Contacts::default(), Vec3::zeros());
    for _ in 0..6 {
        let Some(hit) = overlap(around, feet + offset) else { return Some(feet + offset) };
        contacts.add(hit.normal, offset.dot(&hit.normal) + hit.depth? + SKIN / 2.0);
        offset = contacts.solve(Vec3::zeros()).filter(|offset| offset.norm() < *around.motor.radius)?;
    }
    None
}

/// A squeeze can only be left through a solid, so the solver starts again from further and further out. It passes what it is
/// in sooner than what squeezes it, that sooner than it waits for another body, and the level last of all.
fn squeezed_out(around: Surroundings, feet: Vec3, squeezer: Id, pressing: Pressing) -> Option<Vec3> {
    let (solids, radius) = (around.solids, *around.motor.radius);
    let directions = (0..8u8).map(|eighth| forward(f32::from(eighth) * FRAC_PI_4)).chain([UP, DOWN]);
    let starts =
        (1..=FURTHEST).flat_map(|ring| directions.clone().map(move |own| feet + own * radius * f32::from(ring)));
    let trunk = around.capsule(feet).shrunk(0.4 * radius);
    let holder = |shape: Capsule| solids.overlap(shape).map(|hit| hit.collider);
    let (held, middle) = (holder(trunk), trunk.center());
    let rest = held.map_or(solids, |held| solids.without(held));
    // What squeezes it may have stopped by now. Whatever else stands still, such as a shut door, is part of the level.
    let level = if solids.has_ever_moved(squeezer) { solids.without(squeezer) } else { solids };
    let mut best = None;
    for place in starts.filter_map(|start| pushed_out(around, start)) {
        let offset = place - feet;
        // What it is in may be the whole level. Looking back, the first face must be one that its middle is behind.
        let seen = solids.between(middle + offset, middle);
        let is_open = seen.is_none_or(|seen| Some(seen.collider) == holder(Capsule::sphere(middle, 0.01)));
        let waiting = match around.is_clear_of_bodies(feet, offset, 1.0) {
            true => 0,
            false if offset.dot(&pressing.dead_end) < 0.5 * offset.norm() => 2,
            false => 4,
        };
        let rank = match () {
            () if is_open && rest.cast(trunk, offset.normalize(), offset.norm()).is_none() => waiting,
            () if held.is_none() && level.slide_among_still(trunk, offset).is_none() => waiting + 1,
            () if is_open => 6,
            () => continue,
        };
        if rank == 0 {
            return Some(place);
        }
        best = best.filter(|&(known, _)| known <= rank).or(Some((rank, place)));
    }
    best.map(|(_, place)| place)
}
