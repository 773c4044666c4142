//! Orders for enemies, teams, and questions about the scene.

use serde_json::{Value, json};
use traceur::{EnemyState, Event, Order, Questions, math::Vec3};
use traceur_tests::{FENCE, Level, TALL, character, node, play, status};

fn alone() -> Level {
    Level::yard(6.0).set("seconds", 10).set("player", Value::Null).enemy("wrath", [0.0, 0.0, -3.0])
}

#[test]
fn an_enemy_that_is_sent_somewhere_says_once_whether_it_got_there() {
    for (wall, said, ends) in [(FENCE, Event::Arrived, 3.5..4.5), (TALL, Event::CannotArrive, 0.0..1.0)] {
        let run = alone().wall(1.0, wall).at(0.2, "order", json!({"actor": "enemy", "go_to": [2, 0, 4]})).run_enemy();
        let answers = run.events.iter().filter(|(_, event)| matches!(event, Event::Arrived | Event::CannotArrive));
        assert_eq!(answers.map(|(_, event)| event).collect::<Vec<_>>(), [&said]);
        assert!(ends.contains(&run.last().position.z), "{:?}", run.last());
    }
}

#[test]
fn an_enemy_follows_stops_attacks_and_resumes() {
    let level = Level::yard(14.0).enemy("wrath", [0.0, 0.0, -3.0]).its("sight_radius", 0).player("health", 1000);
    let mut simulation = level.start();
    let (player, enemy) = (simulation.player(), node(&simulation, "enemy"));
    let hits = |events: Vec<(_, Event)>| events.iter().filter(|(_, event)| matches!(event, Event::Hit { .. })).count();
    character(&mut simulation, "enemy").order(Order::Follow(player));
    character(&mut simulation, "player").teleport(Vec3::new(9.0, 0.0, 9.0));
    assert_eq!(hits(play(&mut simulation, 7.0)), 0);
    let near = status(&mut simulation, "enemy").position;
    assert!((near - Vec3::new(9.0, 0.0, 9.0)).norm() < 2.5, "{near:?}");
    character(&mut simulation, "enemy").order(Order::Stop);
    character(&mut simulation, "player").teleport(Vec3::zeros());
    play(&mut simulation, 2.0);
    assert!((status(&mut simulation, "enemy").position - near).norm() < 0.01);
    character(&mut simulation, "enemy").order(Order::Attack(player));
    assert!(hits(play(&mut simulation, 10.0)) > 0);
    character(&mut simulation, "enemy").order(Order::Resume);
    character(&mut simulation, "player").teleport(Vec3::new(-9.0, 0.0, -9.0));
    assert!(play(&mut simulation, 10.0).contains(&(enemy, Event::StateEntered(EnemyState::Idle))));
}

#[test]
fn characters_fight_those_of_other_teams_and_a_team_can_change() {
    let level = Level::yard(8.0).player("health", 10_000).enemy("wrath", [0.0, 0.0, 3.0]).its("health", 10_000);
    let mut simulation = level.its("team", "player").enemy("wanderer", [2.0, 0.0, 5.0]).its("health", 10_000).start();
    let victims = |events: Vec<(_, Event)>| {
        let mut victims: Vec<_> = events
            .iter()
            .filter_map(|(_, event)| if let Event::Hit { target, .. } = event { Some(*target) } else { None })
            .collect();
        victims.dedup();
        victims
    };
    assert_eq!(victims(play(&mut simulation, 10.0)), [node(&simulation, "enemy1")]);
    *character(&mut simulation, "enemy").team = "enemy".to_owned();
    assert_eq!(victims(play(&mut simulation, 15.0)), [simulation.player()]);
}

#[test]
fn questions_are_answered_and_change_nothing() {
    let level = Level::yard(6.0).wall(0.8, FENCE).wall(4.0, TALL).enemy("wrath", [0.0, 0.0, 5.0]).its("yaw", 180);
    let level = level.enemy("wanderer", [3.0, 0.0, -3.0]);
    let mut simulation = level.start();
    let [player, hidden, seen] = ["player", "enemy", "enemy1"].map(|name| node(&simulation, name));
    let questions = Questions::of(simulation.graph()).unwrap();
    assert_eq!([hidden, seen].map(|other| questions.can_see(player, other)), [false, true]);
    assert!(!questions.can_see(hidden, player) && !questions.can_see(Default::default(), player));
    assert!(questions.probe(player).unwrap().verdict.is_ok());
    assert!(questions.path(Vec3::zeros(), Vec3::new(0.0, 0.0, 2.5)).unwrap().is_complete);
    let beyond = Vec3::new(1.0, 0.0, 5.0);
    assert!(!questions.path(Vec3::zeros(), beyond).unwrap().is_complete);
    let nearest = questions.nearest_reachable(Vec3::zeros(), beyond).unwrap();
    assert!((nearest - Vec3::new(1.0, 0.0, 3.6)).norm() < 0.3, "{nearest:?}");
    assert_eq!(play(&mut simulation, 3.0), play(&mut level.start(), 3.0));
}
