//! The convex rooms of a surface and the doors between them, which are far fewer to search than its triangles.

use super::sheet::{Face, Gate, Sheet};
use crate::math::Vec3;
use std::sync::Arc;

/// Gates whose ends are this many metres apart are one door.
const CRACK: f32 = 0.03;

/// The stretch of a room's outline that leads into another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Door {
    pub to: u32,
    /// Its right and left ends, on the way out.
    pub ends: [Vec3; 2],
    /// The triangle beyond each end.
    pub beyond: [Face; 2],
}

/// The rooms of a surface. Their numbers depend on the order of its tiles, and the order of each one's doors does not.
#[derive(Clone, Debug, Default)]
pub(super) struct Rooms {
    /// Where each sheet's triangles begin in `of`.
    first_triangles: Vec<u32>,
    of: Vec<u32>,
    doors: Vec<Door>,
    /// Where each room's doors begin, and then where the last one's end.
    first_doors: Vec<u32>,
    /// Rooms that can be walked between are on one island.
    islands: Vec<u32>,
}

impl Rooms {
    pub fn new(sheets: &[Arc<Sheet>]) -> Self {
        let (mut rooms, mut count) = (Self { first_doors: vec![0], ..Self::default() }, 0);
        for sheet in sheets {
            rooms.first_triangles.push(rooms.of.len() as u32);
            rooms.of.resize(rooms.of.len() + sheet.tile.triangles.len(), 0);
            let first = rooms.of.len() - sheet.tile.triangles.len();
            for room in &sheet.rooms {
                room.iter().for_each(|&triangle| rooms.of[first + triangle as usize] = count);
                count += 1;
            }
        }
        for sheet in sheets {
            sheet.rooms.iter().for_each(|room| rooms.add_doors(room.iter().flat_map(|&own| sheet.gates(own))));
        }
        rooms.find_islands();
        rooms
    }

    pub fn count(&self) -> usize {
        self.islands.len()
    }

    pub fn triangle_count(&self) -> usize {
        self.of.len()
    }

    #[inline]
    pub fn of(&self, face: Face) -> u32 {
        self.of[(self.first_triangles[face.sheet as usize] + face.triangle) as usize]
    }

    pub fn island(&self, face: Face) -> u32 {
        self.islands[self.of(face) as usize]
    }

    #[inline]
    pub fn doors(&self, room: u32) -> &[Door] {
        &self.doors[self.first_doors[room as usize] as usize..self.first_doors[room as usize + 1] as usize]
    }

    fn add_doors<'a>(&mut self, gates: impl Iterator<Item = &'a Gate>) {
        let (room, first) = (self.first_doors.len() as u32 - 1, self.doors.len());
        for gate in gates {
            let mut door = Door { to: self.of(gate.to), ends: gate.ends, beyond: [gate.to; 2] };
            for side in [0, 1] {
                let goes_on = |own: &Door| own.to == door.to && (own.ends[1 - side] - door.ends[side]).norm() < CRACK;
                if let Some(index) = self.doors[first..].iter().position(goes_on) {
                    let other = self.doors.remove(first + index);
                    (door.ends[side], door.beyond[side]) = (other.ends[side], other.beyond[side]);
                }
            }
            self.doors.extend((door.to != room).then_some(door));
        }
        self.first_doors.push(self.doors.len() as u32);
    }

    fn find_islands(&mut self) {
        let (mut islands, mut open) = (vec![u32::MAX; self.first_doors.len() - 1], Vec::new());
        for seed in 0..islands.len() as u32 {
            open.push(seed);
            while let Some(room) = open.pop() {
                if islands[room as usize] == u32::MAX {
                    islands[room as usize] = seed;
                    open.extend(self.doors(room).iter().map(|door| door.to));
                }
            }
        }
        self.islands = islands;
    }
}
