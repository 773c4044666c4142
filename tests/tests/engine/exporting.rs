//! An export holds what the game loads, and nothing else.
#![cfg(unix)]

use serde_json::json;
use std::{
    collections::BTreeSet,
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    path::Path,
    process::Command,
};
use traceur_authoring::import::{Request, import};
use traceur_tests::{Level, demo_project, figure::Figure, gltf::png, pieces::Site, program, traceur};

fn write(root: &Path, file: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(root.join(file).with_file_name("")).and_then(|()| fs::write(root.join(file), bytes)).unwrap();
}

/// The files of `data` that it ships, and what it says. A script stands in for the release build, which takes 20 minutes.
fn export(root: &Path, more: &[&str]) -> (BTreeSet<String>, String) {
    write(root, "cargo.sh", format!("#!/bin/sh\necho '{}'\n", json!({"executable": root.join("cargo.sh")})));
    fs::set_permissions(root.join("cargo.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = Command::new(program("traceur"));
    let output =
        command.current_dir(root).env("CARGO", root.join("cargo.sh")).args(["export", "--out", "build"]).args(more);
    let (output, folder) = (output.output().unwrap(), root.join("build").join(root.file_name().unwrap()));
    assert!(output.status.success(), "{output:?}");
    let files =
        walkdir::WalkDir::new(folder.join("data")).into_iter().flatten().filter(|entry| !entry.file_type().is_dir());
    let names = files.map(|file| file.path().strip_prefix(&folder).unwrap().to_str().unwrap().to_owned());
    (names.filter(|name| !name.ends_with(".meta")).collect(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn only_what_scenes_and_code_lead_to_is_shipped_and_it_plays() {
    let (project, theirs) = (demo_project(), tempfile::tempdir().unwrap());
    let root = project.path();
    let (before, _) = export(root, &[]);
    for file in
        ["data/.git/config", "data/models/hero.blend", "data/notes.txt", "data/dialogue.txt", "data/extra/map.txt"]
    {
        write(root, file, "private");
    }
    write(root, "data/unused.png", png([1, 2, 3]));
    write(theirs.path(), "secret.png", png([1, 2, 3]));
    symlink(theirs.path(), root.join("data/elsewhere")).unwrap();
    write(root, "game/src/lib.rs", "// \"data/notes.txt\"\nconst LINES: &str = \"data/dialogue.txt\";");

    let mut model = Figure::default().gltf();
    model.paint(&[json!({"uri": "secret.png"})]);
    let extras =
        vec![Figure::default().clip("wave", &[("spine", Default::default())]).write(&theirs.path().join("wave.glb"))];
    let model = model.write(&theirs.path().join("hero.gltf"));
    import(root, &Request { model, extras, name: None, role: None, bones: Vec::new() }).unwrap();
    let hero = traceur_authoring::project::Project::open(root).unwrap().prefab("hero").unwrap();
    Level::yard(9.0).set("player", json!(null)).save(&root.join("data/scenes/yard.rgs"), |scene| {
        traceur::spawn(&hero, scene, Default::default(), 0.0);
        Site(scene)
            .put("finish", "finish", [0.0, 0.0, 5.0])
            .set("finish", |own: &mut traceur::Finish| *own.next_scene = "data\\levels\\night.rgs".to_owned());
    });
    write(root, "data/levels/night.rgs", fs::read(root.join("data/scenes/starter.rgs")).unwrap());

    let (after, said) = export(root, &["--include", "data/extra"]);
    let hero = ["hero.gltf.clips", "hero.gltf", "parts/hero.gltf.files/hero.bin", "parts/hero.gltf.files/secret.png"]
        .map(|file| format!("data/characters/hero/{file}"));
    let others = ["dialogue.txt", "extra/map.txt", "levels/night.rgs", "prefabs/hero.rgs", "scenes/yard.rgs"];
    let expected = BTreeSet::from_iter(hero.into_iter().chain(others.map(|file| format!("data/{file}"))));
    assert_eq!(&after - &before, expected);
    assert!(said.contains("Left out") && said.contains("clips/wave.glb"), "{said}");
    let shipped = root.join("build").join(root.file_name().unwrap());
    for scene in ["data/scenes/yard.rgs", "data/scenes/rooftops.rgs"] {
        write(&shipped, "try.json", json!({"version": 2, "seconds": 0.5, "scene": scene}).to_string());
        let (status, _, error) = traceur(&shipped, &["run", "try.json", "--stats"]);
        assert_eq!((status, error), (0, String::new()));
    }
}
