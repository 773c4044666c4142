//! What must always be true of one character.

use super::level::REACH;
use crate::Block;
use fyrox::scene::graph::Graph;
use std::collections::VecDeque;
use traceur::{
    Character, Driver, Mode, Questions, Status,
    internal::path_length,
    math::{Vec3, is_finite},
};
use traceur_authoring::scenario::Performer;

const LONGEST_FLIGHT: f64 = 2.5;
/// Enough for the longest crawl.
const LONGEST_HANDOFF: f64 = 16.0;
const MOST_TRAILING: f32 = 0.501;
/// An enemy with a whole route of this many metres may not stay within one metre for this many seconds, unless it says that it
/// cannot arrive, or is in a queue that moves.
const LONG_ROUTE: f32 = 7.0;
const LONGEST_STALL: f64 = 10.0;
/// That is while another gets on within this many metres of it, and for no more than this many seconds in all.
const QUEUE: f32 = 3.0;
const LONGEST_QUEUE: f64 = 40.0;
/// How many ticks a failure is shown with.
const REMEMBERED: usize = 90;

pub struct Moment<'a> {
    pub graph: &'a Graph,
    pub time: f64,
    pub tick: u64,
    /// None while somebody may not yet have got out of one.
    pub boxes: Option<&'a [Block]>,
    /// Where enemies have got a metre further along their routes in the last tick.
    pub headway: &'a [Vec3],
}

pub struct Watch {
    /// When it was last not flying, and last driven by its agent.
    last_free: [f64; 2],
    /// Where it has been since when.
    stall: (Vec3, f64),
    /// When its queue last moved.
    queue_moved: f64,
    /// Whether it has said there that it cannot arrive.
    pub has_given_up: bool,
    /// Where it is, if it has just got a metre further.
    pub headway: Option<Vec3>,
    pub past: VecDeque<(f64, Status)>,
}

impl Watch {
    pub fn since(time: f64) -> Self {
        Self {
            last_free: [time; 2],
            stall: (Vec3::zeros(), time),
            queue_moved: time,
            has_given_up: false,
            headway: None,
            past: VecDeque::with_capacity(REMEMBERED),
        }
    }

    pub fn check(&mut self, performer: &Performer, now: &Moment) -> Result<(), String> {
        let (node, time) = (&now.graph[performer.node], now.time);
        let status = *node.try_get_script::<Character>().unwrap().status();
        let feet = status.position;
        (self.past.len() == REMEMBERED).then(|| self.past.pop_front());
        self.past.push_back((time, status));
        if (feet - **node.local_transform().position()).norm() > MOST_TRAILING && status.enemy.is_some() {
            return Err("has left its node behind".into());
        }
        let mut joints = performer.joint_positions(now.graph).unwrap_or_default().into_values();
        if !is_finite(feet + status.velocity)
            || !joints.all(is_finite)
            || feet.y < -0.5
            || feet.xz().amax() > REACH + 0.5
        {
            return Err("is lost".into());
        }
        let is_handed_off = status.health > 0 && status.enemy.is_some_and(|enemy| enemy.driver == Driver::Controller);
        let holds = [(status.mode == Mode::Flying, LONGEST_FLIGHT), (is_handed_off, LONGEST_HANDOFF)];
        for ((is_held, longest), last_free) in holds.into_iter().zip(&mut self.last_free) {
            *last_free = if is_held { *last_free } else { time };
            if time - *last_free > longest {
                return Err(format!("is stuck for {longest} s"));
            }
        }
        let path = || Questions::of(now.graph)?.path_of(performer.node, status.enemy?.destination?);
        let has_far_to_go =
            || path().is_some_and(|path| path.is_complete && path_length(feet, path.points) > LONG_ROUTE);
        let has_moved = (feet - self.stall.0).norm() > 1.0;
        self.headway = (has_moved && status.enemy.is_some()).then_some(feet);
        self.has_given_up &= !has_moved;
        if now.headway.iter().any(|other| (other - feet).norm() < QUEUE) {
            self.queue_moved = time;
        }
        let stalled = time - self.stall.1;
        if has_moved || status.health == 0 || now.tick.is_multiple_of(16) && stalled > 1.0 && !has_far_to_go() {
            self.stall = (feet, time);
        } else if !self.has_given_up
            && (stalled.min(time - self.queue_moved) > LONGEST_STALL || stalled > LONGEST_QUEUE)
        {
            return Err(format!("has got nowhere for {stalled:.0} s on its route, {:.2?}", path()));
        }
        let heights = [0.4, status.height / 2.0, status.height - 0.4];
        let is_in = |block: &&Block| heights.iter().any(|height| block.distance_to(feet + Vec3::y() * *height) < 0.15);
        let boxes = now.boxes.filter(|_| status.mode != Mode::Flying && now.tick.is_multiple_of(8));
        boxes
            .and_then(|boxes| boxes.iter().find(is_in))
            .map_or(Ok(()), |block| Err(format!("is inside {}", block.name)))
    }
}
