//! Brings a navmesh up to date with a level, on all cores. A whole bake is an update of nothing.

use super::{Navmesh, navmesh::Terms};
use crate::sim::{
    collision::StillLevel,
    navigation::{
        bake::{BakeError, Change, Drawing, Effort, Size, Tile, TileKey, keys_of_ground},
        links::{AgentProfile, LinkGenerator, LinkLimits, Markers},
        mesh::Surface,
    },
};
use fyrox::{core::parking_lot::Mutex, fxhash::FxHashMap};
use rayon::prelude::*;
use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

/// The share of the progress that the ground takes.
const GROUND_SHARE: f32 = 0.3;

/// It is told the share that is done, and cancels by returning false.
pub type OnProgress<'a> = &'a (dyn Fn(f32) -> bool + Sync);

/// All that a navmesh is made from.
#[derive(Clone, Debug)]
pub struct Sources {
    pub(crate) level: Arc<StillLevel>,
    pub(crate) drawing: Option<Arc<Drawing>>,
    pub(crate) size: Size,
    pub(crate) limits: LinkLimits,
    pub(crate) markers: Markers,
    pub(crate) profile: AgentProfile,
}

impl Sources {
    /// Whom they are for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Bakes a whole navmesh.
    pub fn bake(self, progress: OnProgress) -> Result<Navmesh, BakeError> {
        let error = if self.level.is_empty() { BakeError::NoGeometry } else { BakeError::NothingWalkable };
        let empty = self.empty();
        self.update(&empty, None, &Effort::default(), progress)?
            .filter(|navmesh| navmesh.surface.count() > 0)
            .ok_or(error)
    }

    pub(super) fn empty(&self) -> Navmesh {
        Navmesh::new(Surface::default(), self.terms())
    }

    pub(super) fn terms(&self) -> Terms {
        let (abilities, markers) = (self.profile.abilities.clone(), self.markers.clone());
        Terms { size: self.size, limits: self.limits, abilities, markers }
    }

    /// None if it is up to date. `seen` is the level that it was made from, if that is known, and only saves looking.
    pub(super) fn update(
        self,
        old: &Navmesh,
        seen: Option<&StillLevel>,
        effort: &Effort,
        progress: OnProgress,
    ) -> Result<Option<Navmesh>, BakeError> {
        let (keys, mut terms) = (self.keys_to_look_at(&old.surface, seen)?, self.terms());
        let Self { level, drawing, size, limits, profile, .. } = self;
        let rebuilt = in_parallel(&keys, [0.0, GROUND_SHARE], progress, |&key| {
            let (empty, before) = (Tile::empty(key), old.surface.tile(key));
            level.with_solids(size.blocked(), |solids| {
                before.unwrap_or(&empty).rebuilt(solids, &size, drawing.as_deref(), effort)
            })
        })?;
        let (tiles, changes): (Vec<_>, Vec<_>) = rebuilt.into_iter().unzip();
        let are_links_good = old.terms.limits == limits && old.terms.abilities.covers(&terms.abilities);
        if tiles.is_empty() && are_links_good {
            terms.abilities = old.terms.abilities.clone();
            return Ok((terms != old.terms).then(|| Navmesh::new(old.surface.clone(), terms)));
        }
        let mut surface = old.surface.with(tiles, size.height);
        // The graph of polygons and the list of links are made anew for the whole level.
        effort.add(surface.count(), Effort::KEPT_TRIANGLE);
        let stale = stale_links(
            &surface,
            are_links_good.then(|| changes.concat()),
            limits.reach(&size).max(profile.moves.link_reach()),
        );
        // Moves need not be `Sync`, so each tile gets a copy.
        let profile = Mutex::new(profile);
        let found = in_parallel(&stale, [GROUND_SHARE, 1.0], progress, |(slot, changes)| {
            let links = level.with_solids(size.blocked(), |solids| {
                LinkGenerator { surface: &surface, solids, size, limits, changes: changes.as_deref(), effort }
                    .links(*slot, &profile)
            });
            (links != surface.linked_tiles[*slot as usize].tile.links).then_some((*slot, links))
        })?;
        for (slot, links) in found {
            Arc::make_mut(&mut surface.linked_tiles[slot as usize]).tile.links = links;
        }
        Ok(Some(Navmesh::new(surface, terms)))
    }

    fn keys_to_look_at(&self, surface: &Surface, seen: Option<&StillLevel>) -> Result<Vec<TileKey>, BakeError> {
        let mut keys = match &self.drawing {
            Some(drawing) => drawing.keys().filter(|_| seen.is_none()).collect(),
            None => keys_of_ground(self.level.triangles_added_since(seen, self.size.blocked()), &self.size)?,
        };
        let margin = self.size.margin();
        match seen {
            None => keys.extend(surface.tiles().map(|tile| tile.key)),
            Some(seen) => {
                let changed = self.level.bounds_changed_since(seen);
                let slots = changed
                    .flat_map(|[low, high]| surface.slots_over([low.add_scalar(-margin), high.add_scalar(margin)]));
                keys.extend(slots.map(|slot| surface.linked_tiles[slot as usize].tile.key));
            }
        }
        let mut keys = Vec::from_iter(keys);
        keys.sort_unstable();
        Ok(keys)
    }
}

/// The tiles whose links must be found again, each with the changes near it, or none for all its links.
fn stale_links(surface: &Surface, changes: Option<Vec<Change>>, reach: f32) -> Vec<(u32, Option<Vec<Change>>)> {
    let Some(changes) = changes else {
        return (0..surface.linked_tiles.len() as u32).map(|slot| (slot, None)).collect();
    };
    let mut near = FxHashMap::<u32, Vec<Change>>::default();
    for [low, high] in changes {
        let wider = [low.add_scalar(-reach), high.add_scalar(reach)];
        surface.slots_over(wider).for_each(|slot| near.entry(slot).or_default().push([low, high]));
    }
    near.into_iter().map(|(slot, changes)| (slot, Some(changes))).collect()
}

/// The results are in the order of the items, however the threads share them out.
fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    [from, to]: [f32; 2],
    progress: OnProgress,
    work: impl Fn(&T) -> Option<R> + Sync,
) -> Result<Vec<R>, BakeError> {
    let done = AtomicUsize::new(0);
    let results = items.par_iter().with_max_len(16).map(|item| {
        let share = done.fetch_add(1, Ordering::Relaxed) as f32 / items.len() as f32;
        if progress(from + (to - from) * share) { Ok(work(item)) } else { Err(BakeError::Cancelled) }
    });
    results.filter_map(Result::transpose).collect()
}
