//! Keeps props in the hands, and on the back while the hands have other work.

use crate::{
    math::{Isometry, Quat, Vec3, flat, mix_frames, smooth_progress},
    sim::{
        character::{Look, Pawn},
        clips::{Posed, Prop, Rig},
        moves::{framework::Moves, gun::Weapon, vault::VAULTS},
    },
};
use serde::{Deserialize, Serialize};
use std::f32::consts::PI;

/// The seconds in which a prop is stowed or drawn, and in which the hands take it up to be carried.
const STOWING: f32 = 0.2;
const TAKING_UP: f32 = 0.3;
/// A sword comes to lie flat this many seconds after its bearer has died.
const LETTING_DOWN: f32 = 0.9;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Holding {
    /// Each from 0 to 1.
    stowed: f32,
    carried: f32,
    /// How far the second hand has let go, as it does in a climb or a fall.
    freed: f32,
    /// How far the wrists of the dead have let their props down.
    lowered: f32,
    /// The frame of the weapon prefab that it holds, as seen from the bone of its right hand.
    pub weapon: Isometry,
}

impl Holding {
    pub fn apply(&mut self, rig: &Rig, moves: &Moves, pawn: &Pawn, posed: &mut Posed, dt: f32) {
        let gun = moves.get::<Weapon>(pawn);
        let (raised, has_a_gun) = gun.map_or((0.0, false), |gun| (gun.state.raised(), gun.script.held_model.is_some()));
        let shows_gun = has_a_gun
            && pawn.weapon().is_none()
            && (raised > 0.0 || pawn.viewpoint.is_some_and(|view| view.is_first_person) && !pawn.is_busy());
        let climbs =
            pawn.body.mode.is_on_a_path() || pawn.action().is_some_and(|own| VAULTS.contains(&own) || own == "ladder");
        let has_own_pose =
            pawn.is_busy() || raised > 0.0 || !pawn.layers.0.is_empty() || !rig.settings.layers.is_empty();
        let ease = |value: &mut f32, is_on: bool, seconds: f32| {
            *value = (*value + if is_on { dt } else { -dt } / seconds).clamp(0.0, 1.0);
            smooth_progress(0.0, 1.0, *value)
        };
        let stowed = ease(&mut self.stowed, (climbs || shows_gun) && pawn.is_alive(), STOWING);
        let needs_hands = climbs || shows_gun || !pawn.is_alive() || pawn.is_busy() && pawn.action() != Some("attack");
        let held = 1.0 - ease(&mut self.freed, needs_hands, STOWING);
        let carried = ease(&mut self.carried, !has_own_pose, TAKING_UP) * held;
        let lowered = ease(&mut self.lowered, !pawn.is_alive(), if pawn.is_alive() { STOWING } else { LETTING_DOWN });
        if pawn.weapon().is_some() {
            let is_a_gun = gun.is_some_and(|gun| *gun.script.range > 0.0);
            self.weapon = wield(rig, is_a_gun, [stowed, lowered], posed);
        }
        for prop in &rig.props {
            let stowed = if prop.stows { stowed } else { 0.0 };
            hold(rig, prop, [held, carried], posed);
            if lowered > 0.0 && prop.is_long() {
                let along = (posed.frame(prop.bone) * prop.bounds).rotation * Vec3::y();
                let turn = Quat::scaled_rotation_between(&along, &flat(along), lowered).unwrap_or_default();
                posed.turn(&rig.skeleton, rig.arms[prop.side].end, turn);
            }
            rig.close_hand(prop.side, 1.0 - stowed, posed);
            if stowed > 0.0 {
                let frame = mix_frames(posed.frame(prop.bone), &on_the_back(rig, prop, posed), stowed);
                posed.put(&rig.skeleton, prop.bone, &frame);
            }
        }
    }
}

/// Closes the right hand on a weapon prefab, and returns where that is as seen from the hand's bone.
fn wield(rig: &Rig, is_a_gun: bool, [stowed, lowered]: [f32; 2], posed: &mut Posed) -> Isometry {
    let (hand, held) = (rig.arms[1].end, |posed: &Posed| if is_a_gun { rig.fist(1, posed) } else { rig.hilt(posed) });
    if lowered > 0.0 {
        let along = held(posed).rotation * Vec3::z();
        posed.turn(
            &rig.skeleton,
            hand,
            Quat::scaled_rotation_between(&along, &flat(along), lowered).unwrap_or_default(),
        );
    }
    rig.close_hand(1, 1.0 - stowed, posed);
    let place = Vec3::new(-0.3 * rig.arm_length(), 0.05, -1.25 * rig.anatomy.trunk_radius - 0.04);
    let slung = Isometry::from_parts(place.into(), Quat::face_towards(&Vec3::new(0.55, -0.8, 0.0), &Vec3::x()));
    posed.frame(hand).inv_mul(&mix_frames(&held(posed), &(rig.collar(posed) * slung), stowed))
}

/// One that takes both hands is carried across the chest, unless a clip or an aim says where it goes.
fn hold(rig: &Rig, prop: &Prop, [held, carried]: [f32; 2], posed: &mut Posed) {
    if let Some(grip) = prop.grip {
        posed.put(&rig.skeleton, prop.bone, &(rig.fist(prop.side, posed) * grip.inverse()));
    }
    let Some(second_grip) = prop.second_grip.filter(|_| held > 0.0) else { return };
    let (own, other, inward) = (prop.side, 1 - prop.side, if prop.side == 1 { 1.0 } else { -1.0 });
    if carried > 0.0 {
        let place = Vec3::new(-0.2 * inward, -0.58, 0.42) * rig.arm_length();
        let across = Isometry::from_parts(place.into(), Look { yaw: 0.75 * inward, pitch: 0.1 }.rotation());
        rig.set_fist(own, &(rig.collar(posed) * across), carried, posed);
    }
    let short = rig.shortfall_to(other, &(posed.frame(prop.bone) * second_grip), posed);
    if short != Vec3::zeros() {
        posed.reach(&rig.skeleton, rig.arms[own], posed.tip(rig.arms[own]) - short * held);
    }
    rig.set_fist(other, &(posed.frame(prop.bone) * second_grip), held, posed);
}

/// A long one hangs down across the back from its own hand's shoulder. A broad one lies flat over that.
fn on_the_back(rig: &Rig, prop: &Prop, posed: &Posed) -> Isometry {
    let (radius, side) = (rig.anatomy.trunk_radius, if prop.side == 1 { 1.0 } else { -1.0 });
    let depth = 1.25 * radius + prop.half_size.z + if prop.is_long() { 0.0 } else { 0.04 };
    let turn = if prop.is_long() { Vec3::z() * side * (0.65 - PI) } else { Vec3::y() * PI };
    let place = Vec3::new(0.0, -0.32 * rig.arm_length(), -depth);
    rig.collar(posed) * Isometry::from_parts(place.into(), Quat::new(turn)) * prop.bounds.inverse()
}
