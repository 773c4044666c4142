//! Loads a scene's navmesh, or bakes one, when it is first needed.

use super::Blueprint;
use crate::{
    navigation::{BakeError, Baked, Navigator, NavmeshBake, bake, find_navmesh},
    text::one_line,
    world::Solids,
};
use fyrox::{core::log::Log, graph::SceneGraph};

/// A bake at load coarsens its cells up to this, sooner than leave enemies standing.
const COARSEST_CELL: f32 = 0.35;

#[derive(Clone, Debug, Default)]
pub(super) struct Navmesh {
    pub navigator: Option<Navigator>,
    pub is_loaded: bool,
}

impl Navmesh {
    /// `fallback` is whom it is for if nobody in the scene has a controller.
    pub fn load(&mut self, solids: Solids, fallback: &Blueprint) -> Option<&mut Navigator> {
        if !std::mem::replace(&mut self.is_loaded, true) {
            let own = Blueprint::for_navmesh(solids.graph, solids.graph.root());
            let loaded = load(solids, own.as_ref().unwrap_or(fallback));
            self.navigator = loaded.map_err(|error| Log::err(format!("{error}. Enemies will stand still."))).ok();
            self.navigator
                .iter()
                .flat_map(|navigator| &navigator.mistakes)
                .for_each(|(_, message)| Log::err(one_line(message)));
        }
        self.navigator.as_mut()
    }
}

fn load(solids: Solids, blueprint: &Blueprint) -> Result<Navigator, String> {
    let (motor, vault) = (&blueprint.motor, blueprint.vault());
    if let Some(navmesh) = find_navmesh(solids.graph) {
        return Navigator::new(solids, Baked::read(solids, navmesh, motor, vault), motor);
    }
    Log::warn(
        "This scene has enemies but no navmesh, so one is baked now. Bake it in the Traceur panel to start sooner.",
    );
    let mut settings = NavmeshBake::default();
    let baked = match bake(solids, motor, vault, &settings, &|_| true) {
        Err(BakeError::TooWide { needed, .. }) if needed <= COARSEST_CELL => {
            *settings.cell_size = needed;
            bake(solids, motor, vault, &settings, &|_| true)
        }
        baked => baked,
    };
    Navigator::new(solids, baked.map_err(|error| error.to_string())?, motor)
}
