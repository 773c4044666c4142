//! Takes a body to a destination. On the ground the agent drives; for a link it hands over to a move, and afterwards
//! goes on from wherever the body really is.

use super::{
    Traffic, Way,
    gridlock::Gridlock,
    recovery::Recovery,
    ride::Ride,
    traffic::{Claim, ClaimStage, Rank, RouteNeed},
};
use crate::{
    math::{Vec3, flat},
    sim::{
        character::{Commands, Driver, Pawn},
        collision::NeighbourGrid,
        motor::{Body, Drive, Mode},
        moves::framework::{Moves, World},
        navigation::{
            links::{Crossing, Link, LinkKinds, SHORTEST_FLIGHT, can_walk_on},
            path::{Navmesh, Route, Step},
        },
    },
};
use serde::{Deserialize, Serialize};

/// For how long after its last failure it leaves alone what has failed, in seconds.
const BLOCKED_FOR: f64 = 20.0;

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
    pub grid: &'a NeighbourGrid,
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
pub(super) enum BlockedLink {
    Link(Link),
    /// Every link of the same move as this one.
    Move(Link),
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
    /// For how long other bodies have held it up.
    pub(super) held_up: f32,
    /// Where it is going to make way, and for whom.
    pub(super) retreat: Option<(Vec3, Rank)>,
    pub(super) stage: Option<ClaimStage>,
    /// For how long it has been at the start of its link.
    pub(super) at_link: f32,
    /// For how long its move has not been ready there.
    pub(super) unready: f32,
    /// How far the lift that it waits for was from its stop a step ago.
    pub(super) lift_gap: f32,
    #[serde(alias = "shunned")]
    blocked_links: Vec<BlockedLink>,
    /// All are forgiven at once, or it would be back at the first of a wide gap's links before it had tried the last.
    #[serde(alias = "shunned_until")]
    blocked_until: f64,
    pub(super) arrived: bool,
    pub(super) recovery: Recovery,
    pub(super) gridlock: Gridlock,
}

impl NavAgent {
    /// Sets where it goes, how fast, and how far short of there it stops. With no destination it stands.
    pub fn go_to(&mut self, destination: Option<Vec3>, speed: f32, keep_distance: f32) {
        let moved = self.destination.zip(destination).is_none_or(|(old, new)| (old - new).norm() > 0.3);
        self.arrived &= !moved;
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
        ((planned - destination).norm() < 0.1).then_some(self.route.complete && !self.recovery.is_exhausted(feet))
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
        let body = &now.pawn.body;
        let set_out = self.set_out.filter(|_| !self.arrived).unwrap_or(now.traffic.time);
        self.set_out = self.destination.map(|_| set_out);
        let (who, is_retreating) = (now.pawn.number.unwrap_or(0), self.retreat.is_some());
        let own = Rank { lacks_turn: true, since: set_out, origin: who, remove: 0 };
        let rank =
            Rank { lacks_turn: self.stage != Some(ClaimStage::Going), ..self.retreat.map_or(own, |(_, rank)| rank) };
        self.gridlock.advance(body.position, dt);
        let mut way = Way {
            goal: None,
            who,
            rank,
            is_retreating,
            is_waiting: false,
            is_stalled: self.gridlock.is_stalled(),
            is_bound_for_a_link: false,
            lane: None,
            destination: self.bound_for(),
            claim: None,
            wanted_route: None,
        };
        let grounded = body.mode == Mode::Walking;
        if !now.pawn.is_busy()
            && let Some(commands) = self.ride(now)
        {
            return (commands, Way { is_waiting: true, ..way });
        }
        match &mut self.control {
            Control::Crossing(crossing) => {
                let motor = now.world.around.motor;
                let commands = crossing.advance(now.pawn, motor, dt);
                let (link, is_near) = (crossing.link, crossing.is_reached_by(body.position));
                if let Some(commands) = commands {
                    let claim = Claim { ends: [link.start, link.end], radius: *motor.radius, stage: ClaimStage::Going };
                    return (commands, Way { claim: Some(claim), ..way });
                }
                let is_on_navmesh = || now.navmesh.surface.locate(body.position, 0.02, [0.4, 0.4]).is_some();
                let has_crossed =
                    is_near && (is_on_navmesh() || can_walk_on(now.world.around.alone(), body.position, link.end));
                if let Some(link) = self.next_link().filter(|_| !has_crossed) {
                    self.block(BlockedLink::Link(link), now);
                }
                self.resume();
            }
            _ if now.pawn.is_led() => {
                return (Commands::default(), way);
            }
            Control::Airborne(time) if grounded && *time >= SHORTEST_FLIGHT => self.resume(),
            Control::Airborne(time) => *time += dt,
            Control::Agent | Control::Riding(_) => {}
        }
        if !grounded && body.air_time > 0.0 && matches!(self.control, Control::Agent) {
            self.control = Control::Airborne(0.0);
        }
        self.plan(now, &mut way, dt);
        let commands =
            if matches!(self.control, Control::Airborne(_)) { self.fly(now) } else { self.walk(now, &mut way, dt) };
        (commands, way)
    }

    /// Jumps on the way, if a rehearsal comes down on the navmesh at about this height.
    pub(crate) fn hop(&mut self, now: &TravelContext, start: Body) -> bool {
        let surface = &now.navmesh.surface;
        let near_link = self.route.links().next().is_some_and(|link| (link.start - start.position).norm() < 5.0);
        let is_in_traffic = self.held_up > 0.0 || self.retreat.is_some();
        if !matches!(self.control, Control::Agent) || !start.is_standing() || near_link || is_in_traffic {
            return false;
        }
        let (mut body, mut route, around) = (start, self.route.clone(), now.world.around.alone());
        body.jump(around);
        while body.mode != Mode::Walking && body.air_time < 2.0 {
            route.advance(surface, body.position, None);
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

    pub(super) fn block(&mut self, what: BlockedLink, now: &TravelContext) {
        self.blocked_links.push(what);
        self.blocked_until = now.traffic.time + BLOCKED_FOR;
        (self.planned, self.stage, self.at_link, self.unready) = (None, None, 0.0, 0.0);
    }

    /// The distance to the route's end, once a walk there is its only step.
    pub(super) fn distance_left(&self, feet: Vec3) -> Option<f32> {
        let is_last = self.route.steps.len() <= 1 && self.next_link().is_none();
        is_last.then(|| self.route.points().next().map_or(0.0, |end| flat(end - feet).norm()))
    }

    pub(super) fn resume(&mut self) {
        (self.control, self.planned, self.stage, self.at_link) = (Control::Agent, None, None, 0.0);
        self.recovery.forget_progress();
    }

    fn plan(&mut self, now: &TravelContext, way: &mut Way, dt: f32) {
        let Some(destination) = self.bound_for().map(|point| now.by_way_of_lifts(point)) else {
            (self.route, self.planned) = (Route::default(), None);
            return;
        };
        let (body, surface) = (&now.pawn.body, &now.navmesh.surface);
        if let Some((planned, age, revision)) = &mut self.planned {
            *age += dt;
            // A jump in the destination is answered at once, a drift soon, and the rest in time.
            // From afar, all of these matter less.
            let remoteness = ((destination - body.position).norm() / 5.0).max(1.0);
            let (moved, age) = ((*planned - destination).norm() / remoteness, *age / remoteness);
            let is_due = (moved > 1.0 || moved > 0.1 && age > 0.2 * remoteness || age > 1.5)
                && (self.stage != Some(ClaimStage::Going) || moved > 1.0);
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
        if self.blocked_until <= now.traffic.time {
            self.blocked_links.clear();
        }
        let own = self.route.links().next().copied();
        let congestion_cost = |link: &Link| {
            // A queue is about two wide.
            let ahead = (Some(*link) == own).then(|| (2.0 * (link.start - body.position).norm() - 2.5).max(0.0));
            let is_blocked = self
                .blocked_links
                .iter()
                .any(|blocked_links| matches!(blocked_links, BlockedLink::Link(own) if own == link));
            now.harm_of(link).filter(|_| !is_blocked).map(|harm| now.traffic.congestion_cost(link, ahead) + harm as f32)
        };
        let is_able = |link: &Link| {
            now.is_able(link)
                && !self
                    .blocked_links
                    .iter()
                    .any(|blocked_links| matches!(blocked_links, BlockedLink::Move(own) if own.by == link.by))
        };
        let below = surface.locate(body.position, 0.3, [3.0, 0.3]).filter(|_| body.mode != Mode::Walking);
        let from = below.map_or(body.position, |spot| spot.point);
        self.route = now.navmesh.route_by(from, destination, &is_able, &congestion_cost);
        self.planned = Some((destination, 0.0, now.revision));
        self.stage = self.stage.filter(|_| self.next_link() == own);
    }

    /// In the air it steers for the route's next corner.
    fn fly(&mut self, now: &TravelContext) -> Commands {
        let body = &now.pawn.body;
        self.route.advance(&now.navmesh.surface, body.position, None);
        let has_missed = self.destination.is_some_and(|end| end.y - body.position.y > *now.world.around.motor.height);
        let is_there = !has_missed && self.distance_left(body.position).is_some_and(|left| left < 0.4);
        self.arrived = self.retreat.is_none() && is_there;
        let Drive { velocity, facing, .. } =
            self.route.drive(body, self.speed, *now.world.around.motor.air_acceleration);
        Commands { velocity, facing, ..Commands::default() }
    }
}

impl TravelContext<'_> {
    pub(super) fn is_able(&self, link: &Link) -> bool {
        link.is_open_to(self.pawn, self.moves, self.kinds)
    }

    /// What a link's fall costs in health, if it would live.
    pub(super) fn harm_of(&self, link: &Link) -> Option<u32> {
        Some(link.harm(self.world.around.motor)).filter(|&harm| harm < self.pawn.health())
    }
}
