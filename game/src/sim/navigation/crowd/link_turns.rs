//! An agent's turn at a link: waiting for it, getting to the start, and handing over.

use super::{
    NavAgent, TravelContext, Way,
    agent::{BlockedLink, Control},
    right_of_way::{Meeting, RIGHT_OF_WAY_DELAY},
    traffic::{Claim, ClaimStage},
    walking::NEARLY_THERE,
};
use crate::{
    math::{Vec3, flat, turn_between, yaw_of},
    sim::{
        character::Commands,
        motor::Drive,
        moves::{
            climb::{hang::Hang, ladder::LadderClimb},
            framework::{Gap, Launch, Move},
        },
        navigation::{
            links::{Crossing, DROP, Link, passage, proven},
            path::path_length,
        },
    },
};

/// An agent asks for its turn this far from a link, and waits for it at the second distance, well back from any rim.
const ASKS_WITHIN: f32 = 2.2;
const WAITS_AT: f32 = 1.1;
const AT_LINK: f32 = 0.22;
/// If it cannot cross after this many seconds of edging up to the start, it never will.
const LONGEST_SETTLING: f32 = 0.8;
/// It waits this many seconds for a move that is cooling down, and then looks for another way.
const LONGEST_COOLING: f32 = 5.0;
/// After this many seconds, it goes at a landing that somebody will not leave, if nobody can fall by that.
const LONGEST_COURTESY: f32 = 1.0;
/// One whom bodies keep from the link for this many seconds of its turn lets another have that.
const LONGEST_TURN: f32 = 3.0;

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
        if distance > waits_at + ASKS_WITHIN - WAITS_AT || way.is_waiting {
            self.stage = None;
            return None;
        }
        let mut claim = Claim { ends: [link.start, link.end], radius: *motor.radius, stage: ClaimStage::Ready };
        if self.stage != Some(ClaimStage::Going) {
            self.held_up = self.held_up.min(RIGHT_OF_WAY_DELAY);
        }
        self.stage = self.next_stage(now, way, &link, &claim, dt).filter(|_| self.held_up < LONGEST_TURN);
        way.claim = self.stage.map(|stage| {
            claim.stage = stage;
            claim
        });
        if self.stage != Some(ClaimStage::Going) {
            let room = (distance - waits_at).max(0.0);
            drive.velocity = drive.velocity.cap_magnitude((1.6 * *motor.acceleration * room).sqrt());
            way.is_waiting = room < 0.05;
            return None;
        }
        // A crossing starts as soon as it can, so that a run carries into it.
        let facing = yaw_of(link.direction());
        let off_course = turn_between(body.yaw, facing).abs();
        // One who is hemmed in, or past the start already, tries from where it is.
        let stays = self.held_up >= RIGHT_OF_WAY_DELAY || distance >= AT_LINK && link.lead_of(body.position).is_some();
        // One who crawls can only fall.
        let is_able = body.is_standing() && (!now.pawn.is_busy() || link.by == DROP);
        let is_worth_trying = (off_course < 0.6 || stays) && distance < 1.0 && is_able;
        if let Some(mut crossing) =
            is_worth_trying.then(|| crossing_from_here(now, &link, distance < AT_LINK || stays)).flatten()
        {
            let is_ready = !crossing.needs_its_move()
                || now.moves.index_of(link.by).is_none_or(|index| now.moves.slots[index].is_ready(now.pawn, now.world));
            if is_ready {
                let commands = crossing.advance(now.pawn, motor, dt);
                (self.control, self.unready) = (Control::Crossing(crossing), 0.0);
                return Some(commands.unwrap_or_default());
            }
            self.unready += dt;
            if self.unready > LONGEST_COOLING {
                self.block(BlockedLink::Move(link), now);
            }
            // It came at a run, and braking would take it over the brink.
            return Some(Commands { slowed_to: Some(Vec3::zeros()), ..Commands::default() });
        }
        self.at_link = if distance < AT_LINK { self.at_link + dt } else { 0.0 };
        if self.at_link > LONGEST_SETTLING {
            self.block(BlockedLink::Link(link), now);
        }
        let settles =
            Commands { velocity: flat(link.start - body.position) * 4.0, facing: Some(facing), ..Commands::default() };
        (distance < AT_LINK).then_some(settles)
    }

    fn next_stage(&self, now: &TravelContext, way: &Way, link: &Link, claim: &Claim, dt: f32) -> Option<ClaimStage> {
        let (body, around) = (&now.pawn.body, now.world.around);
        let meeting = Meeting { body, around, traffic: now.traffic, own: way };
        if self.stage != Some(ClaimStage::Going) && !meeting.is_first() {
            return None;
        }
        let blocked = if let Some(ClaimStage::Blocked(seconds)) = self.stage { seconds + dt } else { 0.0 };
        // One who can only get out of the way by a link must have its own turn first.
        let is_pushing = self.gridlock.is_pushing();
        if !is_pushing && meeting.ahead(link.direction(), 0.3).any(|(_, its)| its.is_some_and(|its| its.is_retreating))
        {
            return Some(ClaimStage::Blocked(blocked));
        }
        let has_asked = matches!(self.stage, Some(ClaimStage::Ready | ClaimStage::Going));
        let beyond = [link.end - link.direction() * claim.radius * 2.0, link.end];
        let in_the_way = beyond
            .iter()
            .flat_map(|&point| now.grid.indices_round(point))
            .filter_map(|index| now.world.roster.at(index))
            .filter(|other| {
                let is_near = |point: &Vec3| {
                    flat(point - other.feet).norm() < claim.radius + other.body.map_or(0.0, |own| own.radius) + 0.05
                };
                let [off_start, off_end] = [link.start, link.end].map(|point| (other.feet.y - point.y).abs());
                // The queue for a short link is near its landing too.
                let is_behind = off_start < off_end + *around.motor.step_height
                    && (other.feet - body.position).dot(&link.direction()) < 0.0;
                other.node != now.pawn.node && off_end < 1.0 && !is_behind && beyond.iter().any(is_near)
            });
        for other in in_the_way {
            let has_waited = has_asked || blocked > LONGEST_COURTESY;
            let (attacks, pushes) = (has_waited && now.pawn.can_hurt(other), is_pushing && !other.is_player);
            let goes_at = || {
                let gap = Gap::between(around, link.start, link.end);
                let is_level = link.end.y < link.start.y + *around.motor.step_height;
                // A crowd must neither pile into a full dead end, nor keep those in it from climbing out.
                let passes_through = pushes && path_length(body.position, self.route.points()) > NEARLY_THERE;
                // One who holds on all the way cannot be knocked short, and there may be no other way.
                [LadderClimb::NAME, Hang::NAME].contains(&link.by)
                    || (attacks && is_level || passes_through) && (gap.brink.is_none() || gap.width < claim.radius)
            };
            if !((attacks || pushes) && goes_at()) {
                return Some(ClaimStage::Blocked(blocked));
            }
        }
        let mut others = now
            .traffic
            .claims_near(body.position, f32::INFINITY)
            .filter(|(other, _)| other.who != way.who && !(is_pushing && other.is_stalled));
        let must_wait = self.stage != Some(ClaimStage::Going)
            && others.any(|(other, its)| {
                (its.stage == ClaimStage::Going || its.stage == ClaimStage::Ready && other.rank < way.rank)
                    && its.crosses(claim)
            });
        // The others see its claim only in the next step, and two who went at once could meet.
        Some(if must_wait || !has_asked { ClaimStage::Ready } else { ClaimStage::Going })
    }
}

fn crossing_from_here(now: &TravelContext, link: &Link, is_at_start: bool) -> Option<Crossing> {
    let offer = passage(now.moves, now.pawn, now.world, link)?;
    let (_, passage) = offer;
    if passage.launch != Launch::Planned {
        return is_at_start.then(|| proven(now.moves, now.pawn, now.world, link, offer, |_| {}))?;
    }
    // From beside the start, the same move may lead somewhere else.
    let (surface, miss) = (&now.navmesh.surface, passage.end - link.end);
    let is_there = |spot| miss.norm() < 1.0 && miss.y.abs() < 0.4 || surface.is_straight(spot, link.end);
    let link = Link { action: passage.action, start: now.pawn.body.position, end: passage.end, ..*link };
    (now.is_able(&link) && surface.under(link.end).is_some_and(is_there)).then(|| Crossing::new(link, Launch::Planned))
}
