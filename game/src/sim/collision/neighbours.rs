//! Finds each body's nearest neighbours, through a grid that is refilled in every step.

use crate::math::Vec3;
use std::ops::Range;

/// Bodies further apart than this ignore each other.
const REACH: f32 = 2.5;
/// In a crush only the nearest matter, and the rest would make the cost grow with the crowd.
pub(crate) const MOST_NEIGHBOURS: usize = 8;

/// Another character's body.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Neighbour {
    /// Its feet.
    pub position: Vec3,
    /// Its velocity.
    pub velocity: Vec3,
    /// Its radius.
    pub radius: f32,
    /// Its height.
    pub height: f32,
    /// Its place in the order of characters, which parts two that stand on the very same spot.
    pub index: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct NeighbourGrid {
    /// By character.
    bodies: Vec<Option<Neighbour>>,
    /// Each body's cell and index, in order.
    sorted: Vec<([i32; 2], usize)>,
    /// `REACH`, and more for very wide bodies.
    cell_size: f32,
    /// Everyone's neighbours, and by character where its own are.
    found: Vec<Neighbour>,
    ranges: Vec<Range<usize>>,
}

impl NeighbourGrid {
    pub fn refill(&mut self, bodies: impl Iterator<Item = Option<Neighbour>>) {
        self.bodies.clear();
        self.bodies.extend(bodies);
        self.cell_size = self.bodies.iter().flatten().fold(REACH, |size, body| size.max(2.0 * body.radius + 1.0));
        self.sorted.clear();
        let size = self.cell_size;
        self.sorted.extend(self.bodies.iter().flatten().map(|body| (cell(body.position, size), body.index)));
        self.sorted.sort_unstable();
        self.found.clear();
        self.ranges.clear();
        self.ranges.resize(self.bodies.len(), 0..0);
    }

    /// The nearest comes first.
    pub fn find(&mut self, index: usize, position: Vec3) -> &[Neighbour] {
        let ([x, z], size) = (cell(position, self.cell_size), self.cell_size);
        let start = self.found.len();
        for row in x - 1..=x + 1 {
            let first = self.sorted.partition_point(|(cell, _)| *cell < [row, z - 1]);
            let others = self.sorted[first..]
                .iter()
                .take_while(|(cell, _)| *cell <= [row, z + 1])
                .filter(|(_, other)| *other != index);
            let is_near = |body: &Neighbour| {
                (body.position - position).xz().norm_squared() < size * size
                    && (body.position.y - position.y).abs() < 5.0
            };
            self.found.extend(others.filter_map(|(_, other)| self.bodies[*other]).filter(is_near));
        }
        let distance = |body: &Neighbour| ((body.position - position).norm_squared().to_bits(), body.index);
        if self.found.len() > start + MOST_NEIGHBOURS {
            self.found[start..].select_nth_unstable_by_key(MOST_NEIGHBOURS, distance);
            self.found.truncate(start + MOST_NEIGHBOURS);
        }
        self.found[start..].sort_unstable_by_key(distance);
        self.ranges[index] = start..self.found.len();
        self.found(index)
    }

    /// What [`Self::find`] last gave for a character.
    pub fn found(&self, index: usize) -> &[Neighbour] {
        &self.found[self.ranges[index].clone()]
    }
}

fn cell(position: Vec3, size: f32) -> [i32; 2] {
    [position.x, position.z].map(|value| ((value / size).floor() as i32).clamp(-1 << 30, 1 << 30))
}
