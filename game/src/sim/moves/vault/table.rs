//! A row of the table of moves.

use super::TOLERANCE;
use crate::{settings::prelude::*, sim::character::VaultKind};

settings! {
    /// A clip, the attempts that it suits, and the box that it was animated over.
    pub struct VaultMove("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b70b") {
        /// Its name in the Animation Player. It needs the spans VaultStart, Vaulting, VaultLand
        /// and Flying; LeftHand and RightHand are optional. It takes off from the right foot. A clip whose name
        /// adds _mirrored, if there is one, takes off from the left.
        clip: String = "vault".into(),
        /// Whether it goes over the obstacle or onto it.
        kind: VaultKind = VaultKind::Vault,
        /// It suits tops from this high, in metres.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        from_height: f32 = 0.0,
        /// It suits tops up to this high, in metres.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        up_to_height: f32 = 5.0,
        /// It suits tops from this deep, in metres.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        from_depth: f32 = 0.0,
        /// It suits tops up to this deep, in metres.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        up_to_depth: f32 = 5.0,
        /// It suits obstacles up to this far away, in metres.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        up_to_distance: f32 = 5.0,
        /// It suits run-ups from this fast, in metres a second. Above 0 it is tried before the other moves, and only
        /// where Carry Speed can keep the run going.
        #[reflect(min_value = 0.0, max_value = 30.0, step = 0.1)]
        from_speed: f32 = 0.0,
        /// It suits run-ups up to this fast, in metres a second.
        #[reflect(min_value = 0.0, max_value = 30.0, step = 0.1)]
        up_to_speed: f32 = 30.0,
        /// Distance from the clip's start to the face of its box, in metres.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        box_distance: f32 = 1.5,
        /// Height of the clip's box, in metres.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        box_height: f32 = 1.0,
        /// Depth of the clip's box, in metres. A mantle does not use it.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        box_depth: f32 = 0.3,
        /// How far past the near edge the hands are planted, in metres.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.01)]
        hand_inset: f32 = 0.12,
    }
}

/// The sizes and speed that choose a move.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Demand {
    pub kind: VaultKind,
    pub height: f32,
    pub depth: f32,
    pub distance: f32,
    pub speed: f32,
}

impl VaultMove {
    /// A clip that suits any attempt. `size` is the distance, the height and the depth of its box.
    pub fn over(clip: &str, kind: VaultKind, size: [f32; 3], hand_inset: f32) -> Self {
        let [box_distance, box_height, box_depth] = size.map(Into::into);
        let (clip, kind, hand_inset) = (clip.to_owned().into(), kind.into(), hand_inset.into());
        Self { clip, kind, box_distance, box_height, box_depth, hand_inset, ..Self::default() }
    }

    pub(super) fn suits(&self, demand: Demand) -> bool {
        let within = |value, from: f32, to: f32| (from - TOLERANCE..=to + TOLERANCE).contains(&value);
        demand.kind == *self.kind
            && within(demand.height, *self.from_height, *self.up_to_height)
            && within(demand.depth, *self.from_depth, *self.up_to_depth)
            && demand.distance <= *self.up_to_distance
            && (*self.from_speed..=*self.up_to_speed).contains(&demand.speed)
    }

    pub(super) fn is_for_running(&self) -> bool {
        *self.from_speed > 0.0
    }

    pub(super) fn shipped() -> Vec<Self> {
        let row = |clip: &str, change: fn(&mut Self)| {
            let mut row = Self { clip: clip.to_owned().into(), ..Self::default() };
            change(&mut row);
            row
        };
        vec![
            row("hurdle", |row| (*row.up_to_height, *row.box_distance, *row.box_height) = (0.75, 1.3, 0.6)),
            row("standing_vault", |row| (*row.up_to_distance, *row.up_to_speed, *row.box_distance) = (0.85, 2.5, 0.5)),
            row("dive_vault", |row| (*row.from_depth, *row.box_depth, *row.hand_inset) = (0.85, 0.9, 0.67)),
            row("vault", |_| {}),
            row("low_mantle", |row| (*row.kind, *row.up_to_height) = (VaultKind::Mantle, 1.3)),
            row("high_mantle", |row| (*row.kind, *row.from_height, *row.box_height) = (VaultKind::Mantle, 1.3, 1.9)),
            row("speed_vault", |row| (*row.from_speed, *row.from_height, *row.up_to_depth) = (3.2, 0.75, 0.6)),
        ]
    }
}
