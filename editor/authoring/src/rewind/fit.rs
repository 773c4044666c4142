//! Finds where a recording no longer plays as it did, and why.

use super::{Replay, RewindError};
use fyrox::graph::SceneGraph;
use std::{fmt, path::Path, sync::Arc};
use traceur::{
    Character,
    internal::{Keyframe, OnProgress, PlayRecording, Sighting, one_line},
};

/// Further than this from where it was, in metres, a character has gone another way.
const SAME_PLACE: f32 = 0.05;

/// The first difference between a recording and its replay.
#[derive(Clone, Debug, PartialEq)]
pub struct Parting {
    /// The game's seconds by which it shows.
    pub time: f64,
    /// Who differs, and how.
    pub difference: String,
    /// Whether it does play as it did in the scene as that was then.
    pub is_from_edit: bool,
}

impl fmt::Display for Parting {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { time, difference, .. } = self;
        match self.is_from_edit {
            true => write!(
                formatter,
                "The recording no longer fits the scene, which has been edited. It parts from it at {time:.2} s, where {difference}."
            ),
            false => write!(
                formatter,
                "The recording no longer fits this build: it parts from it in the second before {time:.2} s, where {difference}. \
                 The code or a prefab has changed, or something that is in no snapshot has acted. Each second is shown from its own snapshot."
            ),
        }
    }
}

/// Plays each second in a scene from its keyframe, and holds it to the next.
pub fn first_parting(
    root: &Path,
    recording: &Arc<PlayRecording>,
    scene: &Path,
    progress: OnProgress,
) -> Result<Option<Parting>, RewindError> {
    let mut now = Replay::open(root, recording.clone(), Some(scene))?;
    for pair in recording.keyframes.windows(2).filter(|pair| !pair[1].is_cut && pair[0].tick < pair[1].tick) {
        progress(pair[0].tick as f32 / recording.ticks.len() as f32).then_some(()).ok_or(RewindError::Cancelled)?;
        let (start, end) = (&pair[0], &pair[1]);
        now.seek(end.tick)?;
        let Some(difference) = difference(&now, &end.present, end) else { continue };
        let (mut then, time) = (Replay::open(root, recording.clone(), None)?, recording.times[end.tick]);
        then.seek(end.tick)?;
        if let Some(difference) = self::difference(&then, &end.present, end) {
            return Ok(Some(Parting { time, difference, is_from_edit: false }));
        }
        for tick in start.tick + 1..end.tick {
            now.seek(tick)?;
            then.seek(tick)?;
            let sightings = Vec::from_iter(start.present.iter().filter_map(|own| sighting(&then, own)));
            if let Some(difference) = self::difference(&now, &sightings, start) {
                return Ok(Some(Parting { time: recording.times[tick], difference, is_from_edit: true }));
            }
        }
        return Ok(Some(Parting { time, difference, is_from_edit: true }));
    }
    Ok(None)
}

/// How a recorded character stands in a replay.
fn sighting(replay: &Replay, recorded: &Sighting) -> Option<Sighting> {
    let node = replay.simulation.graph().try_get_node(replay.playback().renaming.node(recorded.node)).ok()?;
    let status = node.try_get_script::<Character>()?.status();
    Some(Sighting { position: status.position, health: status.health, ..recorded.clone() })
}

fn difference(replay: &Replay, expected: &[Sighting], keyframe: &Keyframe) -> Option<String> {
    // One who has only just come is matched with its node in the next tick.
    let members = expected.iter().filter_map(|own| Some((own, replay.recording.member(own.node, keyframe.tick)?)));
    members.filter(|(_, member)| member.joined < replay.tick()).find_map(|(then, member)| {
        let how = match sighting(replay, then) {
            None => "is missing".to_owned(),
            Some(now) if now.health != then.health => format!("has {} health, and had {}", now.health, then.health),
            Some(now) => {
                let distance = Some((now.position - then.position).norm()).filter(|own| *own > SAME_PLACE)?;
                format!("is {distance:.2} m from where it was")
            }
        };
        Some(one_line(format!("{} {how}", member.name)))
    })
}
