//! `traceur run`.

use crate::{Failure, Verdict, carried::Projects, outcome::complain};
use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};
use traceur_authoring::scenario::{Judge, Looks, Playthrough, write_tick};

pub fn run(
    files: &[PathBuf],
    joints: bool,
    stats: bool,
    sync_test: Option<u16>,
    projects: &mut Projects,
) -> Result<Verdict, Failure> {
    Verdict::of_each(files, |file| {
        let mut simulation = Playthrough::start(projects.scenario(file)?, Looks::Unseen)?;
        if joints {
            simulation.always_pose();
        }
        if let Some(depth) = sync_test {
            simulation.start_sync_test(depth.into());
        }
        let mut output = BufWriter::new(io::stdout().lock());
        if files.len() > 1 {
            writeln!(output, "{}", serde_json::json!({"type": "scenario", "file": file.to_string_lossy()}))?;
        }
        let (mut costs, mut judge) = (Vec::new(), Judge::default());
        while !simulation.is_over() {
            simulation.tick();
            simulation.require_navmesh()?;
            judge.watch(&simulation);
            if stats {
                costs.push(simulation.tick_cost.as_secs_f64() * 1000.0);
            } else {
                write_tick(&mut simulation, joints, &mut output)?;
            }
            if let Some(divergence) = simulation.divergence() {
                output.flush()?;
                return Ok(report(file, &[format!("at {:.3} s, {divergence}", simulation.time)]));
            }
        }
        if stats {
            write_stats(costs, &mut output)?;
        }
        output.flush()?;
        Ok(report(file, &judge.failures(&mut simulation)))
    })
}

fn write_stats(mut costs: Vec<f64>, output: &mut impl Write) -> io::Result<()> {
    costs.sort_by(f64::total_cmp);
    let ticks = costs.len();
    let mean = costs.iter().fold(0.0, |sum, cost| sum + cost) / ticks.max(1) as f64;
    let p99 = costs.get((ticks * 99).div_ceil(100).saturating_sub(1)).copied().unwrap_or(0.0);
    writeln!(output, r#"{{"ticks": {ticks}, "mean_tick_ms": {mean:.4}, "p99_tick_ms": {p99:.4}}}"#)
}

fn report(file: &Path, failures: &[String]) -> Verdict {
    failures.iter().for_each(|failure| complain(format!("{}: {failure}", file.display())));
    if failures.is_empty() { Verdict::Passed } else { Verdict::Failed }
}
