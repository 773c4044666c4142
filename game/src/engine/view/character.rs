//! The nodes that show one character.

use super::{character_nodes::NodeState, sources::ScriptSources};
use crate::{
    engine::{
        clips::ClipCache,
        nodes::placement,
        physics::WrittenPose,
        scripts::{OrbitCamera, Player, own_colliders, read_camera, restore_inheritance},
        view::camera::{CameraNodes, CameraRig, CameraState},
    },
    math::{Vec3, standing, unplace},
    pose::Poser,
    sim::{
        Fault,
        actor::{Actor, Carried, CharacterConfig},
        character::{Character, Event},
        clips::{Animator, Skeleton},
        collision::{NodeName, Solids, shapes::Capsule},
    },
    text::one_line,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Weak};

/// A corpse's pose is at rest this many seconds after the end of its clip.
const POSE_SETTLING: f32 = 2.0;

#[derive(Clone, Debug)]
pub(crate) struct CharacterView {
    pub node: Handle<Node>,
    /// As it was read from this node.
    pub config: Arc<CharacterConfig>,
    sources: ScriptSources,
    /// See [`Actor::token`].
    pub token: Weak<()>,
    pub colliders: Vec<Handle<Node>>,
    pub nodes: NodeState,
    pub camera: Option<Box<CameraRig>>,
    pub state: ViewState,
    /// Whether it is posed in this tick.
    pub is_posed: bool,
}

/// What a view remembers from tick to tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ViewState {
    pub poser: Poser,
    /// Ticks that it has been through.
    pub age: u32,
    /// It is a corpse whose pose no longer changes.
    pub has_settled: bool,
}

/// What a character's nodes were like before it ran, if it has run.
#[derive(Default)]
pub(crate) struct Past {
    pub skeleton: Option<Skeleton>,
    pub camera: Option<CameraNodes>,
    pub nodes: Option<NodeState>,
}

impl CharacterView {
    /// Takes over a node that has a Character script, and logs what is wrong with it.
    pub fn new(graph: &mut Graph, node: Handle<Node>, past: Past, clips: &mut ClipCache) -> Option<Self> {
        restore_inheritance(graph, node);
        let config = CharacterConfig::read_running(graph, node, past.skeleton.as_ref(), clips)?;
        let is_new = past.nodes.is_none();
        log_faults(graph, node, config.faults.iter().filter(|fault| is_new || **fault != Fault::NotKinematic));
        let mut view = Self {
            node,
            config: config.into(),
            sources: ScriptSources::default(),
            token: Weak::new(),
            colliders: Vec::new(),
            nodes: past.nodes.unwrap_or_default(),
            camera: past.camera.map(|nodes| Box::new(CameraRig::new(nodes, OrbitCamera::default()))),
            state: ViewState::default(),
            is_posed: false,
        };
        view.nodes.written = view.nodes.written.or(WrittenPose::of(graph, node));
        view.adopt(graph);
        if is_new {
            view.start_looking(graph);
        }
        Some(view)
    }

    /// Whether game code has changed its scripts since they were read.
    pub fn has_changed(&mut self, node: &Node) -> bool {
        const THOROUGH_EVERY: u32 = 30;
        self.sources.differ_from(node, self.state.age.wrapping_add(self.node.index()).is_multiple_of(THOROUGH_EVERY))
    }

    pub fn read_again(&mut self, graph: &mut Graph, clips: &mut ClipCache) {
        let (node, before) = (self.node, self.config.clone());
        // New bone names, or a new move, may want bones that were not there before.
        let has_same_moves = ScriptSources::of(&graph[node]).move_count() == self.sources.move_count();
        let has_same_bones =
            before.rig.as_ref().zip(graph[node].try_get_script::<Animator>()).is_some_and(|(rig, animator)| {
                rig.settings.bones == animator.bones && rig.settings.pose_bones == animator.pose_bones
            });
        let mut known = before.rig.as_ref().map(|rig| &rig.skeleton);
        if let Some(skeleton) = known.take_if(|_| !has_same_moves || !has_same_bones) {
            skeleton.apply(&skeleton.rest, graph);
        }
        let Some(config) = CharacterConfig::read_running(graph, node, known, clips) else { return };
        let bones = |config: &CharacterConfig| config.rig.as_ref().map(|rig| rig.skeleton.rest.0.len());
        if bones(&config) != bones(&before) {
            self.state.poser = Poser::default();
        }
        // Once it runs, the type of its body is the Director's doing.
        let is_news = |fault: &&Fault| **fault != Fault::NotKinematic && !before.faults.contains(fault);
        log_faults(graph, node, config.faults.iter().filter(is_news));
        (self.config, self.state.has_settled) = (config.into(), false);
        self.adopt(graph);
        if !before.is_player() {
            self.start_looking(graph);
        }
    }

    /// Leaves its nodes as they were found.
    pub fn release(&mut self, graph: &mut Graph) {
        self.nodes.put_back(graph);
        if let Some(camera) = self.camera.take() {
            camera.nodes.put_back(graph);
        }
    }

    pub fn restore(&mut self, state: ViewState, camera: Option<CameraState>, graph: &mut Graph) {
        self.state = state;
        if let Some((own, state)) = self.camera.as_mut().zip(camera) {
            own.state = state;
        }
        // No later tick would do this.
        if let Some(rig) = self.config.rig.as_ref().filter(|rig| self.state.has_settled && *rig.settings.pose_bones) {
            rig.skeleton.apply(&self.state.poser.posed.pose, graph);
        }
    }

    /// Whether its pose may still change.
    pub fn needs_posing(&mut self, actor: &Actor, solids: Solids) -> bool {
        let falling = self.config.rig.as_ref().map_or(0.0, |rig| rig.death.length);
        let is_still = self.camera.is_none()
            && actor.is_at_rest(solids)
            && actor.dead_for > falling + POSE_SETTLING
            && actor.pawn.body.position == self.nodes.placed;
        !(std::mem::replace(&mut self.state.has_settled, is_still) && is_still)
    }

    /// Has the engine's collider follow the body, for game code's own casts and for loose bodies.
    pub fn write_collider(&mut self, actor: &Actor, graph: &mut Graph) {
        let (body, motor) = (&actor.pawn.body, &self.config.motor);
        self.nodes.follow_mode(graph, &self.colliders, body.mode);
        let bounce = actor.collisions.iter().map(|collision| collision.bounce).reduce(f32::min);
        self.nodes.follow_collisions(graph, &self.colliders, bounce);
        let posed = &self.state.poser.posed;
        let capsule = match self.config.rig.as_ref().filter(|_| !actor.pawn.is_alive()) {
            Some(_) if !self.is_posed => return,
            Some(rig) => {
                let feet = (posed.position(rig.legs[0].end) + posed.position(rig.legs[1].end)) / 2.0;
                let ends = [feet, posed.position(rig.head)].map(|end| unplace(&standing(body.position, body.yaw), end));
                Some(Capsule { ends, radius: 0.75 * *motor.radius })
            }
            None => body.is_lowered().then(|| motor.capsule_of(Vec3::zeros(), body.height(motor))),
        };
        self.nodes.set_capsule(graph, &self.colliders, capsule);
    }

    /// Tells its scripts how it stands.
    pub fn write_scripts(&self, actor: &Actor, graph: &mut Graph) {
        let Ok(node) = graph.try_get_node_mut(self.node) else { return };
        if let Some(character) = node.try_get_script_mut::<Character>() {
            character.mailbox.status = actor.status();
        }
        if actor.config.is_player()
            && let Some(player) = node.try_get_script_mut::<Player>().filter(|own| *own.weapon != actor.loadout.choice)
        {
            *player.weapon = actor.loadout.choice;
        }
    }

    /// Its pose and its view go along with what has carried it.
    pub fn carry(&mut self, carried: Carried, graph: &mut Graph) {
        self.state.poser.carry(carried.rise);
        if let Some(player) =
            graph.try_get_node_mut(self.node).ok().and_then(|node| node.try_get_script_mut::<Player>())
        {
            player.view.look.yaw += carried.turn;
        }
    }

    pub fn hear(&mut self, event: &Event) {
        match event {
            Event::Damaged(_) => self.state.poser.flinch(),
            Event::Teleported => {
                self.state.poser.cut();
                self.camera.iter_mut().for_each(|camera| camera.cut());
            }
            _ => {}
        }
    }

    /// Brings all else into line with a config that has just been read.
    fn adopt(&mut self, graph: &mut Graph) {
        let node = self.node;
        let camera = read_camera(graph, node, &mut Vec::new()).filter(|_| self.config.is_player());
        // With the running scripts in range too, each mistake is reported once.
        CharacterConfig::correct_scripts(&mut graph[node]);
        self.sources = ScriptSources::of(&graph[node]);
        self.colliders = own_colliders(graph, &graph[node]);
        self.nodes.take_over(graph, node, &self.config, &self.colliders);
        let wanted = camera.as_ref().map(|(camera, _)| *camera);
        if let Some(rig) = self.camera.take_if(|rig| Some(rig.nodes.camera) != wanted) {
            rig.nodes.put_back(graph);
        }
        match (&mut self.camera, camera) {
            (Some(rig), Some((_, settings))) => rig.settings = settings,
            (None, Some((camera, settings))) => {
                self.camera = Some(Box::new(CameraRig::new(CameraNodes::read(graph, node, camera), settings)))
            }
            (_, None) => {}
        }
    }

    /// A player starts by looking the way that its body faces.
    fn start_looking(&self, graph: &mut Graph) {
        let pitch = self.camera.as_ref().map_or(0.0, |camera| -camera.settings.start_pitch.to_radians());
        let (_, yaw) = placement(graph, self.node).unwrap_or_default();
        if let Some(player) = graph[self.node].try_get_script_mut::<Player>() {
            player.view.look.yaw += yaw;
            player.view.look.pitch += if *player.first_person { 0.0 } else { pitch };
        }
    }
}

pub(crate) fn log_faults<'a>(graph: &Graph, node: Handle<Node>, faults: impl Iterator<Item = &'a Fault>) {
    faults.for_each(|fault| fyrox::core::log::Log::err(one_line(format!("{}: {fault}", NodeName::of(&graph[node])))));
}
