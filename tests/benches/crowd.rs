//! Times whole engine ticks: stock Fyrox looping one clip on N mannequins, beside N Wraths in a chase.
//! Numbers among the arguments replace the usual values of N.

use fyrox::{graph::SceneGraph, resource::model::Model, scene::animation::AnimationPlayer};
use serde_json::{Value, json};
use traceur::{Event, internal::math::Vec3};
use traceur_authoring::scenario::Simulation;
use traceur_tests::{Level, heap};

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

/// The first two seconds, in which everyone summons a sword, are not timed.
const UNTIMED: usize = 120;
const TIMED: usize = 900;

/// A spiral that covers the level evenly.
fn places(count: usize) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| {
        let (radius, angle) = (4.0 + 57.0 * (index as f32 / count as f32).sqrt(), 2.4 * index as f32);
        let z = radius * angle.cos();
        // Clear of the fences, which lie on every sixteenth metre from -56.
        Vec3::new(radius * angle.sin(), 0.0, if (z + 57.0).rem_euclid(16.0) < 2.0 { z + 2.0 } else { z })
    })
}

fn level() -> Level {
    let fences = (0..8).flat_map(|row| {
        (0..4).map(move |column| (-60.0 + 30.0 * column as f32 + 6.0 * (row % 2) as f32, -56.0 + 16.0 * row as f32))
    });
    fences
        .fold(Level::yard(64.0), |level, (x, z)| level.slab("fence", [x, 0.0, z], [x + 22.0, 1.0, z + 0.3]))
        .newest()
        .set("seconds", 60)
}

fn stock(count: usize) -> Simulation {
    let mut simulation = level().set("player", Value::Null).start();
    let mannequin = simulation.project.resource::<Model>("data/models/mannequin.rgs").unwrap();
    let scene = &mut simulation.project.engine.scenes[simulation.scene];
    for place in places(count) {
        let node = traceur::spawn(&mannequin, scene, place, 0.0);
        let (player, _) = scene.graph.find_component::<AnimationPlayer>(node).unwrap();
        let player = scene.graph[player].cast_mut::<AnimationPlayer>().unwrap();
        player.set_auto_apply(true);
        player.animations_mut().find_by_name_mut("run").unwrap().1.set_enabled(true);
    }
    simulation
}

fn chase(count: usize) -> Simulation {
    let level = places(count).fold(level(), |level, place| level.enemy("wrath", place.into()).its("sight_radius", 200));
    let circling = (0..40).fold(level, |level, turn| {
        let (sine, cosine) = (0.35 * f64::from(turn)).sin_cos();
        level.at(0.5 * f64::from(turn), "move", json!([0.4 * sine, 0.4 * cosine]))
    });
    circling.at(0.0, "look", json!([-40, 0])).player("health", 1_000_000).start()
}

fn main() {
    let asked: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    println!(
        "| N | Stock, ms | Traceur, ms | Ratio | 99th percentile / mean | Memory, MB | Vaults | Hits |\n|---|---|---|---|---|---|---|---|"
    );
    for count in if asked.is_empty() { vec![50, 500, 2000] } else { asked } {
        let mut stock = stock(count);
        let before = heap::bytes();
        let mut chase = chase(count);
        let (mut costs, mut vaults, mut hits) = ([Vec::new(), Vec::new()], 0, 0);
        for tick in 0..UNTIMED + TIMED {
            for (simulation, costs) in [&mut stock, &mut chase].into_iter().zip(&mut costs) {
                simulation.tick();
                costs.extend((tick >= UNTIMED).then_some(simulation.tick_cost.as_secs_f64() * 1000.0));
            }
            vaults += chase.events.iter().filter(|heard| matches!(heard.event, Event::VaultEnded(_))).count();
            hits += chase.events.iter().filter(|heard| matches!(heard.event, Event::Hit { .. })).count();
        }
        let [plain, ours] = costs.each_ref().map(|costs| costs.iter().sum::<f64>() / TIMED as f64);
        costs[1].sort_by(f64::total_cmp);
        let (slow, megabytes) = (costs[1][TIMED * 99 / 100] / ours, (heap::bytes() - before) as f64 / 1e6);
        println!(
            "| {count} | {plain:.2} | {ours:.2} | {:.2} | {slow:.2} | {megabytes:.0} | {vaults} | {hits} |",
            ours / plain
        );
    }
}
