//! An enemy's state machine.

use super::{
    AtRest, Enemy,
    engagement::{Decision, Engagement, place_below, shoot_at},
    reasons::{Cause, Choice, why_it_shoots, why_no_attack, why_unaware},
    sees,
    senses::nearest,
};
use crate::{
    math::{Vec3, flat, forward},
    sim::{
        Fault, Id,
        ai::{ControlContext, Controller},
        character::{
            ActionDetails, Clue, Commands, Driver, EnemyState, EnemyStatus, Event, Order, Pawn, Press, Target,
        },
        moves::{
            framework::{Loader, Move, Moves, World},
            gun::Weapon,
            melee::Melee,
        },
        navigation::crowd::NavAgent,
    },
};
use fyrox::core::rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// How long to wait before trying again for a jump that would not have come down well.
const JUMP_RETRY: f32 = 0.15;
/// The longest time between two checks of what it can see, in seconds.
const GLANCE_INTERVAL: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum BrainState {
    Idle,
    Wander { next_in: f32 },
    Patrol,
    Ordered,
    Targeting { target: Id, last_seen: Vec3, in_sight: bool, waited: f32 },
    Attack { target: Id, last_seen: Vec3 },
    Dead,
}

/// What an enemy remembers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Brain {
    pub(crate) agent: NavAgent,
    /// Whom it has been hurt by or told about. A handle of none means whoever is nearest.
    provoked_by: Option<Id>,
    #[serde(default)]
    heard: Option<Clue>,
    order: Option<Order>,
    /// Whether it has said how its way to an order's point ended.
    has_reported: bool,
    state: BrainState,
    /// Whether it could hurt its target when it chose it. One that it is only alerted to may be of its own team.
    is_foe: bool,
    /// It outlasts a pursuit, so that a patrol goes on where it left off.
    patrol_point: usize,
    grounded_for: f32,
    next_glance_in: f32,
    /// Whether it looks about in this step.
    glances: bool,
    engagement: Engagement,
    random: Pcg32,
    /// The number of glances differs with the tick rate, so they must not draw from `random`.
    glance_random: Pcg32,
    /// These two are kept only to explain it.
    #[serde(default)]
    cause: Cause,
    #[serde(default)]
    choice: Option<Choice>,
    /// Where it started, if it has a Home Radius.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    home: Option<Vec3>,
}

impl Controller for Enemy {
    type State = Brain;

    fn start(&self, seed: u64) -> Brain {
        Brain {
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
        }
    }

    fn decide(&self, brain: &mut Brain, now: &mut ControlContext) -> Commands {
        if !now.has_navmesh() {
            let is_futile = |order: &mut Order| matches!(order, Order::GoTo(_)) && !now.awaits_navmesh;
            now.events.extend(brain.order.take_if(is_futile).map(|_| Event::CannotArrive));
            return now.intended();
        }
        if *self.home_radius > 0.0 {
            brain.home.get_or_insert(now.pawn.body.position);
        }
        let mut commands = brain.think(self, now).unwrap_or_else(|| brain.travel(self, now));
        commands.target = brain.target();
        if let BrainState::Targeting { target, in_sight: true, .. } = brain.state
            && let Some(target) = now.world.target(target)
        {
            shoot_at(now, &target, &mut commands);
            let is_waiting = brain.agent.has_arrived()
                && brain.agent.is_on_last_leg()
                && commands.presses.is_empty()
                && !now.pawn.is_busy();
            brain.engagement.spread_out(now, &target, is_waiting, &mut commands);
        }
        commands
    }

    fn hear(&self, brain: &mut Brain, event: &Event, pawn: &mut Pawn) {
        match (event, brain.state) {
            (Event::Died, _) => brain.start_afresh(BrainState::Dead, &mut pawn.events),
            (Event::Revived, _) => brain.start_afresh(BrainState::Idle, &mut pawn.events),
            (Event::Teleported, _) => brain.agent.restart(),
            (&Event::Ordered(order), _) => brain.take_order(order, &mut pawn.events),
            _ if !pawn.is_alive() => {}
            (Event::Damaged(damage), _) => brain.provoke(damage.source, Cause::Hurt),
            (&Event::Heard(clue), _) if *self.has_hearing => brain.heard = Some(clue),
            (&Event::Alerted(target), _) => brain.provoke(target, Cause::Alerted),
            (Event::ActionStarted(_, ActionDetails::Attack(_)), BrainState::Targeting { target, last_seen, .. }) => {
                brain.change_to(BrainState::Attack { target, last_seen }, &mut pawn.events);
                brain.agent.go_to(Some(last_seen), 0.0, 0.0);
            }
            (Event::ActionEnded(Melee::NAME, _), BrainState::Attack { target, last_seen }) => {
                brain.start_afresh(
                    BrainState::Targeting { target, last_seen, in_sight: true, waited: 0.0 },
                    &mut pawn.events,
                );
            }
            _ => {}
        }
    }

    fn status(&self, brain: &Brain) -> Option<EnemyStatus> {
        Some(EnemyStatus::new(brain.state(), brain.agent.driver(), brain.agent.destination()))
    }

    fn explain(&self, brain: &Brain, pawn: &Pawn, moves: &Moves, world: &World) -> Option<String> {
        let (melee, unaware) = (moves.get::<Melee>(pawn), || why_unaware(self, pawn, world));
        let cause = brain.target().map(|target| brain.cause.words(&world.name_of_node(target))).unwrap_or_default();
        let words = match brain.state {
            BrainState::Dead => "is dead".to_owned(),
            BrainState::Idle => format!("stands idle: {}", unaware()),
            BrainState::Wander { .. } => format!("wanders: {}", unaware()),
            BrainState::Patrol => format!("is on its way to patrol point {}: {}", brain.patrol_point + 1, unaware()),
            BrainState::Ordered => match brain.order {
                Some(Order::Follow(leader)) => {
                    format!("was ordered to follow {}: {}", world.name_of_node(leader), unaware())
                }
                Some(Order::Stop) => "was ordered to stop, and takes no target".to_owned(),
                _ => "was ordered to a point, and takes no target until it is there".to_owned(),
            },
            BrainState::Attack { .. } => format!("{cause} and {}", brain.choice.as_ref()?.words(melee?)?),
            BrainState::Targeting { in_sight: false, waited, .. } => {
                let left = (*self.give_up_after - waited).max(0.0);
                format!(
                    "{cause} but does not see it now, so it goes to where that was, and gives up after {left:.1} s there"
                )
            }
            BrainState::Targeting { last_seen, .. } => {
                let distance = (last_seen - pawn.body.position).norm();
                if let Some(words) = why_it_shoots(pawn, moves, distance) {
                    return Some(format!("{} {cause} and {words}.", world.name_of_node(pawn.node)));
                }
                let hindrance = match (pawn.action().filter(|_| pawn.is_busy()), melee) {
                    (Some(action), _) => Some(format!("it is busy with {action}")),
                    (None, None) => Some(match moves.get::<Weapon>(pawn) {
                        Some(gun) => {
                            format!("{distance:.1} m is beyond its Weapon's Range of {:.1} m", *gun.script.range)
                        }
                        None => "it has no Melee or Weapon script to attack with".to_owned(),
                    }),
                    _ if let Some(veto) = pawn.veto_on(Melee::NAME) => Some(format!("attacks are forbidden by {veto}")),
                    _ if pawn.body.is_kept_low(world.around) => {
                        Some("it has no room to stand up and attack".to_owned())
                    }
                    (None, Some(melee)) => why_no_attack(melee, distance, brain.agent.is_on_last_leg()),
                };
                let hindrance = hindrance.or_else(|| brain.engagement.hindrance());
                let way = if brain.agent.route.complete { "pursues it" } else { "goes as near as it can" };
                format!("{cause} and {way}{}", hindrance.map_or(String::new(), |words| format!(": {words}")))
            }
        };
        Some(format!("{} {words}.", world.name_of_node(pawn.node)))
    }

    fn fault(&self, loader: &Loader) -> Option<Fault> {
        self.contradiction(loader)
    }
}

impl Brain {
    fn state(&self) -> EnemyState {
        match self.state {
            BrainState::Idle => EnemyState::Idle,
            BrainState::Wander { .. } => EnemyState::Wander,
            BrainState::Patrol => EnemyState::Patrol,
            BrainState::Ordered => EnemyState::Ordered,
            BrainState::Targeting { .. } => EnemyState::Targeting,
            BrainState::Attack { .. } => EnemyState::Attack,
            BrainState::Dead => EnemyState::Dead,
        }
    }

    fn provoke(&mut self, node: Id, cause: Cause) {
        self.provoked_by = Some(node);
        self.cause = if self.target() == Some(node) { self.cause } else { cause };
    }

    fn target(&self) -> Option<Id> {
        if let BrainState::Targeting { target, .. } | BrainState::Attack { target, .. } = self.state {
            Some(target)
        } else {
            None
        }
    }

    /// Chooses a state and a destination, also through jumps and vaults. Returns commands if it starts to fight.
    fn think(&mut self, settings: &Enemy, now: &mut ControlContext) -> Option<Commands> {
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
        match self.state {
            BrainState::Wander { next_in } => self.wander(settings, now, next_in - now.dt),
            BrainState::Patrol => self.patrol(settings, now),
            BrainState::Ordered => self.obey(settings, now),
            BrainState::Targeting { .. } => {
                let seen = self.pursue(settings, now);
                return self.fight(now, seen);
            }
            BrainState::Attack { target, .. } => _ = now.request_turn(target, 0.0),
            BrainState::Idle | BrainState::Dead => {}
        }
        None
    }

    fn travel(&mut self, settings: &Enemy, now: &mut ControlContext) -> Commands {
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
    fn change_to(&mut self, next: BrainState, events: &mut Vec<Event>) {
        let before = self.state();
        self.agent.go_to(None, 0.0, 0.0);
        self.state = next;
        events.extend((self.state() != before).then(|| Event::StateEntered(self.state())));
    }

    fn start_afresh(&mut self, next: BrainState, events: &mut Vec<Event>) {
        self.change_to(next, events);
        self.agent.restart();
    }

    /// An attack that has begun is played to its end first.
    fn take_order(&mut self, order: Order, events: &mut Vec<Event>) {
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
            AtRest::Idle | AtRest::Patrol => BrainState::Idle,
        };
        let noticed = match self.state {
            _ if !takes_targets => None,
            _ if let Some(node) = provoked_by => {
                world.target(node).or_else(|| nearest(settings, pawn, world, |_| true))
            }
            // One of the two has changed sides.
            BrainState::Targeting { target, .. }
                if self.is_foe && world.target(target).is_some_and(|own| !pawn.can_hurt(&own)) =>
            {
                return Some(resting);
            }
            BrainState::Targeting { in_sight: true, .. } => return None,
            _ if !self.glances => None,
            _ => nearest(settings, pawn, world, |target| sees(settings, pawn, world, target, false)),
        };
        let is_about_a_foe = |clue: &Clue| nearest(settings, pawn, world, |target| target.node == clue.node).is_some();
        if let Some(clue) = heard.filter(|clue| takes_targets && noticed.is_none() && is_about_a_foe(clue)) {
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
            (None, BrainState::Targeting { waited, .. }) if takes_targets && waited <= *settings.give_up_after => None,
            (None, state) => (std::mem::discriminant(&state) != std::mem::discriminant(&resting)).then_some(resting),
        }
    }

    fn wander(&mut self, settings: &Enemy, now: &ControlContext, mut next_in: f32) {
        if next_in <= 0.0 {
            next_in += *settings.wander_interval;
            let home = self.home.filter(|_| *settings.home_radius > 0.0);
            let is_near_home = |point: &Vec3| home.is_none_or(|home| (point - home).norm() <= *settings.home_radius);
            let tries = (0..12).filter_map(|_| {
                let direction = forward(self.random.gen_range(0.0..TAU));
                now.straight_walk(direction * *settings.wander_radius * self.random.gen_range(0.1f32..1.0).sqrt())
            });
            // From off the navmesh, a route to where it stands leads back onto it.
            let point = tries.into_iter().find(is_near_home).or(home).unwrap_or(now.pawn.body.position);
            self.agent.go_to(Some(point), *settings.rest_speed, 0.0);
        }
        self.state = BrainState::Wander { next_in };
    }

    fn patrol(&mut self, settings: &Enemy, now: &ControlContext) {
        let points = &settings.patrol_points;
        let point = |index: usize| now.world.place_of(points[index % points.len()]);
        if self.agent.has_arrived() && self.agent.destination().is_some() || point(self.patrol_point).is_none() {
            self.patrol_point = (self.patrol_point + 1) % points.len();
        }
        self.agent.go_to(point(self.patrol_point).or(self.agent.destination()), *settings.rest_speed, 0.0);
    }

    fn obey(&mut self, settings: &Enemy, now: &mut ControlContext) {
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

    /// Returns its target, if that is in sight.
    fn pursue(&mut self, settings: &Enemy, now: &ControlContext) -> Option<Target> {
        let BrainState::Targeting { target, last_seen, in_sight, waited } = &mut self.state else { return None };
        let (pawn, found) = (now.pawn, now.world.target(*target));
        let is_told = self.order == Some(Order::Attack(*target));
        let seen = found.filter(|other| {
            // A target that has leapt somewhere else must be seen there before it is followed.
            let looks = self.glances || (other.feet - *last_seen).norm() > 1.0 && *in_sight;
            match (looks, is_told) {
                (false, _) => *in_sight,
                (true, false) => sees(settings, pawn, now.world, other, *in_sight),
                (true, true) => now.world.has_line_of_sight(pawn, other),
            }
        });
        let just_lost = std::mem::replace(in_sight, seen.is_some());
        *last_seen = if is_told { found } else { seen }.map_or(*last_seen, |known| known.feet);
        // Arrival is a step old, and while the target was in sight it meant keeping a distance.
        let is_waiting = seen.is_none() && !just_lost && (self.agent.has_arrived() || *waited > 0.0);
        *waited = if is_waiting { *waited + now.dt } else { 0.0 };
        // The agent measures over the ground, but an attack's range is a straight line.
        let level_share = (*last_seen - pawn.body.position).try_normalize(1e-3).map_or(1.0, |line| flat(line).norm());
        let keep_distance = if *in_sight { *settings.keep_distance * level_share.max(0.7) } else { 0.0 };
        let below = seen.filter(|_| pawn.body.is_standing()).and_then(|target| place_below(now, &target));
        let (destination, keep_distance) = below.map_or((*last_seen, keep_distance), |place| (place, 0.0));
        self.agent.go_to(Some(destination), *now.world.around.motor.run_speed, keep_distance);
        seen
    }

    fn fight(&mut self, now: &mut ControlContext, seen: Option<Target>) -> Option<Commands> {
        let pawn = now.pawn;
        let is_free = self.agent.driver() == Driver::Agent && pawn.body.is_standing() && !pawn.is_busy();
        let melee = now.moves.get::<Melee>(pawn).filter(|melee| is_free && melee.assets.is_some())?;
        // It would ask in vain in every step, and never move on.
        if pawn.veto_on(Melee::NAME).is_some() || pawn.body.is_kept_low(now.world.around) {
            return None;
        }
        let mut commands = Commands::default();
        if melee.state.is_armed() {
            let target = seen.filter(|target| pawn.can_hurt(target))?;
            match self.engagement.decide(now, &target, self.agent.is_on_last_leg(), &mut self.random) {
                Decision::Approach => {}
                Decision::Wait(distance) => self.agent.stand_off(distance),
                Decision::Attack(index) => commands.attack = Some(index),
            }
            self.choice = Some(Choice::new(commands.attack?, (target.feet - pawn.body.position).norm(), melee));
            now.request_turn(target.node, 0.0);
        } else if pawn.veto_on("summon").is_some() {
            return None;
        }
        commands.presses.push(Press::Attack);
        Some(commands)
    }
}
