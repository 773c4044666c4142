//! The `traceur` command with a game's own scripts. `traceur new` sets this up as `cargo traceur`.

#[allow(dead_code, reason = "its own `main` is not used here")]
mod dash;

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{Plugin, PluginRegistrationContext, error::GameResult},
};

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
struct Game;

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        traceur::Traceur::register_move::<dash::Dash>(context.serialization_context, "Dash");
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    traceur_cli::main_with::<Game>()
}
