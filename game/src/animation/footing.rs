//! Sets the feet on uneven ground, and hides the capsule's jolts on steps.

use super::{Posed, Rig};
use crate::{
    math::{DOWN, UP, Vec3, easing},
    world::Solids,
};
use serde::{Deserialize, Serialize};

/// How far above or below the body a foot looks for ground.
const REACH: f32 = 0.4;

/// How far each foot and the hips are from where the clip puts them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Footing {
    feet: [f32; 2],
    hips: f32,
    /// The body's height when it last walked.
    height: Option<f32>,
}

impl Footing {
    /// `ground` is the body's feet while it walks. Otherwise the offsets fade.
    pub fn apply(&mut self, rig: &Rig, posed: &mut Posed, solids: Solids, ground: Option<Vec3>, dt: f32) {
        let ankles = rig.legs.map(|leg| posed.tip(leg));
        let wanted = ankles.map(|ankle| {
            let Some(ground) = ground else { return 0.0 };
            let from = Vec3::new(ankle.x, ground.y + REACH, ankle.z);
            let hit = solids.ray(from, DOWN, 2.0 * REACH).filter(|hit| hit.normal.y > 0.5);
            hit.map_or(0.0, |hit| hit.point.y - ground.y)
        });
        let height = ground.map(|ground| ground.y);
        let jolt = height.zip(self.height).map_or(0.0, |(now, before)| now - before);
        self.height = height;
        self.hips = (self.hips - jolt).clamp(-REACH, REACH);
        self.hips += (wanted[0].min(wanted[1]).min(0.0) * 0.8 - self.hips) * easing(24.0, dt);
        for (foot, wanted) in self.feet.iter_mut().zip(wanted) {
            *foot += (wanted - *foot) * easing(40.0, dt);
        }
        if self.hips.abs() + self.feet[0].abs() + self.feet[1].abs() < 0.002 {
            return;
        }
        posed.shift(&rig.skeleton, rig.hips, UP * self.hips);
        for ((leg, ankle), lift) in rig.legs.into_iter().zip(ankles).zip(self.feet) {
            posed.reach(&rig.skeleton, leg, ankle + UP * lift);
        }
    }
}
