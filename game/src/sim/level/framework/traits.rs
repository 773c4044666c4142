//! The seam for a level's pieces.

use super::PieceContext;
use crate::{
    data::{Data, Name, intern},
    math::Isometry,
    sim::{Id, LevelEvent, SignalKind},
};
use fyrox::resource::model::ModelResource;
use serde::{Deserialize, Serialize};
use std::fmt::Debug;

/// A script that is part of a level, such as a door or a spawner. It runs inside the simulation's step, and so is in every
/// [`Snapshot`](crate::Snapshot), saved game and recording, and goes back at a Checkpoint.
///
/// Add it to the engine with [`Traceur::register_piece`](crate::Traceur::register_piece). Its fields that are lists of
/// [`Wire`](crate::Wire)s are drawn, and set by picking. Only [`Self::step`] must be written.
pub trait LevelPiece: Clone + Debug + Send + 'static {
    /// Whether a [`Signal`](crate::Signal) does anything to it. If not, a wire to it is a problem.
    const HEEDS_SIGNALS: bool = false;
    /// All of it that changes in a game.
    type State: Data + Default;

    /// Lets `context.dt` seconds pass. Pieces take their steps before the characters do.
    fn step(&self, state: &mut Self::State, context: &mut PieceContext);

    /// It has been sent a signal, which it acts on in its next step.
    fn on_signal(&self, _state: &mut Self::State, _signal: SignalKind) {}

    /// A shot or a projectile has hit a collider of its node, which it acts on in its next step.
    fn on_shot(&self, _state: &mut Self::State) {}

    /// It learns how the player is getting on.
    fn on_level_event(&self, _state: &mut Self::State, _event: LevelEvent, _context: &PieceContext) {}

    /// The player is back at a Checkpoint. `kept` is its state from when that was reached.
    fn go_back(&self, state: &mut Self::State, kept: Self::State, _context: &mut PieceContext) {
        *state = kept;
    }

    /// Says what shows of it, and whatever else follows from its state alone.
    fn outputs(&self, _state: &Self::State, _outputs: &mut PieceOutputs) {}

    /// If it [moves its body](PieceContext::move_body): from where to where.
    fn travel(&self, _state: &Self::State) -> Option<Travel> {
        None
    }

    /// The prefab that it [adds](PieceContext::spawn), and the most of them that it has at one time.
    fn spawns(&self) -> Option<(ModelResource, usize)> {
        None
    }

    /// A number for how it stands, as far as that opens or shuts any way, such as 1 for a bridge that is down. `check` and
    /// `explore` go over the level again for each, so there should be few.
    fn stage(&self, _state: &Self::State) -> u32 {
        0
    }

    /// Whether it is on its way to another stage, or into place for one. `check` and `explore` wait for that.
    fn is_changing(&self, _state: &Self::State) -> bool {
        false
    }

    /// What is wrong with how it is set up, each with its remedy.
    fn faults(&self, _setup: &PieceSetup) -> Vec<String> {
        Vec::new()
    }
}

/// A piece's settings and its state, to read.
#[derive(Debug)]
#[non_exhaustive]
pub struct PieceRef<'a, P: LevelPiece> {
    /// Its settings, in range.
    pub script: &'a P,
    /// How it stands.
    pub state: &'a P::State,
}

/// Where a piece takes its body. Each pose is as seen from where that was placed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Travel {
    /// Where it is as the game starts.
    pub first: Isometry,
    /// Where it goes furthest. The editor draws it there.
    pub furthest: Isometry,
    /// Whether it is going to and fro by itself. Enemies then ride it, unless it turns.
    pub is_endless: bool,
    /// Whether it keeps turning on top of that.
    pub is_spinning: bool,
}

impl Travel {
    /// From where it was placed to a pose.
    pub fn to(furthest: impl Into<Isometry>) -> Self {
        Self { first: Isometry::identity(), furthest: furthest.into(), is_endless: false, is_spinning: false }
    }
}

/// What follows from a piece's state alone, and so is right at once after a load or a snapshot.
#[derive(Clone, Debug, Default)]
pub struct PieceOutputs {
    pub(crate) is_shown: Option<bool>,
    pub(crate) shown_nodes: Vec<(Id, bool)>,
    pub(crate) spins: Option<(Id, f32)>,
    pub(crate) keeps_out: Option<bool>,
    pub(crate) weapon: Option<(Name, bool)>,
}

impl PieceOutputs {
    /// Shows or hides its own node.
    pub fn show(&mut self, is_shown: bool) {
        self.is_shown = Some(is_shown);
    }

    /// Shows or hides another.
    pub fn show_node(&mut self, node: Id, is_shown: bool) {
        self.shown_nodes.push((node, is_shown));
    }

    /// Has a node spin, for looks, by some radians a second.
    pub fn spin(&mut self, node: Id, rate: f32) {
        self.spins = Some((node, rate));
    }

    /// Switches the Keep Out scripts of its sensors.
    pub fn keep_out(&mut self, is_on: bool) {
        self.keeps_out = Some(is_on);
    }

    /// Players lack the weapon holder of this name, unless some piece says that it has been taken.
    pub fn offer_weapon(&mut self, name: &str, is_taken: bool) {
        self.weapon = Some((intern(name), is_taken));
    }
}

/// How a piece is put together in its scene.
#[non_exhaustive]
pub struct PieceSetup<'a> {
    /// Whether its node or a child of that is a sensor collider.
    pub has_sensor: bool,
    pub(crate) has_node: &'a dyn Fn(Id) -> bool,
    pub(crate) lacks_weapon: &'a dyn Fn(&str) -> bool,
}

impl PieceSetup<'_> {
    /// The fault of a piece that needs a sensor, if it has none.
    pub fn need_sensor(&self) -> Vec<String> {
        let fault = "it has no volume; give it a Collider as a child, with Is Sensor set";
        Vec::from_iter((!self.has_sensor).then(|| fault.to_owned()))
    }

    /// Whether a setting names a node that the scene has.
    pub fn has_node(&self, node: Id) -> bool {
        (self.has_node)(node)
    }

    /// Whether the scene has a player, and no weapon holder of a name.
    pub fn lacks_weapon(&self, name: &str) -> bool {
        (self.lacks_weapon)(name)
    }
}

/// The state of a piece that signals switch on and off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Switchable<T> {
    /// The rest of its state.
    pub own: T,
    /// None until it has had a signal.
    is_on: Option<bool>,
}

impl<T> Switchable<T> {
    /// Whether it is on.
    pub fn is_on(&self, starts_on: bool) -> bool {
        self.is_on.unwrap_or(starts_on)
    }

    /// Heeds a signal.
    pub fn switch(&mut self, signal: SignalKind, starts_on: bool) {
        self.is_on = Some(signal.applied_to(self.is_on(starts_on)));
    }
}
