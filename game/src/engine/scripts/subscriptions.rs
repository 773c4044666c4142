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
pub(crate) struct Subscriptions(FxHashMap<Handle<Node>, Subscriber>);

#[derive(Clone, Copy, Debug)]
struct Subscriber {
    /// A sum over the addresses of its scripts.
    scripts: usize,
    has_changed: bool,
    ticks_at_risk: u8,
}

impl Subscriptions {
    /// Call it in each tick, before messages are delivered.
    pub fn renew(
        &mut self,
        graph: &Graph,
        characters: impl Iterator<Item = Handle<Node>>,
        pieces: &[Handle<Node>],
        dispatcher: &mut ScriptMessageDispatcher,
    ) {
        let mut count = 0;
        for (node, is_character) in characters.map(|node| (node, true)).chain(pieces.iter().map(|&node| (node, false)))
        {
            let Ok(scripts) = graph.try_get_node(node).map(fingerprint) else { continue };
            let subscriber =
                self.0.entry(node).or_insert(Subscriber { scripts, has_changed: false, ticks_at_risk: TICKS_AT_RISK });
            if subscriber.scripts != scripts {
                *subscriber = Subscriber { scripts, has_changed: true, ticks_at_risk: TICKS_AT_RISK };
            }
            count += 1;
            if subscriber.ticks_at_risk == 0 {
                continue;
            }
            subscriber.ticks_at_risk -= 1;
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
        if self.0.len() > count {
            self.0.retain(|&node, _| graph.is_valid_handle(node));
        }
    }
}

fn fingerprint(node: &Node) -> usize {
    let address = |script: &Script| std::ptr::from_ref(&**script).addr();
    node.scripts().map(address).fold(0, usize::wrapping_add)
}
