use crate::driver::{Driver, panel, scene, tab, widget};
use fyrox::{
    graph::SceneGraph,
    gui::{check_box::CheckBoxMessage, dock::Tile, menu::MenuItemMessage, window::WindowMessage},
};
use fyroxed_base::{
    command::Command,
    message::Message,
    scene::commands::graph::{DeleteSubGraphCommand, MoveNodeCommand},
};
use serde_json::json;
use std::fs;
use traceur::{
    ActionDetails, Event, Vaulter,
    internal::{Sketch, palette, sketch_attempt},
    math::Vec3,
};
use traceur_tests::{FENCE, Level};

fn before_a_fence(name: &str) -> Driver {
    let driver = Driver::take();
    driver.open(name, &Level::flat().wall(1.2, FENCE), |_| {});
    driver
}

/// Where a bone of the preview's mannequin is, if the preview shows.
fn previewed(driver: &Driver, bone: &'static str) -> Option<Vec3> {
    driver.ask(move |editor| {
        let root = tab(editor).editor_objects_root;
        let graph = &scene(editor).graph;
        let (bone, node) = graph.find_by_name(root, bone)?;
        let skin = graph.find_by_name(root, "body")?.1.as_mesh();
        assert!(skin.surfaces()[0].bones().contains(&bone), "the preview's skin follows other bones");
        skin.global_visibility().then(|| node.global_position())
    })
}

#[test]
fn the_panel_is_docked_and_reopens_from_the_menu() {
    let driver = Driver::take();
    let state = || {
        driver.ask(|editor| {
            let interface = editor.engine.user_interfaces.first();
            let window = &interface[panel(interface)];
            (window.visibility(), interface[window.parent()].has_component::<Tile>())
        })
    };
    assert_eq!(state(), (true, true));
    driver.act(|editor| {
        editor.engine.user_interfaces.first().send(panel(editor.engine.user_interfaces.first()), WindowMessage::Close)
    });
    assert!(!state().0);
    driver.act(|editor| {
        editor
            .engine
            .user_interfaces
            .first()
            .post(widget(editor.engine.user_interfaces.first(), "Traceur menu item"), MenuItemMessage::Click)
    });
    assert!(state().0);
    driver.send(|| Message::ResetLayout);
    assert_eq!(state(), (true, true));
}

#[test]
fn the_panels_targets_equal_the_games() {
    let level = Level::flat().wall(0.9, [1.15, 0.6]).with("yaw", 12).player("yaw", -20);
    // The panel probes at a run.
    let level = level.player("speed", 5).at(0.0, "press", "vault");
    let run = level.run();
    let Event::ActionStarted(_, ActionDetails::Vault { targets, .. }) = run.events[0].1 else {
        panic!("{:?}", run.events)
    };
    let driver = Driver::take();
    driver.open("targets", &level, |_| {});
    for (color, target) in
        [(palette::VAULT_START, targets.start), (palette::VAULTING, targets.over), (palette::VAULT_LAND, targets.land)]
    {
        let drawn = driver.dot(color).unwrap();
        assert!((drawn - target).norm() < 1e-4, "{drawn:?} against {target:?}");
    }
}

#[test]
fn the_probe_follows_a_drag_a_setting_and_its_layer_switches() {
    let driver = before_a_fence("live");
    let (wall, player) = (driver.node("wall1"), driver.node("player"));
    // A gizmo moves the node directly, and makes a command only when it is let go.
    driver.act(move |editor| scene(editor).graph[wall].set_position_xyz(0.0, 0.5, 1.0));
    assert!((driver.dot(palette::VAULT_START).unwrap().z - 0.85).abs() < 0.01);
    for on in [false, true] {
        driver.act(move |editor| {
            editor
                .engine
                .user_interfaces
                .first()
                .send(widget(editor.engine.user_interfaces.first(), "Top samples"), CheckBoxMessage::Check(Some(on)))
        });
        assert_eq!(driver.dot(palette::SAMPLE).is_some(), on);
    }
    driver.act(move |editor| {
        *scene(editor).graph[player].try_get_script_mut::<Vaulter>().unwrap().limits.max_height = 0.9
    });
    driver.send(|| Message::ForceSync);
    driver.assert_says("wall1 is 1.00 m high; the limit is 0.90 m");
}

#[test]
fn the_verdict_shows_measurements_and_a_click_selects_the_cause() {
    let driver = Driver::take();
    driver.open("verdict", &Level::flat().wall(0.8, FENCE).wall(2.0, [3.0, 0.1]), |_| {});
    for words in [
        "wall2 leaves no room to stand at the landing",
        "Height\n1.00 m\n0.50 to 1.30 m",
        "Depth\n0.30 m\nup to 1.20 m",
        "Landing height\n0.00 m",
    ] {
        driver.assert_says(words);
    }
    driver.click("Verdict");
    assert_eq!(driver.selection(), [driver.node("wall2")]);
}

#[test]
fn scrubbing_poses_the_mannequin_and_never_reaches_the_file() {
    let driver = before_a_fence("scrub");
    let before = driver.save();
    assert_eq!(previewed(&driver, "hips"), None);
    let wrists = [0.3, 0.35, 0.4, 0.45, 0.5, 0.55].map(|share| {
        driver.scrub("move", share);
        previewed(&driver, "right_hand").unwrap()
    });
    assert!(wrists.iter().any(|wrist| (wrist.y - 1.02).abs() < 0.03 && (1.15..1.5).contains(&wrist.z)), "{wrists:?}");
    assert!(!driver.is_changed() && driver.save() == before);
    driver.scrub("move", 1.0);
    let hips = previewed(&driver, "hips").unwrap();
    assert!((2.2..3.6).contains(&hips.z) && hips.y < 1.0, "it has landed: {hips:?}");
    driver.scrub("move", 0.0);
    let start = previewed(&driver, "hips");
    driver.click("Play / pause the move");
    assert_ne!(previewed(&driver, "hips"), start);
    driver.click("Stop the move");
    assert_eq!(previewed(&driver, "hips"), None);
}

#[test]
fn another_move_is_explained_scrubbed_and_painted() {
    let driver = Driver::take();
    driver.open("climb_over", &Level::flat().slab("wall", [-2.0, 0.0, 0.8], [2.0, 1.9, 0.88]), |_| {});
    let before = driver.save();
    driver.click("Ladder");
    driver.assert_says("[Ladder]");
    driver.click("Climb over");
    driver.assert_says("with the clip \"climb_over\"\nHeight\n1.90 m\n1.30 to 2.25 m");
    driver.scrub("move", 0.5);
    let hips = previewed(&driver, "hips").unwrap();
    assert!(hips.y > 1.5 && (hips.z - 0.84).abs() < 0.5, "the hips are at {hips}");
    driver.scrub("move", 1.0);
    let hips = previewed(&driver, "hips").unwrap();
    assert!(hips.y < 1.1 && hips.z > 1.1, "the hips are at {hips}");
    assert!(!driver.is_changed() && driver.save() == before);
    driver.click("Stop the move");
    driver.click("Probe all edges");
    driver.wait_for("Edges: ");
    // The rim of the floor, which can be caught, is 320 m of it.
    driver.assert_says("Edges: 0 m vaulted, 0 m mantled, 328 m for other moves");
    let wall = driver.node("wall");
    driver.act(move |editor| scene(editor).graph[wall].set_position_xyz(0.0, 1.55, 0.84));
    driver.assert_says("m high; the limit is 2.25 m");
    driver.click("Vault");
}

#[test]
fn moving_the_ghost_can_be_undone_and_does_not_change_the_scene() {
    let driver = before_a_fence("ghost");
    let before = driver.save();
    driver.click("Place ghost");
    let ghost = driver.node("Traceur ghost");
    assert_eq!(driver.selection(), [ghost]);
    let placed = driver.ask(move |editor| scene(editor).graph[ghost].global_position());
    driver
        .send(move || Message::DoCommand(Command::new(MoveNodeCommand::new(ghost, placed, Vec3::new(2.0, 0.0, 0.4)))));
    assert!((driver.dot(palette::VAULT_START).unwrap() - Vec3::new(2.0, 1.0, 1.2)).norm() < 0.01);
    assert!(!driver.is_changed());
    driver.undo();
    assert_eq!(driver.ask(move |editor| scene(editor).graph[ghost].global_position()), placed);
    assert!(!driver.is_changed() && driver.save() == before);
    // A real edit while the ghost is selected still counts.
    let wall = driver.node("wall1");
    driver.send(move || Message::DoCommand(Command::new(MoveNodeCommand::new(wall, Vec3::zeros(), Vec3::y()))));
    assert!(driver.is_changed());
}

#[test]
fn a_preview_survives_deletion_other_tabs_and_no_scene() {
    let driver = before_a_fence("first_tab");
    let player = driver.node("player");
    driver.select(player);
    driver.scrub("move", 0.5);
    driver.send(move || Message::DoCommand(Command::new(DeleteSubGraphCommand::new(player))));
    driver.assert_says("Select a character, or place the ghost.");
    assert_eq!(previewed(&driver, "hips"), None);
    driver.undo();
    driver.assert_says("wall1 can be vaulted");
    driver.open("second_tab", &Level::flat().wall(1.0, [1.4, 0.3]), |_| {});
    driver.assert_says("wall1 is 1.40 m high");
    driver.send(|| Message::NewUiScene);
    driver.assert_says("Open a 3D scene");
    assert_eq!(driver.sketch(), Sketch::default());
    driver.load("data/scenes/first_tab.rgs");
    driver.assert_says("wall1 can be vaulted");
    drop(driver);
    Driver::take().assert_says("Open a 3D scene");
}

#[test]
fn coverage_paints_every_edge_and_a_near_miss_is_framed() {
    let driver = Driver::take();
    let walls = [("good", 5.0, 1.0), ("almost", 10.0, 1.36), ("tall", 15.0, 2.0)];
    let level = walls
        .into_iter()
        .fold(Level::flat(), |level, (name, z, height)| level.slab(name, [0.0, 0.0, z], [4.0, height, z + 0.08]));
    driver.open("coverage", &level.with_few_moves(), |_| {});
    driver.click("Probe all edges");
    driver.wait_for("Edges: ");
    driver.assert_says("Edges: 8 m vaulted, 0 m mantled, 0 m for other moves, 8 m near misses, 8 m refused");
    for (color, z) in [(palette::PASS, 5.0), (palette::NEAR_MISS, 10.0), (palette::REFUSED, 15.0)] {
        let painted: Vec<_> = driver.ask(move |editor| {
            scene(editor)
                .drawing_context
                .lines
                .iter()
                .filter(|line| line.color == color)
                .map(|line| line.begin.z)
                .collect()
        });
        assert!(!painted.is_empty() && painted.iter().all(|painted| (painted - z).abs() < 0.2));
    }
    driver.click("almost is 1.36 m high");
    let pivot = driver.ask(|editor| tab(editor).camera_controller.pivot);
    assert!((driver.ask(move |editor| scene(editor).graph[pivot].global_position().z) - 10.0).abs() < 0.2);
    driver.assert_says("Height\n1.36 m");
    assert!(!driver.is_changed());
}

#[test]
fn an_attempt_that_an_earlier_release_logged_is_drawn_as_cast() {
    let driver = before_a_fence("played");
    let record = Level::flat().wall(0.7, [1.5, 0.3]).probe().record;
    let line = json!({"time": 4.2, "character": "player", "record": record}).to_string();
    let header = |scene: &str| json!({"traceur_attempts": 1, "scene": format!("data/scenes/{scene}.rgs")});
    let write = |text: String| {
        fs::create_dir_all(".traceur").and_then(|()| fs::write(".traceur/attempts.jsonl", text)).unwrap();
        driver.settle();
    };
    write(format!("{}\n{line}\n{}", header("played"), &line[..200]));
    driver.assert_says(
        "Attempts in the last run: 1. Click one to draw it. The recording is cut off or damaged at line 3.",
    );
    driver.click("Save as scenario");
    driver.assert_says("Saved. Run it with: traceur run data/scenarios/played_attempt_1.json");
    driver.click("4.2 s, player: wall1 is 1.50 m high");
    let (mut expected, drawn) = (Sketch::default(), driver.sketch());
    sketch_attempt(&mut expected, &record, |_| true);
    assert!(
        drawn.spheres == expected.spheres && drawn.dots == expected.dots && drawn.strokes.ends_with(&expected.strokes)
    );
    write(format!("{}\n{line}\n", header("other")));
    driver.assert_says("The last Play recorded nothing");
    fs::remove_file(".traceur/attempts.jsonl").unwrap();
}
