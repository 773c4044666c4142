//! What a controller knows in one step, and how it gets about.

use super::{AttackTurns, TurnRequests};
use crate::{
    math::Vec3,
    sim::{
        Id, Signal, Wire,
        character::{Commands, Event, Pawn, Press},
        moves::{
            Jump,
            framework::{Move, Moves, World},
        },
        navigation::{
            crowd::{NavAgent, Traffic, TravelContext, Way},
            links::{Link, LinkKinds},
            path::{Cover, LiveNavmesh, Path, RouteCosts},
        },
    },
};

/// What a controller knows in one step.
pub struct ControlContext<'a> {
    /// Its character.
    pub pawn: &'a Pawn,
    /// Its character's moves.
    pub moves: &'a Moves,
    /// The level, and everyone else.
    pub world: &'a World<'a>,
    /// The length of the step, in seconds.
    pub dt: f32,
    /// Whatever is added here is announced as its character's.
    pub events: &'a mut Vec<Event>,
    pub(crate) navmesh: Option<&'a LiveNavmesh>,
    /// Whether its navmesh is being baked for the first time.
    pub(crate) awaits_navmesh: bool,
    pub(crate) traffic: &'a Traffic,
    /// What other agents are to know of it.
    pub(crate) way: Option<Way>,
    pub(crate) turns: &'a AttackTurns,
    pub(crate) requests: &'a mut TurnRequests,
}

impl ControlContext<'_> {
    /// What the character would do with no controller: follow its [`Intent`](crate::Intent).
    pub fn intended(&self) -> Commands {
        Commands::of(self.pawn.intent(), *self.world.around.motor.run_speed)
    }

    /// Whether there is a navmesh to [`Self::steer`] over, or a moving floor that needs none.
    pub fn has_navmesh(&self) -> bool {
        self.navmesh.is_some_and(|live| live.navmesh().surface.count() > 0 || self.pawn.body.is_carried())
    }

    /// The commands that take the character on toward an agent's destination: round other bodies, and over
    /// links of these kinds. Call it in every step.
    pub fn steer(&mut self, agent: &mut NavAgent, links: &LinkKinds) -> Commands {
        let dt = self.dt;
        let (commands, way) = self.travel(links).map(|travel| agent.steer(&travel, dt)).unzip();
        self.events.extend(way.filter(|way| way.gives_up).map(|_| Event::CannotArrive));
        self.way = way;
        Commands { keeps_to_route: true, ..commands.unwrap_or_default() }
    }

    /// Adds a jump to what [`Self::steer`] gave, if that would come down well, and says whether it did.
    pub fn hop(&mut self, agent: &mut NavAgent, links: &LinkKinds, commands: &mut Commands) -> bool {
        let mut body = self.pawn.body;
        body.velocity = commands.slowed_to.unwrap_or(body.velocity);
        let may_jump = self.pawn.veto_on(Jump::NAME).is_none();
        let hops = may_jump && self.travel(links).is_some_and(|travel| agent.hop(&travel, body));
        if hops {
            commands.presses.push(Press::Move(Jump::NAME));
        }
        hops
    }

    /// The point of the navmesh at a level offset from the character, if it can walk straight there.
    pub fn straight_walk(&self, offset: Vec3) -> Option<Vec3> {
        let (surface, feet) = (&self.navmesh?.navmesh().surface, self.pawn.body.position);
        let spot = surface.locate(feet + offset, 0.01, [offset.norm() + 0.3; 2])?;
        surface.is_straight(surface.under(feet)?, spot.point).then_some(spot.point)
    }

    /// The point of the navmesh that is within a step's height of a place.
    pub fn navmesh_near(&self, place: Vec3) -> Option<Vec3> {
        Some(self.navmesh?.navmesh().surface.locate(place, 0.01, [*self.world.around.motor.step_height; 2])?.point)
    }

    /// Its path to a point, over links of these kinds. One that is not complete ends as near as it can get.
    pub fn path_to(&self, point: Vec3, links: &LinkKinds) -> Option<Path> {
        self.with_costs(links, |travel, costs| travel.navmesh.route_by(self.pawn.body.position, point, costs).as_path())
    }

    /// The nearest place to a point that it can get to.
    pub fn nearest_reachable(&self, point: Vec3, links: &LinkKinds) -> Option<Vec3> {
        self.path_to(point, links)?.points.pop()
    }

    /// The nearest free place, within some metres, in which it is hidden from the shots of one whose eyes are at a point.
    pub fn cover_from(&self, eyes: Vec3, within: f32, links: &LinkKinds) -> Option<Cover> {
        let (around, feet) = (self.world.around, self.pawn.body.position);
        self.with_costs(links, |travel, costs| travel.navmesh.best_cover(around, [feet, eyes], within, costs))
    }

    /// Sends a signal along each of some wires.
    pub fn send(&mut self, wires: &[Wire]) {
        self.events
            .extend(wires.iter().map(|wire| Event::Sent(Signal::new(self.pawn.node, *wire.target, *wire.signal))));
    }

    /// Asks for a turn to attack a target, or keeps one, and says whether it has it. A turn must be asked for in
    /// every step. The one that has `waited` for the most seconds is next.
    pub fn request_turn(&mut self, target: Id, waited: f32) -> bool {
        self.requests.turns.push((target, waited));
        self.turns.has_turn(self.pawn.node, target)
    }

    /// Tells the others at which yaw from a target it stands, and returns the angles to the nearest of them, with a higher yaw
    /// and with a lower. It must be called in every step.
    pub fn take_place_round(&mut self, target: Id, yaw: f32) -> [f32; 2] {
        self.requests.places.push((target, yaw));
        self.turns.gaps_round(self.pawn.node, target, yaw)
    }

    /// Whether as many are attacking a target as the Director allows.
    pub fn are_turns_taken(&self, target: Id) -> bool {
        self.turns.is_full(target)
    }

    fn with_costs<T>(&self, kinds: &LinkKinds, ask: impl FnOnce(&TravelContext, RouteCosts) -> Option<T>) -> Option<T> {
        let travel = &self.travel(kinds)?;
        let (is_able, areas) = (&|link: &Link| travel.is_able(link), &Vec::from_iter(travel.areas()));
        ask(travel, RouteCosts { areas, ..RouteCosts::plain(is_able) })
    }

    fn travel<'a>(&'a self, kinds: &'a LinkKinds) -> Option<TravelContext<'a>> {
        let (live, pawn, moves, world) = (self.navmesh?, self.pawn, self.moves, self.world);
        let (navmesh, revision) = (&**live.navmesh(), live.revision());
        Some(TravelContext { pawn, moves, world, kinds, navmesh, revision, traffic: self.traffic })
    }
}
