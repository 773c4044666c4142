//! The links that a designer or game code has placed and removed by hand.

use super::{DROP, Link, LinkKind};
use crate::{
    data::intern,
    engine::nodes::world_frame,
    math::{Vec3, is_finite},
    settings::prelude::*,
    sim::{
        collision::MovingPlatform,
        navigation::{mesh::Surface, path::NavmeshBake},
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};

settings! {
    /// A link placed by hand, from this node to another. Both must be on or beside the navmesh.
    pub struct NavLink("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b721") {
        /// The node at which the link ends.
        end: Handle<Node> = Handle::NONE,
        /// The move that crosses it.
        kind: LinkKind = LinkKind::Jump,
        /// It can also be crossed from its end to its start.
        both_ways: bool = false,
        /// The name of any other move that makes links, such as one of your own. It takes the place of Kind.
        other_move: String = String::new(),
    }
}

settings! {
    /// Removes the generated links that start or end near this node.
    pub struct NoLinks("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b722") {
        /// How near, in metres.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
        radius: f32 = 2.0,
    }
}

/// A scene's Nav Link and No Links scripts, where they are at one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Markers {
    links: Vec<PlacedLink>,
    removers: Vec<(Vec3, f32)>,
    /// What can be ridden.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(alias = "ferries")]
    pub platforms: Vec<MovingPlatform>,
}

/// One way of a Nav Link.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct PlacedLink {
    node: Handle<Node>,
    action: String,
    by: String,
    /// None if it has no End.
    ends: Option<[Vec3; 2]>,
}

impl NavLink {
    /// The action that crosses it, and the move that starts that.
    fn crossed_by(&self) -> [&str; 2] {
        match (self.other_move.trim(), *self.kind) {
            ("", LinkKind::Vault) => ["vault"; 2],
            ("", LinkKind::Mantle) => ["mantle", "vault"],
            ("", LinkKind::Jump) => ["jump"; 2],
            ("", LinkKind::Drop) => [DROP; 2],
            (other, _) => [other; 2],
        }
    }
}

impl Markers {
    pub fn is_one(node: &Node) -> bool {
        node.has_script::<NavLink>() || node.has_script::<NoLinks>() || node.has_script::<NavmeshBake>()
    }

    pub fn read<'a>(graph: &'a Graph, nodes: impl Iterator<Item = &'a Node>) -> Self {
        let place = |node: &Node| Some(world_frame(graph, node).translation.vector).filter(|&place| is_finite(place));
        let mut markers = Self::default();
        for node in nodes.filter(|node| node.is_globally_enabled()) {
            let radii = node.try_get_scripts::<NoLinks>().map(|script| script.radius.max(0.0));
            markers.removers.extend(radii.filter_map(|radius| Some((place(node)?, radius))));
            for script in node.try_get_scripts::<NavLink>() {
                let ends = place(node).zip(graph.try_get_node(*script.end).ok().and_then(place));
                let back = ends.filter(|_| *script.both_ways).map(|(start, end)| Some([end, start]));
                let ways = [ends.map(Into::into)].into_iter().chain(back);
                let [action, by] = script.crossed_by();
                let placed =
                    |ends| PlacedLink { node: node.handle(), action: action.to_owned(), by: by.to_owned(), ends };
                markers.links.extend(ways.map(placed));
            }
        }
        markers
    }

    pub(crate) fn removes(&self, link: &Link) -> bool {
        self.removers
            .iter()
            .any(|(center, radius)| (link.start - center).norm().min((link.end - center).norm()) < *radius)
    }

    /// The links, and the nodes that give none.
    pub(crate) fn links_on(&self, surface: &Surface) -> (Vec<Link>, Vec<Handle<Node>>) {
        let (mut links, mut bad) = (Vec::new(), Vec::new());
        for PlacedLink { node, action, by, ends } in &self.links {
            let (action, by) = (intern(action), intern(by));
            match ends.map(|ends| ends.map(|end| surface.locate(end, 1.0, [1.5, 0.6]))) {
                Some([Some(start), Some(end)]) => links.push(Link { action, by, start: start.point, end: end.point }),
                _ => bad.push(*node),
            }
        }
        bad.dedup();
        (links, bad)
    }
}
