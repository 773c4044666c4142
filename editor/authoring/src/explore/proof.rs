//! Writes a finding's scenario, once a fresh run of it has shown the same.

use super::{
    ExploreError, Options,
    archive::Seen,
    findings::Finding,
    monitor::{Fault, Monitor, Past, Sign},
    trail::{Input, TICK},
};
use crate::{
    project::write_whole,
    scenario::{Looks, Playthrough, Scenario, ScenarioError, ends_near},
};
use serde_json::{Value, json};
use std::{io::Write, path::Path};
use traceur::math::Vec3;

/// How many of a place's trails are tried.
const MOST_TRIED: usize = 6;
/// A longer trail, in ticks, is also given from shortly before its end.
const LONG: u32 = 1800;

pub(super) struct Prover<'a> {
    /// The level that is explored.
    pub level: Scenario,
    document: Value,
    options: &'a Options,
}

impl<'a> Prover<'a> {
    pub fn new(scenario: &Scenario, options: &'a Options) -> Result<Self, ScenarioError> {
        let document = scenario.level_for_player(&options.out);
        let mut level = Scenario::parse(&document.to_string(), &options.out.join("level.json"))?;
        level.default_project = scenario.own_project().unwrap_or_else(|| scenario.default_project.clone());
        Ok(Self { level, document, options })
    }

    pub fn prove(&self, place: &[&Seen], monitor: &Monitor, number: usize) -> Result<Option<Finding>, ExploreError> {
        for seen in place.iter().step_by(1 + place.len() / 100).take(MOST_TRIED) {
            let (inputs, ticks) = (seen.trail.inputs(), seen.trail.ticks);
            let Some(whole) = self.rehearse(seen, monitor, script(&inputs, 0, ticks), ticks)? else { continue };
            let kind = seen.fault.kind();
            let path = |end: &str| {
                self.options.out.join(format!("{}_{number}_{}{end}.json", self.options.stem, kind.as_ref()))
            };
            let short = if ticks > LONG { self.shorten(seen, monitor, &inputs)? } else { None };
            short.is_some().then(|| write(&path("_from_start"), &whole)).transpose()?;
            write(&path(""), &short.unwrap_or(whole))?;
            return Ok(Some(Finding {
                kind,
                message: seen.fault.message(seen.position),
                position: seen.position,
                scenario: path(""),
            }));
        }
        Ok(None)
    }

    /// The same from the start of a late leg, if that works with the level as it starts.
    fn shorten(&self, seen: &Seen, monitor: &Monitor, inputs: &[(u32, Input)]) -> Result<Option<Value>, ExploreError> {
        let is_about_the_way = matches!(seen.fault, Fault::Skipped(..));
        let late = seen.trail.legs().filter(|(leg, _)| (120..LONG).contains(&(seen.trail.ticks - leg.before.ticks)));
        for (leg, _) in late.take(if is_about_the_way { 0 } else { 3 }) {
            let (start, ticks) = (leg.before.ticks, seen.trail.ticks - leg.before.ticks);
            let teleport = json!({"t": 0, "teleport": leg.from.map(|own| (f64::from(own) * 1e3).round() / 1e3)});
            let script = [vec![teleport], script(inputs, start, seen.trail.ticks)].concat();
            if let Some(short) = self.rehearse(seen, monitor, script, ticks)? {
                return Ok(Some(short));
            }
        }
        Ok(None)
    }

    /// The scenario, if it shows the fault.
    fn rehearse(
        &self,
        seen: &Seen,
        monitor: &Monitor,
        inputs: Vec<Value>,
        ticks: u32,
    ) -> Result<Option<Value>, ExploreError> {
        let ticks = ticks
            + if matches!(seen.fault, Fault::FellOut(_) | Fault::Trap(_)) { 60 } else { 30u32.saturating_sub(ticks) };
        let mut document = self.document.clone();
        (document["seconds"], document["inputs"]) =
            (json!((f64::from(ticks) * TICK * 1e3).floor() / 1e3), inputs.into());
        let Ok(mut scenario) = Scenario::parse(&document.to_string(), self.level.file()) else { return Ok(None) };
        scenario.default_project.clone_from(&self.level.default_project);
        let (mut simulation, mut past, mut is_shown) =
            (Playthrough::start(scenario, Looks::Unseen)?, Past::default(), false);
        let is_same = |fault: &Fault, position: Vec3| match fault {
            Fault::FellOut(_) | Fault::Buried(_) => {
                fault.kind() == seen.fault.kind() && (position - seen.position).norm() < 2.0
            }
            _ => *fault == seen.fault,
        };
        while !simulation.is_over() {
            let was_alive = monitor.status(simulation.graph()).health > 0;
            simulation.tick();
            let signs = monitor.observe(&simulation, &mut past, was_alive);
            is_shown |=
                signs.iter().any(|sign| matches!(sign, Sign::Fault(fault, position) if is_same(fault, *position)));
        }
        let end = monitor.status(simulation.graph());
        let mut expect = vec![ends_near("player", end.position, 0.25)];
        match &seen.fault {
            Fault::Trap(_) => {
                let offset = end.position - seen.position;
                is_shown = end.health > 0 && offset.xz().norm() < 3.0 && offset.y.abs() < 1.0;
            }
            Fault::Skipped(finish, _) => expect.push(json!({"event": "finished", "with": {"piece": finish.name}})),
            _ => {}
        }
        document["expect"] = expect.into();
        Ok(is_shown.then_some(document))
    }
}

/// The inputs from one tick to another, after the keys that were then held. It lets go at the end.
fn script(inputs: &[(u32, Input)], start: u32, end: u32) -> Vec<Value> {
    let (before, after) = inputs.split_at(inputs.partition_point(|(tick, _)| *tick < start));
    let last = |is_kind: fn(&Input) -> bool| before.iter().rev().map(|(_, input)| *input).find(is_kind);
    let held = [last(|own| matches!(own, Input::Move(_))), last(|own| matches!(own, Input::Crouch(_)))];
    let inputs = held.into_iter().flatten().map(|input| (start, input)).chain(after.iter().copied());
    inputs.chain([(end, Input::STOP)]).map(|(tick, input)| input.at(tick - start)).collect()
}

/// An input is a line.
fn write(path: &Path, document: &Value) -> Result<(), ExploreError> {
    let fields = document.as_object().into_iter().flatten().map(|(field, value)| match value.as_array() {
        Some(items) if !items.is_empty() => {
            let items = Vec::from_iter(items.iter().map(|item| format!("    {item}")));
            format!("  \"{field}\": [\n{}\n  ]", items.join(",\n"))
        }
        _ => format!("  \"{field}\": {value}"),
    });
    let text = Vec::from_iter(fields).join(",\n");
    write_whole(path, |file| writeln!(file, "{{\n{text}\n}}"))
        .map_err(|error| ExploreError::Output(error.path, error.cause))
}
