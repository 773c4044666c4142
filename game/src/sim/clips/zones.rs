//! The parts of a body that a shot can hit. They follow from its clips alone, and so are the same whether or not it is drawn.

use super::{Performance, Posed, Rig, Stride};
use crate::{
    math::{UP, Vec3, standing},
    sim::{character::HitZone, collision::shapes::Capsule, motor::Body},
};

/// The radii of an upper and a lower arm, and of a thigh and a shin, as shares of the body's height.
const ARM: [f32; 2] = [0.038, 0.032];
const LEG: [f32; 2] = [0.052, 0.04];
/// A head is hit this much outside its radius, which leaves room for a lean that only the drawn pose has.
const HEAD_MARGIN: f32 = 1.15;

impl Rig {
    /// Poses a body as its clips have it, with nothing added. It says whether they do: a ragdoll's pose is only looks.
    pub(crate) fn pose_plainly(&self, body: &Body, stride: &Stride, doing: Performance, posed: &mut Posed) -> bool {
        let (pose, mut yaw) = (&mut posed.pose, body.yaw);
        match doing {
            _ if let Some((clip, time, own_yaw)) = stride.transition(self) => {
                clip.pose(time, pose);
                yaw = own_yaw;
            }
            Performance::Clip(clip, time) | Performance::GroundedClip(clip, time) => clip.pose(time, pose),
            Performance::Loop(clip, time) => clip.pose(time.rem_euclid(clip.length), pose),
            Performance::Grounded(stance) => stride.pose(&self.gaits, stance.unwrap_or(&self.idle), pose),
            Performance::Postured(posture) => stride.pose(&posture.gaits, &posture.idle, pose),
            Performance::Airborne if body.velocity.y > 0.0 => self.jump.pose(body.air_time, pose),
            Performance::Airborne => self.fall.pose(0.0, pose),
            Performance::Dead | Performance::Limp | Performance::GettingUp(..) => return false,
        }
        posed.locate(&self.skeleton, &standing(body.position, yaw));
        true
    }

    /// The parts of a posed body that stands `height` metres high.
    pub fn hit_zones(&self, posed: &Posed, height: f32) -> impl Iterator<Item = (HitZone, Capsule)> + use<> {
        let (bulk, radius) = (self.bulk(height), self.anatomy.head_radius(height));
        let between = |from: Vec3, to: Vec3, radius: f32| Capsule { ends: [from, to], radius };
        let head = Capsule::sphere(posed.position(self.head) + self.gaze(posed) * UP * radius, HEAD_MARGIN * radius);
        let (collar, thickness) = (self.collar(posed).translation.vector, 1.2 * self.anatomy.trunk_radius);
        let flanks = [0, 1].map(|side| {
            let (hip, shoulder) = (posed.position(self.legs[side].upper), posed.position(self.arms[side].upper));
            (HitZone::Body, between(hip, shoulder.lerp(&collar, 0.5).lerp(&hip, 0.1), thickness))
        });
        let neck = between(posed.position(self.hips), posed.position(self.head), 0.6 * thickness);
        let limbs = [(self.arms[0], ARM), (self.arms[1], ARM), (self.legs[0], LEG), (self.legs[1], LEG)].map(
            |(limb, radii)| {
                let joints = [posed.position(limb.upper), posed.position(limb.middle), posed.tip(limb)];
                [0, 1].map(|part| (HitZone::Limb, between(joints[part], joints[part + 1], radii[part] * height * bulk)))
            },
        );
        [(HitZone::Head, head), (HitZone::Body, neck)].into_iter().chain(flanks).chain(limbs.into_iter().flatten())
    }
}
