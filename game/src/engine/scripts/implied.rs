//! The moves that a character has without a script of its own for them.

use crate::sim::moves::{
    ClipPlayer, Jump,
    framework::{Loader, MoveSlot, Moves},
    gun::Weapon,
};

/// They come after its scripts' moves, so that those are asked about the jump key first. It says whether the character's gun
/// is to come from its holders and its Arsenal.
pub(super) fn add_implied_moves(moves: &mut Moves, has_camera: bool, loader: &mut Loader) -> bool {
    let has_a_gun = loader.weapons.iter().any(|prefab| prefab.script::<Weapon>().is_some());
    let uses_holders = (has_camera || has_a_gun) && moves.slot::<Weapon>().is_none();
    if uses_holders {
        moves.slots.push(MoveSlot::load(Weapon::none(), loader));
    }
    moves.slots.extend([MoveSlot::load(ClipPlayer, loader), MoveSlot::load(Jump, loader)]);
    uses_holders
}
