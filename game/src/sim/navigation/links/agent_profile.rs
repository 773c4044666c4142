//! Whom links are found for.

use crate::{
    data::Name,
    shared::Shared,
    sim::{
        Id,
        character::{Pawn, Roster},
        clips::Rig,
        collision::Solids,
        motor::{Body, Motor, Surroundings},
        moves::framework::{Moves, World},
    },
};
use serde::{Deserialize, Serialize};

/// A stand-in for all the characters of one size: the fastest one's motor, and everyone's moves that make links.
#[derive(Clone, Debug)]
pub struct AgentProfile {
    pub(crate) motor: Shared<Motor>,
    pub(crate) rig: Option<Rig>,
    pub(crate) moves: Moves,
    pub(crate) abilities: Abilities,
}

/// What tells one profile from another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Abilities {
    speed: f32,
    jump_height: f32,
    /// Each move's name, and a hash of its settings.
    moves: Vec<(String, u64)>,
}

impl Abilities {
    pub fn new(motor: &Motor, moves: impl Iterator<Item = (Name, u64)>) -> Self {
        let moves = moves.map(|(name, settings)| (name.to_owned(), settings)).collect();
        Self { speed: *motor.run_speed, jump_height: *motor.jump_height, moves }
    }

    /// Whether links that were found for these are all that the others need.
    pub(crate) fn covers(&self, others: &Self) -> bool {
        self.speed >= others.speed
            && self.jump_height >= others.jump_height
            && others.moves.iter().all(|own| self.moves.contains(own))
    }
}

impl AgentProfile {
    /// Lends it a body and a world in which it is alone.
    pub(super) fn alone<T>(&self, solids: Solids, work: impl FnOnce(&mut Pawn, &World) -> T) -> T {
        let around = Surroundings::new(&self.motor, solids);
        let world = World { around, rig: self.rig.as_ref(), roster: &Roster::default() };
        work(&mut Pawn::new(Id::NONE, Body::at(Default::default(), 0.0), 1, 0), &world)
    }
}
