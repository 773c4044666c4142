//! When an agent waits for a lift, and when it takes one.

use super::{
    NavAgent, TravelContext, Way,
    agent::Control,
    reservations::{Claim, ClaimStage, Reservation},
    ride::{IN_REACH, Ride},
};
use crate::{
    math::Vec3,
    sim::{
        character::Commands,
        collision::MovingPlatform,
        motor::Drive,
        navigation::links::{Link, PlatformLink},
    },
};

/// It asks for a seat from this many metres away, and waits for one at the second distance.
const ASKS_WITHIN: f32 = 2.2;
const WAITS_AT: f32 = 0.3;

impl NavAgent {
    /// Returns the commands of the first step onto the lift, once that has come.
    pub(super) fn approach_lift(
        &mut self,
        now: &TravelContext,
        way: &mut Way,
        link: Link,
        drive: &mut Drive,
    ) -> Option<Commands> {
        let (body, motor) = (&now.pawn.body, now.world.around.motor);
        let platform_link = *now.navmesh.platform_links.iter().find(|own| own.link == link)?;
        let (platform, [entry, _]) = (now.platform(&platform_link)?, platform_link.boarding_points);
        let (deck, distance) = (platform.place(now.world.around.solids)?, (link.start - body.position).norm());
        let gap = (deck - platform.stops[entry.stop]).norm();
        let last_gap = std::mem::replace(&mut self.lift_gap, gap);
        if distance > ASKS_WITHIN || way.is_waiting {
            self.claim = None;
            return None;
        }
        let seats = platform.seats(&entry, *motor.radius);
        let wanted = now.claim([link.start, entry.point], seats.len() as u8);
        let has_come = gap < IN_REACH / 2.0 && gap <= last_gap;
        let has_turn = self.reserve(now, way, Claim { lift: Some((platform.body, entry.stop)), ..wanted }, |_| true);
        if let Some(claim) = self.claim.as_mut().filter(|_| has_turn && has_come) {
            let seat = seats.get(usize::from(claim.seat)).copied();
            (claim.stage, self.control) =
                (ClaimStage::Entering, Control::Riding(Ride { platform_link, has_boarded: false, seat }));
            return self.ride(now, way);
        }
        let is_empty = || !now.world.roster.outside(None).any(|other| is_over(platform, deck, other.feet));
        way.call = (platform.is_on_call && has_turn && is_empty()).then_some((platform.body, entry.stop == 1));
        if !has_come {
            // Those who will get off go first.
            self.claim.take_if(|_| !platform.is_on_call);
            self.wait_on((!platform.is_on_call || gap != last_gap).then(Default::default));
        }
        let room = (distance - WAITS_AT).max(0.0);
        drive.velocity = drive.velocity.cap_magnitude((1.6 * *motor.acceleration * room).sqrt());
        way.is_waiting = room < 0.05;
        None
    }

    /// The commands of one step of a ride, if it is on one or finds itself on a lift.
    pub(super) fn ride(&mut self, now: &TravelContext, way: &mut Way) -> Option<Commands> {
        let (solids, body) = (now.world.around.solids, &now.pawn.body);
        let is_there = || self.destination.is_some_and(|point| now.is_aboard(point));
        if let (Control::Agent, Some(destination)) = (self.control, self.destination) {
            let is_own = |own: &&PlatformLink| now.moving_floor() == Some(own.body);
            let miss = |own: &&PlatformLink| (own.link.end - destination).norm().to_bits();
            let platform_link =
                *now.navmesh.platform_links.iter().filter(is_own).min_by_key(miss).filter(|_| !is_there())?;
            self.control = Control::Riding(Ride { platform_link, has_boarded: true, seat: None });
        }
        let is_there =
            matches!(self.control, Control::Riding(_)) && self.destination.is_some_and(|point| now.is_aboard(point));
        let Control::Riding(ride) = &mut self.control else { return None };
        let (PlatformLink { link, boarding_points: [entry, exit], .. }, platform) =
            (ride.platform_link, now.platform(&ride.platform_link));
        let commands = platform.filter(|_| !is_there).and_then(|platform| ride.advance(platform, now.pawn, now.world));
        let has_boarded = ride.has_boarded;
        let Some((commands, platform)) = commands.zip(platform) else {
            self.resume();
            self.leaving = Some(body.position).filter(|_| has_boarded && !is_there);
            // It was running at what is now a brink.
            return (!has_boarded).then(|| Commands { slowed_to: Some(Vec3::zeros()), ..Commands::default() });
        };
        let lift = Some((platform.body, entry.stop));
        let claim =
            self.claim.get_or_insert_with(|| Claim { lift, seat: u8::MAX, ..now.claim([link.start, entry.point], 1) });
        claim.stage = ClaimStage::Inside;
        let deck = platform.place(solids)?;
        let is_safe = has_boarded && platform.depth_of(body.position - deck) > claim.radius;
        // Until it is aboard it needs the way in cleared, and from then on the way out.
        claim.ends = if has_boarded { [exit.point, link.end + exit.outward] } else { [link.start, entry.point] };
        let is_boarding = |other: &Reservation| {
            other.claim.lift == lift && other.claim.stage >= ClaimStage::Granted && other.claim.ends[1] == entry.point
        };
        let may_leave = platform.is_on_call && is_safe && !now.traffic.reservations.all().any(is_boarding);
        way.call = may_leave.then_some((platform.body, exit.stop == 1));
        (self.arrived, self.headway) = (false, Default::default());
        Some(commands)
    }
}

impl TravelContext<'_> {
    fn platform(&self, platform_link: &PlatformLink) -> Option<&MovingPlatform> {
        self.navmesh.terms.markers.platforms.iter().find(|platform| platform.body == platform_link.body)
    }

    /// A point on a lift is reached by setting out for the far end of its way.
    pub(super) fn by_way_of_lifts(&self, destination: Vec3) -> Vec3 {
        let carries_it = |own: &&PlatformLink| {
            let deck =
                self.platform(own).and_then(|platform| Some((platform, platform.place(self.world.around.solids)?)));
            let is_at_rest = || self.navmesh.surface.locate(destination, 0.4, [0.15; 2]).is_some();
            deck.is_some_and(|(platform, deck)| {
                is_over(platform, deck, destination) && !(platform.is_on_call && is_at_rest())
            })
        };
        let distance = |own: &&PlatformLink| (own.link.start - self.pawn.body.position).norm().to_bits();
        self.navmesh
            .platform_links
            .iter()
            .filter(carries_it)
            .min_by_key(distance)
            .map_or(destination, |own| own.link.end)
    }
}

fn is_over(platform: &MovingPlatform, deck: Vec3, feet: Vec3) -> bool {
    platform.depth_of(feet - deck) > 0.0 && (-IN_REACH..1.5).contains(&(feet.y - deck.y))
}
