//! Finds a route to each Goal, and proves it by driving the real player along it.

use super::Finding;
use crate::scenario::{Looks, Scenario, ScenarioError, Simulation};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{navmesh::NavigationalMesh, node::Node},
};
use traceur::{
    AtRest, Character, Enemy, Goal, LinkKinds, NavmeshBake, Player,
    internal::{Blueprint, NavmeshPlan, NodeName, Solids, correct, math::Vec3, path_length},
};

pub(super) fn check(
    scenario: &Scenario,
    solids: Solids,
    player: Handle<Node>,
    blueprint: &Blueprint,
) -> Result<Vec<Finding>, ScenarioError> {
    let (graph, solids) = (solids.graph, solids.blocking(blueprint.blocked));
    let goals = graph.pair_iter().filter(|(_, node)| node.is_globally_enabled());
    let goals: Vec<_> =
        goals.filter_map(|(handle, node)| Some((handle, node.try_get_script::<Goal>()?.clone()))).collect();
    if goals.is_empty() {
        return Ok(Vec::new());
    }
    // The player jumps further and drops deeper than enemies are let to.
    let mut settings = NavmeshBake::of(graph);
    (*settings.max_gap, *settings.max_drop, *settings.link_spacing) = (6.0, 20.0, 1.0);
    let plan = NavmeshPlan::baked(settings);
    let size = plan.size_of(blueprint);
    let travellers = Vec::from_iter(plan.traveller(size, [blueprint].into_iter()).map(|traveller| (size, traveller)));
    let navmesh = match plan.sources(solids, &travellers).pop().map(|sources| sources.bake(&|_| true)) {
        Some(Ok(navmesh)) => navmesh,
        Some(Err(cause)) => {
            return Ok(vec![Finding::error("no_navmesh", format!("Goals cannot be checked. {cause}"), graph, &[])]);
        }
        None => return Ok(Vec::new()),
    };
    let mut findings = Vec::new();
    for (handle, mut goal) in goals {
        correct(&mut goal);
        let (name, start, place) =
            (NodeName::of(&graph[handle]), graph[player].global_position(), graph[handle].global_position());
        let route = navmesh.route(start, place, &LinkKinds::default());
        let planned = (route.points().last().unwrap_or(start) - place).norm();
        let seconds = 10.0 + 3.0 * path_length(start, route.points()) / blueprint.motor.run_speed.max(0.5);
        let nearest = if planned > *goal.radius {
            planned
        } else {
            drive(scenario, plan.settings.to_node(&[&navmesh]), [player, handle], (place, *goal.radius), seconds)?
        };
        let finding = |kind, message| Finding::error(kind, message, graph, &[handle, player]);
        findings.extend(match (*goal.reachable, nearest <= *goal.radius) {
            (true, false) if planned > *goal.radius => Some(finding(
                "unreachable_goal",
                format!("{name} must be reachable, but no route gets nearer than {nearest:.1} m"),
            )),
            (true, false) => Some(finding(
                "unreachable_goal",
                format!("{name} has a route, but the player got no nearer than {nearest:.1} m along it"),
            )),
            (false, true) => {
                Some(finding("reachable_goal", format!("{name} must be out of reach, but the player got to it")))
            }
            _ => None,
        });
    }
    Ok(findings)
}

/// Gives the player an enemy's mind, alone in the level, and returns how near it comes to the goal.
fn drive(
    scenario: &Scenario,
    navmesh: Node,
    [player, goal]: [Handle<Node>; 2],
    (place, radius): (Vec3, f32),
    seconds: f32,
) -> Result<f32, ScenarioError> {
    let mut simulation = Simulation::start_with(scenario.without_script(), Looks::Unseen, |scene| {
        let graph = &mut scene.graph;
        let is_in_the_way = |handle, node: &Node| {
            handle != player && node.has_script::<Character>() || node.cast::<NavigationalMesh>().is_some()
        };
        graph
            .pair_iter_mut()
            .filter(|(handle, node)| is_in_the_way(*handle, node))
            .for_each(|(_, node)| _ = node.set_enabled(false));
        graph.add_node(navmesh);
        let mut mind = Enemy::default();
        (*mind.at_rest, *mind.patrol_points, *mind.follow_player) = (AtRest::Patrol, vec![goal], false);
        *mind.rest_speed =
            graph[player].try_get_script::<traceur::Motor>().map_or(5.0, |motor| motor.run_speed.max(0.1));
        graph[player].try_get_scripts_mut::<Player>().for_each(|script| *script.first_person = false);
        graph[player].add_script(mind);
        graph.update_hierarchical_data();
    })?;
    let mut nearest = f32::MAX;
    while nearest > radius && simulation.time < seconds.into() {
        simulation.tick();
        nearest = nearest.min(
            simulation.graph().try_get_node(player).map_or(f32::MAX, |node| (node.global_position() - place).norm()),
        );
    }
    Ok(nearest)
}
