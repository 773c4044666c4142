//! Decides who may attack each target. A turn must be asked for in every step, so that nobody who
//! dies or is removed can keep one.

use crate::sim::Id;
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

impl AttackTurns {
    /// Asks for a turn or keeps one, and says whether the attacker has it.
    pub fn request(&mut self, attacker: Id, target: Id, waited: f32) -> bool {
        let pair = Pair { attacker, target };
        self.requests.push((pair, waited));
        self.granted.contains(&pair)
    }

    pub fn take_place(&mut self, attacker: Id, target: Id, yaw: f32) -> [f32; 2] {
        self.places[1].push((Pair { attacker, target }, yaw));
        let others = self.places[0].iter().filter(|(pair, _)| pair.target == target && pair.attacker != attacker);
        let turns = others.map(|(_, other)| (other - yaw).rem_euclid(TAU));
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
