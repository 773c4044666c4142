//! Tries one of a character's moves from a stance, as the Probe tab and coverage do. It changes nothing.

use super::Poser;
use crate::{
    data::Name,
    math::{Vec3, forward},
    sim::{
        Id,
        actor::CharacterConfig,
        character::{Commands, Pawn, Press, Refused, Roster},
        clips::{Guidance, Pose, Stride},
        collision::{CastLog, Solids},
        motor::{Body, Mode},
        moves::{
            Jump,
            framework::{Cue, Move, Moves, Start, World},
            vault::probing::{Cast, Stage, Stance},
        },
    },
};

const DT: f32 = 1.0 / 60.0;
/// The most steps of a jump, and of the move that follows.
const LONGEST_JUMP: usize = 120;
const LONGEST_MOVE: usize = 720;

/// What would come of asking for a move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// Every cast of the attempt that gave the verdict, in order.
    pub casts: Vec<Cast>,
    /// The name of the action that would begin, or why none would.
    pub verdict: Result<&'static str, Refused>,
    /// The body in each sixtieth of a second, if the move was played and it began.
    pub moments: Vec<Moment>,
}

/// A body in one step of a [`Trial`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Moment {
    /// Where it is and how it is moving.
    pub body: Body,
    /// The name of the action under way.
    pub action: Option<&'static str>,
    /// Its bones.
    pub pose: Pose,
}

/// A character alone, who is held the way that it first faced.
struct PreviewCharacter<'a> {
    pawn: Pawn,
    moves: Moves,
    held: Commands,
    world: &'a World<'a>,
    /// None if nobody is to see it.
    looks: Option<(Stride, Poser)>,
    moments: Vec<Moment>,
}

impl CharacterConfig {
    /// Asks for a move by name, after a jump if it needs one. If it `plays`, it goes on to the move's end.
    pub fn try_move(&self, name: &str, solids: Solids, stance: Stance, plays: bool) -> Option<Trial> {
        let index = self.moves.slots.iter().position(|slot| slot.name() == name)?;
        let roster = Roster::default();
        let (world, ahead) = (&self.world(solids, &roster), forward(stance.yaw));
        let mut pawn = pawn_at(stance);
        let velocity = ahead * stance.speed.max(0.3 * *self.motor.run_speed);
        let held = Commands { velocity, facing: Some(stance.yaw), ..Commands::default() };
        pawn.commands = held.clone();
        let (moves, looks) = (self.moves.only(Some(index)), plays.then(Default::default));
        let mut preview = PreviewCharacter { pawn, moves, held, world, looks, moments: Vec::new() };
        let mut trial = preview.ask();
        if trial.verdict.is_err()
            && self.moves.slots[index].starts_in_the_air()
            && self.move_names().any(|own| own == Jump::NAME)
        {
            trial = preview.jump(trial);
        }
        if trial.verdict.is_ok() && plays {
            preview.play();
            trial.moments = preview.moments;
        }
        Some(trial)
    }

    /// The moves that would start from a stance, or from the air just there if that is where they start.
    pub fn ask_every_move(&self, solids: Solids, stance: Stance) -> Vec<&'static str> {
        let roster = Roster::default();
        let (world, mut pawn) = (&self.world(solids, &roster), pawn_at(stance));
        let standing = pawn.body;
        let mut moves = self.moves.fresh();
        let starting = moves.slots.iter_mut().filter_map(|slot| {
            pawn.body = standing;
            if slot.starts_in_the_air() {
                pawn.body.release(standing.velocity);
                pawn.body.position += forward(stance.yaw) * 0.4;
            }
            matches!(slot.offer(&pawn, by_name(slot.name()), world), Start::Begin(_)).then(|| slot.name())
        });
        starting.collect()
    }

    /// Whether a move starts from a stance because of what is there. One that would start anywhere, as a jump does, does
    /// not count, and nor does the Vaulter.
    pub fn starts_because_of_place(&self, name: &str, solids: Solids, stance: Stance) -> bool {
        let roster = Roster::default();
        let (world, pawn) = (&self.world(solids, &roster), pawn_at(stance));
        let slot = self.moves.slots.iter().find(|slot| slot.name() == name && slot.makes_links());
        slot.is_some_and(|slot| {
            slot.family() != name || slot.starts_in_the_air() || !slot.far_landings(&pawn, world).is_empty()
        }) && self.try_move(name, solids, stance, false).is_some_and(|trial| trial.verdict.is_ok())
    }
}

impl PreviewCharacter<'_> {
    fn ask(&mut self) -> Trial {
        let (log, slot) = (CastLog::default(), &mut self.moves.slots[0]);
        let (mut world, name): (World, Name) = (*self.world, slot.name());
        world.around.solids = world.around.solids.logged(&log);
        let verdict = match slot.offer(&self.pawn, by_name(name), &world) {
            Start::Begin(action) => Ok(action),
            Start::Refuse(refused) => Err(refused),
            Start::Wait | Start::Pass => Err(Refused::new("no_move", format!("The move {name} does not start here"))),
        };
        let casts = log.into_inner().into_iter().map(|(shape, travel, contact)| Cast {
            stage: Stage::Find,
            shape,
            travel,
            contact,
        });
        Trial { casts: casts.collect(), verdict, moments: Vec::new() }
    }

    /// Asks in each step of a jump. Of its refusals the last one on the way up that blames a node says most.
    fn jump(&mut self, mut trial: Trial) -> Trial {
        let blames = |trial: &Trial| trial.verdict.as_ref().is_err_and(|refused| refused.node.is_some());
        let mut keeps_first = blames(&trial);
        self.pawn.body.jump(self.world.around);
        for _ in 0..LONGEST_JUMP {
            self.pawn.move_as_commanded(self.world.around, DT);
            self.note();
            if self.pawn.body.mode == Mode::Walking {
                break;
            }
            let next = self.ask();
            if next.verdict.is_ok() {
                return next;
            } else if !keeps_first && (!blames(&trial) || blames(&next) && self.pawn.body.velocity.y > 0.0) {
                trial = next;
            }
            keeps_first |= blames(&trial) && self.pawn.body.velocity.y <= 0.0;
        }
        trial
    }

    /// It ends when the move does and the body is down, or when it has come to rest in the move.
    fn play(&mut self) {
        self.moves.begin(0, &mut self.pawn, self.world);
        let mut rested = 0.0;
        for _ in 0..LONGEST_MOVE {
            let before: Vec3 = self.pawn.body.position;
            self.pawn.commands = self.held.clone();
            if self.pawn.action().is_some() {
                self.moves.update(&mut self.pawn, DT);
                self.moves.step(&mut self.pawn, self.world, DT);
            } else {
                self.pawn.move_as_commanded(self.world.around, DT);
            }
            self.note();
            rested = if (self.pawn.body.position - before).norm() < 1e-3 { rested + DT } else { 0.0 };
            if self.pawn.action().is_none() && self.pawn.body.mode == Mode::Walking || rested > 1.0 {
                break;
            }
        }
    }

    fn note(&mut self) {
        let (pawn, moves, world) = (&mut self.pawn, &self.moves, self.world);
        let Some((stride, poser)) = &mut self.looks else { return };
        if let Some(rig) = world.rig {
            let guidance = Guidance::of(rig, moves.performance(pawn));
            stride.advance(rig, pawn, &guidance, DT);
            poser.pose(stride, moves, pawn, world, DT);
        }
        self.moments.push(Moment { body: pawn.body, action: pawn.action(), pose: poser.posed.pose.clone() });
    }
}

fn pawn_at(stance: Stance) -> Pawn {
    let mut body = Body::at(stance.feet, stance.yaw);
    body.velocity = forward(stance.yaw) * stance.speed;
    Pawn::new(Id::NONE, body, 1, 0)
}

/// A press that has been waited for long enough.
fn by_name(name: Name) -> Cue {
    Cue { press: Some(Press::Move(name)), waited: f32::MAX }
}
