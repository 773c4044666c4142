//! The script through which game code drives a character and reads its state.

use super::{Alert, Damage};
use crate::{math::Vec3, settings::prelude::*};
use serde::Serialize;

/// Makes a kinematic rigid body a character. It needs a Motor beside it, and a capsule collider
/// as a child. The node's origin is at the feet, and it faces +Z.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b702")]
#[visit(optional)]
pub struct Character {
    /// Health at the start, in points. The character dies at 0.
    #[reflect(min_value = 1.0, max_value = 1000000000.0)]
    pub health: InheritableVariable<u32>,
    /// What the character wants to do. The Player script writes it from the keys.
    #[visit(skip)]
    #[reflect(hidden)]
    pub intent: Intent,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) status: Status,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) orders: Vec<Order>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) vetoes: Vec<String>,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            health: 100.into(),
            intent: Intent::default(),
            status: Status::default(),
            orders: Vec::new(),
            vetoes: Vec::new(),
        }
    }
}

impl Character {
    /// The character's state after the last tick.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Presses a button for it.
    pub fn press(&mut self, press: Press) {
        self.orders.push(Order::Press(press));
    }

    /// Puts its feet at a world position, at rest, and ends whatever it was doing.
    pub fn teleport(&mut self, position: Vec3) {
        self.orders.push(Order::Teleport(position));
    }

    /// Sets its velocity over the ground. It then speeds up or brakes toward its intent as usual.
    pub fn push(&mut self, velocity: Vec3) {
        self.orders.push(Order::Push(velocity));
    }

    /// Hurts it, as sending it the [`Damage`] message does.
    pub fn damage(&mut self, damage: Damage) {
        self.orders.push(Order::Damage(damage));
    }

    /// Forbids vaults until [`Self::lift_veto`] is called with the same cause, such as
    /// "stamina". The cause appears in the refusal.
    pub fn veto(&mut self, cause: &str) {
        self.lift_veto(cause);
        self.vetoes.push(cause.to_owned());
    }

    /// Ends one veto. Others stay in force.
    pub fn lift_veto(&mut self, cause: &str) {
        self.vetoes.retain(|veto| veto != cause);
    }
}

/// What a character is asked to keep doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// The world direction to move in. Length 1 is a full run.
    pub movement: Vec3,
    /// Whether a player aims its weapon.
    pub aim: bool,
}

/// A button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Press {
    /// Vault, or say why not.
    Vault,
    /// Vault if possible, and jump otherwise.
    Jump,
    /// Use the weapon that a player holds.
    Fire,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Order {
    Press(Press),
    Teleport(Vec3),
    Push(Vec3),
    Damage(Damage),
    Alert(Alert),
}

/// How the motor is moving a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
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
}

/// A character's state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// Health left, in points.
    pub health: u32,
    /// How it is moving.
    pub mode: Mode,
    /// Its feet, in the world. In a crowd, the node of an enemy that is far or unseen may trail this.
    pub position: Vec3,
    /// Its facing, in radians to the left of +Z.
    pub yaw: f32,
    /// Its velocity in the world, in metres a second.
    pub velocity: Vec3,
    /// Whether a vault has control of it.
    pub vaulting: bool,
    /// What it is up to, if it is an enemy.
    pub enemy: Option<EnemyStatus>,
}

/// What an enemy is up to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EnemyStatus {
    /// Its state.
    pub state: EnemyState,
    /// What is moving it.
    pub driver: Driver,
    /// Where it wants to be.
    pub destination: Option<Vec3>,
}

/// The states of an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum_macros::AsRefStr)]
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
}

/// What is moving an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Driver {
    /// It follows its path over the navmesh.
    Agent,
    /// It is in a jump, a fall or a vault.
    Controller,
}
