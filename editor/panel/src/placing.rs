//! Adds prefabs to the scene, and resizes them. Each is one step on the editor's undo stack.

use crate::{
    open_scene::OpenScene,
    swap::{addition, swap, swap_scripts, swap_transform},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{
    command::{Command, CommandGroup},
    scene::{
        Selection,
        commands::{ChangeSelectionCommand, graph::DeleteSubGraphCommand},
    },
    world::selection::GraphSelection,
};
use std::f32::consts::FRAC_PI_2;
use traceur::{
    Player, Shuttle,
    math::{Vec3, yaw_of},
};
use traceur_authoring::{measure::Bounds, stage};

/// Nothing is made thinner than this, in metres, or it could not be made thick again.
const THINNEST: f32 = 0.01;

/// Where a prefab goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub position: Vec3,
    pub yaw: f32,
    /// How many times its own size it is, along each of its axes.
    pub stretch: Vec3,
}

/// Square to the world's axes, so that things placed from different views line up.
pub fn squared(yaw: f32) -> f32 {
    (yaw / FRAC_PI_2).round() * FRAC_PI_2
}

/// Adds a prefab on the surface under the view's centre, and selects it.
pub fn place_in_view(open: &mut OpenScene, name: &str) -> Result<(), String> {
    let (position, yaw) = open.spot_in_view();
    place(open, name, Spot { position, yaw: squared(yaw), stretch: Vec3::repeat(1.0) }, None).map(drop)
}

/// Puts a prefab in the place of the scene's player, or in view if it has none.
pub fn replace_player(open: &mut OpenScene, name: &str) -> Result<(), String> {
    let (graph, root) = (open.graph(), open.root());
    let Some((player, node)) = graph.traverse_iter(root).skip(1).find(|(_, node)| node.has_script::<Player>()) else {
        return place_in_view(open, name);
    };
    let spot = Spot { position: node.global_position(), yaw: yaw_of(node.look_vector()), stretch: Vec3::repeat(1.0) };
    place(open, name, spot, Some(player)).map(drop)
}

/// Adds a prefab, perhaps in the place of a node, and selects it.
pub fn place(
    open: &mut OpenScene,
    name: &str,
    spot: Spot,
    replaced: Option<Handle<Node>>,
) -> Result<Handle<Node>, String> {
    let node = traceur::spawn(&open.prefab(name)?, open.scene, spot.position, spot.yaw);
    let root = open.root();
    let graph = &mut open.scene.graph;
    graph.link_nodes_keep_global_transform(node, root);
    if spot.stretch != Vec3::repeat(1.0) {
        let width = Bounds::of(graph, &graph[node]).size().x;
        stretch(&mut graph[node], width, spot.stretch);
    }
    graph.update_hierarchical_data_for_descendants(node);
    stage::fit_colliders_below(graph, node);
    let stem = graph[node].name_owned();
    let unused = unused_name(graph, &stem, node);
    graph[node].set_name(unused);
    let select = Command::new(ChangeSelectionCommand::new(Selection::new(GraphSelection::single_or_empty(node))));
    let add = addition(open, node);
    let removal = replaced.map(|node| Command::new(DeleteSubGraphCommand::new(node)));
    let commands: Vec<_> = [add, select].into_iter().chain(removal).collect();
    open.sender.do_command(CommandGroup::from(commands).with_custom_name(format!("Place {stem}")));
    Ok(node)
}

/// A stem, with a number if any node but one has that name.
pub fn unused_name(graph: &Graph, stem: &str, own: Handle<Node>) -> String {
    let mut names = (1..).map(|number| if number == 1 { stem.to_owned() } else { format!("{stem}_{number}") });
    names.find(|name| graph.pair_iter().all(|(other, found)| other == own || found.name() != name)).unwrap_or_default()
}

/// Gives a node a size in metres along one of its own axes.
pub fn resize(open: &OpenScene, node: Handle<Node>, axis: usize, metres: f32) {
    let size = Bounds::of(open.graph(), &open.graph()[node]).size();
    if !(metres.is_finite() && size[axis] > 0.0) {
        return;
    }
    let factors = Vec3::from_fn(|own, _| if own == axis { metres.max(THINNEST) / size[axis] } else { 1.0 });
    let both = |node: &mut Node, other: &mut Node| {
        swap_transform(node, other);
        swap_scripts(node, other);
    };
    let command = swap(open, node, both, |copy| stretch(copy, size.x, factors));
    open.sender.do_command(
        CommandGroup::from(vec![command]).with_custom_name(format!("Resize {}", open.graph()[node].name())),
    );
}

/// A door that slides by its own width goes on doing so.
fn stretch(node: &mut Node, width: f32, factors: Vec3) {
    let scale = node.local_transform().scale().component_mul(&factors);
    node.set_scale(scale);
    for door in node
        .try_get_scripts_mut::<Shuttle>()
        .filter(|own| (own.travel.x.abs() - width).abs() < 0.01 && factors.x != 1.0)
    {
        door.travel.x *= factors.x;
    }
}
