//! Chooses and blends clips from what a body is doing.

use super::{Clip, Pose, Posed, Rig, footing::Footing};
use crate::{
    math::{Quat, Vec3, easing, flat, forward, mix, progress, smooth_progress, standing, turn_between},
    physics::Solids,
};

/// What a body is doing, as far as its pose goes.
#[derive(Clone, Copy, Debug)]
pub enum Performance<'a> {
    /// Standing or moving on the ground.
    Grounded,
    /// In the air.
    Airborne,
    /// Playing a clip that an action has chosen, at a clip time.
    Acting(&'a Clip, f32),
    /// Dead.
    Dead,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Grounded,
    Rising,
    Dropping,
    Acting,
    Dead,
}

/// One character's pose, and the memory that keeps it smooth from tick to tick.
#[derive(Clone, Debug, Default)]
pub struct Poser {
    /// The finished pose.
    pub posed: Posed,
    state: State,
    state_time: f32,
    /// The pose before IK, which a change of state fades from.
    plain: Pose,
    previous: Pose,
    /// How far through a stride it is, from 0 to 1.
    phase: f32,
    speed: f32,
    /// How hard it last landed, from 0 to 1.
    impact: f32,
    descent: f32,
    yaw: f32,
    lean: f32,
    footing: Footing,
}

impl Poser {
    /// Poses the character `dt` seconds on. `motion` is its feet, velocity and yaw.
    pub fn update(&mut self, rig: &Rig, solids: Solids, motion: (Vec3, Vec3, f32), doing: Performance, dt: f32) {
        let (position, velocity, yaw) = motion;
        self.enter(doing, velocity, dt);
        let time = self.state_time;
        match doing {
            Performance::Acting(clip, time) => clip.pose(time, &mut self.plain),
            Performance::Dead => rig.death.pose(time, &mut self.plain),
            Performance::Grounded => self.stride(rig, velocity, yaw, dt),
            Performance::Airborne if self.state == State::Rising => rig.jump.pose(time, &mut self.plain),
            Performance::Airborne => rig.fall.pose(time % rig.fall.length, &mut self.plain),
        }
        // A fall sets in slowly, so that stepping off a kerb does not fling the arms up.
        let fade = *rig.settings.blend_time * if self.state == State::Dropping { 2.5 } else { 1.0 };
        self.plain.blend(&self.previous.0, 1.0 - smooth_progress(0.0, fade, time));
        self.posed.pose.set(&self.plain.0);
        self.posed.locate(&rig.skeleton, &standing(position, yaw));
        self.lean_into_turn(rig, yaw, dt);
        let ground = (self.state == State::Grounded && *rig.settings.place_feet).then_some(position);
        self.footing.apply(rig, &mut self.posed, solids, ground, dt);
        self.descent = -velocity.y;
    }

    fn enter(&mut self, doing: Performance, velocity: Vec3, dt: f32) {
        let state = match doing {
            Performance::Grounded => State::Grounded,
            Performance::Airborne if velocity.y > 0.0 => State::Rising,
            Performance::Airborne => State::Dropping,
            Performance::Acting(..) => State::Acting,
            Performance::Dead => State::Dead,
        };
        if state != self.state {
            self.previous.set(&self.plain.0);
            self.state_time = 0.0;
            if state == State::Grounded && self.descent > 1.0 {
                self.impact = progress(1.0, 4.5, self.descent);
                // Falls and vaults come down on the left foot, as a stride begins.
                self.phase = 0.0;
                self.speed = flat(velocity).norm();
            } else {
                self.impact = 0.0;
            }
            self.state = state;
        }
        self.state_time += dt;
    }

    /// Strides advance with distance, not with time, so the feet do not slide at any speed.
    fn stride(&mut self, rig: &Rig, velocity: Vec3, yaw: f32, dt: f32) {
        let speed = flat(velocity).norm();
        self.speed += (speed - self.speed) * easing(18.0, dt);
        let [walk, jog, run] = rig.gaits.each_ref().map(|gait| gait.stride() / gait.length);
        let (slower, faster, share) = if self.speed < jog {
            (&rig.gaits[0], &rig.gaits[1], progress(walk, jog, self.speed))
        } else {
            (&rig.gaits[1], &rig.gaits[2], progress(jog, run, self.speed))
        };
        // Below a walk the steps shorten as well as slow down.
        let moving = progress(0.02, walk.max(0.1), self.speed).sqrt();
        let stride = (mix(slower.stride(), faster.stride(), share) * moving).max(0.3);
        let backward = velocity.dot(&forward(yaw)) < -0.7 * speed;
        self.phase = (self.phase + if backward { -speed } else { speed } * dt / stride).rem_euclid(1.0);
        slower.pose(self.phase * slower.length, &mut self.plain);
        faster.blend_into(self.phase * faster.length, share, &mut self.plain);
        rig.idle.blend_into(self.state_time % rig.idle.length, 1.0 - moving, &mut self.plain);
        // A runner takes a landing in stride.
        let settling = 1.0 - smooth_progress(0.6 * rig.land.length, rig.land.length, self.state_time);
        let weight = self.impact * settling * (1.0 - 0.8 * progress(0.5, jog, self.speed));
        rig.land.blend_into(self.state_time, weight, &mut self.plain);
    }

    fn lean_into_turn(&mut self, rig: &Rig, yaw: f32, dt: f32) {
        let turn_rate = turn_between(self.yaw, yaw) / dt.max(1e-4);
        let wanted =
            if self.state == State::Grounded { (-0.012 * turn_rate * self.speed).clamp(-0.25, 0.25) } else { 0.0 };
        self.lean += (wanted - self.lean) * easing(10.0, dt);
        self.yaw = yaw;
        if self.lean.abs() > 1e-3 {
            self.posed.turn(&rig.skeleton, 0, Quat::from_scaled_axis(forward(yaw) * self.lean));
        }
    }
}
