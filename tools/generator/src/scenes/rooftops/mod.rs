//! The rooftops: a run, two chases and two fights, from a table of roofs.

mod city;
mod plan;
mod things;

use super::level::Level;
use crate::{Outcome, workshop::Workshop};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node, script::ScriptTrait};
use plan::{ROOFS, Roof, Way};
use traceur::math::{Isometry, UP, Vec3, forward, place, standing};
use traceur_authoring::{baking::bake_scene, stage};

/// Every building stands at this height, deep in the haze.
const STREET: f32 = -60.0;
/// Whoever falls to this height dies.
const DEADLY: f32 = -14.0;

pub fn write(workshop: &mut Workshop) -> Outcome {
    city::write_materials(workshop)?;
    let (mut level, frames) = (Level::new(workshop, "Rooftops"), frames());
    for (index, (roof, &frame)) in ROOFS.iter().zip(&frames).enumerate() {
        level.begin_group(&format!("Roof {}", index + 1));
        let mut site = Site { level: &mut level, roof, frame, number: index + 1 };
        site.build()?;
        roof.things.iter().try_for_each(|&(along, thing)| site.add(thing, along))?;
    }
    level.begin_group("Below");
    let middles =
        Vec::from_iter(ROOFS.iter().zip(&frames).map(|(roof, frame)| place(frame, Vec3::z() * roof.length / 2.0)));
    let (low, high) = middles.iter().fold((middles[0], middles[0]), |(low, high), own| (low.inf(own), high.sup(own)));
    let middle = (low + high) / 2.0;
    level.depths(
        "The street",
        Vec3::new(middle.x, DEADLY, middle.z),
        [high.x - low.x + 80.0, high.z - low.z + 80.0],
    )?;
    level.begin_group("Scenery");
    city::surround(&mut level, &middles)?;
    level.scene.graph.update_hierarchical_data();
    stage::fit_colliders(&mut level.scene.graph);
    bake_scene(&mut level.scene, &|_| true)?;
    level.workshop.add_binary_scene("data/scenes/rooftops.rgs", level.scene)
}

/// The middle of each roof's near edge, facing along it.
fn frames() -> Vec<Isometry> {
    let (mut edge, mut yaw) = (Vec3::zeros(), 0.0f32);
    let frame = |roof: &Roof| {
        let near = edge + forward(yaw) * roof.way.gap() + UP * roof.rise;
        let (frame, middle) = (standing(near, yaw), near + forward(yaw) * roof.length / 2.0);
        yaw += roof.turn.to_radians();
        edge = middle + forward(yaw) * roof.length / 2.0;
        frame
    };
    ROOFS.iter().map(frame).collect()
}

/// What a runner does on getting to a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Pass,
    Jump,
    Crouch(bool),
    /// Wait for the lift that is ahead to be down.
    CallLift,
    /// Wait until it has been carried to this height.
    Ride(f32),
    /// Stay until every Spawner near it has finished.
    Fight,
}

/// One way through the level.
pub fn rooftop_cues() -> Vec<(Vec3, Cue)> {
    let mut cues = Vec::new();
    for (roof, frame) in ROOFS.iter().zip(frames()) {
        let (gap, top) = (roof.way.gap(), frame.translation.y);
        let before = match roof.way {
            Way::Gap(_) => vec![(-gap - 0.45, Cue::Jump)],
            Way::Wall => vec![(-1.25, Cue::Jump)],
            Way::Lift => vec![(-gap - 1.5, Cue::CallLift), (-gap / 2.0, Cue::Ride(top))],
            Way::Walk | Way::Ladder => Vec::new(),
        };
        cues.extend(before.into_iter().map(|(along, cue)| (place(&frame, Vec3::new(0.0, -roof.rise, along)), cue)));
        let own = roof
            .things
            .iter()
            .flat_map(|&(along, thing)| thing.cues().iter().map(move |&(offset, cue)| (along + offset, cue)));
        let turn = (roof.turn != 0.0).then_some((roof.length / 2.0, Cue::Pass));
        cues.extend(own.chain(turn).map(|(along, cue)| (place(&frame, Vec3::z() * along), cue)));
    }
    cues
}

/// One roof being built. Places are to the left, up and along from the middle of its near edge.
struct Site<'a, 'b> {
    level: &'a mut Level<'b>,
    roof: &'a Roof,
    frame: Isometry,
    number: usize,
}

impl Site<'_, '_> {
    fn build(&mut self) -> Outcome {
        let (Roof { width, length, rise, turn, way, .. }, height) = (*self.roof, self.frame.translation.y - STREET);
        let facade = city::FACADES[self.number % city::FACADES.len()].0;
        self.block("Building", [0.0, -height, length / 2.0], [width, height, length], facade)?;
        for side in [1.0, -1.0].into_iter().filter(|side| side * turn <= 0.0) {
            self.block("Parapet", [side * (width / 2.0 - 0.15), 0.0, length / 2.0], [0.3, 0.55, length], "coping")?;
        }
        if turn != 0.0 {
            self.block("Parapet", [0.0, 0.0, length - 0.15], [width - 0.6, 0.55, 0.3], "coping")?;
        }
        match way {
            Way::Ladder => {
                for length in 0..(rise / 3.0).round() as u8 {
                    self.place("ladder", "Ladder", [0.0, 3.0 * f32::from(length) - rise, -0.04])?;
                }
            }
            Way::Lift => {
                let lift = self.place("lift", "Lift", [0.0, -rise - 0.2, -way.gap() / 2.0])?;
                self.set(lift, |own: &mut traceur::Shuttle| (*own.travel, *own.seconds) = (UP * rise, 3.5));
            }
            Way::Walk | Way::Wall | Way::Gap(_) => {}
        }
        Ok(())
    }

    fn place(&mut self, prefab: &str, name: &str, at: [f32; 3]) -> Outcome<Handle<Node>> {
        let node = self.level.place(prefab, &format!("{name} {}", self.number), place(&self.frame, at.into()), 0.0)?;
        self.level.scene.graph[node].set_rotation(self.frame.rotation);
        Ok(node)
    }

    fn scaled(&mut self, prefab: &str, name: &str, at: [f32; 3], scale: [f32; 3]) -> Outcome<Handle<Node>> {
        let node = self.place(prefab, name, at)?;
        self.level.scene.graph[node].set_scale(scale.into());
        Ok(node)
    }

    fn block(&mut self, name: &str, underside: [f32; 3], size: [f32; 3], material: &str) -> Outcome {
        let node = self.level.block(
            &format!("{name} {}", self.number),
            place(&self.frame, underside.into()),
            size,
            &format!("city_{material}"),
        )?;
        self.level.scene.graph[node].set_rotation(self.frame.rotation);
        Ok(())
    }

    fn set<T: ScriptTrait>(&mut self, node: Handle<Node>, change: impl FnOnce(&mut T)) {
        self.level.scene.graph.try_get_node_mut(node).ok().and_then(|node| node.try_get_script_mut()).map(change);
    }
}
