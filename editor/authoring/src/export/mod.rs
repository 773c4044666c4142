//! Makes the standalone game: its program, the files that it loads, and an archive of both.

mod archive;
mod contents;
mod program;

use crate::project::{LoadError, Project, SaveError, write_whole};
use archive::Archive;
use fyrox::asset::registry::ResourceRegistry;
use serde_json::Value;
use std::{
    collections::HashSet,
    env, fs, io,
    path::{Path, PathBuf},
};
use thiserror::Error;
use walkdir::WalkDir;

/// Lists what an export wrote, which is all that a later one may remove.
const RECEIPT: &str = ".traceur-export";
/// So many of the files that are left out are named.
const MOST_NAMED: usize = 8;

#[derive(Debug, Error)]
pub enum ExportError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, io::Error),
    #[error("the export cannot go inside the data folder that it copies")]
    InsideData,
    #[error("{} was not made by an export, and is left alone; move it or choose another --out", .0.display())]
    Foreign(PathBuf),
    #[error("a Finish of {} leads to {}, which is not in the data folder", scene.display(), next.display())]
    LeadsNowhere { scene: PathBuf, next: PathBuf },
    #[error("{} uses {}, which is outside the data folder; move it there", model.display(), file.display())]
    OutsideData { model: PathBuf, file: PathBuf },
    #[error("--include: there is no file at or in {}; give its path from the project's root, starting with data", .0.display())]
    NothingToInclude(PathBuf),
    #[error("cargo cannot be started: {0}")]
    NoCargo(io::Error),
    #[error("the package `executor` did not build")]
    NotBuilt,
    #[error("the export was cancelled")]
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, strum_macros::Display, strum_macros::FromRepr)]
pub enum Stage {
    #[strum(to_string = "[1/4] Loading every scene, and all that it uses")]
    Loading,
    #[strum(to_string = "[2/4] Building the game; the first time, this builds the whole engine")]
    Building,
    #[strum(to_string = "[3/4] Copying its data")]
    Copying,
    #[strum(to_string = "[4/4] Packing the archive")]
    Packing,
}

#[derive(Debug)]
pub struct Exported {
    pub program: PathBuf,
    pub archive: PathBuf,
    /// The files that the engine could load, and that nothing names.
    pub left_out: Vec<PathBuf>,
}

impl ExportError {
    fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::File(path.to_owned(), error)
    }
}

impl Exported {
    /// A sentence about what is left out, if anything is.
    pub fn remark(&self) -> Option<String> {
        let names = Vec::from_iter(self.left_out.iter().take(MOST_NAMED).map(|file| file.display().to_string()));
        let more = Some(self.left_out.len() - names.len()).filter(|more| *more > 0);
        let more = more.map_or(String::new(), |more| format!(" and {more} more"));
        (!names.is_empty())
            .then(|| format!("Left out, since no scene and no code names them: {}{more}.", names.join(", ")))
    }
}

/// `included` are files and folders of `data` to ship though nothing names them. `goes_on` can cancel it.
pub fn export(
    root: &Path,
    out: &Path,
    included: &[PathBuf],
    goes_on: &dyn Fn(Stage) -> bool,
) -> Result<Exported, ExportError> {
    let begin = |stage| goes_on(stage).then_some(()).ok_or(ExportError::Cancelled);
    let name = root.file_name().map_or("game".into(), |name| name.to_string_lossy());
    let out = &std::path::absolute(out).map_err(ExportError::at(out))?;
    let (folder, archive) = (out.join(&*name), out.join(format!("{name}.{}", Archive::NATIVE.extension())));
    let mut folders_above = out.ancestors().filter_map(|above| fs::canonicalize(above).ok());
    if folders_above.any(|above| above.starts_with(root.join("data"))) {
        return Err(ExportError::InsideData);
    }
    check_replaceable(&folder, &archive)?;

    begin(Stage::Loading)?;
    let contents = contents::contents(&Project::open(root)?, included)?;
    begin(Stage::Building)?;
    let program = program::build(root, &|| goes_on(Stage::Building))?;

    begin(Stage::Copying)?;
    fs::create_dir_all(out).map_err(ExportError::at(out))?;
    let draft = tempfile::tempdir_in(out).map_err(ExportError::at(out))?;
    let (staged, game) = (draft.path().join(&*name), PathBuf::from(format!("{name}{}", env::consts::EXE_SUFFIX)));
    let sources = contents.files.iter().map(|file| (root.join(file), file)).chain([(program, &game)]);
    for (source, file) in sources {
        let copy = staged.join(file);
        fs::create_dir_all(copy.with_file_name(""))
            .and_then(|()| fs::copy(&source, &copy))
            .map_err(ExportError::at(&source))?;
    }
    let receipt = Vec::from_iter(contents.files.iter().chain([&game]).map(|file| file.to_string_lossy()));
    fs::write(staged.join(RECEIPT), Value::from(receipt).to_string()).map_err(ExportError::at(out))?;

    begin(Stage::Packing)?;
    write_whole(&archive, |file| Archive::NATIVE.pack(&name, &staged, file))?;
    if folder.exists() {
        check_replaceable(&folder, &archive)?;
        fs::rename(&folder, draft.path().join(format!("{name}.old"))).map_err(ExportError::at(&folder))?;
    }
    fs::rename(staged, &folder).map_err(ExportError::at(&folder))?;
    Ok(Exported { program: folder.join(game), archive, left_out: contents.left_out })
}

fn check_replaceable(folder: &Path, archive: &Path) -> Result<(), ExportError> {
    let refuse = |path: &Path| Err(ExportError::Foreign(path.to_owned()));
    if folder.symlink_metadata().is_err() {
        return if archive.exists() { refuse(archive) } else { Ok(()) };
    }
    let receipt =
        fs::read(folder.join(RECEIPT)).ok().and_then(|text| serde_json::from_slice::<Vec<PathBuf>>(&text).ok());
    let Some(mut own) = receipt else { return refuse(folder) };
    // The engine writes these when the game runs.
    own.extend(Vec::from_iter(own.iter().map(|file| file.with_added_extension("meta"))));
    own.extend([RECEIPT, ResourceRegistry::DEFAULT_PATH].map(PathBuf::from));
    let own = HashSet::<_>::from_iter(own.into_iter().map(|file| folder.join(file)));
    for entry in WalkDir::new(folder) {
        let entry = entry.map_err(|error| ExportError::File(folder.to_owned(), error.into()))?;
        if !entry.file_type().is_dir() && !own.contains(entry.path()) {
            return refuse(entry.path());
        }
    }
    Ok(())
}
