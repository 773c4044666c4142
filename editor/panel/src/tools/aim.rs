//! The tools that take one click: where a lift goes, and where Play starts.

use super::tool::{After, Mouse, Tool};
use crate::{
    open_scene::OpenScene,
    piece_view::sketch_bounds,
    swap::{edit, swap_scripts},
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use fyroxed_base::message::Message;
use traceur::{
    Motor, Shuttle,
    internal::{PlayStart, Sketch, palette},
    math::{Isometry, UP, Vec3, flat, flat_direction, forward, yaw_of},
};
use traceur_authoring::measure::Bounds;

/// Ground within this many metres of a shuttle's height is on its own floor.
const SAME_FLOOR: f32 = 0.6;

/// Sets how far a door or a lift goes.
pub struct Travel(pub Handle<Node>);

/// Starts the game with the player somewhere else. The scene keeps the player where it is.
pub struct PlayFrom;

impl Travel {
    /// Its bounds, and its way in the world: straight up or down to another floor, or else across its own.
    fn way(&self, open: &OpenScene, mouse: Mouse) -> Option<(Bounds, Vec3)> {
        let (bounds, spot) = (Bounds::of(open.graph(), open.graph().try_get_node(self.0).ok()?), mouse.spot(open));
        let [underside, top] = [0.0, 1.0].map(|share| bounds.at([0.5, share, 0.5]));
        let is_own_floor = [underside, top].iter().any(|own| (spot.y - own.y).abs() < SAME_FLOOR);
        Some((bounds, if is_own_floor { flat(spot - top) } else { UP * (spot.y - top.y) }))
    }
}

impl Tool for Travel {
    fn hint(&self, _: &OpenScene) -> String {
        "Click the floor that it is to rise or sink to, or the place on its own floor that it is to go to.".to_owned()
    }

    fn release(&mut self, open: &mut OpenScene, mouse: Mouse) -> Result<After, String> {
        if let Some((bounds, way)) = self.way(open, mouse) {
            let travel = (bounds.frame.rotation.inverse() * way).map(|value| (value * 1000.0).round() / 1000.0 + 0.0);
            edit(open, self.0, swap_scripts, |copy| {
                copy.try_get_scripts_mut::<Shuttle>().for_each(|own| *own.travel = travel)
            });
        }
        Ok(After::PutDown)
    }

    fn sketch(&self, open: &OpenScene, mouse: Mouse, sketch: &mut Sketch) {
        let Some((bounds, way)) = self.way(open, mouse) else { return };
        let moved = Bounds { frame: Isometry::from(way) * bounds.frame, ..bounds };
        sketch_bounds(&moved, palette::VAULT_START, 2.0, sketch);
        sketch.labels.push((moved.middle(), format!("{:.2} m", way.norm()), palette::VAULT_START));
    }
}

fn start(open: &OpenScene, mouse: Mouse) -> PlayStart {
    let position = mouse.dragged_from().unwrap_or(mouse).spot(open);
    let aimed = mouse.dragged_from().and_then(|_| flat_direction(mouse.on_plane(open, position.y)? - position));
    PlayStart { position, yaw: aimed.map_or(open.spot_in_view().1, yaw_of) }
}

impl Tool for PlayFrom {
    fn hint(&self, _: &OpenScene) -> String {
        "Click where the player is to start, or drag to aim it.".to_owned()
    }

    fn release(&mut self, open: &mut OpenScene, mouse: Mouse) -> Result<After, String> {
        open.path.ok_or("Save the scene first.")?;
        start(open, mouse).write().map_err(|error| format!("The start cannot be passed to the game: {error}"))?;
        open.sender.send(Message::SwitchToBuildMode { play_after_build: true });
        Ok(After::PutDown)
    }

    fn sketch(&self, open: &OpenScene, mouse: Mouse, sketch: &mut Sketch) {
        let PlayStart { position, yaw } = start(open, mouse);
        sketch.capsule(Motor::default().capsule(position), palette::PASS);
        sketch.arrow(position, forward(yaw), palette::PASS);
    }
}
