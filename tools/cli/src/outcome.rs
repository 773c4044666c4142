//! How a command ends.

use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
};
use thiserror::Error;
use traceur::internal::one_line;
use traceur_authoring::{
    baking::BakeFileError,
    export::ExportError,
    import::ImportError,
    project::{LoadError, SaveError},
    scenario::ScenarioError,
};

/// Writes one line to standard error.
pub fn complain(message: impl Display) {
    eprintln!("traceur: {}", one_line(message));
}

/// Writes one line to standard output.
pub fn say(message: impl Display) -> Result<(), Failure> {
    Ok(writeln!(io::stdout(), "{}", one_line(message))?)
}

/// Each is its exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Passed = 0,
    Failed = 1,
    BadInput = 2,
}

#[derive(Debug, Error)]
pub enum Failure {
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error(transparent)]
    Export(#[from] ExportError),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error("{}: {cause}", scene.display())]
    Bake { scene: PathBuf, cause: BakeFileError },
    #[error("this folder is in no project that has data/prefabs/player.rgs; go to one, or run `traceur init`")]
    NoProject,
    #[error("the output cannot be written: {0}")]
    Output(#[from] io::Error),
    #[error("{}: {cause}", folder.display())]
    Capture { folder: PathBuf, cause: String },
    #[error("no window can be opened: {0}")]
    Graphics(String),
    #[error("{0}")]
    Plain(String),
}

impl Failure {
    /// Names the file that an error is about.
    pub fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Plain(format!("{}: {error}", path.display()))
    }

    pub fn report(&self) -> Verdict {
        complain(self);
        Verdict::BadInput
    }
}

impl Verdict {
    /// The worst of several files. A bad one is reported, and does not stop the rest.
    pub fn of_each(files: &[PathBuf], mut judge: impl FnMut(&Path) -> Result<Self, Failure>) -> Result<Self, Failure> {
        files.iter().try_fold(Self::Passed, |worst, file| match judge(file) {
            Err(failure @ Failure::Output(_)) => Err(failure),
            result => Ok(worst.max(result.unwrap_or_else(|failure| failure.report()))),
        })
    }
}
