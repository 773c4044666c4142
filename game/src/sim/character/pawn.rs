//! A running character, as its moves and its controller see it.

use super::{Blow, Commands, Damage, DamageKind, Event, Foot, Impact, Intent, Look, Shot, Target, Veto};
use crate::{
    data::{Name, read_name},
    math::{Isometry, Vec3, flat_direction, is_finite},
    sim::{
        Id,
        character::{LayerPlay, Layers},
        motor::{Body, Drive, Surroundings},
    },
};
use serde::{Deserialize, Serialize};

/// A running character, as its moves and its controller see it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pawn {
    /// Its node.
    pub node: Id,
    /// Where it is and how it is moving.
    pub body: Body,
    /// What its controller last asked for.
    pub commands: Commands,
    /// Where it looks and aims.
    pub look: Look,
    /// What has happened to it in this tick. Whatever is added here reaches game code and the trace.
    #[serde(skip)]
    pub events: Vec<Event>,
    /// Its camera, if it has one.
    #[serde(skip)]
    pub viewpoint: Option<Viewpoint>,
    /// A number of its own to start random choices from. It follows from the Director's seed and its name.
    pub seed: u64,
    /// The foot that its stride offers for a take-off: the one that has just come down, or is about to.
    pub leading_foot: Foot,
    /// While an action keeps this set, nothing hurts it. It is cleared when that action ends.
    #[serde(default)]
    pub is_evading: bool,
    /// The hardest blow that it has taken since its last step.
    #[serde(default)]
    pub blow: Option<Blow>,
    /// It breaks ties. It is the index that its node first had, which a replay may not give it again.
    #[serde(default)]
    pub(crate) number: Option<u32>,
    pub(crate) health: u32,
    pub(crate) doing: Option<Doing>,
    #[serde(default)]
    pub(crate) layers: Layers,
    /// See [`Status::hurt_from`](crate::Status::hurt_from).
    #[serde(default)]
    pub(crate) hurt_from: Option<Vec3>,
    #[serde(skip)]
    pub(crate) max_health: u32,
    #[serde(skip)]
    pub(crate) team: Option<Name>,
    #[serde(skip)]
    pub(crate) intent: Intent,
    #[serde(skip)]
    pub(crate) vetoes: Vec<Veto>,
    /// See [`Self::weapon`].
    #[serde(default)]
    pub(crate) weapon: Option<u16>,
    /// Its controller's [kind](crate::Controller::kind).
    #[serde(skip)]
    pub(crate) kind: Name,
    /// Whom it has just hit, and what it has just shot.
    #[serde(skip)]
    pub(crate) hits: Vec<Impact>,
    #[serde(skip)]
    pub(crate) shots: Vec<Shot>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Doing {
    #[serde(deserialize_with = "read_name")]
    pub name: Name,
    pub is_light: bool,
    #[serde(default)]
    pub is_steered: bool,
}

/// A character's camera.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Viewpoint {
    /// Where it is in the world. It looks along +Z.
    pub frame: Isometry,
    /// Where the character's own eyes are.
    pub eyes: Vec3,
    /// Whether the two are one.
    pub is_first_person: bool,
}

impl Pawn {
    pub(crate) fn new(node: Id, body: Body, health: u32, seed: u64) -> Self {
        let (commands, look, events, intent, vetoes, hits) = Default::default();
        let (viewpoint, doing, team) = (None, None, None);
        Self {
            node,
            body,
            commands,
            look,
            events,
            viewpoint,
            seed,
            leading_foot: Foot::default(),
            is_evading: false,
            blow: None,
            number: Some(node.index()),
            health,
            doing,
            layers: Layers::default(),
            hurt_from: None,
            max_health: health,
            team,
            intent,
            vetoes,
            weapon: None,
            kind: "",
            hits,
            shots: Vec::new(),
        }
    }

    /// Health left, in points.
    pub fn health(&self) -> u32 {
        self.health
    }

    /// The most health that it can have.
    pub fn max_health(&self) -> u32 {
        self.max_health
    }

    /// Whether it has any health.
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Its team, if it is on one.
    pub fn team(&self) -> Option<&'static str> {
        self.team
    }

    /// Whether it can hurt someone: any character but itself and those of its team.
    pub fn can_hurt(&self, other: &Target) -> bool {
        other.body.is_some() && other.node != self.node && (self.team.is_none() || other.team != self.team)
    }

    /// What game code, or the keys, want of it.
    pub fn intent(&self) -> Intent {
        self.intent
    }

    /// The name of the action under way.
    pub fn action(&self) -> Option<&'static str> {
        self.doing.map(|doing| doing.name)
    }

    /// Whether an action has hold of it. A [light](crate::Action::is_light) one does not count.
    pub fn is_busy(&self) -> bool {
        self.doing.is_some_and(|doing| !doing.is_light)
    }

    /// Whether it is busy with an action that needs no [steering](crate::Action::is_steered).
    pub(crate) fn is_led(&self) -> bool {
        self.doing.is_some_and(|doing| !doing.is_light && !doing.is_steered)
    }

    /// Why game code has forbidden a move or an action, if it has.
    pub fn veto_on(&self, name: &str) -> Option<&str> {
        self.vetoes.iter().find(|veto| veto.name == name).map(|veto| veto.cause.as_str())
    }

    /// Moves the body for one step as its commands say, just as when no action is under way.
    pub fn move_as_commanded(&mut self, around: Surroundings, dt: f32) {
        let Commands { velocity, facing, kerb, height, .. } = self.commands;
        if height.is_some() || self.body.is_lowered() {
            self.body.resize(around, height.unwrap_or(*around.motor.height));
        }
        self.body.step(around, Drive { velocity, facing, kerb }, dt);
    }

    /// Plays a clip over whatever else it does. One that is looping already keeps its place, and takes the new weight.
    pub fn play_layer(&mut self, layer: LayerPlay) {
        self.layers.play(layer);
    }

    /// Fades out the layer that plays a clip.
    pub fn stop_layer(&mut self, clip: &str) {
        self.layers.stop(clip);
    }

    /// Deals damage to another character, as soon as this step is over.
    pub fn hit(&mut self, victim: Id, damage: u32) {
        self.deal(Impact::new(victim, Damage::new(damage, self.node), None));
    }

    /// The same with a blow, to which the victim reacts.
    pub fn strike(&mut self, victim: Id, damage: u32, blow: Blow) {
        self.deal(Impact::new(victim, Damage::new(damage, self.node).of_kind(DamageKind::Melee), Some(blow)));
    }

    /// The same for damage of any kind.
    pub fn deal(&mut self, impact: Impact) {
        self.hits.push(impact);
    }

    /// Sends off a shot or a projectile, as soon as every body has moved in this step.
    pub fn shoot(&mut self, shot: Shot) {
        let numbers = shot.range + shot.speed + shot.gravity + shot.force + shot.blast_radius;
        if let Some(direction) = shot.direction.try_normalize(1e-6).filter(|own| is_finite(shot.origin + own * numbers))
        {
            self.shots.push(Shot { direction, ..shot });
        }
    }

    /// Which of the [weapon prefabs](crate::Loader::weapons) of its Arsenal it holds, if any.
    pub fn weapon(&self) -> Option<usize> {
        self.weapon.map(usize::from)
    }

    /// Those by which a Nav Area may know it.
    pub(crate) fn names(&self) -> [Name; 2] {
        [self.kind, self.team.unwrap_or_default()]
    }

    pub(crate) fn take_blow(&mut self, blow: Blow) {
        if self.is_alive()
            && !self.is_evading
            && is_finite(blow.point + blow.direction)
            && (blow.force + blow.hit_stop).is_finite()
        {
            self.blow = self
                .blow
                .filter(|earlier| (earlier.ignores_poise, earlier.force) > (blow.ignores_poise, blow.force))
                .or(Some(blow));
            self.events.push(Event::Struck(blow));
        }
    }

    /// Says whether that hurt it.
    pub(crate) fn lose_health(&mut self, damage: Damage) -> bool {
        let hurts = self.is_alive() && damage.amount > 0;
        if hurts {
            self.health = self.health.saturating_sub(damage.amount);
            let blow = if let Some(Event::Struck(blow)) = self.events.last() { Some(blow) } else { None };
            self.hurt_from = blow.and_then(|blow| flat_direction(-blow.direction));
            self.events.push(Event::Damaged(damage));
        }
        hurts
    }

    pub(crate) fn heal(&mut self, amount: u32) {
        let gained = amount.min(self.max_health.saturating_sub(self.health));
        self.health += gained;
        if gained > 0 {
            self.events.push(Event::Healed(gained));
            self.events.extend((self.health == gained).then_some(Event::Revived));
        }
    }
}
