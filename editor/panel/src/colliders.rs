//! Keeps colliders on their meshes while editing, when their scripts do not run.

use crate::swap::{Swap, swap_refit};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::command::Command;
use traceur::{
    ColliderFit,
    internal::{EngineBodies, SolidIndex, fit_collider, is_fitted},
};

#[derive(Default)]
pub struct Colliders {
    pub index: SolidIndex,
    /// For the editor's own wireframes.
    engine_bodies: EngineBodies,
    /// Those that have been refitted since the last command, each as it was before. A drag has no command until it ends.
    refitted: Vec<(Handle<Node>, Node)>,
}

impl Colliders {
    /// Says whether any collider changed.
    pub fn follow_meshes(&mut self, graph: &mut Graph) -> bool {
        let fits = graph
            .pair_iter()
            .filter_map(|(collider, node)| Some((collider, *node.try_get_script::<ColliderFit>()?.mesh)));
        let misfits: Vec<_> =
            fits.filter(|&(collider, mesh)| is_fitted(graph, collider, mesh) == Some(false)).collect();
        for &(collider, mesh) in &misfits {
            if self.refitted.iter().all(|(known, _)| *known != collider) {
                self.refitted.push((collider, graph[collider].clone_box()));
            }
            fit_collider(graph, collider, mesh);
        }
        self.engine_bodies.preview(graph);
        self.index.update(graph) || !misfits.is_empty()
    }

    /// The refits since the last call, as commands that have been carried out.
    pub fn take_refits(&mut self) -> Vec<Command> {
        self.refitted.drain(..).map(|(node, other)| Command::new(Swap { node, other, swap: swap_refit })).collect()
    }
}
