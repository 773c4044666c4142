//! How a body answers where it is hit: the head snaps away, the chest rocks, the belly folds, and a leg buckles.

use crate::{
    math::{DOWN, Quat, UP, Vec3, forward, mix, progress, pulse, standing},
    sim::{
        character::Blow,
        clips::{Posed, Rig},
        motor::Body,
    },
};
use serde::{Deserialize, Serialize};

/// The seconds after a blow at which the body is furthest from its pose, and at which it is back.
const PEAK: f32 = 0.075;
const LENGTH: f32 = 0.6;
/// By the height of a blow, from 0 at the hips to 1 at the head: the radians that the head and the back go with it, and how far
/// the hips do and how far they sink, in leg lengths.
const ANSWERS: [(f32, [f32; 4]); 4] = [
    (-0.5, [0.0, -0.2, 0.06, 0.13]),
    (0.2, [-0.2, -0.5, 0.14, 0.06]),
    (0.7, [-0.25, 0.36, 0.05, 0.06]),
    (1.0, [0.6, 0.26, 0.03, 0.05]),
];

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Reaction {
    /// One that it has yet to answer.
    pub blow: Option<Blow>,
    impact: Option<Jolt>,
    /// Seconds into the flinch clip, and how much of that shows.
    flinch: Option<(f32, f32)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Jolt {
    age: f32,
    /// As long as the blow is strong.
    push: Vec3,
    answer: [f32; 4],
    /// Radians to the left, for one that lands off centre.
    twist: f32,
}

impl Reaction {
    pub fn flinch(&mut self) {
        self.flinch = Some((0.0, 1.0));
    }

    /// `share` is less for one whose action goes on through a hit, and must stay near its hit boxes and handholds.
    pub fn apply(&mut self, rig: &Rig, body: &Body, share: f32, posed: &mut Posed, dt: f32) {
        if let Some(blow) = self.blow.take().filter(|blow| blow.direction != Vec3::zeros()) {
            self.take(rig, body, &blow, posed);
        }
        self.flinch = self.flinch.map(|(time, own)| (time + dt, own)).filter(|&(time, _)| time < rig.flinch.length);
        if let Some((time, own)) = self.flinch {
            rig.flinch.add_to(time, share * own, rig.spine..rig.skeleton.bones[rig.spine].end, &mut posed.pose);
            posed.locate(&rig.skeleton, &standing(body.position, body.yaw));
        }
        self.impact = self.impact.map(|own| Jolt { age: own.age + dt, ..own }).filter(|own| own.age < LENGTH);
        let Some(Jolt { age, push, answer: [head, back, hips, sink], twist }) = self.impact else { return };
        // The head and the arms come after the trunk.
        let [now, late] = [age, age - 0.03].map(|age| share * pulse(age.max(0.0), PEAK).powi(2));
        let (axis, leg) = (UP.cross(&push), rig.soles[0].leg_length);
        posed.shift(&rig.skeleton, rig.hips, (push * hips + DOWN * sink * push.norm()) * leg * now);
        rig.bend_back((axis * back + UP * twist) * now, posed);
        rig.bend_neck(axis * head * if head > 0.0 { now } else { late }, posed);
        for (arm, trail) in rig.arms.into_iter().zip([0.08, 0.3]) {
            posed.turn(&rig.skeleton, arm.upper, Quat::new(axis * trail * late));
        }
    }

    /// The rotation with which a creature's whole body goes with a blow, as an axis that is as long as the angle.
    pub fn rocking(&mut self, dt: f32) -> Vec3 {
        const ROCK: f32 = 0.3;
        let new = self.blow.take().map(|blow| Jolt { age: 0.0, push: blow.direction, answer: [0.0; 4], twist: 0.0 });
        self.impact = new.or(self.impact).map(|own| Jolt { age: own.age + dt, ..own }).filter(|own| own.age < LENGTH);
        self.impact.map_or(Vec3::zeros(), |own| UP.cross(&own.push) * ROCK * pulse(own.age, PEAK))
    }

    fn take(&mut self, rig: &Rig, body: &Body, blow: &Blow, posed: &Posed) {
        let [hips, head] = [rig.hips, rig.head].map(|bone| posed.position(bone));
        let height = (blow.point.y - hips.y) / (head.y - hips.y).max(0.1);
        let above = ANSWERS.partition_point(|(own, _)| *own < height).clamp(1, ANSWERS.len() - 1);
        let [(from, lower), (to, upper)] = [ANSWERS[above - 1], ANSWERS[above]];
        let answer = std::array::from_fn(|part| mix(lower[part], upper[part], progress(from, to, height)));
        let strength = mix(0.55, 1.25, progress(5.0, 30.0, blow.force));
        let twist = (2.2 * (blow.point - hips).cross(&blow.direction).y).clamp(-0.45, 0.45) * strength;
        // The clip is of a blow to the chest from the front, and stands in for as much as this is one.
        let likeness = (-blow.direction.dot(&forward(body.yaw))).max(0.0) * progress(0.3, 0.7, height);
        self.flinch.iter_mut().for_each(|(_, share)| *share = 0.6 * likeness);
        self.impact = Some(Jolt { age: 0.0, push: blow.direction * strength * (1.0 - 0.4 * likeness), answer, twist });
    }
}
