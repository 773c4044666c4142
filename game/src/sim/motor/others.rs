//! Other bodies, as contacts.

use super::{Body, Surroundings, contacts::Contacts, settings::BRUSHING};
use crate::{
    math::{DOWN, UP, Vec3, flat, flat_direction, forward},
    sim::collision::Neighbour,
};

/// How fast two bodies that overlap move apart, in metres a second each.
const PARTING_SPEED: f32 = 1.5;
/// One who is leaving a solid may press this far into another body, which then makes room.
const PRESSING: f32 = 2.0 * BRUSHING;

impl Surroundings<'_> {
    /// The other body that leaves a standing one no room at a place.
    pub fn body_at(&self, feet: Vec3) -> Option<Neighbour> {
        self.bodies_round(feet).into_iter().find(|other| self.overlap_with(other, feet) > BRUSHING)
    }

    /// The same for a place that it is about to land on. One who has room to be shouldered aside meanwhile does not count.
    pub fn body_barring(&self, landing: Vec3) -> Option<Neighbour> {
        let mut there =
            self.bodies_round(landing).into_iter().filter(|other| self.overlap_with(other, landing) > BRUSHING);
        there.find(|other| !other.gives_way || !self.can_shoulder(other, landing))
    }

    /// How far into another body one with its feet at a place is, side by side.
    pub(crate) fn overlap_with(&self, other: &Neighbour, feet: Vec3) -> f32 {
        *self.motor.radius + other.radius
            - (flat(feet - other.position) + UP * self.rise_between_axes(other, feet)).norm()
    }

    /// How far it would have to go over level ground to be out of that.
    pub(super) fn level_overlap_with(&self, other: &Neighbour, feet: Vec3) -> f32 {
        let (reach, rise) = (*self.motor.radius + other.radius, self.rise_between_axes(other, feet));
        (reach * reach - rise * rise).max(0.0).sqrt() - flat(feet - other.position).norm()
    }

    fn rise_between_axes(&self, other: &Neighbour, feet: Vec3) -> f32 {
        let (reach, above) = (*self.motor.radius + other.radius, feet.y - other.position.y);
        (above - other.height + reach).max(-above - self.height + reach).max(0.0)
    }

    /// Whether a straight way out of a solid takes up no more than a share of the room that each other body leaves.
    pub(super) fn is_clear_of_bodies(&self, feet: Vec3, offset: Vec3, share: f32) -> bool {
        self.neighbours.iter().all(|other| {
            let nearest = flat(other.position - feet).dot(&offset) / flat(offset).norm_squared().max(1e-9);
            let [now, passing, last] =
                [0.0, nearest.clamp(0.0, 1.0), 1.0].map(|along| self.overlap_with(other, feet + offset * along));
            passing.max(last) <= now + (PRESSING - now).max(0.0) * share + 1e-4
        })
    }

    /// The nearest to an offset that other bodies allow one who is off the ground.
    pub(crate) fn offset_among_bodies(&self, feet: Vec3, offset: Vec3) -> Vec3 {
        self.contacts_in_the_air(feet, offset, 0.0).allow(offset)
    }

    /// The bodies beside it that an offset could meet in a step. They move in this step too, so each may close half of a gap.
    pub(super) fn contacts_on_foot(&self, feet: Vec3, wanted: Vec3, dt: f32) -> Contacts {
        let (mut contacts, parting) = (Contacts::level(), PARTING_SPEED * dt);
        for other in self.neighbours {
            let (away, rise) = (flat(feet - other.position), other.position.y - feet.y);
            let overlap = *self.motor.radius + other.radius - away.norm();
            // Of a gap above or below, too, it may close only half.
            let is_beside =
                rise < self.height + 2.0 * wanted.y.max(0.0) && -rise < other.height - 2.0 * wanted.y.min(0.0);
            if is_beside && -overlap / 2.0 < wanted.norm() + parting {
                let normal = flat_direction(away).unwrap_or_else(|| forward(other.index as f32));
                contacts.add(normal, if overlap > 1e-4 { overlap.min(parting) } else { overlap.min(0.0) / 2.0 });
            }
        }
        contacts
    }

    /// Those, and the ones above and below it. They part from it too, until the upper has slid off the other's round top.
    pub(super) fn contacts_in_the_air(&self, feet: Vec3, wanted: Vec3, dt: f32) -> Contacts {
        let mut contacts = self.contacts_on_foot(feet, wanted, dt);
        contacts.is_level = false;
        for other in self.neighbours {
            let (reach, above) = (*self.motor.radius + other.radius, feet.y - other.position.y);
            let apart = flat(feet - other.position).norm();
            if apart < reach - BRUSHING {
                let (normal, lower) = if above > 0.0 { (UP, other.height) } else { (DOWN, self.height) };
                // Between the feet of the two, when the upper one's round base rests on the lower one's round top.
                let resting = lower - reach + (reach * reach - apart * apart).sqrt() - BRUSHING / 3.0;
                if above.abs() > lower - reach {
                    contacts.add(normal, (resting - above.abs()).min(0.0) / 2.0);
                }
            }
        }
        contacts
    }

    /// A step's stride off the head that it is furthest over, as far as solids allow.
    pub(super) fn stride_off_a_head(&self, feet: Vec3, dt: f32) -> Vec3 {
        let below = self.neighbours.iter().filter(|other| other.position.y < feet.y);
        let away = below.map(|other| flat(feet - other.position)).min_by(|a, b| a.norm().total_cmp(&b.norm()));
        let stride = away.and_then(flat_direction).unwrap_or_default() * PARTING_SPEED * dt;
        Contacts::level().slide(stride, self.sweeping(feet), |hit, _, _| hit.normal).offset
    }

    /// Nobody is shouldered off an edge. The other's way out is tried with this body's motor.
    fn can_shoulder(&self, other: &Neighbour, landing: Vec3) -> bool {
        const DT: f32 = 0.06;
        let own = Neighbour::landing(landing, *self.motor.radius, self.height, usize::MAX);
        let mut bodies = self.bodies_round(other.position);
        bodies.retain(|body| body.index != other.index);
        bodies.truncate(bodies.capacity() - 1);
        bodies.push(Neighbour { radius: other.radius, ..own });
        let (mut body, around) = (Body::at(other.position, 0.0), Surroundings { neighbours: &bodies, ..*self });
        (0..8).any(|_| {
            body.follow(around, body.position, 0.0, DT);
            body.has_firm_footing()
                && self.overlap_with(&Neighbour { position: body.position, ..*other }, landing) <= BRUSHING
        })
    }
}
