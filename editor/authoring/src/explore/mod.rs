//! Plays a level by itself, in the way of Go-Explore (arXiv 2209.00570): it keeps a snapshot for each cell that it
//! has reached, goes back to a promising one, and tries new inputs from there.

mod archive;
mod findings;
mod ground;
mod monitor;
mod openings;
mod policy;
mod proof;
mod rollout;
mod routes;
mod trail;
mod traps;
mod workers;

pub use findings::{Finding, Kind};

use crate::{
    project::{LoadError, SharedProject},
    scenario::{Looks, Playthrough, Scenario, ScenarioError},
};
use archive::Archive;
use fyrox::core::rand::{SeedableRng, rngs::StdRng};
use ground::Ground;
use monitor::Monitor;
use proof::Prover;
use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::RwLock,
};
use thiserror::Error;
use traceur::{
    Questions,
    internal::{OnProgress, static_triangles},
    math::Vec3,
};

pub const MOST_TICKS: u64 = 100_000_000;
/// Unless it is told how many ticks to play, it plays so many for each square metre of ground, within these bounds.
const TICKS_PER_SQUARE_METRE: f32 = 400.0;
const USUAL_TICKS: [f32; 2] = [150_000.0, 2_000_000.0];
/// The share of the progress that is left for the proofs.
const PROVING: f32 = 0.05;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub ticks: Option<u64>,
    pub seed: u64,
    /// The folder for the findings' scenarios.
    pub out: PathBuf,
    /// What their names start with.
    pub stem: String,
}

#[derive(Debug, Default)]
pub struct Report {
    pub ticks: u64,
    pub findings: Vec<Finding>,
    /// Where the player has been, each with whether a way was found from there to the start or a Finish.
    pub places: Vec<(Vec3, bool)>,
    /// The square metres that a body can stand on, and those of them that the player has got to.
    pub area: f32,
    pub reached: f32,
    /// None if the level has no Finish.
    pub has_finished: Option<bool>,
    /// The parts from which it has found no way on, but which it has not tried for long enough to call traps.
    pub undecided: usize,
    /// What it saw that no scenario of its own showed again, and which is therefore not among the findings.
    pub unproven: usize,
    /// It has as many cells as it can hold, and so did not go on from later places.
    pub is_full: bool,
    pub level: Vec<[Vec3; 3]>,
}

#[derive(Debug, Error)]
pub enum ExploreError {
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("it has no player to explore with; add data/prefabs/player.rgs")]
    NoPlayer,
    #[error("it has {0} Checkpoints, and the limit for exploring is {1}; explore it in parts")]
    TooManyCheckpoints(usize, u32),
    #[error("it has no collider to stand on")]
    NoGround,
    #[error("its player never gets to stand: it dies, is at a Finish, or is still falling after 15 s")]
    NoStart,
    #[error("{} cannot be written: {}", .0.display(), .1)]
    Output(PathBuf, io::Error),
    #[error("the level's state cannot be kept: {0}")]
    Snapshot(#[from] traceur::SnapshotError),
    #[error("a script panicked")]
    Panicked,
    #[error("it was cancelled")]
    Cancelled,
}

impl Report {
    /// How far it got, in a sentence or two.
    pub fn summary(&self) -> String {
        let share = 100.0 * self.reached / self.area.max(1.0);
        let finish = self.has_finished.map_or("", |has| if has { ", and a Finish" } else { ", but no Finish" });
        let mut words = format!(
            "In {} ticks it reached {:.0} of the {:.0} m² that can be stood on ({share:.0}%){finish}.",
            self.ticks, self.reached, self.area
        );
        if self.undecided > 0 {
            words += &format!(" Parts with no known way on, which need more ticks to decide: {}.", self.undecided);
        }
        if self.is_full {
            words += " It reached the limit of its memory, and kept no places after that; explore the level in parts.";
        }
        if self.unproven > 0 {
            words += &format!(" Faults that were seen but did not repeat: {}.", self.unproven);
        }
        words
    }
}

pub fn explore(scenario: &Scenario, options: &Options, progress: OnProgress) -> Result<Report, ExploreError> {
    let folder: &Path = &options.out;
    fs::create_dir_all(folder).map_err(|error| ExploreError::Output(folder.to_owned(), error))?;
    let prover = Prover::new(scenario, options)?;
    let mut simulation = Playthrough::start(prover.level.clone(), Looks::Unseen)
        .map_err(|error| ScenarioError { file: scenario.file().to_owned(), ..error })?;
    let monitor = Monitor::of(&simulation)?;
    let solids = Questions::of(simulation.graph()).ok_or(ExploreError::NoPlayer)?.solids();
    let (level, ground) = (static_triangles(solids), Ground::of(solids, &monitor.motor));
    let usual = (TICKS_PER_SQUARE_METRE * ground.area()).clamp(USUAL_TICKS[0], USUAL_TICKS[1]);
    let budget = options.ticks.unwrap_or(usual as u64);
    let archive = RwLock::new(Archive::new(&monitor.motor));
    let mut archive = {
        let start = rollout::settle(&mut simulation, &monitor)?;
        archive.write().map_err(|_| ExploreError::Panicked)?.add(start);
        let (mut random, workers) = (StdRng::seed_from_u64(options.seed), (&prover.level, &monitor, &ground));
        let has_loose_bodies = simulation.placed.0.len() > simulation.performers.len();
        workers::work(
            workers,
            (SharedProject::of(&simulation.project), has_loose_bodies),
            &archive,
            &mut random,
            budget,
            &|share| progress((1.0 - PROVING) * share),
        )?;
        archive.into_inner().map_err(|_| ExploreError::Panicked)?
    };
    let (traps, undecided) = traps::among(&archive);
    archive.faults.extend(traps);
    archive.routes.keep_true_shortcuts(&mut archive.faults, &monitor.checkpoints);
    let mut report = Report {
        is_full: archive.is_full(),
        ticks: archive.ticks,
        places: archive.cells.iter().map(|cell| (cell.place.feet, cell.is_safe)).collect(),
        area: ground.area(),
        reached: ground.area_where(|point| archive.has_been_near(point)),
        has_finished: monitor.has_finish.then_some(archive.has_finished),
        undecided,
        level,
        ..Report::default()
    };
    let brinks = ground.brinks.iter().copied().filter(|&point| archive.has_been_near(point));
    for place in findings::by_place(&archive.faults, brinks, ground.spacing) {
        progress(1.0 - PROVING).then_some(()).ok_or(ExploreError::Cancelled)?;
        match prover.prove(&place, &monitor, report.findings.len() + 1)? {
            Some(finding) => report.findings.push(finding),
            None => report.unproven += 1,
        }
    }
    Ok(report)
}
