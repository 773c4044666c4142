//! The Place tab's tools, and the Problems tab's check.

use crate::driver::{Driver, scene, widget};
use fyrox::gui::{message::KeyCode, numeric::NumericUpDownMessage};
use fyroxed_base::{command::Command, message::Message, scene::commands::graph::DeleteSubGraphCommand};
use std::path::Path;
use traceur::{AtRest, Enemy, Finish, Motor, Shuttle, SignalKind, Trigger, internal::PlayStart, math::Vec3};
use traceur_authoring::{
    check::check,
    measure::Bounds,
    scenario::{Looks, Playthrough, Scenario},
};
use traceur_tests::{
    Level, Run,
    pieces::{Site, corridor},
};

fn yard(name: &str) -> Driver {
    let driver = Driver::take();
    driver.open(
        name,
        &Level::yard(12.0).player("mantle", true).slab("deck", [6.0, 0.0, 4.0], [10.0, 5.0, 8.0]),
        |_| {},
    );
    driver.look_at(Vec3::z() * 4.0, 22.0);
    driver.click("Place tab");
    driver
}

fn bounds(driver: &Driver, name: &'static str) -> Bounds {
    let node = driver.node(name);
    driver.ask(move |editor| {
        let graph = &scene(editor).graph;
        Bounds::of(graph, &graph[node])
    })
}

#[track_caller]
fn assert_near(found: Vec3, expected: [f32; 3]) {
    assert!((found - Vec3::from(expected)).norm() < 0.01, "{found:?} is not {expected:?}");
}

fn type_size(driver: &Driver, field: &'static str, metres: f32) {
    driver.act(move |editor| {
        let interface = editor.engine.user_interfaces.first();
        interface.send(widget(interface, field), NumericUpDownMessage::Value(metres));
    });
}

#[test]
fn a_prefab_is_placed_again_and_again_stretched_by_a_drag_and_sized_in_metres() {
    let driver = yard("stamps");
    driver.click("Crate");
    driver.click_at([-3.1, 0.0, 2.1]);
    driver.click_at([8.0, 5.0, 6.0]);
    assert_near(bounds(&driver, "Crate").at([0.5, 0.0, 0.5]), [-3.0, 0.0, 2.0]);
    assert_near(bounds(&driver, "Crate_2").at([0.5, 0.0, 0.5]), [8.0, 5.0, 6.0]);
    driver.click("Block");
    driver.drag([-6.0, 0.0, 4.0], [-2.0, 0.0, 7.0]);
    assert_near(bounds(&driver, "Block").size(), [4.0, 1.0, 3.0]);
    assert_near(bounds(&driver, "Block").middle(), [-4.0, 0.5, 5.5]);
    for (height, verdict) in [
        (1.3, "1.30 m high: low enough to be vaulted, up to 1.30 m"),
        (1.42, "mantled, up to 2.25 m"),
        (3.5, "no move gets above 3.20 m"),
    ] {
        type_size(&driver, "Height in metres", height);
        assert_near(bounds(&driver, "Block").size(), [4.0, height, 3.0]);
        driver.assert_says(verdict);
    }
    driver.click_at([3.0, 0.0, 1.0]);
    assert_near(bounds(&driver, "Block_2").size(), [1.0, 3.5, 1.0]);
    driver.click("Door");
    driver.drag([0.0, 0.0, 3.0], [3.0, 0.0, 7.0]);
    assert_near(bounds(&driver, "Door").size(), [5.0, 4.0, 0.3]);
    assert_near(*driver.script::<Shuttle>("Door").travel, [5.0, 0.0, 0.0]);
    driver.press(KeyCode::Escape);
    let before = driver.save();
    driver.click_at([-8.0, 0.0, 0.0]);
    assert!(driver.save() == before, "the tool was not put down");
}

#[test]
fn a_patrol_is_laid_dragged_and_cut_by_clicks_and_each_is_one_step_of_undo() {
    let driver = yard("patrol");
    driver.place("Wrath", [-3.0, 0.0, 2.0]);
    driver.click("Lay its patrol");
    let places = || {
        let points = driver.script::<Enemy>("Wrath").patrol_points;
        driver.ask(move |editor| {
            points
                .iter()
                .map(|&point| scene(editor).graph[point].global_position().map(f32::round).into())
                .collect::<Vec<[f32; 3]>>()
        })
    };
    let (first, second, third, moved) = ([-6.0, 0.0, 4.0], [0.0, 0.0, 8.0], [8.0, 5.0, 6.0], [3.0, 0.0, 3.0]);
    let states = [
        vec![],
        vec![first],
        vec![first, second],
        vec![first, second, third],
        vec![first, moved, third],
        vec![moved, third],
    ];
    for (index, (from, to)) in
        [(first, first), (second, second), (third, third), (second, moved), (first, first)].into_iter().enumerate()
    {
        driver.drag(from, to);
        assert_eq!(places(), states[index + 1]);
    }
    assert_eq!(*driver.script::<Enemy>("Wrath").at_rest, AtRest::Patrol);
    for state in states.iter().rev().skip(1) {
        driver.undo();
        assert_eq!(places(), *state);
    }
    for state in states.iter().skip(1) {
        driver.redo();
        assert_eq!(places(), *state);
    }
}

#[test]
fn pieces_are_wired_by_picking_and_drawn_and_a_wire_to_a_deleted_one_is_a_problem() {
    let driver = yard("wires");
    driver.place("Door", [0.0, 0.0, 8.0]);
    driver.place("Spawner", [-6.0, 0.0, 6.0]);
    driver.place("Trigger", [0.0, 0.0, 3.0]);
    driver.click("Wire On Enter");
    for point in [[0.0, 3.0, 8.0], [-6.0, 0.0, 6.0], [0.0, 3.0, 8.0]] {
        driver.click_at(point);
    }
    driver.click("Switch: Door");
    let wires =
        || Vec::from_iter(driver.script::<Trigger>("Trigger").on_enter.iter().map(|wire| (*wire.target, *wire.signal)));
    let (door, spawner) = (driver.node("Door"), driver.node("Spawner"));
    assert_eq!(wires(), [(door, SignalKind::On), (spawner, SignalKind::Switch)]);
    let labels = Vec::from_iter(driver.sketch().labels.into_iter().map(|label| label.1));
    assert!(
        ["On Enter: On", "On Enter: Switch", "Spawner: 2 waves of 2"]
            .iter()
            .all(|own| labels.contains(&(*own).to_owned())),
        "{labels:?}"
    );
    driver.wait_for("No problems found.");
    driver.send(move || Message::DoCommand(Command::new(DeleteSubGraphCommand::new(door))));
    driver.assert_says("Trigger: a wire of On Enter leads to a node that has been deleted");
    driver.click("Remove wire");
    assert_eq!(wires(), [(spawner, SignalKind::Switch)]);
    driver.wait_for("No problems found.");
    driver.press(KeyCode::Escape);
    driver.click_at([-6.0, 0.0, 6.0]);
    assert_eq!(driver.selection(), [spawner]);
}

#[test]
fn a_lift_is_sent_to_a_floor_by_a_click_and_a_finish_to_a_new_level_that_is_sound() {
    let driver = yard("lift");
    driver.place("Lift", [4.5, 0.0, 6.0]);
    driver.click("Pick where it goes");
    driver.click_at([8.0, 5.0, 6.0]);
    assert_near(*driver.script::<Shuttle>("Lift").travel, [0.0, 4.8, 0.0]);
    driver.place("Finish", [8.0, 5.0, 7.0]);
    driver.click("Go on to a new level");
    driver.wait_for("No problems found.");
    let next = driver.script::<Finish>("Finish").next().unwrap();
    assert!(check(&Scenario::of_scene(&next).unwrap(), &|_| true).unwrap().findings.is_empty());
    driver.click("Play from");
    driver.act(|editor| editor.settings.build.profiles.clear());
    driver.drag([8.0, 5.0, 5.0], [6.0, 5.0, 5.0]);
    let start = PlayStart::take().unwrap();
    assert!(
        (start.position - Vec3::new(8.0, 5.0, 5.0)).norm() < 0.01 && (start.yaw.to_degrees() + 90.0).abs() < 0.1,
        "{start:?}"
    );
    assert_eq!(PlayStart::take(), None);
}

#[test]
fn problems_lists_what_check_finds_and_is_never_green_before_it_has() {
    let driver = Driver::take();
    driver.open("truth", &corridor(20.0).enemy("wrath", [1.7, 0.0, 5.0]), |scene| {
        Site(scene).put("door", "door", [0.0, 0.0, 10.0]).put("finish", "finish", [0.0, 0.0, 18.0]);
        // A script of the game's own, which only the editor knows.
        Site(scene).add("player", traceur_tests::dash::Dash::default());
    });
    driver.wait_for("Errors: 2. Warnings: 1");
    let mut findings =
        check(&Scenario::of_scene(Path::new("data/scenes/truth.rgs")).unwrap(), &|_| true).unwrap().findings;
    findings.retain(|finding| finding.kind != "dropped_script");
    assert_eq!(findings.len(), 3);
    findings.iter().for_each(|finding| driver.assert_says(&finding.message));
    driver.click("finish must be reachable");
    assert_eq!(driver.selection(), [driver.node("finish")]);
    driver.click("Move to ground");
    let door = driver.node("door");
    driver.send(move || Message::DoCommand(Command::new(DeleteSubGraphCommand::new(door))));
    driver.wait_for("No problems found.");
    driver.ask(|editor| editor.message_sender.send(Message::UndoCurrentSceneCommand));
    while !driver.text().contains("Errors: 1. Warnings: 1") {
        assert!(!driver.text().contains("No problems"));
    }
    driver.redo();
    driver.click("Cancel the check");
    std::thread::sleep(std::time::Duration::from_secs(1));
    driver.settle();
    driver.assert_says("The check was cancelled.");
    driver.click("Check again");
    driver.wait_for("No problems found.");
}

#[test]
fn every_enemy_of_a_kind_follows_its_prefab_once_that_is_tuned() {
    let driver = yard("tuning");
    driver.place("Jumper", [-3.0, 0.0, 2.0]);
    driver.save();
    let level = driver.ask(|editor| editor.scenes.current_scene_entry_ref().id);
    driver.click("Tune every jumper");
    driver.until(|editor| {
        editor.scenes.current_scene_entry_ref().path.as_deref() == Some(Path::new("data/prefabs/jumper.rgs"))
    });
    driver.settle();
    let root = driver.selection()[0];
    let tune = |speed: f32| {
        driver.act(move |editor| *scene(editor).graph[root].try_get_script_mut::<Motor>().unwrap().run_speed = speed);
        driver.save();
    };
    let (prefab, before) =
        (driver.ask(|editor| editor.scenes.current_scene_entry_ref().id), *driver.script::<Motor>("Jumper").run_speed);
    tune(7.25);
    driver.send(move || Message::SetCurrentScene(level));
    let node = driver.node("Jumper");
    driver.until(move |editor| *scene(editor).graph[node].try_get_script::<Motor>().unwrap().run_speed == 7.25);
    driver.send(move || Message::SetCurrentScene(prefab));
    tune(before);
}

#[test]
fn a_tuned_enemy_is_saved_as_a_kind_that_can_be_placed_and_has_no_patrol() {
    let driver = yard("kinds");
    driver.place("Wrath", [-3.0, 0.0, 2.0]);
    driver.click("Lay its patrol");
    driver.click_at([-6.0, 0.0, 4.0]);
    driver.press(KeyCode::Escape);
    let node = driver.node("Wrath");
    driver.act(move |editor| *scene(editor).graph[node].try_get_script_mut::<Motor>().unwrap().run_speed = 6.5);
    driver.select(node);
    driver.click("Save as a new kind, \"wrath_2\"");
    driver.place("wrath_2", [2.0, 0.0, 2.0]);
    let placed = driver.selection()[0];
    let (speed, enemy) = driver.ask(move |editor| {
        let node = &scene(editor).graph[placed];
        (*node.try_get_script::<Motor>().unwrap().run_speed, node.try_get_script::<Enemy>().unwrap().clone())
    });
    assert!(placed != node && enemy.patrol_points.is_empty());
    assert_eq!((speed, enemy.kind.as_str(), *enemy.at_rest), (6.5, "wrath_2", AtRest::KeepPost));
    let level = Level::yard(6.0).enemy("wrath_2", [0.0, 0.0, 4.0]).its("yaw", 180).set("seconds", 5);
    let scenario = Scenario::parse(&level.0.to_string(), Path::new("data/scenarios/kind.json")).unwrap();
    let run = Run::of(&mut Playthrough::start(scenario, Looks::Unseen).unwrap(), |_| {});
    assert!(run.last().health < 100);
}

#[test]
fn the_enemies_tab_draws_a_gunners_ranges_and_its_cover_behind_the_deck() {
    let driver = yard("cover");
    driver.place("Gunner", [4.0, 0.0, 9.0]);
    driver.click("Enemies tab");
    driver.wait_for("Gunner reaches");
    let labels = driver.sketch().labels;
    let place_of = |words: &str| labels.iter().find(|label| label.1 == words).expect(words).0;
    ["Sees 20.0 m", "Keeps off 6.0 m", "Closes to 12.0 m"].into_iter().for_each(|words| _ = place_of(words));
    let cover = place_of("Nearest cover");
    assert!(cover.x > 6.0 && cover.z > 8.0, "{cover}");
}

#[test]
fn a_wire_goes_to_what_was_clicked_or_nowhere() {
    let driver = Driver::take();
    driver.open("miswired", &Level::yard(12.0).enemy("wrath", [5.0, 0.0, 3.0]), |scene| {
        let mut site = Site(scene);
        site.put("hazard", "lava", [0.0, -6.0, 0.0]).scale("lava", [30.0, 1.0, 30.0]);
        site.put("trigger", "trigger", [-5.0, 0.0, 3.0]);
    });
    driver.look_at(Vec3::zeros(), 22.0);
    driver.click("Place tab");
    driver.select(driver.node("trigger"));
    driver.click("Wire On Enter");
    driver.click_at([5.0, 1.0, 3.0]);
    driver.assert_says("enemy takes no signals");
    driver.click_at([0.0, 0.0, 8.0]);
    assert!(driver.script::<Trigger>("trigger").on_enter.is_empty());
    driver.press(KeyCode::Escape);
}
