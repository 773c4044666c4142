//! Random play on a random level, held to what must always be true.

use crate::{Level, distance_to, heap};
use fyrox::core::rand::{Rng, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap, HashSet};
use traceur::{
    Character, Driver, Event, Mode, Outcome,
    internal::math::{Vec3, is_finite},
};

const REACH: f32 = 11.0;
/// Seconds allowed to get out of a box that was added, or teleported into.
const SETTLING: f64 = 1.5;
const LONGEST_FLIGHT: f64 = 2.5;
/// Enough for the longest crawl.
const LONGEST_HANDOFF: f64 = 16.0;
const LONGEST_SPAN: f64 = 4.0;
const MOST_TRAILING: f32 = 0.501;
const MOST_ADDED: usize = 5;

#[derive(Debug, Default)]
pub struct Counts {
    pub ticks: u64,
    pub vaults: u64,
    pub jumps: u64,
    pub attacks: u64,
    pub shots: u64,
    /// How often each action ran its course.
    pub actions: BTreeMap<&'static str, u64>,
    /// The ticks that anyone spent crouched.
    pub crouched: u64,
    /// The heap's growth from a fifth of the way in to the end, in bytes.
    pub growth: i64,
}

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

fn level(seed: u64, seconds: f64) -> Level {
    let random = &mut StdRng::seed_from_u64(seed);
    let mut level = Level::empty().newest().slab("floor", [-30.0, -9.0, -30.0], [30.0, 0.0, 30.0]);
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
    let view = ["first", "third"][seed as usize % 2];
    level = level
        .player("health", 1_000_000_000)
        .player("mantle", true)
        .player("auto_vault", random.gen_bool(0.5))
        .player("view", view);
    let (mut time, mut added, mut made) = (0.0, Vec::new(), 0);
    while time < seconds {
        time += random.gen_range(0.02..0.6);
        let heading = random.gen_range(0.0f32..6.3);
        let (action, value) = match random.gen_range(0..100) {
            0..24 => ("move", json!([heading.sin(), heading.cos()])),
            24..32 => ("move", json!([0, 0])),
            32..42 => ("look", json!([random.gen_range(-400..400), random.gen_range(-60..60)])),
            42..76 => ("press", json!(["vault", "jump", "jump", "jump", "fire", "dodge"][random.gen_range(0..6)])),
            76..82 => ("crouch", json!(random.gen_bool(0.35))),
            82..86 => ("aim", json!(random.gen_bool(0.3))),
            86 => ("teleport", json!([[9.0, 0.0, 6.3], [8.0, 2.8, 9.0]][random.gen_range(0..2)])),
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
            _ => ("hitch", json!(random.gen_range(0.05..0.4))),
        };
        level = level.at(time.min(seconds), action, value);
    }
    level.set("seconds", seconds).set("seed", seed).set("hz", [20, 30, 60][seed as usize % 3])
}

/// Plays one seed. The error is the first thing that went wrong.
pub fn soak(seed: u64, seconds: f64) -> Result<Counts, String> {
    let level = level(seed, seconds);
    let mut simulation = level.start();
    let mut boxes: Vec<&Value> = level.0["boxes"].as_array().unwrap().iter().collect();
    let mut inputs = level.0["inputs"].as_array().unwrap().iter().peekable();
    let (mut counts, mut disturbed, mut heap_before) = (Counts::default(), 0.0, None);
    // For each character, when it was last not flying, and last driven by its agent.
    let (mut last_free, mut open_spans) = (vec![[0.0; 2]; simulation.performers.len()], HashMap::new());
    let mut acting = HashSet::new();
    while !simulation.is_over() {
        while let Some(input) = inputs.next_if(|input| input["t"].as_f64().unwrap() <= simulation.time + 1e-6) {
            boxes.extend(input.get("add"));
            boxes.retain(|block| block["name"] != input["remove"]);
            if input.get("add").or(input.get("teleport")).is_some() {
                disturbed = simulation.time;
            }
        }
        simulation.tick();
        let time = simulation.time;
        let fail = |what: String| Err(format!("seed {seed} at {time:.2} s: {what}"));
        for heard in &simulation.events {
            let span = |name: &str| (heard.character, name.to_owned());
            let is_paired = match &heard.event {
                Event::SpanBegan(name) => open_spans.insert(span(name), time).is_none(),
                Event::SpanEnded(name) => open_spans.remove(&span(name)).is_some(),
                Event::VaultStarted { .. } | Event::AttackStarted(_) => {
                    open_spans.insert(span("action"), time).is_none()
                }
                Event::VaultEnded(_) | Event::AttackEnded => open_spans.remove(&span("action")).is_some(),
                Event::ActionStarted(_) => acting.insert(heard.character),
                Event::ActionEnded(..) => acting.remove(&heard.character),
                _ => true,
            };
            if !is_paired {
                return fail(format!("{:?} is out of turn", heard.event));
            }
            if let Event::ActionEnded(name, Outcome::Completed) = heard.event {
                *counts.actions.entry(name).or_default() += 1;
            }
            counts.vaults += u64::from(matches!(heard.event, Event::VaultEnded(_)));
            counts.jumps += u64::from(heard.event == Event::JumpStarted);
            counts.attacks += u64::from(heard.event == Event::AttackEnded);
            counts.shots += u64::from(heard.event == Event::Fired);
        }
        if let Some(((_, name), _)) = open_spans.iter().find(|(_, began)| time - **began > LONGEST_SPAN) {
            return fail(format!("{name} never ended"));
        }
        for (performer, last_free) in simulation.performers.iter().zip(&mut last_free) {
            let (node, name) = (&simulation.graph()[performer.node], &performer.name);
            let status = node.try_get_script::<Character>().unwrap().status();
            let feet = status.position;
            counts.crouched += u64::from(status.height < 1.8 && status.action.is_none());
            if (feet - **node.local_transform().position()).norm() > MOST_TRAILING && status.enemy.is_some() {
                return fail(format!("the node of {name} is left behind, at {feet:?}"));
            }
            let mut joints =
                performer.joints.iter().flatten().map(|(_, joint)| simulation.graph()[joint.node].global_position());
            if !is_finite(feet + status.velocity)
                || !joints.all(is_finite)
                || feet.y < -0.5
                || feet.xz().amax() > REACH + 0.5
            {
                return fail(format!("{name} is lost, at {feet:?}"));
            }
            let is_handed_off =
                status.health > 0 && status.enemy.is_some_and(|enemy| enemy.driver == Driver::Controller);
            for ((held, longest), last_free) in
                [(status.mode == Mode::Flying, LONGEST_FLIGHT), (is_handed_off, LONGEST_HANDOFF)]
                    .into_iter()
                    .zip(last_free)
            {
                *last_free = if held { *last_free } else { time };
                if time - *last_free > longest {
                    return fail(format!("{name} is stuck for {longest} s at {feet:?}: {status:?}"));
                }
            }
            let is_settled =
                time - disturbed > SETTLING && status.mode != Mode::Flying && counts.ticks.is_multiple_of(8);
            let is_in = |block: &&&Value| {
                [0.4, status.height / 2.0, status.height - 0.4]
                    .into_iter()
                    .any(|height| distance_to(block, feet + Vec3::y() * height) < 0.15)
            };
            if let Some(block) = is_settled.then(|| boxes.iter().find(is_in)).flatten() {
                return fail(format!("{name} is inside {block} at {feet:?}: {status:?}"));
            }
        }
        counts.ticks += 1;
        heap_before = heap_before.or((time > seconds / 5.0).then(heap::bytes));
    }
    Ok(Counts { growth: heap::bytes() as i64 - heap_before.unwrap_or_default() as i64, ..counts })
}
