//! Random yards, each with one fault planted in it or with the sound twin of that.

use crate::{Level, pieces::Site, project_root};
use fyrox::core::rand::{Rng, SeedableRng, rngs::StdRng};
use serde_json::json;
use std::path::Path;
use traceur::{Goal, math::Vec3};
use traceur_authoring::{explore::Kind, scenario::Scenario};

const HALF: f32 = 10.0;
const DEEP: f32 = -9.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Pit,
    Hole,
    Slit,
    StepsOverTheWall,
    StepsIntoAPen,
    StepsToAGoal,
    DuctPastACheckpoint,
}

pub struct Yard {
    pub scenario: Scenario,
    pub kind: Kind,
    /// Feet between these two corners have found it.
    pub proof: [Vec3; 2],
}

impl Flaw {
    pub const ALL: [Self; 7] = [
        Self::Pit,
        Self::Hole,
        Self::Slit,
        Self::StepsOverTheWall,
        Self::StepsIntoAPen,
        Self::StepsToAGoal,
        Self::DuctPastACheckpoint,
    ];

    /// The scene is written to a file.
    pub fn yard(self, seed: u64, is_planted: bool, file: &Path) -> Yard {
        let random = &mut StdRng::seed_from_u64(seed);
        let (x, z, half) = (random.gen_range(-5.0..5.0), random.gen_range(2.0..5.0), random.gen_range(0.6..1.3));
        let mut level = Level::empty().player("mantle", true).player("position", json!([0, 0, -8]));
        let shaft = |level: Level, bottom: Option<f32>| {
            let level = level
                .slab("floor", [-HALF, DEEP, -HALF], [x - half, 0.0, HALF])
                .slab("floor", [x + half, DEEP, -HALF], [HALF, 0.0, HALF])
                .slab("floor", [x - half, DEEP, -HALF], [x + half, 0.0, z - half])
                .slab("floor", [x - half, DEEP, z + half], [x + half, 0.0, HALF]);
            bottom
                .into_iter()
                .fold(level, |level, top| level.slab("pit", [x - half, DEEP, z - half], [x + half, top, z + half]))
        };
        level = match (self, is_planted) {
            (Self::Pit, true) => shaft(level, Some(-random.gen_range(4.5..6.0))),
            (Self::Hole, true) => shaft(level, None),
            (Self::Pit | Self::Hole, false) => shaft(level, Some(-random.gen_range(1.0..2.2))),
            _ => shaft(level, Some(0.0)),
        };
        let slit = if self == Self::Slit { [0.25, 0.38][usize::from(is_planted)] } else { 0.0 };
        let outer = HALF + 0.5;
        level = level
            .slab("north", [-outer, DEEP, HALF], [x - slit, 7.0, outer])
            .slab("north", [x + slit, DEEP, HALF], [outer, 7.0, outer])
            .slab("south", [-outer, DEEP, -outer], [outer, 7.0, -HALF])
            .slab("east", [HALF, DEEP, -HALF], [outer, 7.0, HALF])
            .slab("west", [-outer, DEEP, -HALF], [-HALF, 7.0, HALF]);
        for _ in 0..5 {
            let (x, z) = (random.gen_range(-8.0..7.0), random.gen_range(-6.5..-4.0));
            level = level.slab("crate", [x, 0.0, z], [x + 1.0, random.gen_range(0.5..1.4), z + 1.0]);
        }
        // Without the first step, the second is out of reach.
        let steps = |level: Level, heights: &[f32], last: f32| {
            let steps = heights.iter().rev().enumerate().take(heights.len() - usize::from(!is_planted));
            steps.fold(level, |level, (back, &top)| {
                let z = last - 2.4 * back as f32;
                level.slab("step", [x - 0.6, 0.0, z - 1.2], [x + 0.6, top, z])
            })
        };
        let below = [Vec3::new(-99.0, -999.0, -99.0), Vec3::new(99.0, DEEP - 1.0, 99.0)];
        let around = |point: Vec3, reach: f32| [point.add_scalar(-reach), point.add_scalar(reach)];
        let (level, kind, proof) = match self {
            Self::Pit => (level, Kind::Trap, [Vec3::new(-HALF, DEEP, -HALF), Vec3::new(HALF, -4.0, HALF)]),
            Self::Hole | Self::Slit => (level, Kind::FellOut, below),
            Self::StepsOverTheWall => (steps(level, &[2.0, 4.2, 5.6], 9.0), Kind::FellOut, below),
            Self::StepsIntoAPen => {
                let level = steps(level, &[2.0, 4.2], z + 1.0)
                    .slab("pen", [x - 1.5, 0.0, z + 2.0], [x + 1.5, 4.8, z + 2.3])
                    .slab("pen", [x - 1.5, 0.0, z + 4.3], [x + 1.5, 4.8, z + 4.6])
                    .slab("pen", [x - 1.5, 0.0, z + 2.3], [x - 1.2, 4.8, z + 4.3])
                    .slab("pen", [x + 1.2, 0.0, z + 2.3], [x + 1.5, 4.8, z + 4.3]);
                (roofed(level), Kind::Trap, around(Vec3::new(x, 0.0, z + 3.3), 1.0))
            }
            Self::StepsToAGoal => {
                let level =
                    steps(level, &[2.0, 4.2], z + 1.0).slab("tower", [x - 0.7, 0.0, z + 2.5], [x + 0.7, 6.0, z + 3.9]);
                (roofed(level), Kind::Shortcut, around(Vec3::new(x, 6.0, z + 3.2), 0.7))
            }
            Self::DuctPastACheckpoint => {
                let (gate, duct) = (if x < 0.0 { 6.0 } else { -6.0 }, if is_planted { 1.3 } else { 0.5 });
                let mut ends = [-HALF, x - 0.5, x + 0.5, gate - 1.2, gate + 1.2, HALF];
                ends.sort_by(f32::total_cmp);
                let level = ends
                    .chunks(2)
                    .fold(level, |level, ends| level.slab("wall", [ends[0], 0.0, 0.0], [ends[1], 7.0, 1.0]));
                let level = level.slab("lintel", [x - 0.5, duct, 0.0], [x + 0.5, 7.0, 1.0]);
                (
                    level.slab("lintel", [gate - 1.2, 2.4, 0.0], [gate + 1.2, 7.0, 1.0]),
                    Kind::Shortcut,
                    around(Vec3::new(x, 0.0, 1.3), 0.45),
                )
            }
        };
        level.save(file, |scene| match self {
            Self::StepsToAGoal => {
                Site(scene)
                    .put("goal", "goal", [x, 6.0, z + 3.2])
                    .set("goal", |goal: &mut Goal| *goal.reachable = false);
            }
            Self::DuctPastACheckpoint => {
                let gate = if x < 0.0 { 6.0 } else { -6.0 };
                Site(scene).put("checkpoint", "checkpoint", [gate, 0.0, 0.5]).put("finish", "finish", [0.0, 0.0, 8.0]);
            }
            _ => {}
        });
        let mut scenario = Scenario::of_scene(file).unwrap();
        scenario.default_project = project_root();
        Yard { scenario, kind, proof }
    }
}

/// Nobody gets over the walls from a high place.
fn roofed(level: Level) -> Level {
    let sides = [[-1.0, -1.0, 1.0, -0.95], [-1.0, 0.95, 1.0, 1.0], [-1.0, -1.0, -0.95, 1.0], [0.95, -1.0, 1.0, 1.0]];
    sides
        .into_iter()
        .map(|side| side.map(|share| share * (HALF + 0.5)))
        .fold(level, |level, [a, b, c, d]| level.slab("upper wall", [a, 7.0, b], [c, 14.0, d]))
}
