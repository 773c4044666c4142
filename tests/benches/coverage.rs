//! Times a survey of every edge of 1,000 obstacles, as the panel's Coverage tab makes it.

use criterion::{Criterion, criterion_group, criterion_main};
use fyrox::graph::SceneGraph;
use traceur::internal::SolidIndex;
use traceur_authoring::coverage::Coverage;
use traceur_tests::{Level, config};

fn survey(criterion: &mut Criterion) {
    let level =
        (0..1000).fold(Level::empty().slab("floor", [-9.0, -1.0, -9.0], [250.0, 0.0, 250.0]), |level, index| {
            let [x, z] = [index % 32, index / 32].map(|cell| 6.0 * cell as f32);
            level.slab("wall", [x, 0.0, z], [x + 3.0, 0.6 + 0.1 * (index % 9) as f32, z + 0.4])
        });
    let simulation = level.start();
    let (graph, config) = (simulation.graph(), config(&simulation));
    let index = SolidIndex::of(graph);
    let solids = index.in_scene(graph);
    criterion.bench_function("coverage of 1000 obstacles", |bencher| {
        bencher.iter(|| {
            let mut coverage = Coverage::begin(solids, graph.root());
            coverage.advance(solids, &config, || true);
            assert!(
                coverage.edges.len() >= 8 * 1000,
                "each side of each wall has an edge from below and one from above"
            );
        });
    });
}

criterion_group! { name = benches; config = Criterion::default().sample_size(10); targets = survey }
criterion_main!(benches);
