//! The Gunner, the Guard, bosses, abilities, areas, and enemies that leave no safe spot.

use fyrox::{core::pool::Handle, engine::SerializationContext};
use serde_json::json;
use traceur::{
    ActionDetails, Damage, DamageKind, EnemyState, Event, Questions, Traceur,
    internal::{CharacterConfig, ClipCache},
    math::{Vec3, flat},
};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{Level, Run, character, dash::Dash, first_difference, node, play, status, trace_of};

const STURDY: u32 = 100_000;

fn facing(prefab: &str, distance: f32) -> Level {
    Level::yard(22.0).enemy(prefab, [0.0, 0.0, distance]).its("yaw", 180)
}

fn is_hit(event: &Event) -> bool {
    matches!(event, Event::Hit { .. })
}

fn why(simulation: &Playthrough, name: &str) -> String {
    Questions::of(simulation.graph()).unwrap().why(node(simulation, name)).unwrap()
}

fn hurt(simulation: &mut Playthrough, name: &str, amount: u32) {
    character(simulation, name).damage(Damage::new(amount, Handle::NONE));
}

#[test]
fn a_gunner_shows_its_aim_before_each_burst_keeps_its_distance_and_needs_over_five_seconds_to_kill() {
    for distance in [2.0, 6.0, 10.0, 19.0] {
        let level = facing("gunner", distance).set("seconds", 30);
        assert!(level.run().time_of(|event| matches!(event, Event::Died)) > 5.0);
        let run = level.player("health", STURDY).set("seconds", 10).run_enemy();
        assert!((5.9..12.1).contains(&run.last().position.norm()), "from {distance} m to {}", run.last().position);
        let shots = Vec::from_iter(run.events.iter().filter(|own| is_hit(&own.1)).map(|own| own.0));
        assert!(shots.len() >= 6, "{shots:?}");
        for time in shots {
            assert!((1..=9).all(|tenth| run.at(time - 0.05 * f64::from(tenth)).enemy.unwrap().is_aiming), "{time} s");
        }
    }
}

#[test]
fn a_gunner_hits_a_runner_far_less() {
    let level = facing("gunner", 10.0).player("health", STURDY).set("seconds", 16);
    let running =
        (0..8).fold(level.clone(), |own, leg| own.at(2.0 * f64::from(leg), "move", json!([1 - 2 * (leg % 2), 0])));
    let [standing, running] = [level, running].map(|level| level.run_enemy().count(is_hit));
    assert!(standing >= 12 && 3 * running <= standing, "{running} and {standing}");
}

#[test]
fn a_gunner_reloads_behind_a_pillar_or_a_low_wall_and_says_so() {
    for height in [1.2, 3.0] {
        let level = facing("gunner", 10.0).slab("cover", [2.0, 0.0, 9.0], [4.5, height, 9.6]).player("health", STURDY);
        let mut simulation = level.set("seconds", 20).start();
        let (mut was_hidden, mut has_said) = (false, false);
        while !simulation.is_over() {
            simulation.tick();
            let gunner = status(&mut simulation, "enemy");
            let solids = Questions::of(simulation.graph()).unwrap().solids();
            let is_hidden =
                solids.between(Vec3::y() * 1.6, gunner.position + Vec3::y() * 0.7 * gunner.height).is_some();
            let says = why(&simulation, "enemy").contains("reloads in cover");
            (was_hidden, has_said) = (was_hidden || is_hidden && says, has_said || says);
        }
        assert!(was_hidden && has_said, "behind {height} m");
    }
}

#[test]
fn a_file_of_gunners_spreads_out_to_fire_and_hurts_none_of_its_own() {
    let level = facing("gunner", 7.0).enemy("gunner", [0.0, 0.0, 9.0]).enemy("gunner", [0.0, 0.0, 11.0]);
    let mut simulation = level.player("health", STURDY).set("seconds", 20).start();
    let events = play(&mut simulation, 10.0);
    for name in ["enemy", "enemy1", "enemy2"] {
        assert!(events.iter().any(|(who, event)| *who == node(&simulation, name) && is_hit(event)), "{name}");
        assert_eq!(status(&mut simulation, name).health, 60);
    }
}

fn time_to_notice(level: Level) -> Option<f64> {
    let run = level.set("seconds", 8).run_enemy();
    run.states.iter().find(|own| own.enemy.unwrap().state == EnemyState::Targeting).map(|own| own.time)
}

#[test]
fn a_guard_is_quicker_to_notice_the_near_and_the_upright_and_sees_only_its_cone() {
    let crouching = |distance| time_to_notice(facing("guard", distance).at(0.0, "crouch", true)).unwrap();
    let [near, far] = [3.0, 9.0].map(|distance| time_to_notice(facing("guard", distance)).unwrap());
    assert!(near < far && far < crouching(9.0) && crouching(9.0) > 1.0);
    for (distance, yaw, is_seen) in [(14.5, 180, true), (15.5, 180, false), (8.0, 127, true), (8.0, 122, false)] {
        assert_eq!(
            time_to_notice(facing("guard", distance).its("yaw", yaw)).is_some(),
            is_seen,
            "{distance} m, {yaw}°"
        );
    }
}

#[test]
fn a_guard_hears_a_runner_and_is_taken_down_by_one_who_creeps() {
    let level = facing("guard", 9.0).its("yaw", 0).at(0.0, "move", json!([0, 1]));
    let run = level.clone().run_enemy();
    let roused = run.states.iter().find(|own| own.enemy.unwrap().suspicion > 0.0).unwrap().time;
    assert!((5.0..6.1).contains(&(9.0 - level.run().at(roused).position.z)));

    let mut simulation = level.at(0.0, "crouch", true).set("seconds", 20).start();
    while status(&mut simulation, "player").position.z < 7.8 {
        simulation.tick();
        assert_eq!(status(&mut simulation, "enemy").enemy.unwrap().suspicion, 0.0);
    }
    character(&mut simulation, "player").press(traceur::Press::Attack);
    let events = play(&mut simulation, 1.0);
    assert!(events.iter().any(|(_, event)| matches!(event, Event::Damaged(own) if own.kind == DamageKind::Takedown)));
    assert_eq!(status(&mut simulation, "enemy").health, 0);
}

#[test]
fn a_guard_goes_to_its_dead_searches_and_returns_to_its_post() {
    let level = facing("guard", 10.0).enemy("guard", [2.0, 0.0, 2.0]).player("position", json!([0, 0, 21]));
    let level = level.slab("screen", [-21.0, 0.0, 18.0], [21.0, 4.0, 18.3]);
    let mut simulation = level.set("seconds", 45).start();
    play(&mut simulation, 0.2);
    hurt(&mut simulation, "enemy1", Damage::FATAL);
    play(&mut simulation, 1.0);
    assert!(why(&simulation, "enemy").contains("lying dead"), "{}", why(&simulation, "enemy"));
    let run = Run::following("enemy", &mut simulation, |_| {});
    run.assert_reaches([2.0, 0.0, 2.0], 2.5);
    assert!(
        (run.last().position - Vec3::z() * 10.0).norm() < 0.5 && why(&simulation, "enemy").contains("keeps its post")
    );
}

fn attacks(events: &[(Handle<fyrox::scene::node::Node>, Event)]) -> Vec<String> {
    let name = |(_, event): &(_, Event)| match event {
        Event::ActionStarted(_, ActionDetails::Attack(start)) => Some(start.attack.to_string()),
        _ => None,
    };
    events.iter().filter_map(name).collect()
}

#[test]
fn a_boss_changes_its_attacks_and_opens_a_door_at_half_its_health() {
    let level = facing("warlord", 7.0)
        .its("wires", json!([{"on": "phases.0.on_begin", "to": "door"}]))
        .player("health", STURDY);
    let level = level.piece("door", "door", [-15.0, 0.0, -15.0]).set("seconds", 100);
    // The player keeps running off, so that each range has its turn.
    let ways = [[1, 0], [0, 0], [0, 1], [0, 0], [-1, 0], [0, 0], [0, -1], [0, 0]];
    let level = (0..40).fold(level, |own, leg| own.at(2.0 * leg as f64, "move", json!(ways[leg % 8])));
    let mut simulation = level.start();
    let door = |simulation: &Playthrough| simulation.graph()[node(simulation, "door")].global_position();
    hurt(&mut simulation, "enemy", 199);
    let (first, shut) = (attacks(&play(&mut simulation, 30.0)), door(&simulation));
    hurt(&mut simulation, "enemy", 1);
    let events = play(&mut simulation, 45.0);
    assert_eq!(events.iter().filter(|(_, event)| *event == Event::PhaseBegan(2)).count(), 1);
    for late in ["Slam", "Fireball"].map(str::to_owned) {
        assert!(
            first.len() > 3 && !first.contains(&late) && attacks(&events).contains(&late),
            "{first:?}, {:?}",
            attacks(&events)
        );
    }
    assert!(shut == Vec3::new(-15.0, 0.0, -15.0) && (door(&simulation) - shut).norm() > 1.0);
}

#[test]
fn every_blow_of_the_shipped_enemies_can_be_seen_coming_for_a_third_of_a_second() {
    for (prefab, health) in [("wrath", 100), ("wrath", 20), ("guard", 100), ("warlord", 400), ("warlord", 100)] {
        let level = facing(prefab, 7.0).player("health", STURDY).set("seconds", 30);
        let mut simulation = level.start();
        let full = *character(&mut simulation, "enemy").health;
        hurt(&mut simulation, "enemy", full.saturating_sub(health));
        let (run, mut began) = (Run::following("enemy", &mut simulation, |_| {}), 0.0);
        for (time, event) in &run.events {
            began = if matches!(event, Event::ActionStarted("attack", _)) { *time } else { began };
            assert!(!is_hit(event) || time - began > 0.33, "{prefab} hits at {time} s, after {} s", time - began);
        }
        assert!(run.count(is_hit) > 4, "{prefab}");
    }
}

#[test]
fn an_archer_is_a_gunner_with_another_weapon_and_its_bolts_can_be_sidestepped() {
    let level = facing("gunner", 11.0).its("settings", json!({"Arsenal": {"weapons": ["crossbow"]}}));
    let level = level.player("health", STURDY).set("seconds", 3);
    let struck = level.run().time_of(|event| matches!(event, Event::Damaged(own) if own.kind == DamageKind::Shot));
    let dodging = level.at(struck - 0.33, "move", json!([1, 0])).set("seconds", struck + 0.5);
    assert_eq!(dodging.run().last().health, STURDY);
}

#[test]
fn the_stock_brain_presses_a_games_own_move_within_its_range_and_cooldown() {
    Traceur::register_move::<Dash>(&SerializationContext::new(), "Dash");
    let ability = json!({"move_name": "dash", "min_range": 6, "max_range": 12, "cooldown": 100});
    let level = facing("wanderer", 16.0).its("moves", json!(["dash"])).its("sight_radius", 30).set("seconds", 8);
    let run = level.its("settings", json!({"Enemy": {"abilities": [ability]}})).run_enemy();
    let is_dash = |event: &Event| matches!(event, Event::ActionStarted("dash", _));
    assert_eq!(run.count(is_dash), 1);
    assert!((11.0..12.05).contains(&run.at(run.time_of(is_dash)).position.z));
}

#[test]
fn mud_is_gone_round_or_waded_slowly_by_the_kinds_that_it_is_for() {
    let cross = |width: f32, kinds: &str| {
        let mut level = Level::yard(8.0).walker([0.0, 0.0, -6.0], [0.0, 0.0, 6.0]).piece("mud", "mud", [0.0; 3]);
        level.0["pieces"][0]["scale"] = json!([width / 4.0, 1, 1]);
        let run = level.configure("mud", json!({"Nav Area": {"kinds": kinds}})).set("seconds", 20).run_enemy();
        let abreast = run.states.iter().find(|own| own.position.z > 0.0).unwrap();
        (abreast.position.x.abs(), flat(abreast.velocity).norm())
    };
    let (plain, round, through) = (cross(4.0, "guard"), cross(4.0, "Guard, wrath"), cross(20.0, ""));
    assert!(plain.0 < 0.1 && round.0 > 1.95 && through.0 < 0.5, "{plain:?} {round:?} {through:?}");
    assert!((through.1 / plain.1 - 0.4).abs() < 0.02);
}

#[test]
fn neither_a_slot_in_the_floor_nor_a_low_roof_is_safe_from_any_size_of_enemy() {
    for scale in [0.7, 1.0, 1.4, 2.0] {
        let banks = Level::empty().slab("near", [-8.0, -1.0, -8.0], [8.0, 0.0, 0.4]);
        let slot = banks.slab("far", [-8.0, -1.0, 0.4 + 0.6 * scale], [8.0, 0.0, 8.0]);
        let roof = Level::yard(8.0).slab("roof", [-3.0, 1.25, -3.0], [3.0, 3.5 * scale, 0.5]).at(0.0, "crouch", true);
        for (name, level) in [("slot", slot), ("roof", roof.player("position", json!([0, 0, 1])))] {
            let level = level.at(0.3, "move", json!([0, if name == "roof" { -0.5 } else { 0.0 }])).at(
                1.0,
                "move",
                json!([0, 0]),
            );
            let level =
                level.enemy("wrath", [0.0, 0.0, 6.0]).its("yaw", 180).its("scale", scale).its("moves", json!([]));
            let level = level.player("settings", json!({"Stagger": {"enabled": false}}));
            let run = level.player("health", STURDY).set("seconds", 14).run();
            assert!(run.at(8.0).health > run.last().health, "{name} at {scale}: {}", run.last().position);
        }
    }
}

#[test]
fn a_fight_of_every_kind_goes_on_the_same_after_a_save_at_any_moment() {
    let level =
        facing("warlord", 9.0).enemy("guard", [5.0, 0.0, 8.0]).its("yaw", 200).enemy("gunner", [-5.0, 0.0, 9.0]);
    let level = level.enemy("gunner", [-7.0, 0.0, 5.0]).its("settings", json!({"Arsenal": {"weapons": ["crossbow"]}}));
    let level = level.player("health", STURDY).set("seconds", 9).at(0.3, "press", "lock_on").at(3.0, "block", true);
    // A ragdoll is only looks, and goes on nearly the same.
    let level = level.set("settings", json!({"Stagger": {"knock_down_at": 0}}));
    let saved = (1..12).fold(level.clone(), |level, save| level.at(0.7 * f64::from(save), "reload", true));
    let [one, other] = [level, saved].map(|level| {
        let mut simulation = level.start();
        hurt(&mut simulation, "enemy", 250);
        trace_of(&mut simulation, 9.0, |_| {})
    });
    assert_eq!(first_difference(&one, &other), None);
}

#[test]
fn the_shipped_enemies_can_do_all_their_moves_at_any_size() {
    for scale in [0.5, 0.7, 1.0, 1.35, 1.5, 2.0] {
        let simulation = facing("wrath", 9.0).its("scale", scale).start();
        let config = CharacterConfig::read(simulation.graph(), node(&simulation, "enemy"), &mut ClipCache::default());
        assert_eq!(Vec::from_iter(config.unwrap().faults.iter().map(ToString::to_string)), [""; 0], "at {scale}");
    }
}
