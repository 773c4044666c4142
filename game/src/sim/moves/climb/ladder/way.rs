//! Finds the ladder that a body meets, and its line up that.

use crate::{
    math::{DOWN, UP, Vec3, flat, left_of},
    sim::{
        character::Refused,
        collision::{Rungs, shapes::Capsule},
        moves::{
            climb::{SQUARE_ENOUGH, stand_off},
            framework::World,
        },
    },
};
use serde::{Deserialize, Serialize};

/// The line that a body's feet follow on one face of a ladder.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct LadderPath {
    pub rungs: Rungs,
    /// How far to the left of the middle it is.
    pub across: f32,
}

impl LadderPath {
    /// The ladder within `reach` of a body's axis, and whether the body is at its top. `leeway` is how far to the side
    /// of it the body may be.
    pub fn ahead(feet: Vec3, heading: Vec3, [reach, leeway]: [f32; 2], world: &World) -> Result<(Self, bool), Refused> {
        let (solids, height) = (world.around.solids, *world.around.motor.height);
        let bar = Capsule { ends: [feet + DOWN * 0.3, feet + UP * 0.85 * height], radius: leeway };
        let hit = solids.ladders().cast(bar.moved(-heading * leeway), heading, reach);
        let hit = hit.ok_or_else(|| Refused::new("no_obstacle", format!("There is no ladder within {reach:.2} m")))?;
        let refuse = |reason, rest: String| Refused::by(world.name_of(&hit), reason, rest);
        let too_short = || {
            refuse(
                "too_low",
                format!("is too short; a ladder must reach {:.2} m above the feet or below", 0.75 * height),
            )
        };
        let rungs = solids.ladder(hit.collider, hit.point).ok_or_else(too_short)?;
        let is_at_top = rungs.ends[1].y < feet.y + 0.75 * height;
        if is_at_top && rungs.ends[0].y > feet.y - 0.75 * height {
            return Err(too_short());
        }
        let rungs = rungs.facing(if is_at_top { rungs.middle(feet.y) + heading } else { feet });
        let squareness = rungs.normal.dot(&heading) * if is_at_top { 1.0 } else { -1.0 };
        if squareness < SQUARE_ENOUGH {
            let [angle, limit] = [squareness, SQUARE_ENOUGH].map(|cosine| libm::acosf(cosine).to_degrees());
            return Err(refuse("bad_angle", format!("is approached {angle:.0}° off square; the limit is {limit:.0}°")));
        }
        Ok((Self::nearest_to(feet, rungs, world), is_at_top))
    }

    /// The faces of a ladder that leads down from beside a body, on which it would hang within `reach` ahead.
    pub fn below(feet: Vec3, heading: Vec3, [reach, leeway]: [f32; 2], world: &World) -> impl Iterator<Item = Self> {
        let (solids, height) = (world.around.solids, *world.around.motor.height);
        let middle = feet + heading * reach / 2.0;
        let hit = solids.ladders().overlap(Capsule::sphere(middle + DOWN * 0.5 * height, reach / 2.0 + leeway));
        let rungs = hit.and_then(|hit| solids.ladder(hit.collider, hit.point));
        let rungs = rungs.filter(|rungs| rungs.ends[0].y < feet.y - 0.75 * height);
        let faces = rungs.into_iter().flat_map(|rungs| [rungs, Rungs { normal: -rungs.normal, ..rungs }]);
        faces.map(move |rungs| Self::nearest_to(feet, rungs, world)).filter(move |way| {
            let offset = way.place(feet.y, world) - feet;
            (0.0..reach).contains(&offset.dot(&heading)) && offset.dot(&left_of(heading)).abs() < leeway
        })
    }

    fn nearest_to(feet: Vec3, rungs: Rungs, world: &World) -> Self {
        let half = (rungs.width / 2.0 - *world.around.motor.radius).max(0.0);
        Self { rungs, across: (feet - rungs.middle(feet.y)).dot(&left_of(-rungs.normal)).clamp(-half, half) }
    }

    /// Where the feet are at a height. The body stays upright, and so stands off from a ladder that leans.
    pub fn place(&self, height: f32, world: &World) -> Vec3 {
        let (rungs, motor) = (&self.rungs, world.around.motor);
        let slope = (rungs.ends[1] - rungs.ends[0]).dot(&rungs.normal) / (rungs.ends[1].y - rungs.ends[0].y);
        let nearest = if slope < 0.0 { *motor.radius } else { *motor.height - *motor.radius };
        let out = rungs.thickness / 2.0 + stand_off(motor) * libm::hypotf(slope, 1.0);
        flat(rungs.middle(height + nearest)) + rungs.normal * out + left_of(-rungs.normal) * self.across + UP * height
    }

    /// Where one who jumps at it from some height takes hold.
    pub fn hold(&self, height: f32, world: &World) -> Vec3 {
        let lowest = self.rungs.ends[0].y - 0.7 * *world.around.motor.height;
        flat(self.place(height, world)) + UP * lowest
    }

    /// How far the feet get from one height toward another.
    pub fn travel(&self, [from, to]: [f32; 2], world: &World) -> f32 {
        let [start, end] = [from, to].map(|height| self.place(height, world));
        let Some(direction) = (end - start).try_normalize(1e-6) else { return from };
        let (body, length) = (world.around.motor.capsule(start), (end - start).norm());
        let hit = world.around.solids.without_ladders().slide(body, direction, length + 0.01);
        hit.map_or(to, |hit| from + (to - from) * ((hit.distance - 0.01) / length).clamp(0.0, 1.0))
    }
}
