//! Where an enemy goes while it has no target.

use super::{
    AtRest, Enemy,
    brain::{Brain, BrainState},
};
use crate::{
    math::{Vec3, flat_direction, forward, yaw_of},
    sim::{
        ai::ControlContext,
        character::{Event, Order},
    },
};
use fyrox::core::rand::Rng;
use std::f32::consts::TAU;

/// One who is suspicious stares for this many seconds before it goes to look, and stops this many metres short.
const STARING: f32 = 0.7;
const WARY_DISTANCE: f32 = 1.0;
/// It goes to look and searches at no less than this many metres a second.
const PROWLING: f32 = 1.5;
/// It searches within this many metres of where it lost someone, and looks round for this many seconds at each stop.
const SEARCH_RADIUS: f32 = 4.0;
const LOOKING_ROUND: f32 = 1.3;
/// It turns aside by this many radians there, and back.
const SWEEP: f32 = 1.1;

impl Brain {
    pub(super) fn wander(&mut self, settings: &Enemy, now: &ControlContext, mut next_in: f32) {
        if next_in <= 0.0 {
            next_in += *settings.wander_interval;
            let home = self.home.filter(|_| *settings.home_radius > 0.0);
            let is_near_home = |point: &Vec3| home.is_none_or(|home| (point - home).norm() <= *settings.home_radius);
            let tries = (0..12).filter_map(|_| now.straight_walk(self.random_offset(*settings.wander_radius)));
            // From off the navmesh, a route to where it stands leads back onto it.
            let point = tries.into_iter().find(is_near_home).or(home).unwrap_or(now.pawn.body.position);
            self.agent.go_to(Some(point), *settings.rest_speed, 0.0);
        }
        self.state = BrainState::Wander { next_in };
    }

    pub(super) fn patrol(&mut self, settings: &Enemy, now: &ControlContext) {
        let points = &settings.patrol_points;
        let point = |index: usize| now.world.place_of(points[index % points.len()]);
        if self.agent.has_arrived() && self.agent.destination().is_some() || point(self.patrol_point).is_none() {
            self.patrol_point = (self.patrol_point + 1) % points.len();
        }
        self.agent.go_to(point(self.patrol_point).or(self.agent.destination()), *settings.rest_speed, 0.0);
    }

    pub(super) fn obey(&mut self, settings: &Enemy, now: &mut ControlContext) {
        let speed = *now.world.around.motor.run_speed;
        match self.order {
            Some(Order::GoTo(point)) => {
                self.agent.go_to(Some(point), speed, 0.0);
                if let Some(is_there) = self.agent.outcome(now.pawn.body.position).filter(|_| !self.has_reported) {
                    self.has_reported = true;
                    let report = if is_there { Event::Arrived } else { Event::CannotArrive };
                    now.events.extend((is_there || !self.agent.is_held_up()).then_some(report));
                }
            }
            Some(Order::Follow(node)) => {
                self.agent.go_to(now.world.target(node).map(|leader| leader.feet), speed, *settings.keep_distance);
            }
            _ => {}
        }
    }

    pub(super) fn keep_post(&mut self, settings: &Enemy) {
        self.agent.go_to(self.home, *settings.rest_speed, 0.0);
    }

    pub(super) fn investigate(&mut self, settings: &Enemy, seconds: f32) {
        let place = Some(self.suspicion.place).filter(|_| self.suspicion.is_curious() && seconds > STARING);
        self.agent.go_to(place, settings.rest_speed.max(PROWLING), WARY_DISTANCE);
        self.state = BrainState::Suspicious(seconds);
    }

    pub(super) fn search(&mut self, settings: &Enemy, now: &ControlContext, [left, mut stood]: [f32; 2]) {
        if self.agent.has_arrived() || self.agent.destination().is_none() {
            stood += now.dt;
        }
        if stood > LOOKING_ROUND {
            let point = self.suspicion.place + self.random_offset(SEARCH_RADIUS);
            let point =
                now.nearest_reachable(point, &settings.links).filter(|own| (own - point).norm() < SEARCH_RADIUS);
            self.agent.go_to(point, settings.rest_speed.max(PROWLING), 0.0);
            stood = 0.0;
        }
        self.state = BrainState::Searching { left, stood };
    }

    /// The way that it faces as it stands, if that is of any account.
    pub(super) fn facing_at_rest(&self, settings: &Enemy, now: &ControlContext) -> Option<f32> {
        let (body, toward) =
            (&now.pawn.body, || flat_direction(self.suspicion.place - now.pawn.body.position).map(yaw_of));
        match self.state {
            _ if self.agent.destination().is_some() && !self.agent.has_arrived() => None,
            BrainState::Idle if *settings.at_rest == AtRest::KeepPost => Some(self.home_yaw),
            BrainState::Suspicious(_) => toward(),
            BrainState::Searching { stood, .. } => {
                let swept = |seconds: f32| SWEEP * libm::sinf(TAU / 2.0 * seconds / LOOKING_ROUND);
                Some(body.yaw + swept(stood) - swept((stood - now.dt).max(0.0)))
            }
            _ => None,
        }
    }

    fn random_offset(&mut self, radius: f32) -> Vec3 {
        forward(self.random.gen_range(0.0..TAU)) * radius * self.random.gen_range(0.1f32..1.0).sqrt()
    }
}
