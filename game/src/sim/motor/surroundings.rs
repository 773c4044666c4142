use super::Motor;
use crate::{
    math::Vec3,
    sim::collision::{Neighbour, Solids, shapes::Capsule},
};

/// What a body moves among.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Surroundings<'a> {
    /// The body's own settings.
    pub motor: &'a Motor,
    /// The level.
    pub solids: Solids<'a>,
    /// Other bodies nearby.
    pub neighbours: &'a [Neighbour],
    /// The height of the body that is being moved.
    pub(super) height: f32,
}

impl<'a> Surroundings<'a> {
    pub(crate) fn new(motor: &'a Motor, solids: Solids<'a>, neighbours: &'a [Neighbour]) -> Self {
        Self { motor, solids, neighbours, height: *motor.height }
    }

    /// The same with nobody else about.
    pub fn alone(self) -> Self {
        Self { neighbours: &[], ..self }
    }

    pub(super) fn capsule(&self, feet: Vec3) -> Capsule {
        self.motor.capsule_of(feet, self.height)
    }
}
