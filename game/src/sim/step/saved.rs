//! A simulation in the form that saved games and recordings keep, which later releases read.
//!
//! What a game needs to go on has fields of its own, which never change. All the rest is in [`Details`], and makes going on
//! exact where this build can read it.

use super::Simulation;
use crate::{
    data::Packed,
    math::{Isometry, Vec3},
    sim::{
        Id,
        actor::{Actor, Spawned},
        character::{Outcome, Pawn},
        level::framework::{Piece, Platform, SavedPieceSlot},
        motor::Body,
        moves::framework::SavedMoves,
    },
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::collections::BTreeMap;

/// The kit's private state, by name. A part that cannot be read starts afresh, so its type is free to change.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Details(pub BTreeMap<String, Packed>);

impl Details {
    pub fn put(&mut self, name: &str, value: &impl Serialize) -> Result<(), String> {
        self.0.insert(name.to_owned(), Packed::of(value)?);
        Ok(())
    }

    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        self.0.get(name)?.unpack().ok()
    }

    pub fn get_or_default<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        self.get(name).unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SavedSimulation {
    pub time: f64,
    pub characters: Vec<SavedCharacter>,
    /// None in a saved game of 0.1.0, which has them in their own scripts.
    pub pieces: Option<Vec<SavedPiece>>,
    pub spawned: Vec<Spawned>,
    pub details: Details,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedCharacter {
    pub id: Id,
    pub position: Vec3,
    pub velocity: Vec3,
    pub yaw: f32,
    pub health: u32,
    pub seed: u64,
    pub moves: SavedMoves,
    pub controller: Option<Packed>,
    pub details: Details,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedPiece {
    pub id: Id,
    pub platform: Option<Platform>,
    pub slots: Vec<SavedPieceSlot>,
}

impl Simulation {
    /// All but the navmeshes.
    pub(crate) fn save(&self) -> Result<SavedSimulation, String> {
        let mut details = Details::default();
        details.put("steps", &self.steps)?;
        details.put("turns", &self.turns)?;
        details.put("projectiles", &self.projectiles)?;
        details.put("spare_ids", &self.population.spare_ids)?;
        details.put("moving_colliders", &self.engine_moved_colliders())?;
        let piece = |piece: &Piece| {
            let slots = piece.slots.iter().map(|slot| slot.save()).collect::<Result<_, String>>()?;
            Ok(SavedPiece { id: piece.id, platform: piece.platform, slots })
        };
        Ok(SavedSimulation {
            time: self.time,
            characters: self.population.actors.iter().map(SavedCharacter::of).collect::<Result<_, _>>()?,
            pieces: Some(self.pieces.all.iter().map(piece).collect::<Result<_, String>>()?),
            spawned: self.population.spawned.clone(),
            details,
        })
    }

    /// For a simulation that has the characters and the pieces already. It restores all that it can, and the error is about
    /// the last thing that it could not.
    pub(crate) fn restore(&mut self, saved: &SavedSimulation) -> Result<(), String> {
        let (details, mut result) = (&saved.details, Ok(()));
        (self.time, self.steps, self.turns) =
            (saved.time, details.get_or_default("steps"), details.get_or_default("turns"));
        (self.population.spare_ids, self.projectiles) =
            (details.get_or_default("spare_ids"), details.get_or_default("projectiles"));
        let mut others = std::mem::take(&mut self.population.actors);
        others.reverse();
        for character in &saved.characters {
            let Some(place) = others.iter().rposition(|actor| actor.id() == character.id) else { continue };
            let actor = self.population.actors.push_mut(others.remove(place));
            result = character.restore(actor).map_err(|cause| format!("{}: {cause}", actor.name)).and(result);
        }
        self.population.actors.extend(others.into_iter().rev());
        let Some(pieces) = &saved.pieces else { return result };
        for piece in &mut self.pieces.all {
            let own = pieces.iter().find(|own| own.id == piece.id);
            result = restore_piece(piece, own).map_err(|cause| format!("{}: {cause}", piece.name)).and(result);
        }
        result
    }

    /// Where each collider is that the engine moves. The next step measures its motion from there.
    pub(crate) fn engine_moved_colliders(&self) -> Vec<(Id, Isometry)> {
        let movable = self.colliders.movable().iter().filter(|collider| collider.data.traits.platform.is_none());
        movable.map(|collider| (collider.id(), collider.pose)).collect()
    }
}

impl SavedCharacter {
    fn of(actor: &Actor) -> Result<Self, String> {
        let mut details = Details::default();
        details.put("pawn", &actor.pawn)?;
        details.put("asked", &actor.asked)?;
        details.put("way", &actor.way)?;
        details.put("stride", &actor.stride)?;
        details.put("volumes", &actor.volumes)?;
        details.put("entered", &actor.entered)?;
        details.put("collisions", &actor.collisions)?;
        details.put("dead_for", &actor.dead_for)?;
        details.put("holder", &actor.loadout.active)?;
        let Pawn { node: id, body: Body { position, velocity, yaw, .. }, health, seed, .. } = actor.pawn;
        let controller = actor.controller.as_ref().map(|controller| controller.save()).transpose()?;
        Ok(Self { id, position, velocity, yaw, health, seed, moves: actor.moves.save()?, controller, details })
    }

    fn restore(&self, actor: &mut Actor) -> Result<(), String> {
        let (details, exact) = (&self.details, self.details.get::<Pawn>("pawn"));
        let is_exact = exact.is_some();
        let pawn = exact.unwrap_or_else(|| {
            let mut body = Body::at(self.position, self.yaw);
            body.add_velocity(self.velocity);
            Pawn::new(self.id, body, self.health, self.seed)
        });
        let (number, config) = (pawn.number.or(actor.pawn.number), &actor.config);
        actor.pawn = Pawn { number, max_health: config.health, team: config.team, kind: config.kind(), ..pawn };
        (actor.asked, actor.way) = (details.get_or_default("asked"), details.get_or_default("way"));
        (actor.stride, actor.dead_for) = (details.get_or_default("stride"), details.get_or_default("dead_for"));
        (actor.volumes, actor.entered) = (details.get_or_default("volumes"), details.get_or_default("entered"));
        (actor.collisions, actor.parents_motion, actor.heard) = (details.get_or_default("collisions"), None, 0);
        actor.loadout.active = details.get("holder").unwrap_or(actor.loadout.active);
        let moves = actor.moves.restore(self.moves.clone(), &mut actor.pawn);
        if !is_exact {
            actor.moves.finish(&mut actor.pawn, Outcome::Interrupted);
        }
        let controller = actor.controller.as_mut();
        controller.map_or(Ok(()), |controller| controller.restore(self.controller.as_ref(), self.seed)).and(moves)
    }
}

/// A platform keeps the start that the scene gives it, so that one which a designer has dragged since is where it was dragged.
pub(crate) fn restore_piece(piece: &mut Piece, saved: Option<&SavedPiece>) -> Result<(), String> {
    let (mut slots, mut result) = (Vec::from_iter(saved.iter().flat_map(|saved| &saved.slots)), Ok(()));
    for slot in &mut piece.slots {
        let own = slots.iter().position(|own| own.name == slot.name()).map(|place| slots.remove(place));
        result = slot.restore(own).map_err(|cause| format!("{}: {cause}", slot.name())).and(result);
    }
    let first = piece.travel().map(|travel| travel.first);
    if let Some(platform) = &mut piece.platform {
        platform.pose = saved.and_then(|saved| saved.platform).map(|own| own.pose).or(first).unwrap_or_default();
    }
    result
}
