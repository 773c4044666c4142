//! The rules of traffic, each as the manual states it.

use serde_json::{Value, json};
use traceur::{Event, Mode, Outcome, Shuttle, SignalKind, math::Vec3};
use traceur_tests::{
    Level, Run,
    pieces::Site,
    traffic::{Traffic, objectives, traffic, traffic_in},
};

fn rows(count: u8, [from, to]: [[f32; 2]; 2]) -> Vec<[[f32; 3]; 2]> {
    let place =
        |index: u8, [height, z]: [f32; 2]| [1.2 * f32::from(index % 4) - 1.8, height, z + 1.2 * f32::from(index / 4)];
    Vec::from_iter((0..count).map(|index| [place(index, from), place(index, to)]))
}

#[track_caller]
fn assert_arrive_apart(traffic: &Traffic, ends: &[[[f32; 3]; 2]]) {
    for (own, [_, goal]) in traffic.last.iter().zip(ends) {
        assert!((own.position - Vec3::from(*goal)).norm() < 1.2, "one ends at {:?}, not {goal:?}", own.position);
    }
    assert!(traffic.deepest_overlap < 0.05, "two are {} m into each other", traffic.deepest_overlap);
}

/// The most who were in an action at once.
fn most_at_once(traffic: &Traffic, action: &str) -> i32 {
    let counts = traffic.events.iter().scan(0, |count, (.., event)| {
        *count += i32::from(matches!(event, Event::ActionStarted(own, _) if *own == action));
        *count -= i32::from(matches!(event, Event::ActionEnded(own, _) if *own == action));
        Some(*count)
    });
    counts.max().unwrap()
}

#[test]
fn a_ladder_and_a_duct_carry_a_file_of_several_each_way_in_turn() {
    let duct = Level::yard(12.0).slab("roof", [-12.0, 1.35, -2.0], [12.0, 9.0, 5.0]);
    let duct =
        duct.slab("left", [0.45, 0.0, -2.0], [12.0, 1.35, 5.0]).slab("right", [-12.0, 0.0, -2.0], [-0.45, 1.35, 5.0]);
    for (level, action, far) in [(Level::yard(12.0).tower(9.0), "ladder", 9.0), (duct, "crouch", 0.0)] {
        for hz in [30, 60] {
            let ends = [rows(6, [[0.0, -6.0], [far, 9.5]]), rows(3, [[far, 7.0], [0.0, -10.0]])].concat();
            let mut level = objectives(level.clone().set("seconds", 45).set("hz", hz), ends.clone());
            level.0["enemies"].as_array_mut().unwrap().iter_mut().for_each(|enemy| enemy["moves"] = json!([action]));
            let traffic = traffic(&level);
            assert_arrive_apart(&traffic, &ends);
            assert!(most_at_once(&traffic, action) >= 3, "{action} at {hz} Hz");
        }
    }
}

fn terrace() -> Level {
    Level::yard(12.0).slab("terrace", [-12.0, 0.0, 3.55], [12.0, 30.2, 12.0])
}

#[test]
fn those_who_ride_a_lift_stand_apart_and_all_get_up() {
    let ends = rows(8, [[0.0, -5.0], [30.2, 8.0]]);
    let mut simulation = objectives(terrace().set("seconds", 70).set("hz", 30), ends.clone()).start_with(|scene| {
        Site(scene)
            .put("lift", "lift", [0.0, 0.0, 2.0])
            .set("lift", |own: &mut Shuttle| (own.travel.y, *own.seconds) = (30.0, 8.0));
    });
    assert_arrive_apart(&traffic_in(&mut simulation), &ends);
}

#[test]
fn an_enemy_calls_a_lift_that_waits_for_a_signal_to_either_stop() {
    for ends in [[[3.0, 0.0, -4.0], [3.0, 30.2, 8.0]], [[3.0, 30.2, 8.0], [3.0, 0.0, -4.0]]] {
        let level = objectives(terrace().set("seconds", 30), [ends]).piece("button", "trigger", [-8.0, 0.0, -8.0]);
        let level = level
            .piece("lift", "lift", [0.0, 0.0, 2.0])
            .configure("button", json!({"Trigger": {"team": "", "once": false}}));
        let level =
            level.configure("lift", json!({"Shuttle": {"travel": [0, 30, 0], "seconds": 6, "moves": "OnSignal"}}));
        let mut simulation =
            level.start_with(|scene| _ = Site(scene).wire("button", "On Enter", "lift", SignalKind::Switch));
        assert_arrive_apart(&traffic_in(&mut simulation), &[ends]);
    }
}

/// A wall with a door at x = 0, and perhaps another further along.
fn doors(has_another: bool) -> Level {
    let level = Level::yard(12.0).slab("right", [-12.0, 0.0, 0.0], [-0.45, 5.0, 0.3]);
    level.slab("left", [0.45, 0.0, 0.0], [if has_another { 10.0 } else { 12.0 }, 5.0, 0.3])
}

#[test]
fn one_whose_way_is_held_takes_another_or_says_within_ten_seconds_that_it_cannot_arrive() {
    for has_another in [true, false] {
        let level = objectives(doors(has_another).set("seconds", 16), [[[0.0, 0.0, -4.0], [0.0, 0.0, 6.0]]]);
        let run = level.its("follow_player", false).set("player", json!({"position": [0, 0, 0.15]})).run_enemy();
        if has_another {
            run.assert_reaches([0.0, 0.0, 6.0], 0.5);
            assert_eq!(run.count(|event| *event == Event::CannotArrive), 0);
        } else {
            assert!(run.time_of(|event| *event == Event::CannotArrive) < 11.0);
            assert_eq!(run.count(|event| *event == Event::CannotArrive), 1);
        }
    }
}

#[test]
fn an_ally_makes_way_for_the_player_in_a_door_and_along_a_corridor() {
    for depth in [0.3, 6.0] {
        let level = Level::yard(14.0).slab("right", [-14.0, 0.0, 2.0], [-0.45, 5.0, 2.0 + depth]).set("seconds", 5);
        let level = level.slab("left", [0.45, 0.0, 2.0], [14.0, 5.0, 2.0 + depth]).walks(0.3, [0.0, 0.6]);
        let traffic = traffic(&level.enemy("wrath", [0.0, 0.0, 2.2]).its("team", "player"));
        assert!(traffic.last[0].position.z > 4.0 + depth, "the player ends at {:?}", traffic.last[0].position);
        assert!(traffic.deepest_overlap < 0.05);
    }
}

#[test]
fn an_enemy_pushes_a_loose_box_out_of_a_door() {
    for side in [0.3, 0.45, 0.6] {
        let level = doors(false).slab("lintel", [-0.45, 2.0, 0.0], [0.45, 5.0, 0.3]).set("seconds", 10);
        let level =
            level.slab("box", [-side / 2.0, 0.01, 0.15 - side / 2.0], [side / 2.0, side + 0.01, 0.15 + side / 2.0]);
        let level =
            objectives(level.with("kind", "dynamic"), [[[1.0, 0.0, -4.0], [2.0, 0.0, 6.0]]]).its("moves", json!([]));
        assert!(traffic(&level).last[0].position.z > 5.0, "a box of {side} m");
    }
}

#[test]
fn an_enemy_fights_on_a_floor_that_moves_and_does_not_walk_off_it() {
    for velocity in [[1.0, 0.0, 0.0], [0.0, 0.5, 0.0], [-2.0, -0.3, 3.0]] {
        let level = Level::empty().slab("deck", [-3.0, -0.3, -1.0], [3.0, 0.0, 7.0]).with("velocity", velocity);
        let run =
            level.player("health", 1000).enemy("wrath", [1.0, 0.0, 6.0]).its("yaw", 180).set("seconds", 8).run_enemy();
        assert!(run.count(|event| matches!(event, Event::Hit { .. })) > 0, "at {velocity:?}");
        assert_eq!(run.last().mode, Mode::Walking, "at {velocity:?}");
    }
}

#[test]
fn a_route_leads_up_a_hundred_floors() {
    let storey = |level: Level, floor: u8| {
        let (height, side) = (3.0 * f32::from(floor), if floor.is_multiple_of(2) { 1.0f32 } else { -1.0 });
        let ramp = json!({"name": "ramp", "center": [1.5 * side, height + 1.41, 0], "size": [2, 0.2, 6.72], "pitch": -26.565 * side});
        let ends = [3.0 * side, 5.0 * side];
        level.push("boxes", ramp).slab(
            "landing",
            [-3.0, height + 2.8, ends[0].min(ends[1])],
            [3.0, height + 3.0, ends[0].max(ends[1])],
        )
    };
    let level = (0..100).fold(Level::yard(6.0).set("player", Value::Null).set("hz", 20).set("seconds", 400), storey);
    let level = objectives(level, [[[0.0, 0.0, -4.0], [0.0, 300.0, -4.0]]]).its("moves", json!([]));
    Run::following("enemy", &mut level.start(), |_| {}).assert_reaches([0.0, 300.0, -4.0], 0.5);
}

#[test]
fn a_row_that_is_swept_against_a_wall_closes_up_and_is_squeezed_out_without_overlap() {
    for (hz, speed, stagger) in [(20, 1.5, 0.0), (30, 1.0, 0.1), (60, 2.0, 0.25), (60, 1.0, 0.0)] {
        let level = Level::yard(12.0).slab("wall", [-12.0, 0.0, 5.0], [12.0, 9.0, 9.0]).set("player", Value::Null);
        let level = level.slab("bar", [-2.0, 0.01, 0.0], [2.0, 2.5, 0.3]).with("velocity", [0.0, 0.0, speed]);
        let row = |level: Level, index: u8| {
            level.enemy("wrath", [stagger * f32::from(index % 2), 0.0, 1.0 + 0.8 * f32::from(index)])
        };
        let traffic = traffic(&(0..4).fold(level.set("hz", hz).set("seconds", 5.5 / speed + 1.0), row));
        assert!(traffic.deepest_overlap < 0.08, "{} m at {hz} Hz and {speed} m/s", traffic.deepest_overlap);
        assert!(traffic.last.iter().all(|own| own.position.z < 4.71 && own.position.y < 0.01), "{:?}", traffic.last);
    }
}

#[test]
fn one_who_is_left_in_a_box_pushes_the_row_that_stands_in_its_way_out() {
    let level = Level::yard(9.0).slab("left", [0.4, 0.0, -3.0], [9.0, 9.0, 4.0]).set("player", Value::Null);
    let level = level.slab("right", [-9.0, 0.0, -3.0], [-0.4, 9.0, 4.0]).set("seconds", 2);
    let level = (0..4u8).fold(level, |level, index| level.enemy("wrath", [0.0, 0.0, 0.6 * f32::from(index)]));
    let traffic = traffic(&level.at(0.5, "add", json!({"name": "box", "center": [0, 4, -3.9], "size": [8, 9, 8]})));
    assert!(traffic.last[0].position.z > 0.39, "{:?}", traffic.last[0].position);
    assert!(traffic.deepest_overlap < 0.08, "{} m", traffic.deepest_overlap);
}

#[test]
fn those_at_a_door_do_not_step_aside_for_one_behind_them_who_is_going_their_way() {
    let place = |index: u8, z: f32| [0.9 * f32::from(index % 10) - 4.0, 0.0, z + 0.9 * f32::from(index / 10)];
    let traffic =
        traffic(&objectives(doors(false).set("seconds", 40), (0..50).map(|own| [-7.0, 7.0].map(|z| place(own, z)))));
    let through = traffic.last.iter().filter(|own| own.position.z > 0.8).count();
    assert!(through == 50 && traffic.deepest_overlap < 0.05, "{through}, {} m", traffic.deepest_overlap);
}

#[test]
fn nobody_lands_in_a_queue_that_waits_to_vault_the_other_way() {
    for x in [-0.4, 0.0, 0.3] {
        let level = Level::yard(14.0).slab("right", [-14.0, 0.0, 0.0], [-1.5, 9.0, 0.3]).set("seconds", 40);
        let level = level.slab("left", [1.5, 0.0, 0.0], [14.0, 9.0, 0.3]);
        let level = level.slab("fence", [-1.5, 0.0, 0.0], [1.5, 1.0, 0.3]);
        let place =
            |index: u8, z: f32| [x + 0.9 * f32::from(index % 6) - 2.2, 0.0, z * (3.0 + 0.9 * f32::from(index / 6))];
        let ends =
            [1.0, -1.0].into_iter().flat_map(|side| (0..20).map(move |own| [side, -2.0 * side].map(|z| place(own, z))));
        let traffic = traffic(&objectives(level, ends));
        assert!(most_at_once(&traffic, "vault") > 0 && traffic.deepest_overlap < 0.1, "{} m", traffic.deepest_overlap);
    }
}

#[test]
fn one_who_vaults_shoves_aside_whoever_is_on_its_path_or_else_is_stopped() {
    let fence = Level::yard(12.0).slab("fence", [-3.0, 0.0, 2.0], [3.0, 1.0, 2.2]).set("seconds", 3);
    let fence = fence.player("auto_vault", true).player("team", "enemy").at(0.2, "move", json!([0, 1]));
    for (x, z) in [0.0, 0.1, -0.3, 0.5].into_iter().flat_map(|x| [2.51, 2.7, 3.0].map(|z| (x, z))) {
        let level = fence.clone().enemy("wrath", [x, 0.0, z]).its("settings", json!({"Character": {"time_scale": 0}}));
        let open = traffic(&level);
        let is_over = |(_, _, event): &(_, _, Event)| *event == Event::ActionEnded("vault", Outcome::Completed);
        assert!(open.events.iter().any(is_over) && open.deepest_overlap < 0.08, "{x} {z}: {} m", open.deepest_overlap);
    }
    // This one is penned in, and cannot be shoved.
    for (x, hz) in [(0.0, 60), (0.2, 20), (-0.35, 30)] {
        let level = fence.clone().set("hz", hz).enemy("wrath", [x, 0.0, 2.55]);
        let level = [-0.42, 0.32]
            .into_iter()
            .fold(level, |level, side| level.slab("kerb", [x + side, 0.0, 2.2], [x + side + 0.1, 0.6, 2.9]));
        let level = level.slab("kerb", [x - 0.42, 0.0, 2.88], [x + 0.42, 0.6, 2.95]);
        let penned = traffic(&level.its("settings", json!({"Character": {"time_scale": 0}})));
        assert!(penned.deepest_overlap < 0.08, "{x}: {} m", penned.deepest_overlap);
    }
}

#[test]
fn two_who_come_at_a_fence_askew_do_not_vault_onto_one_spot() {
    for (apart, back) in [(0.85, 0.6), (1.0, 0.7), (1.5, 2.0), (2.0, 3.0), (3.0, 4.0)] {
        let fence = Level::yard(12.0).slab("fence", [-12.0, 0.0, 0.0], [12.0, 1.0, 0.3]).set("seconds", 6);
        let traffic =
            traffic(&objectives(fence, [-1.0, 1.0].map(|side| [[side * apart, 0.0, -back], [0.0, 0.0, 1.3]])));
        let ends =
            Vec::from_iter(traffic.events.iter().filter_map(|(_, _, event)| traceur_tests::vault_outcome(event)));
        assert!(!ends.is_empty() && ends.iter().all(|&end| end == Outcome::Completed), "{apart} m: {ends:?}");
        assert!(traffic.deepest_overlap < 0.08, "{apart} m: {} m", traffic.deepest_overlap);
    }
}

#[test]
fn one_who_crouches_under_another_does_not_mantle_up_into_it() {
    let ledge = Level::yard(9.0).slab("ledge", [-3.0, 0.0, 0.35], [3.0, 1.25, 4.0]).set("seconds", 2);
    for (x, press) in [0.0, 0.2, 0.35].into_iter().flat_map(|x| ["jump", "vault"].map(|press| (x, press))) {
        let level = ledge.clone().player("mantle", true).player("team", "enemy").at(0.0, "crouch", true);
        let above = json!({"name": "above", "prefab": "wrath", "position": [x, 1.25, 0.4], "follow_player": false});
        let mut simulation =
            level.at(0.4, "spawn", above).at(0.6, "move", json!([0, 1])).at(0.7, "press", press).start();
        while !simulation.is_over() {
            simulation.tick();
            let all = Vec::from_iter(traceur::Director::simulation(simulation.graph()).unwrap().characters());
            assert!(
                all.len() < 2 || traceur_tests::traffic::overlap(&all[0].2, &all[1].2) < 0.08,
                "{x} {press}: {all:?}"
            );
        }
    }
}

#[test]
fn one_who_hangs_from_what_sinks_is_not_carried_into_a_head() {
    for (x, speed) in [(0.0, 0.5), (0.1, 1.0), (-0.3, 1.0)] {
        let level =
            Level::yard(9.0).slab("ledge", [-2.0, 4.0, 0.4], [2.0, 5.0, 2.0]).with("velocity", json!([0, -speed, 0]));
        let level = level.player("position", json!([0, 3, 0])).player("team", "enemy").set("seconds", 2.4 / speed);
        let level = level.enemy("wrath", [x, 0.0, 0.0]).its("settings", json!({"Character": {"time_scale": 0}}));
        let traffic = traffic(&level.at(0.0, "move", json!([0, 1])).at(0.25, "move", json!([0, 0])));
        assert!(
            most_at_once(&traffic, "hang") == 1 && traffic.deepest_overlap < 0.08,
            "{x}: {} m",
            traffic.deepest_overlap
        );
    }
}
