//! An agent on a floor that moves, which no navmesh covers.

use super::TravelContext;
use crate::{
    math::{DOWN, UP, Vec3, flat_direction},
    sim::Id,
};

impl TravelContext<'_> {
    /// The body of that floor.
    pub(super) fn moving_floor(&self) -> Option<Id> {
        let (body, solids) = (&self.pawn.body, self.world.around.solids);
        let floor = solids.has_movable().then(|| solids.collider(body.floor()?))??;
        let moves = body.is_carried() || floor.data.traits.platform.is_some();
        (moves && self.navmesh.surface.locate(body.position, 0.4, [0.15; 2]).is_none()).then_some(floor.data.body)
    }

    /// Whether a point is over the same one.
    pub(super) fn is_aboard(&self, point: Vec3) -> bool {
        let solids = self.world.around.solids;
        let under = || solids.collider(solids.ray(point + UP * 0.3, DOWN, 2.0)?.collider);
        self.moving_floor().is_some_and(|own| under().is_some_and(|under| under.data.body == own))
    }

    /// Whether a velocity would take it over a brink with no navmesh below.
    pub(super) fn leads_overboard(&self, velocity: Vec3) -> bool {
        let (motor, feet) = (self.world.around.motor, self.pawn.body.position);
        let reach = *motor.radius + velocity.norm_squared() / (2.0 * *motor.acceleration);
        flat_direction(velocity).map(|heading| feet + heading * reach).is_some_and(|ahead| {
            let (step, deepest) = (*motor.step_height + reach, self.navmesh.terms.limits.max_drop);
            self.world.around.solids.ray(ahead + UP * step, DOWN, 2.0 * step).is_none()
                && self.navmesh.surface.locate(ahead, *motor.radius, [deepest, 0.0]).is_none()
        })
    }
}
