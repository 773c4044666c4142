//! Vectors and angles as the kit uses them: Y is up, yaw 0 faces +Z, and angles are in radians.
//!
//! In a move, a controller or a piece, take sines, powers and the like from [`libm`]. Those of `f32` come from the C library,
//! whose last bits differ from one platform to the next.

use fyrox::core::algebra::{Isometry3, Matrix4, Rotation3, UnitQuaternion, Vector3};
pub use libm;
use std::f32::consts::{PI, TAU};

/// A point or a direction, in metres.
pub type Vec3 = Vector3<f32>;
/// A rotation.
pub type Quat = UnitQuaternion<f32>;
/// A position with a rotation.
pub type Isometry = Isometry3<f32>;

/// Straight up.
pub const UP: Vec3 = Vec3::new(0.0, 1.0, 0.0);
/// Straight down.
pub const DOWN: Vec3 = Vec3::new(0.0, -1.0, 0.0);

/// The same in one of the processor's wide registers.
#[inline]
pub(crate) fn wide(vector: Vec3) -> glam::Vec3A {
    glam::Vec3A::from_array(vector.into())
}

/// The vector without its height.
pub fn flat(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.z)
}

/// The level unit vector, unless the vector is vertical or zero.
pub fn flat_direction(vector: Vec3) -> Option<Vec3> {
    flat(vector).try_normalize(1e-5)
}

/// The direction that a yaw faces.
pub fn forward(yaw: f32) -> Vec3 {
    Vec3::new(libm::sinf(yaw), 0.0, libm::cosf(yaw))
}

/// The level direction to the left of a level direction.
pub fn left_of(direction: Vec3) -> Vec3 {
    Vec3::new(direction.z, 0.0, -direction.x)
}

/// The yaw that faces a direction.
pub fn yaw_of(direction: Vec3) -> f32 {
    libm::atan2f(direction.x, direction.z)
}

/// The rotation by a yaw.
pub fn turned(yaw: f32) -> Quat {
    Quat::from_axis_angle(&Vec3::y_axis(), yaw)
}

/// The frame of someone who stands at a position with a yaw.
pub fn standing(position: Vec3, yaw: f32) -> Isometry {
    Isometry::from_parts(position.into(), turned(yaw))
}

/// A point given in a frame, seen from outside it.
#[inline]
pub fn place(frame: &Isometry, point: Vec3) -> Vec3 {
    frame.rotation * point + frame.translation.vector
}

/// A point as seen from inside a frame.
#[inline]
pub fn unplace(frame: &Isometry, point: Vec3) -> Vec3 {
    frame.rotation.inverse() * (point - frame.translation.vector)
}

/// The position and rotation in a transform, without its scale.
pub fn frame_of(transform: &Matrix4<f32>) -> Isometry {
    let axis = |index| transform.column(index).xyz().try_normalize(1e-9);
    let rotation = match (axis(0), axis(1)) {
        (Some(x), Some(y)) => {
            Quat::new_normalize(*Quat::from_rotation_matrix(&Rotation3::from_basis_unchecked(&[x, y, x.cross(&y)])))
        }
        _ => Quat::identity(),
    };
    Isometry::from_parts(transform.column(3).xyz().into(), rotation)
}

/// The signed turn from one yaw to another, the short way round.
pub fn turn_between(from: f32, to: f32) -> f32 {
    wrapped(to - from + PI, TAU) - PI
}

/// `rem_euclid`, to the last bit. Most values are at most one period out, and need no division.
#[inline]
pub(crate) fn wrapped(value: f32, period: f32) -> f32 {
    match value {
        0.0.. if value < period => value,
        0.0.. if value < 2.0 * period => value - period,
        ..0.0 if value > -period => value + period,
        _ => value.rem_euclid(period),
    }
}

/// Moves a vector toward another by at most `step`.
pub fn approach(from: Vec3, to: Vec3, step: f32) -> Vec3 {
    from + (to - from).cap_magnitude(step)
}

/// The share of a gap that closes in `dt` at `rate` per second, whatever the tick length.
pub fn easing(rate: f32, dt: f32) -> f32 {
    1.0 - libm::expf(-rate * dt)
}

/// Where `value` lies between `from` and `to`, from 0 to 1.
pub fn progress(from: f32, to: f32, value: f32) -> f32 {
    if to > from { ((value - from) / (to - from)).clamp(0.0, 1.0) } else { f32::from(value >= to) }
}

/// Like [`progress`], but it starts and stops gently.
pub fn smooth_progress(from: f32, to: f32, value: f32) -> f32 {
    let share = progress(from, to, value);
    share * share * (3.0 - 2.0 * share)
}

/// Blends two numbers.
pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Blends two rotations the short way round.
#[inline]
pub fn mix_rotations(from: &Quat, to: &Quat, share: f32) -> Quat {
    let signed_share = share.copysign(from.coords.dot(&to.coords));
    Quat::new_normalize((from.coords * (1.0 - share) + to.coords * signed_share).into())
}

/// Blends two frames.
#[inline]
pub(crate) fn mix_frames(from: &Isometry, to: &Isometry, share: f32) -> Isometry {
    let position = from.translation.vector.lerp(&to.translation.vector, share);
    Isometry::from_parts(position.into(), mix_rotations(&from.rotation, &to.rotation, share))
}

/// Whether no coordinate is infinite or NaN.
pub fn is_finite(vector: Vec3) -> bool {
    vector.iter().all(|value| value.is_finite())
}

/// Rises from 0 to 1 at the time `peak`, and dies away.
pub fn pulse(time: f32, peak: f32) -> f32 {
    let share = (time / peak).min(100.0);
    share * libm::expf(1.0 - share)
}

/// Twice the area of a triangle seen from above, positive if it faces up.
#[inline]
pub(crate) fn turn(a: Vec3, b: Vec3, c: Vec3) -> f32 {
    (c.x - a.x) * (b.z - a.z) - (c.z - a.z) * (b.x - a.x)
}
