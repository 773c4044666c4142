//! A Melee script's clips and socket, made ready to fight with.

use super::{Attack, HitBoxes, Melee, WeaponMode};
use crate::sim::{
    Fault,
    character::AttackSet,
    clips::{Clip, Rig, Span},
    moves::framework::{Asset, Loader},
};

/// A character's melee settings with the clips that they name.
#[derive(Clone, Debug)]
pub struct MeleeAssets {
    /// The settings.
    pub settings: Melee,
    /// The attacks that can be used, list after list.
    pub strikes: Vec<Asset<Strike>>,
    /// The bone that holds the sword.
    pub socket: Option<usize>,
    pub(super) summon: Option<Clip>,
    /// With the sword, then without.
    guards: [Option<Clip>; 2],
}

/// An attack that is ready to play.
#[derive(Debug)]
pub struct Strike {
    /// Its name.
    pub name: String,
    /// The damage of each hit window.
    pub damages: Vec<u32>,
    /// Seconds from its start until it is ready again.
    pub cooldown: f32,
    pub(super) rest: f32,
    pub(super) force: f32,
    /// How fast it plays before the first blow, and after.
    pub(super) rates: [f32; 2],
    pub(super) strikes_with: HitBoxes,
    /// How much its hit boxes are enlarged, on a model whose limbs are too short to land it.
    pub(super) shortfall: f32,
    /// The list that it is in.
    pub set: AttackSet,
    /// Its clip.
    pub clip: Clip,
    /// The span in which it is warped to its target.
    pub wind_up: Span,
    /// Its hit windows, in order.
    pub windows: Vec<Span>,
}

impl MeleeAssets {
    /// What cannot be used is left out, and reported.
    pub(super) fn read(settings: &Melee, rig: &Rig, loader: &mut Loader) -> Self {
        let (socket, radius) = (rig.bone(&settings.socket), *loader.motor.radius);
        let has_sword = *settings.weapon == WeaponMode::Sword;
        if has_sword && socket.is_none() {
            loader.report(Fault::MissingSocket((*settings.socket).clone()));
        }
        if has_sword && *settings.close_range > *settings.far_range {
            loader.report(Fault::Contradiction("Melee > Close Range is beyond Far Range; lower it"));
        }

        let mut strikes: Vec<Strike> = Vec::new();
        for (set, list, attacks) in settings.lists() {
            if !if set == AttackSet::Fist { !has_sword || *settings.fists_below > 0.0 } else { has_sword } {
                continue;
            }
            if attacks.is_empty() {
                loader.report(Fault::EmptyList(list));
            }
            for (index, attack) in attacks.iter().enumerate() {
                if strikes.iter().any(|other| other.name == *attack.name) {
                    loader.report(Fault::RepeatedName((*attack.name).clone()));
                }
                let Some(clip) = loader.clip(&attack.clip, &format!("Melee > {list} {index} > Clip")) else { continue };
                match Strike::new(attack, set, clip) {
                    Ok(strike) if socket.is_some() || *attack.strikes_with != HitBoxes::Blade => strikes.push(strike),
                    Ok(_) => {}
                    Err(fault) => loader.report(fault),
                }
            }
        }
        let mut sword_clip = |name: &str, setting| has_sword.then(|| loader.clip(name, setting)).flatten();
        let summon = sword_clip(&settings.summon_clip, "Melee > Summon Clip");
        let sword_guard = sword_clip(&settings.sword_guard_clip, "Melee > Sword Guard Clip");
        let guards = [sword_guard, loader.clip(&settings.fist_guard_clip, "Melee > Fist Guard Clip")];
        let kit = Self { settings: settings.clone(), strikes: Vec::new(), socket, summon, guards };
        let fitted = |strike: Strike| loader.share(Strike { shortfall: kit.shortfall(rig, &strike, radius), ..strike });
        Self { strikes: strikes.into_iter().map(fitted).collect(), ..kit }
    }

    pub(crate) fn guard(&self, weapon: WeaponMode) -> Option<&Clip> {
        self.guards[weapon as usize].as_ref()
    }
}

impl Strike {
    fn new(attack: &Attack, set: AttackSet, clip: Clip) -> Result<Self, Fault> {
        let first_blow = clip.span("Hit")?.begin;
        let windows: Vec<_> = clip.spans.iter().filter(|span| span.name == "Hit").cloned().collect();
        if windows.len() != attack.damages.len() {
            let (attack, damages) = ((*attack.name).clone(), attack.damages.len());
            return Err(Fault::DamageCount { attack, damages, windows: windows.len() });
        }
        let wind_up = clip.span("WindUp")?.clone();
        if wind_up.end > first_blow + 1e-3 {
            return Err(Fault::SignalOrder { clip: clip.name, rule: "end WindUp before the first Hit begins" });
        }
        Ok(Self {
            name: (*attack.name).clone(),
            damages: (*attack.damages).clone(),
            cooldown: *attack.cooldown,
            rest: *attack.rest,
            force: *attack.force,
            rates: [*attack.wind_up_rate, *attack.play_rate],
            strikes_with: *attack.strikes_with,
            shortfall: 0.0,
            set,
            clip,
            wind_up,
            windows,
        })
    }

    /// The clip time at which its last blow is over.
    pub(super) fn last_blow(&self) -> f32 {
        self.windows[self.windows.len() - 1].end
    }

    /// The hit window that a clip time is in.
    pub fn window_at(&self, time: f32) -> Option<usize> {
        self.windows.iter().position(|window| (window.begin..=window.end).contains(&time))
    }
}
