//! Checks a level without a window: its problems, its coverage, and who can get where.

mod goals;
mod spawns;

use crate::{
    coverage::Coverage,
    problems::{Fix, problems},
    scenario::{Looks, Scenario, ScenarioError, Simulation},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::Serialize;
use traceur::{
    Enemy, Player,
    internal::{
        Blueprint, ClipCache, Navmesh, NavmeshPlan, NodeName, SolidIndex, bad_link_message, math::Vec3,
        static_triangles,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub severity: Severity,
    /// A word to match on.
    pub kind: &'static str,
    pub message: String,
    pub nodes: Vec<String>,
    pub position: Option<Vec3>,
}

/// What was found, and what a map of the level needs.
#[derive(Default)]
pub struct Report {
    pub findings: Vec<Finding>,
    pub level: Vec<[Vec3; 3]>,
    pub coverage: Option<Coverage>,
    /// One for each size of enemy, from the commonest on.
    pub navmeshes: Vec<Navmesh>,
    /// Where each character starts, and whether it is the player.
    pub spawns: Vec<(Vec3, bool)>,
}

impl Finding {
    /// It is placed at the first of its nodes.
    fn error(kind: &'static str, message: String, graph: &Graph, nodes: &[Handle<Node>]) -> Self {
        let nodes: Vec<_> = nodes.iter().filter_map(|&node| graph.try_get_node(node).ok()).collect();
        let position = nodes.first().map(|node| node.global_position());
        Self {
            severity: Severity::Error,
            kind,
            message,
            nodes: nodes.into_iter().map(|node| NodeName::of(node).to_string()).collect(),
            position,
        }
    }

    fn only_a_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }
}

pub fn check(scenario: &Scenario) -> Result<Report, ScenarioError> {
    let (mut report, mut scenario) = (Report::default(), scenario.clone());
    scenario.bears_lost_scripts = true;
    // Problems are looked for before any script has run, and so corrected itself.
    let simulation = Simulation::start_with(scenario.clone(), Looks::Unseen, |scene| {
        report.findings = listed_problems(&scene.graph, scenario.scene_path().is_some());
    })?;
    let (graph, index) = (simulation.graph(), SolidIndex::of(simulation.graph()));
    let solids = index.solids(graph);
    if let Some(path) = scenario.scene_path() {
        let lost = simulation
            .project
            .scene(&path)
            .map(|scene| simulation.project.dropped_scripts(&path, &scene.graph))
            .unwrap_or_default();
        report.findings.extend(lost.into_iter().map(|node| {
            let message = format!("{node}: it has a script that cannot be loaded here, and the engine drops it and those after it. If it is your own, use `cargo traceur`");
            Finding { nodes: vec![node], ..Finding::error("dropped_script", message, graph, &[]) }
        }));
    }
    let player = graph.find_from_root(&mut |node| node.has_script::<Player>()).map(|(player, _)| player);
    let blueprint = player.and_then(|player| Blueprint::read(graph, player, &mut ClipCache::default()));
    if let Some(blueprint) = blueprint.as_ref().filter(|blueprint| blueprint.vault().is_some()) {
        let coverage = report.coverage.insert(Coverage::begin(solids, graph.root()));
        coverage.advance(solids, blueprint, || true);
        report.findings.extend(coverage.near_misses().into_iter().map(|(edge, refusal)| {
            let nodes = Vec::from_iter(refusal.node().and_then(|node| node.find(graph)));
            Finding {
                position: Some((edge.ends[0] + edge.ends[1]) / 2.0),
                ..Finding::error("near_miss", refusal.to_string(), graph, &nodes).only_a_warning()
            }
        }));
    }
    let plan = NavmeshPlan::of(graph);
    for sources in plan.sources(solids, &plan.travellers(graph, graph.root())) {
        match sources.bake(&|_| true) {
            Ok(navmesh) => report.navmeshes.push(navmesh),
            Err(cause) if graph.linear_iter().any(|node| node.has_script::<Enemy>()) => {
                report.findings.push(Finding::error("no_navmesh", cause.to_string(), graph, &[]));
            }
            Err(_) => {}
        }
    }
    let bad_links = report.navmeshes.iter().take(1).flat_map(|navmesh| &navmesh.bad_links);
    report
        .findings
        .extend(bad_links.map(|&node| Finding::error("bad_link", bad_link_message(&graph[node]), graph, &[node])));
    spawns::check(solids, &plan, player, &mut report);
    if let Some((player, blueprint)) = player.zip(blueprint) {
        report.findings.extend(goals::check(&scenario, solids, player, &blueprint)?);
    }
    report.level = static_triangles(solids);
    report.findings.sort_by_key(|finding| finding.severity);
    Ok(report)
}

/// A scenario that builds its own level may have no player.
fn listed_problems(graph: &Graph, has_scene: bool) -> Vec<Finding> {
    let findings = problems(SolidIndex::of(graph).solids(graph), graph.root(), &mut ClipCache::default())
        .into_iter()
        .filter_map(|problem| {
            let node = graph
                .try_get_node(problem.node)
                .map_or(Handle::NONE, |node| if node.is_collider() { node.parent() } else { problem.node });
            let finding = |kind| Finding::error(kind, problem.message, graph, &[node]);
            match problem.fix {
                Some(Fix::AddPlayer) => has_scene.then(|| finding("no_player")),
                _ => Some(finding("problem")),
            }
        });
    findings.collect()
}
