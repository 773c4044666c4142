//! An attack being played.

use super::{
    MeleeKit, Strike,
    hit_boxes::{CLOSEST, sweep},
    lane::ground_at,
};
use crate::{
    actor::{AttackSet, Blow, Victim},
    animation::{Posed, Rig, Warp, WarpTarget},
    math::{UP, Vec3, easing, flat, flat_direction, forward, smooth_progress, standing, turn_between, yaw_of},
    motor::{Body, Drive, Surroundings},
    physics::Capsule,
};
use fyrox::{core::pool::Handle, scene::node::Node};
use std::sync::Arc;

/// How much further than it first was a target is followed, by a close attack and by a lunge.
const PURSUIT: [f32; 2] = [0.3, 1.0];
/// How quickly the speed that it arrived with dies away, per second.
const SKID: f32 = 8.0;
const TOP_SPEED: f32 = 11.0;
const MOST_PITCH: f32 = 0.8;

/// What a fighter works with in one step.
pub(crate) struct Bout<'a> {
    pub node: Handle<Node>,
    pub kit: &'a MeleeKit,
    pub rig: &'a Rig,
    pub body: &'a mut Body,
    pub around: Surroundings<'a>,
    /// Its target's feet, if it still has one.
    pub target: Option<Vec3>,
    pub victims: &'a [Victim],
    pub blows: &'a mut Vec<Blow>,
}

#[derive(Clone, Debug)]
pub(crate) struct AttackRun {
    pub strike: Arc<Strike>,
    start: Body,
    strike_point: Vec3,
    /// Where it takes its target to be, which stops changing when the wind-up ends.
    aim: Vec3,
    farthest: f32,
    /// Who has been hit, and in which window.
    struck: Vec<(Handle<Node>, usize)>,
    posed: Posed,
}

impl AttackRun {
    pub(super) fn start(strike: Arc<Strike>, kit: &MeleeKit, rig: &Rig, body: &Body, target: Vec3) -> Self {
        let farthest = flat(target - body.position).norm() + PURSUIT[usize::from(strike.set == AttackSet::SwordFar)];
        let strike_point = kit.strike_point(rig, &strike, pitch_toward(target - body.position));
        Self { strike, start: *body, strike_point, aim: target, farthest, struck: Vec::new(), posed: Posed::default() }
    }

    /// Plays from one clip time to another.
    pub(super) fn step(&mut self, bout: &mut Bout, from: f32, to: f32, dt: f32) {
        let before = *bout.body;
        if let Some(target) = bout.target.filter(|_| from < self.strike.wind_up.end) {
            let offset = target - self.start.position;
            self.aim = self.start.position + flat(offset).cap_magnitude(self.farthest) + UP * offset.y;
        }
        if bout.body.is_standing()
            && bout.around.solids.overlap(bout.around.motor.capsule(before.position).shrunk(0.02)).is_none()
        {
            self.advance(bout, from, to, dt);
        } else {
            bout.body.step(bout.around, Drive::default(), dt);
        }
        for index in 0..self.strike.windows.len() {
            let window = &self.strike.windows[index];
            if from < window.end && to > window.begin {
                self.strike_blows(bout, index, [(from.max(window.begin), before), (to.min(window.end), *bout.body)]);
            }
        }
    }

    /// How far the blow is raised toward a target on other ground.
    pub fn pitch(&self, body: &Body, time: f32) -> f32 {
        let (strike, offset) = (&self.strike, self.aim - body.position);
        let last_blow = strike.windows[strike.windows.len() - 1].end;
        let share =
            smooth_progress(0.0, strike.wind_up.end, time) - smooth_progress(last_blow, strike.clip.length, time);
        pitch_toward(offset) * share
    }

    /// The play rate at a clip time. A wind-up that must cover more ground than a body can plays slower.
    pub(super) fn rate(&self, time: f32) -> f32 {
        const MOMENT: f32 = 1.0 / 59.0;
        let (warp, clip) = (self.warp(time), &self.strike.clip);
        let speed = flat(warp.root(clip, time + MOMENT).0 - warp.root(clip, time).0).norm() / MOMENT;
        (0.9 * TOP_SPEED / speed).clamp(0.1, 1.0)
    }

    fn warp(&self, time: f32) -> Warp {
        let facing = flat_direction(self.aim - self.start.position).map_or(self.start.yaw, yaw_of);
        let target =
            WarpTarget { window: &self.strike.wind_up, point: self.strike_point, position: self.aim, yaw: facing };
        let origin = self.start.position + flat(self.start.velocity) * easing(SKID, time) / SKID;
        Warp::new(&self.strike.clip, 0.0, origin, self.start.yaw, &[target])
    }

    fn advance(&self, bout: &mut Bout, from: f32, to: f32, dt: f32) {
        let (clip, body, motor) = (&self.strike.clip, &mut *bout.body, bout.around.motor);
        let warp = self.warp(to);
        let (root, yaw) = warp.root(clip, to);
        // Ground lost to a wall or a crowd is made up in the wind-up, but not after it.
        let base = if from < self.strike.wind_up.end { body.position } else { warp.root(clip, from).0 };
        let mut offset = flat(root - base).cap_magnitude(TOP_SPEED * dt);

        // Pressing on into the target would slide it round and past.
        let room = (bout.target.map_or(f32::MAX, |target| flat(target - body.position).norm())
            - CLOSEST * *motor.radius)
            .max(0.0);
        offset -= forward(yaw) * (offset.dot(&forward(yaw)) - room).max(0.0);
        let lookout = flat_direction(offset).unwrap_or_default() * 0.7 * *motor.radius;
        if ground_at(bout.around, body.position + offset + lookout).is_none() {
            offset = Vec3::zeros();
        }
        let most_turn = 2.0 * motor.turn_rate.to_radians() * dt;
        let yaw = body.yaw + turn_between(body.yaw, yaw).clamp(-most_turn, most_turn);
        body.follow(bout.around, body.position + offset, yaw, dt);
    }

    fn strike_blows(&mut self, bout: &mut Bout, window: usize, moments: [(f32, Body); 2]) {
        let [before, after] = moments.map(|(time, body)| {
            let pitch = self.pitch(&body, time);
            self.strike.pose(bout.rig, time, &standing(body.position, body.yaw), pitch, &mut self.posed);
            bout.kit.hit_boxes(bout.rig, &self.strike, &self.posed)
        });
        let middle = bout.around.motor.capsule(bout.body.position).center();
        for (before, after) in before.zip(after) {
            for victim in bout.victims {
                let is_exposed = |hit_box: &Capsule| {
                    let [low, high] = victim.body.ends;
                    let struck = low + UP * (hit_box.center().y.min(high.y) - low.y).max(0.0);
                    bout.around.solids.between(middle, struck).is_none()
                };
                if !self.struck.contains(&(victim.node, window))
                    && sweep(before, after, victim.body).filter(is_exposed).is_some()
                {
                    self.struck.push((victim.node, window));
                    bout.blows.push(Blow {
                        attacker: bout.node,
                        victim: victim.node,
                        amount: self.strike.damages[window],
                    });
                }
            }
        }
    }
}

fn pitch_toward(offset: Vec3) -> f32 {
    (offset.y / flat(offset).norm().max(0.6)).atan().clamp(-MOST_PITCH, MOST_PITCH)
}
