//! The convex polygons of a surface and the portals between them, which are far fewer to search than its triangles.

use super::{
    Face,
    linked_tile::{LinkedTile, SharedEdge},
};
use crate::math::Vec3;
use glam::Vec4;
use std::sync::Arc;

/// Gates whose ends are this many metres apart are one portal.
const CRACK: f32 = 0.03;

/// The stretch of a polygon's outline that leads into another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portal {
    pub to: u32,
    /// Its right and left ends, on the way out.
    pub ends: [Vec3; 2],
    /// The triangle beyond each end.
    pub beyond: [Face; 2],
}

/// Four portals of one polygon, which the search measures at once. Those that it lacks lead back to itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PortalGroup {
    pub to: [u32; 4],
    /// By axis, their right ends and the ways from those to their left ones.
    starts: [Vec4; 3],
    spans: [Vec4; 3],
}

impl PortalGroup {
    fn of(portals: &[Portal], polygon: u32) -> Self {
        let each = |value: &dyn Fn(&Portal) -> f32| {
            Vec4::from([0, 1, 2, 3].map(|index| value(&portals[index.min(portals.len() - 1)])))
        };
        Self {
            to: [0, 1, 2, 3].map(|index| portals.get(index).map_or(polygon, |portal| portal.to)),
            starts: [0, 1, 2].map(|axis| each(&|portal| portal.ends[0][axis])),
            spans: [0, 1, 2].map(|axis| each(&|portal| portal.ends[1][axis] - portal.ends[0][axis])),
        }
    }

    /// By axis, the point of each that makes the way between two points shortest, as seen from above. Then its distances from those.
    #[inline]
    pub fn crossings(&self, from: Vec3, to: Vec3) -> ([Vec4; 3], [Vec4; 2]) {
        let ([x, y, z], [along_x, along_y, along_z]) = (self.starts, self.spans);
        let off_line = |point: Vec3| (along_z * (point.x - x) - along_x * (point.z - z)).abs();
        let part = off_line(from) / (off_line(from) + off_line(to)).max(Vec4::splat(1e-9));
        let (aim_x, aim_z) = (from.x - x + part * (to.x - from.x), from.z - z + part * (to.z - from.z));
        let share = (aim_x * along_x + aim_z * along_z) * (along_x * along_x + along_z * along_z).recip();
        let share = share.max(Vec4::ZERO).min(Vec4::ONE);
        let (x, y, z) = (x + along_x * share, y + along_y * share, z + along_z * share);
        let distance = |point: Vec3| {
            let (x, y, z) = (x - point.x, y - point.y, z - point.z);
            (x * x + y * y + z * z).map(f32::sqrt)
        };
        ([x, y, z], [distance(from), distance(to)])
    }
}

/// The polygons of a surface. Their numbers depend on the order of its tiles, and the order of each one's portals does not.
#[derive(Clone, Debug, Default)]
pub(crate) struct PolygonGraph {
    /// Where each tile's triangles begin in `of`.
    first_triangles: Vec<u32>,
    of: Vec<u32>,
    portals: Vec<Portal>,
    /// Where each polygon's portals begin, and then where the last one's end.
    first_portals: Vec<u32>,
    groups: Vec<PortalGroup>,
    first_groups: Vec<u32>,
    /// Polygons that can be walked between are on one island.
    islands: Vec<u32>,
}

impl PolygonGraph {
    pub fn new(linked_tiles: &[Arc<LinkedTile>]) -> Self {
        let (mut polygons, mut count) = (Self { first_portals: vec![0], first_groups: vec![0], ..Self::default() }, 0);
        for linked_tile in linked_tiles {
            polygons.first_triangles.push(polygons.of.len() as u32);
            polygons.of.resize(polygons.of.len() + linked_tile.tile.triangles.len(), 0);
            let first = polygons.of.len() - linked_tile.tile.triangles.len();
            for polygon in &linked_tile.polygons {
                polygon.iter().for_each(|&triangle| polygons.of[first + triangle as usize] = count);
                count += 1;
            }
        }
        for linked_tile in linked_tiles {
            linked_tile
                .polygons
                .iter()
                .for_each(|polygon| polygons.add_portals(polygon.iter().flat_map(|&own| linked_tile.gates(own))));
        }
        polygons.find_islands();
        polygons
    }

    pub fn count(&self) -> usize {
        self.islands.len()
    }

    pub fn triangle_count(&self) -> usize {
        self.of.len()
    }

    #[inline]
    pub fn of(&self, face: Face) -> u32 {
        self.of[(self.first_triangles[face.linked_tile as usize] + face.triangle) as usize]
    }

    pub fn island(&self, face: Face) -> u32 {
        self.islands[self.of(face) as usize]
    }

    #[inline]
    pub fn portals(&self, polygon: u32) -> &[Portal] {
        &self.portals[self.first_portals[polygon as usize] as usize..self.first_portals[polygon as usize + 1] as usize]
    }

    #[inline]
    pub fn portal_groups(&self, polygon: u32) -> &[PortalGroup] {
        &self.groups[self.first_groups[polygon as usize] as usize..self.first_groups[polygon as usize + 1] as usize]
    }

    fn add_portals<'a>(&mut self, gates: impl Iterator<Item = &'a SharedEdge>) {
        let (polygon, first) = (self.first_portals.len() as u32 - 1, self.portals.len());
        for gate in gates {
            let mut portal = Portal { to: self.of(gate.to), ends: gate.ends, beyond: [gate.to; 2] };
            for side in [0, 1] {
                let goes_on =
                    |own: &Portal| own.to == portal.to && (own.ends[1 - side] - portal.ends[side]).norm() < CRACK;
                if let Some(index) = self.portals[first..].iter().position(goes_on) {
                    let other = self.portals.remove(first + index);
                    (portal.ends[side], portal.beyond[side]) = (other.ends[side], other.beyond[side]);
                }
            }
            self.portals.extend((portal.to != polygon).then_some(portal));
        }
        self.groups.extend(self.portals[first..].chunks(4).map(|portals| PortalGroup::of(portals, polygon)));
        self.first_portals.push(self.portals.len() as u32);
        self.first_groups.push(self.groups.len() as u32);
    }

    fn find_islands(&mut self) {
        let (mut islands, mut open) = (vec![u32::MAX; self.first_portals.len() - 1], Vec::new());
        for seed in 0..islands.len() as u32 {
            open.push(seed);
            while let Some(polygon) = open.pop() {
                if islands[polygon as usize] == u32::MAX {
                    islands[polygon as usize] = seed;
                    open.extend(self.portals(polygon).iter().map(|portal| portal.to));
                }
            }
        }
        self.islands = islands;
    }
}
