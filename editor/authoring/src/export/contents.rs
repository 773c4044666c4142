//! Finds the files that a game loads: those that its code names, and all that they lead to.

use super::ExportError;
use crate::project::{Project, is_hidden};
use fyrox::{
    asset::registry::ResourceRegistry,
    core::{Uuid, visitor::Visitor},
};
use std::{
    collections::BTreeSet,
    fs,
    path::{Component, Path, PathBuf},
};
use traceur::{Finish, internal::Format, level::project_path};
use walkdir::{DirEntry, WalkDir};

/// The pause menu offers each scene in this folder.
const SCENES: &str = "data/scenes";
/// Folders whose Rust is no part of the game.
const NOT_OF_THE_GAME: [&str; 8] = ["benches", "command", "data", "editor", "examples", "target", "tests", "tools"];
/// What the engine keeps beside a file.
const COMPANIONS: [&str; 2] = ["meta", "options"];

/// All paths are from the project's root.
pub struct Contents {
    pub files: BTreeSet<PathBuf>,
    /// The files that the engine could load, and that nothing names.
    pub left_out: Vec<PathBuf>,
}

/// `included` are files and folders to take as well. Everything is loaded, so that a broken file is found now.
pub(super) fn contents(project: &Project, included: &[PathBuf]) -> Result<Contents, ExportError> {
    let all = Vec::from_iter(project.data_files());
    let mut open = Vec::from_iter(scenes(&project.root));
    for path in included {
        let found = Vec::from_iter(all.iter().filter(|file| file.starts_with(path)).cloned());
        open.extend(if found.is_empty() { Err(ExportError::NothingToInclude(path.clone())) } else { Ok(found) }?);
    }
    open.extend(paths_in_code(&project.root).iter().flat_map(|pattern| matching(project, &all, pattern)));
    let (mut loaded, mut files) = (BTreeSet::new(), BTreeSet::new());
    while let Some(file) = open.pop() {
        if loaded.insert(file.clone()) {
            open.extend(load(project, &file)?);
            files.extend(linked_files(project, &file)?);
        }
    }
    for file in loaded {
        let companions = COMPANIONS.map(|extension| file.with_added_extension(extension));
        files.extend(companions.into_iter().filter(|own| project.root.join(own).is_file()).chain([file]));
    }
    let left_out = all.into_iter().filter(|file| project.can_load(file) && !files.contains(file)).collect();
    Ok(Contents { files, left_out })
}

fn scenes(root: &Path) -> impl Iterator<Item = PathBuf> {
    let names = fs::read_dir(root.join(SCENES)).into_iter().flatten().flatten().map(|entry| entry.file_name());
    names.map(|name| Path::new(SCENES).join(name)).filter(|path| is_scene(path) && !is_hidden(path))
}

fn is_scene(path: &Path) -> bool {
    path.extension().is_some_and(|end| end == "rgs")
}

/// Loads a file if the engine can, and returns those that it names.
fn load(project: &Project, file: &Path) -> Result<Vec<PathBuf>, ExportError> {
    if is_scene(file) {
        let scene = project.scene(file)?;
        let mut leads = scene.graph.linear_iter().filter_map(|node| node.try_get_script::<Finish>()?.next());
        if let Some(next) = leads.find(|next| !is_in_data(next) || !project.root.join(next).is_file()) {
            return Err(ExportError::LeadsNowhere { scene: file.to_owned(), next });
        }
    } else if project.can_load(file) {
        project.any_resource(file)?;
    } else {
        return Ok(Vec::new());
    }
    named_in(project, file)
}

/// It reads the file as it is stored, so that what a game's own scripts name counts though this program may not know them.
fn named_in(project: &Project, file: &Path) -> Result<Vec<PathBuf>, ExportError> {
    let bytes = fs::read(project.root.join(file)).map_err(ExportError::at(file))?;
    let stored = Visitor::is_supported(&mut &bytes[..]).then(|| Visitor::load_from_memory(&bytes).ok()).flatten();
    let text = stored.map(|stored| stored.save_ascii_to_string()).unwrap_or_default();
    let ids = text.split("<uuid:").skip(1).filter_map(|rest| Uuid::try_parse(rest.split('>').next()?).ok());
    let registry = project.engine.resource_manager.state().resource_registry.clone();
    let registry = registry.lock();
    let paths = text.split("<str:\"").skip(1).filter_map(|rest| Some(project_path(rest.split("\">").next()?)));
    let paths = paths.filter(|path| is_in_data(path) && project.root.join(path).is_file());
    Ok(ids.filter_map(|id| registry.uuid_to_path_buf(id)).chain(paths).collect())
}

fn linked_files(project: &Project, file: &Path) -> Result<Vec<PathBuf>, ExportError> {
    let links = if Format::of(file).is_some() { project.links_of(file)? } else { Vec::new() };
    let checked = links.into_iter().map(|link| match is_in_data(&link.file) {
        true => Ok(link.file),
        false => Err(ExportError::OutsideData { model: file.to_owned(), file: link.file }),
    });
    checked.collect()
}

fn is_in_data(path: &Path) -> bool {
    path.starts_with("data") && path.components().all(|part| matches!(part, Component::Normal(_)))
}

/// The string literals of the game's Rust that begin with `data/`.
fn paths_in_code(root: &Path) -> BTreeSet<String> {
    let is_of_the_game = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_other = is_hidden(entry.path()) || entry.depth() == 1 && NOT_OF_THE_GAME.contains(&&*name);
        entry.depth() == 0 || !is_other && !entry.path().join("CACHEDIR.TAG").exists()
    };
    let entries = WalkDir::new(root).into_iter().filter_entry(is_of_the_game).flatten();
    let sources = entries.filter(|entry| entry.path().extension().is_some_and(|end| end == "rs"));
    let mut paths = BTreeSet::new();
    for source in sources.filter_map(|entry| fs::read_to_string(entry.path()).ok()) {
        let lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
        let literals = lines.flat_map(|line| line.split('"').skip(1));
        let literals = literals.map(|literal| literal.trim_start_matches("./").replace("\\\\", "/").replace('\\', "/"));
        paths.extend(literals.filter(|literal| literal.starts_with("data/") && literal != SCENES));
    }
    paths
}

/// A literal may name a file, a folder, or with the braces of `format!` all the files that fit.
fn matching(project: &Project, all: &[PathBuf], pattern: &str) -> Vec<PathBuf> {
    let path = Path::new(pattern);
    if is_in_data(path) && project.root.join(path).is_file() && path != Path::new(ResourceRegistry::DEFAULT_PATH) {
        return vec![path.to_owned()];
    }
    let fits = |file: &&PathBuf| match pattern.split_once('{').zip(pattern.rsplit_once('}')) {
        None => file.starts_with(path) && project.can_load(file),
        Some(((start, _), (_, end))) => {
            let name = file.to_string_lossy().replace('\\', "/");
            name.starts_with(start) && name.ends_with(end) && (!end.is_empty() || project.can_load(file))
        }
    };
    all.iter().filter(fits).cloned().collect()
}
