//! The solids that are standing still, as a copy that other threads can cast against.

use super::{Blocked, KEEPS_OUT, MovingPlatform, SolidIndex, Solids};
use crate::{
    math::{Isometry, Vec3},
    sim::{collision::shapes::CollisionShape, level::Mover},
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, OnceLock};

/// A collider that has moved by less than this many metres and radians since the last look is at rest.
const AT_REST: f32 = 0.002;

/// Where the colliders that can move were at the last look, in order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Resting(Vec<(Handle<Node>, Isometry)>);

#[derive(Debug)]
pub(crate) struct StillLevel {
    /// In the order of their colliders.
    parts: Vec<StillCollider>,
    index: OnceLock<SolidIndex>,
}

#[derive(Debug)]
struct StillCollider {
    collider: Handle<Node>,
    shapes: Arc<[CollisionShape]>,
    is_vaulted: bool,
    /// It is a lift's, which is made anew at each look.
    is_shaft: bool,
}

/// The bodies that go to and fro by themselves, and so never count as standing still.
#[derive(Clone, Debug, Default)]
pub(crate) struct Restless {
    pub bodies: Vec<Handle<Node>>,
    /// Those that can be ridden.
    pub platforms: Vec<MovingPlatform>,
}

impl PartialEq for StillCollider {
    fn eq(&self, other: &Self) -> bool {
        let is_same_shaft = || self.is_shaft && other.is_shaft && self.shapes[0].bounds == other.shapes[0].bounds;
        (Arc::ptr_eq(&self.shapes, &other.shapes) || is_same_shaft()) && self.is_vaulted == other.is_vaulted
    }
}

impl PartialEq for StillLevel {
    fn eq(&self, other: &Self) -> bool {
        self.parts == other.parts
    }
}

impl StillLevel {
    /// What has not moved since the last look. Anything new is taken to be at rest, unless a Mover drives it.
    pub fn of(
        solids: Solids,
        resting: &mut Resting,
        restless: &Restless,
        is_vaulted: impl Fn(Handle<Node>) -> bool,
    ) -> Self {
        let (graph, before, mut parts) = (solids.graph, std::mem::take(&mut resting.0), Vec::new());
        for (collider, shapes, frame) in solids.index.colliders() {
            resting.0.extend(frame.map(|frame| (collider, frame)));
            let last =
                before.binary_search_by_key(&collider.index(), |(own, _)| own.index()).ok().map(|index| before[index]);
            let has_moved = frame.zip(last).is_some_and(|(now, (own, then))| {
                let shift = (now.translation.vector - then.translation.vector).norm();
                own == collider && shift.max(2.0 * (now.rotation.inverse() * then.rotation).imag().norm()) > AT_REST
            });
            let body = graph.try_get_node(collider).and_then(|collider| graph.try_get_node(collider.parent()));
            let is_driven = body.is_ok_and(|body| {
                let turns = |mover: &Mover| *mover.travel != Vec3::zeros() || *mover.turn_rate != 0.0;
                body.try_get_script().is_some_and(turns) || restless.bodies.contains(&body.handle())
            });
            let matters = |shape: &CollisionShape| {
                shape.blocks & (Blocked::Player.bit() | Blocked::Enemies.bit() | KEEPS_OUT) != 0
            };
            if shapes.iter().any(matters) && !has_moved && !is_driven {
                parts.push(StillCollider {
                    collider,
                    shapes: shapes.clone(),
                    is_vaulted: is_vaulted(collider),
                    is_shaft: false,
                });
            }
        }
        let shafts = restless.platforms.iter().filter_map(MovingPlatform::shaft);
        parts.extend(shafts.map(|shaft| StillCollider {
            collider: shaft.collider,
            shapes: [shaft].into(),
            is_vaulted: true,
            is_shaft: true,
        }));
        resting.0.sort_by_key(|(collider, _)| collider.index());
        parts.sort_by_key(|part| part.collider.index());
        Self { parts, index: OnceLock::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn with_solids<T>(&self, blocked: Blocked, work: impl FnOnce(Solids) -> T) -> T {
        let index = self.index.get_or_init(|| {
            let unvaulted = self.parts.iter().filter(|part| !part.is_vaulted).map(|part| part.collider);
            SolidIndex::of_shapes(
                self.parts.iter().flat_map(|part| part.shapes.iter().cloned()).collect(),
                unvaulted.collect(),
            )
        });
        index.without_scene(blocked, work)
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
            let found = others.binary_search_by_key(&part.collider.index(), |other| other.collider.index());
            !found.is_ok_and(|index| others[index] == **part)
        };
        self.parts.iter().filter(is_missing).flat_map(|part| part.shapes.iter())
    }
}

/// The triangles of all that stops enemies in a scene that is not running, but for Movers.
pub fn static_triangles(solids: Solids) -> Vec<[Vec3; 3]> {
    let level = StillLevel::of(solids, &mut Resting::default(), &Restless::default(), |_| true);
    level.triangles_added_since(None, Blocked::Enemies).map(|(triangle, _)| triangle).collect()
}

impl Solids<'_> {
    /// Gives the triangles of each shape near a rectangle, whether they are known to face out, and whether it may be vaulted.
    pub(crate) fn each_shape_over(&self, bounds: [Vec3; 2], mut meet: impl FnMut(&[[Vec3; 3]], bool, bool)) {
        for shape in self.index.shapes_over(bounds).into_iter().filter(|shape| shape.blocks & self.bit() != 0) {
            let (triangles, faces_out) = shape.triangles_over(bounds);
            meet(&triangles, faces_out, self.is_vaulted(shape.collider));
        }
    }

    /// In a copy there is no scene to look for a No Vault script in.
    pub(crate) fn is_vaulted(&self, collider: Handle<Node>) -> bool {
        self.index.unvaulted.binary_search_by_key(&collider.index(), |own| own.index()).is_err()
    }
}
