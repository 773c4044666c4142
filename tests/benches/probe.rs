//! Times a whole probe, clearance included, and a try of every move, among few and among many colliders.

use criterion::{Criterion, criterion_group, criterion_main};
use std::hint::black_box;
use traceur::{
    Stance,
    internal::{SolidIndex, probe},
    math::Vec3,
};
use traceur_tests::{Level, config, side_by_side};

/// The deepest wall that passes, which takes the most casts, amid crates on a 3 m grid.
fn level(colliders: usize) -> Level {
    let side = colliders.isqrt();
    let level = Level::empty().player("mantle", true).slab("floor", [-200.0, -1.0, -200.0], [200.0, 0.0, 200.0]);
    (2..colliders).fold(level.slab("wall", [-0.9, 0.0, 1.0], [0.9, 1.0, 2.15]), |level, index| {
        let [x, z] = [index % side, index / side].map(|cell| 3.0 * (cell as f32 - side as f32 / 2.0) + 1.0);
        level.slab("crate", [x, 0.0, z], [x + 1.0, 1.0, z + 1.0])
    })
}

fn whole_probe(criterion: &mut Criterion) {
    let stance = Stance { feet: Vec3::zeros(), yaw: 0.0, speed: 5.0 };
    let [mut few, mut many] = [100, 10_000].map(|colliders| {
        let simulation = level(colliders).start();
        let (config, index) = (config(&simulation), SolidIndex::of(simulation.graph()));
        let attempt = move || {
            let kit = config.vault().unwrap();
            assert!(probe(index.solids(), &config.motor, kit, black_box(stance)).plan.is_some());
        };
        criterion.bench_function(&format!("probe among {colliders} colliders"), |bencher| bencher.iter(&attempt));
        attempt
    });
    let [few, many] = side_by_side(10_001, [&mut few, &mut many]);
    println!("Among 10,000 colliders a probe takes {:.2} times as long as among 100.", many / few);
}

/// Each move is asked by name, as if none before it had begun. Those that start in the air are asked there.
fn every_move(criterion: &mut Criterion) {
    let stance = Stance { feet: Vec3::zeros(), yaw: 0.0, speed: 5.0 };
    let [mut few, mut many] = [100, 10_000].map(|colliders| {
        let simulation = level(colliders).start();
        let (config, index) = (config(&simulation), SolidIndex::of(simulation.graph()));
        let mut attempt = move || {
            let starts = config.ask_every_move(index.solids(), black_box(stance));
            assert_eq!(starts, ["vault", "vault_down", "catch", "roll", "attack", "jump"]);
        };
        criterion
            .bench_function(&format!("every move among {colliders} colliders"), |bencher| bencher.iter(&mut attempt));
        attempt
    });
    let [few, many] = side_by_side(10_001, [&mut few, &mut many]);
    println!("Among 10,000 colliders every move takes {:.2} times as long to try as among 100.", many / few);
}

criterion_group!(benches, whole_probe, every_move);
criterion_main!(benches);
