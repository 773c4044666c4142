//! Wires a piece to each piece that is clicked.

use super::tool::{After, Mouse, Tool};
use crate::{
    open_scene::OpenScene,
    piece_view::{self, WIRE, sketch_bounds, sketch_wire},
    swap::{edit, swap_scripts},
};
use fyrox::{
    core::{math::ray::Ray, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use traceur::{
    SignalKind, Wire,
    internal::{Sketch, math::unplace},
};
use traceur_authoring::{
    measure::Bounds,
    wiring::{self, Output, Socket},
};

/// How much thicker than it is a piece counts as, in metres, so that a flat one can be hit.
const SLACK: f32 = 0.25;

pub struct Wirer {
    source: Handle<Node>,
    socket: Socket,
    title: String,
    targets: Vec<(Handle<Node>, Bounds)>,
}

impl Wirer {
    pub fn new(open: &OpenScene, source: Handle<Node>, output: &Output) -> Self {
        let mut targets = piece_view::pieces(open);
        targets.retain(|&(target, _)| wiring::heeds_signals(&open.graph()[target]));
        Self { source, socket: output.socket, title: output.title.clone(), targets }
    }

    /// Of those under the mouse it is the one whose middle is nearest, so that a door can be picked through its trigger.
    fn target_under(&self, open: &OpenScene, mouse: Mouse) -> Option<&(Handle<Node>, Bounds)> {
        let ray = open.ray(mouse.at);
        let is_hit = |bounds: &Bounds| {
            let local = Ray::new(unplace(&bounds.frame, ray.origin), bounds.frame.rotation.inverse() * ray.dir * 1e4);
            local.box_intersection(&bounds.low.add_scalar(-SLACK), &bounds.high.add_scalar(SLACK)).is_some()
        };
        let rank = |(target, bounds): &&(Handle<Node>, Bounds)| {
            (
                *target == self.source,
                open.pixel(bounds.middle()).map_or(u32::MAX, |middle| (middle - mouse.at).norm() as u32),
            )
        };
        self.targets
            .iter()
            .filter(|(target, bounds)| open.graph().is_valid_handle(*target) && is_hit(bounds))
            .min_by_key(rank)
    }
}

impl Tool for Wirer {
    fn hint(&self, _: &OpenScene) -> String {
        format!("Click each piece that {} is to set off.", self.title)
    }

    fn release(&mut self, open: &mut OpenScene, mouse: Mouse) -> Result<After, String> {
        let Some((&(target, _), source)) =
            self.target_under(open, mouse).zip(open.graph().try_get_node(self.source).ok())
        else {
            return Ok(After::PutDown);
        };
        let mut wires =
            wiring::outputs(source).into_iter().filter(|own| own.socket == self.socket).flat_map(|own| own.wires);
        if wires.all(|wire| *wire.target != target) {
            let add = |wires: &mut Vec<Wire>| wires.push(Wire::new(target, SignalKind::Switch));
            edit(open, self.source, swap_scripts, |copy| wiring::rewire(copy, self.socket, add));
        }
        Ok(After::GoOn)
    }

    fn sketch(&self, open: &OpenScene, mouse: Mouse, sketch: &mut Sketch) {
        let Ok(source) = open.graph().try_get_node(self.source) else { return };
        let target = self.target_under(open, mouse).map(|(_, bounds)| bounds);
        target.inspect(|bounds| sketch_bounds(bounds, WIRE, 3.0, sketch));
        let end = target.map_or_else(|| open.spot_along(open.ray(mouse.at)), Bounds::middle);
        sketch_wire(Bounds::of(open.graph(), source).middle(), end, 1.5, sketch);
    }
}
