//! The one search, over walks and links.
//!
//! It is ours and not a library's. `landmass` has no partial paths, cannot price a link by its queue, chooses
//! between equal ways by the order of a hash set, and is several times slower.

use super::{
    Link, Step, Surface,
    sheet::Face,
    surface::{Spot, turn},
    taut::corners_through,
};
use crate::math::{Vec3, flat};
use std::{cell::RefCell, cmp::Reverse, collections::BinaryHeap};

/// The search leans this much toward the goal. It visits far fewer triangles so, and pulling the path
/// taut wins back nearly all that it loses.
const EAGERNESS: f32 = 1.15;
/// The search measures a walk before it is pulled taut, when it is up to this much longer.
const SLACK: f32 = 1.15;
const CLOSED: f32 = -1.0;

/// A link, with the spots that it joins.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    pub link: Link,
    pub from: Spot,
    pub to: Spot,
    /// Links of one action and one move have the same.
    pub kind: u8,
}

#[derive(Clone, Copy)]
enum Way {
    Start,
    /// By the gate of this index.
    Gate(usize),
    /// By the exit of this index.
    Exit(usize),
}

#[derive(Clone, Copy)]
struct Visit {
    face: Face,
    before: usize,
    way: Way,
    entry: Vec3,
    cost: f32,
}

/// Kept from one search to the next, so that none pays for the size of the level.
#[derive(Default)]
struct Scratch {
    visits: Vec<Visit>,
    /// By triangle, the cost that a way through it must beat.
    to_beat: Vec<f32>,
    /// Each key is a cost's bits, which sort as it does, above a visit's index.
    open: BinaryHeap<Reverse<u64>>,
}

thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());

pub(super) struct Search<'a> {
    pub surface: &'a Surface,
    /// In the order of the triangles that they leave.
    pub exits: &'a [Exit],
    /// By triangle, the index of its first exit. It may be empty.
    pub first_exits: &'a [u32],
    /// Whether links of the same kind as one may be used.
    pub is_able: &'a dyn Fn(&Link) -> bool,
    /// What a link costs on top of its own cost, or none if it may not be used.
    pub toll: &'a dyn Fn(&Link) -> Option<f32>,
}

impl Search<'_> {
    /// Whether there is a walk that is no longer than some length.
    pub fn is_near(surface: &Surface, from: Spot, to: Spot, length: f32) -> bool {
        let search = Search { surface, exits: &[], first_exits: &[], is_able: &|_| false, toll: &|_| None };
        surface.island(from.face) == surface.island(to.face)
            && SCRATCH.with_borrow_mut(|scratch| search.run(scratch, from, to, SLACK * length).is_some())
    }

    /// The steps to a spot, or else as near to it as can be, and whether they get there.
    pub fn steps(&self, from: Spot, to: Spot) -> (Vec<Step>, bool) {
        if self.surface.is_straight(from, to.point) {
            return (vec![Step::Walk(to.point)], true);
        }
        SCRATCH.with_borrow_mut(|scratch| {
            let found = self.run(scratch, from, to, f32::MAX);
            let nearest = |index: usize| self.surface.nearest_on(scratch.visits[index].face, to.point);
            let miss = |&index: &usize| (nearest(index).point - to.point).norm_squared().to_bits();
            let last = found.or_else(|| (0..scratch.visits.len()).min_by_key(miss)).unwrap_or(0);
            let end = if found.is_some() { to } else { self.surface.inset(nearest(last), 0.1) };
            (self.trace(&scratch.visits, last, from, end), found.is_some())
        })
    }

    /// A*. It returns the visit that reached the goal.
    fn run(&self, scratch: &mut Scratch, from: Spot, to: Spot, longest: f32) -> Option<usize> {
        let (surface, Scratch { visits, to_beat, open }) = (self.surface, scratch);
        to_beat.resize(to_beat.len().max(surface.count()), f32::INFINITY);
        visits.clear();
        visits.push(Visit { face: from.face, before: 0, way: Way::Start, entry: from.point, cost: 0.0 });
        open.clear();
        open.push(Reverse(0));
        let (mut found, mut abilities) = (None, [None; 256]);
        while let Some(Reverse(key)) = open.pop() {
            let before = key as u32 as usize;
            let Visit { face, entry, cost, .. } = visits[before];
            if face == to.face {
                found = Some(before);
                break;
            }
            let number = surface.number(face);
            if std::mem::replace(&mut to_beat[number], CLOSED) == CLOSED {
                continue;
            }
            let mut offer = |to_beat: &mut f32, face: Face, way: Way, entry: Vec3, cost: f32| {
                let left = (to.point - entry).norm();
                if cost + left < to_beat.min(longest) {
                    *to_beat = cost + left;
                    open.push(Reverse(u64::from((cost + EAGERNESS * left).to_bits()) << 32 | visits.len() as u64));
                    visits.push(Visit { face, before, way, entry, cost });
                }
            };
            for (index, gate) in surface.gates(face).iter().enumerate() {
                let to_beat = &mut to_beat[surface.number(gate.to)];
                if *to_beat != CLOSED {
                    let crossing = best_crossing(gate.ends, entry, to.point);
                    offer(to_beat, gate.to, Way::Gate(index), crossing, cost + (crossing - entry).norm());
                }
            }
            for index in
                self.first_exits.get(number..number + 2).map_or(0..0, |ends| ends[0] as usize..ends[1] as usize)
            {
                let Exit { link, to, kind, .. } = &self.exits[index];
                if *abilities[usize::from(*kind)].get_or_insert_with(|| (self.is_able)(link))
                    && let to_beat = &mut to_beat[surface.number(to.face)]
                    && *to_beat != CLOSED
                    && let Some(toll) = (self.toll)(link)
                {
                    offer(
                        to_beat,
                        to.face,
                        Way::Exit(index),
                        to.point,
                        cost + (link.start - entry).norm() + link.cost() + toll,
                    );
                }
            }
        }
        visits.iter().for_each(|visit| to_beat[surface.number(visit.face)] = f32::INFINITY);
        found
    }

    fn trace(&self, visits: &[Visit], last: usize, mut from: Spot, to: Spot) -> Vec<Step> {
        let mut way_back = Vec::with_capacity(visits.len().min(128));
        way_back.extend(std::iter::successors(Some(last), |&index| (index > 0).then(|| visits[index].before)));
        let (mut steps, mut gates) = (Vec::with_capacity(8), Vec::with_capacity(way_back.len()));
        for visit in way_back.into_iter().rev().map(|index| &visits[index]) {
            match visit.way {
                Way::Start => {}
                Way::Gate(index) => gates.push(self.surface.gates(visits[visit.before].face)[index]),
                Way::Exit(index) => {
                    let exit = self.exits[index];
                    steps.extend(corners_through(self.surface, from, &gates, exit.from.point).map(Step::Walk));
                    steps.push(Step::Cross(exit.link));
                    from = exit.to;
                    gates.clear();
                }
            }
        }
        steps.extend(corners_through(self.surface, from, &gates, to.point).chain([to.point]).map(Step::Walk));
        steps
    }
}

/// The point of an edge that makes the way between two points shortest, seen from above.
#[inline]
fn best_crossing([start, end]: [Vec3; 2], from: Vec3, to: Vec3) -> Vec3 {
    let (before, after) = (turn(start, end, from).abs(), turn(start, end, to).abs());
    let (aim, along) = (from.lerp(&to, before / (before + after).max(1e-9)), flat(end - start));
    start.lerp(&end, ((aim - start).dot(&along) / along.norm_squared()).clamp(0.0, 1.0))
}
