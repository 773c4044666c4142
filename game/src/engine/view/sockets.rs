//! Keeps the nodes that have a Socket script on their bones.

use crate::{
    engine::{nodes::set_world_frame, scripts::Socket},
    sim::clips::{Posed, Rig},
};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// One character's, each with whether it has been reported for naming no bone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sockets(Vec<(Handle<Node>, bool)>);

impl Sockets {
    pub fn of(graph: &Graph, character: Handle<Node>) -> Self {
        let sockets = graph[character].children().iter().filter(|&&child| graph[child].has_script::<Socket>());
        Self(sockets.map(|&socket| (socket, false)).collect())
    }

    pub fn add(&mut self, socket: Handle<Node>) {
        if self.0.iter().all(|(known, _)| *known != socket) {
            self.0.push((socket, false));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn place(&mut self, graph: &mut Graph, character: Handle<Node>, rig: &Rig, posed: &Posed) {
        self.0.retain_mut(|(socket, is_reported)| {
            let node = graph.try_get_node(*socket).ok().filter(|node| node.parent() == character);
            let Some(name) = node.and_then(|node| Some(&*node.try_get_script::<Socket>()?.bone)) else { return false };
            match rig.bone(name) {
                Some(bone) => set_world_frame(graph, *socket, posed.frame(bone)),
                None if std::mem::replace(is_reported, true) => {}
                None => Log::err(format!("{:?} has no bone {name:?}; correct Socket > Bone", graph[character].name())),
            }
            true
        });
    }
}
