//! The navmesh as triangles, with the questions about them that `landmass` does not answer.

use crate::math::{Vec3, flat, is_finite, left_of};
use std::collections::HashMap;

/// A point of the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// The point.
    pub point: Vec3,
    pub(super) triangle: usize,
}

/// Welded triangles that face up, so that each has its inside on the left of its edges.
#[derive(Clone, Debug, Default)]
pub struct Surface {
    /// The corners.
    pub vertices: Vec<Vec3>,
    /// Indices of corners.
    pub triangles: Vec<[usize; 3]>,
    /// The triangle across each edge.
    pub(super) neighbours: Vec<[Option<usize>; 3]>,
    /// Triangles that can be walked between share a region.
    regions: Vec<usize>,
    cell_size: f32,
    cells: HashMap<[i32; 2], Vec<usize>>,
}

/// Twice the area of a triangle seen from above, positive if it faces up.
pub(super) fn turn(a: Vec3, b: Vec3, c: Vec3) -> f32 {
    flat(c - a).dot(&left_of(flat(b - a)))
}

impl Surface {
    /// Triangles may be wound either way, as they are in a navmesh that was drawn by hand.
    pub fn new(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        let mut surface = Self::default();
        let mut welded = HashMap::new();
        for corners in triangles.into_iter().filter(|corners| corners.iter().all(|&corner| is_finite(corner))) {
            let [a, b, c] = corners.map(|corner| surface.weld(corner, &mut welded));
            if a != b && b != c && c != a {
                let downward = turn(surface.vertices[a], surface.vertices[b], surface.vertices[c]) < -SLIVER;
                surface.triangles.push(if downward { [a, c, b] } else { [a, b, c] });
            }
        }
        surface.remove_slivers();
        surface.connect();
        surface.index();
        surface
    }

    /// The very surface that had these, unless they are damaged.
    pub(super) fn of_welded(vertices: Vec<Vec3>, triangles: Vec<[usize; 3]>) -> Option<Self> {
        let is_sound =
            triangles.as_flattened().iter().all(|&corner| vertices.get(corner).is_some_and(|&point| is_finite(point)));
        let mut surface = is_sound.then(|| Self { vertices, triangles, ..Self::default() })?;
        surface.connect();
        surface.index();
        Some(surface)
    }

    /// A triangle's corners.
    pub fn corners(&self, triangle: usize) -> [Vec3; 3] {
        let [a, b, c] = self.triangles[triangle];
        [self.vertices[a], self.vertices[b], self.vertices[c]]
    }

    /// Every edge, and whether it is a border. A shared edge comes twice.
    pub fn edges(&self) -> impl Iterator<Item = ([Vec3; 2], bool)> {
        (0..self.triangles.len()).flat_map(move |triangle| {
            let corners = self.corners(triangle);
            (0..3)
                .map(move |edge| ([corners[edge], corners[(edge + 1) % 3]], self.neighbours[triangle][edge].is_none()))
        })
    }

    pub(super) fn region(&self, spot: Spot) -> usize {
        self.regions[spot.triangle]
    }

    /// The nearest spot within a level reach of a point, and within some way below and above it.
    pub fn locate(&self, point: Vec3, reach: f32, [below, above]: [f32; 2]) -> Option<Spot> {
        let [low, high] = [-reach, reach].map(|offset| self.cell(point.add_scalar(offset)));
        let cells = (low[0]..=high[0]).flat_map(|x| (low[1]..=high[1]).filter_map(move |z| self.cells.get(&[x, z])));
        // Most who ask are standing on a triangle, which spares measuring to the edges of the rest.
        let mut beneath =
            self.cells.get(&self.cell(point)).into_iter().flatten().filter_map(|&triangle| self.over(triangle, point));
        if let Some(spot) = beneath.find(|spot| (spot.point.y - point.y).abs() < below.min(above).min(0.15)) {
            return Some(spot);
        }
        let spots = cells.flatten().map(|&triangle| self.nearest_on(triangle, point));
        let near = spots.filter(|spot| {
            flat(spot.point - point).norm() <= reach && (-below..=above).contains(&(spot.point.y - point.y))
        });
        let distance = |spot: &Spot| flat(spot.point - point).norm() + 0.3 * (spot.point.y - point.y).abs();
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The spot that feet at a position are on, or just beside.
    pub fn under(&self, feet: Vec3) -> Option<Spot> {
        self.locate(feet, 0.5, [0.7, 0.6])
    }

    /// The cheapest spot in the regions that are allowed, however far away it is.
    pub(super) fn best(
        &self,
        point: Vec3,
        allowed: impl Fn(usize) -> bool,
        cost: impl Fn(Vec3) -> f32,
    ) -> Option<Spot> {
        let spots = (0..self.triangles.len())
            .filter(|&triangle| allowed(self.regions[triangle]))
            .map(|triangle| self.nearest_on(triangle, point));
        spots.min_by(|a, b| cost(a.point - point).total_cmp(&cost(b.point - point)))
    }

    /// A spot moved a little toward the middle of its triangle, and so off every edge.
    pub(super) fn inset(&self, spot: Spot, by: f32) -> Vec3 {
        let to_middle = self.corners(spot.triangle).iter().map(|corner| corner - spot.point).sum::<Vec3>() / 3.0;
        spot.point + to_middle.cap_magnitude(by)
    }

    /// Whether a straight walk from a spot reaches a point without leaving the surface.
    pub fn is_straight(&self, from: Spot, to: Vec3) -> bool {
        let mut triangle = from.triangle;
        for _ in 0..self.triangles.len() {
            let corners = self.corners(triangle);
            let exits = (0..3).filter_map(|edge| {
                let (a, b) = (corners[edge], corners[(edge + 1) % 3]);
                let (before, after) = (turn(a, b, from.point), turn(a, b, to));
                (after < -0.005 * flat(b - a).norm() && before > after).then(|| (before / (before - after), edge))
            });
            let Some((_, edge)) = exits.min_by(|a, b| a.0.total_cmp(&b.0)) else {
                return (self.nearest_on(triangle, to).point - to).norm() < 0.7;
            };
            let Some(next) = self.neighbours[triangle][edge] else { return false };
            triangle = next;
        }
        false
    }

    /// The point of a triangle that is straight above or below another.
    fn over(&self, triangle: usize, point: Vec3) -> Option<Spot> {
        let [a, b, c] = self.corners(triangle);
        let weights = [turn(b, c, point), turn(c, a, point), turn(a, b, point)];
        weights.iter().all(|&weight| weight >= 0.0).then(|| {
            let height = a.y + ((b.y - a.y) * weights[1] + (c.y - a.y) * weights[2]) / weights.iter().sum::<f32>();
            Spot { point: Vec3::new(point.x, height, point.z), triangle }
        })
    }

    /// The point of a triangle that is nearest as seen from above.
    fn nearest_on(&self, triangle: usize, point: Vec3) -> Spot {
        if let Some(spot) = self.over(triangle, point) {
            return spot;
        }
        let [a, b, c] = self.corners(triangle);
        let on_edge = |from: Vec3, to: Vec3| {
            from + (to - from) * (flat(point - from).dot(&(to - from)) / flat(to - from).norm_squared()).clamp(0.0, 1.0)
        };
        let nearer = |best: Vec3, other: Vec3| {
            if flat(other - point).norm_squared() < flat(best - point).norm_squared() { other } else { best }
        };
        Spot { point: nearer(nearer(on_edge(a, b), on_edge(b, c)), on_edge(c, a)), triangle }
    }

    fn cell(&self, point: Vec3) -> [i32; 2] {
        [point.x, point.z].map(|value| (value / self.cell_size).floor() as i32)
    }

    /// Neighbouring parts of a bake can differ in the last bits of a corner, and a little in its height.
    fn weld(&mut self, corner: Vec3, welded: &mut HashMap<[i32; 2], Vec<usize>>) -> usize {
        let [x, z] = [corner.x, corner.z].map(|value| (value * 10.0).floor() as i32);
        let around =
            (-1..=1).flat_map(|across| (-1..=1).map(move |along| [x.saturating_add(across), z.saturating_add(along)]));
        let is_same = |vertex: &&usize| {
            flat(self.vertices[**vertex] - corner).norm() < 0.01 && (self.vertices[**vertex].y - corner.y).abs() < 0.4
        };
        let found = around.filter_map(|cell| welded.get(&cell)).flatten().find(is_same).copied();
        found.unwrap_or_else(|| {
            welded.entry([x, z]).or_default().push(self.vertices.len());
            self.vertices.push(corner);
            self.vertices.len() - 1
        })
    }

    /// `landmass` refuses a triangle with no area, and dropping one would leave a crack. So its
    /// middle corner splits the triangle across its long edge.
    fn remove_slivers(&mut self) {
        let mut index = 0;
        let mut splits_left = self.triangles.len();
        while index < self.triangles.len() {
            let corners = self.corners(index);
            let length = |edge: usize| flat(corners[(edge + 1) % 3] - corners[edge]).norm();
            let long = (0..3).max_by(|&a, &b| length(a).total_cmp(&length(b))).unwrap_or(0);
            if turn(corners[0], corners[1], corners[2]) > SLIVER * length(long).max(1.0) {
                index += 1;
                continue;
            }
            let sliver = self.triangles.remove(index);
            let [from, to, middle] = [0, 1, 2].map(|offset| sliver[(long + offset) % 3]);
            let across = self
                .triangles
                .iter()
                .position(|other| other.contains(&from) && other.contains(&to) && !other.contains(&middle));
            if let Some(across) = across.filter(|_| splits_left > 0) {
                let whole = self.triangles.remove(across);
                self.triangles.extend(
                    [from, to].map(|replaced| whole.map(|vertex| if vertex == replaced { middle } else { vertex })),
                );
                index -= usize::from(across < index);
                splits_left -= 1;
            }
        }
    }

    fn connect(&mut self) {
        let mut owners = HashMap::new();
        let edges = |[a, b, c]: [usize; 3]| [(a, b), (b, c), (c, a)];
        // A triangle that repeats another's edge lies on top of it.
        self.triangles.retain(|&triangle| {
            let index = owners.len() / 3;
            let is_new = edges(triangle).iter().all(|edge| !owners.contains_key(edge));
            owners.extend(edges(triangle).into_iter().filter(|_| is_new).map(|edge| (edge, index)));
            is_new
        });
        self.neighbours = self
            .triangles
            .iter()
            .map(|&triangle| edges(triangle).map(|(from, to)| owners.get(&(to, from)).copied()))
            .collect();
        self.regions = vec![usize::MAX; self.triangles.len()];
        for seed in 0..self.triangles.len() {
            let mut open = vec![seed];
            while let Some(triangle) = open.pop() {
                if self.regions[triangle] == usize::MAX {
                    self.regions[triangle] = seed;
                    open.extend(self.neighbours[triangle].iter().flatten());
                }
            }
        }
    }

    fn index(&mut self) {
        let extent = self.vertices.iter().map(|vertex| flat(vertex - self.vertices[0]).amax()).fold(0.0, f32::max);
        self.cell_size = (extent / 100.0).max(2.0);
        for triangle in 0..self.triangles.len() {
            let [a, b, c] = self.corners(triangle);
            let (low, high) = (self.cell(a.inf(&b).inf(&c)), self.cell(a.sup(&b).sup(&c)));
            for cell in (low[0]..=high[0]).flat_map(|x| (low[1]..=high[1]).map(move |z| [x, z])) {
                self.cells.entry(cell).or_default().push(triangle);
            }
        }
    }
}

/// A triangle thinner than this, in metres, has no area.
const SLIVER: f32 = 0.002;
