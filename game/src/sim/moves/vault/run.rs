//! A vault being played.

use super::{VaultAssets, VaultPlan};
use crate::{
    math::{DOWN, UP, Vec3, flat, forward, smooth_progress, turn_between},
    sim::{
        character::{ActionDetails, Outcome, Pawn, VaultKind, VaultTargets},
        clips::{OpenSpans, Performance, Posed},
        collision::{Anchor, Solids},
        motor::{Body, Drive, Mode, Surroundings},
        moves::{
            framework::{Action, Move, MoveMut, MoveRef, Progress, World},
            vault::probing::{
                FIRST_FALLING_SPEED, ProbeOptions, Refusal, Stance, fall_to_landing, landing_room, probe_with,
            },
        },
    },
};
use serde::{Deserialize, Serialize};

/// Even a vault from a standstill ends with a step forward, at this speed.
const LEAST_EXIT_SPEED: f32 = 1.5;
/// How much clip time ahead the path is watched for things that enter it.
const LOOK_AHEAD: f32 = 0.15;
/// The seconds in which a body that faces another way comes round, and in which one turns about to climb down.
const SQUARING: f32 = 0.2;
const TURNING_ABOUT: f32 = 0.4;
/// A fall that has not reached the ground after this many seconds is the motor's.
const LONGEST_FALL: f32 = 1.5;
/// One who climbs down stands within this many metres of the height at which the climb up would end.
const SAME_GROUND: f32 = 0.45;

/// A vault or a mantle under way. It can be the action of any move, and another action can pass its calls on to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct VaultRun {
    plan: VaultPlan,
    elapsed: f32,
    spans: OpenSpans,
    /// How far the run-up left the body from the planned path. It fades out before the top.
    drift: Vec3,
    /// How far the body was turned from that path at the start. It fades out too.
    turn: f32,
    obstacle: Option<Anchor>,
    course: Course,
    /// Its obstacle is taking its path into something.
    #[serde(default)]
    is_doomed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Course {
    Forward,
    /// The clip ended in the air, this many seconds in.
    Falling(f32),
    Backward,
}

impl<M: Move> Action<M> for VaultRun {
    fn name(&self) -> &'static str {
        self.plan.name()
    }

    fn details(&self) -> ActionDetails {
        ActionDetails::Vault { kind: self.plan.kind(), targets: self.plan.targets }
    }

    fn ride(&mut self, me: MoveMut<M>, world: &World, dt: f32) {
        let motion =
            self.obstacle.as_mut().and_then(|anchor| anchor.follow(world.around.solids, self.plan.targets.start));
        let Some(motion) = motion else { return };
        self.plan.carry(&motion);
        if me.pawn.body.mode == Mode::Flying {
            me.pawn.body.carry(&motion, dt);
        } else if self.course == Course::Forward {
            // Once it is tucked under something, there may be no room to stand. Now it can still simply stay.
            let velocity = flat(motion.velocity(self.plan.targets.start, Vec3::zeros(), dt));
            self.is_doomed = self.plan.is_bound_for_a_solid(world.around.solids, self.clip_time(), velocity);
        }
    }

    fn step(&mut self, me: MoveMut<M>, world: &World, dt: f32) -> Progress {
        if !matches!(self.course, Course::Falling(_)) && (self.is_doomed || self.is_obstructed(world.around)) {
            return Progress::Failed;
        }
        self.elapsed += dt;
        me.pawn.commands.landing =
            Some(if self.course == Course::Backward { self.plan.stance.feet } else { self.plan.targets.land });
        match self.course {
            Course::Forward => self.go_forward(me.pawn, world.around, dt),
            Course::Backward => self.go_backward(&mut me.pawn.body, world.around, dt),
            Course::Falling(since) => {
                fall_to_landing(&mut me.pawn.body, world.around, self.plan.targets.land, dt);
                let is_down = me.pawn.body.mode == Mode::Walking || self.elapsed - since > LONGEST_FALL;
                if is_down { Progress::Done } else { Progress::Going }
            }
        }
    }

    fn finish(mut self, me: MoveMut<M>, outcome: Outcome) {
        let (body, events, stance) = (&mut me.pawn.body, &mut me.pawn.events, self.plan.stance);
        let held = me.pawn.commands.velocity.dot(&forward(stance.yaw));
        self.spans.close(&self.plan.clip().spans, events);
        if outcome == Outcome::Completed && self.plan.pace.is_none() && self.course == Course::Forward {
            let speed = match self.plan.kind() {
                VaultKind::Vault => stance.speed.max(LEAST_EXIT_SPEED),
                VaultKind::Mantle if self.starts_in_the_air() => held.clamp(0.0, LEAST_EXIT_SPEED),
                VaultKind::Mantle => stance.speed.min(LEAST_EXIT_SPEED),
            };
            body.release(forward(stance.yaw) * speed + DOWN * body.velocity.y.abs());
        } else if body.mode == Mode::Flying {
            body.release(flat(body.velocity).cap_magnitude(LEAST_EXIT_SPEED) + UP * body.velocity.y.min(0.0));
        }
        if let Some(height) = self.plan.crouched_height.filter(|_| self.plan.stoop(self.clip_time()) > 0.0) {
            body.lower_to(height);
        }
    }

    fn performance<'a>(&'a self, _: MoveRef<'a, M>) -> Option<Performance<'a>> {
        let (clip, time) = (self.plan.clip(), self.clip_time());
        Some(match self.course {
            Course::Forward if time < self.plan.flying().begin => Performance::GroundedClip(clip, time),
            Course::Backward if self.elapsed < TURNING_ABOUT => Performance::GroundedClip(clip, time),
            Course::Forward | Course::Backward => Performance::Clip(clip, time),
            Course::Falling(_) => Performance::Airborne,
        })
    }

    fn pose(&self, me: MoveRef<M>, world: &World, posed: &mut Posed) {
        match (world.rig, self.course) {
            (Some(rig), Course::Falling(_)) => {
                rig.keep_clear(me.pawn.body.capsule(world.around.motor), world.around.solids, true, posed)
            }
            (Some(rig), _) => {
                // One who starts in the air may have come with its legs anywhere.
                if self.course == Course::Forward && self.starts_in_the_air() && self.elapsed < SQUARING {
                    rig.keep_legs_short(world.around.solids, posed);
                }
                self.plan.adjust_limbs(rig, world.around.solids, self.clip_time(), posed);
            }
            (None, _) => {}
        }
    }
}

impl VaultRun {
    /// Probes from a stance, for a body that is there but may face another way.
    pub fn probed(assets: &VaultAssets, stance: Stance, body: &Body, world: &World) -> Result<Self, Refusal> {
        Self::probed_with(assets, stance, ProbeOptions::default(), body, world)
    }

    /// The same for a move that knows something of the edge already.
    pub fn probed_with(
        assets: &VaultAssets,
        stance: Stance,
        options: ProbeOptions,
        body: &Body,
        world: &World,
    ) -> Result<Self, Refusal> {
        let attempt = probe_with(world.around.solids, world.around.motor, assets, stance, options);
        let plan = attempt.record.verdict.and(attempt.plan.ok_or(Refusal::Unable))?;
        Ok(Self { turn: turn_between(stance.yaw, body.yaw), ..Self::new(plan, world.around.solids) })
    }

    /// The same, unless another body leaves no room at its landing.
    pub fn with_room(self, world: &World) -> Result<Self, Refusal> {
        self.plan.check_for_bodies(world).map(|()| self)
    }

    /// The same climb the other way, for a body that stands where it leads: that turns about, and lowers itself to the
    /// stance that was probed from. None if the body is on other ground.
    pub fn backward(self, body: &Body) -> Option<Self> {
        let drift = body.position - self.plan.root(self.turning_time()).0;
        let is_there = (body.position.y - self.plan.targets.land.y).abs() < SAME_GROUND;
        is_there.then_some(Self { drift, course: Course::Backward, ..self })
    }

    /// Where it goes.
    pub fn targets(&self) -> VaultTargets {
        self.plan.targets
    }

    pub(super) fn new(plan: VaultPlan, solids: Solids) -> Self {
        let (obstacle, spans, course) = (Anchor::on(solids, plan.obstacle), OpenSpans::default(), Course::Forward);
        Self { obstacle, plan, elapsed: 0.0, spans, drift: Vec3::zeros(), turn: 0.0, course, is_doomed: false }
    }

    fn go_forward(&mut self, pawn: &mut Pawn, around: Surroundings, dt: f32) -> Progress {
        let (plan, time, body) = (&self.plan, self.clip_time(), &mut pawn.body);
        self.spans.advance(&plan.clip().spans, time, &mut pawn.events);
        let (root, yaw) = plan.root(time);
        let yaw = yaw + self.turn * (1.0 - smooth_progress(0.0, SQUARING, self.elapsed));
        if time < plan.flying().begin {
            body.follow(around, root, yaw, dt);
            self.drift = body.position - root;
            return Progress::Going;
        }
        let (drift, before) =
            (self.drift * (1.0 - smooth_progress(plan.flying().begin, plan.windows()[0].end, time)), *body);
        body.fly(root + drift, yaw, dt);
        if time < plan.flying().end.min(plan.end()) {
            return Progress::Going;
        }
        // What is left of the step is run, or the speed would dip in it.
        let whole = plan.pace.map_or_else(|| plan.seconds_to(time), |pace| pace.seconds);
        let left = (self.elapsed - whole).clamp(1e-4, dt);
        if plan.drops {
            body.release(flat(before.velocity) + UP * before.velocity.y.min(-FIRST_FALLING_SPEED));
            fall_to_landing(body, around, plan.targets.land, left);
            self.course = Course::Falling(self.elapsed);
            return if body.mode == Mode::Walking { Progress::Done } else { Progress::Going };
        }
        if let Some(pace) = plan.pace {
            let velocity = forward(plan.stance.yaw) * pace.speeds[2];
            body.release(velocity + DOWN * body.velocity.y.abs());
            body.step(around, Drive::new(velocity, None), left);
        }
        Progress::Done
    }

    fn go_backward(&mut self, body: &mut Body, around: Surroundings, dt: f32) -> Progress {
        let left = |elapsed: f32| 1.0 - smooth_progress(0.0, TURNING_ABOUT, elapsed);
        let time = self.clip_time();
        let (root, yaw) = self.plan.root(time);
        let yaw = yaw + self.turn * left(self.elapsed);
        if self.elapsed < TURNING_ABOUT && body.mode == Mode::Walking {
            let toward = root + (body.position - root) * left(self.elapsed) / left(self.elapsed - dt).max(1e-4);
            body.follow(around, toward, yaw, dt);
            self.drift = body.position - root;
        } else {
            body.fly(root + self.drift * left(self.elapsed - TURNING_ABOUT), yaw, dt);
        }
        if time > self.plan.start { Progress::Going } else { Progress::Done }
    }

    fn starts_in_the_air(&self) -> bool {
        self.plan.flying().begin == 0.0
    }

    fn clip_time(&self) -> f32 {
        if self.course != Course::Backward {
            return self.plan.clip_time(self.elapsed);
        }
        (self.turning_time() - (self.elapsed - TURNING_ABOUT).max(0.0)).max(self.plan.start)
    }

    /// The clip time that the way down begins at: on the top, or beyond a lip.
    fn turning_time(&self) -> f32 {
        self.plan.windows()[if self.plan.kind() == VaultKind::Mantle { 1 } else { 2 }].end
    }

    fn is_obstructed(&self, around: Surroundings) -> bool {
        let (plan, solids, time) = (&self.plan, around.solids, self.clip_time());
        if solids.is_frozen() && self.course != Course::Backward {
            // The probe has found this very path clear.
            return false;
        }
        let obstacle_gone = solids.pose_of(plan.obstacle).is_none();
        if self.course == Course::Backward {
            // Only the tucked body is swept along the path, and a lift may take the end of that anywhere.
            let end = around.motor.capsule(plan.root(plan.start).0).shrunk(*around.motor.radius / 3.0);
            let is_taken = || solids.without(plan.obstacle).overlap(end).is_some();
            return obstacle_gone || is_taken() || plan.is_blocked(solids, time - LOOK_AHEAD..time);
        }
        (obstacle_gone && time < plan.windows()[1].end)
            || solids.overlap(landing_room(around.motor, plan.targets.land, plan.crouched_height)).is_some()
            || plan.is_blocked(solids, time..time + LOOK_AHEAD)
    }
}
