//! Whom a scene's navmeshes are for, and what they are made from.

use super::{CharacterConfig, Expected, navmesh_node::drawn_triangles, pieces::restless};
use crate::{
    math::Vec3,
    sim::{
        clips::ClipCache,
        collision::{Blocked, Resting, Solids, StillLevel},
        motor::Motor,
        moves::{
            Jump,
            framework::{Move, MoveSlot, Moves},
            vault::NoVault,
        },
        navigation::{
            bake::{Drawing, Size},
            links::{Abilities, AgentProfile, Markers},
            path::{LiveNavmesh, NavmeshBake, Sources},
        },
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::sync::Arc;

/// What a scene says of its navmeshes.
#[derive(Clone, Debug)]
pub struct NavmeshPlan {
    /// The settings of its bake.
    pub settings: NavmeshBake,
    drawing: Option<Arc<Drawing>>,
}

impl NavmeshPlan {
    /// A navmesh that was drawn by hand takes the place of the bake.
    pub fn of(graph: &Graph) -> Self {
        let drawing = drawn_triangles(graph).map(|triangles: Vec<[Vec3; 3]>| Arc::new(Drawing::of(&triangles)));
        Self { drawing, ..Self::baked(NavmeshBake::of(graph)) }
    }

    /// A bake, whatever has been drawn.
    pub fn baked(settings: NavmeshBake) -> Self {
        Self { settings, drawing: None }
    }

    /// Whether the ground was drawn by hand.
    pub fn is_drawn(&self) -> bool {
        self.drawing.is_some()
    }

    /// The size of the navmesh that a character uses.
    pub fn size_of(&self, config: &CharacterConfig) -> Size {
        Size::of(&config.motor, config.blocked, *self.settings.cell_size)
    }

    /// One for each size of the characters that navigate below a node, from the commonest on. With no such character it
    /// is one for any other, or else for the default body.
    pub fn profiles(&self, graph: &Graph, root: Handle<Node>) -> Vec<(Size, AgentProfile)> {
        let mut clips = ClipCache::default();
        let mut expected = Expected::default();
        expected.follow(graph.traverse_iter(root).map(|(_, node)| node));
        let present = graph.traverse_iter(root).filter_map(|(node, _)| CharacterConfig::read(graph, node, &mut clips));
        let all: Vec<_> = present.chain(expected.iter().cloned()).collect();
        let own: Vec<_> = all.iter().filter(|own| own.navigates()).map(|own| self.size_of(own)).collect();
        let mut sizes = Vec::new();
        for &size in &own {
            sizes.extend((!sizes.contains(&size)).then_some(size));
        }
        sizes.sort_by_key(|size| std::cmp::Reverse(own.iter().filter(|own| *own == size).count()));
        sizes.extend(all.first().filter(|_| own.is_empty()).map(|first| self.size_of(first)));
        let profiles: Vec<_> =
            sizes.into_iter().filter_map(|size| Some((size, self.profile(size, all.iter())?))).collect();
        if profiles.is_empty() { vec![self.anyone()] } else { profiles }
    }

    /// The stand-in for those of some characters who have a size: the ones that navigate, if any do.
    pub fn profile<'a>(&self, size: Size, all: impl Iterator<Item = &'a CharacterConfig>) -> Option<AgentProfile> {
        let mut members: Vec<_> = all.filter(|own| self.size_of(own) == size).collect();
        if members.iter().any(|own| own.navigates()) {
            members.retain(|own| own.navigates());
        }
        let fastest = *members.iter().rev().max_by(|a, b| a.motor.run_speed.total_cmp(&b.motor.run_speed))?;
        let (mut moves, mut known) = (Moves::default(), Vec::new());
        for member in [fastest].into_iter().chain(members) {
            for &(index, settings) in &member.link_moves {
                let slot = &member.moves.slots[index];
                if !known.contains(&(slot.name(), settings)) {
                    known.push((slot.name(), settings));
                    moves.slots.push(slot.fresh());
                }
            }
        }
        let abilities = Abilities::new(&fastest.motor, known.into_iter());
        Some(AgentProfile { motor: fastest.motor.clone(), rig: fastest.rig.clone(), moves, abilities })
    }

    /// For a scene that is not running, in which all but Movers is at rest.
    pub fn sources(&self, solids: Solids, profiles: &[(Size, AgentProfile)]) -> Vec<Sources> {
        let scripted = || solids.graph.linear_iter().filter(|node| node.script_count() > 0);
        let level =
            Layout::of(solids, &mut Resting::default(), scripted().filter(|node| Markers::is_one(node)), scripted());
        profiles.iter().map(|(size, profile)| self.source(&level, *size, profile.clone())).collect()
    }

    pub(crate) fn source(&self, Layout { level, markers }: &Layout, size: Size, profile: AgentProfile) -> Sources {
        let (drawing, limits) = (self.drawing.clone(), self.settings.limits());
        Sources { level: level.clone(), drawing, size, limits, markers: markers.clone(), profile }
    }

    fn anyone(&self) -> (Size, AgentProfile) {
        let (motor, mut moves) = (Motor::default(), Moves::default());
        moves.slots.push(Box::new(MoveSlot::new(Jump, ())));
        let abilities = Abilities::new(&motor, [(Jump::NAME, 0)].into_iter());
        (
            Size::of(&motor, Blocked::Enemies, *self.settings.cell_size),
            AgentProfile { motor, rig: None, moves, abilities },
        )
    }
}

impl LiveNavmesh {
    /// Starts from what a scene has stored, and begins to bring that up to date.
    pub fn start(graph: &Graph, sources: Sources) -> Self {
        let mut live = Self::new(&sources, NavmeshBake::stored(graph, sources.size));
        live.begin(sources);
        live
    }
}

/// A level at one moment, as navmeshes are made from it.
pub(crate) struct Layout {
    level: Arc<StillLevel>,
    markers: Markers,
}

impl Layout {
    pub fn of<'a>(
        solids: Solids<'a>,
        resting: &mut Resting,
        marked: impl Iterator<Item = &'a Node>,
        pieces: impl Iterator<Item = &'a Node>,
    ) -> Self {
        let (restless, mut markers) = (restless(solids, pieces), Markers::read(solids.graph, marked));
        let is_vaulted = |collider| NoVault::above(solids.graph, collider).is_none();
        let level = Arc::new(StillLevel::of(solids, resting, &restless, is_vaulted));
        markers.platforms = restless.platforms;
        Self { level, markers }
    }
}
