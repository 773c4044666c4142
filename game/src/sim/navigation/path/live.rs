//! A navmesh that follows its level, by updates that are worked out on other threads.

use super::{Navmesh, SavedNavmesh, Sources, navmesh::Terms};
use crate::sim::{
    collision::StillLevel,
    navigation::bake::{BakeError, Drawing, Effort},
};
use crate::workers::on_its_own_pool;
use serde::{Deserialize, Serialize};
use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU32, Ordering},
    },
    time::Duration,
};

/// A navmesh that follows its level. Dropping it cancels its update.
#[derive(Clone, Debug)]
pub struct LiveNavmesh {
    now: Arc<Navmesh>,
    /// What it was at first. A snapshot holds only what differs from that.
    base: Arc<Navmesh>,
    next: Option<Arc<Update>>,
    /// What the last update was begun with.
    seen: Option<(Arc<StillLevel>, Option<Arc<Drawing>>, Terms)>,
    has_failed: bool,
    revision: u32,
    /// The effort that the update under way has had time for.
    allowance: u64,
    /// Its first update has yet to land, so it is of no use.
    pub(crate) is_pending: bool,
}

#[derive(Debug, Default)]
struct Update {
    /// The bits of the share that is done.
    progress: AtomicU32,
    effort: Arc<Effort>,
    /// No navmesh means no change.
    result: OnceLock<Result<Option<Arc<Navmesh>>, BakeError>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedLiveNavmesh {
    pub now: SavedNavmesh,
    next: Option<SavedNavmesh>,
    revision: u32,
    /// The effort of the update under way, and what it has had time for.
    #[serde(default)]
    effort: [u64; 2],
    #[serde(default)]
    pub is_pending: bool,
}

impl SavedLiveNavmesh {
    /// One whose first update has found nothing, or has failed, is as well begun again.
    pub fn is_of_use(&self) -> bool {
        !self.is_pending || self.next.is_some()
    }
}

impl LiveNavmesh {
    /// Begins its first update. What was stored in the scene is only a head start, and may be for a level that has since changed.
    pub(crate) fn start(sources: Sources, stored: &[SavedNavmesh]) -> Self {
        let stored = stored.iter().find(|navmesh| navmesh.size() == sources.size);
        let mut live = Self::of(stored.map_or_else(|| sources.empty(), |stored| stored.load(None)));
        live.begin(sources);
        Self { is_pending: true, ..live }
    }

    fn of(navmesh: Navmesh) -> Self {
        let now = Arc::new(navmesh);
        Self {
            base: now.clone(),
            now,
            next: None,
            seen: None,
            has_failed: false,
            revision: 0,
            allowance: 0,
            is_pending: false,
        }
    }

    /// The navmesh as of the last update that has landed.
    pub fn navmesh(&self) -> &Arc<Navmesh> {
        &self.now
    }

    /// It goes up whenever the navmesh changes.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Begins an update, unless one is under way or the last was for the same.
    pub fn begin(&mut self, sources: Sources) {
        let (level, drawing, terms) = (sources.level.clone(), sources.drawing.clone(), sources.terms());
        let seen =
            self.seen.as_ref().filter(|(_, own, _)| own.as_ref().map(Arc::as_ptr) == drawing.as_ref().map(Arc::as_ptr));
        if self.next.is_some() {
            return;
        }
        let is_same = seen.is_some_and(|seen| *seen.0 == *level && seen.2 == terms);
        let (old, seen) = (self.now.clone(), seen.filter(|_| !self.has_failed).map(|(level, ..)| level.clone()));
        self.seen = Some((level, drawing, terms));
        if is_same {
            return;
        }
        (self.has_failed, self.allowance) = (false, 0);
        let next = self.next.insert(Arc::default());
        let (update, effort) = (Arc::downgrade(next), next.effort.clone());
        on_its_own_pool(move || {
            let progress = |share: f32| {
                update.upgrade().inspect(|own| own.progress.store(share.to_bits(), Ordering::Relaxed)).is_some()
            };
            let work = || sources.update(&old, seen.as_deref(), &effort, &progress);
            let failed = || Err(BakeError::Failed("the mesher or a move panicked".to_owned()));
            let result = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| failed());
            update.upgrade().inspect(|update| _ = update.result.set(result.map(|navmesh| navmesh.map(Arc::new))));
        });
    }

    /// The share that is done of the update under way.
    pub fn progress(&self) -> Option<f32> {
        Some(f32::from_bits(self.next.as_ref()?.progress.load(Ordering::Relaxed)))
    }

    /// Whether an update is done, and can land without a wait.
    pub fn is_ready(&self) -> bool {
        self.next.as_ref().is_some_and(|update| update.result.get().is_some())
    }

    /// Gives the update under way time for more effort.
    pub(crate) fn allow(&mut self, effort: u64) {
        self.allowance += effort;
    }

    /// Whether the whole update takes no more effort than it has had time for, less a `lead`. The answer is the same on any
    /// machine: one that is too slow waits until it is known.
    pub(crate) fn is_due(&self, lead: u64) -> bool {
        let Some((update, allowance)) = self.next.as_ref().zip(self.allowance.checked_sub(lead)) else { return false };
        loop {
            let is_done = update.result.get().is_some();
            match update.effort.nanoseconds() <= allowance {
                true if !is_done => std::thread::sleep(Duration::from_micros(100)),
                is_due => return is_due,
            }
        }
    }

    /// Waits for the update under way, and puts it in force. After an error the navmesh is as it was.
    pub fn land(&mut self) -> Result<(), BakeError> {
        let Some(update) = self.next.take() else { return Ok(()) };
        self.is_pending = false;
        if let Some(navmesh) = update.result.wait().clone().inspect_err(|_| self.has_failed = true)? {
            let old = std::mem::replace(&mut self.now, navmesh);
            // Freeing a large one takes a while.
            rayon::spawn(|| drop(old));
            self.revision += 1;
        }
        Ok(())
    }

    /// Has later snapshots hold only what differs from the navmesh as it is now.
    pub(crate) fn rebase(&mut self) {
        self.base = self.now.clone();
    }

    /// It waits for the update under way, whose level may be gone by the time that this is restored.
    pub(crate) fn save(&self, is_whole: bool) -> SavedLiveNavmesh {
        let base = (!is_whole && !self.is_pending).then_some(&*self.base);
        let next = self.next.as_ref().and_then(|update| Some((update, update.result.wait().as_ref().ok()?.as_ref()?)));
        SavedLiveNavmesh {
            now: self.now.save(base),
            next: next.map(|(_, next)| next.save(base)),
            revision: self.revision,
            effort: next.map_or([0; 2], |(update, _)| [update.effort.nanoseconds(), self.allowance]),
            is_pending: self.is_pending,
        }
    }

    pub(crate) fn load(saved: &SavedLiveNavmesh) -> Self {
        let mut live = Self::of(saved.now.load(None));
        live.take_up(saved);
        live
    }

    pub(crate) fn restore(&mut self, saved: &SavedLiveNavmesh) {
        if self.save(false) != *saved {
            self.now = Arc::new(saved.now.load(Some(&self.base)));
            self.take_up(saved);
        }
    }

    fn take_up(&mut self, saved: &SavedLiveNavmesh) {
        let done = |next: &SavedNavmesh| OnceLock::from(Ok(Some(Arc::new(next.load(Some(&self.base))))));
        let [effort, allowance] = saved.effort;
        let update =
            |next| Arc::new(Update { result: done(next), effort: Effort::of(effort).into(), ..Update::default() });
        self.next = saved.next.as_ref().map(update);
        (self.seen, self.revision, self.allowance, self.is_pending) =
            (None, saved.revision, allowance, saved.is_pending);
    }
}
