use serde_json::{Value, json};
use std::fs;
use traceur_tests::{FENCE, Level, project_root, traceur};

/// The exit status, standard output and standard error of `traceur run`, started in an empty folder.
fn run(scenario: &[u8], beside: &[(&str, &[u8])], flags: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in beside.iter().chain([&("scénario 1.json", scenario)]) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let result = traceur(folder.path(), &[&["run", "scénario 1.json"], flags].concat());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1 + beside.len(), "it left files behind");
    result
}

fn vault() -> Level {
    Level::flat().wall(0.8, FENCE).at(0.5, "press", "vault").set("seconds", 2)
}

#[test]
fn the_trace_is_the_same_however_the_file_was_saved() {
    let text = serde_json::to_string_pretty(&vault().0).unwrap();
    let (status, trace, _) = run(text.as_bytes(), &[], &["--joints"]);
    let lines: Vec<Value> = trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let events: Vec<_> =
        lines.iter().filter_map(|line| line["event"].as_str()).filter(|event| event.starts_with("vault")).collect();
    assert_eq!(
        (status, lines.iter().filter(|line| line["type"] == "tick").count(), events),
        (0, 120, vec!["vault_started", "vault_ended"])
    );
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [windows.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        assert!(run(&bytes, &[], &["--joints"]).1 == trace);
    }
}

#[test]
fn the_yaw_in_the_trace_is_the_one_asked_for() {
    for yaw in [0.0, 90.0, 119.0, 120.0, 121.0, -120.0, 150.0, 179.5, -179.99] {
        let (_, trace, _) =
            run(Level::flat().player("yaw", yaw).set("seconds", 0.1).0.to_string().as_bytes(), &[], &[]);
        let last: Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
        // The engine finds a body's rotation by iteration, which stops some 0.03° short of a half turn.
        assert!((last["actors"][0]["yaw"].as_f64().unwrap() - yaw).abs() < 0.1, "{last} for {yaw}");
    }
}

#[test]
fn stats_are_one_line() {
    let (_, output, _) = run(vault().0.to_string().as_bytes(), &[], &["--stats"]);
    let stats: Value = serde_json::from_str(&output).unwrap();
    assert!(stats["ticks"] == 120 && stats["mean_tick_ms"].is_f64() && stats["p99_tick_ms"].is_f64());
}

#[test]
fn a_mistake_is_named_and_prints_no_trace() {
    let model = fs::read(project_root().join("data/models/mannequin.glb")).unwrap();
    let scene = fs::read(project_root().join("data/prefabs/wall.rgs")).unwrap();
    let beside =
        [("cut.glb", &model[..model.len() / 2]), ("cut.rgs", &scene[..scene.len() / 2]), ("junk.fbx", b"junk")];
    let with_model = |path: &str| vault().push("models", json!({"path": path, "position": [0, 0, 0]}));
    for (level, cause) in [
        (vault().set("secnds", 2), "unknown field `secnds`"),
        (vault().set("version", 4).set("novelty", 1), "version: this Traceur reads versions 1 to 3, not 4"),
        (vault().set("version", 1).at(1.0, "reload", true), "inputs[1].reload: it needs \"version\": 2"),
        (vault().set("version", 1).player("team", "red"), "player.team: it needs \"version\": 2"),
        (vault().set("version", 1).at(1.0, "press", "attack"), "inputs[1].press: version 1 has only"),
        (vault().at(1.0, "press", "dsah"), "inputs[1].press: the player has no move \"dsah\""),
        (vault().player("moves", json!(["fly"])), "player.moves"),
        (vault().at(1.0, "heal", json!({"actor": "player", "amount": -1})), "inputs[1].heal.amount"),
        (vault().at(1.0, "order", json!({"actor": "ghost", "go_to": [0, 0, 0]})), "inputs[1].order.actor"),
        (
            vault().at(1.0, "spawn", json!({"name": "player", "prefab": "wrath", "position": [0, 0, 5]})),
            "inputs[1].spawn.name",
        ),
        (vault().with("size", json!([1, 0, 1])), "boxes[1].size: 0 is not between"),
        (vault().with("center", json!([1, 2])), "boxes[1].center"),
        (vault().player("yaw", 1e39), "player.yaw"),
        (vault().at(1.0, "move", json!([0, 0, 1])), "inputs[1].move: the list has too many items"),
        (vault().player("from_scene", true), "player.from_scene: the scenario names no scene"),
        (vault().push("inputs", json!({"t": 1})), "inputs[1]: an input has exactly one action"),
        (vault().at(1.0, "remove", "wall1").at(1.5, "remove", "wall1"), "inputs[2].remove"),
        (vault().at(1.0, "damage", json!({"actor": "ghost", "amount": 1})), "no actor is named \"ghost\""),
        (vault().set("player", Value::Null), "inputs[0]: it needs a player"),
        (vault().set("scene", "cut.rgs"), "cut.rgs cannot be loaded"),
        (with_model(".\\cut.glb"), "cut.glb cannot be loaded"),
        (with_model("junk.fbx"), "junk.fbx cannot be loaded"),
    ] {
        let (status, trace, error) = run(level.0.to_string().as_bytes(), &beside, &[]);
        assert!(status == 2 && trace.is_empty() && error.lines().count() == 1, "{status}: {error}");
        assert!(error.contains("scénario 1.json") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_failed_expectation_says_what_happened_instead() {
    let high = Level::flat().with_few_moves().wall(0.8, [1.42, 0.3]).at(0.5, "press", "vault");
    let expecting =
        |level: &Level, expectation| run(level.clone().push("expect", expectation).0.to_string().as_bytes(), &[], &[]);
    for (expectation, passes, fails, words) in [
        (
            json!({"event": "vault_ended", "with": {"outcome": "landed"}}),
            &vault(),
            &high,
            "What happened: player vault_refused at 0.52 s (wall1 is 1.42 m high",
        ),
        (
            json!({"actor": "player", "event": "vault_started", "count": 0}),
            &high,
            &vault(),
            "0 times, but has it 1 times. What happened: player vault_started at 0.52 s",
        ),
        (
            json!({"actor": "player", "ends_in": {"min": [-1, -1, 1.5], "max": [1, 1, 4]}}),
            &vault(),
            &high,
            "but ends at [0.00, ",
        ),
    ] {
        let (status, _, error) = expecting(fails, expectation.clone());
        assert!(
            expecting(passes, expectation).0 == 0
                && status == 1
                && error.contains("expect[0]: ")
                && error.contains(words),
            "{error}"
        );
    }
    for (expectation, cause) in [
        (json!({"event": "vaulted"}), "expect[0].event"),
        (json!({"event": "died", "with": {"reason": "x"}}), "expect[0].with"),
        (json!({"event": "vault_refused", "with": {"reason": "to_high"}, "count": 0}), "expect[0].with.reason"),
        (json!({"event": "hit", "with": {"damage": "5"}, "count": 0}), "expect[0].with.damage"),
        (json!({"actor": "nobody", "event": "died", "count": 0}), "expect[0].actor"),
        (json!({"actor": "player"}), "expect[0]: it needs either"),
    ] {
        let (status, _, error) = expecting(&high, expectation);
        assert!(status == 2 && error.contains(cause), "{error}");
    }
}

#[test]
fn several_files_are_all_run_and_the_worst_gives_the_status() {
    let failing = vault().push("expect", json!({"event": "died"})).0.to_string();
    let (good, beside) = (vault().0.to_string(), [("failing.json", failing.as_bytes()), ("bad.json", b"{")]);
    let (status, output, _) = run(good.as_bytes(), &beside, &["failing.json", "--stats"]);
    assert_eq!((status, output.lines().count()), (1, 4));
    let (status, output, error) = run(good.as_bytes(), &beside, &["bad.json", "failing.json", "--stats"]);
    assert!(status == 2 && output.lines().count() == 4 && error.contains("bad.json") && error.contains("failing.json"));
}

#[test]
fn the_example_scenarios_pass_on_the_demo_scenes() {
    let project = traceur_tests::demo_project();
    fs::create_dir(project.path().join("data/scenarios")).unwrap();
    let files = ["data/scenarios/chain.json", "data/scenarios/chase.json"];
    for file in files {
        fs::copy(project_root().join(file), project.path().join(file)).unwrap();
    }
    let (status, _, error) = traceur(project.path(), &["run", files[0], files[1], "--stats"]);
    assert_eq!((status, error), (0, String::new()));
}
