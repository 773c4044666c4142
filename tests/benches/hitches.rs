//! Finds the longest tick after things that are much work at once. Ticks are paced as in a game, since it is between them that
//! the other threads work.

use fyrox::resource::model::Model;
use serde_json::{Value, json};
use std::time::{Duration, Instant};
use traceur::{Questions, math::Vec3};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{Level, large, node};

const FRAME: Duration = Duration::from_nanos(16_666_667);
const TICKS: usize = 420;
/// When it happens.
const TICK: usize = 90;

fn level() -> Level {
    large::boxes(100)
        .slab("lot", [-60.0, -1.0, -20.0], [-21.0, 0.0, 20.0])
        .enemy("wrath", [0.0, 0.0, 9.0])
        .player("health", 1_000_000)
}

/// `happen` is timed with its tick. `has_landed` says whether the game has taken it in.
fn row(name: &str, level: Level, mut happen: impl FnMut(&mut Playthrough), has_landed: impl Fn(&Playthrough) -> bool) {
    let (mut game, mut longest, mut landed) = (level.start(), Duration::ZERO, None);
    for tick in 0..TICKS {
        let started = Instant::now();
        (tick == TICK).then(|| happen(&mut game));
        let cost = started.elapsed();
        game.tick();
        if tick >= TICK {
            longest = longest.max(cost + game.tick_cost);
            landed = landed.or(has_landed(&game).then(|| tick - TICK));
        }
        std::thread::sleep(FRAME.saturating_sub(started.elapsed()));
    }
    println!("| {name} | {:.1} | {} |", longest.as_secs_f64() * 1e3, landed.expect("it lands"));
}

fn characters(game: &Playthrough) -> usize {
    traceur::Director::simulation(game.graph()).unwrap().characters().count()
}

fn main() {
    println!("| What happens | Longest tick, ms | Ticks until it has landed |\n|---|---|---|");
    let time = TICK as f64 / 60.0;
    row("Nothing", level(), |_| {}, |_| true);
    let giant =
        json!({"name": "giant", "prefab": "wrath", "position": [0, 0, -9], "yaw": 0, "scale": 1.6, "sight_radius": 50});
    let post = json!({"name": "post", "center": [-30, 1, 0], "size": [1, 2, 1]});
    row(
        "The first enemy of a new size, and a post while it waits",
        level().at(time, "spawn", giant).at(time + 0.1, "add", post),
        |_| {},
        |game| game.status(node(game, "giant")).is_some_and(|own| own.velocity.xz().norm() > 0.5),
    );
    let Value::Array(parts) = large::tower(Level::empty(), 5, [-40.0, 0.0]).0["boxes"].take() else { return };
    let built = parts.into_iter().fold(level(), |level, part| level.at(time, "add", part));
    row(
        "A new building of five floors",
        built,
        |_| {},
        |game| {
            let top = Vec3::new(-40.0, 12.0, 0.0);
            Questions::of(game.graph()).unwrap().path(top, top + Vec3::x()).is_some_and(|path| path.is_complete)
        },
    );
    let spawner = json!({"Spawner": {"count": 100, "radius": 15}});
    let wave = level().piece("spawner", "spawner", [-40.0, 0.0, 0.0]).configure("spawner", spawner);
    row(
        "A Spawner's wave of 100",
        wave.at(time, "signal", json!({"to": "spawner", "signal": "on"})),
        |_| {},
        |game| characters(game) == 102,
    );
    let spawn = |game: &mut Playthrough| {
        let prefab = game.project.resource::<Model>("data/prefabs/wrath.rgs").unwrap();
        for index in 0..100_u8 {
            let place = Vec3::new(f32::from(index % 10) * 2.0 - 50.0, 0.0, f32::from(index / 10) * 2.0 - 10.0);
            traceur::spawn(&prefab, &mut game.project.engine.scenes[game.scene], place, 0.0);
        }
    };
    row("100 calls of `spawn`", level(), spawn, |game| characters(game) == 102);
    let victims = (0..100_u8).fold(level(), |level, index| {
        let (name, place) =
            (format!("victim {index}"), [f32::from(index % 10) * 2.0 - 50.0, 0.0, f32::from(index / 10) * 2.0 - 10.0]);
        level.enemy("wanderer", place).its("name", name.clone()).at(
            time,
            "damage",
            json!({"actor": name, "amount": 1000}),
        )
    });
    let watching = victims.player("position", json!([-41, 0, -15]));
    row("100 deaths in view, 16 of them as ragdolls", watching, |_| {}, |_| true);
}
