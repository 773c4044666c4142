//! Times ticks and bakes on levels of one size and of ten times that.

use serde_json::Value;
use std::fs;
use traceur_tests::{Level, large, side_by_side, sources};

/// Of all this program's threads. Linux counts it in hundredths of a second.
fn processor_seconds() -> f64 {
    let fields = fs::read_to_string("/proc/self/stat").unwrap();
    fields.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}

fn boxes() {
    println!(
        "| Boxes | Start, seconds of processor time | Stock tick, ms | Tick, ms | The kit's share |\n|---|---|---|---|---|"
    );
    for count in [2000, 20_000] {
        let level = large::boxes(count);
        let (mut stock, before) = (level.clone().set("player", Value::Null).start(), processor_seconds());
        let mut game = level.enemy("wrath", [0.0, 0.0, 9.0]).player("health", 1_000_000).start();
        let start = processor_seconds() - before;
        let [stock, game] = side_by_side(301, [&mut || stock.tick(), &mut || game.tick()]).map(|seconds| seconds * 1e3);
        println!("| {count} | {start:.1} | {stock:.2} | {game:.2} | {:.0}% |", 100.0 * (1.0 - stock / game));
    }
}

fn floors() {
    let [low, high] = [10, 100].map(|floors| sources(&large::tower(Level::empty(), floors, [0.0; 2]).start()));
    let [low_time, high_time] =
        side_by_side(3, [&mut || drop(low.clone().bake(&|_| true)), &mut || drop(high.clone().bake(&|_| true))]);
    println!("\nA bake of 100 floors takes {high_time:.2} s, {:.1} times that of 10.", high_time / low_time);
}

fn main() {
    boxes();
    floors();
}
