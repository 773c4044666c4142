//! The characters that a level's pieces will add, so that their navmeshes can be ready for them.

use super::{Blueprint, pieces_of};
use crate::animation::ClipCache;
use fyrox::{graph::SceneGraph, scene::node::Node};

/// Each prefab's key, with its character if that navigates.
#[derive(Clone, Debug, Default)]
pub(super) struct Expected(Vec<(u64, Option<Blueprint>)>);

impl Expected {
    pub fn follow<'a>(&mut self, nodes: impl Iterator<Item = &'a Node>) {
        for prefab in nodes.flat_map(pieces_of).filter_map(|piece| piece.prefab()) {
            let key = prefab.key();
            if self.0.iter().all(|(known, _)| *known != key)
                && let Some(model) = prefab.state().data_ref()
            {
                let graph = &model.get_scene().graph;
                let blueprint = Blueprint::read(graph, graph.root(), &mut ClipCache::default());
                self.0.push((key, blueprint.filter(Blueprint::navigates)));
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Blueprint> + Clone {
        self.0.iter().filter_map(|(_, blueprint)| blueprint.as_ref())
    }
}
