use super::{Clip, Posture};

/// What a body is doing, as far as its pose goes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Performance<'a> {
    /// Standing or moving on the ground, perhaps with a clip to stand in other than the idle.
    Grounded(Option<&'a Clip>),
    /// In the air.
    Airborne,
    /// Playing a clip that an action has chosen, at a clip time. It only poses: its root motion and spans are not used.
    Clip(&'a Clip, f32),
    /// The same, with its feet on the ground.
    GroundedClip(&'a Clip, f32),
    /// Dead.
    Dead,
    /// Standing or moving on the ground in a posture of a move's own.
    Postured(&'a Posture),
    /// Like [`Self::Clip`], for a clip that loops. The time may run either way, and past either end.
    Loop(&'a Clip, f32),
    /// Thrown down, as a ragdoll that follows the capsule.
    Limp,
    /// Getting up after that, with how far it has got, from 0 to 1. The clips are from the back, and from the front.
    GettingUp(&'a [Clip; 2], f32),
}
