use fyrox::{
    graph::SceneGraph,
    scene::{Scene, pivot::PivotBuilder},
};
use serde_json::{Value, json};
use std::{fs, path::Path};
use traceur::{
    Goal, Motor, NavLink,
    math::{Quat, Vec3},
};
use traceur_authoring::{baking::bake_scene, project::write_scene, stage};
use traceur_tests::{FENCE, Level, TALL, demo_project, traceur};

/// Saves a level as a scene and checks that. Returns the exit status, and each finding's kind and nodes.
fn check(level: Level, change: impl FnOnce(&mut Scene)) -> (i32, Vec<String>) {
    check_as(level, change, |text| text)
}

fn check_as(level: Level, change: impl FnOnce(&mut Scene), spoil: fn(String) -> String) -> (i32, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("level.rgs");
    level.start_with(|scene| {
        bake_scene(scene, &|_| true).unwrap();
        change(scene);
        write_scene(folder.path(), &file, scene).unwrap();
    });
    fs::write(&file, spoil(fs::read_to_string(&file).unwrap())).unwrap();
    let (status, output, error) = traceur(folder.path(), &["check", "level.rgs", "--json"]);
    let report: Value = serde_json::from_str(&output).expect(&error);
    let tell = |finding: &Value| format!("{} {}", finding["kind"].as_str().unwrap(), finding["nodes"]).replace('"', "");
    (status, report["findings"].as_array().unwrap().iter().map(tell).collect())
}

fn goal(place: [f32; 3], reachable: bool) -> impl FnOnce(&mut Scene) {
    move |scene| {
        let mut goal = Goal::default();
        *goal.reachable = reachable;
        PivotBuilder::new(stage::base("flag", place.into(), Quat::identity()).with_script(goal))
            .build(&mut scene.graph);
    }
}

fn yard() -> Level {
    Level::yard(6.0)
}

#[track_caller]
fn assert_finds(result: (i32, Vec<String>), status: i32, findings: &[&str]) {
    assert_eq!(result, (status, findings.iter().map(ToString::to_string).collect()));
}

#[test]
fn a_wall_that_cannot_be_vaulted_is_no_error_and_a_near_miss_is_a_warning() {
    assert_finds(check(yard().wall(2.0, TALL), |_| {}), 0, &[]);
    let just_too_high = yard().wall(2.0, [1.36, 0.3]);
    assert_finds(check(just_too_high.clone(), |_| {}), 0, &[]);
    assert_finds(check(just_too_high.with_few_moves(), |_| {}), 0, &["near_miss [wall1]"]);
}

#[test]
fn a_spawn_in_a_wall_or_off_the_navmesh_is_named() {
    assert_finds(check(yard().wall(-0.1, TALL), |_| {}), 1, &["buried_spawn [player,wall1]"]);
    assert_finds(check(yard().enemy("wrath", [9.0, 0.0, 0.0]), |_| {}), 1, &["off_navmesh [enemy]"]);
}

#[test]
fn an_enemy_or_patrol_point_that_cannot_be_reached_is_named() {
    assert_finds(
        check(yard().wall(2.0, TALL).enemy("wrath", [0.0, 0.0, 4.0]), |_| {}),
        1,
        &["unreachable_enemy [enemy,player]"],
    );
    let patrolling =
        |prefab| yard().wall(2.0, FENCE).enemy(prefab, [3.0, 0.0, 0.0]).its("patrol", json!([[3, 0, -3], [3, 0, 4]]));
    assert_finds(check(patrolling("wrath"), |_| {}), 0, &[]);
    assert_finds(check(patrolling("wanderer"), |_| {}), 1, &["unreachable_patrol_point [[3, 0, 4],enemy]"]);
}

#[test]
fn a_bad_setting_a_bad_link_and_a_dropped_script_are_named_and_an_old_bake_is_no_fault() {
    let level = || yard().wall(2.0, FENCE).enemy("wrath", [3.0, 0.0, 0.0]);
    let changing = |name: &'static str, change: fn(&mut fyrox::scene::node::Node)| {
        check(level(), move |scene| {
            let node = scene.graph.find_handle_by_name_from_root(name);
            change(&mut scene.graph[node]);
        })
    };
    assert_finds(changing("wall1", |wall| wall.set_position(Vec3::new(0.0, 0.5, 3.0))), 0, &[]);
    assert_finds(
        changing("player", |player| *player.try_get_script_mut::<Motor>().unwrap().turn_rate = -1.0),
        1,
        &["problem [player]"],
    );
    assert_finds(changing("wall1", |wall| wall.add_script(NavLink::default())), 1, &["bad_link [wall1]"]);
    assert_finds(
        check_as(level(), goal([0.0; 3], true), |text| text.replace("3c1f8e52b713", "3c1f8e52b7ff")),
        1,
        &["dropped_script [flag]"],
    );
}

#[test]
fn a_goal_is_proved_by_driving_the_player_to_it() {
    let tower =
        |height| yard().player("mantle", true).wall(1.0, FENCE).slab("tower", [-6.0, 0.0, 3.5], [6.0, height, 6.0]);
    assert_finds(check(tower(2.0), goal([0.0, 2.0, 5.0], true)), 0, &[]);
    assert_finds(check(tower(2.0), goal([0.0, 2.0, 5.0], false)), 1, &["reachable_goal [flag,player]"]);
    assert_finds(check(tower(4.5), goal([0.0, 4.5, 5.0], true)), 1, &["unreachable_goal [flag,player]"]);
    assert_finds(check(tower(4.5), goal([0.0, 4.5, 5.0], false)), 0, &[]);
    // The navmesh knows nothing of a kinematic wall, so only the drive can find this one.
    let gate = yard().wall(2.0, TALL).with("velocity", json!([0, 0, 0]));
    assert_finds(check(gate, goal([0.0, 0.0, 5.0], true)), 1, &["unreachable_goal [flag,player]"]);
}

#[test]
fn the_demo_scenes_are_clean_a_map_is_drawn_and_bad_input_is_told_apart() {
    let project = demo_project();
    for scene in ["course", "arena", "starter"] {
        let (status, output, _) =
            traceur(project.path(), &["check", &format!("data/scenes/{scene}.rgs"), "--map", "map.png"]);
        assert!(status == 0 && fs::read(project.path().join("map.png")).unwrap().starts_with(b"\x89PNG"), "{output}");
    }
    fs::write(project.path().join("level.json"), yard().wall(-0.1, TALL).0.to_string()).unwrap();
    assert_eq!(traceur(project.path(), &["check", "level.json"]).0, 1);
    let (status, _, error) = traceur(Path::new("."), &["check", "absent.rgs"]);
    assert!(status == 2 && error.contains("no such file"), "{error}");
}

#[test]
fn a_prefab_by_itself_needs_no_player_and_no_ground() {
    let project = demo_project();
    for prefab in ["wrath", "player", "door", "trigger", "wall"] {
        let (status, output, error) = traceur(project.path(), &["check", &format!("data/prefabs/{prefab}.rgs")]);
        assert!(status == 0 && output.ends_with("errors: 0, warnings: 0\n"), "{output}{error}");
    }
}

#[test]
fn the_plinth_of_a_tall_wall_is_no_near_miss() {
    let folder = tempfile::tempdir().unwrap();
    for height in [0.41, 0.45, 1.35] {
        let walled =
            yard().wall(2.25, [4.0, 0.5]).wall(2.0, [height, 1.0]).as_triangles(&folder.path().join("wall.glb"));
        fs::write(folder.path().join("wall.json"), walled.0.to_string()).unwrap();
        assert_eq!(traceur(folder.path(), &["check", "wall.json"]).1, "wall.json: errors: 0, warnings: 0\n");
    }
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn other_peoples_walls_give_no_false_warning() {
    let folder = tempfile::tempdir().unwrap();
    for prop in ["wall", "wall_broken", "wall_window_open"] {
        let model =
            json!({"path": traceur_tests::asset(&format!("props/kaykit-dungeon/{prop}.glb")), "position": [0, 0, 3]});
        fs::write(folder.path().join("room.json"), yard().player("mantle", true).push("models", model).0.to_string())
            .unwrap();
        assert_eq!(traceur(folder.path(), &["check", "room.json"]).1, "room.json: errors: 0, warnings: 0\n");
    }
}
