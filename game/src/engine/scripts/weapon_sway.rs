use crate::{math::Vec3, settings::prelude::*};
use fyrox::script::ScriptTrait;

settings! {
    /// Makes a node below the player's camera a holder, which trails behind turns of the view.
    /// Roll, bob, dip, the aim pose and lowering move its first child.
    pub struct WeaponSway("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b750") {
        /// Scales the sway, roll, bob and dip. At 0 the weapon keeps exactly its rest pose.
        #[reflect(min_value = 0.0, max_value = 4.0, step = 0.05)]
        strength: f32 = 1.0,
        /// Sway to the left and right.
        sideways: SwayAxis = SwayAxis::default(),
        /// Sway up and down.
        vertical: SwayAxis = SwayAxis::default(),
        /// How far it rolls for each 0.1 m of sideways sway, in degrees.
        #[reflect(min_value = -90.0, max_value = 90.0, step = 0.5)]
        roll: f32 = 12.0,
        /// How far it bobs at a full run, in metres.
        #[reflect(min_value = 0.0, max_value = 0.2, step = 0.001)]
        bob: f32 = 0.012,
        /// How far it dips after a hard landing, in metres.
        #[reflect(min_value = 0.0, max_value = 0.5, step = 0.005)]
        landing_dip: f32 = 0.05,
        /// How far aiming moves it, in metres left, up and forward.
        aim_offset: Vec3 = Vec3::zeros(),
        /// How far it is lowered during a vault, in metres.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
        lowering: f32 = 0.14,
    }
}

settings! {
    /// Sway along one axis.
    pub struct SwayAxis("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b751") {
        /// The offset that a steady turn of 360 degrees a second leads to, in metres.
        #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
        amount: f32 = 0.1,
        /// How quickly it gets there and returns, per second.
        #[reflect(min_value = 0.1, max_value = 100.0, step = 0.1)]
        rate: f32 = 3.0,
        /// The largest offset from the hip, in metres.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
        hip_limit: f32 = 0.1,
        /// The largest offset while aiming, in metres.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.005)]
        aim_limit: f32 = 0.02,
    }
}

impl ScriptTrait for WeaponSway {}
