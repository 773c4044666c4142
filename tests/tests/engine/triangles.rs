//! A level of triangles plays as the same level of boxes.

use proptest::prelude::*;
use serde_json::{Value, json};
use std::path::Path;
use traceur::{
    Mode,
    math::{Quat, Vec3, turned},
};
use traceur_tests::{Level, Run, seeded};

/// Where a level is put.
#[derive(Clone, Copy, Debug)]
struct Site {
    origin: [f32; 3],
    yaw: f32,
}

const HOME: Site = Site { origin: [0.0; 3], yaw: 0.0 };

impl Site {
    fn turn(self) -> Quat {
        turned(self.yaw.to_radians())
    }

    /// The same level and inputs there, as one mesh.
    fn mesh_of(self, level: &Level, file: &Path) -> Level {
        let mut level = level.as_triangles(file);
        (level.0["models"][0]["position"], level.0["models"][0]["yaw"]) = (json!(self.origin), json!(self.yaw));
        for input in level.0["inputs"].as_array_mut().unwrap().iter_mut().filter_map(|input| input.get_mut("move")) {
            let [x, z]: [f32; 2] = serde_json::from_value(input.take()).unwrap();
            *input = json!((self.turn() * Vec3::new(x, 0.0, z)).xz());
        }
        level.player("position", json!(self.origin)).player("yaw", self.yaw)
    }

    fn run(self, level: &Level) -> Run {
        let folder = tempfile::tempdir().unwrap();
        let mut run = self.mesh_of(level, &folder.path().join("level.glb")).run();
        run.states
            .iter_mut()
            .for_each(|state| state.position = self.turn().inverse() * (state.position - Vec3::from(self.origin)));
        run
    }
}

fn sites() -> impl Strategy<Value = Site> {
    let yaw = prop_oneof![Just(90.0_f32), Just(180.0), Just(45.0), -180.0..180.0_f32];
    (yaw, [-900.0..900.0_f32, -100.0..100.0, -900.0..900.0]).prop_map(|(yaw, origin)| Site { origin, yaw })
}

/// A step, a fence, a ledge, a wall or a ramp, somewhere ahead.
fn obstacles() -> impl Strategy<Value = Value> {
    let height = prop_oneof![0.1..0.3_f32, 0.6..1.2_f32, 1.5..2.1_f32, Just(4.0)];
    let upright = (height, 0.2..3.0_f32, -35.0..35.0_f32).prop_map(|(height, depth, yaw)| (height, depth, yaw, 0.0));
    let ramp = prop_oneof![5.0..40.0_f32, 55.0..80.0_f32].prop_map(|pitch| (0.1, 9.0, 0.0, -pitch));
    (prop_oneof![3 => upright, 1 => ramp], -3.0..3.0_f32, 4.0..12.0_f32).prop_map(|((height, depth, yaw, pitch), x, z)| {
        json!({"name": "obstacle", "center": [x, height / 2.0, z], "size": [7, height, depth], "yaw": yaw, "pitch": pitch})
    })
}

fn furthest_apart(one: &Run, other: &Run) -> (f32, f64) {
    let gaps = one.states.iter().zip(&other.states).map(|(a, b)| ((a.position - b.position).norm(), a.time));
    gaps.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_same_inputs_take_the_same_path(
        site in sites(),
        blocks in prop::collection::vec(obstacles(), 1..4),
        steers in prop::collection::vec((-0.5..0.5_f32, any::<bool>()), 5),
    ) {
        let level = blocks.into_iter().fold(Level::flat().player("mantle", true), |level, block| level.push("boxes", block));
        let level = steers.into_iter().zip(0..).fold(level, |level, ((aside, jumps), index)| {
            let level = level.at(0.6 * f64::from(index), "move", json!([aside, 0.8]));
            if jumps { level.at(0.6 * f64::from(index) + 0.3, "press", "jump") } else { level }
        });
        let (boxes, mesh) = (level.run(), site.run(&level));
        prop_assert_eq!(boxes.outcomes(), mesh.outcomes());
        // Far out, positions round to a twentieth of a millimetre, which can move a contact by one tick's stride.
        let (gap, time) = furthest_apart(&boxes, &mesh);
        prop_assert!(gap < 0.1, "{gap} m apart at {time} s");
    }
}

#[test]
fn a_mesh_wall_is_slid_along_at_full_pace_and_a_mesh_floor_is_flat() {
    let level = Level::flat().slab("wall", [0.31, 0.0, -40.0], [2.0, 30.0, 40.0]).at(0.0, "move", json!([0.3, 0.9]));
    let boxes = level.run();
    for site in [HOME, Site { origin: [300.0, 20.0, -500.0], yaw: 37.0 }] {
        let mesh = site.run(&level);
        assert!(furthest_apart(&boxes, &mesh).0 < 0.02 && mesh.last().position.z > 12.0);
        assert!(mesh.states.iter().all(|state| state.position.y.abs() < 1e-3 && state.mode == Mode::Walking));
    }
}

#[test]
fn a_long_mesh_ramp_is_never_left_and_a_mesh_cliff_gives_no_footing() {
    let ramp = |pitch: f32| json!({"name": "ramp", "center": [0, -0.05, 0], "size": [20, 0.1, 200], "pitch": pitch});
    let site = Site { origin: [-200.0, 0.0, 100.0], yaw: 113.0 };
    let down = site.run(&Level::empty().push("boxes", ramp(20.0)).at(0.3, "move", json!([0, 1])).set("seconds", 12));
    assert!(
        down.states.iter().all(|state| state.time < 0.3 || state.mode == Mode::Walking)
            && down.last().position.y < -15.0
    );

    for lean in [0.0, 5.0, 25.0] {
        let cliff = json!({"name": "cliff", "center": [0, 0, 1.5], "size": [80, 80, 1], "pitch": lean});
        let level = Level::flat().push("boxes", cliff).at(0.0, "move", json!([0, 1])).set("seconds", 6);
        let run = site.run(&(1..40).fold(level, |level, press| level.at(0.15 * f64::from(press), "press", "jump")));
        assert!(run.states.iter().all(|state| state.position.y < 1.05), "it climbs a cliff that leans by {lean}°");
    }
}

#[test]
fn a_box_that_lands_on_someone_never_puts_them_through_a_wall_that_it_lies_across() {
    let folder = tempfile::tempdir().unwrap();
    let walled = Level::flat().slab("wall", [-9.0, 0.0, 0.35], [9.0, 4.0, 0.45]);
    let across = serde_json::json!({"name": "crate", "center": [0, 1.5, -0.6], "size": [4, 3, 2.4]});
    for level in [walled.as_triangles(&folder.path().join("wall.glb")), walled] {
        let feet = level.at(0.1, "add", across.clone()).set("seconds", 1.5).run().last().position;
        assert!(feet.z < 0.1 && traceur_tests::distance_to(&across, feet + Vec3::y()) > 0.25, "it ends at {feet}");
    }
}

#[test]
fn a_box_that_lands_on_someone_never_puts_their_head_through_a_beam() {
    let level = Level::flat().slab("beam", [-9.0, 1.3, 0.35], [9.0, 1.9, 0.4]);
    let block = serde_json::json!({"name": "crate", "center": [0, 1.5, -0.7], "size": [4, 3, 2.0]});
    let feet = level.at(0.1, "add", block.clone()).set("seconds", 1.5).run().last().position;
    assert!(feet.z < 0.1 && traceur_tests::distance_to(&block, feet + Vec3::y()) > 0.25, "it ends at {feet}");
}
