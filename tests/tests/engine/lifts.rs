use fyrox::graph::SceneGraph;
use serde_json::json;
use traceur::{Enemy, Event, Mode, Motor, Shuttle, math::Vec3};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::pieces::swinging;
use traceur_tests::{Level, Run, pieces::Site, play, status};

/// A terrace that no move gets up or down, with room for a lift before it at z = 2.
fn terrace(height: f32) -> Level {
    Level::yard(10.0).slab("terrace", [-10.0, 0.0, 3.55], [10.0, height + 0.2, 10.0]).set("seconds", 30)
}

/// A fall would kill, or they would hang from the terrace and let go.
fn with_lift(level: &Level, height: f32) -> Playthrough {
    level.start_with(|scene| {
        let motors = scene.graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut::<Motor>());
        motors.for_each(|motor| *motor.fall_damage = 1000.0);
        _ = Site(scene).put("lift", "lift", [0.0, 0.0, 2.0]).set("lift", |own: &mut Shuttle| own.travel.y = height)
    })
}

fn sent(level: Level, from: [f32; 3], to: [f32; 3], time: f64) -> Level {
    level.set("player", json!(null)).enemy("wrath", from).at(time, "order", json!({"actor": "enemy", "go_to": to}))
}

#[track_caller]
fn assert_rides(run: &Run, to: [f32; 3]) {
    run.assert_reaches(to, 0.5);
    let fall = run
        .states
        .iter()
        .filter(|state| state.mode == Mode::Falling)
        .map(|state| -state.velocity.y)
        .fold(0.0, f32::max);
    assert!(fall < 3.0 && run.last().health > 0, "it falls at {fall} m/s");
}

#[test]
fn an_enemy_rides_a_lift_up_and_down_whenever_it_comes_to_it() {
    let (below, above) = ([3.0, 0.0, -5.0], [-3.0, 9.2, 8.0]);
    for step in 0..14 {
        let (time, hz) = (f64::from(step) * 0.73, [60, 20, 144][step as usize % 3]);
        for (from, to) in [(below, above), (above, below)] {
            let level = sent(terrace(9.0), from, to, time).set("hz", hz).set("seconds", 28);
            assert_rides(&Run::following("enemy", &mut with_lift(&level, 9.0), |_| {}), to);
        }
    }
}

#[test]
fn a_mover_is_ridden_across_a_gap_and_up_a_wall_unless_the_links_forbid_it() {
    let across = Level::empty().set("seconds", 30);
    let across =
        across.slab("near", [-5.0, -1.0, -8.0], [5.0, 0.0, 0.45]).slab("far", [-5.0, -1.0, 15.55], [5.0, 0.0, 22.0]);
    for (level, travel, to) in
        [(across, Vec3::z() * 12.0, [2.0, 0.0, 20.0]), (terrace(6.0), Vec3::y() * 6.2, [2.0, 6.2, 8.0])]
    {
        let level = sent(level.slab("raft", [-1.5, -0.3, 0.5], [1.5, 0.0, 3.5]), [3.0, 0.0, -5.0], to, 1.0);
        for may_ride in [true, false] {
            let mut simulation = level.start_with(|scene| {
                let mut mover = swinging();
                (*mover.travel, *mover.seconds) = (travel, 5.0);
                Site(scene).add("raft", mover).set("enemy", |own: &mut Enemy| *own.links.ride = may_ride);
            });
            let run = Run::following("enemy", &mut simulation, |_| {});
            if may_ride {
                assert_rides(&run, to);
            } else {
                assert_eq!(run.count(|event| *event == Event::CannotArrive), 1);
            }
        }
    }
}

#[test]
fn a_crowd_gets_up_and_down_by_one_lift_and_nobody_falls_or_stops_it() {
    let mut level = terrace(9.0).set("player", json!(null));
    let mut ends = Vec::new();
    for index in 0..16 {
        let (x, is_up) = ((index / 2) as f32 * 1.5 - 5.0, index % 2 == 0 || index > 8);
        let [below, above] = [[x, 0.0, -5.0 - (index % 2) as f32 * 2.0], [x, 9.2, 7.0 + (index % 2) as f32 * 2.0]];
        let (name, (from, to)) = (format!("rider{index}"), if is_up { (below, above) } else { (above, below) });
        level =
            level.enemy("wrath", from).its("name", name.clone()).at(0.0, "order", json!({"actor": name, "go_to": to}));
        ends.push((name, Vec3::from(to)));
    }
    let mut simulation = with_lift(&level, 9.0);
    for _ in 0..450 {
        play(&mut simulation, 0.1);
        ends.iter().for_each(|(name, _)| {
            assert!(status(&mut simulation, name).velocity.y > -4.0, "{name} falls at {} s", simulation.time)
        });
    }
    for (name, end) in ends {
        let feet = status(&mut simulation, &name).position;
        assert!((feet - end).norm() < 1.5, "{name} ends at {feet:?}");
    }
}

#[test]
fn a_player_who_stays_on_a_lift_is_fought_there() {
    let level =
        terrace(4.0).player("position", json!([0, 0.2, 2])).player("health", 10_000).enemy("wrath", [4.0, 0.0, -4.0]);
    let run = Run::following("enemy", &mut with_lift(&level.its("sight_radius", 30), 4.0), |_| {});
    let mut hits = run.events.iter().filter(|(_, event)| matches!(event, Event::Hit { .. }));
    assert!(hits.any(|(time, _)| run.at(*time).position.y > 1.0), "{:?}", run.last().position);
}

/// The player climbs down off a lift that sinks 4 m to the floor, after waiting for some seconds.
fn off_a_sinking_lift(level: Level, start: f64, wait: f32) -> Run {
    let level = level.player("position", json!([0, 4.2, 0.9])).set("seconds", 5).at(start, "crouch", true);
    let mut level = level.at(start, "move", json!([0, 1])).at(start + 0.7, "move", json!([0, 0]));
    level.0["inputs"].as_array_mut().unwrap().sort_by(|a, b| a["t"].as_f64().partial_cmp(&b["t"].as_f64()).unwrap());
    let mut simulation = level.start_with(|scene| {
        _ = Site(scene)
            .put("lift", "lift", [0.0, 4.0, 0.0])
            .set("lift", |own: &mut Shuttle| (own.travel.y, *own.wait) = (-4.0, wait))
    });
    Run::of(&mut simulation, |_| {})
}

#[test]
fn one_who_climbs_off_a_lift_as_it_comes_down_is_not_taken_into_the_floor() {
    let mut hangs = 0;
    for start in (0..12).map(|step| 0.1 * f64::from(step)) {
        let run = off_a_sinking_lift(Level::yard(9.0), start, 0.1);
        let lowest = run.states.iter().map(|state| state.position.y).fold(0.0, f32::min);
        assert!(lowest > -0.3, "setting off at {start} s, it sinks to {lowest}");
        hangs += run.count(|event| matches!(event, Event::ActionStarted("hang", _)));
    }
    assert!(hangs > 5, "{hangs}");
}

#[test]
fn one_who_climbs_off_a_lift_as_it_comes_down_is_not_left_in_a_thin_wall() {
    let mut hangs = 0;
    for (step, [height, place]) in (0..8).flat_map(|step| [[1.5, 1.8], [2.2, 1.95], [1.0, 1.7]].map(|own| (step, own)))
    {
        let level = Level::yard(9.0).slab("wall", [-3.0, 0.0, place], [3.0, height, place + 0.02]);
        let (wall, start) = (level.0["boxes"][1].clone(), 0.15 * f64::from(step));
        let run = off_a_sinking_lift(level, start, 0.1);
        let upright = run.states.iter().filter(|state| state.mode != Mode::Flying);
        let axis = upright.flat_map(|state| [0.4, 0.8].map(|up| state.position + Vec3::y() * up));
        let nearest = axis.map(|point| traceur_tests::distance_to(&wall, point)).fold(f32::MAX, f32::min);
        assert!(nearest > 0.15, "setting off at {start} s, its axis comes within {nearest} m of {wall}");
        hangs += run.count(|event| matches!(event, Event::ActionStarted("hang", _)));
    }
    assert!(hangs > 10, "{hangs}");
}

/// The player on a deck that sets off along +Z at once, and goes 30 m in some seconds.
fn on_a_platform(level: Level, seconds: f32) -> Run {
    let mut simulation = level.player("position", json!([0, 0.2, 0])).start_with(|scene| {
        _ = Site(scene)
            .put("lift", "lift", [0.0; 3])
            .set("lift", |own: &mut Shuttle| (*own.travel, *own.wait, *own.seconds) = (Vec3::z() * 30.0, 0.0, seconds))
    });
    Run::of(&mut simulation, |_| {})
}

#[test]
fn a_jump_just_after_a_long_tick_has_the_speed_of_the_deck() {
    for delay in [0.0, 0.39, 0.41, 0.43] {
        let run =
            on_a_platform(Level::flat().set("seconds", 7).at(4.0, "hitch", 0.4).at(4.0 + delay, "press", "jump"), 12.0);
        let flight = run
            .states
            .windows(2)
            .filter(|pair| pair.iter().all(|state| state.mode == Mode::Falling && state.time > 4.0));
        let speeds =
            flight.map(|pair| (pair[1].position.z - pair[0].position.z) / (pair[1].time - pair[0].time) as f32);
        let speeds = Vec::from_iter(speeds);
        assert!(speeds.len() > 5 && speeds.iter().all(|speed| (3.0..4.0).contains(speed)), "{delay}: {speeds:?}");
    }
}

#[test]
fn one_who_jumps_from_a_fast_deck_into_a_wall_falls_down_it() {
    for (seconds, hz) in [(2.0, 60), (3.0, 60), (4.0, 30), (5.0, 144)] {
        let level = Level::flat().slab("wall", [-9.0, 0.4, 16.0], [9.0, 9.0, 17.0]).set("seconds", 5).set("hz", hz);
        let run = on_a_platform(level.at(f64::from(seconds) / 2.0 - 0.1, "press", "jump"), seconds);
        let furthest = run.states.iter().map(|state| state.position.z).fold(0.0, f32::max);
        let aloft = run.states.iter().filter(|state| state.mode == Mode::Falling).count() as f32 / hz as f32;
        assert!((15.6..15.71).contains(&furthest) && (0.5..1.3).contains(&aloft), "{seconds}: {furthest} m, {aloft} s");
    }
}

#[test]
fn a_long_tick_takes_nobody_who_holds_on_to_a_lift_through_the_floor() {
    let mut held = 0;
    for hitch in (0..16).map(|step| 1.6 + 0.1 * f64::from(step)) {
        let level = Level::empty().slab("floor", [-9.0, -0.1, -9.0], [9.0, 0.0, 9.0]);
        let run = off_a_sinking_lift(level.at(hitch, "hitch", 0.5), 0.0, 1.0);
        let lowest = run.states.iter().map(|state| state.position.y).fold(0.0, f32::min);
        assert!(lowest > -0.15, "with a long tick at {hitch} s, it sinks to {lowest}");
        held += run.states.iter().filter(|state| state.mode == Mode::Climbing && state.position.y < 1.0).count();
    }
    assert!(held > 50, "{held}");
}

#[test]
fn a_long_tick_carries_no_rider_through_a_wall() {
    let level = Level::yard(12.0).slab("wall", [-12.0, 0.5, 3.0], [12.0, 5.0, 3.05]).set("seconds", 4);
    for hitch in (0..8).map(|step| 1.0 + 0.2 * f64::from(step)) {
        let level = level.clone().player("position", json!([0, 0.2, 0])).at(hitch, "hitch", 0.6);
        let mut simulation = level.start_with(|scene| {
            _ = Site(scene)
                .put("lift", "lift", [0.0; 3])
                .set("lift", |own: &mut Shuttle| (*own.travel, *own.wait) = (Vec3::z() * 8.0, 0.5))
        });
        let run = Run::of(&mut simulation, |_| {});
        let furthest = run.states.iter().map(|state| state.position.z).fold(0.0, f32::max);
        assert!((2.6..2.85).contains(&furthest), "with a long tick at {hitch} s, it gets to {furthest}");
    }
}

#[test]
fn one_who_is_squeezed_beside_a_leaning_block_gets_out_without_going_through_it() {
    let block =
        json!({"name": "block", "center": [-2.73, 1.52, -5.35], "size": [0.92, 3.15, 2.41], "yaw": 27.5, "roll": -15});
    let beam = json!({"name": "beam", "center": [-2.07, 1.2, -6.76], "size": [4.04, 1.07, 0.62], "yaw": 127.5});
    for (x, speed) in [(-1.7, 0.5), (-1.7, 1.0), (-1.8, 0.7), (-1.9, 2.0)] {
        let bar = json!({"name": "bar", "center": [-3, 0.5, -4.6], "size": [6, 1, 0.3], "velocity": [0, 0, -speed]});
        let level = Level::yard(11.0).push("boxes", block.clone()).push("boxes", beam.clone()).push("boxes", bar);
        let run = level.player("position", json!([x, 0, -5.9])).set("seconds", 3).run();
        let axis = run.states[20..].iter().flat_map(|state| [0.4, 0.9, 1.4].map(|up| state.position + Vec3::y() * up));
        let nearest = axis.map(|point| traceur_tests::distance_to(&block, point)).fold(f32::MAX, f32::min);
        assert!(nearest > 0.15, "from {x} at {speed} m/s, its axis comes within {nearest} m");
        assert!(run.count(|event| matches!(event, Event::Squeezed(_))) > 0, "from {x} at {speed} m/s");
    }
}

#[test]
fn a_lift_that_is_stopped_for_long_turns_back() {
    let shaft = Level::yard(1.4).set("seconds", 12);
    let mut simulation = shaft.start_with(|scene| {
        _ = Site(scene).put("lift", "lift", [0.0, 4.0, 0.0]).set("lift", |own: &mut Shuttle| own.travel.y = -4.0)
    });
    let mut heights = Vec::new();
    let run = Run::of(&mut simulation, |simulation| {
        heights.push(simulation.graph().find_by_name_from_root("lift").unwrap().1.global_position().y)
    });
    let lowest = heights.iter().copied().fold(f32::MAX, f32::min);
    let stopped = heights.iter().filter(|height| **height < lowest + 0.001).count() as f32 / 60.0;
    let after = heights.iter().skip_while(|height| **height > lowest).copied().fold(0.0, f32::max);
    assert!(
        lowest > 1.75 && (2.9..3.3).contains(&stopped) && after > 3.99,
        "{lowest} m for {stopped} s, then {after} m"
    );
    assert!(run.last().position.norm() < 0.05);
}

#[test]
fn a_long_tick_does_not_make_a_slow_obstacle_seem_to_carry_a_vault_into_a_wall() {
    for hitch in [2.9, 2.95, 2.99, 3.0, 3.02, 3.05, 3.1] {
        let level = Level::yard(9.0).slab("side", [1.5, 0.0, -9.0], [9.0, 5.0, 9.0]).set("seconds", 6);
        let mut simulation =
            level.at(3.0, "press", "vault").at(hitch, "hitch", 0.1).set("hz", 240).start_with(|scene| {
                let mut shuttle = Shuttle::default();
                (*shuttle.travel, *shuttle.wait, *shuttle.seconds) = (Vec3::x() * 3.0, 0.0, 8.0);
                *shuttle.moves = traceur::Moving::BackAndForth;
                _ = Site(scene).put("wall", "bar", [-2.0, 0.0, 1.5]).add("bar", shuttle);
            });
        assert_eq!(Run::of(&mut simulation, |_| {}).outcomes(), [traceur::Outcome::Completed], "at {hitch} s");
    }
}

#[test]
fn one_who_tries_to_mantle_from_under_a_lift_that_it_has_stopped_does_not_cut_through_the_ledge() {
    let ledge = json!({"name": "ledge", "center": [6.175, 0.382, 7.127], "size": [1.843, 0.864, 1.322], "yaw": 94.741});
    let block =
        json!({"name": "block", "center": [3.862, 0.824, 9.168], "size": [3.114, 1.749, 0.865], "yaw": 116.815});
    let level = Level::yard(11.0).slab("tower", [7.0, 0.0, 7.0], [11.0, 2.8, 11.0]).set("seconds", 5);
    let level = level.slab("wall", [-11.0, 0.0, 11.0], [11.0, 9.0, 12.0]);
    let level = level.push("boxes", ledge.clone()).push("boxes", block).player("position", json!([6.568, 0, 8.33]));
    for (yaw, hz) in [(208, 60), (208, 20), (190, 60), (180, 144)] {
        let level = level.clone().player("yaw", yaw).player("mantle", true).set("hz", hz).at(2.0, "press", "vault");
        let mut simulation = level.start_with(|scene| {
            _ = Site(scene)
                .put("lift", "lift", [5.4, 3.0, 9.4])
                .set("lift", |own: &mut Shuttle| (own.travel.y, *own.wait, *own.seconds) = (-3.0, 0.0, 2.0))
        });
        let run = Run::of(&mut simulation, |_| {});
        let solid = run.states.iter().filter(|state| state.mode != Mode::Flying);
        let hips = solid.map(|state| traceur_tests::distance_to(&ledge, state.position + Vec3::y() * 0.4));
        let nearest = hips.fold(f32::MAX, f32::min);
        assert!(nearest > 0.15, "facing {yaw} at {hz} Hz, it comes within {nearest} m");
    }
}

#[test]
fn a_lift_leaves_one_who_mantles_under_it_the_room_to_stand_up() {
    let edge = 1.55;
    let shaft = Level::empty()
        .slab("floor", [-9.0, -2.0, -9.0], [9.0, -1.05, 9.0])
        .slab("plinth", [-2.0, -1.05, -0.5], [2.0, -0.05, edge])
        .slab("west", [-2.0, -1.05, -2.0], [-edge, 9.0, 2.0])
        .slab("east", [edge, -1.05, -2.0], [2.0, 9.0, 2.0])
        .slab("south", [-2.0, -1.05, -2.0], [2.0, 9.0, -edge])
        .slab("north", [-2.0, -1.05, edge], [2.0, 9.0, 2.0])
        .piece("lift", "lift", [0.0; 3])
        .set("player", json!({"position": [5, -1.05, 5]}))
        .set("seconds", 12)
        .at(6.0, "teleport", json!([0, -1.05, -1.15]));
    for press in (0..24).map(|index| 7.4 + 0.05 * f64::from(index)) {
        let run = shaft.clone().at(press, "press", "vault").run();
        let highest = run.states.iter().map(|state| state.position.y).fold(f32::MIN, f32::max);
        assert!(highest < 0.1, "with a press at {press} s it gets to {highest} m");
    }
}
