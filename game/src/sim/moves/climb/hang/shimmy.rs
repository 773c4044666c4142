//! Going along a ledge, and round its corners.

use super::ledge::Ledge;
use crate::{
    math::{Vec3, left_of},
    sim::{
        collision::Neighbour,
        moves::{
            climb::{SQUARE_ENOUGH, stand_off},
            framework::World,
        },
    },
};
use serde::{Deserialize, Serialize};

/// In metres a second squared.
const ACCELERATION: f32 = 7.0;
/// It goes on only while the ledge and the room do for twice this many metres, which leaves a hold for the leading hand.
pub(super) const FORESIGHT: f32 = 0.13;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Shimmy {
    /// To the left, in metres a second.
    pub speed: f32,
    /// The metres that it has gone since it last set out.
    pub travelled: f32,
    /// The heading that it set out with, and the side that this meant. While that is held it keeps to the side, and so
    /// goes right round a corner.
    held: Option<(Vec3, f32)>,
}

impl Shimmy {
    /// The side that a heading means: 1 for left, -1 for right, and 0 for neither.
    pub fn side(&mut self, heading: Option<Vec3>, ledge: &Ledge) -> f32 {
        self.held = heading.and_then(|heading| {
            let sideways = heading.dot(&left_of(-ledge.normal));
            match self.held {
                Some((first, side)) if first.dot(&heading) > 0.9 => Some((first, side)),
                Some((_, side)) if sideways * side > 0.3 => Some((heading, side)),
                _ => (heading.dot(&ledge.normal).abs() < SQUARE_ENOUGH).then_some((heading, sideways.signum())),
            }
        });
        self.held.map_or(0.0, |(_, side)| side)
    }

    /// The point of the ledge that one step brings it to. `wanted` is a speed.
    pub fn advance(&mut self, ledge: Ledge, wanted: f32, depth: f32, world: &World, dt: f32) -> Ledge {
        let wanted = if wanted != 0.0 && goes_on(ledge, wanted, depth, world) { wanted } else { 0.0 };
        let before = self.speed;
        self.speed += (wanted - before).clamp(-ACCELERATION * dt, ACCELERATION * dt);
        let next = (self.speed != 0.0).then(|| along(&ledge, self.speed * dt, depth, world)).flatten();
        self.speed = if next.is_some() { self.speed } else { 0.0 };
        self.travelled = if self.speed * before > 0.0 { self.travelled + self.speed.abs() * dt } else { 0.0 };
        next.unwrap_or(ledge)
    }
}

/// Whether there is ledge and room some way to one side. A corner is begun only if it can be finished.
pub(super) fn goes_on(mut ledge: Ledge, side: f32, depth: f32, world: &World) -> bool {
    for index in 0..8 {
        let Some(next) = along(&ledge, FORESIGHT.copysign(side), depth, world) else { return false };
        if index > 0 && next.normal.dot(&ledge.normal) > 0.99 {
            break;
        }
        ledge = next;
    }
    true
}

/// The point of a ledge that is some way to the left, if a body can hang there.
pub(super) fn along(ledge: &Ledge, distance: f32, depth: f32, world: &World) -> Option<Ledge> {
    let (motor, place) = (world.around.motor, ledge.place(depth, world));
    let has_room =
        |next: &Ledge| world.around.solids.overlap(motor.capsule(next.place(depth, world)).shrunk(0.005)).is_none();
    let with_room = |next: Ledge| Some(next.with_clearance(depth, world)).filter(has_room);
    let round_a_bend = || {
        let point = ledge.edge + ledge.normal * stand_off(motor) + left_of(-ledge.normal) * distance;
        Ledge::near(point, stand_off(motor) + 0.15, world).and_then(with_room)
    };
    let next = ledge.straight_on(distance, world).and_then(with_room).or_else(round_a_bend)?;
    let is_in_the_way = |other: &Neighbour| {
        let [before, after] = [place, next.place(depth, world)].map(|feet| world.around.overlap_with(other, feet));
        after > before.max(0.0)
    };
    (!world.around.neighbours.iter().any(is_in_the_way)).then_some(next)
}

/// Whether a shimmy to one side or the other gets about a metre from a hold.
pub(super) fn leads_along(hold: Ledge, depth: f32, world: &World) -> bool {
    let world = &World { around: world.around.alone(), ..*world };
    [FORESIGHT, -FORESIGHT].into_iter().any(|stride| {
        let mut way = std::iter::successors(Some(hold), |ledge| along(ledge, stride, depth, world)).take(16);
        way.any(|ledge| (ledge.edge - hold.edge).norm() >= 1.0)
    })
}
