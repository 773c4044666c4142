//! Times a bake of Recast's test level beside `rerecast` alone, an update under a moved crate, bakes of two sizes of
//! one level, and queries beside Fyrox's agent.

use fyrox::{graph::SceneGraph, scene::navmesh::NavigationalMesh, utils::navmesh::NavmeshAgent};
use rerecast::{Aabb3d, AreaType, BuildContoursFlags, DetailNavmesh, HeightfieldBuilder};
use serde_json::json;
use std::{fs, hint::black_box, time::Duration};
use traceur::{
    LinkKinds, NavmeshBake,
    internal::{LiveNavmesh, NavmeshPlan, SolidIndex, path_length, static_triangles},
    math::Vec3,
};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{Level, asset, bake, heap, node, side_by_side, sources};

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

/// Where the crate is put in turn. Some are on the seams of tiles.
const PLACES: [[f32; 3]; 6] = [
    [12.0, -1.8, -20.0],
    [12.8, -1.8, -19.2],
    [14.0, -1.8, -18.0],
    [16.0, -1.8, -17.0],
    [18.0, -1.8, -18.5],
    [15.0, -1.8, -19.5],
];

/// Recast's usual steps, with the same cells and body, in one piece and with no links.
fn rerecast_alone(level: &[[Vec3; 3]]) {
    let corners: Vec<_> =
        level.iter().map(|corners| corners.map(|corner| glam::Vec3A::from_array(corner.into()))).collect();
    let [min, max] = [glam::Vec3A::min, glam::Vec3A::max]
        .map(|pick| corners.as_flattened().iter().copied().reduce(pick).unwrap().into());
    let mut field =
        HeightfieldBuilder { aabb: Aabb3d { min, max }, cell_size: 0.1, cell_height: 0.05 }.build().unwrap();
    for [a, b, c] in corners {
        let is_flat = (b - a).cross(c - a).normalize_or_zero().y.abs() > 0.706;
        field
            .rasterize_triangle([a, b, c], if is_flat { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE }, 7)
            .unwrap();
    }
    field.filter_low_hanging_walkable_obstacles(7);
    field.filter_ledge_spans(36, 7);
    field.filter_walkable_low_height_spans(36);
    let mut cells = field.into_compact(36, 7).unwrap();
    cells.erode_walkable_area(3);
    cells.build_distance_field();
    cells.build_regions(0, 25, 400).unwrap();
    let polygons = cells.build_contours(1.1, 60, BuildContoursFlags::default()).into_polygon_mesh(6).unwrap();
    black_box(DetailNavmesh::new(&polygons, &cells, 1.0, 0.2).unwrap());
}

fn move_crate(simulation: &mut Playthrough, turn: usize) {
    let body = node(simulation, "crate");
    simulation.graph_mut()[body].set_position(PLACES[turn % PLACES.len()].into());
}

fn bakes(simulation: &mut Playthrough) {
    let (mut index, plan) = (SolidIndex::of(simulation.graph()), NavmeshPlan::of(simulation.graph()));
    let (level, whole) = (static_triangles(index.solids()), sources(simulation));
    let profiles = plan.profiles(simulation.graph(), simulation.graph().root());
    let mut live = LiveNavmesh::of_scene(
        simulation.graph(),
        plan.sources(index.in_scene(simulation.graph()), &profiles).remove(0),
    );
    live.land().unwrap();
    let (one_thread, mut turn) = (rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap(), 0);
    let [alone, all, single, update] = side_by_side(
        13,
        [
            &mut || rerecast_alone(&level),
            &mut || drop(whole.clone().bake(&|_| true)),
            &mut || {
                let own = whole.clone();
                drop(one_thread.install(move || own.bake(&|_| true)));
            },
            &mut || {
                turn += 1;
                move_crate(simulation, turn);
                simulation.graph_mut().update_hierarchical_data();
                index.update(simulation.graph());
                live.begin(plan.sources(index.in_scene(simulation.graph()), &profiles).remove(0));
                live.land().unwrap();
            },
        ],
    );
    assert_eq!(live.revision(), 14, "each move changes the navmesh");
    let threads = rayon::current_num_threads();
    println!("rerecast alone, on 1 thread: {alone:.3} s.");
    println!(
        "A bake with links: {all:.3} s on {threads} threads ({:.2} times), and {single:.3} s on 1 ({:.2}).",
        all / alone,
        single / alone
    );
    println!(
        "An update under a moved crate: {:.1} ms on {threads} threads, 1/{:.0} of a bake and 1/{:.0} of rerecast's.",
        update * 1e3,
        all / update,
        alone / update
    );
}

/// Ticks are paced as in a game, since it is between them that the other threads work.
fn waits(simulation: &mut Playthrough) {
    let [still, moving] = [false, true].map(|moves| {
        let costs = (0..360).map(|tick| {
            if moves && tick % 30 == 0 {
                move_crate(simulation, tick / 30);
            }
            simulation.tick();
            std::thread::sleep(Duration::from_secs_f64(1.0 / 60.0).saturating_sub(simulation.tick_cost));
            simulation.tick_cost.as_secs_f64() * 1e3
        });
        costs.fold(0.0, f64::max)
    });
    println!(
        "The longest of 360 ticks: {moving:.2} ms while the crate moves 12 times, and {still:.2} ms while it is still."
    );
}

/// Rolling ground with a fence and a ledge on each plot of 20 by 20 m.
fn growth() {
    let [small, large] = [[2, 5], [10, 10]].map(|[columns, rows]: [u8; 2]| {
        let plots = (0..columns).flat_map(|x| (0..rows).map(move |z| [x, z].map(|place| 20.0 * f32::from(place))));
        let level = plots.fold(Level::empty(), |level, [x, z]| {
            let level = level.slab("ground", [x, -1.0, z], [x + 20.0, 0.0, z + 20.0]).with("roll", 0.5);
            level.slab("fence", [x + 2.0, 0.0, z + 4.0], [x + 16.0, 1.0, z + 4.3]).slab(
                "ledge",
                [x + 5.0, 0.0, z + 10.0],
                [x + 12.0, 2.0, z + 16.0],
            )
        });
        sources(&level.start())
    });
    let [small_time, large_time] =
        side_by_side(5, [&mut || drop(small.clone().bake(&|_| true)), &mut || drop(large.clone().bake(&|_| true))]);
    let [small_bytes, large_bytes] = [small, large].map(|sources| {
        let navmesh = sources.bake(&|_| true);
        let with = heap::bytes();
        drop(navmesh);
        (with - heap::bytes()) as f64
    });
    println!(
        "40,000 m² beside 4,000: {large_time:.2} s ({:.1} times) and {:.1} MB ({:.1} times).",
        large_time / small_time,
        large_bytes / 1e6,
        large_bytes / small_bytes
    );
}

fn queries(simulation: &Playthrough) {
    let text = fs::read_to_string(asset("levels/recast/nav_mesh_test.txt")).unwrap();
    let queries = text.lines().filter_map(|line| line.strip_prefix("pf")).map(|line| {
        let numbers: Vec<f32> = line.split_whitespace().map_while(|word| word.parse().ok()).collect();
        [&numbers[..3], &numbers[3..]].map(Vec3::from_column_slice)
    });
    let (queries, own): (Vec<_>, _) = (queries.collect(), bake(simulation).unwrap());
    let node = NavmeshBake::default().to_node(&[&own]);
    let (navmesh, mut agent) = (node.cast::<NavigationalMesh>().unwrap().navmesh_ref(), NavmeshAgent::new());
    let kinds = LinkKinds::default();
    let length: f32 = queries.iter().map(|&[from, to]| path_length(from, own.route(from, to, &kinds).points())).sum();
    let complete = queries.iter().filter(|[from, to]| own.route(*from, *to, &kinds).complete).count();
    let [ours, stock] = side_by_side(
        51,
        [&mut || queries.iter().for_each(|&[from, to]| drop(black_box(own.route(from, to, &kinds)))), &mut || {
            queries.iter().for_each(|&[from, to]| drop(black_box(agent.calculate_path(&navmesh, from, to))))
        }],
    );
    println!(
        "{} queries ({complete} complete, {length:.0} m in all) on {} triangles and {} links: {:.0} µs, against {:.0} µs for NavmeshAgent: {:.1} times as fast.",
        queries.len(),
        own.surface.count(),
        own.links().len(),
        ours * 1e6,
        stock * 1e6,
        stock / ours
    );
}

fn main() {
    growth();
    if std::env::var_os("TRACEUR_TEST_ASSETS").is_none() {
        return println!("Skipped: the rest of the navigation benchmark needs TRACEUR_TEST_ASSETS.");
    }
    let model = json!({"path": asset("levels/recast/nav_test.glb"), "position": [0, 0, 0]});
    let level = Level::empty().set("player", json!(null)).push("models", model).enemy("wrath", [18.1, -2.3, -21.3]);
    queries(&level.start());
    let mut simulation = level.push("boxes", json!({"name": "crate", "center": PLACES[0], "size": [1, 1, 1]})).start();
    bakes(&mut simulation);
    waits(&mut simulation);
}
