//! `traceur export`.

use crate::{Failure, outcome::say};
use std::{
    cell::Cell,
    path::{Path, PathBuf},
};
use traceur_authoring::export;

#[derive(clap::Args)]
pub struct Export {
    /// The folder to put them in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Ship this file or folder of `data` too, though no scene and no code names it
    #[arg(long, value_name = "PATH")]
    include: Vec<PathBuf>,
}

pub fn export(root: &Path, Export { out, include }: Export) -> Result<(), Failure> {
    let last = Cell::new(None);
    let exported = export::export(root, &out, &include, &|stage| {
        if last.replace(Some(stage)) != Some(stage) {
            eprintln!("{stage}");
        }
        true
    })?;
    exported.remark().map(|remark| say(format!("{remark} --include ships one all the same."))).transpose()?;
    say(format!("Exported {} and {}", exported.program.display(), exported.archive.display()))
}
