//! The weapons that a character holds, and the view that a player aims them along.

use crate::{
    data::Name,
    math::{Isometry, Vec3},
    shared::Shared,
    sim::{
        character::{Look, Pawn, Viewpoint},
        moves::{
            framework::{MoveSlot, WeaponPrefab},
            gun::Weapon,
        },
    },
};
use std::sync::Arc;

/// One of the holders below a player's camera, or one of an Arsenal's prefabs.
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
    /// These come after the holders.
    pub prefabs: Arc<[HeldWeapon]>,
    /// Which of those that it has is wanted. It counts round.
    pub choice: u32,
    /// The place of the one in use, or the number of them.
    pub active: usize,
    pub aim: Option<Aim>,
}

impl Loadout {
    pub fn of(prefabs: &[WeaponPrefab]) -> Self {
        let held = |prefab: &WeaponPrefab| HeldWeapon {
            name: prefab.name.clone(),
            is_enabled: true,
            weapon: prefab.script().cloned().unwrap_or_else(Weapon::none).into(),
        };
        if prefabs.is_empty() {
            Self::default()
        } else {
            Self { prefabs: prefabs.iter().map(held).collect(), ..Self::default() }
        }
    }

    /// Those that it has, each with its place.
    pub fn available<'a>(&'a self, locks: &'a WeaponLocks) -> impl Iterator<Item = (usize, &'a HeldWeapon)> + Clone {
        self.holders.iter().chain(&*self.prefabs).enumerate().filter(|(_, HeldWeapon { name, is_enabled, .. })| {
            locks.iter().find(|(locked, _)| locked == name).map_or(*is_enabled, |(_, is_taken)| *is_taken)
        })
    }

    /// Gives the gun the settings of the one that is wanted.
    pub fn hold(&mut self, locks: &WeaponLocks, gun: Option<&mut MoveSlot<Weapon>>) {
        let count = self.available(locks).count();
        let wanted = self.available(locks).nth(self.choice as usize % count.max(1));
        let place = wanted.map_or(self.holders.len() + self.prefabs.len(), |(place, _)| place);
        if let Some(gun) = gun {
            match wanted {
                Some((_, wanted)) => gun.script = wanted.weapon.clone(),
                None if *gun.script.range > 0.0 => gun.script = Weapon::none().into(),
                None => {}
            }
            gun.state.draw(place);
        }
        self.active = place;
    }

    pub fn prefab_in_hand(&self) -> Option<u16> {
        self.active.checked_sub(self.holders.len()).filter(|&place| place < self.prefabs.len())?.try_into().ok()
    }
}

impl Aim {
    /// The look with which a shot goes to a point, for a player whose feet are at a place.
    pub fn look_at(&self, feet: Vec3, point: Vec3) -> Look {
        let offset = point - feet - self.eyes;
        let beside = Vec3::new(self.boom.x, self.boom.y, 0.0).cap_magnitude(0.9 * offset.norm());
        // The camera swings round with the look, so each round comes nearer.
        (0..12).fold(Look::along(offset), |look, _| Look::along(offset - look.rotation() * beside))
    }

    /// The camera of a pawn that has moved and turned since.
    pub(crate) fn viewpoint(&self, pawn: &Pawn) -> Viewpoint {
        let (eyes, rotation) = (pawn.body.position + self.eyes, pawn.look.rotation());
        let frame = Isometry::from_parts((eyes + rotation * self.boom).into(), rotation);
        Viewpoint { frame, eyes, is_first_person: self.is_first_person }
    }
}
