//! The links that a designer or game code has placed and removed by hand.

use super::{DROP, Link, LinkKind};
use crate::{
    data::intern,
    math::Vec3,
    settings::prelude::*,
    sim::{Id, collision::MovingPlatform, navigation::mesh::Surface},
};
use serde::{Deserialize, Serialize};

settings! {
    /// A link placed by hand, from this node to another. Both must be on or beside the navmesh.
    pub struct NavLink("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b721") {
        /// The node at which the link ends.
        end: Id = Id::NONE,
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
    node: Id,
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
    /// `ends` is none if it has no End.
    pub fn add_link(&mut self, node: Id, script: &NavLink, ends: Option<[Vec3; 2]>) {
        let back = ends.filter(|_| *script.both_ways).map(|[start, end]| Some([end, start]));
        let [action, by] = script.crossed_by();
        let placed = |ends| PlacedLink { node, action: action.to_owned(), by: by.to_owned(), ends };
        self.links.extend([ends].into_iter().chain(back).map(placed));
    }

    pub fn add_remover(&mut self, place: Vec3, script: &NoLinks) {
        self.removers.push((place, script.radius.max(0.0)));
    }

    pub(crate) fn removes(&self, link: &Link) -> bool {
        self.removers
            .iter()
            .any(|(center, radius)| (link.start - center).norm().min((link.end - center).norm()) < *radius)
    }

    /// The links, and the nodes that give none.
    pub(crate) fn links_on(&self, surface: &Surface) -> (Vec<Link>, Vec<Id>) {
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
