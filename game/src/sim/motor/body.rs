//! A body's state, and one step of its motion.

use super::{
    Mode, Motor, Surroundings,
    contacts::Contacts,
    escape::{self, Pressing},
    fall, ground, jump,
    settings::{BRUSHING, SKIN},
    walk::Walk,
};
use crate::{
    math::{DOWN, UP, Vec3, approach, flat, turn_between},
    sim::collision::{
        Anchor,
        shapes::{Capsule, Hit},
    },
};
use serde::{Deserialize, Serialize};

const TERMINAL_SPEED: f32 = 55.0;
/// The share of its height that a body takes up in a vault.
const TUCKED: f32 = 0.5;

/// What a body is asked to do for one step.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Drive {
    /// The level velocity to reach.
    pub velocity: Vec3,
    /// The yaw to turn toward.
    pub facing: Option<f32>,
    /// The height of a kerb ahead that it is to take as a step, or 0.
    pub kerb: f32,
}

impl Drive {
    /// A level velocity to reach, and perhaps a yaw to turn toward.
    pub fn new(velocity: Vec3, facing: Option<f32>) -> Self {
        Self { velocity, facing, kerb: 0.0 }
    }
}

/// Where a character is and how it is moving.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// Its feet.
    pub position: Vec3,
    /// Its velocity. On the ground it is level.
    pub velocity: Vec3,
    /// Its facing.
    pub yaw: f32,
    /// How it is moving.
    pub mode: Mode,
    /// Seconds since it left the ground.
    pub air_time: f32,
    /// The height of the point that it stands on. On the edge of a step this is above the feet.
    pub(super) support: f32,
    /// Whether it is in the air because the ground ran out.
    ran_off: bool,
    /// The free place that it is leaving an overlap for.
    #[serde(alias = "refuge")]
    pub(super) depenetration_target: Option<Vec3>,
    /// What it stands on.
    pub(super) floor: Option<Anchor>,
    /// The velocity of what last carried it, which it keeps in the air.
    pub(super) carried: Vec3,
    /// Its height, while that is less than its motor's.
    #[serde(default)]
    lowered: Option<f32>,
    /// What its position has lost to rounding. Far from the origin that would bend every run.
    #[serde(default)]
    remainder: Vec3,
    /// The stride out of a solid, or off a head, that other bodies have just kept it from.
    #[serde(default)]
    pub(super) barred_stride: Vec3,
    #[serde(default)]
    pressing: Pressing,
}

impl Body {
    /// A body at rest. Its first step finds out whether there is ground under it.
    pub fn at(position: Vec3, yaw: f32) -> Self {
        Self {
            position,
            velocity: Vec3::zeros(),
            yaw,
            mode: Mode::Walking,
            air_time: 0.0,
            support: position.y,
            ran_off: false,
            depenetration_target: None,
            floor: None,
            carried: Vec3::zeros(),
            lowered: None,
            remainder: Vec3::zeros(),
            barred_stride: Vec3::zeros(),
            pressing: Pressing::default(),
        }
    }

    /// The height of its capsule now.
    pub fn height(&self, motor: &Motor) -> f32 {
        self.lowered.map_or(*motor.height, |height| height.min(*motor.height))
    }

    /// Its capsule now.
    pub fn capsule(&self, motor: &Motor) -> Capsule {
        motor.capsule_of(self.position, self.height(motor))
    }

    /// Whether it is less than its full height.
    pub fn is_lowered(&self) -> bool {
        self.lowered.is_some()
    }

    /// What keeps it from rising to a height.
    pub fn roof(&self, around: Surroundings, height: f32) -> Option<Hit> {
        let (own, rise) = (self.capsule(around.motor), height.min(*around.motor.height) - self.height(around.motor));
        (rise > 0.0).then(|| around.solids.slide(Capsule::sphere(own.ends[1], own.radius - SKIN / 4.0), UP, rise))?
    }

    /// Whether it has no room to rise to its full height.
    pub(crate) fn is_kept_low(&self, around: Surroundings) -> bool {
        !self.has_room_to_rise(around, *around.motor.height)
    }

    fn has_room_to_rise(&self, around: Surroundings, height: f32) -> bool {
        if height.min(*around.motor.height) <= self.height(around.motor) {
            return true;
        }
        let (now, risen) =
            (self.at_own_height(around), Surroundings { height: height.min(*around.motor.height), ..around });
        let rises_into =
            |other| risen.overlap_with(other, self.position) > now.overlap_with(other, self.position).max(BRUSHING);
        self.roof(around, height).is_none() && !around.neighbours.iter().any(rises_into)
    }

    /// Takes a height, unless that is more than it has and there is no room. It says whether it did.
    pub fn resize(&mut self, around: Surroundings, height: f32) -> bool {
        let has_room = self.has_room_to_rise(around, height);
        if has_room {
            self.lowered = Some(height.max(2.0 * *around.motor.radius)).filter(|&height| height < *around.motor.height);
        }
        has_room
    }

    /// Takes a height that is less than its own, for which there is always room.
    pub(crate) fn lower_to(&mut self, height: f32) {
        self.lowered = Some(height);
    }

    /// Moves for `dt` seconds.
    pub fn step(&mut self, around: Surroundings, drive: Drive, dt: f32) {
        self.stay_tucked(around);
        let around = self.at_own_height(around);
        if let Some(facing) = drive.facing {
            self.turn_toward(facing, around.motor.turn_rate.to_radians() * dt);
        }
        if self.leave_overlap(around, dt) {
            return;
        }
        let motor = around.motor;
        let walking = self.mode == Mode::Walking;
        let acceleration = if walking { *motor.acceleration } else { *motor.air_acceleration };
        let before = flat(self.velocity);
        let after = approach(before, flat(drive.velocity), acceleration * dt);
        self.velocity = after + UP * self.velocity.y;
        // The mean of the two velocities makes the distance the same at every tick rate.
        let wanted = (before + after) / 2.0 * dt;
        if !walking {
            return self.fall(around, wanted, dt);
        }
        let achieved = self.walk_among(around, wanted, drive.kerb, dt);
        if (achieved - wanted).norm() > 1e-4 {
            self.velocity = (achieved / dt).cap_magnitude(after.norm()) + UP * self.velocity.y;
        }
    }

    /// Turns the short way toward a yaw, by at most `most`.
    pub fn turn_toward(&mut self, yaw: f32, most: f32) {
        self.yaw = turn_between(0.0, self.yaw + turn_between(self.yaw, yaw).clamp(-most, most));
    }

    /// Leaves the ground at the speed that reaches the motor's jump height.
    pub fn jump(&mut self, around: Surroundings) {
        self.velocity.y = jump::take_off_speed(self.at_own_height(around), self.position, self.velocity);
        (self.mode, self.ran_off) = (Mode::Falling, false);
    }

    /// Adds to its velocity. If that takes it upward, it leaves the ground.
    pub fn add_velocity(&mut self, velocity: Vec3) {
        self.velocity += velocity;
        if self.mode == Mode::Walking && self.velocity.y > 0.0 {
            (self.mode, self.ran_off) = (Mode::Falling, false);
        }
    }

    /// Whether it has run off an edge so lately that it may still jump.
    pub fn may_jump_late(&self, motor: &Motor) -> bool {
        self.mode == Mode::Falling && self.ran_off && self.air_time < *motor.late_jump
    }

    /// Follows root motion along the ground, with collision on.
    pub fn follow(&mut self, around: Surroundings, toward: Vec3, yaw: f32, dt: f32) {
        self.velocity = self.walk_among(self.at_own_height(around), flat(toward - self.position), 0.0, dt) / dt;
        self.yaw = yaw;
    }

    /// Goes wherever root motion leads, with collision off.
    pub fn fly(&mut self, to: Vec3, yaw: f32, dt: f32) {
        *self = Self {
            velocity: (to - self.position) / dt,
            mode: Mode::Flying,
            carried: self.carried,
            ..Self::at(to, yaw)
        };
    }

    /// Goes where its hold on a ledge or a ladder puts it. Others meet it there, and the way is the caller's to check.
    pub fn climb(&mut self, to: Vec3, yaw: f32, dt: f32) {
        self.fly(to, yaw, dt);
        self.mode = Mode::Climbing;
    }

    /// Ends a flight or a climb: gravity and collision apply again.
    pub fn release(&mut self, velocity: Vec3) {
        *self = Self { velocity, mode: Mode::Falling, carried: self.carried, ..Self::at(self.position, self.yaw) };
    }

    /// Whether it is on the ground and free to start a move.
    pub fn is_standing(&self) -> bool {
        self.mode == Mode::Walking && self.depenetration_target.is_none()
    }

    /// The free place that it is leaving a solid for.
    pub(crate) fn way_out(&self) -> Option<Vec3> {
        self.depenetration_target
    }

    pub(super) fn at_own_height<'a>(&self, around: Surroundings<'a>) -> Surroundings<'a> {
        Surroundings { height: self.height(around.motor), ..around }
    }

    /// Walks as other bodies allow. At the brink of a long fall they can hold it back, but not turn it or
    /// push it. Lesser edges hold nobody, or a crowd on top of a crate would never get down.
    fn walk_among(&mut self, around: Surroundings, wanted: Vec3, kerb: f32, dt: f32) -> Vec3 {
        const LONG_FALL: f32 = 3.5;
        let (before, mut contacts) = (*self, around.contacts_on_foot(self.position, wanted, dt));
        let achieved = self.walk(around, wanted, &contacts, kerb);
        let is_perched = self.mode != Mode::Walking || self.support - self.position.y > 0.005;
        let ground = || around.solids.ray(self.position + UP * *around.motor.radius, DOWN, LONG_FALL);
        if !is_perched || contacts.allow(wanted) == wanted || ground().is_some() {
            return achieved;
        }
        *self = before;
        self.walk(around, wanted * contacts.share_allowed(wanted), &Contacts::level(), kerb)
    }

    /// Returns how much of the offset it made.
    pub(super) fn walk(&mut self, around: Surroundings, offset: Vec3, contacts: &Contacts, kerb: f32) -> Vec3 {
        let (achieved, footing) =
            Walk { around, feet: self.position, support: self.support, offset, contacts }.take(kerb);
        self.displace(achieved);
        match footing {
            Some(footing) => self.stand(around, footing),
            None => (self.mode, self.ran_off) = (Mode::Falling, true),
        }
        achieved
    }

    fn fall(&mut self, around: Surroundings, level: Vec3, dt: f32) {
        let rise = self.velocity.y;
        self.velocity.y = (rise - *around.motor.gravity * dt).max(-TERMINAL_SPEED);
        self.air_time += dt;
        let wanted = level + UP * (rise + self.velocity.y) / 2.0 * dt;
        let mut contacts = around.contacts_in_the_air(self.position, wanted, dt);
        let allowed = contacts.allow(wanted);
        if (flat(allowed) - level).norm() > 1e-4 {
            self.velocity = (flat(allowed) / dt).cap_magnitude(flat(self.velocity).norm()) + UP * self.velocity.y;
        }
        if (allowed.y - wanted.y).abs() > 1e-5 {
            self.velocity.y = allowed.y / dt;
            self.carried.y *= f32::from(self.carried.y * wanted.y < 0.0);
        }
        let achieved = fall::fall(around, self.position, wanted, contacts, &mut self.velocity);
        self.displace(achieved);
        if self.velocity.y <= 0.0
            && let Some(footing) = ground::settle(around, self.position, 0.02)
        {
            self.stand(around, footing);
        } else if allowed.y > wanted.y && (achieved + self.carried * dt).norm() < 1e-4 {
            // It has no room to slide off the head that it is on. It may jump from there, and meanwhile presses for room.
            (self.air_time, self.ran_off) = (0.0, true);
            self.barred_stride = around.stride_off_a_head(self.position, dt);
        }
    }

    pub(super) fn displace(&mut self, offset: Vec3) {
        let (start, exact) = (self.position, offset + self.remainder);
        self.position += exact;
        self.remainder = exact - (self.position - start);
    }

    fn stand(&mut self, around: Surroundings, footing: ground::Footing) {
        if self.mode != Mode::Walking || self.floor.is_none_or(|floor| floor.collider != footing.collider) {
            self.floor = Anchor::on(around.solids, footing.collider);
        }
        (self.position.y, self.remainder.y) = (footing.feet.y, 0.0);
        self.support = footing.support;
        self.velocity.y = 0.0;
        self.air_time = 0.0;
        self.mode = Mode::Walking;
    }

    /// One whose flight has just ended under a roof does not stand up into that.
    fn stay_tucked(&mut self, around: Surroundings) {
        let (motor, own) = (around.motor, self.height(around.motor));
        let tucked = (TUCKED * *motor.height).max(2.0 * *motor.radius);
        let has_room = |height: f32| {
            let ends = [tucked, height].map(|height| motor.capsule_of(self.position, height).ends[1]);
            around.solids.overlap(Capsule { ends, radius: *motor.radius - BRUSHING }).is_none()
        };
        if self.mode == Mode::Falling && self.air_time == 0.0 && tucked < own && !has_room(own) && has_room(tucked) {
            self.lower_to(tucked);
        }
    }

    /// Glides out of whatever the body is inside, and says whether that takes up this step.
    fn leave_overlap(&mut self, around: Surroundings, dt: f32) -> bool {
        let Some(depenetration_target) =
            self.depenetration_target.or_else(|| escape::depenetration_target(around, self.position, self.pressing))
        else {
            self.pressing = Pressing::default();
            return false;
        };
        let gap = (depenetration_target - self.position).norm();
        let reach = escape::SPEED * dt;
        let strides = [reach, reach.min(gap) / 2.0, reach.min(gap) / 8.0];
        let places = strides.map(|stride| approach(self.position, depenetration_target, stride));
        // Other bodies move in this step too. If they bar its way, it shoves them, and looks for another.
        let place =
            places.into_iter().find(|place| around.is_clear_of_bodies(self.position, place - self.position, 0.5));
        self.barred_stride = if place.is_none() { flat(places[1] - self.position) } else { Vec3::zeros() };
        if place.is_none() {
            self.pressing.note(depenetration_target - self.position, dt);
        }
        self.position = place.unwrap_or(self.position);
        self.support = self.support.max(self.position.y);
        let goes_on = place.is_some_and(|place| gap > reach || place != places[0]);
        self.depenetration_target = goes_on.then_some(depenetration_target);
        if gap > escape::SHALLOW {
            self.velocity = Vec3::zeros();
        }
        self.depenetration_target.is_some() || gap > escape::SHALLOW
    }
}
