//! Gathers the probes that a character's vaulting moves have made.

use crate::sim::moves::{
    framework::Moves,
    vault::{ClimbOver, VaultDown, Vaulter, probing::ProbeRecord},
};

/// Where another move of the vault key has answered, the Vaulter's own refusal is beside the point.
pub(super) fn take_probes(moves: &mut Moves) -> Vec<ProbeRecord> {
    let own = moves.slot_mut::<Vaulter>().map(|slot| slot.state.take());
    let mut others = moves.slot_mut::<ClimbOver>().map(|slot| slot.state.take()).unwrap_or_default();
    others.extend(moves.slot_mut::<VaultDown>().into_iter().flat_map(|slot| slot.state.take()));
    if others.is_empty() { own.unwrap_or_default() } else { others }
}
