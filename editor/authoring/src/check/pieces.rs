//! Checks a level's pieces, as far as that needs no play.

use super::{
    report::Finding,
    spawns::{HIGHEST_DROP, burier},
};
use crate::wiring;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::{collections::HashSet, path::Path};
use traceur::{
    Checkpoint, Finish, Hazard, Motor, Moving, NodeName, Pickup, Shuttle, Spawner, Trigger,
    internal::{SceneSolids, has_piece, one_line},
    math::{DOWN, UP},
};

fn enabled(graph: &Graph) -> impl Iterator<Item = &Node> {
    graph.linear_iter().filter(|node| node.script_count() > 0 && node.is_globally_enabled())
}

fn wired(graph: &Graph) -> HashSet<Handle<Node>> {
    enabled(graph).flat_map(wiring::targets).collect()
}

/// The pieces that will do nothing. These are only warnings, since game code may send and hear signals too.
pub(super) fn idle(graph: &Graph) -> Vec<Finding> {
    let wired = wired(graph);
    let waits = |node: &Node| {
        node.try_get_script::<Shuttle>()
            .is_some_and(|own| matches!(*own.moves, Moving::OnSignal | Moving::BackAndForthOnSignal))
            || has_piece::<Spawner>(graph, node, |own| !own.is_busy())
            || has_piece::<Hazard>(graph, node, |own| !own.is_on())
            || has_piece::<Pickup>(graph, node, |own| !own.is_there())
            || has_piece::<Trigger>(graph, node, |own| !own.is_armed())
    };
    let gives_nothing = |own: &Pickup| *own.health == 0 && own.weapon.trim().is_empty();
    let findings = enabled(graph).filter_map(|node| {
        let only_signals = node.has_script::<Trigger>() || node.try_get_script().is_some_and(gives_nothing);
        let cause = match () {
            () if only_signals && wiring::targets(node).next().is_none() => "sets nothing off: it has no wire",
            () if waits(node) && !wired.contains(&node.handle()) => "waits for a signal, and no wire leads to it",
            () => return None,
        };
        Some(
            Finding::error("idle_piece", format!("{} {cause}", NodeName::of(node)), graph, &[node.handle()])
                .only_a_warning(),
        )
    });
    findings.collect()
}

/// Opens each door that a wire leads to, and runs each such lift, so that who can meet whom does not depend on when.
pub(super) fn open_every_way(graph: &mut Graph) {
    for node in wired(graph) {
        if let Some(own) = graph.try_get_node_mut(node).ok().and_then(|node| node.try_get_script_mut::<Shuttle>()) {
            *own.moves = if *own.moves == Moving::Swinging { Moving::Swinging } else { Moving::BackAndForth };
        }
        if let Some(own) = graph.try_get_node_mut(node).ok().and_then(|node| node.try_get_script_mut::<Hazard>()) {
            *own.is_avoided = false;
        }
    }
}

/// `project` is the folder from which scenes are named.
pub(super) fn check(solids: SceneSolids, project: &Path) -> Vec<Finding> {
    let graph = solids.graph;
    let findings = enabled(graph).filter_map(|node| {
        let (name, feet) = (NodeName::of(node), node.global_position());
        let error = |kind, message| Finding::error(kind, one_line(message), graph, &[node.handle()]);
        if let Some(next) = node.try_get_script::<Finish>().and_then(Finish::next) {
            let is_scene = project.join(&next).is_file() && next.extension().is_some_and(|end| end == "rgs");
            let cause = if is_scene { "is outside the project's data folder" } else { "is no scene of this project" };
            let is_shipped = next.starts_with("data") && !next.iter().any(|part| part == "..");
            return (!is_scene || !is_shipped)
                .then(|| error("missing_scene", format!("{name} leads to {}, which {cause}", next.display())));
        }
        let who = [(node.has_script::<Checkpoint>(), "the player"), (node.has_script::<Spawner>(), "its waves")];
        let (_, who) = who.into_iter().find(|(is_own, _)| *is_own)?;
        let is_deadly = |volume: Handle<Node>| {
            graph
                .find_up(volume, &mut |above| has_piece::<Hazard>(graph, above, |own| *own.script.kills && own.is_on()))
        };
        let hazard = solids.sensors_at(Motor::default().capsule(feet)).into_iter().find_map(is_deadly);
        let cause = match burier(solids, &Motor::default(), feet) {
            Some(wall) => format!("inside {wall}"),
            None if let Some((hazard, _)) = hazard => format!("in {}", NodeName::of(&graph[hazard])),
            None if node.has_script::<Checkpoint>() && solids.ray(feet + UP * 0.2, DOWN, HIGHEST_DROP).is_none() => {
                "over a drop".to_owned()
            }
            None => return None,
        };
        Some(error("bad_spawn", format!("{name} would put {who} {cause}")))
    });
    findings.collect()
}
