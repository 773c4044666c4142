//! How the engine rounds a rotation on its way to the physics and back.
//!
//! It finds the rotation in a matrix by sixteen steps from no rotation. Those get nowhere at half a
//! turn, are too few near it and at some odd angles, and are misled by a mirror or an uneven scale.

use crate::math::{Isometry, Quat, frame_of, turn_between, turned};
use fyrox::{
    core::{
        algebra::{Matrix3, Matrix4},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::{
    f32::consts::{PI, TAU},
    iter::once,
    sync::OnceLock,
};

/// A rotation this near, in radians, puts nothing a millimetre out within 50 m.
pub(super) const SAME_TURN: f32 = 2e-5;

/// The rotation that the engine takes a matrix for.
pub(super) fn as_engine_reads(matrix: &Matrix4<f32>) -> Quat {
    Quat::from_matrix_eps(&matrix.fixed_view::<3, 3>(0, 0).into_owned(), f32::EPSILON, 16, Quat::identity())
}

/// The angle between two rotations that are near, which an arc cosine would round away.
pub(crate) fn angle_between(a: &Quat, b: &Quat) -> f32 {
    2.0 * (a.inverse() * b).imag().norm()
}

/// A matrix that the engine takes for a frame. A stretch along the axis leaves a matrix's rotation as it is,
/// and this one makes the engine's first step as long as the whole turn.
pub(super) fn matrix_for(frame: &Isometry) -> Matrix4<f32> {
    let Some((axis, angle)) = frame.rotation.axis_angle() else { return frame.to_homogeneous() };
    // At exactly half a turn, the first step has no direction.
    let angle = angle.min(PI - SAME_TURN);
    let stretch = 2.0 * (libm::sinf(angle) / angle - libm::cosf(angle));
    let stretched = Matrix3::identity() + *axis * axis.transpose() * (stretch - 1.0);
    Isometry { rotation: Quat::from_axis_angle(&axis, angle), ..*frame }.to_homogeneous() * stretched.to_homogeneous()
}

/// The frame to give a body that physics writes back to its node in every tick: this one, or if that
/// would not survive, one that is turned a few hundredths of a degree less.
pub(crate) fn steady(graph: &Graph, body: Handle<Node>, frame: Isometry) -> Isometry {
    let parent = graph.try_get_node(body).and_then(|body| graph.try_get_node(body.parent()));
    let parent = parent.map_or(Quat::identity(), |parent| frame_of(&parent.global_transform()).rotation);
    survivor(parent.inverse() * frame.rotation).map_or(frame, |back| Isometry { rotation: parent * back, ..frame })
}

/// The same for an upright body whose parent is not turned, from a table of yaws. The search takes as long as its whole step.
pub(crate) fn steady_yaw(yaw: f32) -> Quat {
    const COUNT: usize = 1 << 13;
    static TABLE: [OnceLock<[f32; 2]>; COUNT] = [const { OnceLock::new() }; COUNT];
    let place = (yaw * (COUNT as f32 / TAU) + 0.5).floor() as i64 as usize % COUNT;
    let &[y, w] = TABLE[place].get_or_init(|| {
        let turn = turned(turn_between(0.0, place as f32 * (TAU / COUNT as f32)));
        let turn = survivor(turn).unwrap_or(turn);
        [turn.j, turn.w]
    });
    Quat::new_unchecked([0.0, y, 0.0, w].into())
}

/// A rotation near to one, which comes back from the physics as it went.
fn survivor(local: Quat) -> Option<Quat> {
    const EASINGS: [f32; 7] = [0.0, 4e-4, 7e-4, 1.1e-3, 1.7e-3, 2.6e-3, 4e-3];
    const HELD: f32 = 1e-4;
    let axis = local.axis()?;
    // At some odd angles each try is as likely to fail as not.
    let easings = EASINGS.into_iter().chain((1..=40).map(|step| 1.03e-4 * step as f32));
    let eased = easings.map(|easing| Quat::from_axis_angle(&axis, -easing) * local);
    // What comes back is used, since the engine would take even its rounding for a change.
    let comes_back =
        |turn: Quat| Some(as_engine_reads(&turn.to_homogeneous())).filter(|back| angle_between(&turn, back) < HELD);
    // Near half a turn that rounding leads the steps another way, so what came back must survive too.
    let mut survivors = eased.filter_map(comes_back).filter(|&back| comes_back(back).is_some());
    survivors.next().map(|first| once(first).chain(survivors).find(|&back| !is_touchy(back)).unwrap_or(first))
}

/// Whether the engine's steps would blow up a change in a rotation's last bits, such as the physics makes, so far that
/// they might end anywhere. They all turn about one axis, so the angle that is left tells.
fn is_touchy(turn: Quat) -> bool {
    const MOST_GAIN: f64 = 2e4;
    let (mut left, mut gain) = (2.0 * libm::atan2(f64::from(turn.imag().norm()), turn.w.abs().into()), 1.0);
    while libm::cos(left) < 0.5 && gain < MOST_GAIN {
        let (sine, cosine) = libm::sincos(left);
        let divisor = 1.0 + 2.0 * cosine;
        gain *= (1.0 - (2.0 * cosine + 4.0) / (divisor * divisor.abs())).abs().max(1.1);
        left -= 2.0 * sine / divisor.abs();
    }
    gain >= MOST_GAIN
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Vec3, standing};

    #[test]
    fn every_yaw_survives_the_physics() {
        let (graph, near_half) = (Graph::new(), (-2000..=2000).map(|step| PI + 2.4e-7 * (step * step) as f32 / 40.0));
        for yaw in
            (0..360_000).map(|step| (step as f32 / 1000.0).to_radians()).chain(near_half).flat_map(|yaw| [yaw, -yaw])
        {
            let held = steady(&graph, Handle::NONE, standing(Vec3::zeros(), yaw));
            let miss = angle_between(&as_engine_reads(&held.to_homogeneous()), &turned(yaw));
            assert!(miss < 5e-3, "{yaw} is {miss} off");
            let miss = angle_between(&as_engine_reads(&steady_yaw(yaw).to_homogeneous()), &turned(yaw));
            assert!(miss < 5e-3, "from the table, {yaw} is {miss} off");
        }
    }

    #[test]
    fn the_engine_reads_every_turn_from_its_matrix() {
        let axes =
            (0..200).map(|index| Vec3::from_fn(|axis, _| libm::cosf(index as f32 * (1.3 + axis as f32))).normalize());
        for axis in axes.chain([Vec3::x(), Vec3::y(), Vec3::z()]) {
            for degrees in (0..=180).map(|degrees| degrees as f32).chain([0.01, 179.9, 179.99, 179.999]) {
                let turn = Quat::new(axis * degrees.to_radians());
                let miss = angle_between(
                    &as_engine_reads(&matrix_for(&Isometry::from_parts(Default::default(), turn))),
                    &turn,
                );
                assert!(miss < 2.0 * SAME_TURN, "{degrees}° about {axis:?} is {miss} off");
            }
        }
    }
}
