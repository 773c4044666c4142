//! How an enemy uses a gun: it shows its aim, fires a burst, and pauses.

use super::Tactics;
use crate::{
    math::{UP, Vec3, easing, flat},
    sim::{
        ai::ControlContext,
        character::{Commands, Look, Pawn, Press, Target},
        collision::Blocked,
        moves::{
            framework::{Move, MoveRef, Moves},
            gun::Weapon,
            melee::Melee,
        },
    },
};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The shares of a target's height that it aims at: the chest, or else the head.
const MARKS: [f32; 2] = [0.68, 0.92];
/// It holds its fire if the line passes within this many metres of a teammate's capsule.
const CLEARANCE: f32 = 0.15;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Volley {
    #[default]
    Ready,
    /// These two have the seconds left.
    Aiming(f32),
    Pausing(f32),
    /// With the shots left.
    Firing(u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum LineOfFire {
    /// To this share of the target's height.
    Clear(f32),
    Teammate,
    #[default]
    Blocked,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Gunnery {
    pub volley: Volley,
    pub line: LineOfFire,
    /// The point that its aim is on.
    mark: Vec3,
}

/// The gun that a character holds, unless it will never fire.
pub(super) fn gun_of<'a>(pawn: &'a Pawn, moves: &'a Moves) -> Option<MoveRef<'a, Weapon>> {
    let is_usable =
        |gun: &MoveRef<Weapon>| *gun.script.range > 0.0 && gun.state.ammunition().is_none_or(|own| !own.is_exhausted());
    moves.get::<Weapon>(pawn).filter(is_usable)
}

/// From where its melee attacks end to where its shots do.
pub(super) fn shooting_range(gun: &Weapon, pawn: &Pawn, moves: &Moves) -> Range<f32> {
    let strikes = moves.get::<Melee>(pawn).and_then(|melee| {
        let usable = melee.assets.as_ref()?.strikes.iter().filter(|strike| melee.state.can_use(strike));
        usable.map(|strike| strike.range.end).reduce(f32::max)
    });
    strikes.unwrap_or(0.0)..*gun.range
}

impl Gunnery {
    pub fn is_aiming(&self) -> bool {
        matches!(self.volley, Volley::Aiming(_) | Volley::Firing(_))
    }

    pub fn check_line(&mut self, now: &ControlContext, target: &Target) {
        let (eyes, solids) = (now.world.eyes_of(now.pawn), now.world.around.solids.blocking(Blocked::Shots));
        let at = |share: f32| target.feet + UP * share * target.height;
        self.line = match MARKS.into_iter().find(|&share| solids.between(eyes, at(share)).is_none()) {
            Some(share) if is_teammate_between(now, eyes, at(share)) => LineOfFire::Teammate,
            Some(share) => LineOfFire::Clear(share),
            None => LineOfFire::Blocked,
        };
    }

    /// Adds its aim and its shots to a step's commands. `target` is one that it may fire at.
    pub fn work(
        &mut self,
        tactics: &Tactics,
        now: &ControlContext,
        gun: MoveRef<Weapon>,
        target: Option<Target>,
        commands: &mut Commands,
    ) {
        let (pawn, eyes) = (now.pawn, now.world.eyes_of(now.pawn));
        let is_loaded = gun.state.ammunition().is_none_or(|own| own.loaded > 0 && own.reloading.is_none());
        let is_able = is_loaded && !pawn.is_busy() && pawn.veto_on(Weapon::NAME).is_none();
        let point = match (target, self.line) {
            (Some(target), LineOfFire::Clear(share)) if is_able => Some(target.feet + UP * share * target.height),
            _ => None,
        };
        if let Some(point) = point {
            let share =
                if self.volley == Volley::Ready { 1.0 } else { easing(1.0 / tactics.aim_lag.max(1e-3), now.dt) };
            self.mark = self.mark.lerp(&point, share);
        }
        let is_cycled = gun.state.since_shot() + now.dt >= *gun.script.interval - 1e-4;
        self.volley = match self.volley {
            Volley::Pausing(left) if left > now.dt => Volley::Pausing(left - now.dt),
            Volley::Firing(_) if point.is_none() => Volley::Pausing(*tactics.pause),
            _ if point.is_none() => Volley::Ready,
            Volley::Ready | Volley::Pausing(_) => Volley::Aiming(*tactics.aim_time),
            Volley::Aiming(left) if left > now.dt => Volley::Aiming(left - now.dt),
            Volley::Aiming(_) => Volley::Firing(*tactics.burst),
            Volley::Firing(0) => Volley::Pausing(*tactics.pause),
            Volley::Firing(left) if !is_cycled => Volley::Firing(left),
            // Somebody may have stepped into the line since it last looked.
            Volley::Firing(_) if is_teammate_between(now, eyes, self.mark) => Volley::Pausing(*tactics.pause),
            Volley::Firing(left) => {
                commands.presses.push(Press::Fire);
                Volley::Firing(left - 1)
            }
        };
        commands.aim = self.is_aiming();
        if commands.aim || gun.state.raised() > 0.0 {
            commands.look = Some(lobbed(self.mark - eyes, gun.script));
        }
    }
}

fn is_teammate_between(now: &ControlContext, from: Vec3, to: Vec3) -> bool {
    let Some(direction) = (to - from).try_normalize(1e-3) else { return false };
    let length = (to - from).norm();
    now.world.teammates(now.pawn).filter_map(|other| other.body).any(|body| {
        let offset = flat(body.center() - from);
        let is_near = offset.dot(&direction) > 0.0 && offset.cross(&flat(direction)).y.abs() < body.radius + CLEARANCE;
        is_near && body.shrunk(-CLEARANCE).ray_distance(from, direction, length).is_some()
    })
}

/// The look with which a weapon's projectile comes down at an offset, on the lower of its two arcs.
fn lobbed(offset: Vec3, weapon: &Weapon) -> Look {
    let (square, gravity, level) = (weapon.projectile_speed.powi(2), *weapon.projectile_gravity, flat(offset).norm());
    if square * gravity * level == 0.0 {
        return Look::along(offset);
    }
    let root = (square * square - gravity * (gravity * level * level + 2.0 * offset.y * square)).max(0.0).sqrt();
    Look { pitch: libm::atan2f(square - root, gravity * level), ..Look::along(offset) }
}
