use super::VaultMove;
use crate::{
    settings::prelude::*,
    sim::{Fault, moves::framework::Loader},
};

/// A measurement this near its limit counts as on it, so that a wall built to the limit passes.
pub(crate) const TOLERANCE: f32 = 0.002;
pub(super) const INPUT_BUFFER: f32 = 0.15;

settings! {
    /// Lets a character vault any solid collider that fits its limits. It needs an Animator.
    pub struct Vaulter("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b707") {
        /// Vault without a key press when moving toward an obstacle.
        auto_vault: bool = false,
        /// How far ahead of the body's axis the auto vault trigger reaches, in metres.
        #[reflect(min_value = 0.3, max_value = 5.0, step = 0.05)]
        auto_vault_distance: f32 = 1.3,
        /// With Auto Vault on, stride up tops that are higher than a step and too low to vault.
        stride_kerbs: bool = true,
        /// Climb onto tops that are too high or too deep to vault.
        mantle: bool = true,
        /// How long a press waits for a vault or jump to become possible, in seconds.
        #[reflect(display_name = "Input Buffer", min_value = 0.0, max_value = 1.0, step = 0.01)]
        press_memory: f32 = INPUT_BUFFER,
        /// Which obstacles can be vaulted.
        limits: VaultLimits = VaultLimits::default(),
        /// The forward casts that find an obstacle.
        find: FindCasts = FindCasts::default(),
        /// The downward casts that measure its top.
        measure: MeasureCasts = MeasureCasts::default(),
        /// How far past the far edge the character lands, in metres.
        #[reflect(min_value = 0.3, max_value = 5.0, step = 0.05)]
        landing_distance: f32 = 0.8,
        /// How much further it lands from a run of 5 m/s, where there is room, in metres. It needs Carry Speed.
        #[reflect(min_value = 0.0, max_value = 3.0, step = 0.05)]
        running_leap: f32 = 0.5,
        /// Carry a run smoothly through a vault, off the foot that the stride offers. The play rates are then only
        /// for mantles and slow vaults.
        carry_speed: bool = true,
        /// Length of the ray that looks for the landing, in metres.
        #[reflect(min_value = 0.5, max_value = 100.0, step = 0.5)]
        landing_ray_length: f32 = 10.0,
        /// Speed of the clip, as a multiple of its own, before it is fitted to the run-up.
        #[reflect(min_value = 0.1, max_value = 5.0, step = 0.05)]
        play_rate: f32 = 1.2,
        /// The lowest play rate, used where the obstacle stretches the clip most.
        #[reflect(min_value = 0.1, max_value = 5.0, step = 0.05)]
        min_play_rate: f32 = 0.85,
        /// The highest play rate, used after a fast run-up.
        #[reflect(min_value = 0.1, max_value = 5.0, step = 0.05)]
        max_play_rate: f32 = 1.45,
        /// The table of moves. The first that suits the attempt, and fits, is used.
        moves: Vec<VaultMove> = VaultMove::shipped(),
    }
}

settings! {
    /// The envelope of obstacles that can be vaulted.
    pub struct VaultLimits("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b708") {
        /// The farthest that an obstacle can be from the body's axis, in metres.
        #[reflect(min_value = 0.3, max_value = 5.0, step = 0.05)]
        reach: f32 = 1.5,
        /// The lowest top, in metres above the feet.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        min_height: f32 = 0.5,
        /// The highest top, in metres above the feet.
        #[reflect(min_value = 0.1, max_value = 5.0, step = 0.05)]
        max_height: f32 = 1.3,
        /// The highest top that it mantles onto, in metres above the feet.
        #[reflect(min_value = 0.1, max_value = 5.0, step = 0.05)]
        max_mantle_height: f32 = 2.25,
        /// The deepest top, in metres along the path.
        #[reflect(min_value = 0.01, max_value = 5.0, step = 0.05)]
        max_depth: f32 = 1.2,
        /// The most that the path can differ from square to the face, in degrees.
        #[reflect(min_value = 0.0, max_value = 80.0, step = 1.0)]
        max_angle: f32 = 50.0,
        /// The steepest top, in degrees.
        #[reflect(min_value = 0.0, max_value = 80.0, step = 1.0)]
        max_top_slope: f32 = 35.0,
        /// The most that the landing can be above or below the feet, in metres.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        max_landing_height: f32 = 0.5,
    }
}

settings! {
    /// A stack of spheres cast forward. The lowest just clears the motor's step height.
    pub struct FindCasts("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b709") {
        /// How many there are. The highest must clear the highest top.
        #[reflect(min_value = 2.0, max_value = 64.0)]
        count: u32 = 14,
        /// Height between them, in metres. More than twice the radius can miss a rail.
        #[reflect(min_value = 0.02, max_value = 1.0, step = 0.01)]
        spacing: f32 = 0.15,
        /// Their radius, in metres.
        #[reflect(min_value = 0.01, max_value = 0.5, step = 0.01)]
        radius: f32 = 0.1,
    }
}

settings! {
    /// A row of spheres cast down onto the top, stepping away from the face.
    pub struct MeasureCasts("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b70a") {
        /// The most that there are. The row must be longer than the deepest top.
        #[reflect(min_value = 2.0, max_value = 128.0)]
        count: u32 = 15,
        /// Distance between them, in metres. It is also their diameter, so none slips through a gap.
        #[reflect(min_value = 0.02, max_value = 0.5, step = 0.01)]
        spacing: f32 = 0.1,
        /// How far above the lowest Find cast that clears the face they start, in metres.
        #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
        start_above: f32 = 0.25,
        /// Their length, in metres.
        #[reflect(min_value = 0.3, max_value = 5.0, step = 0.05)]
        length: f32 = 1.0,
        /// The deepest dip that still counts as the top, in metres.
        #[reflect(min_value = 0.02, max_value = 1.0, step = 0.01)]
        dip: f32 = 0.3,
    }
}

impl Vaulter {
    /// The character's own Vaulter with another table, for tops between two heights, and with casts enough for those.
    pub(super) fn like(loader: &Loader, moves: &[VaultMove], [lowest, highest]: [f32; 2]) -> Self {
        let mut own = loader.script::<Self>().cloned().unwrap_or_default();
        (*own.moves, *own.mantle, *own.limits.min_height, *own.limits.max_height) =
            (moves.to_vec(), false, lowest, highest);
        let needed = ((highest - *loader.motor.step_height) / *own.find.spacing).ceil() as u32 + 1;
        *own.find.count = needed.max(*own.find.count);
        own
    }

    /// The highest top that it can do anything with.
    pub(super) fn highest(&self) -> f32 {
        self.limits.max_height.max(if *self.mantle { *self.limits.max_mantle_height } else { 0.0 })
    }

    pub(crate) fn contradictions(&self, step_height: f32) -> impl Iterator<Item = Fault> + use<> {
        let (limits, find, measure) = (&*self.limits, &*self.find, &*self.measure);
        let rules = [
            (*limits.min_height > *limits.max_height, "Vaulter > Limits > Min Height is above Max Height; lower it"),
            (*self.min_play_rate > *self.max_play_rate, "Vaulter > Min Play Rate is above Max Play Rate; lower it"),
            (
                step_height + (*find.count - 1) as f32 * *find.spacing < self.highest(),
                "Vaulter > Find casts stop below the highest top in Limits; raise their Count or Spacing",
            ),
            (
                (*measure.count as f32 - 1.5) * *measure.spacing < *limits.max_depth,
                "Vaulter > Measure casts stop short of Max Depth; raise their Count or Spacing",
            ),
            (self.moves.is_empty(), "Vaulter > Moves is empty; add a move"),
        ];
        rules.into_iter().filter(|(broken, _)| *broken).map(|(_, advice)| Fault::Contradiction(advice))
    }
}
