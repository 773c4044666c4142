//! A stagger under way.

use super::Stagger;
use crate::{
    math::{DOWN, UP, Vec3, flat, forward, yaw_of},
    sim::{
        character::Blow,
        clips::Performance,
        motor::{Body, Drive, Surroundings},
        moves::framework::{MoveMut, MoveRef, Progress, World},
    },
};
use serde::{Deserialize, Serialize};

/// No blow drives it further than this many times Knock Back.
const MOST_SHOVE: f32 = 2.0;
/// How fast it comes into line with the blow, in radians a second.
const TURNING: f32 = 14.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reeling {
    /// The whole way that it is driven.
    shove: Vec3,
    is_forward: bool,
    yaw: f32,
    held_for: f32,
    /// From 0 to 1.
    share: f32,
}

impl Reeling {
    pub(super) fn new(settings: &Stagger, blow: Blow, body: &Body) -> Self {
        let direction = direction_of(blow, body);
        let is_forward = direction.dot(&forward(body.yaw)) > 0.3;
        Self {
            shove: direction * *settings.knock_back * (blow.force / *settings.poise).min(MOST_SHOVE),
            is_forward,
            yaw: yaw_of(if is_forward { direction } else { -direction }),
            held_for: blow.hit_stop.clamp(0.0, 1.0),
            share: 0.0,
        }
    }

    pub(super) fn step(&mut self, me: MoveMut<Stagger>, world: &World, dt: f32) -> Progress {
        let gone = |share: f32| match &me.assets.reeling[usize::from(self.is_forward)] {
            Some(clip) if clip.stride() > 0.1 => flat(clip.root(share * clip.length)).norm() / clip.stride(),
            _ => 1.0 - (1.0 - share).powi(3),
        };
        let (held, before) = (self.held_for.min(dt), self.share);
        (self.held_for, self.share) = (self.held_for - held, (before + (dt - held) / *me.script.seconds).min(1.0));
        me.pawn.body.turn_toward(self.yaw, TURNING * dt);
        me.script.drive(&mut me.pawn.body, world.around, self.shove, gone(self.share) - gone(before), dt);
        if self.share < 1.0 { Progress::Going } else { Progress::Done }
    }

    pub(super) fn performance<'a>(&self, me: MoveRef<'a, Stagger>) -> Option<Performance<'a>> {
        let clip = me.assets.reeling[usize::from(self.is_forward)].as_ref().filter(|_| me.pawn.body.is_standing())?;
        Some(Performance::GroundedClip(clip, self.share * clip.length))
    }
}

/// A blow with no direction drives it backward.
pub(super) fn direction_of(blow: Blow, body: &Body) -> Vec3 {
    flat(blow.direction).try_normalize(1e-3).unwrap_or(-forward(body.yaw))
}

impl Stagger {
    /// Drives a body by a share of a shove.
    pub(super) fn drive(&self, body: &mut Body, around: Surroundings, shove: Vec3, share: f32, dt: f32) {
        let (offset, step) = (shove * share, *around.motor.step_height);
        let look_ahead = body.position + offset + shove.cap_magnitude(0.7 * *around.motor.radius);
        let is_at_brink =
            *self.holds_at_brinks && around.solids.ray(look_ahead + UP * step, DOWN, 3.0 * step).is_none();
        if body.is_standing() {
            body.velocity = if is_at_brink { Vec3::zeros() } else { offset / dt };
        }
        body.step(around, Drive::new(flat(body.velocity), None), dt);
    }
}
