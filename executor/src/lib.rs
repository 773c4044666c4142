//! The standalone game: a window, a scene, a HUD and a pause menu around the kit.

mod canvas;
mod game;
mod gauges;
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
use std::{
    process::ExitCode,
    sync::{Arc, OnceLock},
};
use traceur::Traceur;

/// Plays the course, or the scene after `--override-scene`, until the window is closed.
pub fn run() -> ExitCode {
    Log::set_log_info(false);
    let Ok(event_loop) = EventLoop::new() else {
        eprintln!("No window can be opened, because there is no display.");
        return ExitCode::FAILURE;
    };
    let window_attributes =
        WindowAttributes::default().with_title("Traceur").with_inner_size(LogicalSize::new(1280, 720));
    let mut executor =
        Executor::from_params(Some(event_loop), GraphicsContextParams { window_attributes, ..Default::default() });
    // The stock watcher walks the whole working directory, build folder included.
    executor.set_resource_hot_reloading_enabled(false);
    let failure = Arc::new(OnceLock::new());
    executor.add_plugin(Traceur::default());
    executor.add_plugin(Game::new(failure.clone()));
    executor.run();
    failure.get().map_or(ExitCode::SUCCESS, |failure| {
        eprintln!("{failure}");
        ExitCode::FAILURE
    })
}
