//! Who may use which link or lift. Each has a capacity and one direction at a time, and nobody enters without room at its exit.
//!
//! A claim is made anew in every step, so that nobody who dies or is removed can keep one.

use super::progress::Stall;
use crate::{
    math::Vec3,
    sim::{Id, navigation::mesh::nearest_along},
};
use serde::{Deserialize, Serialize};

/// Two links are one way if their starts, and their ends, are within this many metres.
const SAME_WAY: f32 = 1.0;

/// An agent's need of a link or a lift.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Claim {
    /// The line that others are to keep clear of.
    pub ends: [Vec3; 2],
    pub radius: f32,
    /// The lift's body, and the stop that it boards at.
    pub lift: Option<(Id, usize)>,
    pub capacity: u8,
    /// When it first asked.
    pub since: f64,
    pub stage: ClaimStage,
    /// Its place among those who share the way, once it has one.
    pub seat: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(super) enum ClaimStage {
    /// It is first in its queue, and there is no room at the exit.
    Blocked,
    /// There is, and it asks for its turn.
    Ready,
    Granted,
    /// It has begun, and is not yet clear of the entrance.
    Entering,
    /// The next may follow it.
    Inside,
    /// It is on its way back to the entrance.
    Returning,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Reservation {
    /// The claimant's index among the characters, and its pawn's number.
    pub index: usize,
    pub who: u32,
    pub stall: Stall,
    pub claim: Claim,
    /// The least stall of those that it has to wait for.
    pub waits_on: Option<Stall>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Reservations(Vec<Reservation>);

impl Reservations {
    /// Grants what it can, to those who asked first.
    pub fn refill(&mut self, claims: impl Iterator<Item = Reservation>) {
        self.0.clear();
        self.0.extend(claims);
        let order = |own: &Reservation| (own.claim.stage < ClaimStage::Granted, own.claim.since.to_bits(), own.who);
        self.0.sort_unstable_by_key(order);
        for place in self.0.partition_point(|own| own.claim.stage >= ClaimStage::Granted)..self.0.len() {
            let (earlier, [own, ..]) = self.0.split_at_mut(place) else { break };
            let rivals =
                earlier.iter().filter(|other| other.claim.stage > ClaimStage::Blocked && other.claim.meets(&own.claim));
            let is_followed =
                |other: &Reservation| other.claim.stage == ClaimStage::Inside && other.claim.is_same_way(&own.claim);
            // Those who asked later and go by are no queue that it is in.
            let queue = rivals.clone().filter(|other| other.claim.since <= own.claim.since);
            own.waits_on = queue.map(|other| other.stall).reduce(Stall::least);
            if own.claim.stage == ClaimStage::Ready
                && rivals.clone().all(is_followed)
                && let Some(seat) =
                    (0..own.claim.capacity).find(|&seat| rivals.clone().all(|other| other.claim.seat != seat))
            {
                (own.claim.stage, own.claim.seat) = (ClaimStage::Granted, seat);
            }
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Reservation> {
        self.0.iter()
    }

    /// What has become of a claim that was made in the last step.
    pub fn answer_to(&self, who: u32, claim: &Claim) -> Option<&Reservation> {
        self.all().find(|own| own.who == who && own.claim.since == claim.since)
    }
}

impl Claim {
    pub fn is_same_way(&self, other: &Self) -> bool {
        let is_near = |end: usize| (self.ends[end] - other.ends[end]).norm() < SAME_WAY;
        self.lift == other.lift && (self.lift.is_some() || is_near(0) && is_near(1))
    }

    /// Whether the two bodies could meet.
    fn meets(&self, other: &Self) -> bool {
        if self.lift.or(other.lift).is_some() {
            return self.lift.map(|(body, _)| body) == other.lift.map(|(body, _)| body);
        }
        let room = self.radius + other.radius + 0.15;
        let is_near = |one: &Self, other: &Self| {
            (0..=4).map(|index| one.ends[0].lerp(&one.ends[1], index as f32 / 4.0)).any(|point| {
                let offset = nearest_along(other.ends, point) - point;
                offset.xz().norm() < room && offset.y.abs() < 2.0
            })
        };
        let reach = (self.ends[1] - self.ends[0]).norm() + (other.ends[1] - other.ends[0]).norm() + room + 2.0;
        (self.ends[0] - other.ends[0]).norm() < reach && (is_near(self, other) || is_near(other, self))
    }
}

#[cfg(test)]
mod tests {
    use super::{ClaimStage::*, *};

    /// The stages that claims on one ladder come to. Each goes up or down, and they asked in this order.
    fn settled(capacity: u8, claims: &[(bool, ClaimStage)]) -> Vec<ClaimStage> {
        let (mut reservations, ends) = (Reservations::default(), [Vec3::zeros(), Vec3::new(0.0, 9.0, 1.0)]);
        reservations.refill(claims.iter().zip(0..).map(|(&(goes_up, stage), seat)| {
            let ends = if goes_up { ends } else { [ends[1], ends[0]] };
            let claim = Claim { ends, radius: 0.3, lift: None, capacity, since: seat.into(), stage, seat };
            Reservation { index: 0, who: seat.into(), stall: Stall::default(), claim, waits_on: None }
        }));
        let stage = |who| reservations.all().find(|own| own.who == who).unwrap().claim.stage;
        (0..claims.len() as u32).map(stage).collect()
    }

    #[test]
    fn a_file_goes_one_way_up_to_its_capacity_and_each_waits_for_the_entrance() {
        assert_eq!(settled(3, &[(true, Inside), (true, Ready), (true, Ready)]), [Inside, Granted, Ready]);
        assert_eq!(settled(3, &[(true, Entering), (true, Ready)]), [Entering, Ready]);
        assert_eq!(settled(2, &[(true, Inside), (true, Inside), (true, Ready)]), [Inside, Inside, Ready]);
        assert_eq!(settled(3, &[(true, Returning), (true, Ready)]), [Returning, Ready]);
    }

    #[test]
    fn one_who_waits_to_go_the_other_way_is_not_overtaken_unless_its_exit_is_taken() {
        assert_eq!(settled(9, &[(true, Inside), (false, Ready), (true, Ready)]), [Inside, Ready, Ready]);
        assert_eq!(settled(9, &[(true, Inside), (false, Blocked), (true, Ready)]), [Inside, Blocked, Granted]);
    }
}
