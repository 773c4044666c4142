//! Where a shot goes.

use crate::{
    math::{Isometry, Vec3},
    sim::{
        Id,
        character::Target,
        collision::{Solids, shapes::Hit},
    },
};
use fyrox::core::rand::Rng;
use std::f32::consts::TAU;

pub(super) enum Struck {
    /// With the point of the hit.
    Character(Id, Vec3),
    Level(Hit),
}

/// A direction within `spread` degrees of a view's centre.
pub(super) fn scatter(view: &Isometry, spread: f32, random: &mut impl Rng) -> Vec3 {
    let (off, round) = (spread.to_radians() * random.gen_range(0.0f32..1.0).sqrt(), random.gen_range(0.0..TAU));
    view.rotation * Vec3::new(libm::sinf(off) * libm::cosf(round), libm::sinf(off) * libm::sinf(round), libm::cosf(off))
}

/// Shoots along a line of sight. From a camera behind the shooter, what is behind the shooter is
/// passed over, and a wall between its own `eyes` and the mark still stops the shot.
pub(super) fn shoot<'a>(
    solids: Solids,
    (camera, direction): (Vec3, Vec3),
    eyes: Vec3,
    range: f32,
    victims: impl Iterator<Item = &'a Target>,
) -> Option<Struck> {
    let origin = camera + direction * (eyes - camera).dot(&direction).max(0.0);
    let wall = solids.ray(origin, direction, range);
    let range = wall.map_or(range, |wall| wall.distance);
    let hits = victims.filter_map(|victim| Some((victim.node, victim.body?.ray_distance(origin, direction, range)?)));
    let victim = hits.min_by(|a, b| a.1.total_cmp(&b.1));
    let cover = solids.between(eyes, origin + direction * (victim.map_or(range, |hit| hit.1) - 0.01));
    cover
        .map(Struck::Level)
        .or(victim.map(|hit| Struck::Character(hit.0, origin + direction * hit.1)))
        .or(wall.map(Struck::Level))
}
