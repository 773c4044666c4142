//! Every move, wherever it must work.

use fyrox::core::rand::{Rng, SeedableRng, rngs::StdRng};
use proptest::prelude::*;
use serde_json::json;
use std::collections::BTreeSet;
use traceur::{Event, Mode, Outcome, math::Vec3};
use traceur_tests::{
    Level, Run,
    looks::assert_nothing_pops,
    moves::{adrift, assert_stays_clear, every_move},
    outside_characters, seeded, trace_of,
};

fn assert_all_are_done(level: &Level, more: f32) {
    for showing in every_move(level, more) {
        let run = showing.level.run();
        showing.assert_done(&run);
        assert_stays_clear(&showing.level, &run);
        if level.0["hz"].is_null() {
            assert_nothing_pops(&showing.level, &run);
        }
    }
}

#[test]
fn each_is_done_at_its_limits_and_between_them_without_a_pop() {
    [0.0, 0.5, 1.0].into_iter().for_each(|more| assert_all_are_done(&Level::athletic(), more));
}

#[test]
fn each_is_done_at_any_tick_rate() {
    [20, 144].into_iter().for_each(|rate| assert_all_are_done(&Level::athletic().set("hz", rate), 0.4));
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn each_is_done_by_other_peoples_characters() {
    for model in outside_characters() {
        assert_all_are_done(&Level::athletic().player("model", model.to_str()), 0.6);
    }
}

#[test]
fn each_is_done_in_first_person_with_the_eye_out_of_the_level() {
    for mut showing in every_move(&Level::athletic().player("view", "first"), 0.5) {
        showing.level = showing.level.clone().set("seconds", 4.2);
        let mut simulation = showing.level.start();
        let run = Run::of(&mut simulation, |simulation| {
            let graph = simulation.graph();
            let eye =
                fyrox::graph::SceneGraph::linear_iter(graph).find(|node| node.is_camera()).unwrap().global_position();
            for block in showing.level.0["boxes"].as_array().unwrap().iter().filter(|_| simulation.time > 0.1) {
                let distance = traceur_tests::distance_to(block, eye);
                assert!(
                    distance > 0.04,
                    "{}: the eye is {distance} m from {block} at {} s",
                    showing.name,
                    simulation.time
                );
            }
        });
        showing.assert_done(&run);
    }
}

#[test]
fn each_is_done_on_a_mesh_of_triangles() {
    let folder = tempfile::tempdir().unwrap();
    for (index, showing) in every_move(&Level::athletic(), 0.5).into_iter().enumerate() {
        let mut boxes = showing.level.clone();
        let ladder = boxes.0["boxes"].as_array_mut().unwrap().pop_if(|block| block["kind"] == "ladder");
        let mesh = boxes.as_triangles(&folder.path().join(format!("{index}.gltf")));
        let run = ladder.into_iter().fold(mesh, |mesh, ladder| mesh.push("boxes", ladder)).run();
        showing.assert_done(&run);
        assert_stays_clear(&showing.level, &run);
    }
}

#[test]
fn each_is_done_on_things_that_move() {
    let velocity = [0.9, 0.25, -0.6];
    for showing in every_move(&Level::athletic(), 0.5) {
        let level = adrift(&showing.level, velocity);
        let mut run = level.run();
        assert_stays_clear(&level, &run);
        run.states.iter_mut().for_each(|state| state.position -= Vec3::from(velocity) * state.time as f32);
        showing.assert_done(&run);
    }
}

#[test]
fn a_scenario_of_version_1_has_none_of_them() {
    for showing in every_move(&Level::athletic(), 0.5) {
        let is_released = |input: &serde_json::Value| input["crouch"].is_null() && input["press"] != "dodge";
        let mut level = showing.level.set("version", 1);
        level.0["inputs"].as_array_mut().unwrap().retain(is_released);
        level.0["boxes"].as_array_mut().unwrap().retain(|block| block["kind"].is_null());
        assert!(level.run().actions().iter().all(|action| *action == "jump"), "{}", showing.name);
    }
}

/// Each move, with the start of every tick in which it has the body.
fn each_tick(test: impl Fn(&Level, f64, &str) + Sync) {
    for showing in every_move(&Level::athletic().set("hz", 30), 0.3) {
        let run = showing.level.run();
        let is_in_it =
            |state: &&traceur_tests::State| showing.action.map_or(state.height < 1.8, |own| state.action == Some(own));
        let times = Vec::from_iter(run.states.iter().filter(is_in_it).map(|state| state.time));
        assert!(times.len() > 15, "{}", showing.name);
        times.into_iter().for_each(|time| test(&showing.level.clone().set("seconds", time + 1.6), time, showing.name));
    }
}

/// Holds that all that began has ended, and that nothing has hold of the body.
#[track_caller]
fn assert_ends_cleanly(run: &Run, time: f64, name: &str) {
    let is_cut =
        |(at, event): &(f64, Event)| (time..time + 0.1).contains(at) && matches!(event, Event::ActionEnded(..));
    let was_acting = run.at(time).action.is_some();
    assert!(!was_acting || run.events.iter().any(is_cut), "{name} goes on from {time} s");
    let ends = run.count(|event| matches!(event, Event::ActionEnded(..)));
    assert_eq!(run.actions().len(), ends + usize::from(run.last().action.is_some()), "{name} cut at {time} s");
    if run.last().action.is_none() {
        run.assert_spans_closed();
        assert!(matches!(run.last().mode, Mode::Walking | Mode::Falling), "{name} cut at {time} s");
    }
}

#[track_caller]
fn assert_ends_free(level: &Level, run: &Run, time: f64, name: &str) {
    let end = run.last();
    for block in level.0["boxes"].as_array().unwrap().iter().filter(|_| end.mode != Mode::Flying) {
        let distance = traceur_tests::distance_to(block, end.position + Vec3::y() * 0.5);
        assert!(distance > 0.25, "{name} cut at {time} s ends {distance} m from {block}");
    }
}

#[test]
fn each_ends_cleanly_when_it_is_killed_on_any_tick() {
    each_tick(|level, time, name| {
        let run = level.clone().at(time, "damage", json!({"actor": "player", "amount": 100})).run();
        if run.last().health == 0 {
            assert_ends_cleanly(&run, time, name);
            assert_ends_free(level, &run, time, name);
        } else {
            assert_eq!(run.at(time).action, Some("roll"), "only a roll evades, and {name} did at {time} s");
        }
    });
}

#[test]
fn each_ends_cleanly_when_it_is_knocked_away_on_any_tick() {
    each_tick(|level, time, name| {
        let run = level.clone().at(time, "push", json!({"actor": "player", "velocity": [3, 1, -1]})).run();
        assert_ends_cleanly(&run, time, name);
        assert_ends_free(level, &run, time, name);
    });
}

#[test]
fn each_ends_cleanly_when_it_is_teleported_on_any_tick() {
    each_tick(|level, time, name| {
        let run = level.clone().at(time, "teleport", json!([20, 0, -20])).set("seconds", time + 0.2).run();
        assert_ends_cleanly(&run, time, name);
        assert!((run.at(time + 0.03).position - Vec3::new(20.0, 0.0, -20.0)).norm() < 0.3, "{name} cut at {time} s");
    });
}

#[test]
fn none_holds_on_to_what_is_taken_away_on_any_tick() {
    each_tick(|level, time, name| {
        let mut without = level.clone();
        let taken = without.0["boxes"].as_array_mut().unwrap().pop().unwrap();
        let run = level.clone().at(time, "remove", taken["name"].clone()).run();
        // One whose ladder is gone may go on to catch the ledge that it led to.
        let mut holding = run.states.iter().filter(|state| state.time > time + 0.1 && state.mode == Mode::Climbing);
        assert!(holding.all(|state| taken["kind"] == "ladder" && state.action == Some("hang")), "{name} at {time} s");
        assert_ends_free(&without, &run, time, name);
        let is_another = |own| own == "roll" || own == "mantle" || own == "hang" && taken["kind"] == "ladder";
        assert!(run.last().action.is_none_or(is_another), "{name} cut at {time} s");
    });
}

#[test]
fn each_goes_on_to_the_same_bytes_when_it_is_saved_and_loaded_on_every_tick() {
    for showing in every_move(&Level::athletic().set("hz", 20), 0.3) {
        let plain = trace_of(&mut showing.level.start(), 3.5, |_| {});
        let reloaded = trace_of(&mut showing.level.start(), 3.5, |simulation| {
            let status = traceur_tests::status(simulation, "player");
            if status.action.is_some() || status.height < 1.8 {
                simulation.reload().unwrap();
            }
        });
        let difference = plain.lines().zip(reloaded.lines()).find(|(plain, reloaded)| plain != reloaded);
        assert_eq!(difference, None, "{}", showing.name);
    }
}

/// Four obstacles of any kind in a row, and twelve seconds of any keys.
fn gauntlet(seed: u64) -> Level {
    let random = &mut StdRng::seed_from_u64(seed);
    let (mut level, mut near) = (Level::athletic().set("seconds", 12).walks(0.1, [0.0, 1.0]), 2.0);
    for _ in 0..4 {
        let (high, depth, half) = (
            random.gen_range(1.0..3.3),
            random.gen_range(0.05f32..1.7).powi(2) + 0.03,
            [0.6, 1.5, 4.5][random.gen_range(0..3)],
        );
        let block = |level: Level, [low, high]: [f32; 2], [near, far]: [f32; 2]| {
            level.slab("block", [-half, low, near], [half, high, far])
        };
        let (ends, yaw) = ([near, near + depth], random.gen_range(-35.0..35.0f32) * f32::from(random.gen_bool(0.4)));
        level = match random.gen_range(0..6) {
            0 | 1 => block(level, [0.0, high], ends).with("yaw", yaw),
            2 => block(level, [high - 0.15, high + random.gen_range(0.0..1.0)], ends).with("yaw", yaw),
            3 => block(level, [-0.5, high], ends)
                .with("roll", random.gen_range(-25..25))
                .with("pitch", random.gen_range(-15..15)),
            4 => block(
                block(level, [0.0, high - 0.5], [near - 1.0, ends[1]]),
                [0.0, high + 0.4],
                [ends[1] - 0.25, ends[1]],
            ),
            _ => block(level, [0.0, high + 1.5], ends)
                .slab("ladder", [-0.3, 0.0, near - 0.1], [0.3, high + 1.5, near])
                .with("kind", "ladder"),
        };
        near += depth + random.gen_range(1.1..4.0);
    }
    let mut time = 0.2;
    while time < 11.0 {
        time += random.gen_range(0.05..0.5);
        let heading = [0.0, 0.0, 0.0, 0.3, 1.57, -1.57, 3.0f32][random.gen_range(0..7)];
        level = match random.gen_range(0..20) {
            0..7 => level.walks(time, [heading.sin(), heading.cos()]),
            7..14 => level.at(time, "press", ["jump", "jump", "vault"][random.gen_range(0..3)]),
            14..16 => level.at(time, "press", "dodge"),
            _ => level.at(time, "crouch", random.gen_bool(0.4)),
        };
    }
    level.player("auto_vault", random.gen_bool(0.4))
}

#[test]
fn no_accepted_move_enters_geometry() {
    let completed = std::sync::Mutex::new(BTreeSet::new());
    proptest!(seeded(60), |(seed: u64)| {
        let level = gauntlet(seed);
        let run = level.run();
        assert_stays_clear(&level, &run);
        let names = run.events.iter().filter_map(|(_, event)| if let Event::ActionEnded(name, Outcome::Completed) = event { Some(*name) } else { None });
        completed.lock().unwrap().extend(names);
    });
    let all = ["climb_over", "hang", "jump", "ladder", "mantle", "roll", "slide", "vault", "vault_down"];
    assert_eq!(completed.into_inner().unwrap(), BTreeSet::from(all));
}
