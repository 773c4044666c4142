//! What an agent does about getting nowhere. It claims its right of way, shoulders through, takes another route, searches for a
//! way round, and at last says that it cannot arrive.

use super::{
    LocalWalk, NavAgent, TravelContext, Way,
    agent::{Control, LinkDelay, Obstruction},
    progress::Remedy,
    reservations::ClaimStage,
    right_of_way::Meeting,
    traffic::{LANE, Rank},
};
use crate::{
    math::{Vec3, flat_direction, forward},
    sim::{
        character::Commands,
        moves::framework::{Gap, Launch},
        navigation::{
            links::{Crossing, Link},
            path::Obstacle,
        },
    },
};

/// Most meetings sort themselves out, so it is only after this many seconds that it claims its right of way.
const RIGHT_OF_WAY_DELAY: f32 = 0.25;
/// A body this near ahead, in metres beyond touching, is what holds it up.
const HELD_WITHIN: f32 = 0.6;
/// After this many seconds it shoulders through those who are within some metres, at some metres a second.
const SHOULDERING_DELAY: f32 = 0.8;
const TOUCHING: f32 = 0.15;
const SHOULDERING_SPEED: f32 = 1.0;

impl NavAgent {
    /// Takes note of a step, and answers a stall. `yields_to` is the rank of the one that it is making way for.
    pub(super) fn watch_headway(
        &mut self,
        now: &TravelContext,
        way: &mut Way,
        yields_to: Option<Rank>,
        dt: f32,
    ) -> Option<Commands> {
        let is_shut_in = self.arrived
            && !self.route.complete
            && self.obstructions.iter().any(|own| !matches!(own, Obstruction::Place(_)));
        way.gives_up = is_shut_in && !self.is_shut_in;
        self.is_shut_in = is_shut_in || self.is_shut_in && !self.route.complete;
        let (body, heading, meeting) = (&now.pawn.body, way.heading, Meeting { now, own: way });
        let speed = body.velocity.dot(&heading);
        let is_slow = speed < 0.5 * self.speed;
        let ahead = is_slow.then(|| meeting.ahead(heading, HELD_WITHIN).next()).flatten();
        let (ahead, is_behind_an_agent) = (ahead.map(|(other, _)| *other), ahead.is_some_and(|(_, way)| way.is_some()));
        let is_content =
            !self.is_bound_on(body.position) && (self.arrived || is_behind_an_agent || yields_to.is_some());
        // On the very start of a link it has no heading, and still somewhere to go.
        let has_nowhere_to_go = heading == Vec3::zeros() && self.delay_at_link.is_none();
        if (has_nowhere_to_go || is_content) && self.retreat.is_none() && !self.headway.is_resting() {
            self.headway = Default::default();
            return None;
        }
        self.wait_on(is_slow.then(|| meeting.stall_of_queue(HELD_WITHIN)).flatten());
        let remedy = self.headway.note(body.position, [speed, self.speed], self.waits_on, dt)?;
        let is_in_traffic = is_behind_an_agent || yields_to.is_some() || self.claim.is_some() && !self.has_turn();
        if remedy == Remedy::SayCannotArrive {
            way.gives_up = self.is_bound_on(body.position) || yields_to.is_none();
            return None;
        } else if is_in_traffic && !self.headway.is_late() || self.delay_at_link == Some(LinkDelay::MoveIsCoolingDown) {
            return None;
        } else if let Some(rank) = yields_to {
            // The other is getting nowhere either.
            if rank.since.is_finite() && self.is_bound_on(body.position) {
                (self.set_out, self.leaving) = (Some(rank.since - 1e-3), Some(body.position));
            }
            return None;
        } else if let Some(link) = self.next_link().filter(|_| self.delay_at_link == Some(LinkDelay::MoveIsRefused)) {
            self.avoid(Obstruction::Link(link), now);
            return None;
        }
        let radius = *now.world.around.motor.radius;
        let (centre, others) = match (self.claim, ahead) {
            (Some(claim), _) if claim.stage == ClaimStage::Blocked => (claim.ends[1], radius),
            (_, Some(other)) => (other.position, other.radius),
            _ => (body.position + heading * 2.0 * radius, radius),
        };
        let obstacle = Obstacle { centre, radius: 0.9 * (radius + others) };
        self.avoid(Obstruction::Place(obstacle), now);
        self.trail.clear();
        self.plan(now, way, 0.0);
        let is_on_navmesh = now.navmesh.surface.locate(body.position, 0.06, [0.4; 2]).is_some();
        let is_the_same =
            self.route.points().take(2).try_fold(body.position, |from, to| (!obstacle.meets(from, to)).then_some(to));
        (!is_in_traffic && (is_the_same.is_none() || !is_on_navmesh)).then(|| self.search_locally(now, dt))?
    }

    /// Once bodies have held it up, it shows its lane for as long as any is in that.
    pub(super) fn press_on(&mut self, now: &TravelContext, way: &mut Way, wanted: Vec3) {
        let (body, meeting) = (&now.pawn.body, Meeting { now, own: way });
        let heading = flat_direction(wanted).filter(|_| wanted.norm() > 0.2);
        self.is_pressing = heading.is_some_and(|heading| match self.is_pressing {
            true => meeting.ahead(heading, LANE - 0.8).next().is_some(),
            false => {
                (self.headway.stall.brief > RIGHT_OF_WAY_DELAY || way.rank.remove > 0)
                    && body.velocity.dot(&heading) < 0.4 * wanted.norm()
                    && meeting.ahead(heading, HELD_WITHIN).next().is_some()
            }
        });
        let Some(heading) = heading.filter(|_| self.is_pressing && way.rank.since < f64::INFINITY) else { return };
        let mut points = self.route.points().take_while(|_| way.heading.dot(&heading) > 0.8);
        let ahead = points.next().map_or(heading * LANE / 2.0, |corner| corner - body.position);
        let corner = body.position + ahead.cap_magnitude(LANE);
        let beyond =
            points.next().map_or(Vec3::zeros(), |next| (next - corner).cap_magnitude((LANE - ahead.norm()).max(0.0)));
        way.lane = Some([corner, corner + beyond]);
        self.shoulder_through(now, way, heading);
    }

    /// Those that it goes before, and who are still in its way after a while, are shouldered aside until it is through.
    pub(super) fn shoulder_through(&self, now: &TravelContext, way: &mut Way, heading: Vec3) {
        let meeting = Meeting { now, own: way };
        let is_passed = |other: &Way| other.rank != way.rank && meeting.goes_before(other);
        if (self.is_shouldering || self.headway.stall.brief > SHOULDERING_DELAY)
            && meeting.ahead(heading, TOUCHING).any(|(_, way)| way.is_some_and(is_passed))
        {
            way.shoulders = heading * SHOULDERING_SPEED;
        }
    }

    /// A lift does not wait, so one who is getting on or off does so at once.
    pub(super) fn shoulder_past_queue(now: &TravelContext, way: &mut Way, wanted: Vec3) {
        let Some(heading) = flat_direction(wanted).filter(|_| wanted.norm() > SHOULDERING_SPEED) else { return };
        if now.pawn.body.velocity.dot(&heading) < SHOULDERING_SPEED
            && (Meeting { now, own: way })
                .ahead(heading, TOUCHING)
                .any(|(_, way)| way.is_some_and(Way::may_be_shouldered))
        {
            way.shoulders = heading * SHOULDERING_SPEED;
        }
    }

    /// One who is where another is about to land shoulders its way out.
    pub(super) fn shoulder_out(now: &TravelContext, way: &mut Way) {
        let (feet, around) = (now.pawn.body.position, now.world.around);
        let inside = around
            .neighbours
            .iter()
            .find(|other| !other.gives_way && around.overlap_with(other, feet) > TOUCHING / 2.0);
        if let Some(away) = inside.and_then(|other| flat_direction(feet - other.position)) {
            way.shoulders = away * SHOULDERING_SPEED;
        }
    }

    /// It crosses what is in its way with one of its moves, or walks round it.
    fn search_locally(&mut self, now: &TravelContext, dt: f32) -> Option<Commands> {
        let (body, around, surface) = (&now.pawn.body, now.world.around, &now.navmesh.surface);
        let gap = Gap::between(around, body.position, body.position + forward(body.yaw) * 2.0);
        let link = now.moves.passages(now.pawn, &gap, now.world).find_map(|(index, passage)| {
            let (action, by, end) = (passage.action, now.moves.slots[index].name(), passage.end);
            let is_good =
                |link: &Link| passage.launch == Launch::Planned && now.is_able(link) && surface.under(end).is_some();
            Some(Link { action, by, start: body.position, end }).filter(is_good)
        });
        if let Some(mut crossing) = link.map(|link| Crossing::new(link, Launch::Planned)) {
            let commands = crossing.advance(now.pawn, around.motor, dt);
            (self.control, self.headway) = (Control::Crossing(crossing), Default::default());
            return commands;
        }
        let is_afloat = now.moving_floor().is_some();
        let is_safe = |feet| is_afloat || surface.locate(feet, 0.15, [0.5; 2]).is_some();
        let mut points = self.route.points().take(self.route.points_before_a_link());
        let point =
            points.try_fold(
                body.position,
                |_, point| if (point - body.position).norm() > 1.5 { Err(point) } else { Ok(point) },
            );
        let onto = (!is_afloat).then(|| LocalWalk::onto(now.navmesh, body, around)).flatten();
        let (Ok(point) | Err(point)) = point;
        if let Some(LocalWalk::Found(steps)) = onto.or_else(|| LocalWalk::toward(point, body, around, is_safe)) {
            self.trail = steps.into();
        }
        None
    }
}
