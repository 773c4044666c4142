//! The Fyrox editor with Traceur's scripts and panel. It opens the scenes that are given as
//! arguments, or else the course.

use fyroxed_base::{
    Editor, StartupData,
    fyrox::{
        core::{algebra::Vector3, log::Log, pool::ErasedHandle},
        event_loop::EventLoop,
    },
    settings::{Settings, scene::NodeInfo},
};
use std::{env, path::PathBuf, process::ExitCode};

const COURSE: &str = "data/scenes/course.rgs";

fn main() -> ExitCode {
    start().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn start() -> Result<(), String> {
    let root = PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let entered = env::set_current_dir(&root).and_then(|()| env::current_dir());
    let working_directory =
        entered.map_err(|error| format!("The project at {} cannot be opened: {error}", root.display()))?;
    let mut scenes: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    if scenes.is_empty() {
        scenes.push(COURSE.into());
    }
    if let Some(missing) = scenes.iter().find(|scene| !scene.is_file()) {
        return Err(format!("There is no scene {} in {}.", missing.display(), working_directory.display()));
    }
    let event_loop = EventLoop::new().map_err(|_| "The editor cannot open a window, because there is no display.")?;
    let settings = first_settings(&scenes);
    let mut editor =
        Editor::new_with_settings(Some(StartupData { working_directory, scenes, named_objects: false }), settings);
    traceur_editor::install(&mut editor);
    editor.run(event_loop);
    Ok(())
}

/// Used until the editor has saved settings of its own. Its stock wireframes would bury the panel's
/// lines, and its stock camera would start inside the player.
fn first_settings(scenes: &[PathBuf]) -> Settings {
    let mut settings = Settings::default();
    let debugging = &mut settings.debugging;
    (debugging.show_physics, debugging.show_bounds, debugging.show_camera_bounds) = (false, false, false);

    settings.graphics.draw_grid = false;
    settings.navmesh.draw_all = false;
    settings.log.log_info = false;
    Log::set_log_info(false);
    for scene in scenes {
        let view = settings.scene_settings.entry(scene.clone()).or_default();
        // Everything but the root starts folded, or the World Viewer would open on a list of bones.
        view.node_infos.extend((1..1000).map(|index| (ErasedHandle::new(index, 1), NodeInfo { is_expanded: false })));
        let camera = &mut view.camera_settings;
        (camera.position, camera.yaw, camera.pitch) = (Vector3::new(-3.2, 3.2, -1.6), 0.45, 0.4);
    }
    settings
}
