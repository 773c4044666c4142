//! An attack, and a blade that brings attacks of its own.

use crate::settings::prelude::*;
use fyrox::resource::model::ModelResource;

choices! {
    /// What strikes in an attack's hit windows.
    pub enum HitBoxes("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b741") {
        /// The sword's blade.
        #[default]
        Blade,
        /// The left fist.
        LeftFist,
        /// The right fist.
        RightFist,
        /// Both fists.
        Fists,
        /// The left foot.
        LeftFoot,
        /// The right foot.
        RightFoot,
        /// Both feet.
        Feet,
        /// The head, as in a bite.
        Head,
        /// Everything within Radius of the attacker.
        Area,
        /// A projectile, thrown from the right hand as each window begins.
        Projectile,
    }
}

settings! {
    /// One attack. Its clip needs a span named Hit for each blow, and a span named WindUp before
    /// them in which it turns and steps toward its target.
    pub struct Attack("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b742") {
        /// Its name in events and in the debug view. No two of a character's attacks may share one.
        name: String = "New attack".into(),
        /// The clip's name in the Animation Player.
        clip: String = "slash".into(),
        /// What strikes the blows.
        strikes_with: HitBoxes = HitBoxes::Blade,
        /// Points of health that each hit window takes, in order.
        damages: Vec<u32> = vec![10],
        /// Seconds from its start until it can be used again.
        #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
        cooldown: f32 = 3.0,
        /// Seconds after its end in which no attack starts.
        #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
        rest: f32 = 0.8,
        /// Its last blow staggers a victim whose Stagger > Poise is no more than this. Earlier ones have half.
        #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
        force: f32 = 15.0,
        /// How fast its clip plays until the first blow. Below 1 it is easier to see coming.
        #[reflect(min_value = 0.1, max_value = 5.0, step = 0.05)]
        wind_up_rate: f32 = 1.0,
        /// How fast it plays from then on.
        #[reflect(min_value = 0.1, max_value = 5.0, step = 0.05)]
        play_rate: f32 = 1.0,
        /// It is not used on a target that is nearer than this, in metres.
        #[reflect(min_value = 0.0, max_value = 200.0, step = 0.1)]
        min_range: f32 = 0.0,
        /// Nor on one that is this far or further. At 0 its list gives its range, which is Close Range for all but Sword Far.
        #[reflect(min_value = 0.0, max_value = 200.0, step = 0.1)]
        max_range: f32 = 0.0,
        /// How likely an enemy is to pick it, beside the others that are ready.
        #[reflect(min_value = 0.01, max_value = 100.0, step = 0.1)]
        weight: f32 = 1.0,
        /// The first phase in which an enemy uses it. An enemy starts in phase 1.
        #[reflect(min_value = 1.0, max_value = 100.0)]
        first_phase: u32 = 1,
        /// The last. At 0 there is none.
        #[reflect(min_value = 0.0, max_value = 100.0)]
        last_phase: u32 = 0,
        /// The radius of an Area, or of a Projectile's blast, in metres.
        #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1)]
        radius: f32 = 0.0,
        /// The speed of a Projectile, in metres a second.
        #[reflect(min_value = 1.0, max_value = 500.0, step = 1.0)]
        projectile_speed: f32 = 14.0,
        /// The model of a Projectile, which points along +Z. Without one it is a ball of fire.
        projectile_model: Option<ModelResource> = None,
    }
}

settings! {
    /// Put on the root of a weapon prefab, whose blade lies along +Z. One who holds it, and has a Melee script, fights with these
    /// attacks in place of its Sword and Fist lists.
    pub struct Blade("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7d4") {
        /// Distance from the grip to the tip, in metres. The weapon is scaled with its bearer, by that one's height over 1.8 m.
        #[reflect(min_value = 0.1, max_value = 5.0, step = 0.05)]
        length: f32 = 1.0,
        /// Radius of its hit box, in metres.
        #[reflect(min_value = 0.01, max_value = 1.0, step = 0.01)]
        radius: f32 = 0.06,
        /// Its attacks, each with a range of its own.
        attacks: Vec<Attack> = vec![Attack::default()],
    }
}
