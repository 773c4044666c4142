//! `traceur new` and `traceur init`.

use crate::{Failure, carried, outcome::say};
use fyrox::core::Uuid;
use serde_json::Value;
use std::{
    env, fs,
    io::Write,
    path::{Path, PathBuf},
};
use traceur_authoring::project::{Claim, remove_abandoned_drafts, write_whole};

const STARTER: &str = "data/scenes/starter.rgs";
/// It is in a new project until all else is, so that a rerun knows the folder.
const UNFINISHED: &str = ".traceur-new";
const TEMPLATES: [(&str, &str); 9] = [
    (".cargo/config.toml", include_str!("../templates/alias.toml")),
    ("command/Cargo.toml", include_str!("../templates/command.toml")),
    ("command/src/main.rs", include_str!("../templates/command.rs")),
    (".gitignore", include_str!("../templates/gitignore")),
    ("README.md", include_str!("../templates/README.md")),
    ("game/Cargo.toml", include_str!("../templates/game.toml")),
    ("game/src/lib.rs", include_str!("../templates/game.rs")),
    ("editor/Cargo.toml", include_str!("../templates/editor.toml")),
    ("executor/Cargo.toml", include_str!("../templates/executor.toml")),
];

fn kit() -> impl Iterator<Item = &'static (&'static str, &'static [u8])> {
    carried::data().filter(|(path, _)| {
        !path.starts_with("data/scenes/") && !path.contains("course_signs") && !path.contains("/city_")
    })
}

fn write(root: &Path, path: &str, bytes: &[u8]) -> Result<(), Failure> {
    Ok(write_whole(&root.join(path), |file| file.write_all(bytes))?)
}

/// Adds the kit's prefabs, models and materials to the project in the working directory.
pub fn init() -> Result<(), Failure> {
    let root = Path::new(".");
    if !root.join("Cargo.toml").is_file() && !root.join("data").is_dir() {
        return Err(Failure::Plain(
            "this folder has no Cargo.toml and no data folder; run it in a project's root, or use `traceur new`"
                .to_owned(),
        ));
    }
    // The prefabs name each other by id, so a file of the project's own cannot stand in for one.
    let is_foreign = |(path, bytes): &&(&str, &[u8])| match path.strip_suffix(".meta") {
        Some(asset) => root.join(asset).exists() && fs::read(root.join(path)).ok().as_deref() != Some(bytes),
        None => false,
    };
    if let Some((meta, _)) = kit().find(is_foreign) {
        return Err(Failure::Plain(format!(
            "{} is the project's own, and the kit has a file of that name; rename it first",
            meta.trim_end_matches(".meta")
        )));
    }
    let mut missing: Vec<_> = kit().filter(|(path, _)| !root.join(path).exists()).collect();
    // If it is killed, a file without its `.meta` file would look like the project's own.
    missing.sort_by_key(|(path, _)| !path.ends_with(".meta"));
    missing.iter().try_for_each(|(path, bytes)| write(root, path, bytes))?;
    println!("Added {} files to data/, and kept {} that were there.", missing.len(), kit().count() - missing.len());
    Ok(())
}

/// Makes a workspace. `source` is the URL or folder that it takes the kit from.
pub fn new(folder: &Path, source: Option<String>) -> Result<(), Failure> {
    let marker = folder.join(UNFINISHED);
    if folder.exists() && !marker.exists() && fs::read_dir(folder).map_err(Failure::at(folder))?.next().is_some() {
        return Err(Failure::Plain(format!("{} is not empty", folder.display())));
    }
    let title = std::path::absolute(folder)
        .ok()
        .and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()))
        .unwrap_or_default();
    let [kit_source, panel_source, command_source] = dependencies(source)?;
    let claim = Claim::on(&marker).map_err(Failure::at(folder))?;
    let claim =
        claim.ok_or_else(|| Failure::Plain(format!("{} is being made by another command", folder.display())))?;
    remove_abandoned_drafts(folder, usize::MAX);
    for &(path, bytes) in carried::FILES {
        let text = || String::from_utf8_lossy(bytes);
        let adapted = match path {
            "Cargo.toml" => {
                let workspace = include_str!("../templates/workspace.toml").replace("KIT", &kit_source);
                let profile = text().split_once("[profile.dev]").map(|(_, rest)| {
                    rest.lines().filter(|line| !line.starts_with("traceur")).collect::<Vec<_>>().join("\n")
                });
                let command = command_source.replacen('{', "{ default-features = false,", 1);
                format!(
                    "{workspace}traceur-cli = {command}\ntraceur-editor = {panel_source}\n\n[profile.dev]{}\n",
                    profile.unwrap_or_default()
                )
            }
            // The editor and the game are the kit's own, and the project's to change.
            "editor/src/main.rs" | "executor/src/lib.rs" => {
                let (kit_line, added) = if path.starts_with("editor") {
                    ("traceur_editor::install(&mut editor);", "editor.add_game_plugin")
                } else {
                    ("executor.add_plugin(Traceur::default());", "executor.add_plugin")
                };
                text()
                    .replace("data/scenes/course.rgs", STARTER)
                    .replace("data/scenes/rooftops.rgs", STARTER)
                    .replace(kit_line, &format!("{kit_line}\n    {added}(::game::Game);"))
                    .replace("TITLE: &str = \"Traceur\"", &format!("TITLE: &str = {title:?}"))
                    .replace(
                        "SETTINGS: &str = preferences::SHARED",
                        &format!("SETTINGS: &str = {:?}", settings_file(&title)),
                    )
            }
            _ if path.starts_with("data/") => continue,
            _ => text().into_owned(),
        };
        write(folder, path, adapted.as_bytes())?;
    }
    kit()
        .chain(carried::data().filter(|(path, _)| path.starts_with(STARTER)))
        .try_for_each(|(path, bytes)| write(folder, path, bytes))?;
    TEMPLATES.iter().try_for_each(|(path, text)| write(folder, path, text.as_bytes()))?;
    drop(claim);
    fs::remove_file(&marker).map_err(Failure::at(&marker))?;
    say(format!("Made {}. In it, open the editor with: cargo run --package editor", folder.display()))
}

/// Many games are called `game`, so the name alone would not do.
fn settings_file(title: &str) -> String {
    let name = title.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    format!("traceur/games/{name}-{:08x}.json", Uuid::new_v4().as_fields().0)
}

/// How a manifest names the kit, the panel and the command. A JSON string is a TOML string too.
fn dependencies(source: Option<String>) -> Result<[String; 3], Failure> {
    let source =
        source.or_else(installed_from).unwrap_or_else(|| concat!(env!("CARGO_MANIFEST_DIR"), "/../..").to_owned());
    if source.contains("://") {
        let (url, revision) = source.split_once('#').map_or((&*source, None), |(url, revision)| (url, Some(revision)));
        let revision = revision.map_or(String::new(), |revision| format!(", rev = {}", Value::from(revision)));
        return Ok([(); 3].map(|()| format!("{{ git = {}{revision} }}", Value::from(url.split('?').next()))));
    }
    let checkout = fs::canonicalize(&source).ok().filter(|checkout| checkout.join("editor/panel/Cargo.toml").is_file());
    let checkout = checkout.ok_or_else(|| {
        Failure::Plain(format!("{source} is no checkout of Traceur; give its git URL or folder with --kit"))
    })?;
    Ok(["game", "editor/panel", "tools/cli"]
        .map(|part| format!("{{ path = {} }}", Value::from(checkout.join(part).to_string_lossy()))))
}

/// The git URL and revision that `cargo install` noted beside this program.
fn installed_from() -> Option<String> {
    let notes: PathBuf = env::current_exe().ok()?.parent()?.with_file_name(".crates2.json");
    let notes: Value = serde_json::from_slice(&fs::read(notes).ok()?).ok()?;
    let entry = notes["installs"].as_object()?.keys().find(|entry| entry.starts_with("traceur-cli "))?;
    Some(entry.split_once("(git+")?.1.trim_end_matches(')').to_owned())
}
