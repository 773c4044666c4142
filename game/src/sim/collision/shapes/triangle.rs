//! One triangle, which is solid from both sides. It is worked in double precision, since a corner
//! may be a kilometre from where a body touches it.

use super::{Hit, Sweep, sweep::Nearest};
use crate::sim::Id;
use fyrox::core::algebra::Vector3;

pub(super) type Exact = Vector3<f64>;

/// So near that where a face and its neighbour's edge are met together, their normals agree.
const PRECISION: f32 = 2e-7;
/// A ray this near to an edge hits, so that none slips between two triangles.
const SEAM: f64 = 1e-7;

pub(super) struct Triangle {
    corners: [Exact; 3],
    /// Zero if the corners lie in a line.
    normal: Exact,
}

impl Triangle {
    pub fn new(corners @ [a, b, c]: [Exact; 3]) -> Self {
        Self { corners, normal: (b - a).cross(&(c - a)).try_normalize(1e-18).unwrap_or_default() }
    }

    pub fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let (ends, direction) = (sweep.capsule.ends.map(|end| end.cast::<f64>()), sweep.direction.cast::<f64>());
        if sweep.is_ray() {
            let (distance, leaves) = self.crossing(ends[0], direction).filter(|at| at.0 <= sweep.length.into())?;
            let (point, normal) = (ends[0] + direction * distance, if leaves { -self.normal } else { self.normal });
            let (point, normal) = (point.cast(), normal.cast());
            return Some(Hit { collider: Id::NONE, distance: distance as f32, point, normal, depth: None });
        }
        let axis_at = |distance: f32| ends.map(|end| end + direction * f64::from(distance));
        let heights = [ends, axis_at(sweep.length)].map(|axis| axis.map(|end| self.height_of(end)));
        let clears =
            |side: f64| heights.as_flattened().iter().all(|height| height * side > sweep.capsule.radius.into());
        if clears(1.0) || clears(-1.0) {
            return None;
        }
        sweep.against(PRECISION * sweep.length.max(1.0), |distance| self.nearest(axis_at(distance)))
    }

    /// How far along a ray it is, and whether the ray meets its back.
    pub fn crossing(&self, origin: Exact, direction: Exact) -> Option<(f64, bool)> {
        let rate = direction.dot(&self.normal);
        let distance = Some(-self.height_of(origin) / rate).filter(|&distance| rate.abs() > 1e-9 && distance >= 0.0)?;
        self.covers(origin + direction * distance).then_some((distance, rate > 0.0))
    }

    fn height_of(&self, point: Exact) -> f64 {
        (point - self.corners[0]).dot(&self.normal)
    }

    fn edges(&self) -> [[Exact; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }

    /// Whether a point is straight in front of it or behind it.
    fn covers(&self, point: Exact) -> bool {
        let is_within = |[from, to]: [Exact; 2]| (to - from).cross(&(point - from)).dot(&self.normal) >= -SEAM;
        self.normal != Exact::zeros() && self.edges().into_iter().all(is_within)
    }

    fn nearest(&self, axis: [Exact; 2]) -> Nearest {
        let heights = axis.map(|end| self.height_of(end));
        // Of two ends that are as near, the first counts, as it does for a cuboid.
        let near = usize::from(heights[1].abs() < heights[0].abs() - 1e-6);
        let side = heights[1 - near].signum();
        let is_pierced = heights[0] * heights[1] < 0.0;
        let on_plane = match is_pierced {
            true => axis[0].lerp(&axis[1], heights[0] / (heights[0] - heights[1])),
            false => axis[near] - self.normal * heights[near],
        };
        let of_face = |point: Exact, height: f64| Nearest {
            point: point.cast(),
            normal: (self.normal * side).cast(),
            separation: (height * side) as f32,
        };
        if self.covers(on_plane) {
            return of_face(on_plane, heights[near]);
        }
        let over_face = (0..2).map(|end| (axis[end] - self.normal * heights[end], axis[end]));
        let pairs = over_face.filter(|(point, _)| self.covers(*point));
        let pairs = pairs.chain(self.edges().map(|edge| nearest_points(edge, axis)));
        let squared = |(point, on_axis): &(Exact, Exact)| (on_axis - point).norm_squared();
        let (point, on_axis) = pairs.min_by(|a, b| squared(a).total_cmp(&squared(b))).unwrap_or_default();
        let away = on_axis - point;
        away.try_normalize(1e-9).map_or(of_face(point, 0.0), |normal| Nearest {
            point: point.cast(),
            normal: normal.cast(),
            separation: away.norm() as f32,
        })
    }
}

/// The point of each of two segments that is nearest to the other.
fn nearest_points(edge: [Exact; 2], axis: [Exact; 2]) -> (Exact, Exact) {
    let onto = |[from, to]: [Exact; 2], point: Exact| {
        let along = to - from;
        from + along * ((point - from).dot(&along) / along.norm_squared().max(1e-24)).clamp(0.0, 1.0)
    };
    let (along_edge, along_axis) = (edge[1] - edge[0], axis[1] - axis[0]);
    let across = along_edge.cross(&along_axis);
    let is_skew = across.norm_squared() > 1e-12 * along_edge.norm_squared() * along_axis.norm_squared();
    let share = if is_skew { (axis[0] - edge[0]).cross(&along_edge).dot(&across) / across.norm_squared() } else { 0.0 };
    let on_edge = onto(edge, axis[0] + along_axis * share.clamp(0.0, 1.0));
    (on_edge, onto(axis, on_edge))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        math::{DOWN, UP, Vec3},
        sim::collision::shapes::Capsule,
    };

    fn sliver() -> Triangle {
        Triangle::new([Exact::new(-900.0, 0.0, 0.0), Exact::new(900.0, 0.0, 0.0), Exact::new(0.0, 0.0, -2.0)])
    }

    fn sweep(capsule: Capsule, direction: Vec3) -> Option<Hit> {
        sliver().sweep(&Sweep { capsule, direction, length: 2.0, stop_inside: true })
    }

    #[test]
    fn either_side_of_a_long_sliver_is_met_exactly() {
        for direction in [DOWN, UP] {
            let hit = sweep(Capsule::sphere(Vec3::new(311.0, 0.0, -0.5) - direction * 0.32, 0.3), direction).unwrap();
            assert!((hit.distance - 0.02).abs() < 1e-6 && hit.normal == -direction, "{hit:?}");
        }
    }

    #[test]
    fn a_slanted_capsule_meets_an_edge_with_its_side() {
        let ends = [Vec3::new(5.0, 2.0, -1.0), Vec3::new(5.0, 0.0, 1.0)];
        let hit = sweep(Capsule { ends, radius: 0.1 }, DOWN).unwrap();
        assert!((hit.point - Vec3::x() * 5.0).norm() < 1e-5);
        assert!((hit.distance - (1.0 - 0.1 * 2f32.sqrt())).abs() < 1e-5);
    }

    #[test]
    fn a_pierced_capsule_leaves_by_the_shorter_way() {
        let ends = [Vec3::new(0.0, -0.2, -1.0), Vec3::new(0.0, 1.0, -1.0)];
        let hit = sweep(Capsule { ends, radius: 0.3 }, DOWN).unwrap();
        assert!(hit.normal == UP && (hit.depth.unwrap() - 0.5).abs() < 1e-6, "{hit:?}");
    }
}
