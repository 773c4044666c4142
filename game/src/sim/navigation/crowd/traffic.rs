//! What agents know of each other: where each is bound, who goes first, and which links are in use.

use super::progress::Stall;
use super::reservations::{Claim, ClaimStage, Reservation, Reservations};
use crate::{
    math::{Vec3, flat_direction},
    sim::{Id, character::Pawn, navigation::links::Link},
};
use fyrox::fxhash::FxHashMap;
use serde::{Deserialize, Serialize};

/// What each one ahead in a link's queue, and each second that it has stood still, adds to its cost, in metres.
const CONGESTION_COST: f32 = 2.0;
/// How many routes are renewed in a second, all told, by agents that already have one.
const ROUTES_PER_SECOND: f32 = 350.0;
/// After a navmesh has changed, every route is renewed within this many seconds.
const RENEWAL: f32 = 0.1;
/// How much of its path one who is held up needs cleared, in metres.
pub(super) const LANE: f32 = 2.5;

/// The lower goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(super) struct Rank {
    #[serde(default)]
    pub precedence: Precedence,
    /// When it set out, or infinity if it is going nowhere.
    pub since: f64,
    /// Its pawn's number.
    pub origin: u32,
    /// How many lie between it and the one whose rank it has taken on, by making way.
    pub remove: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(super) enum Precedence {
    /// It is on a link, has just come off one, or has no room to make way.
    Leaving,
    HasTurn,
    FirstInQueue,
    #[default]
    Walking,
}

/// What an agent shows the others in one step.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Way {
    /// The start of its next link, or else its destination, and how far it has to go there.
    pub(super) goal: Option<(Vec3, f32)>,
    /// Its pawn's number.
    pub(super) who: u32,
    pub(super) rank: Rank,
    /// It is a player's, and only says where that is running.
    pub(super) is_of_a_player: bool,
    /// It is in a queue, or has arrived.
    pub(super) is_waiting: bool,
    /// The direction that its route takes from here, and for how many seconds it has got nowhere along that.
    pub(super) heading: Vec3,
    #[serde(default)]
    pub(super) stall: Stall,
    /// Its goal is the start of a link.
    pub(super) is_bound_for_a_link: bool,
    /// The next two points of its path, while it needs that cleared.
    pub(super) lane: Option<[Vec3; 2]>,
    /// Where it is bound in the end.
    pub(super) destination: Option<Vec3>,
    pub(super) claim: Option<Claim>,
    /// It has a route, and asks to be allowed a new one.
    pub(super) wanted_route: Option<RouteNeed>,
    /// The lift that it calls, and whether to its second stop.
    pub call: Option<(Id, bool)>,
    /// The velocity at which it shoulders its way through those who should make way, and have not.
    #[serde(default)]
    pub shoulders: Vec3,
    /// It has just found that it cannot arrive.
    pub gives_up: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum RouteNeed {
    /// Its route is old, or its destination has moved.
    Due,
    /// The navmesh has changed.
    Outdated,
}

/// Everyone's ways. It is refilled in every step, and so is not saved.
#[derive(Clone, Debug, Default)]
pub(crate) struct Traffic {
    /// By character.
    ways: Vec<Option<Way>>,
    pub(super) reservations: Reservations,
    /// By the bits of a goal, how many are near it, and the stall of the first.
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

impl Way {
    /// That of a player who wants to go at a velocity. It goes before all of its team.
    pub fn of_player(pawn: &Pawn, velocity: Vec3) -> Option<Self> {
        let heading = flat_direction(velocity).filter(|_| pawn.is_alive() && velocity.norm() > 0.3)?;
        let (who, lane) = (pawn.number.unwrap_or(0), Some([pawn.body.position + heading * LANE; 2]));
        let rank = Rank { precedence: Precedence::Leaving, since: f64::NEG_INFINITY, origin: who, remove: 0 };
        Some(Self { who, rank, is_of_a_player: true, heading, lane, ..Self::default() })
    }

    /// Whether it is an agent's, and that is not on a link or a lift.
    pub fn may_be_shouldered(&self) -> bool {
        !self.is_of_a_player && self.claim.is_none_or(|claim| claim.stage < ClaimStage::Entering)
    }

    pub(super) fn is_leaving(&self) -> bool {
        self.rank.precedence == Precedence::Leaving && self.rank.remove == 0
    }
}

impl Traffic {
    pub fn refill(&mut self, ways: impl Iterator<Item = Option<Way>>, time: f64, dt: f32) {
        const QUEUE_LENGTH: f32 = 4.0;
        self.ways.clear();
        self.ways.extend(ways);
        self.queues.clear();
        let ways = self.ways.iter().enumerate().filter_map(|(index, way)| Some((index, way.as_ref()?)));
        self.reservations.refill(ways.filter_map(|(index, way)| {
            let is_near = |(_, left): &(Vec3, f32)| way.is_bound_for_a_link && (*left < QUEUE_LENGTH || way.is_waiting);
            if let Some((goal, _)) = way.goal.filter(is_near) {
                let (count, stalled) = self.queues.entry(bits(goal)).or_default();
                (*count, *stalled) = (*count + 1, way.claim.map_or(*stalled, |_| stalled.max(way.stall.brief)));
            }
            Some(Reservation { index, who: way.who, stall: way.stall, claim: way.claim?, waits_on: None })
        }));
        self.time = time;
        self.choose_planners(dt);
    }

    pub(super) fn way(&self, index: usize) -> Option<&Way> {
        self.ways.get(index)?.as_ref()
    }

    /// The claims whose lines end within some metres of a point.
    pub(super) fn claims_near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = (&Way, &Claim)> {
        let near =
            self.reservations.all().filter(move |own| (own.claim.ends[1] - point).norm_squared() < reach * reach);
        near.filter_map(|own| Some((self.way(own.index)?, &own.claim)))
    }

    pub(super) fn may_plan(&self, who: u32) -> bool {
        self.may_all_plan || self.planners.binary_search(&who).is_ok()
    }

    /// Spreads a crowd's requests over the steps. The choosing starts at another character in each.
    fn choose_planners(&mut self, dt: f32) {
        let [due, outdated] =
            [ROUTES_PER_SECOND, self.ways.len() as f32 / RENEWAL].map(|rate| (rate * dt).ceil() as usize);
        self.may_all_plan = self.ways.iter().flatten().filter(|way| !way.is_of_a_player).nth(due).is_none();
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
        self.queues.get(&bits(link.start)).map_or(0.0, |&(count, stalled)| {
            CONGESTION_COST * (ahead.map_or(count as f32, |ahead| ahead.min(count as f32 - 1.0)) + stalled)
        })
    }
}
