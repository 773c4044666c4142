//! The files that the command carries, and the choice of a project to work in.

use crate::Failure;
use std::{
    fs,
    path::{Path, PathBuf},
};
use tempfile::TempDir;
use traceur_authoring::{project::enclosing_project, scenario::Scenario};

/// Each by its path from the checkout's root.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/carried.rs"));

pub fn data() -> impl Iterator<Item = &'static (&'static str, &'static [u8])> {
    FILES.iter().filter(|(path, _)| path.starts_with("data/"))
}

/// Finds projects, and unpacks the demo for as long as it lives if there is none.
#[derive(Default)]
pub struct Projects {
    demo: Option<TempDir>,
}

impl Projects {
    /// The project that a path is in, or else the working directory's, or else the demo.
    pub fn root_for(&mut self, path: &Path) -> Result<PathBuf, Failure> {
        if let Some(root) = enclosing_project(path).or_else(|| enclosing_project(Path::new("."))) {
            return Ok(root);
        }
        let demo = match self.demo.take() {
            Some(demo) => demo,
            None => unpack().map_err(|error| {
                Failure::Plain(format!("the demo cannot be unpacked in the temporary folder: {error}"))
            })?,
        };
        Ok(self.demo.insert(demo).path().to_owned())
    }

    /// Reads a scenario, or makes one of a scene.
    pub fn scenario(&mut self, file: &Path) -> Result<Scenario, Failure> {
        let is_scene = file.extension().is_some_and(|end| end.eq_ignore_ascii_case("rgs"));
        let mut scenario = if is_scene { Scenario::of_scene(file) } else { Scenario::read(file) }?;
        if scenario.own_project().is_none() {
            scenario.default_project = self.root_for(file)?;
        }
        Ok(scenario)
    }
}

fn unpack() -> std::io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("traceur-demo").tempdir()?;
    for (path, bytes) in data() {
        let path = folder.path().join(path);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, bytes)?;
    }
    Ok(folder)
}
