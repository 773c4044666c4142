//! Raising a weapon, aiming it and firing it.

use super::{
    Weapon,
    shot::{Struck, leave_mark, scatter, shoot},
};
use crate::{
    engine::nodes::{set_world_frame, show},
    math::{Isometry, UP, Vec3, forward, left_of, pulse, smooth_progress},
    sim::{
        character::{Blow, Event, Look, Pawn, Press, Refused},
        clips::{Limb, Posed},
        collision::{Blocked, shapes::Hit},
        moves::framework::{Cue, Loader, Move, MoveMut, MoveRef, NoAction, Start, World},
    },
};
use fyrox::{core::rand::SeedableRng, scene::Scene};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// Seconds to bring a weapon up, to keep it up after a shot, and to show its flash.
const RAISING: f32 = 0.15;
const KEPT_UP: f32 = 1.2;
const FLASH: f32 = 0.05;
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
    /// Where the last shot hit the level, until its mark has been left.
    #[serde(skip)]
    mark: Option<Hit>,
}

impl Default for GunState {
    fn default() -> Self {
        Self {
            aim: 0.0,
            raised: 0.0,
            since_shot: f32::INFINITY,
            since_trigger: f32::INFINITY,
            random: None,
            mark: None,
        }
    }
}

impl GunState {
    /// How far the weapon is aimed, from 0 to 1.
    pub fn aim(&self) -> f32 {
        self.aim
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
    /// The arm that holds it.
    type Assets = Option<Limb>;
    type State = GunState;
    type Action = NoAction;

    fn load(&self, loader: &mut Loader) -> Option<Limb> {
        Some(loader.rig?.arms[1])
    }

    fn amend(&self, me: MoveMut<Self>, _: &World, _: f32) {
        let pawn = me.pawn;
        if pawn.commands.take(Press::Fire) | pawn.commands.take(Press::Move(Self::NAME)) {
            match pawn.veto_on(Self::NAME) {
                Some(cause) => pawn.events.push(Self::refusal_event(Refused::forbidden(Self::NAME, cause))),
                None => me.state.since_trigger = 0.0,
            }
        }
        if me.state.raised > 0.0 && pawn.is_alive() {
            (pawn.commands.facing, pawn.commands.strafes) = (Some(pawn.look.yaw), true);
        }
    }

    fn try_start(&self, _: MoveRef<Self>, _: Cue, _: &World) -> Start<NoAction> {
        Start::Pass
    }

    fn tick(&self, me: MoveMut<Self>, dt: f32) {
        let (state, is_free) = (me.state, is_free(me.pawn));
        let ease = |value: f32, on: bool| (value + if on { dt } else { -dt } / RAISING).clamp(0.0, 1.0);
        let aims = is_free && me.pawn.commands.aim;
        state.since_shot += dt;
        state.aim = ease(state.aim, aims);
        state.raised = ease(state.raised, aims || is_free && state.since_shot < KEPT_UP);
    }

    /// Brings both hands up before the chest, along the look.
    fn pose(&self, me: MoveRef<Self>, world: &World, posed: &mut Posed) {
        let Some(rig) = world.rig.filter(|_| me.state.raised > 0.0 && !is_first_person(me.pawn)) else { return };
        let (share, direction) = (smooth_progress(0.0, 1.0, me.state.raised), me.pawn.look.rotation() * Vec3::z());
        let [left, right] = rig.arms.map(|arm| posed.position(arm.upper));
        let is_armed = self.held_model.is_some();
        let [reach, apart] = if is_armed { [0.85, 0.0] } else { [0.55, 0.2] };
        let grip = right.lerp(&left, 0.25) + direction * reach * rig.arm_length();
        let holds = [grip + left_of(forward(me.pawn.look.yaw)) * (apart + 0.04) - UP * 0.03, grip];
        for ((arm, hold), kicked) in rig.arms.into_iter().zip(holds).zip([is_armed, true]) {
            let hold = hold - direction * (*self.kick * me.state.jolt(self)) * f32::from(kicked);
            posed.reach_freely(&rig.skeleton, arm, posed.tip(arm).lerp(&hold, share));
        }
    }

    /// A shot goes along the view as it is drawn, so it waits for the camera.
    fn late_tick(&self, me: MoveMut<Self>, world: &World, dt: f32) {
        let (state, pawn) = (me.state, me.pawn);
        let is_pulled = state.since_trigger <= TRIGGER_MEMORY;
        state.since_trigger += dt;
        if !(is_pulled && is_free(pawn) && *self.range > 0.0 && state.since_shot >= *self.interval - 1e-4) {
            return;
        }
        (state.since_shot, state.since_trigger, state.raised) = (0.0, f32::INFINITY, state.raised.max(0.6));
        pawn.events.push(Event::Fired);
        pawn.events.extend((*self.noise > 0.0).then_some(Event::MadeNoise(*self.noise)));
        let eyes = pawn.viewpoint.map_or(world.eyes(pawn.body.position), |viewpoint| viewpoint.eyes);
        let view =
            pawn.viewpoint.map_or(Isometry::from_parts(eyes.into(), pawn.look.rotation()), |viewpoint| viewpoint.frame);
        let random = state.random.get_or_insert_with(|| Pcg32::seed_from_u64(pawn.seed));
        let sight = (view.translation.vector, scatter(&view, *self.spread, random));
        match shoot(world.around.solids.blocking(Blocked::Shots), sight, eyes, *self.range, world.opponents(pawn)) {
            Some(Struck::Character(victim, point)) => {
                pawn.strike(victim, *self.damage, Blow::new(point, sight.1, *self.force))
            }
            Some(Struck::Level(hit)) => state.mark = Some(hit),
            None => {}
        }
    }

    fn show(&self, me: MoveMut<Self>, posed: &Posed, scene: &mut Scene) {
        let state = me.state;
        if let Some((hit, prefab)) = state.mark.take().zip(self.impact_mark.as_ref()) {
            leave_mark(scene, prefab, hit);
        }
        let graph = &mut scene.graph;
        self.flashes.iter().for_each(|&flash| show(graph, flash, state.since_shot < FLASH));
        let arm = me.assets.filter(|_| !is_first_person(me.pawn) && state.raised > 0.4);
        show(graph, *self.held_model, arm.is_some());
        if let Some(arm) = arm {
            let pitch = me.pawn.look.pitch + 2.5 * *self.kick * state.jolt(self) - (1.0 - state.raised);
            let grip = Isometry::from_parts(posed.tip(arm).into(), Look { pitch, ..me.pawn.look }.rotation());
            set_world_frame(graph, *self.held_model, &grip);
        }
    }
}
