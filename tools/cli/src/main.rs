//! The `traceur` command.

mod bake;
mod import;
mod run;
mod screen;
mod watch;

use clap::{Parser, Subcommand};
use fyrox::core::log::{Log, LogMessage, MessageKind};
use std::{
    io,
    path::PathBuf,
    process::ExitCode,
    sync::mpsc::{self, Receiver},
};
use thiserror::Error;
use traceur_authoring::{baking::BakeFileError, import::ImportError, scenario::ScenarioError};

#[derive(Parser)]
#[command(name = "traceur", version, about = "Runs scenarios and bakes navmeshes on the Fyrox engine")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a scenario without a window and print its trace
    Run {
        scenario: PathBuf,
        /// Add each actor's joints to the trace
        #[arg(long)]
        joints: bool,
        /// Print only the number of ticks and their cost
        #[arg(long)]
        stats: bool,
    },
    /// Bake a scene's navmesh and links, and save them in the scene
    Bake { scene: PathBuf },
    /// Turn a humanoid model into a prefab of this project, or give one its model again
    Import(import::Import),
    /// Play a scenario in a window; F3 switches the debug view
    Watch {
        scenario: PathBuf,
        /// Save 30 frames a second as numbered PNG files in this folder
        #[arg(long, value_name = "DIR")]
        capture: Option<PathBuf>,
        /// Start with the debug view on
        #[arg(long)]
        debug_view: bool,
        /// The window's width in pixels; its height is 9/16 of that
        #[arg(long, default_value_t = 1280, value_parser = clap::value_parser!(u32).range(160..=7680))]
        width: u32,
    },
}

#[derive(Debug, Error)]
enum Failure {
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    #[error("{}: {cause}", scene.display())]
    Bake { scene: PathBuf, cause: BakeFileError },
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error("this folder is in no project that has data/prefabs/player.rgs; go to one, or run `traceur init`")]
    NoProject,
    #[error("the output cannot be written: {0}")]
    Output(#[from] io::Error),
    #[error("{}: {cause}", folder.display())]
    Capture { folder: PathBuf, cause: String },
    #[error("no window can be opened: {0}")]
    Graphics(String),
}

fn main() -> ExitCode {
    let (sender, log) = mpsc::channel();
    Log::set_log_info(false);
    Log::add_listener(sender);
    let result = match Arguments::parse().command {
        Command::Run { scenario, joints, stats } => run::run(&scenario, joints, stats),
        Command::Import(arguments) => import::import(arguments),
        Command::Bake { scene } => bake::bake(&scene),
        Command::Watch { scenario, capture, debug_view, width } => watch::watch(&scenario, capture, debug_view, width),
    };
    match result {
        Ok(()) => report_errors(&log),
        // The reader, such as `head`, has all that it wants.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
        Err(failure) => {
            eprintln!("traceur: {failure}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

/// Shows what the game would have logged, such as a character's missing clip.
fn report_errors(log: &Receiver<LogMessage>) {
    for message in log.try_iter().filter(|message| message.kind == MessageKind::Error) {
        eprintln!("traceur: {}", message.content.trim_end());
    }
}
