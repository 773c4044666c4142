//! Decides when an enemy that fights waits for a turn, closes in or attacks, and from where.

use super::repertoire::draw;
use crate::{
    math::{UP, Vec3, flat, flat_direction, forward, left_of, yaw_of},
    sim::{
        ai::ControlContext,
        character::{Commands, Target},
        collision::Blocked,
        moves::melee::{Melee, Strike, is_attack_path_clear, is_attack_path_taken, is_in_reach},
    },
};
use fyrox::core::rand::Rng;
use serde::{Deserialize, Serialize};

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
/// A target that has moved this many metres may be open to attack again.
const MOVED: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Engagement {
    waited: f32,
    held: f32,
    path_retry: f32,
    #[serde(default)]
    is_sidestepping: bool,
    /// Where its target was when the ground or a solid last kept it from an attack.
    #[serde(default)]
    hindered_at: Option<Vec3>,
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
        (is_direct, phase): (bool, u32),
        random: &mut impl Rng,
    ) -> Decision {
        let Some(melee) = now.moves.get::<Melee>(now.pawn) else { return Decision::Approach };
        let Some(assets) = melee.assets else { return Decision::Approach };
        let (settings, feet, around) = (melee.script, now.pawn.body.position, now.world.around);
        let distance = (target.feet - feet).norm();
        let (close, far) = (*settings.close_range, settings.far_range.max(*settings.close_range));
        let ready_at = |distance| {
            let is_open = move |own: &Strike| own.phases.contains(&phase) && (is_direct || !own.lunges);
            melee.state.ready_at(assets, distance).filter(move |&index| is_open(&assets.strikes[index]))
        };
        let is_eager = ready_at(distance).next().is_some()
            || (distance < close || distance < far && is_direct) && ready_at(0.0).next().is_some();
        let anew = Self { hindered_at: self.hindered_at, ..Self::default() };
        let is_hemmed_in = || {
            around.neighbours.iter().filter(|other| (other.position - feet).norm() < 1.0).count() >= HEMMED_IN
                && is_attack_path_taken(around, feet, target.feet)
        };
        if !is_eager || self.held > LONGEST_TURN {
            *self = Self { is_sidestepping: self.is_sidestepping, ..anew };
        } else if !is_hemmed_in() && now.request_turn(target.node, self.waited) {
            (self.held, self.path_retry) = (self.held + now.dt, self.path_retry - now.dt);
            if self.path_retry > 0.0 || ready_at(distance).next().is_none() {
                return Decision::Approach;
            }
            let is_clear = is_attack_path_clear(around, feet, target.feet);
            let is_taken = !is_clear && is_attack_path_taken(around, feet, target.feet);
            let is_in_line = || {
                let middle = |feet: Vec3, height: f32| feet + UP * 0.6 * height;
                let solids = around.solids.blocking(Blocked::Shots);
                solids.between(middle(feet, *around.motor.height), middle(target.feet, target.height)).is_none()
            };
            let lands = |&index: &usize| match &*assets.strikes[index] {
                strike if strike.is_ranged() => is_in_line(),
                strike => is_clear || !is_taken && is_in_reach(around, feet, target, strike),
            };
            let Some(chosen) = draw(ready_at(distance).filter(lands), |index| assets.strikes[index].weight, random)
            else {
                self.path_retry = PATH_RETRY;
                self.hindered_at = if is_taken { self.hindered_at } else { Some(target.feet) };
                return Decision::Approach;
            };
            *self = anew;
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

    /// Whether the ground or a solid has kept it from attacking a target where that is now.
    pub fn is_hindered(&self, target: &Target) -> bool {
        self.hindered_at.is_some_and(|place| (place - target.feet).norm() < MOVED)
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

/// Where to stand to strike a target that it cannot step up to: on a crate or a ledge, or if it `is_hindered`, beyond a slot or
/// under a roof. To climb up it would wait for a landing that the target has taken.
pub(super) fn striking_place(now: &ControlContext, target: &Target, is_hindered: bool) -> Option<Vec3> {
    let (offset, around) = (target.feet - now.pawn.body.position, now.world.around);
    let is_level = offset.y.abs() <= *around.motor.step_height;
    ((is_hindered || !is_level) && now.pawn.can_hurt(target)).then_some(())?;
    let melee = now.moves.get::<Melee>(now.pawn)?;
    let is_walked_to =
        || now.straight_walk(flat(offset)).is_some_and(|end| (end.y - target.feet.y).abs() < *around.motor.step_height);
    let toward = flat_direction(offset)
        .filter(|_| offset.norm() < *melee.script.far_range && (is_hindered || !is_walked_to()))?;
    let strikes = melee.assets.as_ref()?.strikes.iter().filter(|own| melee.state.can_use(own) && !own.is_ranged());
    let reaches = |from: Vec3| {
        let mut in_range = strikes.clone().filter(|own| own.range.contains(&(target.feet - from).norm()));
        in_range.any(|own| is_in_reach(around, from, target, own)) && !is_attack_path_taken(around, from, target.feet)
    };
    // These are distances from the target, as shares of its own height.
    let shares: &[f32] = if is_level { &[0.45, 0.55, 0.65, 0.75, 0.85, 0.95] } else { &[0.55, 0.62, 0.75, 0.85] };
    // It stops a little off its place, so the best are those that it reaches from with some slack.
    let place_at = |outward: Vec3, slack: f32| {
        let place = |share: &f32| {
            now.navmesh_near(now.pawn.body.position + flat(offset) + outward * *share * *around.motor.height)
        };
        shares.iter().filter_map(place).find(|&place| [-slack, slack].iter().all(|&off| reaches(place + outward * off)))
    };
    let distance = |place: &Vec3| (place - now.pawn.body.position).norm();
    [0.08, 0.0].into_iter().find_map(|slack| {
        let round =
            (0..8).filter_map(|eighth: u8| place_at(forward(f32::from(eighth) * std::f32::consts::FRAC_PI_4), slack));
        place_at(-toward, slack).or_else(|| round.min_by(|a, b| distance(a).total_cmp(&distance(b))))
    })
}
