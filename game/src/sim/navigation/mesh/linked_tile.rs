//! A tile, joined to itself and to the tiles beside it.

use super::merging::polygons_of;
use crate::{
    math::{Vec3, flat, left_of, wide},
    sim::navigation::bake::{TILE, Tile, square},
};
use glam::Vec3A;

/// Edges that are this near to one line, and overlap by twice as much, are joined. In metres.
const TOUCHING: f32 = 0.01;
/// Triangles that follow each other are near each other, so a search can pass over this many at once.
const RUN: usize = 16;

/// A triangle of a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Face {
    pub linked_tile: u32,
    pub triangle: u32,
}

/// The stretch of a triangle's edge that leads into another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SharedEdge {
    pub to: Face,
    /// Its right and left ends, on the way out.
    pub ends: [Vec3; 2],
    pub edge: u8,
}

/// What is beyond an edge of a triangle.
#[derive(Clone, Copy, Debug)]
pub(super) enum Across {
    Border,
    Whole(Face),
    /// It depends on where the edge is crossed.
    Parts,
}

#[derive(Clone, Debug)]
pub(crate) struct LinkedTile {
    pub tile: Tile,
    /// The triangles of each of its convex parts.
    pub polygons: Box<[Vec<u32>]>,
    gates: Box<[SharedEdge]>,
    /// Where each triangle's gates begin, and then where the last one's end.
    firsts: Box<[u32]>,
    across: Box<[[Across; 3]]>,
    /// The low and high corners of each triangle, and of each [`RUN`] of them.
    bounds: [Box<[[Vec3A; 2]]>; 2],
}

struct OpenEdge {
    face: Face,
    index: u8,
    ends: [Vec3; 2],
    least_x: f32,
}

impl LinkedTile {
    /// Joining edges by where they lie, and not by their corners, serves seams and navmeshes drawn by hand alike. Two
    /// that differ by more than `step` in height are on different floors.
    pub fn new<'a>(tile: Tile, slot: u32, beside: impl Iterator<Item = (u32, &'a Tile)>, step: f32) -> Self {
        let middle = square(tile.key, -TILE / 2.0)[0];
        let is_on_seam =
            |edge: &OpenEdge| edge.ends.iter().all(|end| flat(end - middle).amax() < TILE / 2.0 + 2.0 * TOUCHING);
        let mut edges: Vec<_> = edges_of(slot, &tile).collect();
        edges.extend(beside.flat_map(|(slot, tile)| edges_of(slot, tile)).filter(is_on_seam));
        edges.sort_by(|a, b| a.least_x.total_cmp(&b.least_x));
        let mut gates = Vec::new();
        for (index, one) in edges.iter().enumerate() {
            let most_x = one.ends[0].x.max(one.ends[1].x) + TOUCHING;
            for other in edges[index + 1..].iter().take_while(|other| other.least_x <= most_x) {
                let is_level =
                    |a: &OpenEdge, b: &OpenEdge| a.ends[0].y.min(a.ends[1].y) < b.ends[0].y.max(b.ends[1].y) + step;
                let may_meet = one.face != other.face && is_level(one, other) && is_level(other, one);
                let shared = may_meet.then(|| shared(one.ends, other.ends, step)).flatten();
                let Some([right, left]) = shared else { continue };
                for (from, to, ends) in [(one, other, [right, left]), (other, one, [left, right])] {
                    let gate = SharedEdge { to: to.face, ends, edge: from.index };
                    gates.extend((from.face.linked_tile == slot).then_some((from.face.triangle, gate)));
                }
            }
        }
        gates.sort_by_key(|(triangle, gate)| (*triangle, gate.edge));
        let first = |triangle| gates.partition_point(|(own, _)| *own < triangle) as u32;
        let firsts = (0..=tile.triangles.len() as u32).map(first).collect();
        let inner = gates.iter().filter(|(own, gate)| gate.to.linked_tile == slot && gate.to.triangle > *own);
        let pairs = inner.map(|(own, gate)| ((gate.ends[1] - gate.ends[0]).norm(), [*own, gate.to.triangle]));
        let mut across = vec![[Across::Border; 3]; tile.triangles.len()];
        for &(triangle, SharedEdge { to, ends, edge }) in &gates {
            let (own, corners) = (&mut across[triangle as usize][usize::from(edge)], tile.triangles[triangle as usize]);
            let is_whole = (0..2).all(|end| flat(ends[end] - corners[(usize::from(edge) + end) % 3]).norm() < TOUCHING);
            *own = if is_whole && matches!(own, Across::Border) { Across::Whole(to) } else { Across::Parts };
        }
        let join = |all: [Vec3A; 2], own: [Vec3A; 2]| [all[0].min(own[0]), all[1].max(own[1])];
        let nothing = [Vec3A::MAX, Vec3A::MIN];
        let each = Box::from_iter(
            tile.triangles.iter().map(|own| own.iter().map(|&corner| [wide(corner); 2]).fold(nothing, join)),
        );
        let runs = each.chunks(RUN).map(|run: &[[Vec3A; 2]]| run.iter().copied().fold(nothing, join)).collect();
        Self {
            across: across.into(),
            bounds: [each, runs],
            polygons: polygons_of(&tile.triangles, pairs.collect()),
            tile,
            gates: gates.into_iter().map(|(_, gate)| gate).collect(),
            firsts,
        }
    }

    #[inline]
    pub fn gates(&self, triangle: u32) -> &[SharedEdge] {
        &self.gates[self.firsts[triangle as usize] as usize..self.firsts[triangle as usize + 1] as usize]
    }

    #[inline]
    pub(super) fn across(&self, triangle: u32, edge: u8) -> Across {
        self.across[triangle as usize][usize::from(edge).min(2)]
    }

    /// Those whose bounds touch a box.
    #[inline]
    pub(super) fn triangles_in(&self, space: [Vec3; 2]) -> impl Iterator<Item = u32> {
        let ([low, high], [each, runs]) = (space.map(wide), &self.bounds);
        let touches = move |own: &[Vec3A; 2]| (own[0].cmple(high) & own[1].cmpge(low)).all();
        let runs = runs.iter().zip(each.chunks(RUN)).zip((0..).step_by(RUN)).filter(move |((run, _), _)| touches(run));
        runs.flat_map(move |((_, run), first)| {
            run.iter().zip(first..).filter(move |(own, _)| touches(own)).map(|(_, index)| index)
        })
    }

    /// Every edge, with its triangle and whether it is a border.
    pub fn edges(&self) -> impl Iterator<Item = ([Vec3; 2], u32, bool)> {
        let is_border = |edge: &OpenEdge| self.gates(edge.face.triangle).iter().all(|gate| gate.edge != edge.index);
        edges_of(0, &self.tile).map(move |edge| (edge.ends, edge.face.triangle, is_border(&edge)))
    }
}

fn edges_of(linked_tile: u32, tile: &Tile) -> impl Iterator<Item = OpenEdge> {
    tile.triangles.iter().zip(0..).flat_map(move |(corners, triangle)| {
        [0, 1, 2].map(|index| {
            let ends = [corners[index], corners[(index + 1) % 3]];
            OpenEdge {
                face: Face { linked_tile, triangle },
                index: index as u8,
                ends,
                least_x: ends[0].x.min(ends[1].x),
            }
        })
    })
}

/// The stretch along which two edges face each other, in the direction of the first.
fn shared(one: [Vec3; 2], other: [Vec3; 2], step: f32) -> Option<[Vec3; 2]> {
    let (along, back) = (flat(one[1] - one[0]), flat(other[1] - other[0]));
    if along.dot(&back) >= 0.0 {
        return None;
    }
    // The longer edge gives the truer line.
    if back.norm_squared() > along.norm_squared() {
        return shared(other, one, step).map(|[from, to]| [to, from]);
    }
    let length = along.norm();
    if other.iter().any(|end| (end - one[0]).dot(&left_of(along)).abs() > TOUCHING * length) {
        return None;
    }
    let [last, first] = other.map(|end| (end - one[0]).dot(&along) / length);
    let (from, to) = (if first > 0.0 { other[1] } else { one[0] }, if last < length { other[0] } else { one[1] });
    let middle = (first.max(0.0) + last.min(length)) / 2.0;
    let heights = [one[0].lerp(&one[1], middle / length), other[1].lerp(&other[0], (middle - first) / (last - first))];
    (last.min(length) - first.max(0.0) > 2.0 * TOUCHING && (heights[0].y - heights[1].y).abs() < step)
        .then_some([from, to])
}
