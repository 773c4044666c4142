//! Chooses and blends clips from what a body is doing.

use super::{Clip, Pose, Posed, Rig, footing::Footing};
use crate::{
    math::{Quat, Vec3, easing, flat, forward, mix, progress, smooth_progress, standing, turn_between, turned, yaw_of},
    world::Solids,
};
use serde::{Deserialize, Serialize};

/// What a body is doing, as far as its pose goes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Performance<'a> {
    /// Standing or moving on the ground, perhaps with a clip to stand in other than the idle.
    Grounded(Option<&'a Clip>),
    /// In the air.
    Airborne,
    /// Playing a clip that an action has chosen, at a clip time. It only poses: its root motion and spans are not used.
    Clip(&'a Clip, f32),
    /// The same, with its feet on the ground.
    GroundedClip(&'a Clip, f32),
    /// Dead.
    Dead,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum State {
    #[default]
    Grounded,
    Rising,
    Dropping,
    Acting,
    Fighting,
    Dead,
}

/// One character's pose, and the memory that keeps it smooth from tick to tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Poser {
    /// The finished pose.
    #[serde(skip)]
    pub posed: Posed,
    /// Seconds since it was last updated.
    pub unposed_for: f32,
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
    /// How far the legs are turned from the way that it faces, to stride sideways.
    strafe: f32,
    backward: bool,
    /// The name of the clip that it stands in, if that is not the idle.
    stance: String,
    /// Seconds since it was last hit, while it flinches.
    flinch: Option<f32>,
    footing: Footing,
}

impl Poser {
    /// Poses the character `dt` seconds on. `motion` is its feet, velocity and yaw.
    pub fn update(&mut self, rig: &Rig, solids: Solids, motion: (Vec3, Vec3, f32), doing: Performance, dt: f32) {
        let (position, velocity, yaw) = motion;
        self.enter(doing, velocity, dt);
        let time = self.state_time;
        match doing {
            Performance::Clip(clip, time) | Performance::GroundedClip(clip, time) => clip.pose(time, &mut self.plain),
            Performance::Dead => rig.death.pose(time, &mut self.plain),
            Performance::Grounded(stance) => self.stride(rig, stance.unwrap_or(&rig.idle), velocity, yaw, dt),
            Performance::Airborne if self.state == State::Rising => rig.jump.pose(time, &mut self.plain),
            Performance::Airborne => rig.fall.pose(time % rig.fall.length, &mut self.plain),
        }
        // A fall sets in slowly, so that stepping off a kerb does not fling the arms up.
        let fade = *rig.settings.blend_time * if self.state == State::Dropping { 2.5 } else { 1.0 };
        self.plain.blend(&self.previous.0, 1.0 - smooth_progress(0.0, fade, time));
        if time >= fade {
            self.previous.0.clear();
        }
        self.posed.pose.set(&self.plain.0);
        self.add_flinch(rig, dt);
        self.posed.locate(&rig.skeleton, &standing(position, yaw));
        self.turn_legs(rig, velocity, yaw, dt);
        self.lean_into_turn(rig, yaw, dt);
        let ground =
            (matches!(self.state, State::Grounded | State::Fighting) && *rig.settings.place_feet).then_some(position);
        self.footing.apply(rig, &mut self.posed, solids, ground, dt);
        self.descent = -velocity.y;
    }

    /// A copy without the finished pose, which the next update makes anew.
    pub fn without_result(&self) -> Self {
        let (plain, previous, stance, footing) =
            (self.plain.clone(), self.previous.clone(), self.stance.clone(), self.footing.clone());
        Self { posed: Posed::default(), plain, previous, stance, footing, ..*self }
    }

    /// Starts the hit reaction.
    pub fn flinch(&mut self) {
        self.flinch = Some(0.0);
    }

    fn add_flinch(&mut self, rig: &Rig, dt: f32) {
        self.flinch = self.flinch.map(|time| time + dt).filter(|&time| time < rig.flinch.length);
        let Some(time) = self.flinch else { return };
        // An action goes on through a hit, and must stay near its hit boxes and handholds.
        let share = if matches!(self.state, State::Acting | State::Fighting | State::Dead) { 0.3 } else { 1.0 };
        rig.flinch.add_to(time, share, rig.spine..rig.skeleton.bones[rig.spine].end, &mut self.posed.pose);
    }

    /// The gaits only go straight, so the hips turn to the way that it moves and the chest turns back.
    fn turn_legs(&mut self, rig: &Rig, velocity: Vec3, yaw: f32, dt: f32) {
        let heading = yaw_of(if self.backward { -velocity } else { velocity });
        let moving = progress(0.2, 0.8, flat(velocity).norm()) * f32::from(self.state == State::Grounded);
        self.strafe += (turn_between(yaw, heading).clamp(-1.5, 1.5) * moving - self.strafe) * easing(12.0, dt);
        if self.strafe.abs() > 1e-3 {
            self.posed.turn(&rig.skeleton, 0, turned(self.strafe));
            self.posed.turn(&rig.skeleton, rig.spine, turned(-0.85 * self.strafe));
        }
    }

    fn enter(&mut self, doing: Performance, velocity: Vec3, dt: f32) {
        let state = match doing {
            Performance::Grounded(_) => State::Grounded,
            Performance::GroundedClip(..) => State::Fighting,
            Performance::Airborne if velocity.y > 0.0 => State::Rising,
            Performance::Airborne => State::Dropping,
            Performance::Clip(..) => State::Acting,
            Performance::Dead => State::Dead,
        };
        let stance = if let Performance::Grounded(Some(clip)) = doing { &clip.name } else { "" };
        if state != self.state || stance != self.stance {
            stance.clone_into(&mut self.stance);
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
    fn stride(&mut self, rig: &Rig, stance: &Clip, velocity: Vec3, yaw: f32, dt: f32) {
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
        self.backward = velocity.dot(&forward(yaw)) < if self.backward { -0.2 } else { -0.5 } * speed;
        self.phase = (self.phase + if self.backward { -speed } else { speed } * dt / stride).rem_euclid(1.0);
        slower.pose(self.phase * slower.length, &mut self.plain);
        faster.blend_into(self.phase * faster.length, share, &mut self.plain);
        stance.blend_into(self.state_time % stance.length, 1.0 - moving, &mut self.plain);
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
