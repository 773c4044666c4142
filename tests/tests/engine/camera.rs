//! The third-person camera.

use fyrox::graph::SceneGraph;
use serde_json::json;
use traceur::math::Vec3;
use traceur_tests::{FENCE, Level, Run, distance_to, node};

/// For each tick: where the camera is, and whether the character is drawn.
fn film(level: &Level) -> (Vec<(Vec3, bool)>, Run) {
    let mut frames = Vec::new();
    let run = Run::of(&mut level.start(), |simulation| {
        let [camera, skin] = ["Camera", "body"].map(|name| simulation.graph().node(node(simulation, name)));
        frames.push((camera.global_position(), skin.global_visibility()));
    });
    (frames.split_off(1), run)
}

fn running(level: Level) -> Level {
    level.player("auto_vault", true).player("mantle", true).at(0.0, "move", json!([0, 1]))
}

fn post(level: Level, [x, z]: [f32; 2]) -> Level {
    level.slab(&format!("post {x} {z}"), [x - 0.1, 0.0, z - 0.1], [x + 0.1, 4.0, z + 0.1])
}

#[test]
fn the_camera_does_not_jerk_on_steps_vaults_or_passing_posts() {
    let stairs = (0..8u8)
        .map(f32::from)
        .fold(Level::flat(), |level, step| level.wall(2.0 + 0.3 * step, [0.2 * (step + 1.0), 6.0 - 0.6 * step]));
    let posts = (1..8u8).fold(Level::flat(), |level, index| post(level, [2.0 * f32::from(index), -1.5]));
    let beside = (1..8u8).fold(Level::flat(), |level, index| post(level, [-0.7, 2.0 * f32::from(index)]));
    for level in [
        running(stairs),
        running(Level::flat().wall(4.0, FENCE)),
        running(Level::flat().wall(4.0, [2.0, 9.0])),
        running(beside),
        posts.at(0.0, "move", json!([1, 0])),
    ] {
        for (tick, frames) in film(&level).0.windows(3).enumerate().skip(3) {
            let jolt = 60.0 * (frames[2].0 - 2.0 * frames[1].0 + frames[0].0).norm();
            assert!(jolt < 1.5, "it jolts by {jolt} m/s in tick {tick} of {}", level.0);
        }
    }
}

#[test]
fn the_camera_follows_through_a_door_or_a_window() {
    let walls =
        Level::flat().slab("left", [0.7, 0.0, 4.0], [9.0, 4.0, 4.3]).slab("right", [-9.0, 0.0, 4.0], [-0.7, 4.0, 4.3]);
    let door = walls.slab("lintel", [-0.7, 2.7, 4.0], [0.7, 4.0, 4.3]);
    for level in [door.clone(), door.slab("sill", [-0.7, 0.0, 4.0], [0.7, 0.9, 4.3])] {
        let (frames, run) = film(&running(level.clone()));
        let gaps = frames.iter().zip(&run.states).map(|((camera, _), state)| state.position.z - camera.z);
        let nearest = gaps.fold(f32::MAX, f32::min);
        assert!(nearest > 2.0 && run.last().position.z > 9.0, "it closes to {nearest} m in {}", level.0);
    }
}

#[test]
fn the_camera_never_shows_the_inside_of_a_wall_or_a_head() {
    let cell = post(Level::flat().wall(-0.8, [5.0, 0.4]).wall(2.0, [5.0, 0.4]), [1.5, 0.7]);
    let mut was_hidden = false;
    for look in [[200, 0], [-90, 40], [500, -30], [0, 0]] {
        let level = cell.clone().at(0.0, "look", json!(look)).at(1.0, "move", json!([0.3, -0.5]));
        let (frames, run) = film(&level);
        for ((camera, is_drawn), state) in frames.into_iter().zip(&run.states).skip(1) {
            let walls = level.0["boxes"].as_array().unwrap().iter().map(|block| distance_to(block, camera));
            assert!(
                walls.fold(f32::MAX, f32::min) > 0.12 && (-0.4..2.0).contains(&camera.z),
                "{camera} at {}",
                state.time
            );
            assert!(!is_drawn || (camera - state.joints["head"]).norm() > 0.35, "{camera} at {}", state.time);
            was_hidden |= !is_drawn;
        }
    }
    assert!(was_hidden && film(&Level::flat()).0.iter().all(|frame| frame.1));
}
