//! Which sound a character makes at which event.

use crate::{
    math::{UP, Vec3, flat, progress},
    settings::prelude::*,
    sim::{
        Id,
        character::{CharacterEvent, Event, Pawn},
        collision::Solids,
    },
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
        /// As it blocks a blow.
        blocks: Variants = Vec::new(),
        /// As it parries one.
        parries: Variants = Vec::new(),
        /// As it begins to reload.
        reloads: Variants = Vec::new(),
        /// As its attack or its projectile strikes an area.
        blasts: Variants = Vec::new(),
        /// Where its shot hits the level.
        impacts: Variants = Vec::new(),
        /// What takes the place of Footsteps and Impacts on a collider that has a Surface Kind script.
        surfaces: Vec<SurfaceSounds> = Vec::new(),
    }
}

settings! {
    /// The sounds of one kind of surface.
    pub struct SurfaceSounds("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7db") {
        /// The Name in a Surface Kind script.
        name: String = "wood".into(),
        /// As a foot comes down on it.
        footsteps: Variants = Vec::new(),
        /// As a shot hits it.
        impacts: Variants = Vec::new(),
    }
}

impl ScriptTrait for Sounds {}

/// A sound to play.
pub(crate) struct Utterance<'a> {
    pub variants: &'a [Option<SoundBufferResource>],
    pub gain: f32,
    /// It is at its full loudness within this many metres.
    pub radius: f32,
    pub place: Vec3,
}

impl Sounds {
    /// `all` is the character's events of this tick.
    pub(crate) fn of(
        &self,
        event: &Event,
        all: &[CharacterEvent],
        pawn: &Pawn,
        solids: Solids,
    ) -> Option<Utterance<'_>> {
        let surface = |collider: Option<Id>| {
            let name = solids.surface_of(collider?)?;
            self.surfaces.iter().find(|own| own.name.trim().eq_ignore_ascii_case(name))
        };
        let is_guarded = all.iter().any(|other| matches!(other.event, Event::Blocked(_)));
        let (variants, gain, radius) = match event {
            Event::Footstep(_) => {
                let own = surface(pawn.body.floor()).map_or(&self.footsteps, |own| &own.footsteps);
                (own, 0.12 + 0.2 * progress(1.0, 5.0, flat(pawn.body.velocity).norm()), 3.0)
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
            Event::Blocked(_) | Event::BlockBroken(_) => (&self.blocks, 0.5, 6.0),
            Event::Parried(_) => (&self.parries, 0.6, 8.0),
            Event::Reloading => (&self.reloads, 0.35, 5.0),
            Event::Blast { .. } => (&self.blasts, 0.8, 12.0),
            Event::HitLevel(hit) => (surface(Some(hit.collider)).map_or(&self.impacts, |own| &own.impacts), 0.35, 5.0),
            Event::Struck(blow) if !is_guarded => (&self.hits, 0.35 + 0.3 * progress(5.0, 40.0, blow.force), 6.0),
            Event::ActionStarted("summon", _) => (&self.summons, 0.35, 6.0),
            _ => return None,
        };
        let gain = gain * self.volume.min(4.0);
        let place = match *event {
            Event::HitLevel(hit) => hit.point,
            Event::Blast { center, .. } => center,
            _ => pawn.body.position + UP * 0.8,
        };
        (*self.volume > 0.0).then_some(Utterance { variants, gain, radius, place })
    }
}
