//! An attack being played.

use super::{
    HitBoxes, Melee, MeleeAssets, Strike,
    hit_boxes::{CLOSEST, sweep},
    path::has_ground_ahead,
};
use crate::{
    math::{UP, Vec3, easing, flat, flat_direction, forward, smooth_progress, standing, turn_between, turned, yaw_of},
    sim::{
        Id,
        character::{Blow, Damage, DamageKind, Event, Impact, Pawn, Target},
        clips::{Posed, Rig, Warp, WarpTarget},
        collision::{Blocked, shapes::Capsule},
        motor::{Body, Drive},
        moves::{
            Stagger,
            framework::{Asset, Move, World},
        },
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
    #[serde(default)]
    heavy: Option<Heaviness>,
    /// Who has been hit, and in which window.
    struck: Vec<(Id, usize)>,
    #[serde(skip)]
    posed: Posed,
}

/// What a heavy attack's force, its damage and the speed of its wind-up are multiplied by.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Heaviness {
    force: f32,
    damage: f32,
    rate: f32,
}

impl AttackRun {
    pub(super) fn start(strike: Asset<Strike>, kit: &MeleeAssets, rig: &Rig, body: &Body, target: Vec3) -> Self {
        let pursuit = if strike.is_ranged() { strike.range.end } else { PURSUIT[usize::from(strike.lunges)] };
        let farthest = flat(target - body.position).norm() + pursuit;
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
            heavy: None,
            struck: Vec::new(),
            posed: Posed::default(),
        }
    }

    pub(super) fn heavy(self, settings: &Melee) -> Self {
        let (force, damage, rate) = (*settings.heavy_force, *settings.heavy_damage, *settings.heavy_wind_up_rate);
        Self { heavy: Some(Heaviness { force, damage, rate }), ..self }
    }

    pub(super) fn damage(&self, window: usize) -> u32 {
        let plain = self.strike.damages[window];
        self.heavy.map_or(plain, |heavy| (f64::from(plain) * f64::from(heavy.damage)).round() as u32)
    }

    fn force(&self, window: usize) -> f32 {
        let share = if window + 1 == self.strike.windows.len() { 1.0 } else { 0.5 };
        self.strike.force * share * self.heavy.map_or(1.0, |heavy| heavy.force)
    }

    fn wind_up_rate(&self) -> f32 {
        self.strike.rates[0] * self.heavy.map_or(1.0, |heavy| heavy.rate)
    }

    /// Where its next blow on an area will land, and the radius of that.
    pub(super) fn area(&self, body: &Body, time: f32) -> Option<(Vec3, f32)> {
        let next = self.strike.windows.iter().find(|window| time < window.begin)?;
        let [now, then] = [time, next.begin].map(|own| self.warp(own).root(&self.strike.clip, own).0);
        (self.strike.strikes_with == HitBoxes::Area)
            .then(|| (body.position + flat(then - now), self.strike.area_radius))
    }

    /// Whether an earlier blow of its combo is driving its target back, and the next has yet to land.
    fn follows_up(&self, now: &AttackContext, time: f32) -> bool {
        let (Some(target), Some(next)) = (now.target, self.strike.windows.iter().position(|window| time < window.end))
        else {
            return false;
        };
        target.action == Some(Stagger::NAME)
            && (next > 0 || *now.assets.settings.combo)
            && !self.struck.contains(&(target.node, next))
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
        let (before, follows_up) = (now.pawn.body, self.follows_up(now, from));
        let tracks = from < self.strike.wind_up.end || follows_up;
        if let Some(target) = now.target.filter(|_| follows_up) {
            self.farthest = self.farthest.max(flat(target.feet - self.start.position).norm());
            self.aim = mark_of(&target, now.world);
        } else if let Some(target) = now.target.filter(|_| tracks) {
            let pace = Some(flat(target.velocity)).filter(|pace| pace.norm() <= WALKING);
            self.drift += (pace.unwrap_or_default() - self.drift) * easing(ALERTNESS, dt);
            let (window, rate) = (&self.strike.windows[0], self.wind_up_rate());
            let blow = (window.begin + window.end) / 2.0;
            let offset = mark_of(&target, now.world) + self.drift * (blow - from) / rate - self.start.position;
            let farthest = self.farthest + self.drift.norm() * blow / rate;
            self.aim = self.start.position + flat(offset).cap_magnitude(farthest) + UP * offset.y;
        }
        if now.pawn.body.is_standing()
            && now.world.around.solids.overlap(now.world.around.motor.capsule(before.position).shrunk(0.02)).is_none()
        {
            self.advance(now, [from, to], tracks, dt);
        } else {
            now.pawn.body.step(now.world.around, Drive::default(), dt);
        }
        self.stood = Some((now.pawn.body.position, now.pawn.body.yaw));
        for index in 0..self.strike.windows.len() {
            let window = &self.strike.windows[index];
            if from <= window.begin && to > window.begin {
                self.release(now, index, to);
            }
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
        let rate = if time < self.strike.windows[0].begin { self.wind_up_rate() } else { self.strike.rates[1] };
        let held = self.held_for.min(dt);
        self.held_for -= held;
        (0.9 * TOP_SPEED / speed).clamp(0.1, rate) * (dt - held)
    }

    fn warp(&self, time: f32) -> Warp {
        let facing = flat_direction(self.aim - self.start.position).map_or(self.start.yaw, yaw_of);
        let point = if self.strike.is_ranged() {
            Vec3::z() * flat(self.aim - self.start.position).norm()
        } else {
            self.strike_point
        };
        let target = WarpTarget { window: &self.strike.wind_up, point, position: self.aim, yaw: facing };
        let origin = self.start.position + flat(self.start.velocity) * easing(SKID, time) / SKID;
        Warp::new(&self.strike.clip, 0.0, origin, self.start.yaw, &[target])
    }

    /// `tracks` is whether it is still closing on its target.
    fn advance(&self, now: &mut AttackContext, [from, to]: [f32; 2], tracks: bool, dt: f32) {
        let (clip, body, motor) = (&self.strike.clip, &mut now.pawn.body, now.world.around.motor);
        let warp = self.warp(to);
        let (root, yaw) = warp.root(clip, to);
        // Ground lost to a wall or a crowd is made up in the wind-up, but not after it.
        let base = if tracks { body.position } else { warp.root(clip, from).0 };
        let mut offset = flat(root - base).cap_magnitude(TOP_SPEED * dt);

        // Pressing on into the target would slide it round and past.
        let room = (now.target.map_or(f32::MAX, |target| flat(target.feet - body.position).norm())
            - CLOSEST * *motor.radius)
            .max(0.0);
        offset -= forward(yaw) * (offset.dot(&forward(yaw)) - room).max(0.0);
        if !has_ground_ahead(now.world.around, body.position, offset) {
            offset = Vec3::zeros();
        }
        let most_turn = 2.0 * motor.turn_rate.to_radians() * dt;
        let yaw = body.yaw + turn_between(body.yaw, yaw).clamp(-most_turn, most_turn);
        body.follow(now.world.around, body.position + offset, yaw, dt);
    }

    /// A hit window begins: an area is struck, or a projectile thrown.
    fn release(&mut self, now: &mut AttackContext, window: usize, time: f32) {
        let (body, motor) = (now.pawn.body, now.world.around.motor);
        if self.strike.strikes_with == HitBoxes::Area {
            now.pawn.events.push(Event::Blast { center: body.position, radius: self.strike.area_radius });
        }
        let Some(mut shot) = self.strike.projectile.clone() else { return };
        self.strike.pose(now.rig, time, &standing(body.position, body.yaw), self.pitch(&body, time), &mut self.posed);
        let (hand, middle) = (self.posed.tip(now.rig.arms[1]), body.capsule(motor).center());
        // A hand may be through a wall.
        let is_free = now.world.around.solids.blocking(Blocked::Shots).between(middle, hand).is_none();
        let mark =
            now.target.and_then(|target| target.body).map_or(self.aim + UP * 0.7 * *motor.height, |own| own.center());
        shot.origin = if is_free { hand } else { middle };
        (shot.direction, shot.damage, shot.force) = (mark - shot.origin, self.damage(window), self.force(window));
        now.pawn.shoot(shot);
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
                if (body.center() - middle).norm() < FAR_OFF + self.strike.reach + victim.height
                    && let Some(hit_box) = sweep(before, after, body).filter(is_exposed)
                {
                    self.struck.push((victim.node, window));
                    let core = struck(&hit_box);
                    let point = core + (hit_box.center() - core).cap_magnitude(0.6 * body.radius);
                    let mut blow = Blow::new(point, core - middle, self.force(window));
                    blow.hit_stop = *now.assets.settings.hit_stop;
                    // One who rolls through the blade is not hit.
                    self.held_for = if victim.is_evading { self.held_for } else { blow.hit_stop };
                    let kind =
                        if self.strike.strikes_with == HitBoxes::Area { DamageKind::Blast } else { DamageKind::Melee };
                    let damage = Damage::new(self.damage(window), now.pawn.node).of_kind(kind);
                    now.pawn.deal(Impact::new(victim.node, damage, Some(blow)));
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
