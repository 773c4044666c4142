//! The mantle: onto a top that is too high or too deep to vault.

use super::{
    Refusal, Stage,
    casts::Probe,
    find::ObstacleFace,
    measure::{self, Top},
};
use crate::{
    math::{DOWN, UP},
    sim::{character::VaultTargets, moves::vault::TOLERANCE},
};

/// How far past the near edge it stands up, in metres. A shallower top is no place to stand.
pub(crate) const LANDING_INSET: f32 = 0.5;

/// None if the top is nothing that a mantle could be tried on.
pub(super) fn find_targets(probe: &mut Probe, face: &ObstacleFace, top: &Top) -> Option<Result<VaultTargets, Refusal>> {
    let edge = probe.along(top.near);
    if let Some(ceiling) = top.ceiling.filter(|_| top.depth < LANDING_INSET) {
        return Some(Err(Refusal::NoHeadroom { node: probe.name(&ceiling) }));
    }
    let step = *probe.motor.step_height;
    if top.depth < LANDING_INSET - TOLERANCE {
        probe.options.stands_at.filter(|height| (height - top.near.y).abs() < step)?;
        let [over, land] = [0.5, 1.0].map(|share| probe.point(edge + share * LANDING_INSET, top.near.y));
        return Some(Ok(VaultTargets { start: top.near, over, land }));
    }
    let above = probe.point(edge + LANDING_INSET.min(top.depth - 0.02), top.near.y) + UP * step;
    let ground = probe.ray(Stage::Land, above, DOWN, 2.0 * step)?;
    let (height, limit) = (top.near.y.max(ground.point.y) - probe.feet.y, *probe.settings.limits.max_mantle_height);
    probe.record.measurements.landing_height = None;
    Some(if ground.depth.is_some() {
        Err(Refusal::LandingBlocked { node: probe.name(&ground) })
    } else if height > limit + TOLERANCE {
        Err(Refusal::TooHigh { node: probe.name(&ground), height, at_least: false, limit })
    } else {
        let targets = VaultTargets {
            start: top.near,
            over: probe.point(edge + LANDING_INSET / 2.0, ground.point.y),
            land: ground.point,
        };
        measure::check_slope(probe, face, top).map(|()| targets)
    })
}
