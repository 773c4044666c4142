//! Decides how often each character is posed. Nothing but its looks depends on that.

use crate::math::{UP, Vec3};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        camera::{Camera, Projection},
        graph::Graph,
        node::Node,
    },
};

/// Anyone this near may cast a shadow into view, or be turned to in a moment.
const ALWAYS_WITHIN: f32 = 5.0;
/// How far outside the view a character still counts as seen, in radians.
const VIEW_MARGIN: f32 = 0.25;
const UNSEEN_INTERVAL: f32 = 0.25;
const COARSEST_SEEN: f32 = 1.0 / 12.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Viewer {
    eye: Vec3,
    look: Vec3,
    /// The cosine of the angle from the view's centre to beyond its corner.
    edge: f32,
    /// How much nearer a narrow view brings things.
    zoom: f32,
}

impl Viewer {
    pub fn of(graph: &Graph, camera: Handle<Node>) -> Option<Self> {
        const WIDEST_SCREEN: f32 = 2.1;
        let camera = graph
            .try_get_of_type::<Camera>(camera)
            .ok()
            .filter(|camera| camera.is_enabled() && camera.is_globally_enabled())?;
        let half_height = if let Projection::Perspective(lens) = camera.projection() {
            (lens.fov / 2.0).tan()
        } else {
            f32::INFINITY
        };
        Some(Self {
            eye: camera.global_position(),
            look: camera.look_vector().normalize(),
            edge: ((WIDEST_SCREEN * half_height).atan() + VIEW_MARGIN).cos(),
            zoom: (0.58 / half_height).max(1.0),
        })
    }

    /// The seconds that may pass between two poses of a character.
    fn interval(&self, feet: Vec3, full_detail: f32) -> f32 {
        let offset = feet + UP - self.eye;
        match offset.norm() {
            distance if distance < ALWAYS_WITHIN => 0.0,
            distance if offset.dot(&self.look) < self.edge * distance => UNSEEN_INTERVAL,
            distance if distance < full_detail * self.zoom => 0.0,
            distance => (distance / (full_detail * self.zoom) / 30.0).min(COARSEST_SEEN),
        }
    }
}

/// Whether a character is to be posed in the tick that ends at `time`. Each has its own phase, so
/// that a crowd's poses are spread over the ticks.
pub(super) fn is_due(viewers: &[Viewer], full_detail: f32, (index, feet): (usize, Vec3), time: f64, dt: f32) -> bool {
    let interval = viewers.iter().map(|viewer| viewer.interval(feet, full_detail)).fold(UNSEEN_INTERVAL, f32::min);
    let beat = |time: f64| (time / f64::from(interval) + 0.618 * index as f64).floor();
    interval <= dt || beat(time) != beat(time - f64::from(dt))
}
