//! The kinds of character that a scene has had.

use super::{
    sources::{Likeness, ScriptSources},
    stripping::{ModelOrigin, References, asks_for_stripping, model_of, origin_of, strip, sword_of},
    template::Template,
};
use crate::{
    engine::{
        clips::ClipCache,
        scripts::{body_fault, own_colliders, place_instance, restore_inheritance},
        skinning::SkinnedModel,
    },
    math::Vec3,
    sim::{
        actor::CharacterConfig,
        clips::{Animator, Skeleton},
        collision::NodeName,
    },
    text::one_line,
};
use fyrox::{
    core::{log::Log, pool::Handle},
    fxhash::FxHashSet,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{Scene, graph::Graph, node::Node},
};
use std::{collections::VecDeque, sync::Arc};

/// A newcomer's scripts are compared with those of this many kinds, the last that were met.
const MOST_KINDS: usize = 32;

/// What has been read of a scene's characters, for others of their kinds to share.
#[derive(Clone, Debug, Default)]
pub struct Archetypes {
    pub(crate) clips: ClipCache,
    models: Vec<(ModelOrigin, Arc<SkinnedModel>)>,
    /// None for a prefab that cannot be stripped.
    templates: Vec<(ModelResource, Option<Template>)>,
    kinds: VecDeque<Archetype>,
    /// Found when they are first needed in a tick.
    references: Option<References>,
    logged: FxHashSet<(String, &'static str)>,
}

#[derive(Clone, Debug)]
struct Archetype {
    model: Arc<SkinnedModel>,
    sources: ScriptSources,
    config: Arc<CharacterConfig>,
}

impl Archetypes {
    /// Like [`spawn`](crate::spawn) in a running scene: a character that needs no bone nodes never has them.
    pub fn spawn(&mut self, prefab: &ModelResource, graph: &mut Graph, position: Vec3, yaw: f32) -> Handle<Node> {
        let node = match self.template_of(prefab) {
            Some(template) => template.add_to(graph),
            None => {
                // The engine adds a prefab to nothing less than a scene.
                let mut scene = Scene::new();
                std::mem::swap(&mut scene.graph, graph);
                let node = prefab.instantiate(&mut scene);
                std::mem::swap(&mut scene.graph, graph);
                node
            }
        };
        place_instance(graph, node, position, yaw);
        node
    }

    /// Call it whenever game code may have run.
    pub(crate) fn forget_references(&mut self) {
        self.references = None;
    }

    /// Takes a character's model out of the scene, if its settings ask for that and nothing stands in the way.
    pub(crate) fn strip(&mut self, graph: &mut Graph, body: Handle<Node>) -> Option<()> {
        let top = asks_for_stripping(&graph[body]).then(|| model_of(graph, body))??;
        let references = self.references.get_or_insert_with(|| References::in_scene(graph));
        let origin = origin_of(graph, [body, top], references).map_err(|(node, reason)| {
            let (who, part) = (NodeName::of(&graph[body]), graph[node].name());
            if self.logged.insert((part.to_owned(), reason)) {
                Log::info(one_line(format!("{who} keeps its bones as nodes, which is slower: {part} {reason}.")));
            }
        });
        let origin = origin.ok()?;
        let model = match self.models.iter().find(|(known, _)| *known == origin) {
            Some((_, model)) => model.clone(),
            None => {
                let root = &graph[body].try_get_script::<Animator>()?.bones.root;
                let model = SkinnedModel::read(graph, top, root, sword_of(graph, body))?;
                self.models.push_mut((origin, model.into())).1.clone()
            }
        };
        strip(graph, [body, top], model);
        Some(())
    }

    /// Reads a character, and brings the settings on its node into range, so that each mistake is reported once.
    /// `skeleton` is the one that was read from its nodes before they were first posed.
    pub(crate) fn read(
        &mut self,
        graph: &mut Graph,
        body: Handle<Node>,
        skeleton: Option<&Skeleton>,
    ) -> Option<(Arc<CharacterConfig>, ScriptSources)> {
        let node = &graph[body];
        let model = SkinnedModel::of(node).filter(|_| body_fault(node, &own_colliders(graph, node)).is_none());
        let kinds =
            self.kinds.iter().enumerate().filter(|(_, kind)| model.iter().any(|own| Arc::ptr_eq(own, &kind.model)));
        let mut relative = None;
        for (place, kind) in kinds {
            match kind.sources.likeness_to(node) {
                Likeness::Same => {
                    let kind = self.kinds.remove(place)?;
                    let kind = self.kinds.push_front_mut(kind);
                    return Some((kind.config.clone(), kind.sources.clone()));
                }
                Likeness::SameMoves => relative = relative.or(Some(kind)),
                Likeness::Other => {}
            }
        }
        let config = match relative.and_then(|kind| kind.config.adapted(graph, body)) {
            Some(config) => config,
            None => {
                let config = CharacterConfig::read_running(graph, body, skeleton, &mut self.clips)?;
                CharacterConfig::correct_scripts(&mut graph[body]);
                config
            }
        };
        let (config, sources) = (Arc::new(config), ScriptSources::of(&graph[body], relative.map(|kind| &kind.sources)));
        if let Some(model) = model.filter(|_| config.faults.is_empty()) {
            self.kinds.truncate(MOST_KINDS - 1);
            self.kinds.push_front(Archetype { model, sources: sources.clone(), config: config.clone() });
        }
        Some((config, sources))
    }

    fn template_of(&mut self, prefab: &ModelResource) -> Option<&Template> {
        if prefab.is_ok() && self.templates.iter().all(|(known, _)| known != prefab) {
            let mut scene = Scene::new();
            let root = prefab.instantiate(&mut scene);
            restore_inheritance(&mut scene.graph, root);
            let in_scene = self.references.take();
            let stripped = self.strip(&mut scene.graph, root);
            self.references = in_scene;
            self.templates.push((prefab.clone(), stripped.map(|()| Template::new(scene.graph, root))));
        }
        self.templates.iter().find(|(known, _)| known == prefab)?.1.as_ref()
    }
}
