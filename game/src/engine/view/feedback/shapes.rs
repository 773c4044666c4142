//! The shapes of effects that face the camera.

use crate::math::{Isometry, Vec3, easing, mix};
use fyrox::{
    core::{algebra::Vector2, color::Color},
    scene::mesh::vertex::StaticVertex,
};
use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SpriteShape {
    /// Four long points.
    Star,
    /// Dashes that fly apart.
    Burst,
    Ring,
    /// A bright heart in a halo.
    Flare,
    /// A soft disc that swells and thins.
    Puff,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sprite {
    shape: SpriteShape,
    place: Vec3,
    velocity: Vec3,
    /// Its greatest radius, in metres.
    size: f32,
    color: Color,
    age: f32,
    seconds: f32,
}

impl Sprite {
    /// One of no seconds shows for a tick.
    pub fn new(shape: SpriteShape, place: Vec3, size: f32, color: Color, seconds: f32) -> Self {
        Self { shape, place, velocity: Vec3::zeros(), size, color, age: 0.0, seconds }
    }

    pub fn drifting(self, velocity: Vec3) -> Self {
        Self { velocity, ..self }
    }

    /// Says whether it lasts.
    pub fn pass_time(&mut self, dt: f32) -> bool {
        self.velocity *= 1.0 - easing(3.5, dt);
        (self.place, self.age) = (self.place + self.velocity * dt, self.age + dt);
        self.age < self.seconds
    }

    pub fn add_corners(&self, camera: &Isometry, corners: &mut Vec<StaticVertex>) {
        let (eye, gone) = (camera.translation.vector, self.age / self.seconds.max(1e-3));
        // A warning or a hit is drawn nearer and smaller, so that the player's own back does not hide it.
        let distance = (eye - self.place).norm();
        let nearer =
            if matches!(self.shape, SpriteShape::Flare | SpriteShape::Puff) { 0.0 } else { (2.8 / distance).min(0.6) };
        let (size, middle) = (self.size.min(0.15 * distance) * (1.0 - nearer), self.place.lerp(&eye, nearer));
        let at = |turns: f32, reach: f32, opacity: f32| {
            let (sine, cosine) = libm::sincosf(TAU * turns);
            corner(middle + camera.rotation * Vec3::new(sine, cosine, 0.0) * size * reach, self.color, opacity)
        };
        let heart = corner(middle, Color { a: self.color.a, ..Color::WHITE }, 1.0);
        let count: u8 = match self.shape {
            SpriteShape::Star => 4,
            SpriteShape::Burst => 7,
            SpriteShape::Ring => 20,
            SpriteShape::Flare | SpriteShape::Puff => 10,
        };
        for index in 0..count {
            let [from, between, to] = [0.0, 0.5, 1.0].map(|share| (f32::from(index) + share) / f32::from(count));
            match self.shape {
                SpriteShape::Star => {
                    corners.extend([
                        heart,
                        at(from, 1.0, 1.0),
                        at(between, 0.22, 1.0),
                        heart,
                        at(between, 0.22, 1.0),
                        at(to, 1.0, 1.0),
                    ]);
                }
                SpriteShape::Burst => {
                    let (inner, outer) =
                        (mix(0.15, 0.9, gone), mix(0.75, 1.2, gone) * if index % 2 == 0 { 1.0 } else { 0.75 });
                    corners.extend([
                        at(between, inner.min(outer), 1.0),
                        at(between - 0.02, outer, 1.0),
                        at(between + 0.02, outer, 1.0),
                    ]);
                }
                SpriteShape::Ring => {
                    let (outer, left) = (mix(0.4, 1.0, gone.sqrt()), 1.0 - gone * gone);
                    let [[a, b], [c, d]] =
                        [from, to].map(|turns| [at(turns, 0.75 * outer, 0.15 * left), at(turns, outer, left)]);
                    corners.extend([a, b, c, b, d, c]);
                }
                SpriteShape::Flare => corners.extend([heart, at(from, 1.0, 0.0), at(to, 1.0, 0.0)]),
                SpriteShape::Puff => {
                    let reach = mix(0.45, 1.2, gone.sqrt());
                    corners.extend([
                        at(0.0, 0.0, (1.0 - gone) * (8.0 * gone + 0.3).min(1.0)),
                        at(from, reach, 0.0),
                        at(to, reach, 0.0),
                    ]);
                }
            }
        }
    }
}

/// The material takes its colour from the normal, and its opacity from the first texture coordinate.
pub(super) fn corner(place: Vec3, color: Color, share: f32) -> StaticVertex {
    let color = color.srgb_to_linear_f32();
    StaticVertex::from_pos_uv_normal(place, Vector2::new(color.w * share, 0.0), color.xyz())
}
