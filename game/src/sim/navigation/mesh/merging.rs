//! Merges a tile's triangles into convex polygons.

use crate::math::{Vec3, flat, turn};

/// A corner may be this many metres inside the line between its neighbours, as rounding leaves those of a straight edge.
const DENT: f32 = 0.001;
/// Keeps merging cheap in a finely drawn navmesh.
const MOST_EDGES: usize = 32;

type PolygonEdge = [Vec3; 2];

/// The triangles of each polygon. `pairs` are those that may share an edge, each with its length.
pub(super) fn polygons_of(triangles: &[[Vec3; 3]], mut pairs: Vec<(f32, [u32; 2])>) -> Box<[Vec<u32>]> {
    let mut outlines = Vec::from_iter(triangles.iter().map(|&[a, b, c]| vec![[a, b], [b, c], [c, a]]));
    let mut polygons = Vec::from_iter((0..triangles.len() as u32).map(|triangle| vec![triangle]));
    let mut room_of = Vec::from_iter(0..triangles.len());
    // The longest edges go first, which leaves the roundest polygons.
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    for (_, pair) in pairs {
        let [one, other] = pair.map(|triangle| room_of[triangle as usize]);
        if let Some(outline) = (one != other).then(|| merged(&outlines[one], &outlines[other])).flatten() {
            let moved = std::mem::take(&mut polygons[other]);
            moved.iter().for_each(|&triangle| room_of[triangle as usize] = one);
            polygons[one].extend(moved);
            outlines[one] = outline;
        }
    }
    polygons.into_iter().filter(|polygon| !polygon.is_empty()).collect()
}

/// The outline round two polygons, if they share whole edges and it is convex.
fn merged(one: &[PolygonEdge], other: &[PolygonEdge]) -> Option<Vec<PolygonEdge>> {
    let mut outline = Vec::with_capacity(one.len() + other.len());
    for (own, rest) in [(one, other), (other, one)] {
        outline.extend(own.iter().filter(|&&[from, to]| !rest.contains(&[to, from])));
    }
    let is_convex = |&[a, b]: &PolygonEdge| {
        outline.iter().filter(|next: &&PolygonEdge| next[0] == b).all(|&[_, c]| {
            // An edge that doubles back is the side of a ramp, with a drop beside it.
            let dent = DENT * flat(c - a).norm();
            turn(a, b, c) > if flat(b - a).dot(&(c - b)) > 0.0 { -dent } else { dent }
        })
    };
    (outline.len() < (one.len() + other.len()).min(MOST_EDGES) && outline.iter().all(is_convex)).then_some(outline)
}
