//! Step 2: measure the top.

use super::{
    Refusal, Stage,
    casts::Probe,
    find::{ObstacleFace, check_allowed},
};
use crate::{
    math::{DOWN, UP, Vec3, left_of},
    sim::{
        collision::shapes::{Capsule, Hit},
        moves::vault::TOLERANCE,
    },
};
use fyrox::core::algebra::{Matrix2, Vector2};

/// How far an edge may be below the sample beside it, for bevels and slopes.
const EDGE_DROP: f32 = 0.1;

/// A top, with its two edges on the path.
pub(crate) struct Top {
    pub near: Vec3,
    pub far: Vec3,
    pub depth: f32,
    /// What stopped the measuring from above, if anything did.
    pub ceiling: Option<Hit>,
    pub highest: Hit,
    /// Whether it goes on beyond `far`.
    goes_on: bool,
    middle: Hit,
    last: Hit,
}

#[derive(Clone, Copy)]
struct Sample {
    /// Where along the path the cast was.
    distance: f32,
    hit: Hit,
}

/// Why the row of samples ended.
enum Ending {
    FarEdge,
    OutOfCasts,
    NoRoom(Hit),
}

pub(super) fn measure_top(probe: &mut Probe, face: &ObstacleFace) -> Result<Top, Refusal> {
    let (samples, ending) = sample_top(probe, face);
    probe.record.samples = samples.iter().map(|sample| sample.hit.point).collect();
    samples.iter().try_for_each(|sample| check_allowed(probe, &sample.hit))?;
    let ceiling = if let Ending::NoRoom(hit) = ending { Some(hit) } else { None };
    let highest = samples.iter().map(|sample| sample.hit).max_by(|a, b| a.point.y.total_cmp(&b.point.y));
    // With no sample and no ceiling, the Find casts only grazed something beside the path.
    let (Some(&first), Some(&last), Some(highest)) = (samples.first(), samples.last(), highest) else {
        let ceiling = ceiling.or(face.hidden_by);
        return Err(ceiling.map_or_else(|| probe.no_obstacle(), |hit| Refusal::NoHeadroom { node: probe.name(&hit) }));
    };
    let near = refine_edge(probe, face, first, -1.0);
    let goes_on = !matches!(ending, Ending::FarEdge);
    let far = if goes_on { last.hit.point } else { refine_edge(probe, face, last, 1.0) };
    let depth = (probe.along(far) - probe.along(near)).max(0.0);
    probe.record.measurements.height = Some(highest.point.y - probe.feet.y);
    probe.record.measurements.depth = Some(depth);
    Ok(Top { near, far, depth, goes_on, ceiling, highest, middle: samples[samples.len() / 2].hit, last: last.hit })
}

/// Holds a top to the limits of a vault.
pub(super) fn check_size(probe: &Probe, top: &Top) -> Result<(), Refusal> {
    let limits = &*probe.settings.limits;
    let height = top.highest.point.y - probe.feet.y;
    // A plinth or a moulding is not the top of its wall, whatever its height.
    let is_its_wall = |above: &&Hit| above.collider == top.highest.collider && top.depth < *probe.motor.radius;
    if let Some(wall) = top.ceiling.as_ref().filter(is_its_wall) {
        Err(Refusal::NoHeadroom { node: probe.name(wall) })
    } else if height > *limits.max_height + TOLERANCE {
        Err(Refusal::TooHigh { node: probe.name(&top.highest), height, at_least: false, limit: *limits.max_height })
    } else if height < *limits.min_height - TOLERANCE {
        Err(Refusal::TooLow { node: probe.name(&top.highest), height, limit: *limits.min_height })
    } else if let Some(ceiling) = &top.ceiling {
        Err(Refusal::NoHeadroom { node: probe.name(ceiling) })
    } else if top.goes_on || top.depth > *limits.max_depth + TOLERANCE {
        Err(Refusal::TooDeep {
            node: probe.name(&top.last),
            depth: top.depth,
            at_least: top.goes_on,
            limit: *limits.max_depth,
        })
    } else {
        Ok(())
    }
}

fn sample_top(probe: &mut Probe, face: &ObstacleFace) -> (Vec<Sample>, Ending) {
    // Misses allowed before the top begins, for a face that leans back.
    const LEAD_IN: u32 = 2;
    let measure = &*probe.settings.measure;
    let start = probe.crossing(&face.hit);
    let mut samples: Vec<Sample> = Vec::new();
    for index in 0..*measure.count {
        let distance = start + index as f32 * *measure.spacing;
        let previous = samples.last().map_or(face.hit.point.y, |sample| sample.hit.point.y);
        match cast_down(probe, face, probe.point(distance, previous), *measure.dip) {
            Some(hit) if hit.depth.is_some() => return (samples, Ending::NoRoom(hit)),
            Some(hit) => samples.push(Sample { distance, hit }),
            None if samples.is_empty() && index < LEAD_IN => {}
            None => return (samples, Ending::FarEdge),
        }
    }
    (samples, Ending::OutOfCasts)
}

/// Casts down onto a point where the top is expected, and no more than `drop` past it.
fn cast_down(probe: &mut Probe, face: &ObstacleFace, expected: Vec3, drop: f32) -> Option<Hit> {
    let measure = &*probe.settings.measure;
    let radius = *measure.spacing / 2.0;
    let rise = (face.clear_height - expected.y).max(2.0 * radius) + *measure.start_above;
    let sphere = Capsule::sphere(expected + UP * rise, radius);
    probe.cast(Stage::Measure, sphere, DOWN, (rise + drop - radius).min(*measure.length))
}

/// Halves the step outward until a sphere hangs over the edge. Its contact then lies on the edge.
fn refine_edge(probe: &mut Probe, face: &ObstacleFace, mut inner: Sample, outward: f32) -> Vec3 {
    let level = inner.hit.point.y;
    let mut step = *probe.settings.measure.spacing;
    while step > 0.02 {
        step /= 2.0;
        let distance = inner.distance + outward * step;
        let hit = cast_down(probe, face, probe.point(distance, level), EDGE_DROP);
        if let Some(hit) = hit.filter(|hit| hit.depth.is_none()) {
            inner = Sample { distance, hit };
        }
    }
    probe.point(probe.crossing(&inner.hit), inner.hit.point.y)
}

pub(super) fn check_slope(probe: &mut Probe, face: &ObstacleFace, top: &Top) -> Result<(), Refusal> {
    let middle = top.middle;
    let half_width = *probe.motor.radius;
    for side in [-1.0, 1.0] {
        // Raised so that it still starts above a top as steep as 60 degrees.
        let beside = middle.point + left_of(face.normal) * side * half_width + UP * half_width;
        let hit = cast_down(probe, face, beside, 2.7 * half_width);
        // What is beside the obstacle, such as the floor or a window's jamb, is not its top.
        let lowest = probe.feet.y + *probe.motor.step_height;
        let on_top = |hit: &Hit| hit.depth.is_none() && hit.collider == middle.collider && hit.point.y > lowest;
        probe.record.samples.extend(hit.filter(on_top).map(|hit| hit.point));
    }
    let slope = fitted_slope(&probe.record.samples);
    probe.record.measurements.slope = Some(slope);
    let limit = *probe.settings.limits.max_top_slope;
    if slope > limit + 0.05 {
        return Err(Refusal::SteepTop { node: probe.name(&middle), slope, limit });
    }
    Ok(())
}

/// The slope, in degrees, of the least-squares plane through some points.
fn fitted_slope(points: &[Vec3]) -> f32 {
    // Holds the plane level in a direction that the points hardly span, as across a thin rail.
    const STIFFNESS: f32 = 3e-4;
    let origin = points[0];
    let mean = points.iter().map(|point| point - origin).sum::<Vec3>() / points.len() as f32;
    let (mut spread, mut rise) = (Matrix2::identity() * STIFFNESS, Vector2::zeros());
    for offset in points.iter().map(|point| point - origin - mean) {
        spread += offset.xz() * offset.xz().transpose();
        rise += offset.xz() * offset.y;
    }
    spread.try_inverse().map_or(0.0, |inverse| libm::atanf((inverse * rise).norm()).to_degrees())
}
