//! The phases of a step in which characters are carried, decide, move, hit and are sensed.
//!
//! In each, a character reads the others as they were before the phase, so neither their order nor the number of threads matters.

use super::Simulation;
use crate::{
    sim::{
        actor::{Events, StepShare, deal_hits},
        character::Event,
        collision::LooseBody,
    },
    workers::for_each,
};

impl Simulation {
    pub(super) fn ride(&mut self, dt: f32) {
        let solids = self.colliders.solids();
        let loose = LooseBody::all_moving(solids);
        for_each(&mut self.population.actors, |_, actor| {
            if !actor.is_enabled() {
                return;
            }
            let told = actor.pawn.events.len();
            actor.ride((solids, &self.roster), dt);
            let crushes = |event: &Event| match *event {
                Event::Squeezed(by) => solids.collider(by).is_some_and(|own| own.data.traits.crushes),
                _ => false,
            };
            if actor.pawn.events[told..].iter().any(crushes) {
                actor.set_health(0);
            }
            actor.meet_loose_bodies(solids, &loose, dt);
        });
    }

    /// One whose own time runs fast decides and moves in several rounds.
    pub(super) fn move_characters(&mut self, dt: f32) {
        self.refill_roster();
        let (actors, solids) = (&mut self.population.actors, self.colliders.solids());
        for actor in actors.iter_mut() {
            let rounds = if actor.is_active() && !actor.is_at_rest(solids) { actor.time_scale.ceil() } else { 0.0 };
            actor.share =
                StepShare { rounds: rounds as u8, dt: dt * actor.time_scale / rounds, from: actor.pawn.body.position };
            actor.entered.clear();
        }
        self.traffic.refill(actors.iter().map(|actor| actor.way.filter(|_| actor.is_enabled())), self.time, dt);
        let level = (solids, &self.roster);
        for round in 0..actors.iter().map(|actor| actor.share.rounds).max().unwrap_or(0) {
            self.neighbours.refill(actors.iter().enumerate().filter_map(|(index, actor)| actor.as_neighbour(index)));
            for_each(actors, |index, actor| {
                if round < actor.share.rounds {
                    let ways = (self.navmeshes.of(&actor.config, &self.navigation), &self.traffic, &self.neighbours);
                    let neighbours = self.neighbours.find(index, actor.pawn.body.position);
                    actor.decide(level, &neighbours, ways, &self.turns, actor.share.dt);
                    actor.act(level, &neighbours, actor.share.dt);
                }
            });
            actors.iter_mut().for_each(|actor| self.turns.take_requests(actor.id(), &mut actor.turn_requests));
        }
        self.turns.settle(self.rules.attackers);
    }

    /// Two who strike each other in one step are both hit.
    pub(super) fn resolve_hits(&mut self, dt: f32) {
        self.refill_roster();
        let (actors, level) = (&mut self.population.actors, (self.colliders.solids(), &self.roster));
        for_each(actors, |_, actor| {
            if actor.is_active() && actor.time_scale > 0.0 {
                actor.after_step(level, dt * actor.time_scale);
            }
        });
        (0..actors.len()).for_each(|attacker| deal_hits(actors, attacker));
    }

    pub(super) fn sense_volumes(&mut self) {
        let actors = &mut self.population.actors;
        if self.colliders.has_sensors() || actors.iter().any(|actor| !actor.volumes.is_empty()) {
            for_each(actors, |_, actor| {
                if actor.share.rounds > 0 {
                    actor.sense(self.colliders.solids(), actor.share.from);
                }
            });
        }
    }

    pub(super) fn push_loose_bodies(&self, dt: f32, events: &mut Events) {
        if let Some(solids) = self.solids().loose() {
            events.pushes.extend(self.population.actors.iter().filter_map(|actor| actor.push(solids, dt)));
        }
    }
}
