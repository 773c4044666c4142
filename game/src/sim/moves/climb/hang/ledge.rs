//! Finds an edge to hang from, and the way up from it.

use super::settings::HangAssets;
use crate::{
    math::{DOWN, UP, Vec3, flat, flat_direction, turned, yaw_of},
    sim::{
        Id,
        character::Refused,
        collision::{
            Motion,
            shapes::{Capsule, Hit},
        },
        motor::Body,
        moves::{
            climb::{SQUARE_ENOUGH, stand_off},
            framework::World,
            vault::{
                VaultRun,
                probing::{Refusal, Stance},
            },
        },
    },
};
use serde::{Deserialize, Serialize};

/// A face is felt this many metres below where its top is expected, and the top within this many of there.
const BELOW: f32 = 0.04;
const UNEVEN: f32 = 0.22;
/// How far in from the face the top is felt. The second is for a face that leans back, or is rounded.
const INSETS: [f32; 2] = [0.04, 0.13];
/// The least upward part of the normal of a top that can be held.
const FLAT_ENOUGH: f32 = 0.8;
/// So that a ledge that is built to the limit is caught, though a jump peaks between two steps.
const TOLERANCE: f32 = 0.01;

/// A point of an edge.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Ledge {
    pub collider: Id,
    pub edge: Vec3,
    /// The level direction out of its face.
    pub normal: Vec3,
}

impl Ledge {
    /// The nearest point of any edge within reach of an open point that is at about its height. The normal points from
    /// the one to the other, and so swings round an outer corner.
    pub fn near(point: Vec3, reach: f32, world: &World) -> Option<Self> {
        let solids = world.around.solids;
        let face = solids.overlap(Capsule::sphere(point + DOWN * BELOW, reach))?;
        let normal = flat_direction(point - face.point).filter(|_| flat(face.normal).norm() > 0.5)?;
        let top = INSETS.into_iter().find_map(|inset| {
            let above = flat(face.point) - normal * inset + UP * (point.y + UNEVEN);
            let is_open = solids.between(point + UP * UNEVEN, above).is_none();
            is_open.then(|| solids.ray(above, DOWN, 2.0 * UNEVEN))?.filter(is_a_top)
        })?;
        let ledge = Self { collider: top.collider, edge: flat(face.point) + UP * top.point.y, normal };
        solids.no_vault(top.collider).is_none().then_some(ledge)
    }

    /// The edge that a body reaches for, between two heights above its feet.
    pub fn ahead(feet: Vec3, heading: Vec3, reach: f32, [low, high]: [f32; 2], world: &World) -> Result<Self, Refused> {
        const RADIUS: f32 = 0.08;
        let (solids, ceiling) = (world.around.solids, feet.y + high + 0.05);
        let bar = Capsule { ends: [low, high].map(|height| feet + UP * height), radius: RADIUS };
        let nothing = || Refused::new("no_obstacle", format!("There is no ledge within {reach:.2} m"));
        let face = solids.cast(bar, heading, reach - RADIUS).ok_or_else(nothing)?;
        let refuse = |reason, rest: String| Refused::by(world.name_of(&face), reason, rest);
        let normal = flat_direction(face.normal).filter(|_| face.depth.is_none());
        let normal =
            normal.ok_or_else(|| refuse("no_headroom", format!("leaves less than {high:.2} m to reach up in")))?;
        if -normal.dot(&heading) < SQUARE_ENOUGH {
            let [angle, limit] = [-normal.dot(&heading), SQUARE_ENOUGH].map(|cosine| libm::acosf(cosine).to_degrees());
            return Err(refuse("bad_angle", format!("is approached {angle:.0}° off square; the limit is {limit:.0}°")));
        }
        let inside = flat(face.point) - normal * INSETS[0];
        let is_open = solids.between(flat(feet) + UP * ceiling, inside + UP * ceiling).is_none();
        let from = inside + UP * (ceiling + if is_open { 0.0 } else { high });
        let top = INSETS.map(|inset| from - normal * (inset - INSETS[0])).into_iter();
        let top = top.filter_map(|from| solids.ray(from, DOWN, from.y - feet.y)).find(|top| top.depth.is_none());
        let height = top.map(|top| top.point.y - feet.y).filter(|height| is_open || *height > high);
        let height = match height {
            None => Err(("too_high", format!("is more than {high:.2} m high; the limit is {high:.2} m"))),
            Some(height) if height > high + TOLERANCE => {
                Err(("too_high", format!("is {height:.2} m above the feet; the limit is {high:.2} m")))
            }
            Some(height) if height < low => {
                Err(("too_low", format!("is {height:.2} m above the feet; a hang needs at least {low:.2} m")))
            }
            Some(height) => Ok(height),
        };
        let height = height.map_err(|(reason, rest)| refuse(reason, rest))?;
        let outside = flat(face.point) + normal * RADIUS + UP * (feet.y + height);
        Self::near(outside, 3.0 * RADIUS, world).ok_or_else(|| no_hold(&face, world))
    }

    /// The edge that a body is about to walk off, with a drop of at least `least` beyond it.
    pub fn below(feet: Vec3, heading: Vec3, reach: f32, least: f32, world: &World) -> Result<Self, Refused> {
        const STRIDE: f32 = 0.1;
        let (solids, step) = (world.around.solids, *world.around.motor.step_height + 0.05);
        let nothing = || Refused::new("no_obstacle", format!("There is no edge within {reach:.2} m"));
        let ground = |distance: f32, depth: f32| solids.ray(feet + heading * distance + UP * step, DOWN, step + depth);
        let mut distances = (1..=(reach / STRIDE).round() as u32).map(|index| index as f32 * STRIDE);
        let brink = distances.find(|&distance| ground(distance, step).is_none()).ok_or_else(nothing)?;
        let outside = brink + stand_off(world.around.motor) - STRIDE / 2.0;
        solids.ray(feet + UP * step, heading, outside).map_or(Ok(()), |_| Err(nothing()))?;
        if let Some(floor) = ground(outside, least) {
            let drop = feet.y - floor.point.y;
            let rest = format_args!("is {drop:.2} m below the edge; a hang needs more than {least:.2} m");
            return Err(Refused::by(world.name_of(&floor), "too_low", rest));
        }
        let top = [1.0, 4.0].into_iter().find_map(|back| ground(brink - back * STRIDE, step)).ok_or_else(nothing)?;
        let ledge = Self::near(flat(feet) + heading * (brink + STRIDE) + UP * top.point.y, 5.0 * STRIDE, world);
        ledge.filter(|ledge| ledge.normal.dot(&heading) > 0.5).ok_or_else(|| no_hold(&top, world))
    }

    /// Where the feet of a body are that hangs some way below it.
    pub fn place(&self, depth: f32, world: &World) -> Vec3 {
        self.edge + self.normal * stand_off(world.around.motor) + DOWN * depth
    }

    /// Whether it is still there to be held.
    pub fn holds(&self, world: &World) -> bool {
        let top = |inset| world.around.solids.ray(self.edge - self.normal * inset + UP * UNEVEN, DOWN, 1.5 * UNEVEN);
        INSETS.into_iter().any(|inset| top(inset).is_some_and(|top| is_a_top(&top)))
    }

    pub fn carry(&mut self, motion: &Motion) {
        (self.edge, self.normal) = (motion.apply(self.edge), turned(motion.turn) * self.normal);
    }
}

/// The climb onto a ledge from a place below it.
pub(super) fn way_up(
    assets: &HangAssets,
    ledge: &Ledge,
    feet: Vec3,
    body: &Body,
    world: &World,
) -> Result<VaultRun, Refused> {
    let stance = Stance { feet, yaw: yaw_of(-ledge.normal), speed: 0.0 };
    Ok(VaultRun::probed(assets.climbs.as_ref().ok_or(Refusal::Unable)?, stance, body, world)?)
}

fn is_a_top(hit: &Hit) -> bool {
    hit.depth.is_none() && hit.normal.y > FLAT_ENOUGH
}

fn no_hold(hit: &Hit, world: &World) -> Refused {
    if world.around.solids.no_vault(hit.collider).is_none() {
        let limit = libm::acosf(FLAT_ENOUGH).to_degrees();
        let rest =
            format_args!("has no top to hold; that needs {UNEVEN:.2} m of room, and a slope of up to {limit:.0}°");
        Refused::by(world.name_of(hit), "steep_top", rest)
    } else {
        Refused::by(world.name_of(hit), "forbidden", "has a No Vault script")
    }
}
