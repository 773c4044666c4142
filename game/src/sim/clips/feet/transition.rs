//! Starts, stops and pivots, matched by distance. The motor goes as it would without them, and each clip is played at the time at
//! which its root is as far from its place of rest as the body is from its own.

use super::{FootStep, Print};
use crate::{
    math::{Quat, Vec3, flat, flat_direction, progress, smooth_progress, turn_between, turned, yaw_of},
    sim::{character::Pawn, clips::Clip},
};
use serde::{Deserialize, Serialize};
use std::f32::consts::PI;

/// They lead to and from a run: a speed above this, in metres a second. Below the second it stands.
const RUNNING: f32 = 2.8;
const STANDING: f32 = 0.3;
/// A run is reversed by a turn whose cosine is less than this. One with a cosine above the second keeps its course.
const REVERSAL: f32 = -0.55;
const ON_COURSE: f32 = 0.6;
/// The least and the greatest rate of a clip. Its root dwells at its place of rest, where distance tells no time.
const RATES: [f32; 2] = [0.5, 3.5];
/// A clip that is this many seconds ahead of the body is given up: something is holding that back.
const MOST_LEAD: f32 = 0.2;
const SAMPLES: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum TransitionKind {
    Start,
    Stop,
    Pivot,
}

/// One under way.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Transition {
    pub kind: TransitionKind,
    /// The clip, or its mirror image.
    variant: usize,
    pub time: f32,
    /// The way that the clip's +Z faces.
    pub yaw: f32,
    /// The metres that the body is past its place of rest, or, if negative, short of it.
    distance: f32,
    /// The way that it came, and the way that it leaves.
    headings: [Vec3; 2],
}

/// A rig's clips for each kind: none, one, or one and its mirror image.
#[derive(Debug, Default)]
pub(crate) struct Transitions([Vec<MatchedClip>; 3]);

#[derive(Debug)]
struct MatchedClip {
    clip: Clip,
    /// How far its root is past its place of rest, at evenly spaced times.
    distances: [f32; SAMPLES + 1],
    /// Positive if the hips are turned to the left at that place.
    turn: f32,
}

impl Transition {
    pub fn carry(&mut self, turn: f32) {
        (self.yaw, self.headings) = (self.yaw + turn, self.headings.map(|heading| turned(turn) * heading));
    }
}

impl MatchedClip {
    fn new(clip: Clip, kind: TransitionKind, hips_at: &dyn Fn(&Clip, f32) -> Quat) -> Self {
        let time = |sample: usize| clip.length * sample as f32 / SAMPLES as f32;
        let root = |sample: usize| flat(clip.root(time(sample)));
        let mut path = [0.0; SAMPLES + 1];
        (1..=SAMPLES).for_each(|sample| path[sample] = path[sample - 1] + (root(sample) - root(sample - 1)).norm());
        let rest = match kind {
            TransitionKind::Start => 0,
            TransitionKind::Stop => SAMPLES,
            TransitionKind::Pivot => (0..=SAMPLES).max_by(|&a, &b| root(a).z.total_cmp(&root(b).z)).unwrap_or(0),
        };
        let turn = (hips_at(&clip, time(rest)) * Vec3::z()).x;
        Self { distances: path.map(|gone| gone - path[rest]), turn, clip }
    }

    /// The first time at which its root has come so far.
    fn time_at(&self, distance: f32) -> f32 {
        let after = self.distances.partition_point(|&own| own < distance - 1e-3).clamp(1, SAMPLES);
        let share = progress(self.distances[after - 1], self.distances[after], distance);
        self.clip.length * (after as f32 - 1.0 + share) / SAMPLES as f32
    }

    fn travels(&self) -> bool {
        self.distances[SAMPLES] - self.distances[0] > 0.05
    }
}

impl Transitions {
    /// `hips_at` gives the rotation of the pelvis at a time of a clip.
    pub fn new([starts, stops, pivots]: [Vec<Clip>; 3], hips_at: &dyn Fn(&Clip, f32) -> Quat) -> Self {
        let all = [(starts, TransitionKind::Start), (stops, TransitionKind::Stop), (pivots, TransitionKind::Pivot)];
        Self(all.map(|(clips, kind)| clips.into_iter().map(|clip| MatchedClip::new(clip, kind, hips_at)).collect()))
    }

    pub(super) fn clip_of(&self, transition: &Transition) -> Option<&Clip> {
        Some(&self.0[transition.kind as usize].get(transition.variant)?.clip)
    }

    /// The one that is under way after a step, before which the body had some velocity.
    pub(super) fn advance(
        &self,
        current: Option<Transition>,
        pawn: &Pawn,
        before: Vec3,
        feet: &[FootStep; 2],
        dt: f32,
    ) -> Option<Transition> {
        let goes_on = current.and_then(|current| self.go_on(current, pawn, before, dt));
        goes_on
            .or_else(|| self.begin(pawn, before, feet, dt).filter(|new| current.is_none_or(|old| old.kind != new.kind)))
    }

    fn begin(&self, pawn: &Pawn, before: Vec3, feet: &[FootStep; 2], dt: f32) -> Option<Transition> {
        let (body, wanted) = (&pawn.body, pawn.commands.velocity);
        let (is_running, wants_to_run) = (before.norm() > RUNNING, wanted.norm() > RUNNING);
        let kind = match () {
            () if is_running && wanted.norm() < STANDING => TransitionKind::Stop,
            () if is_running && wants_to_run && before.dot(&wanted) < REVERSAL * before.norm() * wanted.norm() => {
                TransitionKind::Pivot
            }
            () if wants_to_run && before.norm() < STANDING && body.velocity.dot(&wanted) > 1e-3 => {
                TransitionKind::Start
            }
            () => return None,
        };
        let (facing, clips) = (turned(body.yaw) * Vec3::z(), &self.0[kind as usize]);
        let came = flat_direction(before).filter(|_| is_running).or(flat_direction(wanted))?;
        (came.dot(&facing) > ON_COURSE).then_some(())?;
        let headings = [came, flat_direction(wanted).unwrap_or(came)];
        let distance = if is_running { -braking_distance(body.velocity, before, came, dt) } else { 0.0 };
        let yaw = if kind == TransitionKind::Pivot { yaw_of(came) } else { body.yaw };
        let misfit = |own: &MatchedClip| match kind {
            TransitionKind::Pivot => -own.turn * turn_between(body.yaw, pawn.commands.facing.unwrap_or(body.yaw)),
            TransitionKind::Start | TransitionKind::Stop => {
                let guides = Print::of_body(own.clip.prints(own.time_at(distance)), body.position, yaw);
                feet[0].error(guides[0]) + feet[1].error(guides[1])
            }
        };
        let (variant, own) = clips.iter().enumerate().min_by(|a, b| misfit(a.1).total_cmp(&misfit(b.1)))?;
        // One who brakes gently runs on until as much is left as the clip has.
        (kind != TransitionKind::Stop || !own.travels() || distance > 1.1 * own.distances[0]).then_some(())?;
        let time = if own.travels() { own.time_at(distance) } else { 0.0 };
        Some(Transition { kind, variant, time, yaw, distance, headings })
    }

    fn go_on(&self, mut now: Transition, pawn: &Pawn, before: Vec3, dt: f32) -> Option<Transition> {
        let (own, [came, leaves]) = (self.0[now.kind as usize].get(now.variant)?, now.headings);
        let (velocity, wanted) = (flat(pawn.body.velocity), pawn.commands.velocity);
        let is_still_wanted = match now.kind {
            TransitionKind::Stop => wanted.norm() < STANDING && velocity.norm() <= before.norm() + STANDING,
            TransitionKind::Start | TransitionKind::Pivot => {
                wanted.dot(&leaves) > ON_COURSE * wanted.norm().max(RUNNING)
            }
        };
        let is_braking = now.kind != TransitionKind::Start && now.distance < 0.0;
        now.distance = match is_braking {
            true => now.distance.max(-braking_distance(velocity, before, came, dt)),
            false => now.distance + velocity.norm() * dt,
        };
        let is_matched = own.travels() && (is_braking || now.kind != TransitionKind::Stop);
        let matched = if is_matched { own.time_at(now.distance) } else { now.time + dt };
        now.time = matched.clamp(now.time + RATES[0] * dt, now.time + RATES[1] * dt);
        now.yaw = match now.kind {
            // The clip turns right round, and is bent to a turn of any other angle.
            TransitionKind::Pivot => {
                let bend = turn_between(yaw_of(came) + PI, yaw_of(wanted));
                let aim = yaw_of(came) + bend * smooth_progress(0.0, 0.7 * own.clip.length, now.time);
                now.yaw + turn_between(now.yaw, aim).clamp(-6.0 * dt, 6.0 * dt)
            }
            TransitionKind::Start | TransitionKind::Stop => pawn.body.yaw,
        };
        (is_still_wanted && now.time < own.clip.length && now.time - matched < MOST_LEAD).then_some(now)
    }
}

/// How far a body has yet to go along a heading, if it goes on braking as it just has.
fn braking_distance(velocity: Vec3, before: Vec3, heading: Vec3, dt: f32) -> f32 {
    let speed = velocity.dot(&heading).max(0.0);
    speed * speed / (2.0 * ((before.dot(&heading) - speed) / dt).max(1.0))
}
