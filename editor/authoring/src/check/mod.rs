//! Checks a level without a window: its problems, its coverage, and who can get where.

mod bot;
mod drawn_navmesh;
mod goals;
mod objectives;
mod pieces;
mod report;
mod spawns;

pub(crate) use objectives::changes_the_way;
pub use report::{CheckError, Finding, Report, Severity};

use crate::{
    coverage::Coverage,
    problems::{Fix, problems},
    project::Project,
    scenario::{Looks, PREFAB_HOLDER, Playthrough, Scenario},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use report::{NO_PLAYER, PROBLEM};
use std::path::Path;
use traceur::{
    Enemy, Player,
    internal::{
        BakeError, CharacterConfig, ClipCache, NavmeshPlan, OnProgress, SceneSolids, SolidIndex, bad_link_message,
        one_line, static_triangles,
    },
};

/// The shares of the progress at which the coverage, and then the navmeshes, are done.
const STAGES: [f32; 2] = [0.2, 0.45];

pub fn check(scenario: &Scenario, progress: OnProgress) -> Result<Report, CheckError> {
    let (mut report, mut scenario) = (Report::default(), scenario.clone());
    scenario.bears_lost_scripts = true;
    let mut is_level = true;
    // Problems are looked for before any script has run, and so corrected itself.
    let simulation = Playthrough::start_with(scenario.clone(), Looks::Unseen, |scene| {
        let graph = &scene.graph;
        report.findings =
            listed_problems(SolidIndex::of(graph).in_scene(graph), graph.root(), &mut ClipCache::default());
        // A scenario that builds its own level may have no player.
        report.findings.retain(|finding| finding.kind != NO_PLAYER || scenario.scene_path().is_some());
        is_level = graph[graph.root()].name() != PREFAB_HOLDER || scenario.builds_a_level();
        report.findings.retain(|finding| finding.kind != NO_PLAYER || is_level);
        report.findings.extend(pieces::idle(graph).into_iter().filter(|_| is_level));
        pieces::open_every_way(&mut scene.graph);
    })?;
    let (graph, index) = (simulation.graph(), SolidIndex::of(simulation.graph()));
    let solids = index.in_scene(graph);
    if let Some(path) = scenario.scene_path() {
        let lost = simulation
            .project
            .scene(&path)
            .map(|scene| simulation.project.dropped_scripts(&path, &scene.graph))
            .unwrap_or_default();
        report.findings.extend(lost.into_iter().map(|node| {
            let message = format!("{node}: it has a script that cannot be loaded here, and the engine drops it and those after it. If it is your own, use `cargo traceur`");
            let subject = (graph.find_handle_by_name_from_root(&node), None);
            Finding { nodes: vec![node], subject, ..Finding::error("dropped_script", message, graph, &[]) }
        }));
    }
    // A prefab by itself has no ground, no player and no wires, and needs none.
    if !is_level {
        return Ok(report);
    }
    let player = graph.find_from_root(&mut |node| node.has_script::<Player>()).map(|(player, _)| player);
    let config = player.and_then(|player| CharacterConfig::read(graph, player, &mut ClipCache::default()));
    if let Some(config) = config.as_ref().filter(|config| config.vault().is_some()) {
        let coverage = report.coverage.insert(Coverage::begin(solids, graph.root()));
        let is_done = coverage.advance(solids, config, || progress(STAGES[0] / 2.0));
        is_done.then_some(()).ok_or(CheckError::Cancelled)?;
        report.findings.extend(coverage.near_misses().into_iter().map(|(edge, refusal)| {
            let nodes = Vec::from_iter(refusal.node().and_then(|node| node.find(graph)));
            Finding {
                position: Some((edge.ends[0] + edge.ends[1]) / 2.0),
                ..Finding::error("near_miss", refusal.to_string(), graph, &nodes).only_a_warning()
            }
        }));
    }
    let plan = NavmeshPlan::of(graph);
    for sources in plan.sources(solids, &plan.profiles(graph, graph.root())) {
        match sources.bake(&|share| progress(STAGES[0] + (STAGES[1] - STAGES[0]) * share)) {
            Err(BakeError::Cancelled) => return Err(CheckError::Cancelled),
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
    report.findings.extend(drawn_navmesh::check(solids, &plan, &report.navmeshes));
    spawns::check(solids, &plan, player, &mut report);
    report.findings.extend(pieces::check(solids, &simulation.project.root));
    if let Some((player, config)) = player.zip(config) {
        report.findings.extend(goals::check(&scenario, solids, player, &config, &|share| {
            progress(STAGES[1] + (1.0 - STAGES[1]) * share)
        })?);
    }
    report.level = static_triangles(*solids);
    report.findings.sort_by_key(|finding| finding.severity);
    Ok(report)
}

/// A finding about all that a saved scene uses and that cannot be loaded, if anything.
pub fn missing_files(root: &Path, scene: &Path) -> Option<Finding> {
    let project = Project::reopen(root).ok().filter(|_| root.join(scene).is_file())?;
    let cause = project.scene(scene).err()?.cause;
    let message = format!(
        "The scene is not whole: {cause}. Mend that and open it again; saving it now would drop what is missing"
    );
    Some(Finding::error("missing_file", one_line(message), &Graph::new(), &[]))
}

/// The findings that need no play and no navmesh.
pub fn listed_problems(solids: SceneSolids, root: Handle<Node>, clips: &mut ClipCache) -> Vec<Finding> {
    let findings = problems(solids, root, clips).into_iter().map(|problem| {
        let node = solids.graph.try_get_node(problem.node);
        let node = node.map_or(Handle::NONE, |node| if node.is_collider() { node.parent() } else { problem.node });
        let kind = if problem.fix == Some(Fix::AddPlayer) { NO_PLAYER } else { PROBLEM };
        let finding = Finding {
            subject: (problem.node, problem.fix),
            ..Finding::error(kind, problem.message, solids.graph, &[node])
        };
        if problem.is_warning { finding.only_a_warning() } else { finding }
    });
    findings.collect()
}
