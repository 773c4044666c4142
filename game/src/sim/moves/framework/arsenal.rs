//! The weapon prefabs that a character carries.

use crate::{math::Isometry, settings::prelude::*, shared::Shared, sim::motor::Motor};
use fyrox::{
    resource::model::ModelResource,
    script::{Script, ScriptTrait},
};

settings! {
    /// Gives a character weapons that are prefabs. It holds one at a time in its right hand, and needs no camera for that.
    pub struct Arsenal("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7d0") {
        /// Prefabs whose root has a Weapon or a Blade script. Each points along +Z from its grip. It starts with the first.
        weapons: Vec<Option<ModelResource>> = Vec::new(),
    }
}

/// One of an [`Arsenal`]'s prefabs.
#[derive(Clone, Debug)]
pub struct WeaponPrefab {
    /// Its root's name.
    pub name: String,
    /// Where the left fist goes, as seen from the right, if it takes both hands.
    pub second_grip: Option<Isometry>,
    pub(crate) resource: Shared<ModelResource>,
    /// Those of its root, in range.
    pub(crate) scripts: Shared<Vec<Script>>,
}

impl WeaponPrefab {
    /// The scale at which one with some motor holds it.
    pub fn scale_for(motor: &Motor) -> f32 {
        const MADE_FOR: f32 = 1.8;
        *motor.height / MADE_FOR
    }

    /// A script of its root, which may be one of your own.
    pub fn script<T: ScriptTrait>(&self) -> Option<&T> {
        self.scripts.iter().find_map(|script| script.cast())
    }
}
