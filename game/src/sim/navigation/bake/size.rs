//! The body that a navmesh is for.

use super::TILE;
use crate::{
    math::{UP, Vec3},
    sim::{
        collision::{Blocked, shapes::Capsule},
        motor::Motor,
    },
};
use serde::{Deserialize, Serialize};

/// The radius of the body that Cell Size is given for. Other bodies get cells in proportion.
const USUAL_RADIUS: f32 = 0.3;

/// A body's measures, rounded to the safe side so that bodies which are nearly alike share a navmesh.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Size {
    /// In metres.
    pub radius: f32,
    /// In metres.
    pub height: f32,
    pub(crate) step: f32,
    pub(super) slope: f32,
    /// Along a tile's side.
    pub(super) cells: u16,
    is_player: bool,
}

impl Size {
    /// A motor's own.
    pub fn of(motor: &Motor, blocked: Blocked, cell_size: f32) -> Self {
        let up = |metres: f32| (metres * 20.0 - 0.01).ceil() / 20.0;
        let radius = up(*motor.radius);
        let cell = (cell_size * radius / USUAL_RADIUS).min(cell_size.max(0.2));
        Self {
            radius,
            height: up(*motor.height),
            step: (*motor.step_height * 40.0 + 0.01).floor() / 40.0,
            slope: motor.max_slope.floor().to_radians(),
            cells: (TILE / cell).round().clamp(6.0, 160.0) as u16,
            is_player: blocked == Blocked::Player,
        }
    }

    /// What stops it.
    pub fn blocked(&self) -> Blocked {
        if self.is_player { Blocked::Player } else { Blocked::Enemies }
    }

    pub(super) fn cell(&self) -> f32 {
        TILE / f32::from(self.cells)
    }

    pub(super) fn radius_in_cells(&self) -> u16 {
        (self.radius / self.cell()).round().max(1.0) as u16
    }

    /// The cells beyond a tile's edge that its ground depends on.
    pub(super) fn border(&self) -> u16 {
        self.radius_in_cells() + 3
    }

    /// The same in metres.
    pub(crate) fn margin(&self) -> f32 {
        f32::from(self.border()) * self.cell()
    }

    /// A triangle holds a body up whichever way it is wound, unless it is known to be an underside.
    pub(super) fn can_stand_on(&self, [a, b, c]: [Vec3; 3], faces_out: bool) -> bool {
        let normal = (b - a).cross(&(c - a));
        (if faces_out { normal.y } else { normal.y.abs() }) > (libm::cosf(self.slope) - 1e-3) * normal.norm()
    }

    /// What must not touch a volume that is kept out of: the body, with room to cut a corner, and full width at the feet.
    pub(crate) fn kept_clear(&self, feet: Vec3) -> Capsule {
        let radius = self.radius + 0.15;
        Capsule { ends: [radius - 0.1, (self.height - radius).max(radius)].map(|height| feet + UP * height), radius }
    }
}
