//! A character's controller, with its type hidden.

use super::{ControlContext, Controller};
use crate::{
    data::Packed,
    shared::Shared,
    sim::{
        character::{Commands, EnemyStatus, Event, Impact, Pawn},
        moves::framework::{Moves, World},
    },
};
use std::{any::Any, fmt::Debug};

#[derive(Clone, Debug)]
pub(crate) struct ControllerSlot<C: Controller> {
    pub script: Shared<C>,
    pub state: C::State,
}

pub(crate) trait AnyController: Any + Debug + Send + Sync {
    fn clone_box(&self) -> Box<dyn AnyController>;
    /// A copy that is as it would be on taking over a character with this seed.
    fn started(&self, seed: u64) -> Box<dyn AnyController>;
    fn navigates(&self) -> bool;
    /// Takes the state of a slot of the same type.
    fn take_over(&mut self, other: &dyn AnyController);
    fn decide(&mut self, context: &mut ControlContext) -> Commands;
    fn hear(&mut self, event: &Event, pawn: &mut Pawn);
    fn receive(&mut self, pawn: &Pawn, impact: &mut Impact);
    fn kind(&self) -> &str;
    fn status(&self) -> Option<EnemyStatus>;
    fn explain(&self, pawn: &Pawn, moves: &Moves, world: &World) -> Option<String>;
    fn save(&self) -> Result<Packed, String>;
    /// With nothing saved, it starts afresh.
    fn restore(&mut self, saved: Option<&Packed>, seed: u64) -> Result<(), String>;
}

impl Clone for Box<dyn AnyController> {
    fn clone(&self) -> Self {
        self.clone_box()
    }
}

impl dyn AnyController {
    pub fn of_type<C: Controller>(&self) -> Option<&ControllerSlot<C>> {
        (self as &dyn Any).downcast_ref()
    }
}

impl<C: Controller> AnyController for ControllerSlot<C> {
    fn clone_box(&self) -> Box<dyn AnyController> {
        Box::new(self.clone())
    }

    fn started(&self, seed: u64) -> Box<dyn AnyController> {
        Box::new(Self { script: self.script.clone(), state: self.script.start(seed) })
    }

    fn navigates(&self) -> bool {
        C::NAVIGATES
    }

    fn take_over(&mut self, other: &dyn AnyController) {
        if let Some(other) = other.of_type::<C>() {
            self.state = other.state.clone();
        }
    }

    fn decide(&mut self, context: &mut ControlContext) -> Commands {
        self.script.decide(&mut self.state, context)
    }

    fn hear(&mut self, event: &Event, pawn: &mut Pawn) {
        self.script.hear(&mut self.state, event, pawn);
    }

    fn receive(&mut self, pawn: &Pawn, impact: &mut Impact) {
        self.script.receive(&mut self.state, pawn, impact);
    }

    fn kind(&self) -> &str {
        self.script.kind()
    }

    fn status(&self) -> Option<EnemyStatus> {
        self.script.status(&self.state)
    }

    fn explain(&self, pawn: &Pawn, moves: &Moves, world: &World) -> Option<String> {
        self.script.explain(&self.state, pawn, moves, world)
    }

    fn save(&self) -> Result<Packed, String> {
        Packed::of(&self.state)
    }

    fn restore(&mut self, saved: Option<&Packed>, seed: u64) -> Result<(), String> {
        self.state = saved.map_or_else(|| Ok(self.script.start(seed)), Packed::unpack)?;
        Ok(())
    }
}
