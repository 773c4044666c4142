//! The `traceur` command, as a library. A game links it, so that the command knows the game's own scripts.

mod bake;
mod carried;
mod check;
mod explore;
mod export;
mod import;
mod map;
mod outcome;
mod run;
mod scaffold;
mod screen;
mod watch;

use carried::Projects;
use clap::{Parser, Subcommand};
use fyrox::{
    core::log::{Log, MessageKind},
    plugin::Plugin,
};
use outcome::{Failure, Verdict};
use std::{
    io,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::mpsc,
};
use traceur_authoring::project::{enclosing_project, know_ids, use_game};

#[derive(Parser)]
#[command(name = "traceur", version, about = "Makes, checks, tests and exports Traceur levels")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play a scene of this project, or the demo if there is no project
    Play { scene: Option<PathBuf> },
    /// Run scenarios without a window, print their traces and hold them to their expectations
    Run {
        #[arg(required = true)]
        scenarios: Vec<PathBuf>,
        /// Add each actor's joints to the trace
        #[arg(long)]
        joints: bool,
        /// Print only the number of ticks and their cost
        #[arg(long)]
        stats: bool,
        /// After every step, go back this many, play them again, and compare the states
        #[arg(long, value_name = "STEPS", value_parser = clap::value_parser!(u16).range(1..=600))]
        sync_test: Option<u16>,
    },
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
    /// Look for problems, near misses and places that cannot be reached
    Check {
        #[arg(required = true, value_name = "SCENE_OR_SCENARIO")]
        files: Vec<PathBuf>,
        /// Print one line of JSON for each file
        #[arg(long)]
        json: bool,
        /// Draw the level from above
        #[arg(long, value_name = "OUT.png")]
        map: Option<PathBuf>,
    },
    /// Play a level by itself, to find where the player can fall out, be trapped or take a shortcut
    Explore(explore::Explore),
    /// Bake a scene's navmesh and links, and save them in the scene
    Bake { scene: PathBuf },
    /// Turn a humanoid model into a prefab of this project, or give one its model again
    Import(import::Import),
    /// Build this project's standalone game, and an archive of it
    Export(export::Export),
    /// Make a Fyrox workspace that uses the kit and the panel
    New {
        name: PathBuf,
        /// Where it takes Traceur from, if not from where this command came
        #[arg(long, value_name = "GIT_URL_OR_FOLDER")]
        kit: Option<String>,
    },
    /// Add the kit's prefabs to the Fyrox project in this folder
    Init,
}

/// Like [`main`], for scenes with the scripts that a game's plugin registers.
pub fn main_with<Game: Plugin + Default>() -> ExitCode {
    use_game::<Game>();
    main()
}

/// Does what the program's arguments say.
pub fn main() -> ExitCode {
    let (sender, log) = mpsc::channel();
    Log::set_log_info(false);
    Log::add_listener(sender);
    let command = Arguments::parse().command;
    know_ids(carried::data().filter(|(path, _)| path.ends_with(".meta")).map(|&(path, text)| (Path::new(path), text)));
    let shows_log = matches!(command, Command::Run { .. } | Command::Watch { .. });
    match execute(command, &mut Projects::default()) {
        Ok(status) => {
            // What the game would have logged, such as a character's missing clip.
            let errors =
                log.try_iter().filter(|message| shows_log && status != 2 && message.kind == MessageKind::Error);
            // The engine says this of an instance whose script was changed for another, which the kit then sees to.
            let errors = errors.filter(|message| !message.content.contains("does not match parent"));
            errors.for_each(|message| outcome::complain(message.content.trim_end()));
            status.into()
        }
        // The reader, such as `head`, has all that it wants.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => (failure.report() as u8).into(),
    }
}

fn execute(command: Command, projects: &mut Projects) -> Result<u8, Failure> {
    let own_project = || enclosing_project(Path::new(".")).ok_or(Failure::NoProject);
    match command {
        Command::Run { scenarios, joints, stats, sync_test } => {
            return Ok(run::run(&scenarios, joints, stats, sync_test, projects)? as u8);
        }
        Command::Check { files, json, map } => return Ok(check::check(&files, json, map.as_deref(), projects)? as u8),
        Command::Explore(arguments) => return Ok(explore::explore(arguments, projects)? as u8),
        Command::Play { scene } => return play(scene.as_deref(), projects),
        Command::Watch { scenario, capture, debug_view, width } => {
            watch::watch(projects.scenario(&scenario)?, capture, debug_view, width)
        }
        Command::Bake { scene } => bake::bake(&projects.root_for(&scene)?, &scene),
        Command::Import(arguments) => import::import(&own_project()?, arguments),
        Command::Export(arguments) => export::export(&own_project()?, arguments),
        Command::New { name, kit } => scaffold::new(&name, kit),
        Command::Init => scaffold::init(),
    }?;
    Ok(Verdict::Passed as u8)
}

/// A game has a program of its own to play in, which has the same name as the kit's.
#[cfg(not(feature = "play"))]
fn play(_: Option<&Path>, _: &mut Projects) -> Result<u8, Failure> {
    Err(Failure::Plain("play this game with: cargo run --package executor".to_owned()))
}

#[cfg(feature = "play")]
/// A scene that is not a file may be the name of one of the project's, such as `arena`.
fn play(scene: Option<&Path>, projects: &mut Projects) -> Result<u8, Failure> {
    let root = projects.root_for(scene.unwrap_or(Path::new(".")))?;
    let named = |name: &Path| root.join("data/scenes").join(name).with_extension("rgs");
    let path = match scene {
        Some(scene) => {
            std::fs::canonicalize(scene).or_else(|_| std::fs::canonicalize(named(scene))).map_err(Failure::at(scene))?
        }
        None => [root.join(executor::FIRST_SCENE), named(Path::new("course")), named(Path::new("starter"))]
            .into_iter()
            .find(|path| path.is_file())
            .ok_or_else(|| Failure::Plain("name the scene to play".to_owned()))?,
    };
    traceur_authoring::project::Project::open(&root)?.scene(&path)?;
    Ok(u8::from(executor::run_in(&root, path.strip_prefix(&root).unwrap_or(&path)) != ExitCode::SUCCESS))
}
