//! Moves a body over the ground: along walls, up steps and slopes, and down them.

use super::{
    Surroundings,
    contacts::{Contacts, Slid},
    ground::{self, Footing},
    settings::SKIN,
};
use crate::{
    math::{DOWN, UP, Vec3, flat},
    sim::collision::{LooseBody, shapes::Capsule},
};

/// A walk from a footing by a level offset, among the planes of other bodies.
pub(super) struct Walk<'a> {
    pub around: Surroundings<'a>,
    pub feet: Vec3,
    pub support: f32,
    pub offset: Vec3,
    pub contacts: &'a Contacts,
}

impl Walk<'_> {
    /// How much of the offset it makes, and what it then stands on. It goes up a `kerb` even if that is more than a step.
    pub fn take(&self, kerb: f32) -> (Vec3, Option<Footing>) {
        let motor = self.around.motor;
        let reach = *motor.step_height + SKIN + self.offset.norm() * libm::tanf(motor.max_slope.to_radians());
        let level = self.slide_from(self.feet);
        if level.is_blocked
            && let Some((offset, footing)) = self.step_over(motor.step_height.max(kerb), reach)
            && self.gain(offset) >= self.gain(level.offset)
            && !self.is_better_pushed(&footing)
        {
            return (offset, Some(footing));
        }
        let settled = ground::settle(self.around, self.feet + level.offset, reach);
        (level.offset, settled.filter(|footing| self.support - footing.support <= reach))
    }

    /// Whether a step is onto a loose body, from which the head would meet a lintel that it passes under now.
    fn is_better_pushed(&self, footing: &Footing) -> bool {
        let Surroundings { solids, motor, height, .. } = self.around;
        let room_ahead = |floor: f32| {
            let (crown, reach) = (flat(self.feet) + UP * (floor + height), 3.0 * *motor.radius);
            solids.ray(crown, self.offset.normalize(), reach).map_or(reach, |hit| hit.distance)
        };
        LooseBody::of(solids, footing.collider).is_some()
            && room_ahead(footing.support) < room_ahead(self.feet.y) - *motor.radius / 3.0
    }

    fn gain(&self, offset: Vec3) -> f32 {
        offset.dot(&self.offset)
    }

    fn slide_from(&self, feet: Vec3) -> Slid {
        self.contacts.clone().slide(self.offset, self.around.sweeping(feet), |hit, _, _| hit.normal)
    }

    /// Tries the same move a step higher, and comes down on whatever is there.
    fn step_over(&self, step: f32, reach: f32) -> Option<(Vec3, Footing)> {
        let Self { around, feet, .. } = *self;
        let lifted_by = |most: f32| {
            let roof = around.sweeping(feet)(Vec3::zeros(), UP, most + SKIN);
            let lift = roof.map_or(most, |roof| (roof.distance - SKIN / (-roof.normal.y).max(1e-3)).clamp(0.0, most));
            let Slid { offset, is_blocked } = self.slide_from(feet + UP * lift);
            let footing = ground::footing(around, feet + UP * lift + offset, lift + reach);
            (footing.filter(|own| own.support - self.support <= step + 0.005).map(|own| (offset, own)), is_blocked)
        };
        let (high, is_blocked) = lifted_by(step + SKIN);
        // A whole step up may put the head in a lintel, where the rise that is needed does not.
        let lift = is_blocked.then(|| lift_needed(around, feet + self.offset, step + SKIN)).flatten();
        let low = lift.and_then(|lift| lifted_by(lift).0);
        low.filter(|low| high.is_none_or(|high| self.gain(low.0) > self.gain(high.0))).or(high)
    }
}

/// How high the base of the body would rest at a place, if it came down from `most` above it.
fn lift_needed(around: Surroundings, feet: Vec3, most: f32) -> Option<f32> {
    let body = around.capsule(feet + UP * most);
    let hit = around.solids.cast(Capsule::sphere(body.ends[0], body.radius), DOWN, most)?;
    hit.depth.is_none().then_some(most - hit.distance + SKIN / 2.0)
}
