//! Gives scripts the settings and the wires that a scenario has for them.

use super::format::{Settings, WireTo};
use crate::{project::Project, wiring};
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle, reflect::prelude::*},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node},
};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use traceur::{
    Ability, Attack, Phase, VaultMove, Wire,
    clips::AnimationLayer,
    math::Vec3,
    settings::{ChoiceType, number, set_number},
};

/// Each error goes on from the name of the field that it is in.
type Applied = Result<(), String>;

pub(super) struct Configurer<'a> {
    project: &'a Project,
    /// Each name's node, and how far below the root that is. There is no node if several are equally near the root.
    nodes: HashMap<String, (Option<Handle<Node>>, usize)>,
    /// Those that a signal can do anything to.
    receivers: HashSet<Handle<Node>>,
}

/// Names are the same with or without spaces, underscores and capitals.
fn is_same_name(one: &str, other: &str) -> bool {
    let letters = |name: &str| name.replace([' ', '_'], "").to_lowercase();
    letters(one) == letters(other)
}

fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names = Vec::from_iter(names);
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}

impl<'a> Configurer<'a> {
    /// Settings and wires can name the nodes that the level has now.
    pub fn new(project: &'a Project, level: &Graph) -> Self {
        let mut nodes = HashMap::<_, (_, usize)>::new();
        for (handle, node) in level.pair_iter() {
            let depth = std::iter::successors(Some(node), |own| level.try_get_node(own.parent()).ok()).count();
            let known = nodes.entry(node.name_owned()).or_insert((None, usize::MAX));
            if depth <= known.1 {
                *known = ((depth < known.1).then_some(handle), depth);
            }
        }
        let receivers =
            level.pair_iter().filter(|(_, node)| wiring::heeds_signals(node)).map(|(handle, _)| handle).collect();
        Self { project, nodes, receivers }
    }

    /// For the scripts of a node and of all below it. It need not have them.
    pub fn apply_where_found(&self, graph: &mut Graph, top: Handle<Node>, settings: &Settings) -> Applied {
        for (name, fields) in settings {
            let mut constructors = self.project.engine.serialization_context.script_constructors.map();
            let own = constructors.values_mut().find(|own| is_same_name(&own.name, name));
            let mut sample = (own.ok_or_else(|| format!(".settings: there is no script {name:?}"))?.constructor)();
            drop(constructors);
            let fail = |cause| format!(".settings.{name}{cause}");
            self.set(&mut sample, fields).map_err(fail)?;
            for node in Vec::from_iter(graph.traverse_handle_iter(top)) {
                let mut scripts = graph[node].scripts_mut().filter(|script| script.id() == sample.id());
                scripts.try_for_each(|script| self.set(script, fields)).map_err(fail)?;
            }
        }
        Ok(())
    }

    /// The same for one that must have them.
    pub fn apply(&self, graph: &mut Graph, top: Handle<Node>, settings: &Settings, wires: &[WireTo]) -> Applied {
        let constructors = self.project.engine.serialization_context.script_constructors.map();
        let scripts = graph.traverse_iter(top).flat_map(|(_, node)| node.scripts());
        let mut present = Vec::from_iter(scripts.filter_map(|script| Some(&*constructors.get(&script.id())?.name)));
        present.sort_unstable();
        present.dedup();
        if let Some(name) = settings.keys().find(|name| !present.iter().any(|own| is_same_name(own, name))) {
            let hint = "A move that it lacks is added by listing it in moves";
            return Err(format!(".settings: it has no script {name:?}; it has {}. {hint}", listed(present)));
        }
        drop(constructors);
        self.apply_where_found(graph, top, settings)?;
        let mut wires = wires.iter().enumerate();
        wires.try_for_each(|(index, wire)| {
            self.connect(graph, top, wire).map_err(|cause| format!(".wires[{index}]{cause}"))
        })
    }

    fn connect(&self, graph: &mut Graph, top: Handle<Node>, wire: &WireTo) -> Applied {
        let target = self.node(&wire.to).map_err(|cause| format!(".to{cause}"))?;
        if !self.receivers.contains(&target) {
            return Err(format!(".to: {:?} takes no signals", wire.to));
        }
        let outputs = graph
            .traverse_iter(top)
            .flat_map(|(handle, node)| wiring::outputs(node).into_iter().map(move |own| (handle, own)));
        let outputs = Vec::from_iter(outputs);
        let Some((node, output)) = outputs.iter().find(|(_, own)| is_same_name(&own.name, &wire.on)) else {
            return Err(format!(
                ".on: it has no {:?}; it has {}",
                wire.on,
                listed(outputs.iter().map(|(_, own)| &*own.name))
            ));
        };
        wiring::rewire(&mut graph[*node], output.socket, |wires| wires.push(Wire::new(target, wire.signal)));
        Ok(())
    }

    fn node(&self, name: &str) -> Result<Handle<Node>, String> {
        let (node, _) = self.nodes.get(name).ok_or_else(|| format!(": nothing is named {name:?}"))?;
        node.ok_or_else(|| format!(": several nodes are named {name:?}"))
    }

    fn set(&self, setting: &mut dyn Reflect, value: &Value) -> Applied {
        if number(setting).is_some() {
            return set_to_number(setting, value);
        }
        if let Some(choice) = ChoiceType::of_value(setting) {
            let name = choice.names.iter().find(|name| value.as_str().is_some_and(|own| is_same_name(own, name)));
            let chosen = name.and_then(|name| (choice.named)(name));
            return replace(
                setting,
                chosen.ok_or_else(|| format!(": {value} is none of {}", choice.names.join(", ")))?,
            );
        }
        let plain = [read::<bool>, read::<String>, read::<Vec3>, read::<Vector2<f32>>];
        if let Some(read) = plain.iter().find_map(|read| read(setting, value)) {
            return replace(setting, read?);
        }
        match value {
            Value::Null if is::<Handle<Node>>(setting) => replace(setting, Box::new(Handle::<Node>::NONE)),
            Value::Null if is::<Option<ModelResource>>(setting) => replace(setting, Box::new(None::<ModelResource>)),
            Value::String(name) if is::<Handle<Node>>(setting) => replace(setting, Box::new(self.node(name)?)),
            Value::String(name) if is::<Option<ModelResource>>(setting) => {
                replace(setting, Box::new(Some(self.project.prefab(name).map_err(|error| format!(": {error}"))?)))
            }
            Value::Array(_) if is::<Color>(setting) => {
                let [red, green, blue, alpha] = parse(value)?;
                replace(setting, Box::new(Color::from_rgba(red, green, blue, alpha)))
            }
            Value::Array(items) => self.set_list(setting, items),
            Value::Object(fields) => fields.iter().try_for_each(|(name, value)| self.set_field(setting, name, value)),
            _ => Err(format!(": it cannot be {value}")),
        }
    }

    fn set_field(&self, group: &mut dyn Reflect, name: &str, value: &Value) -> Applied {
        let mut result = Ok(());
        group.fields_mut(&mut |fields| {
            let Some(field) = fields.iter_mut().find(|field| is_same_name(field.metadata.name, name)) else {
                let known = listed(fields.iter().map(|field| field.metadata.name));
                return result = Err(format!(": it has no setting {name:?}; it has {known}"));
            };
            let (low, high) =
                (field.metadata.min_value.unwrap_or(f64::MIN), field.metadata.max_value.unwrap_or(f64::MAX));
            let setting = field.value.field_value_as_reflect_mut();
            setting.as_inheritable_variable_mut(&mut |own| own.into_iter().for_each(|own| own.mark_modified()));
            result = match value.as_f64() {
                // The bounds are written as decimals, and the setting holds the nearest `f32`.
                Some(own) if !(low as f32..=high as f32).contains(&(own as f32)) => {
                    Err(format!(": {own} is not between {low} and {high}"))
                }
                _ => self.set(setting, value),
            }
            .map_err(|cause| format!(".{name}{cause}"));
        });
        result
    }

    /// The list gets as many items as are given. Each keeps what is not said of it, and a new one starts as a copy of the last.
    fn set_list(&self, setting: &mut dyn Reflect, items: &[Value]) -> Applied {
        let mut result = Err(": it is no list".to_owned());
        setting.as_list_mut(&mut |list| {
            let Some(list) = list else { return };
            while list.reflect_len() > items.len() {
                list.reflect_pop();
            }
            result = items.iter().enumerate().try_for_each(|(index, value)| {
                if index == list.reflect_len() {
                    let copy = index.checked_sub(1).and_then(|last| list.reflect_index(last)?.try_clone_box());
                    copy.into_iter().chain(blank_items()).any(|item| list.reflect_push(item).is_ok());
                }
                let item = list.reflect_index_mut(index).ok_or(": a scenario cannot add to this list")?;
                self.set(item, value).map_err(|cause| format!("[{index}]{cause}"))
            });
        });
        result
    }
}

fn blank_items() -> [Box<dyn Reflect>; 12] {
    fn blank<T: Reflect + Default>() -> Box<dyn Reflect> {
        Box::new(T::default())
    }
    [
        blank::<u32>(),
        blank::<f32>(),
        blank::<String>(),
        blank::<Vec3>(),
        blank::<Handle<Node>>(),
        blank::<Wire>(),
        blank::<Attack>(),
        blank::<Ability>(),
        blank::<Phase>(),
        blank::<Option<ModelResource>>(),
        blank::<VaultMove>(),
        blank::<AnimationLayer>(),
    ]
}

fn is<T: Reflect>(setting: &dyn Reflect) -> bool {
    let mut is = false;
    setting.as_any(&mut |any| is = any.is::<T>());
    is
}

fn parse<T: DeserializeOwned>(value: &Value) -> Result<T, String> {
    T::deserialize(value).map_err(|error| format!(": {error}"))
}

/// None if the setting is of another type.
fn read<T: Reflect + DeserializeOwned>(
    setting: &dyn Reflect,
    value: &Value,
) -> Option<Result<Box<dyn Reflect>, String>> {
    is::<T>(setting).then(|| Ok(Box::new(parse::<T>(value)?) as _))
}

fn replace(setting: &mut dyn Reflect, value: Box<dyn Reflect>) -> Applied {
    setting.set(value).map(drop).map_err(|_| ": it cannot be set".to_owned())
}

fn set_to_number(setting: &mut dyn Reflect, value: &Value) -> Applied {
    let wanted = value.as_f64().ok_or_else(|| format!(": {value} is not a number"))?;
    set_number(setting, wanted);
    match number(setting) {
        Some(held) if held.is_finite() && held as f32 == wanted as f32 => Ok(()),
        _ if wanted.fract() != 0.0 => Err(format!(": {value} is not a whole number")),
        _ => Err(format!(": {value} is out of range")),
    }
}
