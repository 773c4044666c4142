use fyrox::graph::SceneGraph;
use proptest::prelude::*;
use serde_json::json;
use traceur::{Character, NoVault, Outcome, Press, Refusal, Stance, math::Vec3};
use traceur_tests::{FENCE, Level, Run, TALL, probe_from, seeded};

fn refusal(level: Level) -> Refusal {
    level.probe().record.verdict.expect_err("it is refused")
}

#[test]
fn nothing_in_reach_is_no_obstacle() {
    assert_eq!(refusal(Level::flat().wall(1.53, FENCE)).reason(), "no_obstacle");
    assert!(Level::flat().wall(1.48, FENCE).probe().plan.is_some());
}

#[test]
fn stairs_and_ramps_are_no_obstacle() {
    let stairs =
        (0..8).fold(Level::flat(), |level, step| level.wall(0.4 + 0.25 * step as f32, [0.2 * (step + 1) as f32, 5.0]));
    let ramp =
        Level::flat().push("boxes", json!({"name": "ramp", "center": [0, 0, 0.6], "size": [6, 0.1, 9], "pitch": -43}));
    assert_eq!([refusal(stairs).reason(), refusal(ramp).reason()], ["no_obstacle"; 2]);
}

#[test]
fn a_wrong_size_is_told_with_its_measurement_and_limit() {
    for (size, sentence) in [
        ([1.42, 0.3], "wall1 is 1.42 m high; the limit is 1.30 m"),
        ([0.45, 0.3], "wall1 is 0.45 m high; a vault needs at least 0.50 m"),
        ([1.0, 1.27], "wall1 is 1.27 m deep; the limit is 1.20 m"),
        ([1.0, 5.0], "wall1 is more than 1.40 m deep; the limit is 1.20 m"),
        ([9.0, 0.3], "wall1 is more than 2.31 m high; the limit is 1.30 m"),
    ] {
        assert_eq!(refusal(Level::flat().wall(0.8, size)).to_string(), sentence);
    }
}

#[test]
fn a_wall_built_exactly_to_the_limits_passes() {
    for size in [[0.5, 1.2], [1.3, 1.2], [1.3, 0.01]] {
        assert_eq!(Level::flat().wall(0.8, size).probe().record.verdict.err(), None);
    }
}

#[test]
fn a_glancing_approach_is_a_bad_angle() {
    assert!(
        matches!(refusal(Level::flat().wall(0.5, FENCE).player("yaw", 53)), Refusal::BadAngle { angle, .. } if (angle - 53.0).abs() < 0.1)
    );
    assert_eq!(Level::flat().wall(0.5, FENCE).player("yaw", 49).probe().record.verdict.err(), None);
}

#[test]
fn a_top_that_slopes_either_way_is_steep() {
    let across = |roll: f32| {
        Level::flat().push("boxes", json!({"name": "roof", "center": [0, -0.4, 1], "size": [8, 2, 0.4], "roll": roll}))
    };
    assert!(matches!(refusal(across(40.0)), Refusal::SteepTop { slope, .. } if (slope - 40.0).abs() < 1.0));
    assert_eq!(across(20.0).probe().record.verdict.err(), None);
    let along = Level::flat()
        .wall(0.8, [0.6, 0.5])
        .push("boxes", json!({"name": "lid", "center": [0, 0.8, 1.05], "size": [8, 0.04, 0.66], "pitch": -42}));
    assert_eq!(refusal(along).reason(), "steep_top");
}

#[test]
fn the_landing_must_exist_and_be_near_the_feet() {
    let ledge = Level::empty().slab("near", [-9.0, -9.0, -9.0], [9.0, 0.0, 1.1]).wall(0.8, FENCE);
    assert_eq!(refusal(ledge.clone()).reason(), "no_landing");
    let pit = ledge.slab("pit", [-9.0, -9.0, 1.1], [9.0, -0.7, 9.0]);
    assert_eq!(refusal(pit).to_string(), "The landing on pit is 0.70 m below the feet; the limit is 0.50 m");
}

#[test]
fn the_body_must_fit_over_the_top_and_along_the_path() {
    let under =
        |low: [f32; 3], depth: f32| Level::flat().wall(0.8, [1.0, depth]).slab("beam", low, [4.0, 5.0, 0.8 + depth]);
    assert!(matches!(refusal(under([-4.0, 1.35, 1.2], 0.9)), Refusal::NoHeadroom { node } if node.name == "beam"));
    assert!(matches!(refusal(under([-4.0, 1.6, 0.8], 0.3)), Refusal::PathBlocked { node, .. } if node.name == "beam"));
    assert_eq!(under([-4.0, 2.4, 0.8], 0.3).probe().record.verdict.err(), None);
}

#[test]
fn a_wall_close_behind_the_fence_blocks_the_landing() {
    assert!(matches!(refusal(Level::flat().wall(0.8, FENCE).wall(2.0, TALL)), Refusal::LandingBlocked { .. }));
}

#[test]
fn a_no_vault_cap_on_a_plain_wall_forbids_it() {
    let capped = Level::flat().wall(0.8, [1.0, 0.8]).slab("spikes", [-6.0, 1.0, 1.1], [6.0, 1.05, 1.4]);
    assert!(capped.probe().plan.is_some());
    assert_eq!(capped.with("kind", "no_vault").probe().record.verdict.unwrap_err().reason(), "forbidden");
}

#[test]
fn no_vault_on_a_parent_forbids_it() {
    let simulation = Level::flat().wall(0.8, FENCE).start_with(|scene| {
        let root = scene.graph.root();
        scene.graph[root].add_script(NoVault::default());
    });
    let attempt = probe_from(&simulation, Stance { feet: Vec3::zeros(), yaw: 0.0, speed: 0.0 });
    assert_eq!(attempt.record.verdict.unwrap_err().reason(), "forbidden");
}

#[test]
fn game_code_can_veto_a_vault_and_lift_the_veto() {
    let mut simulation = Level::flat().wall(0.8, FENCE).at(0.2, "press", "vault").start();
    simulation.script::<Character>(simulation.player()).unwrap().veto_move("vault", "stamina");
    let run = Run::of(&mut simulation, |simulation| {
        if (0.995..1.005).contains(&simulation.time) {
            let character = simulation.script::<Character>(simulation.player()).unwrap();
            character.lift_veto("stamina");
            character.press(Press::Vault);
        }
    });
    assert_eq!((run.refusals(), run.outcomes()), (vec!["forbidden"], vec![Outcome::Completed]));
}

#[test]
fn the_airborne_and_the_dead_are_busy() {
    let airborne = Level::flat().at(0.1, "press", "jump").at(0.3, "press", "vault");
    let dead = Level::flat()
        .wall(0.8, FENCE)
        .at(0.1, "damage", json!({"actor": "player", "amount": 100}))
        .at(0.3, "press", "vault");
    assert_eq!([airborne.run().refusals(), dead.run().refusals()], [["busy"], ["busy"]]);
}

#[test]
fn a_ceiling_that_hides_the_top_of_a_ledge_is_the_one_blamed() {
    let under = |ledge: f32| {
        let level = Level::flat().wall(0.8, [ledge, 4.0]).slab("ceiling", [-6.0, 1.9, -3.0], [6.0, 2.2, 0.7]);
        refusal(level.player("mantle", true))
    };
    assert_eq!(under(1.6).to_string(), "ceiling leaves no room above the top");
    assert!(matches!(under(4.0), Refusal::TooHigh { node, .. } if node.name == "wall1"));
}

#[test]
fn a_name_stays_on_its_line() {
    let level = Level::flat().slab("two\nlines\u{1b}[2J", [-6.0, 0.0, 0.8], [6.0, 1.42, 1.1]);
    assert_eq!(refusal(level).to_string(), r"two\nlines\u{1b}[2J is 1.42 m high; the limit is 1.30 m");
}

/// Whether a refusal that gives a measure and a limit has the one beyond the other.
fn is_beyond_its_limit(refusal: &Refusal) -> bool {
    match *refusal {
        Refusal::TooLow { height, limit, .. } => height < limit,
        Refusal::LandingHeight { height, limit, .. } => height.abs() > limit,
        Refusal::TooHigh { height: measure, limit, .. }
        | Refusal::TooDeep { depth: measure, limit, .. }
        | Refusal::BadAngle { angle: measure, limit, .. }
        | Refusal::SteepTop { slope: measure, limit, .. }
        | Refusal::SteepLanding { slope: measure, limit, .. } => measure > limit,
        _ => true,
    }
}

/// A length that is as often a round one as not.
fn length(range: std::ops::Range<f32>) -> impl Strategy<Value = f32> {
    (range, any::<bool>()).prop_map(|(length, is_round)| if is_round { (10.0 * length).ceil() / 10.0 } else { length })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_refusal_is_beyond_its_limit_and_names_a_node_that_matters(
        (gap, height, depth) in (length(0.4..1.4), length(0.3..2.8), length(0.05..2.5)),
        roof in prop::option::of((length(1.82..3.0), length(-1.0..2.0), length(0.1..3.0))),
        behind in prop::option::of((length(0.0..1.5), length(0.2..3.0))),
        yaw in prop_oneof![Just(0.0_f32), -60.0..60.0_f32],
        mantle in any::<bool>(),
    ) {
        let mut level = Level::flat().wall(gap, [height, depth]).player("yaw", yaw).player("mantle", mantle);
        if let Some((low, from, length)) = roof {
            level = level.slab("roof", [-6.0, low, from], [6.0, low + 0.3, from + length]);
        }
        if let Some((space, height)) = behind {
            level = level.wall(gap + depth + space, [height, 0.5]);
        }
        let Err(refusal) = level.probe().record.verdict else { return Ok(()) };
        let is_in_reach = gap / yaw.to_radians().cos() < 1.45 && height > 0.4;
        prop_assert!(!is_in_reach || refusal.reason() != "no_obstacle", "{refusal}");
        prop_assert!(is_beyond_its_limit(&refusal), "{refusal}");
        if let Some(node) = refusal.node().filter(|node| node.name != "floor") {
            level.0["boxes"].as_array_mut().unwrap().retain(|block| block["name"] != *node.name);
            let without = level.probe().record.verdict.map_err(|refusal| refusal.to_string());
            prop_assert_ne!(without, Err(refusal.to_string()));
        }
    }
}
