//! Sends many enemies on objectives, and follows them all.

use crate::Level;
use serde_json::{Value, json};
use traceur::{Character, Event, Mode, Status};
use traceur_authoring::scenario::Playthrough;

/// What everyone did.
pub struct Traffic {
    pub last: Vec<Status>,
    pub lowest: f32,
    /// The least distance between two bodies on the ground.
    pub nearest: f32,
    /// How far into each other any two bodies ever were.
    pub deepest_overlap: f32,
    pub events: Vec<(f64, usize, Event)>,
}

pub fn traffic(level: &Level) -> Traffic {
    traffic_in(&mut level.start())
}

/// How far into each other two bodies of the usual width are.
pub fn overlap(one: &Status, other: &Status) -> f32 {
    const WIDTH: f32 = 0.6;
    let offset = one.position - other.position;
    let between_axes = (offset.y - other.height + WIDTH).max(-offset.y - one.height + WIDTH).max(0.0);
    let are_solid = [one, other].iter().all(|own| own.health > 0);
    if are_solid { WIDTH - offset.xz().norm().hypot(between_axes) } else { 0.0 }
}

pub fn traffic_in(simulation: &mut Playthrough) -> Traffic {
    let mut traffic =
        Traffic { last: Vec::new(), lowest: 0.0, nearest: f32::MAX, deepest_overlap: 0.0, events: Vec::new() };
    let nodes: Vec<_> = simulation.performers.iter().map(|performer| performer.node).collect();
    while !simulation.is_over() {
        simulation.tick();
        traffic.last = nodes.iter().map(|&node| *simulation.script::<Character>(node).unwrap().status()).collect();
        for (index, one) in traffic.last.iter().enumerate() {
            traffic.lowest = traffic.lowest.min(one.position.y);
            let overlaps = traffic.last[..index].iter().map(|other| overlap(one, other));
            traffic.deepest_overlap = overlaps.fold(traffic.deepest_overlap, f32::max);
            for other in traffic.last[..index].iter().filter(|other| [one.mode, other.mode] == [Mode::Walking; 2]) {
                traffic.nearest = traffic.nearest.min((one.position - other.position).norm());
            }
        }
        let who = |node| nodes.iter().position(|own| *own == node).unwrap();
        traffic
            .events
            .extend(simulation.events.iter().map(|heard| (simulation.time, who(heard.character), heard.event.clone())));
    }
    traffic
}

/// Wraths, each sent from one point to another. They do not leap, so that a narrow way is the only one.
pub fn objectives(level: Level, objectives: impl IntoIterator<Item = [[f32; 3]; 2]>) -> Level {
    objectives.into_iter().fold(level.set("player", Value::Null), |level, [from, to]| {
        let level = level.enemy("wrath", from).its("moves", json!(["vault", "mantle", "jump"]));
        let name = level.0["enemies"].as_array().unwrap().last().unwrap()["name"].clone();
        level.at(0.0, "order", json!({"actor": name, "go_to": to}))
    })
}
