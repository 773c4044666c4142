use fyrox::{
    core::{reflect::Reflect, visitor::Visitor},
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::Scene,
};
use std::{collections::BTreeMap, fs};
use traceur::{
    Director, Goal, Ladder, Mover, NavLink, NavmeshBake, NoLinks, NoVault,
    internal::math::{Vec3, is_finite},
};
use traceur_authoring::project::Project;
use traceur_tests::{
    Level, Run, project_root,
    settings::{each_script_setting, each_setting},
    traceur,
};

fn values(scene: &mut Scene) -> BTreeMap<String, String> {
    let mut values = BTreeMap::new();
    each_script_setting(scene, &mut |path, _, value| {
        values.extend(shown(value).map(|shown| (path.to_owned(), shown)));
    });
    values
}

fn shown(value: &dyn Reflect) -> Option<String> {
    let mut shown = None;
    value.as_any(&mut |any| {
        shown = (any.downcast_ref::<f32>().map(f32::to_string).or(any.downcast_ref::<u32>().map(u32::to_string)))
            .or(any.downcast_ref::<bool>().map(bool::to_string))
            .or(any.downcast_ref::<String>().cloned());
    });
    shown
}

fn scene_with_every_script(project: &Project) -> Scene {
    let mut scene = Scene::new();
    project.prefab("player").unwrap().instantiate(&mut scene);
    let wall = project.prefab("wall").unwrap().instantiate(&mut scene);
    scene.graph[wall].add_script(NoVault::default());
    scene.graph[wall].add_script(Director::default());
    scene.graph[wall].add_script(NavmeshBake::default());
    scene.graph[wall].add_script(NavLink::default());
    scene.graph[wall].add_script(Goal::default());
    scene.graph[wall].add_script(Mover::default());
    scene.graph[wall].add_script(NoLinks::default());
    scene.graph[wall].add_script(Ladder::default());
    project.prefab("wrath").unwrap().instantiate(&mut scene);
    scene
}

#[test]
fn a_scene_is_saved_and_reloaded_with_no_setting_lost() {
    let project = Project::open(&project_root()).unwrap();
    let mut scene = scene_with_every_script(&project);
    let defaults = values(&mut scene);
    each_script_setting(&mut scene, &mut |_, _, value| {
        value.as_any_mut(&mut |any| {
            any.downcast_mut::<f32>().into_iter().for_each(|number| *number += 0.125);
            any.downcast_mut::<u32>().into_iter().for_each(|number| *number += 1);
            any.downcast_mut::<bool>().into_iter().for_each(|switch| *switch ^= true);
            any.downcast_mut::<String>().into_iter().for_each(|text| text.push_str(" \"é\""));
        });
        value.as_inheritable_variable_mut(&mut |variable| {
            variable.into_iter().for_each(|variable| variable.mark_modified())
        });
    });
    let changed = values(&mut scene);
    assert!(changed.len() > 70 && changed.iter().all(|(path, value)| defaults[path] != *value));
    let folder = tempfile::tempdir().unwrap();
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_file(folder.path().join("saved.rgs")).unwrap();
    assert_eq!(values(&mut project.scene(&folder.path().join("saved.rgs")).unwrap()), changed);
}

#[test]
fn every_setting_has_a_tooltip() {
    let project = Project::open(&project_root()).unwrap();
    let mut count = 0;
    each_script_setting(&mut scene_with_every_script(&project), &mut |path, metadata, _| {
        let tooltip = metadata.doc;
        assert!(tooltip.trim().ends_with('.'), "{path} has the tooltip {tooltip:?}");
        count += 1;
    });
    assert!(count > 70);
}

/// Each folder was saved by one format version, and is never changed. `settings.json` lists what
/// its scene holds, in which every setting differs from its default.
#[test]
fn what_earlier_versions_saved_still_loads_whole() {
    let project = Project::open(&project_root()).unwrap();
    let folders: Vec<_> =
        fs::read_dir(project_root().join("tests/fixtures")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let found = values(&mut project.whole_scene(&folder.join("settings.rgs")).unwrap());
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
fn the_reference_of_settings_is_true_to_the_code() {
    let project = Project::open(&project_root()).unwrap();
    let mut constructors = project.engine.serialization_context.script_constructors.map();
    let mut scripts: Vec<_> =
        constructors.values_mut().map(|script| (script.name.clone(), (script.constructor)())).collect();
    scripts.sort_by(|a, b| a.0.cmp(&b.0));
    let mut page = "# Settings\n\nEvery script's settings, with their defaults. The prefabs change some. A number outside its range is\nreported, and the default is used. A list shows its first entry.\n".to_owned();
    let sentence = |doc: &str| doc.split_whitespace().collect::<Vec<_>>().join(" ");
    for (name, mut script) in scripts {
        page += &format!(
            "\n## {name}\n\n{}\n\n| Setting | Default | Range | Meaning |\n|---|---|---|---|\n",
            sentence(Reflect::doc(&*script))
        );
        let mut names = BTreeMap::new();
        each_setting(&mut script, "", &mut |path, metadata, value| {
            let group = names.get(path.rsplit_once('.').unwrap().0.trim_end_matches("[0]")).cloned();
            if let Some(name) =
                group
                    .map(|group| format!("{group} > {}", metadata.display_name))
                    .or((path.matches('.').count() == 1).then(|| metadata.display_name.to_owned()))
            {
                let range = metadata
                    .min_value
                    .zip(metadata.max_value)
                    .map_or(String::new(), |(low, high)| format!("{low} to {high}"));
                page += &format!(
                    "| {name} | {} | {range} | {} |\n",
                    shown(value).unwrap_or_default(),
                    sentence(metadata.doc)
                );
                names.insert(path.to_owned(), name);
            }
        });
    }
    let file = project_root().join("docs/settings.md");
    if std::env::var_os("TRACEUR_WRITE_REFERENCE").is_some() {
        fs::write(&file, &page).unwrap();
    }
    assert!(fs::read_to_string(file).unwrap() == page, "run this test with TRACEUR_WRITE_REFERENCE=1");
}

#[test]
fn no_extreme_value_of_any_setting_panics_hangs_or_loses_a_body() {
    let level = Level::yard(4.0)
        .wall(1.0, [1.0, 0.3])
        .enemy("wrath", [1.0, 0.0, -1.0])
        .player("view", "first")
        .set("hz", 10)
        .set("seconds", 2.5);
    let level = level.at(0.0, "press", "fire").at(0.0, "look", serde_json::json!([9, 9])).at(0.2, "press", "jump");
    let (real, whole) = ([0.0, -1.0, 1e30, f32::NAN, f32::INFINITY], [0, u32::MAX]);
    let (mut changes, mut runner) = (0, proptest::test_runner::TestRunner::new(traceur_tests::seeded(80)));
    let draws = std::cell::RefCell::new(&mut changes);
    let played = runner.run(&proptest::collection::vec(0..40usize, 500), |draw| {
        let mut draw = draw.into_iter();
        let mut simulation = level.start_with(|scene| {
            let wall = scene.graph.find_handle_by_name_from_root("wall1");
            scene.graph[wall].add_script(Mover::default());
            each_script_setting(scene, &mut |_, metadata, value| {
                // Beside the values that are out of range, each end of the range is tried.
                let pick = draw.next().unwrap_or(usize::MAX);
                let ends = [metadata.min_value, metadata.max_value].into_iter().flatten().map(|end| end as f32);
                let Some(extreme) = real.into_iter().chain(ends).nth(pick) else { return };
                **draws.borrow_mut() += 1;
                value.as_any_mut(&mut |any| {
                    any.downcast_mut::<f32>().into_iter().for_each(|number| *number = extreme);
                    any.downcast_mut::<Vec3>().into_iter().for_each(|vector| vector.fill(extreme));
                    any.downcast_mut::<u32>().into_iter().for_each(|number| *number = whole[pick % 2]);
                });
            });
        });
        let run = Run::of(&mut simulation, |_| {});
        let mut nodes = simulation.graph().linear_iter();
        proptest::prop_assert!(run.states.iter().all(|state| is_finite(state.position + state.velocity)));
        proptest::prop_assert_eq!(nodes.find(|node| !is_finite(node.global_position())).map(|node| node.name()), None);
        Ok(())
    });
    assert!(played.is_ok() && changes > 1000, "{:.300}", format!("{played:?}"));
}
