//! The ways between a ladder and the ground that it leads to or past: ahead, to either side, and behind.

use super::{settings::LadderAssets, way::LadderPath};
use crate::{
    math::{DOWN, UP, Vec3, flat, left_of, yaw_of},
    sim::{
        character::Refused,
        motor::Body,
        moves::{
            climb::check_room,
            framework::World,
            vault::{
                VaultRun,
                probing::{ProbeOptions, Refusal, Stance},
            },
        },
    },
};
use serde::{Deserialize, Serialize};

/// The ground at a ladder's top is no more than this many metres below its end, or above it.
const DECK: [f32; 2] = [1.4, 0.5];
/// Ground beside or behind a climber is felt for this many metres past its capsule.
const WIDEST_GAP: f32 = 0.65;
/// The speed of a hop off to one side, in metres a second.
const HOP: f32 = 2.5;

/// As one who is on the ladder has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ExitSide {
    Ahead,
    Left,
    Right,
    Behind,
}

pub(super) const SIDES: [ExitSide; 4] = [ExitSide::Ahead, ExitSide::Left, ExitSide::Right, ExitSide::Behind];

/// The step between a ladder and some ground.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct LadderExit {
    pub run: VaultRun,
    /// It goes between the ladder's rails or brushes them, and so through the ladder's collider.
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
    pub fn heading_to(&self, side: ExitSide) -> Vec3 {
        let ahead = -self.rungs.normal;
        match side {
            ExitSide::Ahead => ahead,
            ExitSide::Left => left_of(ahead),
            ExitSide::Right => -left_of(ahead),
            ExitSide::Behind => -ahead,
        }
    }

    /// From the side that a point is on to the one opposite.
    pub fn sides_toward(&self, point: Vec3, world: &World) -> [ExitSide; 4] {
        let (mut sides, offset) = (SIDES, flat(point - self.place(point.y, world)));
        sides.sort_by(|a, b| self.heading_to(*b).dot(&offset).total_cmp(&self.heading_to(*a).dot(&offset)));
        sides
    }

    /// The lowest and the highest that the feet go.
    pub fn range(&self, assets: &LadderAssets, world: &World) -> [f32; 2] {
        let ([foot, top], height) = (self.rungs.ends, *world.around.motor.height);
        let deck = SIDES.into_iter().find_map(|side| self.deck(side, top.y, world));
        [foot.y - 0.75 * height, deck.map_or(top.y - 0.8 * height, |deck| deck - assets.exit_height)]
    }

    /// Every place that a climber gets off at, which there is room to get to from some height.
    pub fn landings(&self, from: f32, assets: &LadderAssets, body: &Body, world: &World) -> Vec<Vec3> {
        let ([lowest, highest], motor) = (self.range(assets, world), world.around.motor);
        let levels = std::iter::successors(Some(self.rungs.ends[1].y), |level| Some(level - DECK[0] - DECK[1]));
        let mut landings = Vec::new();
        for (index, level) in levels.take_while(|level| *level > self.rungs.ends[0].y).enumerate() {
            // Only at its top is there a way past the rungs.
            for side in SIDES.into_iter().filter(|side| index == 0 || *side != ExitSide::Ahead) {
                let is_the_top = index == 0 && side == ExitSide::Ahead;
                let stop = self.deck(side, level, world).map(|deck| (deck - assets.exit_height).min(highest));
                let stop = if is_the_top { Some(highest) } else { stop };
                let stop = stop.filter(|&stop| (self.travel([from, stop], world) - stop).abs() < 1e-3);
                let exit = stop.and_then(|stop| self.exit(side, self.place(stop, world), assets, body, world).ok());
                landings.extend(exit.map(|exit| exit.run.targets().land));
            }
        }
        let foot = self.place(self.travel([from, lowest], world), world) + self.rungs.normal * *motor.radius;
        let ground = world.around.solids.ray(foot + UP * *motor.radius, DOWN, *motor.height);
        landings.extend(ground.filter(|ground| ground.depth.is_none()).map(|ground| ground.point));
        landings.retain(|landing| (landing.y - body.position.y).abs() > *motor.height / 2.0);
        landings
    }

    /// The step off to one side, from a place on the ladder.
    pub fn exit(
        &self,
        side: ExitSide,
        feet: Vec3,
        assets: &LadderAssets,
        body: &Body,
        world: &World,
    ) -> Result<LadderExit, Refused> {
        self.step_off(side, (feet, None), assets, body, world)
    }

    /// The way on from the ground that a body stands on, and the height of the feet at its end.
    pub fn entry(&self, assets: &LadderAssets, body: &Body, world: &World) -> Result<(LadderExit, f32), Refused> {
        let (place, [side, ..]) =
            (self.place(body.position.y - assets.exit_height, world), self.sides_toward(body.position, world));
        check_room(place, place, world)?;
        let exit = self.step_off(side, (place, Some(body.position.y)), assets, body, world)?;
        let run = exit.run.backward(body);
        let run =
            run.ok_or_else(|| Refused::new("no_move", "No move in Ladder Climb > Moves leads here from the ladder"))?;
        Ok((LadderExit { run, ..exit }, place.y))
    }

    /// The velocity of a hop onto ground at one side that is too low to climb onto.
    pub fn hop(&self, side: ExitSide, feet: Vec3, world: &World) -> Option<Vec3> {
        let rise = (self.deck(side, feet.y, world)? - feet.y).max(0.0) + 0.2;
        Some(self.heading_to(side) * HOP + UP * (2.0 * *world.around.motor.gravity * rise).sqrt())
    }

    /// The height of the ground on one side that is within [`DECK`] of a level, and well above the ladder's foot.
    fn deck(&self, side: ExitSide, level: f32, world: &World) -> Option<f32> {
        let (solids, motor, rungs) = (world.around.solids.without_ladders(), world.around.motor, &self.rungs);
        let above = if side == ExitSide::Ahead {
            let inward = rungs.thickness / 2.0 + *motor.radius + 0.2;
            rungs.middle(level) + UP * DECK[1] - rungs.normal * inward + left_of(-rungs.normal) * self.across
        } else {
            let axis = flat(self.place(level - DECK[0], world)) + UP * (level + DECK[1]);
            let above = axis + self.heading_to(side) * (*motor.radius + WIDEST_GAP);
            solids.between(axis, above).is_none().then_some(above)?
        };
        let ground = solids.ray(above, DOWN, DECK[0] + DECK[1]).filter(|ground| ground.depth.is_none())?;
        (ground.point.y > rungs.ends[0].y + *motor.step_height).then_some(ground.point.y)
    }

    /// A ladder that stands above the ground ahead is climbed over if it can be, unless the step is to be played backward by
    /// one who `stands_at` some height.
    fn step_off(
        &self,
        side: ExitSide,
        (feet, stands_at): (Vec3, Option<f32>),
        assets: &LadderAssets,
        body: &Body,
        world: &World,
    ) -> Result<LadderExit, Refused> {
        let exits = assets.exits.as_ref().ok_or(Refusal::Unable)?;
        let stance = Stance { feet, yaw: yaw_of(self.heading_to(side)), speed: 0.0 };
        let attempt = |passes_through: bool| {
            let world = &if passes_through { without_ladders(world) } else { *world };
            let run = VaultRun::probed_with(exits, stance, ProbeOptions { lowest: None, stands_at }, body, world)?;
            Ok(LadderExit { run: if stands_at.is_some() { run } else { run.with_room(world)? }, passes_through })
        };
        let top = self.rungs.ends[1].y;
        let is_passed = |through: &LadderExit| top > through.run.targets().start.y + 0.15;
        let exit = match attempt(side != ExitSide::Ahead) {
            exit if side != ExitSide::Ahead => exit,
            Ok(over) if stands_at.is_some() => Ok(attempt(true).ok().filter(is_passed).unwrap_or(over)),
            Err(_) if top > feet.y + assets.exit_height + 0.15 => attempt(true),
            // One that ends short of the ground has its top where the knees pass.
            Err(refusal @ Refusal::PathBlocked { .. }) => attempt(true).map_err(|_| refusal),
            exit => exit,
        };
        // Only a parapet that the ladder goes up is further above the feet than a hand reaches.
        let highest = top.max(feet.y + *world.around.motor.height) + DECK[1];
        match exit {
            Ok(exit) if exit.run.targets().start.y <= highest => Ok(exit),
            Ok(_) | Err(Refusal::NoObstacle { .. } | Refusal::TooNarrow { .. } | Refusal::TooHigh { .. }) => {
                let rest = format_args!("leads to no ground within {:.2} m of its top", DECK[1]);
                Err(Refused::by(world.around.solids.name_of(self.rungs.collider), "no_landing", rest))
            }
            Err(refusal) => Err(refusal.into()),
        }
    }
}
