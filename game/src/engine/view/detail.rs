//! Decides how closely each character's nodes follow it. Nothing but its looks depends on that.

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

/// How far a character reaches from its middle, in metres.
const EXTENT: f32 = 1.1;
/// Anyone this near may cast a shadow into view.
const SHADOW_REACH: f32 = 5.0;
/// How far outside the view a character still counts as seen, in radians, since the camera may be turning.
const VIEW_MARGIN: f32 = 0.06;
/// Only this many are posed in every tick. They hide most of the rest.
const FRONT_RANK: usize = 32;

/// Seconds between two poses.
const BEHIND_FRONT_RANK: f32 = 1.0 / 30.0;
const SHADOW_ONLY: f32 = 1.0 / 12.0;
const COARSEST_SEEN: f32 = 1.0 / 12.0;
const UNSEEN: Detail = Detail { interval: 0.5, slack: 0.5 };
/// How far a seen character may be drawn from where it is, in radians: two pixels of a thousand.
const SEEN_SLACK: f32 = 0.002;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Detail {
    /// The seconds that may pass between two poses.
    interval: f32,
    /// In a crowd, the metres that its node may trail it by.
    pub slack: f32,
}

impl Detail {
    pub const FULL: Self = Self { interval: 0.0, slack: 0.0 };

    /// Whether it is to be posed in the tick that ends at `time`. Each character has its own phase,
    /// so that a crowd's poses are spread over the ticks, but one that comes into view does not wait for it.
    pub fn is_due(self, index: usize, unposed_for: f32, time: f64, dt: f32) -> bool {
        let beat = |time: f64| (time / f64::from(self.interval) + 0.618 * index as f64).floor();
        self.interval <= dt || unposed_for > 2.0 * self.interval || beat(time) != beat(time - f64::from(dt))
    }
}

/// Which of a character's meshes cast shadows. Each is a draw call in every cascade that it is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Shadows {
    #[default]
    All,
    /// Not what it wears or holds.
    Skinned,
    None,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PoseDetail {
    viewers: Vec<Viewer>,
    /// The apparent distance of the last of the front rank.
    front_rank: f32,
    distances: Vec<f32>,
}

impl PoseDetail {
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

    /// For one of a crowd.
    pub fn shadows_at(&self, feet: Vec3, full_detail: f32) -> Shadows {
        let distances = self.viewers.iter().map(|viewer| (feet - viewer.eye).norm() / viewer.zoom);
        match distances.reduce(f32::min).unwrap_or(0.0) / full_detail {
            2.0.. => Shadows::None,
            1.0.. => Shadows::Skinned,
            _ => Shadows::All,
        }
    }

    pub fn at(&self, feet: Vec3, full_detail: f32) -> Detail {
        let is_near = |viewer: &Viewer| (feet + UP - viewer.eye).norm() < SHADOW_REACH;
        match apparent_distance(&self.viewers, feet) {
            Some(distance) if distance < full_detail.min(self.front_rank) => Detail::FULL,
            Some(distance) => {
                let remoteness = (distance / full_detail.min(1.5 * self.front_rank)).max(1.0);
                Detail { interval: (BEHIND_FRONT_RANK * remoteness).min(COARSEST_SEEN), slack: SEEN_SLACK * distance }
            }
            None if !self.viewers.iter().any(is_near) => UNSEEN,
            None if self.front_rank.is_infinite() => Detail::FULL,
            None => Detail { interval: SHADOW_ONLY, ..UNSEEN },
        }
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
