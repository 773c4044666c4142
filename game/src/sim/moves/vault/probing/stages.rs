//! The one function that decides whether, and how, a character vaults.

use super::{
    ProbeOptions, ProbeRecord, Purpose, Refusal, Stance,
    casts::Probe,
    clear, descent,
    find::{self, MOST_RELIEF, ObstacleFace},
    measure,
};
use crate::{
    math::{forward, left_of},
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
    probe_with(solids, motor, kit, stance, ProbeOptions::default())
}

pub(crate) fn probe_with(
    solids: Solids,
    motor: &Motor,
    kit: &VaultAssets,
    stance: Stance,
    options: ProbeOptions,
) -> Attempt {
    let mut record = ProbeRecord::refused(stance, Refusal::Unable);
    record.casts.reserve(96);
    let solids = solids.seen_from(motor.capsule(stance.feet).center());
    let reaches_up = matches!(kit.purpose, Purpose::Onto { .. });
    let (feet, settings) = (stance.feet, &kit.settings);
    let overhead = feet.y + if reaches_up { motor.height.max(settings.highest()) } else { *motor.height };
    let mut probe = Probe { solids, motor, settings, feet, forward: forward(stance.yaw), overhead, options, record };
    let plan = plan_vault(&mut probe, kit);
    let names = |plan: &VaultPlan| (solids.name_of(plan.obstacle).to_string(), plan.clip().name.clone());
    probe.record.verdict = plan.as_ref().map(names).map_err(Refusal::clone);
    Attempt { record: probe.record, plan: plan.ok() }
}

fn plan_vault(probe: &mut Probe, kit: &VaultAssets) -> Result<VaultPlan, Refusal> {
    let face = find::find_face(probe).or_else(|refusal| face_past_a_graze(probe, &refusal).ok_or(refusal))?;
    plan_at(probe, kit, &face).or_else(|refusal| plan_above_plinth(probe, kit, &face).ok_or(refusal))
}

/// What is met at a bad angle may only be the side of a pipe or a post. The probe then goes on from just beside that.
fn face_past_a_graze(probe: &mut Probe, refusal: &Refusal) -> Option<ObstacleFace> {
    const GAP: f32 = 0.02;
    let (left, impact) =
        (left_of(probe.forward), probe.record.impact.filter(|_| matches!(refusal, Refusal::BadAngle { .. }))?);
    let aside = (impact - probe.feet).dot(&left);
    let feet = probe.feet + left * (aside - (*probe.settings.find.radius + GAP).copysign(aside));
    let mut beside = Probe { feet, record: ProbeRecord::refused(probe.record.stance, Refusal::Unable), ..*probe };
    let face = find::find_face(&mut beside)
        .ok()
        .filter(|face| (face.hit.point - impact).dot(&probe.forward) <= MOST_RELIEF)?;
    *probe = beside;
    Some(face)
}

fn plan_at(probe: &mut Probe, kit: &VaultAssets, face: &ObstacleFace) -> Result<VaultPlan, Refusal> {
    let top = measure::measure_top(probe, face)?;
    let targets = kit.purpose.targets(probe, face, &top)?;
    probe.record.targets = Some(targets);
    let plan = clear::find_clear_plan(probe, kit, face, &top, targets)?;
    if plan.drops { descent::plan(probe, plan) } else { Ok(plan) }
}

/// A face that leads nowhere may only be the foot of the wall that is close behind it.
fn plan_above_plinth(probe: &mut Probe, kit: &VaultAssets, face: &ObstacleFace) -> Option<VaultPlan> {
    face.has_wall_behind.then_some(())?;
    let options = ProbeOptions { lowest: Some(face.clear_height), ..probe.options };
    let record = ProbeRecord::refused(probe.record.stance, Refusal::Unable);
    let mut above = Probe { options, record, ..*probe };
    let plan = plan_vault(&mut above, kit).ok()?;
    probe.record = above.record;
    Some(plan)
}
