//! The phase of a step in which pieces act and platforms move.

use super::Inputs;
use crate::{
    data::Name,
    math::Isometry,
    sim::{
        Id, Signal, SignalKind,
        actor::{Events, Population},
        character::Roster,
        collision::{ColliderEdit, Colliders, KEEPS_OUT, Solids},
        level::{
            Shuttle,
            framework::{AnyPiece, Piece, PieceContext, PieceOutputs, SensorVisit},
        },
    },
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Pieces {
    /// In the order of their ids.
    pub all: Vec<Piece>,
    pub weapon_locks: Vec<(Name, bool)>,
}

impl Pieces {
    pub fn get(&self, id: Id) -> Option<&Piece> {
        Some(&self.all[self.search(id).ok()?]).filter(|piece| piece.id == id)
    }

    pub fn put(&mut self, piece: Piece) {
        match self.search(piece.id) {
            Ok(place) => {
                let before = std::mem::replace(&mut self.all[place], piece);
                if before.id == self.all[place].id {
                    self.all[place].take_over(before);
                }
            }
            Err(place) => self.all.insert(place, piece),
        }
    }

    pub fn step(
        &mut self,
        inputs: &Inputs,
        colliders: &mut Colliders,
        population: &mut Population,
        roster: &Roster,
        dt: f32,
        events: &mut Events,
    ) {
        // A platform that the scene has just given a collider, or another place, pushes nobody on its way there.
        let is_new = |edit: &ColliderEdit| matches!(edit, ColliderEdit::Put(data) if data.traits.platform.is_some());
        if dt == 0.0 || inputs.colliders.iter().any(is_new) {
            self.move_colliders(colliders, ColliderEdit::Place);
        }
        let (visits, mut drawn_weapons) = (visits(population, colliders), Vec::new());
        let mut each = |pieces: &mut [Piece],
                        events: &mut Events,
                        call: &dyn Fn(&mut dyn AnyPiece, &mut PieceContext)| {
            for Piece { id, name, placed, platform, slots, .. } in pieces.iter_mut().filter(|piece| piece.is_enabled) {
                let mut context = PieceContext {
                    dt,
                    node: *id,
                    name,
                    solids: colliders.solids(),
                    placed: *placed,
                    platform: platform.as_mut(),
                    prefab: None,
                    population,
                    roster,
                    visits: &visits,
                    drawn_weapons: &mut drawn_weapons,
                    events,
                };
                slots.iter_mut().for_each(|slot| call(&mut **slot, &mut context));
            }
        };
        self.deliver(&inputs.signals);
        for &event in &inputs.level_events {
            each(&mut self.all, events, &|slot, context| slot.on_level_event(event, context));
        }
        if dt > 0.0 {
            each(&mut self.all, events, &|slot, context| slot.step(context));
        }
        // Signals come first, or a Checkpoint could remember a trigger as spent, and its door as not yet opened.
        self.deliver(&events.signals);
        let (delivered, level_events) = (events.signals.len(), events.level.clone());
        for event in level_events {
            each(&mut self.all, events, &|slot, context| slot.on_level_event(event, context));
        }
        self.deliver(&events.signals[delivered..]);
        self.move_colliders(colliders, ColliderEdit::Drive);
        self.apply_outputs(colliders);
        self.hold_weapons(population, &drawn_weapons);
    }

    /// Sends lifts where agents have called them.
    pub fn answer_calls(&mut self, population: &Population, events: &mut Events) {
        for actor in population.actors.iter().filter(|actor| actor.share.rounds > 0) {
            let Some((lift, to_second_stop)) = actor.way.as_ref().and_then(|way| way.call) else { continue };
            if self.get(lift).and_then(Piece::get::<Shuttle>).is_some_and(|shuttle| shuttle.is_open() != to_second_stop)
            {
                let signal =
                    Signal::new(actor.id(), lift, if to_second_stop { SignalKind::On } else { SignalKind::Off });
                self.deliver(&[signal]);
                events.signals.push(signal);
            }
        }
    }

    fn search(&self, id: Id) -> Result<usize, usize> {
        self.all.binary_search_by_key(&id.index(), |piece| piece.id.index())
    }

    /// Tells the piece that a collider belongs to, if any, that it has been shot.
    pub fn take_shot(&mut self, solids: Solids, collider: Id) {
        for id in solids.collider(collider).into_iter().flat_map(|own| [own.id(), own.data.body]) {
            if let Some(piece) = self.enabled(id) {
                piece.slots.iter_mut().for_each(|slot| slot.on_shot());
            }
        }
    }

    fn enabled(&mut self, id: Id) -> Option<&mut Piece> {
        let place = self.search(id).ok()?;
        Some(&mut self.all[place]).filter(|piece| piece.id == id && piece.is_enabled)
    }

    pub fn deliver(&mut self, signals: &[Signal]) {
        for signal in signals {
            if let Some(piece) = self.enabled(signal.target) {
                piece.slots.iter_mut().for_each(|slot| slot.on_signal(signal.kind));
            }
        }
    }

    /// Brings the colliders of each platform to where that is.
    fn move_colliders(&self, colliders: &mut Colliders, edit: fn(Id, Isometry) -> ColliderEdit) {
        let edits = colliders.movable().iter().filter_map(|collider| {
            let (data, platform) = (&collider.data, self.get(collider.data.traits.platform)?.platform?);
            let pose = platform.world_pose() * (data.platform_pose.inverse() * data.pose);
            (pose != collider.pose).then(|| edit(data.id, pose))
        });
        colliders.edit(&Vec::from_iter(edits));
    }

    fn apply_outputs(&mut self, colliders: &mut Colliders) {
        let mut keeping_out = Vec::new();
        self.weapon_locks.clear();
        for (piece, slot) in self.all.iter().flat_map(|piece| piece.slots.iter().map(move |slot| (piece, slot))) {
            let mut outputs = PieceOutputs::default();
            slot.outputs(&mut outputs);
            keeping_out.extend(outputs.keeps_out.map(|is_on| (piece.id, is_on)));
            let Some((name, is_taken)) = outputs.weapon.filter(|_| piece.is_enabled) else { continue };
            match self.weapon_locks.iter_mut().find(|(other, _)| *other == name) {
                Some((_, was_taken)) => *was_taken |= is_taken,
                None => self.weapon_locks.push((name, is_taken)),
            }
        }
        let edits = colliders.switchable().filter_map(|sensor| {
            let (_, is_on) = keeping_out.iter().find(|(piece, _)| [sensor.id(), sensor.data.body].contains(piece))?;
            (*is_on != (sensor.bits & KEEPS_OUT != 0)).then_some(ColliderEdit::KeepOut(sensor.id(), *is_on))
        });
        colliders.edit(&Vec::from_iter(edits));
    }

    fn hold_weapons(&self, population: &mut Population, drawn: &[(Id, String)]) {
        for actor in population.actors.iter_mut().filter(|actor| actor.config.is_player()) {
            let loadout = &mut actor.loadout;
            for (_, name) in drawn.iter().filter(|(player, _)| *player == actor.pawn.node) {
                let place = loadout.available(&self.weapon_locks).position(|(_, held)| held.name == *name);
                loadout.choice = place.map_or(loadout.choice, |place| place as u32);
            }
            actor.hold_weapon(&self.weapon_locks);
        }
    }
}

fn visits(population: &Population, colliders: &Colliders) -> Vec<SensorVisit> {
    let visits = population.actors.iter().flat_map(|actor| {
        let sensors = actor.volumes.iter().chain(&actor.entered).filter_map(|&sensor| colliders.get(sensor));
        sensors.map(|sensor| SensorVisit { sensor: sensor.id(), body: sensor.data.body, character: actor.id() })
    });
    visits.collect()
}
