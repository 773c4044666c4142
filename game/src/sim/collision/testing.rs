//! Levels of boxes, for tests that need no engine.

use super::{Blocks, ColliderData, ColliderEdit, ColliderTraits, Colliders};
use crate::{
    math::{Isometry, Vec3},
    sim::{
        Id,
        collision::shapes::{CollisionShape, Convex, Cuboid, Form},
    },
};

#[derive(Clone, Default)]
pub(crate) struct Boxes(pub Vec<ColliderEdit>);

impl Boxes {
    /// A floor of 20 m by 20 m, whose top is at height 0.
    pub fn flat() -> Self {
        Self::default().slab([-10.0, -1.0, -10.0], [10.0, 0.0, 10.0])
    }

    /// Adds a box between two corners.
    pub fn slab(self, low: [f32; 3], high: [f32; 3]) -> Self {
        self.leaning(low, high, 0.0)
    }

    /// The same, turned about its X axis by some degrees.
    pub fn leaning(mut self, low: [f32; 3], high: [f32; 3], degrees: f32) -> Self {
        let (low, high, id) = (Vec3::from(low), Vec3::from(high), Id::new(self.0.len() as u32, 1));
        let pose = Isometry::new((low + high) / 2.0, Vec3::x() * degrees.to_radians());
        let traits = ColliderTraits { bits: Blocks::bits(None), is_static: true, ..ColliderTraits::default() };
        let form = Form::Convex(Convex::Cuboid(Cuboid { half_size: (high - low) / 2.0 }), pose);
        let shapes = CollisionShape::new(id, traits.bits, form).into_iter().collect();
        let data = ColliderData { id, body: id, traits, pose, body_pose: pose, shapes, ..ColliderData::default() };
        self.0.push(ColliderEdit::Put(data.into()));
        self
    }

    pub fn colliders(&self) -> Colliders {
        let mut colliders = Colliders::default();
        colliders.edit(&self.0);
        colliders.begin_step(None);
        colliders
    }
}
