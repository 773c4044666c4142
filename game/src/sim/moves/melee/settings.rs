use super::{Attack, HitBoxes};
use crate::{
    settings::prelude::*,
    sim::{Id, character::AttackSet},
};

choices! {
    /// What a character fights with.
    pub enum WeaponMode("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b740") {
        /// It summons its sword, and uses the two sword lists.
        #[default]
        Sword,
        /// It uses the fist list.
        Fist,
    }
}

settings! {
    /// Lets a character fight with a sword or its fists. It needs an Animator.
    pub struct Melee("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b743") {
        /// What it starts a fight with.
        weapon: WeaponMode = WeaponMode::Sword,
        /// It drops to its fists below this share of its health, from 0 to 1.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        fists_below: f32 = 1.0 / 3.0,
        /// The Sword Close and Fist lists are used under this distance, in metres.
        #[reflect(min_value = 0.5, max_value = 20.0, step = 0.1)]
        close_range: f32 = 2.0,
        /// The Sword Far list is used from Close Range to under this distance, in metres.
        #[reflect(min_value = 0.5, max_value = 20.0, step = 0.1)]
        far_range: f32 = 5.0,
        /// Sword attacks on a target within Close Range.
        sword_close: Vec<Attack> = listed(SWORD_CLOSE),
        /// Sword attacks that lunge at a target beyond Close Range.
        sword_far: Vec<Attack> = listed(SWORD_FAR),
        /// Attacks without the sword, on a target within Close Range.
        fist: Vec<Attack> = listed(FIST),
        /// Attacks that it has whatever it fights with, each with a range of its own.
        other_attacks: Vec<Attack> = Vec::new(),
        /// The clip that summons the sword. The sword grows through its span named Summon.
        summon_clip: String = "summon".into(),
        /// The clip for standing ready with the sword; it loops.
        sword_guard_clip: String = "sword_guard".into(),
        /// The clip for standing ready without it; it loops. It may be left empty.
        fist_guard_clip: String = "fist_guard".into(),
        /// The sword's model. It is hidden until it is summoned.
        sword: Id = Id::NONE,
        /// The name of the node on the hand that holds the sword. The blade lies along its +Z.
        socket: String = "sword_socket".into(),
        /// Distance from the socket to the blade's tip, in metres.
        #[reflect(min_value = 0.1, max_value = 5.0, step = 0.05)]
        blade_length: f32 = 1.0,
        /// Radius of the blade's hit box, in metres.
        #[reflect(min_value = 0.01, max_value = 1.0, step = 0.01)]
        blade_radius: f32 = 0.06,
        /// Radius of the hit box on each fist and foot, in metres.
        #[reflect(min_value = 0.01, max_value = 1.0, step = 0.01)]
        limb_radius: f32 = 0.11,
        /// For how many seconds it is held still when a blow lands.
        #[reflect(min_value = 0.0, max_value = 0.5, step = 0.01)]
        hit_stop: f32 = 0.0,
        /// Presses go through a list in order. Once its blow is struck, an attack gives way to the next or to running,
        /// and a dodge ends it at any time.
        combo: bool = false,
        /// The heavy key plays the last attack that is ready, with its force multiplied by this.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
        heavy_force: f32 = 2.0,
        /// What the damage of a heavy attack is multiplied by.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
        heavy_damage: f32 = 1.5,
        /// What the speed of its wind-up is multiplied by.
        #[reflect(min_value = 0.1, max_value = 5.0, step = 0.05)]
        heavy_wind_up_rate: f32 = 0.4,
    }
}

/// A name, a clip, a hit box, damages, a cooldown, a rest and a force.
type Row = (&'static str, &'static str, HitBoxes, &'static [u32], f32, f32, f32);

const SWORD_CLOSE: &[Row] = &[
    ("Slash", "slash", HitBoxes::Blade, &[12], 3.0, 0.7, 20.0),
    ("Cleave", "cleave", HitBoxes::Blade, &[20], 5.0, 1.0, 40.0),
    ("Combo", "combo", HitBoxes::Blade, &[7, 7, 12], 7.0, 1.2, 30.0),
];
const SWORD_FAR: &[Row] = &[
    ("Thrust", "thrust", HitBoxes::Blade, &[15], 4.0, 0.9, 25.0),
    ("Leap", "leap", HitBoxes::Blade, &[22], 6.0, 1.2, 50.0),
];
const FIST: &[Row] = &[
    ("Jab", "jab", HitBoxes::LeftFist, &[6], 2.0, 0.4, 10.0),
    ("Hook", "hook", HitBoxes::RightFist, &[10], 3.0, 0.6, 20.0),
    ("Front kick", "front_kick", HitBoxes::LeftFoot, &[11], 4.0, 0.7, 40.0),
    ("Round kick", "round_kick", HitBoxes::RightFoot, &[15], 5.0, 0.9, 35.0),
];

fn listed(rows: &[Row]) -> Vec<Attack> {
    let attack = |&(name, clip, strikes_with, damages, cooldown, rest, force): &Row| Attack {
        name: name.to_owned().into(),
        clip: clip.to_owned().into(),
        strikes_with: strikes_with.into(),
        damages: damages.to_vec().into(),
        cooldown: cooldown.into(),
        rest: rest.into(),
        force: force.into(),
        ..Attack::default()
    };
    rows.iter().map(attack).collect()
}

impl Melee {
    /// Each list, with its name in the Inspector.
    pub(super) fn lists(&self) -> [(AttackSet, &'static str, &[Attack]); 4] {
        [
            (AttackSet::SwordClose, "Sword Close", &self.sword_close),
            (AttackSet::SwordFar, "Sword Far", &self.sword_far),
            (AttackSet::Fist, "Fist", &self.fist),
            (AttackSet::Other, "Other Attacks", &self.other_attacks),
        ]
    }

    /// The distances at which an attack of a list is used.
    pub(super) fn range_of(&self, attack: &Attack, set: AttackSet) -> std::ops::Range<f32> {
        match set {
            _ if *attack.max_range > 0.0 => *attack.min_range..*attack.max_range,
            AttackSet::SwordFar => attack.min_range.max(*self.close_range)..*self.far_range,
            _ => *attack.min_range..*self.close_range,
        }
    }
}
