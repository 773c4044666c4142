//! Takes a character's bones and meshes out of the scene, where nothing needs them as nodes.
//!
//! A saved game gets them back from the prefab when it is loaded. So only a model that is just as its prefab has it can go.

use crate::{
    engine::{
        clips::ImportedClips,
        nodes::ancestors,
        scripts::{Player, entry_of, is_animated},
        skinning::SkinnedModel,
    },
    math::{Isometry, Vec3},
    sim::{
        character::Character,
        clips::{Animator, Held},
        moves::melee::Melee,
    },
};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{algebra::Matrix4, pool::Handle, reflect::Reflect},
    fxhash::{FxHashMap, FxHashSet, FxHasher},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{
        animation::{AnimationContainer, AnimationPlayer},
        graph::Graph,
        mesh::{BatchingMode, Mesh},
        node::Node,
        ragdoll::Ragdoll,
    },
};
use std::{
    any::TypeId,
    hash::{Hash, Hasher},
    sync::Arc,
};

/// Bounds a chain of prefabs that are made of each other.
const DEEPEST: u32 = 16;

/// Two models with the same origin are the same.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ModelOrigin {
    /// The prefab, and the model's topmost node in it.
    source: (ModelResource, Handle<Node>),
    transform: Matrix4<f32>,
    /// A hash of its nodes' names, and of which are the root and the sword.
    outline: u64,
}

/// The nodes that something in a scene names.
#[derive(Clone, Debug, Default)]
pub(super) struct References(FxHashSet<Handle<Node>>);

impl References {
    /// Those that scripts and ragdolls name.
    pub fn in_scene(graph: &Graph) -> Self {
        let mut found = Self::default();
        for node in graph.linear_iter() {
            let scripts = node.scripts().filter(|script| entry_of(script).is_none_or(|entry| !is_animated(&entry)));
            let scripts = scripts.filter(|script| script.cast::<Held>().is_none());
            scripts.for_each(|script| script.as_reflect(&mut |script| found.add(script)));
            node.cast::<Ragdoll>().into_iter().for_each(|ragdoll| found.add(ragdoll));
        }
        found
    }

    /// Those that some nodes name, in any field.
    pub fn of<'a>(nodes: impl Iterator<Item = &'a Node>) -> Self {
        let mut found = Self::default();
        nodes.for_each(|node| node.as_reflect(&mut |node| found.add(node)));
        found
    }

    pub fn has(&self, node: Handle<Node>) -> bool {
        self.0.contains(&node)
    }

    fn add(&mut self, value: &dyn Reflect) {
        each_field(value, |field| {
            field.as_handle(&mut |handle| {
                self.0.extend(handle.map(|own| Handle::new(own.reflect_index(), own.reflect_generation())));
            });
        });
    }
}

/// The child of a character's body that has its root bone.
pub(super) fn model_of(graph: &Graph, body: Handle<Node>) -> Option<Handle<Node>> {
    let root = &graph[body].try_get_script::<Animator>()?.bones.root;
    graph[body].children().iter().copied().find(|&child| graph.find_by_name(child, root).is_some())
}

/// Whether a character has bone nodes, and its settings ask to be rid of them.
pub(super) fn asks_for_stripping(node: &Node) -> bool {
    let is_asking = |animator: &Animator| !*animator.keep_bone_nodes && *animator.pose_bones;
    node.try_get_script().is_some_and(is_asking)
        && !node.has_script::<Player>()
        && node.try_get_script::<Character>().is_some_and(|character| character.model.is_none())
}

/// The sword's node, if the character has one.
pub(super) fn sword_of(graph: &Graph, body: Handle<Node>) -> Handle<Node> {
    let sword = graph[body].try_get_script::<Melee>().map(|melee| *melee.sword);
    sword.filter(|&sword| graph.is_valid_handle(sword)).unwrap_or_default()
}

/// Where a character's model comes from, or else the node for whose sake it must stay, and why.
pub(super) fn origin_of(
    graph: &Graph,
    [body, top]: [Handle<Node>; 2],
    references: &References,
) -> Result<ModelOrigin, (Handle<Node>, &'static str)> {
    let (sword, is_inside) = (sword_of(graph, body), |node| ancestors(graph, node).any(|above| above.handle() == top));
    let outer =
        graph[body].children().iter().filter(|&&child| child != top).flat_map(|&child| graph.traverse_iter(child));
    let own_references = References::of(outer.map(|(_, node)| node));
    let mut outline = FxHasher::default();
    for (handle, node) in graph.traverse_iter(top) {
        if references.has(handle) || own_references.has(handle) {
            return Err((handle, "is named by a script or by another node"));
        }
        reason_to_stay(node).map_or(Ok(()), |reason| Err((handle, reason)))?;
        (node.name(), node.children().len(), handle == sword).hash(&mut outline);
    }
    graph[body].try_get_script::<Animator>().map(|animator| &*animator.bones.root).hash(&mut outline);
    if let Some((sword, melee)) = graph.try_get_node(sword).ok().zip(graph[body].try_get_script::<Melee>())
        && !(is_inside(sword) && graph[sword.parent()].name() == *melee.socket)
    {
        return Err((sword.handle(), "does not hang from Melee > Socket"));
    }
    if !graph.find_component::<AnimationPlayer>(body).is_some_and(|(player, _)| is_inside(&graph[player])) {
        return Err((top, "has no Animation Player below it"));
    }
    if graph[top].is_resource_instance_root() || graph[top].resource() != graph[body].resource() {
        return Err((top, "is no part of the character's prefab"));
    }
    let source = source_of(graph, top, DEEPEST).map_err(|node| (node, "is not as its prefab has it"))?;
    Ok(ModelOrigin { source, transform: graph[top].local_transform().matrix(), outline: outline.finish() })
}

pub(super) fn strip(graph: &mut Graph, [body, top]: [Handle<Node>; 2], model: Arc<SkinnedModel>) {
    graph.remove_node(top);
    let body = &mut graph[body];
    body.try_get_scripts_mut::<Melee>().for_each(|melee| _ = melee.sword.set_value_silent(Handle::NONE));
    body.try_get_scripts_mut::<Character>().for_each(|character| character.model = Some(model.clone()));
}

/// Mends the model that the engine has taken from the prefab for a character that was saved without it. The engine renumbers
/// the bones of its clips twice, and knows nothing of where it was.
pub(crate) fn mend_loaded_model(graph: &mut Graph, body: Handle<Node>, (frame, scale): (Isometry, Vec3)) -> Option<()> {
    let top = model_of(graph, body)?;
    graph[top]
        .local_transform_mut()
        .set_position(frame.translation.vector)
        .set_rotation(frame.rotation)
        .set_scale(scale);
    let twins =
        FxHashMap::from_iter(graph.traverse_iter(body).map(|(own, node)| (node.original_handle_in_resource(), own)));
    let (player, _) = graph.find_component::<AnimationPlayer>(top)?;
    let (prefab, original) = (graph[player].resource()?, graph[player].original_handle_in_resource());
    let state = prefab.state();
    let original = state.data_ref()?.get_scene().graph.try_get_of_type::<AnimationPlayer>(original).ok()?;
    let animations = graph[player].cast_mut::<AnimationPlayer>()?.animations_mut().get_value_mut_silent();
    for (animation, original) in animations.iter_mut().zip(original.animations().iter()) {
        // An imported clip has no tracks in its prefab, and finds its bones by name.
        for (track, binding) in animation.track_bindings_mut() {
            if let Some(own) = original.track_bindings().get(track) {
                binding.set_target(twins.get(&own.target()).copied().unwrap_or_default());
            }
        }
    }
    Some(())
}

/// Gives a character its bone nodes again, if its scripts have come to need them. It says whether it did.
pub(crate) fn put_bones_back(graph: &mut Graph, body: Handle<Node>) -> bool {
    let node = &graph[body];
    let is_content = |model: &SkinnedModel| {
        node.try_get_script().is_some_and(|animator| model.suits(animator))
            && !node.has_script::<Player>()
            && sword_of(graph, body).is_none()
    };
    let Some(model) = SkinnedModel::of(node).filter(|model| !is_content(model)) else { return false };
    let sword = model.add_nodes(graph, body);
    let swordless = graph[body].try_get_scripts_mut::<Melee>().filter(|melee| melee.sword.is_none());
    swordless.for_each(|melee| _ = melee.sword.set_value_silent(sword));
    graph[body].try_get_scripts_mut::<Character>().for_each(|character| character.model = None);
    true
}

fn reason_to_stay(node: &Node) -> Option<&'static str> {
    let is_plain = |mesh: &Mesh| {
        mesh.batching_mode() != BatchingMode::Static && mesh.blend_shapes().iter().all(|shape| shape.weight == 0.0)
    };
    let scale = node.local_transform().scale();
    if !(node.is_pivot() || node.cast::<AnimationPlayer>().is_some() || node.cast().is_some_and(is_plain)) {
        Some("is neither a bone nor a plain mesh")
    } else if node.scripts().any(|script| script.cast::<ImportedClips>().is_none() && script.cast::<Held>().is_none()) {
        Some("has a script")
    } else if !node.tag().is_empty() || node.lod_group().is_some() || node.lifetime().is_some() {
        Some("has a tag, a lifetime or levels of detail")
    } else if !node.children().is_empty() && scale.max() - scale.min() > 1e-3 * scale.amax() {
        Some("is scaled unevenly")
    } else {
        None
    }
}

/// The innermost prefab that has a model just as it is here, or else a node that differs from even the outermost.
fn source_of(graph: &Graph, top: Handle<Node>, depth: u32) -> Result<(ModelResource, Handle<Node>), Handle<Node>> {
    let prefab = graph[top].resource().filter(|_| depth > 0).ok_or(top)?;
    let is_inherited =
        |node: &Node| node.resource().as_ref() == Some(&prefab) && !is_modified(node, node.handle() == top);
    if let Some((handle, _)) = graph.traverse_iter(top).find(|(_, node)| !is_inherited(node)) {
        return Err(handle);
    }
    let (original, count) = (graph[top].original_handle_in_resource(), graph.traverse_iter(top).count());
    let state = prefab.state();
    let inner =
        state.data_ref().map(|prefab| &prefab.get_scene().graph).filter(|inner| inner.is_valid_handle(original));
    let inner = inner.filter(|inner| inner.traverse_iter(original).count() == count).ok_or(top)?;
    Ok(source_of(inner, original, depth - 1).unwrap_or((prefab.clone(), original)))
}

fn is_modified(node: &Node, may_be_moved: bool) -> bool {
    let count = |value: &dyn Reflect| {
        let mut count = 0;
        each_field(value, |field| {
            field.as_inheritable_variable(&mut |own| count += usize::from(own.is_some_and(|own| own.is_modified())));
        });
        count
    };
    let mut modified = 0;
    node.as_reflect(&mut |node| modified = count(node));
    modified > if may_be_moved { count(node.local_transform()) } else { 0 }
}

fn each_field(value: &dyn Reflect, mut visit: impl FnMut(&dyn Reflect)) {
    value.apply_recursively(&mut visit, &[TypeId::of::<UntypedResource>(), TypeId::of::<AnimationContainer>()]);
}
