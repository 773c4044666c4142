//! The one function that decides whether, and how, a character vaults.

use super::{ProbeRecord, Purpose, Refusal, Stance, casts::Probe, clear, descent, find, measure};
use crate::{
    math::forward,
    sim::{
        collision::Solids,
        motor::Motor,
        moves::vault::{VaultAssets, VaultPlan},
    },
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
    let reaches_up = matches!(kit.purpose, Purpose::Onto { .. });
    let (feet, settings) = (stance.feet, &kit.settings);
    let overhead = feet.y + if reaches_up { motor.height.max(settings.highest()) } else { *motor.height };
    let mut probe = Probe { solids, motor, settings, feet, forward: forward(stance.yaw), overhead, record };
    let plan = plan_vault(&mut probe, kit);
    let names = |plan: &VaultPlan| (solids.name_of(plan.obstacle).to_string(), plan.clip().name.clone());
    probe.record.verdict = plan.as_ref().map(names).map_err(Refusal::clone);
    Attempt { record: probe.record, plan: plan.ok() }
}

fn plan_vault(probe: &mut Probe, kit: &VaultAssets) -> Result<VaultPlan, Refusal> {
    let face = find::find_face(probe)?;
    let top = measure::measure_top(probe, &face)?;
    let targets = kit.purpose.targets(probe, &face, &top)?;
    probe.record.targets = Some(targets);
    let plan = clear::find_clear_plan(probe, kit, &face, &top, targets)?;
    if plan.drops { descent::plan(probe, plan) } else { Ok(plan) }
}
