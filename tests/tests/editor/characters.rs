use crate::driver::{Driver, scene, texts, widget};
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    gui::{
        file_browser::FileSelectorMessage, message::MouseButton, text::TextMessage, text_box::TextBox,
        widget::WidgetMessage,
    },
    scene::animation::AnimationPlayer,
};
use fyroxed_base::{message::Message, plugins::inspector::InspectorPlugin};
use traceur::{
    Player, Vaulter,
    clips::Span,
    internal::{palette, spans_of_signals},
};
use traceur_tests::{
    Level,
    dash::Dash,
    rigs::{Dummy, MIXAMO},
};

fn spans(driver: &Driver) -> Vec<Span> {
    driver.ask(|editor| {
        let root = crate::driver::tab(editor).scene_content_root;
        let (_, player) = scene(editor).graph.find_component::<AnimationPlayer>(root).unwrap();
        let (_, clip) = player.animations().find_by_name_ref("charge").unwrap();
        spans_of_signals(clip.signals(), 0.0, clip.length())
    })
}

#[test]
fn a_character_is_imported_and_its_spans_are_proposed_dragged_undone_and_kept() {
    let (driver, folder) = (Driver::take(), tempfile::tempdir().unwrap());
    let file = folder.path().join("Brute.gltf");
    Dummy::of(MIXAMO).write(&file);
    driver.open("import", &Level::flat(), |_| {});
    driver.click("Character tab");
    driver.click("Import an enemy");
    driver.act(|editor| {
        let interface = editor.engine.user_interfaces.first();
        interface.send(widget(interface, "Traceur import"), FileSelectorMessage::Commit(file));
    });
    driver.click("Import it");
    driver.wait_for("Wrote data/prefabs/brute.rgs, with 1 clips of its own.");
    driver.settle();
    assert_eq!(driver.selection(), [driver.node("brute")]);
    driver.click("Open prefab");
    driver.wait_for("Drag the end of a span");
    driver.click("charge");
    driver.click("Propose attack");
    let proposed = spans(&driver);
    assert!(proposed.len() == 2 && (0.6..0.8).contains(&proposed[1].begin), "{proposed:?}");

    let end = proposed[1].end / 1.2;
    driver.act(move |editor| {
        let interface = editor.engine.user_interfaces.first();
        let span_editor = widget(interface, "Timeline of the clip");
        let (bounds, button) = (interface[span_editor].screen_bounds(), MouseButton::Left);
        let [from, to] = [end - 0.005, 0.9].map(|share| bounds.position + Vector2::new(share * bounds.w(), 36.0));
        interface.post(span_editor, WidgetMessage::MouseDown { pos: from, button });
        interface.post(span_editor, WidgetMessage::MouseMove { pos: to, state: Default::default() });
        interface.post(span_editor, WidgetMessage::MouseUp { pos: to, button });
    });
    let dragged = spans(&driver);
    assert!((dragged[1].end - 1.08).abs() < 0.01, "{dragged:?}");
    driver.undo();
    assert_eq!(spans(&driver), proposed);
    driver.send(|| Message::RedoCurrentSceneCommand);
    driver.click("Import again");
    driver.assert_says("Save the prefab first.");
    driver.send(|| Message::SaveAllScenes);
    driver.click("Import again");
    driver.wait_for("Wrote data/prefabs/brute.rgs");
    driver.wait_for("Drag the end of a span");
    assert_eq!(spans(&driver), dragged);
    driver.click("Probe tab");
}

#[test]
fn an_imported_player_takes_the_place_of_the_scenes_own_in_one_step() {
    let (driver, folder) = (Driver::take(), tempfile::tempdir().unwrap());
    let file = folder.path().join("Hero.gltf");
    Dummy::of(MIXAMO).write(&file);
    driver.open("replace", &Level::flat().player("position", vec![3, 0, 4]), |_| {});
    let players = || {
        driver.ask(|editor| {
            let players = scene(editor).graph.linear_iter().filter(|node| node.has_script::<Player>());
            players.map(|node| (node.name_owned(), node.global_position().z.round())).collect::<Vec<_>>()
        })
    };
    driver.click("Character tab");
    driver.click("Import a player");
    driver.act(|editor| {
        let interface = editor.engine.user_interfaces.first();
        interface.send(widget(interface, "Traceur import"), FileSelectorMessage::Commit(file));
    });
    driver.click("Import it");
    driver.wait_for("Wrote data/prefabs/hero.rgs");
    driver.settle();
    assert_eq!(players(), [("hero".to_owned(), 4.0)]);
    driver.undo();
    assert_eq!(players(), [("player".to_owned(), 4.0)]);

    let file = folder.path().join("Hero.gltf");
    Dummy { legs: 1.2, ..Dummy::of(MIXAMO) }.write(&file);
    driver.click("Import a player");
    driver.act(|editor| {
        let interface = editor.engine.user_interfaces.first();
        interface.send(widget(interface, "Traceur import"), FileSelectorMessage::Commit(file));
    });
    let offered = driver.ask(|editor| {
        let interface = editor.engine.user_interfaces.first();
        interface[widget(interface, "Character name")].cast::<TextBox>().unwrap().text()
    });
    assert_eq!(offered, "hero_2");
    driver.act(|editor| {
        let interface = editor.engine.user_interfaces.first();
        interface.send(widget(interface, "Character name"), TextMessage::Text("hero".to_owned()));
    });
    driver.assert_says("There is a hero already. Importing replaces its model.");
    driver.click("Do not import");
    driver.click("Probe tab");
}

#[test]
fn a_move_of_ones_own_shows_in_the_inspector_and_its_range_in_problems() {
    let driver = Driver::take();
    driver.open("dash", &Level::flat(), |scene| {
        let player = scene.graph.find_handle_by_name_from_root("player");
        scene.graph[player].add_script(Dash { speed: 500.0, ..Dash::default() });
    });
    driver.select(driver.node("player"));
    let shown = driver.ask(|editor| {
        texts(editor.engine.user_interfaces.first(), editor.plugins.get::<InspectorPlugin>().inspector.to_base())
    });
    assert!(shown.contains("Cooldown") && !shown.to_lowercase().contains("missing"), "{shown}");
    driver.click("Problems tab");
    driver.assert_says("Dash > Speed");
    driver.click("Probe tab");
}

#[test]
fn the_chart_names_the_sizes_that_no_move_covers_and_mantles_are_shown() {
    let driver = Driver::take();
    driver.open("moves", &Level::flat().slab("deck", [-2.0, 0.0, 1.0], [2.0, 2.0, 5.0]).player("mantle", true), |_| {});
    driver.assert_says("deck can be mantled, with the clip \"high_mantle\"");
    assert!((driver.dot(palette::VAULT_LAND).unwrap().y - 2.0).abs() < 0.01);
    driver.click("Probe all edges");
    driver.wait_for("Edges: 0 m vaulted, 16 m mantled");
    let player = driver.node("player");
    driver.select(player);
    driver.click("Character tab");
    driver.assert_says("Every size within the limits has a move.");
    driver.act(move |editor| {
        *scene(editor).graph[player].try_get_script_mut::<Vaulter>().unwrap().moves[5].up_to_height = 1.9
    });
    driver.send(|| Message::ForceSync);
    driver.assert_says("No move covers the red sizes: 1.95 to 2.25 m high");
    driver.click("Probe tab");
}
