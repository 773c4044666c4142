//! Where an attack's hit boxes are, and whom they touch.

use super::{HitBoxes, MeleeAssets, Strike};
use crate::{
    math::{Isometry, Quat, Vec3, flat, mix, place},
    sim::{
        clips::{Limb, Posed, Rig},
        collision::shapes::Capsule,
    },
};

/// How far short of a victim's axis a fist or a foot stops, which is about where its skin is.
const SKIN_DEPTH: f32 = 0.15;
/// How near an attacker goes to its target's axis, in its own radii.
pub(super) const CLOSEST: f32 = 2.2;
/// How deep into a victim the shortest blow must go, in metres.
const LEAST_DEPTH: f32 = 0.08;
const SAMPLES: usize = 12;
/// Where along the blade it meets a victim.
const SWEET_SPOT: f32 = 0.6;

impl MeleeAssets {
    /// The hit boxes of an attack on a posed body.
    pub fn hit_boxes(&self, rig: &Rig, strike: &Strike, posed: &Posed) -> impl Iterator<Item = Capsule> + use<> {
        match strike.strikes_with {
            HitBoxes::Area => [Some(Capsule::sphere(posed.position(0), strike.area_radius)), None],
            HitBoxes::Projectile => [None, None],
            _ => self.striking_parts(rig, strike, posed),
        }
        .into_iter()
        .flatten()
    }

    /// What is seen to strike: the blade, the limbs or the head.
    pub fn striking_parts(&self, rig: &Rig, strike: &Strike, posed: &Posed) -> [Option<Capsule>; 2] {
        let settings = &self.settings;
        let blade = |hilt: &Isometry, length: f32, radius: f32| Capsule {
            ends: [0.0, length].map(|along| place(hilt, Vec3::z() * along)),
            radius: radius + strike.shortfall,
        };
        let ball = |center: Vec3| Capsule::sphere(center, *settings.limb_radius + strike.shortfall);
        let part = match (strike.strikes_with, strike.blade) {
            (HitBoxes::Blade | HitBoxes::Area, Some(held)) => Some(blade(&rig.hilt(posed), held.length, held.radius)),
            (HitBoxes::Blade, None) => {
                self.socket.map(|socket| blade(posed.frame(socket), *settings.blade_length, *settings.blade_radius))
            }
            (HitBoxes::Head, _) => Some(ball(posed.position(rig.head))),
            (HitBoxes::Area | HitBoxes::Projectile, _) => Some(ball(posed.tip(rig.arms[1]))),
            _ => return strike.limbs(rig).map(|limb| Some(ball(posed.tip(limb?)))),
        };
        [part, None]
    }

    /// Measures how far an attack reaches, and enlarges hit boxes that would stop short of a body like its own from as near as it
    /// can stand.
    pub(super) fn fitted(&self, rig: &Rig, strike: Strike, radius: f32) -> Strike {
        if strike.projectile.is_some() {
            return Strike { reach: strike.range.end, ..strike };
        }
        let mut posed = Posed::default();
        let reaches = Vec::from_iter(strike.windows.iter().map(|window| {
            let boxes = (0..=SAMPLES).flat_map(|sample| {
                let time = mix(window.begin, window.end, sample as f32 / SAMPLES as f32);
                strike.pose(rig, time, &Isometry::identity(), 0.0, &mut posed);
                self.hit_boxes(rig, &strike, &posed)
            });
            boxes.map(|hit_box| hit_box.ends[0].z.max(hit_box.ends[1].z) + hit_box.radius).fold(0.0, f32::max)
        }));
        let least = (CLOSEST - 1.0) * radius + LEAST_DEPTH;
        let shortfall = reaches.iter().map(|reach| least - reach).fold(0.0, f32::max);
        Strike { shortfall, reach: reaches[0] + shortfall, ..strike }
    }

    /// Where a victim's axis must be for the first blow to land well, from the clip's start.
    pub(super) fn strike_point(&self, rig: &Rig, strike: &Strike, pitch: f32) -> Vec3 {
        let (window, mut posed) = (&strike.windows[0], Posed::default());
        let points = (0..=SAMPLES).flat_map(|sample| {
            let time = mix(window.begin, window.end, sample as f32 / SAMPLES as f32);
            strike.pose(rig, time, &Isometry::from(strike.clip.root(time)), pitch, &mut posed);
            self.striking_parts(rig, strike, &posed).into_iter().flatten().map(|part| match part.ends {
                [hilt, tip] if hilt != tip => hilt.lerp(&tip, SWEET_SPOT),
                [center, _] => center + Vec3::z() * SKIN_DEPTH,
            })
        });
        flat(points.max_by(|a, b| a.z.total_cmp(&b.z)).unwrap_or_default())
    }
}

impl Strike {
    /// Poses a body at a clip time. `pitch` raises the blow, for a victim on higher ground.
    pub fn pose(&self, rig: &Rig, time: f32, body: &Isometry, pitch: f32, posed: &mut Posed) {
        self.clip.pose(time, &mut posed.pose);
        posed.locate(&rig.skeleton, body);
        self.raise(rig, body, pitch, posed);
    }

    pub(crate) fn raise(&self, rig: &Rig, body: &Isometry, pitch: f32, posed: &mut Posed) {
        let rotation = Quat::from_scaled_axis(body.rotation * Vec3::x() * -pitch);
        match self.strikes_with {
            _ if pitch == 0.0 => {}
            HitBoxes::LeftFoot | HitBoxes::RightFoot | HitBoxes::Feet => {
                self.limbs(rig).into_iter().flatten().for_each(|leg| posed.turn(&rig.skeleton, leg.upper, rotation));
            }
            _ => posed.turn(&rig.skeleton, rig.spine, rotation),
        }
    }

    fn limbs(&self, rig: &Rig) -> [Option<Limb>; 2] {
        let ([left_arm, right_arm], [left_leg, right_leg]) = (rig.arms.map(Some), rig.legs.map(Some));
        match self.strikes_with {
            HitBoxes::Blade | HitBoxes::Head | HitBoxes::Area | HitBoxes::Projectile => [None, None],
            HitBoxes::LeftFist => [left_arm, None],
            HitBoxes::RightFist => [None, right_arm],
            HitBoxes::Fists => [left_arm, right_arm],
            HitBoxes::LeftFoot => [left_leg, None],
            HitBoxes::RightFoot => [None, right_leg],
            HitBoxes::Feet => [left_leg, right_leg],
        }
    }
}

/// The first place, on its way from one pose to the next, at which a hit box touches a body.
pub(super) fn sweep(from: Capsule, to: Capsule, victim: Capsule) -> Option<Capsule> {
    let travel = (to.ends[0] - from.ends[0]).norm().max((to.ends[1] - from.ends[1]).norm());
    let steps = (travel / from.radius).ceil().clamp(1.0, 64.0);
    let between =
        |step: u32| Capsule { ends: [0, 1].map(|end| from.ends[end].lerp(&to.ends[end], step as f32 / steps)), ..from };
    (0..=steps as u32).map(between).find(|hit_box| hit_box.touches(victim))
}
