//! Where the player's motor gets from one place to another, so does a Wrath.

use proptest::prelude::*;
use serde_json::{Value, json};
use traceur::{
    Mode,
    math::{Vec3, turned},
};
use traceur_tests::{Level, seeded};

/// What lies between two stretches of a course.
#[derive(Clone, Copy, Debug)]
enum Hurdle {
    Gap { width: f32, rise: f32 },
    Fence { height: f32, depth: f32 },
    Ledge(f32),
    Door(f32),
    Plank(f32),
    Stairs { rise: f32, slot: f32 },
}

/// Gaps and drops are within the bake's Max Gap and Max Drop, beyond which enemies are not meant to follow.
fn hurdle() -> impl Strategy<Value = Hurdle> {
    prop_oneof![
        (prop_oneof![Just(2.0), 0.1f32..2.0], prop_oneof![Just(0.0), -1.5f32..0.5])
            .prop_map(|(width, rise)| Hurdle::Gap { width, rise }),
        (prop_oneof![Just(1.0), 0.2f32..1.3], 0.1f32..1.2).prop_map(|(height, depth)| Hurdle::Fence { height, depth }),
        prop_oneof![Just(2.0), Just(-3.0), -3f32..2.25].prop_map(Hurdle::Ledge),
        (0.75f32..1.2).prop_map(Hurdle::Door),
        (0.45f32..1.0).prop_map(Hurdle::Plank),
        (0.1f32..0.3, 0f32..0.2).prop_map(|(rise, slot)| Hurdle::Stairs { rise, slot }),
    ]
}

/// The low and high corners of a course's boxes, the distances at which the player is to jump, and its end.
fn course(hurdles: &[(Hurdle, f32)]) -> (Vec<[Vec3; 2]>, Vec<f32>, Vec3) {
    let (mut boxes, mut jumps, mut y, mut z) = (Vec::new(), Vec::new(), 0.0, 4.0);
    let mut add =
        |x: [f32; 2], y: [f32; 2], z: [f32; 2]| boxes.push([0, 1].map(|end| Vec3::new(x[end], y[end], z[end])));
    add([-2.0, 2.0], [-4.0, 0.0], [-2.0, z]);
    for &(hurdle, half_width) in hurdles {
        match hurdle {
            Hurdle::Gap { width, rise } => {
                jumps.push(z - 0.2);
                (y, z) = (y + rise, z + width);
            }
            Hurdle::Fence { height, depth } => {
                add([-2.5, 2.5], [y - 4.0, y + height], [z, z + depth]);
                z += depth;
            }
            Hurdle::Ledge(rise) => y += rise,
            Hurdle::Door(width) => {
                [[-3.0, -width / 2.0], [width / 2.0, 3.0]].into_iter().for_each(|x| add(x, [y, y + 6.0], [z, z + 0.3]))
            }
            Hurdle::Plank(width) => {
                add([-width / 2.0, width / 2.0], [y - 0.1, y], [z, z + 4.0]);
                z += 4.0;
            }
            Hurdle::Stairs { rise, slot } => (0..6).for_each(|_| {
                y += rise;
                add([-0.6, 0.6], [y - 0.05, y], [z, z + 0.4 - slot]);
                z += 0.4;
            }),
        }
        add([-half_width, half_width], [y - 4.0, y], [z, z + 6.0]);
        z += 6.0;
    }
    (boxes, jumps, Vec3::new(0.0, y, z - 1.0))
}

#[test]
fn a_wrath_gets_wherever_the_player_does_on_boxes_and_on_triangles() {
    let (passed, folder) = (std::cell::Cell::new(0), tempfile::tempdir().unwrap());
    let yaw = prop_oneof![Just(0.0), Just(90.0), Just(45.0), 0f32..360.0];
    let hurdles = prop::collection::vec((hurdle(), 0.6f32..2.0), 3..6);
    proptest!(seeded(60), |(hurdles in hurdles, yaw in yaw, origin in [-300f32..300.0, -20.0..20.0, -300.0..300.0], is_mesh: bool)| {
        let ((boxes, mut jumps, end), origin, turn) = (course(&hurdles), Vec3::from(origin), turned(yaw.to_radians()));
        let block = |[low, high]: &[Vec3; 2]| json!({"name": "part", "center": turn * (low + high) / 2.0 + origin, "size": high - low, "yaw": yaw});
        let level = Level::empty().set("seconds", 45).set("boxes", boxes.iter().map(block).collect::<Value>());
        let level = if is_mesh { level.as_triangles(&folder.path().join(format!("{}.glb", origin.x))) } else { level };
        let (goal, ahead) = (turn * end + origin, turn * Vec3::z());
        let mut player = level.clone().set("player", json!({"position": origin, "yaw": yaw, "auto_vault": true})).at(0.0, "move", json!([ahead.x, ahead.z])).start();
        let mut gets_there = false;
        while !gets_there && player.time < 20.0 {
            player.tick();
            let character = traceur_tests::character(&mut player, "player");
            let own = *character.status();
            if jumps.first().is_some_and(|&jump| (own.position - origin).dot(&ahead) > jump) {
                jumps.remove(0);
                character.press(traceur::Press::Jump);
            }
            gets_there = (own.position - goal).norm() < 0.5 && own.mode == Mode::Walking;
        }
        if gets_there {
            passed.set(passed.get() + 1);
            let level = level.set("player", Value::Null).enemy("wrath", origin.into()).at(0.0, "order", json!({"actor": "enemy", "go_to": goal}));
            let last = level.run().last().position;
            prop_assert!((last - goal).norm() < 0.5, "it ends at {:?} of {:?}\n{}", turn.inverse() * (last - origin), end, level.0);
        }
    });
    assert!(passed.get() > 45, "the player got through only {}", passed.get());
}
