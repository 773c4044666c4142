//! Plays a stretch of a recording again in the scene as it has been edited, and saves one as a scenario.

use crate::{job::Job, open_scene::OpenScene, replay_worker::ReplayWorker, scene_copy, timeline::STRETCH};
use fyrox::core::color::Color;
use std::{ops::Range, path::PathBuf, sync::Arc};
use traceur::{
    internal::{PlayRecording, Sketch, one_line},
    math::UP,
};
use traceur_authoring::rewind::{Replay, ReplayFrame, Run, Stretch, Track};

const RECORDED: Color = Color::opaque(0, 230, 200);
/// Two paths that are nearer than this, in metres, are the same.
const SAME_PATH: f32 = 0.05;

struct Comparison {
    stretch: Arc<Stretch>,
    run: Run,
    /// Where it was saved, if that was asked for.
    saved: Option<Result<PathBuf, String>>,
}

#[derive(Default)]
pub struct WhatIf {
    job: Option<Job<Result<Comparison, String>>>,
    done: Option<(Comparison, ReplayWorker)>,
    failure: Option<String>,
    /// The ticks of the last that was asked for.
    ticks: Option<Range<usize>>,
}

impl WhatIf {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn ticks(&self) -> Option<Range<usize>> {
        self.ticks.clone()
    }

    pub fn start(&mut self, open: &OpenScene, recording: Arc<PlayRecording>, ticks: Range<usize>, saves: bool) {
        let known = self.done.as_ref().map(|(done, _)| done.stretch.clone()).filter(|own| own.ticks == ticks);
        let (path, own) = (open.path.filter(|_| saves).map(PathBuf::from), ticks.clone());
        self.job = Some(scene_copy::start(open, move |scene, progress| {
            let stretch = match known {
                Some(stretch) => stretch,
                None => Arc::new(Replay::open(&std::env::current_dir()?, recording, None)?.stretch(own, progress)?),
            };
            let run = stretch.what_if(scene, progress)?;
            Ok(Comparison { saved: path.map(|path| stretch.save(&path, &run)), stretch, run })
        }));
        (self.ticks, self.failure) = (Some(ticks), None);
    }

    /// Says whether a new one has come.
    pub fn update(&mut self, open: &OpenScene) -> bool {
        match scene_copy::finish(&mut self.job) {
            Some(Ok(done)) => {
                let replay_worker = ReplayWorker::start(open, done.run.recording.clone());
                (self.ticks, self.done) = (Some(done.stretch.ticks.clone()), Some((done, replay_worker)));
            }
            Some(Err(cause)) => (self.failure, self.done) = (Some(cause), None),
            None => return false,
        }
        true
    }

    /// Its replay, and the tick of that, if it covers a tick of the recording.
    pub fn at(&mut self, tick: usize) -> Option<(&mut ReplayWorker, usize)> {
        let (done, replay_worker) = self.done.as_mut()?;
        let ticks = &done.stretch.ticks;
        (ticks.start + 1..=ticks.end).contains(&tick).then(|| (replay_worker, tick - ticks.start))
    }

    pub fn replay_frame(&self) -> Option<&Result<ReplayFrame, String>> {
        self.done.as_ref()?.1.last.as_ref()
    }

    pub fn news(&self, is_unsaved: bool) -> Result<String, String> {
        let Some((Comparison { stretch, run, saved }, _)) = self.done.as_ref().filter(|_| self.job.is_none()) else {
            return match (&self.failure, &self.job) {
                (Some(cause), _) => Err(format!("It cannot be played again: {cause}")),
                (_, Some(_)) => Ok("Playing the same inputs again…".to_owned()),
                _ => Ok("Change a setting or drag an obstacle, and the same inputs play again from the playhead."
                    .to_owned()),
            };
        };
        let gap = |(old, new): (&Track, Option<&Track>)| Some((old.points.last()? - new?.points.last()?).norm());
        let changed = stretch.run.beside(run).filter(|&(old, new)| new.is_none_or(|new| parting(old, new).is_some()));
        let changed = Vec::from_iter(changed.map(|pair| match gap(pair) {
            Some(gap) => one_line(format!("{} ends {gap:.1} m away", pair.0.name)),
            None => one_line(format!("{} is not there", pair.0.name)),
        }));
        let outcome = match changed.len() {
            0 => "Everyone goes the same way as in the recording.".to_owned(),
            1..=3 => format!("With the scene as it is now, {}.", changed.join(", ")),
            count => {
                format!("With the scene as it is now, {}, and {} more differ.", changed[..3].join(", "), count - 3)
            }
        };
        let first = if is_unsaved { "Save the scene, and run" } else { "Run" };
        match saved {
            Some(Ok(path)) => Ok(format!("{outcome} Saved. {first} it with: traceur run {}", path.display())),
            Some(Err(cause)) => Err(cause.clone()),
            None => Ok(outcome),
        }
    }

    /// The recorded paths are turquoise and the new ones pink, each with a dot at a tick of the recording. Only the player's and
    /// those of one name have labels.
    pub fn draw(&self, tick: usize, labelled: &str, sketch: &mut Sketch) {
        let Some((Comparison { stretch, run, .. }, _)) = &self.done else { return };
        for (old, new) in stretch.run.beside(run) {
            let from = new.map_or(Some(0), |new| parting(old, new));
            let Some(from) = from.or((old.name == "player").then_some(old.points.len())) else { continue };
            let both = [(Some(old), 0, RECORDED, "recorded"), (new, from.saturating_sub(1), STRETCH, "what if")];
            for (track, start, color, words) in both {
                let Some(points) = track.and_then(|track| track.points.get(start..)).filter(|own| own.len() > 1) else {
                    continue;
                };
                let lifted = points.iter().step_by(3).chain(points.last()).map(|point| point + UP * 0.05);
                sketch.path(&Vec::from_iter(lifted), color, 4.0);
                let end = points.last().filter(|_| old.name == "player" || old.name == labelled);
                sketch.labels.extend(end.map(|&end| (end, one_line(format!("{}, {words}", old.name)), color)));
                let now =
                    track.and_then(|track| track.points.get(tick.checked_sub(stretch.ticks.start + track.since)?));
                now.inspect(|&&now| sketch.dot(now, color, 6.0));
            }
        }
    }
}

/// The first point at which two tracks differ.
fn parting(old: &Track, new: &Track) -> Option<usize> {
    let first = old.points.iter().zip(&new.points).position(|(old, new)| (old - new).norm() > SAME_PATH);
    first.or((old.points.len() != new.points.len()).then(|| old.points.len().min(new.points.len())))
}
