use proptest::prelude::*;
use serde_json::json;
use traceur::{Event, Mode, Outcome, Stance, math::Vec3};
use traceur_tests::{FENCE, Level, Run, asset, demo_project, distance_to, probe_from, seeded};

#[test]
fn each_target_is_met_at_the_end_of_its_window() {
    for (gap, size, yaw) in [
        (0.32, [1.28, 0.02], 0),
        (1.45, [1.28, 1.15], 0),
        (0.9, [0.52, 1.15], 0),
        (0.7, FENCE, 40),
        (0.5, [0.8, 0.6], -30),
    ] {
        let level = Level::flat()
            .wall(gap, size)
            .player("yaw", yaw)
            .set("hz", 1000)
            .set("seconds", 1.6)
            .at(0.0, "press", "vault");
        let (plan, run) = (level.probe().plan.unwrap(), level.run());
        for (window, target) in [plan.targets.start, plan.targets.over, plan.targets.land].into_iter().enumerate() {
            let root = run.at(plan.seconds_to(plan.windows()[window].end).into()).position;
            let miss = (plan.warp_point(window, root) - target).norm();
            assert!(miss < 0.02, "window {window} over {size:?} misses by {miss}");
        }
        assert!((plan.targets.start.z - gap).abs() < 0.02 && (plan.targets.over.z - gap - size[1]).abs() < 0.02);
    }
}

#[test]
fn the_whole_envelope_is_accepted_from_any_distance_at_any_speed() {
    for (height, depth) in
        [0.5, 0.74, 0.76, 1.0, 1.3].into_iter().flat_map(|height| [0.02, 0.4, 0.77, 1.2].map(|depth| (height, depth)))
    {
        let simulation = Level::flat().wall(2.0, [height, depth]).start();
        for (gap, yaw) in [0.31, 0.45, 0.7, 0.95, 1.5]
            .into_iter()
            .flat_map(|gap| [0f32, -25.0, 49.0].map(|yaw| (gap, yaw.to_radians())))
        {
            for speed in [0.0, 5.0].into_iter().filter(|_| gap / yaw.cos() <= 1.5 && depth / yaw.cos() <= 1.2) {
                let record = probe_from(&simulation, Stance { feet: Vec3::z() * (2.0 - gap), yaw, speed }).record;
                assert!(
                    record.verdict.is_ok(),
                    "{height} by {depth} from {gap} at {yaw} and {speed}: {}",
                    record.sentence()
                );
            }
        }
    }
}

#[test]
fn both_hands_rest_still_on_the_top() {
    for (gap, size) in [(0.4, [1.25, 0.3]), (1.3, [0.85, 0.8]), (1.0, FENCE)] {
        let level = Level::flat().wall(gap, size).set("hz", 120).at(0.2, "press", "vault");
        let run = level.run();
        for hand in ["left_hand", "right_hand"] {
            let palms: Vec<_> = run.states.iter().map(|state| state.joints[hand]).collect();
            let resting = |pair: &&[Vec3]| {
                (pair[0] - pair[1]).norm() < 0.002
                    && distance_to(&level.0["boxes"][1], pair[0]) < 0.03
                    && pair[0].y > size[0]
            };
            assert!(palms.windows(2).filter(resting).count() >= 5, "the {hand} does not rest on {size:?}");
        }
    }
}

#[test]
fn the_outcome_is_the_same_at_any_tick_rate_and_across_a_hitch() {
    let level = Level::flat().wall(4.0, FENCE).player("auto_vault", true).at(0.0, "move", json!([0, 1])).at(
        2.0,
        "move",
        json!([0, 0]),
    );
    let reference = level.run().last().position;
    for variant in [level.clone().set("hz", 10), level.clone().set("hz", 240), level.at(0.75, "hitch", 0.25)] {
        let run = variant.run();
        assert_eq!(run.outcomes(), [Outcome::Completed]);
        assert!((run.last().position - reference).norm() < 0.15, "{} against {reference}", run.last().position);
    }
}

#[test]
fn an_early_press_of_the_jump_key_waits_for_the_wall() {
    // At 0.8 s the player is 3.43 m along, which is out of reach by 0.37 m.
    let run = Level::flat().wall(5.3, FENCE).at(0.0, "move", json!([0, 1])).at(0.8, "press", "jump").run();
    assert_eq!(
        (run.outcomes(), run.count(|event| matches!(event, Event::ActionStarted("jump", _)))),
        (vec![Outcome::Completed], 0)
    );
}

#[test]
fn the_jump_key_jumps_when_a_vault_is_refused() {
    let run = Level::flat().wall(0.8, [5.0, 0.3]).at(0.2, "press", "jump").run();
    assert_eq!(
        (run.refusals(), run.count(|event| matches!(event, Event::ActionEnded("jump", _)))),
        (vec!["too_high"], 1)
    );
}

#[test]
fn a_fence_is_vaulted_over_its_top_rail() {
    let level = Level::flat().slab("low", [-3.0, 0.45, 0.8], [3.0, 0.5, 0.85]).slab(
        "high",
        [-3.0, 1.05, 0.8],
        [3.0, 1.1, 0.85],
    );
    assert!((level.probe().plan.unwrap().targets.start.y - 1.1).abs() < 0.01);
}

#[test]
fn a_dip_in_the_top_is_not_the_far_edge() {
    let level = Level::flat().wall(0.8, [1.0, 0.1]).wall(0.9, [0.85, 0.7]).wall(1.6, [1.0, 0.1]);
    assert!((level.probe().plan.unwrap().targets.over.z - 1.7).abs() < 0.02);
}

#[test]
fn a_vault_works_five_kilometres_from_the_origin() {
    let level = Level::empty().slab("floor", [4990.0, -1.0, 4990.0], [5010.0, 0.0, 5010.0]).slab(
        "wall",
        [4996.0, 0.0, 5003.0],
        [5004.0, 1.0, 5003.3],
    );
    let run = level
        .player("position", json!([5000, 0, 5000]))
        .player("auto_vault", true)
        .at(0.0, "move", json!([0, 1]))
        .set("seconds", 1.8)
        .run();
    assert_eq!((run.outcomes(), run.last().mode), (vec![Outcome::Completed], Mode::Walking));
}

#[test]
fn the_course_has_a_chain_and_an_example_of_each_refusal() {
    let project = demo_project();
    let course = Level::empty().set("scene", project.path().join("data/scenes/course.rgs").to_str());
    let simulation = course.start();
    for (x, z, expected) in [
        (5.5, 6.0, None),
        (11.0, 6.0, None),
        (16.5, 5.6, None),
        (5.5, 13.6, None),
        (11.0, 14.0, None),
        (16.5, 14.0, None),
        (5.5, 22.0, None),
        (12.0, 21.4, Some("no_obstacle")),
        (15.0, 20.4, Some("no_obstacle")),
        (-5.5, 6.0, Some("too_low")),
        (-11.0, 6.0, Some("too_high")),
        (-16.5, 6.0, Some("too_deep")),
        (-5.5, 14.2, Some("bad_angle")),
        (-11.0, 14.0, Some("steep_top")),
        (-16.5, 14.0, Some("forbidden")),
        (-5.5, 21.8, Some("no_headroom")),
        (-11.0, 22.0, Some("path_blocked")),
        (-16.5, 22.0, Some("landing_blocked")),
        (-5.5, 27.5, Some("landing_height")),
        (-11.0, 30.0, Some("no_landing")),
    ] {
        let record = probe_from(&simulation, Stance { feet: Vec3::new(x, 0.0, z), yaw: 0.0, speed: 5.0 }).record;
        assert_eq!(
            record.verdict.as_ref().err().map(|refusal| refusal.reason()),
            expected,
            "at {x}, {z}: {}",
            record.sentence()
        );
    }
    let chain = course.player("auto_vault", true).at(0.0, "move", json!([0, 1])).set("seconds", 6).run();
    assert_eq!(chain.outcomes(), [Outcome::Completed; 4]);
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn other_peoples_props_are_vaulted() {
    for prop in ["barrier.glb", "box_small.glb", "barrel_small.glb"] {
        let model = json!({"path": asset(&format!("props/kaykit-dungeon/{prop}")), "position": [0, 0, 1.3]});
        let run = Level::flat().push("models", model).at(0.2, "press", "vault").run();
        assert_eq!(run.outcomes(), [Outcome::Completed], "{prop}: {:?}", run.events);
    }
}

/// The deepest that a joint in flight, or the trunk at any other time, gets into a box.
fn deepest_entry(level: &Level, run: &Run) -> (f32, String) {
    let parts = run.states.iter().flat_map(|state| match state.mode {
        Mode::Flying => state.joints.iter().map(|(name, point)| (state.time, *name, *point, 0.0)).collect(),
        _ => [0.65, 1.0, 1.5].map(|height| (state.time, "trunk", state.position + Vec3::y() * height, 0.27)).to_vec(),
    });
    let boxes = level.0["boxes"].as_array().unwrap();
    let depths = parts.flat_map(|(time, name, point, radius)| {
        boxes.iter().map(move |block| (radius - distance_to(block, point), time, name, block))
    });
    let (depth, time, name, block) = depths.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    (depth, format!("the {name} is {depth} m into {} at {time} s", block["name"]))
}

#[test]
fn no_accepted_vault_enters_geometry() {
    let junk = ([-1.5f32..1.5, 0.0..2.8, 4.0..7.0], [0.1f32..1.5, 0.1..1.0, 0.05..1.0], -90f32..90.0, -15f32..15.0);
    let attempt =
        (0.5f32..1.3, 0.02f32..1.0, -48f32..48.0, 0.35f32..1.4, any::<bool>(), prop::collection::vec(junk, 0..3));

    let vaults = std::cell::Cell::new(0);
    proptest!(seeded(300), |((height, depth, yaw, gap, running, clutter) in attempt)| {
        let mut level = Level::flat().slab("wall", [-6.0, 0.0, 4.0], [6.0, height, 4.0 + depth]).with("yaw", yaw).set("seconds", 2.4);
        for (center, size, yaw, roll) in clutter {
            level = level.push("boxes", json!({"name": "junk", "center": center, "size": size, "yaw": yaw, "roll": roll}));
        }
        let start = 4.0 - (gap + depth / 2.0) / yaw.to_radians().cos() + depth / 2.0;
        level = level.player("position", json!([0, 0, start - if running { 2.4 } else { 0.0 }])).at(0.6, "press", "vault");
        let level = if running { level.at(0.0, "move", json!([0, 1])) } else { level };
        let mut run = level.run();
        run.states.retain(|state| state.time > 0.6);
        prop_assert!(!run.outcomes().contains(&Outcome::Interrupted), "nothing moved, yet it was interrupted");
        vaults.set(vaults.get() + run.outcomes().len());
        let (depth, what) = deepest_entry(&level, &run);
        prop_assert!(depth < 0.01, "{what}");
    });
    assert!(vaults.get() > 100, "only {} of the attempts were accepted", vaults.get());
}
