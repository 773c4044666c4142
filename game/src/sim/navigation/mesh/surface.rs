//! The ground of a navmesh, and where points are on it. A changed copy shares all the tiles that are the same.

use super::{
    Face,
    linked_tile::{Across, LinkedTile, SharedEdge},
    polygon_graph::PolygonGraph,
};
use crate::{
    math::{Vec3, flat, turn},
    sim::navigation::bake::{TILE, Tile, TileKey, key_of, keys_between},
};
use fyrox::fxhash::{FxHashMap, FxHashSet};
use glam::{Vec4, Vec4Swizzles};
use rayon::prelude::*;
use std::sync::Arc;

/// A point of the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// The point.
    pub point: Vec3,
    pub(crate) face: Face,
}

/// Triangles in tiles. The order of the tiles depends on how the level came to be, and nothing else may depend on it.
#[derive(Clone, Debug, Default)]
pub struct Surface {
    pub(crate) linked_tiles: Vec<Arc<LinkedTile>>,
    slots: FxHashMap<TileKey, u32>,
    pub(crate) polygons: PolygonGraph,
}

impl Surface {
    /// A copy with some tiles added or replaced, for a body of some height.
    pub(crate) fn with(&self, mut tiles: Vec<Tile>, height: f32) -> Self {
        let mut slots = self.slots.clone();
        let beside = |[x, z]: TileKey| [[x - 1, z], [x + 1, z], [x, z - 1], [x, z + 1]];
        let changed: FxHashSet<_> = tiles.iter().map(|tile| tile.key).collect();
        let touched: FxHashSet<_> =
            changed.iter().flat_map(|&key| beside(key)).filter(|key| !changed.contains(key)).collect();
        tiles.extend(touched.into_iter().filter_map(|key| self.tile(key)).cloned());
        for tile in &tiles {
            let next = slots.len() as u32;
            slots.entry(tile.key).or_insert(next);
        }
        let fresh: FxHashMap<_, _> = tiles.iter().map(|tile| (tile.key, tile)).collect();
        let current = |key: TileKey| Some((*slots.get(&key)?, fresh.get(&key).copied().or_else(|| self.tile(key))?));
        let joined = fresh.par_iter().map(|(&key, &tile)| {
            let linked_tile =
                LinkedTile::new(tile.clone(), slots[&key], beside(key).into_iter().filter_map(current), 0.45 * height);
            (slots[&key] as usize, Arc::new(linked_tile))
        });
        let (mut joined, mut linked_tiles): (Vec<_>, _) = (joined.collect(), self.linked_tiles.clone());
        joined.sort_by_key(|(slot, _)| *slot);
        for (slot, linked_tile) in joined {
            if slot < linked_tiles.len() { linked_tiles[slot] = linked_tile } else { linked_tiles.push(linked_tile) }
        }
        Self { polygons: PolygonGraph::new(&linked_tiles), linked_tiles, slots }
    }

    pub(crate) fn tile(&self, key: TileKey) -> Option<&Tile> {
        Some(&self.linked_tiles[*self.slots.get(&key)? as usize].tile)
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.linked_tiles.iter().map(|linked_tile| &linked_tile.tile)
    }

    /// Every triangle.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.tiles().flat_map(|tile| tile.triangles.iter().copied())
    }

    /// How many triangles it has.
    pub fn count(&self) -> usize {
        self.polygons.triangle_count()
    }

    /// The edges in the tiles near a point, and whether each is a border. A shared edge comes twice.
    pub fn edges_near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = ([Vec3; 2], bool)> {
        let slots = self.slots_over([point.add_scalar(-reach), point.add_scalar(reach)]);
        slots.flat_map(|slot| self.linked_tiles[slot as usize].edges()).map(|(ends, _, is_border)| (ends, is_border))
    }

    /// The tiles under a box, in the order of their keys.
    pub(crate) fn slots_over(&self, [low, high]: [Vec3; 2]) -> impl Iterator<Item = u32> + use<'_> {
        let (low, high) = (key_of(low), key_of(high));
        let is_vast = i64::from(high[0] - low[0]) * i64::from(high[1] - low[1]) > self.linked_tiles.len() as i64;
        let mut all = Vec::new();
        if is_vast {
            all.extend(
                self.slots.keys().filter(|key| (0..2).all(|axis| (low[axis]..=high[axis]).contains(&key[axis]))),
            );
            all.sort_unstable();
        }
        let each = keys_between(low, if is_vast { [low[0] - 1; 2] } else { high });
        each.chain(all).filter_map(|key| self.slots.get(&key).copied())
    }

    #[inline]
    pub(super) fn corners(&self, face: Face) -> [Vec3; 3] {
        self.linked_tiles[face.linked_tile as usize].tile.triangles[face.triangle as usize]
    }

    #[inline]
    pub(super) fn gates(&self, face: Face) -> &[SharedEdge] {
        self.linked_tiles[face.linked_tile as usize].gates(face.triangle)
    }

    /// The point nearest to another in the polygon that has a triangle.
    pub(crate) fn nearest_in_room(&self, face: Face, point: Vec3) -> Spot {
        let polygon = self.linked_tiles[face.linked_tile as usize]
            .polygons
            .iter()
            .filter(|polygon| polygon.contains(&face.triangle))
            .flatten();
        let spots = polygon.map(|&triangle| self.nearest_on(Face { triangle, ..face }, point));
        spots.min_by_key(|spot| (spot.point - point).norm_squared().to_bits()).unwrap_or(Spot { point, face })
    }

    pub(crate) fn island(&self, face: Face) -> u32 {
        self.polygons.island(face)
    }

    /// The nearest spot of each triangle that is within a level reach of a point, and may be within some way below and above it.
    pub(crate) fn spots_near(&self, point: Vec3, reach: f32, heights: [f32; 2]) -> impl Iterator<Item = Spot> {
        let near = self.faces_near(point, reach, heights).map(move |face| self.nearest_on(face, point));
        near.filter(move |spot| flat(spot.point - point).norm_squared() <= reach * reach)
    }

    /// The nearest spot within a level reach of a point, and within some way below and above it.
    pub fn locate(&self, point: Vec3, reach: f32, [below, above]: [f32; 2]) -> Option<Spot> {
        // Most who ask are standing on a triangle, which spares measuring to the edges of the rest.
        let mut beneath = self.faces_near(point, 0.0, [0.15; 2]).filter_map(|face| self.over(face, point));
        if let Some(spot) = beneath.find(|spot| (spot.point.y - point.y).abs() < below.min(above).min(0.15)) {
            return Some(spot);
        }
        let near = self
            .spots_near(point, reach, [below, above])
            .filter(|spot| (-below..=above).contains(&(spot.point.y - point.y)));
        let distance = |spot: &Spot| flat(spot.point - point).norm() + 0.3 * (spot.point.y - point.y).abs();
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The spot that feet at a position are on, or just beside.
    pub fn under(&self, feet: Vec3) -> Option<Spot> {
        self.locate(feet, 0.5, [0.7, 0.6])
    }

    /// The cheapest spot on the islands that are allowed, however far away. No cost is below the level distance.
    pub(crate) fn best(&self, point: Vec3, allowed: impl Fn(u32) -> bool, cost: impl Fn(Vec3) -> f32) -> Option<Spot> {
        let mut reach = TILE / 2.0;
        loop {
            let spots = self.faces_near(point, reach, [f32::MAX; 2]).filter(|&face| allowed(self.island(face)));
            let costs = spots.map(|face| self.nearest_on(face, point)).map(|spot| (cost(spot.point - point), spot));
            reach = match costs.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((cost, _)) if cost > reach => cost,
                None if reach < 1e6 => 8.0 * reach,
                best => return best.map(|(_, spot)| spot),
            };
        }
    }

    /// A spot moved a little toward the middle of its triangle, and so off every edge.
    pub fn inset(&self, spot: Spot, by: f32) -> Spot {
        let to_middle = self.corners(spot.face).iter().map(|corner| corner - spot.point).sum::<Vec3>() / 3.0;
        Spot { point: spot.point + to_middle.cap_magnitude(by), ..spot }
    }

    /// Whether a straight walk from a spot reaches a point without leaving the surface.
    pub fn is_straight(&self, from: Spot, to: Vec3) -> bool {
        self.walk_to(from, to).is_some_and(|end| (end.point - to).norm_squared() < 0.7 * 0.7)
    }

    /// Where a straight walk from a spot to above or below a point ends, unless it leaves the surface.
    #[inline]
    pub(crate) fn walk_to(&self, from: Spot, to: Vec3) -> Option<Spot> {
        Some(self.nearest_on(self.face_after_walk(from, to)?, to))
    }

    /// The triangle that such a walk ends in.
    pub(crate) fn face_after_walk(&self, from: Spot, to: Vec3) -> Option<Face> {
        self.walk(from, to).ok()
    }

    /// The ends of the border that such a walk leaves the surface by, which has the surface on its left.
    #[inline]
    pub(crate) fn border_crossed(&self, from: Spot, to: Vec3) -> Option<[Vec3; 2]> {
        let (face, edge) = self.walk(from, to).err()?;
        Some([edge, (edge + 1) % 3].map(|corner| self.corners(face)[usize::from(corner)]))
    }

    /// The error is the last triangle, and its edge.
    fn walk(&self, from: Spot, to: Vec3) -> Result<Face, (Face, u8)> {
        let mut face = from.face;
        for _ in 0..self.count() {
            // A lane is an edge. Asking about all three at once spares the processor its wrong guesses.
            let [a, b, c] = self.corners(face);
            let (x, z) = (Vec4::new(a.x, b.x, c.x, c.x), Vec4::new(a.z, b.z, c.z, c.z));
            let (along_x, along_z) = (x.yzxx() - x, z.yzxx() - z);
            let side = |point: Vec3| along_z * (point.x - x) - along_x * (point.z - z);
            let (before, after, least) = (side(from.point), side(to), 2.5e-5 * (along_x * along_x + along_z * along_z));
            let leaves = after.cmplt(Vec4::ZERO) & (after * after).cmpgt(least) & before.cmpgt(after);
            if !leaves.any() {
                return Ok(face);
            }
            let shares = Vec4::select(leaves, before / (before - after), Vec4::INFINITY);
            let share = shares.min_element();
            let (edge, crossing) =
                (shares.cmpeq(Vec4::splat(share)).bitmask().trailing_zeros() as u8, from.point.lerp(&to, share));
            let beyond = |gate: &SharedEdge| flat(crossing - gate.ends[0]).dot(&flat(crossing - gate.ends[1]));
            face = match self.linked_tiles[face.linked_tile as usize].across(face.triangle, edge) {
                Across::Border => return Err((face, edge)),
                Across::Whole(face) => face,
                Across::Parts => {
                    let gates = self.gates(face).iter().filter(|gate| gate.edge == edge);
                    let gate = gates.min_by(|a, b| beyond(a).total_cmp(&beyond(b)));
                    gate.filter(|gate| beyond(gate) < 0.03 * flat(gate.ends[1] - gate.ends[0]).norm())
                        .ok_or((face, edge))?
                        .to
                }
            };
        }
        Err((face, 0))
    }

    /// The point of a triangle that is nearest as seen from above.
    pub(super) fn nearest_on(&self, face: Face, point: Vec3) -> Spot {
        self.over(face, point).unwrap_or_else(|| {
            let [a, b, c] = self.corners(face);
            let nearer = |best: Vec3, other: Vec3| {
                if flat(other - point).norm_squared() < flat(best - point).norm_squared() { other } else { best }
            };
            let [first, second, third] = [[a, b], [b, c], [c, a]].map(|edge| nearest_along(edge, point));
            Spot { point: nearer(nearer(first, second), third), face }
        })
    }

    /// The triangles whose bounds are within a level reach of a point, and within some way below and above it.
    fn faces_near(&self, point: Vec3, reach: f32, [below, above]: [f32; 2]) -> impl Iterator<Item = Face> {
        let space = [point - Vec3::new(reach, below + 1e-3, reach), point + Vec3::new(reach, above + 1e-3, reach)];
        self.slots_over(space).flat_map(move |linked_tile| {
            self.linked_tiles[linked_tile as usize]
                .triangles_in(space)
                .map(move |triangle| Face { linked_tile, triangle })
        })
    }

    /// The point of a triangle that is straight above or below another.
    pub(crate) fn over(&self, face: Face, point: Vec3) -> Option<Spot> {
        let [a, b, c] = self.corners(face);
        let weights = [turn(b, c, point), turn(c, a, point), turn(a, b, point)];
        weights.iter().all(|&weight| weight >= 0.0).then(|| {
            let height = a.y + ((b.y - a.y) * weights[1] + (c.y - a.y) * weights[2]) / weights.iter().sum::<f32>();
            Spot { point: Vec3::new(point.x, height, point.z), face }
        })
    }
}

/// The point of a line that is nearest to another as seen from above.
pub(crate) fn nearest_along([from, to]: [Vec3; 2], point: Vec3) -> Vec3 {
    from + (to - from)
        * (flat(point - from).dot(&(to - from)) / flat(to - from).norm_squared().max(1e-12)).clamp(0.0, 1.0)
}
