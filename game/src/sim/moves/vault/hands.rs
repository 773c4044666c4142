//! What a vault does with the limbs: only looks.

use super::VaultPlan;
use crate::{
    math::{DOWN, Quat, UP, Vec3, approach, flat, forward, left_of, smooth_progress, turned},
    sim::{
        character::VaultKind,
        clips::{Limb, Posed, Rig, Span},
        collision::{Solids, shapes::Capsule},
    },
};

/// From the middle of a palm to its skin.
const PALM_RADIUS: f32 = 0.022;
/// The clip time that a hand takes to reach its hold, and to leave it.
const HAND_FADE: f32 = 0.13;

impl VaultPlan {
    /// Fits the trunk to the body, sets the hands on the top, and keeps every limb out of the level.
    pub fn adjust_limbs(&self, rig: &Rig, solids: Solids, time: f32, posed: &mut Posed) {
        if let Some(shift) = self.shift(time) {
            posed.shift(&rig.skeleton, rig.hips, turned(self.root(time).1) * shift);
        }
        self.bend_low(rig, solids, time, posed);
        for ((arm, span), side) in rig.arms.into_iter().zip(&self.chosen.hands).zip([1.0, -1.0]) {
            if let Some(span) = span.as_ref().filter(|span| time < span.end + HAND_FADE) {
                // A hand that was drawn toward a hold beyond its reach would stop dead as the arm straightened.
                let shoulder = posed.position(arm.upper) + posed.tip(arm) - posed.position(arm.end);
                let hold = approach(shoulder, self.handhold(solids, side), rig.arm_length());
                let target = self.guide_hand(posed.tip(arm), hold, span, time);
                posed.reach(&rig.skeleton, arm, target);
            }
            // Pushing alone would free a hand on the far side of something thin beside the landing, beyond the arm's reach.
            if time > self.windows()[1].end {
                posed.keep_short(
                    &rig.skeleton,
                    arm,
                    solids.without(self.obstacle),
                    posed.position(arm.upper),
                    PALM_RADIUS,
                );
            }
            posed.keep_out(&rig.skeleton, arm, solids, 0.9 * PALM_RADIUS);
        }
        if self.kind() == VaultKind::Vault && time > self.windows()[1].end {
            rig.keep_soles_over(self.targets.land.y, posed);
        }
        for (leg, to_toes) in rig.legs.into_iter().zip(rig.legs_to_toes()) {
            if self.kind() == VaultKind::Vault && self.pace.is_some() {
                self.lift_knee(rig, leg, time, posed);
            }
            posed.keep_out(&rig.skeleton, to_toes, solids, 0.02);
            posed.keep_out(&rig.skeleton, leg, solids, 0.07);
            // Toes that were past the middle of a thin wall have been freed on its far side.
            posed.keep_short(&rig.skeleton, to_toes, solids, posed.position(leg.end), 0.015);
        }
    }

    /// The back takes a part of a stoop, and the knees the rest.
    fn bend_low(&self, rig: &Rig, solids: Solids, time: f32, posed: &mut Posed) {
        /// In radians for each metre.
        const BEND: f32 = 1.3;
        let stoop = self.stoop(time);
        if stoop > 0.0 {
            let (head, ankles) = (posed.position(rig.head), rig.legs.map(|leg| posed.tip(leg)));
            posed.turn(&rig.skeleton, rig.spine, Quat::new(left_of(forward(self.stance.yaw)) * BEND * stoop));
            let bowed = posed.position(rig.head) - head;
            posed.shift(&rig.skeleton, rig.hips, DOWN * (stoop + bowed.y) - flat(bowed) / 3.0);
            rig.legs.into_iter().zip(ankles).for_each(|(leg, ankle)| posed.reach(&rig.skeleton, leg, ankle));
            rig.keep_head_clear(Capsule::sphere(posed.position(rig.spine), 0.0), solids, posed);
        }
    }

    /// Keeps a knee above a ramp that leads over the top. One that was only pushed out of the obstacle would be held at
    /// its face, and then leap onto it.
    fn lift_knee(&self, rig: &Rig, leg: Limb, time: f32, posed: &mut Posed) {
        const RAMP_SLOPE: f32 = 0.8;
        const KNEE_RADIUS: f32 = 0.07;
        let (hip, knee, flying) = (posed.position(leg.upper), posed.position(leg.middle), self.flying());
        let share = smooth_progress(flying.begin, self.windows()[0].end, time)
            - smooth_progress(self.windows()[1].end, flying.end, time);
        let outward = left_of(self.along_face);
        let beside = (knee - self.targets.start).dot(&outward).max((self.targets.over - knee).dot(&outward));
        let ramp = self.targets.start.y + KNEE_RADIUS - RAMP_SLOPE * (beside - KNEE_RADIUS).max(0.0);
        if knee.y >= ramp {
            return;
        }
        // It goes out to the side that the legs are on, since a swing forward would only bring it to the face sooner.
        let knees: Vec3 = rig.legs.iter().map(|leg| posed.position(leg.middle) - posed.position(leg.upper)).sum();
        let side = self.along_face * knees.dot(&self.along_face).signum();
        let [across, down] = [side, DOWN].map(|axis| (knee - hip).dot(&axis));
        let lowest = ((hip.y - ramp) / libm::hypotf(across, down).max(1e-3)).clamp(0.0, 1.0);
        let turn = (libm::acosf(lowest) - libm::atan2f(across, down)).max(0.0) * share;
        posed.turn(&rig.skeleton, leg.upper, Quat::new(DOWN.cross(&side) * turn));
    }

    /// Bends a palm's path onto its hold. A wall may be higher than the clip's, so the palm is
    /// also kept above a ramp that leads up to the edge.
    fn guide_hand(&self, palm: Vec3, hold: Vec3, span: &Span, time: f32) -> Vec3 {
        const RAMP_SLOPE: f32 = 1.5;
        const CUSHION: f32 = 0.2;
        let planted = smooth_progress((span.begin - 2.4 * HAND_FADE).max(self.start), span.begin, time)
            - smooth_progress(span.end, span.end + HAND_FADE, time);
        let palm = palm.lerp(&hold, planted);
        if time >= span.begin {
            return palm;
        }
        let outward = left_of(self.along_face);
        let before_face = (palm - self.targets.start).dot(&outward) - 2.0 * PALM_RADIUS;
        let below_ramp = (hold.y - RAMP_SLOPE * before_face.max(0.0) - palm.y).max(0.0);
        let palm = palm + UP * below_ramp * smooth_progress(self.start, span.begin, time);
        // Below the top it is cushioned from the face, on which it would stop dead and then catch at the edge.
        let into_cushion = (0.6 * (self.targets.start.y - palm.y)).min(0.0) + CUSHION - before_face;
        let depth = into_cushion.clamp(0.0, CUSHION);
        let back = depth * depth / (2.0 * CUSHION) + (into_cushion - CUSHION).max(0.0);
        palm + outward * back * (1.0 - planted.powi(3)) * smooth_progress(self.start, self.start + 0.05, time)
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
}
