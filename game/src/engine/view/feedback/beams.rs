//! The shapes of effects that lie in the world: lines, and rings on the ground.

use super::shapes::corner;
use crate::math::{UP, Vec3, forward, mix};
use fyrox::{core::color::Color, scene::mesh::vertex::StaticVertex};
use std::f32::consts::TAU;

/// However far off it is, a line is about this many radians wide.
const THINNEST: f32 = 0.004;
const RING_PARTS: u8 = 40;

#[derive(Clone, Copy, Debug)]
pub(super) enum BeamShape {
    /// From a faint end to a bright one, with its width in metres.
    Line([Vec3; 2], f32),
    /// With its middle, and the radii that it grows between.
    Ring(Vec3, [f32; 2]),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    shape: BeamShape,
    color: Color,
    age: f32,
    seconds: f32,
}

impl Beam {
    /// One of no seconds shows for a tick. Any other fades.
    pub fn new(shape: BeamShape, color: Color, seconds: f32) -> Self {
        Self { shape, color, age: 0.0, seconds }
    }

    /// Says whether it lasts.
    pub fn pass_time(&mut self, dt: f32) -> bool {
        self.age += dt;
        self.age < self.seconds
    }

    pub fn add_corners(&self, eye: Vec3, corners: &mut Vec<StaticVertex>) {
        let gone = self.age / self.seconds.max(1e-3);
        let mut add_quad = |[[a, b], [c, d]]: [[(Vec3, f32); 2]; 2]| {
            corners
                .extend([a, b, c, b, d, c].map(|(place, opacity)| corner(place, self.color, opacity * (1.0 - gone))));
        };
        match self.shape {
            BeamShape::Line([from, to], width) => {
                let side = (to - from).cross(&(eye - from)).try_normalize(1e-6).unwrap_or_default() / 2.0;
                add_quad([(from, 0.45), (to, 1.0)].map(|(end, opacity)| {
                    let side = side * width.max(THINNEST * (end - eye).norm());
                    [(end + side, opacity), (end - side, opacity)]
                }));
            }
            BeamShape::Ring(middle, [from, to]) => {
                let outer = mix(from, to, gone.sqrt());
                for part in 0..RING_PARTS {
                    add_quad([part, part + 1].map(|part| {
                        let at = |radius: f32| {
                            middle + UP * 0.04 + forward(TAU * f32::from(part) / f32::from(RING_PARTS)) * radius
                        };
                        [(at((outer - 0.35).max(0.0)), 0.0), (at(outer), 1.0)]
                    }));
                }
            }
        }
    }
}
