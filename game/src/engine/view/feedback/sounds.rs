//! Which sound a character makes at which event.

use crate::{
    math::{flat, progress},
    settings::prelude::*,
    sim::character::{CharacterEvent, Event, Pawn},
};
use fyrox::{scene::sound::SoundBufferResource, script::ScriptTrait};

type Variants = Vec<Option<SoundBufferResource>>;

settings! {
    /// Gives a character its sounds, placed in 3D. Each is drawn from a list of WAV or Ogg files, never twice in a row. An
    /// empty list is silent.
    pub struct Sounds("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7a1") {
        /// Scales them all.
        #[reflect(min_value = 0.0, max_value = 4.0, step = 0.05)]
        volume: f32 = 1.0,
        /// As a foot comes down; louder at a run.
        footsteps: Variants = Vec::new(),
        /// As a hand meets an obstacle, a ledge or a ladder.
        hand_plants: Variants = Vec::new(),
        /// At the end of a jump or a fall; louder from higher up.
        landings: Variants = Vec::new(),
        /// As a slide or a roll begins.
        slides: Variants = Vec::new(),
        /// As a blow is swung.
        swings: Variants = Vec::new(),
        /// As it is hit; louder for more force.
        hits: Variants = Vec::new(),
        /// As it fires a Weapon that has Noise.
        shots: Variants = Vec::new(),
        /// As it summons its sword.
        summons: Variants = Vec::new(),
        /// As a hand takes the next rung of a ladder.
        rungs: Variants = Vec::new(),
        /// As a hand slides along a ledge.
        shimmies: Variants = Vec::new(),
    }
}

impl ScriptTrait for Sounds {}

/// A sound to play.
pub(crate) struct Utterance<'a> {
    pub variants: &'a [Option<SoundBufferResource>],
    pub gain: f32,
    /// It is at its full loudness within this many metres.
    pub radius: f32,
}

impl Sounds {
    /// `all` is the character's events of this tick.
    pub(crate) fn of(&self, event: &Event, all: &[CharacterEvent], pawn: &Pawn) -> Option<Utterance<'_>> {
        let (variants, gain, radius) = match event {
            Event::Footstep(_) => {
                (&self.footsteps, 0.12 + 0.2 * progress(1.0, 5.0, flat(pawn.body.velocity).norm()), 3.0)
            }
            Event::SpanBegan(span) if span == "LeftHand" || span == "RightHand" => (&self.hand_plants, 0.3, 4.0),
            Event::ActionStarted("hang" | "ladder", _) => (&self.hand_plants, 0.4, 4.0),
            Event::Handhold if pawn.action() == Some("ladder") => (&self.rungs, 0.22, 4.0),
            Event::Handhold => (&self.shimmies, 0.2, 3.0),
            Event::Landed(speed) => (&self.landings, 0.2 + 0.5 * progress(3.0, 10.0, *speed), 4.0),
            Event::ActionStarted("slide" | "roll", _) => (&self.slides, 0.35, 4.0),
            Event::Fired if all.iter().any(|other| matches!(other.event, Event::MadeNoise(_))) => {
                (&self.shots, 0.6, 10.0)
            }
            Event::Fired => (&self.swings, 0.3, 4.0),
            Event::SpanBegan(span) if span == "Hit" => (&self.swings, 0.35, 4.0),
            Event::Struck(blow) => (&self.hits, 0.35 + 0.3 * progress(5.0, 40.0, blow.force), 6.0),
            Event::ActionStarted("summon", _) => (&self.summons, 0.35, 6.0),
            _ => return None,
        };
        let gain = gain * self.volume.min(4.0);
        (*self.volume > 0.0).then_some(Utterance { variants, gain, radius })
    }
}
