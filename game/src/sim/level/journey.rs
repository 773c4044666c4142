//! Where a driven body was placed, and where it has been sent.

use crate::{data::visit_live, math::Isometry};
use fyrox::core::visitor::prelude::*;
use serde::{Deserialize, Serialize};

/// What a script keeps to drive a rigid body. Mark the field `#[component(include)]`, and characters see each move in the
/// tick in which it is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Journey {
    /// Where it was placed, once it has begun.
    pub(crate) start: Option<Isometry>,
    /// Where physics, which runs after scripts, will put it in this tick.
    pub(crate) next: Option<Isometry>,
}

impl Visit for Journey {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        visit_live(self, name, visitor)
    }
}
