//! The prefabs that pieces add, each read once.

use super::restore_inheritance;
use crate::{
    engine::clips::ClipCache,
    sim::{
        actor::{CharacterConfig, Prefab},
        character::Character,
    },
};
use fyrox::{
    resource::model::{ModelResource, ModelResourceExtension},
    scene::Scene,
};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(crate) struct Prefabs(Vec<Arc<Prefab>>);

impl Prefabs {
    /// None until it has loaded.
    pub fn get(&mut self, resource: ModelResource, clips: &mut ClipCache) -> Option<Arc<Prefab>> {
        if let Some(known) = self.0.iter().find(|known| known.resource.key() == resource.key()) {
            return Some(known.clone());
        }
        // An instance may have settings that the prefab's own nodes lack.
        let mut scene = resource.is_ok().then(Scene::new)?;
        let root = resource.instantiate(&mut scene);
        restore_inheritance(&mut scene.graph, root);
        let is_character = scene.graph[root].has_script::<Character>();
        let config = is_character.then(|| CharacterConfig::read(&scene.graph, root, clips)).flatten().map(Arc::new);
        Some(self.0.push_mut(Prefab { resource: resource.into(), config }.into()).clone())
    }
}
