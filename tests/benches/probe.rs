//! Times a whole probe, clearance included, among few and among many colliders.

use criterion::{Criterion, criterion_group, criterion_main};
use std::{hint::black_box, time::Instant};
use traceur::internal::{Stance, math::Vec3, probe, solids};
use traceur_tests::{Level, blueprint};

/// The deepest wall that passes, which takes the most casts, amid crates on a 3 m grid.
fn level(colliders: usize) -> Level {
    let side = colliders.isqrt();
    let level = Level::empty().slab("floor", [-200.0, -1.0, -200.0], [200.0, 0.0, 200.0]);
    (2..colliders).fold(level.slab("wall", [-0.9, 0.0, 1.0], [0.9, 1.0, 2.15]), |level, index| {
        let [x, z] = [index % side, index / side].map(|cell| 3.0 * (cell as f32 - side as f32 / 2.0) + 1.0);
        level.slab("crate", [x, 0.0, z], [x + 1.0, 1.0, z + 1.0])
    })
}

fn whole_probe(criterion: &mut Criterion) {
    let [few, many] = [100, 10_000].map(|colliders| {
        let simulation = level(colliders).start();
        let blueprint = blueprint(&simulation);
        let (kit, stance) = (blueprint.vault.unwrap(), Stance { feet: Vec3::zeros(), yaw: 0.0, speed: 5.0 });
        let attempt = || probe(solids(simulation.graph()), &blueprint.motor, &kit, black_box(stance));
        assert!(attempt().plan.is_some());
        let mut total = (0.0, 0);
        criterion.bench_function(&format!("probe among {colliders} colliders"), |bencher| {
            bencher.iter_custom(|count| {
                let started = Instant::now();
                (0..count).for_each(|_| drop(black_box(attempt())));
                total = (total.0 + started.elapsed().as_secs_f64(), total.1 + count);
                started.elapsed()
            });
        });
        total.0 / total.1 as f64
    });
    println!("Among 10,000 colliders a probe takes {:.2} times as long as among 100.", many / few);
}

criterion_group!(benches, whole_probe);
criterion_main!(benches);
