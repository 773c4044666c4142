//! Carries an actor's inputs in from the scene before a tick, and its results back after.

use super::{
    Blueprint,
    actor::Actor,
    blueprint::Sources,
    nodes::{placement, set_world_frame, show, world_position},
    pilot::Pilot,
};
use crate::{
    actor::{Character, EnemyStatus, Fault, Mode, NodeName, Order, Press, Status},
    animation::ClipCache,
    enemy::Brain,
    math::{UP, Vec3, flat, is_finite, standing},
    motor::Body,
    physics::{CHARACTER_GROUPS, NO_GROUPS, SolidIndex, steady},
    player::Player,
    text::one_line,
};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{
        animation::AnimationPlayer,
        collider::Collider,
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

/// An enemy's settings are read again within this many ticks of a change.
const CHECK_EVERY: u32 = 8;

impl Actor {
    /// Makes an actor of a node, and reports what is wrong with it.
    pub(super) fn enlist(graph: &mut Graph, node: Handle<Node>, seed: u64, clips: &mut ClipCache) -> Option<Self> {
        let blueprint = adopt(graph, node, clips, None)?;
        if !graph[node].has_script::<Character>() {
            return None;
        }
        let (position, yaw) = placement(graph, node).unwrap_or_default();
        let pitch = blueprint.camera.as_ref().map_or(0.0, |(_, camera)| -camera.start_pitch.to_radians());
        if let Some(player) = graph[node].try_get_script_mut::<Player>() {
            player.view.yaw += yaw;
            player.view.pitch += if *player.first_person { 0.0 } else { pitch };
        }

        let brain = blueprint.enemy.as_ref().map(|_| Brain::new(seed));
        let camera = blueprint.camera.as_ref().filter(|_| graph[node].has_script::<Player>());
        let pilot = camera.map(|(camera, _)| Box::new(Pilot::new(graph, node, *camera, seed)));
        Some(Self { brain, pilot, ..Self::new(node, graph[node].name_owned(), blueprint, Body::at(position, yaw)) })
    }

    pub(super) fn read(&mut self, graph: &mut Graph, clips: &mut ClipCache) {
        let node = graph.try_get_node(self.node).ok().filter(|node| node.has_script::<Character>());
        self.removed = node.is_none();
        self.enabled = node.is_some_and(|node| node.is_globally_enabled());
        if !self.enabled {
            self.interrupt();
            self.write_state(graph);
            return;
        }
        // Comparing every setting of a crowd in every tick would cost more than moving it.
        let is_checked = self.brain.is_none()
            || self.age < CHECK_EVERY
            || (self.age + self.node.index()).is_multiple_of(CHECK_EVERY);
        if is_checked
            && !self.blueprint.sources.are_current(&graph[self.node])
            && let Some(blueprint) = adopt(graph, self.node, clips, Some(&self.blueprint))
        {
            (self.blueprint, self.groups) = (blueprint, None);
        }
        // Game code that moves the node means it as a teleport.
        if (world_position(graph, self.node) - self.placed).norm() > 0.02
            && let Some((position, yaw)) = placement(graph, self.node)
        {
            self.teleport(position, yaw);
            self.placed = position;
        }
        if let Some(character) = graph[self.node].try_get_script_mut::<Character>() {
            self.take_orders(character);
        }
        if let Some(pilot) = &mut self.pilot {
            pilot.read(graph, self.node);
        }
    }

    fn take_orders(&mut self, character: &mut Character) {
        self.intent = character.intent;
        self.veto = character.vetoes.first().cloned();
        for order in character.orders.drain(..) {
            match order {
                Order::Press(Press::Fire) => self.pilot.iter_mut().for_each(|pilot| pilot.pull_trigger()),
                Order::Press(press) => self.triggers.press(press),
                Order::Damage(damage) => self.hurt(damage),
                Order::Alert(alert) => self.provoke(alert.target),
                Order::Teleport(position) if is_finite(position) => self.teleport(position, self.body.yaw),
                Order::Push(velocity) if is_finite(velocity) => {
                    self.body.velocity = flat(velocity) + UP * self.body.velocity.y
                }
                Order::Teleport(_) | Order::Push(_) => {
                    Log::err(format!("{}: a teleport or push that is not finite was ignored", one_line(&self.name)))
                }
            }
        }
    }

    pub(super) fn place(&mut self, graph: &mut Graph, is_crowd: bool) {
        let frame = steady(graph, self.node, standing(self.body.position, self.body.yaw));
        self.placed = self.body.position;
        // Physics writes every body but a static one back to its node in every tick, at some cost.
        let is_static = is_crowd && self.brain.is_some();
        // The node is set so that it is drawn with this tick's pose, and the body as well because
        // moves of a millimetre or less never reach it from the node.
        set_world_frame(graph, self.node, &frame);
        let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(self.node) else { return };
        let body_type = if is_static { RigidBodyType::Static } else { RigidBodyType::KinematicPositionBased };
        if body.body_type() != body_type {
            body.set_body_type(body_type);
        }
        if !is_static {
            body.set_next_kinematic_position(frame);
        }
    }

    pub(super) fn write(&mut self, graph: &mut Graph, index: &SolidIndex, dt: f32) {
        self.write_view(graph, index, dt);
        self.write_state(graph);
        self.age = self.age.saturating_add(1);
    }

    pub(super) fn write_pose(&self, graph: &mut Graph) {
        if let Some(rig) = &self.blueprint.rig {
            rig.skeleton.apply(&self.poser.posed.pose, graph);
        }
        self.write_sword(graph);
    }

    fn write_sword(&self, graph: &mut Graph) {
        let Some((kit, rig)) = self.blueprint.melee.as_ref().zip(self.blueprint.rig.as_ref()) else { return };
        let (sword, size) = (*kit.settings.sword, self.fighter.sword_size);
        show(graph, sword, size > 0.0);
        let Some(socket) = kit.socket.map(|bone| rig.skeleton.node(bone)).filter(|_| size > 0.0) else { return };
        if graph.try_get_node(sword).is_ok_and(|node| node.parent() != socket)
            && graph.is_valid_handle(socket)
            && graph.find_up(socket, &mut |above| above.handle() == sword).is_none()
        {
            graph.link_nodes(sword, socket);
            graph[sword].local_transform_mut().set_position(Vec3::zeros()).set_rotation(Default::default());
        }
        let scale = Vec3::new(size.sqrt(), size.sqrt(), size).component_mul(&self.blueprint.sword_scale);
        if let Ok(sword) = graph.try_get_node_mut(sword)
            && **sword.local_transform().scale() != scale
        {
            sword.set_scale(scale);
        }
    }

    fn write_state(&mut self, graph: &mut Graph) {
        let groups = if self.body.mode == Mode::Flying { NO_GROUPS } else { CHARACTER_GROUPS };
        if self.groups.replace(groups) != Some(groups) {
            for &collider in &self.blueprint.colliders {
                if let Ok(collider) = graph.try_get_mut_of_type::<Collider>(collider) {
                    collider.set_collision_groups(groups);
                }
            }
        }
        if let Some(character) =
            graph.try_get_node_mut(self.node).ok().and_then(|node| node.try_get_script_mut::<Character>())
        {
            character.status = Status {
                health: self.health,
                mode: self.body.mode,
                position: self.body.position,
                yaw: self.body.yaw,
                velocity: self.body.velocity,
                vaulting: self.vault.is_some(),
                enemy: self.brain.as_ref().map(|brain| EnemyStatus {
                    state: brain.state(),
                    driver: brain.agent.driver(),
                    destination: brain.agent.destination,
                }),
            };
        }
    }
}

/// Reads a character, logs each fault that is new, and takes over its body and its animation.
fn adopt(
    graph: &mut Graph,
    node: Handle<Node>,
    clips: &mut ClipCache,
    before: Option<&Blueprint>,
) -> Option<Blueprint> {
    // The skeleton is read from the scene, which must not hold a pose of ours.
    if let Some(rig) = before.and_then(|before| before.rig.as_ref()) {
        rig.skeleton.apply(&rig.skeleton.rest, graph);
    }
    if let Some((before, kit)) = before.and_then(|before| Some((before, before.melee.as_ref()?)))
        && let Ok(sword) = graph.try_get_node_mut(*kit.settings.sword)
    {
        sword.set_scale(before.sword_scale);
    }
    let mut blueprint = Blueprint::read(graph, node, clips)?;
    // Once it runs, the type of its body is the director's doing.
    blueprint.faults.retain(|fault| before.is_none() || *fault != Fault::NotKinematic);
    for fault in blueprint.faults.iter().filter(|fault| before.is_none_or(|before| !before.faults.contains(fault))) {
        Log::err(one_line(format!("{}: {fault}", NodeName::of(&graph[node]))));
    }
    // With the running scripts in range too, each mistake is reported once.
    Blueprint::correct_scripts(&mut graph[node]);
    blueprint.sources = Sources::of(&graph[node]);
    if let Some(body) = graph[node].cast_mut::<RigidBody>() {
        body.set_body_type(RigidBodyType::KinematicPositionBased);
    }
    // A kinematic body is infinitely heavy, and would launch any loose thing that it brushed.
    for &collider in &blueprint.colliders {
        graph[collider].as_collider_mut().set_solver_groups(NO_GROUPS);
    }
    if let Some(player) = blueprint.rig.as_ref().and_then(|rig| graph[rig.player].cast_mut::<AnimationPlayer>()) {
        player.set_auto_apply(false);
    }
    Some(blueprint)
}
