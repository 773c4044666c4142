//! One square of a navmesh, and how it is told whether the level there has changed.

use super::{
    Effort, Size, TileKey,
    carving::carve,
    field,
    grid::{Polygon, area, clip, fan, keys_under},
    square,
};
use crate::{
    data::hash_of_lengths,
    math::{UP, Vec3, is_finite},
    sim::{
        collision::{Solids, shapes::Capsule},
        navigation::links::Link,
    },
};
use fyrox::fxhash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Ground that is higher than this many bodies is baked in parts, wherever none of it could be stepped onto from below.
const STOREYS_AT_ONCE: f32 = 6.0;
/// A triangle thinner than this, in metres, has no area.
const SLIVER: f32 = 0.002;

/// The low and high corners of a space in which the level has changed.
pub(crate) type Change = [Vec3; 2];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tile {
    pub key: TileKey,
    /// They face up, so each has its inside on the left of its edges.
    pub triangles: Vec<[Vec3; 3]>,
    /// The generated links that were found from here.
    pub links: Vec<Link>,
    /// For each solid that it was made from, a hash of its triangles here and their bounds.
    prints: Vec<(u64, Change)>,
}

/// A navmesh that was drawn by hand, cut into tiles.
#[derive(Debug, Default)]
pub struct Drawing(FxHashMap<TileKey, Vec<[Vec3; 3]>>);

/// A triangle of the level, cut to a tile and its margin.
struct SourceTriangle {
    polygon: Polygon,
    is_ground: bool,
    /// The index of its solid.
    solid: usize,
}

impl Drawing {
    /// Its triangles may be wound either way.
    pub(crate) fn of(triangles: &[[Vec3; 3]]) -> Self {
        let mut drawing = Self::default();
        for &triangle in triangles {
            for key in keys_under(triangle) {
                drawing.0.entry(key).or_default().extend(fan(&clip(triangle, square(key, 0.0))));
            }
        }
        drawing
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = TileKey> {
        self.0.keys().copied()
    }
}

impl Tile {
    pub fn empty(key: TileKey) -> Self {
        Self { key, ..Self::default() }
    }

    /// The tile as the level now has it, with the links that it had, and what has changed. None if nothing has.
    pub fn rebuilt(
        &self,
        solids: Solids,
        size: &Size,
        drawing: Option<&Drawing>,
        effort: &Effort,
    ) -> Option<(Self, Vec<Change>)> {
        let (bounds, mut faces, mut prints) = (square(self.key, size.margin()), Vec::new(), Vec::new());
        solids.each_shape_over(bounds, |triangles, faces_out, is_vaulted| {
            let (first, mut hash) = (faces.len(), u64::from(is_vaulted));
            for &triangle in triangles {
                let polygon = clip(triangle, bounds);
                if polygon.len() >= 3 {
                    hash = hash.wrapping_add(hash_of_lengths(triangle.iter().flatten().copied()));
                    faces.push(SourceTriangle {
                        polygon,
                        is_ground: size.can_stand_on(triangle, faces_out),
                        solid: prints.len(),
                    });
                }
            }
            prints.extend(bounds_of(faces[first..].iter().flat_map(|face| &face.polygon)).map(|space| (hash, space)));
        });
        let solid_count = prints.len();
        solids.kept_out().inspect(|volumes| {
            volumes.each_shape_over(bounds, |triangles, _, _| {
                let corners = || triangles.iter().flatten();
                prints
                    .extend(bounds_of(corners()).map(|space| (!hash_of_lengths(corners().flatten().copied()), space)));
            });
        });
        let kept_out = solids.kept_out().filter(|_| prints.len() > solid_count);
        let drawn = drawing.map(|drawing| drawing.0.get(&self.key).map_or(&[][..], Vec::as_slice));
        let drawn_corners = || drawn.into_iter().flatten().flatten();
        prints.extend(
            bounds_of(drawn_corners()).map(|space| (hash_of_lengths(drawn_corners().flatten().copied()), space)),
        );
        prints.sort_by_key(|(hash, _)| *hash);
        let changes: Vec<_> = missing_from(&prints, &self.prints).chain(missing_from(&self.prints, &prints)).collect();
        if changes.is_empty() {
            return None;
        }
        effort.add(faces.len(), Effort::TRIANGLE);
        let found = match drawn {
            Some(drawn) => {
                let mut drawn = drawn.to_vec();
                if let Some(volumes) = kept_out {
                    volumes.each_shape_over(bounds, |volume, _, _| {
                        drawn = carve(std::mem::take(&mut drawn), volume, size)
                    });
                }
                drawn
            }
            None if kept_out.is_none()
                && let Some(floor) = self.open_floor(&faces, size) =>
            {
                floor
            }
            None => self.baked(&faces, (solids, kept_out), size, effort),
        };
        // A bake sees only faces, so it finds a floor inside every tall box.
        let is_open = |[a, b, c]: &[Vec3; 3]| {
            solids.overlap(Capsule::sphere(a + (b - a + (c - a)) / 3.0 + UP * size.height / 2.0, 0.01)).is_none()
        };
        let triangles = found.into_iter().filter_map(tidied).filter(is_open).collect();
        Some((Self { key: self.key, triangles, links: self.links.clone(), prints }, changes))
    }

    /// Whether it can be used, as one from a damaged file may not be.
    pub fn is_sound(&self) -> bool {
        let ends = self.links.iter().flat_map(|link| [&link.start, &link.end]);
        self.key.iter().all(|place| place.unsigned_abs() < 1_000_000)
            && self.triangles.iter().flatten().chain(ends).all(|&point| is_finite(point))
    }

    /// Most of a large level is bare, level floor, which needs no cells.
    fn open_floor(&self, faces: &[SourceTriangle], size: &Size) -> Option<Vec<[Vec3; 3]>> {
        let top = bounds_of(faces.iter().flat_map(|face| &face.polygon))?[1].y;
        let is_above = |face: &SourceTriangle, height: f32| face.polygon.iter().all(|point| point.y > height);
        let [low, high] = square(self.key, size.margin());
        let covers = |solid: &[SourceTriangle]| {
            let level = solid.iter().filter(|face| face.is_ground && is_above(face, top - 1e-3));
            let covered: f32 = level.flat_map(|face| fan(&face.polygon)).map(|triangle| area(triangle).abs()).sum();
            (covered / ((high.x - low.x) * (high.z - low.z)) - 1.0).abs() < 1e-4
        };
        let has_no_cellar = faces.iter().all(|face| !face.is_ground || is_above(face, top - size.height));
        let [low, high] = square(self.key, 0.0);
        let corners = [(low.x, low.z), (low.x, high.z), (high.x, high.z), (high.x, low.z)];
        (has_no_cellar && faces.chunk_by(|a, b| a.solid == b.solid).any(covers))
            .then(|| fan(&corners.map(|(x, z)| Vec3::new(x, top, z))).collect())
    }

    fn baked(
        &self,
        faces: &[SourceTriangle],
        solids: (Solids, Option<Solids>),
        size: &Size,
        effort: &Effort,
    ) -> Vec<[Vec3; 3]> {
        let heights_of =
            |face: &SourceTriangle| bounds_of(face.polygon.iter()).map_or([0.0; 2], |ends| ends.map(|end| end.y));
        let heights = Vec::from_iter(faces.iter().map(heights_of));
        let ground = faces.iter().zip(&heights).filter(|(face, _)| face.is_ground);
        let mut storeys = Vec::from_iter(ground.map(|(_, heights)| *heights));
        storeys.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let mut join = |joins: &dyn Fn([f32; 2], [f32; 2]) -> bool| {
            storeys.dedup_by(|above, below| joins(*above, *below).then(|| below[1] = below[1].max(above[1])).is_some());
        };
        join(&|above, below| above[0] < below[1] + size.height / 2.0 + 2.0 * size.step);
        join(&|above, below| above[1] < below[0] + STOREYS_AT_ONCE * size.height);
        let bake = |[lowest, highest]: [f32; 2]| {
            let near = faces
                .iter()
                .zip(&heights)
                .filter(|(_, [low, high])| *high > lowest - size.height && *low < highest + 2.0 * size.height);
            let triangles = near.flat_map(|(face, [low, _])| {
                // The ground of the storey above is only a ceiling here, and that of the storey below is nothing.
                let is_ground = face.is_ground && (lowest..=highest).contains(low);
                fan(&face.polygon).map(move |triangle| (triangle, is_ground))
            });
            field::bake(triangles, self.key, [lowest, highest], size, solids, effort)
        };
        storeys.into_iter().flat_map(bake).collect()
    }
}

fn bounds_of<'a>(points: impl Iterator<Item = &'a Vec3>) -> Option<Change> {
    points.map(|&point| [rounded(point); 2]).reduce(|[low, high], [point, _]| [low.inf(&point), high.sup(&point)])
}

fn missing_from(prints: &[(u64, Change)], others: &[(u64, Change)]) -> impl Iterator<Item = Change> {
    let is_missing = |(hash, _): &&(u64, Change)| others.binary_search_by_key(hash, |(other, _)| *other).is_err();
    prints.iter().filter(is_missing).map(|(_, space)| *space)
}

/// To a quarter of a millimetre, so that the same level gives the same file on any machine.
pub(crate) fn rounded(point: Vec3) -> Vec3 {
    point.map(|value| (value * 4096.0).round() / 4096.0 + 0.0)
}

fn tidied(triangle: [Vec3; 3]) -> Option<[Vec3; 3]> {
    let [a, b, c] = triangle.map(rounded);
    let (area, longest) =
        (area([a, b, c]), [b - a, c - b, a - c].map(|edge| edge.xz().norm()).into_iter().fold(0.0, f32::max));
    (2.0 * area.abs() > SLIVER * longest).then_some(if area < 0.0 { [a, c, b] } else { [a, b, c] })
}
