//! A designer's own clips: where their travel is, and how they are brought onto the wearer.

use super::{
    armature::{Armature, Take},
    parts::{FOOT, HIPS},
    retarget::{Motion, Wearer},
};
use traceur::{
    Posed,
    math::{Vec3, flat},
};

/// A clip that ends nearer than this to where it began stays on the spot.
const LEAST_TRAVEL: f32 = 0.3;
/// Feet that push back faster than this, on average, belong to a gait that was animated on the spot.
const SLOWEST_GAIT: f32 = 0.35;

/// A clip's root motion: that of a bone above the hips if one moves, and otherwise the hips' own.
pub fn travel(body: &Armature, take: &Take) -> Vec<Vec3> {
    let path = |node: usize| {
        take.frames.iter().map(move |frames| frames[node].translation.vector - take.frames[0][node].translation.vector)
    };
    let goes_far = |&node: &usize| path(node).next_back().is_some_and(|end| end.norm() > LEAST_TRAVEL);
    let hips = body.parts[HIPS].unwrap_or(0);
    let is_on_ground = |&node: &usize| body.rest[node].translation.y < 0.5 * body.rest[hips].translation.y;
    if let Some(root) = body.bones.tree.upward(hips).skip(1).filter(is_on_ground).find(goes_far) {
        return path(root).collect();
    }
    if flat(path(hips).next_back().unwrap_or_default()).norm() <= LEAST_TRAVEL || lies_down(body, take) {
        return vec![Vec3::zeros(); take.frames.len()];
    }
    // The root leaves the ground only for a real leap, and not for each stride of a run.
    let lift = |frames| {
        FOOT.map(|foot| body.position(frames, foot).y - body.position(&body.rest, foot).y)
            .into_iter()
            .fold(f32::MAX, f32::min)
    };
    let leaps = take.frames.iter().any(|frames| lift(frames) > 0.4);
    path(hips)
        .zip(&take.frames)
        .map(|(hips, frames)| flat(hips) + Vec3::y() * if leaps { lift(frames).max(0.0) } else { 0.0 })
        .collect()
}

fn lies_down(body: &Armature, take: &Take) -> bool {
    let height = |frames| body.position(frames, HIPS).y;
    height(&take.frames[0]).min(height(&take.frames[take.frames.len() - 1])) < 0.5 * height(&body.rest)
}

impl Wearer<'_> {
    /// Takes over a clip that was made for this very skeleton, bone for bone.
    pub fn adopt(&self, take: &Take, travel: &[Vec3]) -> Motion {
        let mut bones: Vec<_> =
            self.bones.iter().enumerate().filter_map(|(node, bone)| Some(((*bone)?, node))).collect();
        bones.sort_unstable();
        let poses = take.frames.iter().zip(travel).map(|(frames, root)| {
            let mut posed = self.at_rest();
            // The model's own root keeps its place, since the skin's scale and turn are on it.
            for &(bone, node) in bones.iter().filter(|(_, node)| *node != 0) {
                self.set_rotation(&mut posed, bone, frames[node].rotation);
                self.set_position(&mut posed, bone, frames[node].translation.vector - root);
            }
            posed.pose.0[0].translation.vector = *root;
            posed.pose
        });
        Motion { length: take.length, poses: poses.collect() }
    }

    /// If a motion is a looping gait, gives it the travel that its feet imply, and starts it as the
    /// left foot lands, which is what lets gaits blend.
    pub fn make_stride(&self, motion: &mut Motion) {
        let ankles = self.measure_on_the_spot(motion, |posed| self.rig.legs.map(|leg| posed.tip(leg)));
        let last = ankles.len() - 1;
        let ground = ankles.iter().flatten().map(|ankle| ankle.y).fold(f32::MAX, f32::min);
        let pushes = |side: usize| {
            ankles
                .windows(2)
                .filter(move |pair| pair[0][side].y.max(pair[1][side].y) < ground + 0.04)
                .map(move |pair| pair[0][side].z - pair[1][side].z)
        };
        let mut steps: Vec<_> = pushes(0).chain(pushes(1)).collect();
        steps.sort_by(f32::total_cmp);
        let pushed = steps.get(steps.len() / 2).map_or(0.0, |step| step * last as f32);
        let loops = (0..2).all(|side| (ankles[0][side] - ankles[last][side]).norm() < 0.2 && pushes(side).count() > 0);
        if !loops || pushed / motion.length < SLOWEST_GAIT {
            return;
        }
        let stride =
            Some(motion.poses[last].0[0].translation.z).filter(|&travel| travel > LEAST_TRAVEL).unwrap_or(pushed);
        let landing = (0..last).max_by(|&a, &b| ankles[a][0].z.total_cmp(&ankles[b][0].z)).unwrap_or(0);
        motion.poses[..last].rotate_left(landing);
        motion.poses[last] = motion.poses[0].clone();
        motion.set_stride(stride);
    }

    /// Measures each pose of a motion, with its root at the origin.
    pub fn measure_on_the_spot<T>(&self, motion: &Motion, measure: impl Fn(&Posed) -> T) -> Vec<T> {
        let mut posed = self.at_rest();
        let measures = motion.poses.iter().map(|pose| {
            posed.pose.set(&pose.0);
            posed.pose.0[0].translation.vector = Vec3::zeros();
            posed.locate(&self.rig.skeleton, &Default::default());
            measure(&posed)
        });
        measures.collect()
    }
}

impl Motion {
    /// Has its root go some metres straight ahead, at an even speed.
    pub fn set_stride(&mut self, stride: f32) {
        let last = self.poses.len() - 1;
        for (index, pose) in self.poses.iter_mut().enumerate() {
            pose.0[0].translation.vector = Vec3::z() * stride * index as f32 / last as f32;
        }
    }
}
