//! The arena: levels, gaps and fences for enemies to chase the player over.

use super::{level::Level, yards};
use crate::{Outcome, workshop::Workshop};
use traceur::{Goal, math::Vec3};
use traceur_authoring::baking::bake_scene;

/// A name, the middle of its underside, its size and its material.
#[rustfmt::skip]
const BLOCKS: &[(&str, [f32; 3], [f32; 3], &str)] = &[
    ("Near floor", [0.0, -2.0, 4.0], [30.0, 2.0, 20.0], "floor"),
    ("Far floor", [0.0, -2.0, 21.6], [30.0, 2.0, 12.0], "floor"),
    ("Bridge", [-13.5, -0.3, 14.8], [3.0, 0.3, 1.6], "timber"),
    ("Low platform", [-9.0, 0.0, 9.5], [5.0, 0.7, 4.0], "structure"),
    ("Near deck", [10.5, 0.0, 10.0], [5.0, 2.2, 4.0], "structure"),
    ("Far deck", [10.5, 0.0, 21.0], [5.0, 2.2, 5.0], "structure"),
    ("Gangway", [10.5, 1.95, 14.5], [2.4, 0.25, 5.0], "timber"),
    ("Near pillar", [-7.0, 0.0, 0.0], [1.2, 7.0, 1.2], "structure"),
    ("Far pillar", [-3.0, 0.0, 21.0], [1.2, 4.4, 1.2], "structure"),
    ("Screen", [2.5, 0.0, 23.5], [5.0, 2.8, 0.4], "structure"),
];

/// A prefab, a name and a place on the floor.
#[rustfmt::skip]
const PIECES: &[(&str, &str, [f32; 2])] = &[
    ("wall", "West wall", [7.5, 4.0]), ("fence", "West fence", [4.5, 4.0]), ("wall", "Middle wall", [1.5, 4.0]),
    ("fence", "Middle fence", [-1.5, 4.0]), ("window", "Window", [-4.5, 4.0]), ("rail", "East rail", [-7.5, 4.0]),
    ("fence", "East fence", [-10.5, 4.0]), ("crate", "Near crate", [2.0, 9.5]), ("crate", "Far crate", [-8.0, 19.0]),
];

#[rustfmt::skip]
const ENEMIES: &[(&str, &str, [f32; 2])] = &[
    ("wrath", "Near wrath", [0.0, 11.5]), ("wrath", "Far wrath", [1.0, 20.0]),
    ("wrath", "Hidden wrath", [2.5, 25.5]),
    ("wrath", "Corner wrath", [10.5, 25.5]),
    ("wanderer", "Near wanderer", [-10.0, -1.0]), ("wanderer", "Far wanderer", [-9.0, 24.0]),
];

const PATROL: [[f32; 2]; 3] = [[5.0, 8.0], [5.0, 19.0], [-5.0, 12.0]];

pub fn write(workshop: &mut Workshop) -> Outcome {
    let on_floor = |[x, z]: [f32; 2]| Vec3::new(x, 0.0, z);
    let mut level = Level::new(workshop, "Arena");
    level.place("player", "Player", on_floor([0.0, -2.0]), 0.0)?;
    level.begin_group("Level");
    for &(name, position, size, material) in BLOCKS {
        level.block(name, position.into(), size, material)?;
    }
    for &(prefab, name, place) in PIECES {
        level.place(prefab, name, on_floor(place), 0.0)?;
    }
    level.begin_group("Stairs");
    level.stairs(on_floor([11.5, 4.7]), Vec3::z(), 3.0, 11, 0.2)?;
    level.begin_group("Enemies");
    for &(prefab, name, place) in ENEMIES {
        level.place(prefab, name, on_floor(place), 180.0)?;
    }
    let jumper = level.place("jumper", "Jumper", on_floor(PATROL[0]), 0.0)?;
    level.patrol(jumper, "Patrol point", &PATROL.map(on_floor))?;
    level.begin_group("Goals");
    level.place("goal", "Far deck goal", Vec3::new(10.5, 2.2, 21.0), 0.0)?;
    let pillar = level.place("goal", "Top of the near pillar", Vec3::new(-7.0, 7.0, 0.0), 0.0)?;
    level.scene.graph[pillar].try_get_scripts_mut::<Goal>().for_each(|goal| *goal.reachable = false);
    level.begin_group("Below");
    level.depths("The depths", Vec3::new(0.0, -15.0, 10.0), [150.0; 2])?;
    yards::add(&mut level)?;
    bake_scene(&mut level.scene, &|_| true)?;
    level.save("data/scenes/arena.rgs")
}
