//! What a table of vault clips is for, and so which targets a top gives.

use super::{Refusal, casts::Probe, find::ObstacleFace, land::find_landing, mantle, measure};
use crate::sim::{
    character::{VaultKind, VaultTargets},
    moves::vault::TOLERANCE,
};

/// From the air or a hold, a lip is crossed if there is ground no more than this many metres below its top.
const HIGHEST_LIP: f32 = 1.3;
/// A wall is not climbed over if its far side is less than this many metres high.
const LEAST_FAR_SIDE: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    /// The Vaulter's own: a vault, or else a mantle.
    Vault,
    /// Over a high wall, and down to no more than this many metres below the feet.
    Over(f32),
    /// Over a low one, and down likewise.
    Down(f32),
    /// Onto a top from wherever the body is. It may be over the head, with no wall below it. A lip that is
    /// narrower than some width is crossed, where that can be done.
    Onto { widest_lip: f32 },
}

impl Purpose {
    pub fn targets(self, probe: &mut Probe, face: &ObstacleFace, top: &measure::Top) -> Result<VaultTargets, Refusal> {
        let (usual, height) = (*probe.settings.limits.max_landing_height, top.near.y - probe.feet.y);
        let landing = match self {
            Self::Onto { widest_lip } => return onto(probe, face, top, widest_lip),
            Self::Vault => [-usual, usual],
            Self::Over(drop) => [-drop, usual.max(height - LEAST_FAR_SIDE)],
            Self::Down(drop) => [-drop, usual],
        };
        match measure::check_size(probe, top) {
            Ok(()) => over(probe, face, top, landing),
            // A wall at the back of a ledge ends the measuring as a ceiling does.
            Err(refusal @ (Refusal::TooHigh { .. } | Refusal::TooDeep { .. } | Refusal::NoHeadroom { .. }))
                if *probe.settings.mantle =>
            {
                let targets = mantle::find_targets(probe, face, top).ok_or(refusal)?;
                probe.record.kind = VaultKind::Mantle;
                targets
            }
            Err(refusal) => Err(refusal),
        }
    }
}

fn over(
    probe: &mut Probe,
    face: &ObstacleFace,
    top: &measure::Top,
    landing: [f32; 2],
) -> Result<VaultTargets, Refusal> {
    measure::check_slope(probe, face, top)?;
    Ok(VaultTargets { start: top.near, over: top.far, land: find_landing(probe, face, top, landing)? })
}

fn onto(probe: &mut Probe, face: &ObstacleFace, top: &measure::Top, widest_lip: f32) -> Result<VaultTargets, Refusal> {
    let (height, limit) = (top.near.y - probe.feet.y, *probe.settings.limits.min_height);
    if height < limit - TOLERANCE {
        return Err(Refusal::TooLow { node: probe.name(&top.highest), height, limit });
    }
    let is_stood_on = probe.options.stands_at.is_some_and(|own| (own - top.near.y).abs() < *probe.motor.step_height);
    let is_a_lip = top.depth < widest_lip - TOLERANCE && top.ceiling.is_none() && !is_stood_on;
    if is_a_lip
        && height <= *probe.settings.limits.max_mantle_height
        && let Ok(targets) = over(probe, face, top, [height - HIGHEST_LIP, height])
    {
        return Ok(targets);
    }
    let (node, limit) = (probe.name(&top.highest), mantle::LANDING_INSET);
    let targets = mantle::find_targets(probe, face, top).ok_or(Refusal::TooNarrow { node, depth: top.depth, limit })?;
    probe.record.kind = VaultKind::Mantle;
    targets
}
