//! The panel's changes to a scene. Each is one step on the editor's undo stack.

use crate::open_scene::OpenScene;
use fyrox::{
    core::{Uuid, pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    scene::{
        animation::AnimationPlayer,
        base::{Base, BaseBuilder, ScriptRecord},
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use fyroxed_base::{
    command::{Command, CommandContext, CommandGroup, CommandTrait},
    scene::{
        Selection,
        commands::{
            ChangeSelectionCommand, GameSceneContext,
            graph::{AddModelCommand, AddNodeCommand, DeleteSubGraphCommand},
        },
    },
    world::selection::GraphSelection,
};
use std::f32::consts::FRAC_PI_2;
use traceur::{
    Animator, Character, ColliderFit, Motor, NavmeshBake, OrbitCamera, Player, Vaulter, WeaponSway,
    internal::{Blueprint, Span, find_navmesh},
    math::{Vec3, yaw_of},
};
use traceur_authoring::{baking::swap_bake, problems::Fix, stage, tracks};

/// Adds a prefab on the surface under the view's centre, and selects it.
pub fn place_prefab(open: &mut OpenScene, name: &str) -> Result<(), String> {
    let (position, yaw) = open.spot_in_view();
    // Square to the world's axes, so that things placed from different views line up.
    place_at(open, name, position, (yaw / FRAC_PI_2).round() * FRAC_PI_2, None)
}

/// Puts a prefab in the place of the scene's player, or in view if it has none.
pub fn replace_player(open: &mut OpenScene, name: &str) -> Result<(), String> {
    let (graph, root) = (open.graph(), open.root());
    let Some((player, node)) = graph.traverse_iter(root).skip(1).find(|(_, node)| node.has_script::<Player>()) else {
        return place_prefab(open, name);
    };
    let (position, yaw) = (node.global_position(), yaw_of(node.look_vector()));
    place_at(open, name, position, yaw, Some(player))
}

fn place_at(
    open: &mut OpenScene,
    name: &str,
    position: Vec3,
    yaw: f32,
    replaced: Option<Handle<Node>>,
) -> Result<(), String> {
    let node = traceur::spawn(&open.prefab(name)?, open.scene, position, yaw);
    let root = open.root();
    let graph = &mut open.scene.graph;
    graph.link_nodes_keep_global_transform(node, root);
    let stem = graph[node].name_owned();
    let mut names = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}_{number}") });
    let unused = names.find(|name| graph.pair_iter().all(|(other, found)| other == node || found.name() != name));
    graph[node].set_name(unused.unwrap_or_default());
    let select = Command::new(ChangeSelectionCommand::new(Selection::new(GraphSelection::single_or_empty(node))));
    let add = addition(open, node);
    let removal = replaced.map(|node| Command::new(DeleteSubGraphCommand::new(node)));
    open.sender.do_command(
        CommandGroup::from([add, select].into_iter().chain(removal).collect::<Vec<_>>())
            .with_custom_name(format!("Place {stem}")),
    );
    Ok(())
}

/// Gives the meshes at and below each node a static collider of their own triangles.
pub fn add_static_colliders(open: &mut OpenScene, nodes: &[Handle<Node>]) -> Result<(), String> {
    let mut commands = Vec::new();
    for &node in nodes {
        let graph = &mut open.scene.graph;
        let Ok(name) = graph.try_get_node(node).map(|node| node.name_owned()) else { continue };
        let is_scenery = |part: Handle<Node>| graph.find_up(part, &mut Blueprint::describes).is_none();
        let meshes = graph.traverse_iter(node).filter(|(part, node)| node.is_mesh() && is_scenery(*part));
        let meshes: Vec<_> = meshes.map(|(mesh, _)| GeometrySource(mesh)).collect();
        if meshes.is_empty() {
            continue;
        }
        let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Collider"))
            .with_shape(ColliderShape::trimesh(meshes))
            .build(graph);
        // The body is named as its mesh is, since refusals go by the body's name.
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_name(name).with_child(collider))
            .with_body_type(RigidBodyType::Static)
            .build(graph);
        graph.link_nodes(body, node);
        graph.update_hierarchical_data_for_descendants(body);
        commands.push(addition(open, body.to_base()));
    }
    if commands.is_empty() {
        return Err("Select a mesh first".to_owned());
    }
    open.sender.do_command(CommandGroup::from(commands).with_custom_name("Add Static Collider"));
    Ok(())
}

/// Stores a bake in the scene's baked navmesh, or in a new node.
pub fn store_bake(open: &mut OpenScene, baked: Node) {
    let command = match find_navmesh(open.graph()).filter(|navmesh| navmesh.has_script::<NavmeshBake>()) {
        Some(navmesh) => Command::new(Swap { node: navmesh.handle(), other: baked, swap: swap_bake }),
        None => Command::new(AddNodeCommand::new(baked, open.root(), false)),
    };
    open.sender.do_command(CommandGroup::from(vec![command]).with_custom_name("Bake Navmesh"));
}

/// Replaces the spans of a clip, and perhaps the box of the moves that use it.
pub fn set_spans(
    open: &OpenScene,
    [character, player]: [Handle<Node>; 2],
    clip: &str,
    spans: &[Span],
    size: Option<[f32; 3]>,
) {
    let signals = swap(open, player, swap_animations, |copy| {
        if let Some((_, animation)) =
            copy.cast_mut::<AnimationPlayer>().and_then(|player| player.animations_mut().find_by_name_mut(clip))
        {
            tracks::set_spans(animation, spans, &|_| Uuid::new_v4());
        }
    });
    let boxes = size.map(|size| {
        swap(open, character, swap_scripts, |copy| {
            for row in copy
                .try_get_scripts_mut::<Vaulter>()
                .flat_map(|vaulter| vaulter.moves.iter_mut())
                .filter(|row| *row.clip == clip)
            {
                [*row.box_distance, *row.box_height, *row.box_depth] = size;
            }
        })
    });
    open.sender.do_command(
        CommandGroup::from([signals].into_iter().chain(boxes).collect::<Vec<_>>())
            .with_custom_name(format!("Set Spans of {clip}")),
    );
}

pub fn apply_fix(open: &mut OpenScene, node: Handle<Node>, fix: Fix) -> Result<(), String> {
    if fix != Fix::AddPlayer && !open.graph().is_valid_handle(node) {
        return Err("That node is gone".to_owned());
    }
    match fix {
        Fix::AddPlayer => return place_prefab(open, "player"),
        Fix::AddStaticCollider => return add_static_colliders(open, &[node]),
        Fix::AddCapsule => {
            let graph = &mut open.scene.graph;
            let motor = graph[node].try_get_script::<Motor>().cloned().unwrap_or_default();
            let capsule = stage::capsule(graph, &motor);
            graph.link_nodes(capsule, node);
            let add = addition(open, capsule);
            open.sender.send_command(add);
        }
        Fix::MakeKinematic => edit(open, node, swap_body_type, |copy| {
            copy.as_rigid_body_mut().set_body_type(RigidBodyType::KinematicPositionBased);
        }),
        Fix::TakeShapeOf(mesh) => edit(open, node, swap_shape, |copy| {
            copy.as_collider_mut().set_shape(ColliderShape::trimesh(vec![GeometrySource(mesh)]));
        }),
        Fix::CorrectSettings => {
            let has_settings = |(_, part): &(Handle<Node>, &Node)| {
                Blueprint::describes(part) || part.has_script::<OrbitCamera>() || part.has_script::<WeaponSway>()
            };
            let parts = open.graph().traverse_iter(node).filter(has_settings);
            let swaps = parts.map(|(part, _)| swap(open, part, swap_scripts, Blueprint::correct_scripts));
            open.sender.do_command(CommandGroup::from(swaps.collect::<Vec<_>>()).with_custom_name("Reset Values"));
        }
        Fix::AddScript("Character") => edit(open, node, swap_scripts, |copy| copy.add_script(Character::default())),
        Fix::AddScript("Motor") => edit(open, node, swap_scripts, |copy| copy.add_script(Motor::default())),
        Fix::AddScript("Animator") => edit(open, node, swap_scripts, |copy| copy.add_script(Animator::default())),
        Fix::AddScript(other) => return Err(format!("Add the {other} script in the Inspector")),
        Fix::FitTo(mesh) => edit(open, node, swap_fit, |copy| {
            if !copy.has_script::<ColliderFit>() {
                copy.add_script(ColliderFit::default());
            }
            copy.try_get_scripts_mut::<ColliderFit>().for_each(|fit| *fit.mesh = mesh);
        }),
    }
    Ok(())
}

/// Lifts new nodes out of the scene, for a command to put back.
fn addition(open: &mut OpenScene, node: Handle<Node>) -> Command {
    Command::new(AddModelCommand::new(open.scene.graph.take_reserve_sub_graph(node)))
}

fn edit(open: &OpenScene, node: Handle<Node>, part: fn(&mut Node, &mut Node), change: impl FnOnce(&mut Node)) {
    open.sender.send_command(swap(open, node, part, change));
}

fn swap(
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
struct Swap {
    node: Handle<Node>,
    other: Node,
    swap: fn(&mut Node, &mut Node),
}

impl CommandTrait for Swap {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        format!("Fix {}", self.other.name())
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

fn swap_body_type(node: &mut Node, other: &mut Node) {
    let previous = node.as_rigid_body_mut().set_body_type(other.as_rigid_body().body_type());
    other.as_rigid_body_mut().set_body_type(previous);
}

fn swap_animations(node: &mut Node, other: &mut Node) {
    if let Some((node, other)) = node.cast_mut::<AnimationPlayer>().zip(other.cast_mut::<AnimationPlayer>()) {
        std::mem::swap(node.animations_mut(), other.animations_mut());
    }
}

fn swap_shape(node: &mut Node, other: &mut Node) {
    std::mem::swap(node.as_collider_mut().shape_mut(), other.as_collider_mut().shape_mut());
}

/// A removed script lingers until a game runs, so the list itself is swapped.
fn swap_scripts(node: &mut Node, other: &mut Node) {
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
fn swap_fit(node: &mut Node, other: &mut Node) {
    swap_scripts(node, other);
    swap_shape(node, other);
    std::mem::swap(node.local_transform_mut(), other.local_transform_mut());
}
