//! Commands that add nodes, or swap a part of a node with that of a changed copy.

use crate::open_scene::OpenScene;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, variable::VariableFlags},
    graph::SceneGraph,
    scene::{
        animation::AnimationPlayer,
        base::{Base, ScriptRecord},
        node::Node,
    },
};
use fyroxed_base::{
    command::{Command, CommandContext, CommandTrait},
    scene::commands::{GameSceneContext, graph::AddModelCommand},
};

/// Lifts new nodes out of the scene, for a command to put back.
pub fn addition(open: &mut OpenScene, node: Handle<Node>) -> Command {
    Command::new(AddModelCommand::new(open.scene.graph.take_reserve_sub_graph(node)))
}

pub fn edit(open: &OpenScene, node: Handle<Node>, part: fn(&mut Node, &mut Node), change: impl FnOnce(&mut Node)) {
    open.sender.send_command(swap(open, node, part, change));
}

pub fn swap(
    open: &OpenScene,
    node: Handle<Node>,
    swap: fn(&mut Node, &mut Node),
    change: impl FnOnce(&mut Node),
) -> Command {
    let mut other = open.graph()[node].clone_box();
    change(&mut other);
    Command::new(Swap { node, other, swap })
}

/// Swaps one part of a node with that of a changed copy. Doing it again undoes it.
#[derive(Debug)]
pub struct Swap {
    pub node: Handle<Node>,
    pub other: Node,
    pub swap: fn(&mut Node, &mut Node),
}

impl CommandTrait for Swap {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        format!("Change {}", self.other.name())
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        if let Ok(node) = context.get_mut::<GameSceneContext>().scene.graph.try_get_node_mut(self.node) {
            (self.swap)(node, &mut self.other);
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

pub fn swap_body_type(node: &mut Node, other: &mut Node) {
    let previous = node.as_rigid_body_mut().set_body_type(other.as_rigid_body().body_type());
    other.as_rigid_body_mut().set_body_type(previous);
}

pub fn swap_animations(node: &mut Node, other: &mut Node) {
    if let Some((node, other)) = node.cast_mut::<AnimationPlayer>().zip(other.cast_mut::<AnimationPlayer>()) {
        std::mem::swap(node.animations_mut(), other.animations_mut());
    }
}

pub fn swap_shape(node: &mut Node, other: &mut Node) {
    std::mem::swap(node.as_collider_mut().shape_mut(), other.as_collider_mut().shape_mut());
}

/// A removed script lingers until a game runs, so the list itself is swapped.
pub fn swap_scripts(node: &mut Node, other: &mut Node) {
    let mut carried = Vec::new();
    let mut exchange = |base: &mut Base| {
        base.field_mut("scripts", &mut |field| {
            let Some(field) = field else { return };
            field.downcast_mut::<Vec<ScriptRecord>>(&mut |scripts| {
                scripts.into_iter().for_each(|scripts| std::mem::swap(scripts, &mut carried))
            });
        });
    };
    exchange(node);
    exchange(other);
    exchange(node);
}

/// Fitting moves and resizes the collider, which undoing must put back too.
pub fn swap_fit(node: &mut Node, other: &mut Node) {
    swap_scripts(node, other);
    swap_refit(node, other);
}

/// The shape goes with its mark of whether it is the prefab's.
pub fn swap_refit(node: &mut Node, other: &mut Node) {
    let flags_of = |node: &Node| {
        let mut flags = VariableFlags::MODIFIED;
        node.as_collider().field("shape", &mut |shape| {
            shape.inspect(|shape| {
                shape.as_inheritable_variable(&mut |own| flags = own.map_or(flags, |own| own.flags()))
            });
        });
        flags | VariableFlags::NEED_SYNC
    };
    let flags = [flags_of(other), flags_of(node)];
    swap_shape(node, other);
    swap_transform(node, other);
    for (node, flags) in [node, other].into_iter().zip(flags) {
        node.as_collider_mut().field_mut("shape", &mut |shape| {
            shape.into_iter().for_each(|shape| {
                shape.as_inheritable_variable_mut(&mut |own| own.into_iter().for_each(|own| own.set_flags(flags)))
            });
        });
    }
}

pub fn swap_transform(node: &mut Node, other: &mut Node) {
    std::mem::swap(node.local_transform_mut(), other.local_transform_mut());
}
