//! A scene that can be taken to any tick of a recording.

use crate::scenario::VERSION;
use crate::scenario::{Looks, Playback, Playthrough, Scenario, ScenarioError};
use fyrox::graph::SceneGraph;
use serde_json::json;
use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};
use tempfile::TempDir;
use thiserror::Error;
use traceur::{
    NodeName,
    internal::{Keyframe, PlayRecording, PlayRecordingError},
};

#[derive(Debug, Error)]
pub enum RewindError {
    #[error("{}", .0.cause)]
    Scenario(#[from] ScenarioError),
    #[error(transparent)]
    Recording(#[from] PlayRecordingError),
    #[error("a file cannot be written: {0}")]
    Output(#[from] io::Error),
    #[error("the moment at {0:.1} s cannot be restored: {1}")]
    Keyframe(f64, String),
    #[error("it was cancelled")]
    Cancelled,
}

pub struct Replay {
    pub simulation: Playthrough,
    pub recording: Arc<PlayRecording>,
    pub(super) root: PathBuf,
    /// The scene's own characters and loose bodies, which may be gone from it by now.
    pub(super) originals: Vec<NodeName>,
    /// Whether its state has been played to from a keyframe, and can be gone on from.
    is_sound: bool,
    _copy: TempDir,
}

/// A scenario that plays a recording in a scene.
pub(super) fn scenario_of(root: &Path, recording: Arc<PlayRecording>, scene: &Path) -> Result<Scenario, RewindError> {
    let seconds: f64 = recording.ticks.iter().map(|tick| f64::from(tick.dt)).sum();
    let scene = std::path::absolute(scene)?;
    let text = json!({"version": VERSION, "seconds": 0, "scene": scene, "alone": recording.setting.is_alone});
    let mut scenario = Scenario::parse(&text.to_string(), &root.join("recording"))?;
    (scenario.seconds, scenario.default_project, scenario.played) = (seconds, root.to_owned(), Some(recording));
    Ok(scenario)
}

impl Replay {
    /// With no scene it takes the one that was played, as it was then.
    pub fn open(root: &Path, recording: Arc<PlayRecording>, scene: Option<&Path>) -> Result<Self, RewindError> {
        let copy = tempfile::tempdir()?;
        let own = copy.path().join("scene.rgs");
        fs::write(&own, &recording.scene)?;
        let scenario = scenario_of(root, recording.clone(), scene.unwrap_or(&own))?;
        let simulation = start(scenario)?;
        let originals = simulation
            .placed
            .0
            .iter()
            .filter_map(|(node, _)| simulation.graph().try_get_node(*node).ok())
            .map(NodeName::of)
            .collect();
        Ok(Self { simulation, originals, recording, root: root.to_owned(), is_sound: true, _copy: copy })
    }

    /// How many of the recording's ticks are behind it.
    pub fn tick(&self) -> usize {
        self.playback().tick
    }

    /// Goes to the end of a tick, counted from 1, by way of the keyframe before it.
    pub fn seek(&mut self, tick: usize) -> Result<(), RewindError> {
        let (recording, tick) = (self.recording.clone(), tick.clamp(1, self.recording.ticks.len()));
        let keyframe = recording.keyframe_at(tick - 1);
        if !self.is_sound || !(keyframe.tick + 1..=tick).contains(&self.tick()) {
            self.resume(keyframe)?;
        }
        (self.tick()..tick).for_each(|_| self.simulation.tick());
        Ok(())
    }

    pub(super) fn resume(&mut self, keyframe: &Keyframe) -> Result<(), RewindError> {
        self.is_sound = false;
        if self.playback().lacks_anything(self.simulation.graph(), keyframe) {
            self.simulation = start(self.simulation.scenario.clone())?;
        }
        let time = self.recording.times[keyframe.tick];
        self.simulation.resume(keyframe).map_err(|cause| RewindError::Keyframe(time, cause))?;
        self.is_sound = true;
        Ok(())
    }

    pub(super) fn playback(&self) -> &Playback {
        self.simulation.playback.as_ref().expect("its scenario has a recording")
    }
}

fn start(scenario: Scenario) -> Result<Playthrough, ScenarioError> {
    let mut simulation = Playthrough::start(scenario, Looks::Unseen)?;
    simulation.always_pose();
    Ok(simulation)
}
