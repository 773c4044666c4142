//! Random play on a random level, held to what must always be true.

mod level;

use crate::{distance_to, heap, pieces::Site};
use fyrox::graph::SceneGraph;
use level::{REACH, as_played, furnish, level};
use serde_json::Value;
use std::collections::{BTreeMap, HashMap, HashSet};
use traceur::{
    Character, Driver, Event, Mode, Outcome, Questions,
    internal::{
        math::{Vec3, is_finite},
        path_length,
    },
};

/// Seconds allowed to get out of a box that was added, or teleported into.
const SETTLING: f64 = 1.5;
const LONGEST_FLIGHT: f64 = 2.5;
/// Enough for the longest crawl.
const LONGEST_HANDOFF: f64 = 16.0;
const LONGEST_SPAN: f64 = 4.0;
const MOST_TRAILING: f32 = 0.501;
/// An enemy with a whole route of this many metres may not stay within one metre for this many seconds.
const LONG_ROUTE: f32 = 7.0;
const LONGEST_STALL: f64 = 40.0;
/// What a Spawner has sent is killed at this age, so that it can send more.
const LIFE: f64 = 20.0;
/// A character's nodes and state, in bytes.
const CHARACTER: i64 = 700_000;

#[derive(Debug, Default)]
pub struct Counts {
    pub ticks: u64,
    pub vaults: u64,
    pub jumps: u64,
    pub attacks: u64,
    pub shots: u64,
    pub reloads: u64,
    pub spawned: u64,
    pub signals: u64,
    /// How often each action ran its course.
    pub actions: BTreeMap<&'static str, u64>,
    /// The ticks that anyone spent crouched.
    pub crouched: u64,
    /// The heap's growth from a fifth of the way in to the end, in bytes, beyond that of new characters.
    pub growth: i64,
}

/// Plays one seed. The error is the first thing that went wrong.
pub fn soak(seed: u64, seconds: f64) -> Result<Counts, String> {
    let level = level(seed, seconds);
    let folder = tempfile::tempdir().unwrap();
    let mut simulation =
        as_played(&level, seed, &folder.path().join("boxes.glb")).start_with(|scene| furnish(&mut Site(scene), seed));
    let mut boxes: Vec<&Value> = level.0["boxes"].as_array().unwrap().iter().collect();
    let mut inputs = level.0["inputs"].as_array().unwrap().iter().peekable();
    let (mut counts, mut disturbed, mut heap_before) = (Counts::default(), 0.0, None);
    // For each character, when it was last not flying, and last driven by its agent.
    let (mut last_free, mut open_spans, mut stalls, mut births) =
        (HashMap::new(), HashMap::new(), HashMap::new(), HashMap::new());
    let mut acting = HashSet::new();
    while !simulation.is_over() {
        while let Some(input) = inputs.next_if(|input| input["t"].as_f64().unwrap() <= simulation.time + 1e-6) {
            boxes.extend(input.get("add"));
            boxes.retain(|block| block["name"] != input["remove"]);
            counts.reloads += u64::from(input.get("reload").is_some());
            if input.get("add").or(input.get("teleport")).or(input.get("spawn")).is_some() {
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
        let graph = &simulation.project.engine.scenes[simulation.scene].graph;
        simulation.performers.retain(|performer| graph.is_valid_handle(performer.node));
        last_free.retain(|node, _| graph.is_valid_handle(*node));
        stalls.retain(|node, _| graph.is_valid_handle(*node));
        births.retain(|node, _| graph.is_valid_handle(*node));
        counts.signals += simulation.signals.len() as u64;
        for member in
            Vec::from_iter(simulation.performers.iter().filter(|own| own.name.contains('#')).map(|own| own.node))
        {
            let born = *births.entry(member).or_insert_with(|| {
                counts.spawned += 1;
                disturbed = time;
                time
            });
            (time - born > LIFE).then(|| simulation.script::<Character>(member).unwrap().set_health(0));
        }
        for performer in &simulation.performers {
            let last_free = last_free.entry(performer.node).or_insert([time; 2]);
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
            let (place, since) = stalls.entry(performer.node).or_insert((feet, time));
            let has_far_to_go = || {
                let path = Questions::of(simulation.graph())?.path_of(performer.node, status.enemy?.destination?)?;
                Some(path.is_complete && path_length(feet, path.points) > LONG_ROUTE)
            };
            if (feet - *place).norm() > 1.0
                || status.health == 0
                || counts.ticks.is_multiple_of(64) && has_far_to_go() != Some(true)
            {
                (*place, *since) = (feet, time);
            } else if time - *since > LONGEST_STALL {
                return fail(format!("{name} has a route, and has got nowhere for {LONGEST_STALL} s: {status:?}"));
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
        heap_before = heap_before.or((time > seconds / 5.0).then(|| (heap::bytes(), simulation.performers.len())));
    }
    let (bytes, cast) = heap_before.unwrap_or_default();
    let newcomers = simulation.performers.len().saturating_sub(cast) as i64;
    Ok(Counts { growth: heap::bytes() as i64 - bytes as i64 - newcomers * CHARACTER, ..counts })
}
