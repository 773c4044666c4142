//! Loose bodies, which the engine's physics moves: what they weigh, how a character pushes one, and when one is jammed.

use super::{Dynamics, LOOSE, Solids, collider::PlacedCollider};
use crate::{
    math::{Vec3, approach, flat_direction},
    sim::{Id, collision::shapes::Capsule},
};
use serde::{Deserialize, Serialize};

/// A body this near a capsule, in metres, is touched.
const REACH: f32 = 0.05;
/// Pushed at a corner, a body gives way as if it had about this share of its mass. More would kick light things away.
const MASS_AT_A_CORNER: f32 = 1.0 / 3.0;
/// Only capsules can be cast, so a loose body is cast as this many of its edges, each this many metres inside it.
const MOST_EDGES: usize = 48;
const EDGE_RADIUS: f32 = 0.01;
/// A platform that pushes a longer row of loose bodies than this does not look beyond them.
const LONGEST_ROW: usize = 4;

/// A loose body as a whole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LooseBody {
    pub id: Id,
    /// In kilograms.
    pub mass: f32,
    pub middle: Vec3,
    /// How far it reaches from there.
    pub radius: f32,
    pub velocity: Vec3,
    spin: Vec3,
}

impl LooseBody {
    /// The one that a collider belongs to.
    pub fn of(solids: Solids, collider: Id) -> Option<Self> {
        let data = &solids.collider(collider)?.data;
        let Dynamics { body_mass: mut mass, velocity, spin, .. } = data.traits.dynamics?;
        let (mut moment, mut volume) = (Vec3::zeros(), 0.0);
        for own in solids.of_body(data.body) {
            for shape in own.shapes.iter() {
                mass += shape.volume() * own.data.traits.dynamics?.density;
                (moment, volume) = (moment + shape.bounds.0 * shape.volume(), volume + shape.volume());
            }
        }
        let middle = (volume > 0.0).then(|| moment / volume)?;
        let shapes = solids.of_body(data.body).flat_map(|own| own.shapes.iter());
        let radius = shapes.map(|shape| (shape.bounds.0 - middle).norm() + shape.bounds.1.norm()).fold(0.0, f32::max);
        Some(Self { id: data.body, mass, middle, radius, velocity, spin })
    }

    /// All that are not at rest.
    pub fn all_moving(solids: Solids) -> Vec<Self> {
        let mut moving: Vec<Self> = Vec::new();
        for collider in solids.colliders.movable().iter().filter(|collider| collider.is_flying_loose()) {
            if moving.iter().all(|body| body.id != collider.data.body) {
                moving.extend(Self::of(solids, collider.id()));
            }
        }
        moving
    }

    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(&(point - self.middle))
    }
}

/// An impulse for the engine's physics to give to a loose body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Push {
    pub body: Id,
    pub point: Vec3,
    pub impulse: Vec3,
}

impl Push {
    /// What a capsule that wants to go at a velocity does to the loose body beside it, with at most some impulse.
    pub fn by(capsule: Capsule, wanted: Vec3, most: f32, solids: Solids) -> Option<Self> {
        let hit = solids.loose()?.overlap(capsule.shrunk(-REACH))?;
        let direction = flat_direction(-hit.normal).filter(|_| hit.normal.y.abs() < 0.7)?;
        let body = LooseBody::of(solids, hit.collider)?;
        // Level with its middle, a push turns it and does not tip it.
        let point = Vec3::new(hit.point.x, body.middle.y, hit.point.z);
        let lacking = wanted.dot(&direction).max(0.0) - body.velocity_at(point).dot(&direction);
        let impulse = direction * (lacking * body.mass * MASS_AT_A_CORNER).min(most);
        (lacking > 0.01).then_some(Self { body: body.id, point, impulse })
    }
}

impl Solids<'_> {
    /// Whether what has just moved runs into a loose body that has no room to give way.
    pub(crate) fn jams_a_loose_body(&self) -> bool {
        let mut loose = self.colliders.movable().iter().filter(|collider| collider.bits & LOOSE != 0);
        loose.any(|collider| {
            if !collider.shapes.iter().any(|shape| self.is_near_a_mover(shape.bounds)) {
                return false;
            }
            let shoves =
                edges_of(collider).into_iter().flat_map(|edge| Vec::from_iter(self.shoves(edge, Vec3::zeros())));
            let deepest = shoves.max_by(|a, b| a.depth.total_cmp(&b.depth)).filter(|shove| shove.depth > 1e-4);
            deepest
                .is_some_and(|shove| self.is_jammed(collider, shove.normal * (shove.depth + EDGE_RADIUS), LONGEST_ROW))
        })
    }

    fn is_jammed(&self, collider: &PlacedCollider, offset: Vec3, row: usize) -> bool {
        let others = self.without(collider.id());
        let hits = edges_of(collider).into_iter().filter_map(|edge| others.slide_among_still(edge, offset));
        // What it only brushes, such as the floor, turns it aside and does not hold it.
        let holders = hits.filter(|hit| hit.normal.dot(&offset.normalize()) < -0.7).map(|hit| hit.collider);
        let mut holders = Vec::from_iter(holders);
        holders.sort_by_key(|holder| holder.index());
        holders.dedup();
        holders.into_iter().filter_map(|holder| self.collider(holder)).any(|holder| match holder.bits & LOOSE {
            0 => true,
            _ => holder.data.body != collider.data.body && row > 0 && self.is_jammed(holder, offset, row - 1),
        })
    }
}

fn edges_of(collider: &PlacedCollider) -> Vec<Capsule> {
    let mut edges = Vec::new();
    for shape in collider.shapes.iter() {
        let (triangles, _) = shape.triangles_over([Vec3::repeat(f32::MIN), Vec3::repeat(f32::MAX)]);
        // The physics lets a body at rest sink a little into what it lies on.
        let inset = |corner: Vec3| approach(corner, shape.bounds.0, 3.0 * EDGE_RADIUS);
        let all = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let some = all.step_by((3 * triangles.len()).div_ceil(MOST_EDGES).max(1));
        edges.extend(some.map(|ends| Capsule { ends: ends.map(inset), radius: EDGE_RADIUS }));
    }
    edges
}
