//! Step 1: find the obstacle's face, and the way over it.

use super::{NoVault, Refusal, Stage, TOLERANCE, probe::Probe};
use crate::{
    actor::NodeName,
    math::{DOWN, UP, Vec3, flat_direction},
    physics::{Capsule, Hit},
};
use fyrox::{graph::SceneGraph, scene::node::Node};

/// Hits this close to the nearest are taken for the same face.
const SAME_FACE: f32 = 0.05;

/// The side of an obstacle that a character meets.
pub(super) struct Face {
    /// The highest hit on it.
    pub hit: Hit,
    /// Its level normal.
    pub normal: Vec3,
    /// The world height of the lowest cast that gets past it.
    pub clear_height: f32,
}

struct Row {
    height: f32,
    hit: Option<Hit>,
}

pub(super) fn find_face(probe: &mut Probe) -> Result<Face, Refusal> {
    let rows = cast_rows(probe);
    let (index, nearest) = nearest_obstacle(probe, &rows).ok_or_else(|| probe.no_obstacle())?;
    probe.record.impact = Some(nearest.point);
    let normal = squarest_normal(probe, &rows, &nearest);
    let angle = (-normal.dot(&probe.forward)).clamp(-1.0, 1.0).acos().to_degrees();
    probe.record.measurements.angle = Some(angle);
    let limit = *probe.settings.limits.max_angle;
    if angle > limit + 0.05 {
        return Err(Refusal::BadAngle { node: probe.name(&nearest), angle, limit });
    }
    if probe.crossing(&nearest) > *probe.settings.limits.reach + TOLERANCE {
        return Err(probe.no_obstacle());
    }
    check_allowed(probe, &nearest)?;
    let (hit, clear_height) = opening(probe, &rows[index..], nearest)?;
    check_allowed(probe, &hit)?;
    Ok(Face { hit, normal, clear_height })
}

fn cast_rows(probe: &mut Probe) -> Vec<Row> {
    let find = &*probe.settings.find;
    let lowest = probe.feet.y + *probe.motor.step_height + *find.radius + 0.01;
    let rows = (0..*find.count).filter_map(|index| {
        let height = lowest + index as f32 * *find.spacing;
        let sphere = Capsule::sphere(probe.point(0.0, height), *find.radius);
        let hit = probe.cast(Stage::Find, sphere, probe.forward, *probe.settings.limits.reach);
        // A cast that starts in a ceiling says nothing about what is ahead.
        hit.is_none_or(|hit| hit.depth.is_none()).then_some(Row { height, hit })
    });
    rows.collect()
}

/// The lowest hit on the nearest thing that the body can neither walk up nor pass under.
fn nearest_obstacle(probe: &mut Probe, rows: &[Row]) -> Option<(usize, Hit)> {
    let overhead = probe.feet.y + *probe.motor.height;
    let hits = rows.iter().enumerate().filter_map(|(index, row)| Some((index, row.hit?)));
    let mut hits: Vec<_> = hits.filter(|(_, hit)| hit.point.y < overhead).collect();
    loop {
        let least = hits.iter().map(|(_, hit)| probe.along(hit.point)).min_by(f32::total_cmp)?;
        let nearest = hits.remove(hits.iter().position(|(_, hit)| probe.along(hit.point) <= least + SAME_FACE)?);
        if !is_walkable(probe, &nearest.1) {
            return Some(nearest);
        }
    }
}

/// Stairs and ramps have ground just before the hit, and nothing in the way one step above that.
fn is_walkable(probe: &mut Probe, hit: &Hit) -> bool {
    const BACK: f32 = 0.05;
    let step = *probe.motor.step_height;
    let outward = flat_direction(hit.normal).unwrap_or(-probe.forward);
    let before = hit.point + outward * BACK;
    let Some(ground) = probe.ray(Stage::Find, before + UP * BACK, DOWN, step + BACK) else { return false };
    probe.motor.can_stand_on(ground.normal)
        && probe.ray(Stage::Find, ground.point + UP * (step + 0.01), -outward, 2.0 * BACK).is_none()
}

/// Posts and mouldings throw single normals off, so the face counts as its squarest part.
fn squarest_normal(probe: &Probe, rows: &[Row], nearest: &Hit) -> Vec3 {
    let near = probe.along(nearest.point) + 3.0 * SAME_FACE;
    let hits = rows
        .iter()
        .filter_map(|row| row.hit)
        .filter(|hit| hit.collider == nearest.collider && probe.along(hit.point) <= near);
    let normals = hits.filter_map(|hit| flat_direction(hit.normal));
    normals.min_by(|a, b| a.dot(&probe.forward).total_cmp(&b.dot(&probe.forward))).unwrap_or(-probe.forward)
}

pub(super) fn check_allowed(probe: &Probe, hit: &Hit) -> Result<(), Refusal> {
    let mut forbids = |node: &Node| node.try_get_script::<NoVault>().is_some_and(|script| *script.active);
    match probe.solids.graph.find_up(hit.collider, &mut forbids) {
        Some((_, node)) => Err(Refusal::Forbidden { node: NodeName::of(node) }),
        None => Ok(()),
    }
}

/// The last hit on the face and the height of the cast above it. The gap under a fence's top rail
/// is passed over, but a lintel is too high to be taken for the top.
fn opening(probe: &mut Probe, rows: &[Row], nearest: Hit) -> Result<(Hit, f32), Refusal> {
    let (find, limit) = (&*probe.settings.find, *probe.settings.limits.max_height);
    let highest = probe.feet.y + limit + *find.radius + *find.spacing;
    let mut face = nearest;
    let mut found: Option<(Hit, f32)> = None;
    let mut open = false;
    for row in rows {
        // Set back by more than this between two casts, it is no longer a face but a top.
        let face_ends = probe.along(face.point) + 0.8 * *find.spacing;
        match row.hit.filter(|hit| probe.along(hit.point) <= face_ends) {
            Some(hit) => (face, open) = (hit, false),
            None if open => {}
            None if found.is_some() && row.height > highest => break,
            None => (found, open) = (Some((face, row.height)), true),
        }
    }
    found.ok_or_else(|| {
        let height = rows.last().map_or(face.point.y, |row| row.height - *find.radius) - probe.feet.y;
        Refusal::TooHigh { node: probe.name(&nearest), height, at_least: true, limit: probe.settings.highest() }
    })
}
