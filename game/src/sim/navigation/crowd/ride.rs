//! One agent's ride on a lift: onto it, along with it, and off it.

use crate::{
    math::{Vec3, flat, yaw_of},
    sim::{
        character::{Commands, Pawn},
        collision::{BoardingPoint, MovingPlatform, RIM_MARGIN},
        motor::Drive,
        moves::framework::World,
        navigation::links::{PlatformLink, steer},
    },
};
use serde::{Deserialize, Serialize};

/// A lift this near a stop, in metres, can be stepped on and off.
pub(super) const IN_REACH: f32 = 0.3;
const SLOWEST: f32 = 2.5;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Ride {
    pub platform_link: PlatformLink,
    pub has_boarded: bool,
    /// Its place, from the middle of the deck. One who has not reserved any stays wherever is safe.
    #[serde(default)]
    pub seat: Option<Vec3>,
}

impl Ride {
    /// The commands of one step, or none once it is off at the far end or has been left behind.
    pub fn advance(&mut self, platform: &MovingPlatform, pawn: &Pawn, world: &World) -> Option<Commands> {
        let (body, motor, deck) = (&pawn.body, world.around.motor, platform.place(world.around.solids)?);
        let [entry, exit] = self.platform_link.boarding_points;
        let [is_at_entry, is_at_exit] =
            [entry, exit].map(|boarding_point| (deck - platform.stops[boarding_point.stop]).norm() < IN_REACH);
        let (depth, is_aboard) =
            (platform.depth_of(body.position - deck), body.stands_on(world.around.solids, platform.body));
        self.has_boarded |= is_aboard;
        let go = |point: Vec3, arrival_speed: f32| {
            let speed = motor.run_speed.max(SLOWEST);
            let Drive { velocity, facing, .. } = steer(body, point, speed, arrival_speed, *motor.acceleration);
            Some(Commands { velocity, facing, kerb: 2.0 * IN_REACH, ..Commands::default() })
        };
        // Whether the straight way to a point beyond the rim goes over that at the boarding point.
        let is_lined_up = |BoardingPoint { point, outward, .. }, beyond: Vec3| {
            let [offset, further] = [body.position, beyond].map(|own| flat(own - point));
            let [before, after] = [offset, further].map(|own| own.dot(&outward).abs());
            offset.cross(&outward).norm() * after < *motor.radius * (before + after)
        };
        if self.has_boarded && is_at_exit {
            let inside = exit.point - exit.outward * *motor.radius;
            let toward = if is_lined_up(exit, self.platform_link.link.end) || depth < 0.0 {
                self.platform_link.link.end
            } else {
                inside
            };
            (depth > -*motor.radius - RIM_MARGIN).then(|| go(toward, SLOWEST))?
        } else if is_aboard || self.has_boarded && depth > 0.0 && body.position.y > deck.y - IN_REACH {
            let is_safe = depth > *motor.radius + RIM_MARGIN / 2.0;
            match self.seat.map(|seat| deck + seat).filter(|seat| flat(seat - body.position).norm() > 0.1) {
                None if is_safe => Some(Commands { facing: Some(yaw_of(exit.outward)), ..Commands::default() }),
                seat => go(seat.unwrap_or(deck), 0.0),
            }
        } else if is_at_entry && !self.has_boarded {
            let (start, inside) = (self.platform_link.link.start, entry.point - entry.outward);
            if is_lined_up(entry, inside) { go(inside, SLOWEST) } else { go(start, SLOWEST / 2.0) }
        } else {
            None
        }
    }
}
