//! Writes everything in `data/` but the scenarios: the mannequin, its clips, the materials, the sounds, the
//! prefabs and the demo scenes. The same source gives the same bytes.

mod clips;
mod curve;
mod glb;
mod install;
mod lettering;
mod mannequin;
mod materials;
mod numbering;
mod props;
mod scenes;
mod shape;
mod sounds;
mod strips;
mod workshop;

pub use install::{Manifest, install};
pub use scenes::{Cue, rooftop_cues};
pub use strips::draw_strips;
pub use workshop::Files;

use workshop::Workshop;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Generates every file, by its path from the project's root.
pub fn generate() -> Outcome<Files> {
    let mut workshop = Workshop::new()?;
    materials::write(&mut workshop)?;
    sounds::write(&mut workshop)?;
    mannequin::write(&mut workshop)?;
    scenes::write(&mut workshop)?;
    Ok(workshop.files)
}
