//! Finds a walk that uses no link. Most routes are such, and `landmass`, which hashes and allocates
//! at every step of its search, is several times slower over them.

use super::{
    Surface,
    surface::{Spot, turn},
};
use crate::math::{Vec3, flat};
use std::{cmp::Reverse, collections::BinaryHeap};

/// The search leans this much toward the goal. It visits far fewer triangles so, and pulling the path
/// taut wins back nearly all that it loses.
const EAGERNESS: f32 = 1.15;

/// The corners of a walk after its start, unless the search finds none as short as `longest`.
pub(super) fn walk(surface: &Surface, from: Spot, to: Spot, longest: impl FnOnce() -> f32) -> Option<Vec<Vec3>> {
    if surface.is_straight(from, to.point) {
        return Some(vec![to.point]);
    }
    (surface.region(from) == surface.region(to)).then_some(())?;
    Some(pull_taut(from.point, &gates(surface, from, to, longest())?))
}

/// The length of a path through some points.
pub fn path_length(from: Vec3, points: impl IntoIterator<Item = Vec3>) -> f32 {
    points.into_iter().fold((0.0, from), |(length, last), point| (length + (point - last).norm(), point)).0
}

/// A* over triangles. It returns the right and left ends of each edge crossed, and then the goal.
fn gates(surface: &Surface, from: Spot, to: Spot, longest: f32) -> Option<Vec<[Vec3; 2]>> {
    struct Visit {
        triangle: usize,
        /// The visit before it, and the edge of that triangle which leads here.
        way_in: Option<(usize, usize)>,
        entry: Vec3,
        walked: f32,
    }
    const USUAL_VISITS: usize = 256;
    let mut visits = Vec::with_capacity(USUAL_VISITS);
    visits.push(Visit { triangle: from.triangle, way_in: None, entry: from.point, walked: 0.0 });
    const CLOSED: f32 = -1.0;
    // By triangle, the length that a way through it must beat.
    let mut to_beat = vec![longest; surface.triangles.len()];
    // Each key is a length's bits, which sort as it does, above a visit's index.
    let mut open = BinaryHeap::with_capacity(USUAL_VISITS);
    open.push(Reverse(0u64));
    let edge_ends = |triangle: usize, edge: usize| {
        let corners = &surface.triangles[triangle];
        [surface.vertices[corners[edge]], surface.vertices[corners[(edge + 1) % 3]]]
    };
    while let Some(Reverse(key)) = open.pop() {
        let index = key as u32 as usize;
        let Visit { triangle, entry, walked, way_in } = visits[index];
        if triangle == to.triangle {
            let way_back = std::iter::successors(way_in, |&(before, _)| visits[before].way_in);
            let mut gates: Vec<_> = [[to.point; 2]]
                .into_iter()
                .chain(way_back.map(|(before, edge)| edge_ends(visits[before].triangle, edge)))
                .collect();
            gates.reverse();
            return Some(gates);
        }
        if std::mem::replace(&mut to_beat[triangle], CLOSED) == CLOSED {
            continue;
        }
        for (edge, next) in surface.neighbours[triangle].into_iter().enumerate() {
            let Some(next) = next.filter(|&next| to_beat[next] != CLOSED) else { continue };
            let crossing = best_crossing(edge_ends(triangle, edge), entry, to.point);
            let walked = walked + (crossing - entry).norm();
            let least = walked + (to.point - crossing).norm();
            if least < to_beat[next] {
                to_beat[next] = least;
                let rank = walked + EAGERNESS * (least - walked);
                open.push(Reverse(u64::from(rank.to_bits()) << 32 | visits.len() as u64));
                visits.push(Visit { triangle: next, way_in: Some((index, edge)), entry: crossing, walked });
            }
        }
    }
    None
}

/// The point of an edge that makes the way between two points shortest, seen from above.
fn best_crossing([start, end]: [Vec3; 2], from: Vec3, to: Vec3) -> Vec3 {
    let (before, after) = (turn(start, end, from).abs(), turn(start, end, to).abs());
    let (aim, along) = (from.lerp(&to, before / (before + after).max(1e-9)), flat(end - start));
    start.lerp(&end, ((aim - start).dot(&along) / along.norm_squared()).clamp(0.0, 1.0))
}

/// The funnel algorithm: the view through the gates narrows until one side crosses the other.
fn pull_taut(mut apex: Vec3, gates: &[[Vec3; 2]]) -> Vec<Vec3> {
    let (mut corners, mut sides, mut index) = (Vec::new(), [(apex, 0); 2], 0);
    'gates: while let Some(gate) = gates.get(index) {
        index += 1;
        for (side, inward) in [(0, 1.0), (1, -1.0)] {
            let (own, other) = (sides[side].0, sides[1 - side]);
            if inward * turn(apex, own, gate[side]) < 0.0 {
                continue;
            }
            if other.0 != apex && own != apex && inward * turn(apex, other.0, gate[side]) > 0.0 {
                (apex, sides, index) = (other.0, [other; 2], other.1);
                corners.push(apex);
                continue 'gates;
            }
            sides[side] = (gate[side], index);
        }
    }
    corners.extend(gates.last().map(|goal| goal[0]));
    corners.dedup();
    corners
}
