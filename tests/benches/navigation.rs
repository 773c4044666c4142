//! Times a bake of Recast's test level beside `rerecast` alone, and its queries beside Fyrox's agent.

use fyrox::{scene::navmesh::NavigationalMesh, utils::navmesh::NavmeshAgent};
use serde_json::json;
use std::{fs, hint::black_box};
use traceur::{
    LinkKinds, Motor,
    internal::{Dimensions, Navigator, SolidIndex, bake_surface, math::Vec3, path_length, static_triangles},
};
use traceur_tests::{Level, asset, bake, side_by_side};

fn main() {
    if std::env::var_os("TRACEUR_TEST_ASSETS").is_none() {
        return println!("Skipped: the navigation benchmark needs TRACEUR_TEST_ASSETS.");
    }
    let model = json!({"path": asset("levels/recast/nav_test.glb"), "position": [0, 0, 0]});
    let simulation = Level::empty().push("models", model).enemy("wrath", [18.1, -2.3, -21.3]).start();
    let (graph, motor) = (simulation.graph(), Motor::default());
    let index = SolidIndex::of(graph);
    let level = static_triangles(index.solids(graph));
    let [alone, whole] = side_by_side(
        7,
        [&mut || drop(bake_surface(&level, Dimensions::of(&motor, 0.1), &|_| true).unwrap()), &mut || {
            drop(bake(&simulation).unwrap())
        }],
    );
    println!("Bake: {whole:.3} s with links, {alone:.3} s for rerecast alone: {:.2} times as long.", whole / alone);

    let text = fs::read_to_string(asset("levels/recast/nav_mesh_test.txt")).unwrap();
    let queries = text.lines().filter_map(|line| line.strip_prefix("pf")).map(|line| {
        let numbers: Vec<f32> = line.split_whitespace().map_while(|word| word.parse().ok()).collect();
        [&numbers[..3], &numbers[3..]].map(Vec3::from_column_slice)
    });
    let (queries, baked): (Vec<_>, _) = (queries.collect(), bake(&simulation).unwrap());
    let node = baked.to_node();
    let navmesh = node.cast::<NavigationalMesh>().unwrap().navmesh_ref();
    let (mut navigator, mut agent) = (Navigator::new(index.solids(graph), baked, &motor).unwrap(), NavmeshAgent::new());
    let kinds = LinkKinds::default();
    let length: f32 = (queries.iter())
        .map(|&[from, to]| path_length(from, navigator.route(from, to, &kinds).points(&navigator)))
        .sum();
    let complete = queries.iter().filter(|[from, to]| navigator.route(*from, *to, &kinds).complete).count();
    let [ours, stock] = side_by_side(
        51,
        [
            &mut || queries.iter().for_each(|&[from, to]| drop(black_box(navigator.route(from, to, &kinds)))),
            &mut || queries.iter().for_each(|&[from, to]| drop(black_box(agent.calculate_path(&navmesh, from, to)))),
        ],
    );
    println!(
        "{} queries ({complete} complete, {length:.0} m in all) on {} triangles: {:.0} µs, against {:.0} µs for NavmeshAgent: {:.1} times as fast.",
        queries.len(),
        navmesh.triangles().len(),
        ours * 1e6,
        stock * 1e6,
        stock / ours
    );
}
