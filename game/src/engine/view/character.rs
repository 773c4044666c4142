//! The nodes that show one character.

use super::{character_nodes::NodeState, poses::LazyPose, sockets::Sockets};
use crate::{
    engine::{
        archetypes::{Archetypes, ScriptSources, mend_loaded_model, put_bones_back},
        nodes::placement,
        physics::WrittenPose,
        scripts::{OrbitCamera, Player, own_colliders, read_camera, restore_inheritance},
        skinning::SkinnedModel,
        view::camera::{CameraNodes, CameraRig, CameraState},
    },
    math::{Isometry, Vec3},
    sim::{
        Fault,
        actor::{Carried, CharacterConfig},
        character::Event,
        clips::{Animator, Held, Skeleton},
        collision::NodeName,
        moves::gun::Weapon,
    },
    text::one_line,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::{
    cell::Cell,
    sync::{Arc, Weak},
};

#[derive(Clone, Debug)]
pub(crate) struct CharacterView {
    pub node: Handle<Node>,
    /// As it was read from this node.
    pub config: Arc<CharacterConfig>,
    sources: ScriptSources,
    /// Whether game code has changed its scripts since they were read.
    pub has_changed: bool,
    /// Whether a Held script has come or gone below it.
    pub may_have_other_props: bool,
    /// Whether anything at all of its node is to be read in this tick, and anything to be written that needs the whole scene.
    pub has_news: bool,
    pub needs_scene: bool,
    /// Where its node is still to be put.
    pub(super) glide: Option<Isometry>,
    /// See [`Actor::token`](crate::sim::actor::Actor::token).
    pub token: Weak<()>,
    /// None if its bones are nodes.
    pub model: Option<Arc<SkinnedModel>>,
    /// How far that model's sword has been summoned, if it fights.
    pub sword_size: Option<f32>,
    /// Which of its Arsenal's prefabs it holds.
    pub(super) weapon: Option<usize>,
    /// It has just come, or been loaded.
    pub(super) lacks_pose: bool,
    /// For this many more seconds it is posed in every tick, since game code has asked for a bone.
    pub watched_for: Cell<f32>,
    pub sockets: Sockets,
    /// Where a corpse's hips are, which may have fallen far from its node.
    pub(super) middle: Option<Vec3>,
    pub(super) holds_a_gun: bool,
    pub colliders: Vec<Handle<Node>>,
    pub nodes: NodeState,
    pub camera: Option<Box<CameraRig>>,
    pub state: ViewState,
    /// Whether it is posed in this tick.
    pub is_posed: bool,
    /// Whether it is near enough to be drawn between ticks.
    pub is_close: bool,
}

/// What a view remembers from tick to tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct ViewState {
    pub pose: LazyPose,
    /// Seconds since it was last posed.
    pub unposed_for: f32,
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
    pub fn new(graph: &mut Graph, node: Handle<Node>, past: Past, archetypes: &mut Archetypes) -> Option<Self> {
        restore_inheritance(graph, node);
        past.nodes
            .as_ref()
            .and_then(|nodes| nodes.model)
            .and_then(|placement| mend_loaded_model(graph, node, placement));
        put_bones_back(graph, node);
        archetypes.strip(graph, node);
        let (config, sources) = archetypes.read(graph, node, past.skeleton.as_ref())?;
        let is_new = past.nodes.is_none();
        log_faults(graph, node, config.faults.iter().filter(|fault| is_new || **fault != Fault::NotKinematic));
        let mut view = Self {
            node,
            config,
            sources,
            has_changed: false,
            may_have_other_props: false,
            middle: None,
            has_news: true,
            needs_scene: true,
            glide: None,
            model: None,
            sword_size: None,
            weapon: None,
            holds_a_gun: false,
            lacks_pose: true,
            watched_for: Cell::new(0.0),
            sockets: Sockets::of(graph, node),
            token: Weak::new(),
            colliders: Vec::new(),
            nodes: past.nodes.unwrap_or_default(),
            camera: past.camera.map(|nodes| Box::new(CameraRig::new(nodes, OrbitCamera::default()))),
            state: ViewState::default(),
            is_posed: false,
            is_close: false,
        };
        view.nodes.written = view.nodes.written.or(WrittenPose::of(graph, node));
        view.adopt(graph);
        if is_new {
            view.start_looking(graph);
        }
        Some(view)
    }

    /// Sets [`Self::has_changed`].
    pub fn look_for_changes(&mut self, node: &Node) {
        const THOROUGH_EVERY: u32 = 30;
        let is_thorough = self.state.age.wrapping_add(self.node.index()).is_multiple_of(THOROUGH_EVERY);
        self.has_changed =
            node.is_globally_enabled() && (self.may_have_other_props || self.sources.differ_from(node, is_thorough));
    }

    pub fn read_again(&mut self, graph: &mut Graph, archetypes: &mut Archetypes) {
        let (node, before) = (self.node, self.config.clone());
        // New bone names, or a new move, may want bones that were not there before.
        let has_same_moves = self.sources.has_as_many_moves_as(&graph[node]);
        let has_same_bones =
            before.rig.as_ref().zip(graph[node].try_get_script::<Animator>()).is_some_and(|(rig, animator)| {
                rig.settings.bones == animator.bones && rig.settings.pose_bones == animator.pose_bones
            });
        let holds_the_same = !std::mem::take(&mut self.may_have_other_props) || self.has_known_props(graph);
        let mut known = before.rig.as_ref().map(|rig| &rig.skeleton);
        if let Some(skeleton) = known.take_if(|_| !has_same_moves || !has_same_bones || !holds_the_same) {
            skeleton.apply(&skeleton.rest, graph);
        }
        put_bones_back(graph, node);
        let Some((config, sources)) = archetypes.read(graph, node, known) else { return };
        let bones = |config: &CharacterConfig| config.rig.as_ref().map(|rig| rig.skeleton.rest.0.len());
        if bones(&config) != bones(&before) {
            (self.state.pose, self.lacks_pose) = (LazyPose::default(), true);
        }
        // Once it runs, the type of its body is the Director's doing.
        let is_news = |fault: &&Fault| **fault != Fault::NotKinematic && !before.faults.contains(fault);
        log_faults(graph, node, config.faults.iter().filter(is_news));
        (self.config, self.sources, self.state.has_settled) = (config, sources, false);
        self.adopt(graph);
        if !before.is_player() {
            self.start_looking(graph);
        }
    }

    /// Whether the props in its hands are those that its rig has.
    fn has_known_props(&self, graph: &Graph) -> bool {
        let Some(rig) = self.config.rig.as_ref().filter(|_| self.model.is_none()) else { return true };
        let root = graph.try_get_node(rig.skeleton.node(0)).ok();
        let held = root
            .into_iter()
            .flat_map(|root| graph.traverse_iter(root.handle()))
            .filter(|(_, node)| node.has_script::<Held>());
        held.map(|(node, _)| node).eq(rig.props.iter().map(|prop| rig.skeleton.node(prop.bone)))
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
        self.lacks_pose = self.model.is_some() && self.state.pose.get().poser.posed.pose.0.is_empty();
        if let Some((own, state)) = self.camera.as_mut().zip(camera) {
            own.state = state;
        }
        // No later tick would do this.
        if let Some(rig) = self.config.rig.as_ref().filter(|rig| self.state.has_settled && *rig.settings.pose_bones) {
            rig.skeleton.apply(&self.state.pose.get().poser.posed.pose, graph);
        }
    }

    /// Its pose and its view go along with what has carried it.
    pub fn carry(&mut self, carried: Carried, graph: &mut Graph) {
        self.state.pose.get().poser.carry(carried.rise);
        if let Some(player) =
            graph.try_get_node_mut(self.node).ok().and_then(|node| node.try_get_script_mut::<Player>())
        {
            player.view.look.yaw += carried.turn;
            player.view.look.pitch += carried.pitch;
        }
    }

    pub fn hear(&mut self, event: &Event) {
        self.state.pose.get().poser.hear(event);
        if *event == Event::Teleported {
            self.camera.iter_mut().for_each(|camera| camera.cut());
        }
    }

    /// Brings all else into line with a config that has just been read.
    fn adopt(&mut self, graph: &mut Graph) {
        let node = self.node;
        let camera = read_camera(graph, node, &mut Vec::new()).filter(|_| self.config.is_player());
        self.holds_a_gun = graph[node].has_script::<Weapon>();
        self.model = SkinnedModel::of(&graph[node]);
        self.nodes.model = self.model.as_ref().map(|model| model.placement());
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
