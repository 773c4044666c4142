//! An attack with its clip, ready to play.

use super::{Attack, HitBoxes, Melee};
use crate::{
    math::Vec3,
    sim::{
        Fault,
        character::{AttackSet, Shot},
        clips::{Clip, Span},
    },
};
use fyrox::core::color::Color;
use std::ops::{Range, RangeInclusive};

const FIRE: Color = Color::opaque(255, 120, 40);

/// An attack that is ready to play.
#[derive(Debug)]
#[non_exhaustive]
pub struct Strike {
    /// Its name.
    pub name: String,
    /// The damage of each hit window.
    pub damages: Vec<u32>,
    /// Seconds from its start until it is ready again.
    pub cooldown: f32,
    /// The distances at which it is used, in metres.
    pub range: Range<f32>,
    /// How likely it is to be picked, beside others.
    pub weight: f32,
    /// The phases in which an enemy uses it.
    pub phases: RangeInclusive<u32>,
    /// What strikes.
    pub strikes_with: HitBoxes,
    /// Whether it covers more ground than a step or two, and so needs a straight way to its target.
    pub lunges: bool,
    /// How far ahead of the body's axis its first blow gets, in metres.
    pub reach: f32,
    /// The list that it is in.
    pub set: AttackSet,
    /// Its clip.
    pub clip: Clip,
    /// The span in which it is warped to its target.
    pub wind_up: Span,
    /// Its hit windows, in order.
    pub windows: Vec<Span>,
    pub(super) rest: f32,
    pub(super) force: f32,
    /// How fast it plays before the first blow, and after.
    pub(super) rates: [f32; 2],
    /// How much its hit boxes are enlarged, on a model whose limbs are too short to land it.
    pub(super) shortfall: f32,
    pub(super) area_radius: f32,
    /// That of its blade, or 0.
    pub(super) weapon_length: f32,
    /// With no place and no damage yet.
    pub(super) projectile: Option<Shot>,
    /// The prefab that it is an attack of.
    pub(super) blade: Option<HeldBlade>,
}

/// A Blade, at the size that its bearer has it.
#[derive(Clone, Copy, Debug)]
pub(super) struct HeldBlade {
    pub prefab: usize,
    pub length: f32,
    pub radius: f32,
}

impl Strike {
    pub(super) fn new(settings: &Melee, attack: &Attack, set: AttackSet, clip: Clip) -> Result<Self, Fault> {
        let (name, range, strikes_with) =
            ((*attack.name).clone(), settings.range_of(attack, set), *attack.strikes_with);
        let first_blow = clip.span("Hit")?.begin;
        let windows: Vec<_> = clip.spans.iter().filter(|span| span.name == "Hit").cloned().collect();
        if windows.len() != attack.damages.len() {
            return Err(Fault::DamageCount { attack: name, damages: attack.damages.len(), windows: windows.len() });
        }
        let wind_up = clip.span("WindUp")?.clone();
        if wind_up.end > first_blow + 1e-3 {
            return Err(Fault::SignalOrder { clip: clip.name, rule: "end WindUp before the first Hit begins" });
        }
        let phases = *attack.first_phase..=if *attack.last_phase == 0 { u32::MAX } else { *attack.last_phase };
        let mistake = match strikes_with {
            HitBoxes::Area if *attack.radius <= 0.0 => Some("is on an Area with no Radius; give it one"),
            _ if range.is_empty() && *attack.min_range > 0.0 => {
                Some("has a Min Range beyond the end of its range; raise its Max Range")
            }
            _ if phases.is_empty() => Some("has a First Phase after its Last Phase; correct one"),
            _ => None,
        };
        if let Some(mistake) = mistake {
            return Err(Fault::Other(format!("attack \"{name}\" {mistake}")));
        }
        let projectile = (strikes_with == HitBoxes::Projectile).then(|| {
            let mut shot = Shot::new(Vec3::zeros(), Vec3::z(), 2.0 * range.end, 0);
            (shot.speed, shot.blast_radius) = (*attack.projectile_speed, *attack.radius);
            shot.drawn_as(FIRE, (*attack.projectile_model).clone())
        });
        Ok(Self {
            name,
            damages: (*attack.damages).clone(),
            cooldown: *attack.cooldown,
            lunges: match strikes_with {
                HitBoxes::Projectile => false,
                HitBoxes::Area => range.end > *attack.radius,
                _ => range.end > *settings.close_range,
            },
            range,
            weight: *attack.weight,
            phases,
            strikes_with,
            reach: 0.0,
            set,
            clip,
            wind_up,
            windows,
            rest: *attack.rest,
            force: *attack.force,
            rates: [*attack.wind_up_rate, *attack.play_rate],
            shortfall: 0.0,
            area_radius: *attack.radius,
            weapon_length: if strikes_with == HitBoxes::Blade { *settings.blade_length } else { 0.0 },
            projectile,
            blade: None,
        })
    }

    /// Whether it only turns to its target, and needs no more than a clear line to that.
    pub fn is_ranged(&self) -> bool {
        matches!(self.strikes_with, HitBoxes::Area | HitBoxes::Projectile) && !self.lunges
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
