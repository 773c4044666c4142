//! Collision is where the mesh is drawn.

use fyrox::{
    core::{algebra::Point3, pool::Handle},
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        graph::{Graph, physics::RayCastOptions},
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use serde_json::json;
use traceur::{
    ColliderFit, Outcome,
    internal::{SolidIndex, static_triangles},
    math::{Quat, Vec3, turn_between, turned, yaw_of},
};
use traceur_authoring::stage;
use traceur_tests::{Level, Run};

/// The wall is drawn here, whatever is above it.
const CENTER: Vec3 = Vec3::new(1.0, 0.5, 1.0);
const SIZE: Vec3 = Vec3::new(6.0, 1.0, 0.4);

#[derive(Clone, Copy, Debug)]
enum Kind {
    Triangles,
    Fitted,
    Cuboid,
}

/// Turns that keep a box square to the axes, each with a scale.
fn placements() -> Vec<(Quat, Vec3)> {
    let about = |axis: Vec3, degrees: f32| Quat::new(axis * degrees.to_radians());
    let turns = [
        about(Vec3::y(), 0.0),
        about(Vec3::y(), 90.0),
        about(Vec3::y(), 180.0),
        about(Vec3::x(), 180.0),
        about(Vec3::z(), -180.0),
    ];
    let scales = [[1.0; 3], [-1.0, 1.0, 1.0], [1.0, 1.0, -1.0], [-1.0; 3], [0.01; 3], [3.0, 0.5, 2.0]];
    turns.into_iter().flat_map(|turn| scales.map(|scale| (turn, scale.into()))).collect()
}

/// The turn and scale are on the body, or on its parent. The mesh is off centre in both.
fn add_wall(
    graph: &mut Graph,
    kind: Kind,
    (turn, scale): (Quat, Vec3),
    on_parent: bool,
    body_type: RigidBodyType,
) -> Handle<Node> {
    let parent: Handle<Node> = PivotBuilder::new(BaseBuilder::new()).build(graph).to_base();
    let body =
        RigidBodyBuilder::new(BaseBuilder::new().with_name("wall")).with_body_type(body_type).build(graph).to_base();
    graph.link_nodes(body, parent);
    graph[if on_parent { parent } else { body }].local_transform_mut().set_rotation(turn).set_scale(scale);
    let inside = |vector: Vec3| (turn.inverse() * vector).component_div(&scale);
    let (center, size) = (inside(CENTER), inside(SIZE).abs());
    let mesh = stage::block(graph, "Mesh", center, size, Default::default());
    let mut fit = ColliderFit::default();
    *fit.mesh = mesh;
    let collider = match kind {
        Kind::Triangles => {
            ColliderBuilder::new(BaseBuilder::new()).with_shape(ColliderShape::trimesh(vec![GeometrySource(mesh)]))
        }
        Kind::Fitted => ColliderBuilder::new(BaseBuilder::new().with_script(fit)),
        Kind::Cuboid => ColliderBuilder::new(stage::base("", center, Quat::identity()))
            .with_shape(ColliderShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0)),
    };
    let collider = collider.build(graph);
    graph.link_nodes(mesh, body);
    graph.link_nodes(collider, body);
    graph.update_hierarchical_data();
    body
}

/// What game code's own ray meets, going along +Z through the wall's far end.
fn engine_ray(graph: &Graph) -> Option<f32> {
    let options = RayCastOptions {
        ray_origin: Point3::new(3.8, 0.5, -5.0),
        ray_direction: Vec3::z(),
        max_len: 20.0,
        groups: Default::default(),
        sort_results: true,
    };
    let mut hits = Vec::new();
    graph.physics.cast_ray(options, &mut hits);
    hits.first().map(|hit| hit.position.z)
}

#[test]
fn a_wall_is_vaulted_baked_and_met_by_the_engines_rays_where_it_is_drawn() {
    let level = Level::yard(6.0).at(0.1, "press", "vault").set("seconds", 1.5);
    for kind in [Kind::Triangles, Kind::Fitted, Kind::Cuboid] {
        for (placement, on_parent) in
            placements().into_iter().flat_map(|placement| [(placement, false), (placement, true)])
        {
            let case = format!("{kind:?}, {placement:?}, on the parent: {on_parent}");
            let mut simulation = level
                .start_with(|scene| _ = add_wall(&mut scene.graph, kind, placement, on_parent, RigidBodyType::Static));
            let run = Run::of(&mut simulation, |_| {});
            assert_eq!(run.outcomes(), [Outcome::Completed], "{case}: {:?}", run.events);
            let graph = simulation.graph();
            assert!(engine_ray(graph).is_some_and(|z| (z - 0.8).abs() < 0.005), "{case}: {:?}", engine_ray(graph));
            let baked = static_triangles(SolidIndex::of(graph).solids());
            let raised: Vec<_> = baked.iter().flatten().filter(|corner| corner.y > 0.1).collect();
            assert!(
                !raised.is_empty()
                    && raised.iter().all(|&corner| ((corner - CENTER).abs() - SIZE / 2.0).amax() < 0.005),
                "{case}"
            );
        }
    }
}

#[test]
fn a_loose_or_kinematic_body_keeps_a_half_turn() {
    for body_type in [RigidBodyType::Dynamic, RigidBodyType::KinematicPositionBased] {
        let mut wall = Handle::NONE;
        let place = (turned(std::f32::consts::PI), Vec3::repeat(1.0));
        let add = |scene: &mut Scene| wall = add_wall(&mut scene.graph, Kind::Cuboid, place, false, body_type);
        let mut simulation = Level::yard(9.0).set("seconds", 1).start_with(add);
        Run::of(&mut simulation, |_| {});
        let graph = simulation.graph();
        assert!(graph[wall].look_vector().z < -0.999, "{body_type:?} faces {:?}", graph[wall].look_vector());
        assert!(engine_ray(graph).is_some_and(|z| (z - 0.8).abs() < 0.02), "{body_type:?}: {:?}", engine_ray(graph));
    }
}

#[test]
fn a_character_faces_steadily_in_every_direction() {
    for degrees in [0.0_f32, 90.0, 179.0, 179.99, 180.0, -180.0, -135.0, -90.0] {
        let heading = turned(degrees.to_radians()) * Vec3::z();
        let level = Level::flat().player("yaw", degrees).at(0.5, "move", json!(heading.xz())).set("seconds", 1);
        Run::of(&mut level.start(), |simulation| {
            let yaw = yaw_of(simulation.graph()[simulation.player()].look_vector());
            assert!(
                turn_between(yaw, degrees.to_radians()).abs() < 0.005,
                "{degrees}° reads {yaw} at {} s",
                simulation.time
            );
        });
    }
}

#[test]
fn a_node_that_turns_or_runs_due_south_never_flickers() {
    let turning = |rate: f64| Level::flat().at(0.0, "aim", true).at(0.8, "look", json!([rate, 0])).set("seconds", 200);
    let south = Level::flat().at(0.5, "move", json!([1e-16, -1])).set("seconds", 5);
    for (level, rate) in [(turning(178.443_28), 178.443_28), (turning(31.7), 31.7), (south, 0.0f32)] {
        let mut last = None;
        Run::of(&mut level.start(), |simulation| {
            simulation.refresh();
            let yaw = yaw_of(simulation.graph()[simulation.player()].look_vector());
            let miss = last.replace(yaw).map_or(0.0, |last| turn_between(last, yaw).to_degrees() + rate / 60.0);
            assert!(simulation.time < 1.5 || miss.abs() < 0.5, "it is {miss}° off at {} s", simulation.time);
        });
    }
}
