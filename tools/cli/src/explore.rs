//! `traceur explore`.

use crate::{Failure, Verdict, carried::Projects, map, outcome::say};
use indicatif::ProgressBar;
use serde_json::json;
use std::{
    io::{self, Write},
    path::PathBuf,
};
use traceur_authoring::explore::{self, ExploreError, MOST_TICKS, Options};

#[derive(clap::Args)]
pub struct Explore {
    #[arg(value_name = "SCENE_OR_SCENARIO")]
    file: PathBuf,
    /// How many ticks to play; by default 400 for each square metre of ground
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_TICKS))]
    ticks: Option<u64>,
    /// The same seed gives the same report
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The folder for the findings' scenarios
    #[arg(long, value_name = "DIR", default_value = ".traceur/findings")]
    out: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Draw from above where the player can get to
    #[arg(long, value_name = "OUT.png")]
    map: Option<PathBuf>,
}

pub fn explore(
    Explore { file, ticks, seed, out, json, map }: Explore,
    projects: &mut Projects,
) -> Result<Verdict, Failure> {
    map.as_deref().map(map::check_name).transpose()?;
    if out.to_str().is_none() {
        return Err(Failure::Plain(format!("--out: {} is not UTF-8, which a report must be", out.display())));
    }
    let (scenario, bar) = (projects.scenario(&file)?, ProgressBar::new(100));
    let options =
        Options { ticks, seed, out, stem: file.file_stem().unwrap_or_default().to_string_lossy().into_owned() };
    let report = explore::explore(&scenario, &options, &|share| {
        let percent = (100.0 * share) as u64;
        // Where there is no terminal, as in a build's log, there is no bar either.
        if bar.is_hidden() && !json && percent / 20 > bar.position() / 20 {
            eprintln!("Exploring: {percent}%");
        }
        bar.set_position(percent);
        true
    });
    bar.finish_and_clear();
    let report = report.map_err(|error| match error {
        ExploreError::Scenario(error) => error.into(),
        error => Failure::Plain(format!("{}: {error}", file.display())),
    })?;
    if json {
        let line = json!({
            "ticks": report.ticks,
            "findings": report.findings,
            "area": report.area,
            "reached": report.reached,
            "finished": report.has_finished,
            "undecided": report.undecided,
            "unproven": report.unproven,
            "full": report.is_full,
        });
        writeln!(io::stdout(), "{line}")?;
    } else {
        for finding in &report.findings {
            let (kind, scenario) = (finding.kind.as_ref(), finding.scenario.display());
            say(format!("{}: {kind}: {}. See {scenario}", file.display(), finding.message))?;
        }
        say(format!("{}: findings: {}. {}", file.display(), report.findings.len(), report.summary()))?;
    }
    map.map(|path| map::draw_exploration(&report, &path)).transpose()?;
    Ok(if report.findings.is_empty() { Verdict::Passed } else { Verdict::Failed })
}
