//! Finds an edge to hang from, and the way up from it.

use super::settings::HangAssets;
use crate::{
    math::{DOWN, UP, Vec3, flat, flat_direction, left_of, turned, yaw_of},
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
                probing::{MOST_RELIEF, ProbeOptions, Refusal, Stance},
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
/// The hands reach across a slot, or past a pipe, that is up to this many metres wide.
const WIDEST_BREAK: f32 = 0.3;

/// A point of an edge.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Ledge {
    pub collider: Id,
    pub edge: Vec3,
    /// The level direction out of its face.
    pub normal: Vec3,
    /// How much further out than usual the body hangs, to be clear of the wall below.
    #[serde(default)]
    pub clearance: f32,
}

impl Ledge {
    /// The nearest point of any edge within reach of an open point that is at about its height. The normal points from
    /// the one to the other, and so swings round an outer corner.
    pub fn near(point: Vec3, reach: f32, world: &World) -> Option<Self> {
        let solids = world.around.solids;
        let face = solids.overlap(Capsule::sphere(point + DOWN * BELOW, reach))?;
        let normal = flat_direction(point - face.point).filter(|_| flat(face.normal).norm() > 0.5)?;
        let top = top_behind(face.point, normal, point.y, point, world)?;
        Some(Self { collider: top.collider, edge: flat(face.point) + UP * top.point.y, normal, clearance: 0.0 })
    }

    /// The point that is some way to the left, if the edge goes straight on to there, perhaps with a break in it.
    pub fn straight_on(&self, distance: f32, world: &World) -> Option<Self> {
        const STRIDE: f32 = 0.04;
        let (left, strides) = (left_of(-self.normal), (WIDEST_BREAK / STRIDE) as u32 + 2);
        let first_hold = |side: f32, strides: u32| {
            let offset = |stride: u32| distance + (stride as f32 * STRIDE).copysign(side);
            (0..=strides).find_map(|stride| Some((stride, self.in_line(self.edge + left * offset(stride), world)?)))
        };
        let (ahead, hold) = first_hold(distance, strides)?;
        if ahead > 0 {
            // A wall that stands across the top is no such break.
            let (_, behind) = first_hold(-distance, strides - ahead)?;
            let [from, to] = [behind, hold].map(|own| own.edge - own.normal * INSETS[1] + UP * UNEVEN / 2.0);
            world.around.solids.between(from, to).is_none().then_some(())?;
        }
        Some(Self { edge: hold.edge - left * (ahead as f32 * STRIDE).copysign(distance), ..hold })
    }

    /// The hold at a point, if its face and its top are those of this ledge.
    fn in_line(&self, point: Vec3, world: &World) -> Option<Self> {
        const ROUGHNESS: f32 = 0.03;
        let (solids, out) = (world.around.solids, stand_off(world.around.motor));
        let face = solids.ray(point + self.normal * out + DOWN * BELOW, -self.normal, out + ROUGHNESS)?;
        let normal = flat_direction(face.normal).filter(|normal| normal.dot(&self.normal) > 0.995)?;
        (face.depth.is_none() && face.distance > out - ROUGHNESS).then_some(())?;
        let top = top_behind(face.point, normal, point.y, point + self.normal * out, world)?;
        Some(Self { collider: top.collider, edge: flat(face.point) + UP * top.point.y, normal, clearance: 0.0 })
    }

    /// The edge that a body reaches for, between two heights above its feet. The hands may go to either side of a pipe.
    pub fn ahead(feet: Vec3, heading: Vec3, reach: f32, heights: [f32; 2], world: &World) -> Result<Self, Refused> {
        let from = |aside: f32| Self::straight_ahead(feet + left_of(heading) * aside, heading, reach, heights, world);
        from(0.0).or_else(|refused| {
            let on_both_sides = || {
                let (left, right) = (from(WIDEST_BREAK).ok()?, from(-WIDEST_BREAK).ok()?);
                let across = (right.edge - left.edge).dot(&left_of(-left.normal));
                left.straight_on(across / 2.0, world)
            };
            (refused.reason != "no_obstacle").then(on_both_sides).flatten().ok_or(refused)
        })
    }

    fn straight_ahead(
        feet: Vec3,
        heading: Vec3,
        reach: f32,
        [low, high]: [f32; 2],
        world: &World,
    ) -> Result<Self, Refused> {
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
        // The wall may lean back, or be set back above a moulding.
        let tops = [0.0, 1.0, 2.0, 3.0, 4.0].map(|stride| {
            let inside = flat(face.point) - normal * (INSETS[0] + stride * MOST_RELIEF / 4.0);
            let is_open = solids.between(flat(feet) + UP * ceiling, inside + UP * ceiling).is_none();
            let from = inside + UP * (ceiling + if is_open { 0.0 } else { high });
            let top = solids.ray(from, DOWN, from.y - feet.y)?;
            (top.depth.is_none() && (is_open || top.point.y - feet.y > high)).then_some(top)
        });
        let is_in_reach = |top: &Hit| is_a_top(top) && (low..=high + TOLERANCE).contains(&(top.point.y - feet.y));
        let is_the_top = |index: usize, top: &Hit| {
            let mut behind = tops[index..].iter().flatten();
            is_in_reach(top) && !behind.any(|other| is_in_reach(other) && other.point.y > top.point.y + UNEVEN)
        };
        let found = || tops.iter().flatten().copied();
        let top = tops.iter().enumerate().find_map(|(index, top)| top.filter(|top| is_the_top(index, top)));
        let top = top.or_else(|| found().find(is_a_top)).or_else(|| found().next());
        let height = top.map(|top| top.point.y - feet.y);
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
        let outside = top.map(|top| flat(top.point) + normal * (INSETS[0] + RADIUS) + UP * (feet.y + height));
        outside.and_then(|outside| Self::near(outside, 3.0 * RADIUS, world)).ok_or_else(|| no_hold(&face, world))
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
        if let Some(floor) = ground(outside, least).filter(|_| ground(outside + MOST_RELIEF, least).is_some()) {
            let drop = feet.y - floor.point.y;
            let rest = format_args!("is {drop:.2} m below the edge; a hang needs more than {least:.2} m");
            return Err(Refused::by(world.name_of(&floor), "too_low", rest));
        }
        let top = [1.0, 4.0].into_iter().find_map(|back| ground(brink - back * STRIDE, step)).ok_or_else(nothing)?;
        let ledge = Self::near(flat(feet) + heading * (brink + STRIDE) + UP * top.point.y, 5.0 * STRIDE, world);
        ledge.filter(|ledge| ledge.normal.dot(&heading) > 0.5).ok_or_else(|| no_hold(&top, world))
    }

    /// The same, with the clearance that a body needs whose feet hang some way below it.
    pub fn with_clearance(self, depth: f32, world: &World) -> Self {
        const GAP: f32 = 0.02;
        let (solids, near) = (world.around.solids, Self { clearance: 0.0, ..self });
        let body = |out: f32| world.around.motor.capsule(near.place(depth, world) + self.normal * out);
        if solids.overlap(body(0.0).shrunk(0.005)).is_none() {
            return near;
        }
        // What a lift passes is not its wall.
        let mover = |collider| solids.collider(collider).filter(|own| own.can_move).map(|own| own.data.body);
        let clearance = [MOST_RELIEF, MOST_RELIEF / 2.0].into_iter().find_map(|out| {
            let wall = solids.cast(body(out), -self.normal, out).filter(|wall| wall.depth.is_none())?;
            (mover(wall.collider) == mover(self.collider)).then_some(out - wall.distance + GAP)
        });
        Self { clearance: clearance.unwrap_or(0.0), ..self }
    }

    /// Where the feet of a body are that hangs some way below it.
    pub fn place(&self, depth: f32, world: &World) -> Vec3 {
        self.edge + self.normal * (stand_off(world.around.motor) + self.clearance) + DOWN * depth
    }

    /// Whether it is still there to be held, by one hand at least.
    pub fn holds(&self, world: &World) -> bool {
        let mut points = [0.0, 0.6, -0.6].into_iter().flat_map(|side| {
            INSETS.map(|inset| self.edge + left_of(-self.normal) * side * WIDEST_BREAK - self.normal * inset)
        });
        points.any(|point| {
            world.around.solids.ray(point + UP * UNEVEN, DOWN, 1.5 * UNEVEN).is_some_and(|top| is_a_top(&top))
        })
    }

    pub fn carry(&mut self, motion: &Motion) {
        (self.edge, self.normal) = (motion.apply(self.edge), turned(motion.turn) * self.normal);
    }
}

/// The climb onto a ledge from a place below it. `stands_at` is for one who is to climb down that way.
pub(super) fn way_up(
    assets: &HangAssets,
    ledge: &Ledge,
    (feet, stands_at): (Vec3, Option<f32>),
    body: &Body,
    world: &World,
) -> Result<VaultRun, Refused> {
    let stance = Stance { feet, yaw: yaw_of(-ledge.normal), speed: 0.0 };
    let options = ProbeOptions { lowest: Some(ledge.edge.y - 2.0 * BELOW), stands_at };
    Ok(VaultRun::probed_with(assets.climbs.as_ref().ok_or(Refusal::Unable)?, stance, options, body, world)?)
}

/// The top that may be held behind a point of a face, at about some height, by a hand that comes from an open point.
fn top_behind(face: Vec3, normal: Vec3, height: f32, from: Vec3, world: &World) -> Option<Hit> {
    let solids = world.around.solids;
    let top = INSETS.into_iter().find_map(|inset| {
        let above = flat(face) - normal * inset + UP * (height + UNEVEN);
        let is_open = solids.between(from + UP * UNEVEN, above).is_none();
        is_open.then(|| solids.ray(above, DOWN, 2.0 * UNEVEN))?.filter(is_a_top)
    });
    top.filter(|top| solids.no_vault(top.collider).is_none())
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
