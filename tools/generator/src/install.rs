//! Puts generated files into a project without overwriting a designer's edits.

use crate::{Files, Outcome};
use sha2::{Digest, Sha256};
use std::{collections::BTreeMap, fs, io::ErrorKind, path::Path};

const MANIFEST: &str = "tools/generator/manifest.sha256";

/// The hash of each file as it was last generated, in the format of `sha256sum`.
#[derive(Debug, Default, PartialEq)]
pub struct Manifest(pub BTreeMap<String, String>);

impl Manifest {
    pub fn of(files: &Files) -> Self {
        Self(files.iter().map(|(path, bytes)| (path.clone(), hash(bytes))).collect())
    }

    pub fn read(root: &Path) -> Self {
        let text = fs::read_to_string(root.join(MANIFEST)).unwrap_or_default();
        let entries = text.lines().filter_map(|line| line.split_once("  "));
        Self(entries.map(|(hash, path)| (path.to_owned(), hash.to_owned())).collect())
    }
}

/// Returns the paths that were left alone because they had been edited.
pub fn install(files: &Files, root: &Path, force: bool) -> Outcome<Vec<String>> {
    let (before, after) = (Manifest::read(root), Manifest::of(files));
    let mut kept = Vec::new();
    for (path, bytes) in files {
        let found = match fs::read(root.join(path)) {
            Ok(found) => Some(hash(&found)),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(format!("{path} cannot be read: {error}").into()),
        };
        match found.as_ref() {
            found if found == after.0.get(path) => {}
            Some(found) if !force && before.0.get(path) != Some(found) => kept.push(path.clone()),
            _ => write(&root.join(path), bytes)?,
        }
    }
    let lines: String = after.0.iter().map(|(path, hash)| format!("{hash}  {path}\n")).collect();
    write(&root.join(MANIFEST), lines.as_bytes())?;
    Ok(kept)
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Outcome {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    written.map_err(|error| format!("{} cannot be written: {error}", path.display()).into())
}

fn hash(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
