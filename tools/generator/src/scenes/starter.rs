//! The Goal prefab, and the small scene that a new project starts with.

use super::level::Level;
use crate::{Outcome, workshop::Workshop};
use fyrox::{graph::SceneGraph, scene::Scene};
use traceur::{Goal, math::Vec3};
use traceur_authoring::{baking::bake_scene, project::prefab_path};

pub fn write_goal(workshop: &mut Workshop) -> Outcome {
    let mut scene = Scene::new();
    let root = scene.graph.root();
    scene.graph[root].set_name("Goal");
    scene.graph[root].add_script(Goal::default());
    workshop.add_scene(prefab_path("goal"), scene)
}

pub fn write(workshop: &mut Workshop) -> Outcome {
    let mut level = Level::new(workshop, "Starter");
    level.place("player", "Player", Vec3::zeros(), 0.0)?;
    level.block("Floor", Vec3::new(0.0, -1.0, 6.0), [30.0, 1.0, 30.0], "floor")?;
    level.place("wall", "Wall", Vec3::new(0.0, 0.0, 5.0), 0.0)?;
    level.block("Tower", Vec3::new(0.0, 0.0, 12.0), [4.0, 2.0, 4.0], "vaultable")?;
    level.place("goal", "Top of the tower", Vec3::new(0.0, 2.0, 12.0), 0.0)?;
    level.place("wanderer", "Wanderer", Vec3::new(7.0, 0.0, 10.0), 180.0)?;
    level.depths("The depths", Vec3::new(0.0, -15.0, 6.0), [200.0; 2])?;
    bake_scene(&mut level.scene, &|_| true)?;
    level.save("data/scenes/starter.rgs")
}
