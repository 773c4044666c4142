//! The navmesh follows the level while the game runs.

use fyrox::scene::{node::Node, rigidbody::RigidBodyType};
use proptest::prelude::*;
use serde_json::{Value, json};
use traceur::{Blocks, Event, LinkKinds, Questions, Shuttle, Snapshot, internal::path_length, math::Vec3};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::pieces::swinging;
use traceur_tests::{FENCE, Level, bake, node, play, seeded, status, trace_of};

const FAR_SIDE: [f32; 3] = [0.0, 0.0, 5.0];

fn doorway() -> Level {
    let level = Level::yard(6.0).set("player", Value::Null).enemy("wrath", [3.0, 0.0, -4.0]);
    level.slab("left", [0.7, 0.0, 0.0], [6.0, 5.0, 0.3]).slab("right", [-6.0, 0.0, 0.0], [-0.7, 5.0, 0.3])
}

fn door() -> Value {
    json!({"name": "door", "center": [0, 2.5, 0.15], "size": [1.4, 5, 0.3]})
}

fn is_open(simulation: &Playthrough) -> bool {
    Questions::of(simulation.graph()).unwrap().path(Vec3::z() * -4.0, FAR_SIDE.into()).unwrap().is_complete
}

#[test]
fn however_a_door_opens_and_shuts_routes_know_within_half_a_second() {
    let ways: [fn(&mut Node, bool); 4] = [
        |door, is_open| _ = door.set_enabled(!is_open),
        |door, is_open| door.set_position(Vec3::new(0.0, if is_open { 6.0 } else { 2.5 }, 0.15)),
        |door, is_open| *door.try_get_script_mut::<Blocks>().unwrap().enemies = !is_open,
        |door, is_open| {
            door.as_rigid_body_mut().set_body_type(RigidBodyType::KinematicPositionBased);
            door.set_position(Vec3::new(if is_open { 1.5 } else { 0.0 }, 2.5, 0.15));
        },
    ];
    for (index, way) in ways.into_iter().enumerate() {
        for hz in [10, 60, 240] {
            let mut simulation = doorway().push("boxes", door()).set("hz", hz).start();
            let door = node(&simulation, "door");
            simulation.graph_mut()[door].add_script(Blocks::default());
            assert!(!is_open(&simulation));
            for opens in [true, false, true, false] {
                way(&mut simulation.graph_mut()[door], opens);
                play(&mut simulation, 0.5);
                assert_eq!(is_open(&simulation), opens, "way {index} at {hz} Hz");
                play(&mut simulation, 0.07);
            }
        }
    }
}

#[test]
fn what_moves_is_in_no_navmesh_until_it_parks() {
    let mut simulation = doorway().push("boxes", door()).start();
    let (door, mut mover) = (node(&simulation, "door"), swinging());
    *mover.travel = Vec3::x() * 0.05;
    simulation.graph_mut()[door].add_script(mover);
    play(&mut simulation, 0.5);
    assert!(is_open(&simulation));
    *simulation.script::<Shuttle>(door).unwrap().travel = Vec3::zeros();
    play(&mut simulation, 0.5);
    assert!(!is_open(&simulation));
}

#[test]
fn links_come_and_go_with_their_obstacle() {
    let fence = json!({"name": "fence", "center": [0, 0.5, 1], "size": [12, 1, 0.3]});
    let level = Level::yard(6.0).set("player", Value::Null).enemy("wrath", [0.0, 0.0, -4.0]);
    let sent =
        |level: Level| level.at(1.0, "order", json!({"actor": "enemy", "go_to": FAR_SIDE})).set("seconds", 7).run();
    for (run, vaults) in
        [(sent(level.clone().at(0.4, "add", fence)), 1), (sent(level.wall(1.0, FENCE).at(0.4, "remove", "wall1")), 0)]
    {
        assert!(
            run.outcomes().len() == vaults && run.time_of(|event| *event == Event::Arrived) < 5.5,
            "{:?}",
            run.events
        );
    }
}

#[test]
fn after_any_changes_routes_are_those_of_a_whole_bake() {
    // A crate that shuts the gate makes a link over the fence beside it worth having.
    let place = prop_oneof![Just([0.0, 0.15]), [-3f32..3.0, -3f32..3.0]];
    proptest!(seeded(24), |(crates in prop::collection::vec((place, 0.6f32..3.5, any::<bool>()), 1..5))| {
        let level = Level::yard(6.0).set("player", Value::Null).enemy("wrath", [5.0, 0.0, -5.0]);
        let level = level.slab("fence", [0.6, 0.0, 0.0], [1.8, 1.0, 0.3]).slab("left", [1.8, 0.0, 0.0], [6.0, 5.0, 0.3]);
        let mut level = level.slab("right", [-6.0, 0.0, 0.0], [-0.6, 5.0, 0.3]);
        for (index, ([x, z], height, stays)) in crates.into_iter().enumerate() {
            let (name, time) = (format!("crate{index}"), 0.3 * index as f64);
            level = level.at(time, "add", json!({"name": name, "center": [x, height / 2.0, z], "size": [1.2, height, 1.2]}));
            level = if stays { level } else { level.at(time + 0.65, "remove", name) };
        }
        let mut simulation = level.start();
        play(&mut simulation, 2.2);
        let (whole, questions) = (bake(&simulation).unwrap(), Questions::of(simulation.graph()).unwrap());
        for [from, to] in [[-4.5, 4.5], [4.5, -4.5]].map(|ends| ends.map(|z| Vec3::z() * z)) {
            let (live, baked) = (questions.path(from, to).unwrap(), whole.route(from, to, &LinkKinds::default()));
            prop_assert_eq!(live.is_complete, baked.complete);
            let extra = path_length(from, live.points) - path_length(from, baked.points());
            prop_assert!(!baked.complete || extra.abs() < 1.0, "it is {extra} m longer");
        }
    });
}

fn objective() -> Level {
    doorway()
        .push("boxes", door())
        .at(0.1, "order", json!({"actor": "enemy", "go_to": FAR_SIDE}))
        .at(1.0, "remove", "door")
}

#[test]
fn a_game_that_is_saved_while_an_update_is_under_way_goes_on_the_same() {
    let level = objective().at(1.2, "add", json!({"name": "crate", "center": [0, 0.5, 2], "size": [9, 1, 0.4]}));
    let whole = trace_of(&mut level.start(), 6.0, |_| {});
    assert!(whole.contains("vault_ended") && whole.contains("\"arrived\""));
    for time in [1.0, 1.05, 1.15, 1.22, 1.3, 1.4] {
        assert!(trace_of(&mut level.clone().at(time, "reload", true).start(), 6.0, |_| {}) == whole, "at {time} s");
    }
}

#[test]
fn a_snapshot_goes_back_to_before_an_update_has_landed() {
    for seconds in [1.02, 1.1, 1.2] {
        let mut simulation = objective().start();
        trace_of(&mut simulation, seconds, |_| {});
        let (bytes, time) = (Snapshot::take(simulation.graph()).unwrap().to_bytes().unwrap(), simulation.time);
        let future = trace_of(&mut simulation, 3.0, |_| {});
        Snapshot::from_bytes(&bytes).unwrap().restore(simulation.graph_mut()).unwrap();
        simulation.time = time;
        assert!(trace_of(&mut simulation, 3.0, |_| {}) == future, "at {seconds} s");
    }
}

#[test]
fn each_size_takes_the_nearest_door_that_it_fits() {
    let walls = [[-12.0, -0.25], [0.25, 3.5], [4.5, 7.8], [10.2, 12.0]].into_iter();
    let level = walls.fold(Level::yard(12.0), |level, [from, to]| level.slab("wall", [from, 0.0, 0.0], [to, 9.0, 0.3]));
    let mut level = level.set("player", Value::Null);
    let sizes = [("enemy", 0.5, 0.0), ("enemy1", 1.0, 4.0), ("enemy2", 2.0, 9.0)];
    for (name, scale, _) in sizes {
        let goal = [-2.0 * scale, 0.0, 6.0];
        level = level.enemy("wrath", [-2.0 * scale, 0.0, -6.0]).its("scale", scale).at(
            0.0,
            "order",
            json!({"actor": name, "go_to": goal}),
        );
    }
    let (mut simulation, mut doors) = (level.start(), [None; 3]);
    while simulation.time < 15.0 {
        simulation.tick();
        for ((name, ..), door) in sizes.into_iter().zip(&mut doors) {
            *door =
                door.or(Some(status(&mut simulation, name).position).filter(|feet| feet.z > 0.15).map(|feet| feet.x));
        }
    }
    assert!(
        doors.iter().zip(sizes).all(|(door, (.., x))| door.is_some_and(|door| (door - x).abs() < 1.0)),
        "{doors:?}"
    );
}

fn with_late_giant() -> Level {
    let giant = json!({"name": "giant", "prefab": "wrath", "position": [0, 0, -6], "yaw": 0, "scale": 1.6});
    let level = traceur_tests::large::boxes(36).enemy("wanderer", [9.0, 0.0, 9.0]).set("player", Value::Null);
    level.at(1.0, "spawn", giant).at(1.0, "order", json!({"actor": "giant", "go_to": [0, 0, 6]}))
}

#[test]
fn the_first_of_a_new_size_waits_alone_for_its_navmesh_and_keeps_its_order() {
    let mut simulation = with_late_giant().start();
    play(&mut simulation, 1.13);
    assert_eq!(status(&mut simulation, "giant").velocity.xz().norm(), 0.0);
    let (events, giant) = (play(&mut simulation, 9.0), node(&simulation, "giant"));
    assert!(events.contains(&(giant, Event::Arrived)) && !events.contains(&(giant, Event::CannotArrive)));
}

#[test]
fn a_long_update_lands_on_the_same_step_after_a_save_or_a_snapshot_and_on_any_number_of_threads() {
    let Value::Array(parts) = traceur_tests::large::tower(Level::empty(), 3, [0.0; 2]).0["boxes"].take() else {
        return;
    };
    let level = parts.into_iter().fold(with_late_giant(), |level, part| level.at(1.3, "add", part)).set("seconds", 4);
    let whole = trace_of(&mut level.start(), 4.0, |_| {});
    for time in [1.1, 1.5] {
        assert!(trace_of(&mut level.clone().at(time, "reload", true).start(), 4.0, |_| {}) == whole, "at {time} s");
    }
    let mut simulation = level.start();
    play(&mut simulation, 1.4);
    let snapshot = Snapshot::take(simulation.graph()).unwrap();
    let [first, second] = [(); 2].map(|()| {
        snapshot.restore(simulation.graph_mut()).unwrap();
        play(&mut simulation, 2.5);
        traceur::Director::simulation(simulation.graph()).unwrap().checksum()
    });
    assert_eq!(first, second);
    let file = tempfile::NamedTempFile::new().unwrap();
    serde_json::to_writer(&file, &level.0).unwrap();
    let [one, four] = ["1", "4"].map(|threads| {
        let mut command = std::process::Command::new(traceur_tests::program("traceur"));
        command.env("RAYON_NUM_THREADS", threads).arg("run").arg(file.path()).output().unwrap().stdout
    });
    assert!(one == four && !one.is_empty());
}

#[test]
fn every_floor_of_a_high_tower_has_the_same_ground() {
    let navmesh = bake(&traceur_tests::large::tower(Level::empty(), 70, [0.0; 2]).with_few_moves().start()).unwrap();
    let mut areas = [0.0; 70];
    for [a, b, c] in navmesh.surface.triangles() {
        areas[((a.y + 0.5) / 3.0) as usize] += (b - a).cross(&(c - a)).y.abs() / 2.0;
    }
    assert!(areas[1..69].iter().all(|area| (area - areas[0]).abs() < 1.0) && areas[0] > 340.0, "{areas:?}");
}

#[test]
fn the_bytes_of_snapshots_from_before_during_and_after_a_late_navmesh_are_restored_in_any_order() {
    let mut simulation =
        with_late_giant().at(2.6, "add", json!({"name": "post", "center": [0, 1, 3], "size": [0.5, 2, 0.5]})).start();
    let checksum = |simulation: &Playthrough| traceur::Director::simulation(simulation.graph()).unwrap().checksum();
    play(&mut simulation, 1.1);
    let moments = [0.0, 1.3, 1.0].map(|seconds| {
        play(&mut simulation, seconds);
        let bytes = Snapshot::take(simulation.graph()).unwrap().to_bytes().unwrap();
        play(&mut simulation, 0.05);
        (Snapshot::from_bytes(&bytes).unwrap(), checksum(&simulation))
    });
    for index in [0, 2, 1, 0, 1, 2] {
        moments[index].0.restore(simulation.graph_mut()).unwrap();
        play(&mut simulation, 0.05);
        assert_eq!(checksum(&simulation), moments[index].1, "moment {index}");
    }
}
