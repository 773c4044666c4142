use fyrox::graph::SceneGraph;
use serde_json::json;
use traceur::{
    Character, NoVault, Press, VaultOutcome,
    internal::{Refusal, Stance, math::Vec3},
};
use traceur_tests::{FENCE, Level, Run, TALL, probe_from};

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
    simulation.script::<Character>(simulation.player()).unwrap().veto("stamina");
    let run = Run::of(&mut simulation, |simulation| {
        if (0.995..1.005).contains(&simulation.time) {
            let character = simulation.script::<Character>(simulation.player()).unwrap();
            character.lift_veto("stamina");
            character.press(Press::Vault);
        }
    });
    assert_eq!((run.refusals(), run.outcomes()), (vec!["forbidden"], vec![VaultOutcome::Landed]));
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
