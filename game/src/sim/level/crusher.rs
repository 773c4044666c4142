//! Makes a body deadly that something other than the kit drives.

use super::volume;
use crate::{
    settings::prelude::*,
    sim::character::{CharacterEvent, Event},
};
use fyrox::{
    graph::SceneGraph,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

settings! {
    /// Put on a body that an animation, a velocity or a script of yours moves, and it kills whomever it leaves no room.
    pub struct Crusher("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b77a") {
        /// Clear this and they leave unhurt by the nearest way out.
        enabled: bool = true,
    }
}

impl ScriptTrait for Crusher {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        context.message_dispatcher.subscribe_to::<CharacterEvent>(context.handle);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, context: &mut ScriptMessageContext) -> GameResult {
        let graph = &mut context.scene.graph;
        if let Some(&CharacterEvent { character, event: Event::Squeezed(collider), .. }) = message.downcast_ref()
            && *self.enabled
            && graph.is_valid_handle(collider)
            && graph.find_up(collider, &mut |above| above.handle() == context.handle).is_some()
            && let Some(victim) = volume::character_mut(graph, character)
        {
            victim.set_health(0);
        }
        Ok(())
    }
}
