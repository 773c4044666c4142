//! The moves that a character has without a script of its own for them.

use crate::{
    engine::view::camera::CameraRig,
    sim::moves::{
        ClipPlayer, Jump,
        framework::{Loader, MoveSlot, Moves},
        gun::Weapon,
        vault::Vaulter,
    },
};

/// They come after its scripts' moves, so that those are asked about the jump key first.
pub(super) fn add_implied_moves(moves: &mut Moves, has_camera: bool, loader: &mut Loader) {
    if moves.slot::<Vaulter>().is_none() {
        // With no clips, it only tells the vault key that it cannot.
        moves.slots.push(Box::new(MoveSlot::new(Vaulter::default(), None)));
    }
    if has_camera && moves.slot::<Weapon>().is_none() {
        moves.slots.push(MoveSlot::load(Weapon::none(), loader));
    }
    moves.slots.extend([MoveSlot::load(ClipPlayer, loader), MoveSlot::load(Jump, loader)]);
}

/// A player's gun is whichever Weapon is on the holder in use.
pub(crate) fn hold_weapon(moves: &mut Moves, camera: &CameraRig, has_drawn: bool) {
    if let Some(slot) = moves.slot_mut::<Weapon>() {
        slot.script = camera.weapon.clone().unwrap_or_else(Weapon::none);
        if has_drawn {
            slot.state.forget_shot();
        }
    }
}
