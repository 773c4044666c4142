//! Keeps a running scene's navmeshes in step with its level.
//!
//! On each beat of the game's own clock, updates land and new ones begin. One takes as many beats as its effort asks for, so
//! a change always lands on the same step, however long the threads took.

use super::{Layout, NavigationSetup};
use crate::{
    sim::{
        Id,
        actor::{Actor, CharacterConfig, Notice},
        collision::{Resting, Solids},
        level::framework::Piece,
        navigation::{
            bake::{BakeError, Size},
            path::{LiveNavmesh, SavedLiveNavmesh, Sources},
        },
    },
    text::one_line,
};
use serde::{Deserialize, Serialize};

/// In seconds. A small change lands within two beats, and something that has come to rest within three.
const BEAT: f64 = 0.125;
/// The [`Effort`](crate::sim::navigation::bake::Effort) that a second of the game has time for.
const EFFORT_PER_SECOND: f64 = 0.75e9;
/// For this many seconds the game is loading, and waits for any navmesh that it needs. After that, only those who need one do.
const LOADING: f64 = 0.5;

#[derive(Clone, Debug, Default)]
pub(crate) struct Navmeshes {
    /// One for each size of body that has needed one.
    live: Vec<LiveNavmesh>,
    resting: Resting,
    beat: u64,
    /// The sizes that a restored moment had, which the game waits for.
    owed: Vec<Size>,
    /// The sizes that were not needed while it was loading.
    late: Vec<Size>,
    /// Those of them that a restored moment is too early for. A later one holds only how it differs from them.
    set_aside: Vec<LiveNavmesh>,
    /// The first error of an update.
    pub failure: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SavedNavmeshes {
    live: Vec<SavedLiveNavmesh>,
    resting: Resting,
    beat: u64,
}

/// The level, as the navmeshes need it.
#[derive(Clone, Copy)]
pub(crate) struct NavmeshSite<'a> {
    pub solids: Solids<'a>,
    pub setup: &'a NavigationSetup,
    pub pieces: &'a [Piece],
    pub actors: &'a [Actor],
}

impl<'a> NavmeshSite<'a> {
    /// The characters that pieces will add. Their navmeshes are made at the start, and not in the middle of play.
    fn expected(self) -> impl Iterator<Item = &'a CharacterConfig> {
        let slots = self.pieces.iter().flat_map(|piece| &piece.slots);
        slots.filter_map(|slot| slot.prefab()?.config.as_deref()).filter(|config| config.navigates())
    }

    fn sources(self, layout: &Layout, size: Size) -> Option<Sources> {
        let configs = self.actors.iter().map(|actor| &*actor.config).chain(self.expected());
        Some(self.setup.plan.source(layout, size, self.setup.plan.profile(size, configs)?))
    }

    fn layout(self, resting: &mut Resting) -> Layout {
        Layout::of(self.solids, resting, self.setup.markers.clone(), self.pieces)
    }
}

impl Navmeshes {
    /// It may be pending.
    pub fn of(&self, config: &CharacterConfig, setup: &NavigationSetup) -> Option<&LiveNavmesh> {
        self.find(setup.plan.size_of(config))
    }

    fn find(&self, size: Size) -> Option<&LiveNavmesh> {
        self.live.iter().find(|live| live.navmesh().size() == size)
    }

    /// The share that is done of the navmeshes that the next steps would wait for, if there are any.
    pub fn loading_progress(&self) -> Option<f32> {
        let awaited = || self.live.iter().filter(|live| self.is_awaited(live));
        let share = |live: &LiveNavmesh| live.progress().filter(|_| !live.is_ready()).unwrap_or(1.0);
        awaited().any(|live| !live.is_ready()).then(|| awaited().map(share).sum::<f32>() / awaited().count() as f32)
    }

    fn is_awaited(&self, live: &LiveNavmesh) -> bool {
        live.is_pending && !self.late.contains(&live.navmesh().size())
    }

    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    /// How often each has changed.
    pub fn revisions(&self) -> Vec<u32> {
        self.live.iter().map(LiveNavmesh::revision).collect()
    }

    pub fn follow(&mut self, [time, dt]: [f64; 2], site: NavmeshSite, notices: &mut Vec<Notice>) {
        // A step that should end on a beat may end a hair before it.
        let beat = (time / BEAT + 1e-3) as u64;
        let is_beat = std::mem::replace(&mut self.beat, beat) != beat;
        for index in 0..self.live.len() {
            if self.is_awaited(&self.live[index]) {
                continue;
            }
            // Between beats it is asked only so that a slow machine waits a little in each step, and not long in one.
            let is_due = self.live[index].is_due(if is_beat { 0 } else { (BEAT * EFFORT_PER_SECOND) as u64 });
            if is_due && is_beat {
                self.land(index, notices);
            }
        }
        if is_beat && !self.live.is_empty() {
            let layout = site.layout(&mut self.resting);
            self.live.iter_mut().for_each(|live| begin(live, &layout, site));
        }
        self.live.iter_mut().for_each(|live| live.allow((dt * EFFORT_PER_SECOND) as u64));
    }

    /// Begins a navmesh for each size that has none. While the game is loading, the first step of anybody waits for them all.
    pub fn provide_all(
        &mut self,
        time: f64,
        is_present: fn(&Actor) -> bool,
        site: NavmeshSite,
        notices: &mut Vec<Notice>,
    ) {
        let present = site.actors.iter().filter(|actor| is_present(actor));
        let expected = site.expected().filter(|_| site.actors.iter().any(is_present));
        // Most are of the same kind as the one before.
        let mut last = std::ptr::null();
        let kinds = present
            .map(|actor| &*actor.config)
            .filter(|&config| !std::ptr::eq(std::mem::replace(&mut last, config), config));
        for config in kinds.filter(|config| config.navigates()).chain(expected) {
            if let Some(size) = self.start(config, site).filter(|size| time > LOADING && !self.owed.contains(size)) {
                self.late.push(size);
            }
        }
        if site.actors.iter().any(Actor::is_active) {
            self.land_awaited(site, notices);
        }
    }

    /// For navmeshes that are no part of the game: has one for a character be of the level as it is now.
    pub fn catch_up(&mut self, config: &CharacterConfig, site: NavmeshSite) {
        let layout = site.layout(&mut Resting::default());
        for index in 0..self.live.len() {
            begin(&mut self.live[index], &layout, site);
            self.land(index, &mut Vec::new());
        }
        self.start(config, site);
        self.land_awaited(site, &mut Vec::new());
    }

    /// Gives the size, if it is a new one.
    fn start(&mut self, config: &CharacterConfig, site: NavmeshSite) -> Option<Size> {
        let size = Some(site.setup.plan.size_of(config)).filter(|&size| self.find(size).is_none())?;
        let sources = site.sources(&site.layout(&mut self.resting.clone()), size)?;
        self.live.push(LiveNavmesh::start(sources, &site.setup.stored));
        Some(size)
    }

    fn land_awaited(&mut self, site: NavmeshSite, notices: &mut Vec<Notice>) {
        while let Some(index) = self.live.iter().position(|live| self.is_awaited(live)) {
            // The level may have changed since it began, as scripts start.
            let live = &mut self.live[index];
            let first = live.land();
            begin(live, &site.layout(&mut self.resting.clone()), site);
            let result = first.and(live.land());
            self.report(index, result, None, notices);
        }
    }

    fn land(&mut self, index: usize, notices: &mut Vec<Notice>) {
        let live = &mut self.live[index];
        let before = (!live.is_pending).then(|| live.navmesh().bad_links.clone());
        let result = live.land();
        self.report(index, result, before, notices);
    }

    /// `before` has the bad links that it had, unless this is its first update.
    fn report(
        &mut self,
        index: usize,
        result: Result<(), BakeError>,
        before: Option<Vec<Id>>,
        notices: &mut Vec<Notice>,
    ) {
        let live = &mut self.live[index];
        if let Err(error) = result {
            self.failure.get_or_insert_with(|| error.to_string());
            notices.push(Notice::Error(one_line(format!("The navmesh cannot follow the level. {error}"))));
        }
        let is_new = |node: &&Id| !before.as_ref().is_some_and(|before| before.contains(node));
        notices.extend(live.navmesh().bad_links.iter().filter(is_new).map(|&node| Notice::BadLink(node)));
        if before.is_none() {
            live.rebase();
            let warning =
                Notice::Warning("There is no ground for enemies to walk on, so they stand still until there is.");
            notices.extend((live.navmesh().surface.count() == 0).then_some(warning));
        }
    }

    /// Unless it is whole, it holds only what has changed since the start, and can only be restored in the same scene.
    pub fn save(&self, is_whole: bool) -> SavedNavmeshes {
        let live = self.live.iter().filter(|live| !self.is_awaited(live)).map(|live| live.save(is_whole));
        SavedNavmeshes {
            live: live.filter(SavedLiveNavmesh::is_of_use).collect(),
            resting: self.resting.clone(),
            beat: self.beat,
        }
    }

    pub fn load(saved: SavedNavmeshes) -> Self {
        let (live, late) = (saved.live.iter().map(LiveNavmesh::load).collect(), saved.pending().collect());
        Self { live, late, resting: saved.resting, beat: saved.beat, ..Self::default() }
    }

    pub fn restore(&mut self, saved: SavedNavmeshes) {
        // One that came late must come as late again.
        let has_landed = |size: Size| saved.live.iter().any(|own| own.now.size() == size && !own.is_pending);
        let is_unwanted = |live: &LiveNavmesh| match live.navmesh().size() {
            size if saved.pending().any(|own| own == size) => true,
            size => self.late.contains(&size) && (live.is_pending || !has_landed(size)),
        };
        for live in self.live.extract_if(.., |live| is_unwanted(live)).filter(|live| !live.is_pending) {
            self.set_aside.retain(|own| own.navmesh().size() != live.navmesh().size());
            self.set_aside.push(live);
        }
        for live in self.set_aside.iter().filter(|live| has_landed(live.navmesh().size())) {
            if self.live.iter().all(|own| own.navmesh().size() != live.navmesh().size()) {
                self.late.push(live.navmesh().size());
                self.live.push(live.clone());
            }
        }
        self.late.retain(|&size| self.live.iter().any(|live| live.navmesh().size() == size));
        self.late.extend(saved.pending());
        self.owed.clear();
        for own in &saved.live {
            match self.live.iter_mut().find(|live| live.navmesh().size() == own.now.size()) {
                Some(live) if live.is_pending => {}
                Some(live) => live.restore(own),
                None if own.is_pending => self.live.push(LiveNavmesh::load(own)),
                None => self.owed.push(own.now.size()),
            }
        }
        (self.resting, self.beat) = (saved.resting, saved.beat);
    }
}

impl SavedNavmeshes {
    fn pending(&self) -> impl Iterator<Item = Size> {
        self.live.iter().filter(|own| own.is_pending).map(|own| own.now.size())
    }
}

fn begin(live: &mut LiveNavmesh, layout: &Layout, site: NavmeshSite) {
    if let Some(sources) = site.sources(layout, live.navmesh().size()) {
        live.begin(sources);
    }
}
