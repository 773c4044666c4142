//! One agent's ride on a lift: onto it, along with it, and off it.

use crate::{
    math::{Vec3, flat, yaw_of},
    sim::{
        character::{Commands, Pawn},
        collision::MovingPlatform,
        motor::Drive,
        moves::framework::World,
        navigation::links::{PlatformLink, steer},
    },
};
use serde::{Deserialize, Serialize};

/// A lift this near a stop, in metres, can be stepped on and off.
pub(super) const IN_REACH: f32 = 0.3;
/// The room that a rider keeps from the rim, in metres.
const MARGIN: f32 = 0.2;
const SLOWEST: f32 = 2.5;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Ride {
    pub platform_link: PlatformLink,
    pub has_boarded: bool,
}

/// Whom a rider is after, and how near it wants to come.
pub(super) type Quarry = Option<(Vec3, f32)>;

impl Ride {
    /// The commands of one step, or none once it is off at the far end or has been left behind.
    pub fn advance(
        &mut self,
        platform: &MovingPlatform,
        pawn: &Pawn,
        world: &World,
        quarry: Quarry,
    ) -> Option<Commands> {
        let (body, motor, deck) = (&pawn.body, world.around.motor, platform.place(world.around.solids)?);
        let [entry, exit] = self.platform_link.boarding_points;
        let [is_at_entry, is_at_exit] =
            [entry, exit].map(|boarding_point| (deck - platform.stops[boarding_point.stop]).norm() < IN_REACH);
        let (depth, is_aboard) =
            (platform.depth_of(body.position - deck), body.stands_on(world.around.solids, platform.body));
        self.has_boarded |= is_aboard;
        let go = |point: Vec3, arrival_speed: f32, has_right_of_way: bool| {
            let speed = motor.run_speed.max(SLOWEST);
            let Drive { velocity, facing, .. } = steer(body, point, speed, arrival_speed, *motor.acceleration);
            Some(Commands { velocity, facing, has_right_of_way, kerb: 2.0 * IN_REACH, ..Commands::default() })
        };
        let stand = |toward: Vec3| Some(Commands { facing: Some(yaw_of(toward)), ..Commands::default() });
        // Those at the boarding point would otherwise hold it on the rim, and it would be left there.
        match quarry {
            Some((point, distance)) if is_aboard && depth > *motor.radius + MARGIN => {
                let offset = flat(point - body.position);
                if offset.norm() > distance { go(point, 0.0, false) } else { stand(offset) }
            }
            None if self.has_boarded && is_at_exit => {
                let is_lined_up = flat(exit.point - body.position).cross(&exit.outward).norm() < *motor.radius;
                let toward = if is_lined_up || depth < 0.0 {
                    self.platform_link.link.end
                } else {
                    exit.point - exit.outward * *motor.radius
                };
                (depth > -*motor.radius - MARGIN).then(|| go(toward, 1.5, true))?
            }
            _ if is_aboard || self.has_boarded && depth > 0.0 && body.position.y > deck.y - IN_REACH => {
                let far = flat(deck - body.position).norm();
                let is_nearer =
                    |feet: Vec3| flat(deck - feet).norm() < far && (feet - body.position).norm() < 3.0 * *motor.radius;
                let has_place = far < 0.4 || world.around.neighbours.iter().any(|other| is_nearer(other.position));
                match depth > *motor.radius + MARGIN {
                    true if has_place => stand(exit.outward),
                    is_safe => go(deck, 0.0, !is_safe),
                }
            }
            _ if is_at_entry && !self.has_boarded => {
                let is_lined_up = flat(entry.point - body.position).cross(&entry.outward).norm() < *motor.radius;
                go(if is_lined_up { entry.point - entry.outward } else { self.platform_link.link.start }, 1.5, true)
            }
            _ => None,
        }
    }
}
