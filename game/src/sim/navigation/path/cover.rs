//! Places that are out of a threat's line of fire.

use super::{Navmesh, RouteCosts, path_length};
use crate::{
    math::{UP, Vec3, flat, flat_direction, left_of},
    sim::{
        collision::{Blocked, Solids},
        motor::Surroundings,
        navigation::{links::AgentProfile, mesh::nearest_along},
    },
};

/// What hides one is no further than this many metres from it.
const SHELTER: f32 = 1.5;
/// One who crouches is hidden up to this share of its height.
const CROUCHED: f32 = 0.55;
/// Places are tried this many metres apart along a border, and no more than this many in all.
const SPACING: f32 = 0.8;
const MOST_TRIED: usize = 64;
/// A place is not this many metres from the threat, or nearer.
const TOO_NEAR: f32 = 4.0;

/// A place beside something that stops a threat's shots.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Cover {
    /// Where to have one's feet.
    pub place: Vec3,
    /// Whether one must crouch there.
    pub is_low: bool,
}

impl Navmesh {
    /// The places within some metres of a body that hide it from eyes at a point, the nearest first. It may have no way to some.
    pub fn cover_near(&self, around: Surroundings, feet: Vec3, eyes: Vec3, within: f32) -> impl Iterator<Item = Cover> {
        let borders = self.surface.edges_near(feet, within).filter(|(_, is_border)| *is_border);
        let along = |([from, to], _): ([Vec3; 2], bool)| {
            let count = ((to - from).norm() / SPACING).ceil().max(1.0);
            (0..count as u32)
                .map(move |index| from.lerp(&to, (index as f32 + 0.5) / count))
                .chain([nearest_along([from, to], feet)])
        };
        let is_near = |place: &Vec3| (place - feet).norm() <= within && flat(place - eyes).norm() > TOO_NEAR;
        // What could hide one is toward the threat, so the navmesh ends that way.
        let faces_the_threat = move |place: &Vec3| {
            self.surface
                .locate(place + flat_direction(eyes - place).unwrap_or_default() * 0.25, 0.01, [0.4; 2])
                .is_none()
        };
        let mut places = Vec::from_iter(borders.flat_map(along).filter(is_near));
        places.sort_by(|a, b| (a - feet).norm_squared().total_cmp(&(b - feet).norm_squared()));
        let (solids, radius, height) =
            (around.solids.blocking(Blocked::Shots), *around.motor.radius, *around.motor.height);
        places.into_iter().filter(faces_the_threat).take(MOST_TRIED).filter_map(move |place| {
            let place = self.surface.inset(self.surface.locate(place, 0.1, [0.4; 2])?, 0.1).point;
            let side = left_of(flat_direction(eyes - place)?) * radius;
            let is_hidden_up_to = |share: f32| {
                let parts = [side, -side].map(|side| place + side + UP * share * height);
                parts.into_iter().all(|part| solids.between(part, eyes).is_some_and(|hit| hit.distance < SHELTER))
            };
            is_hidden_up_to(CROUCHED).then(|| Cover { place, is_low: !is_hidden_up_to(0.95) })
        })
    }

    /// The nearest of those that is free, and that it can get to in no more than half as far again.
    pub(crate) fn best_cover(
        &self,
        around: Surroundings,
        [feet, eyes]: [Vec3; 2],
        within: f32,
        costs: RouteCosts,
    ) -> Option<Cover> {
        const MOST_ROUTES: usize = 6;
        let free = self.cover_near(around, feet, eyes, within).filter(|cover| around.body_at(cover.place).is_none());
        free.take(MOST_ROUTES).find(|cover| {
            let route = self.route_by(feet, cover.place, costs);
            route.complete && path_length(feet, route.points()) <= 1.5 * within
        })
    }
}

impl AgentProfile {
    /// The places within some metres of its feet that hide it from another of its size, the nearest first.
    pub fn cover(&self, navmesh: &Navmesh, solids: Solids, [feet, threat]: [Vec3; 2], within: f32) -> Vec<Cover> {
        let eyes = threat + UP * 0.9 * *self.motor.height;
        navmesh.cover_near(Surroundings::new(&self.motor, solids), feet, eyes, within).collect()
    }
}
