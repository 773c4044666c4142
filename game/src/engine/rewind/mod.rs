//! Records what a scene's characters are given in each tick, and a snapshot each second, so that it can be played again.

mod file;
mod inputs;
mod keyframe;
mod marks;
mod play;
mod recorder;
mod renaming;
mod tap;

pub use file::{PLAY_RECORDING_PATH, PlayRecording, PlayRecordingError, Setting};
pub use inputs::{Given, Switch, Tick};
pub use keyframe::{Keyframe, Member, Placed, Sighting};
pub use marks::Mark;
pub(crate) use play::{PlayRecorder, name_scene};
pub use recorder::Recorder;
pub use renaming::Renaming;
pub use tap::Tap;
