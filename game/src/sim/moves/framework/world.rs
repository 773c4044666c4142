//! What a character can find out about its surroundings.

use crate::{
    math::{UP, Vec3},
    sim::{
        Id,
        character::{Pawn, Roster, Target},
        clips::Rig,
        collision::{Blocked, Neighbour, NodeName, shapes::Hit},
        motor::Surroundings,
    },
};

const EYES_BELOW_TOP: f32 = 0.15;

/// The world as one character meets it in one step. Others are where they were as the step began.
#[derive(Clone, Copy)]
pub struct World<'a> {
    /// Its motor, the solids that stop it, and the bodies near it.
    pub around: Surroundings<'a>,
    /// Its model, unless it has none that can be posed.
    pub rig: Option<&'a Rig>,
    pub(crate) roster: &'a Roster,
}

impl<'a> World<'a> {
    /// What a designer calls the solid that a cast has hit.
    pub fn name_of(&self, hit: &Hit) -> NodeName {
        self.around.solids.name_of(hit.collider)
    }

    /// What a designer calls a node that could be a [target](Self::target).
    pub fn name_of_node(&self, node: Id) -> NodeName {
        self.roster.name(node).map_or_else(|| self.around.solids.name_of(node), |name| NodeName::new(name, node))
    }

    /// What a designer calls the character that a body is of.
    pub fn name_of_body(&self, body: &Neighbour) -> NodeName {
        self.roster.at(body.index).map(|target| self.name_of_node(target.node)).unwrap_or_default()
    }

    /// A node as a target, unless it is dead, disabled or gone. It may be a character, a collider, a node that has a tag, or
    /// one that an order or a character's settings name.
    pub fn target(&self, node: Id) -> Option<Target> {
        self.roster.target(self.around.solids, node)
    }

    /// Where such a node is, even if it is disabled.
    pub fn place_of(&self, node: Id) -> Option<Vec3> {
        self.roster.landmark(node).and_then(|landmark| landmark.position).or_else(|| Some(self.target(node)?.feet))
    }

    /// The living characters that a pawn can hurt.
    pub fn opponents(&self, pawn: &Pawn) -> impl Iterator<Item = &'a Target> + Clone + use<'a> {
        let own = pawn.node;
        self.roster.outside(pawn.team()).filter(move |other| other.node != own)
    }

    /// The other living characters of a pawn's team.
    pub fn teammates(&self, pawn: &Pawn) -> impl Iterator<Item = &'a Target> + Clone + use<'a> {
        let (own, roster) = (pawn.node, self.roster);
        pawn.team().into_iter().flat_map(|team| roster.inside(team)).filter(move |other| other.node != own)
    }

    /// The dead of a pawn's team, each with where it lies.
    pub fn dead_teammates(&self, pawn: &Pawn) -> impl Iterator<Item = (Id, Vec3)> + use<'a> {
        let own = pawn.team();
        self.roster
            .dead
            .iter()
            .filter(move |(_, team, _)| own.is_some() && *team == own)
            .map(|&(id, _, feet)| (id, feet))
    }

    /// The nodes that have a tag. A new one is found within half a second.
    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = Target> {
        self.roster
            .landmarks
            .iter()
            .filter(move |own| !tag.is_empty() && own.tag == tag)
            .filter_map(|own| self.target(own.id))
    }

    /// Where the character's eyes are when its feet are at a place.
    pub fn eyes(&self, feet: Vec3) -> Vec3 {
        eyes(feet, *self.around.motor.height)
    }

    /// Where a pawn's eyes are now, crouched or not.
    pub fn eyes_of(&self, pawn: &Pawn) -> Vec3 {
        eyes(pawn.body.position, pawn.body.height(self.around.motor))
    }

    /// Whether nothing blocks the view from a pawn's eyes to a target's, however far that is.
    pub fn has_line_of_sight(&self, pawn: &Pawn, target: &Target) -> bool {
        let solids = self.around.solids.blocking(Blocked::Sight);
        solids.between(self.eyes_of(pawn), eyes(target.feet, target.height)).is_none()
    }
}

fn eyes(feet: Vec3, height: f32) -> Vec3 {
    feet + UP * (height - EYES_BELOW_TOP).max(EYES_BELOW_TOP)
}
