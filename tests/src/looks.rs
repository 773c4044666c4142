//! Measures what can be measured of looking right, from the joints in the scene.

use crate::{FENCE, Level, Run, State, distance_to};
use serde_json::{Value, json};
use traceur::math::Vec3;

/// How near its standing height a joint touches the ground, and how far it may then slide, in metres.
const TOUCHING: f32 = 0.015;
const LONGEST_SLIDE: f32 = 0.03;
/// The most that a joint's velocity may change in a tick of 60 Hz, in metres a second.
const JOLTS: [(&str, f32); 7] = [
    ("left_hand", 8.0),
    ("right_hand", 8.0),
    ("head", 4.0),
    ("left_knee", 10.0),
    ("right_knee", 10.0),
    ("left_foot", 10.0),
    ("right_foot", 10.0),
];
pub const FEET: [[&str; 2]; 2] = [["left_foot", "left_toe"], ["right_foot", "right_toe"]];

#[derive(Clone, Copy, Debug)]
pub struct Stance {
    pub begins: f64,
    pub ticks: usize,
    /// How far the stiller of the ankle and the toe went.
    pub slide: f32,
}

/// A point's height above the box below it, and its place among the boxes as they start.
pub fn on_ground(level: &Level, time: f64, point: Vec3) -> (f32, Vec3) {
    let heights = level.0["boxes"].as_array().unwrap().iter().map(|block| {
        let velocity = serde_json::from_value::<Vec3>(block["velocity"].clone()).unwrap_or_default();
        let point = point - velocity * time as f32;
        (height_above(block, point), point)
    });
    heights.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

fn height_above(block: &Value, point: Vec3) -> f32 {
    let mut height = 0.0;
    while height < 0.5 {
        let distance = distance_to(block, point - Vec3::y() * height);
        if distance < 1e-3 {
            return height + distance;
        }
        height += distance;
    }
    height
}

/// A run must begin with the character standing.
pub fn stances(level: &Level, run: &Run, joints: [&str; 2]) -> Vec<Stance> {
    stances_of(level, &run.states[0], run, joints)
}

/// `standing` is a state of the same model at rest on the level.
pub fn stances_of(level: &Level, standing: &State, run: &Run, joints: [&str; 2]) -> Vec<Stance> {
    let (states, rest) =
        (run.states.iter(), joints.map(|joint| on_ground(level, standing.time, standing.joints[joint]).0));
    let track = Vec::from_iter(
        states.map(|state| (state.time, joints.map(|joint| on_ground(level, state.time, state.joints[joint])))),
    );
    let slides = Vec::from_iter(track.windows(2).map(|pair| {
        let [(time, before), (_, after)] = [pair[0], pair[1]];
        let touching = (0..2).filter(|&joint| before[joint].0.max(after[joint].0) <= rest[joint] + TOUCHING);
        touching.map(|joint| (after[joint].1 - before[joint].1).xz().norm()).reduce(f32::min).map(|slide| (time, slide))
    }));
    let stances = slides.split(Option::is_none).filter_map(|ticks| {
        let slide = ticks.iter().flatten().map(|(_, slide)| slide).sum();
        Some(Stance { begins: (*ticks.first()?)?.0, ticks: ticks.len(), slide })
    });
    stances.collect()
}

#[track_caller]
pub fn assert_feet_hold(level: &Level, run: &Run) {
    for joints in FEET {
        let stances = stances(level, run, joints);
        let worst = stances.iter().max_by(|a, b| a.slide.total_cmp(&b.slide)).unwrap();
        assert!(worst.slide <= LONGEST_SLIDE, "{}: {worst:?} in {}", joints[0], level.0);
        let ticks: usize = stances.iter().map(|stance| stance.ticks).sum();
        assert!(ticks * 6 > run.states.len(), "{} touches for {ticks} ticks in {}", joints[0], level.0);
        let end = &run.last().joints;
        assert!((end[joints[0]] - end["hips"]).xz().norm() < 0.45, "{} is left behind in {}", joints[0], level.0);
    }
}

#[track_caller]
pub fn assert_nothing_pops(level: &Level, run: &Run) {
    for ticks in run.states[6..].windows(3) {
        for (joint, limit) in JOLTS {
            let jolt = 60.0 * (ticks[2].joints[joint] - 2.0 * ticks[1].joints[joint] + ticks[0].joints[joint]).norm();
            assert!(jolt <= limit, "{joint} jolts by {jolt} m/s at {} s in {}", ticks[1].time, level.0);
        }
    }
}

/// Starts, stops, taps, a reversal, a turn on the spot, a strafe and a run into a wall. `late` delays each change.
pub fn changes_of_pace(level: &Level, degrees: f32, late: f64) -> [Level; 6] {
    let way = |more: f32| json!([(degrees + more).to_radians().sin(), (degrees + more).to_radians().cos()]);
    let (level, stop) = (level.clone().set("seconds", 4), || json!([0, 0]));
    let aiming = level.clone().at(0.3, "aim", true);
    let taps = (0..4u8).fold(level.clone(), |level, tap| {
        let time = 0.5 + 0.6 * f64::from(tap);
        level.at(time, "move", way(130.0 * f32::from(tap))).at(time + 0.06 + late / 4.0, "move", stop())
    });
    [
        level.clone().at(0.5, "move", way(0.0)).at(1.5 + late, "move", stop()),
        taps,
        level.clone().at(0.5, "move", way(0.0)).at(1.3 + late, "move", way(180.0)).at(2.9, "move", stop()),
        aiming.clone().at(0.8, "look", json!([(60.0 + 200.0 * late).copysign(degrees.into()), 0])).at(
            2.8,
            "look",
            stop(),
        ),
        aiming.at(0.8, "move", way(0.0)).at(2.0 + late, "move", stop()),
        level.wall(2.0 + 5.0 * late as f32, [5.0, 1.0]).at(0.5, "move", json!([0, 1])).at(2.8, "move", stop()),
    ]
}

/// Each vault and mantle from a stand and from a run. `more`, from 0 to 1, adds to the distance and the height.
pub fn crossings(level: &Level, more: f32) -> Vec<Level> {
    let level = level.clone().player("mantle", true).set("seconds", 3.5);
    let (low, high) = (0.6 + 0.65 * more, 1.6 + 0.6 * more);
    let both = [[low, FENCE[1]], [low, 1.0], [low, 5.0], [high, 5.0]].into_iter().flat_map(|size| {
        let running = level.clone().wall(4.0 + more, size).player("auto_vault", true).at(0.2, "move", json!([0, 1]));
        [level.clone().wall(0.5 + 0.7 * more, size).at(0.5, "press", "vault"), running.set("seconds", 2.7)]
    });
    both.collect()
}
