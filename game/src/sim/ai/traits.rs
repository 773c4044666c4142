//! The seam for whatever decides what a character does.

use super::ControlContext;
use crate::{
    data::Data,
    sim::{
        Fault,
        character::{Commands, EnemyStatus, Event, Impact, Pawn},
        moves::framework::{Loader, Moves, World},
    },
};
use std::fmt::Debug;

/// Decides what a character wants: the keys, an enemy's brain, your own AI.
///
/// A controller is a script on the character's node, added to the engine with
/// [`Traceur::register_controller`](crate::Traceur::register_controller). The last one on the node is in charge, so
/// adding one takes a character over, and removing it gives the character back.
pub trait Controller: Clone + Debug + Send + 'static {
    /// What it remembers, or `()`.
    type State: Data;
    /// Whether it needs the navmesh, which is then loaded or baked.
    const NAVIGATES: bool = true;

    /// Its state as it takes over. `seed` is the character's own, for random choices that are to repeat.
    fn start(&self, seed: u64) -> Self::State;

    /// Says what it wants in this step. It is not asked while the character is dead.
    fn decide(&self, state: &mut Self::State, context: &mut ControlContext) -> Commands;

    /// Learns of each of its character's events as it happens, orders and damage among them.
    fn hear(&self, _state: &mut Self::State, _event: &Event, _pawn: &mut Pawn) {}

    /// Changes or cancels any damage that its character is about to take, after the character's moves have.
    fn receive(&self, _state: &mut Self::State, _pawn: &Pawn, _impact: &mut Impact) {}

    /// The name by which a [`NavArea`](crate::NavArea) knows those like it.
    fn kind(&self) -> &str {
        ""
    }

    /// What [`Status::enemy`](crate::Status::enemy), the HUD and the trace are to show.
    fn status(&self, _state: &Self::State) -> Option<EnemyStatus> {
        None
    }

    /// Why it does what it does, in a sentence, for Rewind and [`Questions::why`](crate::Questions::why).
    fn explain(&self, _state: &Self::State, _pawn: &Pawn, _moves: &Moves, _world: &World) -> Option<String> {
        None
    }

    /// What is wrong with its settings, for Problems, the check and the log.
    fn fault(&self, _loader: &Loader) -> Option<Fault> {
        None
    }
}
