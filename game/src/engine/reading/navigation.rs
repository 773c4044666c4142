//! Reads what a running scene says of its navmeshes and links.

use crate::{
    engine::scripts::read_markers,
    sim::{
        navigation::path::NavmeshBake,
        step::{NavigationSetup, NavmeshPlan},
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::sync::Arc;

/// None if the simulation has it so already. A navmesh that was drawn or stored is looked for only with `looks_for_navmesh`.
pub(crate) fn read_navigation(
    graph: &Graph,
    markers: &[Handle<Node>],
    known: &NavigationSetup,
    looks_for_navmesh: bool,
) -> Option<Arc<NavigationSetup>> {
    let marked = || markers.iter().filter_map(|&node| graph.try_get_node(node).ok());
    let markers = read_markers(graph, marked());
    if looks_for_navmesh {
        return Some(
            NavigationSetup { plan: NavmeshPlan::of(graph), markers, stored: NavmeshBake::stored(graph).into() }.into(),
        );
    }
    let settings = NavmeshBake::among(marked());
    (settings != *known.plan.settings || markers != known.markers).then(|| {
        let plan = NavmeshPlan { settings: settings.into(), ..known.plan.clone() };
        NavigationSetup { plan, markers, stored: known.stored.clone() }.into()
    })
}
