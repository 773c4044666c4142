//! The weapons that come with a model. Many come with several in each hand, of which it is to hold one.

use super::{armature::Armature, attachments::TIP, names::words, parts::HAND};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
};
use traceur::{
    Held, Melee, Weapon,
    internal::{prop_bounds, world_frame},
    math::{Isometry, Quat, Vec3},
    scene::set_world_frame,
};

/// The words in the name of what the left hand, and the right, would most likely hold.
const LIKELIEST: [[&str; 2]; 2] = [["shield", "buckler"], ["sword", "blade"]];

/// Gives a Held script to one rigid mesh below each hand, and hides the others. `nodes` are the armature's.
pub(super) fn choose(graph: &mut Graph, armature: &Armature, nodes: &[Handle<Node>]) {
    for (hand, likeliest) in HAND.into_iter().zip(LIKELIEST) {
        let is_rigid =
            |node: &Node| node.is_mesh() && node.as_mesh().surfaces().iter().all(|own| own.bones().is_empty());
        let is_below_hand =
            |index: usize| armature.joined.upward(index).skip(1).any(|above| armature.parts[hand] == Some(above));
        let held = (0..nodes.len()).filter(|&index| is_below_hand(index) && is_rigid(&graph[nodes[index]]));
        let held = Vec::from_iter(held.map(|index| nodes[index]));
        // The parts of one weapon may hang from each other.
        let held = Vec::from_iter(held.iter().copied().filter(|&node| !held.contains(&graph[node].parent())));
        let is_likely =
            |node: &&Handle<Node>| words(graph[**node].name()).iter().any(|word| likeliest.contains(&&**word));
        let Some(&chosen) = held.iter().find(is_likely).or(held.first()) else { continue };
        held.into_iter().filter(|&node| node != chosen).for_each(|node| _ = graph[node].set_visibility(false));
        graph[chosen].add_script(Held::default());
        // A mesh counts as a bone only if something hangs from it.
        let tip =
            PivotBuilder::new(BaseBuilder::new().with_name(format!("{}{TIP}", graph[chosen].name()))).build(graph);
        graph.link_nodes(tip, chosen);
    }
}

/// Lays a blade along the hit box of one who fights with a sword, and makes that as long.
pub(super) fn fit_blade(graph: &mut Graph, body: Handle<Node>) -> Option<()> {
    let (_, socket) = graph.find_by_name(body, &graph[body].try_get_script::<Melee>()?.socket)?;
    let (blade, node) = graph.find(socket.parent(), &mut |node| node.has_script::<Held>())?;
    let (socket, own, (bounds, half_size)) =
        (world_frame(graph, socket), world_frame(graph, node), prop_bounds(graph, node));
    let along = own.rotation * bounds.rotation * Vec3::y();
    let turn = Quat::rotation_between(&along, &(socket.rotation * Vec3::z())).filter(|turn| turn.angle() < 1.2)?;
    set_world_frame(graph, blade, &Isometry::from_parts(own.translation, turn * own.rotation));
    let length = bounds.translation.vector.dot(&(bounds.rotation * Vec3::y())) + half_size.y;
    graph[body].try_get_script_mut::<Melee>()?.blade_length.set_value_and_mark_modified(length.clamp(0.5, 2.0));
    Some(())
}

/// Makes the guns that it shows in third person as much bigger as its hands are, unless a designer has scaled them.
pub(super) fn fit_guns(graph: &mut Graph, body: Handle<Node>, bulk: f32) {
    let guns = graph.traverse_iter(body).filter_map(|(_, node)| Some(*node.try_get_script::<Weapon>()?.held_model));
    for gun in Vec::from_iter(guns) {
        if let Ok(gun) = graph.try_get_node_mut(gun)
            && bulk > 1.0
            && **gun.local_transform().scale() == Vec3::repeat(1.0)
        {
            gun.set_scale(Vec3::repeat(bulk));
        }
    }
}
