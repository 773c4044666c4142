//! Walks the settings of scripts, as the Inspector does.

use fyrox::{
    core::reflect::prelude::*,
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::{Scene, base::BaseBuilder, pivot::PivotBuilder},
};
use std::collections::BTreeMap;
use traceur::NoVault;
use traceur_authoring::project::Project;

/// Is given a setting's path, what the Inspector knows of it, and its value.
pub type Visit<'a> = &'a mut dyn FnMut(&str, &FieldMetadata, &mut dyn Reflect);

/// Visits every setting at or below `group`.
pub fn each_setting(group: &mut dyn Reflect, path: &str, visit: Visit) {
    group.fields_mut(&mut |fields| {
        for field in fields {
            let (path, metadata) = (format!("{path}.{}", field.metadata.name), field.metadata);
            let value = field.value.field_value_as_reflect_mut();
            visit(&path, metadata, value);
            let mut is_list = false;
            value.as_array_mut(&mut |list| {
                let Some(list) = list else { return };
                is_list = true;
                (0..list.reflect_len()).for_each(|index| {
                    let item = list.reflect_index_mut(index).unwrap();
                    if item.type_name().contains("traceur") {
                        each_setting(item, &format!("{path}[{index}]"), visit);
                    }
                });
            });
            if !is_list && value.type_name().contains("traceur") {
                each_setting(value, &path, visit);
            }
        }
    });
}

pub fn each_script_setting(scene: &mut Scene, visit: Visit) {
    for node in scene.graph.linear_iter_mut() {
        let name = node.name_owned();
        for (index, script) in node.scripts_mut().enumerate() {
            each_setting(script, &format!("{name}/{index}"), visit);
        }
    }
}

pub fn values(scene: &mut Scene) -> BTreeMap<String, String> {
    let mut values = BTreeMap::new();
    each_script_setting(scene, &mut |path, _, value| {
        values.extend(shown(value).map(|shown| (path.to_owned(), shown)));
    });
    values
}

pub fn shown(value: &dyn Reflect) -> Option<String> {
    let mut shown = None;
    value.as_any(&mut |any| {
        shown = (any.downcast_ref::<f32>().map(f32::to_string).or(any.downcast_ref::<u32>().map(u32::to_string)))
            .or(any.downcast_ref::<bool>().map(bool::to_string))
            .or(any.downcast_ref::<String>().cloned());
    });
    shown
}

/// The player, a Wrath, and a node for each script that those lack.
pub fn scene_with_every_script(project: &Project) -> Scene {
    let mut scene = Scene::new();
    ["player", "wrath"].into_iter().for_each(|prefab| _ = project.prefab(prefab).unwrap().instantiate(&mut scene));
    let present = Vec::from_iter(scene.graph.linear_iter().flat_map(|node| node.scripts()).map(|script| script.id()));
    let mut constructors = project.engine.serialization_context.script_constructors.map();
    for (_, script) in constructors.iter_mut().filter(|(id, _)| !present.contains(id)) {
        let node = PivotBuilder::new(BaseBuilder::new().with_name(&script.name).with_script(NoVault::default()))
            .build(&mut scene.graph);
        scene.graph[node].replace_script(0, Some((script.constructor)()));
    }
    scene
}

pub fn change_every_setting(scene: &mut Scene) {
    each_script_setting(scene, &mut |_, _, value| {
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
}
