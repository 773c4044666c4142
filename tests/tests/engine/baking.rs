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
    internal::{
        BakeError, SolidIndex,
        math::{Quat, Vec3},
        path_length,
    },
};
use traceur_authoring::{problems::problems, project::Project, stage};
use traceur_tests::{Level, Run, asset, bake, demo_project, navigator, program, seeded};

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
        let route = navigator(&simulation).route(Vec3::z() * -5.0, Vec3::z() * 5.0, &LinkKinds::default());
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
    let summit = navigator(&simulation).surface.locate(Vec3::y(), 0.01, [2.0, 2.0]).unwrap().point;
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
    let run = house.walker([0.0, 0.0, 0.0], [0.0, 3.0, 0.0]).set("seconds", 24).run();
    run.assert_reaches([0.0, 3.0, 0.0], 0.3);
    run.assert_reaches([0.0, 0.0, 7.0], 1.5);
}

#[test]
fn a_level_of_200_metres_is_baked_and_a_far_larger_one_is_refused_with_advice() {
    let wide = Level::yard(100.0).slab("wall", [-100.0, 0.0, 0.0], [90.0, 3.0, 1.0]).start();
    let route =
        navigator(&wide).route(Vec3::new(-95.0, 0.0, -95.0), Vec3::new(-95.0, 0.0, 95.0), &LinkKinds::default());
    assert!(route.complete && route.steps.len() >= 3, "{route:?}");
    let error = bake(&Level::yard(500.0).start()).unwrap_err();
    assert!(error.to_string().ends_with("raise Cell Size to 0.34 m, or shrink the floor"), "{error}");
    assert_eq!(bake(&Level::empty().start()).unwrap_err(), BakeError::NoGeometry);
}

#[test]
fn any_scatter_of_pillars_is_baked_and_routed_round() {
    let pillar = ([-17f32..17.0, -17.0..17.0], [0.1f32..3.0, 0.1..3.0], 0f32..90.0);
    proptest!(seeded(25), |(pillars in prop::collection::vec(pillar, 1..25))| {
            let level = pillars.iter().fold(Level::yard(20.0), |level, ([x, z], [width, depth], yaw)| {
                level.push("boxes", json!({"name": "pillar", "center": [x, 2, z], "size": [width, 4, depth], "yaw": yaw}))
            });
            let mut navigator = navigator(&level.start());
    let start = Vec3::new(-19.5, 0.0, -19.5);
    for end in [Vec3::new(19.5, 0.0, 19.5), Vec3::new(19.5, 0.0, -3.0), Vec3::new(4.0, 0.0, 19.5)] {
        let route = navigator.route(start, end, &LinkKinds::default());
        let corners: Vec<_> = [start].into_iter().chain(route.points(&navigator)).collect();
        let mut along = corners.windows(2).flat_map(|leg| (0..=50).map(|step| leg[0].lerp(&leg[1], step as f32 / 50.0)));
        prop_assert!(route.complete && along.all(|point| navigator.surface.locate(point, 0.02, [0.5, 0.5]).is_some()));
        prop_assert!(path_length(start, corners) < 1.15 * (end - start).norm());
    }
    let surface = navigator.surface;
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
fn the_command_bakes_a_scene_but_never_drops_a_script() {
    let project = demo_project();
    let file = project.path().join("data/scenes/arena.rgs");
    let bake = || Command::new(program("traceur")).arg("bake").arg(&file).output().unwrap();
    let messages = || {
        let mut scene = Project::open(project.path()).unwrap().scene(&file).unwrap();
        scene.graph.update_hierarchical_data();
        let found =
            problems(SolidIndex::of(&scene.graph).solids(&scene.graph), scene.graph.root(), &mut Default::default());
        found.into_iter().map(|problem| problem.message).collect::<Vec<_>>()
    };
    assert_eq!(messages(), [""; 0]);
    let text = fs::read_to_string(&file).unwrap();
    fs::write(&file, text.replacen("<vec3f32:-7; 0; 0>", "<vec3f32:-7; 0; -3>", 1)).unwrap();
    assert_eq!(messages(), ["The navmesh's bake is out of date"]);
    assert!(bake().status.success());
    assert_eq!(messages(), [""; 0]);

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
        let surface = navigator(&level.start()).surface;
        let [from, to] = [from, to].map(|point| surface.locate(point.into(), 4.0, [8.0, 8.0]).expect(path).point);
        let level = level.enemy("jumper", (from + Vec3::y() * 0.3).into()).its("patrol", json!([to]));
        level.set("player", json!(null)).set("seconds", 50).run().assert_reaches(to, 1.0);
    }
}
