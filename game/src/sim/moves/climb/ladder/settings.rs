use super::limbs::Cycle;
use crate::{
    settings::prelude::*,
    sim::{
        character::VaultKind,
        moves::{
            climb::hang::Hang,
            framework::Loader,
            vault::{VaultAssets, VaultMove},
        },
    },
};
use std::borrow::Borrow;

/// A ladder may stand this many metres off its wall.
const BRACKETS: f32 = 0.3;
/// A parapet that is narrower than this many metres, with its ladder, has no room to walk along, and is climbed over.
const WIDEST_PARAPET: f32 = 0.95;

settings! {
    /// Lets a character climb any collider that has a Ladder script, by walking into it at its foot or its top.
    pub struct LadderClimb("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b765") {
        /// Clear this to switch the move off.
        enabled: bool = true,
        /// Its speed up and down, in metres a second.
        #[reflect(min_value = 0.1, max_value = 6.0, step = 0.1)]
        speed: f32 = 2.0,
        /// Going up; it loops, and its root motion gives its stride. The left hand and the right foot hold on through
        /// its first half, and the others through its second.
        clip: String = "ladder".into(),
        /// The clips that step off at the top, as in Vaulter > Moves. A mantle is played backward to get on there.
        moves: Vec<VaultMove> = LadderClimb::shipped(),
    }
}

impl LadderClimb {
    fn shipped() -> Vec<VaultMove> {
        let mut top = VaultMove::over("ladder_top", VaultKind::Mantle, [0.33, 1.2, 0.0], 0.1);
        *top.up_to_height = 1.5;
        [top].into_iter().chain(Hang::shipped()).collect()
    }
}

#[derive(Clone, Debug, Default)]
pub struct LadderAssets {
    pub(super) cycle: Option<Cycle>,
    pub(super) exits: Option<VaultAssets>,
    /// How far below the top it starts to step off, in metres.
    pub(super) exit_height: f32,
}

impl Borrow<Option<VaultAssets>> for LadderAssets {
    fn borrow(&self) -> &Option<VaultAssets> {
        &self.exits
    }
}

impl LadderAssets {
    pub(super) fn read(settings: &LadderClimb, loader: &mut Loader) -> Self {
        let cycle =
            loader.clip(&settings.clip, "Ladder Climb > Clip").zip(loader.rig).map(|(clip, rig)| Cycle::of(clip, rig));
        let (reach, heights) = (*loader.motor.radius + 0.7, [0.4, *loader.motor.height + 0.75]);
        let exits = VaultAssets::for_ledges(&settings.moves, reach, heights, "Ladder Climb > Moves", loader);
        let exits = exits.map(|exits| exits.bridging(BRACKETS).crossing_lips(WIDEST_PARAPET));
        Self { cycle, exits, exit_height: settings.moves.first().map_or(1.0, |row| *row.box_height) }
    }
}
