//! Finds each body's nearest neighbours, through a grid that is refilled in every step.

use crate::math::Vec3;
use fyrox::core::arrayvec::ArrayVec;
use std::ops::Range;

/// Bodies further apart than this ignore each other.
const REACH: f32 = 2.5;
/// In a crush only the nearest matter, and the rest would make the cost grow with the crowd.
pub(crate) const MOST_NEIGHBOURS: usize = 8;

pub(crate) type Neighbours = ArrayVec<Neighbour, MOST_NEIGHBOURS>;

/// Another character's body, or the place that one is about to land on.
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
    /// Whether it moves out of one that overlaps it. One who holds on, or is in a vault, does not.
    pub gives_way: bool,
}

impl Neighbour {
    pub(crate) fn landing(position: Vec3, radius: f32, height: f32, index: usize) -> Self {
        Self { position, velocity: Vec3::zeros(), radius, height, index, gives_way: false }
    }

    /// To a body like it with its feet at a place. By their feet, one at head height would be further off than a whole crowd.
    fn squared_distance_between_axes(&self, feet: Vec3) -> f32 {
        let offset = self.position - feet;
        let rise = (offset.y.abs() - (self.height - 2.0 * self.radius)).max(0.0);
        offset.xz().norm_squared() + rise * rise
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct NeighbourGrid {
    /// In the order in which they were given.
    given: Vec<Neighbour>,
    /// The same, bucket after bucket. The cells of a square repeat over the level, and each is a bucket.
    sorted: Vec<Neighbour>,
    /// Where each bucket starts, and where the last ends.
    starts: Vec<u32>,
    /// The square's side in cells, which is a power of two.
    side: usize,
    /// `REACH`, and more for very wide bodies.
    cell_size: f32,
}

impl NeighbourGrid {
    pub fn refill(&mut self, bodies: impl Iterator<Item = Neighbour>) {
        self.given.clear();
        self.given.extend(bodies);
        self.cell_size = self.given.iter().fold(REACH, |size, body| size.max(2.0 * body.radius + 1.0));
        self.side = (2 * self.given.len()).isqrt().next_power_of_two().max(4);
        self.starts.clear();
        self.starts.resize(self.side * self.side + 2, 0);
        for body in &self.given {
            let bucket = self.bucket(self.cell(body.position));
            self.starts[bucket + 2] += 1;
        }
        (1..self.starts.len()).for_each(|bucket| self.starts[bucket] += self.starts[bucket - 1]);
        self.sorted.clone_from(&self.given);
        for body in &self.given {
            let bucket = self.bucket(self.cell(body.position));
            self.sorted[self.starts[bucket + 1] as usize] = *body;
            self.starts[bucket + 1] += 1;
        }
    }

    /// Those of the character at an index. The nearest comes first.
    pub fn find(&self, index: usize, position: Vec3) -> Neighbours {
        // The bits of a squared distance sort as it does. Below them is the body's index, and beside them its place.
        let (mut nearest, mut count) = ([(u64::MAX, 0); MOST_NEIGHBOURS], 0);
        for place in self.places_round(position).into_iter().flatten() {
            let body = &self.sorted[place];
            let offset = body.position - position;
            let key = u64::from(body.squared_distance_between_axes(position).to_bits()) << 32 | body.index as u64;
            let is_near = offset.xz().norm_squared() < self.cell_size * self.cell_size && offset.y.abs() < 5.0;
            if is_near && body.index != index && key < nearest[MOST_NEIGHBOURS - 1].0 {
                let mut rank = count.min(MOST_NEIGHBOURS - 1);
                while rank > 0 && nearest[rank - 1].0 > key {
                    nearest[rank] = nearest[rank - 1];
                    rank -= 1;
                }
                (nearest[rank], count) = ((key, place), (count + 1).min(MOST_NEIGHBOURS));
            }
        }
        nearest[..count].iter().map(|&(_, place)| self.sorted[place]).collect()
    }

    /// Three rows of three cells. A row's buckets lie side by side, unless it goes over the square's edge.
    fn places_round(&self, point: Vec3) -> ArrayVec<Range<usize>, 6> {
        let ([x, z], mut ranges) = (self.cell(point), ArrayVec::new());
        let places = |first: usize, last: usize| self.starts[first] as usize..self.starts[last + 1] as usize;
        for x in [x - 1, x, x + 1] {
            let [first, last, row] = [z - 1, z + 1, 0].map(|z| self.bucket([x, z]));
            if first < last {
                ranges.push(places(first, last));
            } else {
                ranges.extend([places(first, row + self.side - 1), places(row, last)]);
            }
        }
        ranges
    }

    fn cell(&self, position: Vec3) -> [i32; 2] {
        [position.x, position.z].map(|value| ((value / self.cell_size).floor() as i32).clamp(-1 << 30, 1 << 30))
    }

    fn bucket(&self, cell: [i32; 2]) -> usize {
        let [x, z] = cell.map(|number| number as usize & (self.side - 1));
        x * self.side + z
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::core::rand::{Rng, SeedableRng};

    #[test]
    fn one_at_head_height_is_found_in_a_crowd() {
        let ring = (0..12u8).map(|index| crate::math::forward(f32::from(index)) * 0.9);
        let places = ring.chain([Vec3::new(0.4, 1.5, 0.0)]).enumerate();
        let mut grid = NeighbourGrid::default();
        grid.refill(places.map(|(index, position)| Neighbour::landing(position, 0.3, 1.8, index)));
        assert_eq!(grid.find(usize::MAX, Vec3::zeros())[0].index, 12);
    }

    #[test]
    fn the_grid_finds_what_a_search_of_everyone_does() {
        let (random, mut grid) = (&mut rand_pcg::Pcg32::seed_from_u64(1), NeighbourGrid::default());
        for (count, spread) in [(1, 1.0), (5, 2.0), (40, 3.0), (40, 30.0), (600, 60.0), (600, 0.001)] {
            let bodies = Vec::from_iter((0..count).map(|index| {
                let position =
                    Vec3::from_fn(|_, _| random.gen_range(-spread..spread)).component_mul(&Vec3::new(1.0, 0.1, 1.0));
                Neighbour::landing(position, 0.35, 1.8, index)
            }));
            grid.refill(bodies.iter().copied());
            for own in &bodies {
                let offset = |other: &Neighbour| other.position - own.position;
                let is_near = |other: &&Neighbour| {
                    offset(other).xz().norm_squared() < REACH * REACH && offset(other).y.abs() < 5.0
                };
                let mut near = Vec::from_iter(bodies.iter().filter(|other| other.index != own.index).filter(is_near));
                near.sort_by_key(|other| other.squared_distance_between_axes(own.position).to_bits());
                let found = grid.find(own.index, own.position).into_iter().map(|other| other.index);
                assert!(found.eq(near.iter().take(MOST_NEIGHBOURS).map(|other| other.index)));
            }
        }
    }
}
