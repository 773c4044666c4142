//! What is needed to make a short test of a failure.

use super::watch::Watch;
use crate::Block;
use fyrox::scene::graph::Graph;
use traceur::{Character, Questions, Snapshot, Status, internal::pieces_of};

/// In metres.
const NEAR: f32 = 4.0;

/// What a character has just done, and who and what is near it.
pub fn evidence(watch: &Watch, graph: &Graph, boxes: &[Block]) -> String {
    let shown = |Status { position, velocity, yaw, mode, action, height, health, enemy, .. }: &Status| {
        format!("{position:.3?} {velocity:.1?} yaw {yaw:.2} {mode:?} {action:?} {height} m, {health}, {enemy:.2?}")
    };
    let feet = watch.past.back().unwrap().1.position;
    let mut lines = Vec::from_iter(
        watch.past.iter().rev().step_by(3).rev().map(|(time, status)| format!("{time:.2} {}", shown(status))),
    );
    for node in graph.linear_iter().filter(|node| (node.global_position() - feet).xz().norm() < NEAR) {
        if let Some(character) = node.try_get_script::<Character>() {
            let why = Questions::of(graph).and_then(|questions| questions.why(node.handle()));
            lines.push(format!("{}: {} {}", node.name(), shown(character.status()), why.unwrap_or_default()));
        } else if node.script_count() > 0 && pieces_of(node).next().is_some() {
            lines.push(format!("{}: {:.3?}", node.name(), node.global_position()));
        }
    }
    lines.extend(boxes.iter().filter(|block| block.distance_to(feet) < NEAR).map(|block| block.source.to_string()));
    let file = tempfile::Builder::new().suffix(".snapshot").disable_cleanup(true).tempfile().unwrap();
    std::fs::write(&file, Snapshot::take(graph).unwrap().to_bytes().unwrap()).unwrap();
    lines.push(format!("Everyone's state is in {}, as CBOR", file.path().display()));
    lines.join("\n")
}
