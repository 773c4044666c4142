//! Lines, dots and words placed in the world, as plain data.

use crate::{
    math::{UP, Vec3, forward, left_of},
    sim::collision::shapes::Capsule,
};
use fyrox::core::color::Color;
use std::f32::consts::TAU;

/// A line. Its width is in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Stroke {
    pub ends: [Vec3; 2],
    pub color: Color,
    pub width: f32,
}

/// A dot. Its radius is in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Dot {
    pub position: Vec3,
    pub color: Color,
    pub radius: f32,
}

/// What an [`super::Overlay`] draws.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch {
    /// Lines.
    pub strokes: Vec<Stroke>,
    /// Spheres at their true size, drawn as outlines.
    pub spheres: Vec<(Vec3, f32, Color)>,
    /// Dots.
    pub dots: Vec<Dot>,
    /// Words beside points.
    pub labels: Vec<(Vec3, String, Color)>,
    /// A sentence at the foot of the view.
    pub caption: Option<(String, Color)>,
}

impl Sketch {
    /// Adds all of another.
    pub fn add(&mut self, other: &Self) {
        self.strokes.extend(&other.strokes);
        self.spheres.extend(&other.spheres);
        self.dots.extend(&other.dots);
        self.labels.extend_from_slice(&other.labels);
        self.caption = other.caption.clone().or(self.caption.take());
    }

    /// Adds a line.
    pub fn line(&mut self, from: Vec3, to: Vec3, color: Color, width: f32) {
        self.strokes.push(Stroke { ends: [from, to], color, width });
    }

    /// Adds a line through some points.
    pub fn path(&mut self, points: &[Vec3], color: Color, width: f32) {
        for pair in points.windows(2) {
            self.line(pair[0], pair[1], color, width);
        }
    }

    /// Adds a dot.
    pub fn dot(&mut self, position: Vec3, color: Color, radius: f32) {
        self.dots.push(Dot { position, color, radius });
    }

    /// Adds a level arrow.
    pub fn arrow(&mut self, from: Vec3, offset: Vec3, color: Color) {
        let tip = from + offset;
        self.line(from, tip, color, 2.5);
        for side in [-0.18, 0.18] {
            self.line(tip, tip - offset * 0.3 + left_of(offset) * side, color, 2.5);
        }
    }

    /// Adds a level circle.
    pub fn ring(&mut self, center: Vec3, radius: f32, color: Color, width: f32) {
        const SEGMENTS: usize = 48;
        let point = |index: usize| center + forward(index as f32 * TAU / SEGMENTS as f32) * radius;
        self.path(&std::array::from_fn::<_, { SEGMENTS + 1 }, _>(point), color, width);
    }

    /// Adds a capsule as its two end spheres, joined.
    pub fn capsule(&mut self, capsule: Capsule, color: Color) {
        let [start, end] = capsule.ends;
        self.spheres.push((start, capsule.radius, color));
        let Some(axis) = (end - start).try_normalize(1e-4) else { return };
        self.spheres.push((end, capsule.radius, color));
        let side = axis.cross(&UP).try_normalize(1e-3).unwrap_or(Vec3::x()) * capsule.radius;
        for offset in [side, -side, axis.cross(&side), -axis.cross(&side)] {
            self.line(start + offset, end + offset, color, 1.0);
        }
    }
}
