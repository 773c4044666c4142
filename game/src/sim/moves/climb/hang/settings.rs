use crate::{
    settings::prelude::*,
    sim::{
        character::VaultKind,
        clips::Clip,
        moves::{
            climb::{Catch, stand_off},
            framework::Loader,
            vault::{VaultAssets, VaultMove, probing::MOST_RELIEF},
        },
    },
};
use std::borrow::Borrow;

settings! {
    /// Lets a character hang from a ledge that it catches, or that it walks off while it crouches.
    pub struct Hang("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b764") {
        /// Clear this to switch the move off.
        enabled: bool = true,
        /// The highest top that it catches, in metres above the feet. The reach, and the lowest, are its Catch's.
        #[reflect(min_value = 0.5, max_value = 5.0, step = 0.05)]
        max_height: f32 = 2.2,
        /// It lowers itself from an edge only over a drop deeper than this, in metres.
        #[reflect(min_value = 0.5, max_value = 20.0, step = 0.1)]
        min_drop: f32 = 2.2,
        /// The deepest drop that an enemy lets itself down, in metres.
        #[reflect(min_value = 0.0, max_value = 50.0, step = 0.5)]
        deepest_drop: f32 = 20.0,
        /// Its speed along the ledge, in metres a second.
        #[reflect(min_value = 0.0, max_value = 3.0, step = 0.1)]
        shimmy_speed: f32 = 1.0,
        /// How long it must be held toward the wall to climb up, in seconds.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        climb_delay: f32 = 0.3,
        /// Hanging still; it loops. The height of its palms is how far below the ledge the body hangs.
        clip: String = "hang".into(),
        /// Going left; it loops, and its root motion gives its stride.
        shimmy_left: String = "shimmy_left".into(),
        /// Going right.
        shimmy_right: String = "shimmy_right".into(),
        /// The clips that climb up, as in Vaulter > Moves. A mantle is played backward to climb down.
        moves: Vec<VaultMove> = Hang::shipped(),
    }
}

impl Hang {
    pub(crate) fn shipped() -> Vec<VaultMove> {
        let row = |clip, kind| VaultMove::over(clip, kind, [0.33, 1.9, 0.1], 0.06);
        vec![row("hang_climb", VaultKind::Mantle), row("hang_climb_over", VaultKind::Vault)]
    }
}

#[derive(Clone, Debug, Default)]
pub struct HangAssets {
    pub(super) clips: Option<HangClips>,
    pub(super) climbs: Option<VaultAssets>,
    pub(super) catch: Option<Catch>,
}

#[derive(Clone, Debug)]
pub(super) struct HangClips {
    pub still: Clip,
    /// Left, then right.
    pub shimmies: [Clip; 2],
    /// From the top of the ledge down to the feet.
    pub depth: f32,
    /// How far short of the wall the clip has the toes.
    pub toes_short: f32,
}

impl Borrow<Option<VaultAssets>> for HangAssets {
    fn borrow(&self) -> &Option<VaultAssets> {
        &self.climbs
    }
}

impl HangAssets {
    pub(super) fn read(settings: &Hang, loader: &mut Loader) -> Option<Self> {
        let still = loader.clip(&settings.clip, "Hang > Clip");
        let left = loader.clip(&settings.shimmy_left, "Hang > Shimmy Left");
        let right = loader.clip(&settings.shimmy_right, "Hang > Shimmy Right");
        let (rig, still, shimmies) = (loader.rig?, still?, [left?, right?]);
        let (posed, height) = (rig.posed(&still, 0.0), *loader.motor.height);
        let palms = rig.arms.iter().map(|&arm| posed.tip(arm).y).sum::<f32>() / 2.0;
        let depth = (palms - 0.022).clamp(0.6 * height, 1.4 * height);
        let toes = rig.legs_to_toes().map(|leg| posed.tip(leg).z);
        let toes_short = stand_off(loader.motor) - 0.03 - (toes[0] + toes[1]) / 2.0;
        let reach = *loader.motor.radius + 0.3 + MOST_RELIEF;
        let climbs = VaultAssets::for_ledges(&settings.moves, reach, [0.5, depth + 0.4], "Hang > Moves", loader);
        Some(Self {
            clips: Some(HangClips { still, shimmies, depth, toes_short }),
            climbs,
            catch: loader.script::<Catch>().filter(|own| *own.enabled).cloned(),
        })
    }
}
