//! Checks where characters start, and that enemies can get to their patrol points and the player.

use super::report::{Finding, Report};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use traceur::{
    AtRest, Capsule, Character, Enemy, LinkKinds, Motor, NodeName,
    internal::{CharacterConfig, ClipCache, Navmesh, NavmeshPlan, SceneSolids, is_platform},
    math::{DOWN, UP, Vec3},
};

/// A spawn may be this far above the navmesh, and drop to it.
pub(super) const HIGHEST_DROP: f32 = 2.5;

pub(super) fn check(solids: SceneSolids, plan: &NavmeshPlan, player: Option<Handle<Node>>, report: &mut Report) {
    let (graph, mut clips) = (solids.graph, ClipCache::default());
    for (handle, node) in
        graph.pair_iter().filter(|(_, node)| node.has_script::<Character>() && node.is_globally_enabled())
    {
        let (name, feet, motor) =
            (NodeName::of(node), node.global_position(), node.try_get_script::<Motor>().cloned().unwrap_or_default());
        report.spawns.push((feet, Some(handle) == player));

        let size = CharacterConfig::read(graph, handle, &mut clips).map(|config| plan.size_of(&config));
        let own = report.navmeshes.iter().find(|navmesh| Some(navmesh.size()) == size);
        let nearest = || {
            let surface = &own.or(report.navmeshes.first())?.surface;
            [1.0, 3.0, 10.0]
                .into_iter()
                .find_map(|reach| Some(surface.inset(surface.locate(feet, reach, [reach; 2])?, 0.1).point))
        };
        let nearest = nearest().map(|point| motor.resting_place(*solids, point));
        if let Some(wall) = burier(solids, &motor, feet) {
            report.findings.push(
                Finding::error(
                    "buried_spawn",
                    format!("{name} starts inside {wall}"),
                    graph,
                    &[handle, wall.handle.into()],
                )
                .mended_by_moving_to(nearest),
            );
        } else if let Some(navmesh) = own.or(report.navmeshes.first()) {
            if navmesh.surface.locate(feet, 0.5, [HIGHEST_DROP, 0.6]).is_none() {
                let finding = Finding::error("off_navmesh", format!("{name} starts off the navmesh"), graph, &[handle])
                    .mended_by_moving_to(nearest);
                // Anyone may start on a lift, which no navmesh covers, and a player on any floor.
                let floor = solids.ray(feet + UP * 0.1, DOWN, 0.5).map(|floor| &graph[graph[floor.collider].parent()]);
                let has_floor = Some(handle) == player
                    && motor.resting_place(*solids, feet + UP * 0.01).y < feet.y + 0.005
                    || floor.is_some_and(is_platform);
                report.findings.push(if has_floor { finding.only_a_warning() } else { finding });
            } else if let Some(enemy) = node.try_get_script::<Enemy>() {
                report.findings.extend(unreachable(graph, handle, enemy, player, navmesh));
            }
        }
    }
}

/// The body that one who stands at a place is inside.
pub(super) fn burier(solids: SceneSolids, motor: &Motor, feet: Vec3) -> Option<NodeName> {
    // The feet are left out, since a slope or a step always cuts into a capsule there.
    let ends = [*motor.step_height + *motor.radius, *motor.height - *motor.radius].map(|height| feet + UP * height);
    let hit = solids
        .overlap(Capsule { ends, radius: *motor.radius - 0.03 })
        .or(solids.overlap(Capsule::sphere(feet + UP * 0.15, 0.05)));
    hit.map(|hit| solids.name_of(hit.collider))
}

fn unreachable(
    graph: &Graph,
    handle: Handle<Node>,
    enemy: &Enemy,
    player: Option<Handle<Node>>,
    navmesh: &Navmesh,
) -> Vec<Finding> {
    let (name, place) = (
        |node: Handle<Node>| NodeName::of(&graph[node]),
        |node: Handle<Node>| -> Vec3 { graph[node].global_position() },
    );
    let (mut findings, mut from) = (Vec::new(), handle);
    let points: Vec<_> = enemy
        .patrol_points
        .iter()
        .copied()
        .filter(|&point| *enemy.at_rest == AtRest::Patrol && graph.is_valid_handle(point))
        .collect();
    // It comes round to the first point again, which a drop may prevent.
    for &point in points.iter().chain(points.first()) {
        if navmesh.route(place(from), place(point), &enemy.links).complete {
            from = point;
        } else if findings.iter().all(|finding: &Finding| finding.position != Some(place(point))) {
            let message =
                format!("{} cannot get to its patrol point {} from {}", name(handle), name(point), name(from));
            findings.push(Finding::error("unreachable_patrol_point", message, graph, &[point, handle]));
        }
    }
    if let Some(player) =
        player.filter(|&player| navmesh.surface.locate(place(player), 0.5, [HIGHEST_DROP, 0.6]).is_some())
        && !navmesh.route(place(player), place(handle), &LinkKinds::default()).complete
        && !navmesh.route(place(handle), place(player), &enemy.links).complete
    {
        let message = format!("{} is cut off: neither it nor {} can get to the other", name(handle), name(player));
        findings.push(Finding::error("unreachable_enemy", message, graph, &[handle, player]));
    }
    findings
}
