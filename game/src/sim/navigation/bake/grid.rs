//! The squares that the world is cut into.

use crate::math::{Vec3, flat, left_of};
use fyrox::core::arrayvec::ArrayVec;

/// A tile's side, in metres.
pub(crate) const TILE: f32 = 6.4;
/// Keeps faces at round numbers off the cells' edges, where rounding would decide.
const SHIFT: f32 = 0.0437;

/// A tile's place along X and Z.
pub(crate) type TileKey = [i32; 2];
pub(super) type Polygon = ArrayVec<Vec3, 12>;

pub(crate) fn key_of(point: Vec3) -> TileKey {
    [point.x, point.z].map(|value| ((value - SHIFT) / TILE).floor().clamp(-1e6, 1e6) as i32)
}

pub(crate) fn keys_between(low: TileKey, high: TileKey) -> impl Iterator<Item = TileKey> {
    (low[0]..=high[0]).flat_map(move |x| (low[1]..=high[1]).map(move |z| [x, z]))
}

/// The low and high corners of a tile with a margin, at height 0.
pub(crate) fn square([x, z]: TileKey, margin: f32) -> [Vec3; 2] {
    let corner =
        |x: i32, z: i32, out: f32| Vec3::new(x as f32 * TILE + SHIFT + out, 0.0, z as f32 * TILE + SHIFT + out);
    [corner(x, z, -margin), corner(x + 1, z + 1, margin)]
}

/// The part of a triangle that is over a rectangle.
pub(super) fn clip(triangle: [Vec3; 3], [low, high]: [Vec3; 2]) -> Polygon {
    let mut polygon = Polygon::from_iter(triangle);
    for (axis, limit, inward) in [(0, low.x, 1.0), (0, high.x, -1.0), (2, low.z, 1.0), (2, high.z, -1.0)] {
        let depth = |point: &Vec3| inward * (point[axis] - limit);
        if polygon.iter().all(|point| depth(point) >= 0.0) {
            continue;
        }
        let whole = std::mem::take(&mut polygon);
        for (from, to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
            let (before, after) = (depth(from), depth(to));
            let kept = (before >= 0.0).then_some(*from);
            let cut = ((before >= 0.0) != (after >= 0.0)).then(|| {
                let mut cut = from + (to - from) * (before / (before - after));
                cut[axis] = limit;
                cut
            });
            kept.into_iter().chain(cut).for_each(|point| _ = polygon.try_push(point));
        }
    }
    polygon
}

pub(super) fn fan(polygon: &[Vec3]) -> impl Iterator<Item = [Vec3; 3]> {
    (2..polygon.len()).map(|index| [polygon[0], polygon[index - 1], polygon[index]])
}

/// As seen from above. It is negative if the triangle faces down.
pub(super) fn area([a, b, c]: [Vec3; 3]) -> f32 {
    flat(c - a).dot(&left_of(flat(b - a))) / 2.0
}

/// The tiles that a triangle lies over. Those that only its bounds do are not even looked at.
pub(super) fn keys_under(triangle: [Vec3; 3]) -> impl Iterator<Item = TileKey> {
    let [a, b, c] = triangle;
    let (low, high) = (key_of(a.inf(&b).inf(&c)), key_of(a.sup(&b).sup(&c)));
    (low[0]..=high[0]).flat_map(move |x| {
        let strip = clip(triangle, [square([x, low[1]], 0.0)[0], square([x, high[1]], 0.0)[1]]);
        let rows = || strip.iter().map(|&point| key_of(point)[1]);
        (rows().min().unwrap_or(1)..=rows().max().unwrap_or(0)).map(move |z| [x, z])
    })
}
