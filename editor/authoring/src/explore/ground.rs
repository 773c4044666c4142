//! Where in a level a body could stand, whether or not it can get there.

use super::openings::LowOpening;
use fyrox::{core::algebra::Vector2, fxhash::FxHashMap};
use traceur::{
    Motor, Solids,
    internal::static_triangles,
    math::{DOWN, UP, Vec3, flat, flat_direction, left_of},
};

/// A vast level is sampled more thinly, so as to have about this many points.
const MOST_POINTS: f32 = 200_000.0;
/// The side of the squares that the points are filed under, in metres.
const SQUARE: f32 = 4.0;

#[derive(Default)]
pub(super) struct Ground {
    /// Each stands for a square of `spacing` metres.
    lattice: Vec<Vec3>,
    pub spacing: f32,
    /// Points along the edges beyond which there is nothing at all.
    pub brinks: Vec<Vec3>,
    /// Those, and points along edges, which tops too narrow for the lattice also have.
    squares: FxHashMap<[i32; 2], Vec<Vec3>>,
    openings: FxHashMap<[i32; 2], Vec<LowOpening>>,
}

fn square_of(point: Vec3) -> [i32; 2] {
    [point.x, point.z].map(|own| (own / SQUARE).floor() as i32)
}

impl Ground {
    pub fn of(solids: Solids, motor: &Motor) -> Self {
        let normal = |[a, b, c]: &[Vec3; 3]| (b - a).cross(&(c - a));
        let mut faces = static_triangles(solids);
        faces.retain(|face| normal(face).try_normalize(1e-6).is_some_and(|own| motor.can_stand_on(own.abs())));
        let area: f32 = faces.iter().map(|face| normal(face).y.abs() / 2.0).sum();
        let mut ground = Self { spacing: (area / MOST_POINTS).sqrt().max(1.0), ..Self::default() };
        let has_room = |point: &Vec3| {
            let is_top =
                solids.ray(point + UP * 0.2, DOWN, 0.3).is_some_and(|hit| hit.depth.is_none() && hit.distance > 0.1);
            is_top && solids.overlap(motor.capsule_of(point + UP * *motor.step_height, *motor.height / 2.0)).is_none()
        };
        let mut edges = Vec::new();
        for face in faces {
            ground.lattice.extend(lattice_on(face, ground.spacing).filter(has_room));
            let middle = face.iter().sum::<Vec3>() / 3.0;
            for (from, to) in [(face[0], face[1]), (face[1], face[2]), (face[2], face[0])] {
                let count = ((to - from).norm() / (2.0 * ground.spacing)).round();
                let points = (0..count as u32).map(|index| from.lerp(&to, (index as f32 + 0.5) / count));
                let across = left_of(flat_direction(to - from).unwrap_or_default());
                let outward = across * across.dot(&(from - middle)).signum();
                for point in points {
                    let (inside, beyond) =
                        (point - outward * 0.1, point + outward * *motor.radius + UP * *motor.step_height);
                    let is_open = || solids.between(inside + UP * *motor.step_height, beyond).is_none();
                    if has_room(&inside) {
                        edges.push(inside);
                        ground.brinks.extend((is_open() && solids.ray(beyond, DOWN, 1e5).is_none()).then_some(inside));
                    }
                }
            }
            edges.extend(Some(middle).filter(|middle| normal(&face).norm() > 0.1 && has_room(middle)));
        }
        // Two solids may have their tops in one place.
        let key = |point: &Vec3| [point.x, point.z, 4.0 * point.y].map(|own| (own * 2.0).round() as i64);
        ground.lattice.sort_by_key(key);
        ground.lattice.dedup_by_key(|point| key(point));
        for &point in ground.lattice.iter().chain(&edges) {
            ground.squares.entry(square_of(point)).or_default().push(point);
        }
        for opening in LowOpening::all(solids, motor) {
            ground.openings.entry(square_of(opening.place)).or_default().push(opening);
        }
        ground
    }

    pub fn area(&self) -> f32 {
        self.area_where(|_| true)
    }

    pub fn area_where(&self, counts: impl Fn(Vec3) -> bool) -> f32 {
        self.lattice.iter().filter(|&&point| counts(point)).count() as f32 * self.spacing.powi(2)
    }

    /// The points that are within about 8 m of a place, as seen from above.
    pub fn near(&self, place: Vec3) -> impl Iterator<Item = Vec3> {
        let points = squares_round(place).filter_map(|square| self.squares.get(&square)).flatten();
        points.copied().filter(move |point| flat(point - place).norm() < 2.0 * SQUARE)
    }

    /// The low openings that are about as near, on about its level, and that face it.
    pub fn openings_near(&self, place: Vec3) -> impl Iterator<Item = LowOpening> {
        let openings = squares_round(place).filter_map(|square| self.openings.get(&square)).flatten();
        openings
            .copied()
            .filter(move |own| (own.place.y - place.y).abs() < 1.5 && (own.place - place).dot(&own.inward) > 0.0)
    }
}

fn squares_round(place: Vec3) -> impl Iterator<Item = [i32; 2]> {
    let [x, z] = square_of(place);
    (x - 2..=x + 2).flat_map(move |x| (z - 2..=z + 2).map(move |z| [x, z]))
}

/// The lattice is set off from round numbers, at which edges usually lie.
fn lattice_on(face: [Vec3; 3], spacing: f32) -> impl Iterator<Item = Vec3> {
    let offset = Vector2::new(0.487, 0.521);
    let [a, b, c] = face.map(|corner| corner.xz() / spacing - offset);
    let (low, high) = (a.inf(&b).inf(&c).map(|own| own.ceil() as i32), a.sup(&b).sup(&c).map(|own| own.floor() as i32));
    let points = (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |z| Vector2::new(x as f32, z as f32)));
    points.filter_map(move |point| {
        let weights =
            [(b, c), (c, a), (a, b)].map(|(from, to)| (from - point).perp(&(to - point)) / (b - a).perp(&(c - a)));
        weights.iter().all(|&weight| weight >= 0.0).then(|| (0..3).map(|corner| face[corner] * weights[corner]).sum())
    })
}
