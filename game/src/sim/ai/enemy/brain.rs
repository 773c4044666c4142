//! An enemy's state machine.

use super::{
    AtRest, Enemy,
    engagement::Engagement,
    footwork::Footwork,
    gunnery::Gunnery,
    reasons::{Cause, Choice},
    repertoire::Repertoire,
    sees,
    senses::{is_running, nearest},
    suspicion::{Hunch, Suspicion},
};
use crate::{
    math::Vec3,
    sim::{
        Id,
        ai::ControlContext,
        character::{Clue, Commands, Driver, EnemyState, Event, Order, Target},
        navigation::crowd::NavAgent,
    },
};
use fyrox::core::rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// One who is suspicious gives up going to look after this many seconds of quiet, and waits for the second number once there.
const LONGEST_LOOK: f32 = 20.0;
const LINGERING: f32 = 0.4;
/// How long to wait before trying again for a jump that would not have come down well.
const JUMP_RETRY: f32 = 0.15;
/// The longest time between two checks of what it can see, in seconds.
const GLANCE_INTERVAL: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum BrainState {
    Idle,
    Wander {
        next_in: f32,
    },
    Patrol,
    Ordered,
    Targeting {
        target: Id,
        last_seen: Vec3,
        in_sight: bool,
        waited: f32,
    },
    Attack {
        target: Id,
        last_seen: Vec3,
    },
    Dead,
    /// With the seconds for which it has been.
    Suspicious(f32),
    /// With the seconds left, and those for which it has stood at a stop.
    Searching {
        left: f32,
        stood: f32,
    },
}

/// What an enemy remembers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Brain {
    pub(crate) agent: NavAgent,
    /// Whom it has been hurt by or told about. A handle of none means whoever is nearest.
    pub(super) provoked_by: Option<Id>,
    #[serde(default)]
    pub(super) heard: Option<Clue>,
    pub(super) order: Option<Order>,
    /// Whether it has said how its way to an order's point ended.
    pub(super) has_reported: bool,
    pub(super) state: BrainState,
    /// Whether it could hurt its target when it chose it. One that it is only alerted to may be of its own team.
    pub(super) is_foe: bool,
    /// It outlasts a pursuit, so that a patrol goes on where it left off.
    pub(super) patrol_point: usize,
    grounded_for: f32,
    next_glance_in: f32,
    /// Whether it looks about in this step.
    pub(super) glances: bool,
    pub(super) engagement: Engagement,
    pub(super) random: Pcg32,
    /// The number of glances differs with the tick rate, so they must not draw from `random`.
    glance_random: Pcg32,
    /// These two are kept only to explain it.
    #[serde(default)]
    pub(super) cause: Cause,
    #[serde(default)]
    pub(super) choice: Option<Choice>,
    /// Where it started, if it has a Home Radius or keeps a post, and how it faced there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) home: Option<Vec3>,
    #[serde(default)]
    pub(super) home_yaw: f32,
    #[serde(default)]
    pub(super) suspicion: Suspicion,
    #[serde(default)]
    pub(super) footwork: Footwork,
    #[serde(default)]
    pub(super) gunnery: Gunnery,
    #[serde(default)]
    pub(super) repertoire: Repertoire,
    /// Seconds for which it has had a target in sight and out of reach.
    #[serde(default)]
    pub(super) futile_for: f32,
}

impl Brain {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            agent: NavAgent::default(),
            provoked_by: None,
            heard: None,
            order: None,
            has_reported: false,
            state: BrainState::Idle,
            is_foe: false,
            patrol_point: 0,
            grounded_for: 0.0,
            next_glance_in: 0.0,
            glances: true,
            engagement: Engagement::default(),
            random: Pcg32::seed_from_u64(seed),
            glance_random: Pcg32::seed_from_u64(!seed),
            cause: Cause::Unknown,
            choice: None,
            home: None,
            home_yaw: 0.0,
            suspicion: Suspicion::default(),
            footwork: Footwork::default(),
            gunnery: Gunnery::default(),
            repertoire: Repertoire::default(),
            futile_for: 0.0,
        }
    }

    pub(super) fn state(&self) -> EnemyState {
        match self.state {
            BrainState::Idle => EnemyState::Idle,
            BrainState::Wander { .. } => EnemyState::Wander,
            BrainState::Patrol => EnemyState::Patrol,
            BrainState::Ordered => EnemyState::Ordered,
            BrainState::Targeting { .. } => EnemyState::Targeting,
            BrainState::Attack { .. } => EnemyState::Attack,
            BrainState::Dead => EnemyState::Dead,
            BrainState::Suspicious(_) => EnemyState::Suspicious,
            BrainState::Searching { .. } => EnemyState::Searching,
        }
    }

    pub(super) fn provoke(&mut self, node: Id, cause: Cause) {
        self.provoked_by = Some(node);
        self.cause = if self.target() == Some(node) { self.cause } else { cause };
    }

    pub(super) fn target(&self) -> Option<Id> {
        if let BrainState::Targeting { target, .. } | BrainState::Attack { target, .. } = self.state {
            Some(target)
        } else {
            None
        }
    }

    /// Chooses a state and a destination, also through jumps and vaults. Returns commands if it starts to fight.
    pub(super) fn think(&mut self, settings: &Enemy, now: &mut ControlContext) -> Option<Commands> {
        (self.glances, self.next_glance_in) = (self.next_glance_in <= 0.0, self.next_glance_in - now.dt);
        if self.glances {
            // Uneven gaps keep a crowd from all looking in the same step.
            self.next_glance_in = GLANCE_INTERVAL * self.glance_random.gen_range(0.5..1.0);
        }
        let heard = self.heard.take();
        if let Some(next) = self.next_state(settings, now, heard) {
            // What it has only been told it does not pass on, or one shot would wake a whole level.
            if let BrainState::Targeting { target, last_seen, in_sight, .. } = next
                && self.target().is_none()
                && *settings.call_radius > 0.0
                && (in_sight || heard.is_some_and(|clue| !clue.is_hearsay))
            {
                now.events.push(Event::CalledOut { clue: Clue::new(target, last_seen), radius: *settings.call_radius });
            }
            self.change_to(next, now.events);
        }
        self.repertoire.pass_time(now.dt);
        if let Some(commands) = self.repertoire.change_phase(settings, now) {
            return Some(commands);
        }
        match self.state {
            BrainState::Idle if *settings.at_rest == AtRest::KeepPost => self.keep_post(settings),
            BrainState::Suspicious(seconds) => self.investigate(settings, seconds + now.dt),
            BrainState::Searching { left, stood } => self.search(settings, now, [left - now.dt, stood]),
            BrainState::Wander { next_in } => self.wander(settings, now, next_in - now.dt),
            BrainState::Patrol => self.patrol(settings, now),
            BrainState::Ordered => self.obey(settings, now),
            BrainState::Targeting { .. } => {
                let seen = self.pursue(settings, now);
                return self.fight(settings, now, seen);
            }
            BrainState::Attack { target, .. } => _ = now.request_turn(target, 0.0),
            BrainState::Idle | BrainState::Dead => {}
        }
        None
    }

    pub(super) fn travel(&mut self, settings: &Enemy, now: &mut ControlContext) -> Commands {
        let mut commands = now.steer(&mut self.agent, &settings.links);
        if !now.pawn.is_busy() {
            self.grounded_for = if self.agent.driver() == Driver::Agent { self.grounded_for + now.dt } else { 0.0 };
            let interval = *settings.jump_interval;
            if commands.presses.is_empty() && interval > 0.0 && self.grounded_for >= interval {
                self.grounded_for = interval - JUMP_RETRY;
                now.hop(&mut self.agent, &settings.links, &mut commands);
            }
        }
        commands
    }

    /// Leaving a state drops its destination, and entering one is announced.
    pub(super) fn change_to(&mut self, next: BrainState, events: &mut Vec<Event>) {
        let before = self.state();
        self.agent.go_to(None, 0.0, 0.0);
        self.state = next;
        (self.footwork, self.gunnery, self.futile_for) = Default::default();
        if !matches!(next, BrainState::Suspicious(_) | BrainState::Searching { .. }) {
            self.suspicion.forget();
        }
        events.extend((self.state() != before).then(|| Event::StateEntered(self.state())));
    }

    pub(super) fn start_afresh(&mut self, next: BrainState, events: &mut Vec<Event>) {
        self.change_to(next, events);
        self.agent.restart();
    }

    /// An attack that has begun is played to its end first.
    pub(super) fn take_order(&mut self, order: Order, events: &mut Vec<Event>) {
        (self.order, self.has_reported) = (Some(order).filter(|order| *order != Order::Resume), false);
        let is_free = !matches!(self.state, BrainState::Attack { .. } | BrainState::Dead);
        if is_free && matches!(order, Order::GoTo(_) | Order::Follow(_) | Order::Stop) {
            self.change_to(BrainState::Ordered, events);
        }
    }

    fn next_state(&mut self, settings: &Enemy, now: &ControlContext, heard: Option<Clue>) -> Option<BrainState> {
        let (provoked_by, pawn, world) = (self.provoked_by.take(), now.pawn, now.world);
        if matches!(self.state, BrainState::Dead | BrainState::Attack { .. }) {
            return None;
        }
        let targeting = |target: Target| BrainState::Targeting {
            target: target.node,
            last_seen: target.feet,
            in_sight: true,
            waited: 0.0,
        };
        self.order.take_if(
            |order| matches!(*order, Order::Attack(node) | Order::Follow(node) if world.target(node).is_none()),
        );
        let is_deaf = match self.order {
            Some(Order::Attack(node)) => {
                self.cause = Cause::Ordered;
                return world.target(node).filter(|_| self.target() != Some(node)).map(targeting);
            }
            Some(Order::GoTo(_)) => !self.has_reported,
            Some(Order::Stop) => true,
            _ => false,
        };
        let takes_targets = *settings.follow_player && !is_deaf;
        let resting = match *settings.at_rest {
            _ if self.order.is_some() => BrainState::Ordered,
            AtRest::Wander => BrainState::Wander { next_in: 0.0 },
            AtRest::Patrol if !settings.patrol_points.is_empty() => BrainState::Patrol,
            AtRest::Idle | AtRest::Patrol | AtRest::KeepPost => BrainState::Idle,
        };
        let noticed = match self.state {
            _ if !takes_targets => None,
            _ if let Some(node) = provoked_by => {
                world.target(node).or_else(|| nearest(settings, (pawn, world), f32::INFINITY, |_| true))
            }
            // One of the two has changed sides.
            BrainState::Targeting { target, .. }
                if self.is_foe && world.target(target).is_some_and(|own| !pawn.can_hurt(&own)) =>
            {
                return Some(resting);
            }
            BrainState::Targeting { in_sight: true, .. } => return None,
            _ => self.look_about(settings, now),
        };
        let is_about_a_foe =
            |clue: &Clue| nearest(settings, (pawn, world), f32::INFINITY, |target| target.node == clue.node).is_some();
        let hears_running = Some(*settings.vigilance.hears_running).filter(|&radius| radius > 0.0 && self.glances);
        let runner =
            || nearest(settings, (pawn, world), hears_running?, is_running).map(|own| Clue::new(own.node, own.feet));
        let mut heard =
            (takes_targets && noticed.is_none()).then(|| heard.filter(is_about_a_foe).or_else(runner)).flatten();
        if let Some(clue) = heard.take_if(|clue| !clue.is_hearsay && self.is_wary(settings)) {
            self.suspicion.rouse(Hunch::Noise, clue.node, clue.place);
        }
        if let Some(clue) = heard {
            self.order.take_if(|order| matches!(order, Order::GoTo(_)));
            self.cause = if clue.is_hearsay { Cause::Told } else { Cause::Heard };
            self.is_foe = world.target(clue.node).is_some_and(|target| pawn.can_hurt(&target));
            return Some(BrainState::Targeting {
                target: clue.node,
                last_seen: clue.place,
                in_sight: false,
                waited: 0.0,
            });
        }
        match (noticed, self.state) {
            (Some(target), _) => {
                self.order.take_if(|order| matches!(order, Order::GoTo(_)));
                self.is_foe = pawn.can_hurt(&target);
                if provoked_by.is_none() {
                    self.cause = Cause::Saw((target.feet - pawn.body.position).norm());
                }
                Some(targeting(target))
            }
            (None, state) => {
                let unsettled = takes_targets.then(|| self.stay_on_edge(settings)).flatten();
                let next = unsettled.unwrap_or(resting);
                (std::mem::discriminant(&state) != std::mem::discriminant(&next)).then_some(next)
            }
        }
    }

    /// Whether it takes time to be sure of an intruder.
    fn is_wary(&self, settings: &Enemy) -> bool {
        *settings.vigilance.notice_time > 0.0 && self.target().is_none()
    }

    /// Returns a foe that it sees, and is sure of.
    fn look_about(&mut self, settings: &Enemy, now: &ControlContext) -> Option<Target> {
        let (pawn, world) = (now.pawn, now.world);
        self.suspicion.pass_time(now.dt);
        if !self.glances {
            return None;
        }
        if *settings.vigilance.notices_the_dead && self.target().is_none() {
            self.suspicion.look_for_the_dead(settings, pawn, world);
        }
        let seen = nearest(settings, (pawn, world), *settings.sight_radius, |target| {
            sees(settings, pawn, world, target, false)
        });
        if self.is_wary(settings) { self.suspicion.weigh(settings, pawn, seen) } else { seen }
    }

    /// The state that it is in while it sees no target for sure, unless it is at rest.
    fn stay_on_edge(&mut self, settings: &Enemy) -> Option<BrainState> {
        let (suspicion, search_time) = (&mut self.suspicion, *settings.vigilance.search_time);
        let searching = (search_time > 0.0).then_some(BrainState::Searching { left: search_time, stood: 0.0 });
        match self.state {
            BrainState::Targeting { target, last_seen, waited, .. } if searching.is_some() && waited > LINGERING => {
                suspicion.rouse(Hunch::LostTarget, target, last_seen);
                searching
            }
            BrainState::Targeting { waited, .. } => (waited <= *settings.give_up_after).then_some(self.state),
            _ if suspicion.is_roused() => Some(BrainState::Suspicious(0.0)),
            BrainState::Suspicious(_) if suspicion.is_curious() => {
                let has_looked =
                    self.agent.has_arrived() && self.agent.destination().is_some() && suspicion.quiet_for > LINGERING;
                if has_looked || suspicion.quiet_for > LONGEST_LOOK { searching } else { Some(self.state) }
            }
            BrainState::Suspicious(_) => (suspicion.level > 0.0).then_some(self.state),
            BrainState::Searching { left, .. } => (left > 0.0).then_some(self.state),
            _ => None,
        }
    }
}
