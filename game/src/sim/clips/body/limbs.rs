//! Two-bone IK on a posed skeleton.

use super::{Pose, Skeleton};
use crate::{
    math::{Isometry, Quat, Vec3, place},
    sim::collision::{Solids, shapes::Capsule},
};

/// An arm or a leg, as indices of bones.
#[derive(Clone, Copy, Debug)]
pub struct Limb {
    /// The upper arm or thigh.
    pub upper: usize,
    /// The forearm or shin.
    pub middle: usize,
    /// The hand or foot.
    pub end: usize,
    /// The point that is set on a target, in the end bone's frame.
    pub(crate) tip: Vec3,
    /// The way that a knee points, in the thigh's frame. It is zero for an arm.
    pub(crate) knee: Vec3,
}

impl Limb {
    /// What a creature has for each. All of it is the root.
    pub(crate) fn placeholder() -> Self {
        Self { upper: 0, middle: 0, end: 0, tip: Vec3::zeros(), knee: Vec3::zeros() }
    }

    /// Each bone must be below the one before it, perhaps with twist bones between.
    pub(crate) fn of(skeleton: &Skeleton, [upper, middle, end]: [usize; 3], tip_offset: f32) -> Option<Self> {
        (upper != 0 && skeleton.is_below(middle, upper) && skeleton.is_below(end, middle)).then_some(())?;
        let rest = &skeleton.rest.0;
        // A hand points at its fingers, or failing those straight on from the forearm.
        let children = (end + 1..skeleton.bones[end].end).filter(|&bone| skeleton.bones[bone].parent == Some(end));
        let along = children.map(|child| rest[child].translation.vector).find(|offset| offset.norm() > 1e-4);
        let along = along.unwrap_or(rest[end].rotation.inverse() * rest[end].translation.vector);
        Some(Self {
            upper,
            middle,
            end,
            tip: along.try_normalize(1e-6).unwrap_or_default() * tip_offset,
            knee: Vec3::zeros(),
        })
    }
}

/// A pose, with where it puts each bone in the world.
#[derive(Clone, Debug, Default)]
pub struct Posed {
    /// The local frames.
    pub pose: Pose,
    world: Vec<Isometry>,
    mount: Isometry,
}

impl Posed {
    /// Works out the world frames for a body that stands at `body`.
    pub fn locate(&mut self, skeleton: &Skeleton, body: &Isometry) {
        self.mount = body * skeleton.mount;
        self.world.resize(skeleton.bones.len(), Isometry::identity());
        self.refresh(skeleton, 0);
    }

    /// Where a bone starts.
    pub fn position(&self, bone: usize) -> Vec3 {
        self.world[bone].translation.vector
    }

    /// A bone's frame in the world.
    pub fn frame(&self, bone: usize) -> &Isometry {
        &self.world[bone]
    }

    /// Where a limb's palm or ankle is.
    pub fn tip(&self, limb: Limb) -> Vec3 {
        place(&self.world[limb.end], limb.tip)
    }

    /// Moves a bone, and all that hangs from it, by a world offset.
    pub fn shift(&mut self, skeleton: &Skeleton, bone: usize, offset: Vec3) {
        let local = self.parent_frame(skeleton, bone).rotation.inverse() * offset;
        self.pose.0[bone].translation.vector += local;
        self.world[bone..skeleton.bones[bone].end].iter_mut().for_each(|frame| frame.translation.vector += offset);
    }

    /// Turns a bone by a world rotation.
    pub fn turn(&mut self, skeleton: &Skeleton, bone: usize, rotation: Quat) {
        let parent = self.parent_frame(skeleton, bone).rotation;
        self.pose.0[bone].rotation = Quat::new_normalize(*(parent.inverse() * rotation * self.world[bone].rotation));
        self.refresh(skeleton, bone);
    }

    /// Gives a bone a frame in the world.
    pub fn put(&mut self, skeleton: &Skeleton, bone: usize, frame: &Isometry) {
        self.pose.0[bone] = self.parent_frame(skeleton, bone).inv_mul(frame);
        self.refresh(skeleton, bone);
    }

    /// Turns a bone, and all that hangs from it, about a point in the world.
    pub fn swing(&mut self, skeleton: &Skeleton, bone: usize, about: Vec3, rotation: Quat) {
        let arm = self.position(bone) - about;
        self.shift(skeleton, bone, rotation * arm - arm);
        self.turn(skeleton, bone, rotation);
    }

    /// Bends a limb, in the plane that it is bent in already, to put its tip as near a target as
    /// it can. The hand or foot keeps its rotation.
    pub fn reach(&mut self, skeleton: &Skeleton, limb: Limb, target: Vec3) {
        let [root, middle, end] = [limb.upper, limb.middle, limb.end].map(|bone| self.position(bone));
        let goal = target - (self.tip(limb) - end);
        let (Some(direction), Some(before)) = ((goal - root).try_normalize(1e-5), (end - root).try_normalize(1e-5))
        else {
            return;
        };
        let (upper, lower) = ((middle - root).norm(), (end - middle).norm());
        let swing = Quat::rotation_between(&before, &direction).unwrap_or_default();
        let across = |vector: Vec3| swing * vector - direction * (swing * vector).dot(&direction);
        let (bend, knee) = (across(middle - root), across(self.world[limb.upper].rotation * limb.knee));
        // A knee that is straight, or that a blend has taken past straight, still bends forward.
        let outward = bend + knee * (0.05 * upper - bend.dot(&knee)).max(0.0);
        let outward = outward.try_normalize(1e-6).unwrap_or_default();
        let span = (goal - root).norm().max((upper - lower).abs() + 0.05).min((upper + lower) * 0.999);
        let along = (upper * upper - lower * lower + span * span) / (2.0 * span).max(1e-5);
        let new_middle = root + direction * along + outward * (upper * upper - along * along).max(0.0).sqrt();
        self.lay(skeleton, limb, new_middle, root + direction * span);
    }

    /// Like [`Self::reach`], but the hand or foot turns with its limb.
    pub fn reach_freely(&mut self, skeleton: &Skeleton, limb: Limb, target: Vec3) {
        let local = self.pose.0[limb.end];
        self.reach(skeleton, limb, target);
        self.pose.0[limb.end] = local;
        self.refresh(skeleton, limb.end);
    }

    /// Pushes a limb's tip and its knee or elbow out of any solid that they are in.
    pub fn keep_out(&mut self, skeleton: &Skeleton, limb: Limb, solids: Solids, tip_radius: f32) {
        const JOINT_RADIUS: f32 = 0.06;
        let freed = |point: Vec3, radius: f32| {
            let hit = solids.overlap(Capsule::sphere(point, radius))?;
            Some(point + hit.normal * hit.depth?)
        };
        // Freeing one joint can press the other in.
        for _ in 0..4 {
            let tip = freed(self.tip(limb), tip_radius);
            if let Some(tip) = tip {
                self.reach(skeleton, limb, tip);
            }
            match freed(self.position(limb.middle), JOINT_RADIUS) {
                Some(middle) => self.lay(skeleton, limb, middle, self.position(limb.end)),
                None if tip.is_none() => break,
                None => {}
            }
        }
    }

    /// Draws a limb's tip back to where the straight way to it from an open point meets a solid. Unlike
    /// [`Self::keep_out`], it serves however deep the tip is, or however thin the solid.
    pub fn keep_short(&mut self, skeleton: &Skeleton, limb: Limb, solids: Solids, from: Vec3, tip_radius: f32) {
        if let Some(free) = stopped_short(solids, from, self.tip(limb), tip_radius) {
            self.reach(skeleton, limb, free);
        }
    }

    /// Points the upper bone at `middle` and the lower at `end`.
    pub(crate) fn lay(&mut self, skeleton: &Skeleton, limb: Limb, middle: Vec3, end: Vec3) {
        let kept = self.world[limb.end].rotation;
        for (bone, child, target) in [(limb.upper, limb.middle, middle), (limb.middle, limb.end, end)] {
            let origin = self.position(bone);
            let rotation = Quat::rotation_between(&(self.position(child) - origin), &(target - origin));
            self.turn(skeleton, bone, rotation.filter(|rotation| rotation.w.is_finite()).unwrap_or_default());
        }
        self.turn(skeleton, limb.end, kept * self.world[limb.end].rotation.inverse());
    }

    fn parent_frame(&self, skeleton: &Skeleton, bone: usize) -> Isometry {
        skeleton.bones[bone].parent.map_or(self.mount, |parent| self.world[parent])
    }

    pub(super) fn refresh(&mut self, skeleton: &Skeleton, from: usize) {
        for bone in from..skeleton.bones[from].end {
            self.world[bone] = self.parent_frame(skeleton, bone) * self.pose.0[bone];
        }
    }
}

/// Where a sphere on its way between two points ends up, if a solid turns it aside.
pub(super) fn stopped_short(solids: Solids, from: Vec3, to: Vec3, radius: f32) -> Option<Vec3> {
    let way = to - from;
    let hit = solids.slide(Capsule::sphere(from, radius), way.try_normalize(1e-5)?, way.norm())?;
    let left = way * (1.0 - hit.distance / way.norm());
    let (touching, along) = (to - left, left - hit.normal * left.dot(&hit.normal));
    let Some(direction) = along.try_normalize(1e-5) else { return Some(touching) };
    let second = solids.slide(Capsule::sphere(touching, 0.9 * radius), direction, along.norm());
    Some(touching + direction * second.map_or(along.norm(), |second| second.distance))
}
