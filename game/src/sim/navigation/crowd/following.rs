//! How to steer along a route.

use crate::{
    math::{Vec3, flat, flat_direction},
    sim::{
        motor::{Body, Drive},
        navigation::{
            links::steer,
            mesh::{Spot, Surface},
            path::{Route, Step},
        },
    },
};

/// A corner this near is as good as turned.
const CORNER_REACHED: f32 = 0.15;

impl Route {
    /// Drops the corners that are turned, or that can be cut from here.
    pub(super) fn advance(&mut self, surface: &Surface, feet: Vec3, spot: Option<Spot>) {
        while let Some(&Step::Walk(corner)) = self.steps.front() {
            let Some(next) = self.points().nth(1) else { return };
            if flat(corner - feet).norm() > CORNER_REACHED && !spot.is_some_and(|spot| surface.is_straight(spot, next))
            {
                return;
            }
            self.steps.pop_front();
        }
    }

    /// Heads for the next point, slowing for a sharp turn there or for the end.
    pub(super) fn drive(&self, body: &Body, top_speed: f32, braking: f32) -> Drive {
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
