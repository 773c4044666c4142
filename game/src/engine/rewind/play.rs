//! Records what the editor's Play plays: a file for each scene, which goes on through restarts and loaded saves.

use super::{Placed, PlayRecording, Recorder, Setting, file::play_file};
use crate::engine::director::Director;
use fyrox::{
    core::{futures::executor::block_on, log::Log, pool::Handle},
    graph::SceneGraph,
    plugin::PluginContext,
    scene::{
        Scene, SceneContainer, SceneLoader,
        base::{Property, PropertyValue},
        graph::Graph,
    },
};
use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// The property of a scene's root that has its file. A saved game keeps it.
const SCENE_PATH: &str = "TraceurScenePath";

#[derive(Debug)]
pub(crate) struct PlayRecorder {
    /// The scene that Play named, until it has come.
    first: Option<PathBuf>,
    recorded: Vec<RecordedScene>,
    /// The scene in play, and its place among those.
    current: Option<(Handle<Scene>, usize)>,
    seen: Vec<Handle<Scene>>,
}

#[derive(Debug)]
struct RecordedScene {
    path: PathBuf,
    /// Before any script ran. A game that starts it again need not name it again, since it is known by these.
    node_names: Vec<String>,
    placed: Placed,
    recorder: Option<Recorder>,
}

/// A saved game keeps the name of the scene that it began in.
pub(crate) fn name_scene(graph: &mut Graph, path: &Path) {
    if is_saved_game(graph) && path_of(graph).is_some() {
        return;
    }
    let root = graph.root();
    graph[root].properties.retain(|property| property.name != SCENE_PATH);
    let value = PropertyValue::String(path.to_string_lossy().into_owned());
    graph[root].properties.push(Property { name: SCENE_PATH.to_owned(), value });
}

fn path_of(graph: &Graph) -> Option<PathBuf> {
    match &graph.try_get_node(graph.root()).ok()?.find_first_property_ref(SCENE_PATH)?.value {
        PropertyValue::String(path) => Some(path.into()),
        _ => None,
    }
}

fn is_saved_game(graph: &Graph) -> bool {
    Director::game(graph).is_some_and(|game| !game.loaded.is_empty())
}

fn node_names(graph: &Graph) -> Vec<String> {
    graph.linear_iter().map(|node| node.name_owned()).collect()
}

fn warn(scene: &Path, error: io::Error) {
    Log::warn(format!("The play of {} is no longer recorded: {error}", scene.display()));
}

impl PlayRecorder {
    pub fn start(scene: &Path) -> Self {
        PlayRecording::files_of_play(Path::new("")).into_iter().for_each(|file| Log::verify(fs::remove_file(file)));
        Self { first: Some(scene.to_owned()), recorded: Vec::new(), current: None, seen: Vec::new() }
    }

    pub fn before_scripts(&mut self, context: &mut PluginContext) {
        self.seen.retain(|&scene| context.scenes.is_valid_handle(scene));
        let new = context.scenes.pair_iter().map(|(handle, _)| handle).filter(|handle| !self.seen.contains(handle));
        for scene in Vec::from_iter(new) {
            self.seen.push(scene);
            self.follow(scene, context);
        }
    }

    pub fn after_scripts(&mut self, scenes: &mut SceneContainer) {
        let Some((scene, place)) = self.current else { return };
        let RecordedScene { path, recorder, .. } = &mut self.recorded[place];
        if let Some((recorder, scene)) = recorder.as_mut().zip(scenes.try_get_mut(scene).ok()) {
            recorder.watch(&mut scene.graph);
        }
        if let Some(Err(error)) = recorder.take_if(|recorder| recorder.is_stopped()).map(Recorder::finish) {
            warn(path, error);
        }
    }

    fn follow(&mut self, scene: Handle<Scene>, context: &mut PluginContext) {
        let graph = &mut context.scenes[scene].graph;
        let names = node_names(graph);
        let known = self.recorded.iter().find(|own| own.node_names == names).map(|own| own.path.clone());
        let Some(path) = path_of(graph).or(known).or(self.first.take()) else {
            if self.current.is_none_or(|(scene, _)| !context.scenes.is_valid_handle(scene)) {
                Log::warn(
                    "This scene is not recorded, since its file is not known. Call Traceur::name_scene as you load it.",
                );
            }
            return;
        };
        name_scene(graph, &path);
        let place = self.recorded.iter().position(|own| own.path == path).unwrap_or_else(|| {
            self.recorded.push(RecordedScene::start(path, self.recorded.len(), scene, context));
            self.recorded.len() - 1
        });
        // The recording that is left gets its last ticks too.
        for place in [place].into_iter().chain(self.current.replace((scene, place)).map(|(_, left)| left)) {
            let RecordedScene { placed, recorder, .. } = &mut self.recorded[place];
            recorder.iter_mut().for_each(|recorder| recorder.cut(placed.clone()));
        }
    }
}

impl RecordedScene {
    fn start(path: PathBuf, place: usize, scene: Handle<Scene>, context: &PluginContext) -> Self {
        let graph = &context.scenes[scene].graph;
        // A saved game is played again in the scene that it began in.
        let original = if is_saved_game(graph) { load(&path, context) } else { None };
        let graph = original.as_ref().map_or(graph, |scene| &scene.graph);
        let setting = Setting { scene: path.clone(), is_alone: false };
        let recorder =
            Recorder::create(&play_file(place), setting, Some(&path)).map_err(|error| warn(&path, error)).ok();
        Self { path, node_names: node_names(graph), placed: Placed::of(graph), recorder }
    }
}

impl Drop for RecordedScene {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.recorder.take().map(Recorder::finish) {
            warn(&self.path, error);
        }
    }
}

fn load(path: &Path, context: &PluginContext) -> Option<Scene> {
    let (scripts, types, resources) =
        (context.serialization_context, context.dyn_type_constructors, context.resource_manager);
    let (loader, _) = block_on(SceneLoader::from_file(
        path,
        &*resources.resource_io(),
        scripts.clone(),
        types.clone(),
        resources.clone(),
    ))
    .ok()?;
    Some(block_on(loader.finish()))
}
