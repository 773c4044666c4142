//! The Vaulter as a move.

use super::{
    VaultAssets, VaultRun, Vaulter,
    asking::{self, RecentProbes},
    trigger::kerb_ahead,
};
use crate::sim::moves::{
    framework::{Cue, Gap, Loader, Move, MoveMut, MoveRef, Passage, Passive, Start, World},
    vault::probing::Purpose,
};

impl Move for Vaulter {
    const NAME: &'static str = "vault";
    type Assets = Option<VaultAssets>;
    type State = RecentProbes;
    type Action = VaultRun;

    fn load(&self, loader: &mut Loader) -> Self::Assets {
        self.contradictions(*loader.motor.step_height).for_each(|fault| loader.report(fault));
        VaultAssets::read(self, Purpose::Vault, (Self::NAME, "Vaulter > Moves"), loader)
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, world: &World) -> Start<VaultRun> {
        if cue.press.is_none() {
            asking::by_itself(me, world, |_| true)
        } else {
            asking::on_press(me, cue, world, |_| true)
        }
    }

    fn makes_links(&self, assets: &Self::Assets) -> bool {
        assets.is_some()
    }

    fn passage(&self, me: MoveRef<Self>, gap: &Gap, world: &World) -> Option<Passage> {
        asking::passage(me, world, gap.brink.is_none() || gap.to.y > gap.from.y + *self.limits.min_height)
    }

    fn passive(&self) -> Option<&dyn Passive<Self>> {
        Some(self)
    }
}

impl Passive<Self> for Vaulter {
    fn amend(&self, me: MoveMut<Self>, world: &World, dt: f32) {
        let pawn = me.pawn;
        if me.assets.is_some() && pawn.body.is_standing() && !pawn.is_busy() && pawn.veto_on(Self::NAME).is_none() {
            let kerb = kerb_ahead(world.around, self, pawn.body.position, pawn.commands.velocity * dt);
            pawn.commands.kerb = kerb.unwrap_or(pawn.commands.kerb);
        }
    }
}
