//! Takes a running scene to a keyframe of a recording, and feeds it the ticks that follow.
//!
//! The scene may have been edited since, and its spawned characters have other nodes. So each is known by its name.

use crate::project::Project;
use fyrox::{
    core::{futures::executor::block_on, pool::Handle},
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{Scene, graph::Graph, node::Node},
};
use std::sync::Arc;
use traceur::{
    Character, Director, Player,
    internal::{Keyframe, Member, Placed, PlayRecording, Renaming, Switch, is_platform},
    math::{Vec3, yaw_of},
    scene::set_world_frame,
};

pub struct Playback {
    pub recording: Arc<PlayRecording>,
    /// How many of its ticks are behind.
    pub tick: usize,
    pub renaming: Renaming,
    /// The nodes that stand for its characters.
    claimed: Vec<Handle<Node>>,
    /// These two are as this scene has them, whatever a keyframe says.
    placed: Placed,
    switches: Vec<(Handle<Node>, Switch)>,
}

fn characters(graph: &Graph) -> impl Iterator<Item = (Handle<Node>, &Node)> {
    graph.pair_iter().filter(|(_, node)| node.has_script::<Character>() && node.is_globally_enabled())
}

impl Playback {
    /// No script of the scene has run yet.
    pub(super) fn new(recording: Arc<PlayRecording>, graph: &Graph) -> Self {
        let switches =
            graph.pair_iter().filter_map(|(handle, node)| Some(Switch::all_of(node)?.map(|own| (handle, own))));
        Self {
            recording,
            tick: 0,
            renaming: Renaming::default(),
            claimed: Vec::new(),
            placed: Placed::of(graph),
            switches: switches.flatten().collect(),
        }
    }

    /// Whether the scene has lost a node of its own that a keyframe needs. Only a new start brings that back.
    pub fn lacks_anything(&self, graph: &Graph, keyframe: &Keyframe) -> bool {
        keyframe.present.iter().any(|own| self.placed.get(own.node).is_some() && !graph.is_valid_handle(own.node))
    }

    pub(super) fn resume(
        &mut self,
        project: &mut Project,
        scene: Handle<Scene>,
        keyframe: &Keyframe,
    ) -> Result<(), String> {
        (self.tick, self.renaming, self.claimed) = (keyframe.tick, Renaming::default(), Vec::new());
        let (recording, resources) = (self.recording.clone(), project.engine.resource_manager.clone());
        let (scene, was_placed) = (&mut project.engine.scenes[scene], &recording.keyframes[0].placed);
        let mut members =
            Vec::from_iter(keyframe.present.iter().filter_map(|own| recording.member(own.node, self.tick)));
        members.sort_by_key(|member| was_placed.get(member.node).is_none());
        for member in members {
            // One whom the designer has since deleted stays away.
            if !self.find(&scene.graph, member) && was_placed.get(member.node).is_none() {
                let path = member.prefab.and_then(|prefab| resources.uuid_to_resource_path(prefab));
                let prefab = path.and_then(|path| block_on(resources.request::<Model>(path)).ok());
                let node = prefab
                    .ok_or_else(|| format!("{} was spawned from no prefab of this project", member.name))?
                    .instantiate(scene);
                scene.graph[node].set_name(&member.name);
                self.claim(&scene.graph, member, node);
            }
        }
        let graph = &mut scene.graph;
        let is_new = |node| self.placed.get(node).is_some() && was_placed.get(node).is_none();
        let absent =
            characters(graph).map(|(node, _)| node).filter(|node| !self.claimed.contains(node) && !is_new(*node));
        for node in Vec::from_iter(absent) {
            graph.is_valid_handle(node).then(|| graph.remove_node(node));
        }
        for &(player, switch) in &self.switches {
            graph.try_get_node_mut(player).map(|player| switch.set(player)).ok();
        }
        keyframe.restore(graph, &self.renaming)?;
        self.keep_edits(graph, was_placed);
        Ok(())
    }

    /// Readies the next tick, and returns its length.
    pub(super) fn feed(&mut self, graph: &mut Graph) -> Option<f32> {
        let recording = self.recording.clone();
        let tick = recording.ticks.get(self.tick);
        let director = Director::find(graph)?;
        let director = graph[director].try_get_script_mut::<Director>()?;
        (*director.paused, *director.time_scale) = (false, tick.map_or(1.0, |tick| tick.rate));
        let (tick, since) = (tick?, recording.members.partition_point(|member| member.joined < self.tick));
        for member in
            recording.members[since..].iter().take_while(|member| member.joined == self.tick).collect::<Vec<_>>()
        {
            if !self.claimed.contains(&self.renaming.node(member.node)) {
                self.find(graph, member);
            }
        }
        Director::tap(graph)?.feed(self.renaming.of(&tick.given).unwrap_or_default());
        self.tick += 1;
        Some(tick.dt)
    }

    /// Says whether the scene has it.
    fn find(&mut self, graph: &Graph, member: &Member) -> bool {
        let was_placed = self.recording.keyframes[0].placed.get(member.node).is_some();
        let is_free =
            |node: Handle<Node>| !self.claimed.contains(&node) && self.placed.get(node).is_some() == was_placed;
        let free = || characters(graph).filter(|(node, _)| is_free(*node));
        let same = free().find(|(node, own)| *node == member.node && (was_placed || own.name() == member.name));
        let found = same.or_else(|| free().find(|(_, own)| !was_placed && own.name() == member.name));
        found.map(|(node, _)| self.claim(graph, member, node)).is_some()
    }

    fn claim(&mut self, graph: &Graph, member: &Member, node: Handle<Node>) {
        self.claimed.push(node);
        self.renaming.insert(member.node, node);
        for &[part, original] in member.parts.iter().filter(|[_, original]| original.is_some() && node != member.node) {
            let own = graph.find(node, &mut |own| own.original_handle_in_resource() == original);
            own.inspect(|(own, _)| self.renaming.insert(part, *own));
        }
    }

    /// Whatever the designer has dragged is where it was dragged to, and not where the keyframe has it.
    fn keep_edits(&self, graph: &mut Graph, was_placed: &Placed) {
        for (handle, frame) in &self.placed.0 {
            let is_dragged = was_placed
                .get(*handle)
                .is_some_and(|before| (before.to_homogeneous() - frame.to_homogeneous()).amax() > 0.01);
            let Some(node) = graph
                .try_get_node_mut(*handle)
                .ok()
                .filter(|own| is_dragged && !own.has_script::<Player>() && !is_platform(own))
            else {
                continue;
            };
            match node.try_get_script_mut::<Character>() {
                Some(character) => {
                    character.teleport(frame.translation.vector);
                    character.face(yaw_of(frame.rotation * Vec3::z()));
                }
                None => set_world_frame(graph, *handle, frame),
            }
        }
    }
}
