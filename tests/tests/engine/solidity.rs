//! What is drawn as a wall is one.

use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{BitMask, ColliderBuilder, ColliderShape, GeometrySource, InteractionGroups},
        graph::Graph,
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        terrain::TerrainBuilder,
    },
};
use serde_json::json;
use traceur::{
    internal::{ClipCache, SolidIndex},
    math::{Quat, Vec3},
};
use traceur_authoring::problems::{Fix, problems};
use traceur_tests::{
    Level, Run, TALL, character,
    gltf::{Gltf, box_triangles},
    play, status,
};

fn running() -> Level {
    Level::flat().at(0.0, "move", json!([0, 1]))
}

fn add_body(graph: &mut Graph, drawn: Handle<Node>, shape: ColliderShape) -> Handle<Node> {
    let collider = ColliderBuilder::new(BaseBuilder::new().with_name("shape")).with_shape(shape).build(graph);
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(drawn).with_child(collider));
    body.with_body_type(RigidBodyType::Static).build(graph).to_base()
}

#[test]
fn a_wall_is_solid_with_any_collision_groups_but_an_empty_filter() {
    for (memberships, filter, is_solid) in [(1, 0xFFFF, true), (0xFFFF, 1, true), (2, 4, true), (u32::MAX, 0, false)] {
        let mut simulation = running().wall(2.0, TALL).start_with(|scene: &mut Scene| {
            let wall = scene.graph.find_handle_by_name_from_root("wall1");
            let collider = scene.graph.find(wall, &mut |node| node.is_collider()).unwrap().0;
            let groups = InteractionGroups::new(BitMask(memberships), BitMask(filter));
            scene.graph[collider].as_collider_mut().set_collision_groups(groups);
        });
        assert_eq!(Run::of(&mut simulation, |_| {}).last().position.z < 2.0, is_solid, "{filter:#x}");
    }
}

#[test]
fn a_skinned_or_morphed_mesh_collides_where_it_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let mut wall = Gltf::default();
    let mesh = wall.mesh(&box_triangles(Vec3::new(0.0, 2.0, 2.5), Vec3::new(9.0, 4.0, 1.0), Quat::identity()));
    wall.root(json!({"mesh": mesh}));
    let (mut skinned, mut morphed) = (wall.clone(), wall);
    let bone = skinned.root(json!({"translation": [0, 0, 3]}));
    skinned.document["nodes"][0]["skin"] = skinned.add("skins", json!({"joints": [bone]})).into();
    let skinning =
        [("JOINTS_0", skinned.shorts(&[[0; 4]; 36])), ("WEIGHTS_0", skinned.floats(&[[1.0, 0.0, 0.0, 0.0]; 36]))];
    for (attribute, accessor) in skinning {
        skinned.document["meshes"][0]["primitives"][0]["attributes"][attribute] = accessor.into();
    }
    morphed.document["meshes"][0]["primitives"][0]["targets"] =
        json!([{"POSITION": morphed.floats(&[[0.0, 0.0, 6.0]; 36])}]);
    morphed.document["meshes"][0]["weights"] = json!([0.5]);
    for (name, model) in [("skinned.glb", skinned), ("morphed.glb", morphed)] {
        let model = json!({"path": model.write(&folder.path().join(name)), "position": [0, 0, 0]});
        let end = running().push("models", model).run().last().position;
        assert!((end.z - 4.7).abs() < 0.05, "{name}: it stops at {end}");
    }
}

#[test]
fn a_mesh_that_is_made_in_the_place_of_another_has_its_own_collision() {
    let mut simulation = Level::flat().start();
    for face in [2.0, 4.0, 3.0, 1.0, 5.0, 2.0] {
        let graph = simulation.graph_mut();
        let shape = Matrix4::new_translation(&Vec3::new(0.0, 0.0, face + 4.0)) * Matrix4::new_scaling(8.0);
        let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(SurfaceData::make_cube(shape))).build();
        let mesh = MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(graph).to_base();
        let body = add_body(graph, mesh, ColliderShape::trimesh(vec![GeometrySource(mesh)]));
        character(&mut simulation, "player").teleport(Vec3::zeros());
        character(&mut simulation, "player").intent.movement = Vec3::z();
        play(&mut simulation, 2.0);
        assert!((status(&mut simulation, "player").position.z + 0.3 - face).abs() < 0.05, "at {face} m");
        simulation.graph_mut().remove_node(body);
    }
}

#[test]
fn a_terrain_that_collides_elsewhere_is_a_problem_whose_fix_puts_the_ground_under_it() {
    let mut simulation = Level::empty().player("position", json!([28, 0.5, 28])).start_with(|scene: &mut Scene| {
        let graph = &mut scene.graph;
        let terrain = TerrainBuilder::new(BaseBuilder::new()).build(graph).to_base();
        add_body(graph, terrain, ColliderShape::heightfield(GeometrySource(terrain)));
        let listed = |graph: &mut Graph| {
            graph.update_hierarchical_data();
            problems(SolidIndex::of(graph).in_scene(graph), graph.root(), &mut ClipCache::default())
        };
        let [problem] = &listed(graph)[..] else { panic!("there is not one problem") };
        let Some(Fix::AlignWithTerrain(middle)) = problem.fix else { panic!("{}", problem.message) };
        graph[problem.node].set_position(middle);
        assert!(listed(graph).is_empty());
    });
    assert!(Run::of(&mut simulation, |_| {}).last().position.y.abs() < 0.02);
}
