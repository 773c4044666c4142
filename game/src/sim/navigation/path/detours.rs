//! Ways round Nav Areas. The navmesh is not cut at their borders, so a route over its polygons may go straight through one that
//! it could pass. The cheapest way round a box is by its corners, which a second, small search tries.

use super::{Route, RouteCosts, path_length};
use crate::{
    math::Vec3,
    sim::{collision::PlacedArea, navigation::mesh::Surface},
};

/// It passes this many metres outside a corner.
const MARGIN: f32 = 0.4;
/// It goes round no more than this many at once. The next route sees to the rest.
const MOST_AREAS: usize = 3;

/// `leg` gives a whole route between two points, if there is one.
pub(super) fn round_areas(
    surface: &Surface,
    from: Vec3,
    route: Route,
    costs: RouteCosts,
    leg: impl Fn(Vec3, Vec3) -> Option<Route>,
) -> Route {
    let walks = || std::iter::once(from).chain(route.points()).zip(route.points());
    let met = walks().flat_map(|(from, to)| costs.areas.iter().filter(move |area| area.extra_cost(from, to) > 0.0));
    let mut areas: Vec<&PlacedArea> = Vec::new();
    for area in met {
        if areas.len() < MOST_AREAS && !areas.iter().any(|known| std::ptr::eq(*known, *area)) {
            areas.push(*area);
        }
    }
    let Some(end) = (!areas.is_empty()).then(|| route.points().last()).flatten() else { return route };
    let corners = areas.iter().flat_map(|area| {
        let (corners, half_height) = area.outline(MARGIN);
        corners
            .into_iter()
            .filter_map(move |corner| Some(surface.locate(corner, MARGIN / 2.0, [half_height; 2])?.point))
    });
    let cost_of = |from: Vec3, route: &Route| {
        let of_links = route
            .links()
            .map(|link| link.cost() - (link.end - link.start).norm() + (costs.of_link)(link).unwrap_or(0.0));
        path_length(from, route.points()) + costs.of_ground_on(from, route) + of_links.sum::<f32>()
    };
    // Dijkstra's search. Each open place has the best way to it so far.
    let mut open = Vec::from_iter(corners.map(|corner| (corner, f32::INFINITY, Route::default())));
    let (mut best, mut at) = ((cost_of(from, &route), route), (from, 0.0, Route::default()));
    loop {
        let (place, cost, way) = &at;
        let extended = |to: Vec3, to_beat: f32| {
            let leg = (cost + (to - place).norm() < to_beat).then(|| leg(*place, to))??;
            let steps = || way.steps.iter().chain(&leg.steps).copied().collect();
            Some(cost + cost_of(*place, &leg)).filter(|&cost| cost < to_beat).map(|cost| (cost, steps()))
        };
        if let Some((cost, steps)) = extended(end, best.0) {
            (best.0, best.1.steps) = (cost, steps);
        }
        for (corner, cost, way) in &mut open {
            if let Some(better) = extended(*corner, cost.min(best.0 - (end - *corner).norm())) {
                (*cost, way.steps) = better;
            }
        }
        let next =
            (0..open.len()).filter(|&index| open[index].1.is_finite()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1));
        let Some(next) = next else { return best.1 };
        at = open.swap_remove(next);
    }
}
