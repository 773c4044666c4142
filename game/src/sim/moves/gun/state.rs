//! How a weapon is being held.

use super::{Ammunition, Weapon, magazine::SpentRounds};
use crate::math::pulse;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// How a weapon is being held.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct GunState {
    pub(super) aim: f32,
    pub(super) raised: f32,
    /// How far the left hand is on a weapon that takes both, from 0 to 1.
    pub(super) steadied: f32,
    pub(super) since_shot: f32,
    pub(super) since_trigger: f32,
    pub(super) random: Option<Pcg32>,
    /// Of each of the character's weapons, and the place of the one in hand.
    spent: Vec<SpentRounds>,
    in_hand: usize,
    /// From 0 to 1.
    pub(super) reloading: Option<f32>,
    pub(super) ammunition: Option<Ammunition>,
}

impl Default for GunState {
    fn default() -> Self {
        Self {
            aim: 0.0,
            raised: 0.0,
            steadied: 0.0,
            since_shot: f32::INFINITY,
            since_trigger: f32::INFINITY,
            random: None,
            spent: Vec::new(),
            in_hand: 0,
            reloading: None,
            ammunition: None,
        }
    }
}

impl GunState {
    /// How far the weapon is aimed, from 0 to 1.
    pub fn aim(&self) -> f32 {
        self.aim
    }

    /// How far it is brought up, from 0 to 1.
    pub fn raised(&self) -> f32 {
        self.raised
    }

    /// The seconds since the last shot.
    pub fn since_shot(&self) -> f32 {
        self.since_shot
    }

    /// The share of the last shot's kick and recoil that shows now.
    pub fn jolt(&self, weapon: &Weapon) -> f32 {
        pulse(self.since_shot, (*weapon.interval / 6.0).min(0.08))
    }

    /// What the weapon in hand has left, if it has a magazine.
    pub fn ammunition(&self) -> Option<Ammunition> {
        self.ammunition
    }

    /// The character holds the weapon of some place among its own. Changing to it ends a reload.
    pub(crate) fn draw(&mut self, place: usize) {
        if std::mem::replace(&mut self.in_hand, place) != place {
            (self.since_shot, self.reloading, self.ammunition) = (f32::INFINITY, None, None);
        }
    }

    pub(crate) fn resupply(&mut self, rounds: u32) {
        self.spent.iter_mut().for_each(|spent| spent.of_spares = spent.of_spares.saturating_sub(rounds));
    }

    pub(super) fn spent(&mut self) -> &mut SpentRounds {
        self.spent.resize(self.spent.len().max(self.in_hand + 1), SpentRounds::default());
        &mut self.spent[self.in_hand]
    }
}
