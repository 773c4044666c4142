//! Bends the legs so that the feet are where the stride has them, and lowers the hips to reach.

use super::placement::{Placement, REACH};
use crate::{
    math::{
        DOWN, Isometry, Quat, UP, Vec3, easing, flat, forward, left_of, progress, smooth_progress, turn_between, turned,
    },
    sim::{
        clips::{CLEARANCE, FootStep, Posed, Print, Rig, Sole, Stride},
        collision::Solids,
        motor::Body,
    },
    spring::Spring,
};
use serde::{Deserialize, Serialize};

/// A leg is never straighter than this share of its length.
const STRAIGHT: f32 = 0.993;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct FootIk {
    legs: [Leg; 2],
    /// How far the hips are lowered.
    sink: Spring<f32>,
    /// How far the feet last needed them to be.
    needed: f32,
    was_grounded: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Leg {
    placement: Placement,
    /// What was last added to the clip's ankle, and to the turn of its foot. Both fade out in the air.
    correction: Vec3,
    turn: Vec3,
    /// It was planted as the body took off, and has not left the ground yet.
    is_pushing: bool,
    /// Where it last was in the air.
    airborne: Option<Vec3>,
}

impl FootIk {
    /// A blend has begun, whose first pose holds all that was added. Returns what that was for the hips.
    pub fn hand_over(&mut self) -> Spring {
        self.legs.iter_mut().for_each(|leg| (leg.correction, leg.turn) = Default::default());
        let sink = std::mem::take(&mut self.sink);
        self.needed = 0.0;
        Spring { value: DOWN * sink.value, velocity: DOWN * sink.velocity }
    }

    pub fn lower_hips(&mut self, rig: &Rig, posed: &mut Posed, dt: f32) {
        if self.sink.follow(self.needed, 28.0, dt).abs() > 1e-4 {
            posed.shift(&rig.skeleton, rig.hips, DOWN * self.sink.value);
        }
    }

    pub fn carry(&mut self, rise: f32) {
        self.legs.iter_mut().for_each(|leg| leg.placement.carry(rise));
    }

    /// `feet` are the frames that the clips gave them, before the hips were moved.
    pub fn apply(
        &mut self,
        (rig, stride, body): (&Rig, &Stride, &Body),
        solids: Solids,
        feet: [Isometry; 2],
        posed: &mut Posed,
        dt: f32,
    ) {
        let has_landed = !std::mem::replace(&mut self.was_grounded, stride.is_grounded());
        self.needed = 0.0;
        for (((leg, sole), step), foot) in self.legs.iter_mut().zip(&rig.soles).zip(&stride.steps).zip(&feet) {
            if !stride.is_grounded() {
                leg.let_go((rig, sole), stride.is_in_the_air().then_some(step), foot, posed, dt);
                continue;
            }
            let own = sole.print(foot);
            let height = own.point.y - body.position.y;
            if has_landed {
                let shown = leg.airborne.filter(|_| step.is_planted()).unwrap_or(own.point);
                // One who has just been put here was not in the air.
                let lift = leg.airborne.map_or(0.0, |_| height);
                leg.placement = Placement::landing(body.position.y, lift, shown - step.print.point);
            }
            leg.is_pushing = step.is_planted();
            let print = leg.placement.settle(sole, step, height, body, solids, dt);
            let short = leg.set_on((rig, sole), print, turn_between(own.yaw, print.yaw), foot, posed) + self.sink.value;
            let below = 0.7 * (body.position.y - leg.placement.ground);
            let needed = if step.is_planted() { short.min(below + 0.12).max(below) } else { below };
            self.needed = self.needed.max(needed.min(REACH));
        }
    }
}

impl Leg {
    /// `twist` is the turn from the clip's foot to the print. Returns how far the hip is too high for that.
    fn set_on(
        &mut self,
        (rig, sole): (&Rig, &Sole),
        print: Print,
        twist: f32,
        foot: &Isometry,
        posed: &mut Posed,
    ) -> f32 {
        let (limb, hip, ahead) = (sole.leg, posed.position(sole.leg.upper), forward(print.yaw));
        let (tilt, rotation) = (Quat::from_scaled_axis(self.placement.slope), turned(twist) * foot.rotation);
        let pitched = |angle: f32| Quat::from_scaled_axis(left_of(ahead) * angle) * rotation;
        let ankle = |rotation: Quat| print.point + tilt * sole.ankle(rotation * sole.ball);
        // A foot that has landed on its heel comes down flat, even if the stride has stopped.
        let toes_up = (sole.toes_up(rotation * sole.ball) / sole.length).max(0.0);
        let flattening = toes_up * smooth_progress(0.0, 1.0, self.placement.flatness);
        // A leg that is too short first raises its heel, and then leaves the ground. It never drags.
        let flat_footed = ankle(pitched(flattening));
        let (short, is_trailing) =
            (shortfall(sole, hip, flat_footed), progress(-0.15, 0.05, (hip - flat_footed).dot(&ahead)));
        let heel = (short / sole.length).clamp(0.0, 0.7) * is_trailing;
        let rotation = pitched(flattening + heel);
        let mut target = ankle(rotation);
        target.y += shortfall(sole, hip, target).max(0.0);
        self.correction = target - foot.translation.vector;
        self.turn = (tilt * rotation * foot.rotation.inverse()).scaled_axis();
        // The knee goes half way with the toes.
        if twist.abs() > 1e-3 {
            posed.turn(&rig.skeleton, limb.upper, turned(0.5 * twist));
        }
        posed.reach(&rig.skeleton, limb, target);
        posed.turn(&rig.skeleton, limb.end, tilt * rotation * posed.frame(limb.end).rotation.inverse());
        if let Some(toes) = sole.toes.filter(|_| heel > 0.0) {
            posed.turn(&rig.skeleton, toes, Quat::from_scaled_axis(tilt * left_of(ahead) * -heel));
        }
        short
    }

    /// `last` is the step that it took off from. The dead have none.
    fn let_go(
        &mut self,
        (rig, sole): (&Rig, &Sole),
        last: Option<&FootStep>,
        foot: &Isometry,
        posed: &mut Posed,
        dt: f32,
    ) {
        let left = 1.0 - easing(18.0, dt);
        (self.correction, self.turn) = (self.correction * left, self.turn * left);
        let (ankle, turn) = (foot.translation.vector, Quat::from_scaled_axis(self.turn));
        let mut own = sole.print(&Isometry::from_parts((ankle + self.correction).into(), turn * foot.rotation)).point;
        let held = last.filter(|_| self.is_pushing && own.y < self.placement.ground + CLEARANCE);
        let back = held.map_or(Vec3::zeros(), |step| flat(step.print.point - own));
        (self.correction, own) = (self.correction + back, own + back);
        self.is_pushing = held.is_some() && self.correction.norm() < REACH;
        self.airborne = last.map(|_| own);
        let target = ankle + self.correction;
        if (target - posed.tip(sole.leg)).norm() + self.turn.norm() > 1e-3 {
            let short = held.map_or(0.0, |_| shortfall(sole, posed.position(sole.leg.upper), target).max(0.0));
            posed.reach(&rig.skeleton, sole.leg, target + UP * short);
            posed.turn(&rig.skeleton, sole.leg.end, turn);
        }
    }
}

/// How far a hip is too high for its leg to reach an ankle.
fn shortfall(sole: &Sole, hip: Vec3, ankle: Vec3) -> f32 {
    let length = STRAIGHT * sole.leg_length;
    hip.y - ankle.y - (length * length - flat(hip - ankle).norm_squared()).max(0.1 * length * length).sqrt()
}
