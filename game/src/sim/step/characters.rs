//! The phases of a step in which characters are carried, decide, move, hit and are sensed.
//!
//! In each, a character reads the others as they were before the phase, so neither their order nor the number of threads matters.

use super::Simulation;
use crate::{
    math::Vec3,
    sim::{
        actor::{Actor, Battlefield, Events, Projectile, Shover, StepShare, deal},
        character::{Damage, DamageKind, Event},
        collision::{LooseBody, Neighbour, Neighbours},
    },
    workers::for_each,
};

/// A shove is passed on through this many bodies in one step.
const LONGEST_ROW: usize = 6;
/// A flight goes on while it is no more than this many metres beyond brushing another body.
const DEEPEST_GRAZE: f32 = 0.04;
/// A corpse at rest takes one step in this many, in case something has been put where it lies.
const STEPS_AT_REST: u64 = 16;

impl Simulation {
    pub(super) fn ride(&mut self, dt: f32) {
        let solids = self.colliders.solids();
        let loose = LooseBody::all_moving(solids);
        for_each(&mut self.population.actors, |_, actor| {
            actor.share = actor.begin_share();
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
                actor.hurt(Damage::FATAL, DamageKind::Crush);
            }
            actor.meet_loose_bodies(solids, &loose, dt);
        });
        self.pass_on_shoves(Shover::Solid);
        if self.population.actors.iter().any(|actor| actor.share.has_followed_a_path) {
            self.neighbours.refill(bodies_of(&self.population.actors));
            self.clear_flight_paths();
        }
        self.shoulder_through(dt);
    }

    fn shoulder_through(&mut self, dt: f32) {
        let (actors, solids) = (&mut self.population.actors, self.colliders.solids());
        if actors.iter().any(|actor| actor.way.as_ref().is_some_and(|way| way.shoulders != Vec3::zeros())) {
            actors.iter_mut().for_each(|actor| actor.shoulder(solids, dt));
            self.pass_on_shoves(Shover::Agent);
        }
    }

    /// Those who have been moved push on whoever is in their way, and then go back out of any who had no room.
    fn pass_on_shoves(&mut self, shover: Shover) {
        let (actors, solids) = (&mut self.population.actors, self.colliders.solids());
        let are_still = |actors: &[Actor]| actors.iter().all(|actor| actor.share.shoved == Vec3::zeros());
        if are_still(actors) {
            return;
        }
        for _ in 0..LONGEST_ROW {
            self.neighbours.refill(actors.iter().enumerate().filter_map(|(index, actor)| actor.as_shoved(index)));
            for_each(actors, |index, actor| {
                actor.yield_to_shoved(shover, solids, &self.neighbours.find(index, actor.pawn.body.position));
            });
            if are_still(actors) {
                break;
            }
        }
        for _ in 0..=LONGEST_ROW {
            self.neighbours.refill(bodies_of(actors));
            for_each(actors, |index, actor| actor.stop_short_of_bodies(solids, (&self.neighbours, index)));
            if are_still(actors) {
                break;
            }
        }
    }

    /// One whose own time runs fast decides and moves in several rounds.
    pub(super) fn move_characters(&mut self, dt: f32) {
        self.refill_roster();
        let (actors, solids) = (&mut self.population.actors, self.colliders.solids());
        for actor in actors.iter_mut() {
            let rests = actor.is_at_rest(solids) && !self.steps.is_multiple_of(STEPS_AT_REST);
            let rounds = if actor.is_active() && !rests { actor.time_scale.ceil() } else { 0.0 };
            actor.share = StepShare { rounds: rounds as u8, dt: dt * actor.time_scale / rounds, ..actor.begin_share() };
            actor.entered.clear();
        }
        self.traffic.refill(actors.iter().map(|actor| actor.way.filter(|_| actor.is_enabled())), self.time, dt);
        let level = (solids, &self.roster);
        for round in 0..actors.iter().map(|actor| actor.share.rounds).max().unwrap_or(0) {
            self.neighbours.refill(actors.iter().enumerate().flat_map(|(index, actor)| actor.as_neighbours(index)));
            for_each(actors, |index, actor| {
                if round < actor.share.rounds {
                    let ways = (self.navmeshes.of(&actor.config, &self.navigation), &self.traffic);
                    // A corpse is in nobody's way, and nobody is in a corpse's.
                    let neighbours = match actor.pawn.is_alive() {
                        true => self.neighbours.find(index, actor.pawn.body.position),
                        false => Neighbours::new(),
                    };
                    let others = (&neighbours[..], &self.neighbours, index);
                    actor.decide(level, others, ways, &self.turns, actor.share.dt);
                    actor.act(level, others, actor.share.dt);
                }
            });
            actors.iter_mut().for_each(|actor| self.turns.take_requests(actor.id(), &mut actor.turn_requests));
        }
        self.turns.settle(self.rules.attackers);
        self.clear_flight_paths();
    }

    /// One whom a move has taken into another shoves it aside. If that has no room, the flight ends where it was.
    fn clear_flight_paths(&mut self) {
        let met = self.flown_into_others(0.0);
        if met.is_empty() {
            return;
        }
        self.population.actors.iter_mut().enumerate().for_each(|(index, actor)| actor.barge(met.contains(&index)));
        self.pass_on_shoves(Shover::Flyer);
        for index in self.flown_into_others(DEEPEST_GRAZE) {
            self.population.actors[index].be_stopped_in_flight();
        }
    }

    fn flown_into_others(&self, depth: f32) -> Vec<usize> {
        let (actors, solids) = (&self.population.actors, self.colliders.solids());
        let has_met = |&index: &usize| actors[index].depth_of_flight(solids, actors, (&self.neighbours, index)) > depth;
        (0..actors.len()).filter(has_met).collect()
    }

    /// Two who strike each other in one step are both hit.
    pub(super) fn resolve_hits(&mut self, dt: f32, events: &mut Events) {
        self.refill_roster();
        let (actors, level) = (&mut self.population.actors, (self.colliders.solids(), &self.roster));
        for_each(actors, |_, actor| {
            if actor.is_active() && actor.time_scale > 0.0 {
                actor.after_step(level, dt * actor.time_scale);
            }
        });
        for attacker in 0..actors.len() {
            while let Some(impact) = actors[attacker].pawn.hits.pop() {
                deal(actors, &self.roster, Some(attacker), impact);
            }
            let pawn = &mut actors[attacker].pawn;
            let (shooter, team) = (pawn.node, pawn.team);
            self.projectiles.extend(pawn.shots.drain(..).map(|shot| Projectile { shot, shooter, team }));
        }
        let ((solids, roster), (struck, posed)) = (level, Default::default());
        let mut field = Battlefield { actors, roster, solids, pushes: &mut events.pushes, struck, posed };
        self.projectiles.retain_mut(|projectile| projectile.fly(&mut field, dt));
        field.struck.into_iter().for_each(|collider| self.pieces.take_shot(solids, collider));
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

fn bodies_of(actors: &[Actor]) -> impl Iterator<Item = Neighbour> {
    actors.iter().enumerate().filter_map(|(index, actor)| actor.as_neighbours(index).next())
}
