//! One row of the table of colliders.

use super::{AreaTerms, Bits, NodeName};
use crate::{
    math::{Isometry, Vec3},
    sim::{Id, collision::shapes::CollisionShape},
};
use std::sync::Arc;

/// A collider as it was read from the scene.
#[derive(Clone, Debug, Default)]
pub(crate) struct ColliderData {
    pub id: Id,
    pub body: Id,
    /// Its body's, which is what a designer calls it.
    pub name: Arc<str>,
    pub traits: ColliderTraits,
    pub pose: Isometry,
    pub body_pose: Isometry,
    /// Where [`ColliderTraits::platform`] was.
    pub platform_pose: Isometry,
    pub shapes: Arc<[CollisionShape]>,
}

/// All of a collider but its shape and its place.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ColliderTraits {
    pub bits: Bits,
    pub is_static: bool,
    /// The node that forbids vaulting it.
    pub no_vault: Option<NodeName>,
    pub rung_spacing: Option<f32>,
    /// Whether it has a Keep Out script, which a piece may switch.
    pub has_keep_out: bool,
    pub area: Option<Arc<AreaTerms>>,
    /// What it is made of.
    pub surface: Option<Arc<str>>,
    /// It kills whomever it leaves no room.
    pub crushes: bool,
    /// The character that it is a part of.
    pub owner: Id,
    /// The piece that moves it.
    pub platform: Id,
    pub dynamics: Option<Dynamics>,
}

/// What a collider of a loose body has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dynamics {
    pub density: f32,
    /// What its body weighs on top of its colliders, in kilograms.
    pub body_mass: f32,
    pub velocity: Vec3,
    pub spin: Vec3,
}

/// A collider where it is now.
#[derive(Clone, Debug)]
pub(crate) struct PlacedCollider {
    pub data: Arc<ColliderData>,
    /// From where it was read to where it is. The shapes are always made from those that were read, so nothing drifts.
    pub motion: Isometry,
    pub pose: Isometry,
    pub shapes: Arc<[CollisionShape]>,
    pub bits: Bits,
    /// Whether it has moved since it was added, or is of a body that can.
    pub can_move: bool,
}

impl PlacedCollider {
    pub fn new(data: Arc<ColliderData>) -> Self {
        let can_move = !data.traits.is_static || data.traits.platform.is_some();
        let (pose, shapes, bits) = (data.pose, data.shapes.clone(), data.traits.bits);
        Self { data, motion: Isometry::identity(), pose, shapes, bits, can_move }
    }

    pub fn id(&self) -> Id {
        self.data.id
    }

    /// Whether it is of a loose body that is on the move.
    pub fn is_flying_loose(&self) -> bool {
        self.data.traits.dynamics.is_some_and(|own| own.velocity.norm_squared() > 0.04)
    }

    pub fn body_pose(&self) -> Isometry {
        self.motion * self.data.body_pose
    }

    pub fn moved(&self, motion: Isometry) -> Self {
        Self { motion, pose: motion * self.data.pose, can_move: true, ..self.clone() }.reshaped()
    }

    pub fn with_bits(&self, bits: Bits) -> Self {
        Self { bits, ..self.clone() }.reshaped()
    }

    fn reshaped(self) -> Self {
        let shapes = self.data.shapes.iter().filter_map(|shape| shape.moved(&self.motion, self.bits));
        Self { shapes: shapes.collect(), ..self }
    }
}
