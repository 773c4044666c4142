//! What `check` makes of a level's pieces.

use fyrox::graph::SceneGraph;
use std::sync::atomic::{AtomicUsize, Ordering};
use traceur::{
    Finish, Goal, Hazard, Moving, Pickup, Shuttle,
    SignalKind::{Off, On, Switch},
    Spawner, Trigger, WhenBlocked,
    math::Vec3,
};
use traceur_authoring::{
    check::{CheckError, check},
    project::write_scene,
    scenario::Scenario,
};
use traceur_tests::{
    Level,
    pieces::{Site, corridor, draw_navmesh, furnish_gauntlet, gauntlet},
    project_root,
};

fn with_saved<T>(level: Level, furnish: impl FnOnce(&mut Site), work: impl FnOnce(&Scenario) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("level.rgs");
    level.start_with(|scene| {
        furnish(&mut Site(scene));
        write_scene(folder.path(), &file, scene).unwrap();
    });
    let mut scenario = Scenario::of_scene(&file).unwrap();
    scenario.default_project = project_root();
    work(&scenario)
}

/// Each expected finding is the start of its kind and its message.
#[track_caller]
fn assert_finds(level: Level, furnish: impl FnOnce(&mut Site), expected: &[&str]) {
    let report = with_saved(level, furnish, |scenario| check(scenario, &|_| true).unwrap());
    let found: Vec<_> = report.findings.iter().map(|own| format!("{}: {}", own.kind, own.message)).collect();
    assert!(
        found.len() == expected.len() && expected.iter().all(|start| found.iter().any(|own| own.starts_with(start))),
        "{found:#?}"
    );
}

fn door_and_finish<'a, 'b>(site: &'a mut Site<'b>) -> &'a mut Site<'b> {
    site.put("door", "door", [0.0, 0.0, 10.0]).put("finish", "finish", [0.0, 0.0, 18.0])
}

const UNREACHABLE: &str = "unreachable_finish: finish must be reachable, but no route gets nearer than";

#[test]
fn a_door_is_a_way_through_only_if_what_opens_it_can_be_reached() {
    let opened_from = |prefab: &'static str, output: &'static str, z: f32| {
        move |site: &mut Site| {
            _ = door_and_finish(site).put(prefab, "opener", [0.0, 0.0, z]).wire("opener", output, "door", On)
        }
    };
    let guarded = || corridor(20.0).enemy("wrath", [0.0, 0.0, 14.0]);
    assert_finds(guarded(), opened_from("trigger", "On Enter", 4.0), &[]);
    assert_finds(corridor(20.0), opened_from("key", "On Take", 4.0), &[]);
    assert_finds(corridor(20.0), opened_from("trigger", "On Enter", 14.0), &[UNREACHABLE]);
    assert_finds(
        guarded(),
        |site| _ = door_and_finish(site),
        &["unreachable_enemy", UNREACHABLE, "idle_piece: door waits for a signal"],
    );
}

#[test]
fn the_gauntlet_is_proved_and_each_way_of_breaking_it_is_found() {
    let broken = |change: fn(&mut Site)| {
        move |site: &mut Site| {
            furnish_gauntlet(site);
            change(site);
        }
    };
    assert_finds(gauntlet(), furnish_gauntlet, &[]);
    let no_way = &["unreachable_finish: finish"];
    assert_finds(
        gauntlet(),
        broken(|site| _ = site.set("spawner", |own: &mut Spawner| own.on_all_dead.clear())),
        no_way,
    );
    assert_finds(gauntlet(), broken(|site| _ = site.set("lift", |own: &mut Shuttle| own.travel.y = 0.4)), no_way);
    assert_finds(
        gauntlet(),
        broken(|site| _ = site.put("hazard", "lava", [0.0, 4.2, 35.0]).scale("lava", [1.0, 10.0, 3.0])),
        no_way,
    );
    let hidden = broken(|site| _ = site.set("finish", |own: &mut Finish| *own.starts_on = false));
    assert_finds(gauntlet(), hidden, &["unreachable_finish: finish is never switched on"]);
}

#[test]
fn the_order_of_switches_is_searched_for() {
    // The nearer trigger shuts the way to the key for good.
    let level = || {
        Level::yard(20.0).player("mantle", true).slab("vault", [1.5, 0.0, 9.0], [20.0, 9.0, 11.0]).slab(
            "other",
            [-20.0, 0.0, 9.0],
            [-1.5, 9.0, 11.0],
        )
    };
    let furnish = |site: &mut Site| {
        door_and_finish(site).set("finish", |own: &mut Finish| *own.starts_on = false);
        site.put("trigger", "near", [4.0, 0.0, 0.0]).put("key", "key", [-10.0, 0.0, 0.0]);
        site.wire("near", "On Enter", "door", On)
            .wire("near", "On Enter", "key", Off)
            .wire("key", "On Take", "finish", On);
    };
    assert_finds(level(), furnish, &[]);
    let each_shuts_the_other = |site: &mut Site| {
        furnish(site);
        site.wire("key", "On Take", "near", Off);
    };
    assert_finds(level(), each_shuts_the_other, &["unreachable_finish: finish is never switched on"]);
}

#[test]
fn automatic_and_timed_doors_called_lifts_crushers_and_mild_hazards_are_ways_through() {
    let automatic = |site: &mut Site| {
        door_and_finish(site).put("trigger", "mat", [0.0, 0.0, 10.0]).scale("mat", [1.0, 1.0, 3.0]);
        site.wire("mat", "On Enter", "door", On)
            .wire("mat", "On Leave", "door", Off)
            .set("mat", |own: &mut Trigger| *own.once = false);
    };
    assert_finds(corridor(20.0), automatic, &[]);
    let timed = |seconds: f32| {
        move |site: &mut Site| {
            door_and_finish(site)
                .put("trigger", "button", [0.0, 0.0, 2.0])
                .set("door", |own: &mut Shuttle| *own.seconds = seconds);
            site.wire("button", "On Enter", "door", On).wire("door", "On Arrival", "door", Off);
        }
    };
    assert_finds(corridor(20.0), timed(3.0), &[]);
    assert_finds(corridor(20.0), timed(0.3), &["unreachable_finish"]);
    let called = |site: &mut Site| {
        site.put("lift", "lift", [0.0, 0.0, 18.0]).set("lift", |own: &mut Shuttle| *own.moves = Moving::OnSignal);
        site.put("trigger", "button", [0.0, 0.2, 18.0])
            .scale("button", [0.5, 1.0, 0.5])
            .wire("button", "On Enter", "lift", Switch);
        site.put("finish", "finish", [0.0, 4.2, 25.0]);
    };
    assert_finds(gauntlet(), called, &[]);
    let deadly = |site: &mut Site| {
        door_and_finish(site)
            .put("hazard", "fire", [0.0, 0.0, 5.0])
            .scale("fire", [1.0, 10.0, 2.0])
            .set("fire", |own: &mut Hazard| *own.kills = false);
        site.set("door", |own: &mut Shuttle| {
            (*own.moves, *own.when_blocked) = (Moving::BackAndForth, WhenBlocked::Crush)
        });
    };
    assert_finds(corridor(20.0), deadly, &[]);
}

#[test]
fn a_goal_that_must_be_out_of_reach_is_found_behind_a_door_that_opens() {
    let furnish = |site: &mut Site| {
        site.put("door", "door", [0.0, 0.0, 10.0])
            .put("trigger", "button", [0.0, 0.0, 4.0])
            .wire("button", "On Enter", "door", On);
        site.put("goal", "secret", [0.0, 0.0, 15.0]).set("secret", |own: &mut Goal| *own.reachable = false);
    };
    assert_finds(corridor(20.0), furnish, &["reachable_goal: secret"]);
}

#[test]
fn what_is_wrong_with_a_piece_is_named() {
    let furnish = |site: &mut Site| {
        site.put("trigger", "trigger", [0.0, 0.0, 4.0]).put("door", "gone", [0.0, 0.0, 8.0]);
        site.put("spawner", "spawner", [0.0, 0.0, 6.0])
            .set("spawner", |own: &mut Spawner| (*own.prefab, *own.waves) = (None, 0));
        site.put("gun", "gun", [0.0, 0.0, 9.0]).set("gun", |own: &mut Pickup| *own.weapon = "Bow".to_owned());
        site.put("finish", "finish", [0.0, 0.0, 2.0])
            .set("finish", |own: &mut Finish| *own.next_scene = "data/scenes/absent.rgs".to_owned());
        site.put("checkpoint", "buried", [1.7, 0.0, 12.0]).put("checkpoint", "burnt", [0.0, 0.0, 16.0]).put(
            "hazard",
            "lava",
            [0.0, 0.0, 16.0],
        );
        site.put("lift", "lift", [0.0, 6.0, 8.0]).set("lift", |own: &mut Shuttle| *own.travel = Vec3::repeat(f32::NAN));
        site.wire("trigger", "On Enter", "gone", On)
            .wire("trigger", "On Leave", "floor", On)
            .wire("trigger", "On Enter", "spawner", On);
        let gone = site.node("gone");
        site.0.graph.remove_node(gone);
    };
    let expected = [
        "problem: trigger: a wire of On Enter",
        "problem: trigger: a wire of On Leave leads to floor, which takes no signals",
        "problem: spawner: Spawner > Waves is 0",
        "problem: spawner: it has nothing to send",
        "problem: gun: the player has no weapon named \"Bow\"",
        "problem: lift: its Travel must be finite",
        "missing_scene: finish leads to data/scenes/absent.rgs",
        "bad_spawn: buried would put the player inside left",
        "bad_spawn: burnt would put the player in lava",
    ];
    assert_finds(corridor(20.0), furnish, &expected);
}

#[test]
fn a_check_can_be_cancelled_at_any_stage() {
    with_saved(gauntlet(), furnish_gauntlet, |scenario| {
        for limit in [0.0, 0.3, 0.5, 0.66] {
            let refusals = AtomicUsize::new(0);
            let result =
                check(scenario, &|share| share < limit || refusals.fetch_add(1, Ordering::Relaxed) == usize::MAX);
            assert!(matches!(result, Err(CheckError::Cancelled)) && refusals.into_inner() < 20, "at {limit}");
        }
    });
}

#[test]
fn a_check_on_a_thread_of_its_own_leaves_nothing_loaded() {
    let work = || {
        let simulation = traceur_tests::pieces::gauntlet()
            .start_with(|scene| traceur_tests::pieces::furnish_gauntlet(&mut Site(scene)));
        std::sync::Arc::downgrade(&simulation.project.engine.resource_manager.task_pool())
    };
    assert_eq!(std::thread::spawn(work).join().unwrap().strong_count(), 0);
}

#[test]
fn two_keys_that_switch_one_door_are_a_problem() {
    let keys = |signal| {
        move |site: &mut Site| {
            door_and_finish(site);
            for (key, z) in [("red", 3.0), ("blue", 6.0)] {
                site.put("key", key, [1.0, 0.0, z]).wire(key, "On Take", "door", signal);
            }
        }
    };
    assert_finds(corridor(20.0), keys(Switch), &["problem: door: blue and red each switch it", "unreachable_finish"]);
    assert_finds(corridor(20.0), keys(On), &[]);
}

#[test]
fn a_goal_that_must_be_out_of_reach_does_not_pass_when_the_check_gives_up() {
    let switches = |count: u8| {
        move |site: &mut Site| {
            let flag = traceur_tests::pieces::marker(site.0, "flag", Vec3::new(0.0, 9.0, 3.0));
            site.0.graph[flag].add_script(Goal::default());
            site.set("flag", |goal: &mut Goal| *goal.reachable = false);
            for index in 0..count {
                let (key, door, z) = (&format!("key{index}"), &format!("door{index}"), f32::from(index));
                site.put("key", key, [f32::from(index % 2) * 2.0 - 1.0, 0.0, 1.5 * z + 2.0]);
                site.put("door", door, [0.0, 0.0, 14.0 + z]).set(door, |own: &mut Shuttle| *own.seconds = 0.1);
                site.wire(key, "On Take", door, On);
            }
        }
    };
    assert_finds(corridor(24.0), switches(1), &[]);
    assert_finds(corridor(24.0), switches(7), &["undecided_goal: flag must be out of reach, and that is undecided"]);
}

#[test]
fn ground_that_a_drawn_navmesh_leaves_out_is_named() {
    let level = || Level::yard(8.3).enemy("wrath", [0.0, 0.0, -4.0]);
    assert_finds(level(), |site| draw_navmesh(site.0, [-8.0, 8.0]), &[]);
    assert_finds(level(), |site| draw_navmesh(site.0, [-8.0, 2.0]), &["uncovered_ground: drawn was drawn by hand"]);
}
