use crate::driver::{Driver, scene};
use serde_json::json;
use traceur::{Enemy, internal::palette, math::Vec3};
use traceur_tests::{FENCE, Level};

fn behind_a_fence(name: &str) -> Driver {
    let driver = Driver::take();
    let level = Level::yard(6.0).wall(2.0, FENCE).enemy("wrath", [0.0, 0.0, 5.0]);
    driver.open(name, &level.its("patrol", json!([[3, 0, 5], [-3, 0, 5]])), |_| {});
    driver
}

#[test]
fn the_navmesh_and_its_links_follow_a_dragged_obstacle_and_the_scene_is_left_alone() {
    let driver = behind_a_fence("drag");
    let before = driver.save();
    driver.click("Enemies tab");
    let wall = driver.node("wall1");
    for middle in [2.15, -2.0, 2.15] {
        // A drag moves the node, and makes no command until it is over.
        driver.act(move |editor| {
            _ = scene(editor).graph[wall].local_transform_mut().set_position(Vec3::new(0.0, 0.5, middle))
        });
        driver.wait_for("Up to date");
        driver.settle();
        let starts: Vec<_> = driver
            .sketch()
            .dots
            .into_iter()
            .filter(|dot| dot.color == palette::link("vault") && dot.radius == 2.0)
            .collect();
        assert!(starts.len() > 10 && starts.iter().all(|dot| (dot.position.z - middle).abs() < 1.0), "{starts:?}");
    }
    driver.wait_for("No problems found.");
    assert!(!driver.is_changed() && driver.save() == before);
    driver.click("Probe tab");
}

#[test]
fn a_bake_is_stored_in_one_step_of_undo() {
    let driver = behind_a_fence("bake");
    driver.click("Bake navmesh");
    driver.until(|editor| editor.scenes.current_scene_entry_ref().has_unsaved_changes);
    assert!(driver.save().contains("Navmesh"));
    driver.undo();
    assert!(!driver.save().contains("Navmesh"));
}

#[test]
fn a_cancelled_bake_changes_nothing() {
    let driver = Driver::take();
    driver.open("cancel", &Level::yard(900.0).with("pitch", 2), |_| {});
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
    driver.wait_for("enemy reaches player");
    driver.assert_says("by vault.");
    driver.settle();
    let strokes = driver.sketch().strokes;
    for color in [palette::PATH, palette::SIGHT, palette::AUTHORED, palette::link("vault")] {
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
