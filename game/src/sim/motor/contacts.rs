//! The one contact solver, after Jolt's `CharacterVirtual`.
//!
//! Every contact, with a solid, a moving solid or another body, is a plane that bounds the body's offset in this step. The answer
//! is the allowed offset that is nearest to the wanted one. A squeeze is a set of planes that allows none.

use super::settings::SKIN;
use crate::{
    math::{UP, Vec3},
    sim::collision::{MOST_NEIGHBOURS, shapes::Hit},
};
use fyrox::core::arrayvec::ArrayVec;

/// A slide meets no more solids than this in one step.
const MOST_SWEEPS: usize = 5;
/// A plane that is passed by less than this many metres is only touched.
const ROUNDING: f32 = 1e-6;
/// Two planes are parallel if the square of the sine between them is less than this.
const PARALLEL: f32 = 1e-6;

/// The offsets whose part along a unit normal is at least some length. That is positive for a plane that pushes.
#[derive(Clone, Copy, Debug)]
struct ContactPlane {
    normal: Vec3,
    least: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Contacts {
    planes: ArrayVec<ContactPlane, { 2 * MOST_NEIGHBOURS + MOST_SWEEPS }>,
    /// Only level offsets are allowed, so every face acts as a vertical wall.
    pub is_level: bool,
}

/// How far a slide got, and whether a solid was in its way.
pub(super) struct Slid {
    pub offset: Vec3,
    pub is_blocked: bool,
}

impl Contacts {
    pub fn level() -> Self {
        Self { is_level: true, ..Self::default() }
    }

    pub fn add(&mut self, normal: Vec3, least: f32) {
        _ = self.planes.try_push(ContactPlane { normal, least });
    }

    /// None in a squeeze.
    pub fn solve(&self, wanted: Vec3) -> Option<Vec3> {
        nearest(&self.planes, wanted, if self.is_level { &[UP] } else { &[] })
    }

    /// The same, except that planes which cannot all have their way, or would throw it further than they push, only block.
    pub fn allow(&mut self, wanted: Vec3) -> Vec3 {
        let push = self.planes.iter().map(|plane| plane.least).fold(0.0, f32::max);
        self.solve(wanted).filter(|offset| offset.norm() <= wanted.norm() + 2.0 * push + ROUNDING).unwrap_or_else(
            || {
                self.planes.iter_mut().for_each(|plane| plane.least = plane.least.min(0.0));
                self.solve(wanted).unwrap_or_default()
            },
        )
    }

    /// How much of an offset it can make without turning aside.
    pub fn share_allowed(&self, wanted: Vec3) -> f32 {
        let closing = self.planes.iter().filter(|plane| wanted.dot(&plane.normal) < 0.0);
        closing.map(|plane| plane.least.min(0.0) / wanted.dot(&plane.normal)).fold(1.0, f32::min)
    }

    /// Sweeps toward the best offset, and solves again with each solid that it meets. It stops a skin's width short of those.
    /// `sweep` gets the offset so far, a direction and a length. `meet` gives a hit's plane, and may change what is wanted.
    pub fn slide(
        mut self,
        mut wanted: Vec3,
        sweep: impl Fn(Vec3, Vec3, f32) -> Option<Hit>,
        mut meet: impl FnMut(&Hit, Vec3, &mut Vec3) -> Vec3,
    ) -> Slid {
        let (mut offset, mut is_blocked) = (Vec3::zeros(), false);
        for _ in 0..MOST_SWEEPS {
            let aim = self.allow(wanted);
            let length = (aim - offset).norm();
            if length < ROUNDING {
                break;
            }
            let direction = (aim - offset) / length;
            let Some(hit) = sweep(offset, direction, length + SKIN) else { return Slid { offset: aim, is_blocked } };
            let closing = (-direction.dot(&hit.normal)).max(1e-3);
            offset += direction * (hit.distance - SKIN / closing).clamp(0.0, length);
            let normal = meet(&hit, offset, &mut wanted);
            self.add(normal, offset.dot(&normal));
            is_blocked = true;
        }
        Slid { offset, is_blocked }
    }
}

/// The allowed point that is nearest to another, among those that differ from it in none of some orthogonal directions.
/// The answer lies on the last plane that the answer for those before it would pass.
fn nearest(planes: &[ContactPlane], point: Vec3, fixed: &[Vec3]) -> Option<Vec3> {
    let mut best = point;
    for (index, plane) in planes.iter().enumerate() {
        if best.dot(&plane.normal) >= plane.least - ROUNDING {
            continue;
        }
        let free = fixed.iter().fold(plane.normal, |free, fixed| free - fixed * free.dot(fixed));
        (free.norm_squared() > PARALLEL && fixed.len() < 3).then_some(())?;
        let on_plane = point + free * (plane.least - point.dot(&plane.normal)) / free.norm_squared();
        let fixed = ArrayVec::<_, 3>::from_iter(fixed.iter().copied().chain([free.normalize()]));
        best = nearest(&planes[..index], on_plane, &fixed)?;
    }
    Some(best)
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::core::rand::{Rng, SeedableRng};

    #[test]
    fn no_offset_of_a_grid_is_better_than_the_answer_and_a_squeeze_allows_none() {
        let random = &mut rand_pcg::Pcg32::seed_from_u64(1);
        let (mut squeezes, mut answers) = (0, 0);
        for count in (0..8).cycle().take(240) {
            let (mut contacts, wanted) = (Contacts::default(), Vec3::from_fn(|_, _| random.gen_range(-1.0..1.0)));
            for _ in 0..count {
                contacts
                    .add(Vec3::from_fn(|_, _| random.gen_range(-1.0..1.0)).normalize(), random.gen_range(-0.6..0.4));
            }
            let lack = |offset: Vec3| {
                contacts.planes.iter().map(|plane| plane.least - offset.dot(&plane.normal)).fold(0.0, f32::max)
            };
            let grid = (0..21 * 21 * 21).map(|index| Vec3::from([1, 21, 441].map(|row| (index / row % 21) as f32)));
            let allowed = grid.map(|place| place.add_scalar(-10.0) / 5.0).filter(|&offset| lack(offset) == 0.0);
            let least = allowed.map(|offset| (offset - wanted).norm()).reduce(f32::min);
            match contacts.solve(wanted) {
                Some(answer) => {
                    assert!(lack(answer) < 1e-4 * answer.norm().max(1.0));
                    assert!(least.is_none_or(|least| (answer - wanted).norm() < least + 1e-4));
                    answers += 1;
                }
                None => {
                    assert_eq!(least, None);
                    squeezes += 1;
                }
            }
        }
        assert!(squeezes > 10 && answers > 100, "{squeezes} and {answers}");
    }
}
