//! The open scene's navmeshes, which follow it in the background as they do a running game.

use crate::open_scene::OpenScene;
use fyrox::{core::pool::Handle, scene::node::Node};
use std::sync::Arc;
use traceur::{
    NavmeshBake,
    internal::{AgentProfile, BakeError, CharacterConfig, ClipCache, LiveNavmesh, Navmesh, NavmeshPlan, Size},
};

/// Dropping it cancels its work.
pub struct Navmeshes {
    pub plan: NavmeshPlan,
    profiles: Vec<(Size, AgentProfile)>,
    /// In the order of the profiles.
    live: Vec<LiveNavmesh>,
    /// Why the last update failed.
    pub error: Option<BakeError>,
}

impl Navmeshes {
    /// Reads the scene's characters and settings, and keeps what it can of earlier work. A bake ignores any navmesh
    /// that was drawn by hand.
    pub fn read(open: &OpenScene, is_bake: bool, before: Option<Self>) -> Self {
        let graph = open.graph();
        let plan = if is_bake { NavmeshPlan::baked(NavmeshBake::of(graph)) } else { NavmeshPlan::of(graph) };
        let profiles = plan.profiles(graph, open.root());
        let (mut known, error) = before.map(|before| (before.live, before.error)).unwrap_or_default();
        let live = plan.sources(open.with_solids(), &profiles).into_iter().map(|sources| {
            let own = known.extract_if(.., |live| live.navmesh().size() == sources.size()).next();
            own.unwrap_or_else(|| LiveNavmesh::of_scene(graph, sources))
        });
        Self { live: live.collect(), plan, profiles, error }
    }

    /// Takes what is done, and begins on whatever has changed since.
    pub fn follow(&mut self, open: &OpenScene) {
        for (live, sources) in self.live.iter_mut().zip(self.plan.sources(open.with_solids(), &self.profiles)) {
            if live.is_ready() {
                self.error = live.land().err();
            }
            live.begin(sources);
        }
    }

    /// The share that is done, while any work is under way.
    pub fn progress(&self) -> Option<f32> {
        let done: f32 = self.live.iter().map(|live| live.progress().unwrap_or(1.0)).sum();
        self.live.iter().any(|live| live.progress().is_some()).then(|| done / self.live.len() as f32)
    }

    pub fn all(&self) -> Vec<&Navmesh> {
        self.live.iter().map(|live| &**live.navmesh()).collect()
    }

    /// A character's own, or else the one that most use.
    pub fn of(&self, open: &OpenScene, character: Option<Handle<Node>>) -> Option<(&Arc<Navmesh>, &AgentProfile)> {
        let config = character
            .filter(|_| self.live.len() > 1)
            .and_then(|node| CharacterConfig::read(open.graph(), node, &mut ClipCache::default()));
        let size = config.map(|config| self.plan.size_of(&config));
        let index = self.profiles.iter().position(|(own, _)| Some(*own) == size).unwrap_or(0);
        Some((self.live.get(index)?.navmesh(), &self.profiles.get(index)?.1))
    }
}
