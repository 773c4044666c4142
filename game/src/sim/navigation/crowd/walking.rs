//! One step of an agent on the ground.

use super::{
    NavAgent, TravelContext, Way,
    avoidance::{avoid, confine},
    right_of_way::{Meeting, Yielding},
    traffic::Rank,
};
use crate::{
    math::{Vec3, flat, flat_direction, yaw_of},
    sim::{
        character::Commands,
        motor::Drive,
        navigation::{
            links::{Link, RIDE, steer},
            mesh::{Spot, Surface},
            path::path_length,
        },
    },
};

const ARRIVED: f32 = 0.15;
/// Its speed as it backs away, makes way, or follows a trail.
const CAREFUL_SPEED: f32 = 1.4;
/// Within this many metres of someone that it is closing on, or of a dead end, it asks nobody to make way.
const NEARLY_THERE: f32 = 5.0;
/// A step of a trail is taken once it is this near, in metres.
const STEP_TAKEN: f32 = 0.12;

impl NavAgent {
    pub(super) fn walk(&mut self, now: &TravelContext, way: &mut Way, dt: f32) -> Commands {
        let (body, around, surface) = (&now.pawn.body, now.world.around, &now.navmesh.surface);
        let (feet, is_afloat) = (body.position, now.moving_floor().is_some());
        let spot = surface.under(feet).filter(|_| !is_afloat);
        let is_clear = |next| {
            !Self::obstacles(&self.obstructions).any(|obstacle| obstacle.meets(feet, next))
                && now.areas().all(|area| area.extra_cost(feet, next) == 0.0)
        };
        self.route.advance(surface, feet, spot, is_clear);
        (way.goal, way.is_bound_for_a_link) = (self.goal(feet), self.route.links().next().is_some());
        let mut drive = self.follow_route(now, way);
        self.notice_lost_route(surface, spot, drive.velocity);
        if let Some(heading) = self.along_trail(now, dt) {
            (drive, way.heading) = (Drive::new(heading * CAREFUL_SPEED, Some(yaw_of(heading))), heading);
        }
        let (yields_to, aside) = spot.and_then(|spot| self.make_way(now, way, spot, &drive)).unzip();
        let aside = aside.flatten();
        let at_link = self.approach(now, way, self.next_link().filter(|_| aside.is_none()), &mut drive, dt);
        if let Some(commands) = self.watch_headway(now, way, yields_to, dt).or(at_link) {
            return commands;
        }
        if let Some(aside) = aside {
            (drive, way.is_waiting) = (aside, false);
        }
        self.press_on(now, way, drive.velocity);
        Self::shoulder_out(now, way);
        let (meeting, is_pressing) = (Meeting { now, own: way }, way.lane.is_some() || self.has_turn());
        let is_avoided = |index| !is_pressing || meeting.agent(index).is_none_or(|other| !meeting.goes_before(other));
        // Those in a queue are not to be jostled into the link.
        let stands = drive.velocity == Vec3::zeros() && (aside.is_some() || way.is_waiting && !self.arrived);
        let (ground, is_on_trail) = (spot.map(|spot| (surface, spot)), aside.is_none() && !self.trail.is_empty());
        let velocity = match stands || is_on_trail {
            true => drive.velocity,
            false => avoid(body, around, is_avoided, ground, drive.velocity, self.speed.max(1.0)),
        };
        let facing = if velocity.norm() > 0.4 && !way.is_waiting { Some(yaw_of(velocity)) } else { drive.facing };
        if is_afloat && now.leads_overboard(velocity) {
            return Commands {
                facing,
                slowed_to: now.leads_overboard(body.velocity).then(Vec3::zeros),
                ..Commands::default()
            };
        }
        let slowed_to = ground.filter(|_| !is_on_trail).map(|ground| confine(ground, feet, body.velocity, dt));
        Commands { velocity, facing, slowed_to, ..Commands::default() }
    }

    /// The way to go, while it follows a trail.
    fn along_trail(&mut self, now: &TravelContext, dt: f32) -> Option<Vec3> {
        let body = &now.pawn.body;
        self.trail.iter_mut().for_each(|step| *step += body.carried() * dt);
        while self.trail.pop_front_if(|step| flat(*step - body.position).norm() < STEP_TAKEN).is_some() {}
        flat_direction(self.trail.front()? - body.position)
    }

    /// Returns the commands of the first step over a link or onto a lift, once that is taken.
    fn approach(
        &mut self,
        now: &TravelContext,
        way: &mut Way,
        link: Option<Link>,
        drive: &mut Drive,
        dt: f32,
    ) -> Option<Commands> {
        self.claim = self.claim.filter(|_| link.is_some());
        match link? {
            link if link.by == RIDE => self.approach_lift(now, way, link, drive),
            link => self.approach_link(now, way, link, drive, dt),
        }
    }

    /// Its own speed, or a shove, may carry it to where a corner that it had cut is in the way again.
    fn notice_lost_route(&mut self, surface: &Surface, spot: Option<Spot>, wanted: Vec3) {
        const FRESH: f32 = 0.25;
        let is_lost = |spot: Spot| {
            !surface.is_straight(spot, spot.point + wanted * 0.15)
                && self.route.points().next().is_some_and(|next| !surface.is_straight(spot, next))
        };
        if self.claim.is_none() && self.planned.is_some_and(|(_, age, _)| age > FRESH) && spot.is_some_and(is_lost) {
            self.planned = None;
        }
    }

    fn goal(&self, feet: Vec3) -> Option<(Vec3, f32)> {
        let (link, count) = (self.route.links().next(), self.route.points_before_a_link());
        let corners = || self.route.points().take(count);
        let left = self
            .next_link()
            .and_then(|link| link.lead_of(feet))
            .map_or_else(|| path_length(feet, corners()), |lead| -lead);
        Some((link.map(|link| link.start).or(self.bound_for())?, left))
    }

    /// What it would do with nobody to make way for.
    fn follow_route(&mut self, now: &TravelContext, way: &mut Way) -> Drive {
        let (body, around) = (&now.pawn.body, now.world.around);
        let (braking, is_own_way) = (*around.motor.acceleration, self.retreat.is_none());
        let speed = if is_own_way { self.speed } else { self.speed.max(CAREFUL_SPEED.min(*around.motor.run_speed)) };
        let mut drive = self.route.drive(body, speed, braking);
        let short_of = if self.route.complete && is_own_way { self.keep_distance } else { 0.0 };
        let left = self.distance_left(body.position).map(|left| left - short_of);
        // Once there it takes more to set it off again, or it would shuffle.
        let there = left.is_some_and(|left| left < if self.arrived { 3.0 * ARRIVED } else { ARRIVED });
        let (meeting, has_link) = (Meeting { now, own: way }, self.route.links().next().is_some());
        let is_queued = (has_link || short_of == 0.0)
            && self.claim.is_none()
            && flat_direction(drive.velocity).is_some_and(|heading| meeting.is_in_queue(heading));
        // The end of a route to where it was going before is no arrival.
        let is_current = self.arrived || way.wanted_route.is_none();
        self.arrived = is_own_way && is_current && (there || is_queued && !has_link || self.headway.is_resting());
        way.is_waiting = there || is_queued;
        way.heading = flat_direction(drive.velocity).filter(|_| !there).unwrap_or_default();
        if there {
            let toward = self
                .destination
                .map(|destination| destination - body.position)
                .filter(|offset| flat(*offset).norm() > 0.5);
            let too_near =
                left.filter(|_| self.backs_off).map_or(0.0, |left| (-2.0 * left - 0.6).clamp(0.0, CAREFUL_SPEED));
            return Drive::new(toward.and_then(flat_direction).unwrap_or_default() * -too_near, toward.map(yaw_of));
        }
        let most =
            if is_queued || self.arrived { 0.0 } else { left.map_or(speed, |left| (1.6 * braking * left).sqrt()) };
        drive.velocity = drive.velocity.cap_magnitude(most);
        drive
    }

    /// The rank of somebody who goes first and whose way it is in, and what it does instead, unless it needs a route for that.
    fn make_way(
        &mut self,
        now: &TravelContext,
        way: &mut Way,
        spot: Spot,
        wanted: &Drive,
    ) -> Option<(Rank, Option<Drive>)> {
        let (body, motor) = (&now.pawn.body, now.world.around.motor);
        let since = self.set_out.filter(|_| self.is_bound_on(body.position)).unwrap_or(f64::INFINITY);
        let own_rank = self.rank(way.who, since);
        let leaves = flat_direction(wanted.velocity)
            .filter(|_| self.retreat.is_none() && !self.is_pressing && body.velocity.norm() > 0.2);
        let own = &Way { rank: own_rank, goal: way.goal.filter(|_| self.retreat.is_none()), ..*way };
        let meeting = Meeting { now, own };
        let found = meeting.yielding(spot, leaves);
        way.rank = found.as_ref().map_or(own_rank, |(_, other)| Rank { remove: other.rank.remove + 1, ..other.rank });
        let retreat = if let Some((Yielding::Before(point), _)) = found { Some((point, way.rank)) } else { None };
        if std::mem::replace(&mut self.retreat, retreat).is_some() != retreat.is_some() {
            self.planned = None;
            return Some((way.rank, Some(Drive::default())));
        }
        let (yielding, other) = found?;
        let is_for_a_player = other.rank.since == f64::NEG_INFINITY;
        let speed =
            if is_for_a_player { *motor.run_speed } else { self.speed.max(CAREFUL_SPEED).min(*motor.run_speed) };
        let aside = match yielding {
            Yielding::Stand => Some(Drive::default()),
            Yielding::Aside(place) => Some(steer(body, place, speed, 0.5, *motor.acceleration)),
            Yielding::GoOn | Yielding::Before(_) => None,
        };
        self.wait_on(Some(other.stall));
        Some((other.rank, aside))
    }

    /// Whether it has anywhere to get to. One who is about as near as it means to come, or can, has not.
    pub(super) fn is_bound_on(&self, feet: Vec3) -> bool {
        let ends_short = self.keep_distance > 0.0 || !self.route.complete;
        let is_near = ends_short && self.distance_left(feet).is_some_and(|left| left < NEARLY_THERE);
        !self.arrived && self.destination.is_some() && !is_near
    }
}
