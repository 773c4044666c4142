//! Over a wall that is too high to vault and too narrow to stand on.

use super::{
    VaultAssets, VaultMove, VaultRun, Vaulter,
    asking::{self, RecentProbes},
};
use crate::{
    settings::prelude::*,
    sim::{
        Fault,
        character::VaultKind,
        moves::{
            framework::{Cue, Gap, Loader, Move, MoveRef, Passage, Start, World},
            vault::probing::{LANDING_INSET, ProbeRecord, Purpose},
        },
    },
};

settings! {
    /// Lets the vault key take a character over a high wall whose top is too narrow to stand on. The casts, the reach
    /// and Auto Vault are its Vaulter's.
    pub struct ClimbOver("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b761") {
        /// Clear this to switch the move off.
        enabled: bool = true,
        /// The lowest top, in metres above the feet.
        #[reflect(min_value = 0.5, max_value = 5.0, step = 0.05)]
        min_height: f32 = 1.3,
        /// The highest top, in metres above the feet.
        #[reflect(min_value = 0.5, max_value = 5.0, step = 0.05)]
        max_height: f32 = 2.25,
        /// The lowest landing, in metres below the feet.
        #[reflect(min_value = 0.0, max_value = 8.0, step = 0.1)]
        max_drop: f32 = 3.0,
        /// Its clips, as in Vaulter > Moves. Each ends in the air on the far side.
        moves: Vec<VaultMove> = vec![VaultMove::over("climb_over", VaultKind::Vault, [1.5, 1.9, 0.1], 0.05)],
    }
}

impl Move for ClimbOver {
    const NAME: &'static str = "climb_over";
    const FAMILY: &'static str = Vaulter::NAME;
    type Assets = Option<VaultAssets>;
    type State = RecentProbes;
    type Action = VaultRun;

    fn is_enabled(&self) -> bool {
        *self.enabled
    }

    fn load(&self, loader: &mut Loader) -> Self::Assets {
        if *self.min_height > *self.max_height {
            loader.report(Fault::Contradiction("Climb Over > Min Height is above Max Height; lower it"));
        }
        let mut settings = Vaulter::like(loader, &self.moves, [*self.min_height, *self.max_height]);
        (*settings.limits.max_depth, *settings.max_play_rate) = (LANDING_INSET, 1.25);
        VaultAssets::read(&settings, Purpose::Over(*self.max_drop), (Self::NAME, "Climb Over > Moves"), loader)
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, world: &World) -> Start<VaultRun> {
        let is_its_wall = |ProbeRecord { measurements, .. }: &ProbeRecord| {
            measurements.height > Some(*self.min_height) && measurements.depth < Some(LANDING_INSET)
        };
        if cue.press.is_none() {
            asking::by_itself(me, world, is_its_wall)
        } else {
            asking::on_press(me, cue, world, is_its_wall)
        }
    }

    fn makes_links(&self, assets: &Self::Assets) -> bool {
        assets.is_some()
    }

    fn passage(&self, me: MoveRef<Self>, gap: &Gap, world: &World) -> Option<Passage> {
        asking::passage(me, world, gap.brink.is_none() && asking::meets_wall(gap, *self.min_height, world))
    }
}
