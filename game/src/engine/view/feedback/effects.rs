use crate::settings::prelude::*;
use fyrox::{core::color::Color, material::MaterialResource, script::ScriptTrait};

settings! {
    /// Draws a glint on a character's weapon before each blow, a trail through it, sparks where the character is hit, a ring
    /// where it blocks, the flash and the tracers of its gun, its blasts, and the dust that it raises.
    pub struct Effects("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7a2") {
        /// What they are drawn with. A scene uses that of its first character for all. Without one there are none.
        material: Option<MaterialResource> = None,
        /// The colour of its trails. Alpha 0 hides them.
        trail: Color = Color::from_rgba(255, 60, 30, 220),
        /// The colour of the glint.
        glint: Color = Color::opaque(255, 160, 20),
        /// The colour of the sparks.
        sparks: Color = Color::opaque(255, 140, 30),
        /// The colour of the dust of slides, skids and landings. Alpha 0 hides it.
        dust: Color = Color::from_rgba(150, 142, 128, 150),
    }
}

impl ScriptTrait for Effects {}
