//! Casts against everything that a character cannot pass through.

use super::{Capsule, Hit, Mover, Moving, Nearby, cuboid::Cuboid};
use crate::math::{DOWN, Frame, Vec3, frame_of, is_finite};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::{BitMask, Collider, ColliderShape, InteractionGroups, TOIStatus},
        graph::{
            Graph,
            physics::{Intersection, QueryFilter, QueryResultsStorage, RayCastOptions},
        },
        node::Node,
    },
};
use std::{
    cell::{Cell, RefCell},
    cmp::Ordering,
};

const CHARACTER_BIT: u32 = 1 << 31;

/// The groups of a character's collider. A solid that clears the last bit of its filter lets
/// characters through.
pub const CHARACTER_GROUPS: InteractionGroups =
    InteractionGroups { memberships: BitMask(CHARACTER_BIT), filter: BitMask(u32::MAX) };

/// The groups of a collider that is switched off. Disabling its node would destroy it.
pub const NO_GROUPS: InteractionGroups = InteractionGroups { memberships: BitMask(0), filter: BitMask(0) };

const CAST_GROUPS: InteractionGroups =
    InteractionGroups { memberships: BitMask(CHARACTER_BIT), filter: BitMask(!CHARACTER_BIT) };

/// The solid colliders of a scene: all but sensors and characters.
#[derive(Clone, Copy)]
pub struct Solids<'a> {
    /// The scene that they are in.
    pub graph: &'a Graph,
    is_character: fn(&Node) -> bool,
    nearby: Option<&'a Nearby>,
    moving: Option<&'a Moving>,
    left_out: Handle<Node>,
}

impl<'a> Solids<'a> {
    pub(crate) fn new(graph: &'a Graph, is_character: fn(&Node) -> bool) -> Self {
        Self { graph, is_character, nearby: None, moving: None, left_out: Handle::NONE }
    }

    /// The same solids, with short sweeps answered from what is known to be nearby.
    pub(crate) fn knowing(self, nearby: &'a Nearby) -> Self {
        Self { nearby: Some(nearby), ..self }
    }

    /// The same solids, with those that have just moved found where they now are.
    pub(crate) fn following(self, moving: &'a Moving) -> Self {
        Self { moving: Some(moving), ..self }
    }

    /// All but one collider.
    pub(crate) fn without(self, collider: Handle<Node>) -> Self {
        Self { left_out: collider, nearby: None, ..self }
    }

    /// Lists the solids whose bounds a capsule touches.
    pub(super) fn list_near(&self, capsule: Capsule, found: &mut Vec<Handle<Node>>) {
        found.clear();
        let found = RefCell::new(found);
        let note = |handle: Handle<Node>, collider: &Collider| {
            found.borrow_mut().extend(self.includes(collider).then_some(handle));
            false
        };
        let filter = QueryFilter { groups: Some(CAST_GROUPS), predicate: Some(&note), ..Default::default() };
        let (shape, origin) = (capsule.seen_from(capsule.center()), Frame::from(capsule.center()));
        self.graph.physics.cast_shape(self.graph, &shape, &origin, &DOWN, 1e-5, true, filter);
    }

    /// Whether a collider stops characters.
    pub fn includes(&self, collider: &Collider) -> bool {
        let groups = collider.collision_groups();
        let body = self.graph.try_get_node(collider.parent());
        !collider.is_sensor()
            && collider.handle() != self.left_out
            && groups.memberships.0 & !CHARACTER_BIT != 0
            && groups.filter.0 & CHARACTER_BIT != 0
            && body.is_ok_and(|body| !(self.is_character)(body))
    }

    /// Sweeps a capsule, and stops at once if it starts inside something.
    pub fn cast(&self, capsule: Capsule, direction: Vec3, length: f32) -> Option<Hit> {
        self.sweep(capsule, direction, length, true, 0.0)
    }

    /// Sweeps a capsule that may leave, or slide along, whatever it already touches.
    pub fn slide(&self, capsule: Capsule, direction: Vec3, length: f32) -> Option<Hit> {
        self.sweep(capsule, direction, length, false, 0.0)
    }

    /// One of the solids that a capsule is inside.
    pub fn overlap(&self, capsule: Capsule) -> Option<Hit> {
        // The engine has no overlap query, and a cast of no length never hits.
        self.cast(capsule, DOWN, 1e-5).filter(|hit| hit.depth.is_some())
    }

    /// Like [`Self::overlap`], but it also finds a cuboid that has just moved into the capsule. The
    /// engine looks for solids where they were a tick ago.
    pub fn overlap_of_body(&self, capsule: Capsule) -> Option<Hit> {
        const FARTHEST_MOVE: f32 = 0.4;
        self.overlap(capsule)
            .or_else(|| self.sweep(capsule, DOWN, 1e-5, true, FARTHEST_MOVE).filter(|hit| hit.depth.is_some()))
    }

    /// The nearest solid along a ray.
    pub fn ray(&self, origin: Vec3, direction: Vec3, length: f32) -> Option<Hit> {
        if !is_finite(origin + direction * length) {
            return None;
        }
        let mut nearest = NearestSolid {
            solids: *self,
            hit: self.sweep_moved(Capsule::sphere(origin, 0.0), direction, length, true),
        };
        let options = RayCastOptions {
            ray_origin: origin.into(),
            ray_direction: direction,
            max_len: length,
            groups: CAST_GROUPS,
            sort_results: false,
        };
        self.graph.physics.cast_ray(options, &mut nearest);
        // A triangle reports its own normal, whichever side the ray comes from.
        nearest.hit.map(|hit| Hit { normal: hit.normal * -hit.normal.dot(&direction).signum(), ..hit })
    }

    /// The nearest solid on the straight line between two points.
    pub fn between(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.ray(from, (to - from).try_normalize(1e-6)?, (to - from).norm())
    }

    /// Whether sweeps against this collider are exact, and need no ray to confirm them.
    pub(crate) fn is_exact(&self, collider: Handle<Node>) -> bool {
        let collider = self.graph.try_get_of_type::<Collider>(collider);
        collider.is_ok_and(|collider| matches!(collider.shape(), ColliderShape::Cuboid(_)))
    }

    /// With some `slack`, it looks that much further for cuboids, and for nothing else.
    fn sweep(&self, capsule: Capsule, direction: Vec3, length: f32, stop_inside: bool, slack: f32) -> Option<Hit> {
        let center = capsule.center();
        if !is_finite(center + direction * length) {
            return None;
        }
        let nearest = Cell::new(self.sweep_moved(capsule, direction, length, stop_inside));
        let keep = |hit: Hit| {
            if nearest.get().is_none_or(|best| rank(&hit) < rank(&best)) {
                nearest.set(Some(hit));
            }
        };
        if let Some(cuboids) = self.nearby.and_then(|nearby| nearby.along(capsule, direction * length)) {
            cuboids.iter().filter_map(|cuboid| cuboid.sweep(capsule, direction, length, stop_inside)).for_each(keep);
            return nearest.get();
        }
        // The engine finds every candidate and solves all of them but the cuboids.
        let leave_to_engine = |_: Handle<Node>, collider: &Collider| {
            if !self.includes(collider) {
                return false;
            }
            let Some(cuboid) = Cuboid::of(self.graph, collider) else { return slack == 0.0 };
            if let Some(hit) = cuboid.sweep(capsule, direction, length, stop_inside) {
                keep(hit);
            }
            false
        };
        // The filter's flags are one bit off in the engine, so only groups and a predicate are used.
        let filter = QueryFilter { groups: Some(CAST_GROUPS), predicate: Some(&leave_to_engine), ..Default::default() };
        let shape = capsule.shrunk(-slack).seen_from(center);
        let origin = Frame::from(center);
        let found = self.graph.physics.cast_shape(self.graph, &shape, &origin, &direction, length, stop_inside, filter);
        if let Some((collider, impact)) = found {
            let normal = Some(*impact.normal1).filter(|&normal| is_finite(normal)).unwrap_or(-direction);
            let depth = (impact.witness1.coords - center - impact.witness2.coords).dot(&normal);
            let inside = matches!(impact.status, TOIStatus::Penetrating) && depth > 1e-4;
            let point = impact.witness1.coords;
            keep(Hit { collider, distance: impact.toi, point, normal, depth: inside.then_some(depth) });
        }
        nearest.get()
    }

    fn sweep_moved(&self, capsule: Capsule, direction: Vec3, length: f32, stop_inside: bool) -> Option<Hit> {
        let reach = (capsule.ends[1] - capsule.center()).norm() + capsule.radius + length;
        let cuboids = self.moving?.near(capsule.center(), reach).filter(|cuboid| cuboid.collider != self.left_out);
        let hits = cuboids.filter_map(|cuboid| cuboid.sweep(capsule, direction, length, stop_inside));
        hits.min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }
}

/// Of several hits the nearest counts, or else the deepest.
fn rank(hit: &Hit) -> f32 {
    hit.distance - hit.depth.unwrap_or(0.0)
}

/// Where a node is now. Its own global transform is a step old if physics moves it.
pub fn world_frame(graph: &Graph, node: &Node) -> Frame {
    let local = node.local_transform().matrix();
    match graph.try_get_node(node.parent()) {
        Ok(parent) => frame_of(&(parent.global_transform() * local)),
        Err(_) => frame_of(&local),
    }
}

/// Where physics puts a collider: at its local position in its body, with all scale ignored.
pub fn collider_frame(graph: &Graph, collider: &Collider) -> Frame {
    let local = collider.local_transform();
    let body = graph.try_get_node(collider.parent()).map(|body| {
        body.try_get_script::<Mover>().and_then(|mover| mover.next).unwrap_or_else(|| world_frame(graph, body))
    });
    body.unwrap_or_default() * Frame::from_parts((**local.position()).into(), **local.rotation())
}

/// The engine offers every hit along a ray, in no order; this keeps the one that matters.
struct NearestSolid<'a> {
    solids: Solids<'a>,
    hit: Option<Hit>,
}

impl QueryResultsStorage for NearestSolid<'_> {
    fn push(&mut self, found: Intersection) -> bool {
        if self.hit.is_none_or(|best| found.toi < best.distance)
            && self.solids.graph.try_get(found.collider).is_ok_and(|collider| self.solids.includes(collider))
            && !self.solids.moving.is_some_and(|moving| moving.contains(found.collider.to_base()))
        {
            self.hit = Some(Hit {
                collider: found.collider.to_base(),
                distance: found.toi,
                point: found.position.coords,
                normal: found.normal,
                depth: (found.toi == 0.0).then_some(0.0),
            });
        }
        true
    }

    /// The engine calls this first, when it holds only the hit on a moved cuboid.
    fn clear(&mut self) {}

    fn sort_intersections_by<C: FnMut(&Intersection, &Intersection) -> Ordering>(&mut self, _: C) {}
}
