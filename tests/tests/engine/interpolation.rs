//! Frames that fall between ticks.

use fyrox::{core::algebra::Vector2, graph::SceneGraph};
use serde_json::json;
use traceur::{Director, math::Vec3};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{FENCE, Level, director, node, trace_of};

fn level() -> Level {
    let level = Level::yard(30.0).wall(16.0, FENCE).player("auto_vault", true);
    let level = level.slab("slider", [3.0, 0.0, 0.0], [4.0, 1.0, 1.0]).with("velocity", json!([2, 0, 0]));
    let level = level.slab("crate", [-4.0, 9.0, 0.0], [-3.0, 10.0, 1.0]).with("kind", "dynamic");
    level.enemy("wrath", [0.0, 0.0, -3.0]).at(0.0, "move", json!([0, 1])).at(0.0, "look", json!([10, 0]))
}

fn draw(simulation: &mut Playthrough, share: f32) {
    Director::draw_between_ticks(simulation.graph_mut(), share, Vector2::new(1280.0, 720.0));
}

/// Where a node is drawn in each frame of a second, on a display of some rate.
fn drawn(mut simulation: Playthrough, name: &str, rate: u8) -> Vec<Vec3> {
    let frames = (1..2 * u16::from(rate)).map(|frame| {
        let ticks = 60.0 * f64::from(frame) / f64::from(rate);
        while 60.0 * simulation.time < ticks.floor() - 0.5 {
            simulation.tick();
        }
        draw(&mut simulation, ticks.fract() as f32);
        simulation.graph().node(node(&simulation, name)).global_position()
    });
    frames.skip(rate.into()).collect()
}

/// The longest move from one frame to the next, over the shortest.
fn unevenness(points: &[Vec3]) -> f32 {
    let moves = Vec::from_iter(points.windows(2).map(|pair| (pair[1] - pair[0]).norm()));
    moves.windows(2).map(|pair| pair[0].max(pair[1]) / pair[0].min(pair[1]).max(1e-6)).fold(0.0, f32::max)
}

#[test]
fn body_bones_camera_weapon_and_moving_things_move_evenly_at_any_display_rate() {
    for (view, name) in [
        ("third", "player"),
        ("third", "head"),
        ("third", "Camera"),
        ("first", "Camera"),
        ("first", "Gun holder"),
        ("third", "slider"),
    ] {
        for rate in [45, 75, 144] {
            let ratio = unevenness(&drawn(level().player("view", view).start(), name, rate));
            assert!(ratio < 1.15, "{name} in {view} person at {rate} Hz: {ratio}");
        }
    }
    let mut stepping = level().start();
    *director(&mut stepping).interpolate = false;
    assert!(unevenness(&drawn(stepping, "player", 144)) > 100.0);
}

#[test]
fn a_teleport_is_a_cut() {
    let points = drawn(level().at(1.5, "teleport", json!([20, 0, 0])).start(), "player", 144);
    assert!(points.iter().all(|point| point.x.abs() < 0.01 || (point.x - 20.0).abs() < 0.01));
}

#[test]
fn what_is_drawn_changes_no_outcome() {
    let [plain, watched] = [0, 3].map(|frames| {
        trace_of(&mut level().start(), 5.0, |simulation| {
            (0..frames).for_each(|frame| draw(simulation, frame as f32 / 3.0));
        })
    });
    for (one, other) in plain.lines().zip(watched.lines()) {
        let [mut one, mut other] = [one, other].map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        // The engine rounds a loose body's place whenever it sees its node move.
        let crates = [&mut one, &mut other].map(|line| {
            serde_json::from_value::<Vec3>(line["bodies"].take()[0]["position"].clone()).unwrap_or_default()
        });
        assert!(one == other && (crates[0] - crates[1]).norm() < 1e-4, "{one} and {other}, with {crates:?}");
    }
    assert!(plain.contains("vault_ended"));
}
