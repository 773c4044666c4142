//! The run and the jump that bring one who is on a route to a hold.

use crate::{
    math::{DOWN, UP, Vec3, flat, flat_direction, yaw_of},
    sim::{
        motor::{Body, Drive, Mode},
        moves::framework::{Progress, World},
    },
};
use serde::{Deserialize, Serialize};

/// It takes hold when it is this many metres from its place, and gives up after this many seconds.
const NEAR_ENOUGH: f32 = 0.3;
const LONGEST: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RunUp {
    elapsed: f32,
    pub has_jumped: bool,
}

impl RunUp {
    /// `place` is where the feet are to be, at that height or above it.
    pub fn step(&mut self, body: &mut Body, place: Vec3, world: &World, dt: f32) -> Progress {
        let (around, offset) = (world.around, flat(place - body.position));
        let (is_near, heading) = (offset.norm() < NEAR_ENOUGH, flat_direction(offset));
        if is_near && body.position.y > place.y - 0.01 {
            return Progress::Done;
        }
        let step = *around.motor.step_height;
        let ahead = body.position + heading.unwrap_or_default() * 0.1 + UP * step;
        let is_due = || is_near || around.solids.ray(ahead, DOWN, 2.0 * step).is_none();
        if !self.has_jumped && body.mode == Mode::Walking && is_due() {
            self.has_jumped = true;
            body.jump(around);
        }
        let velocity = (offset * 8.0).cap_magnitude(*around.motor.run_speed);
        body.step(around, Drive::new(velocity, heading.filter(|_| !is_near).map(yaw_of)), dt);
        self.elapsed += dt;
        if self.elapsed < LONGEST { Progress::Going } else { Progress::Failed }
    }

    /// How it goes and where it ends, if it gets there. `place` is given the height of the feet.
    pub fn rehearsed(mut body: Body, place: impl Fn(f32) -> Vec3, world: &World) -> Option<(Self, Vec3)> {
        let (mut own, world) = (Self::default(), &World { around: world.around.alone(), ..*world });
        loop {
            let place = place(body.position.y);
            match own.step(&mut body, place, world, 1.0 / 60.0) {
                Progress::Going => {}
                Progress::Done => return Some((own, body.position)),
                Progress::Failed => return None,
            }
        }
    }
}
