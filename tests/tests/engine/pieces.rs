use fyrox::{core::pool::Handle, graph::SceneGraph};
use serde_json::{Value, json};
use traceur::{
    Checkpoint, Event, Finish, Hazard, Motor, Pickup, Shuttle, Signal,
    SignalKind::{self, Off, On, Switch},
    Snapshot, Spawner, Trigger,
    math::Vec3,
};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::pieces::piece;
use traceur_tests::{
    Level, character, director, node,
    pieces::{Site, corridor, furnish_gauntlet, gauntlet},
    play, status, trace_of,
};

fn start(level: Level, furnish: impl FnOnce(&mut Site)) -> Playthrough {
    level.start_with(|scene| furnish(&mut Site(scene)))
}

fn running(level: Level) -> Level {
    level.at(0.0, "move", json!([0, 1]))
}

/// The trace's events of one kind in some more seconds.
fn events(simulation: &mut Playthrough, seconds: f64, kind: &str) -> Vec<Value> {
    let trace = trace_of(simulation, seconds, |_| {});
    trace
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .filter(|line| line["event"] == kind)
        .collect()
}

fn script<T: fyrox::script::ScriptTrait + Clone>(simulation: &Playthrough, name: &str) -> T {
    simulation.graph()[node(simulation, name)].try_get_script::<T>().unwrap().clone()
}

fn signal(simulation: &Playthrough, name: &str, kind: SignalKind) {
    simulation.send(Signal::new(Handle::NONE, node(simulation, name), kind));
}

fn kill_wave(simulation: &mut Playthrough) {
    for member in piece::<Spawner>(simulation, "spawner").members().to_vec() {
        simulation.script::<traceur::Character>(member).into_iter().for_each(|own| own.set_health(0));
    }
}

fn place(simulation: &mut Playthrough, z: f32, y: f32) {
    character(simulation, "player").teleport(Vec3::new(0.0, y, z));
}

#[test]
fn a_trigger_signals_for_its_team_once_or_always_however_thin_it_is() {
    let there_and_back = |hz: u32| running(corridor(20.0)).set("hz", hz).at(2.0, "move", json!([0, -1]));
    for (hz, team, once, expected) in [
        (60, "player", true, &["on", "off"][..]),
        (60, " player ", false, &["on", "off", "on", "off"]),
        (5, "", false, &["on", "off", "on", "off"]),
        (60, "enemy", false, &[]),
    ] {
        let mut simulation = start(there_and_back(hz), |site| {
            site.put("trigger", "trigger", [0.0, 0.0, 5.0]).scale("trigger", [1.0, 1.0, 0.01]).put(
                "door",
                "door",
                [0.0, 0.0, 18.0],
            );
            site.wire("trigger", "On Enter", "door", On).wire("trigger", "On Leave", "door", Off);
            site.set("trigger", |own: &mut Trigger| (*own.team, *own.once) = (team.to_owned(), once));
        });
        let signals = events(&mut simulation, 4.5, "signal");
        assert_eq!(
            signals.iter().map(|own| own["signal"].as_str().unwrap()).collect::<Vec<_>>(),
            expected,
            "{hz} Hz, {team:?}"
        );
        assert!(signals.iter().all(|own| own["actor"] == "trigger" && own["target"] == "door"));
    }
}

#[test]
fn a_shut_door_stops_the_player_and_an_enemy_until_game_code_opens_it() {
    let level = running(corridor(20.0)).enemy("wrath", [0.8, 0.0, 15.0]).at(
        0.0,
        "order",
        json!({"actor": "enemy", "go_to": [0.8, 0, 0]}),
    );
    let mut simulation = start(level.at(1.0, "press", "jump").its("follow_player", false), |site| {
        _ = site.put("door", "door", [0.0, 0.0, 6.0])
    });
    play(&mut simulation, 4.0);
    assert!(status(&mut simulation, "player").position.z < 5.6 && status(&mut simulation, "enemy").position.z > 6.4);
    signal(&simulation, "door", Switch);
    play(&mut simulation, 1.5);
    character(&mut simulation, "enemy").order(traceur::Order::GoTo(Vec3::new(0.8, 0.0, 0.0)));
    play(&mut simulation, 4.0);
    assert!(status(&mut simulation, "player").position.z > 15.0 && status(&mut simulation, "enemy").position.z < 0.5);
}

#[test]
fn a_hinged_door_turns_and_signals_when_it_arrives_and_pause_holds_it() {
    let mut simulation = start(Level::flat(), |site| {
        site.put("door", "door", [0.0, 0.0, 6.0]).wire("door", "On Arrival", "door", Off);
        site.set("door", |own: &mut Shuttle| (*own.travel, *own.turn, *own.seconds) = (Vec3::zeros(), 180.0, 1.0));
    });
    signal(&simulation, "door", On);
    play(&mut simulation, 0.5 + 1.0 / 60.0);
    *director(&mut simulation).paused = true;
    play(&mut simulation, 2.0);
    assert!((simulation.graph()[node(&simulation, "door")].look_vector() - Vec3::x()).norm() < 0.06);
    *director(&mut simulation).paused = false;
    assert_eq!(events(&mut simulation, 2.0, "signal").len(), 2);
    assert!((simulation.graph()[node(&simulation, "door")].look_vector() - Vec3::z()).norm() < 1e-3);
}

#[test]
fn a_spawner_sends_each_wave_when_the_last_is_dead_onto_open_ground_and_they_hunt_the_player() {
    let mut simulation = start(corridor(30.0).player("health", 100_000), |site| {
        site.put("spawner", "spawner", [0.0, 0.0, 25.0]).put("door", "door", [0.0, 0.0, 29.0]).put(
            "health",
            "prize",
            [0.0, 0.0, 20.0],
        );
        site.wire("spawner", "On All Dead", "door", On).wire("spawner", "On Wave Dead", "prize", Switch);
        site.set("spawner", |own: &mut Spawner| (*own.count, *own.radius) = (5, 6.0));
    });
    play(&mut simulation, 1.0);
    assert!(piece::<Spawner>(&simulation, "spawner").members().is_empty());
    signal(&simulation, "spawner", Switch);
    play(&mut simulation, 0.1);
    for number in 1..=5 {
        let feet = status(&mut simulation, &format!("spawner #{number}")).position;
        assert!(feet.x.abs() < 1.21 && feet.y.abs() < 0.02 && (19.0..28.6).contains(&feet.z), "{feet}");
    }
    signal(&simulation, "spawner", Switch);
    assert!(
        events(&mut simulation, 12.0, "hit").iter().any(|hit| hit["actor"].as_str().unwrap().starts_with("spawner #"))
    );
    for (members, signals) in [(10, 1), (10, 2), (10, 0)] {
        kill_wave(&mut simulation);
        assert_eq!(events(&mut simulation, 2.5, "signal").len(), signals);
        assert_eq!(piece::<Spawner>(&simulation, "spawner").members().len(), members);
    }
    assert!(piece::<Spawner>(&simulation, "spawner").has_finished() && piece::<Shuttle>(&simulation, "door").is_open());
    signal(&simulation, "spawner", On);
    play(&mut simulation, 0.2);
    assert_eq!(simulation.graph().linear_iter().filter(|node| node.name().starts_with("spawner #")).count(), 5);
}

#[test]
fn a_hazard_hurts_at_its_interval_at_any_tick_rate_or_kills_and_can_be_switched_off() {
    for hz in [10, 60, 240] {
        let mut simulation = start(Level::flat().set("hz", hz), |site| {
            site.put("hazard", "fire", [0.0; 3]).set("fire", |own: &mut Hazard| *own.kills = false);
        });
        play(&mut simulation, 1.9);
        assert_eq!(status(&mut simulation, "player").health, 60, "{hz} Hz");
        signal(&simulation, "fire", Off);
        play(&mut simulation, 0.4);
        let health = status(&mut simulation, "player").health;
        play(&mut simulation, 2.0);
        assert!(health >= 50 && status(&mut simulation, "player").health == health);
    }
    let rolling = running(corridor(20.0)).at(0.9, "press", "dodge");
    assert_eq!(
        events(&mut start(rolling, |site| _ = site.put("hazard", "lava", [0.0, 0.0, 6.5])), 2.0, "died").len(),
        1
    );
}

#[test]
fn enemies_go_round_a_hazard_or_jump_it_and_walk_through_one_that_is_off() {
    for (scale, is_on, most_aside) in
        [([2.0, 1.0, 3.0], true, 3.0..5.0), ([8.0, 1.0, 0.4], true, 0.0..1.5), ([2.0, 1.0, 3.0], false, 0.0..0.3)]
    {
        let level = Level::yard(10.0).walker([0.0, 0.0, -8.0], [0.0, 0.0, 8.0]).set("seconds", 30);
        let mut simulation = start(level, |site| {
            site.put("hazard", "lava", [0.0; 3])
                .scale("lava", scale)
                .set("lava", |own: &mut Hazard| *own.starts_on = is_on);
        });
        let run = traceur_tests::Run::following("enemy", &mut simulation, |_| {});
        run.assert_reaches([0.0, 0.0, 8.0], 0.5);
        let aside = run.states.iter().map(|state| state.position.x.abs()).fold(0.0, f32::max);
        assert!(run.last().health > 0 && most_aside.contains(&aside), "{scale:?}: {aside} m aside");
    }
}

#[test]
fn a_fall_out_of_the_level_kills_and_a_long_one_hurts_only_if_it_is_set_to() {
    let off_the_edge = running(Level::yard(2.0));
    let died = |level: Level| play(&mut level.start(), 4.0).iter().filter(|(_, event)| *event == Event::Died).count();
    assert_eq!([died(off_the_edge.clone()), died(off_the_edge.set("version", 1))], [1, 0]);
    for (height, per_metre, lost) in [(10.0, 0.0, 0..1), (4.9, 10.0, 0..1), (10.0, 10.0, 48..52), (40.0, 0.0, 0..1)] {
        let level = Level::flat().player("position", json!([0, height, 0]));
        let mut simulation = level.start_changing("player", |motor: &mut Motor| *motor.fall_damage = per_metre);
        play(&mut simulation, 4.0);
        let health = status(&mut simulation, "player").health;
        assert!(lost.contains(&(100 - health)), "{health} after {height} m");
    }
}

#[test]
fn a_pickup_heals_only_the_hurt_and_a_gun_is_lacking_until_it_is_taken() {
    let mut simulation =
        start(corridor(20.0), |site| _ = site.put("health", "health", [0.0; 3]).put("gun", "gun", [0.0, 0.0, 5.0]));
    let holds_gun = |simulation: &Playthrough| simulation.graph()[node(simulation, "Gun holder")].is_enabled();
    play(&mut simulation, 0.5);
    assert!(piece::<Pickup>(&simulation, "health").is_there() && !holds_gun(&simulation));
    for expected in [70, 30] {
        character(&mut simulation, "player").set_health(30);
        play(&mut simulation, 0.5);
        assert_eq!(status(&mut simulation, "player").health, expected);
    }
    let target = Level::flat().enemy("wanderer", [0.0, 0.0, 8.0]).player("view", "first").at(0.2, "press", "fire");
    let target =
        target.at(0.4, "teleport", json!([0, 0, 3])).at(1.2, "press", "fire").its("patrol", json!([[0, 0, 8]]));
    let hits = events(&mut start(target, |site| _ = site.put("gun", "gun", [0.0, 0.0, 3.0])), 2.0, "hit");
    assert!(hits.len() == 1 && hits[0]["t"].as_f64() > Some(1.0), "{hits:?}");
}

#[test]
fn the_player_comes_back_at_the_last_checkpoint_and_the_level_is_as_it_was_then() {
    let mut simulation = start(gauntlet(), |site| {
        furnish_gauntlet(site);
        site.put("checkpoint", "first", [0.0; 3]).put("gun", "gun", [0.0, 0.0, 4.0]);
    });
    play(&mut simulation, 0.2);
    for _ in 0..2 {
        place(&mut simulation, 4.0, 0.0);
        play(&mut simulation, 1.0);
        assert!(
            !piece::<Shuttle>(&simulation, "door").is_open()
                && piece::<Spawner>(&simulation, "spawner").members().len() == 2
        );
        character(&mut simulation, "player").set_health(0);
        assert_eq!(events(&mut simulation, 3.0, "returned").len(), 1);
        let player = status(&mut simulation, "player");
        assert!(player.health == 100 && player.position.norm() < 0.02);
        assert!(piece::<Shuttle>(&simulation, "door").is_open() && piece::<Pickup>(&simulation, "gun").is_there());
        assert!(simulation.graph().find_by_name_from_root("spawner #1").is_none());
    }
    place(&mut simulation, 22.0, 4.2);
    play(&mut simulation, 0.2);
    place(&mut simulation, 28.0, 3.0);
    let deaths = events(&mut simulation, 4.0, "died");
    assert_eq!(deaths.len(), 1, "{deaths:?}");
    assert!((status(&mut simulation, "player").position - Vec3::new(0.0, 4.2, 22.0)).norm() < 0.02);
    assert!(
        piece::<Checkpoint>(&simulation, "checkpoint").state.is_last()
            && !piece::<Checkpoint>(&simulation, "first").state.is_last()
    );
}

#[test]
fn a_finish_ends_the_level_once_and_only_while_it_is_on() {
    let mut simulation = start(corridor(5.0), |site| {
        site.put("finish", "finish", [0.0; 3]);
        site.set("finish", |own: &mut Finish| {
            (*own.starts_on, *own.next_scene) = (false, " data\\scenes\\two.rgs ".to_owned())
        });
    });
    assert!(events(&mut simulation, 0.5, "finished").is_empty());
    signal(&simulation, "finish", On);
    assert_eq!(events(&mut simulation, 1.0, "finished").len(), 1);
    assert_eq!(script::<Finish>(&simulation, "finish").next(), Some("data/scenes/two.rgs".into()));
}

#[test]
fn pieces_that_signal_each_other_in_a_ring_do_not_hold_up_the_tick() {
    let mut simulation = start(corridor(20.0), |site| {
        site.put("trigger", "one", [0.0; 3]).put("trigger", "other", [0.0; 3]);
        for (from, to) in [("one", "other"), ("other", "one"), ("one", "one")] {
            site.wire(from, "On Enter", to, Switch)
                .wire(from, "On Enter", to, Switch)
                .set(from, |own: &mut Trigger| *own.once = false);
        }
    });
    assert_eq!(events(&mut simulation, 1.0, "signal").len(), 6);
}

#[test]
fn a_snapshot_or_a_save_at_any_moment_of_a_gauntlet_goes_on_to_the_same_bytes() {
    let level = running(gauntlet()).player("health", 500).at(1.2, "move", json!([0, 0]));
    let level = level.at(6.0, "teleport", json!([0, 4.2, 22])).at(6.5, "teleport", json!([0, 3, 28]));
    let meddle = |simulation: &mut Playthrough| {
        if (simulation.time - 2.5).abs() < 0.008 {
            kill_wave(simulation);
        }
    };
    for moment in [0.3, 0.55, 1.0, 2.6, 7.5] {
        let begin = || {
            let mut simulation = start(level.clone(), furnish_gauntlet);
            trace_of(&mut simulation, moment, meddle);
            simulation
        };
        let straight = trace_of(&mut begin(), 3.0, meddle);
        let mut loaded = begin();
        loaded.reload().unwrap();
        assert!(trace_of(&mut loaded, 3.0, meddle) == straight, "a save at {moment} s");
    }
    for moment in [0.3, 0.55, 1.0] {
        let mut simulation = start(running(gauntlet()), furnish_gauntlet);
        trace_of(&mut simulation, moment, |_| {});
        let (time, bytes) = (simulation.time, Snapshot::take(simulation.graph()).unwrap().to_bytes().unwrap());
        let straight = trace_of(&mut simulation, 4.0, |_| {});
        Snapshot::from_bytes(&bytes).unwrap().restore(simulation.graph_mut()).unwrap();
        simulation.time = time;
        let again = trace_of(&mut simulation, 4.0, |_| {});
        assert_eq!(
            again.lines().zip(straight.lines()).find(|(one, other)| one != other),
            None,
            "a snapshot at {moment} s"
        );
    }
}

#[test]
fn no_extreme_setting_of_a_piece_panics_or_hangs() {
    for value in [0.0, -1.0, 1e30, f32::NAN, f32::INFINITY] {
        let mut simulation = start(running(gauntlet()).set("hz", 10), |site| {
            furnish_gauntlet(site);
            site.put("health", "health", [0.0, 0.0, 2.0]).put("checkpoint", "first", [0.0; 3]);
            for name in ["door", "lift", "spawner", "first", "pit", "health"] {
                let node = site.node(name);
                traceur_tests::settings::each_setting(
                    site.0.graph[node].script_mut(0).unwrap(),
                    "",
                    &mut |_, _, setting| {
                        setting.as_any_mut(&mut |any| {
                            any.downcast_mut::<f32>().into_iter().for_each(|own| *own = value);
                            any.downcast_mut::<u32>().into_iter().for_each(|own| *own = value as u32);
                            any.downcast_mut::<Vec3>().into_iter().for_each(|own| *own = Vec3::repeat(value));
                        });
                    },
                );
            }
        });
        play(&mut simulation, 4.0);
        assert!(traceur::math::is_finite(status(&mut simulation, "player").position), "{value}");
    }
}
