//! What blades, fists and shots have in common.

use crate::physics::Capsule;
use fyrox::{core::pool::Handle, scene::node::Node};

/// A living character, as something to hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Victim {
    pub node: Handle<Node>,
    pub body: Capsule,
}

/// A hit that has landed, and whose damage is yet to be dealt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    pub attacker: Handle<Node>,
    pub victim: Handle<Node>,
    pub amount: u32,
}
