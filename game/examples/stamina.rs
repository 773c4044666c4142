//! A script that listens to a character's events, and vetoes its vaults while it is out of breath.
//! It goes beside the Character script.

use fyrox::{
    core::{log::Log, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    engine::SerializationContext,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use traceur::{Character, CharacterEvent, Event};

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b6f1c52-93d4-4f0e-8a57-6c2e9d1b7a40")]
#[visit(optional)]
pub struct Stamina {
    /// Seconds until it has all its breath back.
    fatigue: f32,
}

impl ScriptTrait for Stamina {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        context.message_dispatcher.subscribe_to::<CharacterEvent>(context.handle);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, context: &mut ScriptMessageContext) -> GameResult {
        let heard = message.downcast_ref::<CharacterEvent>().filter(|heard| heard.character == context.handle);
        match heard.map(|heard| &heard.event) {
            Some(Event::ActionStarted("vault" | "mantle", _)) => self.fatigue += 3.0,
            Some(Event::VaultRefused { message, .. }) => Log::info(message),
            _ => {}
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.fatigue = (self.fatigue - context.dt).max(0.0);
        if let Some(character) = context.scene.graph[context.handle].try_get_script_mut::<Character>() {
            if self.fatigue > 4.0 { character.veto_move("vault", "stamina") } else { character.lift_veto("stamina") }
        }
        Ok(())
    }
}

/// A game does this in its plugin's `register`, with the context that it is given there.
fn main() {
    SerializationContext::new().script_constructors.add::<Stamina>("Stamina");
}
