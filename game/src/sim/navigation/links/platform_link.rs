//! The links that a lift makes.

use super::{Link, RIDE};
use crate::{
    math::Vec3,
    sim::{
        Id,
        collision::{BoardingPoint, MovingPlatform},
        navigation::mesh::Surface,
    },
};
use serde::{Deserialize, Serialize};

/// How far a body waits from the rim, in metres.
const STANDS_BACK: f32 = 0.5;

/// A ride from one boarding point to another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlatformLink {
    pub link: Link,
    /// The body of its platform.
    pub body: Id,
    pub boarding_points: [BoardingPoint; 2],
}

impl PlatformLink {
    pub fn all(platforms: &[MovingPlatform], surface: &Surface, radius: f32) -> Vec<Self> {
        let landing = |boarding_point: &BoardingPoint| -> Option<(BoardingPoint, Vec3)> {
            let wanted = boarding_point.point + boarding_point.outward * (radius + STANDS_BACK);
            Some((*boarding_point, surface.inset(surface.locate(wanted, STANDS_BACK, [0.5; 2])?, 0.05).point))
        };
        let mut all = Vec::new();
        for platform in platforms.iter().filter(|platform| platform.depth_of(Vec3::zeros()) > radius) {
            let landings: Vec<_> = platform.boarding_points.iter().filter_map(landing).collect();
            for &(from, start) in &landings {
                all.extend(landings.iter().filter(|(to, _)| to.stop != from.stop).map(|&(to, end)| Self {
                    link: Link { action: RIDE, by: RIDE, start, end },
                    body: platform.body,
                    boarding_points: [from, to],
                }));
            }
        }
        all
    }
}
