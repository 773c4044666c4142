//! What moving things do to a character: they carry it, push it, knock it off a hold, or must stop for it.

use super::{Actor, state::Collision};
use crate::{
    math::{UP, Vec3, flat},
    sim::{
        character::{Event, Pawn, Roster},
        collision::{LooseBody, Push, Solids, shapes::Capsule},
        motor::{Body, Mode, Surroundings},
    },
};

/// How far a moving solid may cut into one who climbs, in metres, before it counts.
const GRAZE: f32 = 0.05;
/// A parent that takes a character further than this many metres at once has teleported it.
const FARTHEST_SHIFT: f32 = 1.0;
/// A loose body that comes at a character more slowly than this, in metres a second, is only leant on.
const SLOWEST_COLLISION: f32 = 0.2;
/// The share of its speed with which a body of no weight comes back from a character.
const RESTITUTION: f32 = 0.3;
const COLLISION_SECONDS: f32 = 0.25;

/// How moving solids leave a character too little room.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Crowding {
    Squeezed,
    /// The other may yet give way.
    PressedIntoAnother,
}

impl Actor {
    /// Catches up with all that has moved in this step.
    pub fn ride(&mut self, (solids, roster): (Solids, &Roster), dt: f32) {
        let (world, body) = (&self.config.world(solids, roster), &mut self.pawn.body);
        let (start, around) = (body.position, world.around);
        let turn = body.ride(around.solids, dt);
        body.stop_short(around, start);
        let ridden = body.position;
        if ridden != start || turn != 0.0 {
            self.stride.carry([start, ridden], turn);
        }
        self.pawn.events.extend(body.yield_to_movers(around, ridden - start).map(Event::Squeezed));
        let held = self.pawn.body.position;
        self.moves.ride(&mut self.pawn, world, dt);
        if ridden == start && self.pawn.body.position == held {
            self.pawn.body.be_left_standing();
        }
        if self.pawn.body.stop_short(around, held) {
            self.moves.interrupt(&mut self.pawn);
        }
        // A hold or a vault cannot give way, so whatever runs into the body ends it.
        let carried = self.pawn.body.position - start;
        if is_run_into(&self.pawn.body, around, carried) {
            self.moves.interrupt(&mut self.pawn);
            self.pawn.body.yield_to_movers(around, carried);
        }
        self.pawn.body.press_out();
        self.share.shoved = flat(self.pawn.body.position - start);
        self.share.has_followed_a_path = self.pawn.body.position != start && self.pawn.body.mode.is_on_a_path();
        self.carried.rise += ridden.y - start.y;
        self.turn_view(turn);
        // One who stands on its parent has been carried already.
        match self.parents_motion.take().filter(|_| !self.pawn.body.is_carried() && turn == 0.0) {
            Some((offset, turn)) if offset.norm() > FARTHEST_SHIFT => {
                self.teleport(self.pawn.body.position + offset, self.pawn.body.yaw + turn);
                self.turn_view(turn);
            }
            Some((offset, turn)) => self.shift(offset, turn),
            None => return,
        }
        // No body holds up a parent.
        (self.share.unshoved, self.share.has_followed_a_path) = (self.pawn.body.position, false);
    }

    /// Is put a little way off, and goes on as it was.
    pub fn shift(&mut self, offset: Vec3, turn: f32) {
        let start = self.pawn.body.position;
        self.pawn.body.shift(offset, turn);
        self.stride.carry([start, start + offset], turn);
        self.turn_view(turn);
    }

    /// What would come of solids that are taken to have moved.
    pub fn crowding(&self, others: &[Actor], ahead: Solids, dt: f32) -> Option<Crowding> {
        let around = Surroundings::new(&self.config.motor, ahead.blocking(self.config.blocked));
        let (mut body, start) = (self.ridden(ahead, dt), self.pawn.body.position);
        let ridden = body.position;
        if body.yield_to_movers(around, ridden - start).is_some() {
            return Some(Crowding::Squeezed);
        }
        let is_pressed = |other: &Actor| {
            other.as_neighbours(0).any(|own| {
                let overlap = |feet| around.overlap_with(&own, feet);
                // One who is carried along the ground shoves the other aside, but one who is carried down on it cannot.
                let sunk = || (ridden.y - start.y) - (other.ridden(ahead, dt).position.y - other.pawn.body.position.y);
                let is_near = flat(own.position - start).norm() < 2.0 * (own.radius + *around.motor.radius);
                is_near && overlap(start + body.position - ridden + UP * sunk()) > overlap(start).max(GRAZE / 2.0)
            })
        };
        let is_moved = body.position != ridden || ridden.y != start.y;
        (is_moved && others.iter().filter(|other| other.id() != self.id()).any(is_pressed))
            .then_some(Crowding::PressedIntoAnother)
    }

    /// Its body, where its floor would take that.
    fn ridden(&self, ahead: Solids, dt: f32) -> Body {
        let mut body = self.pawn.body;
        if body.mode == Mode::Walking {
            body.ride(ahead.blocking(self.config.blocked), dt);
        }
        body
    }

    /// Whether those would run into it in a vault, or carry it into something in one.
    pub fn would_be_struck_in_flight(&self, (ahead, roster): (Solids, &Roster), dt: f32) -> bool {
        if self.pawn.body.mode != Mode::Flying {
            return false;
        }
        let (world, start) = (self.config.world(ahead, roster), self.pawn.body.position);
        let (mut moves, mut pawn) = (self.moves.clone(), self.pawn.clone());
        moves.ride(&mut pawn, &world, dt);
        is_run_into(&pawn.body, world.around, pawn.body.position - start) || pawn.body.stop_short(world.around, start)
    }

    /// Takes its share of the momentum of each loose body that will run into it in this step. The engine's physics turns
    /// those back.
    pub fn meet_loose_bodies(&mut self, solids: Solids, moving: &[LooseBody], dt: f32) {
        self.collisions.iter_mut().for_each(|collision| collision.seconds -= dt);
        self.collisions.retain(|collision| collision.seconds > 0.0);
        let (body, motor) = (&mut self.pawn.body, &self.config.motor);
        if self.pawn.health == 0 || body.mode == Mode::Flying {
            return;
        }
        let (capsule, height) = (body.capsule(motor), body.height(motor));
        for loose in moving {
            let reach = (loose.velocity - body.velocity).norm() * dt + GRAZE;
            if (loose.middle - capsule.center()).norm() > loose.radius + height / 2.0 + reach {
                continue;
            }
            let Some(direction) = (body.velocity - loose.velocity).try_normalize(1e-4) else { continue };
            let Some(hit) = solids.blocking(self.config.blocked).slide_at_body(loose.id, capsule, direction, reach)
            else {
                continue;
            };
            let speed = loose.velocity_at(hit.point).dot(&hit.normal) - body.velocity.dot(&hit.normal).max(0.0);
            if speed < SLOWEST_COLLISION || body.floor() == Some(hit.collider) {
                continue;
            }
            let share = loose.mass / (loose.mass + *motor.mass);
            if self.collisions.iter().all(|collision| collision.body != loose.id) {
                body.velocity += flat(hit.normal) * speed * share * (1.0 + RESTITUTION);
            }
            let bounce = (RESTITUTION - share * (1.0 + RESTITUTION)).max(0.0);
            self.collisions.retain(|collision| collision.body != loose.id);
            self.collisions.push(Collision { body: loose.id, bounce, seconds: COLLISION_SECONDS });
        }
    }

    /// What it does in a step to a loose body that it walks into, or that runs into it.
    pub fn push(&self, solids: Solids, dt: f32) -> Option<Push> {
        let (Pawn { body, commands, .. }, motor) = (&self.pawn, &self.config.motor);
        let solids = solids.blocking(self.config.blocked).without(body.floor()?);
        let wanted = if self.pawn.is_busy() { Vec3::zeros() } else { commands.velocity };
        let is_able = self.is_active() && self.pawn.is_alive() && *motor.push_force > 0.0;
        is_able.then(|| Push::by(body.capsule(motor), wanted, *motor.push_force * dt, solids))?
    }
}

/// Whether something that moves has met a body that a hold or a vault has in hand.
fn is_run_into(body: &Body, around: Surroundings, carried: Vec3) -> bool {
    let capsule = body.capsule(around.motor);
    let [low, high] = capsule.ends;
    let filled = match body.mode {
        Mode::Climbing => capsule.shrunk(GRAZE),
        // Its legs are drawn up, and it may be about to land on what moves. It needs its full height, to stand up at the end.
        Mode::Flying => {
            let slack = capsule.radius / 3.0;
            Capsule { ends: [low.lerp(&high, 0.25), high + UP * slack], radius: capsule.radius - slack }
        }
        Mode::Walking | Mode::Falling => return false,
    };
    around.solids.shoves(filled, carried).next().is_some()
}
