//! What a piece knows, and what it can do, in one step.

use crate::{
    math::{Isometry, Vec3, is_finite, yaw_of},
    settings::prelude::*,
    sim::{
        Id, LevelEvent, Signal, Wire,
        actor::{Actor, Crowding, Events, Population, Prefab},
        character::{Damage, DamageKind, Pawn, Request, Roster, Target},
        collision::Solids,
        motor::Motor,
    },
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

choices! {
    /// What a moving body does about a character or a loose body that has no room to get out of its way.
    pub enum WhenBlocked("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b716") {
        /// It goes on, and the character leaves unhurt by the nearest way out.
        #[default]
        SqueezeOut,
        /// It waits until there is room, and for anyone who is vaulting in its way.
        Stop,
        /// It goes on, and the character dies.
        Crush,
    }
}

/// The body of a piece that moves it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Platform {
    /// Where it was placed.
    pub start: Isometry,
    /// Where it is, as seen from there.
    pub pose: Isometry,
}

impl Platform {
    pub fn world_pose(&self) -> Isometry {
        self.start * self.pose
    }
}

/// A character in a sensor, or one that has just passed through.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SensorVisit {
    pub sensor: Id,
    pub body: Id,
    pub character: Id,
}

/// What a piece knows, and what it can do, in one step.
pub struct PieceContext<'a> {
    /// The length of the step, in seconds.
    pub dt: f32,
    /// Its node.
    pub node: Id,
    /// That node's name.
    pub name: &'a str,
    /// The level, as it was before any piece moved in this step.
    pub solids: Solids<'a>,
    pub(crate) placed: Isometry,
    pub(crate) platform: Option<&'a mut Platform>,
    pub(crate) prefab: Option<Arc<Prefab>>,
    pub(crate) population: &'a mut Population,
    pub(crate) roster: &'a Roster,
    pub(crate) visits: &'a [SensorVisit],
    pub(crate) drawn_weapons: &'a mut Vec<(Id, String)>,
    pub(crate) events: &'a mut Events,
}

impl PieceContext<'_> {
    /// Where its node is.
    pub fn position(&self) -> Vec3 {
        self.world_pose().translation.vector
    }

    /// The way that its node faces.
    pub fn yaw(&self) -> f32 {
        yaw_of(self.world_pose().rotation * Vec3::z())
    }

    /// The living who are in its sensors or have just passed through, of a team or, if that is empty, of any. Its sensors
    /// are its own node and that node's children.
    pub fn visitors(&self, team: &str) -> Vec<Target> {
        let visits = self.visits.iter().filter(|visit| visit.sensor == self.node || visit.body == self.node);
        let visitor = |visit: &SensorVisit| {
            self.population
                .get(visit.character)
                .filter(|actor| actor.is_visiting(self.solids, visit.sensor))?
                .as_target()
        };
        let mut found = Vec::from_iter(visits.filter_map(visitor));
        found.retain(|visitor| team.trim().is_empty() || visitor.team == Some(team.trim()));
        found.sort_by_key(|visitor| visitor.node.index());
        found.dedup_by_key(|visitor| visitor.node);
        found
    }

    /// The first of those that is a player.
    pub fn visiting_player(&self) -> Option<Id> {
        self.visitors("").into_iter().find(|visitor| visitor.is_player).map(|visitor| visitor.node)
    }

    /// The characters that have a Player script, the dead too.
    pub fn players(&self) -> impl Iterator<Item = Id> {
        self.population.actors.iter().filter(|actor| actor.config.is_player()).map(Actor::id)
    }

    /// A character, unless it has left the game.
    pub fn character(&self, node: Id) -> Option<&Pawn> {
        Some(&self.population.get(node)?.pawn)
    }

    /// Hurts, heals, moves, orders or removes a character, at once.
    pub fn ask(&mut self, character: Id, request: Request) {
        self.population.ask(character, &request, self.events);
    }

    /// Has a player draw the weapon holder of a name, if it has that after this step.
    pub fn draw_weapon(&mut self, player: Id, name: &str) {
        self.drawn_weapons.push((player, name.to_owned()));
    }

    /// Sends a signal along each of some wires.
    pub fn send(&mut self, wires: &[Wire]) {
        self.events.signals.extend(wires.iter().map(|wire| Signal::new(self.node, *wire.target, *wire.signal)));
    }

    /// Tells the game, and every piece, how the player is getting on.
    pub fn announce(&mut self, event: LevelEvent) {
        self.events.level.push(event);
    }

    /// Sends its body to a pose, as seen from where that was placed, unless it is to stop for somebody. It says whether it
    /// did. The piece must be on a rigid body, and have a [`travel`](crate::LevelPiece::travel).
    pub fn move_body(&mut self, pose: impl Into<Isometry>, when_blocked: WhenBlocked) -> bool {
        let pose = pose.into();
        let Some(&platform) = self.platform.as_deref().filter(|_| is_sound_pose(&pose)) else { return false };
        let motion = platform.start * pose * platform.world_pose().inverse();
        let (mut is_blocked, mut crushed) = (false, Vec::new());
        self.solids.after(
            |collider| collider.traits.platform == self.node,
            motion,
            |ahead| {
                let mut living =
                    self.population.actors.iter().filter(|actor| actor.is_enabled() && actor.pawn.is_alive());
                let crowding = |actor: &Actor| actor.crowding(&self.population.actors, ahead, self.dt);
                match when_blocked {
                    WhenBlocked::Stop => {
                        is_blocked = ahead.jams_a_loose_body()
                            || living.any(|actor| {
                                crowding(actor).is_some()
                                    || actor.would_be_struck_in_flight((ahead, self.roster), self.dt)
                            });
                    }
                    WhenBlocked::Crush => crushed
                        .extend(living.filter(|actor| crowding(actor) == Some(Crowding::Squeezed)).map(Actor::id)),
                    WhenBlocked::SqueezeOut => {}
                }
            },
        );
        let crush = Damage::new(Damage::FATAL, Id::NONE).of_kind(DamageKind::Crush);
        crushed.into_iter().for_each(|victim| self.ask(victim, Request::Damage(crush)));
        if let Some(platform) = self.platform.as_mut().filter(|_| !is_blocked) {
            platform.pose = pose;
        }
        !is_blocked
    }

    /// Whether it can [add](Self::spawn) this many more in this step.
    pub fn can_spawn(&self, count: usize) -> bool {
        self.prefab.is_some() && self.population.spare_ids.len() >= count
    }

    /// The motor of its prefab, if that is a character.
    pub fn spawned_motor(&self) -> Option<&Motor> {
        Some(&self.prefab.as_ref()?.config.as_ref()?.motor)
    }

    /// Adds an instance of [its prefab](crate::LevelPiece::spawns). A character acts in this same step.
    pub fn spawn(&mut self, name: &str, position: Vec3, yaw: f32) -> Option<Id> {
        let prefab = self.prefab.as_ref().filter(|_| is_finite(position) && yaw.is_finite())?;
        self.population.spawn(self.node, prefab, name, position, yaw)
    }

    fn world_pose(&self) -> Isometry {
        self.platform.as_ref().map_or(self.placed, |platform| platform.world_pose())
    }
}

pub(crate) fn is_sound_pose(pose: &Isometry) -> bool {
    pose.translation.vector.norm() < 1e4 && is_finite(pose.rotation.imag())
}
