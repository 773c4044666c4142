//! Why a vault did not happen.

use crate::sim::{character::Refused, collision::NodeName};
use serde::{Deserialize, Serialize};
use thiserror::Error;

/// Why a vault did not happen. It prints as a sentence.
#[derive(
    Clone, Debug, PartialEq, Error, Serialize, Deserialize, strum_macros::IntoStaticStr, strum_macros::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Refusal {
    #[error("There is nothing to vault within {reach:.2} m")]
    NoObstacle { reach: f32 },
    #[error("{node} is {} m high; a vault needs at least {limit:.2} m", beyond(*.height, *.limit, 2))]
    TooLow { node: NodeName, height: f32, limit: f32 },
    #[error("{node} is {}{} m high; the limit is {limit:.2} m", more_than(*.at_least), beyond(*.height, *.limit, 2))]
    TooHigh { node: NodeName, height: f32, at_least: bool, limit: f32 },
    #[error("{node} is {}{} m deep; the limit is {limit:.2} m", more_than(*.at_least), beyond(*.depth, *.limit, 2))]
    TooDeep { node: NodeName, depth: f32, at_least: bool, limit: f32 },
    #[error("{node} is approached {}° off square; the limit is {limit:.0}°", beyond(*.angle, *.limit, 0))]
    BadAngle { node: NodeName, angle: f32, limit: f32 },
    #[error("The top of {node} slopes {}°; the limit is {limit:.0}°", beyond(*.slope, *.limit, 0))]
    SteepTop { node: NodeName, slope: f32, limit: f32 },
    #[error("There is no ground within {reach:.2} m below the far side of {node}")]
    NoLanding { node: NodeName, reach: f32 },
    #[error("The landing on {node} slopes {}°; the limit is {limit:.0}°", beyond(*.slope, *.limit, 0))]
    #[strum(serialize = "no_landing")]
    SteepLanding { node: NodeName, slope: f32, limit: f32 },
    #[error("The landing on {node} is {} m {} the feet; the limit is {limit:.2} m", beyond(.height.abs(), *.limit, 2), if *.height < 0.0 { "below" } else { "above" })]
    LandingHeight { node: NodeName, height: f32, limit: f32 },
    #[error("{node} leaves no room above the top")]
    NoHeadroom { node: NodeName },
    #[error("{node} is in the way of the {part}")]
    PathBlocked { node: NodeName, part: String },
    #[error("{node} leaves no room to stand at the landing")]
    LandingBlocked { node: NodeName },
    #[error("{node} is {height:.2} m high and {depth:.2} m deep, which no move in Vaulter > Moves suits")]
    NoMove { node: NodeName, height: f32, depth: f32 },
    #[error("{node} has a No Vault script")]
    Forbidden { node: NodeName },
    #[error("Vaulting is forbidden by {cause}")]
    #[strum(serialize = "forbidden")]
    Vetoed { cause: String },
    #[error("The character has no Vaulter with a usable clip")]
    #[strum(serialize = "forbidden")]
    Unable,
    #[error("The character is {0}")]
    Busy(Busy),
    #[error("{node} is {} m deep; standing on it needs {limit:.2} m", beyond(*.depth, *.limit, 2))]
    TooNarrow { node: NodeName, depth: f32, limit: f32 },
}

/// What keeps a character from starting a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum_macros::Display)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Busy {
    #[strum(to_string = "already vaulting")]
    Vaulting,
    #[strum(to_string = "in the air")]
    Airborne,
    #[strum(to_string = "dead")]
    Dead,
    #[strum(to_string = "in another move")]
    Acting,
}

fn more_than(at_least: bool) -> &'static str {
    if at_least { "more than " } else { "" }
}

/// A measure, with one more decimal place if it would otherwise read the same as its limit.
fn beyond(measure: f32, limit: f32, places: usize) -> String {
    let places = places + usize::from(format!("{measure:.places$}") == format!("{limit:.places$}"));
    format!("{measure:.places$}")
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        Self { node: refusal.node().cloned(), ..Self::new(refusal.reason(), &refusal) }
    }
}

impl Refusal {
    /// The word for it in traces and events.
    pub fn reason(&self) -> &'static str {
        self.into()
    }

    /// The node that caused it.
    pub fn node(&self) -> Option<&NodeName> {
        match self {
            Self::TooLow { node, .. }
            | Self::TooHigh { node, .. }
            | Self::TooDeep { node, .. }
            | Self::TooNarrow { node, .. }
            | Self::BadAngle { node, .. }
            | Self::SteepTop { node, .. }
            | Self::NoLanding { node, .. }
            | Self::SteepLanding { node, .. }
            | Self::LandingHeight { node, .. }
            | Self::NoHeadroom { node }
            | Self::PathBlocked { node, .. }
            | Self::NoMove { node, .. }
            | Self::LandingBlocked { node }
            | Self::Forbidden { node } => Some(node),
            Self::NoObstacle { .. } | Self::Vetoed { .. } | Self::Unable | Self::Busy(_) => None,
        }
    }

    /// By how many metres a length missed its limit, where that is known.
    pub fn missed_by(&self) -> Option<f32> {
        match *self {
            Self::TooLow { height, limit, .. } => Some(limit - height),
            Self::TooHigh { height, limit, at_least: false, .. } => Some(height - limit),
            Self::TooDeep { depth, limit, at_least: false, .. } => Some(depth - limit),
            Self::LandingHeight { height, limit, .. } => Some(height.abs() - limit),
            _ => None,
        }
    }
}
