use crate::{math::Vec3, settings::prelude::*, sim::Id};
use fyrox::{core::color::Color, resource::model::ModelResource};

settings! {
    /// Hits what its character looks at. Put it on the root of a prefab for an Arsenal, on a holder below the player's camera, or on
    /// the character itself. With a short Range and a negative Kick it is a punch.
    pub struct Weapon("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b752") {
        /// Points of health that a hit takes.
        #[reflect(min_value = 0.0, max_value = 1000000000.0)]
        damage: u32 = 8,
        /// How far it reaches from the character, in metres.
        #[reflect(min_value = 0.1, max_value = 5000.0, step = 1.0)]
        range: f32 = 100.0,
        /// The least time between shots, in seconds.
        #[reflect(min_value = 0.01, max_value = 60.0, step = 0.01)]
        interval: f32 = 0.18,
        /// The most that a shot strays from the centre of the view, in degrees.
        #[reflect(min_value = 0.0, max_value = 45.0, step = 0.1)]
        spread: f32 = 0.0,
        /// How far a shot jolts the view upward before it settles back, in degrees.
        #[reflect(min_value = 0.0, max_value = 30.0, step = 0.1)]
        recoil: f32 = 1.2,
        /// How far a shot throws the weapon back, in metres.
        #[reflect(min_value = -1.0, max_value = 1.0, step = 0.01)]
        kick: f32 = 0.05,
        /// How much aiming magnifies the view.
        #[reflect(min_value = 1.0, max_value = 20.0, step = 0.05)]
        aim_zoom: f32 = 1.35,
        /// The model that is put in the character's right hand while it aims or fires in third person.
        held_model: Id = Id::NONE,
        /// Nodes that show for a moment at each shot.
        flashes: Vec<Id> = Vec::new(),
        /// The prefab left where a shot hits the level, with its +Z out of the surface.
        impact_mark: Option<ModelResource> = None,
        /// A hit staggers a victim whose Stagger > Poise is no more than this.
        #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
        force: f32 = 8.0,
        /// Enemies who have hearing hear a shot within this many metres. At 0 it sounds like a swing.
        #[reflect(min_value = 0.0, max_value = 5000.0, step = 1.0)]
        noise: f32 = 20.0,
        /// It hits the head, the trunk and the limbs. Clear this, and it hits the whole capsule alike.
        hits_zones: bool = true,
        /// What its damage is multiplied by for the head.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.25)]
        head_damage: f32 = 2.0,
        /// What its damage is multiplied by for an arm or a leg.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.25)]
        limb_damage: f32 = 0.75,
        /// The shots between reloads. At 0 it never reloads.
        #[reflect(min_value = 0.0, max_value = 10000.0)]
        magazine: u32 = 0,
        /// The rounds that it has to reload with, and the most that it can carry. At 0 they never run out.
        #[reflect(min_value = 0.0, max_value = 1000000.0)]
        spare_rounds: u32 = 0,
        /// How long a reload takes, in seconds.
        #[reflect(min_value = 0.1, max_value = 60.0, step = 0.1)]
        reload_time: f32 = 1.2,
        /// The speed of its projectile, in metres a second. At 0 it has none, and a shot gets there at once.
        #[reflect(min_value = 0.0, max_value = 2000.0, step = 1.0)]
        projectile_speed: f32 = 0.0,
        /// How fast its projectile drops, in metres a second squared.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
        projectile_gravity: f32 = 9.81,
        /// The model of its projectile, which points along +Z.
        projectile_model: Option<ModelResource> = None,
        /// If this is not 0, it hurts every opponent within as many metres of where it lands, and by half at the rim.
        #[reflect(min_value = 0.0, max_value = 50.0, step = 0.25)]
        blast_radius: f32 = 0.0,
        /// The colour of the streak that a shot or a projectile leaves. Alpha 0 hides it.
        tracer: Color = Color::from_rgba(255, 222, 150, 200),
        /// The end of its barrel, in metres from the grip.
        muzzle: Vec3 = Vec3::new(0.0, 0.07, 0.24),
    }
}

impl Weapon {
    /// What an empty hand holds. It has no range, and so never fires.
    pub(crate) fn none() -> Self {
        Self { range: 0.0.into(), kick: 0.0.into(), recoil: 0.0.into(), aim_zoom: 1.0.into(), ..Self::default() }
    }
}
