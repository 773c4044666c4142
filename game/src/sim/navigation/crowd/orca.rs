//! Optimal reciprocal collision avoidance, after van den Berg, Guy, Lin and Manocha (2011), with no allocation.
//!
//! Each neighbour and each wall allows half the plane of velocities. The answer is the allowed velocity nearest to the wanted one.

use crate::sim::collision::MOST_NEIGHBOURS;
use fyrox::core::arrayvec::ArrayVec;
use glam::Vec2;

/// Bodies keep clear of each other for this many seconds, and two that overlap part within the next.
const HORIZON: f32 = 0.6;
const PARTING: f32 = 0.2;
const PARALLEL: f32 = 1e-5;
pub(super) const MOST_WALLS: usize = 3;

pub(super) type HalfPlanes = ArrayVec<HalfPlane, { MOST_NEIGHBOURS + MOST_WALLS }>;

/// The velocities whose part along a unit normal is at least some speed.
#[derive(Clone, Copy, Debug)]
pub(super) struct HalfPlane {
    normal: Vec2,
    least: f32,
}

/// What is sought among the allowed velocities.
#[derive(Clone, Copy)]
enum Objective {
    Nearest(Vec2),
    FurthestAlong(Vec2),
}

impl HalfPlane {
    /// For a body with a velocity, and another at an offset that is not zero. `room` is the sum of their radii.
    pub fn avoiding(velocity: Vec2, offset: Vec2, others_velocity: Vec2, room: f32) -> Self {
        let (relative, clearance) = (velocity - others_velocity, offset.length_squared() - room * room);
        // The relative velocities that collide are a cone, whose tip a circle rounds off.
        let seconds = if clearance > 0.0 { HORIZON } else { PARTING };
        let from_centre = relative - offset / seconds;
        let toward = from_centre.dot(offset);
        let is_at_tip = toward < 0.0 && toward * toward > room * room * from_centre.length_squared();
        let (normal, depth) = if clearance <= 0.0 || is_at_tip {
            (from_centre.normalize_or(-offset.normalize()), room / seconds - from_centre.length())
        } else {
            let side = offset.perp_dot(from_centre).signum();
            let normal = (offset.perp() * clearance.sqrt() * side - offset * room) / offset.length_squared();
            (normal, -relative.dot(normal))
        };
        // Each does half of the getting out of the way.
        Self { normal, least: velocity.dot(normal) + if depth > 0.0 { depth / 2.0 } else { depth } }
    }

    /// For a wall that may be neared at up to some speed.
    pub fn wall(normal: Vec2, most: f32) -> Self {
        Self { normal, least: -most }
    }

    fn violation(&self, velocity: Vec2) -> f32 {
        self.least - velocity.dot(self.normal)
    }
}

/// Where no velocity is allowed, it is the one whose worst violation is least. The first planes are `walls`, and always hold.
pub(super) fn solve(planes: &[HalfPlane], walls: usize, wanted: Vec2, top_speed: f32) -> Vec2 {
    let (failed, mut best) = match optimize(planes, Objective::Nearest(wanted), top_speed) {
        Ok(best) => return best,
        Err(failure) => failure,
    };
    let mut worst = 0.0;
    for (index, plane) in planes.iter().enumerate().skip(failed.max(walls)) {
        if plane.violation(best) <= worst {
            continue;
        }
        // The velocities that violate an earlier plane no more than this one.
        let bisectors = planes[walls..index].iter().filter_map(|earlier| {
            let (normal, length) = (earlier.normal - plane.normal).normalize_and_length();
            (length > PARALLEL).then(|| HalfPlane { normal, least: (earlier.least - plane.least) / length })
        });
        if let Ok(found) = optimize(
            &HalfPlanes::from_iter(planes[..walls].iter().copied().chain(bisectors)),
            Objective::FurthestAlong(plane.normal),
            top_speed,
        ) {
            (best, worst) = (found, plane.violation(found));
        }
    }
    best
}

/// It fails with the first plane that leaves nothing, and the best velocity before that.
fn optimize(planes: &[HalfPlane], objective: Objective, top_speed: f32) -> Result<Vec2, (usize, Vec2)> {
    let mut best = match objective {
        Objective::Nearest(wanted) => wanted.clamp_length_max(top_speed),
        Objective::FurthestAlong(direction) => direction * top_speed,
    };
    for (index, plane) in planes.iter().enumerate() {
        if plane.violation(best) > 0.0 {
            best = optimize_on_border(plane, &planes[..index], objective, top_speed).ok_or((index, best))?;
        }
    }
    Ok(best)
}

fn optimize_on_border(plane: &HalfPlane, earlier: &[HalfPlane], objective: Objective, top_speed: f32) -> Option<Vec2> {
    let (middle, along) = (plane.normal * plane.least, plane.normal.perp());
    let reach = Some(top_speed * top_speed - plane.least * plane.least).filter(|&square| square >= 0.0)?.sqrt();
    let (mut low, mut high) = (-reach, reach);
    for other in earlier {
        match (other.normal.dot(along), other.violation(middle)) {
            (slope, lack) if slope > PARALLEL => low = low.max(lack / slope),
            (slope, lack) if slope < -PARALLEL => high = high.min(lack / slope),
            (_, lack) if lack > 0.0 => return None,
            _ => {}
        }
    }
    let best = match objective {
        Objective::Nearest(wanted) => wanted.dot(along),
        Objective::FurthestAlong(direction) => reach.copysign(direction.dot(along)),
    };
    (low <= high).then(|| middle + along * best.clamp(low, high))
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::core::rand::{Rng, SeedableRng};

    fn random_vector(random: &mut impl Rng, most: f32) -> Vec2 {
        Vec2::new(random.gen_range(-most..most), random.gen_range(-most..most))
    }

    #[test]
    fn no_velocity_of_a_grid_is_better_than_the_answer() {
        let random = &mut rand_pcg::Pcg32::seed_from_u64(1);
        for count in (0..=MOST_NEIGHBOURS).cycle().take(300) {
            let (own, wanted) = (random_vector(random, 3.0), random_vector(random, 3.0));
            let plane = |_| HalfPlane::avoiding(own, random_vector(random, 2.0), random_vector(random, 3.0), 0.8);
            let planes = HalfPlanes::from_iter((0..count).map(plane));
            let worst = |velocity| planes.iter().map(|plane| plane.violation(velocity)).fold(0.0, f32::max);
            let answer = solve(&planes, 0, wanted, 3.5);
            assert!(answer.length() < 3.501);
            let grid = (0..71 * 71).map(|index| Vec2::new((index / 71) as f32, (index % 71) as f32) / 10.0 - 3.5);
            for other in grid.filter(|other| other.length() <= 3.5) {
                assert!(worst(answer) < worst(other) + 1e-3, "{other} violates less than {answer}");
                assert!(worst(other) > 0.0 || answer.distance(wanted) < other.distance(wanted) + 1e-3);
            }
        }
    }

    #[test]
    fn no_crush_presses_it_into_a_wall() {
        let random = &mut rand_pcg::Pcg32::seed_from_u64(3);
        for _ in 0..500 {
            let walls = [Vec2::X, -Vec2::X].map(|normal| HalfPlane::wall(normal, 0.1));
            let plane =
                |_| HalfPlane::avoiding(Vec2::ZERO, random_vector(random, 0.7), random_vector(random, 3.0), 0.8);
            let planes = HalfPlanes::from_iter(walls.into_iter().chain((0..5).map(plane)));
            assert!(solve(&planes, 2, random_vector(random, 3.0), 3.5).x.abs() < 0.101);
        }
    }

    #[test]
    fn two_who_both_keep_to_their_planes_do_not_meet_within_the_horizon() {
        let random = &mut rand_pcg::Pcg32::seed_from_u64(2);
        for _ in 0..2000 {
            let [offset, one, other] = [2.0, 3.0, 3.0].map(|most| random_vector(random, most));
            let chosen = [(one, offset, other), (other, -offset, one)]
                .map(|(own, offset, others)| solve(&[HalfPlane::avoiding(own, offset, others, 0.8)], 0, own, 100.0));
            let gaps = (0..=60).map(|step| (offset + (chosen[1] - chosen[0]) * HORIZON * step as f32 / 60.0).length());
            assert!(gaps.fold(f32::MAX, f32::min) > 0.799 || offset.length() <= 0.8, "{offset} {one} {other}");
        }
    }
}
