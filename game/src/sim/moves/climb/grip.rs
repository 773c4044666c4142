//! What a hang and a ladder have in common: being drawn to a place before a face, and letting go of it.

use crate::{
    math::{UP, Vec3, easing, flat, flat_direction, turn_between, turned, yaw_of},
    sim::{
        character::{Commands, Pawn, Refused},
        collision::Motion,
        motor::{Body, Motor},
        moves::framework::World,
    },
    spring::Spring,
};
use serde::{Deserialize, Serialize};

/// How fast a body that has taken hold comes to its place, per second, and the most speed that it brings along.
const SETTLING: f32 = 15.0;
const FASTEST: f32 = 5.0;
/// The speed at which it pushes off, in metres a second.
const PUSH: f32 = 1.2;
/// A heading is toward a face if the cosine between them is more than this.
pub(crate) const SQUARE_ENOUGH: f32 = 0.62;

/// The reason for refusing a hold that another body has.
pub(crate) const OCCUPIED: &str = "occupied";

/// How far from a face the axis of a body is that holds on to it.
pub(crate) fn stand_off(motor: &Motor) -> f32 {
    *motor.radius + 0.03
}

/// The way that a character is held, unless it is only following a route.
pub(crate) fn heading(commands: &Commands) -> Option<Vec3> {
    let is_meant = commands.velocity.norm() > 0.3 && !is_astray(commands);
    flat_direction(commands.velocity).filter(|_| is_meant)
}

/// Whether it is on a route with no link to cross.
pub(super) fn is_astray(commands: &Commands) -> bool {
    commands.keeps_to_route && commands.bound_for.is_none()
}

/// Refuses a place that the body does not fit in, or cannot get to in a straight line.
pub(crate) fn check_room(from: Vec3, place: Vec3, world: &World) -> Result<(), Refused> {
    let (solids, capsule) = (world.around.solids, |feet| world.around.motor.capsule(feet).shrunk(0.01));
    let on_the_way =
        || solids.slide(capsule(from).shrunk(0.1), (place - from).try_normalize(1e-4)?, (place - from).norm());
    if let Some(other) = world.around.body_at(place) {
        return Err(Refused::by(world.name_of_body(&other), OCCUPIED, "is in the way"));
    }
    let (height, width) = (*world.around.motor.height, 2.0 * *world.around.motor.radius);
    solids.overlap(capsule(place)).or_else(on_the_way).map_or(Ok(()), |hit| {
        let rest = format_args!("leaves no room to hold on; the body needs {height:.2} by {width:.2} m");
        Err(Refused::by(world.name_of(&hit), "path_blocked", rest))
    })
}

/// A body's hold on a face.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Grip {
    /// How far the body still is from its place.
    offset: Spring,
    /// Seconds since it took hold.
    pub time: f32,
    was_crouching: bool,
    is_open: bool,
}

impl Grip {
    pub fn new(pawn: &Pawn, place: Vec3) -> Self {
        let offset = Spring { value: pawn.body.position - place, velocity: pawn.body.velocity.cap_magnitude(FASTEST) };
        Self { offset, time: 0.0, was_crouching: pawn.commands.crouch, is_open: false }
    }

    /// Crouch lets go as it is pressed, since it may have been held to get here.
    pub fn is_released(&mut self, commands: &Commands) -> bool {
        !std::mem::replace(&mut self.was_crouching, commands.crouch) && commands.crouch
            || self.is_open
            || is_astray(commands)
    }

    pub fn open(&mut self) {
        self.is_open = true;
    }

    /// Its place has moved at a stroke, and the body is to follow gently.
    pub fn absorb(&mut self, jump: Vec3) {
        self.offset.value -= jump;
    }

    pub fn carry(&mut self, motion: &Motion) {
        self.offset = Spring {
            value: turned(motion.turn) * self.offset.value,
            velocity: turned(motion.turn) * self.offset.velocity,
        };
    }

    /// Draws the body to its place before a face, and says whether it fits there.
    pub fn hold(&mut self, body: &mut Body, (place, normal): (Vec3, Vec3), world: &World, dt: f32) -> bool {
        self.time += dt;
        let into_face = self.offset.follow(Vec3::zeros(), SETTLING, dt).dot(&normal).min(0.0);
        let fits = |feet| world.around.solids.overlap(world.around.motor.capsule(feet).shrunk(0.02)).is_none();
        // It may swing under an overhang, but not into a wall, a floor or a corner that its place is clear of.
        if !fits(place + self.offset.value) {
            let was_outside = (body.position - place).dot(&normal) > -0.03;
            self.offset.value -= normal * into_face * f32::from(was_outside);
            if !fits(place + self.offset.value) {
                let nearer = (body.position - place) * (1.0 - easing(SETTLING, dt));
                // From under an overhang it comes out before it comes up.
                let level = flat(nearer) + UP * (body.position.y - place.y);
                let mut round = [0.0, 0.02, 0.05].into_iter().map(|out| nearer + normal * out).chain([level]);
                self.offset = Spring::at(round.find(|offset| fits(place + offset)).unwrap_or(nearer));
                if !fits(place) {
                    return false;
                }
            }
        }
        let wanted = place + self.offset.value - body.position;
        let allowed = world.around.offset_among_bodies(body.position, wanted);
        if allowed != wanted {
            let feet = Some(body.position + allowed).filter(|&feet| fits(feet)).unwrap_or(body.position);
            self.offset = Spring::at(feet - place);
        }
        let yaw = body.yaw + turn_between(body.yaw, yaw_of(-normal)) * easing(12.0, dt);
        body.climb(place + self.offset.value, turn_between(0.0, yaw), dt);
        true
    }
}

/// Drops away from a face.
pub(crate) fn let_go(body: &mut Body, normal: Vec3) {
    body.release(normal * PUSH);
}
