//! What a move reads its assets with.

use super::{Asset, WeaponPrefab};
use crate::sim::{
    Fault, Id,
    clips::{Clip, Rig},
    motor::Motor,
};
use std::{any::Any, cell::RefCell, sync::Arc};

/// What a move reads its assets with, and reports what is wrong with its settings to.
pub struct Loader<'a> {
    /// The character's motor.
    pub motor: &'a Motor,
    /// Its model, unless it has none that can be posed.
    pub rig: Option<&'a Rig>,
    /// The prefabs of its Arsenal.
    pub weapons: &'a [WeaponPrefab],
    /// The names of its moves.
    pub(crate) moves: Vec<&'static str>,
    scripts: &'a [&'a dyn Any],
    /// The places of those that have been asked for.
    pub(crate) read_scripts: RefCell<Vec<usize>>,
    has_node: &'a dyn Fn(Id) -> bool,
    faults: &'a mut Vec<Fault>,
    /// What the move that is being loaded has shared.
    pub(crate) shared: Vec<Arc<dyn Any + Send + Sync>>,
}

impl<'a> Loader<'a> {
    pub(crate) fn new(
        motor: &'a Motor,
        rig: Option<&'a Rig>,
        weapons: &'a [WeaponPrefab],
        scripts: &'a [&'a dyn Any],
        has_node: &'a dyn Fn(Id) -> bool,
        faults: &'a mut Vec<Fault>,
    ) -> Self {
        Self {
            motor,
            rig,
            weapons,
            moves: Vec::new(),
            scripts,
            read_scripts: RefCell::default(),
            has_node,
            faults,
            shared: Vec::new(),
        }
    }

    /// A clip of the character's model. If there is none, that is reported against `setting`, which is
    /// where the designer typed the name, such as "Dash > Clip".
    pub fn clip(&mut self, name: &str, setting: &str) -> Option<Clip> {
        self.rig?.clips.get(name, setting).map(Clip::sampled).map_err(|fault| self.report(fault)).ok()
    }

    /// A clip that the model need not have.
    pub fn optional_clip(&mut self, name: &str) -> Option<Clip> {
        self.rig?.clips.get(name, "").map(Clip::sampled).ok()
    }

    /// Makes an asset of a value, so that an action can keep it through snapshots and saves.
    pub fn share<T: Send + Sync + 'static>(&mut self, value: T) -> Asset<T> {
        Asset::add(value, &mut self.shared)
    }

    /// Another of the character's moves, or its controller, with its settings in range.
    pub fn script<T: Any>(&self) -> Option<&'a T> {
        let place = self.scripts.iter().position(|script| script.is::<T>())?;
        self.read_scripts.borrow_mut().push(place);
        self.scripts[place].downcast_ref()
    }

    /// Whether the character has a move of some [name](crate::Move::NAME).
    pub fn has_move(&self, name: &str) -> bool {
        self.moves.contains(&name)
    }

    /// Whether a setting names a node that the scene has.
    pub fn has_node(&self, node: Id) -> bool {
        (self.has_node)(node)
    }

    /// Has Problems, the check and the log say something about this character.
    pub fn report(&mut self, fault: Fault) {
        self.faults.push(fault);
    }
}
