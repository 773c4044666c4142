//! The solids that are standing still, as a copy that other threads can cast against.

use super::{
    Blocked, ColliderData, Colliders, KEEPS_OUT, MovingPlatform, Solids, collider::PlacedCollider,
    colliders::ColliderLayer,
};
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

/// Making one takes no longer for any number of colliders that have never moved.
#[derive(Debug)]
pub(crate) struct StillLevel {
    unmoved: Arc<ColliderLayer>,
    /// Those that have come to rest, and lifts' shafts, in the order of their ids.
    settled: Vec<PlacedCollider>,
    /// They are made anew at each look.
    shafts: Vec<Id>,
    table: OnceLock<Colliders>,
}

/// The bodies that go to and fro by themselves, and so never count as standing still.
#[derive(Clone, Debug, Default)]
pub(crate) struct Restless {
    pub bodies: Vec<Id>,
    /// Those that can be ridden.
    pub platforms: Vec<MovingPlatform>,
}

impl PartialEq for StillLevel {
    fn eq(&self, other: &Self) -> bool {
        self.bounds_changed_since(other).next().is_none()
    }
}

impl StillLevel {
    /// What has not moved since the last look. Anything new is taken to be at rest, unless it is restless.
    pub fn of(solids: Solids, resting: &mut Resting, restless: &Restless) -> Self {
        let (before, mut settled, mut shafts) = (std::mem::take(&mut resting.0), Vec::new(), Vec::new());
        for collider in solids.colliders.movable() {
            let (id, now) = (collider.id(), collider.pose);
            resting.0.push((id, now));
            let last = before.binary_search_by_key(&id.index(), |(own, _)| own.index()).ok().map(|index| before[index]);
            let has_moved = last.is_some_and(|(own, then)| {
                let shift = (now.translation.vector - then.translation.vector).norm();
                own == id && shift.max(2.0 * (now.rotation.inverse() * then.rotation).imag().norm()) > AT_REST
            });
            if matters(collider) && !has_moved && !restless.bodies.contains(&collider.data.traits.platform) {
                settled.push(collider.clone());
            }
        }
        for shaft in restless.platforms.iter().filter_map(MovingPlatform::shaft) {
            shafts.push(shaft.collider);
            let data = ColliderData { id: shaft.collider, shapes: [shaft].into(), ..ColliderData::default() };
            settled.push(PlacedCollider::new(data.into()));
        }
        settled.sort_by_key(|collider| collider.id().index());
        Self { unmoved: solids.colliders.still().clone(), settled, shafts, table: OnceLock::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.missing_from(None).next().is_none()
    }

    pub fn with_solids<T>(&self, blocked: Blocked, work: impl FnOnce(Solids) -> T) -> T {
        let colliders = || Colliders::of_still(self.unmoved.clone(), self.settled.clone());
        work(self.table.get_or_init(colliders).solids().blocking(blocked))
    }

    /// Each triangle comes with whether it is known to face out.
    pub fn triangles_added_since<'a>(
        &'a self,
        before: Option<&'a Self>,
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

    fn missing_from<'a>(&'a self, other: Option<&'a Self>) -> impl Iterator<Item = &'a CollisionShape> {
        let shares_unmoved = other.is_some_and(|other| Arc::ptr_eq(&self.unmoved, &other.unmoved));
        let unmoved = if shares_unmoved { &[][..] } else { &self.unmoved.colliders };
        let all = unmoved.iter().filter(|own| matters(own)).chain(&self.settled);
        all.filter(move |own| !other.is_some_and(|other| other.has(own))).flat_map(|own| own.shapes.iter())
    }

    fn has(&self, collider: &PlacedCollider) -> bool {
        let is_same = |own: &PlacedCollider| {
            let is_same_shaft = || self.shafts.contains(&own.id()) && own.shapes[0].bounds == collider.shapes[0].bounds;
            (Arc::ptr_eq(&own.shapes, &collider.shapes) || is_same_shaft())
                && own.data.traits.no_vault.is_some() == collider.data.traits.no_vault.is_some()
        };
        [&self.unmoved.colliders, &self.settled].into_iter().any(|list| {
            list.binary_search_by_key(&collider.id().index(), |own| own.id().index())
                .is_ok_and(|place| is_same(&list[place]))
        })
    }
}

fn matters(collider: &PlacedCollider) -> bool {
    collider.bits & (Blocked::Player.bit() | Blocked::Enemies.bit() | KEEPS_OUT) != 0 && !collider.shapes.is_empty()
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
