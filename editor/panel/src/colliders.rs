//! Keeps colliders on their meshes while editing, when their scripts do not run.

use fyrox::scene::graph::Graph;
use traceur::internal::{EngineBodies, SolidIndex};
use traceur_authoring::stage::fit_colliders;

/// These changes take no command: they follow from transforms, which are on the undo stack.
#[derive(Default)]
pub struct Colliders {
    pub index: SolidIndex,
    /// For the editor's own wireframes.
    engine_bodies: EngineBodies,
}

impl Colliders {
    /// Says whether any collider changed.
    pub fn follow_meshes(&mut self, graph: &mut Graph) -> bool {
        let refitted = fit_colliders(graph);
        self.engine_bodies.preview(graph);
        self.index.update(graph) || refitted
    }
}
