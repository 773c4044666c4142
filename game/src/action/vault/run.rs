//! A vault being played.

use super::{VaultAssets, VaultPlan, Vaulter, clear};
use crate::{
    action::{Action, MoveMut, MoveRef, Progress, World},
    animation::{OpenSpans, Performance, Posed},
    character::{Drive, Event, Mode, Outcome, Surroundings, VaultKind, VaultOutcome},
    math::{DOWN, UP, Vec3, flat, forward, smooth_progress},
    world::Anchor,
};
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use serde::{Deserialize, Serialize};

/// Even a vault from a standstill ends with a step forward, at this speed.
const LEAST_EXIT_SPEED: f32 = 1.5;
/// How much clip time ahead the path is watched for things that enter it.
const LOOK_AHEAD: f32 = 0.15;

/// A vault or a mantle under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct VaultRun {
    plan: VaultPlan,
    elapsed: f32,
    spans: OpenSpans,
    /// How far the run-up left the body from the planned path. It fades out before the top.
    drift: Vec3,
    obstacle: Option<Anchor>,
}

impl Action<Vaulter> for VaultRun {
    fn name(&self) -> &'static str {
        self.plan.name()
    }

    fn begin(&mut self, me: MoveMut<Vaulter>, _: &World) {
        me.pawn.events.push(Event::VaultStarted { kind: self.plan.kind(), targets: self.plan.targets });
    }

    fn ride(&mut self, me: MoveMut<Vaulter>, world: &World, dt: f32) {
        let motion = self.obstacle.as_mut().and_then(|anchor| anchor.follow(world.graph(), self.plan.targets.start));
        let Some(motion) = motion else { return };
        self.plan.carry(&motion);
        if me.pawn.body.mode == Mode::Flying {
            me.pawn.body.carry(&motion, dt);
        }
    }

    fn step(&mut self, me: MoveMut<Vaulter>, world: &World, dt: f32) -> Progress {
        if self.is_obstructed(world.around) {
            return Progress::Failed;
        }
        self.elapsed += dt;
        let (plan, time, body) = (&self.plan, self.clip_time(), &mut me.pawn.body);
        self.spans.advance(&plan.clip().spans, time, &mut me.pawn.events);
        let (root, yaw) = plan.root(time);
        if time < plan.flying().begin {
            body.follow(world.around, root, yaw, dt);
            self.drift = body.position - root;
            return Progress::Going;
        }
        let drift = self.drift * (1.0 - smooth_progress(plan.flying().begin, plan.windows()[0].end, time));
        body.fly(root + drift, yaw, dt);
        if time < plan.flying().end.min(plan.end()) {
            return Progress::Going;
        }
        // What is left of the step is run, or the speed would dip in it.
        if let Some(pace) = plan.pace {
            let velocity = forward(plan.stance.yaw) * pace.speeds[2];
            body.release(velocity + DOWN * body.velocity.y.abs());
            body.step(world.around, Drive::new(velocity, None), (self.elapsed - pace.seconds).clamp(1e-4, dt));
        }
        Progress::Done
    }

    fn finish(mut self, me: MoveMut<Vaulter>, outcome: Outcome) {
        let (body, events, stance) = (&mut me.pawn.body, &mut me.pawn.events, self.plan.stance);
        self.spans.close(&self.plan.clip().spans, events);
        if outcome == Outcome::Completed && self.plan.pace.is_none() {
            let speed = match self.plan.kind() {
                VaultKind::Vault => stance.speed.max(LEAST_EXIT_SPEED),
                VaultKind::Mantle => stance.speed.min(LEAST_EXIT_SPEED),
            };
            body.release(forward(stance.yaw) * speed + DOWN * body.velocity.y.abs());
        } else if body.mode == Mode::Flying {
            body.release(flat(body.velocity).cap_magnitude(LEAST_EXIT_SPEED) + UP * body.velocity.y.min(0.0));
        }
        events.push(Event::VaultEnded(if outcome == Outcome::Completed {
            VaultOutcome::Landed
        } else {
            VaultOutcome::Interrupted
        }));
    }

    fn performance<'a>(&'a self, _: MoveRef<'a, Vaulter>) -> Option<Performance<'a>> {
        let (clip, time) = (self.plan.clip(), self.clip_time());
        let is_flying = time >= self.plan.flying().begin;
        Some(if is_flying { Performance::Clip(clip, time) } else { Performance::GroundedClip(clip, time) })
    }

    fn pose(&self, _: MoveRef<Vaulter>, world: &World, posed: &mut Posed) {
        if let Some(rig) = world.rig {
            self.plan.adjust_limbs(rig, world.around.solids, self.clip_time(), posed);
        }
    }

    fn resume(&mut self, assets: &Option<VaultAssets>, _: &World) -> bool {
        assets.as_ref().is_some_and(|assets| self.plan.chosen.find_in(&assets.clips))
    }
}

impl VaultRun {
    pub(super) fn new(plan: VaultPlan, graph: &Graph) -> Self {
        let obstacle = Anchor::on(graph, plan.obstacle);
        Self { obstacle, plan, elapsed: 0.0, spans: OpenSpans::default(), drift: Vec3::zeros() }
    }

    fn clip_time(&self) -> f32 {
        self.plan.clip_time(self.elapsed)
    }

    fn is_obstructed(&self, around: Surroundings) -> bool {
        let (plan, solids, time) = (&self.plan, around.solids, self.clip_time());
        let obstacle_gone = !solids.graph.try_get_node(plan.obstacle).is_ok_and(|node| node.is_globally_enabled());
        (obstacle_gone && time < plan.windows()[1].end)
            || solids.overlap(clear::standing_room(around.motor, plan.targets.land)).is_some()
            || plan.is_blocked(solids, time..time + LOOK_AHEAD)
    }
}
