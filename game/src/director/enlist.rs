//! The character scripts' hooks into the engine. They are here, and not beside their settings,
//! because each hands its node to the director.

use super::Director;
use crate::{
    actor::{Alert, Character, Damage, Order},
    animation::Animator,
    combat::Melee,
    enemy::Enemy,
    motor::Motor,
    player::Player,
    vault::Vaulter,
};
use fyrox::{
    event::Event,
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

/// Hands the node to the scene's director, and adds a director if there is none.
fn enlist(context: &mut ScriptContext) {
    let graph = &mut context.scene.graph;
    // A director is usually a child of the root, and a crowd should not each search the whole scene for it.
    let likely = graph[graph.root()].children().iter().rev().map(|&child| (child, &graph[child]));
    let found =
        likely.chain(graph.pair_iter()).find(|(_, node)| node.has_script::<Director>() && node.is_globally_enabled());
    let director = found.map(|(handle, _)| handle).unwrap_or_else(|| {
        PivotBuilder::new(BaseBuilder::new().with_name("Director").with_script(Director::default()))
            .build(graph)
            .to_base()
    });
    if let Some(Director { cast, .. }) = graph[director].try_get_script_mut()
        && !cast.newcomers.contains(&context.handle)
        && cast.actors.iter().all(|actor| actor.node != context.handle)
    {
        cast.newcomers.push(context.handle);
    }
}

/// The Character script speaks for its node. Without one the director still has faults to report.
fn enlist_if_alone(context: &mut ScriptContext) {
    if !context.scene.graph[context.handle].has_script::<Character>() {
        enlist(context);
    }
}

impl ScriptTrait for Character {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        context.message_dispatcher.subscribe_to::<Damage>(context.handle);
        context.message_dispatcher.subscribe_to::<Alert>(context.handle);
        enlist(context);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, _: &mut ScriptMessageContext) -> GameResult {
        if let Some(&damage) = message.downcast_ref::<Damage>() {
            self.damage(damage);
        } else if let Some(&alert) = message.downcast_ref::<Alert>() {
            self.orders.push(Order::Alert(alert));
        }
        Ok(())
    }
}

impl ScriptTrait for Player {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        enlist_if_alone(context);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.follow_read_input(context);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, context: &mut ScriptContext) -> GameResult {
        let was_moving = self.holds_keys();
        self.read_event(event, context);
        if (was_moving || self.holds_keys())
            && let Some(character) = context.scene.graph[context.handle].try_get_script_mut()
        {
            self.write_intent(character);
        }
        Ok(())
    }
}

macro_rules! settings_only {
    ($($script:ty),*) => {$(
        impl ScriptTrait for $script {
            fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
                enlist_if_alone(context);
                Ok(())
            }
        }
    )*};
}
settings_only!(Motor, Animator, Vaulter, Enemy, Melee);
