use fyrox::{
    core::{color::Color, reflect::Reflect, visitor::Visitor},
    scene::navmesh::NavigationalMesh,
};
use std::{collections::BTreeMap, fs};
use traceur::math::Vec3;
use traceur_authoring::project::Project;
use traceur_tests::{
    project_root,
    settings::{change_every_setting, each_script_setting, each_setting, scene_with_every_script, shown, values},
};

#[test]
fn a_scene_is_saved_and_reloaded_with_no_setting_lost() {
    let project = Project::open(&project_root()).unwrap();
    let mut scene = scene_with_every_script(&project);
    let defaults = values(&mut scene);
    change_every_setting(&mut scene);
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

/// A choice, a vector, a colour, a seed or a list of numbers.
fn shown_whole(value: &dyn Reflect) -> Option<String> {
    let mut shown = None;
    value.as_any(&mut |any| {
        let vector = any.downcast_ref::<Vec3>().map(|own| format!("{:?}", own.as_slice()));
        let colour = any.downcast_ref::<Color>().map(|own| format!("{:?}", [own.r, own.g, own.b, own.a]));
        let numbers = any.downcast_ref::<Vec<u32>>().map(|own| format!("{own:?}"));
        shown = vector.or(colour).or(numbers).or(any.downcast_ref::<u64>().map(u64::to_string));
    });
    value.as_reflect(&mut |value| {
        let name = format!("{value:?}");
        let is_choice = value.type_name().contains("traceur") && name.chars().all(char::is_alphanumeric);
        shown = shown.take().or(is_choice.then_some(name));
    });
    shown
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
                    shown(value).or_else(|| shown_whole(value)).unwrap_or_default(),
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
fn a_copy_for_another_thread_is_the_same_and_shares_no_lock_with_the_open_scene() {
    let project = Project::open(&project_root()).unwrap();
    let scene = project.scene(&project_root().join("data/scenes/arena.rgs")).unwrap();
    let copy = traceur_authoring::baking::unshared_copy(&scene, scene.graph.get_root(), Default::default());
    let [open, copied] = [&scene, &copy]
        .map(|scene| scene.graph.linear_iter().find_map(|node| node.cast::<NavigationalMesh>()).unwrap());
    let drawn = open.navmesh_ref();
    assert!(copied.navmesh().try_write().is_some() && open.navmesh().try_write().is_none());
    assert!(!drawn.triangles().is_empty() && *drawn == *copied.navmesh_ref());
    assert_eq!((copied.name(), copied.handle(), copied.script_count()), (open.name(), open.handle(), 1));
}
