//! Finds what a character holds, and measures it.

use crate::{
    engine::nodes::{ancestors, world_frame, world_transform},
    math::{Isometry, Vec3, unplace},
    sim::{
        Fault,
        clips::{Held, Limb, Prop, Skeleton, square},
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// A Held script that is below a camera belongs to a holder.
pub(super) fn read_props(
    graph: &Graph,
    body: Handle<Node>,
    skeleton: &Skeleton,
    arms: [Limb; 2],
    faults: &mut Vec<Fault>,
) -> Vec<Prop> {
    let all = graph.traverse_iter(body).filter_map(|(_, node)| Some((node, node.try_get_script::<Held>()?)));
    let read = |(node, held): (&Node, &Held)| {
        let bone = skeleton.index_of(node.handle());
        let Some((bone, side)) =
            bone.zip(arms.iter().position(|arm| bone.is_some_and(|bone| skeleton.is_below(bone, arm.end))))
        else {
            faults.push(Fault::Contradiction(
                "a node with a Held script must be a pivot or a model below a hand's bone; move it there",
            ));
            return None;
        };
        let own = world_frame(graph, node);
        let inside = |grip| Some(own.inv_mul(&world_frame(graph, graph.try_get_node(grip).ok()?)));
        let (bounds, half_size) = prop_bounds(graph, node);
        Some(Prop {
            bone,
            side,
            grip: inside(*held.grip),
            second_grip: inside(*held.second_grip),
            bounds,
            half_size,
            stows: *held.stows,
        })
    };
    all.filter(|(node, _)| !ancestors(graph, node).any(Node::is_camera)).filter_map(read).collect()
}

/// The box round the meshes that a node shows, in its frame, and half its size in metres. The box's +Y is along its longest side
/// and away from the node, and its +Z is along its shortest.
pub fn prop_bounds(graph: &Graph, node: &Node) -> (Isometry, Vec3) {
    let (own, mut bounds) = (world_frame(graph, node), None::<[Vec3; 2]>);
    for (_, mesh) in graph.traverse_iter(node.handle()).filter(|(_, node)| node.is_mesh() && node.visibility()) {
        let (transform, local) = (world_transform(graph, mesh), mesh.local_bounding_box());
        for corner in local.corners().into_iter().filter(|_| local.is_valid()) {
            let corner = unplace(&own, transform.transform_point(&corner.into()).coords);
            bounds = Some(bounds.map_or([corner; 2], |[low, high]| [low.inf(&corner), high.sup(&corner)]));
        }
    }
    let [low, high] = bounds.unwrap_or_default();
    let (center, half, mut axes) = ((low + high) / 2.0, (high - low) / 2.0, [0, 1, 2]);
    axes.sort_by(|&a, &b| half[a].total_cmp(&half[b]));
    let [thin, _, long] = axes.map(|axis| Vec3::ith(axis, center[axis].signum()));
    (
        Isometry::from_parts(center.into(), square(long.cross(&thin), long)),
        Vec3::new(half[axes[1]], half[axes[2]], half[axes[0]]),
    )
}
