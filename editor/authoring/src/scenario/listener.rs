//! Hears a scene's messages the way game code does.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use traceur::{CharacterEvent, LevelEvent, Signal};

#[derive(Clone, Debug, Default)]
pub(super) struct Heard {
    pub events: Vec<CharacterEvent>,
    pub signals: Vec<Signal>,
    pub level_events: Vec<LevelEvent>,
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7f0")]
pub(super) struct Listener {
    pub ticks: u32,
    #[visit(skip)]
    #[reflect(hidden)]
    pub heard: Heard,
}

impl ScriptTrait for Listener {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        context.message_dispatcher.subscribe_to::<CharacterEvent>(context.handle);
        context.message_dispatcher.subscribe_to::<Signal>(context.handle);
        context.message_dispatcher.subscribe_to::<LevelEvent>(context.handle);
        Ok(())
    }

    fn on_update(&mut self, _: &mut ScriptContext) -> GameResult {
        self.ticks += 1;
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, _: &mut ScriptMessageContext) -> GameResult {
        self.heard.events.extend(message.downcast_ref::<CharacterEvent>().cloned());
        self.heard.signals.extend(message.downcast_ref::<Signal>());
        self.heard.level_events.extend(message.downcast_ref::<LevelEvent>());
        Ok(())
    }
}
