//! What game code can do to one character, and to time.

use fyrox::graph::SceneGraph;
use serde_json::json;
use traceur::{Animator, ClipPlay, Event, Mode, Outcome, Press, Snapshot, math::Vec3};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::pieces::swinging;
use traceur_tests::vault_outcome;
use traceur_tests::{FENCE, Level, Run, character, director, node, play, status};

fn only(events: Vec<(impl Sized, Event)>) -> Vec<Event> {
    events.into_iter().map(|(_, event)| event).filter(|event| !matches!(event, Event::Footstep(_))).collect()
}

#[test]
fn healing_stops_at_full_health_and_revives() {
    let mut simulation = Level::flat().start();
    character(&mut simulation, "player").set_health(90);
    character(&mut simulation, "player").heal(u32::MAX);
    assert!(
        matches!(only(play(&mut simulation, 0.1))[..], [Event::Damaged(damage), Event::Healed(10)] if damage.amount == 10)
    );
    character(&mut simulation, "player").set_health(0);
    character(&mut simulation, "player").intent.movement = Vec3::z();
    character(&mut simulation, "player").heal(0);
    assert_eq!(only(play(&mut simulation, 2.0)).last(), Some(&Event::Died));
    assert_eq!(status(&mut simulation, "player").position.z, 0.0);
    character(&mut simulation, "player").heal(30);
    assert_eq!(only(play(&mut simulation, 1.0)), [Event::Healed(30), Event::Revived]);
    assert!(status(&mut simulation, "player").position.z > 3.0);
}

#[test]
fn a_revived_enemy_fights_again_and_stands_up() {
    let level = Level::yard(8.0).set("seconds", 12).player("health", 1000).enemy("wrath", [0.0, 0.0, 3.0]);
    let run = level
        .at(0.1, "damage", json!({"actor": "enemy", "amount": 1000}))
        .at(4.0, "heal", json!({"actor": "enemy", "amount": 1000}))
        .run_enemy();
    assert!(run.time_of(|event| matches!(event, Event::Hit { .. })) > 4.0);
    assert!(run.at(3.9).joints["head"].y < 0.5 && run.at(5.5).joints["head"].y > 1.2);
}

#[test]
fn a_push_throws_in_any_direction_and_never_through_a_wall() {
    let pushed = |velocity: [f32; 3]| {
        Level::flat().wall(3.0, [9.0, 0.05]).at(0.2, "push", json!({"actor": "player", "velocity": velocity})).run()
    };
    let up = pushed([0.0, 8.0, 0.0]);
    let top = up.states.iter().map(|state| state.position.y).fold(0.0, f32::max);
    assert!(top > 1.2 && up.last().mode == Mode::Walking, "{top}");
    assert!(pushed([0.0, -100.0, 0.0]).states.iter().all(|state| state.position.y > -0.01));
    assert!((2.5..2.8).contains(&pushed([0.0, 3.0, 100.0]).last().position.z));
}

#[test]
fn a_character_can_be_turned_and_despawned_in_the_middle_of_a_vault() {
    let mut simulation = Level::flat().wall(0.8, FENCE).player("yaw", 180).start();
    let player = simulation.player();
    character(&mut simulation, "player").face(0.0);
    character(&mut simulation, "player").press(Press::Vault);
    play(&mut simulation, 0.4);
    character(&mut simulation, "player").despawn();
    assert!(play(&mut simulation, 0.1).contains(&(player, Event::ActionEnded("vault", Outcome::Interrupted))));
    assert!(!simulation.graph().is_valid_handle(player));
}

#[test]
fn any_move_can_be_vetoed() {
    let level = Level::flat().player("mantle", true).slab("deck", [-2.0, 0.0, 0.8], [2.0, 1.8, 5.0]);
    for (name, press) in [("mantle", Press::Vault), ("jump", Press::Move("jump")), ("fire", Press::Fire)] {
        let mut simulation = level.start();
        let is_done =
            |event: &Event| matches!(*event, Event::ActionStarted(own, _) if own == name) || *event == Event::Fired;
        character(&mut simulation, "player").veto_move(name, "a curse");
        character(&mut simulation, "player").press(press);
        let refused = only(play(&mut simulation, 0.5));
        assert!(!refused.iter().any(is_done) && format!("{refused:?}").contains("a curse"), "{name}: {refused:?}");
        character(&mut simulation, "player").lift_veto("a curse");
        character(&mut simulation, "player").press(press);
        assert!(only(play(&mut simulation, 0.5)).iter().any(is_done), "{name}");
    }
}

#[test]
fn a_clip_plays_with_its_spans_and_is_warped_to_a_target() {
    let mut simulation = Level::flat().start();
    let target = Vec3::new(1.0, 0.0, 1.5);
    character(&mut simulation, "player").play(ClipPlay::new("thrust").warped("WindUp", target, 0.5));
    let mut events = Vec::new();
    while !events.contains(&Event::SpanEnded("WindUp".to_owned())) {
        assert!(simulation.time < 3.0, "{events:?}");
        events.extend(only(play(&mut simulation, 0.01)));
    }
    let there = status(&mut simulation, "player");
    assert!((there.position - target).norm() < 0.12 && (there.yaw - 0.5).abs() < 0.02, "{there:?}");
    assert!(there.action == Some("play") && there.clip_time > 0.1);
    assert_eq!(only(play(&mut simulation, 3.0)).last(), Some(&Event::ActionEnded("play", Outcome::Completed)));
    for (clip, cause) in [(ClipPlay::new("waltz"), "waltz"), (ClipPlay::new("idle").warped("Bow", target, 0.0), "Bow")]
    {
        character(&mut simulation, "player").play(clip);
        let refused = only(play(&mut simulation, 0.1));
        assert!(
            matches!(&refused[..], [Event::ActionRefused("play", why)] if why.message.contains(cause)),
            "{refused:?}"
        );
    }
}

#[test]
fn with_the_kits_posing_off_the_bones_are_left_alone_and_blows_still_land() {
    let level =
        Level::yard(8.0).set("seconds", 8).player("health", 1000).enemy("wrath", [0.0, 0.0, 4.0]).its("yaw", 180);
    let mut simulation = level.start_changing::<Animator>("enemy", |animator| *animator.pose_bones = false);
    let enemy = node(&simulation, "enemy");
    let arm = simulation.graph().find_by_name(enemy, "right_upper_arm").unwrap().0;
    let before = **simulation.graph()[arm].local_transform().rotation();
    let unposed = Run::following("enemy", &mut simulation, |_| {});
    assert_eq!(**simulation.graph()[arm].local_transform().rotation(), before);
    assert!(unposed.count(|event| matches!(event, Event::Hit { .. })) > 0);
    assert_eq!(unposed.events, level.run_enemy().events);
}

fn with_lift(level: &Level) -> Playthrough {
    level.start_with(|scene| {
        let lift = scene.graph.find_handle_by_name_from_root("lift");
        scene.graph[lift].add_script(swinging());
    })
}

/// How far a runner, an enemy in pursuit, a Mover and a falling crate go in half a second.
fn distances(set_rate: fn(&mut traceur::Director)) -> [f32; 4] {
    let level = Level::yard(30.0)
        .enemy("wrath", [0.0, 0.0, -9.0])
        .its("sight_radius", 60)
        .its("weapon", "fist")
        .slab("lift", [10.0, 0.0, 0.0], [12.0, 0.2, 2.0])
        .slab("crate", [-10.0, 500.0, 0.0], [-9.0, 501.0, 1.0])
        .with("kind", "dynamic")
        .at(0.0, "move", json!([0, 1]));
    let mut simulation = with_lift(&level);
    play(&mut simulation, 1.5);
    set_rate(director(&mut simulation));
    play(&mut simulation, 0.1);
    let places = |simulation: &Playthrough| {
        ["player", "enemy", "lift", "crate"].map(|name| simulation.graph()[node(simulation, name)].global_position())
    };
    let before = places(&simulation);
    play(&mut simulation, 0.5);
    let after = places(&simulation);
    std::array::from_fn(|index| (after[index] - before[index]).norm())
}

#[test]
fn pause_and_slow_motion_hold_for_characters_movers_and_loose_bodies() {
    let usual = distances(|_| {});
    assert!(usual.iter().all(|&distance| distance > 0.4), "{usual:?}");
    assert_eq!(distances(|director| *director.paused = true), [0.0; 4]);
    let slow = distances(|director| *director.time_scale = 0.25);
    assert!(slow.iter().zip(usual).all(|(slow, usual)| (0.2..0.3).contains(&(slow / usual))), "{slow:?}, {usual:?}");
}

#[test]
fn one_character_can_be_slowed_frozen_or_hurried() {
    let level = Level::flat().set("seconds", 4).wall(0.8, FENCE).at(0.0, "press", "vault");
    let lasts = |scale: f32| {
        let run = Run::of(&mut level.start(), |simulation| *character(simulation, "player").time_scale = scale);
        run.events.iter().find(|(_, event)| vault_outcome(event).is_some()).map(|(time, _)| *time)
    };
    let usual = lasts(1.0).unwrap();
    assert!((lasts(0.5).unwrap() - 2.0 * usual).abs() < 0.04 && (lasts(4.0).unwrap() - usual / 4.0).abs() < 0.04);
    assert_eq!((lasts(0.0), lasts(f32::NAN)), (None, Some(usual)));
}

#[test]
fn a_snapshot_takes_a_mover_and_its_rider_back() {
    let mut simulation = with_lift(&Level::empty().slab("lift", [-2.0, -0.2, -2.0], [2.0, 0.0, 2.0]));
    play(&mut simulation, 1.0);
    let snapshot = Snapshot::take(simulation.graph()).unwrap();
    let start = status(&mut simulation, "player");
    play(&mut simulation, 1.0);
    let future = status(&mut simulation, "player");
    snapshot.restore(simulation.graph_mut()).unwrap();
    play(&mut simulation, 1.0);
    assert!(future.position != start.position);
    assert_eq!(status(&mut simulation, "player"), future);
}
