//! Keeps the simulation's pieces, and the nodes of its platforms, in step with the scene.

use super::first_pieces::take_stored_state;
use crate::{
    engine::{
        archetypes::{Archetypes, Prefabs},
        nodes::{set_world_frame, world_frame},
        physics::{angle_between, steady},
        scripts::{pieces_of, restore_inheritance},
    },
    math::{Isometry, Quat},
    sim::{
        actor::CharacterConfig,
        collision::NodeName,
        level::framework::{Piece, is_sound_pose},
        step::{Inputs, Pieces, SceneChange},
    },
    text::one_line,
};
use fyrox::{
    core::{log::Log, pool::Handle},
    fxhash::FxHashSet,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

/// A platform's node that is further than this from where it was sent, in metres or radians, has been moved by game code.
const DISPLACED: f32 = 0.02;

#[derive(Clone, Debug, Default)]
pub(crate) struct PieceReader {
    prefabs: Prefabs,
    platforms: Vec<PlatformNode>,
    /// Their nodes.
    pub bodies: Vec<Handle<Node>>,
    logged: FxHashSet<String>,
}

#[derive(Clone, Debug)]
struct PlatformNode {
    node: Handle<Node>,
    start: Isometry,
    parent: Isometry,
    /// The pose that the simulation last had for it.
    shown: Option<Isometry>,
    /// Where it was last sent, and where it was then. It is at one of them, as the physics has run or not.
    expected: [Isometry; 2],
}

impl PieceReader {
    /// `nodes` are those that have pieces.
    pub fn read(
        &mut self,
        graph: &mut Graph,
        nodes: &[Handle<Node>],
        known: &Pieces,
        archetypes: &mut Archetypes,
        inputs: &mut Inputs,
    ) {
        let has_pieces = |node| graph.try_get_node(node).is_ok_and(|node| pieces_of(node).next().is_some());
        inputs.changes.extend(
            known.all.iter().filter(|piece| !has_pieces(piece.id)).map(|piece| SceneChange::PieceGone(piece.id)),
        );
        self.platforms.retain(|platform| has_pieces(platform.node));
        self.platforms.iter_mut().for_each(|platform| platform.follow(graph));
        for &node in nodes {
            let before = known.get(node);
            if graph.is_valid_handle(node) && before.is_none_or(|piece| self.has_changed(graph, piece)) {
                inputs.changes.extend(
                    self.read_piece(graph, node, before.is_none(), archetypes)
                        .map(|piece| SceneChange::Piece(piece.into())),
                );
            }
        }
        self.bodies.clear();
        self.bodies.extend(self.platforms.iter().map(|platform| platform.node));
    }

    /// Makes a body kinematic, and puts it where it was placed. Its colliders are read there, in a loaded game too.
    pub fn adopt(&mut self, graph: &mut Graph, node: Handle<Node>, start: Isometry) {
        let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(node) else { return };
        body.set_body_type(RigidBodyType::KinematicPositionBased);
        set_world_frame(graph, node, &start);
        self.platforms.retain(|platform| platform.node != node);
        self.platforms.push(PlatformNode {
            node,
            start,
            parent: parent_pose(graph, node),
            shown: None,
            expected: [start; 2],
        });
    }

    /// Sends each platform's body to where the simulation has it. At a cut it is put there, and takes nothing along.
    pub fn write_platforms(&mut self, graph: &mut Graph, pieces: &Pieces, is_cut: bool) {
        for own in &mut self.platforms {
            let Some(pose) = pieces.get(own.node).and_then(|piece| Some(piece.platform?.world_pose())) else {
                continue;
            };
            let before = own.shown.replace(pose);
            if before == Some(pose) && !is_cut || !graph.is_valid_handle(own.node) {
                continue;
            }
            let frame = steady(graph, own.node, pose);
            if is_cut || before.is_none() || !*graph.physics.enabled {
                set_world_frame(graph, own.node, &frame);
            }
            own.expected = [frame, world_frame(graph, &graph[own.node])];
            graph[own.node]
                .cast_mut::<RigidBody>()
                .into_iter()
                .for_each(|body| body.set_next_kinematic_position(frame));
        }
    }

    fn has_changed(&self, graph: &Graph, piece: &Piece) -> bool {
        let node = &graph[piece.id];
        let is_in_place = match self.platforms.iter().find(|platform| platform.node == piece.id) {
            Some(own) => piece.platform.is_some_and(|platform| platform.start == own.start),
            None => piece.platform.is_none() && piece.placed == world_frame(graph, node),
        };
        let mut slots = piece.slots.iter();
        let is_alike = pieces_of(node).all(|own| {
            slots.next().is_some_and(|slot| {
                (own.piece_type.is_run_by)(own.script, &**slot)
                    && (slot.prefab().is_some() || own.prefab().is_none_or(|prefab| !prefab.is_ok()))
            })
        });
        !(is_in_place
            && is_alike
            && slots.next().is_none()
            && *piece.name == *node.name()
            && piece.is_enabled == node.is_globally_enabled())
    }

    fn read_piece(
        &mut self,
        graph: &mut Graph,
        node: Handle<Node>,
        is_new: bool,
        archetypes: &mut Archetypes,
    ) -> Option<Piece> {
        if is_new {
            restore_inheritance(graph, node);
        }
        for script in pieces_of(&graph[node]) {
            let corrections = script.corrected().1.into_iter().map(|fault| fault.to_string());
            for fault in corrections.chain(script.faults(graph, &graph[node])) {
                let message = one_line(format!("{}: {fault}", NodeName::of(&graph[node])));
                self.logged.insert(message.clone()).then(|| Log::err(message));
            }
        }
        CharacterConfig::correct_scripts(&mut graph[node]);
        let mut piece = Piece::read(graph, &graph[node], |resource| self.prefabs.get(resource, archetypes))?;
        take_stored_state(&mut graph[node], &mut piece);
        match (&mut piece.platform, self.platforms.iter().position(|platform| platform.node == node)) {
            (Some(platform), Some(place)) => platform.start = self.platforms[place].start,
            (Some(platform), None) => self.adopt(graph, node, platform.start),
            (None, Some(place)) => drop(self.platforms.remove(place)),
            (None, None) => {}
        }
        Some(piece)
    }
}

impl PlatformNode {
    /// Where it was placed goes along with its parent, and with whatever game code does to its node.
    fn follow(&mut self, graph: &Graph) {
        let (parent, now) = (parent_pose(graph, self.node), world_frame(graph, &graph[self.node]));
        let is_near = |pose: &Isometry| {
            (pose.translation.vector - now.translation.vector).norm() < DISPLACED
                && angle_between(&pose.rotation, &now.rotation) < DISPLACED
        };
        let motion = match () {
            () if parent != self.parent => parent * self.parent.inverse(),
            () if !self.expected.iter().any(is_near) => now * self.expected[0].inverse(),
            () => return,
        };
        if is_sound_pose(&motion) {
            let start = motion * self.start;
            self.start = Isometry::from_parts(start.translation, Quat::new_normalize(*start.rotation));
            (self.parent, self.expected) = (parent, [now; 2]);
        }
    }
}

fn parent_pose(graph: &Graph, node: Handle<Node>) -> Isometry {
    graph.try_get_node(graph[node].parent()).map(|parent| world_frame(graph, parent)).unwrap_or_default()
}
