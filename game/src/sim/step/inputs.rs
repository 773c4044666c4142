//! All that reaches the simulation from outside.

use super::NavigationSetup;
use crate::{
    math::Vec3,
    sim::{
        Id, LevelEvent, Signal,
        actor::{Actor, Aim, CharacterConfig, HeldWeapon, Presence},
        character::{Landmark, Request, Veto},
        collision::ColliderEdit,
        level::framework::Piece,
    },
};
use std::sync::Arc;

/// All that reaches the simulation from outside in one step. What is not said stays as it was.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// The share of a step's length that passes, from 0 to 1. Less is slow motion. At 0 only the inputs take effect.
    pub time_scale: f32,
    pub(crate) changes: Vec<SceneChange>,
    pub(crate) colliders: Vec<ColliderEdit>,
    /// See [`Motion`](crate::Motion).
    pub(crate) engine_paces: Option<[f32; 2]>,
    pub(crate) requests: Vec<(Id, Request)>,
    pub(crate) signals: Vec<Signal>,
    pub(crate) level_events: Vec<LevelEvent>,
}

/// The Director's settings, in range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rules {
    pub seed: u64,
    pub attackers: usize,
    pub step_seconds: f32,
}

/// What the engine or game code has changed in the scene.
#[derive(Clone, Debug)]
pub(crate) enum SceneChange {
    Rules(Rules),
    Navigation(Arc<NavigationSetup>),
    Landmarks(Arc<[Landmark]>),
    SpareIds(Vec<Id>),
    /// It is new, or has other scripts or another place.
    Piece(Box<Piece>),
    PieceGone(Id),
    Join {
        id: Id,
        name: Arc<str>,
        config: Arc<CharacterConfig>,
        position: Vec3,
        yaw: f32,
    },
    /// A character, or something that a piece has added, has lost its node or its Character script.
    Gone(Id),
    Character(Id, CharacterChange),
}

#[derive(Clone, Debug)]
pub(crate) enum CharacterChange {
    Config(Arc<CharacterConfig>),
    Name(Arc<str>),
    Presence(Presence),
    Vetoes(Vec<Veto>),
    TimeScale(f32),
    Holders(Arc<[HeldWeapon]>),
    WeaponChoice(u32),
    Aim(Option<Aim>),
    /// Game code has put its node somewhere, with a yaw.
    Teleport(Vec3, f32),
    /// It has moved and turned its node a little.
    Shift(Vec3, f32),
    ParentsMotion(Vec3, f32),
}

impl Default for Inputs {
    fn default() -> Self {
        let (changes, colliders, requests, signals, level_events) = Default::default();
        Self { time_scale: 1.0, changes, colliders, engine_paces: None, requests, signals, level_events }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self { seed: 0, attackers: 2, step_seconds: 1.0 / 60.0 }
    }
}

impl Inputs {
    /// Asks something of a character.
    pub fn ask(&mut self, character: Id, request: Request) -> &mut Self {
        self.requests.push((character, request));
        self
    }

    /// Gives a player the aim that it [had](crate::Simulation::aim) in the step that is being played again.
    pub fn aim(&mut self, player: Id, aim: Aim) -> &mut Self {
        self.change(player, CharacterChange::Aim(Some(aim)));
        self
    }

    /// Sends a signal to a piece.
    pub fn send(&mut self, signal: Signal) -> &mut Self {
        self.signals.push(signal);
        self
    }

    /// Those of a step in which no time passes.
    pub(crate) fn instant() -> Self {
        Self { time_scale: 0.0, ..Self::default() }
    }

    pub(crate) fn change(&mut self, character: Id, change: CharacterChange) {
        self.changes.push(SceneChange::Character(character, change));
    }
}

impl CharacterChange {
    pub(super) fn apply(&self, actor: &mut Actor) {
        match *self {
            Self::Config(ref config) => actor.reconfigure(config.clone()),
            Self::Name(ref name) => actor.name = name.clone(),
            Self::Presence(presence) => {
                actor.presence = presence;
                if presence == Presence::Disabled {
                    actor.interrupt();
                    actor.leave_all_volumes();
                }
            }
            Self::Vetoes(ref vetoes) => actor.pawn.vetoes.clone_from(vetoes),
            Self::TimeScale(scale) => actor.time_scale = scale,
            Self::Holders(ref holders) => actor.loadout.holders = holders.clone(),
            Self::WeaponChoice(choice) => actor.loadout.choice = choice,
            Self::Aim(aim) => actor.loadout.aim = aim,
            Self::Teleport(position, yaw) => actor.teleport(position, yaw),
            Self::Shift(offset, turn) => actor.shift(offset, turn),
            Self::ParentsMotion(offset, turn) => {
                let (earlier, earlier_turn) = actor.parents_motion.unwrap_or_default();
                actor.parents_motion = Some((earlier + offset, earlier_turn + turn));
            }
        }
    }
}
