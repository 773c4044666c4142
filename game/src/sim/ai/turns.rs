//! Decides who may attack each target. A turn must be asked for in every step, so that nobody who
//! dies or is removed can keep one.

use crate::{math::wrapped, sim::Id};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Pair {
    attacker: Id,
    target: Id,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct AttackTurns {
    granted: Vec<Pair>,
    /// This step's requests, each with the seconds that it has waited.
    requests: Vec<(Pair, f32)>,
    limit: usize,
    /// At which yaw from its target each stood in the last step, and stands in this one.
    #[serde(default)]
    places: [Vec<(Pair, f32)>; 2],
}

/// What one character has asked for in a step.
#[derive(Clone, Debug, Default)]
pub(crate) struct TurnRequests {
    /// Each target, with the seconds that it has waited.
    pub turns: Vec<(Id, f32)>,
    /// Each target, with the yaw from it at which it stands.
    pub places: Vec<(Id, f32)>,
}

impl AttackTurns {
    pub fn take_requests(&mut self, attacker: Id, requests: &mut TurnRequests) {
        let paired = |(target, value)| (Pair { attacker, target }, value);
        self.requests.extend(requests.turns.drain(..).map(paired));
        self.places[1].extend(requests.places.drain(..).map(paired));
    }

    pub fn has_turn(&self, attacker: Id, target: Id) -> bool {
        self.granted.contains(&Pair { attacker, target })
    }

    /// The angles from a yaw to the nearest others round a target, with a higher yaw and with a lower.
    pub fn gaps_round(&self, attacker: Id, target: Id, yaw: f32) -> [f32; 2] {
        let others = self.places[0].iter().filter(|(pair, _)| pair.target == target && pair.attacker != attacker);
        let turns = others.map(|(_, other)| wrapped(other - yaw, TAU));
        turns.fold([TAU; 2], |[higher, lower], turn| [higher.min(turn), lower.min(TAU - turn)])
    }

    pub fn is_full(&self, target: Id) -> bool {
        self.granted.iter().filter(|pair| pair.target == target).count() >= self.limit
    }

    /// Ends a step: turns that were not kept go to those who have waited longest.
    pub fn settle(&mut self, limit: usize) {
        self.limit = limit;
        self.granted.retain(|pair| self.requests.iter().any(|(request, _)| request == pair));
        while let Some(&(pair, _)) = (self.requests.iter())
            .filter(|(pair, _)| !self.is_full(pair.target) && !self.granted.contains(pair))
            .max_by(|a, b| a.1.total_cmp(&b.1))
        {
            self.granted.push(pair);
        }
        self.requests.clear();
        self.places.swap(0, 1);
        self.places[1].clear();
    }
}
