use fyrox::{graph::SceneGraph, scene::node::Node};
use serde_json::json;
use traceur::{
    Mode, Outcome,
    math::{Vec3, frame_of, unplace},
};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::pieces::swinging;
use traceur_tests::{FENCE, Level, Run};

fn node<'a>(simulation: &'a Playthrough, name: &str) -> &'a Node {
    simulation.graph().find_by_name_from_root(name).unwrap().1
}

fn turning(level: &Level, name: &str, turn_rate: f32) -> Playthrough {
    level.start_with(|scene| {
        let mut mover = swinging();
        (*mover.travel, *mover.turn_rate) = (Vec3::zeros(), turn_rate);
        let node = scene.graph.find_handle_by_name_from_root(name);
        scene.graph[node].add_script(mover);
    })
}

#[test]
fn it_rides_a_floor_any_way_at_any_tick_rate_and_a_jump_lands_where_it_left() {
    for velocity in [[0.0, 2.0, 0.0], [0.0, -2.0, 0.0], [3.0, 0.5, -2.0]].map(Vec3::from) {
        for hz in [10, 60, 240] {
            let run = Level::yard(1.0).with("velocity", json!(velocity)).set("hz", hz).at(1.0, "press", "jump").run();
            assert!(
                run.states.iter().all(|state| state.time > 1.0 || state.mode == Mode::Walking),
                "{velocity:?} at {hz} Hz"
            );
            let slip = (run.last().position - velocity * 3.0).norm();
            assert!(
                slip < 0.05 + velocity.norm() / 60.0 && run.last().mode == Mode::Walking,
                "it slips {slip} m at {velocity:?} and {hz} Hz"
            );
        }
    }
}

#[test]
fn it_goes_round_and_turns_with_a_turning_floor() {
    let mut simulation = turning(&Level::yard(5.0).player("position", json!([0, 0, 3])), "floor", 30.0);
    let run = Run::of(&mut simulation, |_| {});
    assert!((run.last().position - Vec3::x() * 3.0).norm() < 0.05, "{}", run.last().position);
    assert!((node(&simulation, "player").look_vector() - Vec3::x()).norm() < 0.02);
}

#[test]
fn a_moving_wall_pushes_it_along() {
    for (speed, hz, depth) in [(2.0, 10, 0.3), (2.0, 60, 0.3), (6.0, 10, 0.3), (6.0, 240, 0.05), (12.0, 60, 0.05)] {
        let level = Level::flat().wall(1.0, [3.0, depth]).with("velocity", json!([0, 0, -speed]));
        let run = level.set("hz", hz).at(1.0, "hitch", 0.25).run();
        for state in &run.states {
            let gap = 1.0 - speed * state.time as f32 - state.position.z;
            assert!(
                gap > 0.29 && state.position.y.abs() < 0.01,
                "{gap} m at {speed} m/s, {hz} Hz and {} s",
                state.time
            );
        }
    }
}

#[test]
fn a_fence_on_a_fast_platform_is_vaulted_as_one_that_stands_still() {
    for (speed, hz) in [(0.0, 60), (8.0, 10), (8.0, 60), (-8.0, 10), (-8.0, 240)] {
        let velocity = json!([0, 0, speed]);
        let level = Level::yard(6.0).with("velocity", velocity.clone()).wall(1.2, FENCE).with("velocity", velocity);
        let run = level.set("hz", hz).at(0.5, "press", "vault").run();
        let past = run.last().position.z - speed * 3.0;
        assert!(
            run.outcomes() == [Outcome::Completed] && (1.8..3.2).contains(&past),
            "{past} m at {speed} m/s and {hz} Hz: {:?}",
            run.events
        );
    }
}

#[test]
fn hands_stay_put_on_an_obstacle_that_slides_or_turns() {
    let level = |size| Level::flat().wall(1.0, size).player("mantle", true).at(0.1, "press", "vault").set("seconds", 2);
    for mut simulation in [
        level(FENCE).with("velocity", json!([2, 0, 0.5])).start(),
        level([2.0, 3.0]).with("velocity", json!([-1.5, 0, 0])).start(),
        turning(&level(FENCE), "wall1", 40.0),
    ] {
        let mut frames = Vec::new();
        let run = Run::of(&mut simulation, |simulation| {
            simulation.graph_mut().update_hierarchical_data();
            frames.push(frame_of(&node(simulation, "wall1").global_transform()));
        });
        let palms: Vec<_> =
            run.states.iter().zip(&frames[1..]).map(|(state, wall)| unplace(wall, state.joints["left_hand"])).collect();
        let still = palms
            .windows(2)
            .zip(&run.states)
            .filter(|(pair, state)| state.mode == Mode::Flying && (pair[0] - pair[1]).norm() < 0.002);
        assert!(still.count() >= 3 && run.outcomes() == [Outcome::Completed], "{:?}", run.events);
    }
}

#[test]
fn a_loose_crate_is_run_into_vaulted_and_mantled_without_being_launched() {
    for (size, auto_vault, outcomes) in [(FENCE, false, 0), ([1.0, 1.0], true, 1), ([1.5, 1.5], true, 1)] {
        let level = Level::flat()
            .wall(3.0, size)
            .with("kind", "dynamic")
            .player("mantle", true)
            .player("auto_vault", auto_vault);
        let level = level.player("settings", json!({"Motor": {"push_force": 0}}));
        let mut simulation = level.at(0.3, "move", json!([0, 1])).start();
        let start = node(&simulation, "wall1").global_position();
        let run = Run::of(&mut simulation, |simulation| {
            assert!((node(simulation, "wall1").global_position() - start).norm() < 0.02)
        });
        assert_eq!(run.outcomes(), vec![Outcome::Completed; outcomes]);
    }
}

#[test]
fn a_vault_that_its_obstacle_would_carry_under_a_block_leaves_nobody_in_that() {
    let cases = [
        (1.11, [0.8, -0.42], [1.11, 3.22, 0.95, 1.49, 1.36, 167.0], 19.0, 60),
        (0.72, [0.126, 0.25], [1.306, 2.88, 0.437, 1.825, 1.342, 178.7], 35.06, 20),
        (0.72, [-0.036, -0.5], [0.924, 2.836, -0.213, 2.21, 1.456, 154.0], 31.9, 20),
        (1.0, [1.0, 0.0], [1.5, 3.0, 1.0, 2.0, 2.0, 0.0], 0.0, 144),
    ];
    for (gap, [across, along], [x, y, z, width, depth, yaw], facing, hz) in cases {
        let block = json!({"name": "block", "center": [x, y, z], "size": [width, 2, depth], "yaw": yaw});
        let level = Level::yard(9.0).wall(gap, [1.0, 0.4]).with("velocity", json!([across, 0, along]));
        let run =
            level.push("boxes", block.clone()).player("yaw", facing).set("hz", hz).at(0.1, "press", "vault").run();
        // One whose vault is cut short takes a moment to get its whole capsule clear, and its head is tucked meanwhile.
        let end = run.time_of(|event| traceur_tests::vault_outcome(event).is_some());
        let standing =
            run.states.iter().filter(|state| state.mode != Mode::Flying && !(end..end + 0.04).contains(&state.time));
        let heads = standing.map(|state| state.position + Vec3::y() * (state.height - 0.4));
        assert!(
            run.states.iter().all(|state| traceur_tests::distance_to(&block, state.joints["head"]) > 0.0),
            "{block}"
        );
        let nearest = heads.map(|head| traceur_tests::distance_to(&block, head)).fold(f32::MAX, f32::min);
        assert!(nearest > 0.15 && run.outcomes().len() == 1, "{nearest} m from {block}");
    }
}
