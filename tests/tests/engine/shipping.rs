use std::{
    fs,
    io::{self, Write},
    path::Path,
};
use traceur::{Stance, math::Vec3};
use traceur_authoring::{project::write_whole, scenario::save_attempt};
use traceur_tests::{demo_project, traceur};

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("level.rgs");
    fs::write(&file, "the designer's work").unwrap();
    let error = write_whole(&file, |draft| draft.write_all(b"half of").and(Err(io::ErrorKind::StorageFull.into())))
        .unwrap_err();
    assert!(error.to_string().contains("level.rgs cannot be written, and is unchanged"), "{error}");
    assert_eq!(
        (fs::read_to_string(&file).unwrap().as_str(), names(folder.path())),
        ("the designer's work", vec!["level.rgs".to_owned()])
    );
}

#[test]
#[cfg(unix)]
fn a_bake_that_runs_out_of_room_leaves_the_scene_as_it_was() {
    let project = demo_project();
    let scene = project.path().join("data/scenes/arena.rgs");
    let before = fs::read(&scene).unwrap();
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", "trap '' XFSZ; ulimit -f 64; exec \"$0\" bake \"$1\""])
        .arg(traceur_tests::program("traceur"))
        .arg(&scene);
    let output = limited.output().unwrap();
    assert!(
        output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("is unchanged"),
        "{output:?}"
    );
    assert!(fs::read(&scene).unwrap() == before);
}

#[test]
fn a_new_project_has_a_clean_starter_scene_and_never_goes_in_a_used_folder() {
    let folder = tempfile::tempdir().unwrap();
    let (name, url) = ("Mon \"jeu\" é", "https://example.org/a\"b.git");
    assert_eq!(traceur(folder.path(), &["new", name, "--kit", url]).0, 0);
    let project = folder.path().join(name);
    let read = |path: &str| fs::read_to_string(project.join(path)).unwrap();
    assert!(read("Cargo.toml").contains(r#"traceur-editor = { git = "https://example.org/a\"b.git" }"#));
    for (file, words) in [
        ("executor/src/lib.rs", r#"TITLE: &str = "Mon \"jeu\" é""#),
        ("executor/src/lib.rs", "add_plugin(::game::Game)"),
        ("editor/src/main.rs", "add_game_plugin(::game::Game)"),
        ("editor/src/main.rs", "data/scenes/starter.rgs"),
    ] {
        assert!(read(file).contains(words), "{file} lacks {words}");
    }
    assert_eq!(
        traceur(&project, &["check", "data/scenes/starter.rgs"]).1,
        "data/scenes/starter.rgs: errors: 0, warnings: 0\n"
    );
    assert!(read("executor/src/lib.rs").contains("SETTINGS: &str = \"traceur/games/Mon__jeu___-"));
    let (status, _, error) = traceur(folder.path(), &["new", name]);
    assert!(status == 2 && error.contains("is not empty"));
}

#[test]
fn init_adds_the_prefabs_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(traceur(folder.path(), &["init"]).0, 2);
    let wall = folder.path().join("data/prefabs/wall.rgs");
    fs::create_dir_all(folder.path().join("data/prefabs")).and_then(|()| fs::write(&wall, "mine")).unwrap();
    let (status, _, error) = traceur(folder.path(), &["init"]);
    assert!(
        status == 2
            && error.contains("wall.rgs is the project's own")
            && names(&folder.path().join("data")) == ["prefabs"]
    );
    fs::remove_file(&wall).unwrap();
    assert_eq!(traceur(folder.path(), &["init"]).0, 0);
    fs::write(&wall, "edited").unwrap();
    assert!(traceur(folder.path(), &["init"]).1.starts_with("Added 0 files") && fs::read(&wall).unwrap() == b"edited");
}

#[test]
fn an_export_never_replaces_what_it_did_not_make() {
    let (project, out) = (demo_project(), tempfile::tempdir().unwrap());
    let folder = out.path().join(project.path().file_name().unwrap());
    fs::create_dir(&folder).and_then(|()| fs::write(folder.join("notes.txt"), "mine")).unwrap();
    for receipt in [None, Some("[]")] {
        receipt.into_iter().for_each(|receipt| fs::write(folder.join(".traceur-export"), receipt).unwrap());
        let (status, _, error) = traceur(project.path(), &["export", "--out", out.path().to_str().unwrap()]);
        assert!(
            status == 2 && error.contains("was not made by an export") && folder.join("notes.txt").exists(),
            "{error}"
        );
    }
}

#[test]
fn a_saved_attempt_happens_again() {
    let (project, scene) = (demo_project(), Path::new("data/scenes/course.rgs"));
    let course =
        traceur_tests::Level::empty().player("mantle", true).set("scene", project.path().join(scene).to_str()).start();
    for (x, z, speed) in [(0.3, 5.7, 4.6), (-11.0, 6.0, 0.0), (11.0, -5.9, 2.0)] {
        let record = traceur_tests::probe_from(&course, Stance { feet: Vec3::new(x, 0.0, z), yaw: 0.2, speed }).record;
        let file = save_attempt(project.path(), scene, &record).unwrap();
        let (status, trace, error) = traceur(project.path(), &["run", file.to_str().unwrap()]);
        let event: serde_json::Value =
            serde_json::from_str(trace.lines().find(|line| line.contains("vault_")).expect(&error)).unwrap();
        let same = record.targets.map_or(event["message"] == record.sentence(), |targets| {
            (serde_json::from_value::<Vec3>(event["targets"]["VaultLand"].clone()).unwrap() - targets.land).norm()
                < 1e-3
        });
        assert!(status == 0 && same, "{event} against {}", record.sentence());
    }
}
