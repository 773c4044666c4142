//! Changes of clip, and vaults that carry a run through.

use proptest::prelude::*;
use serde_json::json;
use traceur::{ActionDetails, Event, Foot, Mode, Outcome};
use traceur_tests::vault_outcome;
use traceur_tests::{
    FENCE, Level, Run,
    looks::{assert_nothing_pops, crossings},
    seeded,
};

fn assert_crosses_smoothly(more: f32) {
    for level in crossings(&Level::flat(), more) {
        let run = level.run();
        assert_eq!(run.outcomes(), [Outcome::Completed], "{}", level.0);
        assert_nothing_pops(&level, &run);
    }
}

fn running_at(gap: f32, size: [f32; 2]) -> Level {
    Level::flat().wall(gap, size).player("auto_vault", true).at(0.0, "move", json!([0, 1]))
}

fn vault_times(run: &Run) -> [f64; 2] {
    [
        run.time_of(|event| matches!(event, Event::ActionStarted(_, ActionDetails::Vault { .. }))),
        run.time_of(|event| vault_outcome(event).is_some()),
    ]
}

fn assert_flows(gap: f32, size: [f32; 2]) {
    let run = running_at(gap, size).run();
    let [start, end] = vault_times(&run);
    assert!((0.7..=1.2).contains(&(end - start)), "{size:?} takes {} s", end - start);
    for ticks in run.states.windows(3).filter(|ticks| (start - 0.1..end + 0.3).contains(&ticks[1].time)) {
        let [before, after] = [0, 1].map(|tick| 60.0 * (ticks[tick + 1].position - ticks[tick].position).xz().norm());
        assert!(
            (after - before).abs() <= 0.6 && after > 2.0,
            "{before} to {after} at {} s over {size:?}",
            ticks[1].time
        );
    }
}

#[test]
fn nothing_pops_in_a_vault_or_a_mantle() {
    [0.0, 0.5, 1.0].into_iter().for_each(assert_crosses_smoothly);
}

#[test]
fn a_run_flows_through_any_vault() {
    for size in [FENCE, [0.5, 0.3], [0.75, 0.6], [1.3, 0.1], [1.0, 1.2], [0.6, 1.0]] {
        assert_flows(5.0, size);
    }
}

proptest! {
    #![proptest_config(seeded(12))]
    #[test]
    fn vaults_of_any_size_are_smooth(more in 0.0..1.0f32, gap in 4.0..6.0f32, height in 0.55..1.28f32, depth in 0.1..1.15f32) {
        assert_crosses_smoothly(more);
        assert_flows(gap, [height, depth]);
    }
}

#[test]
fn a_vault_takes_off_from_the_foot_that_the_stride_offers() {
    let mut taken = Vec::new();
    for gap in (0..10u8).map(|step| 5.0 + 0.33 * f32::from(step)) {
        let run = running_at(gap, FENCE).run();
        let leaves = run.states.iter().find(|state| state.mode == Mode::Flying).unwrap();
        let foot = if leaves.joints["left_toe"].y < leaves.joints["right_toe"].y { Foot::Left } else { Foot::Right };
        let steps =
            run.events.iter().filter(|(time, event)| *time < leaves.time && matches!(event, Event::Footstep(_)));
        let last = Vec::from_iter(steps.rev().take(2).map(|(_, event)| event.clone()));
        assert!(last[0] == Event::Footstep(foot) && last[1] != last[0], "{foot:?} after {last:?} at {gap}");
        taken.push(foot);
    }
    assert!(taken.contains(&Foot::Left) && taken.contains(&Foot::Right));
}

#[test]
fn a_hit_a_jump_or_a_death_may_cut_in_on_any_tick() {
    for time in (0..12).map(|step| 0.3 + 0.11 * f64::from(step)) {
        let level = running_at(4.0, FENCE);
        let hurt = |amount| level.clone().at(time, "damage", json!({"actor": "player", "amount": amount}));
        for level in [hurt(10), hurt(100), level.clone().at(time, "press", "jump")] {
            let run = level.run();
            // The body's own velocity may change at once, so the joints are measured from it.
            for (ticks, joint) in
                run.states[6..].windows(3).flat_map(|ticks| ["head", "left_hand"].map(|joint| (ticks, joint)))
            {
                let jolt = |of: &dyn Fn(usize) -> traceur::math::Vec3| 60.0 * (of(2) - 2.0 * of(1) + of(0)).norm();
                let [seen, own] = [
                    jolt(&|tick| ticks[tick].joints[joint]),
                    jolt(&|tick| ticks[tick].joints[joint] - ticks[tick].position),
                ];
                let limit = if joint == "head" { 4.0 } else { 8.0 };
                assert!(seen.min(own) <= limit, "{joint} jolts by {seen} m/s at {} s in {}", ticks[1].time, level.0);
            }
        }
    }
}

#[test]
fn it_leans_into_a_start_and_a_turn_and_gives_as_it_lands() {
    let level = Level::flat().at(0.5, "move", json!([0, 1])).at(2.0, "move", json!([1, 0]));
    let run = level.run();
    let lean = |time: f64| run.at(time).joints["head"] - run.at(time).joints["hips"];
    assert!(lean(0.72).z > lean(1.9).z + 0.03, "{} and {}", lean(0.72), lean(1.9));
    assert!(lean(2.15).x > 0.08, "{}", lean(2.15));
    let lowest = |height: f32| {
        let run = Level::flat().player("position", json!([0, height, 0])).run();
        run.states.iter().map(|state| state.joints["hips"].y).fold(f32::MAX, f32::min)
    };
    assert!(lowest(3.0) < lowest(0.5) - 0.1 && lowest(0.5) < lowest(0.0) - 0.05);
}
