//! The file through which the editor has Play, which is another process, start somewhere else.

use crate::math::Vec3;
use serde::{Deserialize, Serialize};
use std::{fs, io, path::Path};

/// Where the file is, from the project's root.
const PATH: &str = ".traceur/start.json";

/// Where the player is to be at the start of the next Play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayStart {
    /// Its feet.
    pub position: Vec3,
    /// Its facing.
    pub yaw: f32,
}

impl PlayStart {
    /// Leaves it for the game.
    pub fn write(&self) -> io::Result<()> {
        Path::new(PATH).parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(PATH, serde_json::to_vec(self)?)
    }

    /// Takes what has been left, so that it serves one Play only.
    pub fn take() -> Option<Self> {
        let bytes = fs::read(PATH).ok()?;
        fs::remove_file(PATH).ok()?;
        serde_json::from_slice(&bytes).ok()
    }
}
