//! Gives every node a name of its own, since an instance in a saved scene finds its original by name.

use fyrox::{
    core::pool::Handle,
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::iter::successors;

/// Tells namesakes apart just as the engine's importer does, and in its order, for the sake of scenes
/// that were saved with that: by `+depth` below each other, and then by `+ancestor`.
pub(super) fn qualify(graph: &mut Graph) {
    let mut by_name = FxHashMap::<&str, Vec<Handle<Node>>>::default();
    graph.pair_iter().for_each(|(handle, node)| by_name.entry(node.name()).or_default().push(handle));
    for namesakes in by_name.into_values().filter(|nodes| nodes.len() > 1).collect::<Vec<_>>() {
        let ancestors = |node: Handle<Node>| {
            successors(Some(&graph[node]), |node| graph.try_get_node(node.parent()).ok())
                .skip(1)
                .map(|node| node.name())
        };
        let mut by_depth = FxHashMap::<usize, Vec<Handle<Node>>>::default();
        for &node in &namesakes {
            by_depth
                .entry(ancestors(node).take_while(|name| *name == graph[node].name()).count())
                .or_default()
                .push(node);
        }
        let mut renamed = Vec::new();
        for (depth, peers) in by_depth {
            let generations =
                (0..).map_while(|up| peers.iter().map(|&node| ancestors(node).nth(up)).collect::<Option<Vec<_>>>());
            let telling = generations
                .take_while(|_| peers.len() > 1)
                .find(|names| FxHashSet::from_iter(names).len() == names.len());
            for (index, &node) in peers.iter().enumerate() {
                let marks =
                    [(depth > 0).then(|| depth.to_string()), telling.as_ref().map(|names| names[index].to_owned())];
                renamed.push((
                    node,
                    marks.iter().flatten().fold(graph[node].name_owned(), |name, mark| format!("{name}+{mark}")),
                ));
            }
        }
        renamed.into_iter().for_each(|(node, name)| graph[node].set_name(name));
    }
}

/// Numbers the namesakes that are left, which the engine would mix up.
pub(super) fn number_the_rest(graph: &mut Graph) {
    let mut taken: FxHashSet<String> = graph.linear_iter().map(|node| node.name_owned()).collect();
    let mut counts = FxHashMap::<String, usize>::default();
    for node in graph.linear_iter_mut() {
        let count = counts.entry(node.name_owned()).or_default();
        *count += 1;
        if *count > 1 {
            let unused =
                (*count..).map(|number| format!("{}+{number}", node.name())).find(|name| taken.insert(name.clone()));
            node.set_name(unused.unwrap_or_default());
        }
    }
}
