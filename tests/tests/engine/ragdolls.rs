//! Ragdolls, knock-downs, and getting up.

use fyrox::core::{pool::Handle, rand::Rng, rand::SeedableRng, rand::rngs::StdRng};
use serde_json::json;
use std::{
    f32::consts::{FRAC_PI_2, PI},
    path::Path,
};
use traceur::{Blow, Damage, Event, Outcome, Questions, Snapshot, math::Vec3, math::forward};
use traceur_tests::{
    Level, Run, State, character, distance_to, first_difference, looks::assert_nothing_pops, node, outside_characters,
    play, status, trace_of,
};

fn killed_at(level: Level, time: f64) -> Level {
    level.at(time, "damage", json!({"actor": "player", "amount": 1000})).set("seconds", time + 4.5)
}

/// The player is hit in the chest after half a second.
fn struck(level: &Level, along: Vec3, force: f32, damage: u32) -> Run {
    let mut is_due = true;
    Run::of(&mut level.start(), |simulation| {
        if simulation.time >= 0.5 && std::mem::take(&mut is_due) {
            let chest = status(simulation, "player").position + Vec3::y() * 1.3;
            character(simulation, "player").strike(Blow::new(chest, along, force), Damage::new(damage, Handle::NONE));
        }
    })
}

fn room(level: &Level, point: Vec3) -> f32 {
    level.0["boxes"].as_array().unwrap().iter().map(|block| distance_to(block, point)).fold(f32::MAX, f32::min)
}

/// It has come to rest within 4 s, with its trunk on the level and no joint in that.
#[track_caller]
fn assert_lies(level: &Level, played: &Level, run: &Run, highest: f32) {
    let died = run.time_of(|event| *event == Event::Died);
    for (joint, &point) in &run.last().joints {
        assert!((run.at(died + 4.0).joints[joint] - point).norm() < 1e-5, "{joint} still moves in {}", played.0);
        let room = room(level, point);
        assert!(room > -0.02, "{joint} is {room} m from the level in {}", played.0);
        assert!(*joint != "hips" || room < highest, "{joint} is {room} m from the level in {}", played.0);
    }
}

fn stairs() -> Level {
    let step = |level: Level, index: u8| {
        let index = f32::from(index);
        level.slab("stair", [-3.0, 0.0, 0.28 * index - 2.0], [3.0, 0.18 * (index + 1.0), 4.0])
    };
    (0..14).fold(Level::yard(10.0), step).player("position", json!([0, 1.45, 0.1]))
}

fn places() -> [Level; 5] {
    let slope = json!({"name": "slope", "center": [0, -1.1, 0], "size": [20, 2, 20], "pitch": -25});
    [
        Level::yard(10.0),
        stairs(),
        Level::empty().push("boxes", slope).player("position", json!([0, 0.1, 0])),
        Level::yard(10.0).across("wall", [0.0, 3.0], [-0.37, -0.32]).slab("side", [0.32, 0.0, -3.0], [0.37, 3.0, 3.0]),
        Level::yard(500.0).slab("crate", [-0.4, 0.0, -1.3], [0.4, 0.5, -0.5]),
    ]
}

#[test]
fn the_dead_lie_on_floors_stairs_and_slopes_and_stay_out_of_walls_whether_of_boxes_or_triangles() {
    let (random, folder) = (&mut StdRng::seed_from_u64(1), tempfile::tempdir().unwrap());
    for (index, level) in places().into_iter().enumerate() {
        for (yaw, is_a_mesh) in [(0.0, false), (180.0, true), (90.0, false), (random.gen_range(0.0..360.0), true)] {
            let level = level.clone().player("yaw", yaw).set("seconds", 5);
            let played =
                if is_a_mesh { level.as_triangles(&folder.path().join(format!("{index}.glb"))) } else { level.clone() };
            let blow = (forward(random.gen_range(0.0..6.3)), random.gen_range(5.0..60.0));
            for run in [killed_at(played.clone(), 0.5).run(), struck(&played, blow.0, blow.1, 1000)] {
                assert_lies(&level, &played, &run, 0.4);
                let head = run.last().joints["head"];
                assert!(index != 3 || head.z > -0.32 && head.x < 0.32, "its head is at {head} in {}", played.0);
            }
        }
    }
}

#[test]
fn a_corpse_has_the_momentum_of_its_run_and_of_the_blow_and_falls_off_a_ledge() {
    let hips = |run: Run| run.last().joints["hips"];
    let running = killed_at(Level::yard(20.0).walks(0.0, [0.0, 1.0]), 1.0).run();
    assert!(running.last().joints["hips"].z > running.at(1.0).position.z + 1.5);
    let [light, heavy] = [8.0, 50.0].map(|force| hips(struck(&Level::yard(9.0), Vec3::x(), force, 1000)).x);
    assert!(light > 0.2 && heavy > light + 0.6, "they lie {light} and {heavy} m off");
    let roof = Level::yard(9.0).slab("roof", [-3.0, 0.0, -3.0], [0.3, 4.0, 3.0]).player("position", json!([0, 4, 0]));
    assert!(hips(struck(&roof.set("seconds", 5), Vec3::x(), 40.0, 1000)).y < 0.3);
}

#[test]
fn knees_and_elbows_bend_only_their_own_way() {
    for degrees in [0.0, 90.0, 180.0, 250.0f32] {
        let mut simulation = stairs().start();
        play(&mut simulation, 0.5);
        let blow = Blow::new(Vec3::new(0.0, 2.9, 0.1), forward(degrees.to_radians()), 50.0);
        character(&mut simulation, "player").strike(blow, Damage::new(1000, Handle::NONE));
        for _ in 0..25 {
            play(&mut simulation, 0.1);
            let (rig, posed) = Questions::of(simulation.graph()).unwrap().skeleton(simulation.player()).unwrap();
            for (limbs, sign) in [(rig.legs, 1.0), (rig.arms, -1.0)] {
                for limb in limbs {
                    // The mannequin's joints hinge about their X.
                    let turn =
                        (posed.frame(limb.upper).rotation.inverse() * posed.frame(limb.middle).rotation).scaled_axis();
                    assert!(
                        (-0.2..2.6).contains(&(sign * turn.x)) && turn.z.abs() < 0.5,
                        "bone {} is turned by {turn:?} at {} s from {degrees}°",
                        limb.middle,
                        simulation.time
                    );
                }
            }
        }
    }
}

#[test]
fn a_corpse_rides_its_floor_and_falls_when_that_is_gone() {
    let deck = Level::yard(20.0).slab("deck", [-4.0, 1.8, -4.0], [4.0, 2.0, 4.0]).player("position", json!([0, 2, 0]));
    let run = killed_at(deck.clone().with("velocity", json!([2, 0.3, 0])), 0.5).set("seconds", 7).run();
    let aboard = |state: &State| state.joints["hips"] - Vec3::new(2.0, 0.3, 0.0) * state.time as f32;
    assert!((aboard(run.at(4.5)) - aboard(run.last())).norm() < 0.01);
    assert!((aboard(run.last()) - Vec3::y() * 2.1).norm() < 1.2, "it lies at {}", aboard(run.last()));
    let run = killed_at(deck, 0.5).at(5.0, "remove", "deck").set("seconds", 8).run();
    assert!(run.at(4.9).joints["hips"].y > 2.0);
    assert!(run.last().joints["hips"].y < 0.3);
}

#[test]
fn a_ragdoll_changes_no_outcome_and_goes_on_exactly_from_a_snapshot() {
    let level = Level::yard(9.0).enemy("wrath", [0.0, 0.0, 3.0]).slab("crate", [-0.3, 0.0, -1.2], [0.3, 0.4, -0.6]);
    let level = killed_at(level.with("kind", "dynamic"), 0.5);
    let outcomes = |level: Level| {
        let mut simulation = level.start();
        play(&mut simulation, 4.0);
        let place = simulation.graph()[node(&simulation, "crate")].global_position();
        (status(&mut simulation, "player"), status(&mut simulation, "enemy"), place)
    };
    assert_eq!(outcomes(level.clone()), outcomes(level.set("settings", json!({"Animator": {"ragdoll": false}}))));

    let simulation = &mut killed_at(stairs(), 0.5).start();
    play(simulation, 0.9);
    let bytes = Snapshot::take(simulation.graph()).unwrap().to_bytes().unwrap();
    let (time, first) = (simulation.time, trace_of(simulation, 2.0, |_| {}));
    Snapshot::from_bytes(&bytes).unwrap().restore(simulation.graph_mut()).unwrap();
    simulation.time = time;
    assert_eq!(first_difference(&first, &trace_of(simulation, 2.0, |_| {})), None);
}

#[test]
fn of_forty_who_die_at_once_none_is_left_standing() {
    let names =
        Vec::from_iter((0..40).map(|index| if index == 0 { "enemy".to_owned() } else { format!("enemy{index}") }));
    let level = (0..40u8).fold(Level::yard(20.0).set("player", json!(null)), |level, index| {
        level.enemy("wrath", [f32::from(index % 8) * 3.0 - 12.0, 0.0, f32::from(index / 8) * 3.0 - 6.0])
    });
    let simulation = &mut level.set("seconds", 6).start();
    simulation.always_pose();
    play(simulation, 0.5);
    names.iter().for_each(|name| character(simulation, name).set_health(0));
    play(simulation, 4.0);
    let joint = |name: &str, bone| {
        Questions::of(simulation.graph()).unwrap().bone(node(simulation, name), bone).unwrap().translation.y
    };
    assert!(names.iter().all(|name| joint(name, "head") < 0.4));
    // Those past the budget have played the clip, and so lie alike.
    let alike = names.iter().filter(|name| (joint(name, "left_hand") - joint("enemy39", "left_hand")).abs() < 1e-5);
    assert_eq!(alike.count(), 24);
}

#[track_caller]
fn assert_gets_up(level: &Level, run: &Run) {
    assert_eq!(run.actions(), ["knock_down"], "in {}", level.0);
    let (fell, rose) = (
        run.time_of(|event| matches!(event, Event::ActionStarted(..))),
        run.time_of(|event| *event == Event::ActionEnded("knock_down", Outcome::Completed)),
    );
    let lying = run.at(fell + 1.15);
    let [hips, head] = ["hips", "head"].map(|joint| lying.joints[joint]);
    // It may lie over the crate, with its legs hanging off.
    let floor = lying.position.y + if level.0["boxes"][1]["name"] == "crate" { 0.25 } else { 0.0 };
    assert!(hips.y < floor + 0.5, "its hips are at {hips:?} and its head at {head:?} in {}", level.0);
    assert!(
        (lying.joints["hips"] - lying.position).xz().norm() < 0.6,
        "its hips are at {} in {}",
        lying.joints["hips"],
        level.0
    );
    assert!(lying.height < 1.0);
    let standing = |state: &State| state.joints["head"].y - state.position.y;
    assert!(standing(run.at(rose)) > 0.9 * standing(&run.states[5]), "in {}", level.0);
    assert_eq!(run.at(rose).height, 1.8);
    for state in &run.states {
        assert!(room(level, state.joints["head"]) > 0.0, "its head is in the level at {} s in {}", state.time, level.0);
    }
}

#[test]
fn a_blow_of_twice_the_poise_throws_a_body_down_and_it_gets_up_from_its_back_or_its_front() {
    let level = Level::yard(9.0).set("seconds", 4);
    assert_eq!(struck(&level, Vec3::z(), 69.0, 1).actions(), ["stagger"]);
    for (along, is_prone) in [(-Vec3::z(), false), (Vec3::z(), true)] {
        let run = struck(&level, along, 70.0, 1);
        assert_gets_up(&level, &run);
        assert_nothing_pops(&level, &run);
        assert!((run.last().position - along * 1.6).norm() < 0.05);
        let rising = &run.at(2.05).joints;
        assert_eq!(rising["head"].z > rising["left_foot"].z, is_prone);
    }
    for level in places().map(|level| level.set("seconds", 4)) {
        [0.0, FRAC_PI_2, PI, 4.0]
            .into_iter()
            .for_each(|yaw| assert_gets_up(&level, &struck(&level, forward(yaw), 80.0, 1)));
    }
}

#[test]
fn a_long_fall_throws_a_body_down_unless_it_rolls() {
    let from = |height: f32| Level::yard(20.0).player("position", json!([0, height, 0])).set("seconds", 5);
    assert_eq!(from(5.7).run().actions(), [""; 0]);
    assert_gets_up(&from(6.5), &from(6.5).run());
    assert_eq!(from(6.5).walks(0.0, [0.0, 1.0]).run().actions(), ["roll"]);
}

#[test]
fn one_who_dies_where_it_lies_does_not_get_up_and_one_who_is_down_does_nothing_else() {
    let level = Level::yard(9.0).set("seconds", 6);
    let pressing =
        ["jump", "attack", "dodge"].into_iter().fold(level.clone(), |level, key| level.at(1.3, "press", key));
    assert_eq!(struck(&pressing, Vec3::x(), 70.0, 1).actions(), ["knock_down"]);
    let run = struck(&killed_at(level.clone(), 1.4), Vec3::x(), 70.0, 1);
    assert!(run.states[90..].iter().all(|state| state.joints["head"].y < 0.5));
}

fn assert_falls_well(model: &Path) {
    let [hips, head] = {
        let run = killed_at(Level::yard(9.0).player("model", model.to_str()), 0.5).run();
        ["hips", "head"].map(|joint| run.at(2.0).joints[joint])
    };
    assert!((head - hips).normalize().y < 0.6, "{model:?} sits up, with its head at {head:?} and its hips at {hips:?}");
    for level in places().map(|level| level.player("model", model.to_str())).into_iter().take(4) {
        assert_lies(&level, &level, &killed_at(level.clone(), 0.5).run(), 0.55);
        let level = level.set("seconds", 4);
        assert_gets_up(&level, &struck(&level, -Vec3::z(), 70.0, 1));
    }
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn outside_characters_fall_and_get_up_with_no_setup() {
    outside_characters().iter().for_each(|model| assert_falls_well(model));
}
