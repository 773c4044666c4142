//! The groups of settings that an enemy is put together from.

use crate::{settings::prelude::*, sim::Wire};

settings! {
    /// How an enemy comes to notice an intruder, and what it does when it has lost one.
    pub struct Vigilance("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7d7") {
        /// The seconds that it takes to be sure of one who stands at the end of its sight. Nearer, it is quicker. Meanwhile it is
        /// suspicious, as it is at a noise, and goes to look. At 0 it is sure at once.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
        notice_time: f32 = 0.0,
        /// That time is multiplied by this for one who crouches.
        #[reflect(min_value = 1.0, max_value = 100.0, step = 0.1)]
        crouch_factor: f32 = 2.0,
        /// It hears one who runs within this many metres. Walking and crouching make no noise.
        #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5)]
        hears_running: f32 = 0.0,
        /// For how many seconds it searches round the place where it lost someone, or found nobody.
        #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
        search_time: f32 = 0.0,
        /// It goes to look when it sees one of its team lying dead.
        notices_the_dead: bool = false,
        /// While it has no target, a blow from behind kills it.
        can_be_taken_down: bool = false,
    }
}

settings! {
    /// How an enemy keeps off, shoots and defends itself.
    pub struct Tactics("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7d8") {
        /// It backs away from a target that is nearer than this, in metres, and stands anywhere from there to its Keep Distance.
        /// At 0 it closes in.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
        keep_off: f32 = 0.0,
        /// For how many seconds it shows its aim before each burst.
        #[reflect(min_value = 0.15, max_value = 30.0, step = 0.05)]
        aim_time: f32 = 0.5,
        /// The shots in a burst.
        #[reflect(min_value = 1.0, max_value = 1000.0)]
        burst: u32 = 3,
        /// The seconds from the end of a burst until it takes aim again.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
        pause: f32 = 0.8,
        /// Its aim trails a moving target by this many seconds, so it misses one who runs across.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        aim_lag: f32 = 0.2,
        /// It reloads in cover if there is any within this many metres.
        #[reflect(min_value = 0.0, max_value = 50.0, step = 0.5)]
        cover_radius: f32 = 8.0,
        /// The share of its target's attacks that it blocks, from 0 to 1. It needs a Block script.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        block_chance: f32 = 0.0,
    }
}

settings! {
    /// A move that an enemy presses in a fight, such as an attack of your own.
    pub struct Ability("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7d9") {
        /// The move's name, as its events have it. The enemy needs that move's script.
        move_name: String = String::new(),
        /// It is not used on a target that is nearer than this, in metres.
        #[reflect(min_value = 0.0, max_value = 200.0, step = 0.1)]
        min_range: f32 = 0.0,
        /// Nor on one that is further than this.
        #[reflect(min_value = 0.0, max_value = 200.0, step = 0.1)]
        max_range: f32 = 5.0,
        /// How likely it is to be picked, beside the other abilities that are ready.
        #[reflect(min_value = 0.01, max_value = 100.0, step = 0.1)]
        weight: f32 = 1.0,
        /// Seconds from its start until it can be used again.
        #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
        cooldown: f32 = 4.0,
        /// The first phase in which it is used. An enemy starts in phase 1.
        #[reflect(min_value = 1.0, max_value = 100.0)]
        first_phase: u32 = 1,
        /// The last. At 0 there is none.
        #[reflect(min_value = 0.0, max_value = 100.0)]
        last_phase: u32 = 0,
    }
}

settings! {
    /// A later phase of a fight. Each attack says in which phases it is used.
    pub struct Phase("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7da") {
        /// It begins when the enemy's health is down to this share, from 0 to 1.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        health: f32 = 0.5,
        /// Which of its Arsenal's weapons it takes, counted from 1. At 0 it keeps the one that it has.
        #[reflect(min_value = 0.0, max_value = 1000.0)]
        weapon: u32 = 0,
        /// It pursues at this many times its Run Speed.
        #[reflect(min_value = 0.1, max_value = 10.0, step = 0.1)]
        speed: f32 = 1.0,
        /// The clip that it plays as the phase begins. It may be left empty.
        clip: String = String::new(),
        /// What it sets off then.
        on_begin: Vec<Wire> = Vec::new(),
    }
}
