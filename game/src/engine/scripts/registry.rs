//! Which scripts are moves, controllers and pieces. The engine cannot ask a script for a trait, so each type is listed here.

use crate::{
    changes::{Glance, WatchedType},
    data::Name,
    settings::correct,
    sim::{
        Fault,
        actor::Prefab,
        ai::{AnyController, Controller, ControllerSlot},
        level::framework::{AnyPiece, LevelPiece, PieceSetup, PieceSlot},
        moves::framework::{AnyMove, Loader, Move, MoveSlot},
    },
};
use fyrox::{
    core::{TypeUuidProvider, Uuid, parking_lot::RwLock},
    resource::model::ModelResource,
    scene::node::Node,
    script::{Script, ScriptTrait},
};
use std::{any::Any, collections::BTreeMap, sync::Arc};

/// A script that can be a move, a controller or a piece. A number outside the `min_value` and `max_value` of its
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
    /// [`Watched::seems_as`](crate::changes::Watched::seems_as), for a type that has it.
    pub glance: Option<Glance>,
    pub as_any: fn(&Script) -> Option<&dyn Any>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    Settings,
    Move(MoveType),
    Controller(fn(&Script, &mut Loader) -> Option<Box<dyn AnyController>>),
    Piece(PieceType),
}

type StartPiece = fn(&Script, Name, Option<Arc<Prefab>>) -> Option<Box<dyn AnyPiece>>;

/// A type of script that is a piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PieceType {
    pub heeds_signals: bool,
    pub slot: StartPiece,
    /// Whether a running piece has these settings.
    pub is_run_by: fn(&Script, &dyn AnyPiece) -> bool,
    pub prefab: fn(&Script) -> Option<ModelResource>,
    pub faults: fn(&Script, &PieceSetup) -> Vec<String>,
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
    let role = Role::Controller(|script, loader| {
        let script = script.cast::<C>()?.clone();
        script.fault(loader).into_iter().for_each(|fault| loader.report(fault));
        Some(Box::new(ControllerSlot { state: script.start(0), script: script.into() }))
    });
    add::<C>(name, role);
}

pub(crate) fn add_piece<P: LevelPiece + Registrable>(name: &'static str) {
    let own = PieceType {
        heeds_signals: P::HEEDS_SIGNALS,
        slot: |script, name, prefab| {
            let (script, state, kept) = (script.cast::<P>()?.clone().into(), Default::default(), Default::default());
            Some(Box::new(PieceSlot::<P> { name, script, prefab, state, kept }))
        },
        is_run_by: |script, slot| script.cast::<P>().is_some_and(|own| slot.script().downcast_ref() == Some(own)),
        prefab: |script| Some(script.cast::<P>()?.spawns()?.0),
        faults: |script, setup| script.cast::<P>().map(|own| own.faults(setup)).unwrap_or_default(),
    };
    add::<P>(name, Role::Piece(own));
}

/// A script of a character that is neither a move nor a controller.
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
        glance: WatchedType::glance_at::<T>(),
        as_any: |script| Some(script.cast::<T>()?),
        role,
    };
    ENTRIES.write().insert(T::type_uuid(), entry);
}
