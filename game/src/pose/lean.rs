//! How a body carries its weight: it leans into what it does, looks where that matters, and gives when it is jolted.

use crate::{
    math::{DOWN, Quat, UP, Vec3, flat, forward, left_of, smooth_progress, turn_between, turned},
    sim::{
        character::Look,
        clips::{Posed, Rig, Stride},
        collision::Solids,
        motor::Body,
    },
    spring::Spring,
};
use serde::{Deserialize, Serialize};

/// Radians of lean for each metre a second squared, along the way that it faces and across it.
const PITCH: f32 = 0.016;
const BANK: f32 = 0.011;
/// How far the hips drop for each metre a second squared, in leg lengths.
const CROUCH: f32 = 0.0045;
/// The hips follow any acceleration up to this, in metres a second squared. They ride out the rest.
const FIRMEST: f32 = 45.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct ProceduralLean {
    /// The acceleration that it leans into.
    effort: Spring,
    /// How far it has straightened up for a wall ahead, in radians.
    wariness: Spring<f32>,
    /// How far the head is turned to the left, and up.
    gaze: [Spring<f32>; 2],
    /// How far the hips are from where the clips have them.
    give: Spring,
    /// Where the clips last had the hips, and how fast they moved.
    hips: Option<(Vec3, Vec3)>,
}

impl ProceduralLean {
    /// Leans and looks. `is_free` is whether no action's clip has the body.
    pub fn lean(
        &mut self,
        (rig, stride, body): (&Rig, &Stride, &Body),
        solids: Solids,
        look: Option<Look>,
        is_free: bool,
        posed: &mut Posed,
        dt: f32,
    ) {
        let (skeleton, ahead) = (&rig.skeleton, forward(body.yaw));
        let effort = if is_free && stride.is_grounded() && stride.transition(rig).is_none() {
            stride.acceleration
        } else {
            Vec3::zeros()
        };
        let effort = self.effort.follow(effort * *rig.settings.lean, 15.0, dt);
        let look = look.filter(|_| is_free && *rig.settings.turn_head);
        let look = look.map_or([0.0; 2], |look| {
            let turn = turn_between(body.yaw, look.yaw);
            let interest = 1.0 - smooth_progress(1.7, 2.4, turn.abs());
            [turn.clamp(-1.15, 1.15) * interest, look.pitch.clamp(-0.6, 0.6) * interest]
        });
        let [turn, raise] = [0, 1].map(|axis| self.gaze[axis].follow(look[axis], 11.0, dt));
        // A runner's head is as far forward as its capsule.
        let at_head = body.position + UP * (posed.position(rig.head).y - body.position.y);
        let wall =
            (is_free && stride.pace > 1.0).then(|| solids.ray(at_head, ahead, 0.5 + 0.22 * stride.pace)).flatten();
        let wariness = self.wariness.follow(wall.map_or(0.0, |_| 0.075 * stride.pace.min(5.0)), 18.0, dt);
        if !is_free {
            return;
        }
        let (pitch, bank) = (PITCH * effort.dot(&ahead) - wariness, BANK * effort.dot(&left_of(ahead)));
        if stride.turn.abs() + bank.abs() > 1e-3 {
            posed.turn(skeleton, 0, Quat::from_scaled_axis(ahead * -bank) * turned(stride.turn));
        }
        if stride.turn.abs() + pitch.abs() + turn.abs() + raise.abs() > 1e-3 {
            let chest = Quat::from_scaled_axis(left_of(ahead) * pitch) * turned(0.25 * turn - 0.85 * stride.turn);
            posed.turn(skeleton, rig.spine, chest);
            let nod = left_of(forward(body.yaw + turn)) * -raise - left_of(ahead) * 0.7 * pitch + ahead * 0.7 * bank;
            posed.turn(skeleton, rig.head, Quat::from_scaled_axis(nod) * turned(0.75 * turn - 0.15 * stride.turn));
        }
    }

    /// A blend has begun, whose first pose holds the give and whatever else was `added` to the hips.
    pub fn hand_over(&mut self, added: [Spring; 2]) {
        for offset in added.into_iter().chain([std::mem::take(&mut self.give)]) {
            self.hips = self.hips.map(|(position, velocity)| (position + offset.value, velocity + offset.velocity));
        }
    }

    /// Moves the hips. A landing, a step or a wall changes a capsule's velocity at once, and no body's.
    /// `is_held` is whether they must stay on a clip's path.
    pub fn give(&mut self, rig: &Rig, is_held: bool, posed: &mut Posed, dt: f32) {
        let (position, leg) = (posed.position(rig.hips), rig.soles[0].leg_length);
        let (last, before) = self.hips.unwrap_or((position, Vec3::zeros()));
        let velocity = (position - last) / dt.max(1e-4);
        let jolt = velocity - before - (velocity - before).cap_magnitude(FIRMEST * dt);
        self.hips = Some((position, velocity));
        if !is_held {
            self.give.velocity -= flat(jolt).cap_magnitude(6.0) * 0.55 + UP * jolt.y.clamp(-6.0, 11.0) * 0.9;
        }
        let crouch = if is_held { 0.0 } else { CROUCH * leg * self.effort.value.norm() };
        self.give.follow(DOWN * crouch, 15.0 / leg.sqrt(), dt);
        self.give.value.y = self.give.value.y.clamp(-0.45 * leg, 0.25 * leg);
        let give = self.give.value;
        if give.norm() > 1e-3 {
            posed.shift(&rig.skeleton, rig.hips, give);
        }
    }
}
