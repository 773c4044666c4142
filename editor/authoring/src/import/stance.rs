//! Brings together the legs of a body that rests with them apart. Feet are retargeted by how far they move from their rest.

use super::{
    bones::Bones,
    parts::{FOOT, HIPS, Parts, THIGH},
    tree::Tree,
};
use fyrox::core::algebra::Matrix4;
use traceur::math::{Isometry, Quat, Vec3};

/// Legs that spread further than this many radians each are not in a stance that anybody idles in.
const WIDEST: f32 = 0.22;

/// A skin is bound with its soles flat. A capture's feet turn out with its legs, and come back with them.
pub fn close_legs(bones: &mut Bones, parts: &Parts, joined: &Tree) -> Option<()> {
    let [left, right] = [0, 1].map(|side| parts[THIGH[side]].zip(parts[FOOT[side]]));
    let legs = [left?, right?];
    let across = (bones.position(legs[0].0) - bones.position(legs[1].0)).try_normalize(1e-9)?;
    let reaches = legs.map(|(thigh, foot)| bones.position(foot) - bones.position(thigh));
    let is_spread = |reach: Vec3, outward: Vec3| reach.dot(&outward) > libm::sinf(WIDEST) * reach.norm();
    (is_spread(reaches[0], across) && is_spread(reaches[1], -across)).then_some(())?;
    let down = (reaches[0] + reaches[1]).try_normalize(1e-9)?;
    let (mut world, mut lift) = (bones.world.clone(), 0.0);
    for ((thigh, foot), reach) in legs.into_iter().zip(reaches) {
        let turn = Quat::rotation_between(&reach, &down)?;
        let swing = Isometry::rotation_wrt_point(turn, bones.position(thigh).into()).to_homogeneous();
        for node in (0..world.len()).filter(|&node| joined.is_within(node, thigh)) {
            let stays_flat = joined.is_within(node, foot) && !bones.skin.is_empty();
            world[node] =
                if stays_flat { Matrix4::new_translation(&(turn * reach - reach)) } else { swing } * world[node];
        }
        lift = reach.norm() - reach.dot(&down);
    }
    // The feet stay on the ground that the file's own clips have.
    let hips = joined.fork(legs.map(|(thigh, _)| thigh));
    let hips = parts[HIPS].filter(|&own| joined.is_within(hips, own)).unwrap_or(hips);
    for node in (1..world.len()).filter(|&node| joined.is_within(node, hips)) {
        world[node].append_translation_mut(&(-down * lift));
    }
    bones.pose(world);
    Some(())
}
