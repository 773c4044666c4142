//! A character's scripts as they were when they were read, to notice when game code changes one.

use crate::engine::scripts::{Role, ScriptType, entry_of};
use fyrox::{core::Uuid, scene::node::Node, script::Script};

#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptSources(Vec<ScriptSource>);

#[derive(Clone, Debug)]
struct ScriptSource {
    id: Uuid,
    /// None for a script that is nothing to the simulation's character.
    copy: Option<(Script, ScriptType)>,
    /// See [`crate::changes::Watched`].
    addresses: usize,
}

impl ScriptSources {
    pub fn of(node: &Node) -> Self {
        let source = |script: &Script| {
            let entry = entry_of(script).filter(|entry| !matches!(entry.role, Role::Piece(_)));
            ScriptSource { id: script.id(), copy: entry.map(|entry| (script.clone(), entry)), addresses: 0 }
        };
        Self(node.scripts().map(source).collect())
    }

    pub fn move_count(&self) -> usize {
        self.0
            .iter()
            .filter(|own| own.copy.as_ref().is_some_and(|(_, entry)| matches!(entry.role, Role::Move(_))))
            .count()
    }

    /// Unless it `is_thorough`, it misses a write into a list or a text that has gone round the engine's marks.
    pub fn differ_from(&mut self, node: &Node, is_thorough: bool) -> bool {
        let mut scripts = node.scripts();
        let are_same =
            self.0.iter_mut().all(|own| scripts.next().is_some_and(|script| own.is_same(script, is_thorough)));
        !are_same || scripts.next().is_some()
    }
}

impl ScriptSource {
    fn is_same(&mut self, script: &Script, is_thorough: bool) -> bool {
        let Some((copy, entry)) = &self.copy else { return script.id() == self.id };
        let mut addresses = 0;
        let seems_same = entry
            .glance
            .zip((entry.as_any)(script).zip((entry.as_any)(copy)))
            .is_some_and(|(glance, (now, before))| glance(now, before, &mut addresses));
        let is_in_place = std::mem::replace(&mut self.addresses, addresses) == addresses;
        seems_same && is_in_place && !is_thorough || (entry.is_same)(script, copy)
    }
}
