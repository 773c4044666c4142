//! What a way costs one traveller, on top of its length.

use super::Route;
use crate::{
    math::Vec3,
    sim::{
        collision::PlacedArea,
        navigation::{links::Link, mesh::nearest_along},
    },
};
use serde::{Deserialize, Serialize};

/// What passing an obstacle counts as, in metres of walking.
const OBSTACLE_COST: f32 = 40.0;

#[derive(Clone, Copy)]
pub(crate) struct RouteCosts<'a> {
    /// Whether links of the same kind as one may be used.
    pub is_able: &'a dyn Fn(&Link) -> bool,
    /// What a link costs on top of its own cost, or none if it may not be used.
    pub of_link: &'a dyn Fn(&Link) -> Option<f32>,
    pub obstacles: &'a [Obstacle],
    pub areas: &'a [&'a PlacedArea],
}

/// A round place that the navmesh has for open, and a traveller has found held.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Obstacle {
    pub centre: Vec3,
    pub radius: f32,
}

impl<'a> RouteCosts<'a> {
    /// Nothing costs more than usual.
    pub fn plain(is_able: &'a dyn Fn(&Link) -> bool) -> Self {
        Self { is_able, of_link: &|_| Some(0.0), obstacles: &[], areas: &[] }
    }

    /// Whether any walk may cost more than its length.
    pub(super) fn has_dear_ground(&self) -> bool {
        !self.obstacles.is_empty() || !self.areas.is_empty()
    }

    /// Of an obstacle, only going in costs anything, or a way that reached an obstacle in fewer legs would be the better for that.
    pub(super) fn of_walk(&self, from: Vec3, to: Vec3) -> f32 {
        let meets = self.obstacles.iter().any(|obstacle| obstacle.meets(from, to));
        let of_obstacles =
            OBSTACLE_COST * f32::from(meets && !self.obstacles.iter().any(|obstacle| obstacle.holds(from)));
        self.areas.iter().fold(of_obstacles, |cost, area| cost + area.extra_cost(from, to))
    }

    pub(super) fn of_ground_on(&self, mut from: Vec3, route: &Route) -> f32 {
        route.points().map(|to| self.of_walk(std::mem::replace(&mut from, to), to)).sum()
    }
}

impl Obstacle {
    /// Whether a straight walk goes into it. One that only leaves it does not.
    pub fn meets(&self, from: Vec3, to: Vec3) -> bool {
        let nearest = nearest_along([from, to], self.centre);
        nearest != from && self.holds(nearest)
    }

    fn holds(&self, point: Vec3) -> bool {
        (point - self.centre).xz().norm() < self.radius && (point.y - self.centre.y).abs() < 1.0
    }
}
