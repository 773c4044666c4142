//! The rounds of one weapon.

use super::Weapon;
use serde::{Deserialize, Serialize};

/// What a weapon has used. It counts that, and not what is left, so that a new one is full whatever its settings.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct SpentRounds {
    pub of_magazine: u32,
    pub of_spares: u32,
}

/// What a weapon that has a magazine has left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ammunition {
    /// The rounds in its magazine.
    pub loaded: u32,
    /// Those that it can reload with, unless they never run out.
    pub spare: Option<u32>,
    /// How far a reload has got, from 0 to 1, while one is under way.
    pub reloading: Option<f32>,
}

impl Ammunition {
    /// Whether it will never fire again without more rounds.
    pub fn is_exhausted(&self) -> bool {
        self.loaded == 0 && self.spare == Some(0)
    }
}

impl SpentRounds {
    pub fn left(&self, weapon: &Weapon, reloading: Option<f32>) -> Option<Ammunition> {
        let spare = (*weapon.spare_rounds > 0).then(|| weapon.spare_rounds.saturating_sub(self.of_spares));
        let loaded = weapon.magazine.saturating_sub(self.of_magazine);
        (*weapon.magazine > 0).then_some(Ammunition { loaded, spare, reloading })
    }

    /// How many rounds a reload would put in.
    pub fn refill(&self, weapon: &Weapon) -> u32 {
        self.left(weapon, None).map_or(0, |left| (*weapon.magazine - left.loaded).min(left.spare.unwrap_or(u32::MAX)))
    }

    pub fn reload(&mut self, weapon: &Weapon) {
        let rounds = self.refill(weapon);
        self.of_magazine = self.of_magazine.min(*weapon.magazine) - rounds;
        self.of_spares += if *weapon.spare_rounds > 0 { rounds } else { 0 };
    }
}
