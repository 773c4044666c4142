//! Takes a body to a destination. On the ground the agent drives; for a link it hands over to a move, and afterwards
//! goes on from wherever the body really is.

use super::{
    Traffic, Way,
    progress::{Headway, Stall},
    reservations::{Claim, ClaimStage},
    ride::Ride,
    traffic::{Precedence, Rank, RouteNeed},
};
use crate::{
    math::{Vec3, flat, forward},
    sim::{
        character::{Commands, Driver, Pawn},
        collision::PlacedArea,
        motor::{Body, Drive, Mode},
        moves::framework::{Moves, World},
        navigation::{
            links::{Crossing, Link, LinkKinds, SHORTEST_FLIGHT},
            path::{Navmesh, Obstacle, Route, RouteCosts, Step},
        },
    },
};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// For how long after its last failure it leaves alone what has failed, in seconds.
const AVOIDS_FOR: f64 = 20.0;
const MOST_OBSTRUCTIONS: usize = 64;
/// It is leaving a link, or a tight place, until it is this many metres from there.
const LEFT_AT: f32 = 2.0;

/// Who is travelling, and through what.
pub(crate) struct TravelContext<'a> {
    pub pawn: &'a Pawn,
    pub moves: &'a Moves,
    pub world: &'a World<'a>,
    pub kinds: &'a LinkKinds,
    pub navmesh: &'a Navmesh,
    /// It changes when the navmesh does.
    pub revision: u32,
    pub traffic: &'a Traffic,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) enum Control {
    #[default]
    Agent,
    Crossing(Crossing),
    /// In the air for this long, for a hop or by accident.
    Airborne(f32),
    Riding(Ride),
}

/// What an agent has given up on for now.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Obstruction {
    Link(Link),
    /// Every link of the same move as this one.
    Move(Link),
    /// It takes a way past this only if any other is far longer.
    Place(Obstacle),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LinkDelay {
    MoveIsCoolingDown,
    MoveIsRefused,
}

/// Takes a character to a destination. A controller keeps one in its state, and gives it to
/// [`ControlContext::steer`](crate::ControlContext::steer) in each step.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct NavAgent {
    pub(super) destination: Option<Vec3>,
    pub(super) speed: f32,
    /// It stops this far from a destination that it can walk straight to.
    pub(super) keep_distance: f32,
    /// It also backs away to that distance.
    pub(super) backs_off: bool,
    pub(crate) route: Route,
    pub(super) control: Control,
    /// The point that the route was found for, its age, and the navmesh's revision.
    pub(super) planned: Option<(Vec3, f32, u32)>,
    /// When it last set out.
    pub(super) set_out: Option<f64>,
    /// Other bodies have held it up, and it needs its lane cleared.
    pub(super) is_pressing: bool,
    pub(super) is_shouldering: bool,
    /// Where it is going to make way, and for whom.
    pub(super) retreat: Option<(Vec3, Rank)>,
    /// Where it came off a link, or had no room to make way, while it is still near there.
    pub(super) leaving: Option<Vec3>,
    pub(super) claim: Option<Claim>,
    /// How far the lift that it waits for was from its stop a step ago.
    pub(super) lift_gap: f32,
    #[serde(alias = "shunned", alias = "blocked_links")]
    pub(super) obstructions: Vec<Obstruction>,
    /// All are forgiven at once, or it would be back at the first of a wide gap's links before it had tried the last.
    #[serde(alias = "shunned_until", alias = "blocked_until")]
    avoids_until: f64,
    pub(super) arrived: bool,
    /// It is at the end of a route that stops short for what it avoids, and has said so.
    pub(super) is_shut_in: bool,
    pub(super) headway: Headway,
    /// The steps that a local search has found, which come before its route.
    pub(super) trail: VecDeque<Vec3>,
    /// These two are found anew in each step: the least stall of those that it waits for, and why it stands at the start of its
    /// link and does not cross.
    #[serde(skip)]
    pub(super) waits_on: Option<Stall>,
    #[serde(skip)]
    pub(super) delay_at_link: Option<LinkDelay>,
}

impl NavAgent {
    /// Sets where it goes, how fast, and how far short of there it stops. With no destination it stands.
    pub fn go_to(&mut self, destination: Option<Vec3>, speed: f32, keep_distance: f32) {
        let moved = self.destination.zip(destination).is_none_or(|(old, new)| (old - new).norm() > 0.3);
        self.arrived &= !moved;
        if moved {
            self.headway.set_out_anew();
        }
        self.backs_off = false;
        (self.destination, self.speed, self.keep_distance) = (destination, speed, keep_distance);
    }

    /// Keeps further from its destination, until it is next told where to go.
    pub fn stand_off(&mut self, distance: f32) {
        (self.keep_distance, self.backs_off) = (distance, true);
    }

    /// Whether all that is left is a straight walk to the destination.
    pub fn is_on_last_leg(&self) -> bool {
        self.route.complete && self.route.steps.len() == 1 && self.next_link().is_none() && self.retreat.is_none()
    }

    /// Whether it is at its destination, or as near as it can get.
    pub fn has_arrived(&self) -> bool {
        self.arrived
    }

    /// Where it is going.
    pub fn destination(&self) -> Option<Vec3> {
        self.destination
    }

    /// Once it has gone as far as it can toward its present destination, whether feet at a position are there, or
    /// among others who are.
    pub fn outcome(&self, feet: Vec3) -> Option<bool> {
        let (destination, (planned, ..)) = self.destination.zip(self.planned).filter(|_| self.arrived)?;
        let is_there = self.route.complete && (!self.is_held_up() || (destination - feet).norm() < 1.0);
        ((planned - destination).norm() < 0.1).then_some(is_there)
    }

    /// Whether it has just given up, because its way is held. It has said so, and will try again.
    pub(crate) fn is_held_up(&self) -> bool {
        self.headway.is_resting() || self.is_shut_in
    }

    /// Whether it is walking, or in a jump, a fall or a vault.
    pub fn driver(&self) -> Driver {
        if matches!(self.control, Control::Agent | Control::Riding(_)) { Driver::Agent } else { Driver::Controller }
    }

    /// Forgets where it was, but not where it is going.
    pub fn restart(&mut self) {
        let Self { destination, speed, keep_distance, .. } = *self;
        *self = Self { destination, speed, keep_distance, ..Self::default() };
    }

    /// The commands of one step, and what the others are to know of it.
    pub(crate) fn steer(&mut self, now: &TravelContext, dt: f32) -> (Commands, Way) {
        let (feet, who) = (now.pawn.body.position, now.pawn.number.unwrap_or(0));
        let set_out = self.set_out.filter(|_| !self.arrived).unwrap_or(now.traffic.time);
        self.set_out = self.destination.map(|_| set_out);
        self.leaving.take_if(|place| self.arrived || (*place - feet).norm() > LEFT_AT);
        let rank = self.retreat.map_or(self.rank(who, set_out), |(_, rank)| rank);
        let mut way = Way { who, rank, stall: self.headway.stall, destination: self.bound_for(), ..Way::default() };
        let full_speed = self.speed;
        self.speed *= now.areas().map(|area| area.speed_at(feet)).fold(1.0, f32::min);
        let commands = self.commands(now, &mut way, dt);
        self.speed = full_speed;
        (way.claim, way.stall) = (self.claim, self.headway.stall);
        self.is_shouldering = way.shoulders != Vec3::zeros();
        (self.waits_on, self.delay_at_link) = (None, None);
        (commands, way)
    }

    fn commands(&mut self, now: &TravelContext, way: &mut Way, dt: f32) -> Commands {
        let (body, is_grounded) = (&now.pawn.body, now.pawn.body.mode == Mode::Walking);
        if !now.pawn.is_busy()
            && let Some(commands) = self.ride(now, way)
        {
            way.is_waiting = true;
            Self::shoulder_past_queue(now, way, commands.velocity);
            return commands;
        } else if let Control::Crossing(crossing) = self.control
            && let Some(commands) = self.cross(now, crossing, dt)
        {
            way.heading = crossing.link.direction();
            if is_grounded {
                self.shoulder_through(now, way, forward(body.yaw));
            }
            return commands;
        }
        match &mut self.control {
            _ if now.pawn.is_led() => {
                self.claim.take_if(|claim| claim.lift.is_none());
                return Commands::default();
            }
            Control::Airborne(time) if is_grounded && *time >= SHORTEST_FLIGHT => self.resume(),
            Control::Airborne(time) => {
                *time += dt;
                self.headway.note_flight(body.position, self.speed, dt);
            }
            Control::Agent | Control::Riding(_) | Control::Crossing(_) => {}
        }
        if !is_grounded && body.air_time > 0.0 && matches!(self.control, Control::Agent) {
            (self.control, self.claim) = (Control::Airborne(0.0), None);
        }
        self.plan(now, way, dt);
        if matches!(self.control, Control::Airborne(_)) { self.fly(now) } else { self.walk(now, way, dt) }
    }

    /// Its own, if it set out at some time.
    pub(super) fn rank(&self, who: u32, since: f64) -> Rank {
        let precedence = match self.claim.map(|claim| claim.stage) {
            _ if since == f64::INFINITY => Precedence::Walking,
            Some(ClaimStage::Entering | ClaimStage::Inside | ClaimStage::Returning) => Precedence::Leaving,
            _ if self.leaving.is_some() => Precedence::Leaving,
            Some(ClaimStage::Granted) => Precedence::HasTurn,
            Some(ClaimStage::Blocked | ClaimStage::Ready) => Precedence::FirstInQueue,
            None => Precedence::Walking,
        };
        Rank { precedence, since, origin: who, remove: 0 }
    }

    /// In this step it is waiting for somebody who has got nowhere for some seconds.
    pub(super) fn wait_on(&mut self, stall: Option<Stall>) {
        self.waits_on = self.waits_on.into_iter().chain(stall).reduce(Stall::least);
    }

    pub(super) fn obstacles(obstructions: &[Obstruction]) -> impl Iterator<Item = &Obstacle> {
        obstructions.iter().filter_map(|own| if let Obstruction::Place(obstacle) = own { Some(obstacle) } else { None })
    }

    /// Jumps on the way, if a rehearsal comes down on the navmesh at about this height.
    pub(crate) fn hop(&mut self, now: &TravelContext, start: Body) -> bool {
        let surface = &now.navmesh.surface;
        let near_link = self.route.links().next().is_some_and(|link| (link.start - start.position).norm() < 5.0);
        let is_in_traffic = self.is_pressing || self.retreat.is_some();
        if !matches!(self.control, Control::Agent) || !start.is_standing() || near_link || is_in_traffic {
            return false;
        }
        let (mut body, mut route, around) = (start, self.route.clone(), now.world.around.alone());
        body.jump(around);
        while body.mode != Mode::Walking && body.air_time < 2.0 {
            route.advance(surface, body.position, None, |_| true);
            body.step(around, route.drive(&body, self.speed, *around.motor.air_acceleration), 1.0 / 30.0);
        }
        let lands_well = body.mode == Mode::Walking
            && surface.locate(body.position, 0.02, [0.4, 0.4]).is_some()
            && start.position.y - body.position.y < 1.0;
        if lands_well {
            self.control = Control::Airborne(0.0);
        }
        lands_well
    }

    pub(super) fn bound_for(&self) -> Option<Vec3> {
        self.retreat.map(|(point, _)| point).or(self.destination)
    }

    pub(super) fn next_link(&self) -> Option<Link> {
        if let Some(&Step::Cross(link)) = self.route.steps.front() { Some(link) } else { None }
    }

    pub(super) fn avoid(&mut self, what: Obstruction, now: &TravelContext) {
        self.obstructions.drain(..self.obstructions.len().saturating_sub(MOST_OBSTRUCTIONS));
        self.obstructions.push(what);
        self.avoids_until = now.traffic.time + AVOIDS_FOR;
        (self.planned, self.claim) = (None, None);
    }

    /// The distance to the route's end, once a walk there is its only step.
    pub(super) fn distance_left(&self, feet: Vec3) -> Option<f32> {
        let is_last = self.route.steps.len() <= 1 && self.next_link().is_none();
        is_last.then(|| self.route.points().next().map_or(0.0, |end| flat(end - feet).norm()))
    }

    pub(super) fn resume(&mut self) {
        (self.control, self.planned, self.claim) = (Control::Agent, None, None);
        self.trail.clear();
    }

    pub(super) fn plan(&mut self, now: &TravelContext, way: &mut Way, dt: f32) {
        if let Some(point) = self.bound_for().filter(|&point| now.is_aboard(point)) {
            self.route.steps.clear();
            self.route.steps.push_back(Step::Walk(point));
            (self.route.complete, self.planned) = (true, Some((point, 0.0, now.revision.wrapping_sub(1))));
            return;
        }
        let Some(destination) = self.bound_for().map(|point| now.by_way_of_lifts(point)) else {
            (self.route, self.planned) = (Route::default(), None);
            return;
        };
        let (body, surface) = (&now.pawn.body, &now.navmesh.surface);
        let has_turn = self.has_turn();
        if let Some((planned, age, revision)) = &mut self.planned {
            *age += dt;
            // A jump in the destination is answered at once, a drift soon, and the rest in time.
            // From afar, all of these matter less.
            let remoteness = ((destination - body.position).norm() / 5.0).max(1.0);
            let (moved, age) = ((*planned - destination).norm() / remoteness, *age / remoteness);
            let is_due =
                (moved > 1.0 || moved > 0.1 && age > 0.2 * remoteness || age > 1.5) && (!has_turn || moved > 1.0);
            let is_direct = || surface.under(body.position).is_some_and(|spot| surface.is_straight(spot, destination));
            let need = if *revision != now.revision { RouteNeed::Outdated } else { RouteNeed::Due };
            if !is_due && need == RouteNeed::Due {
                return;
            }
            if !(now.traffic.may_plan(way.who) || is_due && (age > 4.0 || is_direct())) {
                way.wanted_route = Some(need);
                return;
            }
        }
        if self.avoids_until <= now.traffic.time {
            self.obstructions.clear();
        }
        let own = self.route.links().next().copied();
        let of_link = |link: &Link| {
            // A queue is about two wide.
            let ahead = (Some(*link) == own).then(|| (2.0 * (link.start - body.position).norm() - 2.5).max(0.0));
            let is_avoided = self.obstructions.iter().any(|own| matches!(own, Obstruction::Link(own) if own == link));
            let rules = link.rules(now.moves);
            let harm =
                if rules.is_a_fall { now.world.around.motor.damage_of_fall(link.start.y - link.end.y) } else { 0 };
            (!is_avoided && harm < now.pawn.health())
                .then(|| now.traffic.congestion_cost(link, ahead) + rules.cost + harm as f32)
        };
        let is_able = |link: &Link| {
            now.is_able(link)
                && !self.obstructions.iter().any(|own| matches!(own, Obstruction::Move(own) if own.by == link.by))
        };
        let obstacles = &Vec::from_iter(Self::obstacles(&self.obstructions).copied());
        let areas = &Vec::from_iter(now.areas());
        let below = surface.locate(body.position, 0.3, [3.0, 0.3]).filter(|_| body.mode != Mode::Walking);
        let from = below.map_or(body.position, |spot| spot.point);
        self.route = now.navmesh.route_by(
            from,
            destination,
            RouteCosts { is_able: &is_able, of_link: &of_link, obstacles, areas },
        );
        self.planned = Some((destination, 0.0, now.revision));
        self.claim = self.claim.filter(|_| self.next_link() == own);
    }

    /// In the air it steers for the route's next corner.
    fn fly(&mut self, now: &TravelContext) -> Commands {
        let body = &now.pawn.body;
        self.route.advance(&now.navmesh.surface, body.position, None, |_| true);
        let has_missed = self.destination.is_some_and(|end| end.y - body.position.y > *now.world.around.motor.height);
        let is_there = !has_missed && self.distance_left(body.position).is_some_and(|left| left < 0.4);
        self.arrived = self.retreat.is_none() && is_there;
        let Drive { velocity, facing, .. } =
            self.route.drive(body, self.speed, *now.world.around.motor.air_acceleration);
        Commands { velocity, facing, ..Commands::default() }
    }
}

impl TravelContext<'_> {
    pub fn areas(&self) -> impl Iterator<Item = &PlacedArea> {
        self.world.around.solids.areas(self.pawn.names())
    }

    pub fn is_able(&self, link: &Link) -> bool {
        link.is_open_to(self.pawn, self.moves, self.kinds)
    }
}
