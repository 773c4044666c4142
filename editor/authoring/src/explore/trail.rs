//! The inputs that lead from the start to somewhere.

use serde_json::{Value, json};
use std::sync::Arc;
use traceur::{
    Character, Press,
    math::{Vec3, forward},
};

pub(super) const TICK: f64 = 1.0 / 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Input {
    /// In thousandths, so that a scenario has it exactly.
    Move([i16; 2]),
    /// In degrees.
    Face(i16),
    Crouch(bool),
    Press(Press),
}

/// Inputs, each before the tick of its number, after those of another leg.
#[derive(Debug)]
pub(super) struct Leg {
    pub before: Trail,
    /// Where the feet were at its start.
    pub from: Vec3,
    pub inputs: Vec<(u32, Input)>,
}

/// Some ticks of play from the start. Trails share the legs that they have in common.
#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    pub last: Option<Arc<Leg>>,
    pub ticks: u32,
}

impl Input {
    pub const STOP: Self = Self::Move([0; 2]);

    pub fn toward(yaw: f32, pace: f32) -> Self {
        let way = forward(yaw) * pace * 1000.0;
        Self::Move([way.x as i16, way.z as i16])
    }

    pub fn apply(self, player: &mut Character) {
        match self {
            Self::Move([x, z]) => player.intent.movement = Vec3::new(x.into(), 0.0, z.into()) / 1000.0,
            Self::Face(degrees) => player.face(f32::from(degrees).to_radians()),
            Self::Crouch(is_held) => player.intent.crouch = is_held,
            Self::Press(press) => player.press(press),
        }
    }

    /// As a scenario has it.
    pub fn at(self, tick: u32) -> Value {
        let t = (f64::from(tick) * TICK * 1e3).floor() / 1e3;
        match self {
            Self::Move(way) => json!({"t": t, "move": way.map(|own| f64::from(own) / 1000.0)}),
            Self::Face(degrees) => json!({"t": t, "face": degrees}),
            Self::Crouch(is_held) => json!({"t": t, "crouch": is_held}),
            Self::Press(Press::Move(name)) => json!({"t": t, "press": name}),
            Self::Press(press) => json!({"t": t, "press": format!("{press:?}").to_lowercase()}),
        }
    }
}

impl Trail {
    /// From the last to the first, each with the tick at which it ends.
    pub fn legs(&self) -> impl Iterator<Item = (&Leg, u32)> {
        let trails = std::iter::successors(Some(self), |trail| Some(&trail.last.as_ref()?.before));
        trails.filter_map(|trail| Some((trail.last.as_deref()?, trail.ticks)))
    }

    pub fn inputs(&self) -> Vec<(u32, Input)> {
        let legs = Vec::from_iter(self.legs());
        let inputs =
            legs.into_iter().rev().flat_map(|(leg, end)| leg.inputs.iter().filter(move |(tick, _)| *tick < end));
        inputs.copied().collect()
    }
}
