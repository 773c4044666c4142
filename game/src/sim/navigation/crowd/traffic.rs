//! What agents know of each other: where each is bound, who goes first, and which links are in use.

use crate::{
    math::Vec3,
    sim::navigation::{links::Link, mesh::nearest_along},
};
use fyrox::fxhash::FxHashMap;
use serde::{Deserialize, Serialize};

/// What each one ahead in a link's queue, and each second that its landing is taken, adds to its cost, in metres.
const CONGESTION_COST: f32 = 2.0;
/// How many routes are renewed in a second, all told, by agents that already have one.
const ROUTES_PER_SECOND: f32 = 350.0;
/// After a navmesh has changed, every route is renewed within this many seconds.
const RENEWAL: f32 = 0.1;

/// The lower goes first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(super) struct Rank {
    /// Whoever has the turn at a link comes before all who have none.
    pub lacks_turn: bool,
    /// When it set out, or infinity if it is going nowhere.
    pub since: f64,
    /// Its pawn's number.
    pub origin: u32,
    /// How many lie between it and the one whose rank it has taken on, by making way.
    pub remove: u8,
}

/// What an agent shows the others in one step.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Way {
    /// The start of its next link, or else its destination, and how far it has to go there.
    pub(super) goal: Option<(Vec3, f32)>,
    /// Its pawn's number.
    pub(super) who: u32,
    pub(super) rank: Rank,
    /// It is going back before someone.
    pub(super) is_retreating: bool,
    /// It is in a queue, or has arrived.
    pub(super) is_waiting: bool,
    /// It is getting nowhere, for whatever reason.
    #[serde(default)]
    pub(super) is_stalled: bool,
    /// Its goal is the start of a link.
    #[serde(default)]
    pub(super) is_bound_for_a_link: bool,
    /// The next two points of its path, while it needs that cleared.
    pub(super) lane: Option<[Vec3; 2]>,
    /// Where it is bound in the end.
    pub(super) destination: Option<Vec3>,
    pub(super) claim: Option<Claim>,
    /// It has a route, and asks to be allowed a new one.
    #[serde(default)]
    pub(super) wanted_route: Option<RouteNeed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum RouteNeed {
    /// Its route is old, or its destination has moved.
    Due,
    /// The navmesh has changed.
    Outdated,
}

/// An agent's need of a link.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Claim {
    pub ends: [Vec3; 2],
    pub radius: f32,
    pub stage: ClaimStage,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum ClaimStage {
    /// It is first in the queue, and the landing has been taken for this many seconds.
    Blocked(f32),
    /// It is first, and has asked for its turn. Somebody on a link that crosses its own may come before it.
    Ready,
    /// It is its turn.
    Going,
}

/// Everyone's ways. It is refilled in every step, and so is not saved.
#[derive(Clone, Debug, Default)]
pub(crate) struct Traffic {
    /// By character.
    ways: Vec<Option<Way>>,
    /// The characters that have a claim, each with the end of its link.
    claimants: Vec<(usize, Vec3)>,
    /// By the bits of a goal, how many are near it, and for how long its landing has been taken.
    queues: FxHashMap<[u32; 3], (u32, f32)>,
    /// The numbers of those who may renew their routes in this step, in order.
    planners: Vec<u32>,
    /// There are too few agents for that to need a limit.
    may_all_plan: bool,
    pub(super) time: f64,
}

fn bits(point: Vec3) -> [u32; 3] {
    [point.x, point.y, point.z].map(f32::to_bits)
}

impl Traffic {
    pub fn refill(&mut self, ways: impl Iterator<Item = Option<Way>>, time: f64, dt: f32) {
        const QUEUE_LENGTH: f32 = 4.0;
        self.ways.clear();
        self.ways.extend(ways);
        self.claimants.clear();
        self.queues.clear();
        for (index, way) in self.ways.iter().enumerate().filter_map(|(index, way)| Some((index, way.as_ref()?))) {
            self.claimants.extend(way.claim.map(|claim| (index, claim.ends[1])));
            if let Some((goal, _)) = way.goal.filter(|(_, left)| *left < QUEUE_LENGTH || way.is_waiting) {
                let (count, blocked) = self.queues.entry(bits(goal)).or_default();
                *count += 1;
                if let Some(ClaimStage::Blocked(seconds)) = way.claim.map(|claim| claim.stage) {
                    *blocked = blocked.max(seconds);
                }
            }
        }
        self.time = time;
        self.choose_planners(dt);
    }

    pub(super) fn way(&self, index: usize) -> Option<&Way> {
        self.ways.get(index)?.as_ref()
    }

    /// Those on links that end within some metres of a point.
    pub(super) fn claims_near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = (&Way, Claim)> {
        let near = self.claimants.iter().filter(move |(_, end)| (end - point).norm_squared() < reach * reach);
        near.filter_map(|&(index, _)| Some((self.way(index)?, self.way(index)?.claim?)))
    }

    pub(super) fn may_plan(&self, who: u32) -> bool {
        self.may_all_plan || self.planners.binary_search(&who).is_ok()
    }

    /// Spreads a crowd's requests over the steps. The choosing starts at another character in each.
    fn choose_planners(&mut self, dt: f32) {
        let [due, outdated] =
            [ROUTES_PER_SECOND, self.ways.len() as f32 / RENEWAL].map(|rate| (rate * dt).ceil() as usize);
        self.may_all_plan = self.ways.iter().flatten().nth(due).is_none();
        let first = (0.618 * self.time / f64::from(dt)).fract() * self.ways.len() as f64;
        let (earlier, later) = self.ways.split_at((first as usize).min(self.ways.len()));
        self.planners.clear();
        for (need, allowance) in [(RouteNeed::Due, due), (RouteNeed::Outdated, outdated)] {
            let asking = later.iter().chain(earlier).flatten().filter(|way| way.wanted_route == Some(need));
            self.planners.extend(asking.take(allowance).map(|way| way.who));
        }
        self.planners.sort_unstable();
    }

    /// `ahead` is how many are before it, for the queue that it is already in.
    pub(super) fn congestion_cost(&self, link: &Link, ahead: Option<f32>) -> f32 {
        self.queues.get(&bits(link.start)).map_or(0.0, |&(count, blocked)| {
            CONGESTION_COST * (ahead.map_or(count as f32, |ahead| ahead.min(count as f32 - 1.0)) + blocked)
        })
    }
}

impl Claim {
    /// Whether two bodies could meet on their two links.
    pub fn crosses(&self, other: &Self) -> bool {
        let room = self.radius + other.radius + 0.15;
        let is_near = |one: &Self, other: &Self| {
            (0..=4).map(|index| one.ends[0].lerp(&one.ends[1], index as f32 / 4.0)).any(|point| {
                let offset = nearest_along(other.ends, point) - point;
                offset.xz().norm() < room && offset.y.abs() < 2.0
            })
        };
        (self.ends[0] - other.ends[0]).norm() < 25.0 && (is_near(self, other) || is_near(other, self))
    }
}
