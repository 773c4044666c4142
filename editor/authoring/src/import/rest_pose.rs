//! Works out how a skeleton with no skin stands at rest, where its file was saved in the middle of a clip.
//!
//! A bone's offset from its parent is the same in any pose, so the offsets say which of its own axes runs along it, and the
//! bend of an elbow or a knee says which runs across. Each bone is turned so that these lie as in a T pose.

use super::{
    bones::{Bones, frame_and_scale},
    parts::{COUNT, FOOT, FOREARM, HAND, HEAD, HIPS, Parts, SHIN, THIGH, TOES, UPPER_ARM},
};
use fyrox::core::algebra::{Matrix4, Rotation3};
use traceur::math::{Isometry, Quat, UP, Vec3, flat, flat_direction, yaw_of};

/// A direction within this many radians of an axis was meant to be that axis.
const NEAR_AXIS: f32 = 0.55;
/// The least bend that shows a hinge, in radians.
const LEAST_BEND: f32 = 0.25;
/// An ankle's height, as a share of the head's above it.
pub const ANKLE_HEIGHT: f32 = 0.053;

/// Every node's frame.
type Pose<'a> = &'a [Isometry];

struct Body<'a> {
    bones: &'a Bones,
    parts: &'a Parts,
    frames: &'a [Pose<'a>],
    /// The rotation at rest of each node that has been given one.
    rotations: Vec<Option<Quat>>,
}

/// `frames` are those of the file's clips. A capture starts anywhere in its studio, facing any way.
pub fn restore(bones: &mut Bones, parts: &Parts, frames: &[Pose], is_capture: bool) {
    let saved = Vec::from_iter(bones.world.iter().map(|world| frame_and_scale(world).0));
    let mut body = Body { bones, parts, frames, rotations: vec![None; saved.len()] };
    let is_rest = body.could_be_rest(&saved) && !frames.iter().any(|frame| body.is_same(&saved, frame));
    if frames.is_empty() || is_rest && !is_capture {
        return;
    }
    // A skeleton that is built with Z up may be stood on Y by its first rotation.
    let rise = |pose: Pose| body.at(pose, HEAD) - body.middle(pose, FOOT);
    let (built_up, usual) = (nearest_axis(rise(&saved)), frames.iter().map(|frame| rise(frame)).sum::<Vec3>());
    let up = if is_rest && usual.dot(&built_up) > usual.y { built_up } else { UP };
    let left = body.facing_left(up, is_capture);
    let start = if is_rest { &saved } else { frames[0] };
    if is_rest {
        let turn = basis(up, left) * basis(built_up, body.across(&saved)).inverse();
        let hips = body.node(HIPS);
        body.rotations[hips] = Some(turn * saved[hips].rotation);
    } else {
        body.straighten_trunk(left);
        (0..2).for_each(|side| body.straighten_limbs(side, left));
    }
    let mut world = body.assemble(start);
    body.stand_on_ground(&mut world, up);
    bones.pose(world);
    bones.built_in = Some(Matrix4::identity());
}

impl Body<'_> {
    fn node(&self, part: usize) -> usize {
        self.parts[part].unwrap_or(0)
    }

    fn at(&self, pose: Pose, part: usize) -> Vec3 {
        pose[self.node(part)].translation.vector
    }

    fn middle(&self, pose: Pose, [left, right]: [usize; 2]) -> Vec3 {
        (self.at(pose, left) + self.at(pose, right)) / 2.0
    }

    fn across(&self, pose: Pose) -> Vec3 {
        self.at(pose, THIGH[0]) - self.at(pose, THIGH[1])
    }

    /// The two bones of a limb.
    fn bones_of(&self, pose: Pose, limb: [usize; 3]) -> [Vec3; 2] {
        [0, 1].map(|bone| self.at(pose, limb[bone + 1]) - self.at(pose, limb[bone]))
    }

    fn is_same(&self, one: Pose, other: Pose) -> bool {
        (0..COUNT).map(|part| self.node(part)).all(|node| one[node].rotation.angle_to(&other[node].rotation) < 0.02)
    }

    /// Upright, with straight legs and both sides alike.
    fn could_be_rest(&self, pose: Pose) -> bool {
        let (pelvis, shoulders, left) =
            (self.middle(pose, THIGH), self.middle(pose, UPPER_ARM), self.across(pose).normalize());
        let (legs, back) = (pelvis - self.middle(pose, FOOT), shoulders - pelvis);
        let is_mirrored = |[one, other]: [usize; 2]| {
            let (one, other) = (self.at(pose, one) - pelvis, self.at(pose, other) - pelvis);
            (one - left * 2.0 * one.dot(&left) - other).norm() < 0.12 * legs.norm()
        };
        let bend = |limb| {
            let [upper, lower] = self.bones_of(pose, limb);
            upper.angle(&lower)
        };
        [FOREARM, HAND, SHIN, FOOT].into_iter().all(is_mirrored)
            && legs.angle(&back) < 0.3
            && back.angle(&(self.at(pose, HEAD) - pelvis)) < 0.3
            && bend([THIGH[0], SHIN[0], FOOT[0]]) < 0.5
            && bend([UPPER_ARM[0], FOREARM[0], HAND[0]]) < 1.0
    }

    /// A game's clips are made square to the axes. A capture faces the way that it goes, if it goes forward.
    fn facing_left(&self, up: Vec3, is_capture: bool) -> Vec3 {
        let level = |vector: Vec3| vector - up * vector.dot(&up);
        let first = &self.frames[..self.frames.len().min(60)];
        let left = level(first.iter().map(|pose| self.across(pose)).sum()).try_normalize(1e-9).unwrap_or(Vec3::x());
        if !is_capture {
            return nearest_axis(left);
        }
        let travel = level(self.at(self.frames[self.frames.len() - 1], HIPS) - self.at(first[0], HIPS));
        let goes_forward = travel.norm() > 3.0 * self.across(first[0]).norm() && up.cross(&travel).angle(&left) < 0.6;
        if goes_forward { up.cross(&travel).normalize() } else { snapped(left) }
    }

    /// Turns a node so that two directions of the first frame lie as two others. Returns the first two, as its own axes put them.
    fn turn(&mut self, node: usize, [along, across]: [Vec3; 2], to: [Vec3; 2]) -> [Vec3; 2] {
        let rotation = self.frames[0][node].rotation;
        let along = rotation.inverse() * along;
        let across = rotation.inverse() * across;
        let (along, across) = (snapped(along), snapped(across - along * across.dot(&along) / along.norm_squared()));
        self.rotations[node] = Some(basis(to[0], to[1]) * basis(along, across).inverse());
        [rotation * along, rotation * across]
    }

    fn straighten_trunk(&mut self, left: Vec3) {
        let (pose, hips) = (self.frames[0], self.node(HIPS));
        let mut column = Vec::from_iter(self.bones.tree.upward(self.node(HEAD)).take_while(|&node| node != hips));
        column.push(hips);
        column.reverse();
        let mut axes = [UP, self.across(pose)];
        for (index, &node) in column.iter().enumerate() {
            let from = if node == hips { self.middle(pose, THIGH) } else { pose[node].translation.vector };
            let along =
                column.get(index + 1).and_then(|&next| (pose[next].translation.vector - from).try_normalize(1e-6));
            axes = self.turn(node, [along.unwrap_or(axes[0]), axes[1]], [UP, left]);
        }
    }

    /// An elbow bends forward, and a knee backward.
    fn straighten_limbs(&mut self, side: usize, left: Vec3) {
        let (pose, ahead, outward) = (self.frames[0], left.cross(&UP), left * [1.0, -1.0][side]);
        let (arm, leg) = ([UPPER_ARM, FOREARM, HAND].map(|own| own[side]), [THIGH, SHIN, FOOT].map(|own| own[side]));
        for (limb, along, bends_to) in [(arm, outward, ahead), (leg, -UP, -ahead)] {
            let (to, [upper, lower]) = ([along, along.cross(&bends_to)], self.bones_of(pose, limb));
            let hinge = self.hinge(limb).unwrap_or_else(|| {
                // The limb is taken to have swung from its rest by the shortest way, as seen from the trunk.
                let trunk = if limb == arm {
                    self.bones.tree.fork(UPPER_ARM.map(|part| self.node(part)))
                } else {
                    self.node(HIPS)
                };
                let posed = pose[trunk].rotation * self.rotations[trunk].unwrap_or(pose[trunk].rotation).inverse();
                Quat::rotation_between(&(posed * along), &upper).unwrap_or_default() * posed * to[1]
            });
            let [_, hinge] = self.turn(self.node(limb[0]), [upper, hinge], to);
            let axes = self.turn(self.node(limb[1]), [lower, hinge], to);
            if limb == arm {
                self.turn(self.node(limb[2]), axes, to);
            }
        }
        self.level_foot(side, left);
    }

    /// The axis that a limb bends about in the frame where it is bent most, as it lies in the first.
    fn hinge(&self, limb: [usize; 3]) -> Option<Vec3> {
        let bends = self.frames.iter().map(|pose| (pose, self.bones_of(pose, limb)));
        let (pose, [upper, lower]) = bends.max_by(|(_, a), (_, b)| a[0].angle(&a[1]).total_cmp(&b[0].angle(&b[1])))?;
        let node = self.node(limb[0]);
        (upper.angle(&lower) > LEAST_BEND)
            .then(|| self.frames[0][node].rotation * (pose[node].rotation.inverse() * upper.cross(&lower)))
    }

    /// A foot is flat when its ankle is lowest.
    fn level_foot(&mut self, side: usize, left: Vec3) {
        let height = |pose: &&Pose| self.at(pose, FOOT[side]).y;
        let Some(&pose) = self.frames.iter().min_by(|a, b| height(a).total_cmp(&height(b))) else { return };
        let to_toes =
            self.parts[TOES[side]].and_then(|_| flat_direction(self.at(pose, TOES[side]) - self.at(pose, FOOT[side])));
        let ahead = to_toes.unwrap_or(flat(self.across(pose)).cross(&UP));
        let turn = Quat::from_axis_angle(&Vec3::y_axis(), yaw_of(left.cross(&UP)) - yaw_of(ahead));
        for node in [FOOT[side], TOES[side]].into_iter().filter_map(|part| self.parts[part]) {
            self.rotations[node] = Some(turn * pose[node].rotation);
        }
    }

    /// Each node's transform, with those that were given no rotation following their parents as they do in a pose.
    fn assemble(&self, pose: Pose) -> Vec<Matrix4<f32>> {
        let mut frames: Vec<Isometry> = Vec::new();
        for (node, parent) in self.bones.tree.0.iter().enumerate() {
            let mut frame = parent.map_or(pose[node], |parent| frames[parent] * pose[parent].inv_mul(&pose[node]));
            frame.rotation = self.rotations[node].unwrap_or(frame.rotation);
            frames.push(frame);
        }
        let scales = self.bones.world.iter().map(|world| Matrix4::new_nonuniform_scaling(&frame_and_scale(world).1));
        frames.iter().zip(scales).map(|(frame, scale)| frame.to_homogeneous() * scale).collect()
    }

    /// Puts the hips over where the clips start, at the height at which the feet are on their ground.
    fn stand_on_ground(&self, world: &mut [Matrix4<f32>], up: Vec3) {
        let at = |part: usize| world[self.node(part)].column(3).xyz();
        let ankles = (at(FOOT[0]) + at(FOOT[1])).dot(&up) / 2.0;
        let stature = at(HEAD).dot(&up) - ankles;
        let heights = self.frames.iter().flat_map(|pose| FOOT.map(|foot| self.at(pose, foot).dot(&up)));
        let lowest = heights.fold(f32::MAX, f32::min);
        // One who never comes near the file's own ground is in the air above it.
        let ground = if (0.15 * stature..0.5 * stature).contains(&lowest) { ANKLE_HEIGHT * stature } else { lowest };
        let aside = self.at(self.frames[0], HIPS) - at(HIPS);
        let shift = aside + up * (ground - ankles - aside.dot(&up));
        for node in (0..world.len()).filter(|&node| self.bones.tree.is_within(node, self.node(HIPS))) {
            world[node].append_translation_mut(&shift);
        }
    }
}

fn nearest_axis(direction: Vec3) -> Vec3 {
    Vec3::ith(direction.iamax(), direction[direction.iamax()].signum())
}

fn snapped(direction: Vec3) -> Vec3 {
    Some(nearest_axis(direction)).filter(|axis| axis.angle(&direction) < NEAR_AXIS).unwrap_or(direction)
}

/// The rotation whose first axis is along one direction, and whose second is as near another as can be.
fn basis(first: Vec3, second: Vec3) -> Quat {
    let first = first.try_normalize(1e-12).unwrap_or(UP);
    let third = first
        .cross(&second)
        .try_normalize(1e-12)
        .unwrap_or_else(|| first.cross(&Vec3::ith(first.iamin(), 1.0)).normalize());
    Quat::from_rotation_matrix(&Rotation3::from_basis_unchecked(&[first, third.cross(&first), third]))
}
