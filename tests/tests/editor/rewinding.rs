use crate::driver::{Driver, scene};
use fyrox::graph::SceneGraph;
use fyroxed_base::{command::SetPropertyCommand, scene::commands::GameSceneContext};
use std::{collections::HashSet, fs, path::Path};
use traceur::{Press, internal::PLAY_RECORDING_PATH, math::Vec3};
use traceur_tests::{
    FENCE, Level,
    played::{play, player},
};

/// Where the stand-ins have their hips.
fn hips(driver: &Driver) -> Vec<Vec3> {
    driver.ask(|editor| {
        let graph = &scene(editor).graph;
        let parts =
            graph.find_by_name_from_root("Traceur replay").into_iter().flat_map(|(root, _)| graph.traverse_iter(root));
        parts.filter(|(_, node)| node.name() == "hips").map(|(_, node)| node.global_position()).collect()
    })
}

#[test]
fn a_fight_is_scrubbed_explained_played_again_and_saved_and_the_scene_is_untouched() {
    let driver = Driver::take();
    let level = Level::yard(14.0).wall(3.0, FENCE).enemy("wrath", [0.0, 0.0, 12.0]).player("health", 1000);
    driver.open("rewound", &level, |_| {});
    let before = driver.save();
    let root = std::env::current_dir().unwrap();
    play(&root, Path::new("data/scenes/rewound.rgs"), Path::new(PLAY_RECORDING_PATH), 480, |simulation, tick| {
        player(simulation).intent.movement = Vec3::z() * f32::from(tick < 100);
        if tick == 30 {
            player(simulation).press(Press::Vault);
        }
    });
    driver.click("Attempts tab");
    driver.wait_for("Attempts in the last run: ");
    driver.assert_says("0.5 s, player: ");
    driver.click("Rewind tab");
    driver.wait_for("Recorded: 8.0 s. It plays again just as it did.");
    driver.select(driver.node("enemy"));
    driver.scrub("recording", 0.99);
    driver.wait_for("enemy saw player from");
    assert!(hips(&driver).len() == 2 && hips(&driver)[0].z > 5.0, "{:?}", hips(&driver));
    assert!(!driver.is_changed() && driver.save() == before);
    let picked = hips(&driver).into_iter().flat_map(|posed| {
        driver.look_at(posed, 4.0);
        driver.click_at(posed);
        driver.selection()
    });
    assert_eq!(HashSet::<_>::from_iter(picked), HashSet::from(["player", "enemy"].map(|name| driver.node(name))));
    assert!(!driver.is_changed());
    driver.click("Leave");
    assert!(hips(&driver).is_empty());
    driver.click("< Tick");
    let wall = driver.node("wall1");
    driver.act(move |editor| {
        editor.message_sender.do_command(SetPropertyCommand::new(
            "base.local_transform.local_position".to_owned(),
            Box::new(Vec3::new(0.0, 0.5, 6.0)),
            move |context| {
                context.get_mut::<GameSceneContext>().scene.graph.try_get_node_mut(wall).ok().map(|node| node as _)
            },
        ))
    });
    driver.wait_for("With the scene as it is now, player ends");
    driver.wait_for("no longer fits the scene, which has been edited. It parts from it at 0.");
    let labels = driver.sketch().labels;
    assert!(["player, recorded", "player, what if"].iter().all(|own| labels.iter().any(|(_, words, _)| words == own)));
    driver.click("Save the stretch");
    driver.wait_for("Save the scene, and run it with: traceur run data/scenarios/rewound_stretch_1.json");
    driver.save();
    assert_eq!(traceur_tests::traceur(&root, &["run", "data/scenarios/rewound_stretch_1.json", "--stats"]).0, 0);
    fs::write(PLAY_RECORDING_PATH, "Traceur recording 9\n").unwrap();
    driver.wait_for("is of version 9");
    fs::remove_file(PLAY_RECORDING_PATH).unwrap();
}

#[test]
fn an_exploration_paints_the_level_and_opens_its_finding_in_rewind() {
    let driver = Driver::take();
    driver.open("explored", &Level::yard(3.0).enemy("wrath", [2.0, 0.0, 2.0]), |_| {});
    driver.click("Explore tab");
    driver.click("Explore the level");
    driver.wait_for("The player can fall out of the level over the edge of floor");
    driver.assert_says("Findings: 1.");
    assert!(driver.ask(|editor| scene(editor).drawing_context.lines.len()) > 300);
    driver.click("Open in Rewind");
    driver.wait_for("It plays again just as it did.");
    driver.wait_for("player has 100 health");
    assert!(hips(&driver).len() == 1 && !driver.is_changed());
}
