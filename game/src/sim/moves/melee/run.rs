//! An attack being played.

use super::{
    MeleeAssets, Strike,
    hit_boxes::{CLOSEST, sweep},
    path::ground_at,
};
use crate::{
    math::{UP, Vec3, easing, flat, flat_direction, forward, smooth_progress, standing, turn_between, turned, yaw_of},
    sim::{
        Id,
        character::{AttackSet, Blow, Pawn, Target},
        clips::{Posed, Rig, Warp, WarpTarget},
        collision::shapes::Capsule,
        motor::{Body, Drive},
        moves::framework::{Asset, World},
    },
};
use serde::{Deserialize, Serialize};

/// How much further than it first was a target is followed, by a close attack and by a lunge.
const PURSUIT: [f32; 2] = [0.3, 1.0];
/// How quickly the speed that it arrived with dies away, per second.
const SKID: f32 = 8.0;
const TOP_SPEED: f32 = 11.0;
/// No arm reaches this far, in metres, which rules out most of a crowd cheaply.
const FAR_OFF: f32 = 4.0;
/// How far a blow is lowered and raised, in radians. One that was raised further would fall short, and legs can be struck too.
const MOST_PITCH: [f32; 2] = [0.8, 0.3];
/// A target that moves no faster than this, in metres a second, is struck where it will be. A faster one can get away.
const WALKING: f32 = 2.3;
/// How quickly it notices a change in its target's pace, per second.
const ALERTNESS: f32 = 20.0;

/// What an attack works with in one step.
pub(super) struct AttackContext<'a> {
    pub assets: &'a MeleeAssets,
    pub rig: &'a Rig,
    pub pawn: &'a mut Pawn,
    pub world: &'a World<'a>,
    pub target: Option<Target>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct AttackRun {
    pub strike: Asset<Strike>,
    start: Body,
    strike_point: Vec3,
    /// Where it takes its target to be, which stops changing when the wind-up ends.
    aim: Vec3,
    farthest: f32,
    /// The velocity by which it leads its target.
    #[serde(default)]
    drift: Vec3,
    /// The seconds left of a hit stop.
    #[serde(default)]
    held_for: f32,
    /// Its feet and its yaw after the last step.
    #[serde(default)]
    stood: Option<(Vec3, f32)>,
    /// Who has been hit, and in which window.
    struck: Vec<(Id, usize)>,
    #[serde(skip)]
    posed: Posed,
}

impl AttackRun {
    pub(super) fn start(strike: Asset<Strike>, kit: &MeleeAssets, rig: &Rig, body: &Body, target: Vec3) -> Self {
        let farthest = flat(target - body.position).norm() + PURSUIT[usize::from(strike.set == AttackSet::SwordFar)];
        let strike_point = kit.strike_point(rig, &strike, pitch_toward(target - body.position));
        Self {
            strike,
            start: *body,
            strike_point,
            aim: target,
            farthest,
            drift: Vec3::zeros(),
            held_for: 0.0,
            stood: None,
            struck: Vec::new(),
            posed: Posed::default(),
        }
    }

    /// Goes along with whatever has carried the body since its last step.
    pub(super) fn ride(&mut self, body: &Body) {
        if let Some((feet, yaw)) = self.stood.take().filter(|&stood| stood != (body.position, body.yaw)) {
            let carried = |point: Vec3| body.position + turned(body.yaw - yaw) * (point - feet);
            (self.start.position, self.aim) = (carried(self.start.position), carried(self.aim));
            self.start.yaw += body.yaw - yaw;
        }
    }

    /// Plays from one clip time to another.
    pub(super) fn step(&mut self, now: &mut AttackContext, from: f32, to: f32, dt: f32) {
        let before = now.pawn.body;
        if let Some(target) = now.target.filter(|_| from < self.strike.wind_up.end) {
            let pace = Some(flat(target.velocity)).filter(|pace| pace.norm() <= WALKING);
            self.drift += (pace.unwrap_or_default() - self.drift) * easing(ALERTNESS, dt);
            let (window, rate) = (&self.strike.windows[0], self.strike.rates[0]);
            let blow = (window.begin + window.end) / 2.0;
            let offset = mark_of(&target, now.world) + self.drift * (blow - from) / rate - self.start.position;
            let farthest = self.farthest + self.drift.norm() * blow / rate;
            self.aim = self.start.position + flat(offset).cap_magnitude(farthest) + UP * offset.y;
        }
        if now.pawn.body.is_standing()
            && now.world.around.solids.overlap(now.world.around.motor.capsule(before.position).shrunk(0.02)).is_none()
        {
            self.advance(now, from, to, dt);
        } else {
            now.pawn.body.step(now.world.around, Drive::default(), dt);
        }
        self.stood = Some((now.pawn.body.position, now.pawn.body.yaw));
        for index in 0..self.strike.windows.len() {
            let window = &self.strike.windows[index];
            if from < window.end && to > window.begin {
                self.strike_blows(now, index, [(from.max(window.begin), before), (to.min(window.end), now.pawn.body)]);
            }
        }
    }

    /// How far the blow is raised toward a target on other ground.
    pub fn pitch(&self, body: &Body, time: f32) -> f32 {
        let (strike, offset) = (&self.strike, self.aim - body.position);

        let share = smooth_progress(0.0, strike.wind_up.end, time)
            - smooth_progress(strike.last_blow(), strike.clip.length, time);
        pitch_toward(offset) * share
    }

    /// How far the clip plays in a step. A wind-up that must cover more ground than a body can plays slower.
    pub(super) fn clip_seconds(&mut self, time: f32, dt: f32) -> f32 {
        const MOMENT: f32 = 1.0 / 59.0;
        let (warp, clip) = (self.warp(time), &self.strike.clip);
        let speed = flat(warp.root(clip, time + MOMENT).0 - warp.root(clip, time).0).norm() / MOMENT;
        let (held, rate) =
            (self.held_for.min(dt), self.strike.rates[usize::from(time >= self.strike.windows[0].begin)]);
        self.held_for -= held;
        (0.9 * TOP_SPEED / speed).clamp(0.1, rate) * (dt - held)
    }

    fn warp(&self, time: f32) -> Warp {
        let facing = flat_direction(self.aim - self.start.position).map_or(self.start.yaw, yaw_of);
        let target =
            WarpTarget { window: &self.strike.wind_up, point: self.strike_point, position: self.aim, yaw: facing };
        let origin = self.start.position + flat(self.start.velocity) * easing(SKID, time) / SKID;
        Warp::new(&self.strike.clip, 0.0, origin, self.start.yaw, &[target])
    }

    fn advance(&self, now: &mut AttackContext, from: f32, to: f32, dt: f32) {
        let (clip, body, motor) = (&self.strike.clip, &mut now.pawn.body, now.world.around.motor);
        let warp = self.warp(to);
        let (root, yaw) = warp.root(clip, to);
        // Ground lost to a wall or a crowd is made up in the wind-up, but not after it.
        let base = if from < self.strike.wind_up.end { body.position } else { warp.root(clip, from).0 };
        let mut offset = flat(root - base).cap_magnitude(TOP_SPEED * dt);

        // Pressing on into the target would slide it round and past.
        let room = (now.target.map_or(f32::MAX, |target| flat(target.feet - body.position).norm())
            - CLOSEST * *motor.radius)
            .max(0.0);
        offset -= forward(yaw) * (offset.dot(&forward(yaw)) - room).max(0.0);
        let look_ahead = flat_direction(offset).unwrap_or_default() * 0.7 * *motor.radius;
        if ground_at(now.world.around, body.position + offset + look_ahead).is_none() {
            offset = Vec3::zeros();
        }
        let most_turn = 2.0 * motor.turn_rate.to_radians() * dt;
        let yaw = body.yaw + turn_between(body.yaw, yaw).clamp(-most_turn, most_turn);
        body.follow(now.world.around, body.position + offset, yaw, dt);
    }

    fn strike_blows(&mut self, now: &mut AttackContext, window: usize, moments: [(f32, Body); 2]) {
        let [before, after] = moments.map(|(time, body)| {
            let pitch = self.pitch(&body, time);
            self.strike.pose(now.rig, time, &standing(body.position, body.yaw), pitch, &mut self.posed);
            now.assets.hit_boxes(now.rig, &self.strike, &self.posed)
        });
        let middle = now.world.around.motor.capsule(now.pawn.body.position).center();
        for (before, after) in before.zip(after) {
            for victim in now.world.opponents(now.pawn) {
                let Some(body) = victim.body.filter(|_| !self.struck.contains(&(victim.node, window))) else {
                    continue;
                };
                let [low, high] = body.ends;
                let struck = |hit_box: &Capsule| low + UP * (hit_box.center().y.min(high.y) - low.y).max(0.0);
                // A blow at a perch comes from the shoulders, over its edge.
                let from = middle
                    + UP * (victim.feet.y - now.pawn.body.position.y).clamp(0.0, 0.3 * *now.world.around.motor.height);
                let is_exposed = |hit_box: &Capsule| now.world.around.solids.between(from, struck(hit_box)).is_none();
                if (body.center() - middle).norm() < FAR_OFF + *now.assets.settings.blade_length + victim.height
                    && let Some(hit_box) = sweep(before, after, body).filter(is_exposed)
                {
                    self.struck.push((victim.node, window));
                    let (core, is_last) = (struck(&hit_box), window + 1 == self.strike.windows.len());
                    let point = core + (hit_box.center() - core).cap_magnitude(0.6 * body.radius);
                    let mut blow = Blow::new(point, core - middle, self.strike.force * if is_last { 1.0 } else { 0.5 });
                    blow.hit_stop = *now.assets.settings.hit_stop;
                    // One who rolls through the blade is not hit.
                    self.held_for = if victim.is_evading { self.held_for } else { blow.hit_stop };
                    now.pawn.strike(victim.node, self.strike.damages[window], blow);
                }
            }
        }
    }
}

/// Where the feet of a target as tall as the attacker would be, to be struck in the same part. So a blow comes down to one who
/// is small or crouches.
pub(super) fn mark_of(target: &Target, world: &World) -> Vec3 {
    let lack = target.body.map_or(0.0, |_| (*world.around.motor.height - target.height).max(0.0));
    target.feet - UP * lack
}

fn pitch_toward(offset: Vec3) -> f32 {
    libm::atanf(offset.y / flat(offset).norm().max(0.6)).clamp(-MOST_PITCH[0], MOST_PITCH[1])
}
