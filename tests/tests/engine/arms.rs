//! Zones, ammunition, projectiles, defence and the lock.

use fyrox::{core::pool::Handle, graph::SceneGraph};
use serde_json::json;
use traceur::{
    Blow, Damage, DamageKind, Event, HitZone, Questions, Weapon,
    math::{UP, Vec3, forward, turn_between, yaw_of},
};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{Level, Run, character, node, play, status};

fn range() -> Level {
    Level::yard(16.0).player("view", "first").set("seconds", 2)
}

fn dummy(level: Level, position: [f32; 3]) -> Level {
    level.enemy("wrath", position).its("yaw", 180).its("follow_player", false).its("health", 100_000)
}

fn hits(run: &Run) -> Vec<(u32, HitZone)> {
    let hit = |(_, event): &(f64, Event)| match *event {
        Event::Hit { damage, zone, .. } => Some((damage, zone)),
        _ => None,
    };
    run.events.iter().filter_map(hit).collect()
}

fn shot_at(level: &Level, point: Vec3) -> Level {
    level.clone().at(0.8, "aim_at", json!(point)).at(1.0, "press", "fire")
}

#[test]
fn the_head_takes_double_and_a_limb_three_quarters_at_any_distance_and_whether_or_not_the_body_is_drawn() {
    for distance in [2.0, 5.0, 7.3, 14.0] {
        let level = dummy(range(), [0.0, 0.0, distance]).set("settings", json!({"Weapon": {"damage": 8, "spread": 0}}));
        let joints = level.run_enemy().at(1.0).joints.clone();
        let marks = [
            (joints["head"] + UP * 0.08, Some((16, HitZone::Head))),
            (joints["hips"] + UP * 0.25, Some((8, HitZone::Body))),
            (joints["left_foot"] + UP * 0.2, Some((6, HitZone::Limb))),
            (joints["head"] + Vec3::new(0.27, 0.05, 0.0), None),
        ];
        for (point, expected) in marks {
            let level = shot_at(&level, point);
            assert_eq!(hits(&level.run()), Vec::from_iter(expected), "{point} at {distance} m");
            let mut unposed = level.start();
            play(&mut unposed, 2.0);
            assert_eq!(100_000 - status(&mut unposed, "enemy").health, expected.map_or(0, |own| own.0));
        }
    }
}

#[test]
fn a_magazine_empties_reloads_from_the_spare_rounds_and_then_runs_out() {
    let gun = json!({"magazine": 3, "spare_rounds": 4, "reload_time": 1.0, "interval": 0.1});
    let level = dummy(range(), [0.0, 0.0, 4.0]).set("settings", json!({"Weapon": gun})).set("seconds", 8);
    let mut simulation = (1..38).fold(level, |level, press| level.at(0.2 * f64::from(press), "press", "fire")).start();
    let run = Run::of(&mut simulation, |_| {});
    assert_eq!((hits(&run).len(), run.count(|event| *event == Event::Reloading)), (7, 2));
    let reload = run.time_of(|event| *event == Event::Reloading);
    assert!(
        !run.events
            .iter()
            .any(|(time, event)| matches!(event, Event::Hit { .. }) && (reload + 0.02..reload + 0.99).contains(time))
    );
    let gun = Questions::of(simulation.graph()).unwrap().move_state::<Weapon>(simulation.player()).unwrap();
    assert!(gun.ammunition().unwrap().is_exhausted());
}

#[test]
fn a_projectile_takes_its_time_at_any_tick_rate_and_a_thin_wall_stops_it() {
    for hz in [10, 60, 240] {
        let gun = json!({"projectile_speed": 20, "projectile_gravity": 0, "spread": 0});
        let level = dummy(range(), [0.0, 0.0, 10.0]).set("settings", json!({"Weapon": gun})).set("hz", hz);
        let level = shot_at(&level, Vec3::new(0.0, 1.2, 10.0));
        let flight = level.run().time_of(|event| matches!(event, Event::Hit { .. })) - 1.0;
        assert!((0.42..0.52 + 2.0 / f64::from(hz)).contains(&flight), "{flight} s at {hz} Hz");
        assert_eq!(hits(&level.wall(6.0, [3.0, 0.02]).run()), []);
    }
}

#[test]
fn a_blast_hurts_those_near_it_by_distance_and_not_those_behind_a_wall() {
    let gun = json!({"damage": 40, "blast_radius": 3, "spread": 0});
    let places = [[0.8, 0.0, 8.0], [0.0, 0.0, 10.5], [4.5, 0.0, 8.0], [-2.0, 0.0, 8.0]];
    let level = places.into_iter().fold(range(), dummy).slab("screen", [-1.1, 0.0, 6.0], [-1.0, 3.0, 10.0]);
    let mut simulation = shot_at(&level.set("settings", json!({"Weapon": gun})), Vec3::new(0.0, 0.0, 8.0)).start();
    play(&mut simulation, 1.5);
    let [near, far, outside, screened] =
        ["enemy", "enemy1", "enemy2", "enemy3"].map(|name| 100_000 - status(&mut simulation, name).health);
    assert!(near > far && far >= 20 && (outside, screened) == (0, 0), "{near} {far} {outside} {screened}");
}

#[test]
fn a_shot_pushes_a_loose_box_and_opens_a_door_by_a_bullseye() {
    let level = range().slab("box", [-0.2, 0.0, 4.0], [0.2, 0.4, 4.4]).with("kind", "dynamic");
    let mut simulation = shot_at(&level, Vec3::new(0.0, 0.2, 4.0)).start();
    play(&mut simulation, 2.0);
    assert!(simulation.graph()[node(&simulation, "box")].global_position().z > 4.21);

    let mut level = range().piece("door", "door", [6.0, 0.0, 6.0]).piece("mark", "bullseye", [0.0, 0.0, 6.0]);
    level.0["pieces"][1]["wires"] = json!([{"on": "on_hit", "to": "door"}]);
    for (height, opens) in [(1.5, true), (2.2, false)] {
        let mut simulation = shot_at(&level, Vec3::new(0.0, height, 6.0)).start();
        play(&mut simulation, 2.0);
        let door = simulation.graph()[node(&simulation, "door")].global_position();
        assert_eq!((door - Vec3::new(6.0, 0.0, 6.0)).norm() > 0.5, opens);
    }
}

/// What the player loses to 20 points that come from some bearing, some seconds after the guard has come up.
fn struck(bearing: f32, force: f32, after: f64) -> (u32, Vec<Event>) {
    let mut simulation = Level::yard(6.0).at(0.5, "block", true).start();
    play(&mut simulation, 0.5 + after);
    let blow = Blow::new(UP * 1.3, -forward(bearing.to_radians()), force);
    character(&mut simulation, "player").strike(blow, Damage::new(20, Handle::NONE).of_kind(DamageKind::Melee));
    let events = play(&mut simulation, 0.1).into_iter().map(|(_, event)| event).collect();
    (100 - status(&mut simulation, "player").health, events)
}

#[test]
fn a_block_covers_120_degrees_parries_at_first_and_is_broken_by_a_heavy_blow() {
    for (bearing, force, after, lost) in [
        (0.0, 20.0, 0.5, 5),
        (59.0, 20.0, 0.5, 5),
        (-59.0, 44.0, 0.5, 5),
        (62.0, 20.0, 0.5, 20),
        (180.0, 20.0, 0.05, 20),
        (0.0, 20.0, 0.1, 0),
        (0.0, 20.0, 0.2, 5),
        (0.0, 45.0, 0.5, 20),
    ] {
        assert_eq!(struck(bearing, force, after).0, lost, "from {bearing}° with {force} after {after} s");
    }
    let (_, events) = struck(0.0, 45.0, 0.5);
    assert!(events.iter().any(|event| matches!(event, Event::BlockBroken(_))));
    assert!(events.iter().any(|event| matches!(event, Event::ActionStarted("stagger", _))));
}

#[test]
fn a_parry_staggers_even_a_boss() {
    for prefab in ["wrath", "guard", "warlord"] {
        let level = Level::yard(8.0).enemy(prefab, [0.0, 0.0, 2.0]).its("yaw", 180).set("seconds", 5);
        let blow = level.run_enemy().time_of(|event| matches!(event, Event::Hit { .. }));
        let level = level.at(blow - 0.08, "block", true).set("seconds", blow + 0.2);
        assert_eq!((level.run().last().health, level.run_enemy().last().action), (100, Some("stagger")), "{prefab}");
    }
}

#[test]
fn a_heavy_attack_is_slower_than_a_jab_and_has_twice_the_force_of_the_kick() {
    let [(light, weak), (heavy, strong)] = ["attack", "heavy"].map(|press| {
        let run = dummy(Level::yard(8.0), [0.0, 0.0, 1.5]).at(0.5, "press", press).run_enemy();
        let force = |(time, event): &(f64, Event)| {
            if let Event::Struck(blow) = event { Some((*time, blow.force)) } else { None }
        };
        run.events.iter().find_map(force).unwrap()
    });
    assert!(
        heavy > light + 0.15 && (weak, strong) == (10.0, 2.0 * 42.0),
        "{light} s and {weak}, {heavy} s and {strong}"
    );
}

fn locked_on(simulation: &mut Playthrough) -> Option<String> {
    let target = status(simulation, "player").target?;
    Some(simulation.graph().try_get_node(target).ok()?.name_owned())
}

#[test]
fn the_lock_takes_the_nearest_ahead_is_switched_by_a_flick_and_passes_on_from_the_dead() {
    let places = [[0.0, 0.0, 6.0], [-5.0, 0.0, 7.0], [0.0, 0.0, -3.0], [3.0, 0.0, 15.5]];
    let level = places.into_iter().fold(Level::yard(18.0), dummy).set("seconds", 9).at(0.2, "press", "lock_on");
    let level = level.at(1.0, "look", json!([200, 0])).at(1.15, "look", json!([0, 0]));
    let mut simulation = level.at(2.0, "move", json!([0.5, 0])).start();
    play(&mut simulation, 0.9);
    assert_eq!(locked_on(&mut simulation).as_deref(), Some("enemy"));
    play(&mut simulation, 2.0);
    assert_eq!(locked_on(&mut simulation).as_deref(), Some("enemy1"));
    let me = status(&mut simulation, "player");
    assert!(me.position.x > 1.0 && turn_between(me.yaw, yaw_of(Vec3::from(places[1]) - me.position)).abs() < 0.1);
    character(&mut simulation, "enemy1").damage(Damage::new(Damage::FATAL, Handle::NONE));
    play(&mut simulation, 0.2);
    assert_eq!(locked_on(&mut simulation).as_deref(), Some("enemy"));

    let run = dummy(Level::yard(18.0), places[3]).at(0.2, "press", "lock_on").run();
    assert_eq!(run.count(|event| matches!(event, Event::ActionRefused("lock_on", _))), 1);
}

#[test]
fn shots_hit_the_one_who_is_locked_on_to_while_the_player_runs_past() {
    for (view, distance) in [("third", 3.0), ("third", 10.0), ("first", 3.0), ("first", 10.0)] {
        let level =
            dummy(range(), [6.0, 0.0, distance]).player("view", view).set("seconds", 4).at(0.1, "press", "lock_on");
        let level = (6..16)
            .fold(level.at(0.7, "move", json!([1, 0])), |own, shot| own.at(0.2 * f64::from(shot), "press", "fire"));
        let run = level.run();
        assert_eq!((run.count(|event| *event == Event::Fired), hits(&run).len()), (10, 10), "{view} at {distance} m");
    }
}

#[test]
fn a_footstep_names_the_surface_under_it() {
    let level = Level::yard(8.0).piece("deck", "crate", [0.0; 3]).player("position", json!([0, 1, -2.5]));
    let mut level = level.at(0.2, "move", json!([0, 0.6])).set("seconds", 3);
    level.0["pieces"][0]["scale"] = json!([6, 1, 6]);
    let trace = traceur_tests::trace_of(&mut level.start(), 3.0, |_| {});
    let mut surfaces = Vec::from_iter(
        trace.lines().filter(|line| line.contains(r#""footstep""#)).map(|line| line.contains(r#""surface":"wood""#)),
    );
    surfaces.dedup();
    assert_eq!(surfaces, [true, false]);
}
