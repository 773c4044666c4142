//! Times whole engine ticks: stock Fyrox looping one clip on N mannequins, beside N Wraths in a chase.
//! Numbers among the arguments replace the usual values of N.

use fyrox::{graph::SceneGraph, resource::model::Model, scene::animation::AnimationPlayer};
use serde_json::{Value, json};
use traceur::{Event, math::Vec3};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::vault_outcome;
use traceur_tests::{Level, heap};

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

/// The first two seconds, in which everyone summons a sword, are not timed.
const UNTIMED: usize = 120;
const TIMED: usize = 900;
/// A scenario may list this many enemies. The rest are copies.
const MOST_LISTED: usize = 5000;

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
        .set("seconds", 60)
}

fn stock(count: usize) -> Playthrough {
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

fn chase(count: usize) -> Playthrough {
    let add = |level: Level, place: Vec3| level.enemy("wrath", place.into()).its("sight_radius", 200);
    let level = places(count).take(MOST_LISTED).fold(level(), add);
    let circling = (0..40).fold(level, |level, turn| {
        let (sine, cosine) = (0.35 * f64::from(turn)).sin_cos();
        level.at(0.5 * f64::from(turn), "move", json!([0.4 * sine, 0.4 * cosine]))
    });
    circling.at(0.0, "look", json!([-40, 0])).player("health", 1_000_000).start_with(|scene| {
        let first = scene.graph.find_handle_by_name_from_root("enemy");
        for place in places(count).skip(MOST_LISTED) {
            let (copy, _) = scene.graph.copy_node_inplace(first, &mut |_, _| true);
            scene.graph[copy].set_position(place);
        }
    })
}

/// A crowd that stands shoulder to shoulder behind one fence, with the player on its other side.
fn packed(count: usize) -> Playthrough {
    let level = Level::yard(40.0).slab("fence", [-40.0, 0.0, 4.0], [40.0, 1.0, 4.3]).set("seconds", 60);
    let place = |index: usize| [0.8 * (index % 25) as f32 - 9.6, 0.0, 6.0 + 0.8 * (index / 25) as f32];
    let level = (0..count).fold(level, |level, index| level.enemy("wrath", place(index)).its("sight_radius", 200));
    level.player("position", json!([0, 0, -12])).player("health", 1_000_000).start()
}

/// Two teams on the same spiral, where none dies. Every other one of each is a Gunner.
fn battle(count: usize) -> Playthrough {
    let add = |level: Level, (index, place): (usize, Vec3)| {
        let level = level.enemy(["wrath", "gunner"][index / 2 % 2], place.into()).its("health", 1_000_000);
        level.its("team", ["red", "blue"][index % 2]).its("sight_radius", 200)
    };
    let level = places(count).enumerate().fold(level(), add);
    level.at(0.0, "look", json!([-40, 0])).player("health", 1_000_000).start()
}

/// What one scene's ticks have cost, in milliseconds, and what was done in them.
#[derive(Default)]
struct Tally {
    costs: Vec<f64>,
    crossings: usize,
    hits: usize,
    allocations: usize,
}

impl Tally {
    /// The scenes take turns, so that a busy machine slows all alike.
    fn of<const N: usize>(mut scenes: [&mut Playthrough; N]) -> [Self; N] {
        let mut tallies = [(); N].map(|()| Self::default());
        for tick in 0..UNTIMED + TIMED {
            for (simulation, tally) in scenes.iter_mut().zip(&mut tallies) {
                let allocations = heap::allocations();
                simulation.tick();
                if tick >= UNTIMED {
                    tally.allocations += heap::allocations() - allocations;
                    tally.costs.push(simulation.tick_cost.as_secs_f64() * 1000.0);
                }
                for heard in &simulation.events {
                    tally.crossings += usize::from(vault_outcome(&heard.event).is_some());
                    tally.hits += usize::from(matches!(heard.event, Event::Hit { .. }));
                }
            }
        }
        tallies.iter_mut().for_each(|tally| tally.costs.sort_by(f64::total_cmp));
        tallies
    }

    fn mean(&self) -> f64 {
        self.costs.iter().sum::<f64>() / TIMED as f64
    }

    fn spikes(&self) -> f64 {
        self.costs[TIMED * 99 / 100] / self.mean()
    }
}

fn main() {
    let asked: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    println!("Threads: {}\n", rayon::current_num_threads());
    println!(
        "| N | Stock, ms | All posed, ms | Ratio, all posed | With detail, ms | Ratio, with detail | 99th percentile / mean \
         | Allocations in a tick | Memory, MB | Crossings | Hits |\n|---|---|---|---|---|---|---|---|---|---|---|"
    );
    for &count in if asked.is_empty() { &[50, 500, 2000][..] } else { &asked } {
        let (mut stock, mut posed) = (stock(count), chase(count));
        posed.always_pose();
        let before = heap::bytes();
        let mut detailed = chase(count);
        let megabytes = (heap::bytes() - before) as f64 / 1e6;
        let [stock, posed, detailed] = Tally::of([&mut stock, &mut posed, &mut detailed]);
        assert_eq!((posed.crossings, posed.hits), (detailed.crossings, detailed.hits), "detail changes no outcome");
        let columns = |own: &Tally| format!("{:.2} | {:.2}", own.mean(), own.mean() / stock.mean());
        println!(
            "| {count} | {:.2} | {} | {} | {:.2}, {:.2} | {} | {megabytes:.0} | {} | {} |",
            stock.mean(),
            columns(&posed),
            columns(&detailed),
            posed.spikes(),
            detailed.spikes(),
            detailed.allocations / TIMED,
            detailed.crossings,
            detailed.hits
        );
    }
    if asked.is_empty() || asked.contains(&500) {
        let [chase, battle] = Tally::of([&mut chase(500), &mut battle(500)]);
        let (cost, ratio) = (battle.mean(), battle.mean() / chase.mean());
        println!(
            "\n| Battle | Chase of 500, ms | Battle, ms | Battle / chase | Allocations in a tick | Hits |\n|---|---|---|---|---|---|\n\
             | 250 against 250, half with guns | {:.2} | {cost:.2} | {ratio:.2} | {} | {} |",
            chase.mean(),
            battle.allocations / TIMED,
            battle.hits
        );
    }
    if asked.is_empty() {
        let [few, many] = Tally::of([&mut packed(50), &mut packed(500)]);
        println!(
            "\nPacked at one fence: 50 take {:.2} ms, with {} crossings and {} hits. 500 take {:.2} ms, {:.1} times that, with {} and {}.",
            few.mean(),
            few.crossings,
            few.hits,
            many.mean(),
            many.mean() / few.mean(),
            many.crossings,
            many.hits
        );
    }
}
