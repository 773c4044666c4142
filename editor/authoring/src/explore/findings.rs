//! What is reported, and the gathering of all that was seen into places.

use super::{archive::Seen, monitor::Fault};
use fyrox::fxhash::FxHashMap;
use serde::Serialize;
use std::path::PathBuf;
use traceur::math::Vec3;

/// Faults of a kind that are in touching cubes of this many metres are in one place.
const CUBE: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum_macros::AsRefStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Buried,
    FellOut,
    Trap,
    Shortcut,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub kind: Kind,
    pub message: String,
    pub position: Vec3,
    pub scenario: PathBuf,
}

impl Fault {
    pub fn kind(&self) -> Kind {
        match self {
            Self::FellOut(_) => Kind::FellOut,
            Self::Trap(_) => Kind::Trap,
            Self::Buried(_) => Kind::Buried,
            Self::ReachedGoal(_) | Self::Skipped(..) => Kind::Shortcut,
        }
    }

    pub fn message(&self, position: Vec3) -> String {
        let at = format!("[{:.1}, {:.1}, {:.1}]", position.x, position.y, position.z);
        match self {
            Self::FellOut(floor) if floor.handle.is_none() => format!("The player falls out of the level at {at}"),
            Self::FellOut(floor) => format!("The player can fall out of the level over the edge of {floor}, at {at}"),
            Self::Trap(tries) => format!(
                "The player can get to {at}, and in {tries} tries found no way from there to the start or a Finish"
            ),
            Self::Buried(solid) => {
                format!("The player ends inside {solid} at {at}, which is a fault of the kit or of a move")
            }
            Self::ReachedGoal(goal) => format!("{goal} must be out of reach, but the player can get to it, at {at}"),
            Self::Skipped(finish, checkpoints) => {
                let names = Vec::from_iter(checkpoints.iter().map(ToString::to_string));
                format!("The player can get to {finish} without passing {}", names.join(", "))
            }
        }
    }
}

/// Each place's faults, from the one that proves most, or else has the shortest trail.
/// All along one brink is one place, whose points are `spacing` times two metres apart.
pub(super) fn by_place(faults: &[Seen], brinks: impl Iterator<Item = Vec3>, spacing: f32) -> Vec<Vec<&Seen>> {
    let cube_of = |kind: Kind, point: Vec3| -> (Kind, u32, [i32; 3]) {
        let size = if kind == Kind::FellOut { CUBE * spacing } else { CUBE };
        (kind, 0, point.map(|own| (own / size).floor() as i32).into())
    };
    let mut cubes: FxHashMap<_, Vec<&Seen>> = brinks.map(|point| (cube_of(Kind::FellOut, point), Vec::new())).collect();
    let key_of = |seen: &Seen| match &seen.fault {
        Fault::ReachedGoal(node) | Fault::Skipped(node, _) => (Kind::Shortcut, node.handle.index(), [0; 3]),
        fault => cube_of(fault.kind(), seen.position),
    };
    faults.iter().for_each(|seen| cubes.entry(key_of(seen)).or_default().push(seen));
    let mut places = Vec::new();
    for first in faults.iter().map(key_of) {
        let (mut place, mut open) = (Vec::new(), vec![first]);
        while let Some(key @ (kind, node, [x, y, z])) = open.pop() {
            let Some(own) = cubes.remove(&key) else { continue };
            place.extend(own);
            open.extend((0..27).map(|step| (kind, node, [x + step % 3 - 1, y + step / 3 % 3 - 1, z + step / 9 - 1])));
        }
        let skipped = |seen: &Seen| if let Fault::Skipped(_, all) = &seen.fault { all.len() } else { 0 };
        place.sort_by_key(|seen| (std::cmp::Reverse(skipped(seen)), seen.trail.ticks));
        places.extend((!place.is_empty()).then_some(place));
    }
    places.sort_by_key(|place| (place[0].fault.kind(), place[0].trail.ticks));
    places
}
