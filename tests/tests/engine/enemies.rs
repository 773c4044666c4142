use fyrox::scene::graph::physics::{Intersection, RayCastOptions};
use serde_json::json;
use traceur::{
    ActionDetails, Enemy,
    EnemyState::{Dead, Idle, Patrol, Targeting},
    Event,
    math::Vec3,
};
use traceur_authoring::scenario::{Looks, Playthrough, write_tick};
use traceur_tests::{Level, Run, TALL};

fn watcher(distance: f32) -> Level {
    Level::yard(15.0).enemy("wrath", [0.0, 0.0, distance]).its("yaw", 180).set("seconds", 0.5)
}

fn notices(level: Level, change: fn(&mut Enemy)) -> bool {
    let mut simulation = level.start_changing("enemy", change);
    Run::following("enemy", &mut simulation, |_| {}).enemy_states().contains(&Targeting)
}

#[test]
fn a_target_is_noticed_only_within_radius_and_angle_and_with_a_clear_line() {
    assert!(notices(watcher(9.95), |_| {}) && !notices(watcher(10.05), |_| {}));
    assert!(notices(watcher(5.0).its("yaw", 140), |enemy| *enemy.view_angle = 90.0));
    assert!(!notices(watcher(5.0).its("yaw", 130), |enemy| *enemy.view_angle = 90.0));
    assert!(notices(watcher(5.0).wall(2.0, [1.3, 0.3]), |_| {}) && !notices(watcher(5.0).wall(2.0, TALL), |_| {}));
    assert!(notices(watcher(5.0).enemy("wanderer", [0.0, 0.0, 2.5]), |_| {}), "characters do not block sight");
    assert!(!notices(watcher(5.0), |enemy| *enemy.target_tag = "Prey".into()));
}

#[test]
fn being_hurt_starts_a_pursuit_unless_it_never_follows() {
    let hurt = || watcher(14.0).at(0.1, "damage", json!({"actor": "enemy", "amount": 1}));
    assert!(notices(hurt(), |_| {}) && !notices(hurt().its("follow_player", false), |_| {}));
}

#[test]
fn it_goes_to_where_it_lost_its_target_and_gives_up_three_seconds_later() {
    let run = watcher(8.0).at(0.5, "teleport", json!([14, 0, -14])).set("seconds", 9).run_enemy();
    let arrived = run.states.iter().find(|state| state.position.norm() < 0.2).unwrap().time;
    let waited = run.time_of(|event| *event == Event::StateEntered(Idle)) - arrived;
    assert!((waited - 3.0).abs() < 0.15 && run.enemy_states() == [Targeting, Idle], "it waited {waited} s");
}

#[test]
fn a_patrol_visits_its_points_in_order_until_death() {
    let points = [[4.0, 0.0, 0.0], [4.0, 0.0, 4.0], [0.0, 0.0, 4.0]];
    let level = Level::yard(8.0).enemy("jumper", [0.0; 3]).its("patrol", json!(points)).set("player", json!(null));
    let run = level.at(14.0, "damage", json!({"actor": "enemy", "amount": 100})).set("seconds", 16).run();
    let near = |position: Vec3| points.iter().position(|&point| (position - Vec3::from(point)).xz().norm() < 0.6);
    let mut visits: Vec<_> = run.states.iter().filter_map(|state| near(state.position)).collect();
    visits.dedup();
    assert!(visits.starts_with(&[0, 1, 2, 0, 1, 2]), "{visits:?}");
    assert!(run.enemy_states() == [Patrol, Dead] && run.last().velocity.norm() < 0.01);
}

#[test]
fn it_recovers_by_moving_from_the_air_from_off_the_navmesh_and_from_behind_a_new_wall() {
    let walk = |level: Level, from| level.walker(from, [0.0, 0.0, 5.0]).set("seconds", 30).run();
    let screen = json!({"name": "screen", "center": [0, 2, 1], "size": [2, 4, 0.3]});
    for run in [
        walk(Level::yard(7.0), [0.0, 6.0, -4.0]),
        walk(Level::yard(7.0).slab("post", [-0.2, 0.0, -4.2], [0.2, 1.5, -3.8]), [0.0, 1.5, -4.0]),
        walk(Level::yard(7.0).at(0.0, "add", screen), [0.0, 0.0, -1.0]),
    ] {
        run.assert_reaches([0.0, 0.0, 5.0], 0.3);
    }
}

#[test]
fn two_who_meet_head_on_pass_each_other() {
    let level = Level::yard(6.0).walker([0.0, 0.0, -3.0], [0.0, 0.0, 3.0]).walker([0.0, 0.0, 3.0], [0.0, 0.0, -3.0]);
    let run = level.set("seconds", 9).run();
    run.assert_reaches([0.0, 0.0, 3.0], 0.3);
}

#[test]
fn a_chase_has_the_same_outcome_at_any_tick_rate() {
    let level =
        Level::yard(6.0).wall(0.0, [1.0, 0.3]).enemy("wrath", [2.0, 0.0, -4.0]).player("position", json!([0, 0, 5]));
    for hz in [10, 60, 240] {
        let run = level.clone().set("hz", hz).set("seconds", 8).at(2.0, "hitch", 0.25).run_enemy();
        run.assert_reaches([0.0, 0.0, 5.0], 2.0);
        assert_eq!(run.outcomes(), [traceur::Outcome::Completed], "at {hz} Hz");
    }
}

#[test]
fn a_scenario_that_is_watched_goes_as_it_does_unseen() {
    let level = Level::yard(6.0).enemy("wrath", [0.0, 0.0, 3.0]).enemy("wanderer", [5.0, 0.0, -5.0]).set("seconds", 8);
    let [watched, unseen] = [Looks::Dressed, Looks::Unseen].map(|looks| {
        let (mut simulation, mut trace) = (Playthrough::start(level.scenario(), looks).unwrap(), Vec::new());
        while !simulation.is_over() {
            simulation.tick();
            write_tick(&mut simulation, false, &mut trace).unwrap();
        }
        String::from_utf8(trace).unwrap()
    });
    assert!(watched == unseen && watched.contains("attack_started"));
}

#[test]
fn in_a_crush_the_turns_go_to_those_who_can_use_them() {
    let crush = (0..80).fold(Level::yard(4.0).player("health", 9999), |level, index| {
        let (radius, angle) = (1.2 + 2.3 * (index as f32 / 80.0).sqrt(), 2.4 * index as f32);
        level.enemy("wrath", [radius * angle.sin(), 0.0, radius * angle.cos()])
    });
    let (mut simulation, mut attacks) = (crush.set("seconds", 20).start(), 0);
    while !simulation.is_over() {
        simulation.tick();
        attacks +=
            simulation.events.iter().filter(|heard| matches!(heard.event, Event::ActionEnded("attack", _))).count();
    }
    assert!(attacks >= 14, "{attacks} attacks");
}

#[test]
fn a_crush_on_a_ledge_pushes_nobody_off() {
    let crush = (0..36).fold(Level::yard(2.2).player("health", 9999), |level, index| {
        let (radius, angle) = (0.8 + 1.1 * (index as f32 / 36.0).sqrt(), 2.4 * index as f32);
        level.enemy("wrath", [radius * angle.sin(), 0.0, radius * angle.cos()])
    });
    let mut simulation = crush.set("seconds", 20).start();
    while !simulation.is_over() {
        simulation.tick();
    }
    let graph = simulation.graph();
    let fallen = simulation.performers.iter().filter(|performer| graph[performer.node].global_position().y < -0.5);
    assert_eq!(fallen.count(), 0);
}

#[test]
fn one_of_a_crowd_is_stopped_by_a_thin_wall_that_appears_ahead_of_it() {
    let idlers = (0..33).fold(
        Level::yard(20.0).walker([0.0, 0.0, -6.0], [0.0, 0.0, 6.0]).its("follow_player", false),
        |level, index| level.enemy("wrath", [index as f32 - 16.0, 0.0, -18.0]),
    );
    for time in [1.0, 1.05, 1.1, 1.15] {
        let level = idlers.clone().set("seconds", 2);
        let hurried = |level: Level| level.start_changing("enemy", |enemy: &mut Enemy| *enemy.rest_speed = 3.5);
        let wall = Run::following("enemy", &mut hurried(level.clone()), |_| {}).at(time).position.z + 0.4;
        let screen = json!({"name": "screen", "center": [0, 2, wall], "size": [30, 4, 0.05]});
        let run = Run::following("enemy", &mut hurried(level.at(time, "add", screen)), |_| {});
        assert!(run.last().position.z < wall, "it passes a wall that appears at {time} s");
    }
}

#[test]
fn it_walks_on_where_the_fence_that_it_would_vault_has_gone() {
    let level = Level::yard(6.0).wall(0.0, [1.0, 0.3]).walker([0.0, 0.0, -4.0], [0.0, 0.0, 4.0]);
    let run = level.at(0.1, "remove", "wall1").set("seconds", 14).run();
    run.assert_reaches([0.0, 0.0, 4.0], 0.3);
    assert_eq!(run.outcomes(), []);
}

#[test]
fn a_seed_gives_the_same_attacks_at_any_tick_rate() {
    let duel = Level::yard(6.0).player("health", 9999).enemy("wrath", [0.0, 0.0, 1.5]).set("seconds", 14);
    let duel = duel.set("settings", json!({"Director": {"steps_per_second": 60}}));
    let [slow, usual, fast] = [10, 60, 240].map(|hz| {
        let events = duel.clone().set("hz", hz).run_enemy().events.into_iter();
        let attacks = events.filter_map(|(_, event)| {
            if let Event::ActionStarted(_, ActionDetails::Attack(start)) = event { Some(start.attack) } else { None }
        });
        attacks.take(5).collect::<Vec<_>>()
    });
    assert!(usual.len() == 5 && slow == usual && fast == usual, "{slow:?}, {usual:?}, {fast:?}");
}

#[test]
fn a_games_own_rays_find_one_of_a_crowd_where_it_has_walked_to() {
    let walker = Level::yard(20.0).walker([0.0, 0.0, -3.0], [0.0, 0.0, 3.0]);
    let crowd = (0..33).fold(walker, |level, index| level.enemy("wrath", [index as f32 - 16.0, 0.0, -18.0]));
    let mut simulation = crowd.set("seconds", 12).start();
    while !simulation.is_over() {
        simulation.tick();
    }
    let (graph, mut hits) = (simulation.graph(), Vec::<Intersection>::new());
    let (ray_origin, groups) = (Vec3::new(0.0, 1.0, 0.0).into(), Default::default());
    let ray = RayCastOptions { ray_origin, ray_direction: Vec3::z(), max_len: 5.0, groups, sort_results: true };
    graph.physics.cast_ray(ray, &mut hits);
    assert!((hits[0].toi - 2.7).abs() < 0.3 && graph[hits[0].collider].parent() == simulation.performers[0].node);
}

#[test]
fn a_crowd_on_top_of_a_crate_all_get_down_whoever_has_the_first_turn() {
    for middle in [0, 6] {
        let level = Level::yard(8.0).slab("crate", [-0.6, 0.0, -0.55], [0.6, 2.0, 0.55]).set("seconds", 20);
        let level = (0..7).fold(level, |level, index| {
            let (radius, angle) = (if index == middle { 0.0 } else { 0.6 }, 1.05 * index as f32);
            level.enemy("wrath", [radius * angle.sin(), 2.0, radius * angle.cos()])
        });
        let mut simulation = level.player("position", json!([0, 0, 6])).player("health", 9999).start();
        while !simulation.is_over() {
            simulation.tick();
        }
        let graph = simulation.graph();
        let heights: Vec<_> = simulation.performers.iter().map(|one| graph[one.node].global_position().y).collect();
        assert!(heights.iter().all(|&height| height < 0.5), "{heights:?}");
    }
}

#[test]
fn a_home_radius_keeps_a_wanderer_from_drifting() {
    let furthest = |radius: f32| {
        let level = Level::yard(30.0).enemy("wanderer", [0.0; 3]).set("player", serde_json::Value::Null);
        let mut simulation = level
            .set("seconds", 240)
            .set("hz", 20)
            .start_changing("enemy", |own: &mut traceur::Enemy| *own.home_radius = radius);
        Run::of(&mut simulation, |_| {}).states.iter().map(|state| state.position.norm()).fold(0.0, f32::max)
    };
    assert!(furthest(0.0) > 4.0 && (1.5..3.1).contains(&furthest(3.0)), "{} and {}", furthest(0.0), furthest(3.0));
}

#[test]
fn a_corpse_at_rest_is_moved_out_of_a_box_that_is_put_where_it_lies() {
    let level = Level::yard(8.0).enemy("jumper", [0.0; 3]).set("player", json!(null)).set("seconds", 8);
    let level = level.at(0.0, "damage", json!({"actor": "enemy", "amount": 100}));
    let run = level.at(6.0, "add", json!({"name": "box", "center": [0.1, 2, 0], "size": [1, 4, 1]})).run();
    assert!(run.at(5.9).position.norm() < 0.2 && run.last().position.xz().amax() > 0.65, "{:?}", run.last().position);
}

#[test]
fn patrols_that_have_to_wait_for_their_routes_skip_no_point() {
    let lane = |level: Level, index: u8| {
        let x = 3.0 * f32::from(index) - 90.0;
        let level = level.slab("post", [x - 0.3, 0.0, -0.3], [x + 0.3, 5.0, 0.3]).enemy("wrath", [x, 0.0, -2.0]);
        level.its("patrol", json!([[x, 0, 2], [x, 0, -2]]))
    };
    let level = (0..60).fold(Level::empty().slab("floor", [-95.0, -1.0, -4.0], [95.0, 0.0, 4.0]), lane);
    let mut simulation = level.set("player", json!(null)).set("seconds", 12).start();
    let mut ends = vec![vec![false]; 60];
    while !simulation.is_over() {
        simulation.tick();
        for (ends, enemy) in ends.iter_mut().zip(&simulation.performers) {
            let z = simulation.graph()[enemy.node].global_position().z;
            ends.extend(Some(z > 0.0).filter(|end| z.abs() > 1.5 && ends.last() != Some(end)));
        }
    }
    let legs = Vec::from_iter(ends.iter().map(Vec::len));
    assert!(legs[0] > 2 && legs.iter().all(|own| *own == legs[0]), "{legs:?}");
}
