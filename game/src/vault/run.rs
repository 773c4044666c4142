//! A vault being played.

use super::{VaultPlan, clear};
use crate::{
    actor::{Event, Mode, VaultKind, VaultOutcome},
    animation::OpenSpans,
    math::{DOWN, UP, Vec3, flat, forward, smooth_progress},
    motor::{Body, Surroundings},
    physics::Anchor,
};
use fyrox::{graph::SceneGraph, scene::graph::Graph};

/// Even a vault from a standstill ends with a step forward, at this speed.
const LEAST_EXIT_SPEED: f32 = 1.5;
/// How much clip time ahead the path is watched for things that enter it.
const LOOK_AHEAD: f32 = 0.15;

#[derive(Clone, Debug)]
pub(crate) struct VaultRun {
    pub plan: VaultPlan,
    elapsed: f32,
    spans: OpenSpans,
    /// How far the run-up left the body from the planned path. It fades out before the top.
    drift: Vec3,
    obstacle: Option<Anchor>,
}

impl VaultRun {
    pub fn start(plan: VaultPlan, graph: &Graph, events: &mut Vec<Event>) -> Self {
        events.push(Event::VaultStarted { kind: plan.kind(), targets: plan.targets });
        Self {
            obstacle: Anchor::on(graph, plan.obstacle),
            plan,
            elapsed: 0.0,
            spans: OpenSpans::default(),
            drift: Vec3::zeros(),
        }
    }

    /// Moves with the obstacle, as far as that has moved since the last tick.
    pub fn ride(&mut self, graph: &Graph, body: &mut Body, dt: f32) {
        let Some(motion) = self.obstacle.as_mut().and_then(|anchor| anchor.follow(graph, self.plan.targets.start))
        else {
            return;
        };
        self.plan.carry(&motion);
        if body.mode == Mode::Flying {
            body.carry(&motion, dt);
        }
    }

    pub fn clip_time(&self) -> f32 {
        self.plan.clip_time(self.elapsed)
    }

    /// Plays on, and returns the outcome once it is time to call [`Self::finish`].
    pub fn step(
        &mut self,
        body: &mut Body,
        around: Surroundings,
        dt: f32,
        events: &mut Vec<Event>,
    ) -> Option<VaultOutcome> {
        if self.is_obstructed(around) {
            return Some(VaultOutcome::Interrupted);
        }
        self.elapsed += dt;
        let (plan, time) = (&self.plan, self.clip_time());
        self.spans.advance(&plan.clip().spans, time, events);
        let (root, yaw) = plan.root(time);
        if time < plan.flying().begin {
            body.follow(around, root, yaw, dt);
            self.drift = body.position - root;
            return None;
        }
        let drift = self.drift * (1.0 - smooth_progress(plan.flying().begin, plan.windows()[0].end, time));
        body.fly(root + drift, yaw, dt);
        (time >= plan.flying().end.min(plan.end())).then_some(VaultOutcome::Landed)
    }

    /// Closes every span and hands the body back to gravity. It takes `self`, so it happens once.
    pub fn finish(mut self, body: &mut Body, outcome: VaultOutcome, events: &mut Vec<Event>) {
        self.spans.close(&self.plan.clip().spans, events);
        let stance = self.plan.stance;
        match outcome {
            VaultOutcome::Landed => {
                let speed = match self.plan.kind() {
                    VaultKind::Vault => stance.speed.max(LEAST_EXIT_SPEED),
                    VaultKind::Mantle => stance.speed.min(LEAST_EXIT_SPEED),
                };
                body.release(forward(stance.yaw) * speed + DOWN * body.velocity.y.abs());
            }
            VaultOutcome::Interrupted if body.mode == Mode::Flying => {
                body.release(flat(body.velocity).cap_magnitude(LEAST_EXIT_SPEED) + UP * body.velocity.y.min(0.0));
            }
            VaultOutcome::Interrupted => {}
        }
        events.push(Event::VaultEnded(outcome));
    }

    fn is_obstructed(&self, around: Surroundings) -> bool {
        let (plan, solids, time) = (&self.plan, around.solids, self.clip_time());
        let obstacle_gone = !solids.graph.try_get_node(plan.obstacle).is_ok_and(|node| node.is_globally_enabled());
        (obstacle_gone && time < plan.windows()[1].end)
            || solids.overlap(clear::standing_room(around.motor, plan.targets.land)).is_some()
            || plan
                .sweeps(time..time + LOOK_AHEAD)
                .any(|sweep| solids.cast(sweep.shape, sweep.direction, sweep.length).is_some())
    }
}
