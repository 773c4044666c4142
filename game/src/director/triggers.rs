//! Decides when a press, or an obstacle ahead, becomes a vault or a jump.

use super::actor::Actor;
use crate::{
    actor::{Event, Press},
    math::{flat, forward},
    motor::Surroundings,
    vault::{Attempt, Busy, ProbeRecord, Refusal, Stance, VaultRun, kerb_ahead, probe, touches_obstacle},
};

/// How long a press is remembered by a character with no Vaulter to say so.
const PRESS_MEMORY: f32 = 0.15;

#[derive(Clone, Debug, Default)]
pub(super) struct Triggers {
    /// Presses not yet acted on, each with the seconds that it has waited.
    presses: Vec<(Press, f32)>,
    /// Auto vault probes on every step, and only a new reason is worth showing.
    last_auto_refusal: Option<&'static str>,
}

impl Triggers {
    pub fn press(&mut self, press: Press) {
        self.presses.push((press, 0.0));
    }
}

impl Actor {
    pub(super) fn act_on_triggers(&mut self, around: Surroundings, dt: f32) {
        let memory = self.blueprint.vault.as_ref().map_or(PRESS_MEMORY, |kit| *kit.settings.press_memory);
        let mut presses = std::mem::take(&mut self.triggers.presses);
        presses.retain_mut(|(press, waited)| {
            *waited += dt;
            !self.act_on_press(around, *press, memory - *waited)
        });
        self.triggers.presses = presses;
        self.vault_automatically(around);
    }

    /// Says whether the press is used up. `patience` is how much longer it can wait.
    fn act_on_press(&mut self, around: Surroundings, press: Press, patience: f32) -> bool {
        if press == Press::Jump && self.is_alive() && self.vault.is_none() && self.body.may_jump_late(around.motor) {
            self.jump(around);
            return true;
        }
        let attempt = self.attempt(around, self.stance());
        let Err(refusal) = &attempt.record.verdict else {
            self.take_up(around, attempt);
            return true;
        };
        let (busy, nothing_there) =
            (matches!(refusal, Refusal::Busy(_)), matches!(refusal, Refusal::NoObstacle { .. }));
        if patience > 0.0 && (busy || nothing_there && self.comes_in_reach(around, patience)) {
            return false;
        }
        // An ordinary jump is no refused vault.
        let only_a_jump = press == Press::Jump && (busy || nothing_there || *refusal == Refusal::Unable);
        if !only_a_jump {
            self.events.push(Event::VaultRefused { reason: refusal.reason(), message: refusal.to_string() });
        }
        if press == Press::Jump && !busy {
            self.jump(around);
        }
        self.take_up(around, attempt);
        true
    }

    fn vault_automatically(&mut self, around: Surroundings) {
        let Some(kit) = self.blueprint.vault.as_ref().filter(|kit| *kit.settings.auto_vault) else { return };
        let (stance, movement) = (self.stance(), self.movement());
        let heads_there = movement.dot(&forward(stance.yaw)) > (0.9 * movement.norm()).max(0.1);
        if !heads_there || self.busy().is_some() || !touches_obstacle(around.solids, &kit.settings, stance) {
            self.triggers.last_auto_refusal = None;
            return;
        }
        let attempt = self.attempt(around, stance);
        let refusal = attempt.record.verdict.as_ref().err().map(Refusal::reason);
        let repeated = std::mem::replace(&mut self.triggers.last_auto_refusal, refusal) == refusal;
        if refusal.is_none() || !(repeated || refusal == Some("no_obstacle")) {
            self.take_up(around, attempt);
        }
    }

    /// The height of a kerb that it is running at and may stride up, or 0.
    pub(super) fn kerb_ahead(&self, around: Surroundings, dt: f32) -> f32 {
        let kit = self.blueprint.vault.as_ref().filter(|_| self.veto.is_none() && self.body.is_standing());
        let stride = self.movement() * *around.motor.run_speed * dt;
        kit.and_then(|kit| kerb_ahead(around, &kit.settings, self.body.position, stride)).unwrap_or(0.0)
    }

    /// Whether a vault will be possible soon, so that an early press waits for it.
    fn comes_in_reach(&self, around: Surroundings, within: f32) -> bool {
        let stance = self.stance();
        let ahead = Stance { feet: stance.feet + flat(self.body.velocity) * within, ..stance };
        stance.speed > 0.1 && self.attempt(around, ahead).plan.is_some()
    }

    pub(super) fn take_up(&mut self, around: Surroundings, attempt: Attempt) {
        self.attempts.push(attempt.record);
        if let Some(plan) = attempt.plan {
            self.vault = Some(VaultRun::start(plan, around.solids.graph, &mut self.events));
        }
    }

    fn attempt(&self, around: Surroundings, stance: Stance) -> Attempt {
        let refused = |refusal| Attempt { record: ProbeRecord::refused(stance, refusal), plan: None };
        if let Some(busy) = self.busy() {
            return refused(Refusal::Busy(busy));
        }
        let Some(kit) = &self.blueprint.vault else { return refused(Refusal::Unable) };
        let mut attempt = probe(around.solids, around.motor, kit, stance);
        if let Some(cause) = self.veto.clone().filter(|_| attempt.plan.is_some()) {
            attempt.plan = None;
            attempt.record.verdict = Err(Refusal::Vetoed { cause });
        }
        attempt
    }

    fn busy(&self) -> Option<Busy> {
        let causes = [
            (!self.is_alive(), Busy::Dead),
            (self.vault.is_some(), Busy::Vaulting),
            (!self.body.is_standing(), Busy::Airborne),
        ];
        causes.into_iter().find_map(|(holds, busy)| holds.then_some(busy))
    }

    fn stance(&self) -> Stance {
        Stance { feet: self.body.position, yaw: self.body.yaw, speed: flat(self.body.velocity).norm() }
    }
}
