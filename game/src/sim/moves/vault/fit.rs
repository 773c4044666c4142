//! Fits a clip to the proportions of the body that plays it.
//!
//! A clip is animated to clear its box on one body. With shorter arms, longer legs or a head held forward, the same pose has
//! a part inside the box, so the trunk is moved by as little as takes every part out.

use crate::{
    math::{UP, Vec3, progress, smooth_progress},
    sim::collision::shapes::Capsule,
};

/// The room that is kept round the box, in metres, since warping bends the path a little.
const ROOM: f32 = 0.012;
/// A trunk that would have to move further than this many metres cannot play the clip. That grows with a head that is higher than this.
const MOST_SHIFT: f32 = 0.6;
const USUAL_HEAD_HEIGHT: f32 = 1.6;
/// The seconds in which the trunk gets to its first shift.
const EASING: f32 = 0.15;
const STEPS_BETWEEN_POSES: usize = 8;
const ROUNDS: usize = 60;

/// The side view of the box that a clip was animated over. It has no bottom.
#[derive(Clone, Copy)]
pub(super) struct Profile {
    pub near: f32,
    pub far: f32,
    pub top: f32,
}

/// How far the trunk is moved at some times of a clip, seen from the root. Empty if the clip fits as it is.
#[derive(Debug, Default)]
pub(super) struct Fit(Vec<(f32, Vec3)>);

impl Fit {
    /// Finds what takes the tucked poses clear of the box, or gives the index of a part that cannot be. `root` is the clip's travel.
    pub fn new(
        tuck: &[(f32, [Capsule; 4])],
        root: impl Fn(f32) -> Vec3,
        profile: Profile,
        head_height: f32,
    ) -> Result<Self, usize> {
        let most = MOST_SHIFT * (head_height / USUAL_HEAD_HEIGHT).max(1.0);
        // A part that goes deep through the box is pushed out of opposite faces, which never clears the way between them.
        let way_up = |part| profile.way_out(part).map(|push| UP * push.norm().max(ROOM));
        Self::by(tuck, &root, most, |part| profile.way_out(part))
            .or_else(|part| Self::by(tuck, &root, most, way_up).or(Err(part)))
    }

    fn by(
        tuck: &[(f32, [Capsule; 4])],
        root: impl Fn(f32) -> Vec3,
        most: f32,
        way_out: impl Fn(Capsule) -> Option<Vec3>,
    ) -> Result<Self, usize> {
        let mut shifts = vec![Vec3::zeros(); tuck.len()];
        for round in 1..=ROUNDS {
            let mut worst = None;
            for (index, part) in (0..tuck.len() - 1).flat_map(|index| (0..4).map(move |part| (index, part))) {
                let [from, to] = [index, index + 1].map(|index| tuck[index].1[part].moved(root(tuck[index].0)));
                for step in 0..=STEPS_BETWEEN_POSES {
                    // This is how the probe sweeps it.
                    let share = step as f32 / STEPS_BETWEEN_POSES as f32;
                    let travel = (to.center() - from.center()) * share + shifts[index].lerp(&shifts[index + 1], share);
                    let Some(push) = way_out(from.moved(travel)) else { continue };
                    let push = push / (share * share + (1.0 - share) * (1.0 - share));
                    shifts[index] += push * (1.0 - share);
                    shifts[index + 1] += push * share;
                    worst = Some(part);
                }
            }
            match worst {
                Some(part) if round == ROUNDS || shifts.iter().any(|shift| shift.norm() > most) => {
                    return Err(part);
                }
                Some(_) => {}
                None => break,
            }
        }
        if shifts.iter().all(|shift| *shift == Vec3::zeros()) {
            return Ok(Self::default());
        }
        Ok(Self(tuck.iter().map(|(time, _)| *time).zip(shifts).collect()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// None if the clip fits as it is.
    pub fn at(&self, time: f32) -> Option<Vec3> {
        let after = self.0.partition_point(|(own, _)| *own < time).min(self.0.len().checked_sub(1)?);
        let (end, to) = self.0[after];
        Some(match after.checked_sub(1).map(|before| self.0[before]) {
            Some((start, from)) => from.lerp(&to, progress(start, end, time)),
            None => to * smooth_progress(end - EASING, end, time),
        })
    }
}

impl Profile {
    /// The shortest move that takes a part clear, unless it is.
    fn way_out(self, part: Capsule) -> Option<Vec3> {
        let room = part.radius + ROOM;
        let way_out = |point: Vec3| {
            let gap = point - Vec3::new(point.x, point.y.min(self.top), point.z.clamp(self.near, self.far));
            let faces =
                [(-Vec3::z(), point.z - self.near), (Vec3::y(), self.top - point.y), (Vec3::z(), self.far - point.z)];
            let nearest_face = || faces.into_iter().min_by(|a, b| a.1.total_cmp(&b.1));
            let (normal, depth) = gap.try_normalize(1e-6).map(|normal| (normal, -gap.norm())).or_else(nearest_face)?;
            (depth + room > 1e-3).then(|| normal * (depth + room))
        };
        let points = (0..=4_u8).map(|quarter| part.ends[0].lerp(&part.ends[1], f32::from(quarter) / 4.0));
        points.filter_map(way_out).max_by(|a, b| a.norm().total_cmp(&b.norm()))
    }
}
