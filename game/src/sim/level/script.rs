//! The hooks into the engine that all the kit's pieces share.

use super::{LevelEvent, Signal, SignalKind, memory::Memory, volume};
use crate::{
    engine::{director::Director, scripts::LevelPiece},
    sim::character::{CharacterEvent, Event},
};
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

/// What is particular to one kind of piece.
pub(super) trait Behaviour: LevelPiece {
    type Own: Clone + Default;

    fn memory(&mut self) -> &mut Memory<Self::Own>;

    fn start(&mut self, _context: &mut ScriptContext) {}

    /// It must send no signal in answer, or two pieces could keep each other from ever ending a tick.
    fn heed(&mut self, _signal: SignalKind) {}

    fn notice(&mut self, _event: LevelEvent, _context: &ScriptMessageContext) {}

    /// `left` is its state until now, if it has just gone back to a checkpoint's.
    fn tick(&mut self, context: &mut ScriptContext, dt: f32, left: Option<Self::Own>);
}

pub(super) fn start(piece: &mut impl Behaviour, context: &mut ScriptContext) {
    piece.check_settings(&context.scene.graph, context.handle);
    context.message_dispatcher.subscribe_to::<Signal>(context.handle);
    context.message_dispatcher.subscribe_to::<LevelEvent>(context.handle);
    context.message_dispatcher.subscribe_to::<CharacterEvent>(context.handle);
    piece.start(context);
}

pub(super) fn hear(piece: &mut impl Behaviour, message: &dyn ScriptMessagePayload, context: &ScriptMessageContext) {
    let (graph, node) = (&context.scene.graph, context.handle);
    if let Some(&CharacterEvent { character, event: Event::Entered(sensor), .. }) = message.downcast_ref() {
        piece.memory().arrivals.extend(volume::sensors(graph, node).any(|own| own == sensor).then_some(character));
    } else if let Some(signal) = message.downcast_ref::<Signal>().filter(|signal| signal.target == node) {
        piece.heed(signal.kind);
    } else if let Some(&event) = message.downcast_ref::<LevelEvent>() {
        piece.memory().hear(event);
        piece.notice(event, context);
    }
}

pub(super) fn update(piece: &mut impl Behaviour, context: &mut ScriptContext) {
    let dt = Director::game_time(&context.scene.graph, context.dt);
    if dt > 0.0 {
        let left = piece.memory().catch_up();
        piece.tick(context, dt, left);
        piece.memory().arrivals.clear();
    }
}

/// Makes a script of a type that has a [`Behaviour`].
macro_rules! piece_script {
    ($piece:ty) => {
        impl fyrox::script::ScriptTrait for $piece {
            fn on_start(&mut self, context: &mut fyrox::script::ScriptContext) -> fyrox::plugin::error::GameResult {
                super::script::start(self, context);
                Ok(())
            }

            fn on_message(
                &mut self,
                message: &mut dyn fyrox::script::ScriptMessagePayload,
                context: &mut fyrox::script::ScriptMessageContext,
            ) -> fyrox::plugin::error::GameResult {
                super::script::hear(self, message, context);
                Ok(())
            }

            fn on_update(&mut self, context: &mut fyrox::script::ScriptContext) -> fyrox::plugin::error::GameResult {
                super::script::update(self, context);
                Ok(())
            }
        }
    };
}
pub(super) use piece_script;
