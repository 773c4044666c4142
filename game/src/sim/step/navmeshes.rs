//! Keeps a running scene's navmeshes in step with its level.
//!
//! On each beat of the game's own clock, the updates of the last beat land and new ones begin. So a change always lands on
//! the same tick, however long the threads took.

use crate::{
    engine::scripts::{CharacterConfig, Layout, NavmeshPlan},
    sim::{
        collision::{NodeName, Resting, Solids},
        navigation::path::{LiveNavmesh, NavmeshBake, SavedLiveNavmesh},
    },
    text::one_line,
};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};

/// In seconds. A change lands within two beats, and something that has come to rest within three.
const BEAT: f64 = 0.125;

#[derive(Clone, Debug, Default)]
pub(crate) struct Navmeshes {
    /// One for each size of body that has needed one.
    live: Vec<LiveNavmesh>,
    plan: Option<NavmeshPlan>,
    resting: Resting,
    beat: u64,
    /// The first error of an update.
    pub failure: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SavedNavmeshes {
    live: Vec<SavedLiveNavmesh>,
    resting: Resting,
    beat: u64,
}

/// The scene, as the navmeshes need it.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a, I> {
    pub solids: Solids<'a>,
    pub configs: I,
    /// The nodes that have a Nav Link, No Links or Navmesh Bake script.
    pub markers: &'a [Handle<Node>],
    pub pieces: &'a [Handle<Node>],
}

impl<'a, I: Iterator<Item = &'a CharacterConfig> + Clone> Site<'a, I> {
    fn marked(&self) -> impl Iterator<Item = &'a Node> {
        let graph = self.solids.graph;
        self.markers.iter().filter_map(move |&node| graph.try_get_node(node).ok())
    }

    fn layout(&self, resting: &mut Resting) -> Layout {
        let pieces = self.pieces.iter().filter_map(|&node| self.solids.graph.try_get_node(node).ok());
        Layout::of(self.solids, resting, self.marked(), pieces)
    }
}

impl Navmeshes {
    pub fn of(&self, config: &CharacterConfig) -> Option<&LiveNavmesh> {
        let size = self.plan.as_ref()?.size_of(config);
        self.live.iter().find(|live| live.navmesh().size() == size)
    }

    pub fn is_updating(&self) -> bool {
        self.live.iter().any(|live| live.progress().is_some() && !live.is_ready())
    }

    /// The first character of a size waits for its navmesh.
    pub fn provide<'a>(
        &mut self,
        config: &CharacterConfig,
        scene: &Site<'a, impl Iterator<Item = &'a CharacterConfig> + Clone>,
    ) {
        if self.of(config).is_some() {
            return;
        }
        let graph = scene.solids.graph;
        let plan = self.plan.get_or_insert_with(|| NavmeshPlan::of(graph));
        let size = plan.size_of(config);
        let Some(profile) = plan.profile(size, scene.configs.clone()) else { return };
        let level = scene.layout(&mut self.resting.clone());
        let mut live = LiveNavmesh::start(graph, plan.source(&level, size, profile));
        land(&mut live, &[], graph, &mut self.failure);
        if live.navmesh().surface.count() == 0 {
            Log::warn("There is no ground for enemies to walk on, so they stand still until there is.");
        }
        live.rebase();
        self.live.push(live);
    }

    pub fn follow<'a>(&mut self, time: f64, scene: &Site<'a, impl Iterator<Item = &'a CharacterConfig> + Clone>) {
        // A tick that should end on a beat may end a hair before it.
        let beat = (time / BEAT + 1e-3) as u64;
        let is_due = std::mem::replace(&mut self.beat, beat) != beat;
        let Some(plan) = self.plan.as_mut().filter(|_| is_due) else { return };
        plan.settings = NavmeshBake::among(scene.marked());
        let level = scene.layout(&mut self.resting);
        for live in &mut self.live {
            let (size, known) = (live.navmesh().size(), live.navmesh().bad_links.clone());
            land(live, &known, scene.solids.graph, &mut self.failure);
            if let Some(profile) = plan.profile(size, scene.configs.clone()) {
                live.begin(plan.source(&level, size, profile));
            }
        }
    }

    /// Unless it is whole, it holds only what has changed since the start, and can only be restored in the same scene.
    pub fn save(&self, is_whole: bool) -> SavedNavmeshes {
        let live = self.live.iter().map(|live| live.save(is_whole)).collect();
        SavedNavmeshes { live, resting: self.resting.clone(), beat: self.beat }
    }

    pub fn load(saved: SavedNavmeshes, graph: &Graph) -> Self {
        let plan = (!saved.live.is_empty()).then(|| NavmeshPlan::of(graph));
        Self {
            live: saved.live.iter().map(LiveNavmesh::load).collect(),
            plan,
            resting: saved.resting,
            beat: saved.beat,
            failure: None,
        }
    }

    pub fn restore(&mut self, saved: SavedNavmeshes) {
        (self.resting, self.beat) = (saved.resting, saved.beat);
        for live in &mut self.live {
            saved.live.iter().find(|own| own.now.size() == live.navmesh().size()).inspect(|own| live.restore(own));
        }
    }
}

/// What is wrong with a node that is among a navmesh's bad links.
pub fn bad_link_message(node: &Node) -> String {
    format!("{}: its Nav Link needs an End, and both nodes within 1 m of the navmesh", NodeName::of(node))
}

fn land(live: &mut LiveNavmesh, known: &[Handle<Node>], graph: &Graph, failure: &mut Option<String>) {
    if let Err(error) = live.land() {
        failure.get_or_insert_with(|| error.to_string());
        Log::err(one_line(format!("The navmesh cannot follow the level. {error}")));
    }
    let bad = live.navmesh().bad_links.iter().filter(|node| !known.contains(node));
    bad.filter_map(|&node| graph.try_get_node(node).ok()).for_each(|node| Log::err(bad_link_message(node)));
}
