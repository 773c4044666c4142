//! Step 1: find the obstacle's face, and the way over it.

use super::{Refusal, Stage, casts::Probe};
use crate::{
    math::{DOWN, UP, Vec3, flat_direction},
    sim::{
        collision::shapes::{Capsule, Hit},
        moves::vault::TOLERANCE,
    },
};

/// Hits this close to the nearest are taken for the same face.
const SAME_FACE: f32 = 0.05;
/// What stands out from a wall by up to this many metres, such as a plinth, a pipe or its own lean, is climbed past.
pub const MOST_RELIEF: f32 = 0.35;

/// The side of an obstacle that a character meets.
pub(crate) struct ObstacleFace {
    /// The highest hit on it.
    pub hit: Hit,
    /// Its level normal.
    pub normal: Vec3,
    /// The world height of the lowest cast that gets past it.
    pub clear_height: f32,
    /// A ceiling that the casts between the hit and that one started in, and so could not see past.
    pub hidden_by: Option<Hit>,
    /// Whether the cast that gets past it meets something within [`MOST_RELIEF`].
    pub has_wall_behind: bool,
}

struct CastRow {
    height: f32,
    hit: Option<Hit>,
    /// What it started inside. It then says nothing about what is ahead.
    ceiling: Option<Hit>,
}

pub(super) fn find_face(probe: &mut Probe) -> Result<ObstacleFace, Refusal> {
    let rows = cast_rows(probe);
    let (index, nearest) = nearest_obstacle(probe, &rows).ok_or_else(|| probe.no_obstacle())?;
    probe.record.impact = Some(nearest.point);
    let normal = squarest_normal(probe, &rows, &nearest);
    let angle = libm::acosf((-normal.dot(&probe.forward)).clamp(-1.0, 1.0)).to_degrees();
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
    let mut between = rows.iter().filter(|row| (hit.point.y..clear_height).contains(&row.height));
    let behind = rows.iter().find(|row| row.height == clear_height).and_then(|row| row.hit);
    let has_wall_behind = behind.is_some_and(|wall| (wall.point - hit.point).dot(&-normal) <= MOST_RELIEF + TOLERANCE);
    Ok(ObstacleFace { hit, normal, clear_height, hidden_by: between.find_map(|row| row.ceiling), has_wall_behind })
}

fn cast_rows(probe: &mut Probe) -> Vec<CastRow> {
    let find = &*probe.settings.find;
    let usual = probe.feet.y + *probe.motor.step_height + *find.radius + 0.01;
    let lowest = probe.options.lowest.map_or(usual, |lowest| lowest.max(usual));
    let count = find.count.saturating_sub(((lowest - usual) / *find.spacing + 0.01) as u32);
    // To ask whether a cast starts inside a mesh costs more than the cast. Below the first thing overhead, none does.
    let (wary, open) = (probe.solids, probe.solids.in_the_open());
    let middle = probe.motor.capsule(probe.feet).center();
    let overhead = open.ray(middle, UP, (lowest + count as f32 * *find.spacing - middle.y).max(0.0));
    let rows = Vec::from_iter((0..count).map(|index| {
        let height = lowest + index as f32 * *find.spacing;
        probe.solids = if overhead.is_some_and(|hit| height > hit.point.y) { wary } else { open };
        let sphere = Capsule::sphere(probe.point(0.0, height), *find.radius);
        let hit = probe.cast(Stage::Find, sphere, probe.forward, *probe.settings.limits.reach);
        CastRow { height, hit: hit.filter(|hit| hit.depth.is_none()), ceiling: hit.filter(|hit| hit.depth.is_some()) }
    }));
    probe.solids = wary;
    rows
}

/// The lowest hit on the nearest thing that the body can neither walk up nor pass under.
fn nearest_obstacle(probe: &mut Probe, rows: &[CastRow]) -> Option<(usize, Hit)> {
    let overhead = probe.overhead;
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
fn squarest_normal(probe: &Probe, rows: &[CastRow], nearest: &Hit) -> Vec3 {
    let near = probe.along(nearest.point) + 3.0 * SAME_FACE;
    let hits = rows
        .iter()
        .filter_map(|row| row.hit)
        .filter(|hit| hit.collider == nearest.collider && probe.along(hit.point) <= near);
    let normals = hits.filter_map(|hit| flat_direction(hit.normal));
    normals.min_by(|a, b| a.dot(&probe.forward).total_cmp(&b.dot(&probe.forward))).unwrap_or(-probe.forward)
}

pub(super) fn check_allowed(probe: &Probe, hit: &Hit) -> Result<(), Refusal> {
    match probe.solids.no_vault(hit.collider) {
        None => Ok(()),
        Some(node) => Err(Refusal::Forbidden { node: node.clone() }),
    }
}

/// The last hit on the face and the height of the cast above it. The gap under a fence's top rail
/// is passed over, but a lintel is too high to be taken for the top.
fn opening(probe: &mut Probe, rows: &[CastRow], nearest: Hit) -> Result<(Hit, f32), Refusal> {
    let (find, limit) = (&*probe.settings.find, *probe.settings.limits.max_height);
    let highest = probe.feet.y + limit + *find.radius + *find.spacing;
    let mut face = nearest;
    let mut found: Option<(Hit, f32)> = None;
    let mut open = false;
    for row in rows.iter().filter(|row| row.ceiling.is_none()) {
        // Set back by more than this between two casts, it is no longer a face but a top.
        let face_ends = probe.along(face.point) + 0.8 * *find.spacing;
        match row.hit.filter(|hit| probe.along(hit.point) <= face_ends) {
            Some(hit) => (face, open) = (hit, false),
            None if open => {}
            None if found.is_some() && row.height > highest => break,
            None => (found, open) = (Some((face, row.height)), true),
        }
    }
    found.ok_or_else(|| blame_for_no_opening(probe, rows, nearest))
}

/// No cast got past the face. Either it is too high, or something overhead hides where it ends.
fn blame_for_no_opening(probe: &mut Probe, rows: &[CastRow], nearest: Hit) -> Refusal {
    let (find, limit) = (&*probe.settings.find, probe.settings.highest());
    let (mut face, mut height, mut overhead) = (nearest, nearest.point.y - probe.feet.y, None);
    for row in rows {
        let juts_out = |hit: &Hit| probe.along(hit.point) < probe.along(face.point) - 0.8 * *find.spacing;
        overhead = row.ceiling.or(row.hit.filter(juts_out));
        let Some(hit) = row.hit.filter(|_| overhead.is_none()) else { break };
        (face, height) = (hit, row.height - *find.radius - probe.feet.y);
    }
    let Some(overhead) = overhead.filter(|_| height <= limit) else {
        return Refusal::TooHigh { node: probe.name(&face), height, at_least: true, limit };
    };
    // A ceiling is not to blame for a wall that would be too high without it.
    let mut unroofed =
        Probe { solids: probe.solids.without(overhead.collider), record: probe.record.clone(), ..*probe };
    let looks_again = overhead.collider != face.collider && !probe.solids.leaves_one_out();
    match looks_again.then(|| find_face(&mut unroofed)) {
        Some(Err(too_high @ Refusal::TooHigh { .. })) => too_high,
        _ => Refusal::NoHeadroom { node: probe.name(&overhead) },
    }
}
