//! Health, rounds or a weapon, lying about.

use super::StoredState;
use crate::{
    settings::prelude::*,
    sim::{
        Id, SignalKind, Wire,
        character::{Request, Target},
        level::framework::{LevelPiece, PieceContext, PieceOutputs, PieceRef, PieceSetup, Switchable},
    },
};

/// In radians a second.
const SPIN: f32 = 2.0;

settings! {
    /// Gives health, rounds or a weapon to the first character of a team that comes into its sensor. One that only heals is left
    /// by the healthy.
    pub struct Pickup("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b776") {
        /// Points of health.
        #[reflect(min_value = 0.0, max_value = 1000000000.0)]
        health: u32 = 40,
        /// The name of a holder below the player's camera, or of the root of a prefab in its Arsenal. The player lacks that weapon until it takes this.
        weapon: String = String::new(),
        /// What it sets off when it is taken, as a key does a door.
        on_take: Vec<Wire> = Vec::new(),
        /// The team that can take it. Left empty, anyone can.
        team: String = "player".into(),
        /// Clear this and it is not there until it gets a signal.
        starts_on: bool = true,
        /// A node that spins.
        model: Id = Id::NONE,
        /// Spare rounds for each of the taker's weapons, up to its Spare Rounds.
        #[reflect(min_value = 0.0, max_value = 1000000.0)]
        rounds: u32 = 0,
    }
    keeps {
        #[component(include)]
        stored: StoredState,
    }
}

impl PieceRef<'_, Pickup> {
    /// Whether it is there to be taken.
    pub fn is_there(&self) -> bool {
        self.script.is_there(self.state)
    }
}

impl Pickup {
    fn is_there(&self, state: &Switchable<bool>) -> bool {
        state.is_on(*self.starts_on) && !state.own
    }

    fn weapon_name(&self) -> Option<&str> {
        Some(self.weapon.trim()).filter(|name| !name.is_empty())
    }
}

impl LevelPiece for Pickup {
    const HEEDS_SIGNALS: bool = true;
    /// With whether it has been taken.
    type State = Switchable<bool>;

    fn step(&self, state: &mut Self::State, context: &mut PieceContext) {
        if !self.is_there(state) {
            return;
        }
        let only_heals =
            *self.health > 0 && *self.rounds == 0 && self.weapon_name().is_none() && self.on_take.is_empty();
        let wants_it = |visitor: &Target| {
            !only_heals || context.character(visitor.node).is_some_and(|own| own.health() < own.max_health())
        };
        let Some(taker) = context.visitors(&self.team).into_iter().find(wants_it) else { return };
        state.own = true;
        context.ask(taker.node, Request::Heal(*self.health));
        context.ask(taker.node, Request::Resupply(*self.rounds));
        if let Some(name) = self.weapon_name() {
            context.draw_weapon(taker.node, name);
        }
        context.send(&self.on_take);
    }

    fn on_signal(&self, state: &mut Self::State, signal: SignalKind) {
        state.switch(signal, *self.starts_on);
    }

    fn outputs(&self, state: &Self::State, outputs: &mut PieceOutputs) {
        outputs.show(self.is_there(state));
        if self.is_there(state) {
            outputs.spin(*self.model, SPIN);
        }
        if let Some(name) = self.weapon_name() {
            outputs.offer_weapon(name, state.own);
        }
    }

    fn stage(&self, state: &Self::State) -> u32 {
        u32::from(self.is_there(state))
    }

    fn faults(&self, setup: &PieceSetup) -> Vec<String> {
        let mut faults = setup.need_sensor();
        if let Some(name) = self.weapon_name().filter(|name| setup.lacks_weapon(name)) {
            faults.push(format!("the player has no weapon named \"{name}\"; correct Pickup > Weapon"));
        }
        faults
    }
}
