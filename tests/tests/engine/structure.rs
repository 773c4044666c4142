//! The rules of docs/architecture.md, held against the kit's source.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};
use traceur_tests::project_root;

/// Each uses only those before it.
const FOLDERS: [&str; 24] = [
    "sim/collision",
    "sim/motor",
    "sim/character",
    "sim/clips",
    "sim/moves",
    "sim/navigation",
    "sim/ai",
    "sim/actor",
    "sim/level",
    "sim/step",
    "pose",
    "model",
    "engine/nodes",
    "engine/physics",
    "engine/clips",
    "engine/skinning",
    "engine/input",
    "engine/scripts",
    "engine/archetypes",
    "engine/view",
    "engine/reading",
    "engine/game",
    "engine/saving",
    "engine/rewind",
];

/// Each file's text, by its path below `game/src`.
fn sources() -> BTreeMap<String, String> {
    let root = project_root().join("game/src");
    let files =
        walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
    files.map(|file| (name(file.path()), fs::read_to_string(file.path()).unwrap())).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The items that a file offers to others. Types may be indented, in a macro.
fn offered(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| line.trim_start().starts_with("pub")).filter_map(|line| {
        let kinds: &[&str] = if line.starts_with("pub") {
            &["struct", "enum", "trait", "type", "fn", "const"]
        } else {
            &["struct", "enum"]
        };
        words(line).take(4).skip_while(|word| !kinds.contains(word)).nth(1)
    })
}

/// The items that a file imports from the kit, each with its file. Re-exports are followed by name.
fn imported<'a>(path: &str, sources: &'a BTreeMap<String, String>) -> BTreeSet<(&'a str, &'a str)> {
    let folder = Path::new(path).parent().unwrap().to_str().unwrap();
    let mut found = BTreeSet::new();
    for statement in sources[path].split("\nuse ").skip(1).filter_map(|rest| rest.split(';').next()) {
        let named: Vec<_> = words(statement).collect();
        let is_reached = |other: &str| match named[0] {
            "crate" => words(other).next().is_some_and(|top| named.contains(&top)),
            "super" => other.starts_with(folder),
            _ => false,
        };
        for (other, text) in sources.iter().filter(|(other, _)| *other != path && is_reached(other)) {
            found.extend(offered(text).filter(|item| named.contains(item)).map(|item| (item, other.as_str())));
        }
    }
    found
}

#[test]
fn each_folder_uses_only_those_before_it_and_no_two_files_import_each_other() {
    let sources = sources();
    let uses: BTreeSet<_> = sources
        .keys()
        .flat_map(|path| imported(path, &sources).into_iter().map(move |(_, other)| (path.as_str(), other)))
        .collect();
    assert!(uses.contains(&("sim/moves/vault/run.rs", "sim/moves/framework/traits.rs")), "imports are found");
    let rank = |path: &str| FOLDERS.iter().position(|folder| path.starts_with(folder));
    let is_upward = |one: &str, other: &str| {
        !one.ends_with("tests.rs") && rank(one).zip(rank(other)).is_some_and(|(one, other)| one < other)
    };
    let is_wrong = |&&(one, other): &&(&str, &str)| uses.contains(&(other, one)) || is_upward(one, other);
    assert_eq!(uses.iter().filter(is_wrong).collect::<Vec<_>>(), [&("", ""); 0]);
}

#[test]
fn the_kits_moves_controllers_and_pieces_import_only_what_a_game_can() {
    let sources = sources();
    let public: BTreeSet<_> = words(sources["lib.rs"].split("pub mod internal").next().unwrap()).collect();
    let mut hidden = Vec::new();
    for own in [
        "sim/moves/vault",
        "sim/moves/climb",
        "sim/moves/low",
        "sim/moves/melee",
        "sim/moves/gun",
        "sim/moves/jump",
        "sim/moves/stagger",
        "sim/moves/play",
        "sim/ai/enemy",
        "sim/level/checkpoint",
        "sim/level/finish",
        "sim/level/hazard",
        "sim/level/pickup",
        "sim/level/shuttle",
        "sim/level/spawner",
        "sim/level/trigger",
    ] {
        for path in sources.keys().filter(|path| path.starts_with(own)) {
            let is_hidden = |(item, other): &(&str, &str)| {
                !other.starts_with(own) && *other != "math.rs" && !public.contains(item) && *item != "StoredState"
            };
            hidden.extend(
                imported(path, &sources).into_iter().filter(is_hidden).map(|(item, _)| format!("{path}: {item}")),
            );
        }
    }
    assert_eq!(hidden, [""; 0]);
}

#[test]
fn the_simulation_and_the_poses_name_no_scene_graph() {
    let mut found = Vec::new();
    for (path, text) in sources().iter().filter(|(path, _)| path.starts_with("sim/") || path.starts_with("pose/")) {
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).flat_map(words);
        let forbidden = code.filter(|word| ["Graph", "SceneGraph", "Scene", "ScriptContext"].contains(word));
        found.extend(
            forbidden.chain(text.contains("crate::engine").then_some("engine")).map(|word| format!("{path}: {word}")),
        );
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn no_two_types_share_a_name_and_no_folder_has_more_than_about_a_dozen_files() {
    let (mut homes, mut counts) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, usize>::new());
    let sources = sources();
    for (path, text) in &sources {
        *counts.entry(Path::new(path).parent().unwrap()).or_default() += usize::from(!path.ends_with("mod.rs"));
        let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for name in lines.filter_map(|line| {
            words(line).take(4).skip_while(|word| !["struct", "enum", "trait"].contains(word)).nth(1)
        }) {
            homes.entry(name).or_default().push(path);
        }
    }
    homes.retain(|name, paths| paths.len() > 1 && *name != "name");
    counts.retain(|_, count| *count > 15);
    assert_eq!(homes, BTreeMap::new());
    assert_eq!(counts, BTreeMap::new());
}
