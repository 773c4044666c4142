//! A new move: a burst of speed straight ahead, with a cooldown.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use serde::{Deserialize, Serialize};
use traceur::{
    Action, Cue, Drive, Move, MoveMut, MoveRef, Press, Progress, Refused, Start, Traceur, World, math::forward,
};

/// Lets a character dash.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b6f1c52-93d4-4f0e-8a57-6c2e9d1b7a42")]
#[visit(optional)]
pub struct Dash {
    /// Metres a second.
    #[reflect(min_value = 1.0, max_value = 50.0)]
    pub speed: f32,
    /// Seconds from one dash to the next.
    #[reflect(min_value = 0.0, max_value = 60.0)]
    pub cooldown: f32,
}

impl Default for Dash {
    fn default() -> Self {
        Self { speed: 15.0, cooldown: 1.0 }
    }
}

impl ScriptTrait for Dash {}

impl Move for Dash {
    const NAME: &'static str = "dash";
    type Assets = ();
    /// Seconds until it is ready again.
    type State = f32;
    type Action = Dashing;

    fn makes_links(&self, _: &()) -> bool {
        true
    }

    fn update(&self, me: MoveMut<Self>, dt: f32) {
        *me.state -= dt;
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, _: &World) -> Start<Dashing> {
        if !cue.asks_for::<Self>() {
            Start::Pass
        } else if me.pawn.is_busy() {
            Start::Wait
        } else if *me.state > 0.0 {
            Start::Refuse(Refused::new("cooling", format!("The dash is ready in {:.1} s", me.state)))
        } else {
            Start::Begin(Dashing { seconds_left: 0.2 })
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dashing {
    seconds_left: f32,
}

impl Action<Dash> for Dashing {
    fn step(&mut self, me: MoveMut<Dash>, world: &World, dt: f32) -> Progress {
        let body = &mut me.pawn.body;
        body.velocity = forward(body.yaw) * me.script.speed;
        body.step(world.around, Drive::new(body.velocity, None), dt);
        self.seconds_left -= dt;
        if self.seconds_left > 0.0 { Progress::Going } else { Progress::Done }
    }

    fn finish(self, me: MoveMut<Dash>, _: traceur::Outcome) {
        me.pawn.body.velocity *= 0.2;
        *me.state = me.script.cooldown;
    }
}

fn main() {
    let mut game = playground::Playground::new(|context| Traceur::register_move::<Dash>(context, "Dash"));
    let player = game.spawn("player", [0.0; 3]);
    game.graph()[player].add_script(Dash::default());
    for _ in 0..2 {
        game.character(player).press(Press::Move(Dash::NAME));
        println!("{:?}", game.play(0.5));
    }
    let distance = game.status(player).position.z;
    assert!((3.0..3.6).contains(&distance), "one dash, and not two, took it {distance} m");
}
