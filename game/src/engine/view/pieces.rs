//! Shows a level's pieces.

use crate::{
    engine::nodes::show,
    math::{Quat, turned},
    sim::level::framework::{Piece, PieceOutputs},
};
use fyrox::{graph::SceneGraph, scene::graph::Graph};

/// `dt` is the seconds since the last time.
pub(crate) fn show_pieces(pieces: &[Piece], graph: &mut Graph, dt: f32) {
    for piece in pieces.iter().filter(|piece| piece.is_enabled) {
        for slot in &piece.slots {
            let mut outputs = PieceOutputs::default();
            slot.outputs(&mut outputs);
            let own = outputs.is_shown.map(|is_shown| (piece.id, is_shown));
            own.into_iter().chain(outputs.shown_nodes).for_each(|(node, is_shown)| show(graph, node, is_shown));
            if let Some((node, rate)) = outputs.spins
                && let Ok(node) = graph.try_get_node_mut(node)
            {
                let rotation = turned(rate * dt) * **node.local_transform().rotation();
                node.set_rotation(Quat::new_normalize(*rotation));
            }
        }
    }
}
