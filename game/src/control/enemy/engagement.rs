//! Decides when an enemy that fights waits for a turn, closes in, attacks or shoots.

use crate::{
    action::{
        gun::Weapon,
        melee::{Melee, is_attack_path_clear, is_attack_path_taken},
    },
    character::{Commands, Look, Press, Target},
    control::ControlContext,
};
use fyrox::core::rand::{Rng, seq::IteratorRandom};
use serde::{Deserialize, Serialize};

/// A turn that has not led to an attack in this long is given up, in seconds.
const LONGEST_TURN: f32 = 3.0;
/// Where between close and far range it waits for a turn.
const WAITING_SHARE: f32 = 0.55;
/// How long it leaves a blocked path before it looks again, in seconds.
const PATH_RETRY: f32 = 0.2;
/// With this many others within a metre, it cannot get round someone in its way.
const HEMMED_IN: usize = 3;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Engagement {
    waited: f32,
    held: f32,
    path_retry: f32,
}

pub(super) enum Decision {
    /// Go on toward the target.
    Approach,
    /// Stay this far from it.
    Wait(f32),
    /// Start the attack of this index.
    Attack(usize),
}

impl Engagement {
    /// `is_direct` is whether its route is a straight walk to the target.
    pub fn decide(
        &mut self,
        now: &mut ControlContext,
        target: &Target,
        is_direct: bool,
        random: &mut impl Rng,
    ) -> Decision {
        let Some(melee) = now.moves.get::<Melee>(now.pawn) else { return Decision::Approach };
        let Some(assets) = melee.assets else { return Decision::Approach };
        let (settings, feet, around) = (melee.script, now.pawn.body.position, now.world.around);
        let distance = (target.feet - feet).norm();
        let (close, far) = (*settings.close_range, settings.far_range.max(*settings.close_range));
        let ready_at = |distance| melee.state.ready_at(assets, distance);
        let is_eager = (distance < close || distance < far && is_direct)
            && ready_at(distance).chain(ready_at(0.0)).next().is_some();
        let is_hemmed_in = || {
            around.neighbours.iter().filter(|other| (other.position - feet).norm() < 1.0).count() >= HEMMED_IN
                && is_attack_path_taken(around, feet, target.feet)
        };
        if !is_eager || self.held > LONGEST_TURN {
            *self = Self::default();
        } else if !is_hemmed_in() && now.request_turn(target.node, self.waited) {
            (self.held, self.path_retry) = (self.held + now.dt, self.path_retry - now.dt);
            if self.path_retry > 0.0 || ready_at(distance).next().is_none() {
                return Decision::Approach;
            }
            if !is_attack_path_clear(around, feet, target.feet) {
                self.path_retry = PATH_RETRY;
                return Decision::Approach;
            }
            let Some(chosen) = ready_at(distance).choose(random) else { return Decision::Approach };
            *self = Self::default();
            return Decision::Attack(chosen);
        } else {
            self.waited += now.dt;
        }
        if now.are_turns_taken(target.node) {
            Decision::Wait(close + WAITING_SHARE * (far - close))
        } else {
            Decision::Approach
        }
    }
}

/// With a weapon, it aims at a target that is in range and too far to strike, and fires once its aim is steady.
pub(super) fn shoot_at(now: &ControlContext, target: &Target, commands: &mut Commands) {
    let Some((gun, body)) = now.moves.get::<Weapon>(now.pawn).zip(target.body) else { return };
    let offset = body.center() - now.world.eyes(now.pawn.body.position);
    let nearest = now.moves.get::<Melee>(now.pawn).map_or(0.0, |melee| *melee.script.far_range);
    if now.pawn.can_hurt(target) && (nearest..*gun.script.range).contains(&offset.norm()) {
        (commands.aim, commands.look) = (true, Some(Look::along(offset)));
        commands.presses.extend((gun.state.aim() >= 1.0).then_some(Press::Fire));
    }
}
