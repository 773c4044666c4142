//! Notices when something other than the kit has moved a body that the kit places.

use super::{angle_between, rounding::as_engine_reads};
use crate::{
    engine::nodes::{frame_in, local_frame, world_transform},
    math::{Isometry, frame_of},
};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};

/// Less than this many metres, or radians, is rounding.
const ROUNDING: f32 = 1e-4;

/// Where a node was, in its parent, and where that was.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct WrittenPose {
    pub local: Isometry,
    parent: Handle<Node>,
    parent_transform: Matrix4<f32>,
}

/// The poses in the world of a node that has been moved.
pub(crate) struct Displacement {
    pub written: Isometry,
    /// Where its parent alone would have taken it.
    pub carried: Isometry,
    pub now: Isometry,
}

impl WrittenPose {
    pub fn of(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let node = graph.try_get_node(node).ok()?;
        let parent_transform = world_transform(graph, graph.try_get_node(node.parent()).ok()?);
        Some(Self { local: local_frame(node), parent: node.parent(), parent_transform })
    }

    /// Whether its parent is neither moved, turned nor scaled.
    pub fn is_in_the_world(&self) -> bool {
        self.parent_transform == Matrix4::identity()
    }

    /// The same node at a frame in the world.
    pub fn moved_to(self, frame: &Isometry) -> Self {
        let local = if self.is_in_the_world() { *frame } else { frame_in(&self.parent_transform, frame) };
        Self { local, ..self }
    }

    /// A quick look at a child of `world`, which is a node that is neither moved, turned nor scaled. If it says so, the
    /// node has no [displacement](Self::displacement).
    pub fn is_kept_by(&self, node: &Node, world: Handle<Node>) -> bool {
        let local = local_frame(node);
        node.parent() == world
            && self.parent == world
            && (local.translation.vector - self.local.translation.vector).amax() <= ROUNDING
            && angle_between(&self.local.rotation, &local.rotation) <= ROUNDING
            && self.is_in_the_world()
    }

    /// Of a child of such a node.
    pub fn in_the_world(node: &Node) -> Self {
        Self { local: local_frame(node), parent: node.parent(), parent_transform: Matrix4::identity() }
    }

    /// None if the node is as it was, but for what the physics makes of a pose that it writes back.
    pub fn displacement(&self, now: &Self) -> Option<Displacement> {
        let (written, found) = (self.in_world(&self.parent_transform), now.in_world(&now.parent_transform));
        if now.parent != self.parent {
            return Some(Displacement { written, carried: written, now: found });
        }
        let (before, after) = (self.local.translation.vector, now.local.translation.vector);
        let reach = before.amax() + self.parent_transform.column(3).amax();
        let is_moved = (after - before).amax() > ROUNDING + 4.0 * f32::EPSILON * reach;
        let is_turned = angle_between(&self.local.rotation, &now.local.rotation) > ROUNDING && {
            let read_back = as_engine_reads(&(self.parent_transform.try_inverse()? * written.to_homogeneous()));
            angle_between(&read_back, &now.local.rotation) > ROUNDING
        };
        if !is_moved && !is_turned && now.parent_transform == self.parent_transform {
            return None;
        }
        let carried = self.in_world(&now.parent_transform);
        let translation = if is_moved { found.translation } else { carried.translation };
        let rotation = if is_turned { found.rotation } else { carried.rotation };
        Some(Displacement { written, carried, now: Isometry::from_parts(translation, rotation) })
    }

    fn in_world(&self, parent: &Matrix4<f32>) -> Isometry {
        let position = parent.transform_point(&self.local.translation.vector.into());
        Isometry::from_parts(position.coords.into(), frame_of(parent).rotation * self.local.rotation)
    }
}
