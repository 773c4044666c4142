//! A scenario's `settings`, `pieces` and `wires`, and what earlier versions become.

use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use serde_json::{Value, json};
use traceur::{
    AtRest, Enemy, Hang, Melee, Motor, OrbitCamera, Shuttle, Spawner, Vaulter,
    settings::{correct, prelude::*},
};
use traceur_authoring::project::{Project, write_scene};
use traceur_authoring::scenario::{Looks, Playthrough, Scenario};
use traceur_tests::{Level, node, pieces::piece, play, project_root, status, trace_of};

fn refusal(level: Level) -> String {
    let scenario = Scenario::parse(&level.0.to_string(), &project_root().join("test.json"));
    scenario.and_then(|scenario| Playthrough::start(scenario, Looks::Unseen)).err().unwrap().cause
}

fn wired(on: &str, to: &str) -> Level {
    let trigger = json!({"name": "plate", "prefab": "trigger", "position": [0, 0, 0], "wires": [{"on": on, "to": to}]});
    Level::yard(9.0).push("pieces", trigger).piece("door", "door", [0.0, 0.0, 5.0])
}

#[test]
fn every_kind_of_setting_can_be_given_and_outlasts_a_save() {
    let own = json!({
        "Motor": {"jump_height": 2}, "Vaulter": {"limits": {"max_height": 1.1}}, "OrbitCamera": {"start_pitch": 5},
    });
    let its = json!({
        "Enemy": {"at_rest": "patrol", "patrol_points": ["door", "gate"]},
        "Melee": {"fist": [{"damages": [7]}]}, "Character": {"team": "red"},
    });
    let level = Level::yard(9.0).player("settings", own).enemy("wrath", [5.0, 0.0, 5.0]).its("settings", its);
    let level =
        level.piece("door", "door", [0.0, 0.0, 5.0]).configure("door", json!({"Shuttle": {"travel": [0, 2, 0]}}));
    let level = level
        .piece("gate", "spawner", [-5.0, 0.0, 5.0])
        .configure("gate", json!({"Spawner": {"prefab": "jumper", "count": 1}}));
    let mut simulation = level.set("settings", json!({"Motor": {"jump_height": 0.5}})).at(0.1, "reload", true).start();
    play(&mut simulation, 0.2);
    let graph = simulation.graph();
    let [player, enemy] = ["player", "enemy"].map(|name| &graph[node(&simulation, name)]);
    assert_eq!([player, enemy].map(|own| *own.try_get_script::<Motor>().unwrap().jump_height), [2.0, 0.5]);
    assert_eq!(*player.try_get_script::<Vaulter>().unwrap().limits.max_height, 1.1);
    assert_eq!(*graph.linear_iter().find_map(|own| own.try_get_script::<OrbitCamera>()).unwrap().start_pitch, 5.0);
    let mind = enemy.try_get_script::<Enemy>().unwrap();
    assert_eq!(*mind.at_rest, AtRest::Patrol);
    assert_eq!(*mind.patrol_points, ["door", "gate"].map(|name| node(&simulation, name)));
    let fist = &enemy.try_get_script::<Melee>().unwrap().fist;
    assert_eq!(Vec::from_iter(fist.iter().map(|attack| attack.damages.to_vec())), [[7]]);
    assert_eq!(piece::<Shuttle>(&simulation, "door").script.travel.y, 2.0);
    let prefab = (*piece::<Spawner>(&simulation, "gate").script.prefab).clone().unwrap();
    assert_eq!(prefab.resource_uuid(), simulation.project.prefab("jumper").unwrap().resource_uuid());
    assert_eq!(status(&mut simulation, "enemy").team, Some("red"));
}

#[test]
fn a_wire_sets_a_piece_off_and_a_scaled_piece_is_as_large_as_it_says() {
    let mut simulation = wired("on_enter", "door").start();
    play(&mut simulation, 0.5);
    assert!(piece::<Shuttle>(&simulation, "door").is_open());
    let heights = [json!(1), json!(2), json!([2, 0.5, 2])].map(|scale| {
        let block = json!({"name": "block", "prefab": "block", "position": [0, 0, 0], "scale": scale});
        Level::flat().push("pieces", block).player("position", json!([0, 6, 0])).run().last().position.y
    });
    assert!(heights[0] > 0.5);
    assert!(
        (heights[1] - 2.0 * heights[0]).abs() < 0.01 && (heights[2] - 0.5 * heights[0]).abs() < 0.01,
        "{heights:?}"
    );
}

#[test]
fn every_shipped_piece_can_be_scaled() {
    let prefabs =
        "block checkpoint crate door fence finish gun hazard health key ladder lift rail spawner trigger wall window"
            .split(' ');
    let scaled = |prefab| json!({"name": prefab, "prefab": prefab, "position": [0, 0, 9], "scale": [2, 1, 1.5]});
    let level = prefabs.fold(Level::flat(), |level, prefab| level.push("pieces", scaled(prefab)));
    assert_eq!(Playthrough::start(level.scenario(), Looks::Unseen).err().map(|error| error.cause), None);
}

#[test]
fn a_piece_below_the_root_of_its_prefab_has_the_name_and_gets_the_signals() {
    let project = traceur_tests::demo_project();
    let mut scene = Scene::new();
    let door = traceur::spawn(
        &Project::open(project.path()).unwrap().prefab("door").unwrap(),
        &mut scene,
        Default::default(),
        0.0,
    );
    scene.graph[door].set_name("Leaf");
    write_scene(project.path(), "data/prefabs/gateway.rgs".as_ref(), &mut scene).unwrap();
    let level = Level::flat().piece("gate", "gateway.rgs", [0.0, 0.0, 5.0]).at(
        0.1,
        "signal",
        json!({"to": "gate", "signal": "on"}),
    );
    let scenario = Scenario::parse(&level.0.to_string(), &project.path().join("test.json")).unwrap();
    let mut simulation = Playthrough::start(scenario, Looks::Unseen).unwrap();
    play(&mut simulation, 0.5);
    assert!(piece::<Shuttle>(&simulation, "gate").is_open());
}

#[test]
fn each_mistake_is_refused_by_its_field() {
    let own = |settings: Value| Level::flat().player("settings", settings);
    let late = json!({"name": "late", "prefab": "wrath", "position": [0, 0, 5], "settings": {"Enemy": {"sight": 1}}});
    for (level, cause) in [
        (
            own(json!({"Motor": {"jump_hieght": 2}})),
            "player.settings.Motor: it has no setting \"jump_hieght\"; it has ",
        ),
        (own(json!({"Moter": {}})), "player.settings: it has no script \"Moter\"; it has "),
        (own(json!({"Enemy": {}})), "player.settings: it has no script \"Enemy\""),
        (own(json!({"Motor": 2})), "player.settings.Motor: it cannot be 2"),
        (own(json!({"Motor": {"jump_height": -1}})), "player.settings.Motor.jump_height: -1 is not between 0 and"),
        (own(json!({"Motor": {"jump_height": "2"}})), "player.settings.Motor.jump_height: \"2\" is not a number"),
        (own(json!({"Character": {"health": 1.5}})), "player.settings.Character.health: 1.5 is not a whole number"),
        (
            own(json!({"Vaulter": {"limits": {"max_height": 99}}})),
            "player.settings.Vaulter.limits.max_height: 99 is not between",
        ),
        (
            own(json!({"Vaulter": {"moves": [{"kind": "leap"}]}})),
            "player.settings.Vaulter.moves[0].kind: \"leap\" is none of Vault, Mantle",
        ),
        (
            Level::flat().set("settings", json!({"Spawner": {"wave": 1}})),
            "settings.Spawner: it has no setting \"wave\"",
        ),
        (Level::flat().at(1.0, "spawn", late), "inputs[0].spawn.settings.Enemy: it has no setting \"sight\""),
        (wired("on_entry", "door"), "pieces[0].wires[0].on: it has no \"on_entry\"; it has on_enter, on_leave"),
        (wired("on_enter", "floor"), "pieces[0].wires[0].to: \"floor\" takes no signals"),
        (
            wired("on_enter", "door").at(1.0, "signal", json!({"to": "floor"})),
            "inputs[0].signal.to: nothing that takes signals",
        ),
        (
            Level::flat().push("expect", json!({"event": "hit", "with": {"target": "nobody"}, "count": 0})),
            "expect[0].with.target: no actor",
        ),
        (
            Level::flat().push("pieces", json!({"name": "it", "prefab": "wrath", "position": [0, 0, 3], "scale": 2})),
            "pieces[0].scale: a collider of wrath ignores scale",
        ),
        (wired("on_enter", "dor"), "pieces[0].wires[0].to: nothing is named \"dor\""),
        (wired("on_enter", "door").piece("door", "lift", [0.0; 3]), "pieces[2].name: \"door\" is taken"),
        (wired("on_enter", "door").set("version", 2), "pieces: it needs \"version\": 3"),
        (Level::flat().piece("it", "portcullis", [0.0; 3]), "pieces[0].prefab: "),
        (Level::flat().enemy("door", [0.0; 3]), "enemies[0].prefab: door is no character; list it in pieces"),
    ] {
        let refusal = refusal(level);
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}

#[test]
fn an_earlier_version_keeps_its_moves_and_its_dead_and_gets_the_whole_trace() {
    let level =
        Level::yard(9.0).enemy("wrath", [5.0, 0.0, 5.0]).at(0.0, "damage", json!({"actor": "enemy", "amount": 1000}));
    for (version, hangs, keeps_the_dead) in [(1, false, true), (2, true, true), (3, true, false)] {
        let mut simulation = level.clone().set("version", version).at(0.1, "press", "jump").start();
        assert!(trace_of(&mut simulation, 11.0, |_| {}).contains("action_started"));
        assert_eq!(*simulation.script::<Hang>(simulation.player()).unwrap().enabled, hangs);
        assert_eq!(simulation.graph().find_by_name_from_root("enemy").is_some(), keeps_the_dead);
    }
}

settings! {
    /// A game's own group of settings.
    pub struct Nozzle("7a1d3c55-0b0e-4f43-9a55-1d6f0e2b8c02") {
        /// In newtons.
        #[reflect(min_value = 0.0, max_value = 10.0)]
        thrust: f32 = 5.0,
    }
}

settings! {
    /// A game's own script.
    pub struct Jetpack("7a1d3c55-0b0e-4f43-9a55-1d6f0e2b8c03") {
        /// Its group.
        nozzle: Nozzle = Nozzle::default(),
    }
}

#[test]
fn a_games_own_nested_settings_are_held_to_their_ranges() {
    let mut jetpack = Jetpack::default();
    *jetpack.nozzle.thrust = 11.0;
    let fields = Vec::from_iter(correct(&mut jetpack).into_iter().map(|correction| correction.field));
    assert_eq!(fields, ["Nozzle > Thrust"]);
    assert_eq!(*jetpack.nozzle.thrust, 5.0);
}
