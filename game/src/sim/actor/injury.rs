//! The one way by which all damage reaches a character.

use super::Actor;
use crate::sim::{
    Id,
    character::{Damage, DamageKind, Event, Impact},
    collision::Solids,
    motor::Mode,
};

/// A fall from this many metres ends in a landing, and from this many in a hard one.
const LEAST_FALL: f32 = 0.25;
const HARD_FALL: f32 = 2.0;

impl Actor {
    /// Lets its scripts change an impact. It says whether any of that is left for [`Self::suffer`].
    pub(super) fn defend(&mut self, impact: &mut Impact) -> bool {
        let is_fatal = impact.damage.amount == Damage::FATAL;
        if !self.pawn.is_alive() || self.pawn.is_evading && !is_fatal {
            return false;
        }
        self.moves.filter(&mut self.pawn, true, impact);
        if let Some(controller) = self.controller.as_mut().filter(|_| !impact.is_cancelled()) {
            controller.receive(&self.pawn, impact);
        }
        if is_fatal || impact.damage.amount == Damage::FATAL {
            impact.damage.amount = impact.damage.amount.min(self.pawn.health);
        }
        self.tell_controller();
        !impact.is_cancelled()
    }

    pub(super) fn suffer(&mut self, impact: Impact) {
        if let Some(blow) = impact.blow {
            self.pawn.take_blow(blow);
        }
        if self.pawn.lose_health(impact.damage) && !self.pawn.is_alive() {
            self.pawn.is_evading = false;
            self.interrupt();
            self.pawn.events.push(Event::Died);
        }
        self.tell_controller();
    }

    /// For an impact that no character has just dealt.
    pub(super) fn receive(&mut self, mut impact: Impact) {
        if !impact.is_cancelled() && self.defend(&mut impact) {
            self.suffer(impact);
        }
    }

    /// Takes damage that comes from nobody.
    pub fn hurt(&mut self, amount: u32, kind: DamageKind) {
        self.receive(Impact::new(self.id(), Damage::new(amount, Id::NONE).of_kind(kind), None));
    }

    pub(super) fn set_health(&mut self, health: u32) {
        self.suffer(Impact::new(self.id(), Damage::new(self.pawn.health.saturating_sub(health), Id::NONE), None));
        self.pawn.heal(health.saturating_sub(self.pawn.health));
    }

    /// `speed` is how fast it was falling a step ago.
    pub(super) fn suffer_fall(&mut self, solids: Solids, speed: f32) {
        let (body, motor) = (&self.pawn.body, &self.config.motor);
        let is_lost = |bottom: f32| *motor.lost_below > 0.0 && body.position.y < bottom - *motor.lost_below;
        match body.mode {
            _ if speed == 0.0 => {}
            Mode::Walking => {
                let height = speed * speed / (2.0 * *motor.gravity);
                let is_heard = height > HARD_FALL && *motor.landing_noise > 0.0;
                self.pawn.events.extend((height > LEAST_FALL).then_some(Event::Landed(speed)));
                self.pawn.events.extend(is_heard.then_some(Event::MadeNoise(*motor.landing_noise)));
                self.hurt(motor.damage_of_fall(height), DamageKind::Fall);
            }
            _ if solids.bottom().is_some_and(is_lost) => self.hurt(Damage::FATAL, DamageKind::Fall),
            _ => {}
        }
    }
}
