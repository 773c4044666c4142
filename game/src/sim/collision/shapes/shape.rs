//! The shapes that casts meet.

use super::{Convex, Cuboid, Hit, PlacedMesh, Sweep, of_shape};
use crate::{
    math::{Isometry, Vec3, unplace},
    sim::{
        Id,
        collision::{Bits, KEEPS_OUT},
    },
};
use parry3d::{bounding_volume::Aabb, shape::SharedShape};

/// Nothing is solid further than this from the origin, where the squares of sizes would overflow.
const FURTHEST: f32 = 1e12;

/// One shape of a collider, in the world.
#[derive(Clone, Debug)]
pub(crate) struct CollisionShape {
    pub collider: Id,
    /// The centre and half size of the box round it.
    pub bounds: (Vec3, Vec3),
    /// What it is in the way of.
    pub blocks: Bits,
    form: Form,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Convex(Convex, Isometry),
    Mesh(PlacedMesh),
}

impl CollisionShape {
    /// A box that no navmesh is to cover.
    pub fn keeping_out(owner: Id, frame: Isometry, half_size: Vec3) -> Option<Self> {
        Self::new(owner, KEEPS_OUT, Form::Convex(Convex::Cuboid(Cuboid { half_size }), frame))
    }

    /// In cubic metres. That of a mesh is a low guess.
    pub fn volume(&self) -> f32 {
        match &self.form {
            Form::Convex(convex, _) => convex.with_shape(|shape| shape.mass_properties(1.0).mass()),
            Form::Mesh(_) => self.bounds.1.product(),
        }
    }

    /// The same somewhere else, and with other bits.
    pub fn moved(&self, motion: &Isometry, blocks: Bits) -> Option<Self> {
        let form = match &self.form {
            Form::Convex(convex, frame) => Form::Convex(convex.clone(), motion * frame),
            Form::Mesh(mesh) => Form::Mesh(mesh.moved(motion)),
        };
        Self::new(self.collider, blocks, form)
    }

    /// None if it is too far out to be solid.
    pub fn new(collider: Id, blocks: Bits, form: Form) -> Option<Self> {
        let bounds = match &form {
            Form::Mesh(mesh) => mesh.bounds(),
            Form::Convex(convex, frame) => {
                let bounds = convex.with_shape(|shape| shape.compute_aabb(&(*frame).into()));
                (bounds.center().into(), bounds.half_extents().into())
            }
        };
        let is_sound = bounds.0.iter().chain(&bounds.1).all(|value: &f32| value.abs() < FURTHEST);
        is_sound.then_some(Self { collider, bounds, blocks, form })
    }

    /// Its surface near a rectangle, and whether that is known to face out.
    pub fn triangles_over(&self, bounds: [Vec3; 2]) -> (Vec<[Vec3; 3]>, bool) {
        match &self.form {
            Form::Convex(convex, frame) => (convex.with_shape(|shape| of_shape(shape, frame)), true),
            Form::Mesh(mesh) => (mesh.triangles_over(bounds), false),
        }
    }

    /// Its part that is within a box, for the engine's physics, with its frame as seen from the box's centre. That physics is
    /// only as exact as its shapes are small.
    pub fn clipped(&self, (center, half_size): (Vec3, Vec3)) -> Option<(Isometry, SharedShape)> {
        let from_center = |frame: &Isometry| Isometry::from(-center) * frame;
        match &self.form {
            Form::Convex(Convex::Round(shape), frame) => Some((from_center(frame), shape.clone())),
            Form::Convex(Convex::Cuboid(cuboid), frame) => {
                let (middle, reach) = (unplace(frame, center), half_size.norm());
                let low = middle.add_scalar(-reach).sup(&-cuboid.half_size);
                let half = (middle.add_scalar(reach).inf(&cuboid.half_size) - low) / 2.0;
                let frame = Isometry::from_parts((frame.rotation * (low + half - middle)).into(), frame.rotation);
                (half.min() >= 0.0).then(|| (frame, SharedShape::cuboid(half.x, half.y, half.z)))
            }
            Form::Mesh(mesh) => {
                let (bounds, mut corners) = (Aabb::new((-half_size).into(), half_size.into()), Vec::new());
                for triangle in mesh.triangles_within((center, half_size)) {
                    let mut polygon = Vec::from(triangle.map(|corner| (corner - center).into()));
                    bounds.clip_polygon(&mut polygon);
                    corners.extend((2..polygon.len()).flat_map(|last| [polygon[0], polygon[last - 1], polygon[last]]));
                }
                let triangles = (0..corners.len() as u32 / 3).map(|index| [0, 1, 2].map(|corner| 3 * index + corner));
                Some((Isometry::identity(), SharedShape::trimesh(corners, triangles.collect()).ok()?))
            }
        }
    }

    /// With a `viewer`, a cast that starts wholly inside a mesh is stopped as it is by a box.
    pub fn sweep(&self, sweep: &Sweep, viewer: Option<Vec3>) -> Option<Hit> {
        let start = sweep.capsule.center();
        let may_enclose = || sweep.stop_inside && ((start - self.bounds.0).abs() - self.bounds.1).max() < 0.0;
        let hit = match &self.form {
            Form::Convex(convex, frame) => convex.sweep(frame, sweep),
            Form::Mesh(mesh) if viewer.is_some_and(|viewer| may_enclose() && mesh.encloses(start, viewer)) => {
                let depth = Some(sweep.capsule.radius);
                Some(Hit { collider: self.collider, distance: 0.0, point: start, normal: Vec3::zeros(), depth })
            }
            Form::Mesh(mesh) => mesh.sweep(sweep),
        };
        hit.map(|hit| Hit { collider: self.collider, ..hit })
    }
}
