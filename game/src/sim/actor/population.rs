//! Everyone who is in the game, and all that pieces have added to it.

use super::{Actor, CharacterConfig, Events, Notice};
use crate::{
    math::{Vec3, turn_between},
    shared::Shared,
    sim::{
        Id,
        character::{Outcome, Request},
        motor::Body,
    },
    text::one_line,
};
use fyrox::resource::model::ModelResource;
use std::sync::Arc;

/// What a piece can add.
#[derive(Debug)]
pub(crate) struct Prefab {
    pub resource: Shared<ModelResource>,
    /// Its character, if its root is one.
    pub config: Option<Arc<CharacterConfig>>,
}

/// Something that a piece has added. The engine gives it a node with its id.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Spawned {
    pub id: Id,
    /// The piece.
    pub by: Id,
    pub name: String,
    pub position: Vec3,
    pub yaw: f32,
    #[serde(skip)]
    pub resource: Option<Shared<ModelResource>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Population {
    /// In the order in which they came.
    pub actors: Vec<Actor>,
    pub spawned: Vec<Spawned>,
    /// Ids for what pieces add, whose slots the engine keeps free. The last is used first.
    pub spare_ids: Vec<Id>,
    pub seed: u64,
    /// Where the last search ended. Inputs come in the order of the actors, so the next is mostly just there.
    hint: usize,
}

impl Population {
    pub fn get(&self, id: Id) -> Option<&Actor> {
        self.actors.iter().find(|actor| actor.id() == id)
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Actor> {
        let count = self.actors.len();
        self.hint =
            (0..count).map(|offset| (self.hint + offset) % count).find(|&place| self.actors[place].id() == id)?;
        Some(&mut self.actors[self.hint])
    }

    pub fn join(&mut self, id: Id, name: Arc<str>, config: Arc<CharacterConfig>, body: Body) -> &mut Actor {
        let seed = self.seed_for(&name);
        self.actors.push_mut(Actor::new(id, name, config, body, seed))
    }

    /// None if no id is spare.
    pub fn spawn(&mut self, by: Id, prefab: &Prefab, name: &str, position: Vec3, yaw: f32) -> Option<Id> {
        let id = self.spare_ids.pop()?;
        self.spawned.push(Spawned {
            id,
            by,
            name: name.to_owned(),
            position,
            yaw,
            resource: Some(prefab.resource.clone()),
        });
        if let Some(config) = prefab.config.clone() {
            self.join(id, name.into(), config, Body::at(position, turn_between(0.0, yaw)));
        }
        Some(id)
    }

    pub fn ask(&mut self, id: Id, request: &Request, events: &mut Events) {
        if *request == Request::Despawn {
            self.despawn(id, events);
        } else if let Some(actor) = self.get_mut(id)
            && let Err(cause) = actor.obey(request)
        {
            events.notices.push(Notice::Error(one_line(format!("{}: {cause}", actor.name))));
        }
    }

    /// Takes out a character, or anything that a piece has added. The engine removes its node.
    pub fn despawn(&mut self, id: Id, events: &mut Events) {
        if self.spawned.iter().any(|own| own.id == id) {
            self.spare_ids.push(Id::new(id.index(), id.generation() + 1));
        }
        self.forget(id, events);
    }

    /// The same for one whose node is gone already, and whose id may be another's by now.
    pub fn forget(&mut self, id: Id, events: &mut Events) {
        self.spawned.retain(|own| own.id != id);
        if let Some(place) = self.actors.iter().position(|actor| actor.id() == id) {
            let mut actor = self.actors.remove(place);
            actor.moves.finish(&mut actor.pawn, Outcome::Interrupted);
            actor.leave_all_volumes();
            events.collect_from(&mut actor);
        }
    }

    /// Counts the time of the dead, and takes out those whose time is up.
    pub fn retire_the_dead(&mut self, dt: f32, events: &mut Events) {
        let mut due = Vec::new();
        for actor in self.actors.iter_mut().filter(|actor| actor.is_active()) {
            actor.dead_for = if actor.pawn.is_alive() { 0.0 } else { actor.dead_for + dt };
            due.extend(actor.config.remove_after.filter(|&seconds| actor.dead_for > seconds).map(|_| actor.id()));
        }
        due.into_iter().for_each(|id| self.despawn(id, events));
    }

    /// Each character draws from a stream that its name chooses, so that adding another, or a lamp, does not change it.
    fn seed_for(&self, name: &str) -> u64 {
        const FNV_PRIME: u64 = 0x100_0000_01b3;
        let namesakes = self.actors.iter().filter(|other| *other.name == *name).count() as u64;
        name.bytes()
            .map(u64::from)
            .chain([namesakes])
            .fold(self.seed, |hash, part| (hash ^ part).wrapping_mul(FNV_PRIME))
    }
}
