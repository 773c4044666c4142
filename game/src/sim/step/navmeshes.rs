//! Keeps a running scene's navmeshes in step with its level.
//!
//! On each beat of the game's own clock, the updates of the last beat land and new ones begin. So a change always lands on
//! the same tick, however long the threads took.

use super::{Layout, NavigationSetup};
use crate::{
    sim::{
        Id,
        actor::{Actor, CharacterConfig, Notice},
        collision::{Resting, Solids},
        level::framework::Piece,
        navigation::{
            bake::Size,
            path::{LiveNavmesh, SavedLiveNavmesh, Sources},
        },
    },
    text::one_line,
};
use serde::{Deserialize, Serialize};

/// In seconds. A change lands within two beats, and something that has come to rest within three.
const BEAT: f64 = 0.125;

#[derive(Clone, Debug, Default)]
pub(crate) struct Navmeshes {
    /// One for each size of body that has needed one.
    live: Vec<LiveNavmesh>,
    resting: Resting,
    beat: u64,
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
    pub fn of(&self, config: &CharacterConfig, setup: &NavigationSetup) -> Option<&LiveNavmesh> {
        let size = setup.plan.size_of(config);
        self.live.iter().find(|live| live.navmesh().size() == size)
    }

    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    /// How often each has changed.
    pub fn revisions(&self) -> Vec<u32> {
        self.live.iter().map(LiveNavmesh::revision).collect()
    }

    pub fn follow(&mut self, time: f64, site: NavmeshSite, notices: &mut Vec<Notice>) {
        // A step that should end on a beat may end a hair before it.
        let beat = (time / BEAT + 1e-3) as u64;
        if std::mem::replace(&mut self.beat, beat) != beat && !self.live.is_empty() {
            self.land(notices);
            self.begin(site);
        }
    }

    /// The first character of a size waits for its navmesh.
    pub fn provide_all(&mut self, site: NavmeshSite, notices: &mut Vec<Notice>) {
        let active = site.actors.iter().filter(|actor| actor.is_active());
        let expected = site.expected().filter(|_| site.actors.iter().any(Actor::is_active));
        // Most are of the same kind as the one before.
        let mut last = std::ptr::null();
        let kinds = active
            .map(|actor| &*actor.config)
            .filter(|&config| !std::ptr::eq(std::mem::replace(&mut last, config), config));
        for config in kinds.filter(|config| config.navigates()).chain(expected) {
            self.provide(config, site, notices);
        }
    }

    /// For navmeshes that are no part of the game: has one for a character be of the level as it is now.
    pub fn catch_up(&mut self, config: &CharacterConfig, site: NavmeshSite) {
        self.resting = Resting::default();
        self.begin(site);
        self.land(&mut Vec::new());
        self.provide(config, site, &mut Vec::new());
    }

    fn provide(&mut self, config: &CharacterConfig, site: NavmeshSite, notices: &mut Vec<Notice>) {
        if self.of(config, site.setup).is_some() {
            return;
        }
        let Some(sources) = site.sources(&site.layout(&mut self.resting.clone()), site.setup.plan.size_of(config))
        else {
            return;
        };
        let mut live = LiveNavmesh::start(sources, &site.setup.stored);
        land(&mut live, &[], &mut self.failure, notices);
        if live.navmesh().surface.count() == 0 {
            notices.push(Notice::Warning(
                "There is no ground for enemies to walk on, so they stand still until there is.",
            ));
        }
        live.rebase();
        self.live.push(live);
    }

    fn land(&mut self, notices: &mut Vec<Notice>) {
        for live in &mut self.live {
            let known = live.navmesh().bad_links.clone();
            land(live, &known, &mut self.failure, notices);
        }
    }

    fn begin(&mut self, site: NavmeshSite) {
        let layout = site.layout(&mut self.resting);
        for live in &mut self.live {
            if let Some(sources) = site.sources(&layout, live.navmesh().size()) {
                live.begin(sources);
            }
        }
    }

    /// Unless it is whole, it holds only what has changed since the start, and can only be restored in the same scene.
    pub fn save(&self, is_whole: bool) -> SavedNavmeshes {
        let live = self.live.iter().map(|live| live.save(is_whole)).collect();
        SavedNavmeshes { live, resting: self.resting.clone(), beat: self.beat }
    }

    pub fn load(saved: SavedNavmeshes) -> Self {
        Self {
            live: saved.live.iter().map(LiveNavmesh::load).collect(),
            resting: saved.resting,
            beat: saved.beat,
            failure: None,
        }
    }

    pub fn restore(&mut self, saved: SavedNavmeshes) {
        (self.resting, self.beat) = (saved.resting, saved.beat);
        for live in &mut self.live {
            saved.live.iter().find(|own| own.now.size() == live.navmesh().size()).inspect(|own| live.restore(own));
        }
    }
}

fn land(live: &mut LiveNavmesh, known: &[Id], failure: &mut Option<String>, notices: &mut Vec<Notice>) {
    if let Err(error) = live.land() {
        failure.get_or_insert_with(|| error.to_string());
        notices.push(Notice::Error(one_line(format!("The navmesh cannot follow the level. {error}"))));
    }
    notices.extend(
        live.navmesh().bad_links.iter().filter(|node| !known.contains(node)).map(|&node| Notice::BadLink(node)),
    );
}
