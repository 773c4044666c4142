//! Enemies whose bones are no nodes play, look and answer as those whose bones are.

use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use serde_json::json;
use traceur::{
    Animator, Questions, Socket,
    internal::SkinnedModel,
    math::{Vec3, frame_of, turned},
};
use traceur_authoring::scenario::{Playthrough, write_tick};
use traceur_tests::{
    FENCE, Level,
    drawing::{crowd_in_view, draw_calls},
    keep_bone_nodes, node, play,
};

fn duel() -> Level {
    Level::yard(9.0).wall(2.0, FENCE).enemy("wrath", [0.0, 0.0, 6.0]).its("yaw", 180).player("health", 9999)
}

/// Half of them are behind the camera.
fn crowd() -> Level {
    (0..40).fold(Level::yard(14.0).wall(3.0, FENCE).player("health", 9999), |level, index| {
        let z = if index % 2 == 0 { 9.0 } else { -13.0 };
        level.enemy("wrath", [(index as f32 * 0.5 + 10.0) % 20.0 - 10.0, 0.0, z]).its("sight_radius", 30)
    })
}

fn bones_named(simulation: &Playthrough, character: &str, bone: &str) -> Vec<Handle<Node>> {
    let nodes = simulation.graph().traverse_iter(node(simulation, character));
    nodes.filter(|(_, own)| own.name() == bone).map(|(handle, _)| handle).collect()
}

/// As a designer does, with all its nodes.
fn place_wrath(simulation: &mut Playthrough, change: impl FnOnce(&mut Scene, Handle<Node>)) {
    use fyrox::resource::model::ModelResourceExtension;
    let prefab = simulation.project.prefab("wrath").unwrap();
    let scene = &mut simulation.project.engine.scenes[simulation.scene];
    let wrath = prefab.instantiate(scene);
    scene.graph[wrath].set_name("placed");
    scene.graph[wrath].local_transform_mut().set_position(Vec3::x() * 4.0).set_rotation(turned(1.0));
    change(scene, wrath);
    play(simulation, 0.2);
}

#[test]
fn neither_bone_nodes_nor_the_level_of_detail_change_a_trace() {
    let [plain, posed, with_nodes] = [0, 1, 2].map(|way| {
        let mut simulation = crowd().start_with(|scene| _ = (way == 2).then(|| keep_bone_nodes(scene)));
        (way == 1).then(|| simulation.always_pose());
        let mut trace = Vec::new();
        for _ in 0..420 {
            simulation.tick();
            write_tick(&mut simulation, false, &mut trace).unwrap();
        }
        assert_eq!(bones_named(&simulation, "enemy", "head").len(), usize::from(way == 2));
        String::from_utf8(trace).unwrap()
    });
    assert!(plain == posed && plain == with_nodes && plain.contains("\"hit\"") && plain.contains("vault_ended"));
}

#[test]
fn it_is_drawn_with_the_matrices_that_its_nodes_would_have() {
    let expected = |graph: &Graph, character, name: &str| {
        let mesh = graph.find(character, &mut |own| own.is_mesh() && own.name() == name).unwrap().1.as_mesh();
        let of_bone = |&bone: &Handle<Node>| graph[bone].global_transform() * graph[bone].inv_bind_pose_transform();
        let surfaces = mesh.surfaces().iter().map(|surface| match surface.bones() {
            [] => vec![mesh.global_transform()],
            bones => bones.iter().map(of_bone).collect(),
        });
        surfaces.flatten().collect::<Vec<Matrix4<f32>>>()
    };
    for scale in [1.0, 1.4] {
        let level = if scale == 1.0 { duel() } else { duel().its("scale", scale) };
        let (mut arrays, mut nodes) = (level.start(), level.start_with(keep_bone_nodes));
        arrays.always_pose();
        let enemy = node(&arrays, "enemy");
        let (model, mut has_sword) = (SkinnedModel::of(&arrays.graph()[enemy]).unwrap(), false);
        for _ in 0..30 {
            [&mut arrays, &mut nodes].into_iter().for_each(|own| (_, ()) = (play(own, 0.2), own.refresh()));
            let matrices = Questions::of(arrays.graph()).unwrap().matrices(enemy).unwrap();
            for parts in model.parts.chunk_by(|one, other| one.name == other.name) {
                let (graph, own) = (nodes.graph(), node(&nodes, "enemy"));
                if graph
                    .find(own, &mut |own| own.is_mesh() && own.name() == parts[0].name)
                    .unwrap()
                    .1
                    .global_visibility()
                {
                    let drawn = parts.iter().flat_map(|part| &part.matrices).map(|&index| matrices[index]);
                    // The two bodies' yaws are rounded for the physics in different ways.
                    let to_nodes =
                        graph[own].global_transform() * arrays.graph()[enemy].global_transform().try_inverse().unwrap();
                    let misses = drawn
                        .zip(expected(graph, own, &parts[0].name))
                        .map(|(one, other)| (to_nodes * one - other).amax());
                    assert!(misses.fold(0.0, f32::max) < 2e-4, "{} at {} s", parts[0].name, arrays.time);
                    has_sword |= !parts[0].is_skinned;
                }
            }
        }
        assert!(has_sword);
    }
}

#[test]
fn a_socket_and_a_query_have_the_bone_of_one_who_is_unseen_where_its_node_would_be() {
    let (mut arrays, mut nodes) = (crowd().start(), crowd().start_with(keep_bone_nodes));
    let (wearer, asked) = (node(&arrays, "enemy1"), node(&arrays, "enemy3"));
    let socket = PivotBuilder::new(BaseBuilder::new().with_script(Socket::on("left_hand"))).build(arrays.graph_mut());
    arrays.graph_mut().link_nodes(socket, wearer);
    for tick in 0..240 {
        [&mut arrays, &mut nodes].into_iter().for_each(|own| ((), ()) = (own.tick(), own.refresh()));
        let hand = |name| frame_of(&nodes.graph()[bones_named(&nodes, name, "left_hand")[0]].global_transform());
        let questions = Questions::of(arrays.graph()).unwrap();
        let (worn, queried) =
            (frame_of(&arrays.graph()[socket].global_transform()), questions.bone(asked, "left_hand").unwrap());
        let misses = [(worn, "enemy1"), (queried, "enemy3")]
            .map(|(own, name)| (own.to_homogeneous() - hand(name).to_homogeneous()).column(3).norm());
        assert!(tick < 30 || misses.iter().all(|&miss| miss < 0.002), "{misses:?} in tick {tick}");
        assert!(questions.bone(asked, "tail").is_none());
    }
}

#[test]
fn a_socket_and_a_query_follow_bones_that_something_else_poses() {
    let level = duel().its("follow_player", false);
    let mut simulation = level.start_changing::<Animator>("enemy", |animator| *animator.pose_bones = false);
    let (enemy, [arm, hand]) = (
        node(&simulation, "enemy"),
        ["left_upper_arm", "left_hand"].map(|bone| bones_named(&simulation, "enemy", bone)[0]),
    );
    let socket =
        PivotBuilder::new(BaseBuilder::new().with_script(Socket::on("left_hand"))).build(simulation.graph_mut());
    simulation.graph_mut().link_nodes(socket, enemy);
    simulation.graph_mut()[arm].local_transform_mut().set_rotation(turned(1.5));
    play(&mut simulation, 0.1);
    simulation.refresh();
    let (graph, queried) =
        (simulation.graph(), Questions::of(simulation.graph()).unwrap().bone(enemy, "left_hand").unwrap());
    let misses = [graph[socket].global_position(), queried.translation.vector]
        .map(|own| (own - graph[hand].global_position()).norm());
    assert!(misses.iter().all(|&miss| miss < 0.002), "{misses:?}");
}

#[test]
fn only_a_model_that_nothing_needs_and_that_is_as_its_prefab_has_it_loses_its_nodes() {
    let changes: [fn(&mut Graph, Handle<Node>); 5] = [
        |_, _| {},
        |graph, head| _ = graph[head].set_tag("target".into()),
        |graph, head| _ = graph[head].set_visibility(false),
        |graph, head| {
            let hat = PivotBuilder::new(BaseBuilder::new()).build(graph);
            graph.link_nodes(hat, head);
        },
        |graph, head| {
            let mut guard = traceur::Enemy::default();
            guard.patrol_points.push(head);
            let body = graph.find_handle_by_name_from_root("enemy");
            *graph[body].try_get_script_mut::<traceur::Enemy>().unwrap() = guard;
        },
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut simulation = duel().start();
        place_wrath(&mut simulation, |scene, wrath| {
            let (head, _) = scene.graph.find_by_name(wrath, "head").unwrap();
            change(&mut scene.graph, head);
        });
        assert_eq!(bones_named(&simulation, "placed", "head").len(), usize::from(index > 0), "change {index}");
    }
}

#[test]
fn a_model_that_no_prefab_of_the_character_has_keeps_its_nodes_and_so_outlasts_a_save() {
    let mut simulation = duel().start();
    let mannequin = simulation.project.resource::<fyrox::resource::model::Model>("data/models/mannequin.rgs").unwrap();
    place_wrath(&mut simulation, |scene, wrath| {
        let model = traceur::spawn(&mannequin, scene, Vec3::zeros(), 0.0);
        let (animator, graph) = (scene.graph[wrath].try_get_script::<Animator>().unwrap().clone(), &mut scene.graph);
        let capsule = traceur_authoring::stage::capsule(graph, &traceur::Motor::default());
        let base = traceur_authoring::stage::base("built", Vec3::x() * -4.0, turned(0.0))
            .with_child(capsule)
            .with_child(model);
        let base = base.with_script(traceur::Character::default()).with_script(traceur::Motor::default());
        let body = RigidBodyBuilder::new(base.with_script(animator));
        body.with_body_type(RigidBodyType::KinematicPositionBased).build(graph);
    });
    simulation.reload().unwrap();
    play(&mut simulation, 0.1);
    assert_eq!(bones_named(&simulation, "built", "head").len(), 1);
}

#[test]
fn it_has_one_model_or_none_through_saves_and_changes_of_mind() {
    for level in [duel(), duel().its("scale", 1.4)] {
        let mut simulation = level.its("follow_player", false).start();
        let head = |simulation: &Playthrough| {
            Questions::of(simulation.graph()).unwrap().bone(node(simulation, "enemy"), "head").unwrap().translation.y
        };
        let height = head(&simulation);
        for keeps_nodes in [false, true, true, false, true] {
            *simulation.script::<Animator>(node(&simulation, "enemy")).unwrap().keep_bone_nodes = keeps_nodes;
            for _ in 0..2 {
                play(&mut simulation, 0.1);
                simulation.refresh();
                let (heads, graph) = (bones_named(&simulation, "enemy", "head"), simulation.graph());
                assert_eq!(heads.len(), usize::from(SkinnedModel::of(&graph[node(&simulation, "enemy")]).is_none()));
                assert!(heads.len() == 1 || !keeps_nodes);
                assert!(
                    heads
                        .iter()
                        .map(|&own| graph[own].global_position().y)
                        .chain([head(&simulation)])
                        .all(|own| (own - height).abs() < 0.05)
                );
                simulation.reload().unwrap();
            }
        }
    }
}

#[test]
fn a_crowd_takes_about_one_draw_call_for_each_or_fewer_and_all_cast_shadows() {
    let [empty, crowded] = [0, 200].map(|count| draw_calls(crowd_in_view(count, |_| {}).graph()));
    let [view, shadows] = [0, 1].map(|pass| crowded[pass] - empty[pass]);
    assert!((20..200).contains(&view) && (20..200).contains(&shadows), "{view} and {shadows}");
}

#[test]
fn those_who_are_spawned_or_placed_in_a_running_game_have_no_bone_nodes() {
    let late = json!({"name": "late", "prefab": "wanderer", "position": [-4, 0, 0], "yaw": 0});
    let level = duel().at(0.1, "spawn", late).piece("spawner", "spawner", [0.0, 0.0, -5.0]);
    let mut simulation = level.configure("spawner", json!({"Spawner": {"starts_on": true}})).start();
    place_wrath(&mut simulation, |_, _| {});
    let heads = simulation.graph().linear_iter().filter(|own| own.name() == "head").count();
    assert_eq!((simulation.graph().linear_iter().filter_map(SkinnedModel::of).count(), heads), (5, 1));
}
