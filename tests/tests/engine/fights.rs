//! Reactions, the player's combo, reach, and groups.

use fyrox::core::pool::Handle;
use proptest::prelude::*;
use serde_json::json;
use std::{collections::BTreeSet, f32::consts::TAU};
use traceur::{
    Blow, Damage, Event, Melee, Mode,
    math::{Vec3, flat, forward, yaw_of},
};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{Level, Run, character, play, seeded, status, trace_of};

fn ring() -> Level {
    Level::yard(12.0).player("health", 100_000)
}

/// A Wrath that takes it all.
fn dummy(level: Level, position: [f32; 3]) -> Level {
    level.enemy("wrath", position).its("yaw", 180).its("follow_player", false).its("health", 100_000)
}

fn strike(simulation: &mut Playthrough, name: &str, along: Vec3, force: f32) {
    let chest = status(simulation, name).position + Vec3::y() * 1.35;
    character(simulation, name).strike(Blow::new(chest, along, force), Damage::new(1, Handle::NONE));
}

fn struck_at(level: Level, name: &'static str, time: f64, along: Vec3, force: f32) -> Run {
    let mut is_due = true;
    Run::following(name, &mut level.start(), |simulation| {
        if simulation.time >= time && std::mem::take(&mut is_due) {
            strike(simulation, name, along, force);
        }
    })
}

fn hits(run: &Run) -> Vec<(f64, u32)> {
    run.events
        .iter()
        .filter_map(|(time, event)| if let Event::Hit { damage, .. } = event { Some((*time, *damage)) } else { None })
        .collect()
}

fn staggers(run: &Run) -> usize {
    run.count(|event| matches!(event, Event::ActionStarted("stagger", _)))
}

#[test]
fn a_blow_drives_its_victim_along_it_by_its_force_against_poise_at_any_tick_rate() {
    for (force, distance) in [(29.9, 0.0), (30.0, 1.0), (45.0, 1.5), (59.5, 1.98), (f32::NAN, 0.0)] {
        for (hz, yaw) in [(10, 0.0), (60, 1.0), (240, 3.0)] {
            let level = dummy(ring(), [0.0, 0.0, 6.0]).set("hz", hz).set("seconds", 2);
            let run = struck_at(level, "enemy", 0.3, forward(yaw), force);
            let moved = run.last().position - Vec3::z() * 6.0;
            assert!((moved - forward(yaw) * distance).norm() < 0.03, "{force} at {hz} Hz: {moved}");
            assert_eq!((staggers(&run), run.last().action), (usize::from(distance > 0.0), None));
        }
    }
}

#[test]
fn a_light_blow_throws_the_head_along_it() {
    for along in [Vec3::x(), -Vec3::x(), Vec3::z(), -Vec3::z()] {
        let run = struck_at(dummy(ring(), [0.0, 0.0, 6.0]).set("seconds", 1), "enemy", 0.5, along, 5.0);
        let thrown = flat(run.at(0.6).joints["head"] - run.at(0.5).joints["head"]);
        assert!(thrown.dot(&along) > 0.06 && thrown.angle(&along) < 0.7, "{along}: {thrown}");
    }
}

#[test]
fn nobody_is_driven_through_a_wall_and_only_an_enemy_over_a_brink() {
    proptest!(seeded(12), |(gap in 0.31f32..1.5, yaw in -1.0f32..1.0, hz in prop::sample::select(vec![5, 60]))| {
        let level = ring().slab("sheet", [-9.0, 0.0, gap], [9.0, 3.0, gap + 0.01]).set("hz", hz).set("seconds", 1.5);
        for (force, action) in [(59.0, "stagger"), (1e30, "knock_down")] {
            let run = struck_at(level.clone(), "player", 0.2, forward(yaw), force);
            prop_assert_eq!(run.actions(), [action]);
            prop_assert!(run.states.iter().all(|state| state.position.z < gap - 0.29));
        }
    });
    let roof = || dummy(ring().player("position", json!([-3, 0, 11])), [3.0, 0.0, 11.0]).set("seconds", 2);
    for force in [59.0, 1000.0] {
        let heights = ["player", "enemy"].map(|name| struck_at(roof(), name, 0.2, Vec3::z(), force).last().position.y);
        assert!(heights[0] > -0.01 && heights[1] < -2.0, "{heights:?} from a force of {force}");
    }
}

#[test]
fn a_stagger_ends_an_attack_and_cannot_be_chained_and_spares_a_vault() {
    let duel = || ring().enemy("wrath", [0.0, 0.0, 1.5]).its("yaw", 180).its("weapon", "fist").set("seconds", 1.2);
    let began = duel().run_enemy().time_of(|event| matches!(event, Event::ActionStarted("attack", _)));
    let run = struck_at(duel(), "enemy", began + 0.3, Vec3::z(), 30.0);
    run.assert_spans_closed();
    assert!(
        hits(&run).is_empty() && run.time_of(|event| matches!(event, Event::ActionEnded("attack", _))) < began + 0.35
    );

    let run = Run::following("enemy", &mut dummy(ring(), [0.0, 0.0, 3.0]).set("seconds", 5).start(), |simulation| {
        strike(simulation, "enemy", Vec3::z(), 30.0);
    });
    assert_eq!(staggers(&run), 3);

    let vault = ring().wall(1.0, traceur_tests::FENCE).at(0.0, "press", "vault").set("seconds", 2);
    let flying = vault.run().states.iter().find(|state| state.mode == Mode::Flying).unwrap().time;
    let run = struck_at(vault, "player", flying, -Vec3::z(), 1000.0);
    assert_eq!((staggers(&run), run.outcomes()), (0, vec![traceur::Outcome::Completed]));
}

#[test]
fn the_combo_turns_to_the_nearest_enemy_ahead_and_only_its_last_blow_staggers_a_wrath() {
    for (hz, yaw, distance, interval) in
        [(60, 0.0, 1.0, 0.3), (10, 1.3, 2.0, 0.3), (240, -0.8, 2.9, 0.3), (60, 0.3, 1.5, 0.7)]
    {
        let level = dummy(ring(), (forward(yaw) * distance).into()).set("hz", hz).set("seconds", 3.5);
        let level =
            level.enemy("wanderer", [0.0, 0.0, -1.0]).its("follow_player", false).its("patrol", json!([[0, 0, -1]]));
        let level = (0..3).fold(level, |level, press| level.at(0.3 + interval * f64::from(press), "press", "attack"));
        let (player, enemy) = (level.run(), level.run_enemy());
        let blows = hits(&player);
        assert_eq!(Vec::from_iter(blows.iter().map(|blow| blow.1)), [10, 12, 20], "{hz} Hz, {distance} m");
        assert!(distance > 1.5 || blows[0].0 < 0.6, "the first lands at {} s", blows[0].0);
        assert!(
            staggers(&enemy) == 1
                && enemy.time_of(|event| matches!(event, Event::ActionStarted("stagger", _))) >= blows[2].0
        );
    }
    let slow =
        (0..2).fold(dummy(ring(), [0.0, 0.0, 1.2]), |level, press| level.at(1.5 * f64::from(press), "press", "attack"));
    assert_eq!(Vec::from_iter(hits(&slow.set("seconds", 3).run()).iter().map(|blow| blow.1)), [10, 10]);
}

#[test]
fn a_dodge_ends_the_players_attack_and_a_hit_holds_it_for_the_hit_stop() {
    let jab = || dummy(ring(), [0.0, 0.0, 1.2]).at(0.0, "press", "attack").set("seconds", 1.5).set("hz", 200);
    let run = jab().at(0.1, "press", "dodge").run();
    assert!(hits(&run).is_empty() && run.at(0.12).action == Some("roll"));
    let [usual, held] = [0.0, 0.2].map(|stop| {
        let run = Run::of(&mut jab().start_changing("player", |melee: &mut Melee| *melee.hit_stop = stop), |_| {});
        run.time_of(|event| matches!(event, Event::ActionEnded("attack", _)))
    });
    assert!((held - usual - 0.2).abs() < 0.011, "{usual} and {held}");
}

#[test]
fn an_enemy_hits_one_who_walks_away_or_aside() {
    for (weapon, pace) in [("fist", [0.0, 0.2]), ("fist", [0.0, 0.4]), ("fist", [0.25, 0.25]), ("sword", [0.0, 0.4])] {
        let level = Level::yard(60.0).player("health", 100_000).enemy("wrath", [0.0, 0.0, -3.0]).its("weapon", weapon);
        let run = level.at(0.0, "move", json!(pace)).set("seconds", 20).run_enemy();
        let attacks = run.count(|event| matches!(event, Event::ActionEnded("attack", _)));
        assert!(attacks >= 3 && hits(&run).len() >= attacks, "{weapon}, {pace:?}: {} of {attacks}", hits(&run).len());
    }
}

#[test]
fn an_enemy_strikes_up_at_a_crate_that_its_weapon_reaches_and_at_no_other() {
    for (weapon, height, reaches) in [
        ("sword", 0.6, true),
        ("sword", 1.0, true),
        ("sword", 1.3, true),
        ("fist", 1.05, true),
        ("fist", 0.8, true),
        ("fist", 1.4, false),
        ("sword", 2.6, false),
    ] {
        for (half, x) in [(0.3, 0.0), (0.45, 5.0)] {
            let level = Level::yard(8.0).player("health", 100_000).player("position", json!([0, height, 0]));
            let level = level.slab("crate", [-half, 0.0, -half], [half, height, half]).enemy("wrath", [x, 0.0, -5.0]);
            let level = if reaches { level } else { level.its("moves", json!([])) };
            let run = level.its("weapon", weapon).set("seconds", 14).run_enemy();
            let (attacks, hits) =
                (run.count(|event| matches!(event, Event::ActionEnded("attack", _))), hits(&run).len());
            assert!(
                if reaches { hits >= attacks.max(3) } else { attacks == 0 },
                "{weapon}, {height} by {half}: {hits} of {attacks}"
            );
        }
    }
}

#[test]
fn an_enemy_goes_round_a_crate_to_the_side_that_its_target_is_on() {
    let level = Level::yard(8.0).player("health", 100_000).player("position", json!([0, 1, 0.45]));
    let level =
        level.slab("crate", [-0.6, 0.0, -0.6], [0.6, 1.0, 0.6]).enemy("wrath", [0.0, 0.0, -4.0]).its("weapon", "fist");
    assert!(hits(&level.set("seconds", 10).run_enemy()).len() >= 2);
}

#[test]
fn blows_come_down_to_one_who_is_small_or_crouches() {
    for scale in [0.5, 0.7, 2.0] {
        let level = dummy(ring(), [0.0, 0.0, 1.5]).its("scale", scale).set("seconds", 2.5);
        let level = (0..3).fold(level, |level, press| level.at(0.4 * f64::from(press), "press", "attack"));
        assert_eq!(hits(&level.run()).len(), 3, "at a scale of {scale}");
    }
    for (weapon, scale, crouches) in [("fist", 1.0, true), ("sword", 1.0, true), ("sword", 2.0, false)] {
        let level = ring().enemy("wrath", [0.0, 0.0, 3.0]).its("weapon", weapon).its("scale", scale);
        let run = level.at(0.0, "crouch", crouches).set("seconds", 18).run_enemy();
        let attacks = run.count(|event| matches!(event, Event::ActionEnded("attack", _)));
        assert!(attacks >= 4 && hits(&run).len() >= attacks, "{weapon} at {scale}: {} of {attacks}", hits(&run).len());
    }
}

#[test]
fn an_attack_goes_along_with_a_moving_floor() {
    let [still, moving] = [0.0, 3.0].map(|speed| {
        let level =
            Level::empty().slab("raft", [-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]).with("velocity", json!([speed, 0, speed]));
        let level = (0..3).fold(dummy(level, [0.0, 0.0, 1.5]), |level, press| {
            level.at(0.3 + 0.4 * f64::from(press), "press", "attack")
        });
        let run = level.set("seconds", 2.5).run();
        (hits(&run).len(), run.last().position - Vec3::new(speed, 0.0, speed) * 2.5)
    });
    assert!(moving.0 == 3 && (moving.1 - still.1).norm() < 0.12, "{still:?} and {moving:?}");
}

#[test]
fn a_group_that_comes_from_one_side_spreads_round_its_target_and_all_get_turns() {
    let level = (0..6).fold(ring(), |level, index| {
        level.enemy("wrath", [index as f32 - 2.5, 0.0, 8.0]).its("name", format!("wrath {index}"))
    });
    // Blows drive the target about, so the ring opens and closes.
    let mut narrowest = [0, 1, 2, 3, 4].map(|seed| {
        let (mut simulation, mut strikers, mut narrowest) =
            (level.clone().set("seed", seed).start(), BTreeSet::new(), TAU);
        for _ in 0..20 {
            let events = play(&mut simulation, 1.0);
            strikers.extend(events.iter().filter(|(_, event)| matches!(event, Event::Hit { .. })).map(|(who, _)| *who));
            let middle = status(&mut simulation, "player").position;
            let mut yaws = [0, 1, 2, 3, 4, 5]
                .map(|index| yaw_of(status(&mut simulation, &format!("wrath {index}")).position - middle));
            yaws.sort_by(f32::total_cmp);
            narrowest =
                narrowest.min(yaws.windows(2).map(|pair| pair[1] - pair[0]).fold(yaws[0] + TAU - yaws[5], f32::max));
        }
        assert_eq!(strikers.len(), 6, "seed {seed}");
        narrowest
    });
    narrowest.sort_by(f32::total_cmp);
    assert!(narrowest[2] < 0.4 * TAU, "they leave {narrowest:?} radians free");
}

#[test]
fn a_save_at_any_moment_of_a_brawl_goes_on_to_the_same_bytes_with_no_more_nodes() {
    let level = (0..3).fold(ring(), |level, index| {
        level.enemy("wrath", [index as f32 - 1.0, 0.0, 2.0]).its("name", format!("wrath {index}")).its("health", 1000)
    });
    let level = (0..20).fold(level, |level, press| level.at(0.3 * f64::from(press), "press", "attack"));
    for moment in [0.28, 1.2, 1.4, 2.5, 3.3] {
        let [straight, loaded] = [false, true].map(|reloads| {
            let mut simulation = level.start();
            trace_of(&mut simulation, moment, |_| {});
            if reloads {
                simulation.reload().unwrap();
            }
            (trace_of(&mut simulation, 2.0, |_| {}), simulation.graph().node_count())
        });
        assert!(straight == loaded, "at {moment} s");
    }
}
