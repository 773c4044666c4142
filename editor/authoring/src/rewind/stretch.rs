//! A stretch of a recording with only the inputs that came from outside the scene. Played in an edited scene it is a
//! what-if, and saved beside a scenario it is a test.

use super::{Replay, RewindError, replay::scenario_of};
use crate::scenario::VERSION;
use crate::{
    project::Drafts,
    scenario::{Looks, Playthrough, Scenario, ends_near, path_from},
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use serde_json::json;
use std::{
    fs,
    io::Write,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};
use traceur::{
    Character, Director,
    internal::{OnProgress, PlayRecording, Recorder, Setting},
    math::Vec3,
};

/// One character's feet after each tick that it was there for.
#[derive(Clone, Debug)]
pub struct Track {
    pub name: String,
    pub points: Vec<Vec3>,
    /// How many ticks it was not there for at first.
    pub since: usize,
    /// Whether it is still there at the end.
    pub lasts: bool,
    node: Handle<Node>,
}

/// Something that has been played.
pub struct Run {
    pub recording: Arc<PlayRecording>,
    pub tracks: Vec<Track>,
}

pub struct Stretch {
    /// Its ticks in the recording that it is from.
    pub ticks: Range<usize>,
    pub run: Run,
    root: PathBuf,
    file: Vec<u8>,
}

/// Plays a scenario to its end, and records that.
pub fn record(scenario: Scenario, progress: OnProgress) -> Result<Run, RewindError> {
    let (scene, is_alone) = (scenario.scene_path(), scenario.is_alone());
    let mut simulation = Playthrough::start(scenario, Looks::Unseen)?;
    let setting = Setting { scene: scene.clone().unwrap_or_default(), is_alone };
    let (run, _) = record_while(&mut simulation, setting, scene.as_deref(), false, |simulation| {
        progress((simulation.time / simulation.scenario.seconds) as f32).then(|| !simulation.is_over())
    })?;
    Ok(run)
}

/// It is cancelled when `goes_on` gives none.
fn record_while(
    simulation: &mut Playthrough,
    setting: Setting,
    scene: Option<&Path>,
    is_only_fed: bool,
    goes_on: impl Fn(&Playthrough) -> Option<bool>,
) -> Result<(Run, Vec<u8>), RewindError> {
    let (folder, mut tracks) = (tempfile::tempdir()?, Vec::new());
    let path = folder.path().join("recording");
    let mut recorder = Recorder::create(&path, setting, scene)?;
    recorder.cut(simulation.placed.clone());
    for count in 0.. {
        let tap = Director::tap(simulation.graph_mut());
        let tick = tap.and_then(|tap| if is_only_fed { tap.take_fed() } else { tap.take() });
        recorder.add(simulation.graph(), tick);
        follow(simulation, count, &mut tracks);
        if !goes_on(simulation).ok_or(RewindError::Cancelled)? {
            break;
        }
        simulation.tick();
    }
    recorder.finish()?;
    Ok((Run { recording: PlayRecording::read(&path)?.into(), tracks }, fs::read(&path)?))
}

fn follow(simulation: &Playthrough, since: usize, tracks: &mut Vec<Track>) {
    tracks.iter_mut().for_each(|track| track.lasts = false);
    for performer in &simulation.performers {
        let node = simulation.graph().try_get_node(performer.node).ok().filter(|node| node.is_globally_enabled());
        let Some(character) = node.and_then(|node| node.try_get_script::<Character>()) else { continue };
        let index = tracks.iter().position(|track| track.node == performer.node).unwrap_or_else(|| {
            tracks.push(Track {
                name: performer.name.clone(),
                points: Vec::new(),
                since,
                lasts: true,
                node: performer.node,
            });
            tracks.len() - 1
        });
        tracks[index].points.push(character.status().position);
        tracks[index].lasts = true;
    }
}

impl Replay {
    /// It ends early where the scene was started again.
    pub fn stretch(&mut self, ticks: Range<usize>, progress: OnProgress) -> Result<Stretch, RewindError> {
        let recording = self.recording.clone();
        let start = ticks.start.min(recording.ticks.len() - 1);
        let cut = recording.keyframes.iter().find(|own| own.is_cut && own.tick > start).map(|own| own.tick);
        let ticks = start..ticks.end.clamp(start + 1, cut.unwrap_or(recording.ticks.len()));
        match recording.keyframe_at(start) {
            keyframe if keyframe.tick == start => self.resume(keyframe)?,
            _ => self.seek(start)?,
        }
        let (run, file) = record_while(&mut self.simulation, recording.setting.clone(), None, true, |simulation| {
            let tick = simulation.playback.as_ref()?.tick;
            progress((tick - ticks.start) as f32 / ticks.len() as f32).then_some(tick < ticks.end)
        })?;
        Ok(Stretch { ticks, run, root: self.root.clone(), file })
    }
}

impl Stretch {
    /// What comes of the same inputs in another scene.
    pub fn what_if(&self, scene: &Path, progress: OnProgress) -> Result<Run, RewindError> {
        record(scenario_of(&self.root, self.run.recording.clone(), scene)?, progress)
    }

    /// Writes a new scenario for a scene in `data/scenarios`, which expects the ends of a run, and returns its path. Both
    /// paths are from the project's root.
    pub fn save(&self, scene: &Path, run: &Run) -> Result<PathBuf, String> {
        let (folder, stem) = (Path::new("data/scenarios"), scene.file_stem().unwrap_or_default().to_string_lossy());
        let names = (1..).map(|number| ["json", "recording"].map(|end| format!("{stem}_stretch_{number}.{end}")));
        let is_free = |names: &[String; 2]| names.iter().all(|name| !self.root.join(folder).join(name).exists());
        let [name, recording] = names.into_iter().find(is_free).unwrap_or_default();
        let lasting = || run.tracks.iter().filter(|track| track.lasts);
        let named = lasting().filter(|track| lasting().filter(|other| other.name == track.name).count() == 1);
        let ends = named.filter_map(|track| Some(ends_near(&track.name, *track.points.last()?, 0.05)));
        let own = &self.run.recording;
        let scenario = json!({
            "version": VERSION,
            "seconds": own.ticks.iter().map(|tick| f64::from(tick.dt)).sum::<f64>().min(3600.0),
            "scene": path_from(&self.root.join(folder), &self.root.join(scene)),
            "alone": own.setting.is_alone,
            "recording": recording,
            "expect": Vec::from_iter(ends),
        });
        let (mut drafts, place) = (Drafts::default(), |name: &str| self.root.join(folder).join(name));
        let written = drafts.add(&place(&recording), |file| file.write_all(&self.file));
        let written = written.and_then(|()| drafts.add(&place(&name), |file| writeln!(file, "{scenario:#}")));
        written.and_then(|()| drafts.commit()).map_err(|error| error.to_string())?;
        Ok(folder.join(name))
    }
}

impl Run {
    /// Each of its tracks, with the same character's in another run.
    pub fn beside<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a Track, Option<&'a Track>)> {
        self.tracks.iter().enumerate().map(|(index, track)| {
            let namesakes = self.tracks[..index].iter().filter(|own| own.name == track.name).count();
            (track, other.tracks.iter().filter(|own| own.name == track.name).nth(namesakes))
        })
    }
}
