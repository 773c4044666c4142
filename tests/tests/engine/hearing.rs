use fyrox::graph::SceneGraph;
use serde_json::json;
use traceur::{EnemyState, Event};
use traceur_tests::{Level, node, play, status};

/// A wall hides the player from whoever is further than 3 m along -Z.
fn hidden() -> Level {
    Level::yard(40.0).player("health", 100_000).slab("wall", [-6.0, 0.0, -3.3], [6.0, 8.0, -3.0])
}

fn is_roused(level: Level) -> bool {
    level.set("seconds", 2).run_enemy().enemy_states().contains(&EnemyState::Targeting)
}

#[test]
fn a_shot_is_heard_within_20_metres_and_a_hard_landing_within_6() {
    let foe = |distance: f32| hidden().enemy("wrath", [0.0, 0.0, -distance]);
    let shot = |distance| is_roused(foe(distance).at(0.5, "press", "fire"));
    let fall = |distance, height| is_roused(foe(distance).player("position", json!([0, height, 0])));
    assert_eq!(
        [shot(19.9), shot(20.1), fall(5.9, 3.0), fall(6.1, 3.0), fall(5.0, 1.2)],
        [true, false, true, false, false]
    );
    assert!(!is_roused(foe(5.0).at(0.5, "press", "fire").its("follow_player", false)));
    assert!(!is_roused(foe(5.0).at(0.5, "press", "fire").its("team", "player")));
    assert!(!is_roused(foe(5.0).at(0.5, "press", "fire").set("version", 1)));
}

#[test]
fn it_goes_to_where_the_noise_was_and_not_to_where_the_player_is_and_then_gives_up() {
    let level =
        hidden().enemy("wrath", [0.0, 0.0, -9.0]).at(0.5, "press", "fire").at(0.8, "teleport", json!([38, 0, 38]));
    let run = level.set("seconds", 14).run_enemy();
    run.assert_reaches([0.0; 3], 0.5);
    assert_eq!(run.enemy_states(), [EnemyState::Idle, EnemyState::Targeting, EnemyState::Idle]);
}

#[test]
fn a_player_whose_tag_is_taken_away_is_not_heard() {
    let mut simulation = hidden().enemy("wrath", [0.0, 0.0, -5.0]).at(0.5, "press", "fire").start();
    let player = node(&simulation, "player");
    simulation.graph_mut().try_get_node_mut(player).unwrap().set_tag(String::new());
    assert!(play(&mut simulation, 1.0).iter().all(|(_, event)| *event != Event::StateEntered(EnemyState::Targeting)));
}

#[test]
fn one_who_hears_or_sees_tells_its_own_team_nearby_who_tell_nobody() {
    for (first, fires) in [([0.0, 0.0, -19.0], true), ([9.0, 0.0, 0.0], false)] {
        let away = traceur::math::Vec3::from(first);
        let at = |beyond: f32| (away + away.normalize() * beyond).into();
        let level = hidden()
            .enemy("wrath", first)
            .enemy("wrath", at(7.0))
            .its("name", "near")
            .enemy("wrath", at(14.0))
            .its("name", "far");
        let mut simulation = if fires { level.at(0.1, "press", "fire") } else { level }.start();
        play(&mut simulation, 0.8);
        let states = ["enemy", "near", "far"].map(|name| status(&mut simulation, name).enemy.unwrap().state);
        assert_eq!(states, [EnemyState::Targeting, EnemyState::Targeting, EnemyState::Idle]);
    }
}
