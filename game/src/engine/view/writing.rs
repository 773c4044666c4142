//! Shows one character after a tick's steps: first all that needs only its own node, on any thread, and then the rest.

use super::{
    CharacterView,
    detail::{Detail, PoseDetail},
    feedback::{show_gun, show_sword, sword_size},
    poses::DuePose,
};
use crate::{
    engine::{
        nodes::set_local_frame,
        physics::{WrittenPose, steady, steady_yaw},
        scripts::Player,
    },
    math::{Isometry, Vec3, standing, unplace},
    sim::{
        actor::Actor,
        character::Character,
        collision::{Solids, shapes::Capsule},
        motor::Body,
        step::Simulation,
    },
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use std::sync::Arc;

/// A corpse's pose is at rest this many seconds after the end of its clip.
const POSE_SETTLING: f32 = 2.0;

/// What all characters are shown with.
pub(super) struct Showing<'a> {
    pub simulation: &'a Arc<Simulation>,
    pub detail: &'a PoseDetail,
    /// The scene's root, unless that is moved, turned or scaled.
    pub world: Handle<Node>,
    /// The game's seconds since the last time.
    pub dt: f32,
}

impl CharacterView {
    /// `index` is its place among the characters. It sets [`Self::needs_scene`].
    pub(super) fn show_own_node(&mut self, index: usize, node: &mut Node, showing: &Showing) {
        let actor = &showing.simulation.population.actors[index];
        self.write_scripts(actor, node);
        self.weapon = actor.pawn.weapon();
        self.plan_pose(index, showing);
        let has_posed_nodes = self.has_posed_nodes(actor);
        if self.is_posed && has_posed_nodes {
            let pose = self.state.pose.get();
            if let Some(camera) = &mut self.camera {
                let world = actor.config.world(showing.simulation.solids(), &showing.simulation.roster);
                camera.follow(&actor.pawn, actor.moves.get(&actor.pawn), &world, &pose.poser.posed, showing.dt);
            }
        }
        let is_bare =
            !has_posed_nodes && node.parent() == showing.world && node.children().len() == self.colliders.len();
        self.needs_scene = actor.is_enabled() && (!is_bare || self.has_collider_work(actor));
        if actor.is_enabled() && !self.needs_scene {
            self.begin_glide(node, &actor.pawn.body);
        }
    }

    pub(super) fn show_in_scene(&mut self, actor: &Actor, simulation: &Simulation, graph: &mut Graph, dt: f32) {
        let Actor { moves, pawn, .. } = actor;
        if self.is_posed || !self.state.has_settled {
            self.place(graph, &pawn.body);
        }
        if let Some(camera) = &mut self.camera {
            camera.follow_locks(graph, &simulation.pieces.weapon_locks);
            camera.write(graph, pawn, moves.get(pawn), simulation.solids(), dt);
            if let Some(rig) = self.config.rig.as_ref().filter(|_| self.is_posed) {
                camera.fit_body(graph, pawn, rig, &mut self.state.pose.get().poser.posed);
            }
        }
        if self.is_posed && self.has_posed_nodes(actor) {
            self.write_pose(actor, graph);
        }
        self.write_collider(actor, graph);
    }

    /// Decides whether it is posed in this tick.
    fn plan_pose(&mut self, index: usize, &Showing { simulation, detail: details, dt, .. }: &Showing) {
        let (actor, was_settled) = (&simulation.population.actors[index], self.state.has_settled);
        (self.is_posed, self.is_close) = (false, false);
        if !actor.is_enabled() || !self.needs_posing(actor, simulation.solids()) {
            return;
        }
        self.state.unposed_for += dt;
        let detail = if actor.config.is_player() { Detail::FULL } else { details.at(actor.pawn.body.position) };
        self.is_close = detail == Detail::FULL;
        self.is_posed = self.state.has_settled && !was_settled
            || std::mem::take(&mut self.lacks_pose)
            || self.watched_for.replace((self.watched_for.get() - dt).max(0.0)) > 0.0
            || details.always_pose
            || self.has_posed_nodes(actor)
            || detail.is_due(index, self.state.unposed_for, simulation.time(), dt);
        if self.is_posed {
            let (seconds, keeps_previous) =
                (std::mem::take(&mut self.state.unposed_for), self.is_close && self.model.is_some());
            self.state.pose.make_due(DuePose { simulation: simulation.clone(), index, seconds, keeps_previous });
            self.sword_size = sword_size(actor, self.sword_size, seconds);
            self.middle.take_if(|_| actor.pawn.is_alive());
        }
    }

    /// Puts its bones, its sockets and its weapons where its pose has them.
    fn write_pose(&mut self, Actor { moves, pawn, .. }: &Actor, graph: &mut Graph) {
        let (rig, posed) = (self.config.rig.as_ref(), &self.state.pose.get().poser.posed);
        if let Some(rig) = rig {
            if self.model.is_none() && *rig.settings.pose_bones {
                rig.skeleton.apply(&posed.pose, graph);
            }
            let is_theirs = !*rig.settings.pose_bones && !self.sockets.is_empty();
            let theirs =
                is_theirs.then(|| rig.skeleton.posed_as_nodes(graph, &standing(pawn.body.position, pawn.body.yaw)));
            self.sockets.place(graph, self.node, rig, theirs.as_ref().unwrap_or(posed));
            if let Some((melee, size)) = moves.get(pawn).zip(self.sword_size) {
                show_sword(melee, size, rig, &mut self.nodes.sword_scale, graph);
            }
            self.middle = (!pawn.is_alive()).then(|| posed.position(rig.hips));
        }
        if let Some(gun) = moves.get(pawn) {
            show_gun(gun, rig.map(|rig| rig.fist(1, posed)), graph);
        }
    }

    /// Whether anything but the renderer can tell how it is posed, without asking.
    fn has_posed_nodes(&self, actor: &Actor) -> bool {
        self.model.is_none() || !self.sockets.is_empty() || !actor.pawn.is_alive() || self.holds_a_gun
    }

    /// Whether its pose may still change.
    fn needs_posing(&mut self, actor: &Actor, solids: Solids) -> bool {
        let falling = self.config.rig.as_ref().map_or(0.0, |rig| rig.death.length);
        let is_still = self.camera.is_none()
            && actor.is_at_rest(solids)
            && actor.dead_for > falling + POSE_SETTLING
            && actor.pawn.body.position == self.nodes.placed
            && !self.lacks_pose
            && self
                .state
                .pose
                .get()
                .poser
                .lies_still(solids, !self.state.has_settled || self.state.age.is_multiple_of(16));
        !(std::mem::replace(&mut self.state.has_settled, is_still) && is_still)
    }

    /// Has the engine's collider follow the body, for game code's own casts and for loose bodies.
    pub fn write_collider(&mut self, actor: &Actor, graph: &mut Graph) {
        let (body, motor) = (&actor.pawn.body, &self.config.motor);
        self.nodes.follow_mode(graph, &self.colliders, body.mode);
        let bounce = actor.collisions.iter().map(|collision| collision.bounce).reduce(f32::min);
        self.nodes.follow_collisions(graph, &self.colliders, bounce);
        let capsule = match self.config.rig.as_ref().filter(|_| !actor.pawn.is_alive()) {
            Some(_) if !self.is_posed => return,
            Some(rig) => {
                let posed = &self.state.pose.get().poser.posed;
                let feet = (posed.position(rig.legs[0].end) + posed.position(rig.legs[1].end)) / 2.0;
                let ends = [feet, posed.position(rig.head)].map(|end| unplace(&standing(body.position, body.yaw), end));
                Some(Capsule { ends, radius: 0.75 * *motor.radius })
            }
            None => body.is_lowered().then(|| motor.capsule_of(Vec3::zeros(), body.height(motor))),
        };
        self.nodes.set_capsule(graph, &self.colliders, capsule);
    }

    pub fn place(&mut self, graph: &mut Graph, body: &Body) {
        let Some(before) = WrittenPose::of(graph, self.node) else { return };
        let frame = match self.model.is_some() && before.is_in_the_world() {
            true => Isometry::from_parts(body.position.into(), steady_yaw(body.yaw)),
            false => steady(graph, self.node, standing(body.position, body.yaw)),
        };
        let node = &mut graph[self.node];
        self.nodes.send(node, before, frame).inspect(|local| set_local_frame(node, local));
    }

    /// Half of the same, which any thread can do, for one whose bones are no nodes and whose parent is neither moved, turned
    /// nor scaled. The node itself is left for [`Self::finish_glide`], since the engine must hear of moves in a fixed order.
    fn begin_glide(&mut self, node: &mut Node, body: &Body) {
        let frame = Isometry::from_parts(body.position.into(), steady_yaw(body.yaw));
        self.glide = self.nodes.send(node, WrittenPose::in_the_world(node), frame);
    }

    pub fn finish_glide(&mut self, graph: &mut Graph) -> Option<Handle<Node>> {
        let local = self.glide.take()?;
        set_local_frame(&mut graph[self.node], &local);
        Some(self.node)
    }

    /// Whether [`Self::write_collider`] has anything to do.
    fn has_collider_work(&self, actor: &Actor) -> bool {
        let body = &actor.pawn.body;
        !actor.pawn.is_alive()
            || body.is_lowered()
            || !actor.collisions.is_empty()
            || !self.nodes.has_plain_collider(body.mode)
    }

    /// Tells its scripts how it stands.
    pub fn write_scripts(&self, actor: &Actor, node: &mut Node) {
        if let Some(character) = node.try_get_script_mut::<Character>() {
            character.mailbox.status = actor.status();
        }
        if actor.config.is_player()
            && let Some(player) = node.try_get_script_mut::<Player>().filter(|own| *own.weapon != actor.loadout.choice)
        {
            *player.weapon = actor.loadout.choice;
        }
    }
}
