//! Where an enemy stands that keeps off or shoots: back from its target, clear of its team, or in cover to reload.

use super::{Enemy, gunnery::LineOfFire};
use crate::{
    math::{UP, Vec3, flat, flat_direction, left_of, turned},
    sim::{
        ai::ControlContext,
        character::{Commands, Press, Target},
        moves::gun::Ammunition,
        navigation::path::Cover,
    },
};
use serde::{Deserialize, Serialize};

/// It backs away until it is this many metres beyond Keep Off. Once it stands, it does so up to this multiple of Keep Distance.
const SLACK: f32 = 1.5;
const HOLDS_TO: f32 = 1.15;
/// The turns from straight back that it tries, in radians, and the lengths of a retreat and of a sidestep, in metres.
const FAN: [f32; 7] = [0.0, 0.6, -0.6, 1.2, -1.2, 1.7, -1.7];
const RETREATS: [f32; 2] = [3.0, 1.2];
const SIDESTEP: f32 = 1.5;
/// It reloads where it is after this many seconds on its way to cover.
const LONGEST_DASH: f32 = 3.5;
const THERE: f32 = 0.4;
/// The height of a threat's eyes, in metres.
const THREAT_EYES: f32 = 1.6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Footwork {
    /// It goes for its target.
    #[default]
    Closing,
    Holding,
    BackingOff(Vec3),
    /// To get a teammate out of its line of fire.
    Sidestepping(Vec3),
    /// With the seconds since its magazine ran out.
    Reloading(Option<Cover>, f32),
}

/// How a fight stands.
pub(super) struct Standoff {
    /// Where its target is or was, and that target if it is in sight.
    pub threat: Vec3,
    pub seen: Option<Target>,
    /// These two are none without a gun.
    pub ammunition: Option<Ammunition>,
    pub line: Option<LineOfFire>,
    /// Whether this is a step in which it looks about.
    pub glances: bool,
}

impl Footwork {
    pub fn next(self, settings: &Enemy, now: &ControlContext, fight: &Standoff) -> Self {
        let (feet, tactics) = (now.pawn.body.position, &settings.tactics);
        if fight.ammunition.is_some_and(|own| own.loaded == 0 || own.reloading.is_some()) {
            let cover = || now.cover_from(fight.threat + UP * THREAT_EYES, *tactics.cover_radius, &settings.links);
            return match self {
                Self::Reloading(cover, seconds) => Self::Reloading(cover, seconds + now.dt),
                _ => Self::Reloading((*tactics.cover_radius > 0.0).then(cover).flatten(), 0.0),
            };
        }
        let Some(target) = fight.seen.filter(|target| now.pawn.can_hurt(target)) else { return Self::Closing };
        let (distance, away) = ((target.feet - feet).norm(), flat_direction(feet - target.feet).unwrap_or(Vec3::z()));
        let too_near = *tactics.keep_off + if matches!(self, Self::BackingOff(_)) { SLACK } else { 0.0 };
        let farthest = *settings.keep_distance * if self == Self::Closing { 1.0 } else { HOLDS_TO };
        match self {
            Self::Closing | Self::Holding | Self::BackingOff(_) | Self::Sidestepping(_) if !fight.glances => self,
            _ if *tactics.keep_off > 0.0 && distance < too_near.min(*settings.keep_distance) => {
                let mut ways = RETREATS.into_iter().flat_map(|length| FAN.map(|turn| turned(turn) * away * length));
                ways.find_map(|way| now.straight_walk(way)).map_or(Self::Holding, Self::BackingOff)
            }
            _ if *tactics.keep_off == 0.0 || distance > farthest || fight.line == Some(LineOfFire::Blocked) => {
                Self::Closing
            }
            Self::Sidestepping(place)
                if fight.line == Some(LineOfFire::Teammate) && flat(place - feet).norm() > THERE =>
            {
                self
            }
            _ if fight.line == Some(LineOfFire::Teammate) => {
                // It goes on the way that it was going, and else two who are in line take opposite sides.
                let going = now.pawn.body.velocity.dot(&left_of(away));
                let side = if going.abs() > 0.3 { going.signum() } else { [1.0, -1.0][(now.pawn.seed % 2) as usize] };
                let mut ways = [side, -side].into_iter().map(|side| left_of(away) * side * SIDESTEP);
                ways.find_map(|way| now.straight_walk(way)).map_or(Self::Closing, Self::Sidestepping)
            }
            _ => Self::Holding,
        }
    }

    /// Where it goes, unless it is closing. With no place it stands.
    pub fn place(self) -> Option<Vec3> {
        match self {
            Self::BackingOff(place) | Self::Sidestepping(place) => Some(place),
            Self::Reloading(cover, seconds) => cover.filter(|_| seconds < LONGEST_DASH).map(|cover| cover.place),
            Self::Closing | Self::Holding => None,
        }
    }

    /// Adds a reload to a step's commands, once it is where it does that.
    pub fn reload(self, feet: Vec3, commands: &mut Commands) {
        let Self::Reloading(cover, _) = self else { return };
        let is_at = |place: Vec3| (place - feet).norm() < THERE;
        if self.place().is_none_or(is_at) {
            commands.presses.push(Press::Reload);
            commands.crouch = cover.is_some_and(|cover| cover.is_low && is_at(cover.place));
        }
    }
}
