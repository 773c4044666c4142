//! What one character does to others: hits, noises and calls.

use super::Runtime;
use crate::sim::character::{Clue, Damage, Event, Pawn};

pub(crate) fn deal_hits(running: &mut [Runtime], attacker: usize) {
    while let Some((target, damage, blow)) = running[attacker].pawn.hits.pop() {
        let is_hit = |Runtime { pawn, .. }: &Runtime| pawn.node == target && pawn.is_alive() && !pawn.is_evading;
        if let Some(victim) = running.iter().position(is_hit) {
            running[attacker].announce(Event::Hit { target, damage });
            blow.inspect(|&blow| running[victim].pawn.take_blow(blow));
            running[victim].hurt(Damage::new(damage, running[attacker].pawn.node));
        }
    }
}

/// Tells of this tick's noises and calls. They pass through walls.
pub(crate) fn spread_news(running: &mut [Runtime]) {
    let mut news = Vec::new();
    for Runtime { pawn, .. } in &*running {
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
    for runtime in running.iter_mut().filter(|runtime| runtime.is_ready() && runtime.pawn.is_alive()) {
        let Pawn { node: own, team: own_team, body, .. } = runtime.pawn;
        let heard = news.iter().filter(|(node, team, from, radius, clue)| {
            *node != own
                && (team.is_some() && *team == own_team) == clue.is_hearsay
                && (from - body.position).norm() <= *radius
        });
        // One is enough, where a whole crowd calls out at once. What it hears itself comes first.
        if let Some(&(.., clue)) = heard.min_by_key(|(.., clue)| clue.is_hearsay) {
            runtime.announce(Event::Heard(clue));
        }
    }
}
