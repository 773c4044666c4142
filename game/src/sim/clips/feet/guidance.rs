//! What the feet are guided by.

use super::{Gaits, Heading, Print, transition::TransitionKind};
use crate::sim::clips::{Performance, Rig};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Lead {
    /// It has just been put where it is.
    #[default]
    Nothing,
    Air,
    Stance,
    Gait(Heading),
    Clip,
    Transition(TransitionKind),
}

/// What a performance has the feet do.
pub(crate) struct Guidance {
    /// Those of a posture, in place of the rig's.
    pub(super) gaits: Option<Arc<Gaits>>,
    pub(super) lead: Lead,
    pub(super) is_clip: bool,
    /// In the body's frame.
    pub(super) prints: [Print; 2],
}

impl Guidance {
    pub fn of(rig: &Rig, doing: Performance) -> Self {
        let (lead, clip, time) = match doing {
            Performance::Grounded(stance) => (Lead::Stance, stance.unwrap_or(&rig.idle), 0.0),
            Performance::Postured(posture) => (Lead::Stance, &posture.idle, 0.0),
            Performance::GroundedClip(clip, time) => (Lead::Clip, clip, time),
            Performance::Clip(clip, time) => (Lead::Air, clip, time),
            Performance::Loop(clip, time) => (Lead::Air, clip, time.rem_euclid(clip.length)),
            Performance::Airborne => (Lead::Air, &rig.fall, 0.0),
            Performance::Dead | Performance::Limp | Performance::GettingUp(..) => (Lead::Nothing, &rig.idle, 0.0),
        };
        let gaits = if let Performance::Postured(posture) = doing { Some(posture.gaits.clone()) } else { None };
        Self {
            gaits,
            lead,
            is_clip: matches!(doing, Performance::Clip(..) | Performance::Loop(..)),
            prints: clip.prints(time),
        }
    }
}
