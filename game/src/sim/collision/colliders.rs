//! The table of a level's colliders.
//!
//! The engine's own list cannot serve. It has a body in the wrong place if that is turned half round,
//! mirrored or under a scaled parent, and it learns of a new or moved one a tick or two late.

use super::{Bits, ColliderData, KEEPS_OUT, LOOSE, PlacedArea, SENSES, collider::PlacedCollider};
use crate::{
    math::{Isometry, Vec3},
    sim::{
        Id,
        collision::shapes::{BoxTree, CollisionShape, Corridor, is_over},
    },
};
use std::{cell::Cell, sync::Arc};

/// A move further than this many metres at once is a teleport, which takes no passengers and pushes nobody.
pub(super) const FARTHEST: f32 = 10.0;
/// The same for a static body.
const FARTHEST_STATIC: f32 = 1.0;

/// Every collider of a level, but for those of characters. A copy shares all that neither has changed since.
#[derive(Clone, Debug, Default)]
pub(crate) struct Colliders {
    /// What has never moved, and the rest.
    layers: [Arc<ColliderLayer>; 2],
    /// It is a copy that nothing will ever change.
    pub(super) is_frozen: bool,
    /// Those that have been driven somewhere in this step.
    pub(super) moved: Vec<Moved>,
    /// See [`Motion`](super::Motion).
    pub(super) engine_paces: Option<[f32; 2]>,
}

#[derive(Clone, Debug)]
pub(crate) enum ColliderEdit {
    /// It is new, or the engine has changed or moved it.
    Put(Arc<ColliderData>),
    Remove(Id),
    /// It goes there, and pushes whoever is in the way.
    Drive(Id, Isometry),
    /// It is there, as if it always had been.
    Place(Id, Isometry),
    KeepOut(Id, bool),
}

#[derive(Clone, Debug)]
pub(super) struct Moved {
    pub shapes: Arc<[CollisionShape]>,
    /// Takes a point from where the collider was to where it is.
    pub motion: Isometry,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ColliderLayer {
    /// In the order of their ids.
    pub colliders: Vec<PlacedCollider>,
    /// It is built anew when any of them changes.
    tree: Arc<ShapeTree>,
}

#[derive(Debug, Default)]
struct ShapeTree {
    shapes: Vec<CollisionShape>,
    bounds: BoxTree,
    /// Every bit that any of its shapes has.
    kinds: Bits,
    /// The height of the lowest of its shapes that is not loose.
    bottom: Option<f32>,
    /// The places of the colliders that have a Keep Out script.
    switchable: Vec<usize>,
    areas: Vec<PlacedArea>,
}

impl ColliderEdit {
    /// The collider that it is about.
    pub fn id(&self) -> Id {
        match *self {
            Self::Put(ref data) => data.id,
            Self::Remove(id) | Self::Drive(id, _) | Self::Place(id, _) | Self::KeepOut(id, _) => id,
        }
    }
}

impl Colliders {
    /// A level in which nothing moves. The further colliders are in the order of their ids.
    pub(super) fn of_still(still: Arc<ColliderLayer>, further: Vec<PlacedCollider>) -> Self {
        let colliders = Vec::from_iter(further.into_iter().map(|own| PlacedCollider { can_move: false, ..own }));
        let layer = ColliderLayer { tree: ShapeTree::of(&colliders).into(), colliders };
        Self { layers: [still, layer.into()], is_frozen: true, ..Self::default() }
    }

    pub fn get(&self, id: Id) -> Option<&PlacedCollider> {
        let (layer, place) = self.find(id)?;
        Some(&self.layers[layer].colliders[place]).filter(|collider| collider.id() == id)
    }

    /// Those that have never moved. The list is shared for as long as none of them changes.
    pub(super) fn still(&self) -> &Arc<ColliderLayer> {
        &self.layers[0]
    }

    /// Those that have moved, or can.
    pub fn movable(&self) -> &[PlacedCollider] {
        &self.layers[1].colliders
    }

    pub(super) fn areas(&self) -> impl Iterator<Item = &PlacedArea> {
        self.layers.iter().flat_map(|layer| &layer.tree.areas)
    }

    /// Those that have a Keep Out script.
    pub fn switchable(&self) -> impl Iterator<Item = &PlacedCollider> {
        self.layers.iter().flat_map(|layer| layer.tree.switchable.iter().map(|&place| &layer.colliders[place]))
    }

    /// Forgets the last step's motions.
    pub fn begin_step(&mut self, engine_paces: Option<[f32; 2]>) {
        self.moved.clear();
        self.engine_paces = engine_paces;
    }

    pub fn edit<'a>(&mut self, edits: impl IntoIterator<Item = &'a ColliderEdit>) {
        let mut is_stale = [false; 2];
        for edit in edits {
            let (id, after) = (edit.id(), self.edited(edit));
            if after.is_some() || self.get(id).is_some() {
                self.replace(id, after, &mut is_stale);
            }
        }
        for (layer, _) in self.layers.iter_mut().zip(is_stale).filter(|(_, is_stale)| *is_stale) {
            let layer = Arc::make_mut(layer);
            layer.tree = ShapeTree::of(&layer.colliders).into();
        }
    }

    /// Where a collider would set out from, if putting this in its place is a drive and not a teleport.
    pub fn start_of_drive(&self, data: &ColliderData) -> Option<Isometry> {
        let before = self.get(data.id)?.pose;
        let farthest = if data.traits.is_static { FARTHEST_STATIC } else { FARTHEST };
        let is_near = (data.pose.translation.vector - before.translation.vector).norm() <= farthest;
        let is_driven = data.traits.bits & LOOSE == 0 && data.traits.platform.is_none();
        (before != data.pose && is_near && is_driven).then_some(before)
    }

    pub fn has_sensors(&self) -> bool {
        self.has(SENSES)
    }

    pub(super) fn has(&self, bits: Bits) -> bool {
        self.trees().any(|tree| tree.kinds & bits != 0)
    }

    pub(super) fn bottom(&self) -> Option<f32> {
        self.trees().filter_map(|tree| tree.bottom).reduce(f32::min)
    }

    /// The shapes whose bounds are over or under a rectangle, in the order of their colliders.
    pub(super) fn shapes_over(&self, bounds: [Vec3; 2]) -> Vec<&CollisionShape> {
        let is_met = |[low, high]: [Vec3; 2]| is_over(((low + high) / 2.0, (high - low) / 2.0), bounds);
        let found =
            self.trees().flat_map(|tree| tree.bounds.matching(is_met).into_iter().map(|index| &tree.shapes[index]));
        let mut found = Vec::from_iter(found);
        found.sort_by_key(|shape| shape.collider.index());
        found
    }

    /// The shapes that a sweep may meet. It may be cut short on the way.
    #[inline]
    pub(super) fn along(&self, corridor: &Corridor, length: &Cell<f32>, mut meet: impl FnMut(&CollisionShape)) {
        for tree in self.trees() {
            tree.bounds.along(corridor, length, &mut |index| meet(&tree.shapes[index]));
        }
    }

    fn trees(&self) -> impl Iterator<Item = &ShapeTree> {
        self.layers.iter().map(|layer| &*layer.tree).filter(|tree| !tree.shapes.is_empty())
    }

    /// The layer and the place of the collider that has an id's index.
    fn find(&self, id: Id) -> Option<(usize, usize)> {
        (0..2).find_map(|layer| Some((layer, self.layers[layer].search(id).ok()?)))
    }

    /// What becomes of the collider that an edit is about. A drive is noted.
    fn edited(&mut self, edit: &ColliderEdit) -> Option<PlacedCollider> {
        let at =
            |own: &PlacedCollider, pose: Isometry| PlacedCollider { pose, ..own.moved(pose * own.data.pose.inverse()) };
        let (after, start) = match *edit {
            ColliderEdit::Put(ref data) => {
                let mut after = PlacedCollider::new(data.clone());
                after.can_move |= self.get(data.id).is_some_and(|before| before.can_move || before.pose != data.pose);
                (Some(after), self.start_of_drive(data))
            }
            ColliderEdit::Remove(_) => (None, None),
            ColliderEdit::Drive(id, pose) => (self.get(id).map(|own| at(own, pose)), self.get(id).map(|own| own.pose)),
            ColliderEdit::Place(id, pose) => (self.get(id).map(|own| at(own, pose)), None),
            ColliderEdit::KeepOut(id, is_on) => {
                let bit = if is_on { KEEPS_OUT } else { 0 };
                (self.get(id).map(|own| own.with_bits(own.bits & !KEEPS_OUT | bit)), None)
            }
        };
        if let Some((after, start)) = after.as_ref().zip(start) {
            self.moved.push(Moved { shapes: after.shapes.clone(), motion: after.pose * start.inverse() });
        }
        after
    }

    fn replace(&mut self, id: Id, collider: Option<PlacedCollider>, is_stale: &mut [bool; 2]) {
        let wanted = collider.as_ref().map(|collider| usize::from(collider.can_move));
        if let Some((layer, place)) = self.find(id).filter(|(layer, _)| Some(*layer) != wanted) {
            Arc::make_mut(&mut self.layers[layer]).colliders.remove(place);
            is_stale[layer] = true;
        }
        let Some((collider, layer)) = collider.zip(wanted) else { return };
        is_stale[layer] = true;
        let layer = Arc::make_mut(&mut self.layers[layer]);
        match layer.search(id) {
            Ok(place) => layer.colliders[place] = collider,
            Err(place) => layer.colliders.insert(place, collider),
        }
    }
}

impl ColliderLayer {
    fn search(&self, id: Id) -> Result<usize, usize> {
        self.colliders.binary_search_by_key(&id.index(), |collider| collider.id().index())
    }
}

impl ShapeTree {
    fn of(colliders: &[PlacedCollider]) -> Self {
        let shapes = Vec::from_iter(colliders.iter().flat_map(|collider| collider.shapes.iter().cloned()));
        let bounds = BoxTree::of(
            shapes.iter().map(|CollisionShape { bounds: (center, half), .. }| [center - half, center + half]),
        );
        let kinds = shapes.iter().fold(0, |kinds, shape| kinds | shape.blocks);
        let firm = shapes.iter().filter(|shape| shape.blocks & LOOSE == 0);
        let bottom = firm.map(|shape| shape.bounds.0.y - shape.bounds.1.y).reduce(f32::min);
        let switchable = (0..colliders.len()).filter(|&place| colliders[place].data.traits.has_keep_out).collect();
        let area = |own: &PlacedCollider| PlacedArea::new(own.data.traits.area.clone()?, own.pose, &own.shapes);
        Self { switchable, areas: colliders.iter().filter_map(area).collect(), bounds, shapes, kinds, bottom }
    }
}

impl Moved {
    pub fn is_of(&self, collider: Id) -> bool {
        self.shapes.first().is_some_and(|shape| shape.collider == collider)
    }
}
