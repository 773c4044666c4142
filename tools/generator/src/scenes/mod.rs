//! The prefabs and the demo scenes.

mod arena;
mod arsenal;
mod characters;
mod course;
mod enemies;
mod lanes;
mod level;
mod obstacles;
mod pieces;
mod rooftops;
mod starter;
mod weapons;
mod yards;

use crate::{Outcome, workshop::Workshop};

pub use rooftops::{Cue, rooftop_cues};

pub fn write(workshop: &mut Workshop) -> Outcome {
    obstacles::write(workshop)?;
    characters::write(workshop)?;
    arsenal::write(workshop)?;
    enemies::write(workshop)?;
    pieces::write(workshop)?;
    starter::write_goal(workshop)?;
    starter::write(workshop)?;
    course::write(workshop)?;
    arena::write(workshop)?;
    rooftops::write(workshop)
}
