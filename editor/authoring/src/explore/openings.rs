//! The low openings of a level, which a player gets through only by meaning to.

use traceur::{
    Motor, Solids,
    internal::static_triangles,
    math::{DOWN, UP, Vec3, flat, flat_direction, left_of},
};

/// An opening is tried every so many metres along its lintel.
const SPACING: f32 = 2.0;

/// The mouth of a place that has room for a body, but not for one that stands.
#[derive(Clone, Copy)]
pub(super) struct LowOpening {
    /// On the ground, just before the lintel.
    pub place: Vec3,
    pub inward: Vec3,
}

impl LowOpening {
    /// Each is found from an edge of its lintel's underside.
    pub fn all(solids: Solids, motor: &Motor) -> Vec<Self> {
        let mut openings = Vec::new();
        for face in static_triangles(solids) {
            let normal = (face[1] - face[0]).cross(&(face[2] - face[0]));
            if normal.y.abs() < 0.5 * normal.norm() {
                continue;
            }
            let middle = face.iter().sum::<Vec3>() / 3.0;
            for (from, to) in [(face[0], face[1]), (face[1], face[2]), (face[2], face[0])] {
                let (across, length) = (left_of(flat_direction(to - from).unwrap_or_default()), flat(to - from).norm());
                let inward = across * across.dot(&(middle - from)).signum();
                let count = if length < *motor.radius { 0.0 } else { (length / SPACING).ceil() };
                let points = (0..count as u32).map(|index| from.lerp(&to, (index as f32 + 0.5) / count));
                openings.extend(points.filter_map(|point| Self::under(point, inward, solids, motor)));
            }
        }
        openings
    }

    fn under(edge: Vec3, inward: Vec3, solids: Solids, motor: &Motor) -> Option<Self> {
        let (radius, height) = (*motor.radius, *motor.height);
        let ground = solids.ray(edge - inward * 0.02 + DOWN * 0.02, DOWN, height - 0.02)?;
        (ground.depth.is_none() && ground.distance > 2.0 * radius && motor.can_stand_on(ground.normal)).then_some(())?;
        let outside = ground.point - inward * 1.5 * radius + UP * 0.05;
        let is_open = solids.overlap(motor.capsule(outside)).is_none()
            && solids.cast(motor.capsule_of(outside, 2.0 * radius), inward, 3.0 * radius).is_none();
        is_open.then_some(Self { place: ground.point, inward })
    }
}
