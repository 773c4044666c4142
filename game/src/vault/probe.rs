//! The one function that decides whether, and how, a character vaults.

use super::{Cast, ProbeRecord, Refusal, Stage, VaultKit, VaultPlan, Vaulter, clear, find, land, mantle, measure};
use crate::{
    actor::{NodeName, VaultKind, VaultTargets},
    math::{Vec3, flat_direction, forward},
    motor::Motor,
    physics::{Capsule, Hit, Solids},
};
use serde::{Deserialize, Serialize};

/// Where a character stands, which way it faces and how fast it is going.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stance {
    /// Its feet.
    pub feet: Vec3,
    /// Its facing, in radians.
    pub yaw: f32,
    /// Its speed over the ground.
    pub speed: f32,
}

/// The result of a probe.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// What was cast, measured and concluded.
    pub record: ProbeRecord,
    /// The vault, unless it was refused.
    pub plan: Option<VaultPlan>,
}

/// Probes for a vault. It draws nothing, moves nothing and remembers nothing.
pub fn probe(solids: Solids, motor: &Motor, kit: &VaultKit, stance: Stance) -> Attempt {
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

fn plan_vault(probe: &mut Probe, kit: &VaultKit) -> Result<VaultPlan, Refusal> {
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

/// One probe under way. Every cast goes through it, so that the record misses none.
pub(super) struct Probe<'a> {
    pub solids: Solids<'a>,
    pub motor: &'a Motor,
    pub settings: &'a Vaulter,
    pub feet: Vec3,
    pub forward: Vec3,
    pub record: ProbeRecord,
}

impl Probe<'_> {
    /// Casts a shape, or a ray if the shape has no radius.
    pub fn cast(&mut self, stage: Stage, shape: Capsule, direction: Vec3, length: f32) -> Option<Hit> {
        let hit = if shape.radius > 0.0 {
            self.solids.cast(shape, direction, length)
        } else {
            self.solids.ray(shape.center(), direction, length)
        };
        let travel = direction * hit.map_or(length, |hit| hit.distance);
        self.record.casts.push(Cast { stage, shape, travel, contact: hit.map(|hit| hit.point) });
        hit
    }

    pub fn ray(&mut self, stage: Stage, origin: Vec3, direction: Vec3, length: f32) -> Option<Hit> {
        self.cast(stage, Capsule::sphere(origin, 0.0), direction, length)
    }

    /// How far along the path a point is.
    pub fn along(&self, point: Vec3) -> f32 {
        (point - self.feet).dot(&self.forward)
    }

    /// The point of the path at a distance and a world height.
    pub fn point(&self, distance: f32, height: f32) -> Vec3 {
        let point = self.feet + self.forward * distance;
        Vec3::new(point.x, height, point.z)
    }

    /// Where the path crosses the edge or face that a cast touched, which may be off to one side.
    pub fn crossing(&self, hit: &Hit) -> f32 {
        let normal = flat_direction(hit.normal).filter(|_| hit.normal.y < 0.98);
        match normal.filter(|normal| normal.dot(&self.forward).abs() > 0.25) {
            Some(normal) => (hit.point - self.feet).dot(&normal) / normal.dot(&self.forward),
            None => self.along(hit.point),
        }
    }

    pub fn name(&self, hit: &Hit) -> NodeName {
        NodeName::of_body(self.solids.graph, hit.collider)
    }

    pub fn no_obstacle(&self) -> Refusal {
        Refusal::NoObstacle { reach: *self.settings.limits.reach }
    }
}
