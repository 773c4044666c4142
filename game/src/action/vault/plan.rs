//! A vault that is ready to play: a clip, warped onto an obstacle.

use super::{
    Stance, VaultAssets,
    assets::{PARTS, VaultClip},
    find::Face,
};
use crate::{
    animation::{Clip, Posed, Rig, Span, Warp, WarpTarget},
    character::{VaultKind, VaultTargets},
    data::Asset,
    math::{DOWN, UP, Vec3, flat, forward, left_of, mix, place, smooth_progress, standing, turned},
    world::{Capsule, Motion, Solids},
};
use fyrox::{core::pool::Handle, scene::node::Node};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// From the middle of a palm to its skin.
const PALM_RADIUS: f32 = 0.022;
/// The clip time that a hand takes to reach its hold, and to leave it.
const HAND_FADE: f32 = 0.13;

/// A vault that is ready to play.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct VaultPlan {
    /// Where it goes.
    pub targets: VaultTargets,
    /// The clip time at which it starts. A near obstacle skips part of the run-up.
    pub start: f32,
    pub(super) stance: Stance,
    pub(crate) obstacle: Handle<Node>,
    pub(super) chosen: Asset<VaultClip>,
    warp: Warp,
    /// The play rate up to the end of each window.
    rates: [f32; 3],
    /// The level direction along the face, to the character's left.
    along_face: Vec3,
}

/// One part of the tucked body, moved through one stretch of the path.
pub(super) struct Sweep {
    pub part: &'static str,
    pub shape: Capsule,
    pub direction: Vec3,
    pub length: f32,
}

impl VaultPlan {
    /// `margin` keeps the body that much further from the top than the clip has it.
    pub(super) fn over(
        kit: &VaultAssets,
        chosen: Asset<VaultClip>,
        stance: Stance,
        face: &Face,
        targets: VaultTargets,
        margin: f32,
    ) -> Self {
        let start = entry_time(&chosen, flat(targets.start - stance.feet).norm());
        let positions =
            [targets.start + (UP - forward(stance.yaw) * 0.6) * margin, targets.over + UP * margin, targets.land];

        let warp_targets: [WarpTarget; 3] = std::array::from_fn(|index| WarpTarget {
            window: &chosen.windows[index],
            point: chosen.warp_points[index],
            position: positions[index],
            yaw: stance.yaw,
        });
        let warp = Warp::new(&chosen.clip, start, stance.feet, stance.yaw, &warp_targets);
        let (obstacle, along_face) = (face.hit.collider, left_of(-face.normal));
        let mut plan = Self { targets, start, stance, obstacle, chosen, warp, rates: [1.0; 3], along_face };
        plan.rates = plan.fit_rates(kit);
        plan
    }

    /// Over the obstacle or onto it.
    pub fn kind(&self) -> VaultKind {
        self.chosen.kind
    }

    /// The name of its action.
    pub fn name(&self) -> &'static str {
        if self.kind() == VaultKind::Mantle { "mantle" } else { "vault" }
    }

    /// Moves the whole plan along with its obstacle.
    pub(super) fn carry(&mut self, motion: &Motion) {
        for point in [&mut self.targets.start, &mut self.targets.over, &mut self.targets.land, &mut self.stance.feet] {
            *point = motion.apply(*point);
        }
        self.stance.yaw += motion.turn;
        self.along_face = turned(motion.turn) * self.along_face;
        self.warp.carry(motion);
    }

    /// The clip.
    pub fn clip(&self) -> &Clip {
        &self.chosen.clip
    }

    /// The three warp windows.
    pub fn windows(&self) -> &[Span; 3] {
        &self.chosen.windows
    }

    /// The span in which the body flies with collision off.
    pub fn flying(&self) -> &Span {
        &self.chosen.flying
    }

    /// The clip time at which control returns.
    pub fn end(&self) -> f32 {
        self.chosen.windows[2].end
    }

    /// The root's position and yaw at a clip time.
    pub fn root(&self, time: f32) -> (Vec3, f32) {
        self.warp.root(self.clip(), time)
    }

    /// Where each of the clip's warp points is at the end of its window, given the root then.
    pub fn warp_point(&self, window: usize, root: Vec3) -> Vec3 {
        let from_root = self.chosen.warp_points[window] - self.clip().root(self.windows()[window].end);
        place(&standing(root, self.stance.yaw), from_root)
    }

    /// The clip time that is reached after `elapsed` seconds.
    pub fn clip_time(&self, mut elapsed: f32) -> f32 {
        for (stretch, rate) in self.stretches().into_iter().zip(self.rates) {
            let time = stretch.start + elapsed * rate;
            if time < stretch.end {
                return time;
            }
            elapsed -= (stretch.end - stretch.start) / rate;
        }
        self.end()
    }

    /// The seconds that it takes to reach a clip time.
    pub fn seconds_to(&self, time: f32) -> f32 {
        let played = |stretch: Range<f32>| (time.min(stretch.end) - stretch.start).max(0.0);
        self.stretches().into_iter().zip(self.rates).map(|(stretch, rate)| played(stretch) / rate).sum()
    }

    /// Sets the hands on the top, and keeps every limb out of the level.
    pub fn adjust_limbs(&self, rig: &Rig, solids: Solids, time: f32, posed: &mut Posed) {
        for ((arm, span), side) in rig.arms.into_iter().zip(&self.chosen.hands).zip([1.0, -1.0]) {
            if let Some(span) = span.as_ref().filter(|span| time < span.end + HAND_FADE) {
                let target = self.guide_hand(posed.tip(arm), self.handhold(solids, side), span, time);
                posed.reach(&rig.skeleton, arm, target);
            }
            posed.keep_out(&rig.skeleton, arm, solids, 0.9 * PALM_RADIUS);
        }
        for leg in rig.legs {
            posed.keep_out(&rig.skeleton, leg, solids, 0.07);
        }
    }

    /// The authored and the warped root path.
    pub(super) fn paths(&self) -> (Vec<Vec3>, Vec<Vec3>) {
        const SEGMENTS: usize = 24;
        let frame = standing(self.stance.feet, self.stance.yaw);
        let origin = self.clip().root(self.start);
        let times = (0..=SEGMENTS).map(|index| mix(self.start, self.end(), index as f32 / SEGMENTS as f32));
        times.map(|time| (place(&frame, self.clip().root(time) - origin), self.root(time).0)).unzip()
    }

    /// The tucked body's sweeps through the part of the flight that touches a range of clip time.
    pub(super) fn sweeps(&self, times: Range<f32>) -> impl Iterator<Item = Sweep> {
        let pairs = self.chosen.tuck.windows(2).filter(move |pair| pair[1].0 > times.start && pair[0].0 < times.end);
        pairs.flat_map(|pair| {
            let [from, to] = [&pair[0], &pair[1]].map(|(time, parts)| {
                let (position, yaw) = self.root(*time);
                let frame = standing(position, yaw);
                parts.map(|part| Capsule { ends: part.ends.map(|end| place(&frame, end)), ..part })
            });
            (0..PARTS.len()).filter_map(move |part| {
                let travel = to[part].center() - from[part].center();
                Some(Sweep {
                    part: PARTS[part],
                    shape: from[part],
                    direction: travel.try_normalize(1e-5)?,
                    length: travel.norm(),
                })
            })
        })
    }

    /// Bends a palm's path onto its hold. A wall may be higher than the clip's, so the palm is
    /// also kept above a ramp that leads up to the edge.
    fn guide_hand(&self, palm: Vec3, hold: Vec3, span: &Span, time: f32) -> Vec3 {
        const RAMP_SLOPE: f32 = 1.5;
        let planted = smooth_progress(span.begin - HAND_FADE, span.begin, time)
            - smooth_progress(span.end, span.end + HAND_FADE, time);
        let palm = palm.lerp(&hold, planted);
        let before_face = (palm - self.targets.start).dot(&left_of(self.along_face)) - 2.0 * PALM_RADIUS;
        let below_ramp = (hold.y - RAMP_SLOPE * before_face.max(0.0) - palm.y).max(0.0);
        palm + UP
            * below_ramp
            * smooth_progress(self.start, self.start + HAND_FADE / 2.0, time)
            * f32::from(time < span.begin)
    }

    /// A palm's place on the top. On a narrow top the hands move together.
    fn handhold(&self, solids: Solids, side: f32) -> Vec3 {
        const ABOVE: f32 = 0.25;
        let depth = flat(self.targets.over - self.targets.start).norm();
        let inset = self.chosen.hand_inset.min((depth / 2.0).max(depth - 0.2));
        let middle = self.targets.start + forward(self.stance.yaw) * inset;
        let rest_on_top = |spread: f32| {
            let from = middle + self.along_face * side * spread + UP * ABOVE;
            let hit = solids.cast(Capsule::sphere(from, PALM_RADIUS), DOWN, 2.0 * ABOVE)?;
            hit.depth.is_none().then_some(from + DOWN * hit.distance)
        };
        rest_on_top(0.24).or_else(|| rest_on_top(0.1)).unwrap_or(middle + UP * PALM_RADIUS)
    }

    fn stretches(&self) -> [Range<f32>; 3] {
        let [first, second, third] = self.windows().each_ref().map(|window| window.end);
        [self.start..first, first..second, second..third]
    }

    /// A fast run-up plays faster, and a stretch that warping has lengthened plays slower.
    fn fit_rates(&self, kit: &VaultAssets) -> [f32; 3] {
        let (settings, clip) = (&kit.settings, self.clip());
        let own_speed = flat(clip.root(self.end())).norm() / self.end();
        let rate = settings.play_rate.max(self.stance.speed / own_speed.max(0.1));
        self.stretches().map(|stretch| {
            let authored = (clip.root(stretch.end) - clip.root(stretch.start)).norm().max(0.1);
            let warped = (self.root(stretch.end).0 - self.root(stretch.start).0).norm().max(0.1);
            (rate * (authored / warped).powf(0.7)).min(*settings.max_play_rate).max(*settings.min_play_rate)
        })
    }
}

/// The first moment of the run-up at which the clip is as near its box as the character is to the
/// obstacle. Starting there keeps the take-off foot from sliding.
fn entry_time(chosen: &VaultClip, distance: f32) -> f32 {
    const STEPS: usize = 12;
    let left = |time: f32| chosen.warp_points[0].z - chosen.clip.root(time).z;
    let enough = distance.max(left(chosen.flying.begin) + 0.1);
    let mut times = (0..STEPS).map(|step| chosen.flying.begin * step as f32 / STEPS as f32);
    times.find(|&time| left(time) <= enough).unwrap_or(chosen.flying.begin)
}
