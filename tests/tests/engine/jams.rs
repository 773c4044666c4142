//! Enemies who have all come to be in each other's way.

use serde_json::{Value, json};
use traceur::{Event, NavLink, NoLinks, math::Vec3};
use traceur_tests::{
    Level, Run,
    askew::{askew, wall},
    pieces::marker,
    traffic::{objectives, traffic},
};

/// They set out one after another, so that the first has the right of way.
#[track_caller]
fn assert_all_get_near(level: Level, ends: Vec<[[f32; 3]; 2]>, within: f32) {
    let mut level = objectives(level, ends.clone());
    for (index, input) in level.0["inputs"].as_array_mut().unwrap().iter_mut().enumerate() {
        input["t"] = json!(0.05 * index as f64);
    }
    let last = traffic(&level).last;
    let left = Vec::from_iter(last.iter().zip(ends).map(|(own, [_, goal])| (own.position - Vec3::from(goal)).norm()));
    assert!(left.iter().all(|&left| left < within), "{left:?}\n{}", level.0);
}

#[test]
fn those_who_are_wedged_in_a_corner_get_out_although_one_of_them_shuffles() {
    let fence = json!({"name": "fence", "center": [8.155, 1.137, 6.358], "size": [4.261, 2.375, 0.251], "yaw": 27.077});
    let board = json!({"name": "board", "center": [9.543, 1.302, 3.718], "size": [4.769, 2.705, 0.059], "yaw": 21.247, "roll": 17.477});
    let corner = Level::empty()
        .slab("floor", [-12.0, -1.0, -12.0], [12.0, 0.0, 12.0])
        .slab("rim", [11.0, 0.0, -12.0], [12.0, 9.0, 12.0])
        .slab("tower", [7.0, 0.0, 7.0], [11.0, 9.0, 11.0])
        .slab("buttress", [8.4, 0.0, 6.9], [9.6, 9.0, 7.0])
        .push("boxes", board)
        .push("boxes", fence);
    let mut places = [[9.6, 6.11], [10.69, 6.7], [8.67, 6.58], [10.7, 6.1], [9.27, 6.6], [10.15, 5.86], [10.04, 6.6]];
    for hz in [20, 30, 60, 20] {
        let goals = [[-10.6, 0.0, 4.7]].into_iter().chain(std::iter::repeat([2.2, 0.0, 3.5]));
        let ends = places.iter().zip(goals).map(|(&[x, z], goal)| [[x, 0.0, z], goal]);
        assert_all_get_near(corner.clone().set("hz", hz).set("seconds", 30), ends.collect(), 3.0);
        places.rotate_left(1);
    }
}

#[test]
fn a_queue_does_not_stand_on_the_landing_of_its_own_short_link() {
    // The slit is too narrow for the navmesh.
    let walls = [[[0.315, -0.1], [14.0, 0.1]], [[-14.0, -0.1], [-0.315, 0.1]]];
    for hz in [20, 60, 144] {
        let level = walls.into_iter().fold(Level::yard(9.0).set("hz", hz), |level, own| wall(level, "wall", own));
        let ends = [0.0, 1.0].map(|place| [[0.0, -0.3 - 0.6 * place], [place, 5.0]].map(|own| askew(own).into()));
        let mut simulation = objectives(level, ends).start_with(|scene| {
            let (start, mut link) = (marker(scene, "link", askew([0.0, -0.28])), NavLink::default());
            *link.end = marker(scene, "", askew([0.0, 0.28]));
            scene.graph[start].add_script(link);
            scene.graph[start].add_script(NoLinks::default());
        });
        let jumps = Run::following("enemy", &mut simulation, |_| {})
            .time_of(|event| matches!(event, Event::ActionStarted("jump", _)));
        assert!(jumps < 1.0, "at {hz} Hz the first jumps after {jumps} s");
    }
}

/// It has room for one.
fn shaft() -> Level {
    let sides = [
        [[-1.0, -1.0], [1.0, -0.4]],
        [[-1.0, 0.4], [1.0, 1.0]],
        [[-1.0, -1.0], [-0.4, 1.0]],
        [[0.4, -1.0], [1.0, 1.0]],
    ];
    sides.into_iter().fold(Level::yard(9.0), |level, corners| wall(level, "side", corners))
}

#[test]
fn one_who_lands_on_a_head_and_has_no_room_to_slide_off_stays_on_it_and_can_jump() {
    for hz in [20, 60, 144] {
        let level = shaft().player("position", json!([0, 3, 0])).player("team", "enemy");
        let run = level.enemy("wrath", [0.0; 3]).set("hz", hz).set("seconds", 4).at(3.5, "press", "jump").run();
        assert!(run.states.iter().all(|state| state.position.y > 1.7), "it sinks in at {hz} Hz");
        assert!(run.last().position.y > 2.5, "{:?}", run.last().position);
    }
}

#[test]
fn those_who_can_crouch_get_out_of_a_pen_that_is_packed_with_those_who_cannot() {
    for (x, hz) in [(-0.9, 20), (0.0, 30), (0.9, 60)] {
        let pen = Level::yard(12.0).set("player", Value::Null).set("hz", hz).set("seconds", 30);
        let pen = pen
            .slab("left", [-9.0, 0.0, -2.8], [-1.4, 9.0, 0.0])
            .slab("right", [1.4, 0.0, -2.8], [9.0, 9.0, 0.0])
            .slab("back", [-9.0, 0.0, -3.8], [9.0, 9.0, -2.8])
            .slab("jamb", [-9.0, 0.0, 0.0], [x - 0.5, 9.0, 1.5])
            .slab("jamb", [x + 0.5, 0.0, 0.0], [9.0, 9.0, 1.5])
            .slab("lintel", [x - 0.5, 1.4, 0.0], [x + 0.5, 9.0, 1.5]);
        let place = |index: u8| [0.7 * f32::from(index % 4) - 1.05, 0.0, -0.35 - 0.7 * f32::from(index / 4)];
        let add = |level: Level, index| {
            level.enemy(if index < 12 { "wanderer" } else { "wrath" }, place(index)).its("name", format!("own{index}"))
        };
        // All keep making for a point outside that moves, as in a chase.
        let orders = (0..60u8).flat_map(|count| (0..16).map(move |index| (f32::from(count) / 2.0, index)));
        let level = orders.fold((0..16).fold(pen, add), |level, (time, index)| {
            let to = [6.0 * (0.4 * time).sin(), 0.0, 8.0];
            level.at(time.into(), "order", json!({"actor": format!("own{index}"), "go_to": to}))
        });
        let out = Vec::from_iter(traffic(&level).last.iter().map(|own| own.position.z > 1.5));
        assert_eq!(out, Vec::from_iter((0..16).map(|index| index >= 12)), "with the duct at {x}");
    }
}

#[test]
fn a_link_placed_through_a_pinch_is_given_up_for_the_way_round() {
    for (gap, hz) in [(0.5, 60), (0.59, 30), (0.597, 20), (0.6, 60)] {
        let block = json!({"name": "block", "center": [-3.85, 1.253, gap - 9.684], "size": [2.501, 2.606, 2.026], "yaw": 15.858});
        let level = Level::yard(14.0).slab("wall", [-14.0, 0.0, -12.0], [14.0, 9.0, -11.0]).push("boxes", block);
        let level = objectives(level.set("seconds", 12).set("hz", hz), [[[-3.6, 0.0, -10.6], [0.0, 0.0, -10.0]]]);
        for (from, to) in [(-3.5, -2.5), (-3.3, -2.3), (-3.4, -2.6), (-3.7, -2.0)] {
            let mut simulation = level.start_with(|scene| {
                let (start, mut link) = (marker(scene, "link", Vec3::new(from, 0.0, -10.68)), NavLink::default());
                *link.end = marker(scene, "", Vec3::new(to, 0.0, -10.68));
                scene.graph[start].add_script(link);
            });
            let end = Run::following("enemy", &mut simulation, |_| {}).last().position;
            assert!((end - Vec3::z() * -10.0).norm() < 0.3, "from {from} through {gap} m, it ends at {end:?}");
        }
    }
}

#[test]
fn a_crowd_that_is_bound_for_a_full_pit_neither_piles_into_it_nor_keeps_anyone_in_it() {
    for (depth, length, hz) in [(0.86, 1.3, 20), (1.0, 1.5, 60), (0.7, 1.4, 30)] {
        let level = Level::yard(12.0).set("hz", hz).set("seconds", 40);
        let level = level
            .slab("left", [-9.0, 0.0, -9.0], [-0.5, 9.0, 4.0])
            .slab("right", [0.5, 0.0, -9.0], [9.0, 9.0, 0.0])
            .slab("back", [-0.5, 0.0, -9.0], [0.5, 9.0, -length])
            .slab("rim", [-0.5, 0.0, 0.0], [3.0, depth, 4.0]);
        let place = |index: u8| [0.7 * f32::from(index % 4), depth, 0.4 + 0.7 * f32::from(index / 4)];
        let crowd = (0..12).map(|index| [place(index), [0.0, 0.0, 0.35 - length]]);
        let level = objectives(level, crowd);
        let level = [-0.35, 0.35 - length].into_iter().enumerate().fold(level, |level, (index, z)| {
            let order = json!({"actor": format!("own{index}"), "go_to": [8 - 2 * index, 0, 9]});
            level.enemy("wrath", [0.0, 0.0, z]).its("name", format!("own{index}")).at(1.0, "order", order)
        });
        let last = traffic(&level).last;
        let in_the_pit = Vec::from_iter((0..14).filter(|&index| last[index].position.z < 0.0));
        assert!(in_the_pit.len() <= 2 && in_the_pit.iter().all(|&index| index < 12), "{depth} m: {in_the_pit:?}");
    }
}

#[test]
fn one_who_crouches_does_not_stand_up_into_another_who_is_on_its_head() {
    let level = shaft().player("team", "enemy").enemy("wrath", [0.0, 3.0, 0.0]).set("seconds", 4);
    let traffic = traffic(&level.at(0.0, "crouch", true).at(2.0, "crouch", false).at(3.0, "press", "jump"));
    assert!(traffic.last[1].position.y < 1.3 && traffic.deepest_overlap < 0.05, "{} m", traffic.deepest_overlap);
}

#[test]
fn nobody_stays_on_heads_where_there_is_room_to_be_made() {
    let stopped = |level: Level, place: [f32; 3]| level.enemy("wrath", place).its("follow_player", false);
    let wall = Level::yard(9.0).slab("wall", [-9.0, 0.0, 5.82], [9.0, 9.0, 6.0]).set("player", Value::Null);
    let ring =
        [[-0.09, 0.0, 5.51], [0.59, 0.0, 5.12], [-0.13, 0.0, 4.41]].into_iter().fold(wall.set("seconds", 4), stopped);
    for (x, z) in [(0.0, 5.0), (0.05, 5.1), (-0.09, 5.51), (0.1, 4.95)] {
        let traffic = traffic(&stopped(ring.clone(), [x, 2.2, z]));
        assert!(traffic.last[3].position.y < 0.01 && traffic.deepest_overlap < 0.1, "{x} {z}: {:?}", traffic.last[3]);
    }
}

#[test]
fn a_corpse_gets_out_of_a_solid_whoever_stands_round_it() {
    let level = Level::yard(9.0).set("player", Value::Null).set("seconds", 4).enemy("wrath", [0.0, 0.0, 0.0]);
    let ring = (0..6u8).map(|sixth| traceur::math::forward(f32::from(sixth) * 1.047) * 0.65);
    let level = ring.fold(level, |level, place| level.enemy("wrath", place.into()).its("follow_player", false));
    let post = json!({"name": "post", "center": [0, 1.5, 0], "size": [0.5, 3, 0.5]});
    let level = level.at(0.1, "damage", json!({"actor": "enemy", "amount": 100_000})).at(3.0, "add", post);
    let corpse = traffic(&level).last[0];
    assert!(corpse.health == 0 && corpse.position.xz().amax() > 0.5, "{corpse:?}");
}
