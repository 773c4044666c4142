//! Finds the ground under one foot, and the height at which the foot is to be.

use crate::{
    math::{DOWN, UP, Vec3, easing, flat, forward},
    sim::{
        clips::{CLEARANCE, FootStep, Print, STEEPNESS, Sole},
        collision::Solids,
        motor::Body,
    },
    spring::Spring,
};
use serde::{Deserialize, Serialize};

/// How far above or below the body a foot looks for ground.
pub(super) const REACH: f32 = 0.45;
/// How far the toes reach beyond the ball of the foot, in lengths of the foot.
const OVERHANG: f32 = 0.5;
/// After this many seconds a planted foot looks at its ground again.
const SUREST: f32 = 0.7;
/// The seconds that a foot takes to come down flat from its heel.
const ROLLING: f32 = 0.09;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Placement {
    /// The height of the ground that it goes by, and the turn from level to that ground.
    pub ground: f32,
    pub slope: Vec3,
    /// How far it has come down flat, from 0 to 1.
    pub flatness: f32,
    /// Its height above the ground.
    lift: f32,
    /// How far it still is from the stride's print, after a landing.
    slip: Spring,
    foothold: Option<Foothold>,
}

/// What a foot has found at a print.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Foothold {
    asked: Vec3,
    /// Clear of walls, and at the height of the ground.
    point: Vec3,
    normal: Vec3,
    age: f32,
}

impl Placement {
    /// A foot that is some way above the ground and from its print, as the body lands.
    pub fn landing(ground: f32, lift: f32, slip: Vec3) -> Self {
        Self { ground, lift, slip: Spring::at(flat(slip)), ..Self::default() }
    }

    pub fn carry(&mut self, rise: f32) {
        self.ground += rise;
        self.foothold.iter_mut().for_each(|foothold| foothold.point.y += rise);
    }

    /// The print to set the foot on. `height` is what the clips give it.
    pub fn settle(&mut self, sole: &Sole, step: &FootStep, height: f32, body: &Body, solids: Solids, dt: f32) -> Print {
        let is_planted = step.is_planted();
        self.flatness = (self.flatness + if is_planted { dt } else { -dt } / ROLLING).clamp(0.0, 1.0);
        // It is set down in the last few millimetres, not drawn to its place.
        if self.slip.follow(Vec3::zeros(), if is_planted { 70.0 } else { 24.0 }, dt).norm() < 0.004 {
            self.slip = Spring::default();
        }
        let least = step.print.point.y.max(CLEARANCE.min(4.0 * STEEPNESS * self.slip.value.norm()));
        // Ground that is above the body's has done some of the lifting.
        let swung = height - (self.ground - body.position.y).clamp(0.0, 0.7 * height.max(0.0));
        let lift = if is_planted { self.lift - (0.9 + 20.0 * self.lift) * dt } else { swung.min(self.lift + 4.0 * dt) };
        self.lift = lift.max(least);

        let ahead = forward(step.print.yaw) * sole.length;
        let Foothold { point, normal, .. } =
            self.find(flat(step.print.point) + self.slip.value, ahead, body, solids, dt);
        // A swinging foot rises early for a step ahead.
        let soon = (!is_planted).then(|| ground_at(solids, body, point + ahead + flat(body.velocity) * 0.06));
        let ground =
            soon.flatten().filter(|(_, normal)| normal.y > 0.98).map_or(point.y, |(soon, _)| point.y.max(soon.y));
        self.ground +=
            (ground - self.ground) * easing(if is_planted || ground > self.ground { 50.0 } else { 22.0 }, dt);
        self.slope = self.slope.lerp(&UP.cross(&normal), easing(25.0, dt));
        Print { point: flat(point) + UP * (self.ground + self.lift), yaw: step.print.yaw }
    }

    /// A planted foot keeps what it has found, though the body may since have gone out of reach of that.
    fn find(&mut self, asked: Vec3, ahead: Vec3, body: &Body, solids: Solids, dt: f32) -> Foothold {
        // It follows a slope at once. Only steps are eased.
        if let Some(last) = self.foothold {
            self.ground -= (asked - last.asked).cap_magnitude(REACH).dot(&last.normal) / last.normal.y;
        }
        let known = self.foothold.filter(|known| known.asked == asked && known.age < SUREST);
        let found = known.unwrap_or_else(|| {
            let point = asked + out_of_wall(solids, body.position + UP * REACH, asked + ahead * OVERHANG);
            let (ground, normal) = ground_under(solids, body, point, ahead);
            Foothold { asked, point: point + UP * ground, normal, age: 0.0 }
        });
        *self.foothold.insert(Foothold { age: found.age + dt, ..found })
    }
}

/// What takes a toe back to the near side of a wall. It is along the wall's normal, so it does not follow the body.
fn out_of_wall(solids: Solids, knee: Vec3, toe: Vec3) -> Vec3 {
    let toe = flat(toe) + UP * knee.y;
    let wall = solids.between(knee, toe).filter(|wall| wall.normal.y.abs() < 0.3 && wall.depth.is_none());
    wall.map_or(Vec3::zeros(), |wall| flat(wall.normal) * (wall.point - toe).dot(&wall.normal))
}

/// The height under the ball of a foot that rests on its toe or its heel, whichever is higher, and the normal there.
fn ground_under(solids: Solids, body: &Body, ball: Vec3, ahead: Vec3) -> (f32, Vec3) {
    let at_ball = |(point, normal): (Vec3, Vec3)| (point.y - flat(ball - point).dot(&normal) / normal.y, normal);
    let toe = ground_at(solids, body, ball + ahead * 0.8 * OVERHANG).map(at_ball);
    let heel = ground_at(solids, body, ball - ahead).map(at_ball);
    toe.into_iter().chain(heel).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((body.position.y, UP))
}

fn ground_at(solids: Solids, body: &Body, point: Vec3) -> Option<(Vec3, Vec3)> {
    let hit = solids.ray(flat(point) + UP * (body.position.y + REACH), DOWN, 2.0 * REACH)?;
    (hit.normal.y > 0.5 && hit.depth.is_none()).then_some((hit.point, hit.normal))
}
