use fyrox::{
    core::{algebra::Vector2, math::TriangleDefinition},
    graph::SceneGraph,
    material::MaterialResource,
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, ConvexPolyhedronShape, GeometrySource},
        graph::Graph,
        navmesh::NavigationalMeshBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        terrain::TerrainBuilder,
    },
    utils::navmesh::Navmesh,
};
use proptest::prelude::*;
use serde_json::json;
use std::{fs, process::Command};
use traceur::{
    LinkKinds,
    internal::{BakeError, LiveNavmesh, NavmeshPlan, SolidIndex, path_length},
    math::{Quat, Vec3, turned},
};
use traceur_authoring::{project::Project, stage};
use traceur_tests::{Level, Run, asset, bake, demo_project, pieces::draw_navmesh, program, seeded, sources};

fn add_static(scene: &mut Scene, position: Vec3, shape: ColliderShape) {
    let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(&mut scene.graph);
    RigidBodyBuilder::new(stage::base("obstacle", position, Quat::identity()).with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(&mut scene.graph);
    scene.graph.update_hierarchical_data();
}

fn tower(graph: &mut Graph) -> GeometrySource {
    GeometrySource(stage::block(graph, "tower", Vec3::y(), Vec3::new(3.0, 5.0, 3.0), MaterialResource::default()))
}

#[test]
fn every_kind_of_solid_is_walked_round() {
    let shapes: [fn(&mut Graph) -> ColliderShape; 7] = [
        |_| ColliderShape::cuboid(1.5, 3.0, 1.5),
        |_| ColliderShape::ball(1.8),
        |_| ColliderShape::capsule_y(2.0, 1.5),
        |_| ColliderShape::cylinder(3.0, 1.5),
        |_| ColliderShape::cone(4.0, 2.6),
        |graph| ColliderShape::Polyhedron(ConvexPolyhedronShape { geometry_source: tower(graph) }),
        |graph| ColliderShape::trimesh(vec![tower(graph)]),
    ];
    for (index, shape) in shapes.into_iter().enumerate() {
        let level = Level::yard(7.0).walker([0.0, 0.0, -5.0], [0.0, 0.0, 5.0]).set("seconds", 18);
        let mut simulation = level.start_with(|scene| {
            let shape = shape(&mut scene.graph);
            add_static(scene, Vec3::y(), shape);
        });
        let route = bake(&simulation).unwrap().route(Vec3::z() * -5.0, Vec3::z() * 5.0, &LinkKinds::default());
        assert!(route.complete && route.steps.len() > 1, "shape {index} is not in the navmesh");
        let run = Run::of(&mut simulation, |_| {});
        run.assert_reaches([0.0, 0.0, 5.0], 0.3);
        assert!(run.states.iter().all(|state| state.position.norm() > 1.7), "it walks into shape {index}");
    }
}

#[test]
fn a_height_field_is_walked_over() {
    let level = Level::empty().walker([0.0, 0.1, -6.0], [0.0, 0.0, 6.0]).set("seconds", 18);
    let mut simulation = level.start_with(|scene| {
        let terrain = TerrainBuilder::new(BaseBuilder::new())
            .with_chunk_size(Vector2::repeat(16.0))
            .with_width_chunks(0..1)
            .with_length_chunks(0..1)
            .with_height_map_size(Vector2::repeat(35))
            .build(&mut scene.graph);
        scene.graph[terrain].for_each_height_map_pixel(|height, place| {
            *height = (1.5 - 0.4 * place.add_scalar(-8.0).norm()).max(0.0);
        });
        add_static(scene, Vec3::zeros(), ColliderShape::heightfield(GeometrySource(terrain.to_base())));
    });
    let summit = bake(&simulation).unwrap().surface.locate(Vec3::y(), 0.01, [2.0, 2.0]).unwrap().point;
    let run = Run::of(&mut simulation, |_| {});
    run.assert_reaches([0.0, 0.0, 6.0], 0.3);
    run.assert_reaches(summit, 0.6);
    assert!(summit.y > 1.0, "the navmesh is at {summit}");
}

#[test]
fn a_floor_above_is_reached_by_its_stairs() {
    let house = Level::yard(8.0).slab("upper", [-3.0, 2.8, -3.0], [3.0, 3.0, 3.0]);
    let house = (0..15).fold(house, |level, step| {
        let (near, top) = (3.0 + 0.25 * step as f32, 3.0 - 0.2 * step as f32);
        level.slab("step", [-1.0, 0.0, near], [1.0, top, near + 0.25])
    });
    let run = house.walker([0.0, 0.0, 0.0], [0.0, 3.0, 0.0]).with_few_moves().set("seconds", 24).run();
    run.assert_reaches([0.0, 3.0, 0.0], 0.3);
    run.assert_reaches([0.0, 0.0, 7.0], 1.5);
}

#[test]
fn a_level_two_kilometres_across_is_baked_and_a_far_larger_one_is_refused_before_any_work() {
    let wide = Level::yard(1000.0).slab("wall", [-1000.0, 0.0, 0.0], [990.0, 5.0, 1.0]).start();
    let (from, to) = (Vec3::new(-995.0, 0.0, -995.0), Vec3::new(-995.0, 0.0, 995.0));
    let route = bake(&wide).unwrap().route(from, to, &LinkKinds::default());
    let shortest = 2.0 * (Vec3::x() * 990.0 - from).norm();
    assert!(route.complete && (1.0..1.02).contains(&(path_length(from, route.points()) / shortest)), "{route:?}");
    let error = sources(&Level::yard(2000.0).start()).bake(&|_| panic!("it has begun")).unwrap_err();
    assert!(error.to_string().starts_with("The level has 16.0 km² of flat faces and the limit is 10 km²"), "{error}");
    assert_eq!(bake(&Level::empty().start()).unwrap_err(), BakeError::NoGeometry);
}

#[test]
fn a_door_is_open_if_the_body_passes_at_any_angle_and_wherever_it_lies_on_the_grid() {
    proptest!(seeded(40), |(yaw in prop_oneof![Just(0.0), Just(45.0), 0f32..90.0], shift in 0f32..6.4, depth in 0.05f32..2.0)| {
        for (width, is_open) in [(0.75, true), (0.58, false)] {
            let place = |x: f32, y: f32, z: f32| turned(yaw.to_radians()) * Vec3::new(x, y, z) + Vec3::new(shift, 0.0, shift);
            let part = |name, center, size: [f32; 3]| json!({"name": name, "center": center, "size": size, "yaw": yaw});
            let walls = [-1.0, 1.0].map(|side| part("wall", place(side * (1.0 + width / 2.0), 2.0, 0.0), [2.0, 4.0, depth]));
            let level = Level::empty().set("boxes", json!([part("floor", place(0.0, -0.5, 0.0), [4.0, 1.0, 7.0]), walls[0], walls[1]]));
            let route = bake(&level.start()).unwrap().route(place(1.0, 0.0, -2.5), place(-1.0, 0.0, 2.5), &LinkKinds::default());
            prop_assert_eq!(route.complete && route.links().next().is_none(), is_open, "{} m", width);
        }
    });
}

#[test]
fn planks_open_treads_and_a_spiral_are_walked() {
    let banks = Level::empty().slab("near", [-3.0, -1.0, -4.0], [3.0, 0.0, 0.0]).slab(
        "far",
        [-3.0, -1.0, 8.0],
        [3.0, 0.0, 12.0],
    );
    let plank = |yaw| banks.clone().slab("plank", [-0.25, -0.1, -1.0], [0.25, 0.0, 9.0]).with("yaw", yaw);
    let treads = (0..16).fold(Level::yard(9.0).slab("deck", [-2.0, 0.0, 5.6], [2.0, 3.2, 9.0]), |level, index| {
        let (near, top) = (0.35 * index as f32, 0.2 * (index + 1) as f32);
        level.slab("tread", [-0.5, top - 0.04, near], [0.5, top, near + 0.15])
    });
    let round = |index: u8| turned(f32::from(index) * 0.25) * Vec3::z() * 1.4 + Vec3::y() * 0.2 * f32::from(index + 1);
    let spiral = (0..40).fold(Level::yard(4.0).slab("post", [-0.4, 0.0, -0.4], [0.4, 11.0, 0.4]), |level, index| {
        let center = round(index) - Vec3::y() * 0.05;
        level.push(
            "boxes",
            json!({"name": "tread", "center": center, "size": [0.55, 0.1, 1.6], "yaw": f32::from(index) * 14.324}),
        )
    });
    for (level, to) in [
        (plank(0), [2.0, 0.0, 10.0]),
        (plank(17), [2.0, 0.0, 10.0]),
        (treads, [0.0, 3.2, 8.0]),
        (spiral, round(38).into()),
    ] {
        let level = level.enemy("wanderer", [-2.0, 0.0, -3.0]).its("patrol", json!([to])).set("player", json!(null));
        level.set("seconds", 35).run().assert_reaches(to, 0.5);
    }
}

#[test]
fn the_same_level_gives_the_same_navmesh_on_any_number_of_threads() {
    let simulation = Level::yard(15.0).wall(2.0, [1.0, 0.3]).slab("deck", [-9.0, 0.0, 5.0], [4.0, 2.0, 9.0]).start();
    let [one, five] = [1, 5].map(|threads| {
        let sources = sources(&simulation);
        let navmesh =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| sources.bake(&|_| true));
        navmesh
            .map(|navmesh| {
                (navmesh.surface.triangles().collect::<Vec<_>>(), navmesh.links().copied().collect::<Vec<_>>())
            })
            .unwrap()
    });
    assert!(one == five && one.1.len() > 20);
}

#[test]
fn any_scatter_of_pillars_is_baked_and_routed_round() {
    let pillar = ([-17f32..17.0, -17.0..17.0], [0.1f32..3.0, 0.1..3.0], 0f32..90.0);
    proptest!(seeded(25), |(pillars in prop::collection::vec(pillar, 1..25))| {
            let level = pillars.iter().fold(Level::yard(20.0), |level, ([x, z], [width, depth], yaw)| {
                level.push("boxes", json!({"name": "pillar", "center": [x, 2, z], "size": [width, 4, depth], "yaw": yaw}))
            });
            let navmesh = bake(&level.start()).unwrap();
    let start = Vec3::new(-19.5, 0.0, -19.5);
    for end in [Vec3::new(19.5, 0.0, 19.5), Vec3::new(19.5, 0.0, -3.0), Vec3::new(4.0, 0.0, 19.5)] {
        let route = navmesh.route(start, end, &LinkKinds::default());
        let corners: Vec<_> = [start].into_iter().chain(route.points()).collect();
        let mut along = corners.windows(2).flat_map(|leg| (0..=50).map(|step| leg[0].lerp(&leg[1], step as f32 / 50.0)));
        prop_assert!(route.complete && along.all(|point| navmesh.surface.locate(point, 0.02, [0.5, 0.5]).is_some()));
        prop_assert!(path_length(start, corners) < 1.15 * (end - start).norm());
    }
    let surface = navmesh.surface;
    for ([x, z], ..) in pillars {
                prop_assert!(surface.locate(Vec3::new(x, 0.0, z), 0.01, [0.5, 0.5]).is_none());
            }

        });
}

#[test]
fn a_navmesh_drawn_by_hand_is_followed() {
    let level = Level::yard(9.0).walker([0.0, 0.0, 0.0], [5.0, 0.0, 5.0]).set("seconds", 13);
    let run = Run::of(
        &mut level.start_with(|scene| {
            // An L, with its triangles wound both ways.
            let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 6.0], [1.0, 4.0], [6.0, 6.0], [6.0, 4.0]];
            let triangles = [[0, 1, 2], [1, 2, 3], [2, 3, 4], [3, 4, 5]].map(TriangleDefinition);
            let navmesh = Navmesh::new(triangles.into(), corners.map(|[x, z]| Vec3::new(x, 0.0, z)).into());
            NavigationalMeshBuilder::new(BaseBuilder::new()).with_navmesh(navmesh).build(&mut scene.graph);
        }),
        |_| {},
    );
    run.assert_reaches([1.0, 0.0, 4.0], 0.3);
    run.assert_reaches([5.0, 0.0, 5.0], 0.3);
}

#[test]
fn keep_out_holds_on_a_navmesh_drawn_by_hand() {
    let level = Level::yard(9.0).walker([0.0, 0.0, -6.0], [0.0, 0.0, 6.0]).set("seconds", 20);
    let mut simulation = level.start_with(|scene| {
        draw_navmesh(scene, [-8.0, 8.0]);
        let shape = ColliderBuilder::new(BaseBuilder::new()).with_shape(ColliderShape::cuboid(2.0, 1.0, 1.0));
        let shape = shape.with_sensor(true).build(&mut scene.graph);
        let pond = BaseBuilder::new().with_child(shape).with_script(traceur::KeepOut::default());
        RigidBodyBuilder::new(pond).with_body_type(RigidBodyType::Static).build(&mut scene.graph);
    });
    let run = Run::of(&mut simulation, |_| {});
    run.assert_reaches([0.0, 0.0, 6.0], 0.3);
    assert!(run.states.iter().all(|state| state.position.x.abs() > 2.0 || state.position.z.abs() > 1.0));
}

#[test]
fn the_command_bakes_a_scene_but_never_drops_a_script() {
    let project = demo_project();
    let file = project.path().join("data/scenes/arena.rgs");
    let bake = || Command::new(program("traceur")).arg("bake").arg(&file).output().unwrap();
    let is_current = || {
        let mut scene = Project::open(project.path()).unwrap().scene(&file).unwrap();
        scene.graph.update_hierarchical_data();
        let (graph, plan) = (&scene.graph, NavmeshPlan::of(&scene.graph));
        let sources =
            plan.sources(SolidIndex::of(graph).in_scene(graph), &plan.profiles(graph, graph.root())).remove(0);
        let mut live = LiveNavmesh::of_scene(graph, sources);
        live.land().unwrap();
        live.revision() == 0
    };
    assert!(is_current(), "the stored bake is used as it is");
    let text = fs::read_to_string(&file).unwrap();
    fs::write(&file, text.replacen("<vec3f32:-7; 0; 0>", "<vec3f32:-7; 0; -3>", 1)).unwrap();
    assert!(!is_current() && bake().status.success() && is_current());

    let foreign = text.replace("3c1f8e52b720", "3c1f8e52b7ff");
    fs::write(&file, &foreign).unwrap();
    let output = bake();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("cannot load some scripts of Navmesh")
    );
    assert!(fs::read_to_string(&file).unwrap() == foreign);
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn other_peoples_levels_are_baked_and_walked() {
    for (path, from, to) in [
        ("recast/nav_test.glb", [18.1, -2.3, -21.3], [-19.2, -2.3, 24.8]),
        ("recast/undulating.glb", [5010.0, 0.0, 5010.0], [5080.0, 0.0, 5070.0]),
        ("recast4j/annotation_test.glb", [-9.0, 1.0, 7.0], [2.0, 1.0, -5.5]),
    ] {
        let model = json!({"path": asset(&format!("levels/{path}")), "position": [0, 0, 0]});
        let level = Level::empty().push("models", model);
        let surface = bake(&level.start()).unwrap().surface;
        let [from, to] = [from, to].map(|point| surface.locate(point.into(), 4.0, [8.0, 8.0]).expect(path).point);
        let level = level.enemy("jumper", (from + Vec3::y() * 0.3).into()).its("patrol", json!([to]));
        level.set("player", json!(null)).set("seconds", 50).run().assert_reaches(to, 1.0);
    }
}
