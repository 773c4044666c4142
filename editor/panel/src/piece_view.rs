//! Draws a level's pieces: their volumes, where they move to, and their wires.

use crate::open_scene::OpenScene;
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use traceur::{
    Checkpoint, Finish, Hazard, Pickup, Spawner,
    internal::{Sketch, palette, pieces_of, way_of},
    math::{UP, Vec3},
};
use traceur_authoring::{measure::Bounds, wiring};

pub const WIRE: Color = Color::opaque(255, 215, 70);
const VOLUME: Color = Color::opaque(90, 165, 255);
/// Pieces further than this from the eye, in metres, are drawn only while they are selected.
const SHOWN_WITHIN: f32 = 80.0;

/// The nodes that are pieces, or send or heed signals, with their bounds.
pub fn pieces(open: &OpenScene) -> Vec<(Handle<Node>, Bounds)> {
    let scripted = open
        .graph()
        .traverse_iter(open.root())
        .filter(|(_, node)| node.script_count() > 0 && node.is_globally_enabled());
    let is_piece = |node: &Node| {
        pieces_of(node).next().is_some() || wiring::heeds_signals(node) || !wiring::outputs(node).is_empty()
    };
    scripted.filter(|(_, node)| is_piece(node)).map(|(handle, node)| (handle, Bounds::of(open.graph(), node))).collect()
}

/// Without `shows_all` it draws only the selected pieces, and the wires to and from those.
pub fn sketch_pieces(open: &OpenScene, pieces: &[(Handle<Node>, Bounds)], shows_all: bool, sketch: &mut Sketch) {
    let graph = open.graph();
    let is_selected = |piece| {
        open.selected.iter().any(|&own| own == piece || graph.try_get_node(own).is_ok_and(|own| own.parent() == piece))
    };
    let now = |&(piece, bounds): &(Handle<Node>, Bounds)| {
        let node = graph.try_get_node(piece).ok()?;
        // It may be being dragged, or scaled.
        Some((node, if is_selected(piece) { Bounds::of(graph, node) } else { bounds }))
    };
    for (node, bounds) in pieces.iter().filter_map(now) {
        let is_chosen = is_selected(node.handle());
        let is_shown = is_chosen || shows_all && (bounds.middle() - open.eye()).norm() < SHOWN_WITHIN;
        if is_shown && pieces_of(node).next().is_some() {
            sketch_piece(open, node, bounds, if is_chosen { 2.5 } else { 1.2 }, sketch);
        }
        for output in wiring::outputs(node) {
            for wire in &output.wires {
                let Some((_, target)) = pieces.iter().find(|(piece, _)| *piece == *wire.target).and_then(now) else {
                    continue;
                };
                if is_chosen || is_selected(*wire.target) {
                    let middle = sketch_wire(bounds.middle(), target.middle(), 2.5, sketch);
                    sketch.labels.push((middle, format!("{}: {}", output.title, (*wire.signal).as_ref()), WIRE));
                } else if is_shown {
                    sketch_wire(bounds.middle(), target.middle(), 1.2, sketch);
                }
            }
        }
    }
}

fn sketch_piece(open: &OpenScene, node: &Node, bounds: Bounds, width: f32, sketch: &mut Sketch) {
    let color = match () {
        () if node.has_script::<Hazard>() || node.has_script::<Spawner>() => palette::REFUSED,
        () if node.has_script::<Checkpoint>() || node.has_script::<Pickup>() => palette::PASS,
        () if node.has_script::<Finish>() => palette::NEAR_MISS,
        () => VOLUME,
    };
    if let Some(([start, end], _)) = way_of(open.graph(), node) {
        let moved = Bounds { frame: end * start.inverse() * bounds.frame, ..bounds };
        sketch_bounds(&moved, color, width, sketch);
        sketch.line(bounds.middle(), moved.middle(), color, width);
        sketch.dot(moved.middle(), color, 3.0);
    } else if let Some(spawner) = node.try_get_script::<Spawner>() {
        sketch.ring(node.global_position(), *spawner.radius, color, width);
    } else {
        sketch_bounds(&bounds, color, width, sketch);
    }
    sketch.dot(bounds.middle(), color, 5.0);
    if node.has_script::<Checkpoint>() {
        sketch.arrow(node.global_position(), node.look_vector().normalize() * 0.8, color);
    }
    let waves = node.try_get_script::<Spawner>().map(|own| format!(": {} waves of {}", *own.waves, *own.count));
    sketch.labels.push((bounds.at([0.5, 1.0, 0.5]), format!("{}{}", node.name(), waves.unwrap_or_default()), color));
}

pub fn sketch_bounds(bounds: &Bounds, color: Color, width: f32, sketch: &mut Sketch) {
    bounds.edges().for_each(|[from, to]| sketch.line(from, to, color, width));
}

/// An arch with a dot at its target. It returns the arch's top.
pub fn sketch_wire(from: Vec3, to: Vec3, width: f32, sketch: &mut Sketch) -> Vec3 {
    const STEPS: u8 = 16;
    let rise = 0.5 + 0.12 * (to - from).norm();
    let point = |share: f32| from.lerp(&to, share) + UP * 4.0 * rise * share * (1.0 - share);
    sketch.path(&Vec::from_iter((0..=STEPS).map(|step| point(f32::from(step) / f32::from(STEPS)))), WIRE, width);
    sketch.dot(to, WIRE, 1.5 + width);
    point(0.5)
}
