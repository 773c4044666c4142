use crate::driver::{Driver, scene};
use fyroxed_base::{command::Command, message::Message, scene::commands::graph::MoveNodeCommand};
use serde_json::json;
use traceur::{
    Enemy,
    internal::{math::Vec3, palette},
};
use traceur_tests::{FENCE, Level};

fn behind_a_fence(name: &str) -> Driver {
    let driver = Driver::take();
    let level = Level::yard(6.0).wall(2.0, FENCE).enemy("wrath", [0.0, 0.0, 5.0]);
    driver.open(name, &level.its("patrol", json!([[3, 0, 5], [-3, 0, 5]])), |_| {});
    driver
}

#[test]
fn a_bake_can_be_undone_and_goes_out_of_date() {
    let driver = behind_a_fence("bake");
    let before = driver.save();
    driver.assert_says("The scene has enemies but no navmesh");
    driver.click("Bake navmesh");
    driver.wait_for("Up to date");
    let baked = driver.save();
    let wall = driver.node("wall1");
    let (from, to) = (Vec3::new(0.0, 0.5, 2.15), Vec3::new(0.0, 0.5, 3.0));
    driver.send(move || Message::DoCommand(Command::new(MoveNodeCommand::new(wall, from, to))));
    driver.assert_says("The bake is out of date");
    driver.click("Bake navmesh");
    driver.wait_for("Up to date");
    driver.undo();
    driver.assert_says("The bake is out of date");
    driver.undo();
    driver.assert_says("Up to date");
    driver.undo();
    assert!(baked != before && !driver.save().contains("Navmesh"));
}

#[test]
fn a_cancelled_bake_changes_nothing() {
    let driver = Driver::take();
    driver.open("cancel", &Level::yard(140.0), |_| {});
    driver.click("Bake navmesh");
    driver.assert_says("Baking: ");
    driver.click("Cancel bake");
    driver.assert_says("The bake was cancelled.");
    assert!(!driver.is_changed());
}

#[test]
fn a_selected_enemy_shows_its_path_or_why_it_has_none() {
    let driver = behind_a_fence("path");
    let enemy = driver.node("enemy");
    driver.select(enemy);
    driver.click("Enemies tab");
    driver.assert_says("There is no navmesh to find a path on");
    driver.click("Bake navmesh");
    driver.wait_for("enemy reaches player");
    driver.assert_says("by vault.");
    let strokes = driver.sketch().strokes;
    for color in [palette::PATH, palette::SIGHT, palette::AUTHORED, palette::LINKS[0]] {
        assert!(strokes.iter().any(|stroke| stroke.color == color), "nothing is drawn in {color:?}");
    }
    driver.act(move |editor| *scene(editor).graph[enemy].try_get_script_mut::<Enemy>().unwrap().links.vault = false);
    driver.assert_says("the way is by vault, which its Links do not all allow");
}

#[test]
fn a_selected_wrath_shows_its_bands_and_scrubs_an_attack_without_changing_the_scene() {
    let driver = behind_a_fence("combat");
    let before = driver.save();
    driver.select(driver.node("enemy"));
    driver.click("Combat tab");
    let labels: Vec<_> = driver.sketch().labels.into_iter().map(|label| label.1).collect();
    assert!(["Close 2.0 m", "Far 5.0 m"].iter().all(|band| labels.contains(&band.to_string())), "{labels:?}");
    driver.click("Slash: 12 damage");
    driver.scrub("attack", 0.2);
    assert_eq!(driver.dot(palette::DESTINATION).filter(|dot| dot.y > 0.5), None);
    driver.scrub("attack", 0.5);
    let tips: Vec<_> = driver.sketch().dots.into_iter().filter(|dot| dot.color == palette::DESTINATION).collect();
    assert!(tips.iter().any(|tip| tip.position.z > 6.8 && tip.position.y > 0.9), "{tips:?}");
    assert!(!driver.is_changed() && driver.save() == before);

    driver.select(driver.node("Gun holder"));
    driver.assert_says("From the hip: ±0.100 m sideways, ±0.100 m vertically.\nAiming: ±0.020 m");
}
