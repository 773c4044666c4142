//! The panel's changes to colliders, bakes and clips. Each is one step on the editor's undo stack.

use crate::{
    open_scene::OpenScene,
    swap::{Swap, addition, swap, swap_animations, swap_scripts},
};
use fyrox::{
    core::{Uuid, pool::Handle},
    graph::SceneGraph,
    scene::{
        animation::AnimationPlayer,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use fyroxed_base::{
    command::{Command, CommandGroup},
    scene::commands::graph::AddNodeCommand,
};
use traceur::{
    NavmeshBake, Vaulter,
    clips::Span,
    internal::{CharacterConfig, find_navmesh},
};
use traceur_authoring::{baking::swap_bake, stage, tracks};

/// Gives the meshes at and below each node a static collider of their own triangles.
pub fn add_static_colliders(open: &mut OpenScene, nodes: &[Handle<Node>]) -> Result<(), String> {
    let mut commands = Vec::new();
    for &node in nodes {
        let graph = &mut open.scene.graph;
        let Ok(name) = graph.try_get_node(node).map(|node| node.name_owned()) else { continue };
        let is_scenery = |part: Handle<Node>| graph.find_up(part, &mut CharacterConfig::describes).is_none();
        let meshes = graph.traverse_iter(node).filter(|(part, node)| node.is_mesh() && is_scenery(*part));
        let meshes: Vec<_> = meshes.map(|(mesh, _)| GeometrySource(mesh)).collect();
        if meshes.is_empty() {
            continue;
        }
        let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Collider"))
            .with_shape(ColliderShape::trimesh(meshes))
            .with_friction(stage::FRICTION)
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
