//! Whatever a blend, a hold or a wall has done to the head and the hands, none of them pops.

use super::inertia::{Inertia, way_out};
use crate::{
    math::{Isometry, Vec3, unplace},
    sim::{
        clips::{Posed, Rig},
        collision::{Solids, shapes::Capsule},
    },
};
use serde::{Deserialize, Serialize};

/// The greatest accelerations of the head and of a hand, in metres a second squared.
const HEAD_ACCELERATION: f32 = 220.0;
const HAND_ACCELERATION: f32 = 380.0;
/// Whatever that costs, the head's joint keeps this many metres from solids.
const LEAST_HEAD_ROOM: f32 = 0.065;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Smoothing {
    head: Inertia,
    hands: [Inertia; 2],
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
        let lag = lag + if may_lean_out { way_out(solids, head) } else { Vec3::zeros() };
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
}
