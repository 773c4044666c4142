//! What a scene's enemies share: the navmesh, and the list of what they might pursue.

use super::{Blueprint, actor::Actor, census::Census};
use crate::{
    actor::{Blow, Victim},
    combat::Turns,
    enemy::Target,
    navigation::{BakeError, Baked, Navigator, NavmeshBake, bake, find_navmesh},
    physics::{Solids, world_frame},
};
use fyrox::{core::log::Log, graph::SceneGraph};

/// A bake at load coarsens its cells up to this, sooner than leave enemies standing.
const COARSEST_CELL: f32 = 0.35;

#[derive(Clone, Debug, Default)]
pub(super) struct Shared {
    pub navigator: Option<Navigator>,
    pub targets: Vec<Target>,
    /// The characters that enemies can hurt, which is all but enemies.
    pub victims: Vec<Victim>,
    pub blows: Vec<Blow>,
    pub turns: Turns,
    pub census: Census,
    loaded: bool,
}

impl Shared {
    /// Does nothing in a scene without enemies.
    pub fn update(&mut self, solids: Solids, actors: &[Actor], dt: f32) {
        let graph = solids.graph;
        let Some(first) = actors.iter().find(|actor| actor.brain.is_some() && actor.is_ready()) else { return };
        if !std::mem::replace(&mut self.loaded, true) {
            let traveller = Blueprint::of_traveller(graph, graph.root()).unwrap_or_else(|| first.blueprint.clone());
            self.navigator =
                load(solids, &traveller).map_err(|error| Log::err(format!("{error}. Enemies will stand still."))).ok();
            self.navigator.iter().flat_map(|navigator| &navigator.mistakes).for_each(|(_, message)| Log::err(message));
        }
        if let Some(navigator) = &mut self.navigator {
            navigator.tick(graph, dt);
        }
        let tagged = &self.census.tagged;
        let named =
            actors.iter().filter_map(|actor| actor.brain.as_ref()?.quarry()).filter(|node| !tagged.contains(node));
        let targets = tagged.iter().copied().chain(named).filter_map(|node| {
            match actors.iter().find(|actor| actor.node == node) {
                Some(actor) => (actor.enabled && actor.is_alive()).then(|| Target {
                    node,
                    feet: actor.body.position,
                    height: *actor.blueprint.motor.height,
                }),
                None => {
                    let plain = graph.try_get_node(node).ok().filter(|plain| plain.is_globally_enabled())?;
                    Some(Target { node, feet: world_frame(graph, plain).translation.vector, height: 0.0 })
                }
            }
        });
        self.victims.clear();
        self.victims.extend(actors.iter().filter(|actor| actor.brain.is_none()).filter_map(Actor::as_victim));
        self.targets.clear();
        self.targets.extend(targets);
    }
}

fn load(solids: Solids, traveller: &Blueprint) -> Result<Navigator, String> {
    let (motor, kit) = (&traveller.motor, traveller.vault.as_ref());
    if let Some(navmesh) = find_navmesh(solids.graph) {
        return Navigator::new(solids, Baked::read(solids, navmesh, motor, kit), motor);
    }
    Log::warn(
        "This scene has enemies but no navmesh, so one is baked now. Bake it in the Traceur panel to start sooner.",
    );
    let mut settings = NavmeshBake::default();
    let baked = match bake(solids, motor, kit, &settings, &|_| true) {
        Err(BakeError::TooWide { needed, .. }) if needed <= COARSEST_CELL => {
            *settings.cell_size = needed;
            bake(solids, motor, kit, &settings, &|_| true)
        }
        baked => baked,
    };
    Navigator::new(solids, baked.map_err(|error| error.to_string())?, motor)
}
