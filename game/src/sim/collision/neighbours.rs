//! Finds each body's nearest neighbours, through a grid that is refilled in every step.

use crate::math::Vec3;
use fyrox::core::arrayvec::ArrayVec;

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
        let mut furthest = f32::INFINITY;
        for (cell, squared_gap) in self.cells_round(position) {
            // In a crowd, the first few cells have enough who are nearer than the rest can be.
            if squared_gap > furthest {
                break;
            }
            let bucket = self.bucket(cell);
            let places = self.starts[bucket] as usize..self.starts[bucket + 1] as usize;
            for (body, place) in self.sorted[places.clone()].iter().zip(places) {
                let (offset, distance) = (body.position - position, body.squared_distance_between_axes(position));
                if distance > furthest {
                    continue;
                }
                let key = u64::from(distance.to_bits()) << 32 | body.index as u64;
                let is_near = offset.xz().norm_squared() < self.cell_size * self.cell_size && offset.y.abs() < 5.0;
                if is_near && body.index != index && key < nearest[MOST_NEIGHBOURS - 1].0 {
                    let mut rank = count.min(MOST_NEIGHBOURS - 1);
                    while rank > 0 && nearest[rank - 1].0 > key {
                        nearest[rank] = nearest[rank - 1];
                        rank -= 1;
                    }
                    (nearest[rank], count) = ((key, place), (count + 1).min(MOST_NEIGHBOURS));
                    if count == MOST_NEIGHBOURS {
                        furthest = f32::from_bits((nearest[MOST_NEIGHBOURS - 1].0 >> 32) as u32);
                    }
                }
            }
        }
        nearest[..count].iter().map(|&(_, place)| self.sorted[place]).collect()
    }

    /// A point's cell and the eight round it. Each comes with a squared distance that nothing in it, or in a later one, is within.
    fn cells_round(&self, point: Vec3) -> [([i32; 2], f32); 9] {
        const ROUNDING: f32 = 0.02;
        let [x, z] = self.cell(point);
        // The way to the nearer side of the cell, and the squared gaps to that and to the other.
        let sides = |value: f32, cell: i32| {
            let past_middle = value - (cell as f32 + 0.5) * self.cell_size;
            let gap = |offset: f32| (self.cell_size / 2.0 + offset - ROUNDING).max(0.0);
            let (near, far) = (gap(-past_middle.abs()), gap(past_middle.abs()));
            (if past_middle < 0.0 { -1 } else { 1 }, near * near, far * far)
        };
        let ((dx, near_x, far_x), (dz, near_z, far_z)) = (sides(point.x, x), sides(point.z, z));
        let [first, second] = if near_x < near_z { [[x + dx, z], [x, z + dz]] } else { [[x, z + dz], [x + dx, z]] };
        let far = far_x.min(far_z);
        [
            ([x, z], 0.0),
            (first, near_x.min(near_z)),
            (second, near_x.max(near_z).min(far)),
            ([x + dx, z + dz], (near_x + near_z).min(far)),
            ([x - dx, z], far),
            ([x, z - dz], far),
            ([x - dx, z + dz], far),
            ([x + dx, z - dz], far),
            ([x - dx, z - dz], far_x + far_z),
        ]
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
        for (count, spread) in [(1, 1.0), (5, 2.0), (40, 3.0), (40, 30.0), (600, 60.0), (600, 8.0), (600, 0.001)] {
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
