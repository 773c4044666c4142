use fyrox::{
    graph::SceneGraph,
    scene::{camera::Camera, node::Node},
};
use serde_json::json;
use traceur::{Event, Outcome, Player, Weapon, WeaponSway, internal::triangles_of_mesh, math::Vec3};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{FENCE, Level, Run, distance_to};

fn first_person() -> Level {
    Level::yard(12.0).player("view", "first")
}

fn node<'a>(simulation: &'a Playthrough, name: &str) -> &'a Node {
    simulation.graph().find_by_name_from_root(name).unwrap().1
}

fn dummy(level: Level, position: [f32; 3]) -> Level {
    level.enemy("wrath", position).its("follow_player", false)
}

fn hits(run: &Run) -> usize {
    run.count(|event| matches!(event, Event::Hit { .. }))
}

#[test]
fn sway_is_measured_from_the_holders_own_rest_position() {
    let rest = Vec3::new(0.7, -0.4, 1.3);
    let level = first_person().at(0.0, "look", json!([180, 0])).at(2.5, "look", json!([0, 0])).set("seconds", 6);
    let mut simulation = level.start_with(|scene| {
        let holder = scene.graph.find_handle_by_name_from_root("Gun holder");
        scene.graph[holder].set_position(rest);
    });
    Run::of(&mut simulation, |simulation| {
        let (time, offset) =
            (simulation.time as f32, **node(simulation, "Gun holder").local_transform().position() - rest);
        let expected = 0.05 * (1.0 - (-3.0 * time.min(2.5)).exp()) * (-3.0 * (time - 2.5).max(0.0)).exp();
        assert!((offset - Vec3::x() * expected).norm() < 1e-5, "{offset} at {time} s");
    });
}

#[test]
fn a_strength_of_zero_gives_exactly_the_rest_pose() {
    let level =
        first_person().at(0.0, "look", json!([300, 20])).at(0.0, "move", json!([0, 0.6])).at(0.5, "press", "jump");
    for mut simulation in [
        level.start_changing::<WeaponSway>("Gun holder", |sway| *sway.strength = 0.0),
        level.start_changing::<Player>("player", |player| *player.sway_strength = 0.0),
    ] {
        let pose = |simulation: &Playthrough| {
            let holder = node(simulation, "Gun holder");
            [holder, &simulation.graph()[holder.children()[0]]].map(|node| node.local_transform().matrix())
        };
        let rest = pose(&simulation);
        Run::of(&mut simulation, |simulation| assert_eq!(pose(simulation), rest));
    }
}

#[test]
fn a_shot_goes_to_the_centre_of_the_view_whatever_the_sway_and_leaves_a_mark() {
    for view in ["first", "third"] {
        let level = first_person().wall(9.0, [6.0, 0.3]).player("view", view).player("yaw", 60).set("seconds", 0.35);
        let mut simulation = level.at(0.0, "look", json!([200, 40])).at(0.3, "look", json!([0, 0])).start();
        Run::of(&mut simulation, |_| {});
        simulation.script::<traceur::Character>(simulation.player()).unwrap().press(traceur::Press::Fire);
        simulation.tick();
        simulation.graph_mut().update_hierarchical_data();
        let (camera, mark) = (node(&simulation, "Camera"), node(&simulation, "impact_mark.glb").global_position());
        assert!(
            (mark - camera.global_position()).normalize().cross(&camera.look_vector()).norm() < 1e-3
                && (mark.z - 9.0).abs() < 1e-3
        );
        assert!(node(&simulation, "flash.glb").visibility());
    }
}

#[test]
fn the_gun_keeps_its_interval_and_hits_the_nearest() {
    let level = dummy(dummy(first_person(), [0.0, 0.0, 4.0]), [0.0, 0.0, 8.0]).set("seconds", 1.2);
    let level = (0..20).fold(level, |level, press| level.at(0.05 * f64::from(press), "press", "fire"));
    let level = level.at(0.0, "aim_at", json!([0, 1.2, 4]));
    assert_eq!((hits(&level.run()), level.run_enemy().last().health), (7, 100 - 7 * *Weapon::default().damage));
}

#[test]
fn in_third_person_a_wall_that_the_camera_sees_round_still_stops_the_shot() {
    let level = |cover: f32| {
        let level = Level::yard(12.0).slab("cover", [-0.3, 0.0, cover], [2.0, 3.0, cover + 0.2]);
        dummy(level, [-0.5, 0.0, 9.0])
            .at(0.0, "look", json!([0, 110]))
            .at(0.1, "look", json!([0, 0]))
            .at(0.5, "press", "fire")
    };
    assert_eq!([hits(&level(11.0).run()), hits(&level(0.6).run())], [1, 0]);
}

#[test]
fn bare_hands_hit_only_within_reach() {
    for (distance, expected) in [(1.5, 1), (2.5, 0)] {
        let level = dummy(first_person(), [0.0, 0.0, distance]).at(0.5, "press", "fire");
        assert_eq!(
            hits(&Run::of(&mut level.start_changing::<Player>("player", |player| *player.weapon = 1), |_| {})),
            expected
        );
    }
}

#[test]
fn in_first_person_the_view_stays_level_and_smooth_and_nothing_enters_a_wall() {
    let level =
        first_person().wall(2.5, FENCE).slab("lintel", [-6.0, 2.45, 2.5], [6.0, 4.0, 2.8]).wall(6.0, [4.0, 0.3]);
    let level = level.slab("ceiling", [-6.0, 1.82, 5.0], [6.0, 2.0, 6.0]).player("auto_vault", true).at(
        0.0,
        "move",
        json!([0, 1]),
    );
    let level = level.at(2.2, "look", json!([0, 90])).set("seconds", 3.2);
    let mut last: Option<Vec3> = None;
    let run = Run::of(&mut level.start(), |simulation| {
        simulation.refresh();
        let (graph, camera) = (simulation.graph(), node(simulation, "Camera"));
        let eye = camera.global_position();
        assert!(simulation.time > 2.2 || (camera.look_vector() - Vec3::z()).norm() < 1e-3);
        assert!(
            last.replace(eye).is_none_or(|last| (eye - last).norm() < 0.13),
            "the eye jumps at {}",
            simulation.time
        );
        let shown = graph.traverse_iter(camera.handle()).filter(|(_, node)| node.is_mesh() && node.global_visibility());
        let corners =
            shown.flat_map(|(mesh, _)| triangles_of_mesh(graph, mesh)).step_by(40).map(|triangle| triangle[0]);
        let near_plane = 2.0 * camera.cast::<Camera>().unwrap().projection().z_near();
        for (point, room) in corners.map(|corner| (corner, 0.0)).chain([(eye, near_plane)]) {
            assert!(
                level.0["boxes"].as_array().unwrap().iter().all(|block| distance_to(block, point) > room),
                "at {}",
                simulation.time
            );
        }
    });
    assert!(run.outcomes() == [Outcome::Completed] && run.last().position.z > 5.6);
}
