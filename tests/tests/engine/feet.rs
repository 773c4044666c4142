//! Planted feet, and the steps between them.

use proptest::prelude::*;
use serde_json::json;
use std::path::Path;
use traceur::{Event, Foot};
use traceur_tests::{
    Level, Run,
    looks::{FEET, assert_feet_hold, assert_nothing_pops, changes_of_pace, crossings, on_ground, stances, stances_of},
    outside_characters,
    rigs::{Dummy, MIXAMO, UNREAL},
    seeded,
};

fn assert_looks_right(level: &Level) {
    let run = level.run();
    assert_feet_hold(level, &run);
    assert_nothing_pops(level, &run);
}

#[test]
fn a_head_stays_out_of_a_wall_that_it_runs_at() {
    for gap in [0.35, 0.5, 0.8, 1.2, 2.0, 3.0, 3.4, 5.0] {
        let level = Level::flat().wall(gap, [5.0, 1.0]).at(0.2, "move", json!([0, 1]));
        let nearest = level.run().states.iter().map(|state| gap - state.joints["head"].z).fold(f32::MAX, f32::min);
        assert!(nearest > 0.1, "it comes within {nearest} m from {gap} m");
    }
}

#[test]
fn feet_hold_through_every_change_of_pace() {
    for degrees in [0.0, 90.0, 180.0, -45.0] {
        changes_of_pace(&Level::flat(), degrees, 0.5).iter().for_each(assert_looks_right);
    }
}

proptest! {
    #![proptest_config(seeded(12))]
    #[test]
    fn feet_hold_in_any_direction_and_at_any_point_of_the_stride(degrees in -180.0..180.0f32, late in 0.0..0.6f64) {
        changes_of_pace(&Level::flat(), degrees, late).iter().for_each(assert_looks_right);
    }
}

fn assert_wears_well(model: &Path) {
    let level = Level::flat().player("model", model.to_str());
    for (degrees, late) in [(90.0, 0.5), (-141.0, 0.17)] {
        changes_of_pace(&level, degrees, late).iter().for_each(assert_looks_right);
    }
    crossings(&level, 0.6).iter().for_each(|level| assert_nothing_pops(level, &level.run()));
}

#[test]
fn imported_characters_of_any_build_keep_the_bounds() {
    let folder = tempfile::tempdir().unwrap();
    for dummy in [Dummy { legs: 1.15, ..Dummy::of(UNREAL) }, Dummy { legs: 0.7, ..Dummy::of(MIXAMO) }] {
        let file = folder.path().join("dummy.gltf");
        dummy.write(&file);
        assert_wears_well(&file);
    }
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn other_peoples_characters_keep_the_bounds() {
    for model in outside_characters() {
        assert_wears_well(&model);
    }
}

#[test]
fn feet_hold_on_stairs_and_slopes_and_stay_out_of_them() {
    let stairs = (0..10u8)
        .map(f32::from)
        .fold(Level::flat(), |level, step| level.wall(1.5 + 0.3 * step, [0.17 * (step + 1.0), 12.0 - 0.3 * step]));
    let slope =
        Level::flat().push("boxes", json!({"name": "ramp", "center": [0, 0, 2], "size": [9, 0.1, 30], "pitch": -20}));
    for (ground, speed) in [&stairs, &slope].into_iter().flat_map(|ground| [(ground, 0.3), (ground, 1.0)]) {
        let (level, way) = (ground.clone(), 1.0 / speed);
        let level = level.at(0.3, "move", json!([0, speed])).at(0.3 + way, "move", json!([0, -speed]));
        let level = level.at(0.3 + 1.6 * way, "move", json!([0, 0])).set("seconds", 1.5 + 1.6 * way);
        let run = level.run();
        assert_feet_hold(&level, &run);
        assert!(run.states.iter().any(|state| state.position.y > 0.8));
        for (state, joint) in
            run.states.iter().flat_map(|state| FEET.as_flattened().iter().map(move |joint| (state, joint)))
        {
            let (height, _) = on_ground(&level, state.time, state.joints[joint]);
            assert!(height > -0.02, "{joint} is {height} m in at {} s and {speed}", state.time);
        }
    }
}

#[test]
fn feet_go_with_a_moving_floor() {
    for velocity in [[2.0, 0.0, -1.0], [0.0, 1.5, 0.0], [1.0, -1.0, 0.0]] {
        let raft =
            Level::empty().slab("raft", [-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).with("velocity", json!(velocity));
        changes_of_pace(&raft, 60.0, 0.2)[..4].iter().for_each(|level| assert_feet_hold(level, &level.run()));
        let standing = raft.run();
        assert_eq!(standing.count(|event| matches!(event, Event::Footstep(_))), 0);
    }
}

#[test]
fn an_enemys_feet_hold_as_it_patrols_and_gives_chase() {
    let patrol = Level::yard(8.0).walker([0.0; 3], [3.0, 0.0, 3.0]).its("patrol", json!([[3, 0, 3], [-2, 0, 1]]));
    let chase = Level::yard(8.0).enemy("jumper", [0.0, 0.0, 5.0]).its("yaw", 180).at(2.0, "move", json!([0.5, 0]));
    for level in [patrol, chase] {
        let level = level.set("seconds", 8);
        let (run, standing) = (level.run_enemy(), Level::flat().run());
        for joints in FEET {
            let stances = stances_of(&level, standing.last(), &run, joints);
            assert!(stances.len() > 4 && stances.iter().all(|stance| stance.slide <= 0.03), "{stances:?}");
        }
    }
}

fn footsteps(run: &Run) -> Vec<(f64, Foot)> {
    let feet = run.events.iter().filter_map(|(time, event)| match event {
        Event::Footstep(foot) => Some((*time, *foot)),
        _ => None,
    });
    feet.collect()
}

#[test]
fn each_stance_begins_with_one_footstep() {
    for speed in [0.28, 0.64, 1.0] {
        let level = Level::flat().at(0.3, "move", json!([0, speed])).at(3.0, "move", json!([0, 0])).set("seconds", 4);
        let run = level.run();
        for (joints, foot) in FEET.into_iter().zip([Foot::Left, Foot::Right]) {
            let heard = Vec::from_iter(footsteps(&run).into_iter().filter(|step| step.1 == foot));
            let seen = &stances(&level, &run, joints)[1..];
            let agree = heard.iter().zip(seen).all(|(heard, seen)| (heard.0 - seen.begins).abs() < 0.07);
            assert!(heard.len() >= 3 && heard.len() == seen.len() && agree, "{heard:?} and {seen:?} at {speed}");
        }
    }
}

#[test]
fn a_turn_on_the_spot_is_made_with_both_feet() {
    let run = Level::flat().at(0.1, "aim", true).at(0.5, "look", json!([90, 0])).at(2.5, "look", json!([0, 0])).run();
    let (steps, joints) = (footsteps(&run), &run.last().joints);
    assert!([Foot::Left, Foot::Right].iter().all(|foot| steps.iter().filter(|step| step.1 == *foot).count() >= 2));
    assert!(FEET.iter().all(|[ankle, toe]| joints[toe].z < joints[ankle].z - 0.08), "{joints:?}");
}
