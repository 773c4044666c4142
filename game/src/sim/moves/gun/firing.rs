//! Raising a weapon, aiming it and firing it.

use super::{
    Weapon,
    aiming::aim,
    shot::{Struck, scatter, shoot},
};
use crate::{
    math::{Isometry, pulse},
    sim::{
        character::{Blow, Event, Look, Pawn, Press, Refused},
        clips::Posed,
        collision::Blocked,
        moves::framework::{Cue, Move, MoveMut, MoveRef, NoAction, Passive, Start, World},
    },
};
use fyrox::core::rand::SeedableRng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// Seconds to bring a weapon up, and to keep it up after a shot.
const RAISING: f32 = 0.15;
const KEPT_UP: f32 = 1.2;
/// How long a press of the trigger waits for the weapon to be ready, in seconds.
const TRIGGER_MEMORY: f32 = 0.15;

/// How a weapon is being held.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct GunState {
    aim: f32,
    raised: f32,
    since_shot: f32,
    since_trigger: f32,
    random: Option<Pcg32>,
}

impl Default for GunState {
    fn default() -> Self {
        Self { aim: 0.0, raised: 0.0, since_shot: f32::INFINITY, since_trigger: f32::INFINITY, random: None }
    }
}

impl GunState {
    /// How far the weapon is aimed, from 0 to 1.
    pub fn aim(&self) -> f32 {
        self.aim
    }

    /// How far it is brought up, from 0 to 1.
    pub fn raised(&self) -> f32 {
        self.raised
    }

    /// The seconds since the last shot.
    pub fn since_shot(&self) -> f32 {
        self.since_shot
    }

    /// The share of the last shot's kick and recoil that shows now.
    pub fn jolt(&self, weapon: &Weapon) -> f32 {
        pulse(self.since_shot, (*weapon.interval / 6.0).min(0.08))
    }

    /// Another weapon has been drawn.
    pub(crate) fn forget_shot(&mut self) {
        self.since_shot = f32::INFINITY;
    }
}

fn is_free(pawn: &Pawn) -> bool {
    pawn.is_alive() && !pawn.is_busy() && pawn.veto_on(Weapon::NAME).is_none()
}

fn is_first_person(pawn: &Pawn) -> bool {
    pawn.viewpoint.is_some_and(|viewpoint| viewpoint.is_first_person)
}

impl Move for Weapon {
    const NAME: &'static str = "fire";
    type Assets = ();
    type State = GunState;
    type Action = NoAction;

    fn try_start(&self, _: MoveRef<Self>, _: Cue, _: &World) -> Start<NoAction> {
        Start::Pass
    }

    fn passive(&self) -> Option<&dyn Passive<Self>> {
        Some(self)
    }
}

impl Passive<Self> for Weapon {
    fn amend(&self, me: MoveMut<Self>, _: &World, _: f32) {
        let pawn = me.pawn;
        if pawn.commands.take(Press::Fire) | pawn.commands.take(Press::Move(Self::NAME)) {
            match pawn.veto_on(Self::NAME) {
                Some(cause) => {
                    pawn.events.push(Event::ActionRefused(Self::NAME, Refused::forbidden(Self::NAME, cause)))
                }
                None => me.state.since_trigger = 0.0,
            }
        }
        if me.state.raised > 0.0 && pawn.is_alive() {
            (pawn.commands.facing, pawn.commands.strafes) = (Some(pawn.look.yaw), true);
        }
    }

    fn after_step(&self, me: MoveMut<Self>, world: &World, dt: f32) {
        let (state, pawn) = (me.state, me.pawn);
        let ease = |value: f32, on: bool| (value + if on { dt } else { -dt } / RAISING).clamp(0.0, 1.0);
        let aims = is_free(pawn) && pawn.commands.aim;
        state.since_shot += dt;
        state.aim = ease(state.aim, aims);
        state.raised = ease(state.raised, aims || is_free(pawn) && state.since_shot < KEPT_UP);

        let is_pulled = state.since_trigger <= TRIGGER_MEMORY;
        state.since_trigger += dt;
        if !(is_pulled && is_free(pawn) && *self.range > 0.0 && state.since_shot >= *self.interval - 1e-4) {
            return;
        }
        let recoil = pawn.viewpoint.map_or(0.0, |_| self.recoil.to_radians() * state.jolt(self));
        (state.since_shot, state.since_trigger, state.raised) = (0.0, f32::INFINITY, state.raised.max(0.6));
        pawn.events.push(Event::Fired);
        pawn.events.extend((*self.noise > 0.0).then_some(Event::MadeNoise(*self.noise)));
        let eyes = pawn.viewpoint.map_or(world.eyes(pawn.body.position), |viewpoint| viewpoint.eyes);
        let camera = pawn.viewpoint.map_or(eyes, |viewpoint| viewpoint.frame.translation.vector);
        let view =
            Isometry::from_parts(camera.into(), Look { pitch: pawn.look.pitch + recoil, ..pawn.look }.rotation());
        let random = state.random.get_or_insert_with(|| Pcg32::seed_from_u64(pawn.seed));
        let sight = (view.translation.vector, scatter(&view, *self.spread, random));
        match shoot(world.around.solids.blocking(Blocked::Shots), sight, eyes, *self.range, world.opponents(pawn)) {
            Some(Struck::Character(victim, point)) => {
                pawn.strike(victim, *self.damage, Blow::new(point, sight.1, *self.force))
            }
            Some(Struck::Level(hit)) => pawn.events.push(Event::HitLevel(hit)),
            None => {}
        }
    }

    fn pose(&self, me: MoveRef<Self>, world: &World, posed: &mut Posed) {
        if let Some(rig) = world.rig.filter(|_| me.state.raised > 0.0 && !is_first_person(me.pawn)) {
            aim(me, rig, posed);
        }
    }
}
