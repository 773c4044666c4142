//! An enemy's state machine.

use super::{
    AtRest, Enemy, Target,
    engagement::{Decision, Engagement},
    senses::sees,
};
use crate::{
    actor::{Driver, EnemyState, Event},
    animation::Rig,
    combat::{Fighter, MeleeKit, Turns},
    math::{Vec3, flat, forward},
    navigation::{Agent, Command, Traveller},
};
use fyrox::{
    core::{
        pool::Handle,
        rand::{Rng, SeedableRng},
    },
    graph::SceneGraph,
    scene::node::Node,
};
use rand_pcg::Pcg32;
use std::f32::consts::TAU;

/// How long to wait before trying again for a jump that would not have come down well.
const JUMP_RETRY: f32 = 0.15;

/// The longest time between two checks of what it can see, in seconds.
const GLANCE_INTERVAL: f32 = 0.12;

/// What a brain knows in one step.
pub(crate) struct Situation<'a, 'b> {
    pub settings: &'a Enemy,
    pub traveller: &'a mut Traveller<'b>,
    /// Every living node that has a tag, or that an enemy was alerted to.
    pub targets: &'a [Target],
    pub melee: Option<(&'a MeleeKit, &'a Rig, &'a mut Fighter)>,
    pub turns: &'a mut Turns,
    pub events: &'a mut Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Idle,
    Wander { next_in: f32 },
    Patrol,
    Targeting { target: Handle<Node>, last_seen: Vec3, in_sight: bool, waited: f32 },
    Attack { target: Handle<Node>, last_seen: Vec3 },
    Dead,
}

#[derive(Clone, Debug)]
pub(crate) struct Brain {
    pub agent: Agent,
    /// Whom it has been hurt by or told about. A handle of none means whoever is nearest.
    pub provoked_by: Option<Handle<Node>>,
    state: State,
    /// It outlasts a pursuit, so that a patrol goes on where it left off.
    patrol_point: usize,
    grounded_for: f32,
    /// Seconds until it next looks about, and whether it does so in this step.
    glance: (f32, bool),
    engagement: Engagement,
    random: Pcg32,
    /// The number of glances differs with the tick rate, so they must not draw from `random`.
    glance_random: Pcg32,
}

impl Brain {
    pub fn new(seed: u64) -> Self {
        Self {
            agent: Agent::default(),
            provoked_by: None,
            state: State::Idle,
            patrol_point: 0,
            grounded_for: 0.0,
            glance: (0.0, true),
            engagement: Engagement::default(),
            random: Pcg32::seed_from_u64(seed),
            glance_random: Pcg32::seed_from_u64(!seed),
        }
    }

    pub fn state(&self) -> EnemyState {
        match self.state {
            State::Idle => EnemyState::Idle,
            State::Wander { .. } => EnemyState::Wander,
            State::Patrol => EnemyState::Patrol,
            State::Targeting { .. } => EnemyState::Targeting,
            State::Attack { .. } => EnemyState::Attack,
            State::Dead => EnemyState::Dead,
        }
    }

    /// The node that it pursues, or is about to.
    pub fn quarry(&self) -> Option<Handle<Node>> {
        self.provoked_by.or(self.target())
    }

    pub fn target(&self) -> Option<Handle<Node>> {
        if let State::Targeting { target, .. } | State::Attack { target, .. } = self.state {
            Some(target)
        } else {
            None
        }
    }

    /// Goes back to its pursuit, if it was attacking.
    pub fn end_attack(&mut self, events: &mut Vec<Event>) {
        if let State::Attack { target, last_seen } = self.state {
            self.change_to(State::Targeting { target, last_seen, in_sight: true, waited: 0.0 }, events);
            self.agent.restart();
        }
    }

    pub fn die(&mut self, events: &mut Vec<Event>) {
        self.change_to(State::Dead, events);
        self.agent.restart();
    }

    /// Chooses a state and a destination. It goes on through jumps and vaults.
    pub fn think(&mut self, now: &mut Situation, dt: f32) {
        self.glance = (self.glance.0 - dt, self.glance.0 <= 0.0);
        if self.glance.1 {
            // Uneven gaps keep a crowd from all looking in the same step.
            self.glance.0 = GLANCE_INTERVAL * self.glance_random.gen_range(0.5..1.0);
        }
        if let Some(next) = self.next_state(now) {
            self.change_to(next, now.events);
        }
        match self.state {
            State::Wander { next_in } => self.wander(now, next_in - dt),
            State::Patrol => self.patrol(now),
            State::Targeting { .. } => self.pursue(now, dt),
            State::Attack { target, .. } => _ = now.turns.request(now.traveller.node, target, 0.0),
            State::Idle | State::Dead => {}
        }
    }

    /// Says what the body should do.
    pub fn act(&mut self, now: &mut Situation, dt: f32) -> Command {
        let command = self.agent.steer(now.traveller, dt);
        self.grounded_for = if self.agent.driver() == Driver::Agent { self.grounded_for + dt } else { 0.0 };
        let interval = *now.settings.jump_interval;
        match command {
            Command::Go(drive) if interval > 0.0 && self.grounded_for >= interval => {
                self.grounded_for = interval - JUMP_RETRY;
                if self.agent.hop(now.traveller) { Command::Jump(drive) } else { command }
            }
            _ => command,
        }
    }

    /// Leaving a state drops its destination, and entering one is announced.
    fn change_to(&mut self, next: State, events: &mut Vec<Event>) {
        let before = self.state();
        self.agent.go_to(None, 0.0, 0.0);
        self.state = next;
        events.extend((self.state() != before).then(|| Event::StateEntered(self.state())));
    }

    fn next_state(&mut self, now: &Situation) -> Option<State> {
        let settings = now.settings;
        let provoked_by = self.provoked_by.take();
        let resting = match *settings.at_rest {
            AtRest::Wander => State::Wander { next_in: 0.0 },
            AtRest::Patrol if !settings.patrol_points.is_empty() => State::Patrol,
            AtRest::Idle | AtRest::Patrol => State::Idle,
        };
        let is_resting = std::mem::discriminant(&self.state) == std::mem::discriminant(&resting);
        let noticed = match self.state {
            State::Dead | State::Attack { .. } => return None,
            _ if !*settings.follow_player => None,
            _ if provoked_by.is_some() => now
                .targets
                .iter()
                .find(|target| Some(target.node) == provoked_by)
                .copied()
                .or_else(|| nearest(now, |_| true)),
            State::Targeting { in_sight: true, .. } => return None,
            _ if !self.glance.1 => None,
            _ => nearest(now, |target| sees(settings, now.traveller.body, now.traveller.around, target, false)),
        };
        match (noticed, self.state) {
            (Some(target), _) => {
                Some(State::Targeting { target: target.node, last_seen: target.feet, in_sight: true, waited: 0.0 })
            }
            (None, State::Targeting { waited, .. }) if *settings.follow_player && waited <= *settings.give_up_after => {
                None
            }
            (None, _) => (!is_resting).then_some(resting),
        }
    }

    fn wander(&mut self, now: &Situation, mut next_in: f32) {
        if next_in <= 0.0 {
            next_in += *now.settings.wander_interval;
            let (surface, feet) = (&now.traveller.navigator.surface, now.traveller.body.position);
            let here = surface.under(feet);
            let mut tries = (0..12).filter_map(|_| {
                let offset = forward(self.random.gen_range(0.0..TAU))
                    * *now.settings.wander_radius
                    * self.random.gen_range(0.1f32..1.0).sqrt();
                let spot = surface.locate(feet + offset, 0.01, [offset.norm() + 0.3; 2])?;
                surface.is_straight(here?, spot.point).then_some(spot.point)
            });
            // From off the navmesh, a route to where it stands leads back onto it.
            self.agent.go_to(Some(tries.next().unwrap_or(feet)), *now.settings.rest_speed, 0.0);
        }
        self.state = State::Wander { next_in };
    }

    fn patrol(&mut self, now: &Situation) {
        let points = &now.settings.patrol_points;
        let point = |index: usize| {
            now.traveller
                .around
                .solids
                .graph
                .try_get_node(points[index % points.len()])
                .ok()
                .map(|node| node.global_position())
        };
        if self.agent.has_arrived() && self.agent.destination.is_some() || point(self.patrol_point).is_none() {
            self.patrol_point = (self.patrol_point + 1) % points.len();
        }
        self.agent.go_to(point(self.patrol_point).or(self.agent.destination), *now.settings.rest_speed, 0.0);
    }

    fn pursue(&mut self, now: &mut Situation, dt: f32) {
        let State::Targeting { target, last_seen, in_sight, waited } = &mut self.state else { return };
        let (body, around) = (&*now.traveller.body, now.traveller.around);
        let seen = now.targets.iter().find(|other| other.node == *target).filter(|other| {
            // A target that has leapt somewhere else must be seen there before it is followed.
            let looks = self.glance.1 || (other.feet - *last_seen).norm() > 1.0 && *in_sight;
            if looks { sees(now.settings, body, around, other, *in_sight) } else { *in_sight }
        });
        let just_lost = std::mem::replace(in_sight, seen.is_some());
        *last_seen = seen.map_or(*last_seen, |seen| seen.feet);
        // Arrival is a step old, and while the target was in sight it meant keeping a distance.
        *waited = if seen.is_some() || just_lost {
            0.0
        } else if self.agent.has_arrived() || *waited > 0.0 {
            *waited + dt
        } else {
            0.0
        };
        // The agent measures over the ground, but an attack's range is a straight line.
        let level_share = (*last_seen - body.position).try_normalize(1e-3).map_or(1.0, |line| flat(line).norm());
        let keep_distance = if *in_sight { *now.settings.keep_distance * level_share.max(0.7) } else { 0.0 };
        self.agent.go_to(Some(*last_seen), *around.motor.run_speed, keep_distance);
        self.fight(now, seen, dt);
    }

    fn fight(&mut self, now: &mut Situation, seen: Option<&Target>, dt: f32) {
        let is_free = self.agent.driver() == Driver::Agent && now.traveller.body.is_standing();
        let Some((kit, _, fighter)) = now.melee.as_mut().filter(|(.., fighter)| is_free && fighter.playing().is_none())
        else {
            return;
        };
        if !fighter.is_armed() {
            return fighter.summon(kit, now.events);
        }
        // Only a character can be hurt.
        let Some(target) = seen.filter(|target| target.height > 0.0) else { return };
        match self.engagement.decide(now, target, self.agent.is_on_last_leg(), &mut self.random, dt) {
            Decision::Approach => {}
            Decision::Wait(distance) => self.agent.give_way(distance),
            Decision::Attacked => {
                now.turns.request(now.traveller.node, target.node, 0.0);
                self.change_to(State::Attack { target: target.node, last_seen: target.feet }, now.events);
                self.agent.go_to(Some(target.feet), 0.0, 0.0);
            }
        }
    }
}

fn nearest(now: &Situation, is_noticed: impl Fn(&Target) -> bool) -> Option<Target> {
    let (graph, feet) = (now.traveller.around.solids.graph, now.traveller.body.position);
    let is_tagged = |target: &&Target| {
        target.node != now.traveller.node
            && graph.try_get_node(target.node).is_ok_and(|node| node.tag() == *now.settings.target_tag)
    };
    let noticed = now.targets.iter().filter(is_tagged).filter(|target| is_noticed(target));
    noticed.min_by(|a, b| (a.feet - feet).norm().total_cmp(&(b.feet - feet).norm())).copied()
}
