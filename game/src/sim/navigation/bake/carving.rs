//! Cuts Keep Out volumes out of a navmesh that was drawn by hand.

use super::{Size, grid::fan};
use crate::math::{Vec3, flat, forward, left_of};
use std::f32::consts::FRAC_PI_4;

/// What is left of some triangles beside the convex outline of a volume, with room for a body.
pub(super) fn carve(triangles: Vec<[Vec3; 3]>, volume: &[[Vec3; 3]], size: &Size) -> Vec<[Vec3; 3]> {
    let corners = || volume.iter().flatten();
    let (low, high) =
        corners().fold((f32::MAX, f32::MIN), |(low, high), corner| (low.min(corner.y), high.max(corner.y)));
    // Each is a half space that the volume is in: its outward normal, and how far along that it ends.
    let mut sides = vec![(Vec3::y(), high), (-Vec3::y(), size.height - low)];
    let outline = outline(corners().map(|&corner| flat(corner)).collect());
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let normals = edges.filter_map(|(from, to)| left_of(from - to).try_normalize(1e-4));
    // These round its corners off.
    let bevels = (0..8_u8).map(|eighth| forward(f32::from(eighth) * FRAC_PI_4));
    sides.extend(normals.chain(bevels).map(|normal| {
        (normal, outline.iter().map(|corner| corner.dot(&normal)).fold(f32::MIN, f32::max) + size.radius)
    }));
    let mut kept = Vec::new();
    for triangle in triangles {
        let (mut inside, mut outside) = (triangle.to_vec(), Vec::new());
        for &(normal, limit) in &sides {
            outside.extend(fan(&part_where(&inside, |point| point.dot(&normal) - limit)));
            inside = part_where(&inside, |point| limit - point.dot(&normal));
        }
        kept.extend(if inside.len() < 3 { vec![triangle] } else { outside });
    }
    kept
}

/// The part of a convex polygon in which a linear function is above 0.
fn part_where(polygon: &[Vec3], depth: impl Fn(&Vec3) -> f32) -> Vec<Vec3> {
    let mut part = Vec::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (before, after) = (depth(from), depth(to));
        part.extend((before > 0.0).then_some(*from));
        part.extend(((before > 0.0) != (after > 0.0)).then(|| from.lerp(to, before / (before - after))));
    }
    part
}

/// The convex hull of level points, with its inside on the left.
fn outline(mut points: Vec<Vec3>) -> Vec<Vec3> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.z.total_cmp(&b.z)));
    let half = |points: &mut dyn Iterator<Item = &Vec3>| {
        let mut chain = Vec::<Vec3>::new();
        for &point in points {
            while let [.., before, last] = chain[..]
                && (point - before).dot(&left_of(last - before)) <= 1e-6
            {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}
