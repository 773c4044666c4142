//! How to steer along a route.

use super::{Route, Step};
use crate::{
    math::{Vec3, flat, flat_direction},
    sim::{
        motor::{Body, Drive},
        navigation::{
            links::steer,
            mesh::{Spot, Surface},
        },
    },
};

/// A corner this near is as good as turned.
const CORNER_REACHED: f32 = 0.15;

impl Route {
    /// Drops the corners that are turned, or that can be cut from here.
    pub(crate) fn advance(
        &mut self,
        surface: &Surface,
        feet: Vec3,
        spot: Option<Spot>,
        is_clear: impl Fn(Vec3) -> bool,
    ) {
        while let Some(&Step::Walk(corner)) = self.steps.front() {
            let Some(next) = self.points().nth(1) else { return };
            if flat(corner - feet).norm() > CORNER_REACHED
                && !spot.is_some_and(|spot| is_clear(next) && surface.is_straight(spot, next))
            {
                return;
            }
            self.steps.pop_front();
        }
    }

    /// How many of its points lead up to the start of its first link, or to its end.
    pub(crate) fn points_before_a_link(&self) -> usize {
        self.steps.iter().position(|step| matches!(step, Step::Cross(_))).map_or(usize::MAX, |index| index + 1)
    }

    /// Heads for the next point, slowing for a sharp turn there or for the end.
    pub(crate) fn drive(&self, body: &Body, top_speed: f32, braking: f32) -> Drive {
        let mut points = self.points();
        let Some(corner) = points.next() else { return Drive::default() };
        let arrival_speed = points.next().map_or(0.0, |next| {
            let turn = flat_direction(corner - body.position).zip(flat_direction(next - corner));
            let carried = top_speed * turn.map_or(1.0, |(before, after)| before.dot(&after).max(0.0).powi(2));
            let can_stop_from =
                if points.next().is_none() { (1.6 * braking * flat(next - corner).norm()).sqrt() } else { top_speed };
            carried.min(can_stop_from).max(0.8)
        });
        steer(body, corner, top_speed, arrival_speed, braking)
    }
}
