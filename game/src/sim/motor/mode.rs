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
