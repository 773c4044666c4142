//! Carries out what game code or a piece has asked of a character.

use super::Actor;
use crate::{
    data::Packed,
    math::{UP, flat, is_finite, turn_between},
    sim::{
        Id,
        character::{Character, Damage, Event, Impact, Order, Request},
        moves::{framework::Move, gun::Weapon},
    },
};

/// No push is faster than this, in metres a second.
const FASTEST_PUSH: f32 = 1000.0;

impl Character {
    /// Replaces what its move of a type remembers, such as to refill its stamina.
    pub fn set_move_state<M: Move>(&mut self, state: &M::State) {
        self.ask(Request::MoveState(M::NAME.to_owned(), Packed::of(state)));
    }
}

impl Actor {
    /// The error says why it was ignored. To despawn it is for whoever has the list of characters.
    pub fn obey(&mut self, request: &Request) -> Result<(), String> {
        let body = &mut self.pawn.body;
        match *request {
            Request::Teleport(vector)
            | Request::Push(vector)
            | Request::AddVelocity(vector)
            | Request::Order(Order::GoTo(vector))
                if !is_finite(vector) =>
            {
                return Err("a teleport, push or order that is not finite was ignored".to_owned());
            }
            Request::Face(yaw) if !yaw.is_finite() => return Err("a facing that is not finite was ignored".to_owned()),
            Request::Look(look) if !(look.yaw + look.pitch).is_finite() => {
                return Err("a look that is not finite was ignored".to_owned());
            }
            Request::Intend(intent) => self.pawn.intent = intent,
            Request::Look(look) => self.pawn.look = look,
            Request::Press(press) => self.asked.presses.push(press),
            Request::Teleport(position) => self.teleport(position, self.pawn.body.yaw),
            Request::Face(yaw) => {
                self.carried.turn += turn_between(self.pawn.look.yaw, yaw);
                (body.yaw, self.pawn.look.yaw) = (turn_between(0.0, yaw), yaw);
            }
            Request::Push(velocity) => body.velocity = flat(velocity) + UP * body.velocity.y,
            Request::AddVelocity(velocity) => {
                self.interrupt();
                self.pawn.body.add_velocity(velocity.cap_magnitude(FASTEST_PUSH));
            }
            Request::Damage(damage) => self.receive(Impact::new(self.id(), damage, None)),
            Request::Hit(blow, damage) => self.receive(Impact::new(self.id(), damage, Some(blow))),
            Request::Resupply(rounds) => {
                self.moves.slot_mut::<Weapon>().into_iter().for_each(|gun| gun.state.resupply(rounds))
            }
            Request::Strike(blow) => self.receive(Impact::new(self.id(), Damage::new(0, Id::NONE), Some(blow))),
            Request::MakeNoise(radius) => self.announce(Event::MadeNoise(radius)),
            Request::Heal(amount) => self.pawn.heal(amount),
            Request::SetHealth(health) => self.set_health(health),
            Request::Alert(alert) => self.announce(Event::Alerted(alert.target)),
            Request::Order(order) => self.announce(Event::Ordered(order)),
            Request::Play(ref clip) => self.asked.play = Some(clip.clone()),
            Request::PlayLayer(ref layer) => self.pawn.play_layer(layer.clone()),
            Request::StopLayer(ref clip) => self.pawn.stop_layer(clip),
            Request::MoveState(ref name, ref state) => {
                let slot = self.moves.slots.iter_mut().find(|slot| slot.name() == name);
                let slot = slot.ok_or_else(|| "it has no such move".to_owned());
                let result = slot.and_then(|slot| slot.set_state(state.as_ref()?));
                result.map_err(|cause| format!("the state of {name:?} was not set: {cause}"))?;
            }
            Request::Interrupt => self.interrupt(),
            Request::Despawn => {}
        }
        self.tell_controller();
        Ok(())
    }
}
