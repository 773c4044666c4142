//! Finds the ladder that a body meets, its line up that, and the way off at the top.

use super::settings::LadderAssets;
use crate::{
    math::{DOWN, UP, Vec3, flat, left_of, yaw_of},
    sim::{
        character::Refused,
        collision::{Rungs, shapes::Capsule},
        motor::Body,
        moves::{
            climb::{SQUARE_ENOUGH, check_room, stand_off},
            framework::World,
            vault::{
                VaultRun,
                probing::{Refusal, Stance},
            },
        },
    },
};
use serde::{Deserialize, Serialize};

/// The ground at a ladder's top is no more than this many metres below its end, or above it.
const DECK: [f32; 2] = [1.4, 0.5];

/// The line that a body's feet follow on one face of a ladder.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct LadderPath {
    pub rungs: Rungs,
    /// How far to the left of the middle it is.
    across: f32,
}

/// The step between a ladder and the ground at its top.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct LadderExit {
    pub run: VaultRun,
    /// It goes between rails that stand above that ground, and so through the ladder's collider.
    passes_through: bool,
}

impl LadderExit {
    /// The world as the step meets it.
    pub fn world<'a>(&self, world: &World<'a>) -> World<'a> {
        if self.passes_through { without_ladders(world) } else { *world }
    }
}

fn without_ladders<'a>(world: &World<'a>) -> World<'a> {
    let mut world = *world;
    world.around.solids = world.around.solids.without_ladders();
    world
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
        let across = (feet - rungs.middle(feet.y)).dot(&left_of(-rungs.normal));
        if squareness < SQUARE_ENOUGH {
            let [angle, limit] = [squareness, SQUARE_ENOUGH].map(|cosine| libm::acosf(cosine).to_degrees());
            return Err(refuse("bad_angle", format!("is approached {angle:.0}° off square; the limit is {limit:.0}°")));
        }
        let half = (rungs.width / 2.0 - *world.around.motor.radius).max(0.0);
        Ok((Self { rungs, across: across.clamp(-half, half) }, is_at_top))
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

    /// The lowest and the highest that the feet go.
    pub fn range(&self, assets: &LadderAssets, world: &World) -> [f32; 2] {
        let ([foot, top], motor) = (self.rungs.ends, world.around.motor);
        let inward = self.rungs.thickness / 2.0 + *motor.radius + 0.2;
        let above = top + UP * DECK[1] - self.rungs.normal * inward + left_of(-self.rungs.normal) * self.across;
        let deck = world.around.solids.without_ladders().ray(above, DOWN, DECK[0] + DECK[1]);
        let highest = deck.filter(|deck| deck.depth.is_none()).map(|deck| deck.point.y - assets.exit_height);
        [foot.y - 0.75 * *motor.height, highest.unwrap_or(top.y - 0.8 * *motor.height)]
    }

    /// The step off at the top, from a place on the ladder. One that stands above the ground there is climbed over if it
    /// can be, unless the step is to be played backward.
    pub fn exit(
        &self,
        assets: &LadderAssets,
        (feet, is_backward): (Vec3, bool),
        body: &Body,
        world: &World,
    ) -> Result<LadderExit, Refused> {
        let exits = assets.exits.as_ref().ok_or(Refusal::Unable)?;
        let stance = Stance { feet, yaw: yaw_of(-self.rungs.normal), speed: 0.0 };
        let attempt = |passes_through, world: &World| {
            Ok(LadderExit { run: VaultRun::probed(exits, stance, body, world)?, passes_through })
        };
        let stands_proud = self.rungs.ends[1].y > feet.y + assets.exit_height + 0.15;
        let exit = match attempt(false, world) {
            exit if stands_proud && (is_backward || exit.is_err()) => attempt(true, &without_ladders(world)),
            // One that ends short of the ground has its top where the knees pass.
            Err(refusal @ Refusal::PathBlocked { .. }) => attempt(true, &without_ladders(world)).map_err(|_| refusal),
            exit => exit,
        };
        exit.map_err(|refusal| match refusal {
            Refusal::NoObstacle { .. } | Refusal::TooNarrow { .. } | Refusal::TooHigh { .. } => {
                let rest = format_args!("leads to no ground within {:.2} m of its top", DECK[1]);
                Refused::by(world.around.solids.name_of(self.rungs.collider), "no_landing", rest)
            }
            refusal => refusal.into(),
        })
    }

    /// The way on at the top, and the height of the feet at its end.
    pub fn entry(&self, assets: &LadderAssets, body: &Body, world: &World) -> Result<(LadderExit, f32), Refused> {
        let place = self.place(body.position.y - assets.exit_height, world);
        check_room(place, place, world)?;
        let exit = self.exit(assets, (place, true), body, world)?;
        let run = exit.run.backward(body);
        let run = run.ok_or_else(|| Refused::new("no_move", "No mantle in Ladder Climb > Moves suits the top"))?;
        Ok((LadderExit { run, ..exit }, place.y))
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
