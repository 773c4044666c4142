//! No value of a setting may panic, hang or lose a body.

use fyrox::scene::Scene;
use proptest::{collection::vec, prop_assert, prop_assert_eq, test_runner::TestRunner};
use serde_json::json;
use std::cell::Cell;
use traceur::{
    Crusher, Event, SignalKind,
    math::{Vec3, is_finite},
};
use traceur_tests::pieces::swinging;
use traceur_tests::{Level, Run, pieces::Site, seeded, settings::each_script_setting};

/// Beside the values that are out of range, each end of the range is tried. One in five settings is changed.
fn assert_survives(level: &Level, cases: u32, furnish: impl Fn(&mut Site)) {
    let (real, whole, changes) = ([0.0, -1.0, 1e30, f32::NAN, f32::INFINITY], [0, u32::MAX], Cell::new(0));
    let spoil = |scene: &mut Scene, draw: Vec<usize>| {
        let mut draw = draw.into_iter();
        each_script_setting(scene, &mut |_, metadata, value| {
            let pick = draw.next().expect("there is a draw for each setting");
            let ends = [metadata.min_value, metadata.max_value].into_iter().flatten().map(|end| end as f32);
            let Some(extreme) = real.into_iter().chain(ends).nth(pick) else { return };
            changes.set(changes.get() + 1);
            value.as_any_mut(&mut |any| {
                any.downcast_mut::<f32>().into_iter().for_each(|number| *number = extreme);
                any.downcast_mut::<Vec3>().into_iter().for_each(|vector| vector.fill(extreme));
                any.downcast_mut::<u32>().into_iter().for_each(|number| *number = whole[pick % 2]);
            });
        });
    };
    let played = TestRunner::new(seeded(cases)).run(&vec(0..35usize, 2000), |draw| {
        let mut simulation = level.start_with(|scene| {
            furnish(&mut Site(scene));
            spoil(scene, draw);
        });
        let run = Run::of(&mut simulation, |_| {});
        let mut nodes = simulation.graph().linear_iter();
        prop_assert!(run.states.iter().all(|state| is_finite(state.position + state.velocity)));
        prop_assert_eq!(nodes.find(|node| !is_finite(node.global_position())).map(|node| node.name()), None);
        Ok(())
    });
    assert!(played.is_ok() && changes.get() > 1000, "{:.300}", format!("{played:?}"));
}

fn yard() -> Level {
    Level::yard(4.0).wall(1.0, [1.0, 0.3]).enemy("wrath", [1.0, 0.0, -1.0]).set("hz", 10)
}

#[test]
fn in_a_vault_and_a_fight() {
    let level = yard().player("view", "first").set("seconds", 2.5);
    let level = level.at(0.0, "press", "fire").at(0.0, "look", json!([9, 9])).at(0.2, "press", "jump");
    assert_survives(&level, 80, |site| _ = site.add("wall1", swinging()));
}

#[test]
fn in_every_other_move() {
    let level = yard().player("mantle", true).set("seconds", 11).slab("tower", [-4.0, 0.0, 2.6], [4.0, 2.7, 4.0]);
    let level = level.slab("ladder", [2.5, 0.0, 2.5], [3.5, 2.7, 2.6]).with("kind", "ladder");
    let level =
        level.slab("screen", [-4.0, 0.0, -2.2], [4.0, 1.9, -2.0]).at(0.0, "press", "attack").at(0.9, "press", "dodge");
    let tries = [(2.0, [-2.0, 0.0, 2.0], 0), (4.5, [3.0, 0.0, 2.0], 0), (7.0, [-2.0, 0.0, -1.2], 180)];
    let level = tries.into_iter().fold(level, |level, (time, place, yaw)| {
        let level = level.at(time, "teleport", json!(place)).at(time, "face", yaw);
        level.at(time, "move", json!([0, 1 - yaw / 90])).at(time + 0.2, "press", "jump")
    });
    let level = level.at(9.0, "teleport", json!([-3.5, 0, 0])).at(9.0, "move", json!([1, 0])).at(9.8, "crouch", true);
    let unspoilt = level.clone().set("enemies", json!([])).run();
    for action in ["attack", "roll", "hang", "ladder", "climb_over", "slide"] {
        assert!(
            unspoilt.count(|event| matches!(*event, Event::ActionStarted(own, _) if own == action)) > 0,
            "no {action}"
        );
    }
    assert_survives(&level, 40, |_| {});
}

#[test]
fn among_pieces() {
    let level = yard().set("seconds", 4).at(0.0, "move", json!([-0.3, 0]));
    assert_survives(&level, 40, |site| {
        for (name, x, z) in [
            ("trigger", 0.0, 0.0),
            ("health", -0.5, 0.0),
            ("checkpoint", -1.0, 0.0),
            ("hazard", -3.5, 0.0),
            ("door", 0.0, -3.0),
            ("lift", 2.0, 2.8),
            ("spawner", -2.0, 2.8),
            ("finish", 3.0, -3.0),
            ("crate", -1.5, -1.0),
        ] {
            site.put(name, name, [x, 0.0, z]);
        }
        site.add("door", Crusher::default()).wire("trigger", "On Enter", "door", SignalKind::On).wire(
            "trigger",
            "On Enter",
            "spawner",
            SignalKind::On,
        );
    });
}
