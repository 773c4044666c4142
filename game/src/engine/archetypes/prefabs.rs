//! The prefabs that pieces add, each read once.

use super::Archetypes;
use crate::{
    engine::scripts::restore_inheritance,
    math::Vec3,
    sim::{actor::Prefab, character::Character},
};
use fyrox::{resource::model::ModelResource, scene::graph::Graph};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(crate) struct Prefabs(Vec<Arc<Prefab>>);

impl Prefabs {
    /// None until it has loaded.
    pub fn get(&mut self, resource: ModelResource, archetypes: &mut Archetypes) -> Option<Arc<Prefab>> {
        if let Some(known) = self.0.iter().find(|known| known.resource.key() == resource.key()) {
            return Some(known.clone());
        }
        // An instance may have settings that the prefab's own nodes lack.
        let mut graph = resource.is_ok().then(Graph::new)?;
        let root = archetypes.spawn(&resource, &mut graph, Vec3::zeros(), 0.0);
        restore_inheritance(&mut graph, root);
        let is_character = graph[root].has_script::<Character>();
        let config = is_character.then(|| archetypes.read(&mut graph, root, None)).flatten().map(|(config, _)| config);
        Some(self.0.push_mut(Prefab { resource: resource.into(), config }.into()).clone())
    }
}
