use super::Motor;
use crate::world::{Neighbour, Solids};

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
}

impl Surroundings<'_> {
    /// The same with nobody else about.
    pub fn alone(self) -> Self {
        Self { neighbours: &[], ..self }
    }
}
