//! A volume that hurts or kills.

use super::{
    SignalKind,
    memory::Memory,
    script::{Behaviour, piece_script},
    volume,
};
use crate::{
    data::Live,
    engine::{nodes::show, scripts::LevelPiece},
    settings::prelude::*,
    sim::{character::Damage, collision::KeepOut},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
    script::ScriptContext,
};

settings! {
    /// Hurts or kills whoever is in its sensor.
    pub struct Hazard("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b774") {
        /// It kills at once, whatever Damage is.
        kills: bool = true,
        /// Points of health that it takes on entry, and again after each Interval.
        #[reflect(min_value = 0.0, max_value = 1000000000.0)]
        damage: u32 = 10,
        /// In seconds.
        #[reflect(min_value = 0.05, max_value = 600.0, step = 0.05)]
        interval: f32 = 0.5,
        /// The team that it harms. Left empty, it harms anyone.
        team: String = String::new(),
        /// While it is on, so is the Keep Out script of its sensor: enemies go round it or jump over it.
        is_avoided: bool = true,
        /// Clear this and it is not there until it gets a signal.
        starts_on: bool = true,
    }
    keeps {
        memory: Live<Memory<Respites>>,
    }
}

/// Those whom it has hurt, each with the seconds until it may again.
type Respites = Vec<(Handle<Node>, f32)>;

impl Hazard {
    /// Whether it is there.
    pub fn is_on(&self) -> bool {
        self.memory.is_on(*self.starts_on)
    }
}

impl Behaviour for Hazard {
    type Own = Respites;

    fn memory(&mut self) -> &mut Memory<Respites> {
        &mut self.memory
    }

    fn heed(&mut self, signal: SignalKind) {
        self.memory.switch(signal, *self.starts_on);
    }

    fn tick(&mut self, context: &mut ScriptContext, dt: f32, _: Option<Respites>) {
        let (graph, node, is_on) = (&mut context.scene.graph, context.handle, self.is_on());
        show(graph, node, is_on);
        for sensor in Vec::from_iter(volume::sensors(graph, node)) {
            graph[sensor].try_get_scripts_mut::<KeepOut>().for_each(|own| *own.enabled = is_on && *self.is_avoided);
        }
        let victims = volume::visitors(graph, node, &mut self.memory.arrivals, &self.team);
        let respites = &mut self.memory.now;
        respites.iter_mut().for_each(|(_, seconds)| *seconds -= dt);
        // A whole number of ticks that makes an interval may fall a hair short of it.
        respites.retain(|(_, seconds)| *seconds > 1e-4);
        for victim in victims.into_iter().filter(|_| is_on) {
            let Some(character) = volume::character_mut(graph, victim) else { continue };
            if *self.kills {
                character.set_health(0);
            } else if respites.iter().all(|(spared, _)| *spared != victim) {
                character.damage(Damage::new(*self.damage, Handle::NONE));
                respites.push((victim, *self.interval));
            }
        }
    }
}

impl LevelPiece for Hazard {
    const HEEDS_SIGNALS: bool = true;

    type State = Memory<Respites>;

    fn state(&self) -> Self::State {
        self.memory.0.clone()
    }

    fn restore(&mut self, state: Self::State, _: &mut Graph, _: Handle<Node>) {
        *self.memory = state;
    }

    fn stage(&self) -> u32 {
        u32::from(self.is_on())
    }

    fn faults(&self, graph: &Graph, node: Handle<Node>) -> Vec<String> {
        volume::faults(graph, node)
    }
}

piece_script!(Hazard);
