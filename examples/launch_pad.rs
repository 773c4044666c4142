//! A new piece: a pad that throws whoever steps on it into the air, and sets other pieces off.

use fyrox::script::ScriptTrait;
use traceur::{
    Event, LevelPiece, PieceContext, PieceOutputs, PieceSetup, Request, SignalKind, Switchable, Traceur, Wire,
    math::{Vec3, forward},
    settings::prelude::*,
};

choices! {
    /// Which way a pad throws.
    pub enum Throw("0b6f1c52-93d4-4f0e-8a57-6c2e9d1b7a47") {
        #[default]
        Upward,
        /// Up, and the way that it faces.
        Forward,
    }
}

settings! {
    /// Throws whoever is in its sensor.
    pub struct LaunchPad("0b6f1c52-93d4-4f0e-8a57-6c2e9d1b7a46") {
        /// Which way.
        throws: Throw = Throw::Upward,
        /// In metres a second.
        #[reflect(min_value = 1.0, max_value = 50.0)]
        speed: f32 = 10.0,
        /// Seconds from one launch to the next.
        #[reflect(min_value = 0.1, max_value = 60.0)]
        cooldown: f32 = 3.0,
        /// What it sets off with each launch.
        on_launch: Vec<Wire> = Vec::new(),
    }
}

impl ScriptTrait for LaunchPad {}

impl LevelPiece for LaunchPad {
    const HEEDS_SIGNALS: bool = true;
    /// With the seconds until it is ready again.
    type State = Switchable<f32>;

    fn step(&self, state: &mut Self::State, context: &mut PieceContext) {
        state.own = (state.own - context.dt).max(0.0);
        if state.own > 0.0 || !state.is_on(true) {
            return;
        }
        if let Some(visitor) = context.visitors("").first() {
            let lean = if *self.throws == Throw::Forward { forward(context.yaw()) } else { Vec3::zeros() };
            context.ask(visitor.node, Request::AddVelocity((Vec3::y() + lean).normalize() * *self.speed));
            context.send(&self.on_launch);
            state.own = *self.cooldown;
        }
    }

    fn on_signal(&self, state: &mut Self::State, signal: SignalKind) {
        state.switch(signal, true);
    }

    fn outputs(&self, state: &Self::State, outputs: &mut PieceOutputs) {
        outputs.show(state.is_on(true));
    }

    fn faults(&self, setup: &PieceSetup) -> Vec<String> {
        setup.need_sensor()
    }
}

fn main() {
    let mut game = playground::Playground::new(|context| Traceur::register_piece::<LaunchPad>(context, "Launch Pad"));
    let (player, pad) = (game.spawn("player", [0.0; 3]), game.add_box(Vec3::zeros(), Vec3::repeat(1.0), true));
    game.graph()[pad].add_script(LaunchPad::default());
    game.play(0.5);
    assert!(game.status(player).position.y > 2.0);
    let events = game.play(2.0);
    println!("{events:?}");
    assert_eq!(events.iter().filter(|(_, event)| matches!(event, Event::Landed(_))).count(), 1);
}
