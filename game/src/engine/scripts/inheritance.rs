//! Gives an instance its prefab's settings where the engine does not.
//!
//! The engine matches the scripts of the two by their places, and only if they have equally many. An instance that has
//! been given one more, or whose prefab has, would otherwise fall back to the default of every setting. Where one has been
//! changed for another, the engine gives up there, and the node loses the rest of its own fields too.

use super::{entry_of, skins::rebind_skins};
use crate::sim::{clips::Animator, level::Shuttle};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{
        log::Log,
        pool::Handle,
        reflect::{Reflect, ReflectInheritableVariable},
        variable::{do_with_inheritable_variables, try_inherit_properties},
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::Script,
};
use std::any::TypeId;

/// Bounds a chain of prefabs that are made of each other.
const DEEPEST: u32 = 16;

/// Matches a character's scripts with its prefab's by their types. What the instance has set for itself stays.
pub(crate) fn restore_inheritance(graph: &mut Graph, node: Handle<Node>) {
    if let Some(original) = original(graph, node, DEEPEST) {
        let twins = twins(graph, node);
        inherit(&mut graph[node], original, &twins);
    }
    // A Mover of the first release had no When Blocked, and only what counts as set is saved.
    if let Some(own) = graph.try_get_node_mut(node).ok().filter(|own| own.resource().is_none()) {
        own.try_get_scripts_mut::<Shuttle>()
            .filter(|own| own.stored.is_of_a_mover)
            .for_each(|own| own.when_blocked.mark_modified());
    }
    if graph.try_get_node(node).is_ok_and(|node| node.has_script::<Animator>()) {
        rebind_skins(graph, node);
    }
}

/// Gives every character of a scene its prefab's settings.
pub fn restore_all_inheritance(graph: &mut Graph) {
    let scripted = graph.pair_iter().filter(|(_, node)| node.script_count() > 0).map(|(node, _)| node);
    Vec::from_iter(scripted).into_iter().for_each(|node| restore_inheritance(graph, node));
}

/// A copy of a node's original, whole, unless the engine has seen to all that the node inherits.
fn original(graph: &Graph, node: Handle<Node>, depth: u32) -> Option<Node> {
    let own = graph.try_get_node(node).ok().filter(|own| own.scripts().any(is_known))?;
    let prefab = own.resource().filter(|_| depth > 0)?;
    let state = prefab.state();
    let (prefab, handle) = (&state.data_ref()?.get_scene().graph, own.original_handle_in_resource());
    let (source, further) = (prefab.try_get_node(handle).ok()?, original(prefab, handle, depth - 1));
    let is_in_step = source.script_count() == own.script_count()
        && source.scripts().map(|own| own.id()).eq(own.scripts().map(|own| own.id()));
    (further.is_some() || !is_in_step).then_some(())?;
    let mut copy = source.clone_box();
    if let Some(further) = further {
        inherit(&mut copy, further, &twins(prefab, handle));
    }
    Some(copy)
}

fn is_known(script: &Script) -> bool {
    entry_of(script).is_some()
}

/// Each node of an instance, after its original.
fn twins(graph: &Graph, node: Handle<Node>) -> Vec<[Handle<Node>; 2]> {
    let root = graph.find_up(node, &mut |above| above.is_resource_instance_root()).map_or(node, |(root, _)| root);
    let parts = graph.traverse_iter(root).filter(|(_, part)| part.resource() == graph[node].resource());
    parts.map(|(handle, part)| [part.original_handle_in_resource(), handle]).collect()
}

fn inherit(node: &mut Node, original: Node, twins: &[[Handle<Node>; 2]]) {
    let (ignored, mut sources) = ([TypeId::of::<UntypedResource>()], Vec::from_iter(original.scripts().cloned()));
    if node.is_rigid_body() && original.is_rigid_body() {
        let (own, source) = (node.as_rigid_body_mut(), original.as_rigid_body());
        own.fields_mut(&mut |own| {
            source.fields_ref(&mut |source| {
                // The first is the part that all nodes have, which comes before the scripts and has been seen to.
                for (own, source) in own.iter_mut().zip(source).skip(1) {
                    let (own, source) = (own.value.field_value_as_reflect_mut(), source.value.field_value_as_reflect());
                    Log::verify(try_inherit_properties(own, source, &ignored));
                }
            });
        });
    }
    let renumber = |node: &mut Handle<Node>| {
        *node = twins.iter().find(|twin| twin[0] == *node).map_or(Handle::NONE, |twin| twin[1])
    };
    for script in node.scripts_mut().filter(|script| is_known(script)) {
        let Some(index) = sources.iter().position(|source| source.id() == script.id()) else { continue };
        let source = sources.remove(index);
        script.as_reflect_mut(&mut |own| {
            source.as_reflect(&mut |source| Log::verify(try_inherit_properties(own, source, &ignored)));
            let mut renumber_inherited = |setting: &mut dyn ReflectInheritableVariable| {
                if !setting.is_modified() {
                    setting.inner_value_mut().as_any_mut(&mut |value| {
                        value.downcast_mut().map(renumber);
                        value.downcast_mut::<Vec<_>>().into_iter().flatten().for_each(renumber);
                    });
                }
            };
            do_with_inheritable_variables(own, &mut renumber_inherited, &ignored);
        });
    }
}
