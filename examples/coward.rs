//! An AI of one's own: it runs for its hideout when it is hurt, and jumps for joy when it gets there.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use traceur::{Commands, ControlContext, Controller, Event, LinkKinds, NavAgent, Pawn, Press, Traceur, math::Vec3};

/// Takes over a character, and flees.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b6f1c52-93d4-4f0e-8a57-6c2e9d1b7a43")]
#[visit(optional)]
pub struct Coward {
    /// Where it runs to.
    pub hideout: Vec3,
}

impl ScriptTrait for Coward {}

impl Controller for Coward {
    type State = NavAgent;

    fn start(&self, _seed: u64) -> NavAgent {
        NavAgent::default()
    }

    fn hear(&self, agent: &mut NavAgent, event: &Event, _: &mut Pawn) {
        if let Event::Damaged(_) = event {
            agent.go_to(Some(self.hideout), 3.5, 0.0);
        }
    }

    fn decide(&self, agent: &mut NavAgent, context: &mut ControlContext) -> Commands {
        let mut commands = context.steer(agent, &LinkKinds::default());
        if agent.outcome(context.pawn.body.position) == Some(true) {
            agent.go_to(None, 0.0, 0.0);
            commands.presses.push(Press::Jump);
        }
        commands
    }
}

fn main() {
    let mut game = playground::Playground::new(|context| Traceur::register_controller::<Coward>(context, "Coward"));
    game.add_box(Vec3::new(0.0, 0.5, 3.0), Vec3::new(30.0, 1.0, 0.3), false);
    let (wrath, hideout) = (game.spawn("wrath", [0.0; 3]), Vec3::new(4.0, 0.0, 8.0));
    // It comes after the Enemy script, and so is the one in charge.
    game.graph()[wrath].add_script(Coward { hideout });
    game.play(1.0);
    game.character(wrath).set_health(50);
    let events = game.play(6.0);
    let did = |action| {
        events
            .iter()
            .any(|heard| matches!(*heard, (who, Event::ActionStarted(name, _)) if who == wrath && name == action))
    };
    assert!(did("vault") && did("jump") && (game.status(wrath).position - hideout).norm() < 0.5, "{events:?}");
    println!("It vaulted the fence, and is hiding at {:?}", game.status(wrath).position);
}
