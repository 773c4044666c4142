//! Random play on a random level, held to what must always be true.

mod evidence;
mod level;
mod watch;

use crate::{Block, heap, pieces::Site, traffic::overlap, vault_outcome};
use evidence::evidence;
use fyrox::graph::SceneGraph;
use level::{as_played, furnish, level};
use std::collections::{BTreeMap, HashMap, HashSet};
use traceur::{ActionDetails, Character, Event, Outcome};
use watch::{Moment, Watch};

/// One seed in this many runs the sync test.
const SYNC_TESTED: u64 = 3;
/// Seconds allowed to get out of a box that was added, or teleported into.
const SETTLING: f64 = 1.5;
/// How far two bodies may brush into each other, in metres.
const MOST_OVERLAP: f32 = 0.1;
const LONGEST_SPAN: f64 = 4.0;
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
    if seed.is_multiple_of(SYNC_TESTED) {
        simulation.start_sync_test(3);
    }
    let mut boxes = Vec::from_iter(level.0["boxes"].as_array().unwrap().iter().map(Block::of));
    let mut inputs = level.0["inputs"].as_array().unwrap().iter().peekable();
    let (mut counts, mut disturbed, mut heap_before) = (Counts::default(), 0.0, None);
    let (mut watches, mut open_spans, mut births) = (HashMap::<_, Watch>::new(), HashMap::new(), HashMap::new());
    let (mut acting, mut put_together) = (HashSet::new(), HashSet::new());
    while !simulation.is_over() {
        while let Some(input) = inputs.next_if(|input| input["t"].as_f64().unwrap() <= simulation.time + 1e-6) {
            boxes.extend(input.get("add").map(Block::of));
            boxes.retain(|block| input["remove"] != block.name);
            counts.reloads += u64::from(input.get("reload").is_some());
            if ["add", "teleport", "spawn", "heal"].iter().any(|action| input.get(action).is_some()) {
                disturbed = simulation.time;
            }
        }
        simulation.tick();
        let time = simulation.time;
        let fail = |what: String| Err(format!("seed {seed} at {time:.2} s: {what}"));
        if let Some(divergence) = simulation.divergence() {
            return fail(divergence.to_string());
        }
        for heard in &simulation.events {
            let span = |name: &str| (heard.character, name.to_owned());
            let is_paired = match &heard.event {
                Event::SpanBegan(name) => open_spans.insert(span(name), time).is_none(),
                Event::SpanEnded(name) => open_spans.remove(&span(name)).is_some(),
                Event::ActionStarted(_, details) => {
                    if *details != ActionDetails::None {
                        open_spans.insert(span("action"), time);
                    }
                    acting.insert(heard.character)
                }
                Event::ActionEnded(..) => {
                    open_spans.remove(&span("action"));
                    acting.remove(&heard.character)
                }
                _ => true,
            };
            if !is_paired {
                return fail(format!("{:?} is out of turn", heard.event));
            }
            if heard.event == Event::Teleported && heard.character != simulation.player() {
                return fail("an enemy was taken to be teleported".to_owned());
            }
            if heard.event == Event::CannotArrive {
                watches.entry(heard.character).or_insert_with(|| Watch::since(time)).has_given_up = true;
            }
            if let Event::ActionEnded(name, Outcome::Completed) = heard.event {
                *counts.actions.entry(name).or_default() += 1;
            }
            counts.vaults += u64::from(vault_outcome(&heard.event).is_some());
            counts.jumps += u64::from(matches!(heard.event, Event::ActionStarted("jump", _)));
            counts.attacks += u64::from(matches!(heard.event, Event::ActionEnded("attack", _)));
            counts.shots += u64::from(heard.event == Event::Fired);
        }
        if let Some(((_, name), _)) = open_spans.iter().find(|(_, began)| time - **began > LONGEST_SPAN) {
            return fail(format!("{name} never ended"));
        }
        let graph = &simulation.project.engine.scenes[simulation.scene].graph;
        simulation.performers.retain(|performer| graph.is_valid_handle(performer.node));
        watches.retain(|node, _| graph.is_valid_handle(*node));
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
        let is_settled = time - disturbed > SETTLING;
        let headway = &Vec::from_iter(watches.values().filter_map(|watch| watch.headway));
        let now = &Moment {
            graph: simulation.graph(),
            time,
            tick: counts.ticks,
            boxes: is_settled.then_some(&boxes),
            headway,
        };
        for performer in &simulation.performers {
            let watch = watches.entry(performer.node).or_insert_with(|| Watch::since(time));
            if let Err(what) = watch.check(performer, now) {
                return fail(format!("{} {what}\n{}", performer.name, evidence(watch, now.graph, &boxes)));
            }
            counts.crouched +=
                u64::from(watch.past.back().is_some_and(|(_, own)| own.height < 1.8 && own.action.is_none()));
        }
        let bodies = Vec::from_iter(
            simulation.performers.iter().filter_map(|own| Some((own, watches[&own.node].past.back()?.1))),
        );
        for (index, (one, status)) in bodies.iter().enumerate() {
            for (other, theirs) in &bodies[..index] {
                let (depth, pair) = (overlap(status, theirs), [one.node, other.node]);
                // Those who are put into each other part as soon as there is room to.
                if depth <= MOST_OVERLAP {
                    put_together.remove(&pair);
                } else if !is_settled || put_together.contains(&pair) {
                    put_together.insert(pair);
                } else {
                    let shown = pair.map(|node| evidence(&watches[&node], now.graph, &boxes)).join("\n");
                    return fail(format!("{} is {depth:.2} m into {}\n{shown}", one.name, other.name));
                }
            }
        }
        counts.ticks += 1;
        heap_before = heap_before.or((time > seconds / 5.0).then(|| (heap::bytes(), simulation.performers.len())));
    }
    let (bytes, cast) = heap_before.unwrap_or_default();
    let newcomers = simulation.performers.len().saturating_sub(cast) as i64;
    Ok(Counts { growth: heap::bytes() as i64 - bytes as i64 - newcomers * CHARACTER, ..counts })
}
