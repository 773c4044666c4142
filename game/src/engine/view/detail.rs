//! Decides how often each character is posed, and how finely it is drawn. Nothing but its looks depends on that.

use crate::{
    engine::skinning::MESH_ERRORS,
    math::{UP, Vec3},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        camera::{Camera, Projection},
        graph::Graph,
        node::Node,
    },
};

/// How far a character reaches from its middle, in metres.
const EXTENT: f32 = 1.1;
/// Anyone this near may cast a shadow into view.
const SHADOW_REACH: f32 = 5.0;
/// How far outside the view a character still counts as seen, in radians, since the camera may be turning.
const VIEW_MARGIN: f32 = 0.06;
/// Only this many are posed in every tick, and drawn whole. They hide most of the rest.
const FRONT_RANK: usize = 32;

/// Seconds between two poses.
const BEHIND_FRONT_RANK: f32 = 1.0 / 30.0;
const SHADOW_ONLY: f32 = 1.0 / 12.0;
const COARSEST_SEEN: f32 = 1.0 / 12.0;
const UNSEEN: f32 = 0.5;
/// How far a simplified mesh may stray from the whole one, in radians: a pixel of a thousand.
const MESH_SLACK: f32 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Detail {
    /// The seconds that may pass between two poses.
    interval: f32,
}

impl Detail {
    pub const FULL: Self = Self { interval: 0.0 };

    /// Whether it is to be posed in the tick that ends at `time`. Each character has its own phase,
    /// so that a crowd's poses are spread over the ticks, but one that comes into view does not wait for it.
    pub fn is_due(self, index: usize, unposed_for: f32, time: f64, dt: f32) -> bool {
        let beat = |time: f64| (time / f64::from(self.interval) + 0.618 * index as f64).floor();
        self.interval <= dt || unposed_for > 2.0 * self.interval || beat(time) != beat(time - f64::from(dt))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PoseDetail {
    /// The Director's settings.
    full_detail: f32,
    pub always_pose: bool,
    viewers: Vec<Viewer>,
    /// The apparent distance of the last of the front rank.
    front_rank: f32,
    distances: Vec<f32>,
}

impl PoseDetail {
    pub fn set_limits(&mut self, full_detail: f32, always_pose: bool) {
        (self.full_detail, self.always_pose) = (full_detail, always_pose);
    }

    pub fn update(&mut self, graph: &Graph, cameras: &[Handle<Node>], characters: impl Iterator<Item = Vec3>) {
        self.viewers.clear();
        self.viewers.extend(cameras.iter().filter_map(|&camera| Viewer::of(graph, camera)));
        self.distances.clear();
        self.distances.extend(characters.filter_map(|feet| apparent_distance(&self.viewers, feet)));
        self.front_rank = match self.distances.len() {
            0..=FRONT_RANK => f32::INFINITY,
            _ => *self.distances.select_nth_unstable_by(FRONT_RANK, f32::total_cmp).1,
        };
    }

    /// Which simplified mesh is good enough for a character, unless it is to be drawn whole.
    pub fn mesh_level(&self, feet: Vec3) -> Option<usize> {
        let distance = self.distance_to(feet).filter(|&distance| distance >= self.full_detail.min(self.front_rank))?;
        Some(MESH_ERRORS.iter().rposition(|&error| error <= MESH_SLACK * distance).unwrap_or(0))
    }

    /// How far off one seems from the nearest camera, through its lens.
    pub fn distance_to(&self, feet: Vec3) -> Option<f32> {
        self.viewers.iter().map(|viewer| (feet + UP - viewer.eye).norm() / viewer.zoom).reduce(f32::min)
    }

    pub fn at(&self, feet: Vec3) -> Detail {
        let is_near = |viewer: &Viewer| (feet + UP - viewer.eye).norm() < SHADOW_REACH;
        let interval = match apparent_distance(&self.viewers, feet) {
            Some(distance) if distance < self.full_detail.min(self.front_rank) => 0.0,
            Some(distance) => {
                let remoteness = (distance / self.full_detail.min(1.5 * self.front_rank)).max(1.0);
                (BEHIND_FRONT_RANK * remoteness).min(COARSEST_SEEN)
            }
            None if !self.viewers.iter().any(is_near) => UNSEEN,
            None if self.front_rank.is_infinite() => 0.0,
            None => SHADOW_ONLY,
        };
        Detail { interval }
    }
}

/// How far away a character looks to whoever sees it best, or none if it is out of view.
fn apparent_distance(viewers: &[Viewer], feet: Vec3) -> Option<f32> {
    let seen = viewers.iter().filter_map(|viewer| {
        let offset = feet + UP - viewer.eye;
        let distance = offset.norm();
        (offset.dot(&viewer.look) + EXTENT > viewer.edge * distance).then(|| distance / viewer.zoom)
    });
    seen.reduce(f32::min)
}

#[derive(Clone, Copy, Debug)]
struct Viewer {
    eye: Vec3,
    look: Vec3,
    /// The cosine of the angle from the view's centre to beyond its corner.
    edge: f32,
    /// How much nearer a narrow view brings things.
    zoom: f32,
}

impl Viewer {
    fn of(graph: &Graph, camera: Handle<Node>) -> Option<Self> {
        const WIDEST_SCREEN: f32 = 2.1;
        let camera = graph
            .try_get_of_type::<Camera>(camera)
            .ok()
            .filter(|camera| camera.is_enabled() && camera.is_globally_enabled())?;
        let half_height = if let Projection::Perspective(lens) = camera.projection() {
            libm::tanf(lens.fov / 2.0)
        } else {
            f32::INFINITY
        };
        Some(Self {
            eye: camera.global_position(),
            look: camera.look_vector().normalize(),
            edge: libm::cosf(libm::atanf(WIDEST_SCREEN * half_height) + VIEW_MARGIN),
            zoom: (0.58 / half_height).max(1.0),
        })
    }
}
