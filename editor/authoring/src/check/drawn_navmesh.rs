//! Finds the ground that a navmesh drawn by hand leaves out. It takes the place of the bake, so enemies never go there.

use super::report::Finding;
use fyrox::{fxhash::FxHashMap, graph::SceneGraph};
use traceur::{
    LinkKinds, NodeName,
    internal::{Navmesh, NavmeshPlan, SceneSolids, find_navmesh},
    math::Vec3,
};

/// The ground is tried in patches of about this many square metres.
const PATCH: f32 = 1.0;
/// A drawing may keep this many metres further from the walls than a bake.
const SLACK: f32 = 0.6;
/// Patches in touching cubes of this many metres are one gap.
const CUBE: f32 = 2.0;
/// In square metres. A smaller gap is a crate's top or a corner.
const SMALLEST_GAP: f32 = 4.0;

pub(super) fn check(solids: SceneSolids, plan: &NavmeshPlan, navmeshes: &[Navmesh]) -> Vec<Finding> {
    let graph = solids.graph;
    let (Some(drawn), Some(node)) = (navmeshes.first().filter(|_| plan.is_drawn()), find_navmesh(graph)) else {
        return Vec::new();
    };
    let plan = NavmeshPlan::baked((*plan.settings).clone());
    let sources = plan.sources(solids, &plan.profiles(graph, graph.root())).into_iter().next();
    let Some(baked) = sources.and_then(|sources| sources.bake(&|_| true).ok()) else { return Vec::new() };
    let is_drawn = |point: Vec3| drawn.surface.locate(point, SLACK, [SLACK; 2]).is_some();
    let (covered, bare): (Vec<_>, Vec<_>) =
        baked.surface.triangles().flat_map(patches).partition(|(point, _)| is_drawn(*point));
    // The tops of walls and the like are no loss.
    let is_reachable = |point: Vec3| {
        let nearest =
            covered.iter().min_by(|a, b| (a.0 - point).norm_squared().total_cmp(&(b.0 - point).norm_squared()));
        nearest.is_none_or(|(from, _)| baked.route(*from, point, &LinkKinds::default()).complete)
    };
    let gaps = gaps(bare).into_iter().filter(|&(point, area)| area >= SMALLEST_GAP && is_reachable(point));
    let findings = gaps.map(|(point, area)| {
        let message = format!(
            "{} was drawn by hand, and does not cover {area:.0} m² of ground at [{:.1}, {:.1}, {:.1}], so enemies do not go there; extend it, or delete it to have one baked",
            NodeName::of(&graph[node.handle()]), point.x, point.y, point.z
        );
        Finding { position: Some(point), ..Finding::error("uncovered_ground", message, graph, &[node.handle()]).only_a_warning() }
    });
    findings.collect()
}

/// The middle and the area of each part of a triangle.
fn patches([a, b, c]: [Vec3; 3]) -> Vec<(Vec3, f32)> {
    let area = (b - a).cross(&(c - a)).norm() / 2.0;
    let turns = [[a, b, c], [b, c, a], [c, a, b]];
    match turns.into_iter().max_by(|p, q| (p[1] - p[0]).norm().total_cmp(&(q[1] - q[0]).norm())) {
        Some([a, b, c]) if area > PATCH => [patches([a, (a + b) / 2.0, c]), patches([(a + b) / 2.0, b, c])].concat(),
        _ => vec![((a + b + c) / 3.0, area)],
    }
}

/// Each with the patch that is nearest its middle, and its area, from the largest on.
fn gaps(patches: Vec<(Vec3, f32)>) -> Vec<(Vec3, f32)> {
    let cube_of = |point: Vec3| <[i32; 3]>::from(point.map(|value| (value / CUBE).floor() as i32));
    let mut cubes = FxHashMap::<_, Vec<_>>::default();
    patches.iter().for_each(|&patch| cubes.entry(cube_of(patch.0)).or_default().push(patch));
    let mut gaps = Vec::new();
    for (start, _) in patches {
        let (mut gap, mut open) = (Vec::new(), vec![cube_of(start)]);
        while let Some(cube @ [x, y, z]) = open.pop() {
            let Some(own) = cubes.remove(&cube) else { continue };
            gap.extend(own);
            open.extend((0..27).map(|step| [x + step % 3 - 1, y + step / 3 % 3 - 1, z + step / 9 - 1]));
        }
        let area: f32 = gap.iter().map(|(_, area)| area).sum();
        let middle = gap.iter().map(|(point, own)| point * *own).sum::<Vec3>() / area;
        let nearest = gap.iter().min_by(|a, b| (a.0 - middle).norm_squared().total_cmp(&(b.0 - middle).norm_squared()));
        gaps.extend(nearest.map(|(point, _)| (*point, area)));
    }
    gaps.sort_by(|a, b| b.1.total_cmp(&a.1));
    gaps
}
