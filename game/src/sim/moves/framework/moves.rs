//! A character's moves, and the one rule for which of them starts.

use super::{Answer, AnyMove, Cue, Gap, Move, MoveRef, MoveSlot, Passage, Progress, Start, World};
use crate::{
    data::Packed,
    math::{Vec3, is_finite},
    sim::{
        character::{Event, Impact, Outcome, Pawn, Press, Refused},
        clips::{Performance, Posed},
        motor::Mode,
    },
};
use serde::{Deserialize, Serialize};
use std::any::Any;

/// No press is kept for longer than this, in seconds.
const LONGEST_WAIT: f32 = 1.0;
/// The moves of the vault key, whose refusals have an event of their own.
const VAULT_FAMILY: &str = "vault";
/// The step after a vault, or over a crack, is too short a fall to show.
const UNSEEN_FALL: f32 = 0.08;

/// A character's moves, in the order in which they are asked.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    pub(crate) slots: Vec<Box<dyn AnyMove>>,
    running: Option<usize>,
    /// Presses not yet acted on, each with the seconds that it has waited.
    waiting: Vec<(Press, f32)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SavedMoves {
    /// By name, so that a save outlasts a move being added.
    slots: Vec<(String, Packed)>,
    waiting: Vec<(Press, f32)>,
}

impl Moves {
    /// The first move of a type, if the character has one.
    pub fn get<'a, M: Move>(&'a self, pawn: &'a Pawn) -> Option<MoveRef<'a, M>> {
        Some(self.slot::<M>()?.view(pawn))
    }

    /// The [name](Move::NAME) for a [`Press::Move`], if the character has such a move.
    pub fn named(&self, name: &str) -> Option<&'static str> {
        self.slots.iter().map(|slot| slot.name()).find(|own| *own == name)
    }

    pub(crate) fn slot<M: Move>(&self) -> Option<&MoveSlot<M>> {
        self.slots.iter().find_map(|slot| (&**slot as &dyn Any).downcast_ref())
    }

    pub(crate) fn slot_mut<M: Move>(&mut self) -> Option<&mut MoveSlot<M>> {
        self.slots.iter_mut().find_map(|slot| (&mut **slot as &mut dyn Any).downcast_mut())
    }

    /// The place of the first move of a name that makes links.
    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot.name() == name && slot.makes_links())
    }

    /// Each offer to cross a gap, with its move's place.
    pub(crate) fn passages(&self, pawn: &Pawn, gap: &Gap, world: &World) -> impl Iterator<Item = (usize, Passage)> {
        let slots = self.slots.iter().enumerate().filter(|(_, slot)| slot.makes_links());
        slots.filter_map(move |(index, slot)| Some((index, slot.passage(pawn, gap, world)?)))
    }

    /// A fresh copy of one move, or of none, to rehearse with.
    pub(crate) fn only(&self, index: Option<usize>) -> Self {
        Self { slots: Vec::from_iter(index.map(|index| self.slots[index].fresh())), ..Self::default() }
    }

    /// Copies that remember nothing.
    pub(crate) fn fresh(&self) -> Self {
        Self { slots: self.slots.iter().map(|slot| slot.fresh()).collect(), ..Self::default() }
    }

    /// Fresh copies of all that make links.
    pub(crate) fn for_links(&self) -> Self {
        Self {
            slots: self.slots.iter().filter(|slot| slot.makes_links()).map(|slot| slot.fresh()).collect(),
            ..Self::default()
        }
    }

    /// How far from a link's start the level can matter to any of them, if that is further than usual.
    pub(crate) fn link_reach(&self) -> f32 {
        self.slots.iter().map(|slot| slot.link_reach()).fold(0.0, f32::max)
    }

    pub(crate) fn update(&mut self, pawn: &mut Pawn, dt: f32) {
        self.slots.iter_mut().for_each(|slot| slot.update(pawn, dt));
    }

    /// Goes on from the same character's moves as they were before its scripts changed.
    pub(crate) fn take_over(&mut self, mut before: Self, pawn: &mut Pawn) {
        for slot in &mut self.slots {
            if let Some(index) = before.slots.iter_mut().position(|other| slot.take_over(&mut **other)) {
                before.slots.remove(index);
            }
        }
        before.slots.iter_mut().for_each(|gone| gone.finish(pawn, Outcome::Interrupted));
        (self.waiting, self.running) = (before.waiting, self.slots.iter().position(|slot| slot.is_running()));
        self.tidy_up(pawn);
    }

    /// Acts on the pawn's commands, and moves its body. It says whether that followed a path, even one that is over already.
    pub(crate) fn step(&mut self, pawn: &mut Pawn, world: &World, dt: f32) -> bool {
        let was_on_a_path = pawn.body.mode.is_on_a_path();
        self.slots.iter_mut().for_each(|slot| slot.amend(pawn, world, dt));
        pawn.body.velocity = pawn.commands.slowed_to.unwrap_or(pawn.body.velocity);
        if let Some(yaw) = pawn.commands.facing.filter(|_| pawn.commands.strafes && !pawn.is_busy()) {
            pawn.body.turn_toward(yaw, 3.0 * world.around.motor.turn_rate.to_radians() * dt);
        }
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.extend(pawn.commands.presses.drain(..).map(|press| (press, 0.0)));
        waiting.retain_mut(|(press, waited)| {
            *waited += dt;
            self.offer(pawn, Cue { press: Some(*press), waited: *waited }, world) && *waited < LONGEST_WAIT
        });
        self.waiting = waiting;
        if pawn.is_alive() && !pawn.is_busy() {
            self.offer(pawn, Cue::default(), world);
        }
        let Some(running) = self.running else {
            pawn.move_as_commanded(world.around, dt);
            return was_on_a_path;
        };
        let before = pawn.body;
        let progress = self.slots[running].step(pawn, world, dt);
        let is_on_a_path = pawn.body.mode.is_on_a_path();
        match progress {
            _ if !is_finite(pawn.body.position + pawn.body.velocity * pawn.body.yaw) => {
                pawn.body = before;
                self.finish(pawn, Outcome::Interrupted);
            }
            Progress::Going => {}
            Progress::Done => self.finish(pawn, Outcome::Completed),
            Progress::Failed => self.finish(pawn, Outcome::Interrupted),
        }
        was_on_a_path || is_on_a_path
    }

    pub(crate) fn ride(&mut self, pawn: &mut Pawn, world: &World, dt: f32) {
        if let Some(running) = self.running {
            self.slots[running].ride(pawn, world, dt);
        }
    }

    pub(crate) fn after_step(&mut self, pawn: &mut Pawn, world: &World, dt: f32) {
        self.slots.iter_mut().for_each(|slot| slot.after_step(pawn, world, dt));
    }

    /// Each may change an impact, until one cancels it.
    pub(crate) fn filter(&mut self, pawn: &mut Pawn, is_victim: bool, impact: &mut Impact) {
        for slot in &mut self.slots {
            if !impact.is_cancelled() {
                slot.filter(pawn, is_victim, impact);
            }
        }
    }

    /// Cuts short the action under way, unless it is a light one.
    pub(crate) fn interrupt(&mut self, pawn: &mut Pawn) {
        if pawn.is_busy() {
            self.finish(pawn, Outcome::Interrupted);
        }
    }

    pub(crate) fn finish(&mut self, pawn: &mut Pawn, outcome: Outcome) {
        if let Some(running) = self.running.take() {
            self.slots[running].finish(pawn, outcome);
            self.tidy_up(pawn);
        }
    }

    pub(crate) fn performance<'a>(&'a self, pawn: &'a Pawn) -> Performance<'a> {
        let is_on_foot = pawn.body.mode == Mode::Walking || pawn.body.air_time < UNSEEN_FALL;
        match self.running.and_then(|running| self.slots[running].performance(pawn)) {
            _ if !pawn.is_alive() => Performance::Dead,
            Some(own) => own,
            None => match self.slots.iter().find_map(|slot| slot.posture(pawn)) {
                Some(posture) if is_on_foot => Performance::Postured(posture),
                Some(posture) if pawn.body.is_lowered() => Performance::Clip(posture.idle(), 0.0),
                None if is_on_foot => Performance::Grounded(self.slots.iter().find_map(|slot| slot.stance(pawn))),
                _ => Performance::Airborne,
            },
        }
    }

    pub(crate) fn clip_time(&self, pawn: &Pawn) -> f32 {
        match self.running.and_then(|running| self.slots[running].performance(pawn)) {
            Some(Performance::Clip(_, time) | Performance::GroundedClip(_, time)) => time,
            Some(Performance::Loop(clip, time)) => time.rem_euclid(clip.length),
            _ => 0.0,
        }
    }

    pub(crate) fn pose_action(&self, pawn: &Pawn, world: &World, posed: &mut Posed) {
        if let Some(running) = self.running {
            self.slots[running].pose_action(pawn, world, posed);
        }
    }

    pub(crate) fn pose(&self, pawn: &Pawn, world: &World, posed: &mut Posed) {
        self.slots.iter().for_each(|slot| slot.pose(pawn, world, posed));
    }

    pub(crate) fn save(&self) -> Result<SavedMoves, String> {
        let slots = self.slots.iter().map(|slot| Ok((slot.name().to_owned(), slot.save()?)));
        Ok(SavedMoves { slots: slots.collect::<Result<_, String>>()?, waiting: self.waiting.clone() })
    }

    /// A move whose state cannot be read starts afresh, and the error is about the last such.
    pub(crate) fn restore(&mut self, mut saved: SavedMoves, pawn: &mut Pawn) -> Result<(), String> {
        let mut result = Ok(());
        for slot in &mut self.slots {
            let own =
                saved.slots.iter().position(|(name, _)| name == slot.name()).map(|index| saved.slots.remove(index).1);
            result = slot.restore(own.as_ref()).map_err(|cause| format!("{}: {cause}", slot.name())).and(result);
        }
        (self.waiting, self.running) = (saved.waiting, self.slots.iter().position(|slot| slot.is_running()));
        self.tidy_up(pawn);
        result
    }

    /// Says whether a move wants the press kept.
    fn offer(&mut self, pawn: &mut Pawn, cue: Cue, world: &World) -> bool {
        match self.running.zip(cue.press).map(|(running, press)| self.slots[running].answer(pawn, press, world)) {
            Some(Answer::Take) => return false,
            Some(Answer::MakeWay) => self.finish(pawn, Outcome::Completed),
            Some(Answer::Ignore) | None => {}
        }
        let (mut refusals, mut taker): (Vec<(usize, Refused)>, _) = (Vec::new(), None);
        for index in 0..self.slots.len() {
            let start = self.slots[index].offer(pawn, cue, world);
            // A move that starts by itself would be refused in every step.
            if matches!(start, Start::Pass) || cue.press.is_none() && matches!(start, Start::Refuse(_)) {
                continue;
            }
            let (name, family) = (self.slots[index].name(), self.slots[index].family());
            let is_kin = |(other, _): &(usize, Refused)| self.slots[*other].family() == family;
            if name == family && matches!(start, Start::Refuse(_)) && refusals.iter().any(is_kin) {
                continue;
            }
            refusals.retain(|refusal| !is_kin(refusal));
            match start {
                Start::Refuse(refused) => refusals.push((index, refused)),
                start => {
                    taker = Some((index, matches!(start, Start::Wait)));
                    break;
                }
            }
        }
        if let Some(Press::Move(name)) = cue.press.filter(|_| taker.is_none() && refusals.is_empty())
            && self.slots.iter().all(|slot| slot.name() != name)
        {
            let refused = Refused::new("no_such_move", format!("The character has no move {name:?}"));
            pawn.events.push(Event::ActionRefused(name, refused));
        }
        pawn.events.extend(refusals.into_iter().map(|(index, refused)| match self.slots[index].family() {
            VAULT_FAMILY => Event::VaultRefused { reason: refused.reason, message: refused.message },
            _ => Event::ActionRefused(self.slots[index].name(), refused),
        }));
        if let Some((index, false)) = taker {
            self.begin(index, pawn, world);
        }
        taker.is_some_and(|(_, waits)| waits)
    }

    /// Starts what a move has just offered.
    pub(crate) fn begin(&mut self, index: usize, pawn: &mut Pawn, world: &World) {
        self.finish(pawn, Outcome::Interrupted);
        self.slots[index].begin(pawn, world);
        self.running = Some(index);
    }

    /// With no action under way, nobody is left flying, climbing or waiting for an end.
    fn tidy_up(&self, pawn: &mut Pawn) {
        if self.running.is_none() {
            pawn.events.extend(pawn.doing.take().map(|doing| Event::ActionEnded(doing.name, Outcome::Interrupted)));
            pawn.is_evading = false;
            if pawn.body.mode.is_on_a_path() {
                pawn.body.release(Vec3::zeros());
            }
        }
    }
}
