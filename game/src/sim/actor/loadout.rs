//! The weapons that a player holds, and the view that it aims them along.

use crate::{
    data::Name,
    math::{Isometry, Vec3},
    shared::Shared,
    sim::{
        character::{Pawn, Viewpoint},
        moves::{framework::MoveSlot, gun::Weapon},
    },
};
use std::sync::Arc;

/// One of the holders below a player's camera.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HeldWeapon {
    pub name: String,
    pub is_enabled: bool,
    pub weapon: Shared<Weapon>,
}

/// Where a player's camera is beside its body, which is where its shots are aimed from. The camera follows the pose, so to the
/// simulation it is an input.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Aim {
    /// From the feet.
    pub(crate) eyes: Vec3,
    /// The camera as seen from the eyes, in the frame of the view.
    pub(crate) boom: Vec3,
    pub(crate) is_first_person: bool,
}

/// The names of the weapons that must be picked up, each with whether it has been.
pub(crate) type WeaponLocks = [(Name, bool)];

#[derive(Clone, Debug, Default)]
pub(crate) struct Loadout {
    pub holders: Arc<[HeldWeapon]>,
    /// Which of those that it has is wanted. It counts round.
    pub choice: u32,
    /// The place of the holder in use, or the number of holders.
    pub active: usize,
    pub aim: Option<Aim>,
}

impl Loadout {
    /// The places of the holders that it has.
    pub fn available<'a>(&'a self, locks: &'a WeaponLocks) -> impl Iterator<Item = usize> + Clone {
        (0..self.holders.len()).filter(|&place| {
            let HeldWeapon { name, is_enabled, .. } = &self.holders[place];
            locks.iter().find(|(locked, _)| locked == name).map_or(*is_enabled, |(_, is_taken)| *is_taken)
        })
    }

    /// Gives the gun the settings of the holder that is wanted.
    pub fn hold(&mut self, locks: &WeaponLocks, gun: Option<&mut MoveSlot<Weapon>>) {
        let count = self.available(locks).count();
        let wanted = self.available(locks).nth(self.choice as usize % count.max(1)).unwrap_or(self.holders.len());
        let has_drawn = std::mem::replace(&mut self.active, wanted) != wanted;
        let Some(gun) = gun else { return };
        gun.script = self.holders.get(wanted).map_or_else(|| Weapon::none().into(), |holder| holder.weapon.clone());
        if has_drawn {
            gun.state.forget_shot();
        }
    }
}

impl Aim {
    /// The camera of a pawn that has moved and turned since.
    pub(crate) fn viewpoint(&self, pawn: &Pawn) -> Viewpoint {
        let (eyes, rotation) = (pawn.body.position + self.eyes, pawn.look.rotation());
        let frame = Isometry::from_parts((eyes + rotation * self.boom).into(), rotation);
        Viewpoint { frame, eyes, is_first_person: self.is_first_person }
    }
}
