//! Measures a ladder from its shape.

use super::{LADDER, Ladder, Motion, Solids};
use crate::{
    math::{Vec3, flat, flat_direction, left_of, turned},
    sim::{Id, collision::shapes::CollisionShape},
};
use serde::{Deserialize, Serialize};

/// Parts that are nearer to each other than this, in metres, are one ladder.
const JOINT: f32 = 0.05;
/// Bounds the work on a finely modelled ladder.
const MOST_FACES: usize = 64;

/// Where a ladder is. Its rails, its rungs and any lengths that are stacked on it count as one.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rungs {
    /// The collider that it was found by.
    pub collider: Id,
    /// The middles of its foot and of its top.
    pub ends: [Vec3; 2],
    /// The level direction out of one of its wide faces.
    pub normal: Vec3,
    /// Across it, in metres.
    pub width: f32,
    /// From face to face, in metres.
    pub thickness: f32,
    /// From rung to rung, in metres.
    pub spacing: f32,
}

impl Rungs {
    /// Its middle at a world height.
    pub fn middle(&self, height: f32) -> Vec3 {
        let [foot, top] = self.ends;
        foot.lerp(&top, (height - foot.y) / (top.y - foot.y))
    }

    /// The same, with its normal on the side of a point.
    pub fn facing(self, point: Vec3) -> Self {
        Self { normal: self.normal * (point - self.middle(point.y)).dot(&self.normal).signum(), ..self }
    }

    /// Moves with its collider.
    pub fn carry(&mut self, motion: &Motion) {
        (self.ends, self.normal) = (self.ends.map(|end| motion.apply(end)), turned(motion.turn) * self.normal);
    }
}

impl Solids<'_> {
    /// Whether there is any ladder.
    pub fn has_ladders(&self) -> bool {
        self.colliders.has(LADDER)
    }

    /// The ladder of a collider that was touched at a point, if it is one.
    pub fn ladder(&self, collider: Id, point: Vec3) -> Option<Rungs> {
        let (mut parts, mut next): (Vec<&CollisionShape>, _) = (Vec::new(), 0);
        let mut around = (point, Vec3::zeros());
        loop {
            let (center, half_size) = (around.0, around.1.add_scalar(JOINT));
            for shape in self.colliders.shapes_over([center - half_size, center + half_size]) {
                let touches = (shape.bounds.0.y - center.y).abs() < shape.bounds.1.y + half_size.y;
                let is_new = !parts.iter().any(|part| std::ptr::eq(*part, shape));
                if shape.blocks & LADDER != 0 && touches && is_new && (next > 0 || shape.collider == collider) {
                    parts.push(shape);
                }
            }
            let Some(part) = parts.get(next) else { break };
            (around, next) = (part.bounds, next + 1);
        }
        let everywhere = [Vec3::repeat(f32::MIN), Vec3::repeat(f32::MAX)];
        let triangles = Vec::from_iter(parts.iter().flat_map(|part| part.triangles_over(everywhere).0));
        let spacing = self.collider(collider).and_then(|own| own.data.traits.rung_spacing);
        let spacing =
            spacing.filter(|spacing| (0.1..=0.6).contains(spacing)).unwrap_or(*Ladder::default().rung_spacing);
        measure(&triangles, collider, spacing)
    }
}

/// The lowest and the highest of some numbers.
fn extent(values: impl Iterator<Item = f32>) -> [f32; 2] {
    values.fold([f32::MAX, f32::MIN], |[low, high], value| [low.min(value), high.max(value)])
}

fn measure(triangles: &[[Vec3; 3]], collider: Id, spacing: f32) -> Option<Rungs> {
    let corners = triangles.as_flattened();
    let [low, high] = extent(corners.iter().map(|corner| corner.y));
    (high - low > 2.0 * spacing).then_some(())?;
    let ends = [low, high].map(|height| {
        let near = corners.iter().filter(|corner| (corner.y - height).abs() < 0.15);
        let [x, z] = [0, 2].map(|axis| extent(near.clone().map(|corner| corner[axis])).iter().sum::<f32>() / 2.0);
        Vec3::new(x, height, z)
    });
    let mut rungs = Rungs { collider, ends, normal: Vec3::z(), width: 0.0, thickness: 0.0, spacing };
    let offsets = Vec::from_iter(corners.iter().map(|corner| flat(corner - rungs.middle(corner.y))));
    let across = |direction: Vec3| {
        let [least, most] = extent(offsets.iter().map(|offset| offset.dot(&direction)));
        most - least
    };
    let mut faces = Vec::from_iter(triangles.iter().map(|[a, b, c]| flat((b - a).cross(&(c - a)))));
    faces.sort_by(|a, b| b.norm_squared().total_cmp(&a.norm_squared()));
    let normals = faces.into_iter().take(MOST_FACES).filter_map(flat_direction);
    (rungs.normal, rungs.thickness) =
        normals.map(|normal| (normal, across(normal))).min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(Rungs { width: across(left_of(rungs.normal)), ..rungs })
}
