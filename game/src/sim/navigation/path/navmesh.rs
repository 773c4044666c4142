//! The navmesh of one body size at one moment, and routes over it.

use super::{Route, RouteCosts, Search, Step, detours::round_areas, search::Exit};
use crate::{
    math::{Vec3, flat},
    sim::{
        Id,
        navigation::{
            bake::{Size, Tile},
            links::{Abilities, Link, LinkKinds, LinkLimits, Markers, PlatformLink},
            mesh::{Spot, Surface},
        },
    },
};
use fyrox::fxhash::FxHashSet;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The ground that bodies of one size can walk on, and its links.
#[derive(Clone, Debug)]
pub struct Navmesh {
    /// The ground.
    pub surface: Surface,
    /// The nodes whose Nav Link has no usable end.
    pub bad_links: Vec<Id>,
    pub(crate) terms: Terms,
    pub(crate) platform_links: Vec<PlatformLink>,
    exits: Vec<Exit>,
    first_exits: Vec<(u32, u32)>,
    /// Between which islands there are links, in order, each with one such link of each kind.
    bridges: Vec<([u32; 2], Link)>,
}

/// What a navmesh was made for, apart from the level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub size: Size,
    pub limits: LinkLimits,
    pub abilities: Abilities,
    pub markers: Markers,
}

/// A navmesh as plain data: all of it, or where it differs from another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedNavmesh {
    pub(super) terms: Terms,
    pub(crate) tiles: Vec<Tile>,
}

impl Navmesh {
    pub(super) fn new(surface: Surface, terms: Terms) -> Self {
        let (placed, bad_links) = terms.markers.links_on(&surface);
        let platform_links = PlatformLink::all(&terms.markers.platforms, &surface, terms.size.radius);
        let rides = platform_links.iter().map(|platform_link| &platform_link.link);
        let generated =
            surface.tiles().flat_map(|tile| &tile.links).chain(rides).filter(|link| !terms.markers.removes(link));
        let mut kinds = Vec::new();
        let exit = |&link: &Link| {
            let kind = kinds.iter().position(|own| *own == (link.action, link.by)).unwrap_or(kinds.len());
            kinds.resize(kinds.len().max(kind + 1), (link.action, link.by));
            Some(Exit {
                link,
                from: surface.under(link.start)?,
                to: surface.under(link.end)?,
                kind: kind.try_into().ok()?,
            })
        };
        let mut exits: Vec<_> = generated.chain(&placed).filter_map(exit).collect();
        let bits = |point: Vec3| [point.x, point.y, point.z].map(f32::to_bits);
        exits.sort_by_key(|Exit { link, from, .. }| {
            (surface.polygons.of(from.face), bits(link.start), bits(link.end), link.action)
        });
        let mut first_exits = vec![(0, 0); surface.polygons.count() + 1];
        for exit in &exits {
            let polygon = surface.polygons.of(exit.from.face) as usize;
            first_exits[polygon].1 |= exit.kind_bit();
            first_exits[polygon + 1].0 += 1;
        }
        (1..first_exits.len()).for_each(|number| first_exits[number].0 += first_exits[number - 1].0);
        let mut bridges: Vec<_> =
            exits.iter().map(|exit| ([exit.from, exit.to].map(|spot| surface.island(spot.face)), exit.link)).collect();
        bridges.sort_by_key(|(islands, link)| (*islands, link.action, link.by));
        bridges.dedup_by_key(|(islands, link)| (*islands, link.action, link.by));
        Self { surface, bad_links, terms, platform_links, exits, first_exits, bridges }
    }

    /// Whom it is for.
    pub fn size(&self) -> Size {
        self.terms.size
    }

    /// The links that are in force.
    pub fn links(&self) -> impl ExactSizeIterator<Item = &Link> {
        self.exits.iter().map(|exit| &exit.link)
    }

    /// A route to a point, or to the nearest point to it that can be reached.
    pub fn route(&self, from: Vec3, to: Vec3, kinds: &LinkKinds) -> Route {
        self.route_by(from, to, RouteCosts::plain(&|link| kinds.allows(link.action)))
    }

    /// The same between spots of one island.
    pub fn route_between(&self, from: Spot, to: Spot, kinds: &LinkKinds) -> Route {
        let mut steps = Vec::with_capacity(8);
        let complete =
            self.search(RouteCosts::plain(&|link| kinds.allows(link.action))).add_steps(from, to, &mut steps);
        Route { steps: steps.into(), complete }
    }

    pub(crate) fn route_by(&self, from: Vec3, to: Vec3, costs: RouteCosts) -> Route {
        let route = self.route_over_polygons(from, to, costs);
        let leg = |from, to| Some(self.route_over_polygons(from, to, costs)).filter(|leg| leg.complete);
        round_areas(&self.surface, from, route, costs, leg)
    }

    fn route_over_polygons(&self, from: Vec3, to: Vec3, costs: RouteCosts) -> Route {
        let surface = &self.surface;
        let on_surface = surface.under(from);
        let Some(start) = on_surface.or_else(|| self.way_on(from)) else { return Route::default() };
        // Looking well down finds the ground under someone who is jumping.
        let wanted = surface.locate(to, 0.6, [2.5, 0.6]);
        // Without this, a search for what is out of reach would go over the whole level.
        let (home, goal) = (surface.island(start.face), wanted.map(|end| surface.island(end.face)));
        let others =
            if goal == Some(home) { FxHashSet::default() } else { self.islands_from(home, goal, costs.is_able) };
        let is_reachable = |island| island == home || others.contains(&island);
        let wanted = wanted.filter(|_| goal.is_some_and(is_reachable));
        let nearest = || surface.best(to, is_reachable, |offset| offset.norm());
        let Some(end) = wanted.or_else(|| Some(surface.inset(nearest()?, 0.1))) else { return Route::default() };

        let route_at = |costs| {
            let mut steps = Vec::with_capacity(8);
            steps.extend(on_surface.is_none().then(|| Step::Walk(surface.inset(start, 0.3).point)));
            let complete = self.search(costs).add_steps(start, end, &mut steps) && wanted.is_some();
            Route { steps: steps.into(), complete }
        };
        let route = route_at(costs);
        // The search enters each polygon once, so it may go far round only to meet an obstacle after all.
        let met = costs.of_ground_on(from, &route);
        let plain = (met > 0.0).then(|| route_at(RouteCosts { obstacles: &[], areas: &[], ..costs }));
        plain.filter(|plain| costs.of_ground_on(from, plain) <= met).unwrap_or(route)
    }

    /// Where a route from off the navmesh joins it. Going down is easy, and going up is not.
    pub(crate) fn way_on(&self, from: Vec3) -> Option<Spot> {
        let effort = |offset: Vec3| flat(offset).norm() + 10.0 * (offset.y - 0.35).max(0.0) + 0.1 * offset.y.abs();
        self.surface.best(from, |_| true, effort)
    }

    fn search<'a>(&'a self, costs: RouteCosts<'a>) -> Search<'a> {
        Search { surface: &self.surface, exits: &self.exits, first_exits: &self.first_exits, costs }
    }

    /// It stops once it has found the one that is wanted.
    fn islands_from(&self, start: u32, wanted: Option<u32>, is_able: &dyn Fn(&Link) -> bool) -> FxHashSet<u32> {
        let (mut reached, mut frontier) = (FxHashSet::from_iter([start]), vec![start]);
        while let Some(island) = frontier.pop().filter(|_| wanted.is_none_or(|wanted| !reached.contains(&wanted))) {
            let bridges = &self.bridges[self.bridges.partition_point(|([from, _], _)| *from < island)..];
            let open = bridges.iter().take_while(|([from, _], _)| *from == island).filter(|(_, link)| is_able(link));
            frontier.extend(open.map(|([_, to], _)| *to).filter(|&to| reached.insert(to)));
        }
        reached
    }

    /// The tiles that differ from those of a navmesh that it came from, or with none all of them.
    pub(crate) fn save(&self, base: Option<&Self>) -> SavedNavmesh {
        let differs = |(slot, linked_tile): &(usize, &Arc<_>)| {
            base.and_then(|base| base.surface.linked_tiles.get(*slot))
                .is_none_or(|own| !Arc::ptr_eq(own, linked_tile) && own.tile != linked_tile.tile)
        };
        let linked_tiles = self.surface.linked_tiles.iter().enumerate().filter(differs);
        let mut tiles: Vec<_> = linked_tiles.map(|(_, linked_tile)| linked_tile.tile.clone()).collect();
        tiles.sort_by_key(|tile| tile.key);
        SavedNavmesh { terms: self.terms.clone(), tiles }
    }
}

impl SavedNavmesh {
    pub fn size(&self) -> Size {
        self.terms.size
    }

    pub fn load(&self, base: Option<&Navmesh>) -> Navmesh {
        let (tiles, empty) = (self.tiles.iter().filter(|tile| tile.is_sound()).cloned().collect(), Surface::default());
        Navmesh::new(base.map_or(&empty, |base| &base.surface).with(tiles, self.terms.size.height), self.terms.clone())
    }
}
