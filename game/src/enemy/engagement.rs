//! Decides when an enemy that fights arms itself, waits for a turn, closes in or attacks.

use super::{Situation, Target};
use crate::combat::{is_lane_clear, is_lane_taken};
use fyrox::core::rand::{Rng, seq::IteratorRandom};

/// A turn that has not led to an attack in this long is given up, in seconds.
const LONGEST_TURN: f32 = 3.0;
/// Where between close and far range it waits for a turn.
const WAITING_SHARE: f32 = 0.55;
/// How long it leaves a blocked lane before it looks again, in seconds.
const LANE_RETRY: f32 = 0.2;

/// With this many others within a metre, it cannot get round someone in its way.
const HEMMED_IN: usize = 3;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Engagement {
    waited: f32,
    held: f32,
    lane_retry: f32,
}

pub(super) enum Decision {
    /// Go on toward the target.
    Approach,
    /// Stay this far from it.
    Wait(f32),
    Attacked,
}

impl Engagement {
    /// `is_direct` is whether its route is a straight walk to the target.
    pub fn decide(
        &mut self,
        now: &mut Situation,
        target: &Target,
        is_direct: bool,
        random: &mut impl Rng,
        dt: f32,
    ) -> Decision {
        let Some((kit, rig, fighter)) = &mut now.melee else { return Decision::Approach };
        let (settings, body) = (&kit.settings, &*now.traveller.body);
        let distance = (target.feet - body.position).norm();
        let (close, far) = (*settings.close_range, settings.far_range.max(*settings.close_range));
        let ready_at =
            |distance| settings.list_for(fighter.weapon, distance).into_iter().flat_map(|set| fighter.ready(kit, set));
        let is_eager = (distance < close || distance < far && is_direct)
            && fighter.is_armed()
            && ready_at(distance).chain(ready_at(0.0)).next().is_some();
        let around = now.traveller.around;
        let is_hemmed_in = || {
            around.neighbours.iter().filter(|other| (other.position - body.position).norm() < 1.0).count() >= HEMMED_IN
                && is_lane_taken(around, body.position, target.feet)
        };
        if !is_eager || self.held > LONGEST_TURN {
            *self = Self::default();
        } else if !is_hemmed_in() && now.turns.request(now.traveller.node, target.node, self.waited) {
            (self.held, self.lane_retry) = (self.held + dt, self.lane_retry - dt);
            if self.lane_retry > 0.0 || ready_at(distance).next().is_none() {
                return Decision::Approach;
            }
            if !is_lane_clear(around, body.position, target.feet) {
                self.lane_retry = LANE_RETRY;
                return Decision::Approach;
            }
            let Some(chosen) = ready_at(distance).choose(random) else { return Decision::Approach };
            fighter.start_attack(chosen, kit, rig, body, target.feet, now.events);
            *self = Self::default();
            return Decision::Attacked;
        } else {
            self.waited += dt;
        }
        if now.turns.is_full(target.node) {
            Decision::Wait(close + WAITING_SHARE * (far - close))
        } else {
            Decision::Approach
        }
    }
}
