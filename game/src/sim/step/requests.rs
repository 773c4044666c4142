//! Carries out what game code has asked of a character through its Character script.

use super::Runtime;
use crate::{
    data::Packed,
    math::{UP, flat, is_finite, turn_between},
    sim::{
        character::{Character, Event, Order, Request},
        moves::framework::Move,
    },
    text::one_line,
};
use fyrox::core::log::Log;

/// No push is faster than this, in metres a second.
const FASTEST_PUSH: f32 = 1000.0;

impl Character {
    /// Replaces what its move of a type remembers, such as to refill its stamina.
    pub fn set_move_state<M: Move>(&mut self, state: &M::State) {
        self.ask(Request::MoveState(M::NAME.to_owned(), Packed::of(state)));
    }
}

/// Says whether the character is to be despawned.
pub(crate) fn take_requests(runtime: &mut Runtime, character: &mut Character) -> bool {
    runtime.pawn.intent = character.intent;
    runtime.pawn.vetoes.clone_from(&character.mailbox.vetoes);
    runtime.time_scale = if character.time_scale.is_nan() { 1.0 } else { character.time_scale.clamp(0.0, 10.0) };
    let mut despawns = false;
    for request in character.mailbox.requests.drain(..) {
        let body = &mut runtime.pawn.body;
        match request {
            Request::Teleport(vector)
            | Request::Push(vector)
            | Request::AddVelocity(vector)
            | Request::Order(Order::GoTo(vector))
                if !is_finite(vector) =>
            {
                Log::err(one_line(format!(
                    "{}: a teleport, push or order that is not finite was ignored",
                    runtime.name
                )));
            }
            Request::Face(yaw) if !yaw.is_finite() => {
                Log::err(one_line(format!("{}: a facing that is not finite was ignored", runtime.name)));
            }
            Request::Press(press) => runtime.press(press),
            Request::Teleport(position) => runtime.teleport(position, runtime.pawn.body.yaw),
            Request::Face(yaw) => {
                runtime.turned_by += turn_between(runtime.pawn.look.yaw, yaw);
                (body.yaw, runtime.pawn.look.yaw) = (turn_between(0.0, yaw), yaw);
            }
            Request::Push(velocity) => body.velocity = flat(velocity) + UP * body.velocity.y,
            Request::AddVelocity(velocity) => {
                runtime.interrupt();
                runtime.pawn.body.add_velocity(velocity.cap_magnitude(FASTEST_PUSH));
            }
            Request::Damage(damage) => runtime.hurt(damage),
            Request::Strike(blow) => runtime.pawn.take_blow(blow),
            Request::MakeNoise(radius) => runtime.announce(Event::MadeNoise(radius)),
            Request::Heal(amount) => runtime.pawn.heal(amount),
            Request::SetHealth(health) => runtime.set_health(health),
            Request::Alert(alert) => runtime.announce(Event::Alerted(alert.target)),
            Request::Order(order) => runtime.announce(Event::Ordered(order)),
            Request::Play(clip) => runtime.asked.play = Some(clip),
            Request::MoveState(name, state) => {
                let slot = runtime.config.moves.slots.iter_mut().find(|slot| slot.name() == name);
                let slot = slot.ok_or_else(|| "it has no such move".to_owned());
                if let Err(cause) = slot.and_then(|slot| slot.set_state(&state?)) {
                    Log::err(one_line(format!("{}: the state of {name:?} was not set: {cause}", runtime.name)));
                }
            }
            Request::Interrupt => runtime.interrupt(),
            Request::Despawn => despawns = true,
        }
        runtime.tell_controller();
    }
    despawns
}
