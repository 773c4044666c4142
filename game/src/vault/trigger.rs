//! The auto vault trigger.

use super::{Stance, Vaulter};
use crate::{
    math::{UP, forward},
    physics::{Capsule, Solids},
};

const RADIUS: f32 = 0.1;

/// Whether a small capsule, as tall as the envelope, touches something on its way out ahead.
pub(crate) fn touches_obstacle(solids: Solids, settings: &Vaulter, stance: Stance) -> bool {
    let limits = &*settings.limits;
    let ends = [*limits.min_height, *limits.max_height].map(|height| stance.feet + UP * height);
    solids.cast(Capsule { ends, radius: RADIUS }, forward(stance.yaw), *settings.auto_vault_distance - RADIUS).is_some()
}
