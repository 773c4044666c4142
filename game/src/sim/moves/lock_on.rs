//! Keeping the body and the view on one opponent.

use crate::{
    math::{UP, Vec3, easing, flat, flat_direction, turn_between, yaw_of},
    settings::prelude::*,
    sim::{
        Id,
        character::{Event, Look, Pawn, Press, Refused, Target},
        moves::framework::{Cue, Move, MoveMut, MoveRef, NoAction, Passive, Start, World},
    },
};
use serde::{Deserialize, Serialize};
use std::f32::consts::FRAC_PI_2;

/// A lock is kept to this multiple of its range, and through this many seconds out of sight.
const KEPT_TO: f32 = 1.25;
const LONGEST_HIDING: f32 = 2.0;
/// A flick of the look control is forgotten at this rate, per second. After a switch it is ignored for this many seconds.
const FLICK_DECAY: f32 = 6.0;
const SWITCH_PAUSE: f32 = 0.35;
/// The view is on this share of the target's height.
const CHEST: f32 = 0.7;
/// Unless it aims, a camera behind it looks no further down or up than this, in radians, which keeps both in view.
const PITCHES: [f32; 2] = [-0.6, 0.2];

settings! {
    /// Lets a character lock on to the nearest opponent ahead. It then strafes round that one, and its view keeps both in sight.
    pub struct LockOn("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7d3") {
        /// Clear this to switch the move off.
        enabled: bool = true,
        /// How far off an opponent may be, in metres. The lock is lost at 1.25 times this.
        #[reflect(min_value = 1.0, max_value = 1000.0, step = 0.5)]
        range: f32 = 15.0,
        /// How quickly the view follows, per second.
        #[reflect(min_value = 0.5, max_value = 100.0, step = 0.5)]
        follow_rate: f32 = 10.0,
        /// A quick turn of the look control by this many degrees switches to the next opponent on that side.
        #[reflect(min_value = 1.0, max_value = 180.0, step = 1.0)]
        switch_angle: f32 = 12.0,
    }
}

/// A lock that is held.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lock {
    /// Whom it is on.
    pub target: Id,
    /// The view as it was left in the last step.
    look: Look,
    /// How far to the left the look control has lately turned, in radians.
    flick: f32,
    pause: f32,
    hidden_for: f32,
}

impl Move for LockOn {
    const NAME: &'static str = "lock_on";
    type Assets = ();
    type State = Option<Lock>;
    type Action = NoAction;

    fn is_enabled(&self) -> bool {
        *self.enabled
    }

    fn try_start(&self, _: MoveRef<Self>, _: Cue, _: &World) -> Start<NoAction> {
        Start::Pass
    }

    fn passive(&self) -> Option<&dyn Passive<Self>> {
        Some(self)
    }
}

impl Passive<Self> for LockOn {
    fn amend(&self, me: MoveMut<Self>, world: &World, dt: f32) {
        let (state, pawn) = (me.state, me.pawn);
        if pawn.commands.take(Press::Move(Self::NAME)) && state.take().is_none() {
            match self.lock(pawn, world) {
                Ok(lock) => *state = Some(lock),
                Err(refused) => pawn.events.push(Event::ActionRefused(Self::NAME, refused)),
            }
        }
        let Some(mut lock) = state.take() else { return };
        let Some(target) = self.keep(&mut lock, pawn, world, dt) else { return };
        // It leads by as much as it would trail, so that a shot hits while either of them circles.
        let share = easing(*self.follow_rate, dt);
        let lead = (flat(target.velocity - pawn.body.velocity) * dt / share)
            .cap_magnitude(0.5 * (target.feet - pawn.body.position).norm());
        let wanted = look_at(&Target { feet: target.feet + lead, ..target }, pawn, world);
        lock.look.yaw = turn_between(0.0, lock.look.yaw + turn_between(lock.look.yaw, wanted.yaw) * share);
        lock.look.pitch += (wanted.pitch - lock.look.pitch) * share;
        (pawn.look, *state) = (lock.look, Some(Lock { target: target.node, ..lock }));
        (pawn.commands.target, pawn.commands.strafes) = (Some(target.node), true);
        pawn.commands.facing = flat_direction(target.feet - pawn.body.position).map(yaw_of);
    }
}

impl LockOn {
    fn lock(&self, pawn: &Pawn, world: &World) -> Result<Lock, Refused> {
        if let Some(cause) = pawn.veto_on(Self::NAME) {
            return Err(Refused::forbidden(Self::NAME, cause));
        }
        let nobody = || Refused::new("no_target", format!("No opponent is in sight within {:.1} m ahead", *self.range));
        let target = self.nearest_ahead(pawn, world).ok_or_else(nobody)?.node;
        Ok(Lock { target, look: pawn.look, flick: 0.0, pause: SWITCH_PAUSE, hidden_for: 0.0 })
    }

    /// Whom the lock is on now. It passes from one who dies to the next.
    fn keep(&self, lock: &mut Lock, pawn: &Pawn, world: &World, dt: f32) -> Option<Target> {
        (pawn.is_alive() && pawn.veto_on(Self::NAME).is_none()).then_some(())?;
        let Some(target) = world.target(lock.target).filter(|target| pawn.can_hurt(target)) else {
            return self.nearest_ahead(pawn, world);
        };
        lock.pause = (lock.pause - dt).max(0.0);
        lock.flick = lock.flick * (1.0 - easing(FLICK_DECAY, dt)) + turn_between(lock.look.yaw, pawn.look.yaw);
        lock.flick = if lock.pause > 0.0 { 0.0 } else { lock.flick };
        if lock.flick.abs() > self.switch_angle.to_radians() {
            let (bearing, side) = (yaw_of(target.feet - pawn.body.position), lock.flick.signum());
            let turn = |other: &Target| side * turn_between(bearing, yaw_of(other.feet - pawn.body.position));
            lock.pause = SWITCH_PAUSE;
            let next = self.best(pawn, world, |other| Some(turn(other)).filter(|&turn| turn > 0.0 && turn < 2.0));
            if next.is_some() {
                return next;
            }
        }
        lock.hidden_for = if world.has_line_of_sight(pawn, &target) { 0.0 } else { lock.hidden_for + dt };
        let is_near = (target.feet - pawn.body.position).norm() <= KEPT_TO * *self.range;
        (is_near && lock.hidden_for < LONGEST_HIDING).then_some(target)
    }

    fn nearest_ahead(&self, pawn: &Pawn, world: &World) -> Option<Target> {
        self.best(pawn, world, |other| {
            let offset = other.feet - pawn.body.position;
            (turn_between(pawn.look.yaw, yaw_of(offset)).abs() < FRAC_PI_2).then(|| offset.norm())
        })
    }

    /// The opponent in range and in sight that has the lowest cost.
    fn best(&self, pawn: &Pawn, world: &World, cost: impl Fn(&Target) -> Option<f32>) -> Option<Target> {
        let near = world.opponents(pawn).filter(|other| (other.feet - pawn.body.position).norm() <= *self.range);
        let seen = near
            .filter_map(|other| Some((other, cost(other)?)))
            .filter(|(other, _)| world.has_line_of_sight(pawn, other));
        seen.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(other, _)| *other)
    }
}

/// The look that puts the middle of the view on a target's chest. A camera over the shoulder then has the player to one side.
fn look_at(target: &Target, pawn: &Pawn, world: &World) -> Look {
    let (eyes, chest) =
        (pawn.viewpoint.map_or(world.eyes_of(pawn), |view| view.eyes), target.feet + UP * CHEST * target.height);
    let Some(view) = pawn.viewpoint.filter(|view| !view.is_first_person) else { return Look::along(chest - eyes) };
    let (boom, along) = (view.frame.translation.vector - eyes, view.frame.rotation * Vec3::z());
    let beside = (boom - along * boom.dot(&along)).cap_magnitude(0.5 * flat(chest - eyes).norm());
    let look = Look::along(chest - eyes - beside);
    if pawn.commands.aim { look } else { Look { pitch: look.pitch.clamp(PITCHES[0], PITCHES[1]), ..look } }
}
