//! Keeps characters and pieces hearing messages. When any script is removed, the engine unsubscribes its whole node.

use crate::sim::{
    LevelEvent, Signal,
    character::{Alert, CharacterEvent, Damage},
};
use fyrox::{
    core::pool::Handle,
    engine::ScriptMessageDispatcher,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::Script,
};

/// The engine unsubscribes a node at the end of the tick in which it lost a script, or of the next.
const TICKS_AT_RISK: u8 = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Subscriptions {
    subscribers: FxHashMap<Handle<Node>, Subscriber>,
    /// The sum of all their hashes, while none is at risk.
    settled: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Subscriber {
    /// A hash of the addresses of its scripts.
    scripts: usize,
    has_changed: bool,
    ticks_at_risk: u8,
}

impl Subscriptions {
    /// Call it in each tick, before messages are delivered.
    pub fn renew(
        &mut self,
        graph: &Graph,
        characters: impl Iterator<Item = Handle<Node>> + Clone,
        pieces: &[Handle<Node>],
        dispatcher: &mut ScriptMessageDispatcher,
    ) {
        let nodes = characters.clone().chain(pieces.iter().copied());
        let all = nodes.filter_map(|node| graph.try_get_node(node).ok()).map(fingerprint).fold(0, usize::wrapping_add);
        if self.settled.replace(all) == Some(all) {
            return;
        }
        let mut count = 0;
        for (node, is_character) in characters.map(|node| (node, true)).chain(pieces.iter().map(|&node| (node, false)))
        {
            let Ok(scripts) = graph.try_get_node(node).map(fingerprint) else { continue };
            let subscriber = self.subscribers.entry(node).or_insert(Subscriber {
                scripts,
                has_changed: false,
                ticks_at_risk: TICKS_AT_RISK,
            });
            if subscriber.scripts != scripts {
                *subscriber = Subscriber { scripts, has_changed: true, ticks_at_risk: TICKS_AT_RISK };
            }
            count += 1;
            if subscriber.ticks_at_risk == 0 {
                continue;
            }
            (subscriber.ticks_at_risk, self.settled) = (subscriber.ticks_at_risk - 1, None);
            if is_character {
                dispatcher.subscribe_to::<Damage>(node);
                dispatcher.subscribe_to::<Alert>(node);
            }
            // The engine does not tell what a game's own scripts on the node had subscribed to.
            if !is_character || subscriber.has_changed {
                dispatcher.subscribe_to::<CharacterEvent>(node);
                dispatcher.subscribe_to::<Signal>(node);
                dispatcher.subscribe_to::<LevelEvent>(node);
            }
        }
        if self.subscribers.len() > count {
            self.subscribers.retain(|&node, _| graph.is_valid_handle(node));
        }
    }
}

fn fingerprint(node: &Node) -> usize {
    let address = |script: &Script| std::ptr::from_ref(&**script).addr();
    let handle = node.handle();
    let sum = node.scripts().map(address).fold(handle.generation() as usize, usize::wrapping_add);
    // So that a script which goes from one node to another changes the sum of all.
    sum.wrapping_mul(2 * handle.index() as usize + 1)
}
