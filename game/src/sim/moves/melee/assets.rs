//! A Melee script's clips and socket, made ready to fight with.

use super::{Attack, Blade, HitBoxes, Melee, Strike, WeaponMode, strike::HeldBlade};
use crate::sim::{
    Fault,
    character::AttackSet,
    clips::{Clip, Rig},
    moves::framework::{Asset, Loader, WeaponPrefab},
};

/// A character's melee settings with the clips that they name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MeleeAssets {
    /// The settings.
    pub settings: Melee,
    /// The attacks that can be used, list after list, and then those of its blades.
    pub strikes: Vec<Asset<Strike>>,
    /// The bone that holds the sword.
    pub socket: Option<usize>,
    /// No attack is used from this many metres, or further.
    pub longest_range: f32,
    pub(super) summon: Option<Clip>,
    /// Which of its Arsenal's prefabs are blades.
    pub(super) blades: Vec<usize>,
    /// With the sword, then without.
    guards: [Option<Clip>; 2],
}

impl MeleeAssets {
    /// What cannot be used is left out, and reported.
    pub(super) fn read(settings: &Melee, rig: &Rig, loader: &mut Loader) -> Self {
        let (socket, radius) = (rig.bone(&settings.socket), *loader.motor.radius);
        let blades = Vec::from_iter(
            loader.weapons.iter().enumerate().filter_map(|(place, own)| Some((place, own, own.script::<Blade>()?))),
        );
        let has_sword = *settings.weapon == WeaponMode::Sword;
        if has_sword && socket.is_none() && blades.is_empty() {
            loader.report(Fault::MissingSocket((*settings.socket).clone()));
        }
        if has_sword && *settings.close_range > *settings.far_range {
            loader.report(Fault::Contradiction("Melee > Close Range is beyond Far Range; lower it"));
        }

        let mut strikes = Vec::new();
        for (set, list, attacks) in settings.lists() {
            let is_used = match set {
                AttackSet::Fist => !has_sword || *settings.fists_below > 0.0,
                AttackSet::Other => true,
                _ => has_sword,
            };
            if is_used
                && set != AttackSet::Other
                && attacks.is_empty()
                && settings.other_attacks.is_empty()
                && blades.is_empty()
            {
                loader.report(Fault::EmptyList(list));
            }
            if is_used {
                add_strikes(&mut strikes, settings, (set, &format!("Melee > {list}"), attacks), None, loader);
            }
        }
        strikes.retain(|strike| socket.is_some() || strike.strikes_with != HitBoxes::Blade);
        let size = WeaponPrefab::scale_for(loader.motor);
        for &(prefab, own, blade) in &blades {
            let held = HeldBlade { prefab, length: *blade.length * size, radius: *blade.radius * size };
            let list = format!("{} > Blade > Attacks", own.name);
            add_strikes(&mut strikes, settings, (AttackSet::Blade, &list, &blade.attacks), Some(held), loader);
        }
        let mut clip = |is_used: bool, name: &str, setting| is_used.then(|| loader.clip(name, setting)).flatten();
        let summon = clip(has_sword, &settings.summon_clip, "Melee > Summon Clip");
        let guards = [
            clip(has_sword || !blades.is_empty(), &settings.sword_guard_clip, "Melee > Sword Guard Clip"),
            clip(!settings.fist_guard_clip.is_empty(), &settings.fist_guard_clip, "Melee > Fist Guard Clip"),
        ];
        let (blades, longest_range) =
            (blades.iter().map(|own| own.0).collect(), strikes.iter().map(|own| own.range.end).fold(0.0, f32::max));
        let kit =
            Self { settings: settings.clone(), strikes: Vec::new(), socket, longest_range, summon, blades, guards };
        let fitted = |strike: Strike| loader.share(kit.fitted(rig, strike, radius));
        Self { strikes: strikes.into_iter().map(fitted).collect(), ..kit }
    }

    pub(crate) fn guard(&self, weapon: WeaponMode) -> Option<&Clip> {
        self.guards[weapon as usize].as_ref()
    }
}

/// `list` is where the designer finds the attacks.
fn add_strikes(
    strikes: &mut Vec<Strike>,
    settings: &Melee,
    (set, list, attacks): (AttackSet, &str, &[Attack]),
    blade: Option<HeldBlade>,
    loader: &mut Loader,
) {
    let prefab_of = |blade: Option<HeldBlade>| blade.map(|own| own.prefab);
    for (index, attack) in attacks.iter().enumerate() {
        if strikes.iter().any(|other| other.name == *attack.name && prefab_of(other.blade) == prefab_of(blade)) {
            loader.report(Fault::RepeatedName((*attack.name).clone()));
        }
        let Some(clip) = loader.clip(&attack.clip, &format!("{list} {index} > Clip")) else { continue };
        match Strike::new(settings, attack, set, clip) {
            Ok(strike) => strikes.push(Strike {
                blade,
                weapon_length: blade.map_or(strike.weapon_length, |own| own.length),
                ..strike
            }),
            Err(fault) => loader.report(fault),
        }
    }
}
