//! Carries a clip from one body to another of a different rest pose and different proportions.

use super::{
    armature::{Armature, Take},
    parts::{FOOT, FOREARM, HAND, HEAD, HIPS, SHIN, THIGH, UPPER_ARM},
};
use traceur::{
    Posed,
    clips::{Pose, Rig, Span},
    math::{Isometry, Quat, Vec3, progress, smooth_progress},
};

/// Hips never come lower than this, in metres, so that a short-legged body lies on the ground.
const LOWEST_HIPS: f32 = 0.115;
/// Nor does a head come lower than its source's, where that is below this.
const LOWEST_HEAD: f32 = 0.3;

/// The character that clips are made for.
pub struct Wearer<'a> {
    pub armature: &'a Armature,
    pub rig: &'a Rig,
    /// The rig's bone for each of the armature's nodes.
    pub bones: Vec<Option<usize>>,
}

/// A clip on the wearer's skeleton. Each pose holds the root's travel in its first bone.
pub struct Motion {
    pub length: f32,
    pub poses: Vec<Pose>,
}

impl Wearer<'_> {
    pub fn bone(&self, part: usize) -> Option<usize> {
        self.bones[self.armature.parts[part]?]
    }

    pub fn at_rest(&self) -> Posed {
        let mut posed = Posed::default();
        posed.pose.set(&self.rig.skeleton.rest.0);
        posed.locate(&self.rig.skeleton, &Isometry::identity());
        posed
    }

    pub fn set_rotation(&self, posed: &mut Posed, bone: usize, rotation: Quat) {
        posed.turn(&self.rig.skeleton, bone, rotation * posed.frame(bone).rotation.inverse());
    }

    pub fn set_position(&self, posed: &mut Posed, bone: usize, position: Vec3) {
        posed.shift(&self.rig.skeleton, bone, position - posed.position(bone));
    }

    /// `travel` is the source's root motion, and `spans` are the clip's own.
    pub fn retarget(&self, source: &Armature, take: &Take, travel: &[Vec3], spans: &[Span]) -> Motion {
        let (own, skeleton, alignments) = (self.armature, &self.rig.skeleton, self.armature.alignments(source));
        let ratio = |chain: [[usize; 2]; 3]| {
            own.length(chain.map(|parts| parts[0])) / source.length(chain.map(|parts| parts[0])).max(1e-6)
        };
        let (legs, arms) = (ratio([THIGH, SHIN, FOOT]), ratio([UPPER_ARM, FOREARM, HAND]));
        let span = |name: &str| spans.iter().find(|span| span.name == name);
        // A vault must still cross the box that it was made for. Anything else strides as far as its legs go.
        let planted = span("LeftHand").or(span("RightHand"));
        let reach = if span("Flying").or(planted).is_some() { 1.0 } else { legs };
        let poses = take.frames.iter().zip(travel).enumerate().map(|(index, (frames, root))| {
            let mut posed = self.at_rest();
            let change = |node: usize| frames[node].rotation * source.rest[node].rotation.inverse();
            for (part, alignment) in alignments.iter().enumerate() {
                if let Some((bone, node)) = self.bone(part).zip(source.parts[part]) {
                    self.set_rotation(&mut posed, bone, change(node) * alignment * own.at(&own.rest, part).rotation);
                }
            }
            self.curl_fingers(&mut posed, source, change);

            let moved = |part| {
                own.position(&own.rest, part)
                    + (source.position(frames, part) - root - source.position(&source.rest, part)) * legs
            };
            let hips = moved(HIPS);
            self.set_position(&mut posed, self.rig.hips, Vec3::new(hips.x, hips.y.max(LOWEST_HIPS), hips.z));
            // A long back on short legs would take the head into the ground in a roll.
            let least = (source.position(frames, HEAD).y - root.y + 0.03).min(LOWEST_HEAD);
            posed.shift(skeleton, self.rig.hips, Vec3::y() * (least - posed.position(self.rig.head).y).max(0.0));
            for (leg, foot) in self.rig.legs.into_iter().zip(FOOT) {
                posed.reach(skeleton, leg, moved(foot));
            }
            // While the hands bear the weight, the body goes wherever its arms can reach the top from.
            // In a clip that never flies, such as a hang, they always do.
            if let Some(planted) = planted {
                let time = take.length * progress(0.0, (take.frames.len() - 1) as f32, index as f32);
                let share = span("Flying").map_or(1.0, |flying| {
                    smooth_progress(flying.begin, planted.begin, time) - smooth_progress(planted.end, flying.end, time)
                });
                let middle = |pair: [usize; 2]| {
                    (source.position(frames, pair[0]) + source.position(frames, pair[1])) / 2.0 - root
                };
                let shoulders = (posed.position(self.rig.arms[0].upper) + posed.position(self.rig.arms[1].upper)) / 2.0;
                posed.shift(skeleton, self.rig.hips, (middle(HAND).lerp(&middle(UPPER_ARM), arms) - shoulders) * share);
            }
            self.aim_stiff_limbs(&mut posed);
            posed.pose.0[0].translation.vector = root * reach;
            posed.pose
        });
        Motion { length: take.length, poses: poses.collect() }
    }

    /// A limb of one bone cannot bend, so it points at its hand or foot, and slides back into the body until it ends there.
    fn aim_stiff_limbs(&self, posed: &mut Posed) {
        let own = self.armature;
        for &(node, [upper, _, end]) in &own.added.stiff_limbs {
            let [Some(bone), Some(top), Some(tip)] = [self.bones[node], self.bone(upper), self.bone(end)] else {
                continue;
            };
            let carried = posed.frame(top).rotation * own.at(&own.rest, upper).rotation.inverse();
            let length = carried * (own.position(&own.rest, end) - own.position(&own.rest, upper));
            let swing =
                Quat::rotation_between(&length, &(posed.position(tip) - posed.position(top))).unwrap_or_default();
            self.set_rotation(posed, bone, swing * carried * own.rest[node].rotation);
            self.set_position(posed, bone, posed.position(tip) - swing * length);
        }
    }

    /// Bends the first two joints of every finger as far as the source's first finger is bent.
    fn curl_fingers(&self, posed: &mut Posed, source: &Armature, change: impl Fn(usize) -> Quat) {
        for (side, hand) in HAND.into_iter().enumerate() {
            let Some((&finger, palm)) = source.fingers[side].first().zip(source.parts[hand]) else { continue };
            let curl = change(finger) * change(palm).inverse();
            for bone in self.armature.fingers[side].iter().filter_map(|&node| self.bones[node]) {
                posed.turn(&self.rig.skeleton, bone, curl);
            }
        }
    }
}
