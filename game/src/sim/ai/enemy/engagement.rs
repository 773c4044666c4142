//! Decides when an enemy that fights waits for a turn, closes in, attacks or shoots.

use crate::{
    math::{Vec3, flat, flat_direction, forward, left_of, yaw_of},
    sim::{
        ai::ControlContext,
        character::{Commands, Look, Pawn, Press, Target},
        moves::{
            framework::Moves,
            gun::Weapon,
            melee::{Melee, WeaponMode, is_attack_path_clear, is_attack_path_taken, is_perch_in_reach},
        },
    },
};
use fyrox::core::rand::{Rng, seq::IteratorRandom};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A turn that has not led to an attack in this long is given up, in seconds.
const LONGEST_TURN: f32 = 3.0;
/// Where between close and far range it waits for a turn.
const WAITING_SHARE: f32 = 0.55;
/// How long it leaves a blocked path before it looks again, in seconds.
const PATH_RETRY: f32 = 0.2;
/// With this many others within a metre, it cannot get round someone in its way.
const HEMMED_IN: usize = 3;
/// Those who wait sidestep until they are this many radians apart round their target, or evenly spread.
const ELBOW_ROOM: f32 = 1.5;
const SIDESTEP_SPEED: f32 = 1.1;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Engagement {
    waited: f32,
    held: f32,
    path_retry: f32,
    #[serde(default)]
    is_sidestepping: bool,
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
            *self = Self { is_sidestepping: self.is_sidestepping, ..Self::default() };
        } else if !is_hemmed_in() && now.request_turn(target.node, self.waited) {
            (self.held, self.path_retry) = (self.held + now.dt, self.path_retry - now.dt);
            if self.path_retry > 0.0 || ready_at(distance).next().is_none() {
                return Decision::Approach;
            }
            if !is_attack_path_clear(around, feet, target.feet) && !reaches_perch(now, feet, target) {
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

    /// What else keeps it from an attack that is ready.
    pub fn hindrance(&self) -> Option<String> {
        match self {
            Self { path_retry: 1e-6.., .. } => Some("something is in the way of its attack".to_owned()),
            Self { waited: 1e-6.., .. } => Some(format!("it has waited {:.1} s for a turn to attack", self.waited)),
            _ => None,
        }
    }

    /// Adds a sidestep toward the wider gap round a target, for one who stands and waits.
    pub fn spread_out(&mut self, now: &mut ControlContext, target: &Target, is_waiting: bool, commands: &mut Commands) {
        let Some(melee) = now.moves.get::<Melee>(now.pawn) else { return };
        let offset = now.pawn.body.position - target.feet;
        let Some(outward) = flat_direction(offset).filter(|_| offset.norm() < *melee.script.far_range) else { return };
        let [left, right] = now.take_place_round(target.node, yaw_of(outward)).map(|gap| gap.min(ELBOW_ROOM));
        // Once it stands it takes more to set it off again, or it would shuffle.
        let is_uneven = (left - right).abs() > if self.is_sidestepping { 0.1 } else { 0.4 };
        let side = left_of(outward) * (left - right).signum();
        let is_free = || {
            now.world
                .around
                .neighbours
                .iter()
                .all(|other| flat(other.position - now.pawn.body.position - side * 0.6).norm() > 0.7)
        };
        self.is_sidestepping = is_waiting && is_uneven && is_free() && now.straight_walk(side * 0.8).is_some();
        if self.is_sidestepping {
            commands.velocity += side * SIDESTEP_SPEED.min(*now.world.around.motor.run_speed);
            commands.facing = Some(yaw_of(-outward));
        }
    }
}

fn reaches_perch(now: &ControlContext, from: Vec3, target: &Target) -> bool {
    now.moves.get::<Melee>(now.pawn).is_some_and(|melee| {
        let blade = if melee.state.weapon() == WeaponMode::Sword { *melee.script.blade_length } else { 0.0 };
        (target.feet - from).norm() < *melee.script.close_range
            && is_perch_in_reach(now.world.around, from, target.feet, blade)
    })
}

/// Where to stand to strike a target on a crate or a ledge. To climb up it would wait for a landing that the target has taken.
pub(super) fn place_below(now: &ControlContext, target: &Target) -> Option<Vec3> {
    let (offset, motor) = (target.feet - now.pawn.body.position, now.world.around.motor);
    let melee = now
        .moves
        .get::<Melee>(now.pawn)
        .filter(|_| offset.y.abs() > *motor.step_height && now.pawn.can_hurt(target))?;
    let is_walked_to =
        || now.straight_walk(flat(offset)).is_some_and(|end| (end.y - target.feet.y).abs() < *motor.step_height);
    let toward = flat_direction(offset).filter(|_| offset.norm() < *melee.script.far_range && !is_walked_to())?;
    let level = now.pawn.body.position + flat(offset);
    // It stops a little off its place, so the best are those that it reaches from with some slack.
    let place_at = |outward: Vec3, slack: f32| {
        let mut places = [0.55, 0.62, 0.75, 0.85]
            .into_iter()
            .filter_map(|share| now.navmesh_near(level + outward * share * *motor.height));
        places.find(|&place| [-slack, slack].iter().all(|&off| reaches_perch(now, place + outward * off, target)))
    };
    let distance = |place: &Vec3| (place - now.pawn.body.position).norm();
    [0.08, 0.0].into_iter().find_map(|slack| {
        let round =
            (0..8).filter_map(|eighth: u8| place_at(forward(f32::from(eighth) * std::f32::consts::FRAC_PI_4), slack));
        place_at(-toward, slack).or_else(|| round.min_by(|a, b| distance(a).total_cmp(&distance(b))))
    })
}

/// From where its melee attacks end to where its shots do.
pub(super) fn shooting_range(gun: &Weapon, pawn: &Pawn, moves: &Moves) -> Range<f32> {
    moves.get::<Melee>(pawn).map_or(0.0, |melee| *melee.script.far_range)..*gun.range
}

/// With a weapon, it aims at a target that is in range and too far to strike, and fires once its aim is steady.
pub(super) fn shoot_at(now: &ControlContext, target: &Target, commands: &mut Commands) {
    let Some((gun, body)) = now.moves.get::<Weapon>(now.pawn).zip(target.body) else { return };
    let offset = body.center() - now.world.eyes(now.pawn.body.position);
    if now.pawn.can_hurt(target) && shooting_range(gun.script, now.pawn, now.moves).contains(&offset.norm()) {
        (commands.aim, commands.look) = (true, Some(Look::along(offset)));
        commands.presses.extend((gun.state.aim() >= 1.0).then_some(Press::Fire));
    }
}
