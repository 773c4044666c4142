//! A scene's simulation, stepped alone, taken back, and held to itself.

use fyrox::{core::pool::Handle, graph::SceneGraph, script::ScriptTrait};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::atomic::{AtomicU32, Ordering};
use traceur::{
    Action, Asset, Character, Cue, Director, Event, Inputs, Intent, Loader, Move, MoveMut, MoveRef, Press, Progress,
    Request, Signal, SignalKind, Simulation, Snapshot, SnapshotError, Start, Traceur, World, math::Vec3,
    settings::prelude::*,
};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::first_difference;
use traceur_tests::{FENCE, Level, character, node, play, status, trace_of};

/// A chase over a fence, past a trigger that starts a wave and opens a door, beside a lift.
fn busy() -> Level {
    let wires = json!([{"on": "on_enter", "to": "gate", "signal": "on"}, {"on": "on_enter", "to": "door"}]);
    Level::yard(12.0)
        .set("seconds", 60)
        .wall(3.0, FENCE)
        .player("auto_vault", true)
        .player("health", 100_000)
        .enemy("wrath", [3.0, 0.0, -4.0])
        .push("pieces", json!({"name": "start", "prefab": "trigger", "position": [0, 0, 2], "wires": wires}))
        .piece("gate", "spawner", [-3.0, 0.0, -6.0])
        .piece("door", "door", [7.0, 0.0, 7.0])
        .piece("lift", "lift", [-8.0, 0.0, 6.0])
}

fn alone(simulation: &Playthrough) -> Simulation {
    Director::simulation(simulation.graph()).unwrap().clone()
}

fn names(simulation: &Playthrough) -> Vec<String> {
    let characters = simulation.graph().linear_iter().filter(|node| node.has_script::<Character>());
    let mut names = Vec::from_iter(characters.map(|node| node.name_owned()));
    names.sort();
    names
}

fn snapshots(simulation: &Playthrough) -> [Snapshot; 2] {
    let exact = Snapshot::take(simulation.graph()).unwrap();
    [Snapshot::from_bytes(&exact.to_bytes().unwrap()).unwrap(), exact]
}

#[test]
fn stepping_it_alone_on_another_thread_gives_what_the_scene_does() {
    let mut scene = busy().start();
    let (mut simulation, player) = (alone(&scene), scene.player());
    let mut intent = Intent::default();
    intent.movement = Vec3::z();
    let stepping = std::thread::spawn(move || {
        let steps = (0..300)
            .map(|_| (simulation.step(Inputs::default().ask(player, Request::Intend(intent))), simulation.clone()));
        Vec::from_iter(steps)
    });
    character(&mut scene, "player").intent = intent;
    for (events, simulation) in stepping.join().unwrap() {
        scene.tick();
        assert_eq!(simulation.difference(&alone(&scene)), Ok(None), "at {} s", scene.time);
        assert_eq!(events.characters, scene.events, "at {} s", scene.time);
    }
    assert_eq!(names(&scene), ["enemy", "gate #1", "gate #2", "player"]);
}

#[test]
fn a_scene_goes_on_from_a_simulation_that_has_been_stepped_alone() {
    let mut scene = busy().start();
    let mut simulation = alone(&scene);
    simulation.step(Inputs::default().send(Signal::new(Handle::NONE, node(&scene, "gate"), SignalKind::On)));
    (0..60).for_each(|_| _ = simulation.step(&Inputs::default()));
    Director::set_simulation(scene.graph_mut(), &simulation).unwrap();
    assert_eq!(names(&scene), ["enemy", "gate #1", "gate #2", "player"]);
    play(&mut scene, 1.0);
    (0..60).for_each(|_| _ = simulation.step(&Inputs::default()));
    for (id, name, status) in simulation.characters() {
        assert_eq!(scene.status(id), Some(&status), "{name}");
    }
}

#[test]
fn a_snapshot_is_exact_from_each_tick_around_a_wave_and_takes_back_what_came_since() {
    for ticks in 0..5 {
        for form in 0..2 {
            let mut simulation = busy().start();
            simulation.send(Signal::new(Handle::NONE, node(&simulation, "gate"), SignalKind::On));
            trace_of(&mut simulation, f64::from(ticks) / 60.0 + 0.01, |_| {});
            let (snapshot, time, before) = (snapshots(&simulation)[form].clone(), simulation.time, names(&simulation));
            let future = trace_of(&mut simulation, 2.0, |_| {});
            assert!(future.contains("gate #2"));
            snapshot.restore(simulation.graph_mut()).unwrap();
            assert_eq!(names(&simulation), before);
            simulation.time = time;
            let again = trace_of(&mut simulation, 2.0, |_| {});
            assert_eq!(first_difference(&again, &future), None, "after {ticks} ticks, in form {form}");
        }
    }
}

#[test]
fn a_snapshot_is_exact_with_an_enemy_in_a_moving_door() {
    let level =
        Level::yard(9.0).set("seconds", 60).piece("door", "door", [0.0, 0.0, 4.0]).enemy("wanderer", [0.0, 0.0, 4.0]);
    let level = level.configure(
        "door",
        json!({"Shuttle": {"moves": "swinging", "starts_open": true, "when_blocked": "squeeze_out"}}),
    );
    for moment in [0.3, 0.5, 0.7] {
        let mut simulation = level.start();
        trace_of(&mut simulation, moment, |_| {});
        let (all, time) = (snapshots(&simulation), simulation.time);
        let future = trace_of(&mut simulation, 2.0, |_| {});
        for snapshot in all {
            snapshot.restore(simulation.graph_mut()).unwrap();
            simulation.time = time;
            assert!(trace_of(&mut simulation, 2.0, |_| {}) == future, "from {moment} s");
        }
    }
}

#[test]
fn restoring_undoes_what_game_code_spawned_and_despawned_or_says_why_it_cannot() {
    let late = json!({"name": "late", "prefab": "jumper", "position": [5, 0, -5]});
    let mut simulation = busy().at(0.5, "spawn", late).start();
    play(&mut simulation, 0.2);
    let (snapshot, before) = (Snapshot::take(simulation.graph()).unwrap(), status(&mut simulation, "enemy"));
    character(&mut simulation, "enemy").despawn();
    play(&mut simulation, 1.0);
    assert_eq!(names(&simulation), ["late", "player"]);
    snapshot.restore(simulation.graph_mut()).unwrap();
    assert_eq!(names(&simulation), ["enemy", "player"]);
    assert_eq!(status(&mut simulation, "enemy"), before);
    let enemy = node(&simulation, "enemy");
    assert!(play(&mut simulation, 5.0).iter().any(|(who, event)| *who == enemy && matches!(event, Event::Hit { .. })));

    simulation.graph_mut().remove_node(enemy);
    play(&mut simulation, 0.1);
    assert_eq!(snapshot.restore(simulation.graph_mut()), Err(SnapshotError::Lost(vec!["enemy".to_owned()])));
    play(&mut simulation, 0.1);
    assert_eq!(names(&simulation), ["player"]);
}

#[test]
fn the_sync_test_finds_nothing_in_the_kit_and_changes_nothing() {
    let level = busy().at(0.3, "move", json!([0, 1])).at(2.0, "press", "fire").at(2.5, "reload", true);
    let level = level.at(3.0, "damage", json!({"actor": "enemy", "amount": 1000})).at(3.2, "hitch", 0.3);
    let mut tested = level.start();
    tested.start_sync_test(8);
    assert!(trace_of(&mut tested, 5.0, |_| {}) == trace_of(&mut level.start(), 5.0, |_| {}));
    assert_eq!(tested.divergence(), None);
}

#[test]
fn two_who_strike_each_other_in_one_step_both_fall() {
    let fighter = |level: Level, z: f32, team: &str| {
        let settings = json!({"Melee": {"fist": [{"damages": [50]}]}});
        level
            .enemy("wrath", [0.0, 0.0, z])
            .its("yaw", 90.0 + 90.0 * z.signum())
            .its("team", team)
            .its("health", 1)
            .its("weapon", "fist")
            .its("settings", settings)
    };
    let level = fighter(fighter(Level::yard(6.0).set("player", json!(null)), -0.6, "red"), 0.6, "blue");
    let events = play(&mut level.start(), 4.0);
    assert_eq!(events.iter().filter(|(_, event)| *event == Event::Died).count(), 2, "{events:?}");
}

settings! {
    /// Rises by an asset's worth in each step.
    pub struct Levitation("7a1d3c55-0b0e-4f43-9a55-1d6f0e2b8c01") {
        /// It counts its steps outside its state.
        cheats: bool = false,
    }
}

impl ScriptTrait for Levitation {}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rising {
    rise: Asset<f32>,
    steps: u32,
}

impl Move for Levitation {
    const NAME: &'static str = "levitate";
    type Assets = Option<Asset<f32>>;
    type State = ();
    type Action = Rising;

    fn load(&self, loader: &mut Loader) -> Self::Assets {
        Some(loader.share(0.01))
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, _: &World) -> Start<Rising> {
        let rise = me.assets.clone().filter(|_| cue.asks_for::<Self>());
        rise.map_or(Start::Pass, |rise| Start::Begin(Rising { rise, steps: 0 }))
    }
}

impl Action<Levitation> for Rising {
    fn step(&mut self, me: MoveMut<Levitation>, _: &World, dt: f32) -> Progress {
        static STEPS: AtomicU32 = AtomicU32::new(0);
        self.steps = if *me.script.cheats { STEPS.fetch_add(1, Ordering::Relaxed) } else { self.steps + 1 };
        let body = &mut me.pawn.body;
        body.climb(body.position + Vec3::y() * *self.rise, body.yaw, dt);
        Progress::Going
    }
}

fn levitating(cheats: bool) -> Playthrough {
    let mut simulation = Level::flat().start();
    Traceur::register_move::<Levitation>(&Default::default(), "Levitation");
    let (player, mut script) = (simulation.player(), Levitation::default());
    *script.cheats = cheats;
    simulation.graph_mut()[player].add_script(script);
    character(&mut simulation, "player").press(Press::Move(Levitation::NAME));
    simulation
}

#[test]
fn an_action_that_holds_an_asset_is_restored_with_it() {
    let mut simulation = levitating(false);
    play(&mut simulation, 0.5);
    for snapshot in snapshots(&simulation) {
        snapshot.restore(simulation.graph_mut()).unwrap();
        play(&mut simulation, 0.5);
        assert!((status(&mut simulation, "player").position.y - 0.6).abs() < 1e-3);
    }
}

#[test]
fn the_sync_test_names_the_step_and_the_field_of_a_move_that_keeps_state_elsewhere() {
    let mut simulation = levitating(true);
    simulation.start_sync_test(4);
    play(&mut simulation, 0.5);
    let divergence = simulation.divergence().unwrap();
    assert_eq!(divergence.step, 1);
    assert!(
        divergence.field.starts_with("player > moves > levitate") && divergence.field.ends_with("steps"),
        "{divergence}"
    );
}
