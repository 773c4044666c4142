//! Sends waves of a prefab.

use super::StoredState;
use crate::{
    math::{DOWN, UP, Vec3, forward},
    settings::prelude::*,
    sim::{
        Id, SignalKind, Wire,
        character::{Order, Pawn, Request},
        collision::{Blocked, Solids},
        level::framework::{LevelPiece, PieceContext, PieceRef, PieceSetup, Switchable},
        motor::Motor,
    },
};
use fyrox::resource::model::ModelResource;
use serde::{Deserialize, Serialize};

/// Turning by this from each place to the next fills a disc evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

settings! {
    /// Sends waves of a prefab when it gets a signal, each after the last is dead. The signal Off ends the waves.
    pub struct Spawner("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b777") {
        /// What it sets off when its last wave is dead.
        on_all_dead: Vec<Wire> = Vec::new(),
        /// What it sets off when any wave is dead.
        on_wave_dead: Vec<Wire> = Vec::new(),
        /// What it sends.
        prefab: Option<ModelResource> = None,
        /// How many waves.
        #[reflect(min_value = 1.0, max_value = 100.0)]
        waves: u32 = 2,
        /// How many are in each.
        #[reflect(min_value = 1.0, max_value = 100.0)]
        count: u32 = 2,
        /// Seconds between the death of a wave and the next.
        #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
        pause: f32 = 2.0,
        /// They appear within this many metres, on ground that is in view of it.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
        radius: f32 = 2.0,
        /// They go for the player, seen or not.
        hunts_player: bool = true,
        /// It needs no signal.
        starts_on: bool = false,
    }
    keeps {
        #[component(include)]
        stored: StoredState,
    }
}

/// What a Spawner remembers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Waves {
    /// How many have been sent since it was started.
    sent: u32,
    /// All that it has added since then. The last `fighting` are of a wave that is not dead yet.
    members: Vec<Id>,
    fighting: usize,
    next_in: f32,
    has_finished: bool,
}

impl<'a> PieceRef<'a, Spawner> {
    /// Whether it has a wave alive, or is about to send one.
    pub fn is_busy(&self) -> bool {
        self.script.is_changing(self.state)
    }

    /// Whether all its waves have been sent and are dead.
    pub fn has_finished(&self) -> bool {
        self.script.stage(self.state) == 1
    }

    /// What it has added since it was last started. The dead are among them, though their nodes may be gone.
    pub fn members(&self) -> &'a [Id] {
        &self.state.own.members
    }
}

impl Spawner {
    fn send_wave(&self, waves: &mut Waves, context: &mut PieceContext) {
        let (yaw, player) = (context.yaw(), context.players().next().filter(|_| *self.hunts_player));
        let motor = context.spawned_motor().cloned().unwrap_or_default();
        waves.sent += 1;
        for place in self.places(context.solids.blocking(Blocked::Enemies), context.position(), yaw, &motor) {
            let name = format!("{} #{}", context.name, waves.members.len() + 1);
            let Some(member) = context.spawn(&name, place, yaw) else { break };
            waves.members.push(member);
            waves.fighting += 1;
            if let Some(player) = player {
                context.ask(member, Request::Order(Order::Attack(player)));
            }
        }
    }

    /// A place that is behind a wall, over a drop or in a solid is tried nearer and nearer.
    fn places(&self, solids: Solids, center: Vec3, yaw: f32, motor: &Motor) -> Vec<Vec3> {
        let (waist, step) = (UP * *motor.height / 2.0, *motor.step_height);
        let footing = |place: Vec3| {
            solids.between(center + waist, place + waist).is_none().then_some(())?;
            let ground = solids.ray(place + waist, DOWN, *motor.height)?.point;
            solids.overlap(motor.capsule_of(ground + UP * step, *motor.height - step)).is_none().then_some(ground)
        };
        let place = |index: u32| {
            let share = if *self.count == 1 { 0.0 } else { ((index as f32 + 0.5) / *self.count as f32).sqrt() };
            let offset = forward(yaw + GOLDEN_ANGLE * index as f32) * *self.radius * share;
            [1.0, 0.6, 0.3].into_iter().find_map(|nearer| footing(center + offset * nearer)).unwrap_or(center)
        };
        (0..*self.count).map(place).collect()
    }
}

impl LevelPiece for Spawner {
    const HEEDS_SIGNALS: bool = true;
    type State = Switchable<Waves>;

    fn step(&self, state: &mut Self::State, context: &mut PieceContext) {
        let (is_on, waves) = (state.is_on(*self.starts_on), &mut state.own);
        let is_alive = |&member: &Id| context.character(member).is_some_and(Pawn::is_alive);
        if waves.members.iter().rev().take(waves.fighting).any(is_alive) {
            return;
        }
        if std::mem::take(&mut waves.fighting) > 0 {
            (waves.next_in, waves.has_finished) = (*self.pause, waves.sent >= *self.waves || !is_on);
            context.send(&self.on_wave_dead);
            if waves.has_finished {
                state.switch(SignalKind::Off, false);
                context.send(&self.on_all_dead);
            }
        } else if is_on && waves.has_finished {
            std::mem::take(waves).members.into_iter().for_each(|member| context.ask(member, Request::Despawn));
        } else if is_on {
            waves.next_in -= context.dt;
            if waves.next_in <= 0.0 && context.can_spawn(*self.count as usize) {
                self.send_wave(waves, context);
            }
        }
    }

    /// A second Switch is a second player in the trigger, and no reason to call the waves off.
    fn on_signal(&self, state: &mut Self::State, signal: SignalKind) {
        state.switch(if signal == SignalKind::Off { signal } else { SignalKind::On }, *self.starts_on);
    }

    fn go_back(&self, state: &mut Self::State, kept: Self::State, context: &mut PieceContext) {
        let left = std::mem::replace(state, kept);
        for member in left.own.members.into_iter().rev().filter(|member| !state.own.members.contains(member)) {
            context.ask(member, Request::Despawn);
        }
    }

    fn spawns(&self) -> Option<(ModelResource, usize)> {
        Some(((*self.prefab).clone()?, *self.waves as usize * *self.count as usize))
    }

    fn stage(&self, state: &Self::State) -> u32 {
        u32::from(state.own.has_finished && !self.is_changing(state))
    }

    fn is_changing(&self, state: &Self::State) -> bool {
        state.is_on(*self.starts_on) || state.own.fighting > 0
    }

    fn faults(&self, _: &PieceSetup) -> Vec<String> {
        let fault = match &*self.prefab {
            None => "it has nothing to send; set Spawner > Prefab",
            Some(prefab) if prefab.is_failed_to_load() => "its prefab cannot be loaded; correct Spawner > Prefab",
            Some(_) => return Vec::new(),
        };
        vec![fault.to_owned()]
    }
}
