//! The one function that decides whether, and how, a character vaults.

use super::{ProbeRecord, Refusal, Stance, VaultAssets, VaultPlan, casts::Probe, clear, find, land, mantle, measure};
use crate::{
    character::{Motor, VaultKind, VaultTargets},
    math::forward,
    world::{NodeName, Solids},
};

/// The result of a probe.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// What was cast, measured and concluded.
    pub record: ProbeRecord,
    /// The vault, unless it was refused.
    pub plan: Option<VaultPlan>,
}

/// Probes for a vault. It draws nothing, moves nothing and remembers nothing.
pub fn probe(solids: Solids, motor: &Motor, kit: &VaultAssets, stance: Stance) -> Attempt {
    let mut record = ProbeRecord::refused(stance, Refusal::Unable);
    record.casts.reserve(96);
    let solids = solids.seen_from(motor.capsule(stance.feet).center());
    let mut probe =
        Probe { solids, motor, settings: &kit.settings, feet: stance.feet, forward: forward(stance.yaw), record };
    let plan = plan_vault(&mut probe, kit);
    let names =
        |plan: &VaultPlan| (NodeName::of_body(solids.graph, plan.obstacle).to_string(), plan.clip().name.clone());
    probe.record.verdict = plan.as_ref().map(names).map_err(Refusal::clone);
    Attempt { record: probe.record, plan: plan.ok() }
}

fn plan_vault(probe: &mut Probe, kit: &VaultAssets) -> Result<VaultPlan, Refusal> {
    let face = find::find_face(probe)?;
    let top = measure::measure_top(probe, &face)?;
    let targets = match measure::check_size(probe, &top) {
        Ok(()) => {
            measure::check_slope(probe, &face, &top)?;
            VaultTargets { start: top.near, over: top.far, land: land::find_landing(probe, &face, &top)? }
        }
        // A wall at the back of a ledge ends the measuring as a ceiling does.
        Err(refusal @ (Refusal::TooHigh { .. } | Refusal::TooDeep { .. } | Refusal::NoHeadroom { .. }))
            if *kit.settings.mantle =>
        {
            let targets = mantle::find_targets(probe, &face, &top).ok_or(refusal)?;
            probe.record.kind = VaultKind::Mantle;
            targets?
        }
        Err(refusal) => return Err(refusal),
    };
    probe.record.targets = Some(targets);
    clear::find_clear_plan(probe, kit, &face, &top, targets)
}
