//! How a move gets a character from one piece of ground to another. Links are made of these.

use crate::{
    math::{DOWN, UP, Vec3, flat, flat_direction},
    sim::motor::Surroundings,
};
use serde::{Deserialize, Serialize};

/// The step at which the ground is felt for edges, in metres.
const FEELER: f32 = 0.05;

/// Two places on the ground with no walk between them: there is a gap, a wall or a ledge.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Gap {
    /// Where the character is.
    pub from: Vec3,
    /// The ground beyond.
    pub to: Vec3,
    /// How far the ground goes on before it drops away, unless it meets a wall first.
    pub brink: Option<f32>,
    /// The level distance between the solid edges or faces of the two sides.
    pub width: f32,
}

/// A move's offer to cross a [`Gap`].
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub(crate) action: &'static str,
    pub(crate) end: Vec3,
    pub(crate) launch: Launch,
}

/// How enemies weigh the links of a move, and share one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LinkRules {
    /// What crossing one counts as on top of its length, in metres of walking.
    pub cost: f32,
    /// How many may be on one at once. They go the same way, in a file, so the action must stop for the body ahead.
    pub capacity: u8,
    /// Whether its way down is a fall, which may hurt.
    pub is_a_fall: bool,
}

impl Default for LinkRules {
    fn default() -> Self {
        Self { cost: 0.0, capacity: 1, is_a_fall: true }
    }
}

impl LinkRules {
    /// For a move that keeps hold or keeps to the ground, and that any number can follow each other in.
    pub fn in_file() -> Self {
        Self { capacity: u8::MAX, is_a_fall: false, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Launch {
    /// Press at once.
    Planned,
    /// Run this far, and press.
    Run(f32),
    /// Walk off, with no press.
    Fall,
    /// Sprint this far at this speed, and jump. Whatever then takes hold of a ledge does the rest.
    Leap([f32; 2]),
}

impl Gap {
    /// Measures what lies between two places.
    pub fn between(around: Surroundings, from: Vec3, to: Vec3) -> Self {
        let (direction, span) = (flat_direction(to - from).unwrap_or(Vec3::z()), flat(to - from).norm());
        let ((near, drops), (far, _)) = (edge(around, from, direction, span), edge(around, to, -direction, span));
        Self { from, to, brink: drops.then_some(near), width: (span - near - far).max(0.0) }
    }
}

impl Passage {
    /// The character runs at the gap, presses for the move just short of the brink, and steers for the far side. That is
    /// rehearsed with the move's own action, and is a link only if it gets there. `action` is that one's
    /// [`name`](crate::Action::name).
    pub fn running(action: &'static str, gap: &Gap) -> Self {
        Self { action, end: gap.to, launch: Launch::Run(gap.brink.map_or(0.0, |brink| (brink - 0.15).max(0.0))) }
    }

    /// The move has checked its own way: pressed for where the character is now, it ends with the feet at `end`.
    pub fn planned(action: &'static str, end: Vec3) -> Self {
        Self { action, end, launch: Launch::Planned }
    }

    /// The character sprints at the gap at some speed, and jumps at the last moment, or at once if it is a wall. That is
    /// rehearsed with all its moves that make links, and only where no other kind of passage gets across.
    pub fn leaping(action: &'static str, gap: &Gap, speed: f32) -> Self {
        Self { action, end: gap.to, launch: Launch::Leap([gap.brink.map_or(0.0, |brink| brink + 0.09 * speed), speed]) }
    }

    pub(crate) fn fall(action: &'static str, gap: &Gap) -> Self {
        Self { action, end: gap.to, launch: Launch::Fall }
    }
}

/// How far the ground goes on in a direction before it drops away or meets a wall, and whether it drops.
fn edge(around: Surroundings, from: Vec3, direction: Vec3, reach: f32) -> (f32, bool) {
    let (solids, step) = (around.solids, *around.motor.step_height + 0.01);
    let wall = solids.ray(from + UP * step, direction, reach).map_or(reach, |hit| hit.distance);
    let is_open =
        |index: u32| solids.ray(from + direction * index as f32 * FEELER + UP * step, DOWN, 2.0 * step).is_none();
    // Strides find the drop, and the feeler its edge.
    let count = (wall / FEELER - 0.1) as u32;
    let stride = (3..count).step_by(3).chain([count]).find(|&index| index > 0 && is_open(index));
    let brink = stride.map(|far| (far.saturating_sub(2).max(1)..far).find(|&index| is_open(index)).unwrap_or(far));
    brink.map_or((wall, false), |brink| (brink as f32 * FEELER, true))
}
