//! The characters that a level's pieces will add, so that their navmeshes can be ready for them.

use super::{CharacterConfig, pieces_of};
use crate::sim::clips::ClipCache;
use fyrox::{graph::SceneGraph, scene::node::Node};

/// Each prefab's key, with its character if that navigates.
#[derive(Clone, Debug, Default)]
pub(crate) struct Expected(Vec<(u64, Option<CharacterConfig>)>);

impl Expected {
    pub fn follow<'a>(&mut self, nodes: impl Iterator<Item = &'a Node>) {
        for prefab in nodes.flat_map(pieces_of).filter_map(|piece| piece.prefab()) {
            let key = prefab.key();
            if self.0.iter().all(|(known, _)| *known != key)
                && let Some(model) = prefab.state().data_ref()
            {
                let graph = &model.get_scene().graph;
                let config = CharacterConfig::read(graph, graph.root(), &mut ClipCache::default());
                self.0.push((key, config.filter(CharacterConfig::navigates)));
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &CharacterConfig> + Clone {
        self.0.iter().filter_map(|(_, config)| config.as_ref())
    }
}
