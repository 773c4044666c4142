//! What comes of a step.

use super::{Actor, Carried};
use crate::sim::{
    Id, LevelEvent, Signal, character::CharacterEvent, collision::Push, moves::vault::probing::ProbeRecord,
};

/// All that happened in a step, in order.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Events {
    /// What happened to characters.
    pub characters: Vec<CharacterEvent>,
    /// What pieces sent along their wires.
    pub signals: Vec<Signal>,
    /// How the player got on.
    pub level: Vec<LevelEvent>,
    pub(crate) notices: Vec<Notice>,
    pub(crate) probes: Vec<(Id, ProbeRecord)>,
    pub(crate) carried: Vec<(Id, Carried)>,
    /// What the engine's physics is to do to loose bodies.
    pub(crate) pushes: Vec<Push>,
}

/// Something for the log. The step writes none itself, since it may be played again.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    Error(String),
    Warning(&'static str),
    /// A node whose Nav Link gives no link.
    BadLink(Id),
}

impl Events {
    /// Adds those of a later step.
    pub fn append(&mut self, mut later: Self) {
        self.characters.append(&mut later.characters);
        self.signals.append(&mut later.signals);
        self.level.append(&mut later.level);
        self.notices.append(&mut later.notices);
        self.probes.append(&mut later.probes);
        self.carried.append(&mut later.carried);
        self.pushes.append(&mut later.pushes);
    }

    /// Takes all that an actor has to tell.
    pub(crate) fn collect_from(&mut self, actor: &mut Actor) {
        let character = actor.id();
        actor.heard = 0;
        self.characters.extend(actor.pawn.events.drain(..).map(|event| CharacterEvent { character, event }));
        self.probes.extend(actor.probes.drain(..).map(|probe| (character, probe)));
        if actor.carried != Carried::default() {
            self.carried.push((character, std::mem::take(&mut actor.carried)));
        }
    }
}
