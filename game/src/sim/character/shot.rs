//! A shot or a projectile, as it leaves a weapon.

use crate::{math::Vec3, shared::Shared};
use fyrox::{core::color::Color, resource::model::ModelResource};
use serde::{Deserialize, Serialize};

/// What [`Pawn::shoot`](crate::Pawn::shoot) sends off. It passes through the shooter's own team.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shot {
    /// Where it starts.
    pub origin: Vec3,
    /// The way that it goes, as a unit vector.
    pub direction: Vec3,
    /// If it is aimed from beside the shooter: the shooter's eyes. A solid between those and what it hits stops it too.
    pub eyes: Option<Vec3>,
    /// How far it goes, in metres.
    pub range: f32,
    /// In metres a second. At 0 it gets there at once.
    pub speed: f32,
    /// How fast a projectile drops, in metres a second squared.
    pub gravity: f32,
    /// Points of health.
    pub damage: u32,
    /// What that is multiplied by for the head, and for a limb. With none it hits the victim's capsule, and not its body.
    pub zones: Option<[f32; 2]>,
    /// The force of its [blow](crate::Blow). It pushes a loose body in proportion.
    pub force: f32,
    /// If this is not 0, it hurts everyone within as many metres of where it lands.
    pub blast_radius: f32,
    #[serde(default)]
    pub(crate) color: [u8; 4],
    #[serde(skip)]
    pub(crate) model: Option<Shared<ModelResource>>,
}

impl Shot {
    /// One that gets there at once, and does the same damage anywhere on a capsule.
    pub fn new(origin: Vec3, direction: Vec3, range: f32, damage: u32) -> Self {
        Self {
            origin,
            direction,
            eyes: None,
            range,
            speed: 0.0,
            gravity: 0.0,
            damage,
            zones: None,
            force: 0.0,
            blast_radius: 0.0,
            color: [0; 4],
            model: None,
        }
    }

    /// Gives a projectile a glowing trail, and perhaps a model that points along its +Z.
    pub fn drawn_as(self, Color { r, g, b, a }: Color, model: Option<ModelResource>) -> Self {
        Self { color: [r, g, b, a], model: model.map(Into::into), ..self }
    }
}
