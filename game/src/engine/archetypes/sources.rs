//! A character's scripts as they were when they were read, to notice when game code changes one.

use crate::{
    engine::scripts::{Role, ScriptType, entry_of, is_personal},
    shared::Shared,
};
use fyrox::{core::Uuid, scene::node::Node, script::Script};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptSources {
    /// Characters of a kind share these.
    scripts: Arc<[ScriptSource]>,
    /// See [`crate::changes::Watched`].
    addresses: usize,
}

#[derive(Clone, Debug)]
struct ScriptSource {
    id: Uuid,
    /// None for a script that is nothing to the simulation's character.
    copy: Option<(Shared<Script>, ScriptType)>,
}

pub(super) enum Likeness {
    Same,
    /// Only the Character script and the controller's settings differ.
    SameMoves,
    Other,
}

impl ScriptSources {
    /// It shares what it can with a `relative`.
    pub(super) fn of(node: &Node, relative: Option<&Self>) -> Self {
        let source = |(place, script): (usize, &Script)| {
            let known = relative.and_then(|own| own.scripts.get(place)).filter(|own| own.is_same(script));
            known.cloned().unwrap_or_else(|| {
                let entry = entry_of(script).filter(|entry| !matches!(entry.role, Role::Piece(_)));
                ScriptSource { id: script.id(), copy: entry.map(|entry| (script.clone().into(), entry)) }
            })
        };
        Self { scripts: node.scripts().enumerate().map(source).collect(), addresses: 0 }
    }

    pub fn has_as_many_moves_as(&self, node: &Node) -> bool {
        let is_move = |entry: &ScriptType| matches!(entry.role, Role::Move(_));
        let own = self.scripts.iter().filter_map(|own| Some(own.copy.as_ref()?.1));
        own.filter(is_move).count() == node.scripts().filter_map(entry_of).filter(is_move).count()
    }

    /// Unless it `is_thorough`, it misses a write into a list or a text that has gone round the engine's marks.
    pub fn differ_from(&mut self, node: &Node, is_thorough: bool) -> bool {
        let (mut scripts, mut addresses, mut seem_same) = (node.scripts(), 0, true);
        for own in &*self.scripts {
            let Some(script) = scripts.next() else { return true };
            seem_same &= own.seems_same(script, &mut addresses);
        }
        let is_in_place = std::mem::replace(&mut self.addresses, addresses) == addresses;
        let is_sure = seem_same && is_in_place && !is_thorough;
        scripts.next().is_some() || !is_sure && !matches!(self.likeness_to(node), Likeness::Same)
    }

    pub(super) fn likeness_to(&self, node: &Node) -> Likeness {
        if !self.scripts.iter().map(|own| own.id).eq(node.scripts().map(|script| script.id())) {
            return Likeness::Other;
        }
        let mut likeness = Likeness::Same;
        for (own, script) in self.scripts.iter().zip(node.scripts()).filter(|(own, script)| !own.is_same(script)) {
            if own.copy.as_ref().is_none_or(|(_, entry)| !is_personal(script, entry)) {
                return Likeness::Other;
            }
            likeness = Likeness::SameMoves;
        }
        likeness
    }
}

impl ScriptSource {
    fn is_same(&self, script: &Script) -> bool {
        self.copy.as_ref().map_or_else(|| script.id() == self.id, |(copy, entry)| (entry.is_same)(script, copy))
    }

    fn seems_same(&self, script: &Script, addresses: &mut usize) -> bool {
        match &self.copy {
            Some((copy, ScriptType { glance: Some(glance), .. })) => {
                glance(script.as_any_ref(), copy.as_any_ref(), addresses)
            }
            _ => self.is_same(script),
        }
    }
}
