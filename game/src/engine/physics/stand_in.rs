use fyrox::{
    core::pool::Handle,
    scene::{
        graph::{Graph, physics::PhysicsWorld},
        node::Node,
    },
};

/// An empty physics world, which takes the place of a scene's while nodes are moved that it is not to hear of.
#[derive(Debug, Default)]
pub(crate) struct StandInPhysics(Option<Box<PhysicsWorld>>);

impl Clone for StandInPhysics {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl StandInPhysics {
    /// Those of some nodes, and of all below them.
    pub fn update_global_transforms(&mut self, graph: &mut Graph, nodes: impl Iterator<Item = Handle<Node>>) {
        self.without_physics(graph, |graph| {
            nodes.for_each(|node| graph.update_hierarchical_data_for_descendants(node))
        });
    }

    pub fn without_physics(&mut self, graph: &mut Graph, work: impl FnOnce(&mut Graph)) {
        let stand_in = self.0.get_or_insert_default();
        std::mem::swap(&mut graph.physics, stand_in);
        work(graph);
        std::mem::swap(&mut graph.physics, stand_in);
    }
}
