//! Sets hands and feet on the rungs, however far apart those are: only looks.

use crate::{
    math::{Quat, UP, Vec3, flat, left_of, mix, smooth_progress},
    sim::{
        clips::{Clip, Limb, Posed, Rig},
        collision::Rungs,
        motor::Body,
    },
};
use std::f32::consts::PI;

/// The part of the clip at which each limb is half way through its hold: the hands, then the feet, left first.
const HOLDS: [f32; 4] = [0.25, 0.75, 0.75, 0.25];
/// How far a limb comes away from the ladder between two rungs, and how far from its face it holds on, in metres.
const ARC: f32 = 0.09;
const SKIN: f32 = 0.03;

/// The clip, and how high it has each limb half way through its hold.
#[derive(Clone, Debug)]
pub(super) struct Cycle {
    pub clip: Clip,
    heights: [f32; 4],
}

fn limbs(rig: &Rig) -> [Limb; 4] {
    let ([left_arm, right_arm], [left_leg, right_leg]) = (rig.arms, rig.legs_to_toes());
    [left_arm, right_arm, left_leg, right_leg]
}

impl Cycle {
    pub fn of(clip: Clip, rig: &Rig) -> Self {
        let height = |index: usize| rig.posed(&clip, HOLDS[index] * clip.length).tip(limbs(rig)[index]).y;
        Self { heights: [0, 1, 2, 3].map(height), clip }
    }

    /// The rise of one turn of the clip: the even number of rungs that is nearest to its own.
    fn rise(&self, rungs: &Rungs) -> f32 {
        2.0 * rungs.spacing * (self.clip.root(self.clip.length).y / (2.0 * rungs.spacing)).round().max(1.0)
    }

    /// How many turns of the clip a body has made at a height. They are timed so that the feet fall on rungs.
    pub fn turns(&self, rungs: &Rungs, height: f32) -> f32 {
        (height - rungs.ends[0].y + self.heights[3]) / self.rise(rungs) + HOLDS[3]
    }

    /// At a `stillness` of 1 each limb is on the nearest rung. `share` fades it all in.
    pub fn set_limbs(&self, rig: &Rig, body: &Body, rungs: &Rungs, [stillness, share]: [f32; 2], posed: &mut Posed) {
        let (feet, [foot, top], left) = (body.position, rungs.ends, left_of(-rungs.normal));
        let lean = -libm::atan2f((top - foot).dot(&rungs.normal), top.y - foot.y);
        posed.turn(&rig.skeleton, 0, Quat::from_scaled_axis(left * lean * share));
        let on_a_rung = |height: f32| foot.y + ((height - foot.y) / rungs.spacing).round() * rungs.spacing;
        let (turns, rise) = (self.turns(rungs, feet.y), self.rise(rungs));
        let targets: [Vec3; 4] = std::array::from_fn(|index| {
            let (own, since) = (posed.tip(limbs(rig)[index]), (turns - HOLDS[index] + 0.25).rem_euclid(1.0));
            let (held, swing) =
                (feet.y + self.heights[index] - (since - 0.25) * rise, smooth_progress(0.5, 1.0, since));
            let height = on_a_rung(held) + swing * rise;
            let (mean, leeway) = (feet.y + self.heights[index], (rise / 4.0 - rungs.spacing / 2.0).max(0.0));
            let height = mix(height, on_a_rung(height.clamp(mean - leeway, mean + leeway)), stillness).min(top.y);
            let (middle, half) = (rungs.middle(height), (rungs.width / 2.0 - 0.04).max(0.03));
            let out = rungs.thickness / 2.0 + SKIN + ARC * libm::sinf(PI * swing) * (1.0 - stillness);
            let hold =
                flat(middle) + left * (own - middle).dot(&left).clamp(-half, half) + rungs.normal * out + UP * height;
            own.lerp(&hold, share * smooth_progress(foot.y - 0.2, foot.y + 0.1, height))
        });
        rig.hold([targets[0], targets[1]], posed);
        for (leg, target) in rig.legs_to_toes().into_iter().zip(&targets[2..]) {
            posed.reach(&rig.skeleton, leg, *target);
        }
    }
}
