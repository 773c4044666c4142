//! Writes the least that is a level, for a Finish to lead to.

use crate::open_scene::OpenScene;
use fyrox::scene::Scene;
use std::path::Path;
use traceur::math::Vec3;
use traceur_authoring::{project::write_scene, stage};

/// Returns its path from the project's root.
pub fn write(open: &OpenScene) -> Result<String, String> {
    let mut paths = (2..).map(|number| format!("data/scenes/level_{number}.rgs"));
    let (path, mut scene) = (paths.find(|path| !Path::new(path).exists()).unwrap_or_default(), Scene::new());
    stage::light(&mut scene);
    traceur::spawn(&open.prefab("player")?, &mut scene, Vec3::zeros(), 0.0);
    traceur::spawn(&open.prefab("finish")?, &mut scene, Vec3::z() * 15.0, 0.0);
    let floor = traceur::spawn(&open.prefab("block")?, &mut scene, Vec3::new(0.0, -1.0, 6.0), 0.0);
    scene.graph[floor].set_name("Floor");
    scene.graph[floor].set_scale(Vec3::new(30.0, 1.0, 30.0));
    scene.graph.update_hierarchical_data();
    stage::fit_colliders(&mut scene.graph);
    write_scene(Path::new("."), Path::new(&path), &mut scene).map_err(|error| error.to_string())?;
    open.resources.update_or_load_registry();
    Ok(path)
}
