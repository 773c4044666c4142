//! Which scripts are moves and controllers. The engine cannot ask a script for a trait, so each type is listed here.

use crate::{
    settings::correct,
    sim::{
        Fault,
        ai::{AnyController, Controller, ControllerSlot},
        moves::framework::{AnyMove, Loader, Move, MoveSlot},
    },
};
use fyrox::{
    core::{TypeUuidProvider, Uuid, parking_lot::RwLock},
    scene::node::Node,
    script::{Script, ScriptTrait},
};
use std::{any::Any, collections::BTreeMap};

/// A script that can be a move or a controller. A number outside the `min_value` and `max_value` of its
/// `reflect` attribute is reported, and the default is used. `PartialEq` tells when game code has changed it.
pub trait Registrable: ScriptTrait + TypeUuidProvider + Clone + Default + PartialEq {}

impl<T: ScriptTrait + TypeUuidProvider + Clone + Default + PartialEq> Registrable for T {}

/// What can be done with the scripts of one type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ScriptType {
    /// As the Inspector has it.
    pub name: &'static str,
    /// Brings a script into range, and adds a fault for each number that was not.
    pub correct: fn(&mut Script, &'static str, &mut Vec<Fault>),
    pub is_same: fn(&Script, &Script) -> bool,
    pub role: Role,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    Settings,
    Move(MoveType),
    Controller(fn(&Script, u64, &mut Loader) -> Option<Box<dyn AnyController>>),
}

/// A type of script that is a move.
#[derive(Clone, Copy, Debug)]
pub struct MoveType {
    /// Its [`Move::NAME`].
    pub name: &'static str,
    /// Whether a node has one.
    pub is_on: fn(&Node) -> bool,
    /// Gives a node one, with the default settings.
    pub add_to: fn(&mut Node),
    pub(super) load: fn(&Script, &mut Loader) -> Option<Box<dyn AnyMove>>,
}

impl MoveType {
    /// All that have been registered.
    pub fn all() -> Vec<Self> {
        ENTRIES
            .read()
            .values()
            .filter_map(|entry| if let Role::Move(own) = entry.role { Some(own) } else { None })
            .collect()
    }
}

/// One for the process, since the editor's panel and the command have no plugin to ask.
static ENTRIES: RwLock<BTreeMap<Uuid, ScriptType>> = RwLock::new(BTreeMap::new());

pub(crate) fn entry_of(script: &Script) -> Option<ScriptType> {
    ENTRIES.read().get(&script.id()).copied()
}

pub(crate) fn add_move<M: Move + Registrable>(name: &'static str) {
    let own = MoveType {
        name: M::NAME,
        is_on: |node| node.has_script::<M>(),
        add_to: |node| node.add_script(M::default()),
        load: |script, loader| {
            Some(MoveSlot::load(script.cast::<M>().filter(|script| script.is_enabled())?.clone(), loader))
        },
    };
    add::<M>(name, Role::Move(own));
}

pub(crate) fn add_controller<C: Controller + Registrable>(name: &'static str) {
    let role = Role::Controller(|script, seed, loader| {
        let script = script.cast::<C>()?.clone();
        script.fault(loader.graph).into_iter().for_each(|fault| loader.report(fault));
        Some(Box::new(ControllerSlot { state: script.start(seed), script }))
    });
    add::<C>(name, role);
}

/// A script of a character that is neither.
pub(crate) fn add_settings<T: Registrable>(name: &'static str) {
    add::<T>(name, Role::Settings);
}

fn add<T: Registrable + Any>(name: &'static str, role: Role) {
    let entry = ScriptType {
        name,
        correct: |script, name, faults| {
            let corrections = script.cast_mut::<T>().map(correct).unwrap_or_default();
            faults.extend(corrections.into_iter().map(|correction| Fault::OutOfRange { script: name, correction }));
        },
        is_same: |one, other| one.cast::<T>() == other.cast::<T>(),
        role,
    };
    ENTRIES.write().insert(T::type_uuid(), entry);
}
