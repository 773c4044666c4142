//! A way to a destination.

use crate::math::Vec3;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// One step of a route.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    /// Walk to a point.
    Walk(Vec3),
    /// Walk to the link of this index, and cross it.
    Cross(usize),
}

/// A way to a destination, or to the nearest point to it that can be reached.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// The steps that are left.
    pub steps: VecDeque<Step>,
    /// Whether it gets all the way.
    pub complete: bool,
}
