//! Raising a weapon, aiming it, firing it and reloading it.

use super::{
    GunState, Weapon,
    aiming::{GunGrips, pose},
};
use crate::{
    math::{Isometry, Vec3},
    sim::{
        character::{Event, Look, Pawn, Press, Refused, Shot},
        clips::Posed,
        moves::framework::{Cue, Loader, Move, MoveMut, MoveRef, NoAction, Passive, Start, World},
    },
};
use fyrox::core::rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use std::f32::consts::TAU;

/// Seconds to bring a weapon up, and to keep it up after a shot.
const RAISING: f32 = 0.15;
const KEPT_UP: f32 = 1.2;
/// How long a press of the trigger waits for the weapon to be ready, in seconds.
const TRIGGER_MEMORY: f32 = 0.15;

fn is_free(pawn: &Pawn) -> bool {
    pawn.is_alive() && !pawn.is_busy() && !pawn.commands.block && pawn.veto_on(Weapon::NAME).is_none()
}

impl Move for Weapon {
    const NAME: &'static str = "fire";
    /// For each prefab of the Arsenal, if it is a gun.
    type Assets = Vec<Option<GunGrips>>;
    type State = GunState;
    type Action = NoAction;

    fn load(&self, loader: &mut Loader) -> Self::Assets {
        loader
            .weapons
            .iter()
            .map(|prefab| prefab.script::<Self>().map(|_| GunGrips { second: prefab.second_grip }))
            .collect()
    }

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
        if pawn.commands.take(Press::Reload) {
            self.begin_reload(me.state, pawn);
        }
        if me.state.raised > 0.0 && pawn.is_alive() {
            (pawn.commands.facing, pawn.commands.strafes) = (Some(pawn.look.yaw), true);
        }
    }

    fn after_step(&self, me: MoveMut<Self>, world: &World, dt: f32) {
        let (state, pawn) = (me.state, me.pawn);
        let ease = |value: f32, on: bool| (value + if on { dt } else { -dt } / RAISING).clamp(0.0, 1.0);
        if let Some(share) = state.reloading.as_mut().filter(|_| is_free(pawn)) {
            *share += dt / *self.reload_time;
        }
        if state.reloading.take_if(|share| *share >= 1.0).is_some() {
            state.spent().reload(self);
        }
        let holds_a_blade = pawn.weapon().is_some() && *self.range == 0.0;
        let is_ready = is_free(pawn) && state.reloading.is_none() && !holds_a_blade;
        let aims = is_ready && pawn.commands.aim;
        state.since_shot += dt;
        state.aim = ease(state.aim, aims);
        state.raised = ease(state.raised, aims || is_ready && state.since_shot < KEPT_UP);
        state.steadied = ease(state.steadied, is_free(pawn) && pawn.weapon().is_some());

        let is_pulled = state.since_trigger <= TRIGGER_MEMORY;
        state.since_trigger += dt;
        if is_pulled && is_ready && *self.range > 0.0 && state.since_shot >= *self.interval - 1e-4 {
            state.since_trigger = f32::INFINITY;
            if state.spent().left(self, None).is_none_or(|left| left.loaded > 0) {
                self.fire(state, pawn, world);
            } else if !self.begin_reload(state, pawn) {
                pawn.events
                    .push(Event::ActionRefused(Self::NAME, Refused::new("empty", "The weapon has no rounds left")));
            }
        }
        let reloading = state.reloading;
        state.ammunition = (*self.magazine > 0).then(|| state.spent().left(self, reloading)).flatten();
    }

    fn pose(&self, me: MoveRef<Self>, world: &World, posed: &mut Posed) {
        let is_in_a_holder = me.pawn.weapon().is_none() && me.pawn.viewpoint.is_some_and(|view| view.is_first_person);
        if let Some(rig) = world.rig.filter(|rig| !is_in_a_holder && !rig.is_creature()) {
            let grips = me.pawn.weapon().and_then(|place| *me.assets.get(place)?);
            pose((me.script, me.state, grips), me.pawn, rig, posed);
        }
    }
}

impl Weapon {
    /// Says whether it did.
    fn begin_reload(&self, state: &mut GunState, pawn: &mut Pawn) -> bool {
        let begins = pawn.is_alive() && state.reloading.is_none() && state.spent().refill(self) > 0;
        if begins {
            state.reloading = Some(0.0);
            pawn.events.push(Event::Reloading);
        }
        begins
    }

    /// From a camera behind the shooter, what is behind the shooter is passed over.
    fn fire(&self, state: &mut GunState, pawn: &mut Pawn, world: &World) {
        let recoil = pawn.viewpoint.map_or(0.0, |_| self.recoil.to_radians() * state.jolt(self));
        (state.since_shot, state.raised) = (0.0, state.raised.max(0.6));
        state.spent().of_magazine += u32::from(*self.magazine > 0);
        pawn.events.push(Event::Fired);
        pawn.events.extend((*self.noise > 0.0).then_some(Event::MadeNoise(*self.noise)));
        let eyes = pawn.viewpoint.map_or(world.eyes_of(pawn), |viewpoint| viewpoint.eyes);
        let camera = pawn.viewpoint.map_or(eyes, |viewpoint| viewpoint.frame.translation.vector);
        let view =
            Isometry::from_parts(camera.into(), Look { pitch: pawn.look.pitch + recoil, ..pawn.look }.rotation());
        let random = state.random.get_or_insert_with(|| Pcg32::seed_from_u64(pawn.seed));
        let direction = scatter(&view, *self.spread, random);
        let origin = camera + direction * (eyes - camera).dot(&direction).max(0.0);
        let mut shot = Shot::new(origin, direction, *self.range, *self.damage);
        shot.eyes = Some(eyes).filter(|&eyes| eyes != origin);
        shot.zones = self.hits_zones.then_some([*self.head_damage, *self.limb_damage]);
        (shot.speed, shot.gravity) = (*self.projectile_speed, *self.projectile_gravity);
        (shot.force, shot.blast_radius) = (*self.force, *self.blast_radius);
        pawn.shoot(shot.drawn_as(*self.tracer, (*self.projectile_model).clone()));
    }
}

/// A direction within `spread` degrees of a view's centre.
fn scatter(view: &Isometry, spread: f32, random: &mut impl Rng) -> Vec3 {
    let (off, round) = (spread.to_radians() * random.gen_range(0.0f32..1.0).sqrt(), random.gen_range(0.0..TAU));
    view.rotation * Vec3::new(libm::sinf(off) * libm::cosf(round), libm::sinf(off) * libm::sinf(round), libm::cosf(off))
}
