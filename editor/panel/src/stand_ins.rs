//! Shows the moving things of a replay in the viewport, in place of the scene's own, which it never touches.

use crate::open_scene::OpenScene;
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::{BaseBuilder, LevelOfDetail, LodGroup},
        graph::Graph,
        mesh::MeshBuilder,
        node::Node,
        pivot::PivotBuilder,
    },
};
use std::collections::HashMap;
use traceur::{
    Character,
    math::{Vec3, frame_of},
};
use traceur_authoring::rewind::ReplayFrame;

#[derive(Default)]
pub struct StandIns {
    /// It is below the root of what is never saved.
    root: Handle<Node>,
    /// By each part's node in the replay.
    nodes: HashMap<Handle<Node>, Handle<Node>>,
}

impl StandIns {
    pub fn show(&mut self, open: &mut OpenScene, replay_frame: &ReplayFrame) {
        let (unsaved, graph) = (open.unsaved_root(), &mut open.scene.graph);
        if self.root.is_none() {
            self.root = PivotBuilder::new(BaseBuilder::new().with_name("Traceur replay")).build(graph).to_base();
            graph.link_nodes(self.root, unsaved);
        }
        let mut gone = std::mem::take(&mut self.nodes);
        for part in &replay_frame.parts {
            let node = gone.remove(&part.node).unwrap_or_else(|| {
                let mut surfaces = part.surfaces.clone();
                for bone in surfaces.iter_mut().flat_map(|surface| surface.bones.iter_mut()) {
                    *bone = self.nodes.get(bone).copied().unwrap_or_default();
                }
                let base = BaseBuilder::new().with_name(&part.name).with_inv_bind_pose_transform(part.unbound);
                let node = match surfaces.is_empty() {
                    true => PivotBuilder::new(base).build(graph).to_base(),
                    false => MeshBuilder::new(base).with_surfaces(surfaces).build(graph).to_base(),
                };
                graph.link_nodes(node, self.root);
                node
            });
            place(&mut graph[node], &part.transform);
            self.nodes.insert(part.node, node);
        }
        gone.into_values().for_each(|node| graph.remove_node(node));
        // A mesh works out its bounds from its bones, which come before it.
        graph.update_hierarchical_data_for_descendants(self.root);
    }

    /// A level of detail that no distance has hides nodes without changing them. An obstacle that is selected stays, to be
    /// dragged.
    pub fn hide_originals(&self, open: &mut OpenScene, replay_frame: &ReplayFrame) {
        let is_hidden = |&node: &Handle<Node>| {
            let is_own = open.graph().find_up(node, &mut |above| above.handle() == open.root()).is_some();
            is_own
                && node != open.root()
                && (!open.selected.contains(&node) || open.graph()[node].has_script::<Character>())
        };
        let present = replay_frame.replaced.iter().filter_map(|name| name.find(open.graph()));
        let levels = vec![LevelOfDetail::new(1.0, 1.0, present.filter(is_hidden).collect())];
        if let Ok(root) = open.scene.graph.try_get_node_mut(self.root) {
            root.set_lod_group(Some(LodGroup { levels }));
        }
    }

    pub fn remove(&mut self, graph: Option<&mut Graph>) {
        let Self { root, .. } = std::mem::take(self);
        graph.filter(|graph| graph.is_valid_handle(root)).into_iter().for_each(|graph| graph.remove_node(root));
    }
}

fn place(node: &mut Node, transform: &Matrix4<f32>) {
    let frame = frame_of(transform);
    let scale: Vec3 = (frame.inverse().to_homogeneous() * transform).diagonal().xyz();
    node.local_transform_mut().set_position(frame.translation.vector).set_rotation(frame.rotation).set_scale(scale);
}
