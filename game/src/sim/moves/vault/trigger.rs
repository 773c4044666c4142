//! What auto vault feels for: an obstacle to probe, and a kerb to stride up.

use super::Vaulter;
use crate::{
    math::{UP, Vec3, forward},
    sim::{
        collision::{Solids, shapes::Capsule},
        motor::Surroundings,
        moves::vault::probing::Stance,
    },
};

const RADIUS: f32 = 0.1;

/// Whether a small capsule, as tall as the envelope, touches something on its way out ahead.
pub(super) fn touches_obstacle(solids: Solids, settings: &Vaulter, stance: Stance) -> bool {
    let limits = &*settings.limits;
    let ends = [*limits.min_height, *limits.max_height].map(|height| stance.feet + UP * height);
    solids.cast(Capsule { ends, radius: RADIUS }, forward(stance.yaw), *settings.auto_vault_distance - RADIUS).is_some()
}

/// The highest kerb that a runner may take as a step, if this stride brings it to anything.
pub(super) fn kerb_ahead(around: Surroundings, settings: &Vaulter, feet: Vec3, stride: Vec3) -> Option<f32> {
    const MARGIN: f32 = 0.05;
    let heading = stride.try_normalize(1e-6).filter(|_| *settings.auto_vault && *settings.stride_kerbs)?;
    let hit = around.solids.slide(around.motor.capsule(feet), heading, stride.norm() + MARGIN)?;
    around.solids.no_vault(hit.collider).is_none().then_some(*settings.limits.min_height)
}
