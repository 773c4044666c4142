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
    /// In the order of their targets.
    granted: Vec<Pair>,
    /// This step's requests, each with the seconds that it has waited.
    requests: Vec<(Pair, f32)>,
    limit: usize,
    /// At which yaw from its target each stood in the last step, in order round each target, and stands in this one.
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
        self.granted_at(target).contains(&Pair { attacker, target })
    }

    fn granted_at(&self, target: Id) -> &[Pair] {
        let from = self.granted.partition_point(|pair| pair.target.index() < target.index());
        &self.granted[from..self.granted.partition_point(|pair| pair.target.index() <= target.index())]
    }

    /// The angles from a yaw to the nearest others round a target, with a higher yaw and with a lower.
    pub fn gaps_round(&self, attacker: Id, target: Id, yaw: f32) -> [f32; 2] {
        let (all, (ring, bearing)) = (&self.places[0], order_of(target, yaw));
        let before = |order| all.partition_point(|&(pair, yaw)| order_of(pair.target, yaw) < order);
        let (own, end) = (before((ring, bearing)), all.partition_point(|(pair, _)| pair.target.index() <= ring));
        let mut others = (all[own..end].iter().chain(&all[before((ring, 0))..own]))
            .filter(|(pair, _)| pair.target == target && pair.attacker != attacker);
        let turns =
            [others.next(), others.next_back()].into_iter().flatten().map(|(_, other)| wrapped(other - yaw, TAU));
        turns.fold([TAU; 2], |[higher, lower], turn| [higher.min(turn), lower.min(TAU - turn)])
    }

    pub fn is_full(&self, target: Id) -> bool {
        self.granted_at(target).len() >= self.limit
    }

    /// Ends a step: turns that were not kept go to those who have waited longest.
    pub fn settle(&mut self, limit: usize) {
        self.limit = limit;
        let mut requests = std::mem::take(&mut self.requests);
        for (pair, waited) in &mut requests {
            *waited = if self.has_turn(pair.attacker, pair.target) { f32::INFINITY } else { *waited };
        }
        // Of two who have waited as long, the later to ask goes first.
        requests.reverse();
        requests.sort_by(|a, b| a.0.target.index().cmp(&b.0.target.index()).then(b.1.total_cmp(&a.1)));
        self.granted.clear();
        for (pair, waited) in requests.drain(..) {
            if (waited == f32::INFINITY || !self.is_full(pair.target)) && !self.has_turn(pair.attacker, pair.target) {
                self.granted.push(pair);
            }
        }
        self.requests = requests;
        self.places.swap(0, 1);
        self.places[1].clear();
        self.places[0].sort_by_key(|&(pair, yaw)| order_of(pair.target, yaw));
    }
}

/// The bits of a yaw that is not negative sort as it does.
fn order_of(target: Id, yaw: f32) -> (u32, u32) {
    (target.index(), wrapped(yaw, TAU).abs().to_bits())
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::core::rand::{Rng, SeedableRng};

    #[test]
    fn the_gaps_are_those_to_the_nearest_of_all_round_the_same_target() {
        let random = &mut rand_pcg::Pcg32::seed_from_u64(1);
        for count in [0, 1, 2, 3, 8, 100] {
            let mut turns = AttackTurns::default();
            let places = Vec::from_iter((0..count).map(|index| {
                let yaw = if index % 2 == 0 { random.gen_range(-7.0..7.0) } else { random.gen_range(-3..3) as f32 };
                (Id::new(index, 1), Id::new(1000 + random.gen_range(0..2), 1), yaw)
            }));
            for &(attacker, target, yaw) in &places {
                turns.take_requests(attacker, &mut TurnRequests { turns: Vec::new(), places: vec![(target, yaw)] });
            }
            turns.settle(2);
            for &(attacker, target, yaw) in places.iter().chain(&[(Id::NONE, Id::new(1000, 1), 0.5)]) {
                let others = places.iter().filter(|other| other.0 != attacker && other.1 == target);
                let angles = others.map(|other| wrapped(other.2 - yaw, TAU));
                let nearest = [angles.clone().fold(TAU, f32::min), angles.map(|own| TAU - own).fold(TAU, f32::min)];
                assert_eq!(turns.gaps_round(attacker, target, yaw), nearest);
            }
        }
    }
}
