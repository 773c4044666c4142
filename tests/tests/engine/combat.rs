use fyrox::graph::SceneGraph;
use serde_json::json;
use std::collections::BTreeMap;
use traceur::{
    ActionDetails, Attack, AttackSet, AttackStart, Character, EnemyState, Event, Melee, Motor, WeaponMode,
    internal::{CharacterConfig, ClipCache},
};
use traceur_tests::{FENCE, Level, Run};

fn duel(distance: f32) -> Level {
    Level::yard(7.0).player("health", 100_000).enemy("wrath", [0.0, 0.0, distance]).its("yaw", 180).set("seconds", 4.5)
}

fn fight(level: &Level, change: impl FnOnce(&mut Melee)) -> Run {
    Run::following("enemy", &mut level.start_changing("enemy", change), |_| {})
}

fn shipped() -> impl Iterator<Item = (AttackSet, Attack)> {
    let melee = Melee::default();
    let lists = [
        (AttackSet::SwordClose, melee.sword_close),
        (AttackSet::SwordFar, melee.sword_far),
        (AttackSet::Fist, melee.fist),
    ];
    lists.into_iter().flat_map(|(set, list)| list.take().into_iter().map(move |attack| (set, attack)))
}

/// Leaves it one attack, to be used once.
fn only(set: AttackSet, attack: &Attack) -> impl FnOnce(&mut Melee) {
    let mut attack = attack.clone();
    move |melee| {
        *attack.cooldown = 100.0;
        *melee.weapon = if set == AttackSet::Fist { WeaponMode::Fist } else { WeaponMode::Sword };
        for (own, list) in [
            (AttackSet::SwordClose, &mut melee.sword_close),
            (AttackSet::SwordFar, &mut melee.sword_far),
            (AttackSet::Fist, &mut melee.fist),
        ] {
            **list = if own == set { vec![attack.clone()] } else { Vec::new() };
        }
    }
}

fn attacks(run: &Run) -> Vec<(f64, &AttackStart)> {
    run.events
        .iter()
        .filter_map(|(time, event)| {
            if let Event::ActionStarted(_, ActionDetails::Attack(start)) = event { Some((*time, start)) } else { None }
        })
        .collect()
}

fn hits(run: &Run) -> Vec<u32> {
    run.events
        .iter()
        .filter_map(|(_, event)| if let Event::Hit { damage, .. } = event { Some(*damage) } else { None })
        .collect()
}

#[test]
fn every_attack_lands_exactly_its_damages_at_any_tick_rate_and_distance() {
    for (set, attack) in shipped() {
        let [near, far] = if set == AttackSet::SwordFar { [2.05, 4.95] } else { [0.62, 1.95] };
        for (hz, distance, yaw) in [(10, far, 180), (24, near, 180), (60, far, 20), (240, near, 90)] {
            let run = fight(&duel(distance).its("yaw", yaw).set("hz", hz), only(set, &attack));
            assert_eq!(hits(&run), *attack.damages, "{} from {distance} m at {hz} Hz", *attack.name);
        }
    }
}

#[test]
fn every_attack_lands_up_and_down_a_slope() {
    for ((set, attack), side) in shipped().flat_map(|row| [(row.clone(), -1.0), (row, 1.0)]) {
        let along = side * if set == AttackSet::SwordFar { 3.5 } else { 1.4 };
        let slope = Level::empty()
            .push("boxes", json!({"name": "slope", "center": [0, -0.1, 0], "size": [8, 0.1, 14], "pitch": -30}));
        let level = slope.enemy("wrath", [0.0, 0.58 * along, along]).set("seconds", 4.5);
        assert_eq!(hits(&fight(&level, only(set, &attack))), *attack.damages, "{} from {along} m", *attack.name);
    }
}

#[test]
fn fists_reach_a_target_on_the_steepest_slope() {
    for along in [-3.0, 3.0] {
        let slope = Level::empty()
            .push("boxes", json!({"name": "slope", "center": [0, -0.1, 0], "size": [8, 0.1, 14], "pitch": -43}));
        let level = slope.player("health", 9999).enemy("wrath", [0.0, 0.94 * along, along]).its("weapon", "fist");
        let run = level.set("seconds", 15).run_enemy();
        let ended = run.count(|event| matches!(event, Event::ActionEnded("attack", _)));
        assert!(ended >= 4 && hits(&run).len() >= ended, "from {along} m: {:?}", run.events);
    }
}

#[test]
fn running_straight_back_gets_clear_of_every_close_attack() {
    for (set, attack) in shipped().filter(|(set, _)| *set != AttackSet::SwordFar) {
        for distance in [0.62, 1.9] {
            let start = attacks(&fight(&duel(distance), only(set, &attack)))[0].0;
            let level = duel(distance).at(start + 0.05, "move", json!([0, -1])).at(start + 1.3, "move", json!([0, 0]));
            assert_eq!(hits(&fight(&level, only(set, &attack))), [0; 0], "{} from {distance} m", *attack.name);
        }
    }
}

#[test]
fn the_bands_end_exactly_at_their_ranges() {
    let first_set = |distance: f32, weapon: &str| {
        let level = duel(distance).its("weapon", weapon).set("seconds", 1.6);
        let mut simulation =
            level.start_changing::<Motor>("enemy", |motor| (*motor.run_speed, *motor.acceleration) = (0.0, 0.1));
        attacks(&Run::following("enemy", &mut simulation, |_| {})).first().map(|(_, start)| start.set)
    };
    let sword = [1.999, 2.0, 4.999, 5.0].map(|distance| first_set(distance, "sword"));
    assert_eq!(sword, [Some(AttackSet::SwordClose), Some(AttackSet::SwordFar), Some(AttackSet::SwordFar), None]);
    assert_eq!([1.999, 2.0].map(|distance| first_set(distance, "fist")), [Some(AttackSet::Fist), None]);
}

#[test]
fn with_every_attack_cooling_down_it_waits_and_then_goes_on() {
    let run = fight(&duel(1.5).its("weapon", "fist").set("seconds", 21), |melee| {
        melee.fist.iter_mut().for_each(|attack| *attack.cooldown = 20.0);
    });
    let starts = attacks(&run);
    assert!(
        starts.len() == 5
            && (starts[4].0 - starts[0].0 - 20.0).abs() < 0.05
            && starts[4].1.attack == starts[0].1.attack
    );
    assert_eq!(run.at(15.0).enemy.unwrap().state, EnemyState::Targeting);
}

#[test]
fn with_an_empty_list_it_closes_in_or_waits() {
    let level = duel(4.5).set("seconds", 6);
    assert_eq!(attacks(&fight(&level, |melee| melee.sword_far.clear()))[0].1.set, AttackSet::SwordClose);
    let run = fight(&level, |melee| (*melee.sword_far, *melee.sword_close) = Default::default());
    assert!(attacks(&run).is_empty() && run.last().position.z < 2.0);
}

#[test]
fn the_draw_among_ready_attacks_is_even() {
    let run = fight(&duel(1.2).its("weapon", "fist").set("seconds", 500).set("hz", 10), |melee| {
        melee.fist.iter_mut().for_each(|attack| (*attack.cooldown, *attack.rest) = (0.0, 0.0));
    });
    let (starts, mut counts) = (attacks(&run), BTreeMap::new());
    starts.iter().for_each(|(_, start)| *counts.entry(&start.attack).or_insert(0.0) += 1.0);
    let expected = starts.len() as f32 / 4.0;
    // An even draw passes this chi-squared bound 999 times in 1,000.
    let spread: f32 = counts.values().map(|count: &f32| (count - expected).powi(2) / expected).sum();
    assert!(starts.len() > 350 && counts.len() == 4 && spread < 16.3, "{counts:?}");
}

#[test]
fn it_drops_to_fists_only_below_a_third_of_its_health_and_finishes_its_swing() {
    for (amount, set, sword_shows) in [(60, AttackSet::SwordClose, true), (61, AttackSet::Fist, false)] {
        let level = duel(1.5).its("health", 90).at(1.6, "damage", json!({"actor": "enemy", "amount": amount}));
        let mut simulation = level.set("seconds", 6).start_with(traceur_tests::keep_bone_nodes);
        let run = Run::following("enemy", &mut simulation, |_| {});
        let starts = attacks(&run);
        assert!(starts[0].0 < 1.6 && hits(&run).starts_with(&starts[0].1.damages) && starts[1].1.set == set);
        assert_eq!(simulation.graph().find_by_name_from_root("sword.glb").unwrap().1.visibility(), sword_shows);
    }
}

/// Every tick of a combo.
fn combo_ticks() -> (Attack, Vec<f64>) {
    let (set, combo) = shipped().find(|(_, attack)| attack.damages.len() > 1).unwrap();
    let run = fight(&duel(1.5).set("hz", 30), only(set, &combo));
    let attacking = run.states.iter().filter(|state| state.enemy.unwrap().state == EnemyState::Attack);
    let ticks: Vec<_> = attacking.map(|state| state.time).collect();
    assert!(ticks.len() > 70);
    (combo, ticks)
}

#[test]
fn death_on_any_tick_ends_the_attack_and_its_blows() {
    let (combo, ticks) = combo_ticks();
    for time in ticks {
        let level = duel(1.5).set("hz", 30).at(time, "damage", json!({"actor": "enemy", "amount": 1000}));
        let run = fight(&level, only(AttackSet::SwordClose, &combo));
        run.assert_spans_closed();
        assert_eq!(run.count(|event| matches!(event, Event::ActionEnded("attack", _))), 1);
        assert!(
            run.events.iter().all(|(at, event)| !matches!(event, Event::Hit { .. }) || *at <= time),
            "killed at {time}"
        );
        assert!(run.enemy_states().ends_with(&[EnemyState::Attack, EnemyState::Dead]));
    }
}

#[test]
fn a_target_that_vanishes_in_mid_attack_is_missed() {
    let (combo, ticks) = combo_ticks();
    for time in ticks.into_iter().step_by(5) {
        let mut simulation = duel(1.5).set("hz", 30).start_changing("enemy", only(AttackSet::SwordClose, &combo));
        let run = Run::following("enemy", &mut simulation, |simulation| {
            let player = simulation.player();
            if simulation.time == time {
                simulation.graph_mut().remove_node(player);
            }
        });
        run.assert_spans_closed();
        assert!(run.events.iter().all(|(at, event)| !matches!(event, Event::Hit { .. }) || *at <= time));
        assert!(
            run.count(|event| matches!(event, Event::ActionEnded("attack", _))) == 1
                && run.last().position.norm() < 2.0
        );
    }
}

#[test]
fn a_lunge_stops_at_a_new_wall_or_a_ledge_and_no_blow_passes_the_wall() {
    for (set, attack) in shipped().filter(|(set, _)| *set == AttackSet::SwordFar) {
        let pane = json!({"name": "pane", "center": [0, 2, 0.4], "size": [14, 4, 0.04]});
        let run = fight(&duel(4.0).at(1.6, "add", pane), only(set, &attack));
        assert!(attacks(&run).len() == 1 && hits(&run).is_empty() && run.last().position.z > 0.7);

        let pit = Level::empty().slab("near", [-4.0, -1.0, -3.0], [4.0, 0.0, 0.5]).slab(
            "far",
            [-4.0, -1.0, 3.5],
            [4.0, 0.0, 7.0],
        );
        let pit = pit.slab("bridge", [-4.0, -1.0, 0.5], [4.0, 0.0, 3.5]).at(1.6, "remove", "bridge");
        let run = fight(&pit.enemy("wrath", [0.0, 0.0, 4.5]).set("seconds", 3.2), only(set, &attack));
        assert!(attacks(&run).len() == 1 && run.states.iter().all(|state| state.position.y > -0.02));
    }
}

#[test]
fn no_attack_starts_across_a_fence() {
    let run = duel(1.6).wall(0.6, FENCE).with("kind", "no_vault").with("size", json!([14, 1.3, 0.3])).run_enemy();
    assert!(run.enemy_states() == [EnemyState::Targeting], "{:?}", run.enemy_states());
}

#[test]
fn a_crowd_attacks_two_at_a_time_in_turn_and_hurts_only_its_target() {
    let ring = (0..6)
        .map(|index| (index as f32).sin_cos())
        .fold(Level::yard(9.0), |level, (x, z)| level.enemy("wrath", [4.0 * x, 0.0, 4.0 * z]));
    let mut simulation = ring.player("health", 100_000).set("seconds", 40).start();
    let (mut starts, mut most) = (BTreeMap::new(), 0);
    Run::of(&mut simulation, |simulation| {
        let enemies = simulation.performers[1..].iter().map(|enemy| &simulation.graph()[enemy.node]);
        let statuses: Vec<_> = enemies
            .inspect(|enemy| {
                assert!(
                    (enemy.global_position() - simulation.graph()[simulation.player()].global_position()).norm() < 5.0
                )
            })
            .map(|enemy| *enemy.try_get_script::<Character>().unwrap().status())
            .collect();
        assert!(statuses.iter().all(|status| status.health == 100));
        most = most.max(statuses.iter().filter(|status| status.enemy.unwrap().state == EnemyState::Attack).count());
        for heard in simulation.events.iter().filter(|heard| matches!(heard.event, Event::ActionStarted("attack", _))) {
            *starts.entry(heard.character.index()).or_insert(0) += 1;
        }
    });
    assert!(most == 2 && starts.len() == 6 && starts.values().all(|&count| count >= 4), "{most} at once; {starts:?}");
}

#[test]
fn each_mistake_in_a_melee_script_is_named() {
    type Mistake = fn(&mut Melee);
    let cases: [(Mistake, &str); 6] = [
        (|melee| melee.fist.clear(), "Melee > Fist is empty"),
        (|melee| *melee.close_range = 6.0, "Close Range is beyond Far Range"),
        (
            |melee| *melee.sword_far[1].clip = "nap".into(),
            "no clip \"nap\"; add the clip or correct Melee > Sword Far 1 > Clip",
        ),
        (|melee| *melee.socket = "pocket".into(), "no socket \"pocket\""),
        (|melee| melee.sword_close[2].damages.truncate(2), "\"Combo\" has 2 Damages and its clip has 3 Hit spans"),
        (|melee| *melee.fist[0].name = "Slash".into(), "two attacks are named \"Slash\""),
    ];
    for (mistake, words) in cases {
        let mut simulation = duel(1.5).start_changing("enemy", mistake);
        let faults =
            CharacterConfig::read(simulation.graph(), simulation.performers[1].node, &mut ClipCache::default())
                .unwrap()
                .faults;
        assert!(faults.len() == 1 && faults[0].to_string().contains(words), "{faults:?}");
        assert!(!hits(&Run::following("enemy", &mut simulation, |_| {})).is_empty(), "it cannot fight when {words}");
    }
}
