//! What a character holds.

use crate::{
    math::{Isometry, Vec3},
    settings::prelude::*,
    sim::Id,
};

settings! {
    /// Put on a prop below a hand's bone. The hand closes on it, the other hand may too, and it goes on the back for a climb. On
    /// the child of a holder, it has the character's own arms hold that in first person.
    pub struct Held("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7c0") {
        /// The node of the prop that goes in the fist. Its +Z is where the knuckles point, and its +Y toward the thumb. With
        /// none, the prop stays where you have put it.
        grip: Id = Id::NONE,
        /// The same for the other hand, if the prop takes both.
        second_grip: Id = Id::NONE,
        /// Clear this, and it stays in the hand through a climb.
        stows: bool = true,
    }
    keeps {
        /// The character that has been told of it.
        #[visit(skip)]
        carrier: Id,
    }
}

/// A bone that has a Held script.
#[derive(Clone, Debug)]
pub(crate) struct Prop {
    pub bone: usize,
    /// 0 for the left hand, and 1 for the right.
    pub side: usize,
    /// These are in the bone's frame.
    pub grip: Option<Isometry>,
    pub second_grip: Option<Isometry>,
    /// The box round its meshes, in that frame. Its +Y is along the longest side, away from the hand, and its +Z along the shortest.
    pub bounds: Isometry,
    pub half_size: Vec3,
    pub stows: bool,
}

impl Prop {
    /// Whether it is more like a sword than like a shield.
    pub fn is_long(&self) -> bool {
        self.half_size.x < 0.6 * self.half_size.y
    }
}
