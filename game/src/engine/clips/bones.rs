//! Reads a skeleton from a model's nodes, and writes a pose to them.

use crate::{
    math::{Isometry, frame_of},
    sim::clips::{Bone, Pose, Posed, Skeleton},
};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

impl Skeleton {
    pub(crate) fn read(graph: &Graph, body: Handle<Node>, root: Handle<Node>) -> Self {
        let mut mount = Matrix4::identity();
        let mut ancestor = graph[root].parent();
        while ancestor != body && ancestor.is_some() {
            mount = graph[ancestor].local_transform().matrix() * mount;
            ancestor = graph[ancestor].parent();
        }
        let mut skeleton = Self { bones: Vec::new(), mount: frame_of(&mount), rest: Pose::default() };
        skeleton.add(graph, root, None, mount.column(0).xyz().norm().max(1e-6));
        skeleton
    }

    fn add(&mut self, graph: &Graph, node: Handle<Node>, parent: Option<usize>, scale: f32) {
        let index = self.bones.len();
        let local = graph[node].local_transform();
        self.bones.push(Bone { node, parent, end: 0, scale });
        self.rest.0.push(Isometry::from_parts((**local.position() * scale).into(), **local.rotation()));
        // Some exporters hang the bones from the mesh.
        let is_bone = |node: &Node| node.is_pivot() || node.is_mesh() && !node.children().is_empty();
        let below = scale * local.scale().x.abs() * if local.scale().max() < 0.0 { -1.0 } else { 1.0 };
        for &child in graph[node].children().iter().filter(|&&child| is_bone(&graph[child])) {
            self.add(graph, child, Some(index), below.abs().max(1e-6).copysign(below));
        }
        self.bones[index].end = self.bones.len();
    }

    /// Whether all its nodes are still there, and it is in order, as one from a damaged save may not be.
    pub(super) fn is_whole(&self, graph: &Graph) -> bool {
        let is_sound = |(index, bone): (usize, &Bone)| {
            graph.is_valid_handle(bone.node)
                && bone.parent < Some(index)
                && (index + 1..=self.bones.len()).contains(&bone.end)
        };
        !self.bones.is_empty() && self.rest.0.len() == self.bones.len() && self.bones.iter().enumerate().all(is_sound)
    }

    /// The pose that something else has given its nodes, on a body in some place.
    pub(crate) fn posed_as_nodes(&self, graph: &Graph, body: &Isometry) -> Posed {
        let (mut posed, local) =
            (Posed::default(), |bone: &Bone| Some(graph.try_get_node(bone.node).ok()?.local_transform()));
        posed.pose.0.extend(self.bones.iter().zip(&self.rest.0).map(|(bone, rest)| {
            local(bone)
                .map_or(*rest, |own| Isometry::from_parts((**own.position() * bone.scale).into(), **own.rotation()))
        }));
        posed.locate(self, body);
        posed
    }

    /// Writes a pose to the scene's nodes.
    pub fn apply(&self, pose: &Pose, graph: &mut Graph) {
        for (node, position, rotation) in self.transforms(pose) {
            let Ok(node) = graph.try_get_node_mut(node) else { continue };
            // Each write costs the engine a message and a matrix, and fingers and toes are mostly still.
            let own = node.local_transform();
            if own.rotation().coords != rotation.coords || **own.position() != position {
                node.local_transform_mut().set_position(position).set_rotation(rotation);
            }
        }
    }
}
