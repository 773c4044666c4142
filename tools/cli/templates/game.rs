//! Your game's own scripts. The editor and the game both load this plugin.

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{Plugin, PluginRegistrationContext, error::GameResult},
};

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Game;

impl Plugin for Game {
    fn register(&self, _context: PluginRegistrationContext) -> GameResult {
        // Add each script here: _context.serialization_context.script_constructors.add::<MyScript>("My Script");
        // and each move: traceur::Traceur::register_move::<Dash>(_context.serialization_context, "Dash");
        Ok(())
    }
}
