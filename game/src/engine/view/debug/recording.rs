//! The file through which Play, which is another process, shows its attempts to the editor.
//! It is JSON Lines: a header, then one attempt a line.

use crate::sim::moves::vault::ProbeRecord;
use fyrox::core::{log::Log, parking_lot::Mutex};
use serde::{Deserialize, Serialize};
use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};
use thiserror::Error;

/// Where the recording is, from the project's root.
pub const RECORDING_PATH: &str = ".traceur/attempts.jsonl";
const VERSION: u32 = 1;
const MOST_ATTEMPTS: usize = 2000;
const MOST_BYTES: u64 = 128 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    traceur_attempts: u32,
    scene: PathBuf,
}

/// One attempt from Play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordedAttempt {
    /// Seconds since the game started.
    pub time: f32,
    /// Who tried.
    pub character: String,
    /// What the probe saw.
    pub record: ProbeRecord,
}

/// The attempts of the last run.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// The scene that was played.
    pub scene: PathBuf,
    /// Its attempts, oldest first.
    pub attempts: Vec<RecordedAttempt>,
    /// The line at which the file is cut off or damaged. The attempts before it are whole.
    pub damaged_at: Option<usize>,
}

/// Why a recording cannot be shown.
#[derive(Debug, Error)]
#[allow(missing_docs)]
pub enum RecordingError {
    #[error("The recording cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("The file is not a Traceur recording; press Play to make a new one")]
    Foreign,
    #[error("The recording is of version {0}, and this Traceur reads version {VERSION}; press Play to make a new one")]
    Version(u32),
}

impl Recording {
    /// Whether it has as many attempts as are recorded, and so lacks any later ones.
    pub fn is_full(&self) -> bool {
        self.attempts.len() >= MOST_ATTEMPTS
    }

    /// Reads as much of a recording as is whole.
    pub fn read(path: &Path) -> Result<Self, RecordingError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
        let mut lines = bytes.trim_ascii_end().split(|&byte| byte == b'\n');
        let header = lines.next().and_then(|line| serde_json::from_slice::<Header>(line).ok());
        let header = header.ok_or(RecordingError::Foreign)?;
        if header.traceur_attempts != VERSION {
            return Err(RecordingError::Version(header.traceur_attempts));
        }
        let mut recording = Self { scene: header.scene, attempts: Vec::new(), damaged_at: None };
        for (index, line) in lines.take(MOST_ATTEMPTS).enumerate() {
            let Ok(attempt) = serde_json::from_slice(line) else {
                recording.damaged_at = Some(index + 2);
                break;
            };
            recording.attempts.push(attempt);
        }
        Ok(recording)
    }
}

/// There is one file, and so one writer for the process.
static RECORDER: Mutex<AttemptWriter> = Mutex::new(AttemptWriter { file: None, written: 0 });

pub(crate) fn start_recording(scene: &Path) {
    RECORDER.lock().start(scene);
}

/// Does nothing unless recording has started.
pub(crate) fn record(time: f32, character: &str, record: &ProbeRecord) {
    RECORDER.lock().record(time, character, record);
}

struct AttemptWriter {
    file: Option<File>,
    written: usize,
}

impl AttemptWriter {
    fn start(&mut self, scene: &Path) {
        let path = Path::new(RECORDING_PATH);
        match path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(path)) {
            Ok(file) => self.file = Some(file),
            Err(error) => {
                Log::warn(format!("Attempts are not recorded, since {RECORDING_PATH} cannot be written: {error}"))
            }
        }
        self.write(&Header { traceur_attempts: VERSION, scene: scene.to_owned() });
    }

    fn record(&mut self, time: f32, character: &str, record: &ProbeRecord) {
        if self.file.is_some() && self.written < MOST_ATTEMPTS {
            self.written += 1;
            self.write(&RecordedAttempt { time, character: character.to_owned(), record: record.clone() });
        }
    }

    /// Each line is written whole and at once, since Stop kills the game without warning.
    fn write(&mut self, value: &impl Serialize) {
        let Some(file) = &mut self.file else { return };
        let line = serde_json::to_string(value).map_err(io::Error::from);
        if let Err(error) = line.and_then(|line| file.write_all((line + "\n").as_bytes())) {
            Log::warn(format!("Recording attempts has stopped: {error}"));
            self.file = None;
        }
    }
}
