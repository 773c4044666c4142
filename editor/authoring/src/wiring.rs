//! Reads and changes the wires of any script, a game's own too.

use fyrox::{
    core::{pool::Handle, reflect::prelude::*},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::Script,
};
use std::collections::BTreeMap;
use traceur::{NodeName, Pickup, SignalKind, Wire, internal::as_piece};

/// Where on a node a list of wires is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Socket {
    script: usize,
    field: usize,
    /// If that field is a list of groups: which of them, and which of its fields.
    inner: Option<[usize; 2]>,
}

/// A list of wires.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    pub socket: Socket,
    /// As it is stored, such as `on_enter`.
    pub name: String,
    /// As the Inspector has it, such as "On Enter".
    pub title: String,
    pub wires: Vec<Wire>,
}

pub fn outputs(node: &Node) -> Vec<Output> {
    let mut outputs = Vec::new();
    for (script, own) in node.scripts().enumerate() {
        own.fields_ref(&mut |fields| {
            for (field, outer) in fields.iter().enumerate() {
                let (name, title, value) =
                    (outer.metadata.name, outer.metadata.display_name, outer.value.field_value_as_reflect());
                let socket = Socket { script, field, inner: None };
                outputs.extend(wires_in(value).map(|wires| Output {
                    socket,
                    name: name.into(),
                    title: title.into(),
                    wires,
                }));
                value.as_array(&mut |list| {
                    let items = list.iter().flat_map(|list| {
                        (0..list.reflect_len()).filter_map(|item| Some((item, list.reflect_index(item)?)))
                    });
                    for (item, group) in items {
                        group.fields_ref(&mut |fields| {
                            outputs.extend(fields.iter().enumerate().filter_map(|(index, inner)| {
                                Some(Output {
                                    socket: Socket { inner: Some([item, index]), ..socket },
                                    wires: wires_in(inner.value.field_value_as_reflect())?,
                                    name: format!("{name}.{item}.{}", inner.metadata.name),
                                    title: format!("{title} {item} > {}", inner.metadata.display_name),
                                })
                            }));
                        });
                    }
                });
            }
        });
    }
    outputs
}

fn wires_in(value: &dyn Reflect) -> Option<Vec<Wire>> {
    let mut found = None;
    value.downcast_ref::<Vec<Wire>>(&mut |wires| found = wires.cloned());
    found
}

/// The nodes that a node's wires lead to, gone or not.
pub fn targets(node: &Node) -> impl Iterator<Item = Handle<Node>> + use<> {
    outputs(node).into_iter().flat_map(|output| output.wires).map(|wire| *wire.target)
}

/// Changes a list of wires, which then no longer follows its prefab.
pub fn rewire(node: &mut Node, socket: Socket, mut change: impl FnMut(&mut Vec<Wire>)) {
    let Some(script) = node.scripts_mut().nth(socket.script) else { return };
    let mut change =
        |value: &mut dyn Reflect| value.downcast_mut::<Vec<Wire>>(&mut |wires| wires.into_iter().for_each(&mut change));
    script.fields_mut(&mut |fields| {
        with_field(fields, socket.field, &mut |value| match socket.inner {
            None => change(value),
            Some([item, field]) => value.as_array_mut(&mut |list| {
                if let Some(group) = list.and_then(|list| list.reflect_index_mut(item)) {
                    group.fields_mut(&mut |fields| with_field(fields, field, &mut change));
                }
            }),
        });
    });
}

/// Marks a field as modified, and lends it out.
fn with_field(fields: &mut [FieldMut], index: usize, change: &mut dyn FnMut(&mut dyn Reflect)) {
    if let Some(value) = fields.get_mut(index).map(|field| field.value.field_value_as_reflect_mut()) {
        value.as_inheritable_variable_mut(&mut |own| own.into_iter().for_each(|own| own.mark_modified()));
        change(value);
    }
}

/// Whether a signal can do anything to a node. A script that is no piece may be a game's own, which listens.
pub fn heeds_signals(node: &Node) -> bool {
    let is_of_a_game = |script: &Script| !Reflect::type_name(script).contains("traceur::");
    node.scripts().any(|script| as_piece(script).map_or(is_of_a_game(script), |piece| piece.heeds_signals()))
}

/// Whether a wire can do anything.
pub fn is_sound(graph: &Graph, wire: &Wire) -> bool {
    graph.try_get_node(*wire.target).is_ok_and(heeds_signals)
}

/// A sentence about each of a node's wires that can do nothing.
pub fn faults(graph: &Graph, node: &Node) -> Vec<String> {
    let fault = |title: &str, wire: &Wire| match graph.try_get_node(*wire.target) {
        Ok(target) => format!("a wire of {title} leads to {}, which takes no signals", NodeName::of(target)),
        Err(_) if wire.target.is_none() => format!("a wire of {title} has no Target"),
        Err(_) => format!("a wire of {title} leads to a node that has been deleted"),
    };
    let outputs = outputs(node);
    let wires = outputs.iter().flat_map(|output| output.wires.iter().map(move |wire| (&output.title, wire)));
    wires.filter(|(_, wire)| !is_sound(graph, wire)).map(|(title, wire)| fault(title, wire)).collect()
}

/// Each piece that several Pickups switch, with a sentence about it. The second to be taken undoes the first for good.
pub fn cancelled_switches(graph: &Graph, root: Handle<Node>) -> Vec<(Handle<Node>, String)> {
    let mut keys = BTreeMap::<_, Vec<_>>::new();
    for (_, node) in graph.traverse_iter(root).filter(|(_, node)| node.is_globally_enabled()) {
        let wires = node.try_get_scripts::<Pickup>().flat_map(|pickup| pickup.on_take.iter());
        for wire in wires.filter(|wire| *wire.signal == SignalKind::Switch && is_sound(graph, wire)) {
            keys.entry(wire.target.index()).or_default().push(NodeName::of(node).to_string());
        }
    }
    let sentences = keys.into_iter().filter(|(_, keys)| keys.len() > 1).map(|(target, keys)| {
        let (target, keys) = (&graph[graph.handle_from_index(target)], keys.join(" and "));
        let remedy = "set their wires to On, so that any one opens it";
        (
            target.handle(),
            format!(
                "{}: {keys} each switch it, so the second undoes the first for good; {remedy}",
                NodeName::of(target)
            ),
        )
    });
    sentences.collect()
}
