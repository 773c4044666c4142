//! Over a parapet, and down to lower ground.

use super::{
    VaultAssets, VaultMove, VaultRun, Vaulter,
    asking::{self, RecentProbes},
};
use crate::{
    settings::prelude::*,
    sim::{
        character::VaultKind,
        moves::{
            framework::{Cue, Gap, Loader, Move, MoveRef, Passage, Start, World},
            vault::probing::{ProbeRecord, Purpose},
        },
    },
};

settings! {
    /// Lets the vault key take a character over an obstacle whose landing is too low for a vault. Auto Vault never
    /// does. The casts and the other limits are its Vaulter's.
    pub struct VaultDown("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b762") {
        /// Clear this to switch the move off.
        enabled: bool = true,
        /// The lowest landing, in metres below the feet.
        #[reflect(min_value = 0.0, max_value = 8.0, step = 0.1)]
        max_drop: f32 = 3.0,
        /// Its clips, as in Vaulter > Moves. Each ends in the air on the far side.
        moves: Vec<VaultMove> = VaultDown::shipped(),
    }
}

impl VaultDown {
    fn shipped() -> Vec<VaultMove> {
        let row = |clip, size, hand_inset| VaultMove::over(clip, VaultKind::Vault, size, hand_inset);
        let (mut close, mut deep) =
            (row("standing_vault_down", [0.5, 1.0, 0.3], 0.12), row("dive_vault_down", [1.5, 1.0, 0.9], 0.67));
        (*close.up_to_distance, *close.up_to_speed, *deep.from_depth) = (0.85, 2.5, 0.85);
        vec![close, deep, row("vault_down", [1.5, 1.0, 0.3], 0.12)]
    }
}

impl Move for VaultDown {
    const NAME: &'static str = "vault_down";
    const FAMILY: &'static str = Vaulter::NAME;
    type Assets = Option<VaultAssets>;
    type State = RecentProbes;
    type Action = VaultRun;

    fn is_enabled(&self) -> bool {
        *self.enabled
    }

    fn load(&self, loader: &mut Loader) -> Self::Assets {
        let limits = loader.script::<Vaulter>().cloned().unwrap_or_default().limits;
        let settings = Vaulter::like(loader, &self.moves, [*limits.min_height, *limits.max_height]);
        VaultAssets::read(&settings, Purpose::Down(*self.max_drop), (Self::NAME, "Vault Down > Moves"), loader)
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, world: &World) -> Start<VaultRun> {
        asking::on_press(me, cue, world, |record: &ProbeRecord| {
            record.measurements.landing_height.is_some_and(|height| is_a_drop(me, height))
        })
    }

    fn makes_links(&self, assets: &Self::Assets) -> bool {
        assets.is_some()
    }

    fn passage(&self, me: MoveRef<Self>, gap: &Gap, world: &World) -> Option<Passage> {
        asking::passage(me, world, gap.brink.is_none() && is_a_drop(me, gap.to.y - gap.from.y))
    }
}

fn is_a_drop(me: MoveRef<VaultDown>, height: f32) -> bool {
    me.assets.as_ref().is_some_and(|assets| height < -*assets.settings.limits.max_landing_height)
}
