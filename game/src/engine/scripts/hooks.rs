//! The character scripts' hooks into the engine. They are here, and not beside their settings,
//! because each hands its node to the director.

use super::Player;
use crate::{
    engine::director::Director,
    sim::{
        ai::enemy::Enemy,
        character::{Alert, Character, Damage, Request},
        clips::Animator,
        motor::Motor,
        moves::{
            Stagger,
            climb::{Catch, hang::Hang, ladder::LadderClimb},
            low::{Crouch, Roll, slide::Slide},
            melee::Melee,
            vault::{ClimbOver, VaultDown, Vaulter},
        },
        navigation::{
            links::{NavLink, NoLinks},
            path::NavmeshBake,
        },
    },
};
use fyrox::{
    event::Event,
    plugin::error::GameResult,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

/// Hands the node to the scene's Director, and adds one if there is none.
fn register(context: &mut ScriptContext) {
    let graph = &mut context.scene.graph;
    let director = Director::find(graph).unwrap_or_else(|| {
        PivotBuilder::new(BaseBuilder::new().with_name("Director").with_script(Director::default()))
            .build(graph)
            .to_base()
    });
    if let Some(Director { game, .. }) = graph[director].try_get_script_mut() {
        game.characters.newcomers.push(context.handle);
    }
}

/// The Character script speaks for its node. Without one the Director still has faults to report.
fn register_if_alone(context: &mut ScriptContext) {
    if !context.scene.graph[context.handle].has_script::<Character>() {
        register(context);
    }
}

impl ScriptTrait for Character {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        context.message_dispatcher.subscribe_to::<Damage>(context.handle);
        context.message_dispatcher.subscribe_to::<Alert>(context.handle);
        register(context);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, _: &mut ScriptMessageContext) -> GameResult {
        if let Some(&damage) = message.downcast_ref::<Damage>() {
            self.damage(damage);
        } else if let Some(&alert) = message.downcast_ref::<Alert>() {
            self.ask(Request::Alert(alert));
        }
        Ok(())
    }
}

impl ScriptTrait for Player {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        register_if_alone(context);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.update_input(context);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, context: &mut ScriptContext) -> GameResult {
        self.read_event(event, context);
        Ok(())
    }
}

/// One that is added while the game runs need not wait to be found.
fn note_marker(context: &mut ScriptContext) {
    let graph = &mut context.scene.graph;
    if let Some(Director { game, .. }) = Director::find(graph).and_then(|director| graph[director].try_get_script_mut())
    {
        game.characters.index.note_marker(context.handle);
    }
}

macro_rules! on_start {
    ($start:ident: $($script:ty),*) => {$(
        impl ScriptTrait for $script {
            fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
                $start(context);
                Ok(())
            }
        }
    )*};
}
on_start!(register_if_alone: Motor, Animator, Vaulter, Enemy, Melee);
on_start!(register_if_alone: ClimbOver, VaultDown, Catch, Hang, LadderClimb, Slide, Crouch, Roll, Stagger);
on_start!(note_marker: NavLink, NavmeshBake, NoLinks);
