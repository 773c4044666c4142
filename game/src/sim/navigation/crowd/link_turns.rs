//! An agent at a link: claiming it, waiting for its turn, and crossing.

use super::{
    NavAgent, TravelContext, Way,
    agent::{Control, LinkDelay, Obstruction},
    progress::Remedy,
    reservations::{Claim, ClaimStage},
    right_of_way::Meeting,
};
use crate::{
    math::{Vec3, flat, turn_between, yaw_of},
    sim::{
        character::Commands,
        motor::Drive,
        moves::framework::{Gap, Launch},
        navigation::links::{Crossing, DROP, Link, PUSH, can_walk_on, passage, proven},
    },
};

/// Links whose starts are within this many metres share a queue.
const BESIDE: f32 = 2.0;
/// An agent waits for its turn this far from a link, well back from any rim, and asks for it from twice as far.
const WAITS_AT: f32 = 1.1;
const AT_LINK: f32 = 0.22;
/// After this many seconds, it shoulders a foe off its landing.
const LONGEST_COURTESY: f64 = 1.0;
/// It waits this many seconds for a move that is cooling down, and then looks for another way.
const LONGEST_COOLING: f32 = 4.5;
/// The next in a file follows when it is this many of its heights from the start.
const HEADWAY: f32 = 1.2;
/// Up to this many metres a second of its speed on a link may be only jostling.
const JOSTLING: f32 = 0.2;

impl NavAgent {
    /// Returns the commands of the first step over the link, once that is taken.
    pub(super) fn approach_link(
        &mut self,
        now: &TravelContext,
        way: &mut Way,
        link: Link,
        drive: &mut Drive,
        dt: f32,
    ) -> Option<Commands> {
        let (body, motor) = (&now.pawn.body, now.world.around.motor);
        let (distance, waits_at) = (flat(link.start - body.position).norm(), WAITS_AT.max(3.0 * *motor.radius));
        if distance > waits_at + WAITS_AT || way.is_waiting {
            self.claim = None;
            return None;
        }
        let wanted = now.claim([link.start, link.end], link.rules(now.moves).capacity);
        if !self.reserve(now, way, wanted, |waited| now.has_room_at_exit(&link, waited > LONGEST_COURTESY)) {
            let room = (distance - waits_at).max(0.0);
            drive.velocity = drive.velocity.cap_magnitude((1.6 * *motor.acceleration * room).sqrt());
            way.is_waiting = room < 0.05;
            return None;
        }
        // A crossing starts as soon as it can, so that a run carries into it.
        let facing = yaw_of(link.direction());
        let off_course = turn_between(body.yaw, facing).abs();
        // One who is hemmed in, or past the start already, tries from where it is.
        let stays = self.is_pressing || distance >= AT_LINK && link.lead_of(body.position).is_some();
        // One who crawls can only fall.
        let is_able = body.is_standing() && (!now.pawn.is_busy() || link.by == DROP);
        let is_worth_trying = (off_course < 0.6 || stays) && distance < 1.0 && is_able;
        let crossing = is_worth_trying.then(|| crossing_from_here(now, &link, distance < AT_LINK || stays)).flatten();
        let is_ready =
            || now.moves.index_of(link.by).is_none_or(|index| now.moves.slots[index].is_ready(now.pawn, now.world));
        match crossing {
            Some(mut crossing) if !crossing.needs_its_move() || is_ready() => {
                let commands = crossing.advance(now.pawn, motor, dt);
                self.claim.iter_mut().for_each(|claim| claim.stage = ClaimStage::Entering);
                (self.control, self.headway) = (Control::Crossing(crossing), Default::default());
                Some(commands.unwrap_or_default())
            }
            Some(_) => {
                self.delay_at_link = Some(LinkDelay::MoveIsCoolingDown);
                if self.headway.stall.brief > LONGEST_COOLING {
                    self.avoid(Obstruction::Move(link), now);
                }
                // It came at a run, and braking would take it over the brink.
                Some(Commands { slowed_to: Some(Vec3::zeros()), ..Commands::default() })
            }
            None if distance < AT_LINK => {
                self.delay_at_link = Some(LinkDelay::MoveIsRefused);
                let velocity = flat(link.start - body.position) * 4.0;
                Some(Commands { velocity, facing: Some(facing), ..Commands::default() })
            }
            None => None,
        }
    }

    /// Makes or keeps a claim, if it is first in its queue, and says whether it is its turn. `has_room` is told for how many
    /// seconds it has been asking.
    pub(super) fn reserve(
        &mut self,
        now: &TravelContext,
        way: &Way,
        wanted: Claim,
        has_room: impl FnOnce(f64) -> bool,
    ) -> bool {
        // One who turns to another link of the same obstacle keeps its place in the order.
        let beside =
            self.claim.filter(|own| own.stage <= ClaimStage::Granted && (own.ends[0] - wanted.ends[0]).norm() < BESIDE);
        let asked = Claim { since: beside.map_or(wanted.since, |own| own.since), ..wanted };
        let known = self.claim.take().filter(|own| own.is_same_way(&wanted));
        let answer = known.and_then(|own| now.traffic.reservations.answer_to(way.who, &own));
        let claim = Claim { ends: wanted.ends, ..answer.map_or(asked, |answer| answer.claim) };
        if claim.stage == ClaimStage::Granted || (Meeting { now, own: way }).is_first() {
            let has_room = has_room(now.traffic.time - claim.since);
            let stage = if has_room && claim.stage == ClaimStage::Blocked { ClaimStage::Ready } else { claim.stage };
            self.claim = Some(Claim { stage: if has_room { stage } else { ClaimStage::Blocked }, ..claim });
            self.wait_on(answer.and_then(|answer| answer.waits_on));
        }
        self.has_turn()
    }

    pub(super) fn has_turn(&self) -> bool {
        self.claim.is_some_and(|claim| claim.stage >= ClaimStage::Granted)
    }

    /// The commands of one step of a crossing, unless it is over. One that gets nowhere turns back, and then lets go.
    pub(super) fn cross(&mut self, now: &TravelContext, mut crossing: Crossing, dt: f32) -> Option<Commands> {
        let (body, motor, link) = (&now.pawn.body, now.world.around.motor, crossing.link);
        let claim = self.claim.get_or_insert_with(|| now.claim([link.start, link.end], 1));
        let is_clear = (body.position - link.start).norm() > HEADWAY * *motor.height;
        let stage = if is_clear { ClaimStage::Inside } else { ClaimStage::Entering };
        claim.stage = if claim.stage > stage { claim.stage } else { stage };
        let remedy = self.headway.note(body.position, [(body.velocity.norm() - JOSTLING).max(0.0), 1.0], None, dt);
        let is_driven_back = || {
            let mut others = now.traffic.reservations.all();
            others.any(|other| other.claim.stage == ClaimStage::Returning && other.claim.is_same_way(claim))
        };
        let is_stuck = remedy.is_some_and(|remedy| remedy == Remedy::SayCannotArrive || self.headway.is_late());
        if claim.stage < ClaimStage::Returning && (is_stuck || self.headway.stall.brief > 0.3 && is_driven_back()) {
            (claim.stage, self.headway) = (ClaimStage::Returning, Default::default());
            crossing.turn_back();
        } else if is_stuck {
            self.end_crossing(now, false);
            return None;
        }
        let (commands, has_returned) = (crossing.advance(now.pawn, motor, dt), claim.stage == ClaimStage::Returning);
        self.control = Control::Crossing(crossing);
        if commands.is_none() {
            let is_on_navmesh = || now.navmesh.surface.locate(body.position, 0.02, [0.4, 0.4]).is_some();
            let is_there = crossing.is_reached_by(body.position)
                && (is_on_navmesh() || can_walk_on(now.world.around.alone(), body.position, link.end));
            self.end_crossing(now, is_there && !has_returned);
        }
        commands
    }

    fn end_crossing(&mut self, now: &TravelContext, has_crossed: bool) {
        if let Some(link) = self.next_link().filter(|_| !has_crossed) {
            self.avoid(Obstruction::Link(link), now);
        }
        self.resume();
        self.leaving = Some(now.pawn.body.position);
    }
}

impl TravelContext<'_> {
    pub(super) fn claim(&self, ends: [Vec3; 2], capacity: u8) -> Claim {
        let (radius, since) = (*self.world.around.motor.radius, self.traffic.time);
        Claim { ends, radius, lift: None, capacity, since, stage: ClaimStage::Blocked, seat: 0 }
    }

    /// Those who are moving on from the exit of a file will be gone by the time that it gets there.
    fn has_room_at_exit(&self, link: &Link, shoulders: bool) -> bool {
        let (around, feet) = (self.world.around, self.pawn.body.position);
        let (radius, is_a_file) = (*around.motor.radius, link.rules(self.moves).capacity > 1);
        let beyond = [link.end - link.direction() * radius * 2.0, link.end];
        let mut in_the_way = around.bodies_round(link.end).into_iter().filter(|other| {
            let is_near = |point: &Vec3| flat(point - other.position).norm() < radius + other.radius + 0.05;
            let [off_start, off_end] = [link.start, link.end].map(|point| (other.position.y - point.y).abs());
            // The queue for a short link is near its landing too.
            let is_behind =
                off_start < off_end + *around.motor.step_height && (other.position - feet).dot(&link.direction()) < 0.0;
            let way = self.traffic.way(other.index).filter(|way| !way.is_of_a_player);
            let moves_on = is_a_file && way.is_some_and(|way| way.is_leaving() && way.stall.brief < 0.5);
            off_end < 1.0 && !is_behind && !moves_on && beyond.iter().any(is_near)
        });
        let is_a_foe = |index| self.world.roster.at(index).is_some_and(|other| self.pawn.can_hurt(other));
        // One who is knocked short must have nowhere to fall.
        let is_safe = || {
            let gap = Gap::between(around, link.start, link.end);
            is_a_file || gap.brink.is_none() || gap.width < radius
        };
        in_the_way
            .all(|other| shoulders && is_a_foe(other.index) && is_safe() && around.body_barring(link.end).is_none())
    }
}

fn crossing_from_here(now: &TravelContext, link: &Link, is_at_start: bool) -> Option<Crossing> {
    if link.by == PUSH {
        return is_at_start.then(|| Crossing::new(*link, Launch::Fall));
    }
    let offer = passage(now.moves, now.pawn, now.world, link)?;
    let (_, passage) = offer;
    if passage.launch != Launch::Planned {
        return is_at_start.then(|| proven(now.moves, now.pawn, now.world, link, offer, |_| {}))?;
    }
    // From beside the start, the same move may lead somewhere else.
    let (surface, miss) = (&now.navmesh.surface, passage.end - link.end);
    let is_there = |spot| miss.norm() < 1.0 && miss.y.abs() < 0.4 || surface.is_straight(spot, link.end);
    // Another who has its turn may set off in this very step, and as far askew.
    let is_contested = now
        .traffic
        .claims_near(passage.end, miss.norm() + 2.0 * *now.world.around.motor.radius)
        .any(|(way, other)| other.stage == ClaimStage::Granted && Some(way.who) < now.pawn.number);
    let link = Link { action: passage.action, start: now.pawn.body.position, end: passage.end, ..*link };
    let has_room =
        || link.rules(now.moves).capacity > 1 || !is_contested && now.world.around.body_barring(link.end).is_none();
    (now.is_able(&link) && surface.under(link.end).is_some_and(is_there) && has_room())
        .then(|| Crossing::new(link, Launch::Planned))
}
