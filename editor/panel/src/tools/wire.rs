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
    Motor, NodeName, SignalKind, Wire,
    internal::Sketch,
    math::{UP, Vec3, place, unplace},
};
use traceur_authoring::{
    measure::Bounds,
    wiring::{self, Output, Socket},
};

/// How much thicker than it is a piece counts as, in metres, so that a flat one can be hit.
const SLACK: f32 = 0.25;
const FARTHEST: f32 = 1e4;

pub struct Wirer {
    source: Handle<Node>,
    socket: Socket,
    title: String,
    targets: Vec<(Handle<Node>, Bounds)>,
    /// The characters that take no signals.
    bystanders: Vec<(Handle<Node>, Bounds)>,
}

impl Wirer {
    pub fn new(open: &OpenScene, source: Handle<Node>, output: &Output) -> Self {
        let mut targets = piece_view::pieces(open);
        targets.retain(|&(target, _)| wiring::heeds_signals(&open.graph()[target]));
        let nodes = open.graph().traverse_iter(open.root()).filter(|(_, node)| !wiring::heeds_signals(node));
        let bystanders = nodes.filter_map(|(handle, node)| {
            let (motor, frame) = (node.try_get_script::<Motor>()?, node.global_position().into());
            let reach = Vec3::new(*motor.radius, 0.0, *motor.radius);
            Some((handle, Bounds { frame, low: -reach, high: reach + UP * *motor.height }))
        });
        Self { source, socket: output.socket, title: output.title.clone(), targets, bystanders: bystanders.collect() }
    }

    /// Of those in sight under the mouse it is the one whose middle is nearest, so that a door can be picked through its
    /// trigger. The error names a character that was clicked, and takes no signals.
    fn target_under(&self, open: &OpenScene, mouse: Mouse) -> Result<Option<&(Handle<Node>, Bounds)>, NodeName> {
        let (ray, graph, solids) = (open.ray(mouse.at), open.graph(), open.solids());
        let wall = solids.ray(ray.origin, ray.dir, FARTHEST);
        let clear = wall.map_or(FARTHEST, |wall| wall.distance);
        let is_part_of = |collider, target| graph.find_up(collider, &mut |above| above.handle() == target).is_some();
        let characters = self.bystanders.iter().filter(|(node, _)| graph.is_valid_handle(*node));
        let met =
            characters.filter_map(|(node, bounds)| Some((*node, entry(&ray, bounds, 0.0).filter(|own| *own < clear)?)));
        if let Some((character, _)) = met.min_by(|a, b| a.1.total_cmp(&b.1)) {
            return Err(NodeName::of(&graph[character]));
        }
        let is_in_sight = |target: Handle<Node>, bounds: &Bounds| {
            let Some(distance) = entry(&ray, bounds, SLACK).filter(|distance| *distance < clear) else { return false };
            let nearest = unplace(&bounds.frame, ray.origin + ray.dir * distance).sup(&bounds.low).inf(&bounds.high);
            let nearest = place(&bounds.frame, nearest);
            let hit = solids.between(ray.origin, nearest);
            hit.is_none_or(|hit| is_part_of(hit.collider, target) || (hit.point - nearest).norm() < 0.02)
        };
        let rank = |(target, bounds): &&(Handle<Node>, Bounds)| {
            let is_solid = wall.is_some_and(|wall| is_part_of(wall.collider, *target));
            let pixels = open.pixel(bounds.middle()).map_or(u32::MAX, |middle| (middle - mouse.at).norm() as u32);
            (*target == self.source && !is_solid, pixels)
        };
        let targets = self
            .targets
            .iter()
            .filter(|(target, bounds)| graph.is_valid_handle(*target) && is_in_sight(*target, bounds));
        Ok(targets.min_by_key(rank))
    }
}

/// How far along a ray it comes within some metres of a box.
fn entry(ray: &Ray, bounds: &Bounds, slack: f32) -> Option<f32> {
    let local = Ray::new(unplace(&bounds.frame, ray.origin), bounds.frame.rotation.inverse() * ray.dir * FARTHEST);
    Some(
        local.box_intersection(&bounds.low.add_scalar(-slack), &bounds.high.add_scalar(slack))?.min.max(0.0) * FARTHEST,
    )
}

impl Tool for Wirer {
    fn hint(&self, _: &OpenScene) -> String {
        format!("Click each piece that {} is to set off.", self.title)
    }

    fn release(&mut self, open: &mut OpenScene, mouse: Mouse) -> Result<After, String> {
        let target =
            self.target_under(open, mouse).map_err(|name| format!("{name} takes no signals, so no wire was added."))?;
        let Some((&(target, _), source)) = target.zip(open.graph().try_get_node(self.source).ok()) else {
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
        let target = self.target_under(open, mouse).ok().flatten().map(|(_, bounds)| bounds);
        target.inspect(|bounds| sketch_bounds(bounds, WIRE, 3.0, sketch));
        let end = target.map_or_else(|| open.spot_along(open.ray(mouse.at)), Bounds::middle);
        sketch_wire(Bounds::of(open.graph(), source).middle(), end, 1.5, sketch);
    }
}
