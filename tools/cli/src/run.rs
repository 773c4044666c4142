//! `traceur run`.

use crate::Failure;
use std::{
    io::{self, BufWriter, Write},
    path::Path,
};
use traceur_authoring::scenario::{Looks, Scenario, Simulation, write_tick};

pub fn run(file: &Path, joints: bool, stats: bool) -> Result<(), Failure> {
    let mut simulation = Simulation::start(Scenario::read(file)?, Looks::Unseen)?;
    let mut output = BufWriter::new(io::stdout().lock());
    let mut costs = Vec::new();
    while !simulation.is_over() {
        simulation.tick();
        if stats {
            costs.push(simulation.tick_cost.as_secs_f64() * 1000.0);
        } else {
            write_tick(&mut simulation, joints, &mut output)?;
        }
    }
    if stats {
        costs.sort_by(f64::total_cmp);
        let ticks = costs.len();
        let mean = costs.iter().fold(0.0, |sum, cost| sum + cost) / ticks.max(1) as f64;
        let p99 = costs.get((ticks * 99).div_ceil(100).saturating_sub(1)).copied().unwrap_or(0.0);
        writeln!(output, r#"{{"ticks": {ticks}, "mean_tick_ms": {mean:.4}, "p99_tick_ms": {p99:.4}}}"#)?;
    }
    Ok(output.flush()?)
}
