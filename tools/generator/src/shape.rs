//! Triangle meshes, and the lofts that the mannequin is made of.

use crate::curve::through;
use std::f32::consts::{PI, TAU};
use traceur::math::{Quat, Vec3, mix};

const SIDES: usize = 16;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Two bones, and the second one's share.
    pub skin: (usize, usize, f32),
}

#[derive(Clone, Default)]
pub struct Shape {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u16; 3]>,
}

/// A cross-section of a loft: how far along it is, its half width, its half depth, and how far
/// its centre is shifted in depth.
pub type Section = [f32; 4];

impl Shape {
    /// A closed, rounded form through sections at rising heights. A `squareness` of 2 makes them
    /// ellipses, and more makes them boxier.
    pub fn loft(sections: &[Section], squareness: f32) -> Self {
        let (low, high) = (sections[0][0], sections[sections.len() - 1][0]);
        let value = |column: usize, height| {
            through(&sections.iter().map(|section| (section[0], section[column])).collect::<Vec<_>>(), height)
        };
        let rings = 3 * sections.len() + 1;
        let mut shape = Self::default();
        for ring in 0..=rings {
            // Rings crowd toward the ends, where the form curves most.
            let along = -libm::cosf(PI * ring as f32 / rings as f32);
            let height = low + (high - low) * (along + 1.0) / 2.0;
            let cap_length = value(1, height).min(value(2, height)).min((high - low) / 2.0) * 0.8;
            let from_end = ((height - low).min(high - height) / cap_length).clamp(0.0, 1.0);
            let closing = (from_end * (2.0 - from_end)).sqrt().max(0.01);
            for side in 0..SIDES {
                let (sine, cosine) = libm::sincosf(TAU * side as f32 / SIDES as f32);
                let reach = closing
                    / libm::powf(
                        libm::powf(sine.abs(), squareness) + libm::powf(cosine.abs(), squareness),
                        1.0 / squareness,
                    );
                let position = Vec3::new(
                    sine * reach * value(1, height),
                    height,
                    cosine * reach * value(2, height) + value(3, height),
                );
                shape.vertices.push(Vertex { position, normal: Vec3::zeros(), skin: (0, 0, 0.0) });
                let corner = |up: usize, round: usize| ((ring + up) * SIDES + (side + round) % SIDES) as u16;
                if ring < rings {
                    shape.triangles.extend([
                        [corner(0, 0), corner(0, 1), corner(1, 1)],
                        [corner(0, 0), corner(1, 1), corner(1, 0)],
                    ]);
                }
            }
        }
        shape.moved(|position| position)
    }

    /// A loft between two points, with the half width and half depth that it has at each.
    pub fn rod(from: [f32; 3], to: [f32; 3], [start, end]: [[f32; 2]; 2], squareness: f32) -> Self {
        let (from, along) = (Vec3::from(from), Vec3::from(to) - Vec3::from(from));
        let section =
            |share: f32| [share * along.norm(), mix(start[0], end[0], share), mix(start[1], end[1], share), 0.0];
        let rotation = Quat::rotation_between(&Vec3::y(), &along).unwrap_or_default();
        Self::loft(&[0.0, 0.33, 0.67, 1.0].map(section), squareness).moved(|point| from + rotation * point)
    }

    pub fn ball(center: Vec3, radius: f32) -> Self {
        let round = Self::loft(&[[-1.0, 1.0, 1.0, 0.0], [0.0, 1.0, 1.0, 0.0], [1.0, 1.0, 1.0, 0.0]], 2.0);
        round.moved(|position| center + position.normalize() * radius)
    }

    /// Moves every vertex, and works out the normals again.
    pub fn moved(mut self, change: impl Fn(Vec3) -> Vec3) -> Self {
        for vertex in &mut self.vertices {
            (vertex.position, vertex.normal) = (change(vertex.position), Vec3::zeros());
        }
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|index| self.vertices[usize::from(index)].position);
            for &index in triangle {
                self.vertices[usize::from(index)].normal += (b - a).cross(&(c - a));
            }
        }
        for vertex in &mut self.vertices {
            vertex.normal = vertex.normal.try_normalize(0.0).unwrap_or(Vec3::y());
        }
        self
    }

    pub fn skinned(mut self, skin: impl Fn(Vec3) -> (usize, usize, f32)) -> Self {
        for vertex in &mut self.vertices {
            vertex.skin = skin(vertex.position);
        }
        self
    }

    pub fn append(&mut self, other: Self) {
        let offset = self.vertices.len() as u16;
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|index| index + offset)));
        self.vertices.extend(other.vertices);
    }
}
