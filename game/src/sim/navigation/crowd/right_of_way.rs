//! The one rule of traffic. Of two who are bound for the same place the nearer goes first, and of any other two the
//! one who set out first. The other goes on if it is ahead, and else waits behind, steps aside, or goes back until it can.
//! One who is making way has the rank of the one that it makes way for, so the rule clears a whole corridor.

use super::{
    TravelContext, Way,
    progress::Stall,
    traffic::{Precedence, Rank},
};
use crate::{
    math::{Vec3, flat, flat_direction, left_of},
    sim::{
        collision::Neighbour,
        navigation::mesh::{Spot, nearest_along},
    },
};

/// The gap that a queue keeps, and that is left beside a lane, in metres.
const GAP: f32 = 0.2;
/// Goals this near to each other are one place.
const SAME_PLACE: f32 = 0.5;
/// Two who have taken on the rank of one who has since gone would pass it to and fro for ever.
const LONGEST_CHAIN: u8 = 24;
/// It goes back only before one who is this near, beyond touching.
const PRESSED_WITHIN: f32 = 1.2;
/// It goes on ahead of another only until it has got nowhere for this many seconds. Two may be wedged side by side.
const LONGEST_FOLLOWED_STALL: f32 = 0.7;

/// An agent among the others.
pub(super) struct Meeting<'a> {
    pub now: &'a TravelContext<'a>,
    pub own: &'a Way,
}

/// How it is to make way.
pub(super) enum Yielding {
    Stand,
    /// Along its own route, which leads away from the other.
    GoOn,
    /// Straight to a point.
    Aside(Vec3),
    /// Along a route to the other's destination.
    Before(Vec3),
}

impl Meeting<'_> {
    /// Whether it is nearer than another to a goal that they share, or none if they share none.
    fn leads(&self, other: &Way) -> Option<bool> {
        let ((own, own_left), (goal, left)) = self.own.goal.zip(other.goal)?;
        // One who has come to stay beside a link is in no queue for it.
        let is_alike = self.own.is_bound_for_a_link == other.is_bound_for_a_link;
        (is_alike && (own - goal).norm() < SAME_PLACE).then_some((own_left, self.own.who) < (left, other.who))
    }

    pub fn goes_before(&self, other: &Way) -> bool {
        let is_plain = |way: &Way| way.rank.precedence == Precedence::Walking && way.rank.remove == 0;
        self.leads(other).filter(|_| is_plain(self.own) && is_plain(other)).unwrap_or(self.own.rank <= other.rank)
    }

    /// The way of the character at an index, if that follows these rules.
    pub fn agent(&self, index: usize) -> Option<&Way> {
        self.now.traffic.way(index).filter(|way| !way.is_of_a_player)
    }

    pub fn beside(&self) -> impl Iterator<Item = (&Neighbour, Option<&Way>)> {
        let beside = self
            .now
            .world
            .around
            .neighbours
            .iter()
            .filter(|other| (other.position.y - self.now.pawn.body.position.y).abs() < 1.0);
        beside.map(|other| (other, self.agent(other.index)))
    }

    /// Those that it would run into within some way, going in a direction.
    pub fn ahead(&self, heading: Vec3, within: f32) -> impl Iterator<Item = (&Neighbour, Option<&Way>)> {
        self.beside().filter(move |(other, _)| {
            let (offset, room) = (
                flat(other.position - self.now.pawn.body.position),
                *self.now.world.around.motor.radius + other.radius,
            );
            offset.dot(&heading) > 0.0
                && offset.dot(&left_of(heading)).abs() < room + GAP / 2.0
                && offset.norm() < room + within
        })
    }

    /// Whether nobody nearby is nearer to its goal.
    pub fn is_first(&self) -> bool {
        self.beside().all(|(_, way)| way.is_none_or(|way| self.leads(way) != Some(false)))
    }

    /// The least stall of those just ahead who are going its way, or are nearer to its goal.
    pub fn stall_of_queue(&self, within: f32) -> Option<Stall> {
        let is_followed = |way: &&Way| way.heading.dot(&self.own.heading) > 0.0 || self.leads(way) == Some(false);
        let ahead = self.ahead(self.own.heading, within).filter_map(|(_, way)| way);
        // One who is not first at a link stops short of it, wherever the first is.
        let nearer = self
            .beside()
            .filter_map(|(_, way)| way)
            .filter(|way| self.own.is_waiting && self.leads(way) == Some(false));
        // One who is making way is not getting on, whatever it says.
        ahead
            .filter(is_followed)
            .chain(nearer)
            .filter(|way| way.rank.remove == 0)
            .map(|way| way.stall)
            .reduce(Stall::least)
    }

    /// Whether it has come up to somebody who waits for its goal too, or who stands on that.
    pub fn is_in_queue(&self, heading: Vec3) -> bool {
        let (radius, speed) = (*self.now.world.around.motor.radius, self.now.pawn.body.velocity.norm());
        let stopping = speed * speed / (2.0 * *self.now.world.around.motor.acceleration);
        self.ahead(heading, GAP + stopping).any(|(other, way)| {
            let is_on_goal = |(goal, _): (Vec3, f32)| (goal - other.position).norm() < radius + other.radius;
            let is_square =
                flat_direction(other.position - self.now.pawn.body.position).is_some_and(|to| to.dot(&heading) > 0.6);
            let stays = other.velocity.norm() < 0.3
                && self.own.goal.is_some_and(is_on_goal)
                && self.own.goal.map(|(goal, _)| goal) == self.own.destination;
            stays || is_square && way.is_some_and(|way| way.is_waiting && self.leads(way) == Some(false))
        })
    }

    /// What it must do for the first of those whose way it is in, and that one's way. `leaves` is the direction in
    /// which it is freely going anyway.
    pub fn yielding(&self, spot: Spot, leaves: Option<Vec3>) -> Option<(Yielding, &Way)> {
        let (feet, radius) = (self.now.pawn.body.position, *self.now.world.around.motor.radius);
        let lanes = self.beside().filter_map(|(other, _)| {
            let is_an_ally = || self.now.world.roster.at(other.index).is_some_and(|own| !self.now.pawn.can_hurt(own));
            let way = self.now.traffic.way(other.index).filter(|way| !way.is_of_a_player || is_an_ally())?;
            let [corner, next] = way.lane?;
            Some((way, [other.position, corner, next], other.radius))
        });
        // One who waits at a link may be too far away to be a neighbour.
        let claims = self.now.traffic.claims_near(feet, 4.0);
        let claims = claims.map(|(way, claim)| (way, [claim.ends[0], claim.ends[1], claim.ends[1]], claim.radius));
        let in_the_way = lanes
            .chain(claims)
            .filter(|(way, ..)| way.who != self.own.who && way.rank.remove < LONGEST_CHAIN && !self.goes_before(way));
        let in_the_way = in_the_way.filter_map(|(way, [from, corner, next], other_radius)| {
            let (first, second) = (nearest_along([from, corner], feet), nearest_along([corner, next], feet));
            let (to_first, to_second, room) =
                (flat(first - feet).norm(), flat(second - feet).norm(), radius + other_radius);
            let (nearest, distance, leg) = if to_second + 0.01 < to_first {
                (second, to_second, next - corner)
            } else {
                (first, to_first, corner - from)
            };
            let is_in_lane = distance < room + GAP && (nearest.y - feet.y).abs() < 1.0 && nearest != from;
            let heading = is_in_lane.then(|| flat_direction(leg))??;
            leaves.is_none_or(|own| own.dot(&heading) < 0.5).then_some((way, from, nearest, heading, room))
        });
        // Of those who carry the best rank, it is the nearest that it gets out of the way of.
        let order = |way: &Way, from: Vec3| (Rank { remove: 0, ..way.rank }, (from - feet).norm_squared());
        let (way, from, nearest, heading, room) =
            in_the_way.reduce(|one, other| if order(other.0, other.1) < order(one.0, one.1) { other } else { one })?;
        let (left, offset) = (left_of(heading), (feet - nearest).dot(&left_of(heading)));
        let sides = if offset > 0.0 { [1.0, -1.0] } else { [-1.0, 1.0] };
        let places = sides
            .into_iter()
            .take(1 + usize::from(offset.abs() < radius))
            .map(|side| feet + left * (side * (room + 0.8 * GAP) - offset));
        // Two who make way for the same one may both be bound for the only place aside.
        let is_taken = |place: Vec3| {
            let stays_there = |(other, way): (&Neighbour, Option<&Way>)| {
                flat(other.position - place).norm() < other.radius
                    && way.is_some_and(|way| way.stall.brief > 0.5 && way.rank.remove > 0)
            };
            self.own.stall.brief > 0.5 && self.beside().any(stays_there)
        };
        let is_followed = [feet - from, way.heading].iter().all(|own| own.dot(&self.own.heading) > 0.0)
            && way.rank.precedence == Precedence::Walking
            && self.own.goal.is_some_and(|(_, left)| left > PRESSED_WITHIN)
            && self.own.stall.brief < LONGEST_FOLLOWED_STALL
            && !self.own.is_waiting;
        let yielding = match places
            .into_iter()
            .find(|&place| self.now.navmesh.surface.is_straight(spot, place) && !is_taken(place))
        {
            _ if is_followed => Yielding::GoOn,
            _ if flat(nearest - feet).norm() > room + GAP / 2.0 => Yielding::Stand,
            Some(place) => Yielding::Aside(place),
            None if way.claim.is_none() && !way.is_of_a_player && flat(feet - from).norm() > room + PRESSED_WITHIN => {
                Yielding::Stand
            }
            // Going before the other is no help if they are bound for one place, or if that is only stepping aside itself.
            None if self.leads(way).is_some() || way.claim.is_none() && way.heading.dot(&heading) < 0.5 => {
                Yielding::Aside(feet + flat_direction(feet - from).unwrap_or(heading) * radius)
            }
            None if way.rank.since == f64::NEG_INFINITY => Yielding::Aside(feet + heading),
            None => way.destination.map_or(Yielding::Stand, Yielding::Before),
        };
        Some((yielding, way))
    }
}
