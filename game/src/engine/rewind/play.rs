//! Records the scene that the editor's Play started, through all its restarts.

use super::{PLAY_RECORDING_PATH, Placed, Recorder, Setting};

use fyrox::{
    core::{log::Log, pool::Handle},
    scene::{Scene, SceneContainer},
};
use std::{io, path::Path};

#[derive(Debug)]
pub(crate) struct PlayRecorder {
    recorder: Option<Recorder>,
    scene: Handle<Scene>,
    seen: Vec<Handle<Scene>>,
    /// The names of its nodes before any script ran. A scene does not know its file, so it is known again by these.
    names: Option<Vec<String>>,
}

fn warn(error: io::Error) {
    Log::warn(format!("Play is no longer recorded in {PLAY_RECORDING_PATH}: {error}"));
}

impl PlayRecorder {
    pub fn start(scene: &Path) -> Self {
        let setting = Setting { scene: scene.to_owned(), is_alone: false };
        let recorder = Recorder::create(Path::new(PLAY_RECORDING_PATH), setting, Some(scene)).map_err(warn).ok();
        Self { recorder, scene: Handle::NONE, seen: Vec::new(), names: None }
    }

    pub fn before_scripts(&mut self, scenes: &SceneContainer) {
        self.seen.retain(|&scene| scenes.is_valid_handle(scene));
        for (handle, scene) in scenes.pair_iter() {
            if self.seen.contains(&handle) {
                continue;
            }
            self.seen.push(handle);
            let names = Vec::from_iter(scene.graph.linear_iter().map(|node| node.name_owned()));

            if self.names.as_ref().is_none_or(|own| *own == names) {
                (self.scene, self.names) = (handle, Some(names));
                self.recorder.iter_mut().for_each(|recorder| recorder.cut(Placed::of(&scene.graph)));
            } else if !scenes.is_valid_handle(self.scene) {
                Log::warn(
                    "This is not the scene that Play started with, or it is a saved game, and so it is not recorded.",
                );
            }
        }
    }

    pub fn after_scripts(&mut self, scenes: &mut SceneContainer) {
        if let Some((recorder, scene)) = self.recorder.as_mut().zip(scenes.try_get_mut(self.scene).ok()) {
            recorder.watch(&mut scene.graph);
        }
        if let Some(Err(error)) = self.recorder.take_if(|recorder| recorder.is_stopped()).map(Recorder::finish) {
            warn(error);
        }
    }
}

impl Drop for PlayRecorder {
    fn drop(&mut self) {
        self.recorder.take().map(|recorder| recorder.finish().map_err(warn));
    }
}
