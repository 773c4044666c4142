//! The last steps of a pose: whatever a clip, a hold or a wall has done to the head, the hands and the legs, none of them pops.

use super::inertia::Inertia;
use crate::{
    math::{Isometry, Vec3, unplace},
    sim::{
        clips::{Posed, Rig, Stride},
        collision::{Solids, shapes::Capsule},
    },
};
use serde::{Deserialize, Serialize};

/// The greatest accelerations of the head and of a hand, in metres a second squared.
const HEAD_ACCELERATION: f32 = 220.0;
const HAND_ACCELERATION: f32 = 380.0;
/// Whatever that costs, the head's joint keeps this many metres from solids.
const LEAST_HEAD_ROOM: f32 = 0.065;
/// The most that the velocity of a knee or a foot changes in a tick, or in a 60th of a second. A footfall is as sudden at any rate.
const LEG_JOLT: f32 = 9.0;
const FOOTFALL_JOLT: f32 = 9.75;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Smoothing {
    head: Inertia,
    hands: [Inertia; 2],
    /// The knee and the ankle of each.
    legs: [[Inertia; 2]; 2],
    /// The hands as an action's clip has them, in the body's frame, and how hard that accelerates them.
    authored: [(Inertia, f32); 2],
}

impl Smoothing {
    /// A blend has begun, whose first pose holds all that the head and the hands lagged by.
    pub fn hand_over(&mut self) {
        self.hands.iter_mut().chain([&mut self.head]).for_each(|joint| joint.lag = Default::default());
        self.authored = Default::default();
    }

    /// Takes note of an action's clip before anything is added to it. The snap of a blow is no pop, and is kept. Returns the speed of
    /// the faster hand.
    pub fn follow_clip(&mut self, rig: &Rig, body: &Isometry, posed: &Posed, dt: f32) -> f32 {
        for ((hand, acceleration), arm) in self.authored.iter_mut().zip(rig.arms) {
            *acceleration = hand.accelerate_to(unplace(body, posed.tip(arm)), dt);
        }
        self.authored.iter().map(|(hand, _)| hand.speed()).fold(0.0, f32::max)
    }

    /// `may_lean_out` is whether it may be outside the capsule.
    pub fn smooth_head(&mut self, rig: &Rig, solids: Solids, may_lean_out: bool, posed: &mut Posed, dt: f32) {
        let lag = self.head.offset(posed.position(rig.head), HEAD_ACCELERATION, dt);
        let head = Capsule::sphere(posed.position(rig.head) + lag, LEAST_HEAD_ROOM);
        let in_solid = may_lean_out.then(|| solids.overlap(head)).flatten();
        let lag = lag + in_solid.map_or(Vec3::zeros(), |hit| hit.normal * hit.depth.unwrap_or(0.0).min(0.2));
        if lag.norm() > 1e-4 && *rig.settings.place_feet {
            let limbs = [rig.arms, rig.legs];
            let tips = limbs.map(|pair| pair.map(|limb| posed.tip(limb)));
            posed.shift(&rig.skeleton, rig.hips, lag);
            for (&limb, &tip) in limbs.as_flattened().iter().zip(tips.as_flattened()) {
                posed.reach(&rig.skeleton, limb, tip);
            }
        }
        self.head.show(posed.position(rig.head), dt);
    }

    pub fn smooth_hands(&mut self, rig: &Rig, solids: Solids, posed: &mut Posed, dt: f32) {
        for ((hand, arm), (_, authored)) in self.hands.iter_mut().zip(rig.arms).zip(&mut self.authored) {
            let lag = hand.offset(posed.tip(arm), HAND_ACCELERATION.max(std::mem::take(authored)), dt);
            if lag.norm() > 1e-4 {
                let palm = posed.tip(arm);
                let wall = solids.between(palm, palm + lag).filter(|wall| wall.depth.is_none());
                let out = wall.map_or(Vec3::zeros(), |wall| wall.normal * (wall.point - palm - lag).dot(&wall.normal));
                posed.reach(&rig.skeleton, arm, palm + lag + out);
            }
            hand.show(posed.tip(arm), dt);
        }
    }

    pub fn smooth_legs(&mut self, rig: &Rig, stride: &Stride, posed: &mut Posed, dt: f32) {
        for ((joints, leg), step) in self.legs.iter_mut().zip(rig.legs).zip(&stride.steps) {
            // A foot that bears weight gets to its place as soon as it can.
            let is_planted = stride.is_grounded() && step.is_planted();
            joints.iter_mut().filter(|_| is_planted).for_each(|joint| joint.lag = Default::default());
            let most = [LEG_JOLT, if is_planted { FOOTFALL_JOLT } else { LEG_JOLT }]
                .map(|jolt| jolt / dt.clamp(1e-4, 1.0 / 60.0));
            let wanted = [leg.middle, leg.end].map(|bone| posed.position(bone));
            let [knee, ankle] = [0, 1].map(|joint| joints[joint].offset(wanted[joint], most[joint], dt));
            if knee.norm().max(ankle.norm()) > 1e-4 {
                let hip = posed.position(leg.upper);
                let (thigh, shin) = ((wanted[0] - hip).norm(), (wanted[1] - wanted[0]).norm());
                let mut places = [wanted[0] + knee, wanted[1] + ankle];
                // Each goes in turn to where its inertia allows, and to where the bones do.
                for _ in 0..12 {
                    let [knee, ankle] = [0, 1].map(|joint| joints[joint].within_reach(places[joint], most[joint], dt));
                    let stretch = (ankle - knee) * (1.0 - shin / (ankle - knee).norm().max(1e-4));
                    let knee = knee + stretch / 2.0 - hip;
                    places = [hip + knee * thigh / knee.norm().max(1e-4), ankle - stretch / 2.0];
                }
                posed.lay(&rig.skeleton, leg, places[0], places[1]);
            }
            joints[0].show(posed.position(leg.middle), dt);
            joints[1].show(posed.position(leg.end), dt);
        }
    }
}
