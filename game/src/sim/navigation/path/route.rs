//! A way to a destination.

use crate::{math::Vec3, sim::navigation::links::Link};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// One step of a route.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    /// Walk to a point.
    Walk(Vec3),
    /// Walk to a link, and cross it.
    Cross(Link),
}

/// A way to a destination, or to the nearest point to it that can be reached.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// The steps that are left.
    pub steps: VecDeque<Step>,
    /// Whether it gets all the way.
    pub complete: bool,
}

/// A way over the navmesh and its links.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// Its corners and the ends of its links, after the start.
    pub points: Vec<Vec3>,
    /// Whether it gets all the way. If not, it ends as near as can be reached.
    pub is_complete: bool,
}

impl Route {
    pub(crate) fn as_path(&self) -> Option<Path> {
        (!self.steps.is_empty()).then(|| Path { points: self.points().collect(), is_complete: self.complete })
    }

    /// The points that it passes through.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        let points = self.steps.iter().flat_map(|step| match *step {
            Step::Walk(point) => [Some(point), None],
            Step::Cross(link) => [Some(link.start), Some(link.end)],
        });
        points.flatten()
    }

    /// The links that it crosses.
    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.steps.iter().filter_map(|step| if let Step::Cross(link) = step { Some(link) } else { None })
    }
}

/// The length of a path through some points.
pub fn path_length(from: Vec3, points: impl IntoIterator<Item = Vec3>) -> f32 {
    points.into_iter().fold((0.0, from), |(length, last), point| (length + (point - last).norm(), point)).0
}
