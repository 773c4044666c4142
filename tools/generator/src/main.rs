//! Regenerates `data/`.

use clap::Parser;
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};
use traceur_generator::{Outcome, draw_strips, generate, install};

#[derive(Parser)]
#[command(about = "Regenerates Traceur's mannequin, materials, prefabs and demo scenes")]
struct Arguments {
    /// Also overwrite files that were edited since they were generated
    #[arg(long)]
    force: bool,
    /// Only draw each clip as a strip of frames into this folder
    #[arg(long, value_name = "DIR")]
    strips: Option<PathBuf>,
}

fn run(arguments: Arguments) -> Outcome {
    if let Some(folder) = arguments.strips {
        return draw_strips(&folder);
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for path in install(&generate()?, &root, arguments.force)? {
        println!("Kept {path}, which was edited. --force overwrites it.");
    }
    Ok(())
}

fn main() -> ExitCode {
    run(Arguments::parse()).map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
