//! The place in the Director's tick at which inputs are recorded, and fed in again.

use super::{Given, Mark, Switch, Tick};
use crate::sim::actor::Actor;
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// It hears a tick only if the one before has been taken.
#[derive(Clone, Debug, Default)]
pub struct Tap {
    is_listening: bool,
    heard: Option<Tick>,
    fed: Option<Vec<(Handle<Node>, Given)>>,
    /// What had been given before the last feeding.
    own: Vec<(Handle<Node>, Given)>,
    /// Each player's, as they last stood.
    switches: FxHashMap<Handle<Node>, [Switch; 4]>,
}

impl Tap {
    /// All that was given in the last tick. It then listens to the next.
    pub fn take(&mut self) -> Option<Tick> {
        self.is_listening = true;
        self.heard.take()
    }

    /// The same, without what the scene's own scripts gave.
    pub fn take_fed(&mut self) -> Option<Tick> {
        Some(self.take()?.beyond(&self.own))
    }

    /// Adds to what is given in the next tick.
    pub fn feed(&mut self, given: Vec<(Handle<Node>, Given)>) {
        self.fed = Some(given);
    }

    pub(crate) fn pass(&mut self, graph: &mut Graph, actors: &[Actor], dt: f32, rate: f32) {
        let is_listening = std::mem::take(&mut self.is_listening);
        // In a pause the requests stay where they are.
        let actors = || actors.iter().filter(|actor| is_listening && rate > 0.0 && actor.is_enabled());
        if let Some(fed) = self.fed.take() {
            self.own = actors().filter_map(|actor| Some((actor.pawn.node, given_to(actor, graph)?))).collect();
            for (node, given) in fed {
                graph.try_get_node_mut(node).map(|node| given.give(node)).ok();
            }
        }
        self.heard = is_listening.then(|| {
            let given = actors().filter_map(|actor| {
                let mut given = given_to(actor, graph)?;
                given.switches.extend(
                    actor.config.is_player().then(|| self.switched(&graph[actor.pawn.node])).into_iter().flatten(),
                );
                (!given.is_empty()).then_some((actor.pawn.node, given))
            });
            Tick { dt, rate, given: given.collect(), marks: Vec::new() }
        });
    }

    pub(crate) fn mark(&mut self, node: Handle<Node>, mark: impl FnOnce() -> Option<Mark>) {
        if let Some(tick) = &mut self.heard {
            tick.marks.extend(mark().map(|mark| (node, mark)));
        }
    }

    fn switched(&mut self, player: &Node) -> Vec<Switch> {
        let Some(now) = Switch::all_of(player) else { return Vec::new() };
        let before = self.switches.insert(player.handle(), now).unwrap_or(now);
        now.into_iter().filter(|switch| !before.contains(switch)).collect()
    }
}

fn given_to(actor: &Actor, graph: &Graph) -> Option<Given> {
    Some(Given::to(graph.try_get_node(actor.pawn.node).ok()?, &actor.pawn, actor.time_scale, actor.config.is_player()))
}
