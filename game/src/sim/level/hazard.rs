//! A volume that hurts or kills.

use super::StoredState;
use crate::{
    settings::prelude::*,
    sim::{
        Id, SignalKind,
        character::{Damage, DamageKind, Request, Target},
        level::framework::{LevelPiece, PieceContext, PieceOutputs, PieceRef, PieceSetup, Switchable},
    },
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
        #[component(include)]
        stored: StoredState,
    }
}

impl PieceRef<'_, Hazard> {
    /// Whether it is there.
    pub fn is_on(&self) -> bool {
        self.state.is_on(*self.script.starts_on)
    }
}

impl LevelPiece for Hazard {
    const HEEDS_SIGNALS: bool = true;
    /// With those whom it has hurt, each with the seconds until it may again.
    type State = Switchable<Vec<(Id, f32)>>;

    fn step(&self, state: &mut Self::State, context: &mut PieceContext) {
        state.own.iter_mut().for_each(|(_, seconds)| *seconds -= context.dt);
        // A whole number of steps that makes an interval may fall a hair short of it.
        state.own.retain(|(_, seconds)| *seconds > 1e-4);
        if !state.is_on(*self.starts_on) {
            return;
        }
        let harm = |amount| Request::Damage(Damage::new(amount, Id::NONE).of_kind(DamageKind::Hazard));
        for Target { node: victim, .. } in context.visitors(&self.team) {
            if *self.kills {
                context.ask(victim, harm(Damage::FATAL));
            } else if state.own.iter().all(|(spared, _)| *spared != victim) {
                context.ask(victim, harm(*self.damage));
                state.own.push((victim, *self.interval));
            }
        }
    }

    fn on_signal(&self, state: &mut Self::State, signal: SignalKind) {
        state.switch(signal, *self.starts_on);
    }

    fn outputs(&self, state: &Self::State, outputs: &mut PieceOutputs) {
        let is_on = state.is_on(*self.starts_on);
        outputs.show(is_on);
        outputs.keep_out(is_on && *self.is_avoided);
    }

    fn stage(&self, state: &Self::State) -> u32 {
        u32::from(state.is_on(*self.starts_on))
    }

    fn faults(&self, setup: &PieceSetup) -> Vec<String> {
        setup.need_sensor()
    }
}
