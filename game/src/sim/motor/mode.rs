use serde::{Deserialize, Serialize};

/// How the motor is moving a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// On the ground.
    #[default]
    Walking,
    /// In the air under gravity.
    Falling,
    /// Carried by an animation, with collision off.
    Flying,
    /// Holding on to a ledge or a ladder, with collision on.
    Climbing,
}

impl Mode {
    /// Whether a move carries the body along a path of its own, from which nobody can shove it.
    pub(crate) fn is_on_a_path(self) -> bool {
        matches!(self, Self::Flying | Self::Climbing)
    }
}
