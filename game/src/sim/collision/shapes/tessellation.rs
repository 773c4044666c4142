//! The triangles of the primitive shapes.

use crate::math::{Isometry, Vec3, place};
use fyrox::core::algebra::Matrix4;
use parry3d::{
    math::Vector,
    shape::{Cuboid, Shape, TypedShape},
};

const ROUNDNESS: u32 = 16;

/// The box that a transform makes of the cube from -1 to 1.
pub(crate) fn of_box(transform: &Matrix4<f32>) -> Vec<[Vec3; 3]> {
    of_convex(Cuboid::new(Vector::ONE).to_trimesh(), |corner| transform.transform_point(&corner.into()).coords)
}

pub(crate) fn of_shape(shape: &dyn Shape, frame: &Isometry) -> Vec<[Vec3; 3]> {
    let mesh = match shape.as_typed_shape() {
        TypedShape::Cuboid(shape) => shape.to_trimesh(),
        TypedShape::Ball(shape) => shape.to_trimesh(ROUNDNESS, ROUNDNESS),
        TypedShape::Cylinder(shape) => shape.to_trimesh(ROUNDNESS),
        TypedShape::Cone(shape) => shape.to_trimesh(ROUNDNESS),
        TypedShape::Capsule(shape) => shape.to_trimesh(ROUNDNESS, ROUNDNESS),
        _ => return Vec::new(),
    };
    of_convex(mesh, |point| place(frame, point))
}

fn of_convex((points, faces): (Vec<Vector>, Vec<[u32; 3]>), placed: impl Fn(Vec3) -> Vec3) -> Vec<[Vec3; 3]> {
    let points: Vec<_> = points.into_iter().map(|point| placed(point.into())).collect();
    let inside = points[0] + points.iter().map(|point| point - points[0]).sum::<Vec3>() / points.len() as f32;
    let outward =
        |[a, b, c]: [Vec3; 3]| if (b - a).cross(&(c - a)).dot(&(a - inside)) < 0.0 { [a, c, b] } else { [a, b, c] };
    faces.into_iter().map(|face| outward(face.map(|index| points[index as usize]))).collect()
}
