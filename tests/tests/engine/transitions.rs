//! Starts, stops, pivots, the swing of a catch, and the rhythm of a group.

use serde_json::json;
use std::collections::BTreeSet;
use traceur::Questions;
use traceur_tests::{
    Level, Run, State,
    looks::{assert_feet_hold, assert_nothing_pops},
    node, play,
};

/// It runs from half a second on, and after one more second asks for another pace along Z.
fn running_then(pace: f32) -> Level {
    Level::flat().walks(0.5, [0.0, 1.0]).walks(1.5, [0.0, pace]).set("seconds", 3)
}

fn most(run: &Run, [from, to]: [f64; 2], measure: impl Fn(&State) -> f32) -> f32 {
    run.states.iter().filter(|state| (from..to).contains(&state.time)).map(measure).fold(f32::MIN, f32::max)
}

/// How far a foot that is on the ground is ahead of the hips.
fn brace(state: &State) -> f32 {
    let feet = ["left_foot", "right_foot"].map(|foot| state.joints[foot]);
    feet.iter().filter(|foot| foot.y < 0.13).map(|foot| foot.z - state.joints["hips"].z).fold(0.0, f32::max)
}

#[test]
fn a_start_leans_and_a_stop_or_a_pivot_brakes_on_a_planted_foot_and_the_controls_are_no_slower() {
    let without = json!({"Animator": {"clips": {"start": "", "stop": "", "pivot": ""}}});
    for pace in [0.0, -1.0] {
        let [run, plain] =
            [running_then(pace), running_then(pace).player("settings", without.clone())].map(|level| level.run());
        assert!(run.states.iter().zip(&plain.states).all(|(one, other)| one.position == other.position));
        let lean = most(&run, [0.5, 0.9], |state| state.joints["head"].z - state.joints["hips"].z);
        assert!(lean > 0.33, "its head is {lean} m ahead of its hips");
        let [sunk, plainly] = [&run, &plain]
            .map(|run| most(run, [1.5, 1.9], |state| run.at(0.4).joints["hips"].y - state.joints["hips"].y));
        assert!(sunk > 0.2 && sunk > plainly + 0.05, "its hips sink by {sunk} m, and by {plainly} m with no clip");
        assert!(most(&run, [1.6, 1.9], brace) > 0.35);
    }
}

#[test]
fn a_stop_is_matched_to_the_distance_that_is_left_however_hard_the_motor_brakes() {
    for acceleration in [10.0, 14.0, 22.0, 30.0] {
        let level = running_then(0.0).player("settings", json!({"Motor": {"acceleration": acceleration}}));
        let run = level.run();
        let height = |state: &&State| state.joints["hips"].y;
        let lowest =
            run.states.iter().filter(|state| state.time > 1.5).min_by(|a, b| height(a).total_cmp(&height(b))).unwrap();
        let left = run.last().position.z - lowest.position.z;
        assert!(
            left < 0.1 && brace(lowest) > 0.25,
            "at {acceleration} it is lowest {left} m short, braced by {}",
            brace(lowest)
        );
        assert_feet_hold(&level, &run);
        assert_nothing_pops(&level, &run);
    }
}

#[test]
fn one_who_catches_a_beam_swings_from_its_hands_and_comes_to_rest() {
    let level = Level::athletic().across("beam", [2.9, 3.05], [3.0, 9.0]).walks(0.1, [0.0, 1.0]);
    let level = level.at(0.45, "press", "jump").walks(0.9, [0.0, 0.0]).set("seconds", 4);
    let run = level.run();
    assert_eq!(run.actions(), ["jump", "hang"]);
    let out = |state: &State| state.joints["left_foot"].z - run.last().joints["left_foot"].z;
    let [under, back] = [1.0, -1.0].map(|way| most(&run, [1.0, 2.4], |state| way * out(state)));
    assert!(under > 0.25 && back > 0.08, "its feet swing by {under} and {back} m");
    assert!(most(&run, [3.4, 4.0], |state| out(state).abs()) < 0.04);
    assert!(most(&run, [1.2, 4.0], |state| (state.joints["left_hand"] - run.last().joints["left_hand"]).norm()) < 0.05);
    assert_nothing_pops(&level, &run);
}

#[test]
fn no_two_of_a_group_that_sets_out_together_stay_in_step() {
    let add = |level: Level, index: u8| {
        let across = 3.0 * f32::from(index) - 12.0;
        level.walker([across, 0.0, 3.0], [across, 0.0, 28.0]).its("name", format!("walker {index}"))
    };
    let simulation = &mut (0..8).fold(Level::yard(30.0), add).set("seconds", 9).start();
    play(simulation, 6.0);
    let mut steps = [(); 8].map(|_| Vec::new());
    for _ in 0..6 {
        play(simulation, 0.2);
        for (index, steps) in steps.iter_mut().enumerate() {
            let (rig, posed) = Questions::of(simulation.graph())
                .unwrap()
                .skeleton(node(simulation, &format!("walker {index}")))
                .unwrap();
            steps.push((20.0 * (posed.tip(rig.legs[0]) - posed.tip(rig.legs[1])).z).round() as i32);
        }
    }
    assert_eq!(BTreeSet::from_iter(&steps).len(), 8, "{steps:?}");
}
