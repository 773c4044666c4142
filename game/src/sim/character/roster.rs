//! Who is in the scene, as the others see them.

use crate::{
    data::Name,
    math::Vec3,
    sim::{
        Id,
        collision::{Solids, shapes::Capsule},
    },
};
use fyrox::fxhash::FxHashMap;
use std::sync::Arc;

pub(crate) const PLAYER_TEAM: Name = "player";

/// A living character, or any other node, as something to look at, pursue or hit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Target {
    /// Its node.
    pub node: Id,
    /// Its feet, or a plain node's origin.
    pub feet: Vec3,
    /// How fast it moves, if it is a character.
    pub velocity: Vec3,
    /// Its capsule, if it is a character.
    pub body: Option<Capsule>,
    /// Its height, or 0.
    pub height: f32,
    /// Its team.
    pub team: Option<&'static str>,
    /// Whether it has a Player script.
    pub is_player: bool,
    /// Whether nothing can hurt it just now.
    pub is_evading: bool,
    /// The name of its action under way.
    pub action: Option<&'static str>,
    /// Whether it is lower than it stands, as in a crouch.
    pub is_lowered: bool,
}

impl Target {
    /// A node that is no character, at a place.
    pub fn plain(node: Id, feet: Vec3) -> Self {
        Self {
            node,
            feet,
            velocity: Vec3::zeros(),
            body: None,
            height: 0.0,
            team: None,
            is_player: false,
            is_evading: false,
            action: None,
            is_lowered: false,
        }
    }
}

/// A node that has a tag, or that a setting or an order names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Landmark {
    pub id: Id,
    pub name: String,
    pub tag: String,
    /// None for a character.
    pub position: Option<Vec3>,
    pub is_enabled: bool,
}

/// Everyone, as they were at the start of a step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    /// Each with its name, in the order of the characters.
    members: Vec<(Id, Arc<str>)>,
    places: FxHashMap<Id, usize>,
    /// By place. One that is dead or disabled is no target.
    targets: Vec<Option<Target>>,
    /// The places by team, so that nobody in a crowd has to look through its own.
    teams: Vec<(Option<Name>, Vec<usize>)>,
    /// Each with its team and where it lies.
    pub dead: Vec<(Id, Option<Name>, Vec3)>,
    /// In the order of their ids.
    pub landmarks: Arc<[Landmark]>,
}

impl Roster {
    pub fn refill<'a>(&mut self, characters: impl ExactSizeIterator<Item = (Id, &'a Arc<str>, Option<Target>)>) {
        let mut has_changed = characters.len() != self.members.len();
        self.members.truncate(characters.len());
        self.targets.clear();
        self.teams.iter_mut().for_each(|(_, members)| members.clear());
        for (place, (id, name, target)) in characters.enumerate() {
            if self.members.get(place).is_none_or(|(known, own)| *known != id || !Arc::ptr_eq(own, name)) {
                self.members.truncate(place);
                self.members.push((id, name.clone()));
                has_changed = true;
            }
            self.targets.push(target);
            let Some(target) = target else { continue };
            match self.teams.iter_mut().find(|(team, _)| is_same_team(*team, target.team)) {
                Some((_, members)) => members.push(place),
                None => self.teams.push((target.team, vec![place])),
            }
        }
        if has_changed {
            self.places = self.members.iter().map(|(id, _)| *id).zip(0..).collect();
        }
        self.teams.sort_by_key(|(team, _)| *team);
    }

    /// The character at a place in the order, unless it is no target.
    pub fn at(&self, place: usize) -> Option<&Target> {
        self.targets.get(place)?.as_ref()
    }

    pub fn place_of(&self, id: Id) -> Option<usize> {
        self.places.get(&id).copied()
    }

    pub fn landmark(&self, id: Id) -> Option<&Landmark> {
        let place = self.landmarks.binary_search_by_key(&id.index(), |own| own.id.index()).ok()?;
        Some(&self.landmarks[place]).filter(|own| own.id == id)
    }

    pub fn name(&self, id: Id) -> Option<&str> {
        self.places.get(&id).map(|&place| &*self.members[place].1).or_else(|| Some(&self.landmark(id)?.name))
    }

    pub fn target(&self, solids: Solids, node: Id) -> Option<Target> {
        if let Some(&place) = self.places.get(&node) {
            return self.targets[place];
        }
        let feet = match self.landmark(node) {
            Some(landmark) => landmark.position.filter(|_| landmark.is_enabled)?,
            None => solids.pose_of(node)?.translation.vector,
        };
        Some(Target::plain(node, feet))
    }

    /// The living characters of a team.
    pub fn inside(&self, team: Name) -> impl Iterator<Item = &Target> + Clone {
        let own = self.teams.iter().filter(move |(other, _)| is_same_team(*other, Some(team)));
        own.flat_map(|(_, members)| members).filter_map(|&place| self.targets[place].as_ref())
    }

    /// The living characters that are not on a team, or all of them for no team.
    pub fn outside(&self, team: Option<Name>) -> impl Iterator<Item = &Target> + Clone {
        let others = self.teams.iter().filter(move |(other, _)| team.is_none() || !is_same_team(*other, team));
        others.flat_map(|(_, members)| members).filter_map(|&place| self.targets[place].as_ref())
    }
}

/// Most equal names are one and the same text.
fn is_same_team(one: Option<Name>, other: Option<Name>) -> bool {
    one.map(std::ptr::from_ref) == other.map(std::ptr::from_ref) || one == other
}
