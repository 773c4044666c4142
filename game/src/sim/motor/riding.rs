//! What moving solids do to a body: they carry it, and push it.

use super::{
    Body, Mode, Surroundings,
    contacts::Contacts,
    escape, fall, ground,
    settings::{BRUSHING, SKIN},
};
use crate::{
    math::{UP, Vec3, flat, flat_direction, turn_between, turned},
    sim::{
        Id,
        collision::{Anchor, Motion, Neighbour, Solids},
    },
};

/// A loose body that goes faster than this, in metres a second, leaves whoever stands on it behind.
const FASTEST_LOOSE_FLOOR: f32 = 4.0;

impl Body {
    /// Moves with its floor, as far as that has moved since the last step, and returns the turn.
    pub(crate) fn ride(&mut self, solids: Solids, dt: f32) -> f32 {
        if self.mode == Mode::Falling {
            self.displace(self.carried * dt);
            return 0.0;
        }
        let Some(floor) = self.floor.as_mut().filter(|_| self.mode == Mode::Walking) else { return 0.0 };
        let Some(motion) = floor.follow(solids, self.position) else { return 0.0 };
        let offset = motion.apply(self.position) - self.position;
        let is_loose = solids.collider(floor.collider).is_some_and(|own| own.data.traits.dynamics.is_some());
        if is_loose && (flat(offset) + UP * offset.y.max(0.0)).norm() > FASTEST_LOOSE_FLOOR * dt {
            return 0.0;
        }
        self.carry(&motion, dt);
        motion.turn
    }

    /// Takes hold of the ground that it has been put on, so that this carries it from its very first step.
    pub(crate) fn find_floor(&mut self, around: Surroundings) {
        const NEAR: f32 = 0.02;
        if self.mode == Mode::Walking && self.floor.is_none() {
            let footing = ground::footing(self.at_own_height(around), self.position + UP * NEAR, 2.0 * NEAR);
            self.floor = footing.and_then(|footing| Anchor::on(around.solids, footing.collider));
        }
    }

    /// Nothing has carried it in this step, so it has no velocity from that to keep in the air.
    pub(crate) fn be_left_standing(&mut self) {
        if self.mode != Mode::Falling {
            self.carried = Vec3::zeros();
        }
    }

    /// Whether its floor or its hold is taking it along, or it has jumped from one that was.
    pub(crate) fn is_carried(&self) -> bool {
        self.carried != Vec3::zeros()
    }

    /// The velocity that it has from that.
    pub(crate) fn carried(&self) -> Vec3 {
        self.carried
    }

    /// Is put a little way off, and goes on as it was.
    pub(crate) fn shift(&mut self, offset: Vec3, turn: f32) {
        self.position += offset;
        self.support += offset.y;
        self.yaw = turn_between(0.0, self.yaw + turn);
        self.depenetration_target = None;
    }

    /// Takes back as much of being carried from a place as leads into solids that stand still, and that part of the
    /// velocity which it has from its carrier. It says whether there was any.
    pub(crate) fn stop_short(&mut self, around: Surroundings, from: Vec3) -> bool {
        let is_walking = self.mode == Mode::Walking;
        // A floor that lifts it into a ceiling is to squeeze it.
        let offset = if is_walking { flat(self.position - from) } else { self.position - from };
        if offset == Vec3::zeros() {
            return false;
        }
        // One who holds on, or is in a vault, does not fill its capsule.
        let slack = if is_walking || self.mode == Mode::Falling { 0.0 } else { *around.motor.radius / 3.0 };
        let mut trunk = self.capsule(around.motor).shrunk(slack);
        match self.mode {
            Mode::Walking => trunk.ends[0].y = trunk.ends[1].y.min(trunk.ends[0].y + *around.motor.step_height),
            // It is tucked, and its move minds its head.
            Mode::Flying => trunk.ends[1] = trunk.ends[0].lerp(&trunk.ends[1], 0.5),
            Mode::Falling | Mode::Climbing => {}
        }
        let sweep =
            |gone, direction, length| around.solids.slide_among_still(trunk.moved(gone - offset), direction * length);
        let slid = Contacts::default().slide(offset, sweep, |hit, _, _| {
            let normal = flat_direction(hit.normal).filter(|_| is_walking).unwrap_or(hit.normal);
            self.carried -= normal * self.carried.dot(&normal).min(0.0);
            normal
        });
        if slid.is_blocked {
            let excess = offset - slid.offset;
            self.position -= excess;
            self.support -= excess.y;
            // The way that was found out of an overlap starts somewhere else.
            self.depenetration_target = None;
        }
        slid.is_blocked
    }

    /// The collider that it stands on.
    pub(crate) fn floor(&self) -> Option<Id> {
        self.floor.filter(|_| self.mode == Mode::Walking).map(|floor| floor.collider)
    }

    /// Whether it stands on a collider of a rigid body.
    pub(crate) fn stands_on(&self, solids: Solids, body: Id) -> bool {
        self.floor().is_some_and(|floor| solids.collider(floor).is_some_and(|floor| floor.data.body == body))
    }

    /// Goes where moving solids push it, having been `carried` meanwhile. It returns the one that leaves it no room.
    pub(crate) fn yield_to_movers(&mut self, around: Surroundings, carried: Vec3) -> Option<Id> {
        // A shove would take it off the line that was found clear.
        if self.depenetration_target.is_some() {
            return None;
        }
        let (mut contacts, mut pusher) = (Contacts::default(), None);
        for shove in around.solids.shoves(self.capsule(around.motor), carried) {
            // A wall moves one who walks over the ground. So does the rim of a lift that rises past its floor.
            let is_passing = shove.is_rising && self.floor() != Some(shove.collider);
            contacts.is_level |=
                self.mode == Mode::Walking && flat(shove.normal).norm() > if is_passing { 0.1 } else { 0.7 };
            contacts.add(shove.normal, shove.depth + SKIN / 2.0);
            pusher = Some(shove.collider);
        }
        if let Some((pusher, offset)) = pusher.zip(contacts.solve(Vec3::zeros())) {
            let around = Surroundings { solids: around.solids.without(pusher), ..self.at_own_height(around) };
            self.be_pushed(around, offset, contacts.is_level);
        }
        let pusher = pusher.or(self.floor().filter(|_| carried != Vec3::zeros()));
        let is_free = !self.mode.is_on_a_path();
        pusher.filter(|_| is_free && escape::is_squeezed(self.at_own_height(around), self.position))
    }

    /// Gives way to bodies that have been moved into it, each by the offset that is its velocity.
    pub(crate) fn yield_to_bodies(&mut self, around: Surroundings, shoved: &[Neighbour]) {
        let (around, mut contacts) = (self.at_own_height(around), Contacts::level());
        for other in shoved.iter().filter(|_| self.depenetration_target.is_none()) {
            let normal = flat_direction(self.position - other.position).unwrap_or_default();
            let push = match other.gives_way {
                true => around.overlap_with(other, self.position).min(other.velocity.dot(&normal)),
                // It may come from above or from below.
                false => around.level_overlap_with(other, self.position).min(other.velocity.norm()),
            };
            if push > SKIN / 10.0 {
                contacts.add(normal, push);
            }
        }
        self.be_pushed(around, contacts.allow(Vec3::zeros()), true);
    }

    /// How far into any of some bodies it has come from a place and a height, beyond brushing them.
    pub(crate) fn depth_gained(
        &self,
        around: Surroundings,
        (from, height): (Vec3, f32),
        bodies: impl Iterator<Item = Neighbour>,
    ) -> f32 {
        let (now, before) = (self.at_own_height(around), Surroundings { height, ..around });
        let depths = bodies.filter_map(|other| {
            let depth = now.overlap_with(&other, self.position);
            (depth > before.overlap_with(&other, from)).then_some(depth - BRUSHING)
        });
        depths.fold(0.0, f32::max)
    }

    /// Goes into the bodies that keep it in a solid, or on a head.
    pub(crate) fn press_out(&mut self) {
        self.position += std::mem::take(&mut self.barred_stride);
    }

    /// Walks by an offset, whatever bodies are in the way.
    pub(crate) fn shoulder(&mut self, around: Surroundings, offset: Vec3) {
        self.be_pushed(self.at_own_height(around), offset, true);
    }

    /// Whether it stands, and not on the brink of anything.
    pub(crate) fn has_firm_footing(&self) -> bool {
        self.is_standing() && self.support - self.position.y < 0.01
    }

    /// Takes back as much of being moved from a place as has led into bodies that did not give way. What moved it then
    /// squeezes it out.
    pub(crate) fn stop_short_of_bodies(&mut self, around: Surroundings, from: Vec3) {
        let (around, offset) = (self.at_own_height(around), flat(self.position - from));
        let excesses = around.neighbours.iter().filter_map(|other| {
            let closing = flat_direction(other.position - self.position)?.dot(&offset);
            let excess = around.overlap_with(other, self.position) - BRUSHING;
            (closing > 0.0 && excess > SKIN / 10.0).then(|| excess / closing)
        });
        self.position -= offset * excesses.fold(0.0, f32::max).min(1.0);
    }

    /// Moves with something else, whatever is in the way. The next step frees it from that.
    pub fn carry(&mut self, motion: &Motion, dt: f32) {
        let offset = motion.apply(self.position) - self.position;
        self.carried = motion.velocity(self.position, self.carried, dt);
        self.position += offset;
        self.support += offset.y;
        self.yaw += motion.turn;
        self.velocity = turned(motion.turn) * self.velocity;
        self.depenetration_target =
            self.depenetration_target.map(|depenetration_target| motion.apply(depenetration_target));
    }

    /// Goes by an offset, as far as solids allow.
    fn be_pushed(&mut self, around: Surroundings, offset: Vec3, is_level: bool) {
        // Short strides follow stairs and ledges as a walk does.
        const STRIDE: f32 = 0.1;
        // Two that nearly face each other would throw it out sideways.
        const FURTHEST: f32 = 5.0;
        let strides = if offset.norm() < FURTHEST { (offset.norm() / STRIDE).ceil() } else { 0.0 };
        for _ in 0..strides as usize {
            match self.mode {
                Mode::Walking if is_level => _ = self.walk(around, offset / strides, &Contacts::level(), 0.0),
                Mode::Walking | Mode::Falling => {
                    let still = &mut Vec3::zeros();
                    self.displace(fall::fall(around, self.position, offset / strides, Contacts::default(), still));
                    self.support = self.support.max(self.position.y);
                }
                Mode::Flying | Mode::Climbing => {}
            }
        }
    }
}
