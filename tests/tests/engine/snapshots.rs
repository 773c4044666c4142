//! Going back, or saving and loading, gives the same bytes as never having stopped.

use proptest::prelude::*;
use serde_json::json;
use traceur::{Event, Motor, Snapshot, SnapshotError};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::first_difference;
use traceur_tests::{FENCE, Level, character, director, node, play, seeded, status, trace_of};

/// A vault, a mantle, a jump, shots, a lift, a sensor, and enemies of each kind who cross links and fight.
fn busy() -> Level {
    Level::yard(14.0)
        .set("seconds", 60)
        .wall(0.8, FENCE)
        .slab("deck", [-3.0, 0.0, 5.0], [3.0, 1.6, 9.0])
        .slab("lift", [-12.0, 0.0, -12.0], [-9.0, 0.2, -9.0])
        .with("velocity", json!([0, 0.2, 0]))
        .slab("zone", [-2.0, 0.0, 1.5], [2.0, 2.0, 3.5])
        .with("kind", "sensor")
        .player("mantle", true)
        .player("health", 100_000)
        .enemy("wrath", [1.0, 0.0, -4.0])
        .enemy("wrath", [-5.0, 0.0, 4.0])
        .its("weapon", "fist")
        .enemy("jumper", [8.0, 0.0, -6.0])
        .its("patrol", json!([[8, 0, 6], [8, 0, -6]]))
        .enemy("wanderer", [-10.5, 0.2, -10.5])
        .at(0.2, "press", "vault")
        .at(1.4, "move", json!([0, 1]))
        .at(1.9, "press", "jump")
        .at(3.2, "move", json!([0, 0]))
        .at(3.4, "press", "jump")
        .at(3.6, "look", json!([25, 0]))
        .at(4.4, "press", "fire")
}

#[track_caller]
fn assert_same(one: &str, other: &str) {
    assert_eq!(first_difference(one, other), None);
}

fn reloaded_at(level: &Level, times: &[f64], seconds: f64) -> String {
    let level = times.iter().fold(level.clone(), |level, &time| level.at(time, "reload", true));
    trace_of(&mut level.start(), seconds, |_| {})
}

#[test]
fn a_game_that_is_saved_and_loaded_in_the_middle_of_each_action_goes_on_the_same() {
    let whole = reloaded_at(&busy(), &[], 9.0);
    for action in ["vault", "mantle", "jump", "attack"] {
        let is_under_way =
            |line: &&str| line.contains("\"tick\"") && line.contains(&format!("\"action\":\"{action}\""));
        let line = whole.lines().filter(is_under_way).nth(12).unwrap_or_else(|| panic!("no {action} is played"));
        let time = serde_json::from_str::<serde_json::Value>(line).unwrap()["t"].as_f64().unwrap();
        assert_same(&reloaded_at(&busy(), &[time], 9.0), &whole);
    }
}

#[test]
fn a_save_of_a_loaded_game_loads_too() {
    let level = busy().player("view", "first");
    assert_same(&reloaded_at(&level, &[0.0, 0.5, 0.5, 0.52, 2.0, 4.45], 6.0), &reloaded_at(&level, &[], 6.0));
}

proptest! {
    #![proptest_config(seeded(4))]
    #[test]
    fn a_game_may_be_saved_at_any_time(times in [0.0..3.0, 3.0..6.0, 6.0..9.0], seed in 0..100, hz in 20..130) {
        let level = busy().set("seed", seed).set("hz", hz);
        assert_same(&reloaded_at(&level, &times, 11.0), &reloaded_at(&level, &[], 11.0));
    }
}

/// Inputs are not part of a snapshot, so these levels have none after it.
fn assert_goes_back(simulation: &mut Playthrough, through_bytes: bool) {
    let (mut snapshot, time) = (Snapshot::take(simulation.graph()).unwrap(), simulation.time);
    if through_bytes {
        snapshot = Snapshot::from_bytes(&snapshot.to_bytes().unwrap()).unwrap();
    }
    let future = trace_of(simulation, 4.0, |_| {});
    snapshot.restore(simulation.graph_mut()).unwrap();
    simulation.time = time;
    assert_same(&trace_of(simulation, 4.0, |_| {}), &future);
}

#[test]
fn a_snapshot_goes_back_to_the_middle_of_a_vault_a_jump_or_an_attack() {
    let yard = Level::yard(12.0).set("seconds", 60).wall(0.8, FENCE).enemy("wrath", [1.0, 0.0, -3.0]);
    for (level, who, action) in [
        (yard.clone().at(0.1, "press", "vault"), "player", "vault"),
        (yard.clone().at(0.0, "move", json!([1, -1])).at(0.5, "press", "jump"), "player", "jump"),
        (yard.clone(), "enemy", "attack"),
        (yard.clone().at(0.1, "press", "vault"), "enemy", "vault"),
    ] {
        for through_bytes in [false, true] {
            let mut simulation = level.start();
            while status(&mut simulation, who).action != Some(action) {
                assert!(simulation.time < 10.0, "no {action}");
                trace_of(&mut simulation, 0.01, |_| {});
            }
            trace_of(&mut simulation, 0.2, |_| {});
            assert_goes_back(&mut simulation, through_bytes);
        }
    }
}

#[test]
fn a_snapshot_brings_back_the_dead_and_survives_a_despawn() {
    let mut simulation = Level::yard(8.0).enemy("wrath", [0.0, 0.0, 5.0]).enemy("wanderer", [5.0, 0.0, 0.0]).start();
    let snapshot = Snapshot::take(simulation.graph()).unwrap();
    character(&mut simulation, "player").set_health(0);
    character(&mut simulation, "enemy").despawn();
    assert!(play(&mut simulation, 1.0).contains(&(node(&simulation, "player"), Event::Died)));
    snapshot.restore(simulation.graph_mut()).unwrap();
    play(&mut simulation, 1.0);
    assert_eq!(status(&mut simulation, "player").health, 100);
}

#[test]
fn a_game_that_is_saved_while_paused_goes_on_the_same() {
    let level = Level::flat().wall(0.8, FENCE).at(0.0, "press", "vault");
    let [plain, reloaded] = [false, true].map(|reloads| {
        let mut simulation = level.start();
        play(&mut simulation, 0.4);
        *director(&mut simulation).paused = true;
        play(&mut simulation, 0.2);
        if reloads {
            simulation.reload().unwrap();
        }
        play(&mut simulation, 0.2);
        *director(&mut simulation).paused = false;
        trace_of(&mut simulation, 2.0, |_| {})
    });
    assert!(plain.contains("vault_ended"));
    assert_same(&plain, &reloaded);
}

#[test]
fn damaged_bytes_are_refused() {
    let bytes = Snapshot::take(busy().start().graph()).unwrap().to_bytes().unwrap();
    for damaged in [&bytes[..bytes.len() / 2], &[], b"not a snapshot"] {
        assert!(matches!(Snapshot::from_bytes(damaged), Err(SnapshotError::Data(_))));
    }
    assert_eq!(Snapshot::take(&Default::default()).unwrap_err(), SnapshotError::NotRunning);
}

#[test]
fn nothing_that_is_done_to_a_crowd_is_taken_for_a_teleport() {
    let marchers = |count: u8| {
        (0..count).fold(Level::yard(24.0), |level, index| {
            let (x, z, name) =
                (2.0 * f32::from(index % 10) - 10.0, -8.0 - 2.0 * f32::from(index / 10), format!("e{index}"));
            let level = level.enemy("wrath", [x, 0.0, z]).its("sight_radius", 0).its("name", name.clone());
            level.at(0.0, "order", json!({"actor": name, "go_to": [x, 0, z - 8.0]}))
        })
    };
    let newcomer = json!({"name": "late", "prefab": "wrath", "position": [9, 0, 9], "sight_radius": 0});
    type Meddling = fn(&mut Playthrough);
    let meddlings: [(Level, Meddling); 4] = [
        (marchers(36), |simulation| simulation.reload().unwrap()),
        (marchers(36), |simulation| {
            Snapshot::take(simulation.graph()).unwrap().restore(simulation.graph_mut()).unwrap()
        }),
        (marchers(36), |simulation| *simulation.script::<Motor>(node(simulation, "e3")).unwrap().jump_height = 0.5),
        (marchers(31).at(1.0, "spawn", newcomer), |_| {}),
    ];
    let places = |simulation: &mut Playthrough| {
        Vec::from_iter((0..31).map(|index| status(simulation, &format!("e{index}")).position))
    };
    for (index, (level, meddle)) in meddlings.into_iter().enumerate() {
        let [mut plain, mut meddled] = [(); 2].map(|()| level.start());
        play(&mut plain, 2.0);
        play(&mut meddled, 0.9);
        meddle(&mut meddled);
        assert!(play(&mut meddled, 1.1).iter().all(|(_, event)| *event != Event::Teleported), "case {index}");
        assert_eq!(places(&mut meddled), places(&mut plain), "case {index}");
    }
}
