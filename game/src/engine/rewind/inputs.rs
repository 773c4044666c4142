//! All that reaches a character from outside the Director in one tick.

use super::Mark;
use crate::{
    engine::scripts::{Player, PlayerView},
    sim::{
        character::{Character, Intent, Pawn, Request, Veto},
        moves::vault::Vaulter,
    },
};
use fyrox::{core::pool::Handle, scene::node::Node};
use serde::{Deserialize, Serialize};

/// One tick of a recording.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tick {
    /// The engine's seconds.
    pub dt: f32,
    /// The game's seconds in each of those.
    pub rate: f32,
    /// What each character was given, if anything.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<(Handle<Node>, Given)>,
    /// What came of it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<(Handle<Node>, Mark)>,
}

/// What has changed for one character since its last tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Given {
    intent: Option<Intent>,
    view: Option<PlayerView>,
    vetoes: Option<Vec<Veto>>,
    time_scale: Option<f32>,
    requests: Vec<Request>,
    pub(super) switches: Vec<Switch>,
}

/// A setting that a player changes in play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Switch {
    FirstPerson(bool),
    Weapon(u32),
    AutoVault(bool),
    Mantle(bool),
}

impl Tick {
    pub(super) fn beyond(&self, own: &[(Handle<Node>, Given)]) -> Self {
        let given = self.given.iter().map(|(node, given)| match own.iter().find(|(other, _)| other == node) {
            Some((_, own)) => (*node, given.beyond(own)),
            None => (*node, given.clone()),
        });
        let given = given.filter(|(_, given)| !given.is_empty()).collect();
        Self { dt: self.dt, rate: self.rate, given, marks: Vec::new() }
    }
}

impl Given {
    /// `time_scale` is the one that the pawn last ran at.
    pub(super) fn to(node: &Node, pawn: &Pawn, time_scale: f32, is_player: bool) -> Self {
        let Some(character) = node.try_get_script::<Character>() else { return Self::default() };
        let (mailbox, player) = (&character.mailbox, is_player.then(|| node.try_get_script::<Player>()).flatten());
        Self {
            intent: Some(character.intent).filter(|intent| *intent != pawn.intent),
            view: player.map(|own| own.view.0).filter(|view| view.look != pawn.look || view.turned != [0.0; 2]),
            vetoes: (mailbox.vetoes != pawn.vetoes).then(|| mailbox.vetoes.clone()),
            time_scale: Some(*character.time_scale).filter(|own| *own != time_scale),
            requests: mailbox.requests.clone(),
            switches: Vec::new(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// A request that a script has made again is not made twice.
    pub(super) fn give(self, node: &mut Node) {
        self.switches.iter().for_each(|switch| switch.set(node));
        if let Some((player, view)) = node.try_get_script_mut::<Player>().zip(self.view) {
            player.view.0 = view;
        }
        let Some(character) = node.try_get_script_mut::<Character>() else { return };
        character.intent = self.intent.unwrap_or(character.intent);
        *character.time_scale = self.time_scale.unwrap_or(*character.time_scale);
        let mailbox = &mut character.mailbox;
        self.vetoes.into_iter().for_each(|vetoes| mailbox.vetoes = vetoes);
        let further = without(&mailbox.requests, &self.requests);
        mailbox.requests = [self.requests, further].concat();
    }

    fn beyond(&self, own: &Self) -> Self {
        Self {
            intent: self.intent.filter(|_| self.intent != own.intent),
            view: self.view.filter(|_| self.view != own.view),
            vetoes: self.vetoes.clone().filter(|_| self.vetoes != own.vetoes),
            time_scale: self.time_scale.filter(|_| self.time_scale != own.time_scale),
            requests: without(&self.requests, &own.requests),
            switches: self.switches.clone(),
        }
    }
}

/// Each of the others takes out one that is equal to it.
fn without(requests: &[Request], others: &[Request]) -> Vec<Request> {
    let mut left = requests.to_vec();
    for other in others {
        left.iter().position(|own| own == other).map(|place| left.remove(place));
    }
    left
}

impl Switch {
    /// How those of a player stand.
    pub fn all_of(node: &Node) -> Option<[Self; 4]> {
        let (player, vaulter) = (node.try_get_script::<Player>()?, node.try_get_script::<Vaulter>());
        Some([
            Self::FirstPerson(*player.first_person),
            Self::Weapon(*player.weapon),
            Self::AutoVault(vaulter.is_some_and(|own| *own.auto_vault)),
            Self::Mantle(vaulter.is_some_and(|own| *own.mantle)),
        ])
    }

    /// Sets it on a player.
    pub fn set(self, node: &mut Node) {
        match self {
            Self::FirstPerson(is_on) => node.try_get_scripts_mut::<Player>().for_each(|own| *own.first_person = is_on),
            Self::Weapon(weapon) => node.try_get_scripts_mut::<Player>().for_each(|own| *own.weapon = weapon),
            Self::AutoVault(is_on) => node.try_get_scripts_mut::<Vaulter>().for_each(|own| *own.auto_vault = is_on),
            Self::Mantle(is_on) => node.try_get_scripts_mut::<Vaulter>().for_each(|own| *own.mantle = is_on),
        }
    }
}
