use crate::{
    math::{UP, Vec3},
    settings::prelude::*,
    sim::{Fault, collision::shapes::Capsule},
};

/// The gap that the capsule keeps from solids, so that its next sweep starts clear of them.
pub(super) const SKIN: f32 = 0.01;
/// An overlap with another body that is this slight, in metres, holds nobody up.
pub(super) const BRUSHING: f32 = 0.03;

settings! {
    /// Walks, falls and jumps a character's capsule through the level.
    pub struct Motor("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b703") {
        /// Height of the capsule, in metres. Lower ceilings stop the character.
        #[reflect(min_value = 0.5, max_value = 5.0, step = 0.05)]
        height: f32 = 1.8,
        /// Radius of the capsule, in metres. Gaps narrower than twice this stop the character.
        #[reflect(min_value = 0.1, max_value = 2.0, step = 0.05)]
        radius: f32 = 0.3,
        /// The highest step that it walks up or down, in metres.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        step_height: f32 = 0.35,
        /// The steepest ground that it stands on, in degrees. It slides off anything steeper.
        #[reflect(min_value = 0.0, max_value = 75.0, step = 1.0)]
        max_slope: f32 = 45.0,
        /// Top speed over the ground, in metres a second.
        #[reflect(min_value = 0.0, max_value = 30.0, step = 0.1)]
        run_speed: f32 = 5.0,
        /// How fast it gains and loses speed on the ground, in metres a second squared.
        #[reflect(min_value = 0.1, max_value = 500.0, step = 1.0)]
        acceleration: f32 = 22.0,
        /// How fast it can change speed in the air, in metres a second squared.
        #[reflect(min_value = 0.0, max_value = 500.0, step = 1.0)]
        air_acceleration: f32 = 8.0,
        /// How fast it turns to face the way it goes, in degrees a second.
        #[reflect(min_value = 1.0, max_value = 10000.0, step = 10.0)]
        turn_rate: f32 = 720.0,
        /// How high a jump lifts the feet, in metres.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        jump_height: f32 = 1.0,
        /// How long after running off an edge the jump key still works, in seconds.
        #[reflect(display_name = "Coyote Time", min_value = 0.0, max_value = 1.0, step = 0.01)]
        late_jump: f32 = 0.12,
        /// Downward acceleration, in metres a second squared. More makes jumps shorter.
        #[reflect(min_value = 0.1, max_value = 100.0, step = 0.1)]
        gravity: f32 = 9.81,
        /// The most force with which it pushes a loose body, in newtons.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 10.0)]
        push_force: f32 = 300.0,
        /// The longest fall that does no harm, in metres. Any landing counts as the fall that has its speed.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
        safe_fall: f32 = 5.0,
        /// Points of health that it loses for each metre beyond that.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
        fall_damage: f32 = 0.0,
        /// It dies when it has fallen this many metres below the lowest collider. At 0 it falls for ever.
        #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
        lost_below: f32 = 0.0,
        /// Enemies who have hearing hear it within this many metres when it lands from higher than 2 m.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
        landing_noise: f32 = 6.0,
        /// Its weight, in kilograms. The heavier it is, the less a loose body that hits it drives it back.
        #[reflect(min_value = 0.1, max_value = 100000.0, step = 1.0)]
        mass: f32 = 80.0,
    }
}

impl Motor {
    /// The standing body with its feet at a position.
    pub fn capsule(&self, feet: Vec3) -> Capsule {
        self.capsule_of(feet, *self.height)
    }

    /// The same at some other height. A lowered body passes under what is just that high, with its skin.
    pub fn capsule_of(&self, feet: Vec3, height: f32) -> Capsule {
        let radius = *self.radius;
        let (low, height) = (radius + SKIN, if height < *self.height { height - 1.1 * SKIN } else { height });
        Capsule { ends: [feet + UP * low, feet + UP * (height - radius).max(low)], radius }
    }

    /// Whether ground with this normal is flat enough.
    pub fn can_stand_on(&self, normal: Vec3) -> bool {
        normal.y >= libm::cosf(self.max_slope.to_radians()) - 1e-3
    }

    /// What a fall from some height costs it.
    pub(crate) fn damage_of_fall(&self, height: f32) -> u32 {
        ((height - *self.safe_fall) * *self.fall_damage).round() as u32
    }

    pub(crate) fn jump_speed(&self) -> f32 {
        (2.0 * *self.gravity * *self.jump_height).sqrt()
    }

    pub(crate) fn contradiction(&self) -> Option<Fault> {
        (*self.height < 2.0 * *self.radius)
            .then_some(Fault::Contradiction("Motor > Height is less than twice Radius; raise it or lower Radius"))
    }
}
