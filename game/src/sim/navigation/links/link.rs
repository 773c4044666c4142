//! A way from one place on the navmesh to another that is not a walk.

use super::LinkKinds;
use crate::{
    data::{Name, read_name},
    math::{Vec3, flat_direction, left_of},
    sim::{
        character::Pawn,
        moves::framework::{LinkRules, Moves},
    },
};
use serde::{Deserialize, Serialize};

/// The name of the link that needs no move, since any body can fall.
pub(crate) const DROP: Name = "drop";
/// And of the one on which a lift does the work.
pub(crate) const RIDE: Name = "ride";
/// And of a walk that pushes loose bodies out of the way.
pub(crate) const PUSH: Name = "push";
/// What the wait for a lift, and a push, count as in metres of walking.
const WAIT: f32 = 15.0;
const PUSHING: f32 = 5.0;

/// A way from one place on the navmesh to another that is not a walk.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// The action that crosses it, such as `mantle`, or `drop`.
    #[serde(deserialize_with = "read_name")]
    pub action: Name,
    /// The move that starts that action, or `drop`.
    #[serde(deserialize_with = "read_name")]
    pub by: Name,
    /// Where it starts, on the ground.
    pub start: Vec3,
    /// Where it ends, on the ground.
    pub end: Vec3,
}

impl Link {
    /// Whether a character has its move, and may use that for its action.
    pub(crate) fn is_open_to(&self, pawn: &Pawn, moves: &Moves, kinds: &LinkKinds) -> bool {
        let (Self { action, by, .. }, is_free) = (*self, |name| pawn.veto_on(name).is_none());
        kinds.allows(action)
            && ([DROP, RIDE, PUSH].contains(&by) || moves.index_of(by).is_some() && is_free(action) && is_free(by))
    }

    pub(crate) fn direction(&self) -> Vec3 {
        flat_direction(self.end - self.start).unwrap_or(Vec3::z())
    }

    /// How far feet are past its start, if they are on its line.
    pub(crate) fn lead_of(&self, feet: Vec3) -> Option<f32> {
        let (offset, direction) = (feet - self.start, self.direction());
        Some(offset.dot(&direction)).filter(|&lead| lead > 0.0 && offset.dot(&left_of(direction)).abs() < 0.4)
    }

    /// What its move says of it.
    pub(crate) fn rules(&self, moves: &Moves) -> LinkRules {
        let own = moves.slots.iter().find(|slot| slot.name() == self.by).map(|slot| slot.link_rules());
        own.unwrap_or(LinkRules { is_a_fall: self.by == DROP, ..LinkRules::default() })
    }

    /// What crossing it counts as, in metres of walking.
    pub(crate) fn cost(&self) -> f32 {
        (self.end - self.start).norm()
            + match self.by {
                RIDE => WAIT,
                PUSH => PUSHING,
                _ => 1.0,
            }
    }
}
