//! A copy of a character's model for previews to pose, so that they never touch the scene.

use crate::open_scene::OpenScene;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
};
use traceur::{
    Animator, AttackSet, Capsule, Clip, Posed, Stance,
    clips::Rig,
    internal::{CharacterConfig, ClipCache, VaultPlan},
    math::{Isometry, standing},
    moves::Strike,
    scene::Moment,
};

use traceur_authoring::stage;

pub struct Puppet {
    /// The settings and clips of the character that it copies.
    pub config: CharacterConfig,
    /// That character, or none if the player prefab stood in.
    pub source: Option<Handle<Node>>,
    node: Handle<Node>,
    rig: Option<Rig>,
    posed: Posed,
}

impl Puppet {
    pub fn new(open: &mut OpenScene, source: Option<Handle<Node>>) -> Option<Self> {
        let character = source.or_else(|| Some(open.prefab("player").ok()?.instantiate(open.scene)))?;
        let root = open.unsaved_root();
        let graph = &mut open.scene.graph;
        let mut clips = ClipCache::default();
        let config = CharacterConfig::read(graph, character, &mut clips);
        let animator = graph[character].try_get_script::<Animator>().cloned().unwrap_or_default();
        let node = PivotBuilder::new(BaseBuilder::new().with_name("Traceur puppet").with_script(animator))
            .build(graph)
            .to_base();
        graph.link_nodes(node, root);
        // One copy keeps the handles between meshes, bones and clips. Its body is then dropped. It goes
        // by way of another graph, because the engine's copy in place scrambles deep hierarchies.
        let mut spare = Graph::new();
        let copy = stage::copy(graph, character, &mut spare, |node| !node.is_collider() && !node.is_camera());
        let copy = stage::copy(&spare, copy, graph, |_| true);
        for child in graph[copy].children().to_vec() {
            graph.link_nodes(child, node);
        }
        graph.remove_node(copy);
        if source.is_none() {
            graph.remove_node(character);
        }
        let Some(config) = config else {
            graph.remove_node(node);
            return None;
        };
        let rig = CharacterConfig::read(graph, node, &mut clips).and_then(|own| own.rig);
        Some(Self { config, source, node, rig, posed: Posed::default() })
    }

    pub fn remove(self, graph: &mut Graph) {
        if graph.is_valid_handle(self.node) {
            graph.remove_node(self.node);
        }
    }

    pub fn hide(&self, graph: &mut Graph) {
        if graph[self.node].visibility() {
            graph[self.node].set_visibility(false);
        }
    }

    /// Stands it at a stance, or poses it at a clip time of a vault just as the game would.
    pub fn show(&mut self, open: &mut OpenScene, stance: Stance, moment: Option<(&VaultPlan, f32)>) {
        let (position, yaw) = moment.map_or((stance.feet, stance.yaw), |(plan, time)| plan.root(time));
        let body = standing(position, yaw);
        if let Some(rig) = &self.rig {
            self.posed.pose.set(&rig.skeleton.rest.0);
            if let Some((plan, time)) = moment {
                plan.clip().pose(time, &mut self.posed.pose);
                self.posed.locate(&rig.skeleton, &body);
                plan.adjust_limbs(rig, open.solids(), time, &mut self.posed);
            }
        }
        self.write(&mut open.scene.graph, &body);
    }

    /// Poses it as in one step of a trial.
    pub fn show_moment(&mut self, graph: &mut Graph, moment: &Moment) {
        if self.rig.as_ref().is_some_and(|rig| rig.skeleton.rest.0.len() == moment.pose.0.len()) {
            self.posed.pose.set(&moment.pose.0);
            self.write(graph, &standing(moment.body.position, moment.body.yaw));
        }
    }

    /// Poses it at a clip time of an attack that starts at `start`, and returns the hit boxes.
    pub fn show_attack(&mut self, graph: &mut Graph, start: &Isometry, strike: &Strike, time: f32) -> Vec<Capsule> {
        let Some((rig, kit)) = self.rig.as_ref().zip(self.config.melee()) else { return Vec::new() };
        let body = start * Isometry::from(strike.clip.root(time));
        strike.pose(rig, time, &body, 0.0, &mut self.posed);
        let hit_boxes = kit.hit_boxes(rig, strike, &self.posed).collect();
        let socket = graph.find_by_name(self.node, &kit.settings.socket).map(|(_, socket)| socket.children().to_vec());
        for sword in socket.unwrap_or_default() {
            graph[sword].set_visibility(strike.set != AttackSet::Fist);
        }
        self.write(graph, &body);
        hit_boxes
    }

    /// Poses it at a time of any clip, which starts at `start`.
    pub fn show_clip(&mut self, graph: &mut Graph, start: &Isometry, clip: &Clip, time: f32) {
        clip.pose(time, &mut self.posed.pose);
        self.write(graph, &(start * Isometry::from(clip.root(time))));
    }

    fn write(&self, graph: &mut Graph, body: &Isometry) {
        graph[self.node].set_visibility(true);
        graph[self.node].local_transform_mut().set_position(body.translation.vector).set_rotation(body.rotation);
        if let Some(rig) = &self.rig {
            rig.skeleton.apply(&self.posed.pose, graph);
        }
        graph.update_hierarchical_data_for_descendants(self.node);
    }
}
