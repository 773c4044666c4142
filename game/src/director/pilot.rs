//! What only a player has: a view, and a weapon to use along it.

use super::{
    actor::Actor,
    nodes::{set_world_frame, show},
};
use crate::{
    actor::{Blow, Event, Victim},
    animation::{Posed, Rig},
    math::{Frame, UP, Vec3, forward, frame_of, left_of, mix, smooth_progress, standing},
    physics::{SolidIndex, Solids},
    player::{Eye, Orbit, OrbitCamera, Player, View},
    weapon::{Carry, Handling, Holder, Struck, Sway, Weapon, WeaponSway, leave_mark, scatter, shoot},
};
use fyrox::{
    core::{pool::Handle, rand::SeedableRng},
    graph::SceneGraph,
    scene::{
        Scene,
        camera::{Camera, PerspectiveProjection, Projection},
        graph::Graph,
        node::Node,
    },
};
use rand_pcg::Pcg32;

/// Seconds to bring a weapon up, to keep it up after a shot, and to show its flash.
const RAISING: f32 = 0.15;
const KEPT_UP: f32 = 1.2;
const FLASH: f32 = 0.05;
/// How long a press of the trigger waits for the weapon to be ready, in seconds.
const TRIGGER_MEMORY: f32 = 0.15;
const FIRST_PERSON_NEAR_PLANE: f32 = 0.04;

#[derive(Clone, Debug)]
pub(super) struct Pilot {
    camera: Handle<Node>,
    lens: PerspectiveProjection,
    /// The character's own meshes, which would fill a first-person view.
    skin: Vec<Handle<Node>>,
    holders: Vec<Holder>,
    active: usize,
    held: Option<(WeaponSway, Option<Weapon>)>,
    first_person: bool,
    view: View,
    turned: [f32; 2],
    sway_strength: f32,
    /// How far the weapon is aimed, and how far a third-person body has it up, from 0 to 1.
    aim: f32,
    raised: f32,
    since_shot: f32,
    since_trigger: f32,
    /// The camera in the world.
    frame: Frame,
    orbit: Orbit,
    eye: Eye,
    sway: Sway,
    carry: Carry,
    random: Pcg32,
}

impl Pilot {
    pub fn new(graph: &Graph, body: Handle<Node>, camera: Handle<Node>, seed: u64) -> Self {
        let lens = match graph.try_get_of_type::<Camera>(camera).map(Camera::projection) {
            Ok(Projection::Perspective(lens)) => lens.clone(),
            _ => PerspectiveProjection::default(),
        };
        let is_skin = |(handle, node): &(Handle<Node>, &Node)| {
            node.is_mesh()
                && node.visibility()
                && graph.find_up(*handle, &mut |above| above.handle() == camera).is_none()
        };
        Self {
            camera,
            lens,
            skin: graph.traverse_iter(body).filter(is_skin).map(|(handle, _)| handle).collect(),
            holders: Holder::all_below(graph, camera),
            active: 0,
            held: None,
            first_person: false,
            view: View::default(),
            turned: [0.0; 2],
            sway_strength: 1.0,
            aim: 0.0,
            raised: 0.0,
            since_shot: f32::INFINITY,
            since_trigger: f32::INFINITY,
            frame: Frame::identity(),
            orbit: Orbit::default(),
            eye: Eye::default(),
            sway: Sway::default(),
            carry: Carry::default(),
            random: Pcg32::seed_from_u64(seed),
        }
    }

    pub fn read(&mut self, graph: &mut Graph, body: Handle<Node>) {
        let Some(player) = graph[body].try_get_script_mut::<Player>() else { return };
        let active = *player.weapon as usize % self.holders.len().max(1);
        if std::mem::replace(&mut self.active, active) != active {
            (self.carry, self.since_shot) = (Carry::drawn(), f32::INFINITY);
        }
        if std::mem::replace(&mut self.first_person, *player.first_person) != *player.first_person {
            self.cut();
        }
        (self.view, self.turned) = (player.view, std::mem::take(&mut player.turned));
        self.sway_strength = if player.sway_strength.is_nan() { 1.0 } else { player.sway_strength.clamp(0.0, 4.0) };
        self.held = self.holders.get(active).and_then(|holder| holder.settings(graph));
    }

    /// Forgets where the camera was, so that it does not glide from there.
    pub fn cut(&mut self) {
        (self.orbit, self.eye) = Default::default();
    }

    pub fn pull_trigger(&mut self) {
        self.since_trigger = 0.0;
    }

    /// The yaw that the body keeps whichever way it moves.
    pub fn facing(&self) -> Option<f32> {
        (self.first_person || self.raised > 0.0).then_some(self.view.yaw)
    }

    fn weapon(&self) -> Option<&Weapon> {
        self.held.as_ref()?.1.as_ref()
    }

    /// The last shot's kick in metres, and its recoil in radians, as they are now.
    fn jolt(&self) -> (f32, f32) {
        self.weapon().map_or((0.0, 0.0), |weapon| {
            let share = Carry::jolt(self.since_shot, *weapon.interval);
            (*weapon.kick * share, weapon.recoil.to_radians() * share)
        })
    }

    /// Brings both hands up before the chest, along the view.
    fn raise_arms(&self, rig: &Rig, posed: &mut Posed) {
        let (share, direction) = (smooth_progress(0.0, 1.0, self.raised), self.view.rotation() * Vec3::z());
        let [left, right] = rig.arms.map(|arm| posed.position(arm.upper));
        let length = rig.arm_length();
        let is_armed = self.weapon().is_some_and(|weapon| weapon.held_model.is_some());
        let [reach, apart] = if is_armed { [0.85, 0.0] } else { [0.55, 0.2] };
        let grip = right.lerp(&left, 0.25) + direction * reach * length;
        let holds = [grip + left_of(forward(self.view.yaw)) * (apart + 0.04) - UP * 0.03, grip];
        for ((arm, hold), kicked) in rig.arms.into_iter().zip(holds).zip([is_armed, true]) {
            let hold = hold - direction * self.jolt().0 * f32::from(kicked);
            posed.reach_freely(&rig.skeleton, arm, posed.tip(arm).lerp(&hold, share));
        }
    }
}

impl Actor {
    /// Aims the posed body and the camera.
    pub(super) fn take_aim(&mut self, solids: Solids, dt: f32) {
        let is_free = self.is_alive() && self.vault.is_none();
        let Some((pilot, (_, settings))) = self.pilot.as_mut().zip(self.blueprint.camera.as_ref()) else { return };
        let ease = |value: f32, on: bool| (value + if on { dt } else { -dt } / RAISING).clamp(0.0, 1.0);
        let aims = is_free && self.intent.aim && pilot.held.is_some();
        pilot.since_shot += dt;
        pilot.aim = ease(pilot.aim, aims);
        pilot.raised = ease(pilot.raised, aims || is_free && pilot.since_shot < KEPT_UP);
        let (rig, posed) = (self.blueprint.rig.as_ref(), &mut self.poser.posed);
        if let Some(rig) = rig.filter(|_| pilot.raised > 0.0 && !pilot.first_person) {
            pilot.raise_arms(rig, posed);
        }

        let (feet, motor) = (self.body.position, &self.blueprint.motor);
        let view = View { pitch: pilot.view.pitch + pilot.jolt().1, ..pilot.view };
        pilot.frame = if pilot.first_person {
            let head = rig.filter(|_| !is_free).map(|rig| posed.position(rig.head) + UP * 0.05);
            Frame::from_parts(
                pilot.eye.update(solids, eyes(feet, *motor.height, settings), head, dt).into(),
                view.rotation(),
            )
        } else {
            let hips = rig.filter(|_| self.vault.is_some()).map(|rig| posed.position(rig.hips));
            let middle = hips.unwrap_or_else(|| motor.capsule(feet).center());
            pilot.orbit.update(settings, solids, (feet, middle), view, pilot.aim, dt)
        };
    }

    /// Whether its trigger is pulled and its weapon can answer. An early press waits a little.
    pub(super) fn is_firing(&mut self, dt: f32) -> bool {
        let is_free = self.is_alive() && self.vault.is_none() && self.is_ready();
        let Some(pilot) = &mut self.pilot else { return false };
        let is_pulled = pilot.since_trigger <= TRIGGER_MEMORY;
        pilot.since_trigger += dt;
        is_free && is_pulled && pilot.weapon().is_some_and(|weapon| pilot.since_shot >= *weapon.interval - 1e-4)
    }

    pub(super) fn fire(&mut self, scene: &mut Scene, index: &SolidIndex, victims: &[Victim]) -> Option<Blow> {
        let (pilot, (_, settings)) = self.pilot.as_mut().zip(self.blueprint.camera.as_ref())?;
        let weapon = pilot.weapon()?.clone();
        (pilot.since_shot, pilot.since_trigger, pilot.raised) = (0.0, f32::INFINITY, pilot.raised.max(0.6));
        self.events.push(Event::Fired);
        let sight = (pilot.frame.translation.vector, scatter(&pilot.frame, *weapon.spread, &mut pilot.random));
        let eyes =
            if pilot.first_person { sight.0 } else { eyes(self.body.position, *self.blueprint.motor.height, settings) };
        let others = victims.iter().copied().filter(|victim| victim.node != self.node);
        match shoot(index.solids(&scene.graph), sight, eyes, *weapon.range, others)? {
            Struck::Character(victim) => Some(Blow { attacker: self.node, victim, amount: *weapon.damage }),
            Struck::Level(hit) => {
                leave_mark(scene, weapon.impact_mark.as_ref()?, hit);
                None
            }
        }
    }

    pub(super) fn write_view(&mut self, graph: &mut Graph, solids: &SolidIndex, dt: f32) {
        let lowered = !self.is_alive() || self.vault.is_some();
        let Some((pilot, (_, settings))) = self.pilot.as_mut().zip(self.blueprint.camera.as_ref()) else { return };
        // Its parents' global transforms still hold the last tick's body.
        let to_stale =
            frame_of(&graph[self.node].global_transform()) * standing(self.body.position, self.body.yaw).inverse();
        set_world_frame(graph, pilot.camera, &(to_stale * pilot.frame));

        let room =
            if pilot.first_person { Eye::room(solids.solids(graph), pilot.frame.translation.vector) } else { 1.0 };
        let mut lens = pilot.lens.clone();
        if pilot.first_person {
            (lens.fov, lens.z_near) = (settings.first_person_view.to_radians(), FIRST_PERSON_NEAR_PLANE * room);
        }
        lens.fov /=
            mix(1.0, pilot.weapon().map_or(1.0, |weapon| *weapon.aim_zoom), smooth_progress(0.0, 1.0, pilot.aim));
        if let Ok(camera) = graph.try_get_mut_of_type::<Camera>(pilot.camera) {
            camera.set_projection(Projection::Perspective(lens));
        }
        pilot.skin.iter().for_each(|&mesh| show(graph, mesh, !pilot.first_person));

        let kick = pilot.jolt().0;
        if let Some((sway, _)) = &pilot.held {
            let handling = Handling { strength: *sway.strength * pilot.sway_strength, aim: pilot.aim, kick, lowered };
            pilot.sway.update(sway, handling.strength, pilot.turned, pilot.aim, dt);
            let carry = pilot.carry.update(sway, handling, pilot.sway, &self.body, dt);
            pilot.holders[pilot.active].write(graph, pilot.sway, &carry, room);
        }
        for (index, holder) in pilot.holders.iter().enumerate() {
            let is_active = index == pilot.active;
            show(graph, holder.node, is_active && pilot.first_person && self.health > 0);
            let Some(weapon) =
                graph.try_get_node(holder.node).ok().and_then(|node| node.try_get_script::<Weapon>()).cloned()
            else {
                continue;
            };
            weapon.flashes.iter().for_each(|&flash| show(graph, flash, is_active && pilot.since_shot < FLASH));
            let rig = self.blueprint.rig.as_ref().filter(|_| is_active && !pilot.first_person && pilot.raised > 0.4);
            show(graph, *weapon.held_model, rig.is_some());
            if let Some(rig) = rig {
                let view = View { pitch: pilot.view.pitch + 2.5 * kick - (1.0 - pilot.raised), ..pilot.view };
                let grip = Frame::from_parts(self.poser.posed.tip(rig.arms[1]).into(), view.rotation());
                set_world_frame(graph, *weapon.held_model, &(to_stale * grip));
            }
        }
    }
}

fn eyes(feet: Vec3, height: f32, settings: &OrbitCamera) -> Vec3 {
    feet + UP * (height - *settings.eyes_below_top).max(height / 2.0)
}
