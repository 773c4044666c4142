//! The clips that a character strides with, and what its feet do in them.

use super::Print;
use crate::{
    math::{Vec3, flat, flat_direction, mix, progress, wrapped},
    sim::clips::Clip,
};
use fyrox::core::parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use std::{
    f32::consts::{FRAC_PI_2, PI},
    sync::{Arc, Weak},
};

/// The way that a character goes, as seen from the way that it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Heading {
    #[default]
    Forward,
    Left,
    Back,
    Right,
}

impl Heading {
    pub const ALL: [Self; 4] = [Self::Forward, Self::Left, Self::Back, Self::Right];

    pub fn yaw(self) -> f32 {
        [0.0, FRAC_PI_2, PI, -FRAC_PI_2][self as usize]
    }
}

/// The part of a stride in which a foot is on the ground, in shares of the stride.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FootContact {
    pub lands: f32,
    pub lasts: f32,
}

/// A looping clip of two steps.
#[derive(Clone, Debug)]
pub(crate) struct Gait {
    pub clip: Clip,
    /// It is a forward gait that stands in for a backward one.
    is_reversed: bool,
    /// Where one stride takes it.
    stride: Vec3,
    /// The middle of each foot's path.
    middles: [Vec3; 2],
    contacts: [FootContact; 2],
    /// The speed at which it plays with no other mixed in.
    pace: f32,
}

impl Gait {
    pub fn new(clip: Clip, is_reversed: bool) -> Self {
        const SAMPLES: usize = 40;
        const TOUCHING: f32 = 0.012;
        let travel = flat(clip.root(clip.length)) * if is_reversed { -1.0 } else { 1.0 };
        let stride = flat_direction(travel).unwrap_or(Vec3::z()) * travel.norm().max(0.3);
        let contacts = [0.0, 0.5].map(|lands| FootContact { lands, lasts: 0.5 });
        let mut gait = Self { clip, is_reversed, stride, middles: Default::default(), contacts, pace: 0.0 };
        gait.pace = gait.speed();
        for foot in 0..2 {
            let path: [Vec3; SAMPLES] = std::array::from_fn(|at| gait.prints(at as f32 / SAMPLES as f32)[foot].point);
            gait.middles[foot] = flat(path.iter().sum()) / SAMPLES as f32;
            let ground = path.iter().map(|point| point.y).fold(f32::MAX, f32::min) + TOUCHING;
            let run = |from: usize| (0..SAMPLES).take_while(|next| path[(from + next) % SAMPLES].y < ground).count();
            if let Some(lands) = (0..SAMPLES).max_by_key(|&from| run(from)).filter(|&from| run(from) < SAMPLES) {
                let [lands, lasts] = [lands, run(lands)].map(|samples| samples as f32 / SAMPLES as f32);
                gait.contacts[foot] = FootContact { lands, lasts: (lasts - 0.02).clamp(0.2, 0.65) };
            }
        }
        gait
    }

    /// The forward gaits, from a walk, a jog and a run, each with whether it is the designer's own. One of those is not thinned out by
    /// the kit's, whatever speed it was made for: it takes over just above a walk.
    pub fn ladder([walk, jog, run]: [(Self, bool); 3]) -> Vec<Self> {
        const ABOVE_A_WALK: f32 = 2.4;
        let mut all = if run.1 && !jog.1 { vec![walk, run] } else { vec![walk, jog, run] };
        for index in (1..all.len()).rev() {
            if all[index].1 && !all[index - 1].1 {
                all[index].0.pace = all[index].0.pace.min(ABOVE_A_WALK);
            }
            if all[index - 1].0.pace >= all[index].0.pace {
                all[index - 1].0.pace = 0.65 * all[index].0.pace;
            }
        }
        all.into_iter().map(|(gait, _)| gait).collect()
    }

    pub fn time(&self, phase: f32) -> f32 {
        self.clip.length * if self.is_reversed { 1.0 - phase } else { phase }
    }

    pub fn speed(&self) -> f32 {
        self.stride.norm() / self.clip.length
    }

    fn prints(&self, phase: f32) -> [Print; 2] {
        self.clip.prints(self.time(phase))
    }
}

/// The gaits of each heading, from slowest to fastest. Only the side ones may be missing.
#[derive(Clone, Debug)]
pub(crate) struct Gaits(pub [Vec<Gait>; 4]);

/// The two gaits on either side of a speed.
#[derive(Clone, Copy)]
pub(crate) struct GaitMix<'a> {
    pub gaits: [&'a Gait; 2],
    pub share: f32,
    /// The slowest gait of the heading.
    pub walk: &'a Gait,
}

impl Gaits {
    /// Characters of one model share theirs, which then stay in the processor's cache.
    pub fn shared(self) -> Arc<Self> {
        static ALL: Mutex<Vec<Weak<Gaits>>> = Mutex::new(Vec::new());
        let is_same = |one: &Gait, other: &Gait| {
            (one.is_reversed, one.pace) == (other.is_reversed, other.pace) && one.clip.is_same(&other.clip)
        };
        let is_like = |other: &Arc<Self>| {
            self.0
                .iter()
                .zip(&other.0)
                .all(|(own, other)| own.len() == other.len() && own.iter().zip(other).all(|(a, b)| is_same(a, b)))
        };
        let mut all = ALL.lock();
        all.retain(|own| own.strong_count() > 0);
        let known = all.iter().filter_map(Weak::upgrade).find(is_like);
        known.unwrap_or_else(|| {
            let own = Arc::new(self);
            all.push(Arc::downgrade(&own));
            own
        })
    }

    pub fn has(&self, heading: Heading) -> bool {
        !self.0[heading as usize].is_empty()
    }

    pub fn at(&self, heading: Heading, speed: f32) -> GaitMix<'_> {
        let all = &self.0[if self.has(heading) { heading as usize } else { 0 }];
        let faster = all.iter().position(|gait| gait.pace > speed).unwrap_or(all.len() - 1);
        let gaits = [&all[faster.saturating_sub(1)], &all[faster]];
        GaitMix { gaits, share: progress(gaits[0].pace, gaits[1].pace, speed), walk: &all[0] }
    }
}

impl GaitMix<'_> {
    pub fn stride(&self) -> Vec3 {
        self.gaits[0].stride.lerp(&self.gaits[1].stride, self.share)
    }

    /// Strides a second. Below a walk the steps shorten rather than slow down, and below any other gait's speed they do both.
    pub fn cadence(&self, speed: f32) -> f32 {
        let [pace, own] =
            [|gait: &Gait| gait.pace, Gait::speed].map(|of| mix(of(self.gaits[0]), of(self.gaits[1]), self.share));
        let length = self.stride().norm() * (speed.max(pace) / own).min(1.0).sqrt();
        (speed / length.max(0.3)).max(0.85 / self.walk.clip.length)
    }

    pub fn contact(&self, foot: usize) -> FootContact {
        let [slower, faster] = self.gaits.map(|gait| gait.contacts[foot]);
        let later = wrapped(faster.lands - slower.lands + 0.5, 1.0) - 0.5;
        FootContact { lands: slower.lands + later * self.share, lasts: mix(slower.lasts, faster.lasts, self.share) }
    }

    /// The feet in the body's frame, with the clips' stride bent and stretched to another.
    pub fn prints(&self, phase: f32, stride: Vec3) -> [Print; 2] {
        let (own, [slower, faster]) = (self.stride(), self.gaits.map(|gait| gait.prints(phase)));
        [0, 1].map(|foot| {
            let print = slower[foot].mix(faster[foot], self.share);
            let middle = self.gaits[0].middles[foot].lerp(&self.gaits[1].middles[foot], self.share);
            let sweep = (print.point - middle).dot(&own) / own.norm_squared().max(0.09);
            Print { point: print.point + (stride - own) * sweep, ..print }
        })
    }
}
