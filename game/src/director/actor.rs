//! One character as the director runs it.

use super::{Blueprint, pilot::Pilot, shared::Shared, triggers::Triggers};
use crate::{
    actor::{Damage, Event, Intent, Mode, VaultOutcome, Victim},
    animation::{Performance, Poser},
    combat::Fighter,
    enemy::Brain,
    math::{Vec3, flat, flat_direction, is_finite, standing, yaw_of},
    motor::{Body, Drive, Neighbour, Surroundings},
    physics::{SolidIndex, Solids},
    player::Player,
    vault::{ProbeRecord, VaultRun},
};
use fyrox::{
    core::pool::Handle,
    scene::{collider::InteractionGroups, graph::Graph, node::Node},
};

/// A newcomer waits this many ticks, for the scripts that start with it to build its level.
const WARM_UP_TICKS: u32 = 2;

#[derive(Clone, Debug)]
pub(super) struct Actor {
    pub node: Handle<Node>,
    pub name: String,
    pub blueprint: Blueprint,
    pub body: Body,
    pub health: u32,
    pub intent: Intent,
    pub veto: Option<String>,
    pub triggers: Triggers,
    pub vault: Option<VaultRun>,
    pub jumping: bool,
    pub brain: Option<Brain>,
    pub poser: Poser,
    /// Seconds since it was last posed.
    pub unposed_for: f32,
    /// Where its node was last put.
    pub placed: Vec3,
    /// The collision groups that its colliders were last given.
    pub groups: Option<InteractionGroups>,
    pub fighter: Fighter,
    pub pilot: Option<Box<Pilot>>,
    /// Ticks that it has been through.
    pub age: u32,
    pub enabled: bool,
    pub removed: bool,
    pub events: Vec<Event>,
    pub attempts: Vec<ProbeRecord>,
}

impl Actor {
    pub fn new(node: Handle<Node>, name: String, blueprint: Blueprint, body: Body) -> Self {
        Self {
            node,
            name,
            health: blueprint.health,
            blueprint,
            body,
            intent: Intent::default(),
            veto: None,
            triggers: Triggers::default(),
            vault: None,
            jumping: false,
            brain: None,
            poser: Poser::default(),
            unposed_for: 0.0,
            placed: body.position,
            groups: None,
            fighter: Fighter::default(),
            pilot: None,
            age: 0,
            enabled: true,
            removed: false,
            events: Vec::new(),
            attempts: Vec::new(),
        }
    }

    pub fn is_ready(&self) -> bool {
        self.enabled && self.age >= WARM_UP_TICKS
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn as_neighbour(&self, index: usize) -> Option<Neighbour> {
        let motor = &self.blueprint.motor;
        let blocks = self.enabled && self.is_alive() && self.body.mode != Mode::Flying;
        blocks.then(|| Neighbour {
            position: self.body.position,
            velocity: self.body.velocity,
            radius: *motor.radius,
            height: *motor.height,
            index,
        })
    }

    pub fn as_victim(&self) -> Option<Victim> {
        (self.enabled && self.is_alive())
            .then(|| Victim { node: self.node, body: self.blueprint.motor.capsule(self.body.position) })
    }

    /// The direction that it wants to go in, up to length 1.
    pub fn movement(&self) -> Vec3 {
        let wanted = Some(self.intent.movement).filter(|&movement| self.is_alive() && is_finite(movement));
        flat(wanted.unwrap_or_default()).cap_magnitude(1.0)
    }

    /// The level moves once in a tick, however many steps that has, so the body catches up at once.
    pub fn ride(&mut self, graph: &mut Graph, index: &SolidIndex, dt: f32) {
        if !self.enabled {
            return;
        }
        let (start, motor) = (self.body.position, &self.blueprint.motor);
        let turn = self.body.ride(graph, dt);
        let around = Surroundings { motor, solids: index.solids(graph), neighbours: &[] };
        for shove in around.solids.shoves(motor.capsule(self.body.position), self.body.position - start) {
            self.body.give_way(around, &shove);
        }
        if let Some(run) = &mut self.vault {
            run.ride(graph, &mut self.body, dt);
        }
        if let Some(player) = graph[self.node].try_get_script_mut::<Player>().filter(|_| turn != 0.0) {
            player.view.yaw += turn;
        }
    }

    pub fn step(&mut self, around: Surroundings, shared: &mut Shared, dt: f32) {
        let held_facing = self.pilot.as_ref().and_then(|pilot| pilot.facing()).filter(|_| self.is_alive());
        if let Some(yaw) = held_facing.filter(|_| self.vault.is_none()) {
            // The view is turned by hand, and the body must not lag it.
            self.body.turn_toward(yaw, 3.0 * around.motor.turn_rate.to_radians() * dt);
        }
        self.act_on_triggers(around, dt);
        let chosen = self.follow_brain(around, shared, dt);
        if let Some(run) = &mut self.vault {
            if let Some(outcome) = run.step(&mut self.body, around, dt, &mut self.events) {
                self.end_vault(outcome);
            }
            return;
        }
        if self.fight(around, shared, dt) {
            return;
        }
        let movement = self.movement();
        let drive = Drive {
            velocity: movement * *around.motor.run_speed,
            facing: held_facing.or(flat_direction(movement).map(yaw_of)),
            kerb: self.kerb_ahead(around, dt),
        };
        let barges = self.brain.as_ref().is_some_and(|brain| brain.agent.has_right_of_way());
        let neighbours = if barges { &[] } else { around.neighbours };
        self.body.step(Surroundings { neighbours, ..around }, chosen.unwrap_or(drive), dt);
        if self.jumping && self.body.mode == Mode::Walking {
            self.jumping = false;
            self.events.push(Event::JumpLanded);
        }
    }

    pub fn pose(&mut self, solids: Solids, dt: f32) {
        let Some(rig) = &self.blueprint.rig else { return };
        let doing = match &self.vault {
            Some(run) => Performance::Acting(run.plan.clip(), run.clip_time()),
            None if self.health == 0 => Performance::Dead,
            None if let Some((clip, time)) = self.fighter.playing() => Performance::Fighting(clip, time),
            // The step after a vault, or over a crack, is too short a fall to show.
            None if self.body.mode == Mode::Walking || (!self.jumping && self.body.air_time < 0.08) => {
                let on_guard =
                    self.fighter.is_armed() && self.brain.as_ref().is_some_and(|brain| brain.target().is_some());
                Performance::Grounded(
                    self.blueprint.melee.as_ref().filter(|_| on_guard).and_then(|kit| kit.guard(self.fighter.weapon)),
                )
            }
            None => Performance::Airborne,
        };
        self.poser.update(rig, solids, (self.body.position, self.body.velocity, self.body.yaw), doing, dt);
        if let Some(run) = &self.vault {
            run.plan.adjust_limbs(rig, solids, run.clip_time(), &mut self.poser.posed);
        } else if let Some((run, time)) = self.fighter.attack() {
            let frame = standing(self.body.position, self.body.yaw);
            run.strike.raise(rig, &frame, run.pitch(&self.body, time), &mut self.poser.posed);
        }
    }

    /// Cuts short its vault, summon or attack.
    pub fn interrupt(&mut self) {
        self.end_vault(VaultOutcome::Interrupted);
        self.fighter.stop(&mut self.events);
        if let Some(brain) = self.brain.as_mut().filter(|_| self.health > 0) {
            brain.end_attack(&mut self.events);
        }
    }

    pub fn jump(&mut self, around: Surroundings) {
        self.body.jump(around);
        self.jumping = true;
        self.events.push(Event::JumpStarted);
    }

    pub fn provoke(&mut self, by: Handle<Node>) {
        if let Some(brain) = self.brain.as_mut().filter(|_| self.health > 0) {
            brain.provoked_by = Some(by);
        }
    }

    pub fn end_vault(&mut self, outcome: VaultOutcome) {
        if let Some(run) = self.vault.take() {
            run.finish(&mut self.body, outcome, &mut self.events);
        }
    }

    pub fn teleport(&mut self, position: Vec3, yaw: f32) {
        self.interrupt();
        self.body = Body::at(position, yaw);
        self.pilot.iter_mut().for_each(|pilot| pilot.cut());
        if let Some(brain) = &mut self.brain {
            brain.agent.restart();
        }
    }

    pub fn hurt(&mut self, damage: Damage) {
        if !self.is_alive() || damage.amount == 0 {
            return;
        }
        self.health = self.health.saturating_sub(damage.amount);
        self.events.push(Event::Damaged(damage));
        self.provoke(damage.source);
        self.poser.flinch();
        if !self.is_alive() {
            self.interrupt();
            self.events.push(Event::Died);
            if let Some(brain) = &mut self.brain {
                brain.die(&mut self.events);
            }
        }
    }
}
