//! Step 3: find the landing.

use super::{Refusal, Stage, casts::Probe, find::ObstacleFace, measure::Top};
use crate::{
    math::{DOWN, UP, Vec3, progress},
    sim::{character::VaultTargets, moves::vault::TOLERANCE},
};

/// `range` is the lowest and the highest that it may be above the feet.
pub(crate) fn find_landing(
    probe: &mut Probe,
    face: &ObstacleFace,
    top: &Top,
    range: [f32; 2],
) -> Result<Vec3, Refusal> {
    let settings = probe.settings;
    let reach = *settings.landing_ray_length;
    let from = probe.point(probe.along(top.far) + *settings.landing_distance, face.clear_height.max(top.far.y + 0.1));
    let Some(ground) = probe.ray(Stage::Land, from, DOWN, reach) else {
        return Err(Refusal::NoLanding { node: probe.name(&face.hit), reach });
    };
    if ground.depth.is_some() {
        return Err(Refusal::LandingBlocked { node: probe.name(&ground) });
    }
    let height = ground.point.y - probe.feet.y;
    probe.record.measurements.landing_height = Some(height);
    if !(range[0] - TOLERANCE..=range[1] + TOLERANCE).contains(&height) {
        let limit = range[usize::from(height > range[1])].abs();
        return Err(Refusal::LandingHeight { node: probe.name(&ground), height, limit });
    }
    if !probe.motor.can_stand_on(ground.normal) {
        let slope = libm::acosf(ground.normal.y).to_degrees();
        return Err(Refusal::SteepLanding { node: probe.name(&ground), slope, limit: *probe.motor.max_slope });
    }
    Ok(ground.point)
}

/// A run carries further, if the ground goes on at the height of the usual landing with nothing on it.
pub(super) fn find_running_landing(probe: &mut Probe, targets: VaultTargets) -> Option<Vec3> {
    const LEVEL: f32 = 0.15;
    let further = *probe.settings.running_leap * progress(3.5, 5.0, probe.record.stance.speed);
    let above = (further > 0.0).then_some(targets.land + UP * LEVEL)?;
    let (forward, room) = (probe.forward, further + *probe.motor.radius);
    probe.ray(Stage::Land, above, forward, room).is_none().then_some(())?;
    let [ground, beyond] =
        [further, room].map(|ahead| probe.ray(Stage::Land, above + forward * ahead, DOWN, 2.0 * LEVEL));
    beyond.and(ground).filter(|ground| probe.motor.can_stand_on(ground.normal)).map(|ground| ground.point)
}
