//! Turns a figure into bone rotations.

use super::{
    Pose,
    figure::{Control, Figure},
};
use crate::mannequin::bones::{self, CHEST, HEAD, HIPS, NECK, Part, ROOT, SPINE, Side};
use fyrox::core::algebra::Rotation3;
use traceur::math::{Isometry, Quat, Vec3, mix_rotations, place, progress};

/// From the wrist to the middle of a planted palm's skin.
const WRIST_TO_PALM: Vec3 = Vec3::new(0.0, -0.022, 0.06);
const HEEL: Vec3 = Vec3::new(0.0, 0.0, -0.06);
const BALL: Vec3 = Vec3::new(0.0, 0.025, 0.13);
const ANKLE: Vec3 = Vec3::new(0.0, 0.08, 0.0);

/// Bone frames in the clip's space, set from the root outward.
struct Armature(Pose);

pub fn pose(figure: &Figure) -> Pose {
    let trunk = |control| figure.get(control, Side::Left);
    let mut armature = Armature([Isometry::identity(); bones::COUNT]);
    let pelvis = bent(trunk(Control::Pelvis));
    let half_back = bent(trunk(Control::Back) / 2.0);
    armature.0[ROOT] = trunk(Control::Root).into();
    armature.0[HIPS] = Isometry::from_parts(trunk(Control::Hips).into(), pelvis);
    armature.set(SPINE, pelvis * half_back);
    let (chest, head) = (pelvis * half_back * half_back, bent(trunk(Control::Head)));
    armature.set(CHEST, chest);
    armature.set(NECK, mix_rotations(&chest, &head, 0.5));
    armature.set(HEAD, head);
    for side in Side::BOTH {
        armature.leg(figure, side);
        armature.arm(figure, side);
    }
    let world = armature.0;
    std::array::from_fn(|bone| bones::parent(bone).map_or(world[bone], |parent| world[parent].inverse() * world[bone]))
}

fn about(axis: Vec3, degrees: f32) -> Quat {
    Quat::from_scaled_axis(axis * degrees.to_radians())
}

fn bent(angles: Vec3) -> Quat {
    about(Vec3::y(), angles.y) * about(Vec3::x(), angles.x) * about(Vec3::z(), angles.z)
}

/// The rotation of a bone that hangs along -Y when bound, with its X on a hinge.
fn pointing(direction: Vec3, hinge: Vec3) -> Quat {
    let up = -direction.normalize();
    Quat::from_rotation_matrix(&Rotation3::from_basis_unchecked(&[hinge, up, hinge.cross(&up)]))
}

impl Armature {
    fn origin(&self, bone: usize) -> Vec3 {
        place(&self.0[bones::parent(bone).unwrap_or(ROOT)], bones::offset(bone))
    }

    fn set(&mut self, bone: usize, rotation: Quat) {
        self.0[bone] = Isometry::from_parts(self.origin(bone).into(), rotation);
    }

    /// Points a limb's two bones at a target. A knee bends to the hinge's front, an elbow (-1) behind.
    fn reach(&mut self, upper: usize, target: Vec3, hinge: Vec3, bend: f32) {
        let origin = self.origin(upper);
        let [first, second] = [1, 2].map(|next| bones::offset(upper + next).norm());
        let direction = (target - origin).normalize();
        let span = (target - origin).norm().min((first + second) * 0.998);
        let hinge = (hinge - direction * hinge.dot(&direction)).normalize();
        let along = (first * first - second * second + span * span) / (2.0 * span);
        let middle =
            direction * along + direction.cross(&hinge) * bend * (first * first - along * along).max(0.0).sqrt();
        self.set(upper, pointing(middle, hinge));
        self.set(upper + 1, pointing(direction * span - middle, hinge));
    }

    /// A foot rolls on its ball when the heel is up, and on its heel when the toes are.
    fn leg(&mut self, figure: &Figure, side: Side) {
        let sole = figure.get(Control::Foot, side);
        let [heel_up, toes_out, knee_out] = figure.get(Control::FootAngles, side).into();
        // The legs go over with a pelvis that is laid on its side, but not with the sway of a stride.
        let tilt = figure.get(Control::Pelvis, side).z;
        let laid = about(Vec3::z(), tilt - tilt.clamp(-15.0, 15.0));
        let heading = laid * about(Vec3::y(), toes_out * side.sign());
        let rotation = heading * about(Vec3::x(), heel_up);
        let pivot = if heel_up > 0.0 { BALL } else { HEEL };
        let ankle = sole + heading * pivot + rotation * (ANKLE - pivot);
        let pelvis_turn = figure.get(Control::Pelvis, side).y;
        let hinge = laid * about(Vec3::y(), 0.5 * pelvis_turn + knee_out * side.sign()) * Vec3::x();
        self.reach(side.bone(Part::Thigh), ankle, hinge, 1.0);
        self.set(side.bone(Part::Foot), rotation);
        let pressed = heel_up.max(0.0) * (1.0 - progress(0.0, 0.08, sole.y));
        self.set(side.bone(Part::Toes), rotation * about(Vec3::x(), -pressed));
    }

    fn arm(&mut self, figure: &Figure, side: Side) {
        let sign = side.sign();
        let [swing, raise, elbow] = figure.get(Control::Arm, side).into();
        let [inward, curl, planted] = figure.get(Control::Hand, side).into();
        let chest = self.0[CHEST].rotation;
        // The shoulder goes a little way with the arm.
        let shrug = about(Vec3::y(), -0.12 * swing * sign) * about(Vec3::z(), 0.12 * (raise - 9.0) * sign);
        self.set(side.bone(Part::Shoulder), chest * shrug);
        let upper =
            chest * about(Vec3::x(), -swing) * about(Vec3::z(), raise * sign) * about(Vec3::y(), -inward * sign);
        let lower = upper * about(Vec3::x(), -elbow);
        let [forearm, hand] = [Part::Forearm, Part::Hand].map(|part| side.bone(part));
        let free =
            self.origin(side.bone(Part::UpperArm)) + upper * bones::offset(forearm) + lower * bones::offset(hand);
        let wrist = free.lerp(&(figure.get(Control::Palm, side) - WRIST_TO_PALM), planted);
        let held = figure.get(Control::Wrist, side);
        if held.y > 0.0 {
            let elbow = chest * Vec3::new(0.7 * sign, -1.0, -0.35);
            self.reach(
                side.bone(Part::UpperArm),
                held,
                (held - self.origin(side.bone(Part::UpperArm))).cross(&elbow),
                -1.0,
            );
        } else {
            self.reach(side.bone(Part::UpperArm), wrist, upper * Vec3::x(), -1.0);
        }
        let palm_down = pointing(Vec3::z(), Vec3::y() * sign);
        let rotation = mix_rotations(&self.0[forearm].rotation, &palm_down, planted);
        let [left, up, pointed] = figure.get(Control::Blade, side).into();
        let blade = about(Vec3::y(), left) * about(Vec3::x(), -up) * Vec3::z();
        let pointing = Quat::scaled_rotation_between(&(rotation * bones::grip().rotation * Vec3::z()), &blade, pointed);
        let rotation = pointing.filter(|_| pointed > 0.0).map_or(rotation, |pointing| pointing * rotation);
        self.set(hand, rotation);
        // A planted hand lies flat with its thumb spread. In a grip the thumb closes across the fingers.
        let curl = curl * (1.0 - planted);
        self.set(side.bone(Part::Fingers), rotation * about(Vec3::z(), -curl * sign));
        self.set(side.bone(Part::Fingertips), rotation * about(Vec3::z(), -2.05 * curl * sign));
        let thumb = about(Vec3::y(), -0.8 * curl * sign) * about(Vec3::x(), 0.12 * curl - 16.0 * planted);
        self.set(side.bone(Part::Thumb), rotation * thumb);
    }
}
