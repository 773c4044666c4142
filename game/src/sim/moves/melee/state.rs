//! A fighter's weapon, cooldowns and rest.

use super::{HitBoxes, MeleeAssets, Strike, WeaponMode};
use crate::sim::{
    character::{AttackSet, Event, Pawn},
    moves::framework::Asset,
};
use serde::{Deserialize, Serialize};

/// How long a sword takes to vanish, and to appear if its clip has no Summon span, in seconds.
pub(super) const SWORD_FADE: f32 = 0.25;
/// How long someone who fights with no target keeps the sword out after using it, in seconds.
const ON_GUARD: f32 = 6.0;

/// What Melee remembers between attacks.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct MeleeState {
    uses_fists: bool,
    has_sword: bool,
    /// The prefab that it fights with instead of either.
    blade: Option<usize>,
    /// How much of the sword shows, from 0 to 1.
    pub sword_size: f32,
    /// Seconds left until each strike is ready.
    cooldowns: Vec<f32>,
    /// All of those are 0, and need not be read.
    is_cool: bool,
    /// Seconds left in which no attack starts.
    pub(super) rest: f32,
    on_guard_for: f32,
    /// The strike after the last, and the seconds for which a combo waits for it.
    pub(super) combo: (usize, f32),
}

impl MeleeState {
    /// What it fights with now.
    pub fn weapon(&self) -> WeaponMode {
        if self.uses_fists { WeaponMode::Fist } else { WeaponMode::Sword }
    }

    /// Whether it can attack without first summoning its sword.
    pub fn is_armed(&self) -> bool {
        self.has_sword || self.uses_fists || self.blade.is_some()
    }

    /// Whether it holds what an attack needs.
    pub fn can_use(&self, strike: &Strike) -> bool {
        match strike.set {
            AttackSet::Other if strike.strikes_with != HitBoxes::Blade => true,
            _ if self.blade.or(strike.blade.map(|own| own.prefab)).is_some() => {
                self.blade == strike.blade.map(|own| own.prefab)
            }
            set => self.uses_fists == (set == AttackSet::Fist),
        }
    }

    /// The attacks that could start now on a target at some distance, for [`Commands::attack`](crate::Commands::attack).
    pub fn ready_at<'a>(&'a self, assets: &'a MeleeAssets, distance: f32) -> impl Iterator<Item = usize> + Clone + 'a {
        let may_start = self.rest <= 0.0 && distance < assets.longest_range;
        let strikes = assets.strikes.iter().zip(if may_start { &self.cooldowns[..] } else { &[] }).enumerate();
        strikes.filter_map(move |(index, (strike, &cooldown))| {
            (cooldown <= 0.0 && strike.range.contains(&distance) && self.can_use(strike)).then_some(index)
        })
    }

    /// Its rest and the attacks that are cooling down, each with the seconds left.
    pub fn waits<'a>(&'a self, assets: &'a MeleeAssets) -> impl Iterator<Item = (&'a str, f32)> {
        let cooling = assets.strikes.iter().map(|strike| strike.name.as_str()).zip(self.cooldowns.iter().copied());
        [("Resting", self.rest)].into_iter().chain(cooling).filter(|(_, seconds)| *seconds > 0.0)
    }

    pub(super) fn is_in_combat(&self, pawn: &Pawn) -> bool {
        pawn.is_alive() && (pawn.commands.target.is_some() || self.on_guard_for > 0.0)
    }

    /// A weapon changes only between attacks.
    pub(super) fn pass_time(&mut self, assets: &MeleeAssets, pawn: &Pawn, is_running: bool, dt: f32) {
        self.cooldowns.resize(assets.strikes.len(), 0.0);
        let cooling = if self.is_cool { &mut [][..] } else { &mut self.cooldowns };
        for seconds in cooling.iter_mut().chain([&mut self.rest, &mut self.on_guard_for, &mut self.combo.1]) {
            *seconds = (*seconds - dt).max(0.0);
        }
        self.is_cool = cooling.iter().all(|&seconds| seconds == 0.0);
        if !is_running {
            let is_weak = (pawn.health() as f32 / pawn.max_health() as f32) < *assets.settings.fists_below;
            let has_no_sword = is_weak || assets.socket.is_none() || *assets.settings.weapon == WeaponMode::Fist;
            self.blade = pawn.weapon().filter(|prefab| assets.blades.contains(prefab));
            // A gun takes the hand that the sword would be in.
            self.uses_fists = self.blade.is_none() && (has_no_sword || pawn.weapon().is_some());
            self.has_sword &= self.is_in_combat(pawn) && !self.uses_fists && self.blade.is_none();
            self.sword_size = (self.sword_size + if self.has_sword { dt } else { -dt } / SWORD_FADE).clamp(0.0, 1.0);
        }
    }

    pub(super) fn begin(&mut self, strike: Option<&Asset<Strike>>, pawn: &Pawn) {
        if let Some((strike, cooldown)) =
            strike.and_then(|strike| Some((strike, self.cooldowns.get_mut(strike.index())?)))
        {
            (*cooldown, self.is_cool) = (strike.cooldown, false);
        }
        if pawn.commands.target.is_none() {
            self.on_guard_for = ON_GUARD;
        }
    }

    pub(super) fn take_sword(&mut self, events: &mut Vec<Event>) {
        events.extend((!std::mem::replace(&mut self.has_sword, true)).then_some(Event::WeaponSummoned));
    }
}
