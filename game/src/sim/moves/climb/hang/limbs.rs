//! What a hang does with the limbs: only looks.

use super::ledge::Ledge;
use crate::{
    math::{DOWN, Quat, UP, flat, forward, left_of, progress, smooth_progress},
    sim::{
        clips::{Posed, Rig},
        motor::Body,
        moves::{climb::stand_off, framework::World},
    },
};

/// How far in from the edge a palm lies, and from its middle to its skin.
const INSET: f32 = 0.06;
const PALM_RADIUS: f32 = 0.022;
/// The seconds that the hands take to get there.
const REACHING: f32 = 0.18;

/// A body that hangs further out than usual leans in from its feet to its hands.
pub(super) fn lean_in(rig: &Rig, body: &Body, ledge: &Ledge, depth: f32, world: &World, posed: &mut Posed) {
    let out = (body.position - ledge.edge).dot(&ledge.normal) - stand_off(world.around.motor);
    let lean = out.min(ledge.clearance) / depth;
    if lean > 0.0 {
        let hips = posed.position(rig.hips).y - body.position.y;
        posed.turn(&rig.skeleton, rig.hips, Quat::new(left_of(-ledge.normal) * lean));
        posed.shift(&rig.skeleton, rig.hips, -ledge.normal * lean * hips);
    }
}

/// Sets each hand on the point of the edge that is nearest to where the clip has it, and as far above as the clip has.
pub(super) fn set_hands(
    rig: &Rig,
    body: &Body,
    ledge: &Ledge,
    [depth, time]: [f32; 2],
    world: &World,
    posed: &mut Posed,
) {
    let holds = rig.arms.map(|arm| {
        let (palm, ahead) = (posed.tip(arm), forward(body.yaw));
        let beside = flat(palm) - ahead * ((palm - body.position).dot(&ahead) - 0.4 * *world.around.motor.radius);
        let own = [1.0, 0.5].into_iter().find_map(|share| {
            let point = flat(body.position).lerp(&beside, share) + UP * ledge.edge.y - ledge.normal * ledge.clearance;
            Ledge::near(point, 1.6 * *world.around.motor.radius, world)
        });
        let (own, lift) = (own.unwrap_or(*ledge), (palm.y - body.position.y - depth - PALM_RADIUS).max(0.0));
        let hold = own.edge - own.normal * INSET + UP * (PALM_RADIUS + lift);
        palm.lerp(&hold, smooth_progress(0.0, REACHING, time))
    });
    rig.hold(holds, posed);
}

/// Sets the toes on the wall, as far as `bracing` says that there is one. Otherwise the legs dangle.
pub(super) fn set_feet(rig: &Rig, body: &Body, (bracing, wall): (f32, f32), posed: &mut Posed) {
    let ahead = forward(body.yaw);
    for leg in rig.legs_to_toes() {
        let [hip, knee, ankle] = [leg.upper, leg.middle, leg.end].map(|bone| posed.position(bone));
        let (toes, length) = (posed.tip(leg), (knee - hip).norm() + (ankle - knee).norm());
        let braced = toes + ahead * wall;
        let across = flat(ankle - hip) - ahead * (ankle - hip).dot(&ahead);
        let dangling = hip + 0.5 * across + (DOWN * 0.95 + ahead * 0.04) * length + (toes - ankle);
        posed.reach_freely(&rig.skeleton, leg, dangling.lerp(&braced, smooth_progress(0.0, 1.0, bracing)));
    }
}

/// One who has just caught a ledge swings from its hands, and its legs swing after. Feet on the wall take up most of that.
pub(super) fn swing(
    rig: &Rig,
    ledge: &Ledge,
    [inward, leftward]: [f32; 2],
    [bracing, time]: [f32; 2],
    posed: &mut Posed,
) {
    const RADIANS_A_SECOND: f32 = 6.5;
    const LONGEST: f32 = 2.2;
    if time >= LONGEST {
        return;
    }
    let (ahead, left) = (-ledge.normal, left_of(-ledge.normal));
    let inward = (0.2 + 0.05 * inward.clamp(0.0, 5.0)) * (1.0 - 0.8 * bracing);
    let widest = ahead * 0.07 * leftward.clamp(-5.0, 5.0) - left * inward;
    let at = |time: f32| {
        let left = 1.0 - progress(0.0, LONGEST, time);
        widest * libm::sinf(RADIANS_A_SECOND * time) * smooth_progress(0.0, 0.12, time) * left * left * left
    };
    posed.swing(&rig.skeleton, rig.hips, ledge.edge, Quat::new(at(time)));
    let lagging = Quat::new(at(time - 0.08) * (1.0 - bracing));
    rig.legs.into_iter().for_each(|leg| posed.turn(&rig.skeleton, leg.upper, lagging));
}
