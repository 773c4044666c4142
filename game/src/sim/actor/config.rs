//! What a character is, as opposed to how it stands.

use crate::{
    data::{Name, intern},
    shared::Shared,
    sim::{
        Fault, Id,
        ai::{AnyController, enemy::Enemy},
        character::Roster,
        clips::Rig,
        collision::{Blocked, Solids},
        motor::{Motor, Surroundings},
        moves::{
            framework::{Move, Moves, WeaponPrefab, World},
            melee::{Melee, MeleeAssets},
            vault::{ClimbOver, VaultAssets, VaultDown, Vaulter},
        },
    },
};

/// A character's settings, in range, with the bones and clips that they name. It never changes, so every snapshot shares it.
#[derive(Clone, Debug)]
pub struct CharacterConfig {
    /// The motor's settings.
    pub motor: Shared<Motor>,
    /// The model, unless it cannot be posed.
    pub rig: Option<Rig>,
    /// What is wrong with it.
    pub faults: Vec<Fault>,
    /// What stops it.
    pub blocked: Blocked,
    /// These and the controller remember nothing. A character runs copies of them.
    pub(crate) moves: Moves,
    /// The places of the moves that make links, each with a hash of its settings.
    pub(crate) link_moves: Vec<(usize, u64)>,
    /// None of them was loaded with a look at its Character script or its controller.
    pub(crate) are_moves_impersonal: bool,
    pub(crate) controller: Option<Box<dyn AnyController>>,
    pub(crate) health: u32,
    pub(crate) team: Option<Name>,
    /// The seconds after its death at which it leaves the game, if it does.
    pub(crate) remove_after: Option<f32>,
    /// The prefabs of its Arsenal.
    pub weapons: Vec<WeaponPrefab>,
    /// Its gun is whichever Weapon is on the holder or the prefab in use.
    pub(crate) uses_holders: bool,
    /// The nodes outside it that its settings name.
    pub(crate) landmarks: Vec<Id>,
}

impl CharacterConfig {
    /// The vault's settings and clips, unless it cannot vault.
    pub fn vault(&self) -> Option<&VaultAssets> {
        self.moves.slot::<Vaulter>()?.assets.as_ref()
    }

    /// The same for any move of the vault key, by its name.
    pub fn vault_of(&self, name: &str) -> Option<&VaultAssets> {
        match name {
            Vaulter::NAME => self.vault(),
            ClimbOver::NAME => self.moves.slot::<ClimbOver>()?.assets.as_ref(),
            VaultDown::NAME => self.moves.slot::<VaultDown>()?.assets.as_ref(),
            _ => None,
        }
    }

    /// Its attacks, if it fights.
    pub fn melee(&self) -> Option<&MeleeAssets> {
        self.moves.slot::<Melee>()?.assets.as_ref()
    }

    /// Its mind, if that is an enemy's.
    pub fn enemy(&self) -> Option<&Enemy> {
        Some(&self.controller.as_ref()?.of_type::<Enemy>()?.script)
    }

    /// The names of its moves, in the order in which they are asked.
    pub fn move_names(&self) -> impl Iterator<Item = &'static str> {
        self.moves.slots.iter().map(|slot| slot.name())
    }

    /// Whether its controller needs the navmesh.
    pub fn navigates(&self) -> bool {
        self.controller.as_ref().is_some_and(|controller| controller.navigates())
    }

    pub(crate) fn kind(&self) -> Name {
        self.controller.as_ref().map_or("", |controller| intern(controller.kind().trim()))
    }

    pub(crate) fn is_player(&self) -> bool {
        self.blocked == Blocked::Player
    }

    /// The world as such a character meets it, with no other body in its way.
    pub(crate) fn world<'a>(&'a self, solids: Solids<'a>, roster: &'a Roster) -> World<'a> {
        let around = Surroundings::new(&self.motor, solids.blocking(self.blocked));
        World { around, rig: self.rig.as_ref(), roster }
    }
}
