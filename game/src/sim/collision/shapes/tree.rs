//! A bounding volume hierarchy whose nodes have four boxes, which are all tested at once.
//!
//! Finding what a sweep may meet is the hottest work of all. With `parry`'s tree of pairs it was a third of a bake.

use crate::math::{Vec3, wide};
use fyrox::core::arrayvec::ArrayVec;
use glam::{BVec4A, Vec3A, Vec3Swizzles, Vec4};
use std::{
    cell::{Cell, RefCell},
    sync::atomic::{AtomicU64, Ordering},
};

/// A child with this bit is an item, and any other a node.
const LEAF: u32 = 1 << 31;
/// A tree with more nodes than this has a [`Vicinity`], which reaches this many metres beyond a sweep.
const LARGE: usize = 24;
const MARGIN: f32 = 1.0;

#[derive(Debug, Default)]
pub(crate) struct BoxTree {
    /// The root is the last.
    nodes: Vec<TreeNode>,
    /// No other tree has the same.
    number: u64,
}

/// The few boxes of a large tree that touch the space round the last short sweep. The next is mostly in there too.
#[derive(Default)]
struct Vicinity {
    tree: u64,
    bounds: [Vec3A; 2],
    leaves: Leaves,
    /// False if they were too many.
    is_whole: bool,
}

type Leaves = ArrayVec<TreeNode, 3>;

thread_local!(static VICINITIES: [RefCell<Vicinity>; 4] = Default::default());

#[derive(Clone, Copy, Debug)]
struct TreeNode {
    /// By axis, and then by child.
    low: [Vec4; 3],
    high: [Vec4; 3],
    children: [u32; 4],
    /// A bit for each child that it has.
    present: u32,
}

#[derive(Clone, Copy)]
struct TreeItem {
    low: Vec3A,
    high: Vec3A,
    index: u32,
}

/// A box on its way, to rule out what a sweep cannot meet.
pub(crate) struct Corridor {
    pub(super) origin: Vec3A,
    pub(super) half_size: Vec3A,
    pub(super) per_metre: Vec3A,
}

impl Corridor {
    #[inline]
    pub fn new(origin: Vec3A, half_size: Vec3A, direction: Vec3A) -> Self {
        Self { origin, half_size, per_metre: direction.abs().max(Vec3A::splat(1e-12)).copysign(direction).recip() }
    }

    /// Whether its first `length` metres touch a box that is square to the axes.
    pub fn meets(&self, center: Vec3, half_size: Vec3, length: f32) -> bool {
        let (offset, reach) = (wide(center) - self.origin, wide(half_size) + self.half_size);
        let (low, high) = ((offset - reach) * self.per_metre, (offset + reach) * self.per_metre);
        low.min(high).max_element().max(0.0) <= low.max(high).min_element().min(length)
    }
}

impl BoxTree {
    /// Of boxes by their low and high corners. They are numbered in this order.
    pub fn of(boxes: impl Iterator<Item = [Vec3; 2]>) -> Self {
        static TREES: AtomicU64 = AtomicU64::new(1);
        let item = |([low, high], index): ([Vec3; 2], u32)| TreeItem { low: wide(low), high: wide(high), index };
        let (mut items, mut tree) = (Vec::<TreeItem>::from_iter(boxes.zip(0..).map(item)), Self::default());
        tree.number = TREES.fetch_add(1, Ordering::Relaxed);
        if !items.is_empty() {
            tree.add_node(&mut items);
        }
        tree
    }

    /// The low and high corners of all its boxes.
    pub fn bounds(&self) -> Option<[Vec3; 2]> {
        let root = self.nodes.last()?;
        Some([root.low.map(Vec4::min_element), root.high.map(Vec4::max_element)].map(Vec3::from))
    }

    /// Meets each box that a corridor touches within some length, which may be cut short on the way.
    #[inline]
    pub fn along(&self, corridor: &Corridor, length: &Cell<f32>, meet: &mut impl FnMut(usize)) {
        let by_axis = |vector: Vec3A| [vector.xxxx(), vector.yyyy(), vector.zzzz()];
        let (origin, half_size, per_metre) =
            (by_axis(corridor.origin), by_axis(corridor.half_size), by_axis(corridor.per_metre));
        let are_met = |node: &TreeNode| {
            let (mut enters, mut leaves) = (Vec4::ZERO, Vec4::splat(length.get()));
            for axis in 0..3 {
                let low = (node.low[axis] - origin[axis] - half_size[axis]) * per_metre[axis];
                let high = (node.high[axis] - origin[axis] + half_size[axis]) * per_metre[axis];
                (enters, leaves) = (enters.max(low.min(high)), leaves.min(low.max(high)));
            }
            enters.cmple(leaves)
        };
        let Some(root) = self.nodes.last() else { return };
        let visit_vicinity = |all: &[RefCell<Vicinity>; 4]| {
            // It may be taken by a tree that has led to this one's mesh.
            let mut vicinity = all[self.number as usize % 4].try_borrow_mut().ok()?;
            let (start, end) = (corridor.origin, corridor.origin + length.get() / corridor.per_metre);
            let (low, high) = (start.min(end) - corridor.half_size, start.max(end) + corridor.half_size);
            if vicinity.tree != self.number || (low.cmplt(vicinity.bounds[0]) | high.cmpgt(vicinity.bounds[1])).any() {
                (vicinity.tree, vicinity.bounds) = (self.number, [low - MARGIN, high + MARGIN]);
                vicinity.leaves.clear();
                vicinity.is_whole = self.gather(root, vicinity.bounds, &mut vicinity.leaves).is_some();
            }
            vicinity.is_whole.then(|| vicinity.leaves.iter().for_each(|node| self.visit(node, &are_met, meet)))
        };
        if self.nodes.len() <= LARGE || length.get() > 3.0 * MARGIN || VICINITIES.with(visit_vicinity).is_none() {
            self.visit(root, &are_met, meet);
        }
    }

    /// Adds the boxes below a node that touch a vicinity, in the order in which a visit meets them, so that no result depends on
    /// what a thread has asked before. None if they are too many.
    fn gather(&self, node: &TreeNode, [low, high]: [Vec3A; 2], leaves: &mut Leaves) -> Option<()> {
        let overlaps =
            |axis: usize| node.low[axis].cmple(Vec4::splat(high[axis])) & node.high[axis].cmpge(Vec4::splat(low[axis]));
        let met = (overlaps(0) & overlaps(1) & overlaps(2)).bitmask() & node.present;
        for child in (0..4).filter(|child| met >> child & 1 == 1) {
            if node.children[child] & LEAF == 0 {
                self.gather(&self.nodes[node.children[child] as usize], [low, high], leaves)?;
                continue;
            }
            if leaves.last().is_none_or(|last| last.present == 0b1111) {
                leaves.try_push(TreeNode { present: 0, ..*node }).ok()?;
            }
            let own = leaves.last_mut()?;
            let place = own.present.count_ones() as usize;
            (0..3).for_each(|axis| {
                (own.low[axis][place], own.high[axis][place]) = (node.low[axis][child], node.high[axis][child])
            });
            (own.children[place], own.present) = (node.children[child], own.present | 1 << place);
        }
        Some(())
    }

    /// The boxes that pass a test, in their order. So must any box round one of them. It is given the low and high corners.
    pub fn matching(&self, is_met: impl Fn([Vec3; 2]) -> bool) -> Vec<usize> {
        let are_met = |node: &TreeNode| {
            let corners = |child: usize| [node.low, node.high].map(|corner| corner.map(|axis| axis[child]).into());
            BVec4A::from_array([0, 1, 2, 3].map(|child| node.present >> child & 1 == 1 && is_met(corners(child))))
        };
        let mut found = Vec::new();
        self.nodes.last().into_iter().for_each(|root| self.visit(root, &are_met, &mut |index| found.push(index)));
        found.sort_unstable();
        found
    }

    fn visit<'a>(
        &'a self,
        mut node: &'a TreeNode,
        are_met: &impl Fn(&TreeNode) -> BVec4A,
        meet: &mut impl FnMut(usize),
    ) {
        let mut met = are_met(node).bitmask() & node.present;
        while met != 0 {
            let child = node.children[met.trailing_zeros() as usize % 4];
            met &= met - 1;
            if child & LEAF != 0 {
                meet((child & !LEAF) as usize);
            } else if met == 0 {
                node = &self.nodes[child as usize];
                met = are_met(node).bitmask() & node.present;
            } else {
                self.visit(&self.nodes[child as usize], are_met, meet);
            }
        }
    }

    fn add_node(&mut self, items: &mut [TreeItem]) -> u32 {
        let mut groups = ArrayVec::<_, 4>::from_iter([items]);
        while let Some(largest) =
            (0..groups.len()).filter(|&own| groups[own].len() > 1).max_by_key(|&own| groups[own].len())
            && !groups.is_full()
        {
            let (one, other) = split(groups.swap_remove(largest));
            groups.extend([one, other]);
        }
        let (low, high) = ([Vec4::splat(f32::MAX); 3], [Vec4::splat(f32::MIN); 3]);
        let mut node = TreeNode { low, high, children: [0; 4], present: (1 << groups.len()) - 1 };
        for (child, group) in groups.into_iter().enumerate() {
            let [low, high] = bounds_of(group, |item| [item.low, item.high]);
            (0..3).for_each(|axis| (node.low[axis][child], node.high[axis][child]) = (low[axis], high[axis]));
            node.children[child] = if let [item] = group { item.index | LEAF } else { self.add_node(group) };
        }
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }
}

fn bounds_of(items: &[TreeItem], corners: impl Fn(&TreeItem) -> [Vec3A; 2]) -> [Vec3A; 2] {
    items.iter().map(corners).fold([Vec3A::MAX, Vec3A::MIN], |all, own| [all[0].min(own[0]), all[1].max(own[1])])
}

/// In halves. But a few that are nearly as large as all, such as floors, are set apart, or they would swell every box above them.
fn split(items: &mut [TreeItem]) -> (&mut [TreeItem], &mut [TreeItem]) {
    let area = |[low, high]: [Vec3A; 2]| (high - low).dot((high - low).yzx());
    let whole = area(bounds_of(items, |item| [item.low, item.high]));
    let is_small = |item: &TreeItem| area([item.low, item.high]) < 0.3 * whole;
    let large = items.iter().filter(|item| !is_small(item)).count();
    if large > 0 && 2 * large < items.len() {
        items.select_nth_unstable_by_key(large, |item| (is_small(item), item.index));
        return items.split_at_mut(large);
    }
    let [low, high] = bounds_of(items, |item| [item.low + item.high; 2]);
    let (axis, half) = ((high - low).max_position(), items.len() / 2);
    let middle = |item: &TreeItem| (item.low + item.high)[axis];
    items.select_nth_unstable_by(half, |a, b| middle(a).total_cmp(&middle(b)).then(a.index.cmp(&b.index)));
    items.split_at_mut(half)
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::core::rand::{Rng, SeedableRng};

    #[test]
    fn it_finds_what_a_test_of_every_box_does() {
        let random = &mut rand_pcg::Pcg32::seed_from_u64(1);
        let mut vector = |low: f32, high: f32| Vec3::from_fn(|_, _| random.gen_range(low..high));
        for count in [0, 1, 2, 4, 5, 17, 1000] {
            let size = |index| if index % 500 == 7 { 40.0 } else { 2.0 };
            let boxes = Vec::from_iter((0..count).map(|index| (vector(-20.0, 20.0), vector(0.0, size(index)))));
            let tree = BoxTree::of(boxes.iter().map(|(center, half)| [center - half, center + half]));
            let mut origin = Vec3::zeros();
            let directions = [Vec3::x(), -Vec3::y(), Vec3::new(0.6, 0.0, -0.8), Vec3::new(0.48, 0.6, 0.64)];
            for (direction, length) in directions.into_iter().cycle().zip([0.0, 0.3, 1.0, 2.5, 9.0].repeat(200)) {
                origin += vector(-0.5, 0.5);
                let (corridor, mut found) =
                    (Corridor::new(wide(origin), wide(vector(0.0, 1.0)), wide(direction)), Vec::new());
                tree.along(&corridor, &Cell::new(length), &mut |index| found.push(index));
                let mut unaided = Vec::new();
                tree.along(&corridor, &Cell::new(100.0), &mut |index| unaided.push(index));
                unaided.retain(|index| found.contains(index));
                assert_eq!(found, unaided);
                found.sort_unstable();
                let all = (0..count).filter(|&index| corridor.meets(boxes[index].0, boxes[index].1, length));
                assert_eq!(found, Vec::from_iter(all));
            }
            let high = (0..count).filter(|&index| boxes[index].0.y + boxes[index].1.y > 15.0);
            assert_eq!(tree.matching(|[_, high]| high.y > 15.0), Vec::from_iter(high));
        }
    }
}
