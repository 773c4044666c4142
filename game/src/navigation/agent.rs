//! Takes a body to a destination. On the ground the agent drives; for a jump, a drop or a vault it
//! hands over to the controller, and afterwards goes on from wherever the body really is.

use super::{
    LinkKind, LinkKinds, Navigator, Route, Step,
    avoidance::{avoid, confine},
    crossing::{Crossing, Progress, SHORTEST_FLIGHT},
    recovery::Recovery,
};
use crate::{
    action::vault::{Stance, VaultAssets, probe},
    character::{Body, Drive, Surroundings},
    character::{Driver, Mode},
    math::{Vec3, flat, flat_direction, forward, yaw_of},
};
use fyrox::{core::pool::Handle, scene::node::Node};
use serde::{Deserialize, Serialize};

const ARRIVED: f32 = 0.15;
const BACKING_SPEED: f32 = 1.4;

/// Who is travelling, and through what.
pub(crate) struct TravelContext<'a> {
    pub node: Handle<Node>,
    pub body: Body,
    pub around: Surroundings<'a>,
    pub kit: Option<&'a VaultAssets>,
    pub kinds: &'a LinkKinds,
    pub navigator: &'a mut Navigator,
}

/// What the body should do in this step.
pub(crate) enum Command {
    Go(Drive),
    Jump(Drive),
    Vault,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) enum Control {
    #[default]
    Agent,
    /// A jump or a drop on the link of this index.
    Crossing(usize, Crossing),
    /// A vault, on a link or not.
    Vaulting(Option<usize>),
    /// In the air for this long, for a hop or by accident.
    Airborne(f32),
}

/// Takes a character to a destination. A controller keeps one in its state, and gives it to
/// [`ControlContext::steer`](crate::ControlContext::steer) in each step.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct NavAgent {
    destination: Option<Vec3>,
    speed: f32,
    /// It stops this far from a destination that it can walk straight to.
    keep_distance: f32,
    /// It also backs away to that distance.
    gives_way: bool,
    pub(crate) route: Route,
    pub(super) control: Control,
    /// The destination that the route was found for, and its age.
    planned: Option<(Vec3, f32)>,
    /// The link whose turn it has, and the move by which it has found it passable.
    pub(super) checked: Option<(usize, LinkKind)>,
    pub(super) waited: f32,
    pub(super) had_turn_for: f32,
    arrived: bool,
    recovery: Recovery,
    /// Whether its links are known to be this navmesh's, as those from a snapshot may not be.
    #[serde(skip)]
    is_sound: bool,
}

impl NavAgent {
    /// Sets where it goes, how fast, and how far short of there it stops. With no destination it stands.
    pub fn go_to(&mut self, destination: Option<Vec3>, speed: f32, keep_distance: f32) {
        let moved = self.destination.zip(destination).is_none_or(|(old, new)| (old - new).norm() > 0.3);
        self.arrived &= !moved;
        self.gives_way = false;
        (self.destination, self.speed, self.keep_distance) = (destination, speed, keep_distance);
    }

    /// Keeps further from its destination, until it is next told where to go.
    pub fn stand_off(&mut self, distance: f32) {
        (self.keep_distance, self.gives_way) = (distance, true);
    }

    /// Whether all that is left is a straight walk to the destination.
    pub fn is_on_last_leg(&self) -> bool {
        self.route.complete && self.route.steps.len() == 1 && self.next_link().is_none()
    }

    /// Whether it is at its destination, or as near as it can get.
    pub fn has_arrived(&self) -> bool {
        self.arrived
    }

    /// Where it is going.
    pub fn destination(&self) -> Option<Vec3> {
        self.destination
    }

    /// Once it has gone as far as it can toward its present destination, whether feet at a position are there.
    pub fn outcome(&self, feet: Vec3) -> Option<bool> {
        let (destination, (planned, _)) = self.destination.zip(self.planned).filter(|_| self.arrived)?;
        let is_there = self.route.complete && flat(destination - feet).norm() < self.keep_distance + 1.0;
        ((planned - destination).norm() < 0.1).then_some(is_there)
    }

    /// Whether it is walking, or in a jump, a fall or a vault.
    pub fn driver(&self) -> Driver {
        if matches!(self.control, Control::Agent) { Driver::Agent } else { Driver::Controller }
    }

    /// Forgets where it was, but not where it is going.
    pub fn restart(&mut self) {
        *self = Self {
            destination: self.destination,
            speed: self.speed,
            keep_distance: self.keep_distance,
            ..Self::default()
        };
    }

    pub(crate) fn steer(&mut self, now: &mut TravelContext, dt: f32) -> Command {
        if !self.is_sound && self.links().any(|link| link >= now.navigator.links.len()) {
            self.restart();
        }
        self.is_sound = true;
        let grounded = now.body.mode == Mode::Walking;
        match &mut self.control {
            Control::Crossing(link, crossing) => match crossing.advance(&now.body, now.around.motor, dt) {
                Progress::Go(drive) => {
                    now.navigator.claim(*link, now.node);
                    return Command::Go(drive);
                }
                Progress::Jump(drive) => return Command::Jump(drive),
                Progress::Over(true) => self.resume(),
                Progress::Over(false) => {
                    now.navigator.close(*link);
                    self.resume();
                }
            },
            Control::Vaulting(_) => self.resume(),
            Control::Airborne(time) if grounded && *time >= SHORTEST_FLIGHT => self.resume(),
            Control::Airborne(time) => *time += dt,
            Control::Agent => {}
        }
        if !grounded && now.body.air_time > 0.0 && matches!(self.control, Control::Agent) {
            self.control = Control::Airborne(0.0);
        }
        self.plan(now, dt);
        if matches!(self.control, Control::Airborne(_)) { Command::Go(self.fly(now)) } else { self.walk(now, dt) }
    }

    /// Jumps on the way, if a rehearsal comes down on the navmesh at about this height.
    pub(crate) fn hop(&mut self, now: &mut TravelContext) -> bool {
        let (start, surface) = (now.body, &now.navigator.surface);
        let near_link =
            self.next_link().is_some_and(|link| (now.navigator.links[link].start - start.position).norm() < 5.0);
        if !matches!(self.control, Control::Agent) || !start.is_standing() || near_link {
            return false;
        }
        let (mut body, mut route) = (start, self.route.clone());
        let around = now.around.alone();
        body.jump(around);
        while body.mode != Mode::Walking && body.air_time < 2.0 {
            route.advance(now.navigator, body.position, None);
            body.step(
                around,
                route.drive(now.navigator, &body, self.speed, *around.motor.air_acceleration),
                1.0 / 30.0,
            );
        }
        let lands_well = body.mode == Mode::Walking
            && surface.locate(body.position, 0.05, [0.4, 0.4]).is_some()
            && start.position.y - body.position.y < 1.0;
        if lands_well {
            self.control = Control::Airborne(0.0);
        }
        lands_well
    }

    fn links(&self) -> impl Iterator<Item = usize> {
        let crossed = if let Control::Crossing(link, _) | Control::Vaulting(Some(link)) = self.control {
            Some(link)
        } else {
            None
        };
        self.route
            .steps
            .iter()
            .filter_map(|step| if let Step::Cross(link) = *step { Some(link) } else { None })
            .chain(crossed)
    }

    fn resume(&mut self) {
        (self.control, self.planned, self.checked, self.had_turn_for) = (Control::Agent, None, None, 0.0);
        self.recovery.forget_progress();
    }

    fn next_link(&self) -> Option<usize> {
        if let Some(&Step::Cross(link)) = self.route.steps.front() { Some(link) } else { None }
    }

    fn plan(&mut self, now: &mut TravelContext, dt: f32) {
        let Some(destination) = self.destination else {
            (self.route, self.planned) = (Route::default(), None);
            return;
        };
        let link_closed = self.next_link().is_some_and(|link| !now.navigator.is_open(link));
        if let Some((planned, age)) = self.planned.as_mut().filter(|_| !link_closed) {
            *age += dt;
            // A jump in the destination is answered at once, a drift soon, and the rest in time.
            // From afar, all of these matter less.
            let remoteness = ((destination - now.body.position).norm() / 5.0).max(1.0);
            let (moved, age) = ((*planned - destination).norm() / remoteness, *age / remoteness);
            let is_due = moved > 1.0 || moved > 0.1 && age > 0.2 * remoteness || age > 1.5;
            let is_direct = |navigator: &Navigator| {
                navigator
                    .surface
                    .under(now.body.position)
                    .is_some_and(|spot| navigator.surface.is_straight(spot, destination))
            };
            if self.checked.is_some() && moved < 3.0
                || !is_due
                || !(is_direct(now.navigator) || now.navigator.may_plan() || age > 4.0)
            {
                return;
            }
        }
        let feet = now.body.position;
        let below = now.navigator.surface.locate(feet, 0.3, [3.0, 0.3]).filter(|_| now.body.mode != Mode::Walking);
        self.route = now.navigator.route(below.map_or(feet, |spot| spot.point), destination, now.kinds);
        (self.planned, self.checked) = (Some((destination, 0.0)), None);
    }

    /// In the air it steers for the route's next corner.
    fn fly(&mut self, now: &mut TravelContext) -> Drive {
        let (body, navigator) = (&now.body, &*now.navigator);
        self.route.advance(navigator, body.position, None);
        self.arrived = self.distance_left(navigator, body.position).is_some_and(|left| left < 0.4);
        self.route.drive(navigator, body, self.speed, *now.around.motor.air_acceleration)
    }

    /// The distance to the route's end, once that is its only step.
    fn distance_left(&self, navigator: &Navigator, feet: Vec3) -> Option<f32> {
        (self.route.steps.len() <= 1)
            .then(|| self.route.points(navigator).last().map_or(0.0, |end| flat(end - feet).norm()))
    }

    fn walk(&mut self, now: &mut TravelContext, dt: f32) -> Command {
        let (feet, had_turn_for) = (now.body.position, std::mem::take(&mut self.had_turn_for));
        let spot = now.navigator.surface.under(feet);
        self.route.advance(now.navigator, feet, spot);
        let braking = *now.around.motor.acceleration;
        let mut drive = self.route.drive(now.navigator, &now.body, self.speed, braking);
        let short_of = if self.route.complete { self.keep_distance } else { 0.0 };
        let left =
            self.distance_left(now.navigator, feet).filter(|_| self.next_link().is_none()).map(|left| left - short_of);
        // Once there it takes more to set it off again, or it would shuffle.
        let there = left.is_some_and(|left| left < if self.arrived { 3.0 * ARRIVED } else { ARRIVED });
        self.arrived = there || self.recovery.is_exhausted(feet);
        if there {
            let toward =
                self.destination.map(|destination| destination - feet).filter(|offset| flat(*offset).norm() > 0.5);
            let too_near =
                left.filter(|_| self.gives_way).map_or(0.0, |left| (-2.0 * left - 0.6).clamp(0.0, BACKING_SPEED));
            drive = Drive {
                velocity: toward.and_then(flat_direction).unwrap_or_default() * -too_near,
                facing: toward.map(yaw_of),
                ..drive
            };
        } else if let Some(left) = left {
            drive.velocity = drive.velocity.cap_magnitude((1.6 * braking * left).sqrt());
        } else if let Some(command) =
            self.next_link().and_then(|link| self.approach_link(now, link, &mut drive, had_turn_for, dt))
        {
            return command;
        }
        if self.has_right_of_way() {
            now.around.neighbours = &[];
        }
        if let Some(detour) = self.recovery.detour(dt) {
            drive.velocity = detour;
        } else if self.recovery.is_stuck(feet, drive.velocity, dt)
            && let Some(command) = self.get_unstuck(now, drive.velocity)
        {
            return command;
        }
        let surface = &now.navigator.surface;
        let velocity = confine(surface, feet, avoid(&now.body, now.around, drive.velocity, self.speed.max(1.0)), 0.1);
        now.body.velocity = confine(surface, feet, now.body.velocity, dt);
        Command::Go(Drive {
            velocity,
            facing: if velocity.norm() > 0.4 && !there { Some(yaw_of(velocity)) } else { drive.facing },
            ..drive
        })
    }

    /// Something that the bake never saw is in the way. It vaults that, or feels its way round.
    fn get_unstuck(&mut self, now: &mut TravelContext, wanted: Vec3) -> Option<Command> {
        let feet = now.body.position;
        let ahead = flat_direction(wanted).unwrap_or(forward(now.body.yaw));
        let crowded = now.around.neighbours.iter().any(|other| (other.position - feet - ahead * 0.5).norm() < 0.7);
        let vault = now.vault().filter(|_| !crowded);
        match vault {
            Some(_) => self.control = Control::Vaulting(None),
            None => self.recovery.try_something(feet, wanted, crowded),
        }
        (self.planned, self.checked) = (None, None);
        vault
    }
}

impl TravelContext<'_> {
    /// A vault from here that lands on the navmesh.
    pub(super) fn vault(&self) -> Option<Command> {
        let stance = Stance::of(&self.body);
        let attempt =
            probe(self.around.solids, self.around.motor, self.kit.filter(|_| self.body.is_standing())?, stance);
        let plan = attempt.plan.as_ref().filter(|plan| self.kinds.allowed()[LinkKind::of(plan.kind()) as usize])?;
        self.navigator.surface.under(plan.targets.land)?;
        Some(Command::Vault)
    }
}
