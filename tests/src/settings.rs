//! Walks the settings of scripts, as the Inspector does.

use fyrox::{core::reflect::prelude::*, graph::SceneGraph, scene::Scene};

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
