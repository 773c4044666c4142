//! Step 4: check that the body fits.

use super::{Refusal, Stage, VaultPlan, probe::Probe};
use crate::{
    math::{DOWN, UP, Vec3},
    motor::Motor,
    physics::Capsule,
};

pub(super) fn check_clearance(probe: &mut Probe, plan: &VaultPlan) -> Result<(), Refusal> {
    let standing = standing_room(probe.motor, plan.targets.land);
    if let Some(hit) = probe.cast(Stage::Clear, standing, DOWN, 1e-5) {
        return Err(Refusal::LandingBlocked { node: probe.name(&hit) });
    }
    for sweep in plan.sweeps(plan.start..plan.end()) {
        if let Some(hit) = probe.cast(Stage::Clear, sweep.shape, sweep.direction, sweep.length) {
            return Err(Refusal::PathBlocked { node: probe.name(&hit), part: sweep.part.to_owned() });
        }
    }
    Ok(())
}

/// The room that a standing body needs. Its base is lifted, as slopes and stairs lift the capsule.
pub(super) fn standing_room(motor: &Motor, feet: Vec3) -> Capsule {
    let mut capsule = motor.capsule(feet).shrunk(0.005);
    capsule.ends[0] += UP * (0.45 * *motor.radius).min(capsule.ends[1].y - capsule.ends[0].y);
    capsule
}
