//! Probes every obstacle edge of a scene.

use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{collider::Collider, node::Node},
};
use std::collections::{BTreeMap, HashSet, VecDeque};
use traceur::{
    Motor, VaultKind,
    internal::{
        Capsule, Refusal, Solids, Stance, VaultAssets,
        math::{DOWN, UP, Vec3, flat, flat_direction, left_of, yaw_of},
        palette, probe, triangles,
    },
};

/// A refusal by no more than this is a near miss.
const NEAR_MISS: f32 = 0.1005;
const LONGEST_PIECE: f32 = 1.0;
/// An edge higher than this above the ground is a roof, not an obstacle.
const HIGHEST_EDGE: f32 = 4.0;
/// Bounds the work on a floor that is kilometres wide.
const MOST_PIECES: f32 = 500.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Passable(VaultKind),
    NearMiss(Refusal),
    Refused(Refusal),
}

impl Verdict {
    pub fn color(&self) -> Color {
        match self {
            Self::Passable(VaultKind::Mantle) => palette::MANTLE,
            Self::Passable(_) => palette::PASS,
            Self::NearMiss(_) => palette::NEAR_MISS,
            Self::Refused(_) => palette::REFUSED,
        }
    }
}

/// A piece of an edge, and what a character that runs at it is told.
#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub ends: [Vec3; 2],
    pub stance: Stance,
    pub verdict: Verdict,
}

/// A survey of a scene, done a little at a time so that an editor stays responsive.
pub struct Coverage {
    pub edges: Vec<Edge>,
    colliders: VecDeque<Handle<Node>>,
    total: usize,
    /// Pieces of the collider in hand, each with the obstacle on its left.
    pieces: Vec<[Vec3; 2]>,
}

impl Coverage {
    /// Starts a survey of everything below `root`.
    pub fn begin(solids: Solids, root: Handle<Node>) -> Self {
        let graph = solids.graph;
        let is_solid = |node: &Node| node.cast::<Collider>().is_some_and(|collider| solids.includes(collider));
        let colliders: VecDeque<_> =
            graph.traverse_iter(root).filter(|(_, node)| is_solid(node)).map(|(handle, _)| handle).collect();
        Self { edges: Vec::new(), total: colliders.len(), colliders, pieces: Vec::new() }
    }

    /// Works for as long as `keep_going` says, and returns whether the survey is complete.
    pub fn advance(
        &mut self,
        solids: Solids,
        motor: &Motor,
        kit: &VaultAssets,
        mut keep_going: impl FnMut() -> bool,
    ) -> bool {
        while keep_going() {
            if let Some(piece) = self.pieces.pop() {
                self.edges.extend(judge(solids, motor, kit, piece));
            } else if let Some(collider) = self.colliders.pop_front() {
                let collider = solids.graph.try_get_of_type::<Collider>(collider);
                self.pieces =
                    collider.map(|collider| pieces(&top_edges(&triangles(solids.graph, collider)))).unwrap_or_default();
            } else {
                return true;
            }
        }
        false
    }

    /// The share that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.colliders.len() as f32 / self.total.max(1) as f32
    }

    /// One edge for each near miss, however many pieces share it.
    pub fn near_misses(&self) -> Vec<(&Edge, &Refusal)> {
        let mut seen = HashSet::new();
        let near = self.edges.iter().filter_map(|edge| match &edge.verdict {
            Verdict::NearMiss(refusal) => Some((edge, refusal)),
            _ => None,
        });
        near.filter(|(_, refusal)| seen.insert((refusal.node().map(|node| node.handle), refusal.reason()))).collect()
    }
}

/// The rims of the surfaces that face up: edges that only one such triangle has.
fn top_edges(triangles: &[[Vec3; 3]]) -> Vec<[Vec3; 2]> {
    let key = |point: Vec3| <[i64; 3]>::from(point.map(|value| (value * 1000.0).round() as i64));
    let faces_up =
        |[a, b, c]: &&[Vec3; 3]| (b - a).cross(&(c - a)).try_normalize(1e-9).is_some_and(|normal| normal.y > 0.5);
    let mut edges = BTreeMap::new();
    for [from, to] in triangles.iter().filter(faces_up).flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]) {
        if edges.remove(&(key(to), key(from))).is_none() {
            edges.insert((key(from), key(to)), [from, to]);
        }
    }
    edges.into_values().collect()
}

fn pieces(edges: &[[Vec3; 2]]) -> Vec<[Vec3; 2]> {
    let cut = |&[from, to]: &[Vec3; 2]| {
        let count = ((to - from).norm() / LONGEST_PIECE - 0.01).ceil().clamp(1.0, MOST_PIECES);
        (0..count as u32).map(move |index| [index, index + 1].map(|end| from.lerp(&to, end as f32 / count)))
    };
    edges.iter().filter(|[from, to]| flat(to - from).norm() > 0.1).flat_map(cut).collect()
}

/// Probes a piece from a run-up's distance, or from close by where there is no room for that.
fn judge(solids: Solids, motor: &Motor, kit: &VaultAssets, ends: [Vec3; 2]) -> Option<Edge> {
    let middle = (ends[0] + ends[1]) / 2.0;
    let inward = left_of(flat_direction(ends[1] - ends[0])?);
    let (radius, step) = (*motor.radius, *motor.step_height);
    [0.7 * *kit.settings.limits.reach, radius + 0.1].into_iter().find_map(|distance| {
        let ground = solids.ray(middle - inward * distance + UP * 0.05, DOWN, HIGHEST_EDGE)?;
        let feet = ground.point;
        let body = Capsule { ends: [feet + UP * (step + radius), feet + UP * (*motor.height - radius)], radius };
        if middle.y - feet.y <= step || ground.depth.is_some() || solids.overlap(body).is_some() {
            return None;
        }
        let stance = Stance { feet, yaw: yaw_of(inward), speed: *motor.run_speed };
        let record = probe(solids, motor, kit, stance).record;
        // Something nearer than this edge has a verdict of its own.
        record.impact.filter(|impact| (middle - impact).dot(&inward) < 0.25)?;
        let verdict = match record.verdict {
            Ok(_) => Verdict::Passable(record.kind),
            Err(Refusal::NoObstacle { .. }) => return None,
            Err(refusal) if refusal.missed_by().is_some_and(|miss| miss <= NEAR_MISS) => Verdict::NearMiss(refusal),
            Err(refusal) => Verdict::Refused(refusal),
        };
        Some(Edge { ends, stance, verdict })
    })
}
