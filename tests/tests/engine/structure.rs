//! The rules of docs/architecture.md, held against the kit's source.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};
use traceur_tests::project_root;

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
fn no_two_files_import_each_other() {
    let sources = sources();
    let uses: BTreeSet<_> = sources
        .keys()
        .flat_map(|path| imported(path, &sources).into_iter().map(move |(_, other)| (path.as_str(), other)))
        .collect();
    assert!(uses.contains(&("sim/moves/vault/run.rs", "sim/moves/framework/traits.rs")), "imports are found");
    let is_wrong = |&&(one, other): &&(&str, &str)| uses.contains(&(other, one));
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
    ] {
        for path in sources.keys().filter(|path| path.starts_with(own)) {
            let is_hidden =
                |(item, other): &(&str, &str)| !other.starts_with(own) && *other != "math.rs" && !public.contains(item);
            hidden.extend(
                imported(path, &sources).into_iter().filter(is_hidden).map(|(item, _)| format!("{path}: {item}")),
            );
        }
    }
    assert_eq!(hidden, [""; 0]);
}
