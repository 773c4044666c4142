//! All that one probe cast, measured and concluded.

use super::Refusal;
use crate::{
    math::{Vec3, flat},
    sim::{
        character::{VaultKind, VaultTargets},
        collision::shapes::Capsule,
        motor::Body,
    },
};
use serde::{Deserialize, Serialize};

/// Where a character stands, which way it faces and how fast it is going.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stance {
    /// Its feet.
    pub feet: Vec3,
    /// Its facing, in radians.
    pub yaw: f32,
    /// Its speed over the ground.
    pub speed: f32,
}

impl Stance {
    /// A body's stance now.
    pub fn of(body: &Body) -> Self {
        Self { feet: body.position, yaw: body.yaw, speed: flat(body.velocity).norm() }
    }
}

/// The step of the probe that made a cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Stage {
    Find,
    Measure,
    Land,
    Clear,
}

/// One cast.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cast {
    /// The step that made it.
    pub stage: Stage,
    /// Its shape where it started. A ray has no radius.
    pub shape: Capsule,
    /// How far it got.
    pub travel: Vec3,
    /// What it touched.
    pub contact: Option<Vec3>,
}

/// What the probe measured before it stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measurements {
    /// Degrees off square to the face.
    pub angle: Option<f32>,
    /// The top's height above the feet.
    pub height: Option<f32>,
    /// The top's depth along the path.
    pub depth: Option<f32>,
    /// The top's slope in degrees.
    pub slope: Option<f32>,
    /// The landing's height above the feet.
    pub landing_height: Option<f32>,
}

/// All that one probe cast, measured and concluded. The game and the editor draw the same record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProbeRecord {
    /// Where the character was.
    pub stance: Stance,
    /// Whether it went on to try a mantle.
    pub kind: VaultKind,
    /// Every cast, in order.
    pub casts: Vec<Cast>,
    /// The first impact on the obstacle.
    pub impact: Option<Vec3>,
    /// Points found on the top.
    pub samples: Vec<Vec3>,
    /// The sizes.
    pub measurements: Measurements,
    /// The warp targets, if it got that far.
    pub targets: Option<VaultTargets>,
    /// The root's path as the clip has it.
    pub authored_path: Vec<Vec3>,
    /// The root's path once warped.
    pub warped_path: Vec<Vec3>,
    /// The obstacle's name and the clip's, or why there is no vault.
    pub verdict: Result<(String, String), Refusal>,
}

impl ProbeRecord {
    /// A record of an attempt that was refused before any cast.
    pub fn refused(stance: Stance, refusal: Refusal) -> Self {
        Self {
            stance,
            kind: VaultKind::Vault,
            casts: Vec::new(),
            impact: None,
            samples: Vec::new(),
            measurements: Measurements::default(),
            targets: None,
            authored_path: Vec::new(),
            warped_path: Vec::new(),
            verdict: Err(refusal),
        }
    }

    /// The verdict as a sentence.
    pub fn sentence(&self) -> String {
        match &self.verdict {
            Ok((obstacle, clip)) if self.kind == VaultKind::Mantle => {
                format!("{obstacle} can be mantled, with the clip \"{clip}\"")
            }
            Ok((obstacle, clip)) => format!("{obstacle} can be vaulted, with the clip \"{clip}\""),
            Err(refusal) => refusal.to_string(),
        }
    }
}
