//! Keeps a knee and a foot from popping. Neither can lag alone, since a bone joins them.

use super::inertia::{Inertia, way_out};
use crate::{
    math::Vec3,
    sim::{
        clips::{Posed, Rig},
        collision::{Solids, shapes::Capsule},
    },
};
use serde::{Deserialize, Serialize};

/// The most that the velocity of a knee or a foot changes in a tick, or in a 60th of a second. A footfall is as sudden at any rate.
const LEG_JOLT: f32 = 9.0;
const FOOTFALL_JOLT: f32 = 9.6;
/// One that lags keeps this many metres from solids.
const ROOM: f32 = 0.01;

/// That of the knee, and that of the ankle.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct LegInertia([Inertia; 2]);

impl LegInertia {
    pub fn apply(&mut self, (rig, side): (&Rig, usize), is_planted: bool, solids: Solids, posed: &mut Posed, dt: f32) {
        let (leg, joints) = (rig.legs[side], &mut self.0);
        // A foot that bears weight gets to its place as soon as it can.
        joints.iter_mut().filter(|_| is_planted).for_each(|joint| joint.lag = Default::default());
        let most =
            [LEG_JOLT, if is_planted { FOOTFALL_JOLT } else { LEG_JOLT }].map(|jolt| jolt / dt.clamp(1e-4, 1.0 / 60.0));
        let places = |posed: &Posed| [leg.middle, leg.end].map(|bone| posed.position(bone));
        let wanted = places(posed);
        let lags = [0, 1].map(|joint| joints[joint].offset(wanted[joint], most[joint], dt));
        if lags.iter().any(|lag| lag.norm() > 1e-4) {
            let beyond = [Vec3::zeros(), posed.tip(rig.legs_to_toes()[side]) - wanted[1]];
            let shape = |joint: usize, place: Vec3| Capsule { ends: [place, place + beyond[joint]], radius: ROOM };
            // One that was to be clear of the level stays clear.
            let is_clear =
                [0, 1].map(|joint| !is_planted && way_out(solids, shape(joint, wanted[joint])).norm() < 2.0 * ROOM);
            let freeing = |joint: usize, place: Vec3| {
                if is_clear[joint] { way_out(solids, shape(joint, place)) } else { Vec3::zeros() }
            };
            let allowed = |joint: usize, place: Vec3| {
                let place = joints[joint].within_reach(place, most[joint], dt);
                place + freeing(joint, place)
            };
            let [knee, ankle] = settle((posed.position(leg.upper), wanted), lags, allowed);
            posed.lay(&rig.skeleton, leg, knee, ankle);
            // The bones have had the last word, so it may have to give up a share of its lag.
            let share_of = |(joint, place): (usize, Vec3)| {
                let out = freeing(joint, place);
                let depth = (out.norm() - ROOM / 2.0).max(0.0);
                depth / ((wanted[joint] - place).dot(&out) / out.norm().max(1e-6)).max(depth).max(1e-6)
            };
            let share = places(posed).into_iter().enumerate().map(share_of).fold(0.0, f32::max);
            if share > 0.0 {
                posed.lay(&rig.skeleton, leg, knee.lerp(&wanted[0], share), ankle.lerp(&wanted[1], share));
            }
        }
        joints.iter_mut().zip(places(posed)).for_each(|(joint, place)| joint.show(place, dt));
    }
}

/// Where a knee and an ankle that lag end up. Each goes in turn to the nearest place that is `allowed`, and to where the bones have it.
fn settle((hip, wanted): (Vec3, [Vec3; 2]), lags: [Vec3; 2], allowed: impl Fn(usize, Vec3) -> Vec3) -> [Vec3; 2] {
    let (thigh, shin) = ((wanted[0] - hip).norm(), (wanted[1] - wanted[0]).norm());
    (0..12).fold([0, 1].map(|joint| wanted[joint] + lags[joint]), |places, _| {
        let [knee, ankle] = [0, 1].map(|joint| allowed(joint, places[joint]));
        let stretch = (ankle - knee) * (1.0 - shin / (ankle - knee).norm().max(1e-4));
        let knee = knee + stretch / 2.0 - hip;
        [hip + knee * thigh / knee.norm().max(1e-4), ankle - stretch / 2.0]
    })
}
