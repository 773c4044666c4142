//! What the Director adds to the engine's own save of a running scene.

use super::{Destination, ExactMoment, SavedMoment, Shortfall};
use crate::{
    data::{seal, unseal},
    engine::game::Game,
    text::one_line,
};
use fyrox::{
    core::{
        log::Log,
        visitor::{BinaryBlob, prelude::*},
    },
    scene::graph::Graph,
};

impl Game {
    /// Does nothing unless the scene was saved while it ran.
    pub fn restore_loaded(&mut self, graph: &mut Graph) {
        let loaded = std::mem::take(&mut self.loaded);
        if loaded.is_empty() {
            return;
        }
        let moment = unseal(&loaded).and_then(SavedMoment::read).map_err(Shortfall::Data);
        if let Err(Shortfall::Data(cause)) =
            moment.and_then(|moment| self.restore_saved(graph, &moment, Destination::LoadedScene))
        {
            Log::err(one_line(format!("The saved game cannot be restored in full: {cause}")));
        }
    }

    fn save_game(&self) -> Result<Vec<u8>, String> {
        // A new bake would place its links differently from one that has followed the level.
        let mut moment = ExactMoment::of(self, None).save(true)?;
        moment.details.put("swept", &self.swept)?;
        // Its nodes are no longer as they were when the game began.
        for (view, (_, details)) in self.views.all.iter().zip(&mut moment.views) {
            details
                .put("skeleton", &view.config.rig.as_ref().filter(|_| view.model.is_none()).map(|rig| &rig.skeleton))?;
            details.put("camera_nodes", &view.camera.as_ref().map(|camera| &camera.nodes))?;
            details.put("nodes", &view.nodes)?;
        }
        seal(&moment)
    }
}

impl Visit for Game {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        if visitor.is_reading() || !self.loaded.is_empty() {
            BinaryBlob { vec: &mut self.loaded }.visit(name, visitor)
        } else if self.views.all.is_empty() && self.simulation.pieces.all.is_empty() {
            Ok(())
        } else {
            // The engine drops the errors of fields that are optional.
            let bytes =
                self.save_game().inspect_err(|cause| Log::err(one_line(format!("The game cannot be saved: {cause}"))));
            BinaryBlob { vec: &mut bytes.map_err(VisitError::User)? }.visit(name, visitor)
        }
    }
}
