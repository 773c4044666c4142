//! The links that a designer or game code has placed and removed by hand.

use super::{Link, LinkKind, Surface, link::DROP};
use crate::{
    math::{Vec3, is_finite},
    settings::prelude::*,
    world::world_frame,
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
    /// One with no End has no ends.
    links: Vec<(Handle<Node>, LinkKind, Option<[Vec3; 2]>)>,
    removers: Vec<(Vec3, f32)>,
}

impl Markers {
    pub fn is_one(node: &Node) -> bool {
        node.has_script::<NavLink>() || node.has_script::<NoLinks>()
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
                markers.links.extend(ways.map(|ends| (node.handle(), *script.kind, ends)));
            }
        }
        markers
    }

    pub(super) fn removes(&self, link: &Link) -> bool {
        self.removers
            .iter()
            .any(|(center, radius)| (link.start - center).norm().min((link.end - center).norm()) < *radius)
    }

    /// The links, and the nodes that give none.
    pub(super) fn links_on(&self, surface: &Surface) -> (Vec<Link>, Vec<Handle<Node>>) {
        let (mut links, mut bad) = (Vec::new(), Vec::new());
        for &(node, kind, ends) in &self.links {
            let (action, by) = match kind {
                LinkKind::Vault => ("vault", "vault"),
                LinkKind::Mantle => ("mantle", "vault"),
                LinkKind::Jump => ("jump", "jump"),
                LinkKind::Drop => (DROP, DROP),
            };
            match ends.map(|ends| ends.map(|end| surface.locate(end, 1.0, [1.5, 0.6]))) {
                Some([Some(start), Some(end)]) => links.push(Link { action, by, start: start.point, end: end.point }),
                _ => bad.push(node),
            }
        }
        bad.dedup();
        (links, bad)
    }
}
