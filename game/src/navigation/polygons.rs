//! Merges triangles into convex polygons, over which paths are found faster and come out straighter.

use super::{Surface, surface::turn};
use crate::math::Vec3;

const MOST_CORNERS: usize = 24;
/// How far a polygon's corners may be from one plane.
const FLATNESS: f32 = 0.25;

/// Each polygon as indices of the surface's vertices.
pub(super) fn merged(surface: &Surface) -> Vec<Vec<usize>> {
    let mut polygons: Vec<Vec<usize>> = surface.triangles.iter().map(|triangle| triangle.to_vec()).collect();
    let mut merged_into: Vec<usize> = (0..polygons.len()).collect();
    let mut shared = Vec::new();
    for (triangle, neighbours) in surface.neighbours.iter().enumerate() {
        for (edge, other) in neighbours
            .iter()
            .enumerate()
            .filter_map(|(edge, other)| Some((edge, other.filter(|&other| other > triangle)?)))
        {
            shared.push(([triangle, other], [edge, (edge + 1) % 3].map(|corner| surface.triangles[triangle][corner])));
        }
    }
    let length = |[from, to]: [usize; 2]| (surface.vertices[to] - surface.vertices[from]).norm();
    shared.sort_by(|a, b| length(b.1).total_cmp(&length(a.1)));
    for (triangles, [from, to]) in shared {
        let owner = |triangle| {
            std::iter::successors(Some(triangle), |&index| Some(merged_into[index]).filter(|&next| next != index))
                .last()
        };
        let [Some(first), Some(second)] = triangles.map(owner) else { continue };
        let joined: Vec<_> = from_corner(&polygons[first], to).chain(from_corner(&polygons[second], from)).collect();
        let corners: Vec<_> = joined.iter().map(|&vertex| surface.vertices[vertex]).collect();
        if first != second && joined.len() <= MOST_CORNERS && is_convex_and_flat(&corners) {
            (polygons[first], polygons[second], merged_into[second]) = (joined, Vec::new(), first);
        }
    }
    polygons.retain(|polygon| !polygon.is_empty());
    polygons
}

/// All of a polygon's corners but the one before `start`, from `start` on.
fn from_corner(polygon: &[usize], start: usize) -> impl Iterator<Item = usize> {
    let offset = polygon.iter().position(|&vertex| vertex == start).unwrap_or(0);
    polygon.iter().copied().cycle().skip(offset).take(polygon.len() - 1)
}

fn is_convex_and_flat(corners: &[Vec3]) -> bool {
    let corner = |index: usize| corners[index % corners.len()];
    let normal = (1..corners.len() - 1)
        .map(|index| (corner(index) - corner(0)).cross(&(corner(index + 1) - corner(0))))
        .sum::<Vec3>();
    (0..corners.len()).all(|index| {
        turn(corner(index), corner(index + 1), corner(index + 2)) > 1e-3
            && (corner(index) - corner(0)).dot(&normal).abs() < FLATNESS * normal.y
    })
}
