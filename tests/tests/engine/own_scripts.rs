//! The examples, and the command on a project that has scripts of its own.

use fyrox::graph::SceneGraph;
use serde_json::json;
use std::{fs, path::Path, process::Command};
use traceur::Player;
use traceur_authoring::project::{Project, write_scene};
use traceur_tests::{Level, dash::Dash, demo_project, program, project_root, traceur};

fn example(name: &str, folder: &Path, arguments: &[&str]) -> (bool, String) {
    let output =
        Command::new(program(&format!("examples/{name}"))).current_dir(folder).args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn the_examples_hold_what_they_assert() {
    for name in [
        "ally",
        "armour",
        "coward",
        "dash",
        "direction",
        "launch_pad",
        "pickup",
        "rollback",
        "save_and_load",
        "state_machine",
    ] {
        let (passes, output) = example(name, &project_root(), &[]);
        assert!(passes && !output.is_empty(), "{name}: {output}");
    }
    assert!(fs::read_to_string(project_root().join("examples/dash.rs")).unwrap().lines().count() < 100);
}

#[test]
fn a_games_own_command_loads_its_move_and_the_plain_one_says_that_it_cannot() {
    let project = demo_project();
    let folder = project.path();
    let (opened, path) = (Project::open(folder).unwrap(), Path::new("data/scenes/starter.rgs"));
    let mut scene = opened.scene(path).unwrap();
    let player = scene.graph.pair_iter().find(|(_, node)| node.has_script::<Player>()).unwrap().0;
    scene.graph[player].add_script(Dash::default());
    write_scene(folder, path, &mut scene).unwrap();
    let level = Level::empty().set("scene", "data/scenes/starter.rgs").player("from_scene", true);
    let level =
        level.at(0.2, "press", "dash").push("expect", json!({"event": "action_ended", "with": {"action": "dash"}}));
    fs::write(folder.join("dash.json"), level.0.to_string()).unwrap();
    let (passes, trace) = example("command", folder, &["run", "dash.json"]);
    assert!(passes && trace.contains("\"health\":100,\"action\":\"dash\""), "{trace:.400}");
    for verb in ["bake", "check"] {
        let (passes, output) = example("command", folder, &[verb, "data/scenes/starter.rgs"]);
        assert!(passes, "{output}");
    }
    assert!(example("command", folder, &["run", "dash.json", "--stats"]).0, "the bake has kept the script");
    let (status, trace, error) = traceur(folder, &["run", "dash.json"]);
    assert!(status == 2 && trace.is_empty() && error.contains("Player") && error.contains("cargo traceur"), "{error}");
}
