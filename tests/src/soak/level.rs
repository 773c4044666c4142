//! A closed yard with everything in it, and the random inputs of one seed.

use crate::pieces::swinging;
use crate::{Level, distance_to, pieces::Site};
use fyrox::core::rand::{Rng, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};
use std::path::Path;
use traceur::{Hazard, SignalKind, Spawner, Trigger, math::Vec3};

pub const REACH: f32 = 11.0;
const MOST_ADDED: usize = 5;
/// Where to stand and which way to go, for the parapet and the ladder. Chance alone would seldom take either.
const STAGES: [([f32; 3], [i8; 2]); 2] = [([8.4, 2.8, 8.0], [-1, 0]), ([9.0, 0.0, 6.3], [0, 1])];

fn spot(random: &mut StdRng) -> [f32; 3] {
    [random.gen_range(1.0 - REACH..REACH - 1.0), 0.0, random.gen_range(1.0 - REACH..REACH - 1.0)]
}

fn obstacle(name: String, random: &mut StdRng) -> Value {
    let [x, _, z] = spot(random);
    let size = [random.gen_range(0.5..5.0), random.gen_range(0.2..3.2), random.gen_range(0.1f32..1.6).powi(2)];
    let lift = if random.gen_bool(0.2) { random.gen_range(0.5..2.2) } else { -0.05 };
    let roll = if random.gen_bool(0.25) { random.gen_range(-30.0..30.0) } else { 0.0 };
    json!({"name": name, "center": [x, size[1] / 2.0 + lift, z], "size": size, "yaw": random.gen_range(0.0..180.0), "roll": roll})
}

/// Sends the player at a stage. Also returns when its other keys may be pressed again.
fn staged(level: Level, time: f64, (place, way): ([f32; 3], [i8; 2]), seconds: f64) -> (Level, f64) {
    let (begin, press) = (time.min(seconds), (time + 0.25).min(seconds));
    (level.at(begin, "teleport", json!(place)).at(begin, "move", json!(way)).at(press, "press", "jump"), time + 1.2)
}

pub fn level(seed: u64, seconds: f64) -> Level {
    let random = &mut StdRng::seed_from_u64(seed);
    let mut level = Level::empty().slab("floor", [-30.0, -9.0, -30.0], [30.0, 0.0, 30.0]);
    for (low, high) in [
        ([-30.0, REACH], [30.0, 30.0]),
        ([-30.0, -30.0], [30.0, -REACH]),
        ([REACH, -REACH], [30.0, REACH]),
        ([-30.0, -REACH], [-REACH, REACH]),
    ] {
        level = level.slab("rim", [low[0], 0.0, low[1]], [high[0], 30.0, high[1]]);
    }
    level = (0..14).fold(level, |level, index| level.push("boxes", obstacle(format!("box{index}"), random)));
    level =
        level.slab("tower", [7.0, 0.0, 7.0], [REACH, 2.8, REACH]).slab("parapet", [7.0, 2.8, 7.0], [7.3, 3.8, REACH]);
    level = level.slab("ladder", [8.4, 0.0, 6.9], [9.6, 2.8, 7.0]).with("kind", "ladder");
    // Every fourth seed has a crowd, whose enemies take short cuts.
    let enemies = if seed.is_multiple_of(4) { 36 } else { 4 };
    for prefab in ["wanderer", "jumper", "wrath", "wrath"].into_iter().cycle().take(enemies) {
        level = level
            .enemy(prefab, spot(random))
            .its("patrol", json!([spot(random), spot(random)]))
            .its("health", (2.0 * seconds) as u32);
    }
    // In every other seed the last Wrath is on the player's side.
    level = if seed % 2 == 1 { level.its("team", "player") } else { level };
    for (index, prefab) in ["wrath", "jumper"].into_iter().enumerate() {
        let enemy =
            json!({"name": format!("late{index}"), "prefab": prefab, "position": spot(random), "team": "third"});
        level = level.at(random.gen_range(0.0..seconds / 6.0), "spawn", enemy);
    }
    let view = ["first", "third"][seed as usize % 2];
    level = level
        .player("health", 1_000_000_000)
        .player("mantle", true)
        .player("auto_vault", random.gen_bool(0.5))
        .player("view", view);
    let (mut level, mut time) = staged(level, 0.3, STAGES[0], seconds);
    let (mut added, mut made) = (Vec::new(), 0);
    while time < seconds {
        time += random.gen_range(0.02..0.6);
        let heading = random.gen_range(0.0f32..6.3);
        let (action, value) = match random.gen_range(0..100) {
            0..24 => ("move", json!([heading.sin(), heading.cos()])),
            24..32 => ("move", json!([0, 0])),
            32..42 => ("look", json!([random.gen_range(-400..400), random.gen_range(-60..60)])),
            42..76 => {
                ("press", json!(["vault", "jump", "jump", "jump", "fire", "dodge", "attack"][random.gen_range(0..7)]))
            }
            76..82 => ("crouch", json!(random.gen_bool(0.35))),
            82..86 => ("aim", json!(random.gen_bool(0.3))),
            86 => {
                (level, time) = staged(level, time, STAGES[random.gen_range(0..2)], seconds);
                continue;
            }
            87 => ("teleport", json!(Vec3::from(spot(random)) + Vec3::y() * random.gen_range(0.0..3.0))),
            88..92 => (
                "damage",
                json!({"actor": (["player", "enemy", "enemy2"][random.gen_range(0..3)]), "amount": random.gen_range(0..80)}),
            ),
            92..96 if added.len() < MOST_ADDED => {
                made += 1;
                added.push(format!("added{made}"));
                ("add", obstacle(format!("added{made}"), random))
            }
            92..96 => ("remove", json!(added.swap_remove(random.gen_range(0..MOST_ADDED)))),
            96 => match random.gen_range(0..8) {
                0 => ("reload", json!(true)),
                1..4 => ("heal", json!({"actor": "enemy2", "amount": 500})),
                _ => ("push", json!({"actor": "enemy1", "velocity": [5.0 * heading.sin(), 4.0, 5.0 * heading.cos()]})),
            },
            _ => ("hitch", json!(random.gen_range(0.05..0.4))),
        };
        level = level.at(time.min(seconds), action, value);
    }
    // A scene that has been loaded takes more memory than one that was built, so the heap is measured after that.
    level = level.at(seconds / 10.0, "reload", true);
    level.0["inputs"]
        .as_array_mut()
        .unwrap()
        .sort_by(|a, b| a["t"].as_f64().unwrap().total_cmp(&b["t"].as_f64().unwrap()));
    level.set("seconds", seconds).set("seed", seed).set("hz", [20, 30, 60][seed as usize % 3])
}

/// The same yard with its upright obstacles as one mesh, in every fifth seed. Nobody is put inside those, since a mesh is
/// only a skin.
pub fn as_played(level: &Level, seed: u64, file: &Path) -> Level {
    if seed % 5 != 1 {
        return level.clone();
    }
    let is_meshed = |block: &Value| block["name"].as_str().unwrap().starts_with("box") && block["roll"] == 0.0;
    let (meshed, boxes): (Vec<_>, Vec<_>) = level.0["boxes"].as_array().unwrap().iter().cloned().partition(is_meshed);
    let mut level = level.clone().set("boxes", meshed.clone()).as_triangles(file).set("boxes", boxes);
    let lift = |place: &mut Value| {
        let feet: Vec3 = serde_json::from_value(place.clone()).unwrap();
        if meshed.iter().any(|block| [0.3, 0.9, 1.5].iter().any(|up| distance_to(block, feet + Vec3::y() * *up) < 0.4))
        {
            place[1] = json!(6.0);
        }
    };
    lift(&mut level.0["player"]["position"]);
    level.0["enemies"].as_array_mut().unwrap().iter_mut().for_each(|enemy| lift(&mut enemy["position"]));
    for input in level.0["inputs"].as_array_mut().unwrap() {
        ["/teleport", "/spawn/position"]
            .into_iter()
            .for_each(|field| input.pointer_mut(field).into_iter().for_each(lift));
    }
    level
}

/// A door and waves that a trigger sets off again and again, a lift, a bar that sweeps, embers, health and a checkpoint.
pub fn furnish(site: &mut Site, seed: u64) {
    let (random, mut sweeping) = (&mut StdRng::seed_from_u64(!seed), swinging());
    (*sweeping.travel, *sweeping.turn_rate, *sweeping.seconds) = (Vec3::x() * 3.0, 25.0, 4.5);
    for name in ["door", "trigger", "hazard", "health", "checkpoint"] {
        site.put(name, name, spot(random).map(|own| 0.7 * own));
    }
    site.put("lift", "lift", [5.4, 0.0, 9.4])
        .put("spawner", "spawner", [9.0, 2.8, 9.0])
        .set("spawner", |own: &mut Spawner| (*own.radius, *own.waves) = (1.0, 1))
        .set("hazard", |own: &mut Hazard| (*own.kills, *own.damage) = (false, 1))
        .set("trigger", |own: &mut Trigger| (*own.once, *own.team) = (false, String::new()))
        .wire("trigger", "On Enter", "door", SignalKind::Switch)
        .wire("trigger", "On Enter", "spawner", SignalKind::On)
        .put("wall", "bar", [-6.0, 0.0, -5.0])
        .add("bar", sweeping);
}
