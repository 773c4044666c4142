//! The Enemy script as a controller.

use super::{
    AtRest, Enemy,
    brain::{Brain, BrainState},
    reasons::Cause,
};
use crate::{
    math::forward,
    sim::{
        Fault,
        ai::{ControlContext, Controller},
        character::{ActionDetails, Commands, Damage, DamageKind, EnemyStatus, Event, Impact, Order, Pawn},
        moves::{
            framework::{Loader, Move, Moves, World},
            melee::Melee,
        },
    },
};

/// A blow is from behind if the cosine of its angle to the victim's facing is more than this.
const FROM_BEHIND: f32 = 0.5;

impl Controller for Enemy {
    type State = Brain;

    fn start(&self, seed: u64) -> Brain {
        Brain::new(seed)
    }

    fn decide(&self, brain: &mut Brain, now: &mut ControlContext) -> Commands {
        let weapon = brain.repertoire.weapon(self);
        if !now.has_navmesh() {
            let is_futile = |order: &mut Order| matches!(order, Order::GoTo(_)) && !now.awaits_navmesh;
            now.events.extend(brain.order.take_if(is_futile).map(|_| Event::CannotArrive));
            return Commands { weapon, ..now.intended() };
        }
        if brain.home.is_none() && (*self.home_radius > 0.0 || *self.at_rest == AtRest::KeepPost) {
            (brain.home, brain.home_yaw) = (Some(now.pawn.body.position), now.pawn.body.yaw);
        }
        let mut commands = brain.think(self, now).unwrap_or_else(|| brain.travel(self, now));
        (commands.target, commands.weapon) = (brain.target(), weapon);
        if commands.target.is_some() {
            brain.add_handwork(self, now, &mut commands);
        } else {
            commands.facing = brain.facing_at_rest(self, now).or(commands.facing);
        }
        commands
    }

    fn hear(&self, brain: &mut Brain, event: &Event, pawn: &mut Pawn) {
        match (event, brain.state) {
            (Event::Died, _) => brain.start_afresh(BrainState::Dead, &mut pawn.events),
            (Event::Revived, _) => {
                brain.repertoire = Default::default();
                brain.start_afresh(BrainState::Idle, &mut pawn.events);
            }
            (Event::Teleported, _) => brain.agent.restart(),
            (&Event::Ordered(order), _) => brain.take_order(order, &mut pawn.events),
            _ if !pawn.is_alive() => {}
            (Event::Damaged(damage), _) => brain.provoke(damage.source, Cause::Hurt),
            (Event::Blocked(contact) | Event::Parried(contact), _) => brain.provoke(contact.source, Cause::Hurt),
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

    fn receive(&self, brain: &mut Brain, pawn: &Pawn, impact: &mut Impact) {
        let is_from_behind = impact.blow.is_some_and(|blow| blow.direction.dot(&forward(pawn.body.yaw)) > FROM_BEHIND);
        let is_unaware = *self.vigilance.can_be_taken_down && brain.target().is_none();
        if is_unaware && is_from_behind && impact.damage.kind == DamageKind::Melee {
            (impact.damage.amount, impact.damage.kind) = (Damage::FATAL, DamageKind::Takedown);
        }
    }

    fn kind(&self) -> &str {
        &self.kind
    }

    fn status(&self, brain: &Brain) -> Option<EnemyStatus> {
        let mut status = EnemyStatus::new(brain.state(), brain.agent.driver(), brain.agent.destination());
        (status.suspicion, status.is_aiming) = (brain.suspicion.level, brain.gunnery.is_aiming());
        Some(status)
    }

    fn explain(&self, brain: &Brain, pawn: &Pawn, moves: &Moves, world: &World) -> Option<String> {
        let phase =
            if self.phases.is_empty() { String::new() } else { format!(", in phase {},", brain.repertoire.phase()) };
        Some(format!("{}{phase} {}.", world.name_of_node(pawn.node), brain.explain(self, pawn, moves, world)?))
    }

    fn fault(&self, loader: &Loader) -> Option<Fault> {
        self.contradiction(loader)
    }
}
