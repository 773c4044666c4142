//! Volumes in which the ground is dearer or slower for some enemies.

use super::shapes::CollisionShape;
use crate::{
    math::{Isometry, UP, Vec3, place, unplace},
    settings::prelude::*,
};
use std::sync::Arc;

/// Feet count as being this far up, in metres, so that a volume which only rests on the ground holds them.
const ANKLES: f32 = 0.05;

settings! {
    /// Put on a sensor collider, or on its body. The box round that collider is then ground that enemies go round, or are slow in.
    pub struct NavArea("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7d5") {
        /// A metre in it counts as this many when a route is chosen, on top of the time that it loses.
        #[reflect(min_value = 1.0, max_value = 1000.0, step = 0.5)]
        cost: f32 = 4.0,
        /// The share of its speed that one has in it, from 0.05 to 1.
        #[reflect(min_value = 0.05, max_value = 1.0, step = 0.05)]
        speed: f32 = 1.0,
        /// The kinds (Enemy > Kind) and the teams that it is for, with commas between them. Left empty, it is for all.
        kinds: String = String::new(),
    }
}

/// What a [`NavArea`] says.
#[derive(Debug, PartialEq)]
pub(crate) struct AreaTerms {
    cost: f32,
    speed: f32,
    kinds: Vec<String>,
}

/// One where it is now.
#[derive(Clone, Debug)]
pub(crate) struct PlacedArea {
    terms: Arc<AreaTerms>,
    frame: Isometry,
    /// Its lowest and its highest corner, in that frame.
    corners: [Vec3; 2],
}

impl NavArea {
    pub(crate) fn terms(&self) -> Arc<AreaTerms> {
        let mut own = self.clone();
        crate::settings::correct(&mut own);
        let kinds = own.kinds.split(',').map(|kind| kind.trim().to_lowercase()).filter(|kind| !kind.is_empty());
        Arc::new(AreaTerms { cost: *own.cost, speed: *own.speed, kinds: kinds.collect() })
    }
}

impl PlacedArea {
    pub(super) fn new(terms: Arc<AreaTerms>, frame: Isometry, shapes: &[CollisionShape]) -> Option<Self> {
        let everywhere = [Vec3::repeat(f32::MIN), Vec3::repeat(f32::MAX)];
        let points = shapes.iter().flat_map(|shape| shape.triangles_over(everywhere).0).flatten();
        let corners =
            points.map(|point| [unplace(&frame, point); 2]).reduce(|a, b| [a[0].inf(&b[0]), a[1].sup(&b[1])])?;
        Some(Self { terms, frame, corners })
    }

    /// Whether it is for one of some kind or team.
    pub fn is_for(&self, names: [&str; 2]) -> bool {
        let is_named =
            |kind: &String| names.iter().any(|name| name.chars().flat_map(char::to_lowercase).eq(kind.chars()));
        self.terms.kinds.is_empty() || self.terms.kinds.iter().any(is_named)
    }

    /// The share of its speed that one whose feet are at a place has, as far as this goes.
    pub fn speed_at(&self, feet: Vec3) -> f32 {
        let (local, [low, high]) = (unplace(&self.frame, feet + UP * ANKLES), self.corners);
        if local >= low && local <= high { self.terms.speed } else { 1.0 }
    }

    /// What a straight walk costs on top of its length, in metres.
    pub fn extra_cost(&self, from: Vec3, to: Vec3) -> f32 {
        let ([start, end], [low, high]) =
            ([from, to].map(|feet| unplace(&self.frame, feet + UP * ANKLES)), self.corners);
        let [enters, leaves] = (0..3).fold([0.0f32, 1.0], |[enters, leaves], axis| {
            let step = Some(end[axis] - start[axis]).filter(|step| step.abs() > 1e-6).unwrap_or(1e-6);
            let [one, other] = [low, high].map(|side| (side[axis] - start[axis]) / step);
            [enters.max(one.min(other)), leaves.min(one.max(other))]
        });
        (leaves - enters).max(0.0) * (to - from).norm() * (self.terms.cost / self.terms.speed - 1.0)
    }

    /// The four corners of its outline, some metres further out, and half its height.
    pub fn outline(&self, margin: f32) -> ([Vec3; 4], f32) {
        let [low, high] = [self.corners[0].add_scalar(-margin), self.corners[1].add_scalar(margin)];
        let upright = (self.frame.rotation.inverse() * UP).iamax();
        let corner = |index: usize| {
            let mut local = (low + high) / 2.0;
            for (bit, axis) in [(1, (upright + 1) % 3), (2, (upright + 2) % 3)] {
                local[axis] = if index & bit == 0 { low[axis] } else { high[axis] };
            }
            place(&self.frame, local)
        };
        (std::array::from_fn(corner), (high[upright] - low[upright]) / 2.0)
    }
}
