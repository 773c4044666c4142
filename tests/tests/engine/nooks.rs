//! Enemies in places that are too tight for a navmesh.

use serde_json::{Value, json};
use traceur::{Event, Order, Outcome, Path, Questions, math::Vec3};
use traceur_tests::{
    Level, Run,
    askew::{askew, wall},
    character, node, play,
};

/// A slit of some width between thin, high walls. It starts at the origin, goes 3 m, and comes back beside itself.
fn hairpin(width: f32) -> Level {
    let (half, back, far) = (width / 2.0, -width / 2.0 - 0.05, 1.5 * width + 0.05);
    let walls = [
        [[back, back], [3.05, -half]],
        [[back, -half], [-half, half]],
        [[back, half], [3.0 - width, half + 0.05]],
        [[3.0, -half], [3.05, far]],
        [[0.5, far], [3.05, far + 0.05]],
    ];
    let level = walls.into_iter().fold(Level::yard(8.0), |level, corners| wall(level, "wall", corners));
    level.set("player", Value::Null).enemy("wrath", [0.0; 3])
}

#[test]
fn an_enemy_walks_out_of_a_winding_slit_and_its_path_goes_that_way() {
    let passes_the_bend = |path: Path| path.points.iter().any(|point| point.dot(&askew([1.0, 0.0])) > 2.4);
    for (width, hz, to) in [(0.64, 60, [-1.0, 0.0, -5.0]), (0.63, 20, [-5.0, 0.0, 0.0]), (0.64, 144, [-4.0, 0.0, -4.0])]
    {
        let level = hairpin(width).set("hz", hz).set("seconds", 14);
        let mut simulation = level.start();
        play(&mut simulation, 0.2);
        let questions = Questions::of(simulation.graph()).unwrap();
        assert!(!passes_the_bend(questions.path(Vec3::zeros(), to.into()).unwrap()), "the navmesh has the slit");
        assert!(passes_the_bend(questions.path_of(node(&simulation, "enemy"), to.into()).unwrap()));
        let run = level.at(0.2, "order", json!({"actor": "enemy", "go_to": to})).run_enemy();
        run.assert_reaches(to, 0.5);
        assert_eq!(run.count(|event| *event == Event::CannotArrive), 0);
    }
}

#[test]
fn one_who_is_shut_in_a_slit_has_no_whole_path_until_that_opens() {
    let mut simulation = wall(hairpin(0.64), "plug", [[0.5, -0.32], [0.6, 0.32]]).at(1.0, "remove", "plug").start();
    let answers = [0.5, 1.5].map(|seconds| {
        play(&mut simulation, seconds);
        let questions = Questions::of(simulation.graph()).unwrap();
        let to = Vec3::new(-1.0, 0.0, -5.0);
        [questions.path(Vec3::zeros(), to), questions.path_of(node(&simulation, "enemy"), to)]
            .map(|path| path.unwrap().is_complete)
    });
    assert_eq!(answers, [[true, false], [true, true]]);
}

#[test]
fn one_who_is_left_crouched_under_a_roof_comes_out_to_fight() {
    let level = Level::yard(8.0).slab("roof", [-8.0, 1.4, -1.5], [8.0, 6.0, 1.5]).set("seconds", 12);
    let level = level.player("position", json!([0, 0, 6])).player("health", 10_000).enemy("wrath", [0.0, 0.0, -3.0]);
    let mut simulation =
        level.its("sight_radius", 0).at(0.0, "order", json!({"actor": "enemy", "go_to": [0, 0, 4]})).start();
    let (player, mut is_left) = (simulation.player(), false);
    let run = Run::following("enemy", &mut simulation, |simulation| {
        let enemy = character(simulation, "enemy");
        if !is_left && enemy.status().position.z > 0.0 {
            is_left = true;
            enemy.interrupt();
            enemy.order(Order::Attack(player));
        }
    });
    assert!(is_left && run.count(|event| matches!(event, Event::Hit { .. })) > 0, "{:?}", run.last().position);
    assert_eq!(run.count(|event| matches!(event, Event::ActionRefused("attack", _))), 0);
}

#[test]
fn one_who_is_pushed_to_and_fro_in_a_closed_duct_turns_back_and_stands_up_at_its_mouth() {
    for (room, interval) in [(1.0, 0.9), (1.4, 0.7), (1.4, 1.0)] {
        let level = Level::yard(8.0).set("player", Value::Null).set("seconds", 14);
        let level = level.slab("roof", [-8.0, room, -2.0], [8.0, 6.0, 4.0]).enemy("wrath", [0.0, 0.0, -4.0]);
        let plug = json!({"name": "plug", "center": [0, 0.5, 1.5], "size": [16, 1, 0.2]});
        let level = level.at(0.0, "order", json!({"actor": "enemy", "go_to": [0, 0, 6]})).at(1.2, "add", plug);
        let ram = json!({"name": "ram", "center": [0, 0.5, 1.5], "size": [16, 1, 0.2], "velocity": [0, 0, -1]});
        let strokes = (0..11).map(|count| 3.0 + interval * f64::from(count));
        let run = strokes
            .fold(level, |level, time| level.at(time, "add", ram.clone()).at(time + 0.3, "remove", "ram"))
            .run_enemy();
        let gave_up = run.time_of(|event| matches!(event, Event::ActionEnded(_, Outcome::Interrupted)));
        let furthest = run.states.iter().map(|state| state.position.z).fold(-4.0, f32::max);
        assert!(furthest > 1.0 && (-2.6..-2.0).contains(&run.at(gave_up).position.z), "{:?}", run.at(gave_up).position);
        assert!(gave_up < 3.0 + 9.0 * interval, "it gives up at {gave_up} s");
    }
}

#[test]
fn one_who_is_swept_out_of_a_duct_stands_up_and_goes_on() {
    let level = Level::yard(9.0).set("player", Value::Null).set("seconds", 13).enemy("wrath", [0.0, 0.0, -4.0]);
    let level = level.slab("roof", [-9.0, 1.3, -2.0], [9.0, 6.0, 4.0]).at(
        0.0,
        "order",
        json!({"actor": "enemy", "go_to": [0, 0, 6]}),
    );
    let bar = json!({"name": "bar", "center": [0, 0.5, 11], "size": [18, 1, 0.2], "velocity": [0, 0, -4]});
    let run = level.at(2.0, "add", bar).at(4.2, "remove", "bar").run_enemy();
    assert!(run.at(2.0).height < 1.3 && run.at(4.2).position.z < -5.5, "it is not swept out of the duct");
    assert_eq!(run.at(4.2).height, 1.8);
    run.assert_reaches([0.0, 0.0, 6.0], 0.3);
}

#[test]
fn a_pinch_that_is_just_too_narrow_has_no_jump_through_it() {
    for gap in [0.58, 0.59, 0.595, 0.597, 0.599, 0.6] {
        let block = json!({"name": "block", "center": [-3.85, 1.253, gap - 9.684], "size": [2.501, 2.606, 2.026], "yaw": 15.858});
        let level = Level::yard(14.0).slab("wall", [-14.0, 0.0, -12.0], [14.0, 9.0, -11.0]).push("boxes", block);
        let level = level.set("player", Value::Null).set("seconds", 6).set("hz", 20).enemy("wrath", [-3.6, 0.0, -10.6]);
        let run = level.at(0.0, "order", json!({"actor": "enemy", "go_to": [0, 0, -10]})).run_enemy();
        run.assert_reaches([0.0, 0.0, -10.0], 0.3);
    }
}
