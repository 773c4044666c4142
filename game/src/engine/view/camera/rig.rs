//! A player's camera, and the weapon holders below it.

use super::{
    carry::{Carry, Handling},
    eye::Eye,
    holder::{Holder, MountSize},
    orbit::Orbit,
    own_body::{Grips, OwnBody},
    sway::Sway,
};
use crate::{
    engine::{
        nodes::{set_world_frame, show},
        scripts::{OrbitCamera, Player, WeaponSway},
    },
    math::{Isometry, UP, mix, smooth_progress, unplace},
    sim::{
        actor::{Aim, HeldWeapon, WeaponLocks},
        character::{Look, Pawn, Viewpoint},
        clips::{Posed, Rig},
        collision::{Blocked, Solids},
        moves::{
            Block,
            framework::{Move, MoveRef, World},
            gun::Weapon,
        },
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    renderer::bundle::RenderContext,
    scene::{
        camera::{Camera, PerspectiveProjection, Projection},
        graph::Graph,
        node::Node,
    },
};
use serde::{Deserialize, Serialize};

const FIRST_PERSON_NEAR_PLANE: f32 = 0.04;
/// View Scale widens no view past this, in radians.
const WIDEST_VIEW: f32 = 2.4;
/// The camera is in the way of a head and its shoulders within this share of the character's height.
const HEAD_ROOM: f32 = 0.24;
/// The eyes of a body that is seen are no more than this many radii of the head above its joint.
const EYES_ABOVE_NECK: f32 = 1.1;
/// Its view widens by this share in an action, to take in the hands and the feet.
const WIDENING: f32 = 0.25;

#[derive(Clone, Debug)]
pub(crate) struct CameraRig {
    pub nodes: CameraNodes,
    pub state: CameraState,
    pub settings: OrbitCamera,
    /// That of the holder in use.
    sway: Option<WeaponSway>,
    grips: Option<Grips>,
    /// How far a shot or a punch has thrown that back, in metres.
    kick: f32,
    /// The size of a weapon that the character's own hands hold.
    bulk: f32,
    viewpoint: Option<Viewpoint>,
    /// Degrees that the view has turned right and up in this tick.
    turned: [f32; 2],
    sway_strength: f32,
    view_scale: f32,
}

/// The nodes that it changes, as they were before it did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CameraNodes {
    pub camera: Handle<Node>,
    fov: f32,
    z_near: f32,
    /// The character's own meshes, which would fill a first-person view.
    skin: Vec<Handle<Node>>,
    holders: Vec<Holder>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct CameraState {
    active: usize,
    first_person: bool,
    /// A wall has pressed the camera so near that the character is hidden.
    is_in_head: bool,
    orbit: Orbit,
    eye: Eye,
    sway: Sway,
    carry: Carry,
    body: OwnBody,
    pub aim: Option<Aim>,
}

impl CameraNodes {
    pub fn read(graph: &Graph, body: Handle<Node>, camera: Handle<Node>) -> Self {
        let is_skin = |(handle, node): &(Handle<Node>, &Node)| {
            node.is_mesh()
                && node.visibility()
                && graph.find_up(*handle, &mut |above| above.handle() == camera).is_none()
        };
        let PerspectiveProjection { fov, z_near, .. } = lens_of(graph, camera);
        let skin = graph.traverse_iter(body).filter(is_skin).map(|(handle, _)| handle).collect();
        Self { camera, fov, z_near, skin, holders: Holder::all_below(graph, camera) }
    }

    /// Leaves the nodes as they were found.
    pub fn put_back(&self, graph: &mut Graph) {
        self.set_lens(graph, self.fov, self.z_near);
        self.skin.iter().for_each(|&mesh| show(graph, mesh, true));
        self.holders
            .iter()
            .for_each(|holder| holder.write(graph, Sway::default(), &Isometry::identity(), MountSize::Share(1.0)));
    }

    fn set_lens(&self, graph: &mut Graph, fov: f32, z_near: f32) {
        let lens = PerspectiveProjection { fov, z_near, ..lens_of(graph, self.camera) };
        if let Ok(camera) = graph.try_get_mut_of_type::<Camera>(self.camera) {
            camera.set_projection(Projection::Perspective(lens));
        }
    }
}

fn lens_of(graph: &Graph, camera: Handle<Node>) -> PerspectiveProjection {
    match graph.try_get_of_type::<Camera>(camera).map(Camera::projection) {
        Ok(Projection::Perspective(lens)) => lens.clone(),
        _ => PerspectiveProjection::default(),
    }
}

impl CameraRig {
    pub fn new(nodes: CameraNodes, settings: OrbitCamera) -> Self {
        Self {
            nodes,
            state: CameraState::default(),
            settings,
            sway: None,
            grips: None,
            kick: 0.0,
            bulk: 1.0,
            viewpoint: None,
            turned: [0.0; 2],
            sway_strength: 1.0,
            view_scale: 1.0,
        }
    }

    /// Its holders' weapons, in range, unless they are as they are known to be.
    pub fn changed_weapons(&self, graph: &Graph, known: &[HeldWeapon]) -> Option<Vec<HeldWeapon>> {
        let read = |holder: &Holder| {
            let (node, weapon) =
                (graph.try_get_node(holder.node).ok(), holder.settings(graph).map(|(_, weapon)| weapon));
            (
                node.map_or("", |node| node.name()),
                node.is_some_and(|node| node.is_enabled()),
                weapon.unwrap_or_else(Weapon::none),
            )
        };
        let all = || self.nodes.holders.iter().map(read);
        let is_known = |((name, is_enabled, weapon), known): ((&str, bool, Weapon), &HeldWeapon)| {
            (name, is_enabled, &weapon) == (&known.name, known.is_enabled, &known.weapon)
        };
        let held = |(name, is_enabled, weapon): (&str, bool, Weapon)| HeldWeapon {
            name: name.into(),
            is_enabled,
            weapon: weapon.into(),
        };
        (all().len() != known.len() || !all().zip(known).all(is_known)).then(|| all().map(held).collect())
    }

    /// Disables the holders of the weapons that have yet to be picked up, and enables those that have been.
    pub fn follow_locks(&self, graph: &mut Graph, locks: &WeaponLocks) {
        for holder in &self.nodes.holders {
            let Ok(node) = graph.try_get_node_mut(holder.node) else { continue };
            if let Some(&(_, is_taken)) =
                locks.iter().find(|(name, is_taken)| *name == node.name() && *is_taken != node.is_enabled())
            {
                node.set_enabled(is_taken);
            }
        }
    }

    /// Catches up with the Player script, and with the place of the holder in use.
    pub fn read(&mut self, graph: &Graph, player: &Player, active: usize) {
        if std::mem::replace(&mut self.state.active, active) != active {
            self.state.carry = Carry::drawn();
        }
        if std::mem::replace(&mut self.state.first_person, *player.first_person) != *player.first_person {
            self.cut();
        }
        self.turned = player.view.turned;
        self.view_scale = if player.view_scale.is_nan() { 1.0 } else { player.view_scale.clamp(0.5, 1.5) };
        self.sway_strength = if player.sway_strength.is_nan() { 1.0 } else { player.sway_strength.clamp(0.0, 4.0) };
        self.sway = self.nodes.holders.get(active).and_then(|holder| Some(holder.settings(graph)?.0));
        self.grips = self.nodes.holders.get(active).and_then(|holder| Grips::of(graph, holder.node));
    }

    /// Whether it looks out of a body that is seen. A holder with no grips brings arms of its own.
    fn shows_body(&self) -> bool {
        self.state.first_person && (self.grips.is_some() || self.sway.is_none())
    }

    /// Call it after [`Self::write`].
    pub fn fit_body(&mut self, graph: &mut Graph, pawn: &Pawn, rig: &Rig, posed: &mut Posed) {
        if let Some(viewpoint) = self.viewpoint.filter(|_| self.shows_body()) {
            self.state.body.fit(graph, (pawn, rig), (viewpoint.eyes, self.grips, self.kick), posed);
        }
    }

    pub fn draw_body(&self, rig: &Rig, context: &mut RenderContext) {
        if self.shows_body() {
            self.state.body.draw((&self.nodes.skin, self.nodes.camera), rig, context);
        }
    }

    /// Forgets where the camera was, so that it does not glide from there.
    pub fn cut(&mut self) {
        (self.state.orbit, self.state.eye) = Default::default();
    }

    /// Moves the camera after the posed body.
    pub fn follow(&mut self, pawn: &Pawn, gun: Option<MoveRef<Weapon>>, world: &World, posed: &Posed, dt: f32) {
        let viewpoint = self.find_viewpoint(pawn, gun, world, posed, dt);
        let Viewpoint { frame, eyes, is_first_person } = *self.viewpoint.insert(viewpoint);
        self.state.aim = Some(Aim { eyes: eyes - pawn.body.position, boom: -unplace(&frame, eyes), is_first_person });
    }

    fn find_viewpoint(
        &mut self,
        pawn: &Pawn,
        gun: Option<MoveRef<Weapon>>,
        world: &World,
        posed: &Posed,
        dt: f32,
    ) -> Viewpoint {
        let seen = world.rig.filter(|_| self.shows_body());
        let (state, settings, solids) =
            (&mut self.state, &self.settings, world.around.solids.blocking(Blocked::Camera));
        let (feet, motor) = (pawn.body.position, world.around.motor);
        let recoil = gun.map_or(0.0, |gun| gun.script.recoil.to_radians() * gun.state.jolt(gun.script));
        let look = Look { pitch: pawn.look.pitch + recoil, ..pawn.look };
        let height = pawn.body.height(motor);
        let brow = seen.map_or(0.05, |rig| EYES_ABOVE_NECK * rig.anatomy.head_radius(*motor.height));
        self.bulk = seen.map_or(1.0, |rig| rig.bulk(*motor.height));
        let highest = seen.map_or(f32::MAX, |rig| (rig.anatomy.head_height + brow) * height / *motor.height);
        let eyes = feet + UP * (height - *settings.eyes_below_top).max(height / 2.0).min(highest);
        if state.first_person {
            let head = world
                .rig
                .filter(|_| !pawn.is_alive() || pawn.is_busy())
                .map(|rig| posed.position(rig.head) + UP * brow.min(0.1 * self.bulk * self.bulk));
            let eyes = state.eye.update(solids, eyes, (head, seen.is_some()), dt);
            return Viewpoint {
                frame: Isometry::from_parts(eyes.into(), look.rotation()),
                eyes,
                is_first_person: true,
            };
        }
        let hips = world.rig.filter(|_| pawn.is_busy()).map(|rig| posed.position(rig.hips));
        let middle = hips.unwrap_or_else(|| pawn.body.capsule(motor).center());
        let frame = state.orbit.update(
            settings,
            solids,
            (&pawn.body, middle, *motor.height - height),
            look,
            (
                gun.map_or(0.0, |gun| gun.state.aim()),
                world.rig.map_or(0.0, |rig| rig.anatomy.head_radius(*motor.height)),
            ),
            dt,
        );
        let head = world.rig.map_or(eyes, |rig| posed.position(rig.head));
        state.is_in_head = (frame.translation.vector - head).norm() < HEAD_ROOM * *motor.height;
        Viewpoint { frame, eyes, is_first_person: false }
    }

    /// The share of a weapon's room that is free round the eye.
    fn room(&self, solids: Solids) -> f32 {
        let eye = self.viewpoint.filter(|viewpoint| viewpoint.is_first_person);
        eye.map_or(1.0, |eye| Eye::room(solids.blocking(Blocked::Camera), eye.eyes))
    }

    pub fn write(&mut self, graph: &mut Graph, pawn: &Pawn, gun: Option<MoveRef<Weapon>>, solids: Solids, dt: f32) {
        let (room, shows_body) = (self.room(solids), self.shows_body());
        let (nodes, state) = (&self.nodes, &mut self.state);
        let Some(viewpoint) = self.viewpoint else { return };
        set_world_frame(graph, nodes.camera, &viewpoint.frame);
        let (aim, kick) =
            gun.map_or((0.0, 0.0), |gun| (gun.state.aim(), *gun.script.kick * gun.state.jolt(gun.script)));
        let zoom = mix(1.0, gun.map_or(1.0, |gun| *gun.script.aim_zoom), smooth_progress(0.0, 1.0, aim));
        let seen = |fov: f32| (fov * self.view_scale).min(fov.max(WIDEST_VIEW)) / zoom;
        let is_reloading = gun.is_some_and(|gun| gun.state.ammunition().is_some_and(|own| own.reloading.is_some()));
        let lowered = !pawn.is_alive() || pawn.is_busy() || pawn.action() == Some(Block::NAME);
        state.body.pass_time(lowered, dt);
        self.kick = kick;
        if state.first_person {
            let widening = 1.0 + WIDENING * (1.0 - state.body.holding()) * f32::from(shows_body);
            nodes.set_lens(
                graph,
                seen(self.settings.first_person_view.to_radians() * widening),
                FIRST_PERSON_NEAR_PLANE * room,
            );
        } else {
            nodes.set_lens(graph, seen(nodes.fov), nodes.z_near);
        }
        nodes.skin.iter().for_each(|&mesh| show(graph, mesh, !state.first_person && !state.is_in_head));

        if let Some((sway, holder)) = self.sway.as_ref().zip(nodes.holders.get(state.active)) {
            let cramped = if shows_body {
                Eye::cramped(solids.blocking(Blocked::Camera), &viewpoint.frame, holder.rest, self.bulk)
            } else {
                0.0
            };
            let handling = Handling {
                strength: *sway.strength * self.sway_strength,
                aim,
                kick,
                lowered: lowered || is_reloading,
                cramped,
            };
            state.sway.update(sway, handling.strength, self.turned, aim, dt);
            let carry = state.carry.update(sway, handling, state.sway, &pawn.body, dt);
            let size = if shows_body { MountSize::InHand(self.bulk) } else { MountSize::Share(room) };
            holder.write(graph, state.sway, &carry, size);
        }
        let is_out = state.first_person && pawn.is_alive() && (!shows_body || state.body.holding() > 0.3);
        for (index, holder) in nodes.holders.iter().enumerate() {
            show(graph, holder.node, index == state.active && is_out);
            let weapon = graph.try_get_node(holder.node).ok().and_then(|node| node.try_get_script::<Weapon>());
            if let Some(weapon) = weapon.filter(|_| index != state.active).cloned() {
                weapon.flashes.iter().chain([&*weapon.held_model]).for_each(|&node| show(graph, node, false));
            }
        }
    }
}
