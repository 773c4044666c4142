//! Who is in the scene, as the others see them.

use crate::{data::Name, engine::nodes::world_frame, math::Vec3, sim::collision::shapes::Capsule};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

pub(crate) const PLAYER_TEAM: Name = "player";

/// A living character, or any other node, as something to look at, pursue or hit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Target {
    /// Its node.
    pub node: Handle<Node>,
    /// Its feet, or a plain node's origin.
    pub feet: Vec3,
    /// How fast it moves, if it is a character.
    pub velocity: Vec3,
    /// Its capsule, if it is a character.
    pub body: Option<Capsule>,
    /// Its height, or 0.
    pub height: f32,
    /// Its team.
    pub team: Option<&'static str>,
    /// Whether it has a Player script.
    pub is_player: bool,
    /// Whether nothing can hurt it just now.
    pub is_evading: bool,
}

/// Everyone, as they were at the start of a step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    /// A character that is dead or disabled is none.
    characters: FxHashMap<Handle<Node>, Option<Target>>,
    /// By team, so that nobody in a crowd has to look through its own.
    teams: Vec<(Option<Name>, Vec<Target>)>,
    /// The nodes that have a tag.
    pub tagged: Vec<Handle<Node>>,
}

impl Roster {
    pub fn refill(&mut self, characters: impl Iterator<Item = (Handle<Node>, Option<Target>)>) {
        self.characters.clear();
        self.teams.iter_mut().for_each(|(_, members)| members.clear());
        for (node, target) in characters {
            self.characters.insert(node, target);
            let Some(target) = target else { continue };
            match self.teams.iter_mut().find(|(team, _)| *team == target.team) {
                Some((_, members)) => members.push(target),
                None => self.teams.push((target.team, vec![target])),
            }
        }
        self.teams.sort_by_key(|(team, _)| *team);
    }

    pub fn target(&self, graph: &Graph, node: Handle<Node>) -> Option<Target> {
        self.characters.get(&node).copied().unwrap_or_else(|| {
            let plain = graph.try_get_node(node).ok().filter(|plain| plain.is_globally_enabled())?;
            let feet = world_frame(graph, plain).translation.vector;
            Some(Target {
                node,
                feet,
                velocity: Vec3::zeros(),
                body: None,
                height: 0.0,
                team: None,
                is_player: false,
                is_evading: false,
            })
        })
    }

    /// The living characters that are not on a team, or all of them for no team.
    pub fn outside(&self, team: Option<Name>) -> impl Iterator<Item = &Target> + Clone {
        self.teams.iter().filter(move |(other, _)| team.is_none() || *other != team).flat_map(|(_, members)| members)
    }
}
