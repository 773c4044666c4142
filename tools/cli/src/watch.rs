//! `traceur watch`. It has an event loop of its own, since the engine's would choose the ticks.

use crate::{Failure, screen};
use fyrox::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    engine::{GraphicsContext, GraphicsContextParams},
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    graph::SceneGraph,
    keyboard::KeyCode,
    window::{WindowAttributes, WindowId},
};
use std::{
    fs,
    path::{Path, PathBuf},
    time::Instant,
};
use traceur::Director;
use traceur_authoring::scenario::{Looks, Playthrough, Scenario};

const CAPTURED_PER_SECOND: f64 = 30.0;

struct Watcher {
    simulation: Playthrough,
    capture: Option<PathBuf>,
    frames: u32,
    /// The scenario time that the window should show.
    clock: f64,
    last_frame: Option<Instant>,
    failure: Option<Failure>,
}

pub fn watch(scenario: Scenario, capture: Option<PathBuf>, debug_view: bool, width: u32) -> Result<(), Failure> {
    let mut simulation = Playthrough::start(scenario, Looks::Dressed)?;
    if !simulation.graph().linear_iter().any(|node| node.is_camera()) {
        return Err(Failure::Plain(
            "the scenario has nothing to look through; give it a player or a camera".to_owned(),
        ));
    }
    if let Some(folder) = &capture {
        prepare_folder(folder).map_err(|cause| Failure::Capture { folder: folder.clone(), cause })?;
    }
    let window_attributes =
        WindowAttributes::default().with_title("Traceur").with_inner_size(PhysicalSize::new(width, width * 9 / 16));
    simulation.project.engine.graphics_context =
        GraphicsContext::Uninitialized(GraphicsContextParams { window_attributes, ..Default::default() });
    let mut watcher = Watcher { simulation, capture, frames: 0, clock: 0.0, last_frame: None, failure: None };
    if debug_view {
        watcher.switch_debug_view();
    }
    let event_loop = EventLoop::new().map_err(|_| Failure::Graphics("there is no display".to_owned()))?;
    event_loop.run_app(&mut watcher).map_err(|error| Failure::Graphics(error.to_string()))?;
    watcher.failure.map_or(Ok(()), Err)
}

fn frame_path(folder: &Path, index: u32) -> PathBuf {
    folder.join(format!("frame_{index:05}.png"))
}

fn prepare_folder(folder: &Path) -> Result<(), String> {
    fs::create_dir_all(folder).map_err(|error| format!("the folder cannot be made: {error}"))?;
    let entries = fs::read_dir(folder).map_err(|error| format!("the folder cannot be read: {error}"))?;
    if entries.flatten().any(|entry| entry.file_name().to_string_lossy().starts_with("frame_")) {
        return Err("it already holds frames; remove them or choose another folder".to_owned());
    }
    Ok(())
}

impl Watcher {
    fn switch_debug_view(&mut self) {
        for director in
            self.simulation.graph_mut().linear_iter_mut().filter_map(|node| node.try_get_script_mut::<Director>())
        {
            *director.show_debug_view = !*director.show_debug_view;
        }
    }

    fn show_frame(&mut self) -> Result<(), Failure> {
        let waited = self.last_frame.replace(Instant::now()).map_or(0.0, |last| last.elapsed().as_secs_f64());
        self.clock += if self.capture.is_some() { 1.0 / CAPTURED_PER_SECOND } else { waited.clamp(1e-3, 0.25) };
        while self.simulation.time < self.clock - 1e-6 && !self.simulation.is_over() {
            self.simulation.tick();
        }
        let share = 1.0 - (self.simulation.time - self.clock) * self.simulation.scenario.hz;
        let engine = &mut self.simulation.project.engine;
        if let GraphicsContext::Initialized(graphics) = &engine.graphics_context {
            let screen = graphics.renderer.get_frame_bounds();
            Director::draw_between_ticks(&mut engine.scenes[self.simulation.scene].graph, share as f32, screen);
        }
        let Some(folder) = &self.capture else {
            return engine.render().map_err(|error| Failure::Graphics(error.to_string()));
        };
        let image = screen::render_and_read(engine).map_err(|error| Failure::Graphics(error.to_string()))?;
        let saved = image.save(frame_path(folder, self.frames));
        self.frames += 1;
        saved.map_err(|error| Failure::Capture { folder: folder.clone(), cause: error.to_string() })
    }

    fn stop_on(&mut self, result: Result<(), Failure>, event_loop: &ActiveEventLoop) {
        if let Err(failure) = result {
            self.failure.get_or_insert(failure);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Watcher {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let opened = self.simulation.project.engine.initialize_graphics_context(event_loop);
        self.stop_on(opened.map_err(|error| Failure::Graphics(error.to_string())), event_loop);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() && !event.repeat => {
                if event.physical_key == KeyCode::F3 {
                    self.switch_debug_view();
                } else if event.physical_key == KeyCode::Escape {
                    event_loop.exit();
                }
            }
            WindowEvent::Resized(size) => {
                let resized = self.simulation.project.engine.set_frame_size(size.into());
                self.stop_on(resized.map_err(|error| Failure::Graphics(error.to_string())), event_loop);
            }
            WindowEvent::RedrawRequested if !self.simulation.is_over() => {
                let shown = self.show_frame();
                self.stop_on(shown, event_loop);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match &self.simulation.project.engine.graphics_context {
            GraphicsContext::Initialized(graphics) if !self.simulation.is_over() => graphics.window.request_redraw(),
            _ => event_loop.exit(),
        }
    }
}
