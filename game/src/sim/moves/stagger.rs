//! How a character takes a blow: it leans with a light one, and is driven back by a heavy one.

use crate::{
    math::{DOWN, Quat, UP, Vec3, flat, forward, pulse, yaw_of},
    settings::prelude::*,
    sim::{
        character::{Blow, Pawn, Press},
        clips::{Clip, Performance, Posed},
        motor::Drive,
        moves::framework::{Action, Cue, Loader, Move, MoveMut, MoveRef, Passive, Progress, Start, World},
    },
};
use serde::{Deserialize, Serialize};

/// No blow drives it further than this many times Knock Back.
const MOST_SHOVE: f32 = 2.0;
/// How fast it comes into line with the blow, in radians a second.
const TURNING: f32 = 14.0;
/// How far the flinch clip throws the chest back, in radians, and when it is furthest.
const FLINCH_LEAN: f32 = 0.36;
const FLINCH_PEAK: f32 = 0.07;
const FLINCH_SECONDS: f32 = 0.6;

settings! {
    /// Lets blows move a character. One with less force than its poise makes it flinch away. Any other ends what it is doing
    /// on the ground, and drives it back.
    pub struct Stagger("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7a0") {
        /// Clear this, and no blow moves it.
        enabled: bool = true,
        /// The least force that staggers it.
        #[reflect(min_value = 1.0, max_value = 10000.0, step = 1.0)]
        poise: f32 = 30.0,
        /// How far a blow of just that force drives it, in metres. A harder one drives it up to twice as far.
        #[reflect(min_value = 0.0, max_value = 4.0, step = 0.1)]
        knock_back: f32 = 1.0,
        /// How long a stagger takes, in seconds.
        #[reflect(min_value = 0.3, max_value = 5.0, step = 0.05)]
        seconds: f32 = 0.8,
        /// For how many seconds after that it cannot be staggered again.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
        steady_for: f32 = 1.2,
        /// It is not driven over the edge of a drop.
        holds_at_brinks: bool = false,
        /// The clip for a blow from the front. Its root motion gives the rhythm. Without it the character only slides.
        back_clip: String = "stagger_back".into(),
        /// The clip for a blow from behind.
        forward_clip: String = "stagger_forward".into(),
    }
}

/// What is left of the last blow.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Balance {
    steady_for: f32,
    /// The direction of a blow that it flinches from, and the seconds since.
    flinch: Option<(Vec3, f32)>,
}

/// A stagger under way.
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

impl Stagger {
    fn felling_blow(&self, state: &Balance, pawn: &Pawn, world: &World) -> Option<Blow> {
        let blow = pawn.blow.filter(|blow| blow.force >= *self.poise && state.steady_for <= 0.0)?;
        let can_reel = pawn.is_alive() && pawn.body.is_standing() && pawn.veto_on(Self::NAME).is_none();
        (can_reel && !pawn.body.is_kept_low(world.around)).then_some(blow)
    }
}

impl Move for Stagger {
    const NAME: &'static str = "stagger";
    /// Backward, and forward.
    type Assets = [Option<Clip>; 2];
    type State = Balance;
    type Action = Reeling;

    fn is_enabled(&self) -> bool {
        *self.enabled
    }

    fn load(&self, loader: &mut Loader) -> Self::Assets {
        [&self.back_clip, &self.forward_clip].map(|name| loader.optional_clip(name))
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, world: &World) -> Start<Reeling> {
        let Some(blow) = self.felling_blow(me.state, me.pawn, world).filter(|_| cue.asks_for::<Self>()) else {
            return Start::Pass;
        };
        let ahead = forward(me.pawn.body.yaw);
        let direction = flat(blow.direction).try_normalize(1e-3).unwrap_or(-ahead);
        let is_forward = direction.dot(&ahead) > 0.3;
        Start::Begin(Reeling {
            shove: direction * *self.knock_back * (blow.force / *self.poise).min(MOST_SHOVE),
            is_forward,
            yaw: yaw_of(if is_forward { direction } else { -direction }),
            held_for: blow.hit_stop.clamp(0.0, 1.0),
            share: 0.0,
        })
    }

    fn passive(&self) -> Option<&dyn Passive<Self>> {
        Some(self)
    }
}

impl Passive<Self> for Stagger {
    fn amend(&self, me: MoveMut<Self>, world: &World, dt: f32) {
        let (state, pawn) = (me.state, me.pawn);
        state.steady_for = if me.is_running { self.steady_for.max(dt) } else { (state.steady_for - dt).max(0.0) };
        let earlier =
            state.flinch.map(|(direction, age)| (direction, age + dt)).filter(|(_, age)| *age < FLINCH_SECONDS);
        state.flinch = pawn.blow.map(|blow| (blow.direction, 0.0)).or(earlier);
        if self.felling_blow(state, pawn, world).is_some() {
            pawn.commands.presses.insert(0, Press::Move(Self::NAME));
        }
    }

    /// The flinch clip throws the chest straight back, so only the difference from that is added.
    fn pose(&self, me: MoveRef<Self>, world: &World, posed: &mut Posed) {
        if let Some(((direction, age), rig)) = me.state.flinch.zip(world.rig)
            && direction != Vec3::zeros()
            && me.pawn.is_alive()
            && !me.pawn.is_busy()
        {
            let lean = (direction + forward(me.pawn.body.yaw)) * FLINCH_LEAN * pulse(age, FLINCH_PEAK);
            posed.turn(&rig.skeleton, rig.spine, Quat::from_scaled_axis(UP.cross(&lean)));
        }
    }
}

impl Action<Stagger> for Reeling {
    fn step(&mut self, me: MoveMut<Stagger>, world: &World, dt: f32) -> Progress {
        let (body, around) = (&mut me.pawn.body, world.around);
        let gone = |share: f32| match &me.assets[usize::from(self.is_forward)] {
            Some(clip) if clip.stride() > 0.1 => flat(clip.root(share * clip.length)).norm() / clip.stride(),
            _ => 1.0 - (1.0 - share).powi(3),
        };
        let (held, before) = (self.held_for.min(dt), self.share);
        (self.held_for, self.share) = (self.held_for - held, (before + (dt - held) / *me.script.seconds).min(1.0));
        let offset = self.shove * (gone(self.share) - gone(before));
        let look_ahead = body.position + offset + self.shove.cap_magnitude(0.7 * *around.motor.radius);
        let step = *around.motor.step_height;
        let is_at_brink =
            *me.script.holds_at_brinks && around.solids.ray(look_ahead + UP * step, DOWN, 3.0 * step).is_none();
        if body.is_standing() {
            body.velocity = if is_at_brink { Vec3::zeros() } else { offset / dt };
        }
        body.turn_toward(self.yaw, TURNING * dt);
        body.step(around, Drive::new(flat(body.velocity), None), dt);
        if self.share < 1.0 { Progress::Going } else { Progress::Done }
    }

    fn performance<'a>(&'a self, me: MoveRef<'a, Stagger>) -> Option<Performance<'a>> {
        let clip = me.assets[usize::from(self.is_forward)].as_ref().filter(|_| me.pawn.body.is_standing())?;
        Some(Performance::GroundedClip(clip, self.share * clip.length))
    }
}
