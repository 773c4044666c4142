//! What the editor, the check and the explorer read of a scene, whether it is running or not.

use super::Director;
use crate::{
    engine::{
        physics::ColliderReader,
        scripts::{is_marker, is_platform, pieces_of, read_markers},
    },
    math::Isometry,
    sim::{
        collision::{Blocked, Colliders, Resting, Solids},
        level::framework::{LevelPiece, Piece, PieceRef},
        navigation::{bake::Size, links::AgentProfile, path::Sources},
        step::{Layout, NavmeshPlan},
    },
};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::borrow::Cow;
use std::ops::Deref;

/// A scene's colliders, as its nodes have them.
#[derive(Clone, Debug, Default)]
pub struct SolidIndex {
    reader: ColliderReader,
    colliders: Colliders,
}

/// Those, with their scene.
#[derive(Clone, Copy)]
pub struct SceneSolids<'a> {
    /// The scene.
    pub graph: &'a Graph,
    /// What stops a player in it.
    pub solids: Solids<'a>,
}

impl SceneSolids<'_> {
    /// Those that stop something else.
    pub fn blocking(self, blocked: Blocked) -> Self {
        Self { solids: self.solids.blocking(blocked), ..self }
    }
}

impl<'a> Deref for SceneSolids<'a> {
    type Target = Solids<'a>;

    fn deref(&self) -> &Solids<'a> {
        &self.solids
    }
}

impl SolidIndex {
    /// The colliders of a scene as they are now.
    pub fn of(graph: &Graph) -> Self {
        let mut index = Self::default();
        index.update(graph);
        index
    }

    /// Catches up with the scene, and says whether anything has changed.
    pub fn update(&mut self, graph: &Graph) -> bool {
        let platforms = graph.pair_iter().filter(|(_, node)| node.script_count() > 0 && is_platform(node));
        self.reader.follows_platforms = true;
        let edits = self.reader.read(graph, &Vec::from_iter(platforms.map(|(handle, _)| handle)));
        self.colliders.edit(&edits);
        self.colliders.begin_step(None);
        !edits.is_empty()
    }

    /// The solids as they were at the last update.
    pub fn solids(&self) -> Solids<'_> {
        self.colliders.solids()
    }

    /// The same with their scene.
    pub fn in_scene<'a>(&'a self, graph: &'a Graph) -> SceneSolids<'a> {
        SceneSolids { graph, solids: self.solids() }
    }
}

/// A node's pieces as they stand, or as they will start.
fn piece_of<'a>(graph: &'a Graph, node: &Node) -> Option<Cow<'a, Piece>> {
    pieces_of(node).next()?;
    let running = Director::simulation(graph).and_then(|simulation| simulation.pieces.get(node.handle()));
    running.map(Cow::Borrowed).or_else(|| Piece::read(graph, node, |_| None).map(Cow::Owned))
}

/// Where a platform was placed and where it goes furthest, and whether it is going to and fro without turning.
pub fn way_of(graph: &Graph, node: &Node) -> Option<([Isometry; 2], bool)> {
    let piece = piece_of(graph, node)?;
    let (travel, platform) = piece.travel().zip(piece.platform)?;
    Some(([platform.start, platform.start * travel.furthest], travel.is_endless && !travel.is_spinning))
}

/// The stage of each of a node's pieces, and whether that is changing.
pub fn stages_of(graph: &Graph, node: &Node) -> Vec<(u32, bool)> {
    piece_of(graph, node).map(|piece| piece.slots.iter().map(|slot| slot.standing()).collect()).unwrap_or_default()
}

/// Whether a node has a piece of a type, and that passes a test.
pub fn has_piece<P: LevelPiece>(graph: &Graph, node: &Node, test: impl FnOnce(PieceRef<P>) -> bool) -> bool {
    piece_of(graph, node).is_some_and(|piece| piece.get().is_some_and(test))
}

impl NavmeshPlan {
    /// What navmeshes are made from in a scene in which all is at rest that does not go to and fro.
    pub fn sources(
        &self,
        SceneSolids { graph, solids }: SceneSolids,
        profiles: &[(Size, AgentProfile)],
    ) -> Vec<Sources> {
        let scripted = || graph.linear_iter().filter(|node| node.script_count() > 0);
        let pieces = Vec::from_iter(scripted().filter_map(|node| piece_of(graph, node)).map(Cow::into_owned));
        let markers = read_markers(graph, scripted().filter(|node| is_marker(node)));
        let layout = Layout::of(solids, &mut Resting::default(), markers, &pieces);
        profiles.iter().map(|(size, profile)| self.source(&layout, *size, profile.clone())).collect()
    }
}
