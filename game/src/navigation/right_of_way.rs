//! The one rule of traffic. Of two who are bound for the same place the nearer goes first, and of any other two the
//! one who set out first. The other waits behind, steps aside, or goes back until it can. One who is making way has
//! the rank of the one that it makes way for, so the rule clears a whole corridor.

use super::{
    Surface,
    surface::{Spot, nearest_along},
    traffic::{Rank, Traffic, Way},
};
use crate::{
    character::{Body, Surroundings},
    math::{Vec3, flat, flat_direction, left_of},
    world::Neighbour,
};

/// The gap that a queue keeps, and that is left beside a lane, in metres.
const GAP: f32 = 0.2;
/// Goals this near to each other are one place.
const SAME_PLACE: f32 = 0.5;
/// It goes back only before one who is this near, beyond touching.
const PRESSED_WITHIN: f32 = 1.2;

/// An agent among the others.
pub(super) struct Meeting<'a> {
    pub body: &'a Body,
    pub around: Surroundings<'a>,
    pub traffic: &'a Traffic,
    pub own: &'a Way,
}

/// How it is to make way.
pub(super) enum Yielding {
    Stand,
    /// Straight to a point.
    Aside(Vec3),
    /// Along a route to the other's destination.
    Before(Vec3),
}

impl Meeting<'_> {
    /// Whether it is nearer than another to a goal that they share, or none if they share none.
    fn leads(&self, other: &Way) -> Option<bool> {
        let ((own, own_left), (goal, left)) = self.own.goal.zip(other.goal)?;
        ((own - goal).norm() < SAME_PLACE).then_some((own_left, self.own.rank) < (left, other.rank))
    }

    pub fn goes_before(&self, other: &Way) -> bool {
        self.leads(other).unwrap_or(self.own.rank <= other.rank)
    }

    fn beside(&self) -> impl Iterator<Item = (&Neighbour, Option<&Way>)> {
        let beside =
            self.around.neighbours.iter().filter(|other| (other.position.y - self.body.position.y).abs() < 1.0);
        beside.map(|other| (other, self.traffic.way(other.index)))
    }

    /// Those that it would run into within some way, going in a direction.
    pub fn ahead(&self, heading: Vec3, within: f32) -> impl Iterator<Item = (&Neighbour, Option<&Way>)> {
        self.beside().filter(move |(other, _)| {
            let (offset, room) =
                (flat(other.position - self.body.position), self.around.motor.radius.max(0.0) + other.radius);
            offset.dot(&heading) > 0.0
                && offset.dot(&left_of(heading)).abs() < room + GAP / 2.0
                && offset.norm() < room + within
        })
    }

    /// Whether nobody nearby is nearer to its goal.
    pub fn is_first(&self) -> bool {
        self.beside().all(|(_, way)| way.is_none_or(|way| self.leads(way) != Some(false)))
    }

    /// Whether it has come up to somebody who waits for its goal too, or who stands on that.
    pub fn is_in_queue(&self, heading: Vec3) -> bool {
        let (radius, speed) = (*self.around.motor.radius, self.body.velocity.norm());
        let stopping = speed * speed / (2.0 * *self.around.motor.acceleration);
        self.ahead(heading, GAP + stopping).any(|(other, way)| {
            let is_on_goal = |(goal, _): (Vec3, f32)| (goal - other.position).norm() < radius + other.radius;
            let is_square =
                flat_direction(other.position - self.body.position).is_some_and(|to| to.dot(&heading) > 0.6);
            let stays = other.velocity.norm() < 0.3
                && self.own.goal.is_some_and(is_on_goal)
                && self.own.goal.map(|(goal, _)| goal) == self.own.destination;
            stays || is_square && way.is_some_and(|way| way.is_waiting && self.leads(way) == Some(false))
        })
    }

    /// What it must do for the first of those whose way it is in, and that one's rank. `leaves` is the direction in
    /// which it is freely going anyway.
    pub fn yielding(&self, surface: &Surface, spot: Spot, leaves: Option<Vec3>) -> Option<(Yielding, Rank)> {
        let (feet, radius) = (self.body.position, *self.around.motor.radius);
        let lanes = self.beside().filter_map(|(other, way)| {
            let [corner, next] = way?.lane?;
            Some((way?, [other.position, corner, next], other.radius))
        });
        // One who waits at a link may be too far away to be a neighbour.
        let claims = self.traffic.claims().filter(|(_, claim)| (claim.ends[1] - feet).norm_squared() < 16.0);
        let claims = claims.map(|(way, claim)| (way, [claim.ends[0], claim.ends[1], claim.ends[1]], claim.radius));
        let in_the_way = lanes.chain(claims).filter(|(way, ..)| way.rank != self.own.rank && !self.goes_before(way));
        let in_the_way = in_the_way.filter_map(|(way, [from, corner, next], other_radius)| {
            let legs =
                [[from, corner], [corner, next]].map(|leg| (nearest_along(leg, feet), flat_direction(leg[1] - leg[0])));
            let (nearest, heading) =
                legs[usize::from(flat(legs[1].0 - feet).norm() + 0.01 < flat(legs[0].0 - feet).norm())];
            let (heading, room) = (heading?, radius + other_radius);
            let is_in_lane =
                flat(nearest - feet).norm() < room + GAP && (nearest.y - feet.y).abs() < 1.0 && nearest != from;
            (is_in_lane && leaves.is_none_or(|own| own.dot(&heading) < 0.5))
                .then_some((way, from, nearest, heading, room))
        });
        let (way, from, nearest, heading, room) =
            in_the_way.min_by(|a, b| a.0.rank.0.total_cmp(&b.0.rank.0).then(a.0.rank.1.cmp(&b.0.rank.1)))?;
        let (left, offset) = (left_of(heading), (feet - nearest).dot(&left_of(heading)));
        let sides = if offset > 0.0 { [1.0, -1.0] } else { [-1.0, 1.0] };
        let places = sides
            .into_iter()
            .take(1 + usize::from(offset.abs() < radius))
            .map(|side| feet + left * (side * (room + 0.7 * GAP) - offset));
        let yielding = match places.into_iter().find(|&place| surface.is_straight(spot, place)) {
            _ if flat(nearest - feet).norm() > room + GAP / 3.0 => Yielding::Stand,
            Some(place) => Yielding::Aside(place),
            None if way.claim.is_none() && flat(feet - from).norm() > room + PRESSED_WITHIN => Yielding::Stand,
            None if self.leads(way).is_some() => {
                Yielding::Aside(feet + flat_direction(feet - from).unwrap_or(heading) * radius)
            }
            None => way.destination.map_or(Yielding::Stand, Yielding::Before),
        };
        Some((yielding, way.rank))
    }
}
