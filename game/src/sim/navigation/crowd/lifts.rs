//! When an agent waits for a lift, and when it takes one.

use super::{
    NavAgent, TravelContext, Way,
    agent::Control,
    ride::{IN_REACH, Ride},
};
use crate::{
    math::{Vec3, flat},
    sim::{
        character::Commands,
        collision::MovingPlatform,
        motor::Drive,
        navigation::{
            links::{Link, PlatformLink},
            path::{Route, Step},
        },
    },
};

/// It makes for a lift that has come from this many metres away, and otherwise waits at the second distance.
const BOARDS_FROM: f32 = 2.0;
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
        let platform = now.platform(&platform_link)?;
        let (deck, distance) = (platform.place(now.world.around.solids)?, (link.start - body.position).norm());
        let gap = (deck - platform.stops[platform_link.boarding_points[0].stop]).norm();
        let is_staying = gap <= std::mem::replace(&mut self.lift_gap, gap);
        let riders = || now.world.roster.outside(None).filter(|other| is_over(platform, deck, other.feet)).count();
        if gap < IN_REACH / 2.0 && is_staying && distance < BOARDS_FROM && riders() < platform.capacity(*motor.radius) {
            self.control = Control::Riding(Ride { platform_link, has_boarded: false });
            return self.ride(now);
        }
        let room = (distance - WAITS_AT).max(0.0);
        drive.velocity = drive.velocity.cap_magnitude((1.6 * *motor.acceleration * room).sqrt());
        let is_behind_another = distance < 2.0 * BOARDS_FROM
            && now.world.around.neighbours.iter().any(|other| {
                (other.position - body.position).norm() < other.radius + *motor.radius + 0.2
                    && (link.start - other.position).norm() < distance
            });
        if room < 0.05 || is_behind_another {
            (drive.velocity, way.is_waiting) = (Vec3::zeros(), true);
        }
        None
    }

    /// The commands of one step of a ride, if it is on one or finds itself on a lift.
    pub(super) fn ride(&mut self, now: &TravelContext) -> Option<Commands> {
        let (solids, body) = (now.world.around.solids, &now.pawn.body);
        if let (Control::Agent, Some(destination)) = (self.control, self.destination) {
            let is_own = |own: &&PlatformLink| body.stands_on(solids, own.body);
            let miss = |own: &&PlatformLink| (own.link.end - destination).norm().to_bits();
            let platform_link = *now.navmesh.platform_links.iter().filter(is_own).min_by_key(miss)?;
            self.control = Control::Riding(Ride { platform_link, has_boarded: true });
        }
        let Control::Riding(ride) = &mut self.control else { return None };
        let commands = now.platform(&ride.platform_link).and_then(|platform| {
            let deck = platform.place(solids)?;
            let aboard = self.destination.filter(|&point| is_over(platform, deck, point));
            self.arrived = aboard.is_some_and(|point| flat(point - body.position).norm() < self.keep_distance + 0.5);
            if let Some(point) = aboard {
                self.route = Route { steps: [Step::Walk(point)].into(), complete: true };
            }
            ride.advance(platform, now.pawn, now.world, aboard.map(|point| (point, self.keep_distance.max(0.3))))
        });
        commands.or_else(|| {
            let has_missed = !matches!(self.control, Control::Riding(Ride { has_boarded: true, .. }));
            self.resume();
            // It was running at what is now a brink.
            has_missed.then(|| Commands { slowed_to: Some(Vec3::zeros()), ..Commands::default() })
        })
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
            deck.is_some_and(|(platform, deck)| is_over(platform, deck, destination))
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
