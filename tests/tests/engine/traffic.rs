//! Enemies among each other.

use fyrox::{graph::SceneGraph, scene::graph::physics::RayCastOptions};
use serde_json::{Value, json};
use traceur::{Event, math::Vec3};
use traceur_tests::{
    Level,
    traffic::{Traffic, objectives, traffic},
};

/// From rows on one side of z = 0 to rows on the other.
fn rows(count: u8, side: f32) -> impl Iterator<Item = [[f32; 3]; 2]> {
    (0..count).map(move |index| {
        let (x, z) = (1.4 * f32::from(index % 10) - 6.3, 1.4 * f32::from(index / 10));
        [[x, 0.0, side * (4.0 + z)], [x, 0.0, -side * (16.0 - z)]]
    })
}

#[track_caller]
fn assert_all_arrive(level: &Level) -> Traffic {
    let traffic = traffic(level);
    let goals = level.0["inputs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|input| serde_json::from_value::<Vec3>(input["order"]["go_to"].clone()).unwrap());
    let late: Vec<_> = traffic
        .last
        .iter()
        .zip(goals)
        .filter(|(own, goal)| (own.position - goal).norm() > 1.0)
        .map(|(own, _)| own.position)
        .collect();
    assert!(
        late.is_empty() && traffic.lowest > -0.2 && traffic.nearest > 0.5,
        "{late:?}, {}, {}\n{}",
        traffic.lowest,
        traffic.nearest,
        level.0
    );
    traffic
}

fn piers() -> Level {
    let banks = Level::empty().slab("near", [-8.0, -1.0, -18.0], [8.0, 0.0, -2.0]).slab(
        "far",
        [-8.0, -1.0, 3.0],
        [8.0, 0.0, 18.0],
    );
    banks.slab("pier", [-0.7, -1.0, -2.0], [0.7, 0.0, -0.5]).slab("pier", [-0.7, -1.0, 1.0], [0.7, 0.0, 3.0])
}

fn gate(width: f32, depth: f32) -> Level {
    let floor = Level::empty().slab("floor", [-8.0, -1.0, -18.0], [8.0, 0.0, 18.0]);
    floor.slab("left", [width / 2.0, 0.0, -depth / 2.0], [8.0, 4.0, depth / 2.0]).slab(
        "right",
        [-8.0, 0.0, -depth / 2.0],
        [-width / 2.0, 4.0, depth / 2.0],
    )
}

fn fenced(width: f32) -> Level {
    gate(width, 0.3).slab("fence", [-width / 2.0, 0.0, -0.15], [width / 2.0, 1.0, 0.15])
}

#[test]
fn fifty_queue_at_a_jump_a_fence_and_a_door_and_all_get_through() {
    for (level, seconds) in [(piers(), 130), (fenced(1.4), 130), (gate(0.9, 0.3), 60)] {
        assert_all_arrive(&objectives(level, rows(50, -1.0)).set("seconds", seconds).set("hz", 10));
    }
}

#[test]
fn a_crowd_that_leaps_loses_nobody() {
    let mut level = objectives(piers(), rows(20, -1.0).chain(rows(10, 1.0))).set("seconds", 90).set("hz", 30);
    level.0["enemies"].as_array_mut().unwrap().iter_mut().for_each(|enemy| enemy["moves"] = Value::Null);
    let traffic = traffic(&level);
    assert!(traffic.events.iter().any(|(.., event)| matches!(event, Event::ActionStarted("mantle", _))));
    let ends =
        traffic.last.iter().enumerate().map(|(index, own)| (own.position.y.round(), own.position.z > 0.0, index < 20));
    assert!(ends.clone().all(|(height, side, wanted)| height == 0.0 && side == wanted), "{:?}", Vec::from_iter(ends));
}

#[test]
fn a_wide_fence_is_crossed_by_several_at_once() {
    assert_all_arrive(&objectives(fenced(12.0), rows(30, -1.0)).set("seconds", 22).set("hz", 10));
}

#[test]
fn those_who_meet_where_only_one_fits_all_get_through_at_any_tick_rate() {
    let stones = Level::empty().slab("near", [-8.0, -1.0, -18.0], [8.0, 0.0, -2.8]).slab(
        "far",
        [-8.0, -1.0, 2.8],
        [8.0, 0.0, 18.0],
    );
    let stones = [-1.1, 1.1]
        .into_iter()
        .fold(stones, |level, z| level.slab("stone", [-0.45, -1.0, z - 0.45], [0.45, 0.0, z + 0.45]));
    for level in [gate(1.0, 6.0), gate(0.8, 0.3), fenced(1.4), piers(), stones] {
        for (count, hz) in [(1, 60), (3, 30), (3, 240)] {
            assert_all_arrive(
                &objectives(level.clone(), rows(count, -1.0).chain(rows(count, 1.0))).set("seconds", 50).set("hz", hz),
            );
        }
    }
}

#[test]
fn one_who_overshoots_a_door_after_making_way_turns_back_at_once() {
    assert_all_arrive(&objectives(gate(0.8, 0.3), rows(1, -1.0).chain(rows(1, 1.0))).set("seconds", 12));
}

#[test]
fn an_idle_enemy_is_moved_out_of_a_corridor_and_the_player_is_not() {
    let passing = objectives(gate(1.0, 6.0), rows(1, -1.0)).set("seconds", 20);
    assert_all_arrive(&passing.clone().enemy("wrath", [0.0; 3]));
    let blocked = traffic(&passing.its("follow_player", false).set("player", json!({"position": [0, 0, 0]})));
    assert!(blocked.last[0].position.norm() < 0.01 && blocked.last[1].position.z < 0.0 && blocked.nearest > 0.55);
}

#[test]
fn a_jump_waits_while_its_landing_is_taken() {
    let level =
        objectives(piers(), rows(1, -1.0)).its("follow_player", false).set("player", json!({"position": [0, 0, 1.3]}));
    let traffic = traffic(&level.at(8.0, "teleport", json!([5, 0, 5])).set("seconds", 18));
    let jump = traffic
        .events
        .iter()
        .find(|(_, who, event)| *who == 1 && matches!(event, Event::ActionStarted("jump", _)))
        .unwrap()
        .0;
    assert!((8.0..9.5).contains(&jump) && traffic.lowest > -0.2 && traffic.last[1].position.z > 10.0);
}

#[test]
fn a_patrol_goes_on_past_a_taken_point_and_a_crowd_settles_round_one() {
    let patrol = Level::yard(8.0)
        .enemy("wrath", [0.0, 0.0, -3.0])
        .its("follow_player", false)
        .its("patrol", json!([[0, 0, 0], [0, 0, -3]]));
    let run = patrol.set("seconds", 25).run_enemy();
    assert!(run.states.windows(2).filter(|pair| pair[0].position.z > -2.5 && pair[1].position.z <= -2.5).count() >= 3);
    let crowd =
        traffic(&objectives(Level::yard(12.0), rows(20, -1.0).map(|[from, _]| [from, [0.0; 3]])).set("seconds", 12));
    assert_eq!(crowd.events.iter().filter(|(.., event)| *event == Event::Arrived).count(), 20);
    assert!(crowd.last.iter().all(|own| own.velocity.norm() < 0.1 && own.position.norm() < 3.5), "{:?}", crowd.last);
}

#[test]
fn a_games_own_ray_finds_each_enemy_of_a_crowd_where_it_really_is_and_so_is_its_node() {
    let place = |index: u8| [f32::from(index % 8) * 3.0 - 10.0, 0.0, -8.0 - f32::from(index / 8) * 3.0];
    let add = |level: Level, index| level.enemy("wrath", place(index)).its("sight_radius", 80);
    let mut simulation =
        (0..40).fold(Level::yard(30.0).player("position", serde_json::json!([0, 0, 28])), add).start_with(|scene| {
            // The engine's rays are exact against a ball.
            let capsules = scene.graph.linear_iter_mut().filter(|node| node.name() == "Capsule");
            capsules.for_each(|node| {
                _ = node.as_collider_mut().set_shape(fyrox::scene::collider::ColliderShape::ball(0.3))
            });
        });
    for tick in 0..240 {
        simulation.tick();
        for (name, status) in
            traceur_tests::played::statuses(&simulation).iter().filter(|(_, status)| tick > 2 && status.enemy.is_some())
        {
            let (graph, own, mut hits) = (simulation.graph(), traceur_tests::node(&simulation, name), Vec::new());
            let (ray_origin, ray_direction) = ((status.position + Vec3::z()).into(), -Vec3::z());
            let ray = RayCastOptions {
                ray_origin,
                ray_direction,
                max_len: 2.0,
                groups: Default::default(),
                sort_results: true,
            };
            graph.physics.cast_ray(ray, &mut hits);
            let front = hits
                .iter()
                .find(|hit| graph[hit.collider].parent() == own)
                .map(|hit| hit.position.z - status.position.z);
            assert!(front.is_some_and(|front| (front - 0.3).abs() < 0.004), "{name} in tick {tick}: {front:?}");
            assert!(
                (graph[own].global_position() - status.position).norm() < 1e-4,
                "the node of {name} in tick {tick}"
            );
        }
    }
}

#[test]
fn one_who_is_kept_from_a_link_does_not_keep_its_turn_at_it() {
    let alley = Level::yard(9.0).slab("back", [-9.0, 0.0, -0.3], [9.0, 5.0, 0.0]).slab(
        "fence",
        [-0.5, 0.0, 1.0],
        [0.5, 1.0, 1.3],
    );
    let alley = alley.slab("left", [-9.0, 0.0, 1.0], [-0.5, 5.0, 1.3]).slab("right", [0.5, 0.0, 1.0], [9.0, 5.0, 1.3]);
    let level = alley.player("position", json!([-1.2, 0, 0.5])).player("team", "enemy").set("seconds", 10);
    let level = [(-2.0, "enemy"), (6.0, "enemy1")].into_iter().fold(level, |level, (x, name)| {
        level.enemy("wrath", [x, 0.0, 0.5]).at(0.1, "order", json!({"actor": name, "go_to": [0, 0, 6]}))
    });
    let ends = Vec::from_iter(traffic(&level).last.iter().map(|own| own.position));
    assert!(ends[1].x < -1.5 && ends[2].z > 5.0, "{ends:?}");
}

#[test]
fn a_crowd_gives_the_same_trace_on_any_number_of_threads() {
    let place = |index: usize| [1.5 * (index % 8) as f32 - 5.0, 0.0, 3.0 + 1.5 * (index / 8) as f32];
    let yard = Level::yard(14.0).wall(1.5, traceur_tests::FENCE).set("seconds", 3);
    let file = tempfile::NamedTempFile::new().unwrap();
    serde_json::to_writer(&file, &(0..40).fold(yard, |level, index| level.enemy("wrath", place(index))).0).unwrap();
    let [one, four] = ["1", "4"].map(|threads| {
        let mut command = std::process::Command::new(traceur_tests::program("traceur"));
        command.env("RAYON_NUM_THREADS", threads).args(["run", "--joints"]).arg(file.path()).output().unwrap().stdout
    });
    assert!(one == four && String::from_utf8(one).unwrap().contains("vault_ended"));
}

#[test]
fn one_who_is_left_lying_under_a_roof_crawls_out() {
    let level = Level::yard(9.0).slab("lintel", [-9.0, 1.0, 1.0], [9.0, 6.0, 4.0]).set("seconds", 16);
    let level = level.player("position", json!([-8, 0, -8])).player("team", "enemy").enemy("wrath", [0.0, 0.0, -1.0]);
    let level = level.at(0.1, "order", json!({"actor": "enemy", "go_to": [0, 0, 7]}));
    // Each turns it back, or stops it, somewhere in the duct.
    let plugs = [0.6, 0.8, 1.0].into_iter().flat_map(|time| [(time, 3.8), (time + 0.3, 3.8)]);
    for (time, z) in plugs {
        let plug = |name, z| json!({"name": name, "center": [0, 0.5, z], "size": [18, 1, 0.2]});
        let level = level.clone().at(time, "add", plug("far", z)).at(time + 1.0, "add", plug("near", 1.2));
        let end = traffic(&level.at(9.0, "remove", "far").at(9.0, "remove", "near")).last[1].position;
        assert!(end.z > 6.0, "shut in at {time} s, it ends at {end}");
    }
}

#[test]
fn one_who_is_stopped_on_a_walkway_by_something_that_moves_drops_off_and_goes_round() {
    let walkway = Level::yard(12.0).slab("walkway", [-0.5, 0.0, -6.0], [0.5, 2.0, 3.0]).set("seconds", 45);
    let stairs = (0..9u8).map(f32::from).fold(walkway, |level, step| {
        level.slab("stair", [-0.5, 0.0, 3.0 + 0.4 * step], [0.5, 1.8 - 0.2 * step, 3.4 + 0.4 * step])
    });
    let creeping = json!({"name": "load", "center": [0, 4.1, -1], "size": [30, 3, 1], "velocity": [0.1, 0, 0]});
    let level =
        objectives(stairs.push("boxes", creeping), [[[0.0, 2.0, -5.0], [0.0, 2.0, 2.5]]]).its("moves", json!([]));
    let end = traffic(&level).last[0].position;
    assert!((end - Vec3::new(0.0, 2.0, 2.5)).norm() < 0.6, "it ends at {end}");
}

#[test]
fn one_who_waits_behind_on_a_low_box_does_not_block_the_drop_from_it() {
    for pair in [[[-0.09, -0.48], [0.3, -0.02]], [[-0.2, -0.4], [0.25, 0.0]], [[0.0, -0.5], [0.0, 0.1]]] {
        let level = Level::yard(12.0).slab("box", [-0.4, 0.0, -0.55], [0.4, 0.955, 0.55]).set("seconds", 5);
        let level = objectives(level, pair.map(|[x, z]| [[x, 0.955, z], [0.0, 0.0, -6.0]]));
        let ends = Vec::from_iter(traffic(&level).last.iter().map(|own| own.position));
        assert!(ends.iter().all(|end| end.z < -4.0), "from {pair:?}: {ends:?}");
    }
}

#[test]
fn one_who_crawls_to_a_drop_goes_over_it() {
    let level = Level::yard(9.0).slab("deck", [-2.0, 0.0, -6.0], [2.0, 1.5, 4.0]).set("seconds", 16);
    let level = level.slab("lintel", [-9.0, 2.5, -2.0], [9.0, 9.0, 1.0]).set("player", Value::Null);
    let level = level.enemy("wrath", [0.0, 1.5, -4.0]).its("moves", json!(["slide"]));
    // It moves, so the navmesh has the deck under it for open ground.
    let lid = json!({"name": "lid", "center": [0, 3, 2], "size": [40, 1, 9], "velocity": [0.1, 0, 0]});
    let level =
        level.slab("left", [-9.0, 0.0, -9.0], [-2.0, 9.0, 4.0]).slab("right", [2.0, 0.0, -9.0], [9.0, 9.0, 4.0]);
    let level = level.at(0.1, "order", json!({"actor": "enemy", "go_to": [0, 0, 8]})).at(1.0, "add", lid);
    let traffic = traffic(&level);
    let crawls = traffic.events.iter().filter(|(.., event)| matches!(event, Event::ActionStarted("slide", _))).count();
    assert!(crawls > 1 && traffic.last[0].position.z > 7.0, "{crawls} crawls, to {}", traffic.last[0].position);
}

#[test]
fn a_duct_is_measured_along_its_bends() {
    for (depth, is_taken) in [(1.0, true), (5.0, false)] {
        let level = Level::yard(14.0).slab("roof", [-14.0, 1.0, -2.0], [14.0, 9.0, 7.0]).set("seconds", 4);
        let level = level.slab("wall", [-0.1, 0.0, -14.0], [0.1, 9.0, depth]).slab(
            "end",
            [-2.0, 0.0, depth + 1.2],
            [2.0, 1.0, 7.0],
        );
        let level =
            level.slab("left", [-14.0, 0.0, -2.0], [-1.2, 1.0, 7.0]).slab("right", [1.2, 0.0, -2.0], [14.0, 1.0, 7.0]);
        let events =
            traffic(&objectives(level, [[[-0.7, 0.0, -3.0], [0.7, 0.0, -3.0]]]).its("moves", json!(["slide"]))).events;
        assert_eq!(
            events.iter().any(|(.., own)| matches!(own, Event::ActionStarted("slide", _))),
            is_taken,
            "{depth} m deep"
        );
    }
}

#[test]
fn one_who_has_arrived_beside_a_link_does_not_keep_others_queueing_for_it() {
    for x in [0.0, 0.2, -0.3] {
        let level = objectives(
            fenced(1.2).set("seconds", 10),
            [[[x, 0.0, -2.0], [x, 0.0, -0.7]], [[0.0, 0.0, -12.0], [0.0, 0.0, 6.0]]],
        );
        let end = traffic(&level).last[1].position;
        assert!(end.z > 5.0, "with the other at {x}, it ends at {end:?}");
    }
}
