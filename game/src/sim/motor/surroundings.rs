use super::Motor;
use crate::{
    math::Vec3,
    sim::collision::{
        Neighbour, NeighbourGrid, Neighbours, Solids,
        shapes::{Capsule, Hit},
    },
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
    /// All bodies, and its own index among them.
    pub(super) crowd: Option<(&'a NeighbourGrid, usize)>,
    /// The height of the body that is being moved.
    pub(super) height: f32,
}

impl<'a> Surroundings<'a> {
    /// With nobody else about.
    pub(crate) fn new(motor: &'a Motor, solids: Solids<'a>) -> Self {
        Self { motor, solids, neighbours: &[], crowd: None, height: *motor.height }
    }

    /// The same for the body at an index of a crowd.
    pub(crate) fn among(self, neighbours: &'a [Neighbour], grid: &'a NeighbourGrid, index: usize) -> Self {
        Self { neighbours, crowd: Some((grid, index)), ..self }
    }

    /// The same with nobody else about.
    pub fn alone(self) -> Self {
        Self { neighbours: &[], crowd: None, ..self }
    }

    /// The other bodies that are nearest to any place.
    pub(crate) fn bodies_round(&self, place: Vec3) -> Neighbours {
        self.crowd.map(|(grid, index)| grid.find(index, place)).unwrap_or_default()
    }

    pub(super) fn capsule(&self, feet: Vec3) -> Capsule {
        self.motor.capsule_of(feet, self.height)
    }

    /// Sweeps the body from an offset beyond a place.
    pub(super) fn sweeping(&self, feet: Vec3) -> impl Fn(Vec3, Vec3, f32) -> Option<Hit> {
        move |offset, direction, length| self.solids.slide(self.capsule(feet + offset), direction, length)
    }
}
