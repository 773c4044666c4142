//! Reads a scene's colliders, and notices which have changed.

use super::{
    collider_traits::traits_of,
    glance::ColliderGlance,
    is_moved_by_physics,
    shapes::{Meshes, revision, shapes_of},
};
use crate::{
    engine::nodes::{NewNodeTracker, collider_frame, local_frame, world_frame},
    sim::collision::{ColliderData, ColliderEdit},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
    },
};
use std::sync::Arc;

/// Every collider is read in full within this many calls, and at least [`FEWEST_IN_FULL`] are in each. The rest get a glance.
const ROUND: usize = 30;
const FEWEST_IN_FULL: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct ColliderReader {
    tracker: NewNodeTracker,
    tracked: Vec<TrackedCollider>,
    meshes: Meshes,
    platforms: Vec<Handle<Node>>,
    calls: usize,
    /// For tools, which have no simulation to move a platform's colliders.
    pub follows_platforms: bool,
}

#[derive(Clone, Debug)]
struct TrackedCollider {
    node: Handle<Node>,
    /// None while it is nothing to characters.
    reading: Option<ColliderReading>,
    has_moved: bool,
    /// None if it must be read in full each time.
    glance: Option<ColliderGlance>,
}

#[derive(Clone, Debug)]
struct ColliderReading {
    shape: ColliderShape,
    revision: u64,
    data: Arc<ColliderData>,
}

impl ColliderReader {
    /// What has changed since the last call. `platforms` are the bodies that pieces move, whose motion is no change.
    pub fn read(&mut self, graph: &Graph, platforms: &[Handle<Node>]) -> Vec<ColliderEdit> {
        let (known, newcomers) = (self.tracked.len(), self.tracker.newcomers(graph).filter(|node| node.is_collider()));
        let track =
            |node: &Node| TrackedCollider { node: node.handle(), reading: None, has_moved: false, glance: None };
        self.tracked.extend(newcomers.map(track));
        let is_all = self.follows_platforms || self.platforms != platforms;
        let round = self.tracked.len().div_ceil(FEWEST_IN_FULL).min(ROUND);
        self.calls += 1;
        let due = self.tracked.iter_mut().zip(self.calls..).filter(|(own, turn)| {
            let round = if own.glance.is_some_and(|glance| !glance.is_solid) { ROUND } else { round };
            is_all || turn % round == 0 || !own.seems_unchanged(graph)
        });
        let edits = due.filter_map(|(own, _)| own.read(graph, (platforms, self.follows_platforms), &mut self.meshes));
        let edits = Vec::from_iter(edits);
        platforms.clone_into(&mut self.platforms);
        if self.tracked.len() > known || !edits.is_empty() {
            self.tracked.retain(|own| self.tracker.is_present(own.node));
        }
        if !edits.is_empty() {
            self.meshes.forget_unused();
        }
        edits
    }

    /// The same for only those that the physics moves.
    pub fn read_moved(&mut self, graph: &Graph, platforms: &[Handle<Node>]) -> Vec<ColliderEdit> {
        let is_moved = |own: &&mut TrackedCollider| {
            own.reading.as_ref().is_some_and(|own| is_moved_by_physics(graph, own.data.body))
        };
        self.tracked
            .iter_mut()
            .filter(is_moved)
            .filter_map(|own| own.follow(graph, (platforms, false), &mut self.meshes))
            .collect()
    }

    /// The edits that take some colliders from wherever they have been put back to where the scene has them.
    pub fn repeat(&mut self, colliders: &[Handle<Node>]) -> Vec<ColliderEdit> {
        let tracked = self.tracked.iter_mut().filter(|own| colliders.contains(&own.node));
        let edits = tracked.filter_map(|own| {
            (own.has_moved, own.glance) = (true, None);
            Some(ColliderEdit::Put(own.reading.as_ref()?.data.clone()))
        });
        edits.collect()
    }
}

impl TrackedCollider {
    fn seems_unchanged(&self, graph: &Graph) -> bool {
        self.glance.zip(graph.try_get_of_type::<Collider>(self.node).ok()).is_some_and(|(glance, collider)| {
            glance.is_same(graph, collider) && self.reading.as_ref().is_none_or(|own| own.shape == *collider.shape())
        })
    }

    fn read(&mut self, graph: &Graph, platforms: (&[Handle<Node>], bool), meshes: &mut Meshes) -> Option<ColliderEdit> {
        let edit = self.follow(graph, platforms, meshes);
        let is_still =
            |own: &ColliderReading| own.data.traits.is_static && own.data.traits.platform.is_none() && !self.has_moved;
        let collider = graph.try_get_of_type(self.node).ok().filter(|_| self.reading.as_ref().is_none_or(is_still));
        self.glance = collider.and_then(|collider| ColliderGlance::of(graph, collider));
        edit
    }

    fn follow(
        &mut self,
        graph: &Graph,
        (platforms, follows_platforms): (&[Handle<Node>], bool),
        meshes: &mut Meshes,
    ) -> Option<ColliderEdit> {
        let collider = graph.try_get_of_type::<Collider>(self.node).ok();
        let Some((collider, traits)) = collider.and_then(|own| Some((own, traits_of(graph, own, platforms)?))) else {
            return self.reading.take().map(|_| ColliderEdit::Remove(self.node));
        };
        let (body, revision) = (&graph[collider.parent()], revision(graph, collider, traits.platform));
        if let Some(before) = &self.reading {
            let is_in_place = match traits.platform.is_some() {
                true if !follows_platforms => true,
                false if traits.is_static && !self.has_moved => true,
                _ => before.data.pose == collider_frame(graph, collider),
            };
            let is_alike =
                before.revision == revision && before.shape == *collider.shape() && before.data.traits == traits;
            if is_in_place && is_alike && before.data.body == body.handle() && *before.data.name == *body.name() {
                return None;
            }
        }
        let pose = collider_frame(graph, collider);
        self.has_moved |= self.reading.as_ref().is_some_and(|before| before.data.pose != pose);
        let data = Arc::new(ColliderData {
            id: self.node,
            body: body.handle(),
            name: body.name().into(),
            pose,
            body_pose: pose * local_frame(collider).inverse(),
            platform_pose: graph.try_get_node(traits.platform).map(|own| world_frame(graph, own)).unwrap_or_default(),
            shapes: shapes_of(graph, collider, traits.bits, meshes).into(),
            traits,
        });
        self.reading = Some(ColliderReading { shape: collider.shape().clone(), revision, data: data.clone() });
        Some(ColliderEdit::Put(data))
    }
}
