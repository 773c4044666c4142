//! Step 4: find a move in which the body fits.

use super::{
    MOST_RELIEF, Purpose, Refusal, Stage, casts::Probe, find::ObstacleFace, land::find_running_landing, measure::Top,
};
use crate::{
    math::{DOWN, UP, Vec3, flat, left_of},
    sim::{
        Id,
        character::{VaultKind, VaultTargets},
        collision::shapes::{Capsule, Hit},
        motor::Motor,
        moves::vault::{Demand, VaultAssets, VaultPlan},
    },
};

/// What is tried in turn when a body grazes the obstacle itself: some metres of extra room, which a rounded top needs, and
/// whether the clip is fitted to the body. A clip is played as it was animated if a little room is enough.
const TRIES: [(f32, bool); 6] = [(0.0, false), (0.07, false), (0.0, true), (0.07, true), (0.15, true), (0.25, true)];
/// The legs can be kept out of the ground while the root is no more than this many metres under it.
const DEEPEST_DIP: f32 = 0.2;

/// A mantle that has no room to end upright ends in a crouch.
pub(super) fn find_clear_plan(
    probe: &mut Probe,
    kit: &VaultAssets,
    face: &ObstacleFace,
    top: &Top,
    targets: VaultTargets,
) -> Result<VaultPlan, Refusal> {
    let casts_before = probe.record.casts.len();
    let upright = plan_ending_at(None, probe, kit, (face, top), targets);
    let is_cramped = matches!(upright, Err(Refusal::LandingBlocked { .. } | Refusal::PathBlocked { .. }));
    if is_cramped && probe.record.kind == VaultKind::Mantle && kit.crouched_height.is_some() {
        probe.record.casts.truncate(casts_before);
        return plan_ending_at(kit.crouched_height, probe, kit, (face, top), targets);
    }
    upright
}

fn plan_ending_at(
    crouched_height: Option<f32>,
    probe: &mut Probe,
    kit: &VaultAssets,
    (face, top): (&ObstacleFace, &Top),
    targets: VaultTargets,
) -> Result<VaultPlan, Refusal> {
    if let Some(hit) = probe.cast(Stage::Clear, landing_room(probe.motor, targets.land, crouched_height), DOWN, 1e-5) {
        return Err(Refusal::LandingBlocked { node: probe.name(&hit) });
    }
    let (stance, kind) = (probe.record.stance, probe.record.kind);
    let height = if kind == VaultKind::Mantle { targets.start.y } else { top.highest.point.y } - probe.feet.y;
    let demand = Demand {
        kind,
        height,
        depth: top.depth,
        distance: flat(targets.start - probe.feet).norm(),
        speed: stance.speed,
    };
    let mut refusal = Refusal::NoMove { node: probe.name(&face.hit), height, depth: top.depth };
    let (casts_before, edge) = (probe.record.casts.len(), (face.hit.collider, left_of(-face.normal)));
    if *kit.settings.carry_speed
        && kit.purpose == Purpose::Vault
        && kind == VaultKind::Vault
        && let Some(plan) = running_plan(probe, kit, demand, edge, targets)
    {
        return Ok(plan);
    }
    for (chosen, (margin, is_fitted)) in
        TRIES.into_iter().flat_map(|own| kit.suitable(demand, false).map(move |chosen| (chosen, own)))
    {
        if is_fitted && chosen.fit.is_empty() && TRIES.contains(&(margin, false)) {
            continue;
        }
        // Only the last try is kept, so that the record shows one path with its own casts.
        probe.record.casts.truncate(casts_before);
        let plan =
            VaultPlan::over(kit, chosen, stance, edge, targets, margin).fitted(is_fitted).crouched(crouched_height);
        (probe.record.authored_path, probe.record.warped_path) = plan.paths();
        let Some((hit, part)) = first_blockage(probe, &plan) else { return Ok(plan) };
        refusal = Refusal::PathBlocked { node: probe.name(&hit), part: part.to_owned() };
        // One obstacle is often several nodes: a wall and its coping, two blocks side by side, or a wall and a ladder.
        let is_part = probe.name(&hit) == probe.name(&face.hit)
            || (probe.along(top.near) - MOST_RELIEF..probe.along(top.far) + MOST_RELIEF)
                .contains(&probe.along(hit.point));
        if hit.point.y > top.highest.point.y + 0.02 || !is_part {
            break;
        }
    }
    Err(refusal)
}

/// A vault that keeps the run going, and lands further on where there is room.
fn running_plan(
    probe: &mut Probe,
    kit: &VaultAssets,
    demand: Demand,
    edge: (Id, Vec3),
    targets: VaultTargets,
) -> Option<VaultPlan> {
    let further = find_running_landing(probe, targets);
    let further = further.filter(|&land| probe.solids.overlap(standing_room(probe.motor, land)).is_none());
    let targets = VaultTargets { land: further.unwrap_or(targets.land), ..targets };
    let casts_before = probe.record.casts.len();
    let plan = kit.suitable(demand, true).chain(kit.suitable(demand, false).take(1)).find_map(|chosen| {
        probe.record.casts.truncate(casts_before);
        let plan = VaultPlan::over(kit, chosen, probe.record.stance, edge, targets, 0.0);
        plan.pace.as_ref()?;
        if first_blockage(probe, &plan).is_none() {
            return Some(plan);
        }
        probe.record.casts.truncate(casts_before);
        Some(plan.fitted(true)).filter(|plan| !plan.chosen.fit.is_empty() && first_blockage(probe, plan).is_none())
    })?;
    (probe.record.authored_path, probe.record.warped_path) = plan.paths();
    probe.record.targets = Some(targets);
    Some(plan)
}

fn first_blockage(probe: &mut Probe, plan: &VaultPlan) -> Option<(Hit, &'static str)> {
    // A clip that was animated for a higher top is warped downward, and the feet would go through the ground.
    let dip = plan.root(plan.windows()[0].end).0 - probe.feet;
    if dip.y < -DEEPEST_DIP
        && let Some(ground) = probe.ray(Stage::Clear, probe.feet + UP * DEEPEST_DIP, dip.normalize(), dip.norm())
        && ground.normal.y > 0.5
    {
        return Some((ground, "feet"));
    }
    let mut sweeps = plan.sweeps(plan.start..plan.end());
    sweeps.find_map(|sweep| Some((probe.cast(Stage::Clear, sweep.shape, sweep.direction, sweep.length)?, sweep.part)))
}

/// The room that a standing body needs.
pub(crate) fn standing_room(motor: &Motor, feet: Vec3) -> Capsule {
    landing_room(motor, feet, None)
}

/// The same for one that may be crouched. Its base is lifted, as slopes and stairs lift the capsule.
pub(crate) fn landing_room(motor: &Motor, feet: Vec3, crouched_height: Option<f32>) -> Capsule {
    let mut capsule = motor.capsule_of(feet, crouched_height.unwrap_or(*motor.height)).shrunk(0.005);
    capsule.ends[0] += UP * (0.45 * *motor.radius).min(capsule.ends[1].y - capsule.ends[0].y);
    capsule
}
