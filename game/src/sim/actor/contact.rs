//! What one character does to others: hits, noises and calls.

use super::Actor;
use crate::sim::character::{Clue, Damage, Event, Pawn};

pub(crate) fn deal_hits(actors: &mut [Actor], attacker: usize) {
    while let Some((target, damage, blow)) = actors[attacker].pawn.hits.pop() {
        let is_hit = |Actor { pawn, .. }: &Actor| pawn.node == target && pawn.is_alive() && !pawn.is_evading;
        if let Some(victim) = actors.iter().position(is_hit) {
            actors[attacker].announce(Event::Hit { target, damage });
            blow.inspect(|&blow| actors[victim].pawn.take_blow(blow));
            actors[victim].hurt(Damage::new(damage, actors[attacker].pawn.node));
        }
    }
}

/// Tells of this step's noises and calls. They pass through walls.
pub(crate) fn spread_news(actors: &mut [Actor]) {
    let mut news = Vec::new();
    for Actor { pawn, .. } in &*actors {
        let (from, node, team) = (pawn.body.position, pawn.node, pawn.team);
        news.extend(pawn.events.iter().filter_map(|event| match *event {
            Event::MadeNoise(radius) => Some((node, team, from, radius, Clue::new(node, from))),
            Event::CalledOut { clue, radius } => Some((node, team, from, radius, Clue { is_hearsay: true, ..clue })),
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
