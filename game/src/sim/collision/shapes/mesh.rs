//! A mesh's triangles in a tree. It is kept in the mesh's own space, so all copies share it, and
//! moving, scaling or mirroring one costs nothing.

use super::{
    BoxTree, Capsule, Hit, Sweep, keep_first,
    triangle::{Exact, Triangle},
};
use crate::math::{Isometry, Vec3, place};
use fyrox::{
    asset::untyped::UntypedResource,
    core::algebra::{Matrix3, Matrix4},
    fxhash::FxHashMap,
};
use std::{
    cell::Cell,
    sync::{Arc, OnceLock},
};

/// Up, and the four level ways; all askew, so that they miss the edges of a level built on a grid.
const WAYS_OUT: [[f32; 3]; 5] = [
    [0.0137, 1.0, 0.0291],
    [1.0, 0.0173, 0.0319],
    [-1.0, 0.0211, 0.0127],
    [0.0233, 0.0151, 1.0],
    [0.0181, 0.0263, -1.0],
];

#[derive(Debug)]
pub(crate) struct TriangleMesh {
    triangles: Vec<[Vec3; 3]>,
    tree: BoxTree,
    /// For each triangle, a number that it shares with all that it is joined to.
    shells: OnceLock<Vec<usize>>,
    /// What it was made from, so that nothing else can take those addresses.
    _sources: Vec<UntypedResource>,
}

/// A mesh where it is drawn.
#[derive(Clone, Debug)]
pub(crate) struct PlacedMesh {
    mesh: Arc<TriangleMesh>,
    basis: Matrix3<f32>,
    /// None if it is scaled flat.
    inverse: Option<Matrix3<f32>>,
    origin: Vec3,
}

/// Whether a box, by its centre and half size, is over or under a rectangle, by its low and high corners.
pub(crate) fn is_over((center, half_size): (Vec3, Vec3), [low, high]: [Vec3; 2]) -> bool {
    [0, 2]
        .into_iter()
        .all(|axis| center[axis] + half_size[axis] >= low[axis] && center[axis] - half_size[axis] <= high[axis])
}

impl TriangleMesh {
    pub fn new(mut triangles: Vec<[Vec3; 3]>) -> Self {
        triangles.retain(|corners| corners.iter().flatten().all(|value| value.abs() < 1e12));
        let tree = BoxTree::of(triangles.iter().map(|[a, b, c]| [a.inf(b).inf(c), a.sup(b).sup(c)]));
        Self { triangles, tree, shells: OnceLock::new(), _sources: Vec::new() }
    }

    pub fn holding(self, sources: Vec<UntypedResource>) -> Self {
        Self { _sources: sources, ..self }
    }

    fn find_shells(&self) -> Vec<usize> {
        fn root(joined: &mut [usize], mut index: usize) -> usize {
            while joined[index] != index {
                joined[index] = joined[joined[index]];
                index = joined[index];
            }
            index
        }
        let mut joined: Vec<_> = (0..self.triangles.len()).collect();
        let mut first_at = FxHashMap::<[u32; 3], usize>::default();
        for (index, corners) in self.triangles.iter().enumerate() {
            for corner in corners {
                let other = *first_at.entry(corner.map(|value| (value + 0.0).to_bits()).into()).or_insert(index);
                let own = root(&mut joined, index);
                joined[own] = root(&mut joined, other);
            }
        }
        (0..joined.len()).map(|index| root(&mut joined, index)).collect()
    }
}

impl PlacedMesh {
    /// None if the mesh is empty.
    pub fn new(mesh: Arc<TriangleMesh>, transform: &Matrix4<f32>) -> Option<Self> {
        let (basis, origin) = (transform.fixed_view::<3, 3>(0, 0).into_owned(), transform.column(3).xyz());
        let inverse = basis.try_inverse().filter(|inverse| inverse.iter().all(|value| value.abs() < 1e9));
        (!mesh.triangles.is_empty()).then_some(Self { mesh, basis, inverse, origin })
    }

    pub fn moved(&self, motion: &Isometry) -> Self {
        let turn = motion.rotation.to_rotation_matrix().into_inner();
        let inverse = self.inverse.map(|inverse| inverse * turn.transpose());
        Self { mesh: self.mesh.clone(), basis: turn * self.basis, inverse, origin: place(motion, self.origin) }
    }

    /// The centre and half size of the box round it.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        self.place(self.mesh.tree.bounds().unwrap_or_default())
    }

    /// The triangles whose bounds are over or under a rectangle.
    pub fn triangles_over(&self, bounds: [Vec3; 2]) -> Vec<[Vec3; 3]> {
        self.triangles_where(|own| is_over(own, bounds))
    }

    /// The triangles whose bounds touch a box, by its centre and half size.
    pub fn triangles_within(&self, (center, half_size): (Vec3, Vec3)) -> Vec<[Vec3; 3]> {
        self.triangles_where(|(own, half)| ((own - center).abs() - half - half_size).max() <= 0.0)
    }

    fn triangles_where(&self, has_bounds: impl Fn((Vec3, Vec3)) -> bool) -> Vec<[Vec3; 3]> {
        let found = self.mesh.tree.matching(|corners| has_bounds(self.place(corners))).into_iter();
        found.map(|index| self.mesh.triangles[index].map(|corner| self.basis * corner + self.origin)).collect()
    }

    pub fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let (mut best, length) = (None, Cell::new(sweep.length));
        self.along(sweep, &length, |index| {
            keep_first(&mut best, self.triangle(index).sweep(&Sweep { length: length.get(), ..*sweep }));
            length.set(best.map_or(sweep.length, |best| best.distance));
        });
        best
    }

    /// Whether a point is inside a shell of the mesh that the viewer is outside. A shell round the
    /// viewer is a room or a sky, whichever way it faces. One may be open below, as props often are.
    pub fn encloses(&self, point: Vec3, viewer: Vec3) -> bool {
        let shells_round = |point: Vec3| {
            let mut shells = self.shells_left(point, WAYS_OUT[0]);
            for way in &WAYS_OUT[1..] {
                if !shells.is_empty() {
                    let also = self.shells_left(point, *way);
                    shells.retain(|shell| also.contains(shell));
                }
            }
            shells
        };
        let round_point = shells_round(point);
        !round_point.is_empty() && {
            let round_viewer = shells_round(viewer);
            round_point.iter().any(|shell| !round_viewer.contains(shell))
        }
    }

    /// The shells that a ray leaves more often than it enters.
    fn shells_left(&self, origin: Vec3, way: [f32; 3]) -> Vec<usize> {
        let (direction, length) = (Vec3::from(way).normalize(), Cell::new(f32::MAX));
        let ray = Sweep { capsule: Capsule::sphere(origin, 0.0), direction, length: length.get(), stop_inside: true };
        let is_mirrored = self.basis.determinant() < 0.0;
        let mut counts: Vec<(usize, i32)> = Vec::new();
        self.along(&ray, &length, |index| {
            let Some((_, from_behind)) = self.triangle(index).crossing(origin.cast(), direction.cast()) else {
                return;
            };
            let shell = self.mesh.shells.get_or_init(|| self.mesh.find_shells())[index];
            let change = if from_behind == is_mirrored { -1 } else { 1 };
            match counts.iter_mut().find(|(other, _)| *other == shell) {
                Some((_, count)) => *count += change,
                None => counts.push((shell, change)),
            }
        });
        counts.into_iter().filter(|(_, count)| *count > 0).map(|(shell, _)| shell).collect()
    }

    /// Meets the triangles that a sweep may meet. It may be cut short on the way.
    fn along(&self, sweep: &Sweep, length: &Cell<f32>, mut meet: impl FnMut(usize)) {
        match self.inverse {
            Some(inverse) => {
                self.mesh.tree.along(&sweep.corridor().seen_from(self.origin, &inverse), length, &mut meet)
            }
            None => (0..self.mesh.triangles.len()).for_each(meet),
        }
    }

    fn place(&self, [low, high]: [Vec3; 2]) -> (Vec3, Vec3) {
        (self.basis * ((low + high) / 2.0) + self.origin, self.basis.abs() * ((high - low) / 2.0))
    }

    fn triangle(&self, index: usize) -> Triangle {
        let (basis, origin) = (self.basis.cast::<f64>(), self.origin.cast::<f64>());
        Triangle::new(self.mesh.triangles[index].map(|corner| -> Exact { basis * corner.cast() + origin }))
    }
}
