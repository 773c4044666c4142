//! Casts against everything that a character cannot pass through.

use super::{
    Bits, Blocked, ColliderData, Colliders, KEEPS_OUT, LADDER, LOOSE, NodeName, PlacedArea, SENSES,
    collider::PlacedCollider,
    colliders::{FARTHEST, Moved},
};
use crate::{
    math::{DOWN, Isometry, Vec3, is_finite, place, wide},
    sim::{
        Id,
        collision::shapes::{Capsule, CollisionShape, Corridor, Hit, Sweep, keep_first},
    },
};
use fyrox::core::parking_lot::Mutex;
use parry3d::shape::SharedShape;
use std::cell::Cell;

/// Each cast's shape, how far it got, and what it touched.
pub(crate) type CastLog = Mutex<Vec<(Capsule, Vec3, Option<Vec3>)>>;

/// The solid colliders of a scene: all but sensors and characters.
#[derive(Clone, Copy)]
pub struct Solids<'a> {
    /// Those that have any of these count.
    bits: Bits,
    pub(super) colliders: &'a Colliders,
    left_out: Id,
    viewer: Option<Vec3>,
    /// Those count only if they have all of the first, and none of the second.
    marks: [Bits; 2],
    /// Colliders that are taken to have moved on.
    ahead: &'a [Moved],
    log: Option<&'a CastLog>,
}

/// What a moving solid does to a body that is in its way.
pub(crate) struct Shove {
    pub collider: Id,
    pub normal: Vec3,
    /// How far along the normal the body must go to stay clear.
    pub depth: f32,
    /// Whether it goes more up than along.
    pub is_rising: bool,
}

impl Colliders {
    pub fn solids(&self) -> Solids<'_> {
        let (bits, left_out) = (Blocked::Player.bit(), Id::NONE);
        Solids { colliders: self, bits, left_out, viewer: None, marks: [0; 2], ahead: &[], log: None }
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

    /// All but the loose bodies.
    pub(crate) fn without_loose(self) -> Self {
        Self { marks: [0, LOOSE], ..self }
    }

    /// Only the loose bodies, if there are any.
    pub(crate) fn loose(self) -> Option<Self> {
        self.colliders.has(LOOSE).then_some(Self { marks: [LOOSE, 0], ..self })
    }

    /// In their place, the volumes that no navmesh covers, if there are any.
    pub(crate) fn kept_out(self) -> Option<Self> {
        self.colliders.has(KEEPS_OUT).then_some(Self { bits: KEEPS_OUT, marks: [0; 2], ..self })
    }

    /// Looks at them as they would be if some colliders had just made a motion, and nothing else had.
    pub(crate) fn after<T>(
        self,
        moves: impl Fn(&ColliderData) -> bool,
        motion: Isometry,
        look: impl FnOnce(Solids) -> T,
    ) -> T {
        let movers = self.colliders.movable().iter().filter(|collider| moves(&collider.data));
        let moved = movers.map(|collider| Moved { shapes: collider.shapes.clone(), motion });
        look(Solids { ahead: &Vec::from_iter(moved), ..self })
    }

    pub(crate) fn collider(&self, collider: Id) -> Option<&'a PlacedCollider> {
        self.colliders.get(collider)
    }

    /// The Nav Areas that are for one of some kind or team.
    pub(crate) fn areas(&self, names: [&'a str; 2]) -> impl Iterator<Item = &'a PlacedArea> + use<'a> {
        self.colliders.areas().filter(move |area| area.is_for(names))
    }

    /// What a collider is made of, if it has a [`SurfaceKind`](crate::SurfaceKind) script.
    pub fn surface_of(&self, collider: Id) -> Option<&'a str> {
        self.collider(collider)?.data.traits.surface.as_deref()
    }

    /// The solid colliders of a body that can move.
    pub(crate) fn of_body(&self, body: Id) -> impl Iterator<Item = &'a PlacedCollider> + Clone + use<'a> {
        self.colliders.movable().iter().filter(move |own| own.data.body == body && own.bits & SENSES == 0)
    }

    /// Where a collider is, unless it is gone.
    pub fn pose_of(&self, collider: Id) -> Option<Isometry> {
        let pose = self.collider(collider)?.pose;
        Some(self.ahead.iter().find(|moved| moved.is_of(collider)).map_or(pose, |moved| moved.motion * pose))
    }

    /// A collider's rigid body, which is what a designer calls the obstacle.
    pub fn name_of(&self, collider: Id) -> NodeName {
        self.collider(collider).map(|own| NodeName::new(&own.data.name, own.data.body)).unwrap_or_default()
    }

    /// The node whose No Vault script forbids vaulting a collider, mantling it or hanging from it, if one does.
    pub fn no_vault(&self, collider: Id) -> Option<&'a NodeName> {
        self.collider(collider)?.data.traits.no_vault.as_ref()
    }

    /// The height of the lowest point of the level, sensors included and loose bodies left out.
    pub fn bottom(&self) -> Option<f32> {
        self.colliders.bottom()
    }

    /// The solids that are in the way of something else.
    pub fn blocking(self, blocked: Blocked) -> Self {
        Self { bits: blocked.bit(), ..self }
    }

    /// All but one collider.
    pub fn without(self, collider: Id) -> Self {
        Self { left_out: collider, ..self }
    }

    /// Whether a collider has moved since it was added, or is of a body that can.
    pub(crate) fn has_ever_moved(&self, collider: Id) -> bool {
        self.collider(collider).is_some_and(|own| own.can_move)
    }

    /// Whether any has.
    pub(crate) fn has_movable(&self) -> bool {
        !self.colliders.movable().is_empty()
    }

    /// Whether nothing will ever change, as in a bake.
    pub(crate) fn is_frozen(&self) -> bool {
        self.colliders.is_frozen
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
    pub fn includes(&self, collider: Id) -> bool {
        collider != self.left_out && self.collider(collider).is_some_and(|own| own.bits & self.bits != 0)
    }

    /// Sweeps a capsule, and stops at once if it starts inside something.
    pub fn cast(&self, capsule: Capsule, direction: Vec3, length: f32) -> Option<Hit> {
        self.sweep(Sweep { capsule, direction, length, stop_inside: true })
    }

    /// Sweeps a capsule that may leave, or slide along, whatever it already touches.
    pub fn slide(&self, capsule: Capsule, direction: Vec3, length: f32) -> Option<Hit> {
        self.sweep(Sweep { capsule, direction, length, stop_inside: false })
    }

    /// Slides a capsule at one movable body alone.
    pub(crate) fn slide_at_body(&self, body: Id, capsule: Capsule, direction: Vec3, length: f32) -> Option<Hit> {
        let (sweep, mut first) = (Sweep { capsule, direction, length, stop_inside: false }, None);
        for shape in self.of_body(body).flat_map(|own| own.shapes.iter()).filter(|shape| self.counts(shape)) {
            keep_first(&mut first, shape.sweep(&sweep, None));
        }
        first
    }

    /// Slides a capsule by an offset, among the solids that have not just moved.
    pub(crate) fn slide_among_still(&self, capsule: Capsule, offset: Vec3) -> Option<Hit> {
        let length = Some(offset.norm()).filter(|length| (1e-4..FARTHEST).contains(length))?;
        self.sweep_without(self.movers(), &Sweep { capsule, direction: offset / length, length, stop_inside: false })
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
        self.movers().iter().filter_map(move |moved| {
            let path = body.center() - place(&moved.motion, body.center() - carried);
            let length = Some(path.norm()).filter(|length| (1e-4..FARTHEST).contains(length))?;
            let sweep = Sweep { capsule: body.moved(-path), direction: path / length, length, stop_inside: false };
            let hit = if is_foreseen { self.sweep_ahead(moved, &sweep) } else { self.sweep_shapes(moved, &sweep) }?;
            let depth = -path.dot(&hit.normal) * (1.0 - hit.distance / length);
            Some(Shove { collider: hit.collider, normal: hit.normal, depth, is_rising: -path.y > 0.7 * length })
        })
    }

    /// Whether a box, by its centre and half size, is within reach of anything that has just moved.
    pub(super) fn is_near_a_mover(&self, (center, half_size): (Vec3, Vec3)) -> bool {
        self.movers().iter().any(|moved| {
            let reach = half_size.add_scalar((place(&moved.motion, center) - center).norm() + 0.05);
            moved.shapes.iter().any(|shape| ((shape.bounds.0 - center).abs() - shape.bounds.1 - reach).max() < 0.0)
        })
    }

    /// What is [within a box](CollisionShape::clipped) of each, with its collider.
    pub(crate) fn clipped(&self, (center, half_size): (Vec3, Vec3)) -> Vec<(Id, Isometry, SharedShape)> {
        let (corridor, mut found) = (Corridor::new(wide(center), wide(half_size), wide(DOWN)), Vec::new());
        self.colliders.along(&corridor, &Cell::new(0.0), |shape| {
            let part = self.counts(shape).then(|| shape.clipped((center, half_size))).flatten();
            found.extend(part.map(|(frame, part)| (shape.collider, frame, part)));
        });
        // Their order in the trees depends on the order in which they were edited.
        found.sort_by_key(|(collider, ..)| collider.index());
        found
    }

    /// The sensor colliders that a capsule touches.
    pub fn sensors_at(&self, capsule: Capsule) -> Vec<Id> {
        let mut sensors = Vec::new();
        self.add_sensors(capsule, Vec3::zeros(), &mut sensors);
        sensors
    }

    /// Adds the sensors that a capsule touches on its way by `offset`, and which are not in the list yet.
    pub(crate) fn add_sensors(&self, capsule: Capsule, offset: Vec3, sensors: &mut Vec<Id>) {
        let direction = offset.try_normalize(1e-6).unwrap_or(DOWN);
        let sweep = Sweep { capsule, direction, length: offset.norm(), stop_inside: true };
        self.colliders.along(&sweep.corridor(), &Cell::new(sweep.length), |shape| {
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

    fn movers(&self) -> &'a [Moved] {
        if self.ahead.is_empty() { &self.colliders.moved } else { self.ahead }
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
        self.colliders.along(&sweep.corridor(), &length, |shape| {
            if self.counts(shape) && !gone.iter().any(|moved| moved.is_of(shape.collider)) {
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
            log.lock().push((sweep.capsule, sweep.direction * length, first.map(|hit| hit.point)));
        }
        first
    }
}
