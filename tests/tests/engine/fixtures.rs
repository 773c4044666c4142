//! Each folder of `tests/fixtures` was saved by one release, and is never changed.

use fyrox::{core::visitor::Visitor, graph::SceneGraph};
use serde_json::json;
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};
use traceur::{
    Event, Moving, Outcome, Pickup, Press, Shuttle, Snapshot, SnapshotError,
    internal::{PlayRecording, world_frame},
    math::Vec3,
};
use traceur_authoring::rewind::last_attempts;
use traceur_authoring::{
    import::{Request, Role, import},
    project::Project,
    rewind::{Replay, rows},
};
use traceur_tests::{
    FENCE, Level, demo_project, everything,
    pieces::{Site, furnish_gauntlet, gauntlet},
    play,
    played::{self, restless, start_scene, statuses},
    project_root,
    rigs::{Dummy, UNREAL},
    settings::{change_every_setting, scene_with_every_script, values},
    traceur,
};
use traceur_tests::{node, pieces::piece};
use walkdir::WalkDir;

const NEWEST: &str = "2";

fn folder(version: &str) -> PathBuf {
    let newest = project_root().join("tests/fixtures").join(NEWEST);
    static WRITTEN: std::sync::Once = std::sync::Once::new();
    WRITTEN.call_once(|| {
        _ = (std::env::var_os("TRACEUR_WRITE_REFERENCE").is_some() && !newest.exists()).then(|| write(&newest))
    });
    newest.with_file_name(version)
}

fn files_in(root: &Path) -> Vec<PathBuf> {
    let files = WalkDir::new(root).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.map(|entry| entry.path().strip_prefix(root).unwrap().to_owned()).collect()
}

fn copy(files: impl IntoIterator<Item = PathBuf>, from: &Path, to: &Path) {
    for file in files {
        fs::create_dir_all(to.join(&file).parent().unwrap())
            .and_then(|()| fs::copy(from.join(&file), to.join(&file)))
            .unwrap();
    }
}

/// Today's demo, with what a user had added to it.
fn project_of(version: &str) -> tempfile::TempDir {
    let (project, added) = (demo_project(), folder(version).join("project"));
    copy(files_in(&added), &added, project.path());
    project
}

fn write(folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    let mut scene = scene_with_every_script(&Project::open(&project_root()).unwrap());
    change_every_setting(&mut scene);
    fs::write(folder.join("settings.json"), format!("{:#}\n", json!(values(&mut scene)))).unwrap();
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).and_then(|()| visitor.save_ascii_to_file(folder.join("settings.rgs"))).unwrap();
    fs::write(folder.join("scenario.json"), format!("{:#}\n", everything::version_2().0)).unwrap();
    gauntlet().save(&folder.join("level.rgs"), |scene| furnish_gauntlet(&mut Site(scene)));
    assert_eq!(traceur(folder, &["bake", "level.rgs"]).0, 0);

    let (project, models, duel) = (demo_project(), tempfile::tempdir().unwrap(), Path::new("data/scenes/duel.rgs"));
    let (root, before, model) = (project.path(), files_in(project.path()), models.path().join("hero.gltf"));
    Dummy::of(UNREAL).write(&model);
    import(root, &Request { model, extras: Vec::new(), name: None, role: Some(Role::Wrath), bones: Vec::new() })
        .unwrap();
    Level::yard(8.0).wall(0.8, FENCE).enemy("wrath", [2.0, 0.0, 4.0]).save(&root.join(duel), |_| {});
    let played = played::play(root, duel, &root.join("play.recording"), 130, restless(1));
    let stretch = Replay::open(root, played.recording, None).unwrap().stretch(70..130, &|_| true).unwrap();
    stretch.save(duel, &stretch.run).unwrap();
    let mut simulation = start_scene(root, duel);
    played::player(&mut simulation).press(Press::Vault);
    play(&mut simulation, 0.3);
    played::save_game(&mut simulation, Path::new("data/saved.rgs"));
    let is_added = |file: &PathBuf| {
        !before.contains(file) && file.extension().is_some_and(|own| own != "registry" && own != "log")
    };
    copy(files_in(root).into_iter().filter(is_added), root, &folder.join("project"));
}

/// `settings.json` lists what its scene holds, in which every setting differs from its default.
#[test]
fn what_earlier_versions_saved_still_loads_whole() {
    let project = Project::open(&project_root()).unwrap();
    let folders: Vec<_> =
        fs::read_dir(folder(NEWEST).parent().unwrap()).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let mut found = values(&mut project.whole_scene(&folder.join("settings.rgs")).unwrap());
        // A Mover is read as a Shuttle, whose seconds are for one way.
        let doubled = found
            .iter()
            .filter_map(|(path, seconds)| Some((path.strip_suffix(".seconds")?, 2.0 * seconds.parse::<f32>().ok()?)));
        found.extend(Vec::from_iter(doubled.map(|(script, period)| (format!("{script}.period"), period.to_string()))));
        let saved: BTreeMap<String, String> =
            serde_json::from_slice(&fs::read(folder.join("settings.json")).unwrap()).unwrap();
        let lost: Vec<_> = saved.iter().filter(|(path, value)| found.get(*path) != Some(value)).collect();
        assert!(saved.len() > 200 && lost.is_empty(), "{lost:?}");
        let (status, _, error) = traceur(&folder, &["run", "scenario.json", "--stats"]);
        assert_eq!((status, error), (0, String::new()));
        assert_eq!(traceur(&folder, &["check", "level.rgs"]).1, "level.rgs: errors: 0, warnings: 0\n");
    }
}

#[test]
fn a_mover_of_version_2_swings_as_a_shuttle() {
    let scene = Project::open(&project_root()).unwrap().whole_scene(&folder("2").join("settings.rgs")).unwrap();
    let mover = scene.graph.find_by_name_from_root("Mover").unwrap().1.try_get_script::<Shuttle>().unwrap();
    assert_eq!((*mover.moves, *mover.seconds, *mover.turn_rate), (Moving::Swinging, 6.125 / 2.0, 0.125));
}

/// A gauntlet in which a door is shutting, a wave has come, a gun has been taken, and a lift and a Mover are under way. The places
/// are those that version 2 had a second later.
#[test]
fn the_pieces_of_a_save_and_of_a_snapshot_of_version_2_go_on_and_go_back() {
    let (project, files) = (demo_project(), folder("2").join("pieces"));
    copy(["gauntlet.rgs", "gauntlet_saved.rgs"].map(PathBuf::from), &files, &project.path().join("data"));
    let loaded = start_scene(project.path(), Path::new("data/gauntlet_saved.rgs"));
    let mut restored = start_scene(project.path(), Path::new("data/gauntlet.rgs"));
    let snapshot = Snapshot::from_bytes(&fs::read(files.join("gauntlet.snapshot")).unwrap()).unwrap();
    let result = snapshot.restore(restored.graph_mut());
    assert!(matches!(&result, Err(SnapshotError::Lost(wave)) if wave.len() == 2), "{result:?}");
    for (mut simulation, has_its_wave) in [(loaded, true), (restored, false)] {
        play(&mut simulation, 1.0);
        let frame = |name| world_frame(simulation.graph(), &simulation.graph()[node(&simulation, name)]);
        for (name, place) in [
            ("door", [0.0, 0.0, 14.0]),
            ("lift", [0.0, 3.584, 18.0]),
            ("bar", [14.996, 0.0, 0.0]),
            ("player", [0.0, 0.0, 4.5]),
        ] {
            let found = frame(name).translation.vector;
            assert!((found - Vec3::from(place)).norm() < 0.04, "{name} is at {found:?}, with its wave: {has_its_wave}");
        }
        assert!((frame("bar").rotation.angle() - 1.92).abs() < 0.01);
        assert!(!piece::<Pickup>(&simulation, "gun").is_there());
        assert_eq!(statuses(&simulation).len(), if has_its_wave { 3 } else { 1 });
        played::player(&mut simulation).set_health(0);
        play(&mut simulation, 2.0);
        assert!(piece::<Shuttle>(&simulation, "door").is_open());
        assert!(piece::<Pickup>(&simulation, "gun").is_there());
        assert_eq!(Vec::from_iter(statuses(&simulation).into_iter().map(|(_, own)| own.health)), [5000]);
    }
}

#[test]
fn an_attempt_log_of_version_2_opens_whole() {
    let root = tempfile::tempdir().unwrap();
    copy(["attempts.jsonl".into()], &folder("2"), &root.path().join(".traceur"));
    let (attempts, damage) = last_attempts(root.path(), Some("level.rgs".as_ref())).unwrap();
    assert_eq!((attempts.len(), damage), (1, None));
    assert!(attempts[0].record.verdict.is_ok());
}

#[test]
fn a_game_that_version_2_saved_in_a_vault_lands_it() {
    let project = project_of("2");
    let mut simulation = start_scene(project.path(), Path::new("data/saved.rgs"));
    let events = Vec::from_iter(
        play(&mut simulation, 1.0).into_iter().filter(|(node, _)| *node == simulation.player()).map(|(_, event)| event),
    );
    assert!(
        events.contains(&Event::ActionEnded("vault", Outcome::Completed))
            && !events.iter().any(|event| matches!(event, Event::ActionStarted("vault", _))),
        "{events:?}"
    );
    assert!(statuses(&simulation)[1].1.position.z > 1.4);
}

#[test]
fn a_character_that_version_2_imported_fights() {
    let project = project_of("2");
    let level = Level::yard(5.0).set("scene", project.path().join("data/prefabs/hero.rgs").to_str());
    let level = level.player("position", json!([0, 0, 3])).set("seconds", 6);
    assert!(level.run().last().health < 100);
}

/// Where a stretch ends is not held, since a later release may correct a move.
#[test]
fn a_recording_and_a_stretch_of_version_2_open_whole() {
    let project = project_of("2");
    let recording = PlayRecording::read(&project.path().join("play.recording")).unwrap();
    assert_eq!((recording.ticks.len(), recording.is_damaged, rows(&recording).len()), (130, false, 2));
    let mut replay = Replay::open(project.path(), recording.into(), None).unwrap();
    replay.seek(71).unwrap();
    let (status, trace, error) = traceur(project.path(), &["run", "data/scenarios/duel_stretch_1.json"]);
    let first: serde_json::Value =
        serde_json::from_str(trace.lines().find(|line| line.contains("actors")).expect(&error)).unwrap();
    for (name, own) in statuses(&replay.simulation) {
        let actor = first["actors"].as_array().unwrap().iter().find(|actor| actor["name"] == name).unwrap();
        let place: traceur::math::Vec3 = serde_json::from_value(actor["position"].clone()).unwrap();
        assert!(status < 2 && (place - own.position).norm() < 0.05, "{name} starts at {place}");
    }
}

/// The editor of 0.1.0 took no notice of an FBX file's units and axes. The second instance was renamed in it.
#[test]
fn fbx_instances_that_were_placed_before_units_were_read_keep_their_size() {
    let (project, saved) = (demo_project(), project_root().join("tests/scenes/fbx_instances"));
    copy(files_in(&saved), &saved, &project.path().join("data"));
    let mut graph = Project::open(project.path()).unwrap().whole_scene(Path::new("data/level.rgs")).unwrap().graph;
    graph.update_hierarchical_data();
    let blocks = graph.pair_iter().filter(|(_, node)| node.name() == "block");
    let tops = Vec::from_iter(blocks.map(|(block, _)| {
        traceur::internal::triangles_of_mesh(&graph, block).iter().flatten().fold(0.0, |top, corner| corner.y.max(top))
    }));
    assert!(tops.len() == 2 && tops.iter().all(|top| (top - 2.3).abs() < 0.01), "{tops:?}");
}
