//! A healing pickup: a script on a stock sensor collider.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use traceur::{Character, CharacterEvent, Event, math::Vec3};

/// Heals the first character that touches it.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b6f1c52-93d4-4f0e-8a57-6c2e9d1b7a44")]
#[visit(optional)]
pub struct Medkit {
    /// Points of health.
    pub amount: u32,
}

impl ScriptTrait for Medkit {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        context.message_dispatcher.subscribe_to::<CharacterEvent>(context.handle);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, context: &mut ScriptMessageContext) -> GameResult {
        let graph = &mut context.scene.graph;
        if let Some(heard) = message.downcast_ref::<CharacterEvent>()
            && heard.event == Event::Entered(context.handle)
            && let Some(character) = graph.try_get_node_mut(heard.character)?.try_get_script_mut::<Character>()
        {
            character.heal(self.amount);
            graph.remove_node(graph[context.handle].parent());
        }
        Ok(())
    }
}

fn main() {
    let mut game = playground::Playground::new(|context| _ = context.script_constructors.add::<Medkit>("Medkit"));
    let (player, sensor) =
        (game.spawn("player", [0.0; 3]), game.add_box(Vec3::new(0.0, 0.3, 4.0), Vec3::repeat(0.4), true));
    game.graph()[sensor].add_script(Medkit { amount: 25 });
    game.character(player).set_health(40);
    game.character(player).intent.movement = Vec3::z();
    println!("{:?}", game.play(2.0));
    assert!(game.status(player).health == 65 && !game.graph().is_valid_handle(sensor));
}
