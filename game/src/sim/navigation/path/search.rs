//! The one search, over walks and links.
//!
//! It is ours and not a library's. `landmass` has no partial paths, cannot price a link by its queue, chooses
//! between equal ways by the order of a hash set, and is several times slower.

use super::{RouteCosts, Step, funnel::corners_through};
use crate::{
    math::Vec3,
    sim::navigation::{
        links::Link,
        mesh::{Portal, Spot, Surface},
    },
};
use glam::Vec4;
use std::{cell::RefCell, cmp::Reverse, collections::BinaryHeap};

/// The search leans this much toward the goal. It visits far fewer polygons so, and the funnel
/// wins back nearly all that it loses.
const EAGERNESS: f32 = 1.15;
/// The search measures a walk before the funnel has straightened it, when it is up to this much longer.
const SLACK: f32 = 1.15;
const CLOSED: f32 = -1.0;

/// A link, with the spots that it joins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub link: Link,
    pub from: Spot,
    pub to: Spot,
    /// Links of one action and one move have the same.
    pub kind: u8,
}

impl Exit {
    /// All kinds from the 32nd on share one.
    pub fn kind_bit(&self) -> u32 {
        1 << self.kind.min(31)
    }
}

#[derive(Clone, Copy)]
enum ReachedBy {
    Start,
    /// By the portal of this index.
    Portal(u32),
    /// By the exit of this index.
    Exit(u32),
}

#[derive(Clone, Copy)]
struct Visit {
    polygon: u32,
    before: u32,
    way: ReachedBy,
    entry: Vec3,
    cost: f32,
}

/// Kept from one search to the next, so that none pays for the size of the level.
#[derive(Default)]
struct Scratch {
    visits: Vec<Visit>,
    /// By polygon, the cost that a way through it must beat.
    to_beat: Vec<f32>,
    /// Each key is a cost's bits, which sort as it does, above a visit's index.
    open: BinaryHeap<Reverse<u64>>,
    way_back: Vec<u32>,
    portals: Vec<Portal>,
}

thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());

pub(crate) struct Search<'a> {
    pub surface: &'a Surface,
    /// In the order of the polygons that they leave.
    pub exits: &'a [Exit],
    /// By polygon, the index of its first exit, and a bit for each kind that it has. It may be empty.
    pub first_exits: &'a [(u32, u32)],
    pub costs: RouteCosts<'a>,
}

impl Search<'_> {
    /// Whether there is a walk that is no longer than some length.
    pub fn is_near(surface: &Surface, from: Spot, to: Spot, length: f32) -> bool {
        let search = Search { surface, exits: &[], first_exits: &[], costs: RouteCosts::plain(&|_| false) };
        surface.island(from.face) == surface.island(to.face)
            && SCRATCH.with_borrow_mut(|scratch| search.run(scratch, from, to, SLACK * length).is_some())
    }

    /// Adds the steps to a spot, or else as near to it as can be, and says whether they get there.
    pub fn add_steps(&self, from: Spot, to: Spot, steps: &mut Vec<Step>) -> bool {
        if self.costs.of_walk(from.point, to.point) == 0.0 && self.surface.is_straight(from, to.point) {
            steps.push(Step::Walk(to.point));
            return true;
        }
        SCRATCH.with_borrow_mut(|scratch| {
            let found = self.run(scratch, from, to, f32::MAX);
            let (last, end) = found.map_or_else(|| self.nearest(&scratch.visits, from, to.point), |last| (last, to));
            self.trace(scratch, last, [from, end], steps);
            found.is_some()
        })
    }

    /// A*. It returns the visit that reached the goal.
    fn run(&self, scratch: &mut Scratch, from: Spot, to: Spot, longest: f32) -> Option<u32> {
        let (polygons, Scratch { visits, to_beat, open, .. }) = (&self.surface.polygons, scratch);
        to_beat.resize(to_beat.len().max(polygons.count()), f32::INFINITY);
        visits.clear();
        visits.push(Visit {
            polygon: polygons.of(from.face),
            before: 0,
            way: ReachedBy::Start,
            entry: from.point,
            cost: 0.0,
        });
        open.clear();
        open.push(Reverse(0));
        let (goal, mut found, mut able, mut unable) = (polygons.of(to.face), None, 0, 0);
        let detour = |from: Vec3, entry: Vec3, polygon: u32| {
            self.costs.of_walk(from, entry) + if polygon == goal { self.costs.of_walk(entry, to.point) } else { 0.0 }
        };
        while let Some(Reverse(key)) = open.pop() {
            let before = key as u32;
            let Visit { polygon, entry, cost, .. } = visits[before as usize];
            if polygon == goal {
                found = Some(before);
                break;
            }
            if std::mem::replace(&mut to_beat[polygon as usize], CLOSED) == CLOSED {
                continue;
            }
            let mut offer = |to_beat: &mut f32, polygon: u32, way: ReachedBy, entry: Vec3, [cost, left]: [f32; 2]| {
                if cost + left < to_beat.min(longest) {
                    *to_beat = cost + left;
                    open.push(Reverse(u64::from((cost + EAGERNESS * left).to_bits()) << 32 | visits.len() as u64));
                    visits.push(Visit { polygon, before, way, entry, cost });
                }
            };
            for (group, first) in polygons.portal_groups(polygon).iter().zip((0..).step_by(4)) {
                let ([x, y, z], [walked, left]) = group.crossings(entry, to.point);
                let (mut costs, best) = (cost + walked, Vec4::from(group.to.map(|other| to_beat[other as usize])));
                if self.costs.has_dear_ground() {
                    costs += Vec4::from(
                        [0, 1, 2, 3].map(|own| detour(entry, Vec3::new(x[own], y[own], z[own]), group.to[own])),
                    );
                }
                let mut better = (costs + left).cmplt(best).bitmask();
                while better != 0 {
                    let own = better.trailing_zeros() as usize % 4;
                    let (way, crossing) = (ReachedBy::Portal(first + own as u32), Vec3::new(x[own], y[own], z[own]));
                    offer(&mut to_beat[group.to[own] as usize], group.to[own], way, crossing, [costs[own], left[own]]);
                    better &= better - 1;
                }
            }
            let exits =
                self.first_exits.get(polygon as usize..polygon as usize + 2).filter(|ends| ends[0].1 & !unable != 0);
            for index in exits.map_or(0..0, |ends| ends[0].0..ends[1].0) {
                let exit @ Exit { link, .. } = &self.exits[index as usize];
                let bit = exit.kind_bit();
                let is_able = bit & able != 0 || bit & unable == 0 && (self.costs.is_able)(link);
                *(if is_able { &mut able } else { &mut unable }) |= bit & (u32::MAX >> 1);
                if is_able
                    && let polygon = polygons.of(exit.to.face)
                    && to_beat[polygon as usize] != CLOSED
                    && let Some(congestion_cost) = (self.costs.of_link)(link)
                {
                    let of_obstacles = match self.costs.has_dear_ground() {
                        false => 0.0,
                        true => self.costs.of_walk(entry, link.start) + detour(link.start, link.end, polygon),
                    };
                    let costs = [
                        cost + (link.start - entry).norm() + link.cost() + congestion_cost + of_obstacles,
                        (to.point - exit.to.point).norm(),
                    ];
                    offer(&mut to_beat[polygon as usize], polygon, ReachedBy::Exit(index), exit.to.point, costs);
                }
            }
        }
        visits.iter().for_each(|visit| to_beat[visit.polygon as usize] = f32::INFINITY);
        found
    }

    /// The visit whose polygon comes nearest to a point, and where it does.
    fn nearest(&self, visits: &[Visit], from: Spot, point: Vec3) -> (u32, Spot) {
        let spots = visits.iter().map(|visit| {
            let face = match visit.way {
                ReachedBy::Start => from.face,
                ReachedBy::Portal(index) => self.portal(visits, visit, index).beyond[0],
                ReachedBy::Exit(index) => self.exits[index as usize].to.face,
            };
            self.surface.nearest_in_room(face, point)
        });
        let nearest = (0..).zip(spots).min_by_key(|(_, spot)| (spot.point - point).norm_squared().to_bits());
        nearest.map_or((0, from), |(visit, spot)| (visit, self.surface.inset(spot, 0.1)))
    }

    fn portal(&self, visits: &[Visit], visit: &Visit, index: u32) -> Portal {
        self.surface.polygons.portals(visits[visit.before as usize].polygon)[index as usize]
    }

    fn trace(&self, scratch: &mut Scratch, last: u32, [mut from, to]: [Spot; 2], steps: &mut Vec<Step>) {
        let Scratch { visits, way_back, portals, .. } = scratch;
        way_back.extend(std::iter::successors(Some(last), |&index| (index > 0).then(|| visits[index as usize].before)));
        portals.clear();
        for visit in way_back.drain(..).rev().map(|index| &visits[index as usize]) {
            match visit.way {
                ReachedBy::Start => {}
                ReachedBy::Portal(index) => portals.push(self.portal(visits, visit, index)),
                ReachedBy::Exit(index) => {
                    let exit = self.exits[index as usize];
                    steps.extend(corners_through(self.surface, from, portals, exit.from.point).map(Step::Walk));
                    steps.push(Step::Cross(exit.link));
                    from = exit.to;
                    portals.clear();
                }
            }
        }
        steps.extend(corners_through(self.surface, from, portals, to.point).chain([to.point]).map(Step::Walk));
    }
}
