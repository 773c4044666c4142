//! Finds walks that the navmesh does not have: onto it from a place that is too tight for it, and round what has got in the way.
//!
//! The motor itself tries the steps, so that it finds any gap that the body can slide through.

use crate::{
    flood::Flood,
    math::{Vec3, flat, forward},
    sim::{
        motor::{Body, Mode, Surroundings},
        navigation::path::Navmesh,
    },
};
use std::f32::consts::FRAC_PI_4;

/// The metres of a step in a tight place, and round an obstacle.
const SHORT_STRIDE: f32 = 0.2;
const LONG_STRIDE: f32 = 0.35;
/// Anywhere with more places than this is too large to search.
const MOST_PLACES: usize = 400;
/// A detour ends when it is this many metres nearer to where it is bound.
const DETOUR_GAIN: f32 = 1.3;

pub(crate) enum LocalWalk {
    /// Its steps.
    Found(Vec<Vec3>),
    /// Every place that it can get to has been tried.
    Shut,
}

impl LocalWalk {
    /// For a body that is off the navmesh, with a solid in the way of the straight walk onto it.
    pub fn onto(navmesh: &Navmesh, body: &Body, around: Surroundings) -> Option<Self> {
        let (around, surface) = (around.alone(), &navmesh.surface);
        let is_out = |body: &Body| {
            let (motor, feet) = (around.motor, body.position);
            let deepest = if body.mode == Mode::Walking { 0.0 } else { navmesh.terms.limits.max_drop };
            let spot = surface.locate(feet, 0.06, [deepest.max(*motor.step_height), *motor.step_height]);
            spot.is_some_and(|spot| motor.damage_of_fall(feet.y - spot.point.y) == 0)
        };
        if !body.is_standing() || is_out(body) {
            return None;
        }
        let goal = surface.under(body.position).or_else(|| navmesh.way_on(body.position))?.point;
        let straight = |body: &Body| {
            let next = step(*body, flat(goal - body.position).cap_magnitude(SHORT_STRIDE), around);
            (flat(goal - next.position).norm() < flat(goal - body.position).norm() - 0.01).then_some(next)
        };
        let mut walk = std::iter::successors(Some(*body), straight).take(MOST_PLACES);
        if walk.any(|body| body.mode != Mode::Walking || is_out(&body)) {
            return None;
        }
        Self::search(body, around, SHORT_STRIDE, |body| {
            Some(f32::from(!is_out(body))).filter(|&left| left == 0.0 || body.mode == Mode::Walking)
        })
    }

    /// Round whatever is between a body and a point, over ground that `is_safe`.
    pub(super) fn toward(
        point: Vec3,
        body: &Body,
        around: Surroundings,
        is_safe: impl Fn(Vec3) -> bool,
    ) -> Option<Self> {
        let enough = ((point - body.position).norm() - DETOUR_GAIN).max(LONG_STRIDE);
        let left = |body: &Body| {
            (body.mode == Mode::Walking && is_safe(body.position)).then(|| (point - body.position).norm() - enough)
        };
        Self::search(body, around, LONG_STRIDE, left)
    }

    /// `left` is how far a body is from being done, or none where it may not go. The nearest are tried first.
    fn search(start: &Body, around: Surroundings, stride: f32, left: impl Fn(&Body) -> Option<f32>) -> Option<Self> {
        let cell = |feet: Vec3| ((feet - start.position) / (0.6 * stride)).map(|own| own.round() as i32);
        let mut flood = Flood::new(*start, cell(start.position), MOST_PLACES);
        while let Some(from) = flood.visit_next() {
            for offset in (0..8u8).map(|eighth| forward(f32::from(eighth) * FRAC_PI_4) * stride) {
                if flood.has(&cell(from.position + offset)) {
                    continue;
                }
                let next = step(from, offset, around);
                match left(&next) {
                    Some(..=0.0) => {
                        return Some(Self::Found(flood.way().skip(1).chain([next]).map(|own| own.position).collect()));
                    }
                    Some(left) => flood.add(next, cell(next.position), left),
                    None => {}
                }
            }
        }
        flood.is_complete().then_some(Self::Shut)
    }
}

fn step(mut body: Body, offset: Vec3, around: Surroundings) -> Body {
    body.follow(around, body.position + offset, body.yaw, 1.0);
    body
}
