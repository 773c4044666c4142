//! What a character can find out about its surroundings.

use crate::{
    math::{UP, Vec3},
    sim::{
        Fault,
        character::{Pawn, Roster, Target},
        clips::{Clip, ClipCache, Rig},
        collision::{Blocked, NodeName, shapes::Hit},
        motor::Surroundings,
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::cell::RefCell;

const EYES_BELOW_TOP: f32 = 0.15;

/// The world as one character meets it in one step. Others are where they were as the step began.
#[derive(Clone, Copy)]
pub struct World<'a> {
    /// Its motor, the solids that stop it, and the bodies near it.
    pub around: Surroundings<'a>,
    /// Its model, unless it has none that can be posed.
    pub rig: Option<&'a Rig>,
    pub(crate) roster: &'a Roster,
    pub(crate) clips: &'a RefCell<ClipCache>,
    /// For a move that rides: the length of the tick before, to which the motion of a solid may belong.
    pub(crate) last_dt: f32,
}

impl<'a> World<'a> {
    /// The scene.
    pub fn graph(&self) -> &'a Graph {
        self.around.solids.graph
    }

    /// What a designer calls the solid that a cast has hit.
    pub fn name_of(&self, hit: &Hit) -> NodeName {
        NodeName::of_body(self.graph(), hit.collider)
    }

    /// A node as a target, unless it is dead, disabled or gone.
    pub fn target(&self, node: Handle<Node>) -> Option<Target> {
        self.roster.target(self.graph(), node)
    }

    /// The living characters that a pawn can hurt.
    pub fn opponents(&self, pawn: &Pawn) -> impl Iterator<Item = &'a Target> + Clone + use<'a> {
        let own = pawn.node;
        self.roster.outside(pawn.team()).filter(move |other| other.node != own)
    }

    /// The nodes that have a tag. A new one is found within half a second.
    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = Target> {
        let has_tag = move |node: &&Handle<Node>| self.graph().try_get_node(**node).is_ok_and(|node| node.tag() == tag);
        self.roster.tagged.iter().filter(has_tag).filter_map(|&node| self.target(node))
    }

    /// Where the character's eyes are when its feet are at a place.
    pub fn eyes(&self, feet: Vec3) -> Vec3 {
        eyes(feet, *self.around.motor.height)
    }

    /// Whether nothing blocks the view from a pawn's eyes to a target's, however far that is.
    pub fn has_line_of_sight(&self, pawn: &Pawn, target: &Target) -> bool {
        let solids = self.around.solids.blocking(Blocked::Sight);
        solids
            .between(eyes(pawn.body.position, pawn.body.height(self.around.motor)), eyes(target.feet, target.height))
            .is_none()
    }

    /// A clip of the character's model whose name was not known in [`Move::load`](crate::Move::load).
    pub fn clip(&self, name: &str) -> Result<Clip, Fault> {
        self.rig.ok_or(Fault::NoAnimationPlayer)?.clip(self.graph(), name, "the name", &mut self.clips.borrow_mut())
    }
}

fn eyes(feet: Vec3, height: f32) -> Vec3 {
    feet + UP * (height - EYES_BELOW_TOP).max(EYES_BELOW_TOP)
}
