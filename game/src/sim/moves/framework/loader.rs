//! What a move reads its assets with.

use crate::sim::{
    Fault,
    clips::{Clip, ClipCache, Rig},
    motor::Motor,
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};

/// What a move reads its assets with, and reports what is wrong with its settings to.
pub struct Loader<'a> {
    /// The scene.
    pub graph: &'a Graph,
    /// The character's node.
    pub node: Handle<Node>,
    /// Its motor.
    pub motor: &'a Motor,
    /// Its model, unless it has none that can be posed.
    pub rig: Option<&'a Rig>,
    pub(crate) clips: &'a mut ClipCache,
    pub(crate) faults: &'a mut Vec<Fault>,
}

impl Loader<'_> {
    /// A clip of the character's model. If there is none, that is reported against `setting`, which is
    /// where the designer typed the name, such as "Dash > Clip".
    pub fn clip(&mut self, name: &str, setting: &str) -> Option<Clip> {
        self.rig?.clip(self.graph, name, setting, self.clips).map_err(|fault| self.report(fault)).ok()
    }

    /// A clip that the model need not have.
    pub fn optional_clip(&mut self, name: &str) -> Option<Clip> {
        self.rig?.clip(self.graph, name, "", self.clips).ok()
    }

    /// Has Problems, the check and the log say something about this character.
    pub fn report(&mut self, fault: Fault) {
        self.faults.push(fault);
    }
}
