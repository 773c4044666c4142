//! Motion warping: bends a clip's root motion so that it meets targets in the world.

use super::{Clip, Span};
use crate::{
    math::{UP, Vec3, flat, mix, progress, smooth_progress, turn_between, turned},
    sim::collision::Motion,
};
use serde::{Deserialize, Serialize};

const STEPS: usize = 16;

/// A place that a clip must meet at the end of one of its windows.
#[derive(Clone, Copy, Debug)]
pub struct WarpTarget<'a> {
    /// The window in which the motion is bent.
    pub window: &'a Span,
    /// The warp point, measured from where the clip's root starts.
    pub point: Vec3,
    /// Where the warp point must be, in the world.
    pub position: Vec3,
    /// The facing to have by then.
    pub yaw: f32,
}

/// The motion from the end of one window to the end of the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct WarpSegment {
    start: f32,
    origin: Vec3,
    yaws: (f32, f32),
    window: (f32, f32),
    correction: Vec3,
    /// The share of the level and of the vertical correction that is done at each step of the window.
    shares: [[f32; STEPS + 1]; 2],
}

/// A clip's root path, bent to meet targets. It is a function of clip time alone, so nothing
/// accumulates and every tick rate gives the same path.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Warp {
    legs: Vec<WarpSegment>,
}

impl Warp {
    /// Warps a clip that starts at clip time `start`, with its root at `origin`. There must be at
    /// least one target, and the windows must end in order.
    pub fn new(clip: &Clip, start: f32, origin: Vec3, yaw: f32, targets: &[WarpTarget]) -> Self {
        let mut previous = (start, origin, yaw);
        let legs = targets.iter().map(|target| {
            let (start, origin, yaw) = previous;
            let window = (target.window.begin.max(start), target.window.end.max(start));
            let rotation = turned(target.yaw);
            let root = target.position - rotation * (target.point - clip.root(window.1));
            let unbent = origin + rotation * (clip.root(window.1) - clip.root(start));
            previous = (window.1, root, target.yaw);
            let shares = [shares(clip, window, |step| flat(step).norm()), shares(clip, window, |step| step.y.abs())];
            WarpSegment { start, origin, yaws: (yaw, target.yaw), window, correction: root - unbent, shares }
        });
        Self { legs: legs.collect() }
    }

    /// Moves the whole path along with something that it crosses.
    pub fn carry(&mut self, motion: &Motion) {
        for leg in &mut self.legs {
            leg.origin = motion.apply(leg.origin);
            leg.yaws = (leg.yaws.0 + motion.turn, leg.yaws.1 + motion.turn);
            leg.correction = turned(motion.turn) * leg.correction;
        }
    }

    /// The root's position and yaw at a clip time.
    pub fn root(&self, clip: &Clip, time: f32) -> (Vec3, f32) {
        let leg = self.legs.iter().rfind(|leg| leg.start <= time).unwrap_or(&self.legs[0]);
        let step = progress(leg.window.0, leg.window.1, time) * STEPS as f32;
        let index = (step as usize).min(STEPS - 1);
        let [level, vertical] =
            [0, 1].map(|axis| mix(leg.shares[axis][index], leg.shares[axis][index + 1], step - index as f32));
        let unbent = leg.origin + turned(leg.yaws.1) * (clip.root(time) - clip.root(leg.start));
        let turn = turn_between(leg.yaws.0, leg.yaws.1) * smooth_progress(leg.window.0, leg.window.1, time);
        (unbent + flat(leg.correction) * level + UP * leg.correction.y * vertical, leg.yaws.0 + turn)
    }
}

/// Spreads a correction over the clip's own motion, so that the root is bent only while it moves
/// and keeps the animation's rhythm. Where it hardly moves, time stands in.
fn shares(clip: &Clip, (begin, end): (f32, f32), size: impl Fn(Vec3) -> f32) -> [f32; STEPS + 1] {
    const HARDLY: f32 = 0.05;
    let root = |step: usize| clip.root(mix(begin, end, step as f32 / STEPS as f32));
    let mut travelled = [0.0; STEPS + 1];
    for step in 1..=STEPS {
        travelled[step] = travelled[step - 1] + size(root(step) - root(step - 1));
    }
    let total = travelled[STEPS];
    std::array::from_fn(|step| {
        if total < HARDLY { smooth_progress(0.0, STEPS as f32, step as f32) } else { travelled[step] / total }
    })
}
