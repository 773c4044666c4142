//! Makes a body deadly that something other than the kit drives.

use crate::settings::prelude::*;

settings! {
    /// Put on a body that an animation, a velocity or a script of yours moves, and it kills whomever it leaves no room.
    pub struct Crusher("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b77a") {
        /// Clear this and they leave unhurt by the nearest way out.
        enabled: bool = true,
    }
}
