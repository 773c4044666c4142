//! Casts against everything that a character cannot pass through.

use super::{
    Bits, Blocked, KEEPS_OUT, SolidIndex,
    anchor::FARTHEST,
    blocks::{LADDER, LOOSE, SENSES},
    colliders::Moved,
};
use crate::{
    math::{DOWN, Isometry, Vec3, is_finite, place},
    sim::collision::shapes::{Capsule, CollisionShape, Hit, Sweep, keep_first},
};
use fyrox::{
    core::pool::Handle,
    scene::{collider::Collider, graph::Graph, node::Node},
};
use std::cell::{Cell, RefCell};

/// Each cast's shape, how far it got, and what it touched.
pub(crate) type CastLog = RefCell<Vec<(Capsule, Vec3, Option<Vec3>)>>;

/// The solid colliders of a scene: all but sensors and characters.
#[derive(Clone, Copy)]
pub struct Solids<'a> {
    /// The scene that they are in.
    pub graph: &'a Graph,
    /// Those that have any of these count.
    bits: Bits,
    pub(super) index: &'a SolidIndex,
    left_out: Handle<Node>,
    viewer: Option<Vec3>,
    /// Those count only if they have all of the first, and none of the second.
    marks: [Bits; 2],
    /// Colliders that are taken to have moved on.
    ahead: &'a [Moved],
    log: Option<&'a CastLog>,
}

/// What a moving solid does to a body that is in its way.
pub(crate) struct Shove {
    pub collider: Handle<Node>,
    pub normal: Vec3,
    /// How far along the normal the body must go to stay clear.
    pub depth: f32,
}

impl SolidIndex {
    /// A scene cannot be shared between threads, so these solids are in an empty one.
    pub(crate) fn without_scene<T>(&self, blocked: Blocked, work: impl FnOnce(Solids) -> T) -> T {
        thread_local!(static EMPTY: Graph = Graph::new());
        EMPTY.with(|graph| work(self.solids(graph).blocking(blocked)))
    }

    /// The solids as they were at the last update.
    pub fn solids<'a>(&'a self, graph: &'a Graph) -> Solids<'a> {
        let (bits, left_out) = (Blocked::Player.bit(), Handle::NONE);
        Solids { graph, index: self, bits, left_out, viewer: None, marks: [0; 2], ahead: &[], log: None }
    }
}

impl<'a> Solids<'a> {
    /// The same solids, with every cast written down.
    pub(crate) fn logged(self, log: &'a CastLog) -> Self {
        Self { log: Some(log), ..self }
    }

    /// Only the ladders.
    pub fn ladders(self) -> Self {
        Self { marks: [LADDER, 0], ..self }
    }

    /// All but the ladders.
    pub fn without_ladders(self) -> Self {
        Self { marks: [0, LADDER], ..self }
    }

    /// Only the loose bodies, if there are any.
    pub(crate) fn loose(self) -> Option<Self> {
        self.index.has(LOOSE).then_some(Self { marks: [LOOSE, 0], ..self })
    }

    /// In their place, the volumes that no navmesh covers, if there are any.
    pub(crate) fn kept_out(self) -> Option<Self> {
        self.index.has(KEEPS_OUT).then_some(Self { bits: KEEPS_OUT, marks: [0; 2], ..self })
    }

    /// Looks at them as they would be if a body had just moved, and nothing else had.
    pub(crate) fn after<T>(self, body: &Node, motion: Isometry, look: impl FnOnce(Solids) -> T) -> T {
        let moved = self.index.of_body(body).map(|(_, shapes, _)| Moved { shapes: shapes.clone(), motion });
        look(Solids { ahead: &Vec::from_iter(moved), ..self })
    }

    /// The height of the lowest point of the level, sensors included and loose bodies left out.
    pub fn bottom(&self) -> Option<f32> {
        self.index.bottom()
    }

    /// The solids that are in the way of something else.
    pub fn blocking(self, blocked: Blocked) -> Self {
        Self { bits: blocked.bit(), ..self }
    }

    /// All but one collider.
    pub fn without(self, collider: Handle<Node>) -> Self {
        Self { left_out: collider, ..self }
    }

    /// Whether a collider has moved since it was added, or is of a body that can.
    pub(crate) fn has_ever_moved(&self, collider: Handle<Node>) -> bool {
        self.index.has_ever_moved(collider)
    }

    /// Whether [`Self::without`] has been used.
    pub fn leaves_one_out(&self) -> bool {
        self.left_out.is_some()
    }

    /// The same solids, for someone at an open place. A mesh is only a skin, and which side of it is
    /// inside depends on who asks: a cast that starts in one that the viewer is outside then stops at once.
    pub fn seen_from(self, viewer: Vec3) -> Self {
        Self { viewer: Some(viewer), ..self }
    }

    /// The same solids, for casts that are known to start in the open.
    pub(crate) fn in_the_open(self) -> Self {
        Self { viewer: None, ..self }
    }

    /// Whether a collider stops characters.
    pub fn includes(&self, collider: &Collider) -> bool {
        collider.handle() != self.left_out && self.index.blocks(self.graph, collider) & self.bit() != 0
    }

    /// Sweeps a capsule, and stops at once if it starts inside something.
    pub fn cast(&self, capsule: Capsule, direction: Vec3, length: f32) -> Option<Hit> {
        self.sweep(Sweep { capsule, direction, length, stop_inside: true })
    }

    /// Sweeps a capsule that may leave, or slide along, whatever it already touches.
    pub fn slide(&self, capsule: Capsule, direction: Vec3, length: f32) -> Option<Hit> {
        self.sweep(Sweep { capsule, direction, length, stop_inside: false })
    }

    /// Slides a capsule by an offset, among the solids that have not just moved.
    pub(crate) fn slide_among_still(&self, capsule: Capsule, offset: Vec3) -> Option<Hit> {
        let length = Some(offset.norm()).filter(|length| (1e-4..FARTHEST).contains(length))?;
        self.sweep_without(
            &self.index.moved,
            &Sweep { capsule, direction: offset / length, length, stop_inside: false },
        )
    }

    /// The solid that a capsule is deepest inside.
    pub fn overlap(&self, capsule: Capsule) -> Option<Hit> {
        self.cast(capsule, DOWN, 0.0).filter(|hit| hit.depth.is_some())
    }

    /// The nearest solid along a ray.
    pub fn ray(&self, origin: Vec3, direction: Vec3, length: f32) -> Option<Hit> {
        self.cast(Capsule::sphere(origin, 0.0), direction, length)
    }

    /// The nearest solid on the straight line between two points.
    pub fn between(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.ray(from, (to - from).try_normalize(1e-6)?, (to - from).norm())
    }

    /// What has just run into a body, which was itself carried by `carried` meanwhile. Each solid is
    /// met in its own frame, so that no speed takes it through.
    pub(crate) fn shoves(&self, body: Capsule, carried: Vec3) -> impl Iterator<Item = Shove> {
        let is_foreseen = !self.ahead.is_empty();
        (if is_foreseen { self.ahead } else { &self.index.moved }).iter().filter_map(move |moved| {
            let path = body.center() - place(&moved.motion, body.center() - carried);
            let length = Some(path.norm()).filter(|length| (1e-4..FARTHEST).contains(length))?;
            let sweep = Sweep { capsule: body.moved(-path), direction: path / length, length, stop_inside: false };
            let hit = if is_foreseen { self.sweep_ahead(moved, &sweep) } else { self.sweep_shapes(moved, &sweep) }?;
            let depth = -path.dot(&hit.normal) * (1.0 - hit.distance / length);
            Some(Shove { collider: hit.collider, normal: hit.normal, depth })
        })
    }

    /// The sensor colliders that a capsule touches.
    pub fn sensors_at(&self, capsule: Capsule) -> Vec<Handle<Node>> {
        let mut sensors = Vec::new();
        self.add_sensors(capsule, Vec3::zeros(), &mut sensors);
        sensors
    }

    /// Adds the sensors that a capsule touches on its way by `offset`, and which are not in the list yet.
    pub(crate) fn add_sensors(&self, capsule: Capsule, offset: Vec3, sensors: &mut Vec<Handle<Node>>) {
        let direction = offset.try_normalize(1e-6).unwrap_or(DOWN);
        let sweep = Sweep { capsule, direction, length: offset.norm(), stop_inside: true };
        self.index.along(&sweep.corridor(), &Cell::new(sweep.length), |shape| {
            let outside = shape.bounds.0 + 2.0 * shape.bounds.1;
            if shape.blocks & SENSES != 0
                && !sensors.contains(&shape.collider)
                && shape.sweep(&sweep, Some(outside)).is_some()
            {
                sensors.push(shape.collider);
            }
        });
    }

    pub(super) fn bit(&self) -> Bits {
        self.bits
    }

    fn counts(&self, shape: &CollisionShape) -> bool {
        let [all, none] = self.marks;
        shape.blocks & self.bits != 0 && shape.blocks & (all | none) == all && shape.collider != self.left_out
    }

    fn sweep_shapes(&self, moved: &Moved, sweep: &Sweep) -> Option<Hit> {
        let (corridor, mut first) = (sweep.corridor(), None);
        let shapes = moved.shapes.iter().filter(|shape| self.counts(shape));
        for shape in shapes.filter(|shape| corridor.meets(shape.bounds.0, shape.bounds.1, sweep.length)) {
            keep_first(&mut first, shape.sweep(sweep, None));
        }
        first
    }

    /// The shapes have yet to make their motion, so the sweep is taken back by it.
    fn sweep_ahead(&self, moved: &Moved, sweep: &Sweep) -> Option<Hit> {
        let (motion, back) = (&moved.motion, moved.motion.inverse());
        let capsule = Capsule { ends: sweep.capsule.ends.map(|end| place(&back, end)), ..sweep.capsule };
        let hit = self.sweep_shapes(moved, &Sweep { capsule, direction: back * sweep.direction, ..*sweep })?;
        Some(Hit { point: place(motion, hit.point), normal: motion * hit.normal, ..hit })
    }

    fn sweep_without(&self, gone: &[Moved], sweep: &Sweep) -> Option<Hit> {
        let (mut first, length) = (None, Cell::new(sweep.length));
        self.index.along(&sweep.corridor(), &length, |shape| {
            let has_gone = |moved: &Moved| moved.shapes.first().is_some_and(|own| own.collider == shape.collider);
            if self.counts(shape) && !gone.iter().any(has_gone) {
                keep_first(&mut first, shape.sweep(sweep, self.viewer));
                length.set(first.map_or(sweep.length, |hit| hit.distance));
            }
        });
        first
    }

    fn sweep(&self, sweep: Sweep) -> Option<Hit> {
        if !is_finite(sweep.capsule.center() + sweep.direction * sweep.length) {
            return None;
        }
        let mut first = self.sweep_without(self.ahead, &sweep);
        let length = first.map_or(sweep.length, |hit| hit.distance);
        self.ahead.iter().for_each(|moved| keep_first(&mut first, self.sweep_ahead(moved, &sweep)));
        if let Some(log) = self.log {
            log.borrow_mut().push((sweep.capsule, sweep.direction * length, first.map(|hit| hit.point)));
        }
        first
    }
}
