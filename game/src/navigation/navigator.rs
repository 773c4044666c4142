//! What a scene's agents share: the navmesh, and who is on which link.

use super::{
    Baked, Link, LinkKinds, Route, Step, Surface,
    paths::Paths,
    surface::Spot,
    walks::{path_length, walk},
};
use crate::{
    character::Motor,
    math::{Vec3, flat},
    world::Solids,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};
use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

/// How long a link that was found blocked is left alone, in seconds.
const CLOSED_FOR: f32 = 20.0;
/// A turn at a link lapses this long after it was last claimed, so nobody holds one for ever.
const TURN_LAPSES: f32 = 0.25;

const ROUTES_PER_SECOND: f32 = 350.0;
/// A walk is taken if no way by a link could save more than this, in metres.
const NEARLY: f32 = 1.0;
/// The search measures a walk before it is pulled taut, when it is up to this much longer.
const SLACK: f32 = 1.15;

/// The navmesh and its links, ready for paths.
#[derive(Clone, Debug)]
pub struct Navigator {
    /// The navmesh.
    pub surface: Surface,
    /// The generated links that are in force, then those placed by hand.
    pub links: Vec<Link>,
    /// What is wrong with links that were placed by hand.
    pub mistakes: Vec<(Handle<Node>, String)>,
    paths: Arc<Paths>,
    /// How many more routes may be asked for in this step by agents that already have one.
    allowance: u32,
    states: Vec<LinkState>,
    /// The open links for each choice of kinds that has been asked for.
    open: HashMap<[bool; 4], Arc<HashSet<usize>>>,
}

#[derive(Clone, Debug)]
struct LinkState {
    /// The node that placed it by hand, or none.
    node: Handle<Node>,
    regions: Option<(usize, usize)>,
    closed_for: f32,
    turn: Turn,
}

/// All that never changes of a navigator.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedNavigator {
    vertices: Vec<Vec3>,
    triangles: Vec<[usize; 3]>,
    links: Vec<(Link, Handle<Node>)>,
}

/// The links that are closed or taken: each one's index, how long it stays closed, and whose turn it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LinkUse(Vec<(usize, f32, Turn)>);

/// Whose turn it is, and for how much longer.
type Turn = (Handle<Node>, f32);

impl Navigator {
    /// The error says why paths cannot be found on the navmesh.
    pub fn new(solids: Solids, baked: Baked, motor: &Motor) -> Result<Self, String> {
        let (placed, mistakes) = baked.links_in(solids, motor);
        Ok(Self { mistakes, ..Self::of(baked.surface, &placed)? })
    }

    pub(crate) fn save(&self) -> SavedNavigator {
        let links = self.links.iter().zip(&self.states).map(|(link, state)| (*link, state.node)).collect();
        SavedNavigator { vertices: self.surface.vertices.clone(), triangles: self.surface.triangles.clone(), links }
    }

    pub(crate) fn load(saved: SavedNavigator) -> Result<Self, String> {
        Self::of(Surface::of_welded(saved.vertices, saved.triangles).ok_or("its navmesh is damaged")?, &saved.links)
    }

    pub(crate) fn link_use(&self) -> LinkUse {
        let in_use = self.states.iter().enumerate().filter(|(_, state)| state.closed_for > 0.0 || state.turn.1 > 0.0);
        LinkUse(in_use.map(|(index, state)| (index, state.closed_for, state.turn)).collect())
    }

    pub(crate) fn set_link_use(&mut self, LinkUse(in_use): LinkUse) {
        self.open.clear();
        self.states.iter_mut().for_each(|state| (state.closed_for, state.turn) = Default::default());
        for (index, closed_for, turn) in in_use {
            self.states
                .get_mut(index)
                .into_iter()
                .for_each(|state| (state.closed_for, state.turn) = (closed_for, turn));
        }
    }

    fn of(surface: Surface, placed: &[(Link, Handle<Node>)]) -> Result<Self, String> {
        let region = |point| surface.under(point).map(|spot| surface.region(spot));
        let state = |&(link, node): &(Link, Handle<Node>)| LinkState {
            node,
            regions: region(link.start).zip(region(link.end)),
            closed_for: 0.0,
            turn: (Handle::NONE, 0.0),
        };
        let (links, states): (Vec<_>, Vec<_>) = placed.iter().map(|placed| (placed.0, state(placed))).unzip();
        let paths = Paths::new(&surface, &links).map_err(|cause| format!("The navmesh cannot be used: {cause}"))?;
        Ok(Self {
            surface,
            links,
            mistakes: Vec::new(),
            paths: Arc::new(paths),
            allowance: 0,
            states,
            open: HashMap::new(),
        })
    }

    /// A route to a point, or to the nearest point to it that can be reached.
    pub fn route(&mut self, from: Vec3, to: Vec3, kinds: &LinkKinds) -> Route {
        let open = self.open_links(kinds);
        let surface = &self.surface;
        let on_surface = surface.under(from);
        // From off the navmesh, going down to it is easy and going up is not.
        let way_back = || {
            surface.best(
                from,
                |_| true,
                |offset| flat(offset).norm() + 10.0 * (offset.y - 0.35).max(0.0) + 0.1 * offset.y.abs(),
            )
        };
        let Some(start) = on_surface.or_else(way_back) else { return Route::default() };
        // Looking well down finds the ground under someone who is jumping.
        let wanted = surface.locate(to, 0.6, [2.5, 0.6]);
        let direct = wanted.and_then(|end| self.steps(start, end, &open));
        let complete = direct.is_some();
        let steps = direct.or_else(|| {
            let reachable = self.regions_from(surface.region(start), &open);
            let end = surface.best(to, |region| reachable.contains(&region), |offset| offset.norm())?;
            self.steps(start, Spot { point: surface.inset(end, 0.1), ..end }, &open)
        });
        let first = on_surface.is_none().then(|| Step::Walk(surface.inset(start, 0.3)));
        Route { steps: first.into_iter().chain(steps.unwrap_or_default()).collect(), complete }
    }

    /// Lets time pass, and closes the links whose nodes are gone or switched off.
    pub(crate) fn tick(&mut self, graph: &Graph, dt: f32) {
        self.allowance = (ROUTES_PER_SECOND * dt).ceil() as u32;
        for state in &mut self.states {
            let was_open = state.closed_for <= 0.0;
            state.closed_for = (state.closed_for - dt).max(0.0);
            if state.node.is_some() && !graph.try_get_node(state.node).is_ok_and(|node| node.is_globally_enabled()) {
                state.closed_for = state.closed_for.max(f32::MIN_POSITIVE);
            }
            state.turn.1 -= dt;
            if was_open != (state.closed_for <= 0.0) {
                self.open.clear();
            }
        }
    }

    /// Spreads a crowd's requests over the steps.
    pub(super) fn may_plan(&mut self) -> bool {
        self.allowance.checked_sub(1).inspect(|left| self.allowance = *left).is_some()
    }

    pub(super) fn is_open(&self, link: usize) -> bool {
        self.states[link].closed_for <= 0.0
    }

    pub(super) fn close(&mut self, link: usize) {
        self.states[link].closed_for = CLOSED_FOR;
        self.open.clear();
    }

    /// Takes or keeps the turn at a link, unless it is someone else's.
    pub(super) fn claim(&mut self, link: usize, who: Handle<Node>) -> bool {
        let turn = &mut self.states[link].turn;
        let free = turn.0 == who || turn.1 <= 0.0;
        if free {
            *turn = (who, TURN_LAPSES);
        }
        free
    }

    fn steps(&self, from: Spot, to: Spot, open: &Arc<HashSet<usize>>) -> Option<Vec<Step>> {
        let middle = (from.point + to.point) / 2.0;
        let shorter = |least: f32, link: &Link| {
            // A way through a point is at least twice its distance from the middle, which rules out most links cheaply.
            if 4.0 * (link.start - middle).norm_squared() > least * least {
                return least;
            }
            least.min((link.start - from.point).norm() + link.cost() + (to.point - link.end).norm())
        };
        let mut longest = f32::INFINITY;
        let corners = walk(&self.surface, from, to, || {
            longest = self.links.iter().fold(f32::INFINITY, shorter) + NEARLY;
            SLACK * longest
        });
        match corners.filter(|corners| path_length(from.point, corners.iter().copied()) <= longest) {
            Some(corners) => Some(corners.into_iter().map(Step::Walk).collect()),
            None => self.paths.find(from, to, open),
        }
    }

    fn open_links(&mut self, kinds: &LinkKinds) -> Arc<HashSet<usize>> {
        let allowed = kinds.allowed();
        let is_open = |&index: &usize| allowed[self.links[index].kind as usize] && self.states[index].closed_for <= 0.0;
        self.open.entry(allowed).or_insert_with(|| Arc::new((0..self.links.len()).filter(is_open).collect())).clone()
    }

    /// `landmass` has no partial paths, so the regions that can be reached are found here.
    fn regions_from(&self, start: usize, open: &HashSet<usize>) -> HashSet<usize> {
        let joins: HashSet<_> = open.iter().filter_map(|&link| self.states[link].regions).collect();
        let (mut reached, mut frontier) = (HashSet::from([start]), vec![start]);
        while let Some(region) = frontier.pop() {
            frontier
                .extend(joins.iter().filter(|(from, to)| *from == region && reached.insert(*to)).map(|(_, to)| *to));
        }
        reached
    }
}
