//! The Fyrox editor with Traceur's scripts and panel. It opens the scenes or the project that are given as arguments,
//! or else the project that it is started in.

use fyroxed_base::{
    Editor,
    fyrox::{
        core::{algebra::Vector3, log::Log, pool::ErasedHandle},
        event_loop::EventLoop,
    },
    settings::{Settings, scene::NodeInfo},
};
use std::{env, path::PathBuf, process::ExitCode};

const FIRST_SCENE: &str = "data/scenes/course.rgs";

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
    let startup =
        traceur_editor::enter_project(&Vec::from_iter(env::args_os().skip(1).map(PathBuf::from)), FIRST_SCENE)?;
    let event_loop = EventLoop::new().map_err(|_| "The editor cannot open a window, because there is no display.")?;
    let settings = first_settings(&startup.scenes);
    let mut editor = Editor::new_with_settings(Some(startup), settings);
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
