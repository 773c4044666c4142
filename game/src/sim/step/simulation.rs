//! The whole game as one value, and its step.

use super::{Inputs, NavigationSetup, Navmeshes, Pieces, Rules, SceneChange, navmeshes::NavmeshSite};
use crate::sim::{
    Id,
    actor::{Actor, Aim, Events, Population, Presence, Projectile, spread_news},
    ai::AttackTurns,
    character::{Roster, Status},
    collision::{Colliders, NeighbourGrid, Solids},
    level::framework::{LevelPiece, PieceRef},
    motor::Body,
    navigation::crowd::Traffic,
};
use std::sync::Arc;

/// A running level as plain data: its colliders and navmeshes, and every character and piece.
///
/// [`Director::simulation`](crate::Director::simulation) gives a scene's. A clone is an exact snapshot, and is cheap, since
/// it shares all that does not change. It can be stepped on any thread, with no engine. The same steps give the same
/// [`checksum`](Self::checksum) on every platform.
#[derive(Clone, Debug, Default)]
pub struct Simulation {
    pub(crate) rules: Rules,
    pub(crate) colliders: Colliders,
    pub(crate) navigation: Arc<NavigationSetup>,
    pub(crate) navmeshes: Navmeshes,
    pub(crate) population: Population,
    pub(crate) pieces: Pieces,
    pub(crate) projectiles: Vec<Projectile>,
    pub(crate) turns: AttackTurns,
    /// Everyone as the others see them.
    pub(crate) roster: Roster,
    pub(crate) time: f64,
    pub(crate) steps: u64,
    /// These are filled anew in each step.
    pub(super) neighbours: NeighbourGrid,
    pub(super) traffic: Traffic,
}

impl Simulation {
    /// Takes one step.
    pub fn step(&mut self, inputs: &Inputs) -> Events {
        let mut events = Events::default();
        let dt = self.rules.step_seconds * if inputs.time_scale > 0.0 { inputs.time_scale.min(1.0) } else { 0.0 };
        self.take_inputs(inputs, &mut events);
        self.pieces.step(inputs, &mut self.colliders, &mut self.population, &self.roster, dt, &mut events);
        // The level comes a step after those who join at the start.
        let has_joins = inputs.changes.iter().any(|change| matches!(change, SceneChange::Join { .. }));
        self.follow_level(dt, if has_joins { Actor::is_active } else { Actor::is_enabled }, &mut events);
        if dt > 0.0 {
            self.ride(dt);
            self.move_characters(dt);
            if !self.pieces.all.is_empty() {
                self.pieces.answer_calls(&self.population, &mut events);
            }
            self.resolve_hits(dt, &mut events);
            self.sense_volumes();
            self.push_loose_bodies(dt, &mut events);
            self.population.retire_the_dead(dt, &mut events);
            (self.time, self.steps) = (self.time + f64::from(dt), self.steps + 1);
        } else {
            for Actor { config, pawn, .. } in
                self.population.actors.iter_mut().filter(|actor| actor.presence == Presence::Waiting)
            {
                pawn.body.find_floor(config.world(self.colliders.solids(), &self.roster).around);
            }
        }
        let delivered = events.signals.len();
        spread_news(&mut self.population.actors, &mut events.signals);
        self.pieces.deliver(&events.signals[delivered..]);
        self.population.actors.iter_mut().for_each(|actor| events.collect_from(actor));
        self.refill_roster();
        events
    }

    /// The seconds of the game so far.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// How many steps it has taken in which time passed.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Its characters, each with its name and its state, in the order in which they came.
    pub fn characters(&self) -> impl Iterator<Item = (Id, &str, Status)> {
        self.population.actors.iter().map(|actor| (actor.id(), &*actor.name, actor.status()))
    }

    /// A character's state.
    pub fn status(&self, character: Id) -> Option<Status> {
        self.actor(character).map(Actor::status)
    }

    /// What a player's last step was aimed from.
    pub fn aim(&self, player: Id) -> Option<Aim> {
        self.actor(player)?.loadout.aim
    }

    /// All that pieces have added, and that is still there.
    pub fn spawned(&self) -> impl Iterator<Item = Id> {
        self.population.spawned.iter().map(|own| own.id)
    }

    /// A node's piece of a type.
    pub fn piece<P: LevelPiece>(&self, node: Id) -> Option<PieceRef<'_, P>> {
        self.pieces.get(node)?.get()
    }

    /// The level, to cast against as a player does.
    pub fn solids(&self) -> Solids<'_> {
        self.colliders.solids()
    }

    pub(crate) fn actor(&self, id: Id) -> Option<&Actor> {
        Some(&self.population.actors[self.place_of(id)?])
    }

    /// A character's place among the actors. Between steps, the roster knows it.
    pub(crate) fn place_of(&self, id: Id) -> Option<usize> {
        let (actors, is_it) = (&self.population.actors, |actor: &Actor| actor.id() == id);
        let listed = self.roster.place_of(id).filter(|&place| actors.get(place).is_some_and(is_it));
        listed.or_else(|| actors.iter().position(is_it))
    }

    pub(crate) fn navmesh_site(&self) -> NavmeshSite<'_> {
        NavmeshSite {
            solids: self.solids(),
            setup: &self.navigation,
            pieces: &self.pieces.all,
            actors: &self.population.actors,
        }
    }

    pub(crate) fn refill_roster(&mut self) {
        let mut dead = std::mem::take(&mut self.roster.dead);
        dead.clear();
        self.roster.refill(self.population.actors.iter().map(|actor @ Actor { pawn, .. }| {
            if !pawn.is_alive() && actor.is_enabled() {
                dead.push((pawn.node, pawn.team, pawn.body.position));
            }
            (pawn.node, &actor.name, actor.as_target())
        }));
        self.roster.dead = dead;
    }

    fn take_inputs(&mut self, inputs: &Inputs, events: &mut Events) {
        self.colliders.begin_step(inputs.engine_paces);
        self.colliders.edit(&inputs.colliders);
        for change in &inputs.changes {
            match *change {
                SceneChange::Rules(rules) => (self.rules, self.population.seed) = (rules, rules.seed),
                SceneChange::Navigation(ref setup) => self.navigation = setup.clone(),
                SceneChange::Landmarks(ref landmarks) => self.roster.landmarks = landmarks.clone(),
                SceneChange::SpareIds(ref ids) => self.population.spare_ids.clone_from(ids),
                SceneChange::Piece(ref piece) => self.pieces.put((**piece).clone()),
                SceneChange::PieceGone(id) => self.pieces.all.retain(|piece| piece.id != id),
                SceneChange::Join { id, ref name, ref config, position, yaw } => {
                    self.population.join(id, name.clone(), config.clone(), Body::at(position, yaw)).presence =
                        Presence::Waiting;
                }
                SceneChange::Gone(id) => self.population.forget(id, events),
                SceneChange::Character(id, ref change) => {
                    if let Some(actor) = self.population.get_mut(id) {
                        change.apply(actor);
                    }
                }
            }
        }
        inputs.requests.iter().for_each(|(id, request)| self.population.ask(*id, request, events));
    }

    fn follow_level(&mut self, dt: f32, is_present: fn(&Actor) -> bool, events: &mut Events) {
        let mut navmeshes = std::mem::take(&mut self.navmeshes);
        if dt > 0.0 {
            navmeshes.follow([self.time, dt.into()], self.navmesh_site(), &mut events.notices);
        }
        navmeshes.provide_all(self.time, is_present, self.navmesh_site(), &mut events.notices);
        self.navmeshes = navmeshes;
    }
}
