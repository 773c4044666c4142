//! The file of a recording: a line of text with its version, and then parts.
//!
//! A part is a byte for its kind, four for its length, and that many of zlib. Each is whole in itself, since Stop kills the
//! game without warning.

use super::{Keyframe, Member, Tick, keyframe::unpack};
use crate::data::decode;
use flate2::{Compression, write::ZlibEncoder};
use fyrox::{core::pool::Handle, scene::node::Node};
use serde::{Deserialize, Serialize};
use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};
use thiserror::Error;

/// Where Play records its first scene, from the project's root.
pub const PLAY_RECORDING_PATH: &str = ".traceur/play.recording";
const TITLE: &str = "Traceur recording ";
/// A field that is added to any part needs `#[serde(default)]`, so that older recordings still open.
const VERSION: u32 = 2;
pub(super) const MOST_BYTES: u64 = 512 << 20;
/// An hour at 60 a second.
pub(super) const MOST_TICKS: usize = 216_000;

#[derive(Clone, Copy, strum_macros::FromRepr)]
#[repr(u8)]
pub(super) enum Part {
    Setting,
    Scene,
    Member,
    /// That of the next keyframe.
    Snapshot,
    Keyframe,
    Ticks,
    /// The last part of a recording that has reached a limit, which it names.
    Full,
}

/// What was played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setting {
    /// The scene's path from the project's root.
    pub scene: PathBuf,
    /// The player had it to itself.
    pub is_alone: bool,
}

/// As much of a recording as is whole. It has at least one keyframe.
#[derive(Debug, Default)]
pub struct PlayRecording {
    /// What was played.
    pub setting: Setting,
    /// The scene's file as it was then, or nothing.
    pub scene: Vec<u8>,
    /// Its characters, in the order in which they came.
    pub members: Vec<Member>,
    /// Its keyframes, in order.
    pub keyframes: Vec<Keyframe>,
    /// Its ticks.
    pub ticks: Vec<Tick>,
    /// The game's seconds after each number of ticks, from none on.
    pub times: Vec<f64>,
    /// Whether the file goes on with something that cannot be read.
    pub is_damaged: bool,
    /// Whether it ends in the middle of a part, as it may when the game is killed.
    pub is_cut_off: bool,
    /// The limit at which recording stopped, if the game went on.
    pub limit: Option<String>,
}

/// Why a recording cannot be opened.
#[derive(Debug, Error)]
#[allow(missing_docs)]
pub enum PlayRecordingError {
    #[error("the recording cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("the file is not a Traceur recording")]
    Foreign,
    #[error("the recording is of version {0}, and this Traceur reads up to version {VERSION}")]
    Version(u32),
    #[error("the recording is larger than {} MiB", (2 * MOST_BYTES) >> 20)]
    TooLarge,
    #[error("the recording is cut off or damaged before its first tick")]
    Empty,
}

/// The file of the scene that Play came to after some others.
pub(super) fn play_file(others: usize) -> PathBuf {
    let first = Path::new(PLAY_RECORDING_PATH);
    if others == 0 { first.to_owned() } else { first.with_extension(format!("{}.recording", others + 1)) }
}

pub(super) fn write_title(file: &mut impl Write) -> io::Result<()> {
    writeln!(file, "{TITLE}{VERSION}")
}

/// Returns how many bytes that took.
pub(super) fn write_part(file: &mut impl Write, part: Part, content: &[u8]) -> io::Result<usize> {
    let mut packer = ZlibEncoder::new(vec![part as u8, 0, 0, 0, 0], Compression::new(2));
    packer.write_all(content)?;
    let mut bytes = packer.finish()?;
    let length = u32::try_from(bytes.len() - 5).map_err(io::Error::other)?;
    bytes[1..5].copy_from_slice(&length.to_le_bytes());
    file.write_all(&bytes).map(|()| bytes.len())
}

impl PlayRecording {
    /// The files of the last Play in a project, one for each scene.
    pub fn files_of_play(root: &Path) -> Vec<PathBuf> {
        (0..).map(|others| root.join(play_file(others))).take_while(|file| file.is_file()).collect()
    }

    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self, PlayRecordingError> {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        // The part that takes a recording past its limit is still written.
        if file.metadata()?.len() > 2 * MOST_BYTES {
            return Err(PlayRecordingError::TooLarge);
        }
        file.take(2 * MOST_BYTES).read_to_end(&mut bytes)?;
        let title = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        let version = str::from_utf8(title).ok().and_then(|title| title.strip_prefix(TITLE)?.trim().parse().ok());
        if let version @ 3.. = version.ok_or(PlayRecordingError::Foreign)? {
            return Err(PlayRecordingError::Version(version));
        }
        let (mut recording, mut rest, mut snapshot) = (Self::default(), &bytes[title.len()..], &[][..]);
        recording.times.push(0.0);
        // A last part that is cut short is what a kill leaves, and no damage.
        while !recording.is_damaged
            && let Some((&[kind, length @ ..], after)) = rest.split_first_chunk::<5>()
            && let Some((content, after)) = after.split_at_checked(u32::from_le_bytes(length) as usize)
        {
            recording.is_damaged = recording.add(kind, content, &mut snapshot).is_err();
            rest = after;
        }
        recording.is_cut_off = !rest.is_empty() || !snapshot.is_empty();
        let has_begun = recording.keyframes.first().is_some_and(|first| first.tick == 0) && !recording.ticks.is_empty();
        has_begun.then_some(recording).ok_or(PlayRecordingError::Empty)
    }

    /// Its length in the game's seconds.
    pub fn seconds(&self) -> f64 {
        self.times[self.ticks.len()]
    }

    /// The number of ticks that comes nearest to a time.
    pub fn tick_at(&self, time: f64) -> usize {
        let after = self.times.partition_point(|&own| own < time).clamp(1, self.ticks.len());
        after - usize::from(time - self.times[after - 1] < self.times[after] - time)
    }

    /// The character that had a node after some number of ticks.
    pub fn member(&self, node: Handle<Node>, tick: usize) -> Option<&Member> {
        self.members.iter().rev().find(|member| member.node == node && member.joined <= tick)
    }

    /// The last keyframe at or before some number of ticks.
    pub fn keyframe_at(&self, tick: usize) -> &Keyframe {
        &self.keyframes[self.keyframes.partition_point(|own| own.tick <= tick).max(1) - 1]
    }

    fn add<'a>(&mut self, kind: u8, content: &'a [u8], snapshot: &mut &'a [u8]) -> Result<(), String> {
        match Part::from_repr(kind).ok_or("an unknown part")? {
            Part::Setting => self.setting = decode(&unpack(content)?)?,
            Part::Scene => self.scene = unpack(content)?,
            Part::Member => self.members.push(decode(&unpack(content)?)?),
            Part::Snapshot if !snapshot.is_empty() => return Err("a snapshot with no keyframe".to_owned()),
            Part::Snapshot => *snapshot = content,
            Part::Full => self.limit = Some(decode(&unpack(content)?)?),
            Part::Keyframe => {
                let keyframe: Keyframe = decode(&unpack(content)?)?;
                (keyframe.tick == self.ticks.len()).then_some(()).ok_or("a keyframe out of place")?;
                self.keyframes.push(Keyframe { snapshot: std::mem::take(snapshot).to_vec(), ..keyframe });
            }
            Part::Ticks => {
                for tick in decode::<Vec<Tick>>(&unpack(content)?)? {
                    let is_sound = tick.dt > 0.0 && tick.dt.is_finite() && (0.0..=10.0).contains(&tick.rate);
                    is_sound.then_some(()).ok_or("a tick of no length")?;
                    self.times.push(self.seconds() + f64::from(tick.dt * tick.rate));
                    self.ticks.push(tick);
                }
            }
        }
        Ok(())
    }
}
