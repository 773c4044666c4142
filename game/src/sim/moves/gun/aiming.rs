//! The poses of one who carries, reloads and aims a gun: only looks. The back, the neck and the arms share the turn of an aim, and a
//! shot goes through all of them.

use super::{GunState, Weapon};
use crate::{
    math::{Isometry, Quat, UP, Vec3, forward, left_of, mix_frames, pulse, smooth_progress, turn_between, yaw_of},
    sim::{
        character::{Look, Pawn},
        clips::{Posed, Rig},
    },
};

/// It aims no further up or down than this, in radians.
const MOST_PITCH: f32 = 1.4;
/// The share of the pitch that the back takes, and the most that it twists, in radians.
const BACK_SHARE: f32 = 0.5;
const MOST_TWIST: f32 = 1.0;
/// Radians that the muzzle climbs and that the chest rocks back, for each metre of kick.
const CLIMB: f32 = 4.0;
const ROCK: f32 = 1.5;
/// The back answers a shot after the hands. It is furthest after this many seconds.
const ROCKING: f32 = 0.07;

/// How a gun that is a prefab is held.
#[derive(Clone, Copy, Debug)]
pub struct GunGrips {
    /// The left fist as seen from the right, if it takes both.
    pub(super) second: Option<Isometry>,
}

/// With its grips, if it is a prefab.
type GunInHand<'a> = (&'a Weapon, &'a GunState, Option<GunGrips>);

pub(super) fn pose(gun @ (_, state, _): GunInHand, pawn: &Pawn, rig: &Rig, posed: &mut Posed) {
    if state.raised() < 1.0 {
        carry(gun, pawn, rig, posed);
    }
    if state.raised() > 0.0 {
        aim(gun, pawn, rig, posed);
    }
}

/// A long gun is carried low across the chest. For a reload any gun is tipped up there, and the left hand goes to the belt and back.
fn carry((_, state, grips): GunInHand, pawn: &Pawn, rig: &Rig, posed: &mut Posed) {
    let second = grips.and_then(|grips| grips.second);
    let reload = state.reloading.filter(|_| !pawn.is_busy() && pawn.is_alive()).unwrap_or(0.0);
    let tipped = smooth_progress(0.0, 0.15, reload) - smooth_progress(0.85, 1.0, reload);
    let share = second.map_or(tipped, |_| smooth_progress(0.0, 1.0, state.steadied));
    if share <= 0.0 {
        return;
    }
    let (arm, collar) = (rig.arm_length(), rig.collar(posed));
    let look = Look { yaw: 0.7 - 0.2 * tipped, pitch: 0.85 * tipped - 0.3 };
    let place = Vec3::new(-0.22, 0.06 * tipped - 0.52, 0.42 + 0.1 * tipped) * arm;
    let right = collar * Isometry::from_parts(place.into(), look.rotation());
    let on_the_gun = right * second.unwrap_or_else(|| Isometry::translation(0.02, -0.08, 0.0));
    let belt = collar * Isometry::from_parts((Vec3::new(0.3, -0.88, 0.2) * arm).into(), Quat::new(Vec3::x() * 1.1));
    let fetching = smooth_progress(0.15, 0.4, reload) - smooth_progress(0.5, 0.75, reload);
    rig.set_fist(1, &right, share, posed);
    rig.set_fist(0, &mix_frames(&on_the_gun, &belt, fetching), share, posed);
    rig.bend_neck(collar.rotation * Vec3::x() * 0.45 * tipped, posed);
}

fn aim((script, state, grips): GunInHand, pawn: &Pawn, rig: &Rig, posed: &mut Posed) {
    let (share, kick) = (smooth_progress(0.0, 1.0, state.raised()), *script.kick * state.jolt(script));
    let look = Look { pitch: pawn.look.pitch.clamp(-MOST_PITCH, MOST_PITCH), ..pawn.look };
    let second = grips.and_then(|grips| grips.second);
    let is_long = second.is_some() || grips.is_none() && script.held_model.is_none() && rig.hands_taken() == 2;
    let is_armed = grips.is_some() || script.held_model.is_some() || *script.kick >= 0.0 && rig.hands_taken() > 0;

    // Behind a long gun it stands side on.
    let chest = rig.collar(posed).rotation * Vec3::z();
    let twist = turn_between(yaw_of(chest), look.yaw - if is_long { 0.6 } else { 0.0 }).clamp(-MOST_TWIST, MOST_TWIST);
    let rocked = ROCK * script.kick.clamp(-0.1, 0.1) * pulse(state.since_shot(), ROCKING);
    let pitch = BACK_SHARE * look.pitch - 0.5 * libm::asinf(chest.y.clamp(-1.0, 1.0)) - 0.06 + rocked;
    rig.bend_back((UP * 0.8 * twist - left_of(forward(look.yaw)) * pitch) * share, posed);
    let gaze = Look { pitch: 0.85 * look.pitch + 0.5 * rocked, ..look }.rotation();
    rig.bend_neck((gaze * rig.gaze(posed).inverse()).scaled_axis() * share, posed);

    let (arm, sights) = (rig.arm_length(), look.rotation());
    let place = match () {
        () if is_long => Vec3::new(-0.2, -0.08, 0.5),
        () if is_armed => Vec3::new(-0.1, 0.12, 0.95),
        () => Vec3::new(-0.25, 0.0, 0.6),
    };
    let climbed = Look { pitch: look.pitch + CLIMB * kick.max(0.0), ..look }.rotation();
    let right = rig.collar(posed).translation.vector + sights * (place * arm - Vec3::z() * kick);
    let right = Isometry::from_parts(right.into(), climbed);
    let left = match is_armed {
        _ if let Some(second) = second => right * second,
        true => right * Isometry::from_parts(Vec3::new(0.012, -0.03, 0.006).into(), Quat::new(Vec3::y() * -0.25)),
        false => Isometry::from(sights * Vec3::new(0.5 * arm, 0.0, kick + 0.05)) * right,
    };
    let short = [(0, &left), (1, &right)].map(|(side, fist)| rig.shortfall_to(side, fist, posed));
    let nearer = Isometry::from(-if short[0].norm() > short[1].norm() { short[0] } else { short[1] });
    [left, right].iter().enumerate().for_each(|(side, fist)| rig.set_fist(side, &(nearer * fist), share, posed));
}
