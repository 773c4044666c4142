//! Knows where every solid collider of a scene is.
//!
//! The engine's own list cannot serve. It has a body in the wrong place if that is turned half round,
//! mirrored or under a scaled parent, and it learns of a new or moved one a tick or two late.

use super::{
    Bits, Blocks, KEEPS_OUT, KeepOut, Ladder,
    blocks::{LADDER, LOOSE, SENSES},
};
use crate::{
    engine::nodes::{NewNodeTracker, collider_frame},
    math::{Isometry, Vec3},
    sim::collision::shapes::{CollisionShape, Corridor, Meshes, is_over, revision},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::{BitMask, Collider, ColliderShape, InteractionGroups},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use parry3d::{
    bounding_volume::Aabb,
    partitioning::{Bvh, BvhBuildStrategy, BvhNode},
};
use std::{cell::Cell, sync::Arc};

const CHARACTER_BIT: u32 = 1 << 31;
/// A static body that moves further than this many metres in a tick has been put somewhere else, and pushes nobody.
const FARTHEST_STATIC: f32 = 1.0;

/// The groups of a character's collider.
pub const CHARACTER_GROUPS: InteractionGroups =
    InteractionGroups { memberships: BitMask(CHARACTER_BIT), filter: BitMask(u32::MAX) };

/// The groups of a collider that is switched off. Disabling its node would destroy it.
pub const NO_GROUPS: InteractionGroups = InteractionGroups { memberships: BitMask(0), filter: BitMask(0) };

/// The colliders of one scene, but for those of characters' bodies.
#[derive(Clone, Debug)]
pub struct SolidIndex {
    is_character: fn(&Node) -> bool,
    tracker: NewNodeTracker,
    entries: Vec<TrackedCollider>,
    meshes: Meshes,
    /// What has never moved, and the rest. Each tree is built anew when anything in it changes.
    trees: [Tree; 2],
    /// The colliders that were driven somewhere in the last update.
    pub(super) moved: Vec<Moved>,
    /// Where colliders were when a snapshot was taken, until the next update.
    recalled: Vec<(Handle<Node>, Isometry)>,
    /// In a copy with no scene, the colliders that may not be vaulted, in order.
    pub(super) unvaulted: Vec<Handle<Node>>,
}

#[derive(Clone, Debug)]
struct TrackedCollider {
    collider: Handle<Node>,
    /// None while it stops nobody.
    state: Option<ColliderState>,
    has_moved: bool,
}

#[derive(Clone, Debug)]
struct ColliderState {
    shape: ColliderShape,
    revision: u64,
    blocks: Bits,
    frame: Isometry,
    shapes: Arc<[CollisionShape]>,
}

#[derive(Clone, Debug)]
pub(super) struct Moved {
    pub shapes: Arc<[CollisionShape]>,
    /// Takes a point from where the collider was to where it is.
    pub motion: Isometry,
}

#[derive(Clone, Debug, Default)]
struct Tree {
    shapes: Vec<CollisionShape>,
    bounds: Bvh,
    /// Every bit that any of its shapes has.
    kinds: Bits,
    /// The height of the lowest of its shapes that is not loose.
    bottom: Option<f32>,
}

impl SolidIndex {
    pub(crate) fn new(is_character: fn(&Node) -> bool) -> Self {
        let (tracker, entries, meshes, trees, moved, recalled) = Default::default();
        Self { is_character, tracker, entries, meshes, trees, moved, recalled, unvaulted: Vec::new() }
    }

    pub(super) fn of_shapes(shapes: Vec<CollisionShape>, unvaulted: Vec<Handle<Node>>) -> Self {
        Self { trees: [Tree::of(shapes), Tree::default()], unvaulted, ..Self::new(|_| false) }
    }

    /// Each collider with its shapes, and where it is if it can move.
    pub(super) fn colliders(&self) -> impl Iterator<Item = (Handle<Node>, &Arc<[CollisionShape]>, Option<Isometry>)> {
        self.entries.iter().filter_map(|entry| {
            entry.state.as_ref().map(|state| (entry.collider, &state.shapes, entry.has_moved.then_some(state.frame)))
        })
    }

    /// The shapes whose bounds are over or under a rectangle, in the order of their colliders.
    pub(super) fn shapes_over(&self, bounds: [Vec3; 2]) -> Vec<&CollisionShape> {
        let is_met = |node: &BvhNode| is_over((node.aabb().center().into(), node.aabb().half_extents().into()), bounds);
        let trees = self.trees.iter().filter(|tree| !tree.shapes.is_empty());
        let mut found: Vec<_> = trees
            .flat_map(|tree| tree.bounds.leaves(is_met).map(|index| (index, &tree.shapes[index as usize])))
            .collect();
        found.sort_by_key(|(index, _)| *index);
        found.into_iter().map(|(_, shape)| shape).collect()
    }

    /// Catches up with the scene, and says whether anything has changed. Call it once in each tick.
    pub fn update(&mut self, graph: &Graph) -> bool {
        let newcomers = self.tracker.newcomers(graph).filter(|node| node.is_collider());
        self.entries.extend(newcomers.map(|node| TrackedCollider {
            collider: node.handle(),
            state: None,
            has_moved: false,
        }));
        self.moved.clear();
        let mut is_stale = [false; 2];
        let mut entries = std::mem::take(&mut self.entries);
        entries.retain_mut(|entry| {
            let was_in = entry.tree();
            if self.follow(graph, entry) {
                was_in.into_iter().chain(entry.tree()).for_each(|tree| is_stale[tree] = true);
            }
            self.tracker.is_present(entry.collider)
        });
        self.entries = entries;
        self.recalled.clear();
        for tree in (0..2).filter(|&tree| is_stale[tree]) {
            let states = self.entries.iter().filter(|entry| entry.tree() == Some(tree)).flat_map(|entry| &entry.state);
            self.trees[tree] = Tree::of(states.flat_map(|state| state.shapes.iter()).cloned().collect());
            self.meshes.forget_unused();
        }
        is_stale.contains(&true)
    }

    pub(crate) fn has_sensors(&self) -> bool {
        self.has(SENSES)
    }

    pub(super) fn has_ever_moved(&self, collider: Handle<Node>) -> bool {
        self.entries.iter().any(|entry| entry.collider == collider && entry.has_moved)
    }

    pub(super) fn has(&self, bits: Bits) -> bool {
        self.trees.iter().any(|tree| tree.kinds & bits != 0)
    }

    pub(super) fn bottom(&self) -> Option<f32> {
        self.trees.iter().filter_map(|tree| tree.bottom).reduce(f32::min)
    }

    /// The shapes of each solid collider of a body, and where that collider was then.
    pub(super) fn of_body<'a>(
        &'a self,
        body: &'a Node,
    ) -> impl Iterator<Item = (Handle<Node>, &'a Arc<[CollisionShape]>, Isometry)> {
        self.entries.iter().filter(|entry| body.children().contains(&entry.collider)).filter_map(|entry| {
            let state = entry.state.as_ref().filter(|state| state.blocks & SENSES == 0)?;
            Some((entry.collider, &state.shapes, state.frame))
        })
    }

    pub(super) fn has_ladders(&self) -> bool {
        self.has(LADDER)
    }

    /// Where each collider that moves was at the last update.
    pub(crate) fn moving_frames(&self) -> Vec<(Handle<Node>, Isometry)> {
        let moving = self.entries.iter().filter(|entry| entry.has_moved);
        moving.filter_map(|entry| Some((entry.collider, entry.state.as_ref()?.frame))).collect()
    }

    /// Has the next update measure motion from these frames.
    pub(crate) fn recall(&mut self, frames: Vec<(Handle<Node>, Isometry)>) {
        self.recalled = frames;
    }

    /// What a collider is in the way of, as bits.
    pub(super) fn blocks(&self, graph: &Graph, collider: &Collider) -> Bits {
        // Groups are the game's own, and say nothing of characters. Only an empty filter plainly means nobody.
        let meets_characters = collider.collision_groups().filter.0 != 0;
        let body = graph.try_get_node(collider.parent()).ok().filter(|body| body.is_rigid_body());
        let bit = |is_set: bool, bit: Bits| if is_set { bit } else { 0 };
        match body.filter(|_| meets_characters && collider.is_globally_enabled()) {
            Some(body) if collider.is_sensor() => {
                let script = collider.try_get_script::<KeepOut>().or(body.try_get_script());
                SENSES | bit(script.is_some_and(|script| *script.enabled), KEEPS_OUT)
            }
            Some(body) if !(self.is_character)(body) => {
                let is_ladder = collider.has_script::<Ladder>() || body.has_script::<Ladder>();
                Blocks::bits(collider.try_get_script().or(body.try_get_script()))
                    | bit(is_ladder, LADDER)
                    | bit(body.as_rigid_body().body_type() == RigidBodyType::Dynamic, LOOSE)
            }
            _ => 0,
        }
    }

    /// The shapes that a sweep may meet. It may be cut short on the way.
    pub(super) fn along<'a>(
        &'a self,
        corridor: &'a Corridor,
        length: &'a Cell<f32>,
        mut meet: impl FnMut(&CollisionShape),
    ) {
        let is_met = |node: &BvhNode| corridor.meets_bounds(&node.aabb(), length.get());
        for tree in self.trees.iter().filter(|tree| !tree.shapes.is_empty()) {
            tree.bounds.leaves(is_met).for_each(|index| meet(&tree.shapes[index as usize]));
        }
    }

    /// Brings an entry up to date, and says whether that changed it.
    fn follow(&mut self, graph: &Graph, entry: &mut TrackedCollider) -> bool {
        let collider = graph.try_get_of_type::<Collider>(entry.collider).ok();
        let collider = collider.map(|collider| (collider, self.blocks(graph, collider)));
        let Some((collider, blocks)) = collider.filter(|(_, blocks)| *blocks != 0) else {
            return entry.state.take().is_some();
        };
        let body_type = graph.try_get_of_type::<RigidBody>(collider.parent()).map(RigidBody::body_type).ok();
        let revision = revision(graph, collider);
        let is_current = |state: &ColliderState| {
            state.revision == revision
                && state.blocks == blocks
                && state.shape == *collider.shape()
                && (body_type == Some(RigidBodyType::Static) && !entry.has_moved
                    || state.frame == collider_frame(graph, collider))
        };
        let recalled = self.recalled.iter().find(|(own, _)| *own == entry.collider).map(|(_, frame)| *frame);
        if recalled.is_none() && entry.state.as_ref().is_some_and(is_current) {
            return false;
        }
        let (frame, shapes): (_, Arc<[_]>) =
            (collider_frame(graph, collider), CollisionShape::all_of(graph, collider, blocks, &mut self.meshes).into());
        entry.has_moved |= recalled.is_some();
        if let Some(before) =
            recalled.or(entry.state.as_ref().map(|state| state.frame)).filter(|before| *before != frame)
        {
            entry.has_moved = true;
            let is_put = body_type == Some(RigidBodyType::Static)
                && (frame.translation.vector - before.translation.vector).norm() > FARTHEST_STATIC;
            if !is_put && blocks & LOOSE == 0 {
                self.moved.push(Moved { shapes: shapes.clone(), motion: frame * before.inverse() });
            }
        }
        entry.has_moved |= body_type != Some(RigidBodyType::Static);
        entry.state = Some(ColliderState { shape: collider.shape().clone(), revision, blocks, frame, shapes });
        true
    }
}

impl TrackedCollider {
    fn tree(&self) -> Option<usize> {
        self.state.as_ref().map(|_| usize::from(self.has_moved))
    }
}

impl Tree {
    fn of(shapes: Vec<CollisionShape>) -> Self {
        let bounds = shapes.iter().map(|shape| Aabb::from_half_extents(shape.bounds.0.into(), shape.bounds.1.into()));
        let kinds = shapes.iter().fold(0, |kinds, shape| kinds | shape.blocks);
        let firm = shapes.iter().filter(|shape| shape.blocks & LOOSE == 0);
        let bottom = firm.map(|shape| shape.bounds.0.y - shape.bounds.1.y).reduce(f32::min);
        Self { bounds: Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate()), shapes, kinds, bottom }
    }
}
