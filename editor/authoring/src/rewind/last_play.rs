//! Finds what the last Play recorded of a scene.

use serde::Deserialize;
use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};
use traceur::{
    internal::{Mark, PlayRecording},
    moves::ProbeRecord,
};

/// Releases up to 0.1.0 wrote their attempts here as well, one to a line after a header.
const ATTEMPT_LOG: &str = ".traceur/attempts.jsonl";

/// One attempt at a vault.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct RecordedAttempt {
    /// In the game's seconds.
    pub time: f32,
    pub character: String,
    pub record: ProbeRecord,
}

/// Oldest first, with a sentence if later ones are missing.
pub type Attempts = (Vec<RecordedAttempt>, Option<String>);

/// When the last Play in a project last wrote anything, and how much it has written.
pub fn last_written(root: &Path) -> Option<(SystemTime, u64)> {
    let files = PlayRecording::files_of_play(root).into_iter().chain([root.join(ATTEMPT_LOG)]);
    let files = files.filter_map(|file| fs::metadata(file).ok());
    let stamps = files.filter_map(|file| Some((file.modified().ok()?, file.len())));
    stamps.reduce(|(time, bytes), (other_time, more)| (time.max(other_time), bytes + more))
}

/// The error is a sentence. `scene` is from the project's root.
pub fn last_play(root: &Path, scene: Option<&Path>) -> Result<PlayRecording, String> {
    let (mut others, mut damage) = (Vec::new(), None);
    for file in PlayRecording::files_of_play(root) {
        match PlayRecording::read(&file) {
            Ok(recording) if Some(&*recording.setting.scene) == scene => return Ok(recording),
            Ok(recording) => others.push(recording.setting.scene.display().to_string()),
            Err(error) => damage = Some(format!("{}: {error}.", file.display())),
        }
    }
    Err(damage.unwrap_or_else(|| match &others[..] {
        [] => "The last Play recorded nothing. Press Play.".to_owned(),
        [other] => format!("The last Play was of another scene, {other}."),
        _ => format!("The last Play was of other scenes: {}.", others.join(", ")),
    }))
}

/// The attempts of the last Play in a scene.
pub fn last_attempts(root: &Path, scene: Option<&Path>) -> Result<Attempts, String> {
    let logged = PlayRecording::files_of_play(root).is_empty().then(|| logged_attempts(root, scene));
    if let Some(attempts) = logged.flatten() {
        return Ok(attempts);
    }
    let (recording, mut attempts) = (last_play(root, scene)?, Vec::new());
    for (count, tick) in (1..).zip(&recording.ticks) {
        for (node, mark) in &tick.marks {
            if let Mark::Probed(record) = mark {
                let character = recording.member(*node, count).map(|member| member.name.clone()).unwrap_or_default();
                attempts.push(RecordedAttempt {
                    time: recording.times[count] as f32,
                    character,
                    record: (**record).clone(),
                });
            }
        }
    }
    let damage = recording.is_damaged.then(|| format!("The recording is damaged after {:.1} s.", recording.seconds()));
    Ok((attempts, damage.or(recording.limit.map(|limit| format!("The recording ends at its limit of {limit}.")))))
}

fn logged_attempts(root: &Path, scene: Option<&Path>) -> Option<Attempts> {
    #[derive(Deserialize)]
    struct Header {
        scene: PathBuf,
    }
    let log = fs::read(root.join(ATTEMPT_LOG)).ok()?;
    let lines = Vec::from_iter(log.trim_ascii_end().split(|&byte| byte == b'\n'));
    serde_json::from_slice::<Header>(lines[0]).ok().filter(|header| Some(&*header.scene) == scene)?;
    let attempts = Vec::from_iter(lines[1..].iter().map_while(|line| serde_json::from_slice(line).ok()));
    let damaged = Some(attempts.len() + 2).filter(|&line| line <= lines.len());
    Some((attempts, damaged.map(|line| format!("The recording is cut off or damaged at line {line}."))))
}
