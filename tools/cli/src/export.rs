//! `traceur export`.

use crate::{Failure, archive::Archive, outcome::say};

use indicatif::ProgressBar;
use serde_json::Value;
use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};
use traceur::Finish;
use traceur_authoring::project::{Project, write_whole};
use walkdir::WalkDir;

/// Lists what an export wrote, which is all that a later one may remove.
const RECEIPT: &str = ".traceur-export";
/// The engine writes this beside the data when the game runs.
const REGISTRY: &str = "data/resources.registry";

pub fn export(root: &Path, out: &Path) -> Result<(), Failure> {
    let name = root.file_name().map_or("game".into(), |name| name.to_string_lossy());
    let out = &std::path::absolute(out).map_err(Failure::at(out))?;
    let (folder, archive) = (out.join(&*name), out.join(format!("{name}.{}", Archive::NATIVE.extension())));
    if out
        .ancestors()
        .filter_map(|above| fs::canonicalize(above).ok())
        .any(|above| above.starts_with(root.join("data")))
    {
        return Err(Failure::Plain("the export cannot go inside the data folder that it copies".to_owned()));
    }
    check_replaceable(&folder, &archive)?;

    eprintln!("[1/4] Loading every scene");
    let is_shipped = |file: &PathBuf| !file.starts_with("data/scenarios") && file != Path::new(REGISTRY);
    let mut files: Vec<_> =
        files_below(root, Path::new("data")).map_err(Failure::at(root))?.into_iter().filter(is_shipped).collect();
    let project = Project::open(root)?;
    for scene in
        files.iter().filter(|file| file.starts_with("data/scenes") && file.extension().is_some_and(|end| end == "rgs"))
    {
        let loaded = project.scene(scene)?;
        let mut leads = loaded.graph.linear_iter().filter_map(|node| node.try_get_script::<Finish>()?.next());
        if let Some(next) = leads.find(|next| !files.contains(next)) {
            return Err(Failure::Plain(format!(
                "a Finish of {} leads to {}, which is not in the data folder",
                scene.display(),
                next.display()
            )));
        }
    }
    eprintln!("[2/4] Building the game; the first time, this builds the whole engine");
    let program = build(root)?;

    eprintln!("[3/4] Copying its data");
    fs::create_dir_all(out).map_err(Failure::at(out))?;
    let draft = tempfile::tempdir_in(out).map_err(Failure::at(out))?;
    let (staged, bar) = (draft.path().join(&*name), ProgressBar::new(files.len() as u64));
    for file in bar.wrap_iter(files.iter()) {
        let copy = staged.join(file);
        fs::create_dir_all(copy.with_file_name(""))
            .and_then(|()| fs::copy(root.join(file), &copy))
            .map_err(Failure::at(file))?;
    }
    bar.finish_and_clear();
    let game = PathBuf::from(format!("{name}{}", env::consts::EXE_SUFFIX));
    fs::copy(&program, staged.join(&game)).map_err(Failure::at(&program))?;
    files.push(game.clone());
    let receipt: Vec<_> = files.iter().map(|file| file.to_string_lossy()).collect();
    fs::write(staged.join(RECEIPT), Value::from(receipt).to_string()).map_err(Failure::at(out))?;

    eprintln!("[4/4] Packing the archive");
    write_whole(&archive, |file| Archive::NATIVE.pack(&name, &staged, file))?;
    if folder.exists() {
        check_replaceable(&folder, &archive)?;
        fs::rename(&folder, draft.path().join(format!("{name}.old"))).map_err(Failure::at(&folder))?;
    }
    fs::rename(staged, &folder).map_err(Failure::at(&folder))?;
    say(format!("Exported {} and {}", folder.join(game).display(), archive.display()))
}

fn check_replaceable(folder: &Path, archive: &Path) -> Result<(), Failure> {
    let refuse = |path: &Path| {
        Err(Failure::Plain(format!(
            "{} was not made by an export, and is left alone; move it or choose another --out",
            path.display()
        )))
    };
    if folder.symlink_metadata().is_err() {
        return if archive.exists() { refuse(archive) } else { Ok(()) };
    }
    let receipt =
        fs::read(folder.join(RECEIPT)).ok().and_then(|text| serde_json::from_slice::<Vec<PathBuf>>(&text).ok());
    let Some(mut own) = receipt else { return refuse(folder) };
    own.extend([RECEIPT, REGISTRY].map(PathBuf::from));
    let found = files_below(folder, Path::new("")).map_err(Failure::at(folder))?;
    found.into_iter().find(|file| !own.contains(file)).map_or(Ok(()), |other| refuse(&folder.join(other)))
}

/// Every file in a folder and those in it, by its path from `root`.
fn files_below(root: &Path, folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = WalkDir::new(root.join(folder)).follow_links(true).into_iter().collect::<Result<Vec<_>, _>>()?;
    let files = entries.iter().filter(|entry| !entry.file_type().is_dir());
    Ok(files.filter_map(|file| Some(file.path().strip_prefix(root).ok()?.to_owned())).collect())
}

/// Builds the package `executor` alone, so that no editor code is in it, and returns the program.
fn build(root: &Path) -> Result<PathBuf, Failure> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root).args([
        "build",
        "--release",
        "--package",
        "executor",
        "--message-format",
        "json-render-diagnostics",
    ]);
    let output = cargo
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| Failure::Plain(format!("cargo cannot be started: {error}")))?;
    let messages =
        output.stdout.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice::<Value>(line).ok());
    let program = messages.filter_map(|message| message["executable"].as_str().map(PathBuf::from)).next_back();
    program
        .filter(|_| output.status.success())
        .ok_or_else(|| Failure::Plain("the package `executor` did not build".to_owned()))
}
