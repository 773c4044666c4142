//! What a timeline shows of a character.

use crate::sim::{
    character::{ActionDetails, EnemyState, Event},
    moves::vault::probing::{ProbeRecord, Stage},
};
use fyrox::{core::pool::Handle, scene::node::Node};
use serde::{Deserialize, Serialize};

/// Something that happened to a character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Mark {
    State(EnemyState),
    Began(String),
    BeganAttack(String),
    /// In a recording of version 1: the action that has just begun is this attack.
    Attack(String),
    Ended,
    SpanBegan(String),
    SpanEnded(String),
    Hit {
        target: Handle<Node>,
        damage: u32,
    },
    Hurt(u32),
    Died,
    Revived,
    Refused(String),
    Probed(Box<ProbeRecord>),
    /// These two have the attacker.
    Blocked(Handle<Node>),
    Parried(Handle<Node>),
    Phase(u32),
}

impl Mark {
    pub(crate) fn of(event: &Event) -> Option<Self> {
        Some(match event {
            &Event::StateEntered(state) => Self::State(state),
            Event::ActionStarted(_, ActionDetails::Attack(start)) => Self::BeganAttack(start.attack.clone()),
            &Event::ActionStarted(name, _) => Self::Began(name.to_owned()),
            Event::ActionEnded(..) => Self::Ended,
            Event::SpanBegan(name) => Self::SpanBegan(name.clone()),
            Event::SpanEnded(name) => Self::SpanEnded(name.clone()),
            &Event::Blocked(contact) => Self::Blocked(contact.source),
            &Event::Parried(contact) => Self::Parried(contact.source),
            &Event::PhaseBegan(phase) => Self::Phase(phase),
            &Event::Hit { target, damage, .. } => Self::Hit { target, damage },
            Event::Damaged(damage) => Self::Hurt(damage.amount),
            Event::Died => Self::Died,
            Event::Revived => Self::Revived,
            Event::VaultRefused { message, .. } => Self::Refused(message.clone()),
            Event::ActionRefused(_, refused) => Self::Refused(refused.message.clone()),
            _ => return None,
        })
    }

    /// The clearance casts that met nothing are most of a probe, and are not drawn.
    pub(crate) fn of_probe(record: &ProbeRecord) -> Self {
        let mut record = record.clone();
        record.casts.retain(|cast| cast.stage != Stage::Clear || cast.contact.is_some());
        Self::Probed(Box::new(record))
    }
}
