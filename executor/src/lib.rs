//! The standalone game: a window, a scene, a HUD and a pause menu around the kit.

mod canvas;
mod failure;
mod game;
mod gauges;
mod hints;
mod hud;
mod menu;
mod preferences;
mod round;
mod widgets;

use fyrox::{
    core::log::Log,
    dpi::LogicalSize,
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    window::WindowAttributes,
};
use game::Game;
use std::{env, path::Path, process::ExitCode};
use traceur::Traceur;

const TITLE: &str = "Traceur";
/// Where the pause menu's settings are kept, in the user's configuration folder.
const SETTINGS: &str = preferences::SHARED;
/// The scene that the game starts on, unless it is given `--override-scene`.
pub const FIRST_SCENE: &str = "data/scenes/rooftops.rgs";

/// Plays until the window is closed. An exported game finds its data beside its program.
pub fn run() -> ExitCode {
    let beside = env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
    let root = beside.filter(|folder| folder.join("data").is_dir());
    run_in(root.as_deref().unwrap_or(Path::new(".")), Path::new(FIRST_SCENE))
}

/// Plays a scene, given by its path from a project's root, until the window is closed.
pub fn run_in(root: &Path, scene: &Path) -> ExitCode {
    Log::set_log_info(false);
    // The engine finds every resource from the working directory.
    if env::set_current_dir(root).is_err() || !Path::new("data").is_dir() {
        return failure::report("The game's data folder is missing. It belongs beside the program.");
    }
    failure::explain_early_panics();
    let Ok(event_loop) = EventLoop::new() else {
        return failure::report("No window can be opened, because there is no display.");
    };
    let window_attributes = WindowAttributes::default().with_title(TITLE).with_inner_size(LogicalSize::new(1280, 720));
    let mut executor =
        Executor::from_params(Some(event_loop), GraphicsContextParams { window_attributes, ..Default::default() });
    // The stock watcher walks the whole working directory, build folder included.
    executor.set_resource_hot_reloading_enabled(false);
    executor.add_plugin(Traceur::default());
    executor.add_plugin(Game::new(scene.to_owned(), SETTINGS));
    executor.run();
    ExitCode::SUCCESS
}
