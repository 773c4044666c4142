//! A command that fails, or that would lose something, changes no file.

use fyrox::{graph::SceneGraph, scene::Scene};
use serde_json::json;
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};
use traceur::{
    internal::{CharacterConfig, ClipCache},
    math::{Quat, Vec3},
};
use traceur_authoring::{
    baking::bake_file,
    import::{ImportError, Request, Role, import, import_with},
    project::{Project, write_scene},
    stage,
};
use traceur_tests::{
    Level, demo_project,
    figure::{Build, Figure},
    gltf::png,
    rigs::{Dummy, MIXAMO},
    traceur,
};

const STARTER: &str = "data/scenes/starter.rgs";

/// Everything below a folder. A folder has no content.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| contents(&path).into_iter().chain([(path.clone(), fs::read(path).ok())])).collect()
}

fn request(model: &Path) -> Request {
    Request { model: model.to_owned(), extras: Vec::new(), name: None, role: Some(Role::Wrath), bones: Vec::new() }
}

#[test]
fn an_import_that_fails_at_any_stage_leaves_the_project_as_it_was() {
    let (project, theirs) = (demo_project(), tempfile::tempdir().unwrap());
    let (root, model) = (project.path(), Figure::default().gltf().write(&theirs.path().join("hero.gltf")));
    let prefab = root.join(import(root, &request(&model)).unwrap().prefab);
    let before = contents(root);
    let assert_fails = |request: &Request, cause: &str| {
        let error = import(root, request).unwrap_err().to_string();
        assert!(error.contains(cause) && contents(root) == before, "{error}");
    };

    let mut newer = Figure::default().nameless().gltf();
    newer.paint(&[json!({"uri": "skin.png"})]);
    newer.write(&model);
    assert_fails(&request(&model), "data/prefabs/hero.rgs is another character");
    let request = |model: &Path| Request { name: Some("hero".to_owned()), ..request(model) };
    let still = Figure::default().gltf().write(&theirs.path().join("run.glb"));
    assert_fails(&Request { extras: vec![still], ..request(&model) }, "run.glb cannot be used: it holds no clip");
    let mut locked = fs::metadata(&prefab).unwrap().permissions();
    locked.set_readonly(true);
    fs::set_permissions(&prefab, locked).unwrap();
    assert_fails(&request(&model), "it is read-only");
}

#[test]
fn a_model_with_a_missing_picture_is_imported_without_it_and_that_is_said() {
    let (project, theirs, mut model) = (demo_project(), tempfile::tempdir().unwrap(), Figure::default().gltf());
    model.paint(&[json!({"uri": "skin.png"})]);
    let notes = import(project.path(), &request(&model.write(&theirs.path().join("hero.gltf")))).unwrap().notes;
    assert!(matches!(&notes[..], [note] if note.contains("drawn without") && note.contains("skin.png")), "{notes:?}");
}

#[test]
fn a_renamed_or_copied_prefab_keeps_its_body_and_a_model_that_is_overwritten_is_a_problem() {
    let (project, theirs) = (demo_project(), tempfile::tempdir().unwrap());
    let (root, child) = (project.path(), Figure::of(Build { legs: 0.4, ..Build::PLAIN }).gltf());
    let (model, prefabs) = (Figure::default().gltf().write(&theirs.path().join("hero.glb")), root.join("data/prefabs"));
    let named = |model: PathBuf| Request { name: Some("hero".to_owned()), ..request(&model) };
    import(root, &request(&model)).unwrap();
    fs::rename(prefabs.join("hero.rgs"), prefabs.join("knight.rgs")).unwrap();
    let before = contents(root);
    let refusal = import(root, &named(child.write(&model))).unwrap_err();
    assert!(matches!(refusal, ImportError::FileTaken(_)) && contents(root) == before, "{refusal}");

    fs::copy(prefabs.join("knight.rgs"), prefabs.join("hero.rgs")).unwrap();
    let own = contents(&root.join("data/characters"));
    import(root, &named(child.write(&theirs.path().join("child.glb")))).unwrap();
    assert!(own.iter().all(|(file, bytes)| fs::read(file).ok() == *bytes));
    assert_eq!(traceur(root, &["check", "data/prefabs/knight.rgs"]).0, 0);
    child.write(&root.join("data/characters/hero/hero.glb"));
    let (status, said, _) = traceur(root, &["check", "data/prefabs/knight.rgs"]);
    assert!(status == 1 && said.contains("import it again"), "{said}");
}

#[test]
fn a_model_that_is_in_its_place_already_is_imported() {
    let project = demo_project();
    let folder = project.path().join("data/characters/hero");
    fs::create_dir_all(&folder).unwrap();
    import(project.path(), &request(&Figure::default().gltf().write(&folder.join("hero.glb")))).unwrap();
    assert_eq!(traceur(project.path(), &["check", "data/prefabs/hero.rgs"]).0, 0);
}

#[test]
fn of_two_imports_to_one_name_at_once_the_second_is_refused() {
    let (project, theirs) = (demo_project(), tempfile::tempdir().unwrap());
    let (root, request) = (project.path(), request(&Figure::default().gltf().write(&theirs.path().join("hero.glb"))));
    let is_refused = |_| matches!(import(root, &request), Err(ImportError::Busy { .. }));
    import_with(root, &request, &is_refused).unwrap();
    import(root, &request).unwrap();
}

#[test]
fn a_rerun_tidies_up_after_a_command_that_was_killed() {
    let (project, theirs) = (demo_project(), tempfile::tempdir().unwrap());
    let draft = project.path().join("data/prefabs/.traceur-draft-x");
    fs::write(&draft, "half a prefab").unwrap();
    import(project.path(), &request(&Figure::default().gltf().write(&theirs.path().join("hero.glb")))).unwrap();
    assert!(!draft.exists());

    let (game, arguments) = (theirs.path().join("game"), ["new", "game", "--kit", "https://example.org/kit.git"]);
    let mut killed = std::process::Command::new(traceur_tests::program("traceur"));
    let mut killed = killed.current_dir(&theirs).args(arguments).spawn().unwrap();
    while !game.join("data").exists() && killed.try_wait().unwrap().is_none() {}
    let was_cut_short = killed.kill().and_then(|()| killed.wait()).is_ok_and(|_| game.join(".traceur-new").exists());
    assert_eq!(traceur(theirs.path(), &arguments).0, if was_cut_short { 0 } else { 2 });
    assert_eq!(traceur(&game, &["check", STARTER]).0, 0);
    assert!(contents(&game).keys().all(|path| !path.to_string_lossy().contains("/.traceur-")));
}

#[test]
fn another_rig_in_the_same_file_takes_over_the_sword() {
    let (project, theirs) = (demo_project(), tempfile::tempdir().unwrap());
    let (root, model) = (project.path(), theirs.path().join("hero.gltf"));
    let blade = |name: &str| {
        let prefab = import(root, &Request { name: Some(name.to_owned()), ..request(&model) }).unwrap().prefab;
        let graph = Project::open(root).unwrap().whole_scene(&prefab).unwrap().graph;
        assert_eq!(CharacterConfig::read(&graph, graph.root(), &mut ClipCache::default()).unwrap().faults, []);
        let socket = &graph[graph.root()].try_get_script::<traceur::Melee>().unwrap().socket;
        graph.find_by_name_from_root(socket).unwrap().1.global_transform()
    };
    Figure::default().gltf().write(&model);
    blade("hero");
    Dummy { unit: 100.0, yaw: 90.0, droop: 40.0, ..Dummy::of(MIXAMO) }.write(&model);
    assert!((blade("hero") - blade("fresh")).amax() < 0.005);
}

#[test]
fn pictures_of_one_name_are_both_kept() {
    let (project, theirs) = (demo_project(), tempfile::tempdir().unwrap());
    let pictures = [("a/кожа 1.png", [255, 0, 0]), ("b/Кожа 1.png", [0, 0, 255])];
    for (name, color) in pictures {
        fs::create_dir_all(theirs.path().join(name).with_file_name("")).unwrap();
        fs::write(theirs.path().join(name), png(color)).unwrap();
    }
    let mut model = Figure::default().gltf();
    model.paint(&pictures.map(|(name, _)| json!({"uri": name.replace(' ', "%20")})));
    import(project.path(), &request(&model.write(&theirs.path().join("Hero (1).gltf")))).unwrap();
    drop(theirs);
    let copy = project.path().join("data/characters/hero _1_/Hero (1).gltf");
    let document: serde_json::Value = serde_json::from_slice(&fs::read(&copy).unwrap()).unwrap();
    let links = Project::open(project.path()).unwrap().links_of(&copy).unwrap();
    for (index, (_, color)) in pictures.into_iter().enumerate() {
        let linked = links.iter().find(|link| link.uri == document["images"][index]["uri"]).unwrap();
        assert_eq!(fs::read(project.path().join(&linked.file)).unwrap(), png(color));
    }
}

#[test]
fn a_bake_leaves_a_scene_that_was_saved_meanwhile() {
    let project = demo_project();
    let scene = project.path().join(STARTER);
    let newer = fs::read(project.path().join("data/scenes/arena.rgs")).unwrap();
    let error = bake_file(project.path(), &scene, &|_| fs::write(&scene, &newer).is_ok()).err().unwrap();
    assert!(error.to_string().contains("changed while it was being baked") && fs::read(&scene).unwrap() == newer);
}

#[test]
fn a_bake_refuses_a_scene_whose_prefab_is_missing_however_deep() {
    let project = demo_project();
    let root = project.path();
    let holding = |file: &str, prefab: Option<&str>, mut scene: Scene| {
        match prefab {
            Some(prefab) => {
                _ = traceur::spawn(&Project::open(root).unwrap().prefab(prefab).unwrap(), &mut scene, Vec3::x(), 0.0)
            }
            None => {
                _ = fyrox::scene::pivot::PivotBuilder::new(stage::base("Part", Vec3::zeros(), Quat::identity()))
                    .build(&mut scene.graph)
            }
        }
        write_scene(root, Path::new(file), &mut scene).unwrap();
    };
    holding("data/prefabs/brick.rgs", None, Scene::new());
    holding("data/prefabs/house.rgs", Some("brick"), Scene::new());
    holding(STARTER, Some("house"), Project::open(root).unwrap().scene(Path::new(STARTER)).unwrap());
    assert_eq!(traceur(root, &["bake", STARTER]).0, 0);
    for gone in ["brick", "house"] {
        let cause = &format!("data/prefabs/{gone}.rgs, which is missing");
        fs::remove_file(root.join(format!("data/prefabs/{gone}.rgs"))).unwrap();
        let before = contents(root);
        let (status, _, error) = traceur(root, &["bake", STARTER]);
        assert!(status == 2 && error.contains(cause) && contents(root) == before, "{status}: {error}");
    }
}

#[test]
fn a_name_with_a_newline_or_an_escape_code_stays_on_its_line_in_every_command() {
    let (project, name) = (demo_project(), "two\nlines\u{1b}[2J");
    let level = Level::yard(5.0).enemy("wanderer", [30.0, 0.0, 0.0]).its("name", name).set("seconds", 0.1);
    fs::write(
        project.path().join("named.json"),
        level.push("expect", json!({"actor": name, "event": "died"})).0.to_string(),
    )
    .unwrap();
    let file = format!("{name}.glb");
    for arguments in
        [["run", "named.json"], ["check", "named.json"], ["import", &file], ["bake", &file], ["run", &file]]
    {
        let (_, output, error) = traceur(project.path(), &arguments);
        let all = output + &error;
        assert!(
            all.contains(r"two\nlines\u{1b}[2J") && !all.contains('\u{1b}') && !all.contains("two\n"),
            "{arguments:?}: {all}"
        );
    }
}
