//! What a check finds.

use crate::{coverage::Coverage, problems::Fix, scenario::ScenarioError};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::Serialize;
use thiserror::Error;
use traceur::{NodeName, internal::Navmesh, math::Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub severity: Severity,
    /// A word to match on.
    pub kind: &'static str,
    pub message: String,
    pub nodes: Vec<String>,
    pub position: Option<Vec3>,
    /// The node that it is about, or none, and a remedy for that.
    #[serde(skip)]
    pub subject: (Handle<Node>, Option<Fix>),
}

/// What was found, and what a map of the level needs.
#[derive(Default)]
pub struct Report {
    pub findings: Vec<Finding>,
    pub level: Vec<[Vec3; 3]>,
    pub coverage: Option<Coverage>,
    /// One for each size of enemy, from the commonest on.
    pub navmeshes: Vec<Navmesh>,
    /// Where each character starts, and whether it is the player.
    pub spawns: Vec<(Vec3, bool)>,
}

#[derive(Debug, Error)]
pub enum CheckError {
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    #[error("the check was cancelled")]
    Cancelled,
}

/// The kinds of finding that need no play and no navmesh.
pub(super) const PROBLEM: &str = "problem";
pub(super) const NO_PLAYER: &str = "no_player";

impl Finding {
    pub fn is_listed_problem(&self) -> bool {
        [PROBLEM, NO_PLAYER].contains(&self.kind)
    }

    /// It is placed at the first of its nodes.
    pub(super) fn error(kind: &'static str, message: String, graph: &Graph, nodes: &[Handle<Node>]) -> Self {
        let nodes: Vec<_> = nodes.iter().filter_map(|&node| graph.try_get_node(node).ok()).collect();
        Self {
            severity: Severity::Error,
            kind,
            message,
            position: nodes.first().map(|node| node.global_position()),
            subject: (nodes.first().map_or(Handle::NONE, |node| node.handle()), None),
            nodes: nodes.into_iter().map(|node| NodeName::of(node).to_string()).collect(),
        }
    }

    pub(super) fn only_a_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub(super) fn mended_by_moving_to(self, place: Option<Vec3>) -> Self {
        Self { subject: (self.subject.0, place.map(Fix::MoveTo)), ..self }
    }
}
