//! What game code can read of a character.

use crate::{
    data::{Name, read_optional_name},
    math::Vec3,
    sim::{Id, motor::Mode},
};
use serde::{Deserialize, Serialize};

/// A character's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(default)]
pub struct Status {
    /// Health left, in points.
    pub health: u32,
    /// How it is moving.
    pub mode: Mode,
    /// Its feet, in the world.
    pub position: Vec3,
    /// Its facing, in radians to the left of +Z.
    pub yaw: f32,
    /// Its velocity in the world, in metres a second.
    pub velocity: Vec3,
    /// What it is up to, if it is an enemy.
    pub enemy: Option<EnemyStatus>,
    /// The name of the action under way, such as `vault`, `jump` or `attack`.
    #[serde(deserialize_with = "read_optional_name")]
    pub action: Option<Name>,
    /// How far that action's clip has played, in the clip's own seconds.
    pub clip_time: f32,
    /// The height of its capsule, in metres. A crouch or a slide makes that less than its Motor's.
    pub height: f32,
    /// The team that it is on, if any.
    #[serde(deserialize_with = "read_optional_name")]
    pub team: Option<Name>,
    /// The level direction that the last damage came from, if a blow or a shot dealt it.
    pub hurt_from: Option<Vec3>,
    /// Whom it is fighting, or is locked on to.
    pub target: Option<Id>,
}

/// What an enemy is up to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EnemyStatus {
    /// Its state.
    pub state: EnemyState,
    /// What is moving it.
    pub driver: Driver,
    /// Where it wants to be.
    pub destination: Option<Vec3>,
    /// How near it is to being sure of an intruder, from 0 to 1.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub suspicion: f32,
    /// Whether it is taking aim or firing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_aiming: bool,
}

fn is_zero(value: &f32) -> bool {
    *value == 0.0
}

impl EnemyStatus {
    /// For a controller of your own to show.
    pub fn new(state: EnemyState, driver: Driver, destination: Option<Vec3>) -> Self {
        Self { state, driver, destination, suspicion: 0.0, is_aiming: false }
    }
}

/// The states of an enemy.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum_macros::AsRefStr, strum_macros::VariantNames, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum EnemyState {
    /// Standing.
    Idle,
    /// Strolling to random points, or pausing at one.
    Wander,
    /// Going round its patrol points.
    Patrol,
    /// Pursuing a target, or going to where it last saw one.
    Targeting,
    /// Playing one attack.
    Attack,
    /// Dead.
    Dead,
    /// Going to a point, following or standing, as game code has ordered.
    Ordered,
    /// Looking at something that it has half seen or heard, or going to look.
    Suspicious,
    /// Searching round the place where it lost someone, or found nobody.
    Searching,
}

/// What is moving an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Driver {
    /// It follows its path over the navmesh.
    Agent,
    /// It is in a jump, a fall or a vault.
    Controller,
}
