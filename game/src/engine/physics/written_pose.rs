//! Notices when something other than the kit has moved a body that the kit places.

use super::{angle_between, rounding::as_engine_reads};
use crate::{
    engine::nodes::{local_frame, world_transform},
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
    local: Isometry,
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
