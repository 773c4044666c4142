//! What can be wrong with how a character is put together.

use crate::settings::Correction;
use thiserror::Error;

/// A mistake in a character's set-up, with its remedy. The game logs these and the panel lists them.
#[derive(Clone, Debug, PartialEq, Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Fault {
    #[error("it is not a rigid body; put the character's scripts on a kinematic Rigid Body")]
    NoBody,
    #[error("its Body Type is not Kinematic Position Based; set it so")]
    NotKinematic,
    #[error("it has no collider; add a capsule Collider as its child")]
    NoCollider,
    #[error("its {script} script needs {needs} beside it; add that script")]
    MissingScript { script: &'static str, needs: &'static str },
    #[error("it has no Animation Player below it; add an animated model as its child")]
    NoAnimationPlayer,
    #[error("its model has no bone \"{name}\"; correct Animator > Bones > {setting}")]
    MissingBone { name: String, setting: &'static str },
    #[error(
        "bone \"{name}\" does not hang from the two bones named for its limb; correct Animator > Bones > {setting}"
    )]
    NotALimb { name: String, setting: &'static str },
    #[error("its Animation Player has no clip \"{name}\"; add the clip or correct {setting}")]
    MissingClip { name: String, setting: String },
    #[error(
        "clip \"{clip}\" is {seconds:.0} s long, and the limit is {limit:.0} s; shorten it in the Animation Editor"
    )]
    LongClip { clip: String, seconds: f32, limit: f32 },
    #[error("the file of its clips cannot be loaded; import the character again")]
    NoClipLibrary,
    #[error("clip \"{clip}\" has no signal \"{signal}\"; add it in the Animation Editor")]
    MissingSignal { clip: String, signal: String },
    #[error("clip \"{clip}\" has signals out of order; in the Animation Editor, {rule}")]
    SignalOrder { clip: String, rule: &'static str },
    #[error(
        "it cannot do \"{clip}\", since its {part} would go through the obstacle; correct the box in that row of Moves, or give the row a clip for this body"
    )]
    Misfit { clip: String, part: &'static str },
    #[error("its skeleton has no socket \"{0}\"; add a Pivot of that name to the hand bone, or correct Melee > Socket")]
    MissingSocket(String),
    #[error("Melee > {0} is empty, so it cannot attack from there; add an attack")]
    EmptyList(&'static str),
    #[error("two attacks are named \"{0}\"; rename one")]
    RepeatedName(String),
    #[error("attack \"{attack}\" has {damages} Damages and its clip has {windows} Hit spans; give it one for each")]
    DamageCount { attack: String, damages: usize, windows: usize },
    #[error("{script} > {correction}")]
    OutOfRange { script: &'static str, correction: Correction },
    #[error("{0}")]
    Contradiction(&'static str),
    #[error("{0}")]
    Other(String),
}
