//! One step of an agent on the ground.

use super::{
    NavAgent, OffMeshRecovery, TravelContext, Way,
    agent::Control,
    avoidance::{avoid, confine},
    right_of_way::{Meeting, RIGHT_OF_WAY_DELAY, Yielding},
    traffic::{ClaimStage, Rank},
};
use crate::{
    math::{Vec3, flat, flat_direction, forward, yaw_of},
    sim::{
        character::Commands,
        motor::Drive,
        moves::framework::{Gap, Launch},
        navigation::{
            links::{Crossing, DROP, Link, RIDE, steer},
            mesh::{Spot, Surface},
            path::{Step, path_length},
        },
    },
};

const ARRIVED: f32 = 0.15;
const BACKING_SPEED: f32 = 1.4;
/// How much of its path it then needs cleared, in metres.
const LANE: f32 = 2.5;
/// Within this many metres of someone that it is closing on, or of a dead end, it asks nobody to make way.
pub(super) const NEARLY_THERE: f32 = 5.0;
/// Within this many metres of a link it is in the queue for that.
const QUEUE: f32 = 8.0;
/// How far off a drop may start, in metres, for one who is stuck to try it from where it is.
const NEAR_DROP: f32 = 1.5;

impl NavAgent {
    pub(super) fn walk(&mut self, now: &TravelContext, way: &mut Way, dt: f32) -> Commands {
        let (body, around, surface) = (&now.pawn.body, now.world.around, &now.navmesh.surface);
        let (feet, spot) = (body.position, surface.under(body.position));
        if let Some(heading) = self.recovery.along_trail(feet, dt) {
            return Commands {
                velocity: heading * BACKING_SPEED,
                facing: Some(yaw_of(heading)),
                ..Commands::default()
            };
        }
        self.route.advance(surface, feet, spot);
        (way.goal, way.is_bound_for_a_link) = (self.goal(feet), self.route.links().next().is_some());
        if self.gridlock.is_pushing() {
            return self.push_through(now, way, spot, dt);
        }
        let mut drive = self.follow_route(now, way);
        self.notice_lost_route(surface, feet, spot, drive.velocity);
        let is_going = self.stage == Some(ClaimStage::Going);
        let yielding = spot.filter(|_| !is_going).and_then(|spot| self.make_way(now, way, spot, &drive));
        if let Some(commands) = self.approach(now, way, self.next_link().filter(|_| yielding.is_none()), &mut drive, dt)
        {
            return commands;
        }
        let meeting = Meeting { body, around, traffic: now.traffic, own: way };
        let is_held = way.is_stalled && self.is_held(&meeting, drive.velocity, yielding.is_some());
        self.gridlock.watch(is_held, || meeting.are_all_stalled(), dt);
        if let Some(aside) = yielding {
            (drive, way.is_waiting) = (aside, false);
        }
        self.press_on(now, way, drive.velocity, dt);
        if let Some(detour) = self.recovery.detour(dt) {
            drive.velocity = detour;
        } else if self.held_up > 0.0 {
            self.recovery.forget_progress();
        } else if self.recovery.is_stuck(feet, drive.velocity, dt)
            && let Some(commands) = self.get_unstuck(now, drive.velocity, dt)
        {
            return commands;
        }
        let meeting = Meeting { body, around, traffic: now.traffic, own: way };
        let is_pressing = way.lane.is_some() || self.stage == Some(ClaimStage::Going);
        let is_avoided =
            |index: usize| !is_pressing || now.traffic.way(index).is_none_or(|other| !meeting.goes_before(other));
        // Those in a queue are not to be jostled into the link.
        let stands = drive.velocity == Vec3::zeros() && (yielding.is_some() || way.is_waiting && !self.arrived);
        let velocity =
            if stands { drive.velocity } else { avoid(body, around, is_avoided, drive.velocity, self.speed.max(1.0)) };
        let velocity = Some(confine(surface, (feet, spot), velocity, 0.1))
            .filter(|&own| !meeting.would_shove(own))
            .unwrap_or_default();
        let facing = if velocity.norm() > 0.4 && !way.is_waiting { Some(yaw_of(velocity)) } else { drive.facing };
        Commands {
            velocity,
            facing,
            slowed_to: Some(confine(surface, (feet, spot), body.velocity, dt)),
            ..Commands::default()
        }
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
        self.stage = self.stage.filter(|_| link.is_some());
        match link? {
            link if link.by == RIDE => self.approach_lift(now, way, link, drive),
            link => self.approach_link(now, way, link, drive, dt),
        }
    }

    /// Whether other agents keep it from its way. The rest of a link's queue wait on its first, and so are not held.
    fn is_held(&self, meeting: &Meeting, wanted: Vec3, is_yielding: bool) -> bool {
        let feet = meeting.body.position;
        let is_link_near = self.route.links().next().is_some_and(|link| (link.start - feet).norm() < QUEUE);
        let is_owed_way = || self.held_up > 0.0 && flat_direction(wanted).is_some_and(|own| meeting.is_owed_way(own));
        let lacks_turn = self.stage.is_some_and(|stage| stage != ClaimStage::Going);
        self.retreat.is_some()
            || self.is_bound_on(feet)
                && (is_yielding || lacks_turn || is_owed_way())
                && (!is_link_near || meeting.is_first())
    }

    /// It goes its own way, and minds no other agent.
    fn push_through(&mut self, now: &TravelContext, way: &mut Way, spot: Option<Spot>, dt: f32) -> Commands {
        let (body, around) = (&now.pawn.body, now.world.around);
        if self.retreat.take().is_some() {
            (self.planned, self.stage) = (None, None);
            return Commands::default();
        }
        self.held_up = 0.0;
        let mut drive = self.route.drive(body, self.speed.min(BACKING_SPEED), *around.motor.acceleration);
        let commands = self.approach(now, way, self.next_link(), &mut drive, dt).unwrap_or_else(|| Commands {
            velocity: confine(&now.navmesh.surface, (body.position, spot), drive.velocity, 0.1),
            facing: drive.facing,
            ..Commands::default()
        });
        let would_shove = Meeting { body, around, traffic: now.traffic, own: way }.would_shove(commands.velocity);
        let velocity = if would_shove { Vec3::zeros() } else { commands.velocity };
        Commands { velocity, has_right_of_way: !would_shove, ..commands }
    }

    /// Its own speed, or a shove, may carry it to where a corner that it had cut is in the way again.
    fn notice_lost_route(&mut self, surface: &Surface, feet: Vec3, spot: Option<Spot>, wanted: Vec3) {
        const FRESH: f32 = 0.25;
        let is_lost = || {
            (confine(surface, (feet, spot), wanted, 0.15) - wanted).norm() > 0.3 * wanted.norm()
                && spot.zip(self.route.points().next()).is_some_and(|(spot, next)| !surface.is_straight(spot, next))
        };
        if self.stage.is_none() && self.planned.is_some_and(|(_, age, _)| age > FRESH) && is_lost() {
            self.planned = None;
        }
    }

    fn goal(&self, feet: Vec3) -> Option<(Vec3, f32)> {
        let link = self.route.steps.iter().position(|step| matches!(step, Step::Cross(_)));
        let corners = || self.route.points().take(link.map_or(usize::MAX, |index| index + 1));
        let left = self
            .next_link()
            .and_then(|link| link.lead_of(feet))
            .map_or_else(|| path_length(feet, corners()), |lead| -lead);
        Some((if link.is_some() { corners().last() } else { self.bound_for() }?, left))
    }

    /// What it would do with nobody to make way for.
    fn follow_route(&mut self, now: &TravelContext, way: &mut Way) -> Drive {
        let (body, around) = (&now.pawn.body, now.world.around);
        let (braking, is_own_way) = (*around.motor.acceleration, self.retreat.is_none());
        let speed = if is_own_way { self.speed } else { self.speed.max(BACKING_SPEED.min(*around.motor.run_speed)) };
        let mut drive = self.route.drive(body, speed, braking);
        let short_of = if self.route.complete && is_own_way { self.keep_distance } else { 0.0 };
        let left = self.distance_left(body.position).map(|left| left - short_of);
        // Once there it takes more to set it off again, or it would shuffle.
        let there = left.is_some_and(|left| left < if self.arrived { 3.0 * ARRIVED } else { ARRIVED });
        let (meeting, has_link) =
            (Meeting { body, around, traffic: now.traffic, own: way }, self.route.links().next().is_some());
        let is_queued = (has_link || short_of == 0.0)
            && self.stage.is_none()
            && flat_direction(drive.velocity).is_some_and(|heading| meeting.is_in_queue(heading));
        self.arrived = is_own_way && (there || is_queued && !has_link || self.recovery.is_exhausted(body.position));
        way.is_waiting = there || is_queued;
        if there {
            let toward = self
                .destination
                .map(|destination| destination - body.position)
                .filter(|offset| flat(*offset).norm() > 0.5);
            let too_near =
                left.filter(|_| self.backs_off).map_or(0.0, |left| (-2.0 * left - 0.6).clamp(0.0, BACKING_SPEED));
            return Drive::new(toward.and_then(flat_direction).unwrap_or_default() * -too_near, toward.map(yaw_of));
        }
        let most = if is_queued { 0.0 } else { left.map_or(speed, |left| (1.6 * braking * left).sqrt()) };
        drive.velocity = drive.velocity.cap_magnitude(most);
        drive
    }

    /// What it does instead, if it is in the way of somebody who goes first and need not follow a route to get out of it.
    fn make_way(&mut self, now: &TravelContext, way: &mut Way, spot: Spot, wanted: &Drive) -> Option<Drive> {
        let (body, around) = (&now.pawn.body, now.world.around);
        let is_idle = !self.is_bound_on(body.position);
        let since = self.set_out.filter(|_| !is_idle).unwrap_or(f64::INFINITY);
        let own_rank = Rank { lacks_turn: true, since, origin: way.who, remove: 0 };
        let leaves = flat_direction(wanted.velocity)
            .filter(|_| self.retreat.is_none() && self.held_up < RIGHT_OF_WAY_DELAY && body.velocity.norm() > 0.2);
        let own = &Way { rank: own_rank, goal: way.goal.filter(|_| self.retreat.is_none()), ..*way };
        let found = Meeting { body, around, traffic: now.traffic, own }.yielding(&now.navmesh.surface, spot, leaves);
        way.rank = found.as_ref().map_or(own_rank, |(_, rank)| *rank);
        let retreat = if let Some((Yielding::Before(point), _)) = found { Some((point, way.rank)) } else { None };
        if std::mem::replace(&mut self.retreat, retreat).is_some() != retreat.is_some() {
            self.planned = None;
            return Some(Drive::default());
        }
        let speed = self.speed.max(BACKING_SPEED).min(*around.motor.run_speed);
        match found?.0 {
            Yielding::Stand => Some(Drive::default()),
            Yielding::Aside(place) => Some(steer(body, place, speed, 0.5, *around.motor.acceleration)),
            Yielding::Before(_) => None,
        }
    }

    /// Whether it has anywhere to get to. One who is about as near as it means to come, or can, has not.
    fn is_bound_on(&self, feet: Vec3) -> bool {
        let ends_short = self.keep_distance > 0.0 || !self.route.complete;
        let is_near = ends_short && self.distance_left(feet).is_some_and(|left| left < NEARLY_THERE);
        !self.arrived && self.destination.is_some() && !is_near
    }

    /// Once bodies have held it up, it shows its lane for as long as any is in that.
    fn press_on(&mut self, now: &TravelContext, way: &mut Way, wanted: Vec3, dt: f32) {
        let body = &now.pawn.body;
        let meeting = Meeting { body, around: now.world.around, traffic: now.traffic, own: way };
        let heading = flat_direction(wanted).filter(|_| wanted.norm() > 0.2);
        let is_held = heading.is_some_and(|heading| match self.held_up >= RIGHT_OF_WAY_DELAY {
            true => meeting.ahead(heading, LANE - 0.8).next().is_some(),
            false => body.velocity.dot(&heading) < 0.4 * wanted.norm() && meeting.ahead(heading, 0.6).next().is_some(),
        });
        self.held_up = if is_held { self.held_up + dt } else { 0.0 };
        let Some(heading) = heading.filter(|_| self.held_up >= RIGHT_OF_WAY_DELAY && way.rank.since.is_finite()) else {
            return;
        };
        let mut points =
            self.route.points().take_while(|_| self.route.drive(body, 1.0, 1.0).velocity.dot(&heading) > 0.8);
        let ahead = points.next().map_or(heading * LANE / 2.0, |corner| corner - body.position);
        let corner = body.position + ahead.cap_magnitude(LANE);
        let beyond =
            points.next().map_or(Vec3::zeros(), |next| (next - corner).cap_magnitude((LANE - ahead.norm()).max(0.0)));
        way.lane = Some([corner, corner + beyond]);
    }

    /// Something that moves is in the way, or it is off the navmesh. It crosses what is there, or feels its way round.
    fn get_unstuck(&mut self, now: &TravelContext, wanted: Vec3, dt: f32) -> Option<Commands> {
        let (body, around) = (&now.pawn.body, now.world.around);
        let gap = Gap::between(around, body.position, body.position + forward(body.yaw) * 2.0);
        let mut links = now.moves.passages(now.pawn, &gap, now.world).filter_map(|(index, passage)| {
            let link = Link {
                action: passage.action,
                by: now.moves.slots[index].name(),
                start: body.position,
                end: passage.end,
            };
            let is_good = passage.launch == Launch::Planned && now.is_able(&link);
            (is_good && now.navmesh.surface.under(link.end).is_some()).then_some(link)
        });
        self.planned = None;
        let mut crossing = match links.next() {
            Some(link) => Crossing::new(link, Launch::Planned),
            None => {
                self.recovery.try_something(body.position, wanted);
                if let Some(OffMeshRecovery::Open(steps)) = OffMeshRecovery::of(body, around, now.navmesh) {
                    self.recovery.take_trail(steps);
                    return None;
                }
                Crossing::new(self.way_down(now)?, Launch::Fall)
            }
        };
        let commands = crossing.advance(now.pawn, around.motor, dt);
        self.control = Control::Crossing(crossing);
        commands
    }

    /// A walkway may have no room to go round. When all else has failed it tries, in turn, the drops that lead on.
    fn way_down(&self, now: &TravelContext) -> Option<Link> {
        let feet = now.pawn.body.position;
        let (tries, destination) = (self.recovery.tries_beyond_all(feet)?, self.destination?);
        let is_near = |link: &Link| link.by == DROP && (link.start - feet).norm() < NEAR_DROP && now.is_able(link);
        let mut drops = Vec::from_iter(now.navmesh.links().filter(|link| is_near(link) && now.harm_of(link).is_some()));
        let turn = tries.checked_rem(drops.len())?;
        drops.rotate_left(turn);
        drops.into_iter().copied().find(|link| {
            now.navmesh.route_by(link.end, destination, &|link| now.is_able(link), &|_| Some(0.0)).complete
        })
    }
}
