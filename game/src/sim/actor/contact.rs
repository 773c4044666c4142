//! What one character does to others: hits, noises and calls.

use super::Actor;
use crate::sim::{
    Signal,
    character::{Clue, Event, Impact, Pawn, Roster},
};

/// Passes an impact through the scripts of the attacker, if that is still there, and of the victim, and then lands it.
pub(crate) fn deal(actors: &mut [Actor], roster: &Roster, attacker: Option<usize>, mut impact: Impact) {
    let Some(victim) = roster.place_of(impact.victim).filter(|&victim| actors[victim].pawn.is_alive()) else { return };
    if let Some(Actor { moves, pawn, .. }) = attacker.map(|attacker| &mut actors[attacker]) {
        moves.filter(pawn, false, &mut impact);
    }
    let lands = !impact.is_cancelled() && actors[victim].defend(&mut impact);
    if let Some(attacker) = attacker.map(|attacker| &mut actors[attacker]) {
        if lands {
            attacker.announce(Event::Hit {
                target: impact.victim,
                damage: impact.damage.amount,
                zone: impact.damage.zone,
            });
        }
        if let Some(blow) = impact.rebound {
            attacker.pawn.take_blow(blow);
        }
    }
    if lands {
        actors[victim].suffer(impact);
    }
}

/// Tells of this step's noises and calls, which pass through walls, and adds the signals that were sent to a list.
pub(crate) fn spread_news(actors: &mut [Actor], signals: &mut Vec<Signal>) {
    let mut news = Vec::new();
    for Actor { pawn, .. } in &*actors {
        let (from, node, team) = (pawn.body.position, pawn.node, pawn.team);
        news.extend(pawn.events.iter().filter_map(|event| match *event {
            Event::MadeNoise(radius) => Some((node, team, from, radius, Clue::new(node, from))),
            Event::CalledOut { clue, radius } => Some((node, team, from, radius, Clue { is_hearsay: true, ..clue })),
            Event::Sent(signal) => {
                signals.push(signal);
                None
            }
            _ => None,
        }));
    }
    if news.is_empty() {
        return;
    }
    for actor in actors.iter_mut().filter(|actor| actor.is_active() && actor.pawn.is_alive()) {
        let Pawn { node: own, team: own_team, body, .. } = actor.pawn;
        let heard = news.iter().filter(|(node, team, from, radius, clue)| {
            *node != own
                && (team.is_some() && *team == own_team) == clue.is_hearsay
                && (from - body.position).norm() <= *radius
        });
        // One is enough, where a whole crowd calls out at once. What it hears itself comes first.
        if let Some(&(.., clue)) = heard.min_by_key(|(.., clue)| clue.is_hearsay) {
            actor.announce(Event::Heard(clue));
        }
    }
}
