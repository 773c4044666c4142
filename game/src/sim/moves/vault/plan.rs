//! A vault that is ready to play: a clip, warped onto an obstacle.

use super::{
    VaultAssets,
    assets::{PARTS, VaultClip},
    pace::{Pace, solve},
};
use crate::{
    math::{DOWN, UP, Vec3, flat, forward, mix, place, progress, standing, turned},
    sim::{
        Id,
        character::{VaultKind, VaultTargets},
        clips::{Clip, Span, Warp, WarpTarget},
        collision::{Motion, Solids, shapes::Capsule},
        moves::{
            framework::{Asset, World},
            vault::probing::{Purpose, Refusal, Stance},
        },
    },
};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The names of the actions that go over an obstacle or onto it.
pub const VAULTS: [&str; 4] = ["vault", "mantle", "climb_over", "vault_down"];
/// A run is not carried through if that would play a stretch of the clip faster than this.
const MOST_HASTE: f32 = 2.1;
/// With the run carried through, the least seconds from the start of a mantle or a slow vault to the top, so that it
/// gathers itself first.
const LEAST_GATHERING: f32 = 0.3;

/// A vault that is ready to play.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct VaultPlan {
    /// Where it goes.
    pub targets: VaultTargets,
    /// The clip time at which it starts. A near obstacle skips part of the run-up.
    pub start: f32,
    pub(super) stance: Stance,
    pub(crate) obstacle: Id,
    pub(super) chosen: Asset<VaultClip>,
    warp: Warp,
    /// The play rate up to the end of each window.
    rates: [f32; 3],
    /// The level direction along the face, to the character's left.
    pub(super) along_face: Vec3,
    margin: f32,
    /// Whether the trunk is moved to suit the body's proportions.
    #[serde(default)]
    is_fitted: bool,
    /// The body's height at the end of a mantle that has no room to stand up.
    #[serde(default)]
    pub(super) crouched_height: Option<f32>,
    /// It takes the place of the rates, in a vault that carries a run through.
    pub(super) pace: Option<Pace>,
    /// Whether its clip ends in the air, with a fall to the landing still to come.
    pub(super) drops: bool,
    /// Its action's place in [`VAULTS`].
    action: usize,
}

/// One part of the tucked body, moved through one stretch of the path.
pub(super) struct PathSweep {
    pub part: &'static str,
    pub shape: Capsule,
    /// In the clip.
    pub times: [f32; 2],
    pub direction: Vec3,
    pub length: f32,
}

impl VaultPlan {
    /// `margin` keeps the body that much further from the top than the clip has it.
    pub(super) fn over(
        kit: &VaultAssets,
        chosen: Asset<VaultClip>,
        stance: Stance,
        (obstacle, along_face): (Id, Vec3),
        targets: VaultTargets,
        margin: f32,
    ) -> Self {
        let start = entry_time(&chosen, flat(targets.start - stance.feet).norm());
        let drops = kit.purpose != Purpose::Vault && chosen.kind == VaultKind::Vault;
        let exit = targets.over + turned(stance.yaw) * (chosen.warp_points[2] - chosen.warp_points[1]);
        let exit = if drops && exit.y > targets.land.y + 0.1 { exit } else { targets.land };
        let positions = [targets.start + (UP - forward(stance.yaw) * 0.6) * margin, targets.over + UP * margin, exit];
        let warp_targets: [WarpTarget; 3] = std::array::from_fn(|index| WarpTarget {
            window: &chosen.windows[index],
            point: chosen.warp_points[index],
            position: positions[index],
            yaw: stance.yaw,
        });
        let warp = Warp::new(&chosen.clip, start, stance.feet, stance.yaw, &warp_targets);
        let (rates, pace, is_fitted) = ([1.0; 3], None, false);
        let name = if chosen.kind == VaultKind::Mantle { "mantle" } else { kit.action };
        let action = VAULTS.iter().position(|own| *own == name).unwrap_or(0);
        let mut plan = Self {
            targets,
            start,
            stance,
            obstacle,
            chosen,
            warp,
            rates,
            along_face,
            margin,
            is_fitted,
            crouched_height: None,
            pace,
            drops,
            action,
        };
        plan.rates = plan.fit_rates(kit);
        plan.pace = (*kit.settings.carry_speed && !plan.is_a_climb(kit)).then(|| plan.fit_pace()).flatten();
        plan
    }

    pub(super) fn fitted(self, is_fitted: bool) -> Self {
        Self { is_fitted, ..self }
    }

    pub(super) fn crouched(self, crouched_height: Option<f32>) -> Self {
        Self { crouched_height, ..self }
    }

    /// How much lower than the clip has it the head is at a clip time, so as to stay within a crouch.
    pub(super) fn stoop(&self, time: f32) -> f32 {
        let (Some(height), tuck) = (self.crouched_height, &self.chosen.tuck) else { return 0.0 };
        let after = tuck.partition_point(|(own, _)| *own < time).clamp(1, tuck.len() - 1);
        let [(start, from), (end, to)] =
            [after - 1, after].map(|index| (tuck[index].0, tuck[index].1[0].center().y + tuck[index].1[0].radius));
        let crown =
            self.root(time).0.y + mix(from, to, progress(start, end, time)) + self.shift(time).unwrap_or_default().y;
        (crown - self.targets.land.y - height + 0.02).max(0.0)
    }

    /// How far the trunk is moved at a clip time, seen from the root, if at all.
    pub(super) fn shift(&self, time: f32) -> Option<Vec3> {
        self.chosen.fit.at(time).filter(|_| self.is_fitted)
    }

    /// The same vault from the other foot, if there is a clip for that and the body fits.
    pub(super) fn mirrored(&self, kit: &VaultAssets, solids: Solids) -> Option<Self> {
        let face = (self.obstacle, self.along_face);
        let mut plan = Self::over(kit, kit.mirror_of(&self.chosen)?, self.stance, face, self.targets, self.margin)
            .fitted(self.is_fitted)
            .crouched(self.crouched_height);
        plan.pace = plan.pace.filter(|_| !self.drops || self.pace.is_some());
        (!plan.is_blocked(solids, plan.start..plan.end())).then_some(plan)
    }

    /// Whether the tucked body meets a solid in a range of clip time.
    pub(super) fn is_blocked(&self, solids: Solids, times: Range<f32>) -> bool {
        self.sweeps(times).any(|sweep| solids.cast(sweep.shape, sweep.direction, sweep.length).is_some())
    }

    /// Whether the tucked body will meet a solid that stands still, if the path goes on at a velocity from a clip time.
    pub(super) fn is_bound_for_a_solid(&self, solids: Solids, now: f32, velocity: Vec3) -> bool {
        let elapsed = self.seconds_to(now);
        self.sweeps(now..self.end()).any(|sweep| {
            let [from, to] = sweep.times.map(|time| velocity * (self.seconds_to(time.max(now)) - elapsed));
            solids.slide_among_still(sweep.shape.moved(from), sweep.direction * sweep.length + to - from).is_some()
        })
    }

    /// The probe sees no characters, so one that leaves no room at the landing is looked for afterwards.
    pub(super) fn check_for_bodies(&self, world: &World) -> Result<(), Refusal> {
        let barring = world.around.body_barring(self.targets.land);
        barring.map_or(Ok(()), |body| Err(Refusal::LandingBlocked { node: world.name_of_body(&body) }))
    }

    /// Over the obstacle or onto it.
    pub fn kind(&self) -> VaultKind {
        self.chosen.kind
    }

    /// The name of its action.
    pub fn name(&self) -> &'static str {
        VAULTS[self.action % VAULTS.len()]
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
        if let Some(pace) = self.pace.filter(|pace| elapsed < pace.seconds) {
            return solve([self.start, self.end()], pace.distance(elapsed), |time| self.distance(time));
        } else if self.pace.is_some() {
            return self.end();
        }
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
        if let Some(pace) = self.pace {
            return solve([0.0, pace.seconds], self.distance(time), |elapsed| pace.distance(elapsed));
        }
        let played = |stretch: Range<f32>| (time.min(stretch.end) - stretch.start).max(0.0);
        self.stretches().into_iter().zip(self.rates).map(|(stretch, rate)| played(stretch) / rate).sum()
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
    pub(super) fn sweeps(&self, times: Range<f32>) -> impl Iterator<Item = PathSweep> {
        let pairs = self.chosen.tuck.windows(2).filter(move |pair| pair[1].0 > times.start && pair[0].0 < times.end);
        pairs.flat_map(|pair| {
            let [from, to] = [&pair[0], &pair[1]].map(|(time, parts)| {
                let (position, yaw) = self.root(*time);
                let frame = standing(self.shift(*time).map_or(position, |shift| position + turned(yaw) * shift), yaw);
                let mut parts = parts.map(|part| Capsule { ends: part.ends.map(|end| place(&frame, end)), ..part });
                let ([trunk @ .., _knees], stoop) = (&mut parts, DOWN * self.stoop(*time));
                trunk.iter_mut().for_each(|part| *part = part.moved(stoop));
                parts
            });
            let times = [pair[0].0, pair[1].0];
            (0..PARTS.len()).filter_map(move |part| {
                let travel = to[part].center() - from[part].center();
                Some(PathSweep {
                    part: PARTS[part],
                    shape: from[part],
                    times,
                    direction: travel.try_normalize(1e-5)?,
                    length: travel.norm(),
                })
            })
        })
    }

    /// How far along its line the root is at a clip time.
    fn distance(&self, time: f32) -> f32 {
        (self.root(time).0 - self.stance.feet).dot(&forward(self.stance.yaw))
    }

    /// None for a walk, for a clip that pauses, and from so near that the take-off would be over in a blink.
    fn fit_pace(&self) -> Option<Pace> {
        const PARTS: usize = 12;
        let pace = Pace::of(self.stance.speed, self.distance(self.end()))?;
        let part = (self.end() - self.start) / PARTS as f32;
        let seconds = |index: usize| {
            solve([0.0, pace.seconds], self.distance(self.start + part * index as f32), |time| pace.distance(time))
        };
        (0..PARTS).all(|index| (seconds(index + 1) - seconds(index)) * MOST_HASTE >= part).then_some(pace)
    }

    fn is_a_climb(&self, kit: &VaultAssets) -> bool {
        self.kind() == VaultKind::Mantle || matches!(kit.purpose, Purpose::Over(_))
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
        let mut rates = self.stretches().map(|stretch| {
            let authored = (clip.root(stretch.end) - clip.root(stretch.start)).norm().max(0.1);
            let warped = (self.root(stretch.end).0 - self.root(stretch.start).0).norm().max(0.1);
            (rate * libm::powf(authored / warped, 0.7)).min(*settings.max_play_rate).max(*settings.min_play_rate)
        });
        if *settings.carry_speed && (self.stance.speed < 1.0 || self.is_a_climb(kit)) {
            rates[0] = rates[0].min((self.windows()[0].end - self.start) / LEAST_GATHERING).max(0.1);
        }
        rates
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
