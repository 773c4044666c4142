use fyrox::{
    core::{reflect::prelude::*, visitor::Visitor},
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::Scene,
};
use std::collections::BTreeMap;
use traceur::{Director, Goal, Mover, NavLink, NavmeshBake, NoLinks, NoVault};
use traceur_authoring::project::Project;
use traceur_tests::project_root;

/// Calls `visit` with the path, tooltip and value of every setting at or below `group`.
fn each_setting(group: &mut dyn Reflect, path: &str, visit: &mut dyn FnMut(&str, &str, &mut dyn Reflect)) {
    group.fields_mut(&mut |fields| {
        for field in fields {
            let (path, tooltip) = (format!("{path}.{}", field.metadata.name), field.metadata.doc);
            let value = field.value.field_value_as_reflect_mut();
            visit(&path, tooltip, value);
            let mut is_list = false;
            value.as_array_mut(&mut |list| {
                let Some(list) = list else { return };
                is_list = true;
                (0..list.reflect_len()).for_each(|index| {
                    each_setting(list.reflect_index_mut(index).unwrap(), &format!("{path}[{index}]"), visit)
                });
            });
            if !is_list && value.type_name().contains("traceur") {
                each_setting(value, &path, visit);
            }
        }
    });
}

fn each_script_setting(scene: &mut Scene, visit: &mut dyn FnMut(&str, &str, &mut dyn Reflect)) {
    for node in scene.graph.linear_iter_mut() {
        let name = node.name_owned();
        for (index, script) in node.scripts_mut().enumerate() {
            each_setting(script, &format!("{name}/{index}"), visit);
        }
    }
}

fn values(scene: &mut Scene) -> BTreeMap<String, String> {
    let mut values = BTreeMap::new();
    each_script_setting(scene, &mut |path, _, value| {
        value.as_any(&mut |any| {
            let shown =
                (any.downcast_ref::<f32>().map(f32::to_string).or(any.downcast_ref::<u32>().map(u32::to_string)))
                    .or(any.downcast_ref::<bool>().map(bool::to_string))
                    .or(any.downcast_ref::<String>().cloned());
            values.extend(shown.map(|shown| (path.to_owned(), shown)));
        });
    });
    values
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
    each_script_setting(&mut scene_with_every_script(&project), &mut |path, tooltip, _| {
        assert!(tooltip.trim().ends_with('.'), "{path} has the tooltip {tooltip:?}");
        count += 1;
    });
    assert!(count > 70);
}
