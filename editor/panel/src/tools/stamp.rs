//! Places a prefab at each click, or stretches it over a drag.

use super::tool::{After, Mouse, Tool};
use crate::{
    open_scene::OpenScene,
    piece_view::sketch_bounds,
    placing::{self, Spot, squared},
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use std::f32::consts::FRAC_PI_2;
use traceur::{
    Pickup,
    internal::{CharacterConfig, Sketch, palette},
    math::{UP, Vec3, flat, flat_direction, forward, left_of, standing, turn_between, turned, yaw_of},
};
use traceur_authoring::measure::Bounds;

/// A prefab no deeper than this, in metres, is drawn out along a line as a wall is, and any other over a rectangle.
const THIN: f32 = 0.5;

pub struct Stamp {
    /// The name of its file, and of its root.
    prefab: String,
    title: String,
    bounds: Bounds,
    scale: Vec3,
    stretches: bool,

    yaw: f32,
    /// The next one gets whatever height this has been given since.
    last: Handle<Node>,
}

impl Stamp {
    pub fn new(open: &OpenScene, prefab: &str) -> Result<Self, String> {
        let model = open.prefab(prefab)?;
        let model = model.data_ref();
        let graph = &model.get_scene().graph;
        let root = &graph[graph.root()];
        Ok(Self {
            prefab: prefab.to_owned(),
            title: root.name_owned(),
            bounds: Bounds::of(graph, root),
            scale: **root.local_transform().scale(),
            stretches: root.is_rigid_body() && !CharacterConfig::describes(root) && !root.has_script::<Pickup>(),

            yaw: squared(open.spot_in_view().1),
            last: Handle::NONE,
        })
    }

    fn spot(&self, open: &OpenScene, mouse: Mouse) -> Spot {
        let last = open.graph().try_get_node(self.last).ok().filter(|_| self.stretches);
        let height = last.map_or(1.0, |last| last.local_transform().scale().y / self.scale.y);
        let from = mouse.dragged_from().unwrap_or(mouse).spot(open);
        let to = mouse.dragged_from().and_then(|_| mouse.on_plane(open, from.y)).unwrap_or(from);
        let (way, size) = (flat(to - from), self.bounds.size());
        let (mut spot, mut middle) =
            (Spot { position: from, yaw: self.yaw, stretch: Vec3::new(1.0, height, 1.0) }, Vec3::zeros());
        match flat_direction(way).filter(|_| way.norm() > 0.2) {
            None => {}
            Some(direction) if !self.stretches => spot.yaw = yaw_of(direction),
            Some(direction) => {
                if size.z <= THIN {
                    let across = yaw_of(left_of(direction));
                    spot.yaw = if turn_between(self.yaw, across).abs() <= FRAC_PI_2 {
                        across
                    } else {
                        yaw_of(-left_of(direction))
                    };
                    spot.stretch.x = way.norm() / size.x;
                } else {
                    let local = (turned(-self.yaw) * way).abs();
                    [0, 2]
                        .into_iter()
                        .filter(|&axis| local[axis] > 0.2)
                        .for_each(|axis| spot.stretch[axis] = local[axis] / size[axis]);
                }
                (spot.position, middle) = (from + way / 2.0, flat(self.bounds.low + self.bounds.high) / 2.0);
            }
        }
        // A prefab of the user's may have its origin in its middle, and must not be half buried.
        let underside = UP * if self.bounds.low.y < -0.02 { self.bounds.low.y } else { 0.0 };
        Spot { position: spot.position - turned(spot.yaw) * (middle + underside).component_mul(&spot.stretch), ..spot }
    }
}

impl Tool for Stamp {
    fn hint(&self, _: &OpenScene) -> String {
        format!(
            "Click to place {}, or drag to {} it. R turns it.",
            self.title,
            if self.stretches { "stretch" } else { "aim" }
        )
    }

    fn release(&mut self, open: &mut OpenScene, mouse: Mouse) -> Result<After, String> {
        self.last = placing::place(open, &self.prefab, self.spot(open, mouse), None)?;
        Ok(After::GoOn)
    }

    fn sketch(&self, open: &OpenScene, mouse: Mouse, sketch: &mut Sketch) {
        let Spot { position, yaw, stretch } = self.spot(open, mouse);
        let [low, high] = [self.bounds.low, self.bounds.high].map(|corner| corner.component_mul(&stretch));
        let bounds = Bounds { frame: standing(position, yaw), low, high };
        sketch_bounds(&bounds, palette::VAULT_START, 2.0, sketch);
        sketch.arrow(position, forward(yaw) * (high.z + 0.5).min(2.0), palette::VAULT_START);
        if self.stretches {
            let size = bounds.size();
            let words = format!("{:.1} × {:.1} m, {:.2} m high", size.x, size.z, size.y);
            sketch.labels.push((bounds.at([0.5, 1.0, 0.5]), words, palette::VAULT_START));
        }
    }

    fn turn(&mut self) {
        self.yaw = squared(turn_between(0.0, self.yaw + FRAC_PI_2));
    }
}
