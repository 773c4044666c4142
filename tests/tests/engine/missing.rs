//! A file that is gone or damaged is named by every command, and nothing that cannot be kept is saved over.

use fyrox::core::{
    dyntype::DynTypeWrapper,
    reflect::prelude::*,
    type_traits::prelude::*,
    visitor::{CURRENT_VERSION, prelude::*},
};
use serde_json::json;
use std::{fs, path::Path};
use traceur_tests::{Level, demo_project, played, traceur};

const ARENA: &str = "data/scenes/arena.rgs";

type Spoil<'a> = &'a dyn Fn(&Path) -> std::io::Result<()>;

#[test]
fn every_command_names_a_missing_or_damaged_file_once_and_fails() {
    let halve = |file: &Path| fs::read(file).and_then(|whole| fs::write(file, &whole[..whole.len() / 2]));
    let remove = |file: &Path| fs::remove_file(file);
    let remove_meta = |file: &Path| fs::remove_file(file.with_added_extension("meta"));
    let cases: [(&str, Spoil); 5] = [
        ("data/prefabs/wrath.rgs", &remove),
        ("data/prefabs/wrath.rgs", &remove_meta),
        ("data/prefabs/wrath.rgs", &halve),
        ("data/models/sword.glb", &halve),
        ("data/models/mannequin.glb", &|file| remove(file).and(remove_meta(file))),
    ];
    for (file, spoil) in cases {
        let project = demo_project();
        spoil(&project.path().join(file)).unwrap();
        fs::write(project.path().join("arena.json"), json!({"version": 2, "seconds": 1, "scene": ARENA}).to_string())
            .unwrap();
        for arguments in [
            &["check", ARENA][..],
            &["bake", ARENA],
            &["explore", ARENA],
            &["play", ARENA],
            &["run", "arena.json"],
            &["export", "--out", "build"],
        ] {
            let (status, output, error) = traceur(project.path(), arguments);
            assert!(
                status == 2 && (output + &error).matches(file).count() == 1,
                "{file}, {arguments:?}: {status}: {error}"
            );
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "6a0c7e1e-52f3-4a7d-9d51-0c5b8e3f41a2")]
struct Weather {
    rain: f32,
}

#[test]
fn a_bake_refuses_user_data_that_it_cannot_keep_and_a_scene_of_a_later_format() {
    let project = demo_project();
    let scene = project.path().join(ARENA);
    let assert_refused = |cause: &str| {
        let (before, (status, _, error)) = (fs::read(&scene).unwrap(), traceur(project.path(), &["bake", ARENA]));
        assert!(status == 2 && error.contains(cause) && fs::read(&scene).unwrap() == before, "{status}: {error}");
    };
    let later = fs::read_to_string(&scene).unwrap().replacen(&format!(":{CURRENT_VERSION};"), ":99;", 1);
    fs::write(&scene, later).unwrap();
    assert_refused("99");
    Level::yard(4.0)
        .save(&scene, |scene| scene.graph.user_data.0 = Some(DynTypeWrapper(Box::new(Weather { rain: 0.5 }))));
    assert_refused("cannot load its User Data");
}

#[test]
fn a_recording_that_is_damaged_late_is_called_damaged() {
    let (project, scene) = (demo_project(), Path::new("data/scenes/yard.rgs"));
    let (root, file) = (project.path(), project.path().join("play.recording"));
    Level::yard(20.0).save(&root.join(scene), |_| {});
    played::play(root, scene, &file, 590, played::restless(1));
    let scenario = json!({"version": 2, "seconds": 9.8, "scene": scene, "recording": "play.recording"});
    fs::write(root.join("replay.json"), scenario.to_string()).unwrap();
    let (whole, run) = (fs::read(&file).unwrap(), || traceur(root, &["run", "replay.json", "--stats"]));
    assert_eq!(run().0, 0);
    let mut flipped = whole.clone();
    flipped[whole.len() - 40] ^= 0xFF;
    for damaged in [&flipped[..], &whole[..whole.len() - 40]] {
        fs::write(&file, damaged).unwrap();
        let (status, _, error) = run();
        assert!(status == 2 && error.contains("play.recording is damaged"), "{status}: {error}");
    }
}

#[test]
fn a_level_too_large_for_a_navmesh_fails_its_run() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("vast.json"), Level::yard(2000.0).enemy("wrath", [0.0, 0.0, 9.0]).0.to_string())
        .unwrap();
    let (status, _, error) = traceur(folder.path(), &["run", "vast.json", "--stats"]);
    assert!(status == 2 && error.contains("km²"), "{status}: {error}");
}
