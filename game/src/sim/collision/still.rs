//! The solids that are standing still, as a copy that other threads can cast against.

use super::{Blocked, ColliderData, Colliders, KEEPS_OUT, MovingPlatform, Solids, collider::PlacedCollider};
use crate::{
    math::{Isometry, Vec3},
    sim::{Id, collision::shapes::CollisionShape},
};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, OnceLock};

/// A collider that has moved by less than this many metres and radians since the last look is at rest.
const AT_REST: f32 = 0.002;

/// Where the colliders that can move were at the last look, in order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Resting(Vec<(Id, Isometry)>);

#[derive(Debug)]
pub(crate) struct StillLevel {
    /// In the order of their colliders.
    parts: Vec<StillCollider>,
    table: OnceLock<Colliders>,
}

#[derive(Debug)]
struct StillCollider {
    collider: PlacedCollider,
    /// It is a lift's, which is made anew at each look.
    is_shaft: bool,
}

/// The bodies that go to and fro by themselves, and so never count as standing still.
#[derive(Clone, Debug, Default)]
pub(crate) struct Restless {
    pub bodies: Vec<Id>,
    /// Those that can be ridden.
    pub platforms: Vec<MovingPlatform>,
}

impl PartialEq for StillCollider {
    fn eq(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|part| &part.collider);
        let is_same_shaft = || self.is_shaft && other.is_shaft && own.shapes[0].bounds == others.shapes[0].bounds;
        (Arc::ptr_eq(&own.shapes, &others.shapes) || is_same_shaft())
            && own.data.traits.no_vault.is_some() == others.data.traits.no_vault.is_some()
    }
}

impl PartialEq for StillLevel {
    fn eq(&self, other: &Self) -> bool {
        self.parts == other.parts
    }
}

impl StillLevel {
    /// What has not moved since the last look. Anything new is taken to be at rest, unless it is restless.
    pub fn of(solids: Solids, resting: &mut Resting, restless: &Restless) -> Self {
        let (before, mut parts) = (std::mem::take(&mut resting.0), Vec::new());
        for collider in solids.colliders.all() {
            let (id, now) = (collider.id(), collider.pose);
            resting.0.extend(collider.can_move.then_some((id, now)));
            let last = before.binary_search_by_key(&id.index(), |(own, _)| own.index()).ok().map(|index| before[index]);
            let has_moved = last.is_some_and(|(own, then)| {
                let shift = (now.translation.vector - then.translation.vector).norm();
                own == id && shift.max(2.0 * (now.rotation.inverse() * then.rotation).imag().norm()) > AT_REST
            });
            let is_restless = restless.bodies.contains(&collider.data.traits.platform);
            let matters = collider.bits & (Blocked::Player.bit() | Blocked::Enemies.bit() | KEEPS_OUT) != 0;
            if matters && !collider.shapes.is_empty() && !has_moved && !is_restless {
                parts.push(StillCollider { collider: collider.clone(), is_shaft: false });
            }
        }
        for shaft in restless.platforms.iter().filter_map(MovingPlatform::shaft) {
            let data = ColliderData { id: shaft.collider, shapes: [shaft].into(), ..ColliderData::default() };
            parts.push(StillCollider { collider: PlacedCollider::new(data.into()), is_shaft: true });
        }
        resting.0.sort_by_key(|(collider, _)| collider.index());
        parts.sort_by_key(|part| part.collider.id().index());
        Self { parts, table: OnceLock::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn with_solids<T>(&self, blocked: Blocked, work: impl FnOnce(Solids) -> T) -> T {
        let colliders = || Colliders::of_still(self.parts.iter().map(|part| part.collider.clone()).collect());
        work(self.table.get_or_init(colliders).solids().blocking(blocked))
    }

    /// Each triangle comes with whether it is known to face out.
    pub fn triangles_added_since(
        &self,
        before: Option<&Self>,
        blocked: Blocked,
    ) -> impl Iterator<Item = ([Vec3; 3], bool)> {
        self.missing_from(before).filter(move |shape| shape.blocks & blocked.bit() != 0).flat_map(|shape| {
            let (triangles, faces_out) = shape.triangles_over([Vec3::repeat(f32::MIN), Vec3::repeat(f32::MAX)]);
            triangles.into_iter().map(move |triangle| (triangle, faces_out))
        })
    }

    /// The low and high corners of all that has come or gone.
    pub fn bounds_changed_since<'a>(&'a self, before: &'a Self) -> impl Iterator<Item = [Vec3; 2]> {
        let changed = self.missing_from(Some(before)).chain(before.missing_from(Some(self)));
        changed.map(|CollisionShape { bounds: (center, half_size), .. }| [center - half_size, center + half_size])
    }

    fn missing_from(&self, other: Option<&Self>) -> impl Iterator<Item = &CollisionShape> {
        let others = other.map_or(&[][..], |other| &other.parts);
        let is_missing = move |part: &&StillCollider| {
            let found = others.binary_search_by_key(&part.collider.id().index(), |other| other.collider.id().index());
            !found.is_ok_and(|index| others[index] == **part)
        };
        self.parts.iter().filter(is_missing).flat_map(|part| part.collider.shapes.iter())
    }
}

/// The triangles of all that stops enemies in a scene that is not running.
pub fn static_triangles(solids: Solids) -> Vec<[Vec3; 3]> {
    let level = StillLevel::of(solids, &mut Resting::default(), &Restless::default());
    level.triangles_added_since(None, Blocked::Enemies).map(|(triangle, _)| triangle).collect()
}

impl Solids<'_> {
    /// Gives the triangles of each shape near a rectangle, whether they are known to face out, and whether it may be vaulted.
    pub(crate) fn each_shape_over(&self, bounds: [Vec3; 2], mut meet: impl FnMut(&[[Vec3; 3]], bool, bool)) {
        for shape in self.colliders.shapes_over(bounds).into_iter().filter(|shape| shape.blocks & self.bit() != 0) {
            let (triangles, faces_out) = shape.triangles_over(bounds);
            meet(&triangles, faces_out, self.no_vault(shape.collider).is_none());
        }
    }
}
