//! Probes every obstacle edge of a scene.

use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{collider::Collider, node::Node},
};
use std::collections::{BTreeMap, HashSet, VecDeque};
use traceur::{
    Capsule, Crouch, Hang, LadderClimb, Move, Refusal, Slide, Solids, Stance, VaultAssets, VaultKind,
    internal::{CharacterConfig, SceneSolids, palette, probe, triangles},
    math::{DOWN, UP, Vec3, flat, flat_direction, left_of, yaw_of},
};

/// A refusal by no more than this is a near miss.
const NEAR_MISS: f32 = 0.1005;
const LONGEST_PIECE: f32 = 1.0;
/// An edge higher than this above the ground is a roof, not an obstacle, unless it is a ladder's.
const HIGHEST_EDGE: f32 = 4.0;
const HIGHEST_LADDER: f32 = 100.0;
/// Bounds the work on a floor that is kilometres wide.
const MOST_PIECES: f32 = 500.0;

/// The moves that go under things, from the taller on.
const DUCKS: [&str; 2] = [Crouch::NAME, Slide::NAME];

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Passable(VaultKind),
    /// The move of this name starts there, and the Vaulter's do not.
    Move(&'static str),
    NearMiss(Refusal),
    Refused(Refusal),
}

impl Verdict {
    pub fn color(&self) -> Color {
        match self {
            Self::Passable(VaultKind::Mantle) => palette::MANTLE,
            Self::Passable(_) => palette::PASS,
            Self::Move(name) => palette::link(name),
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
    /// Pieces of the collider in hand, each with the obstacle on its left, and whether it is of an underside.
    pieces: Vec<([Vec3; 2], bool)>,
}

impl Coverage {
    /// Starts a survey of everything below `root`.
    pub fn begin(solids: SceneSolids, root: Handle<Node>) -> Self {
        let graph = solids.graph;
        let is_solid = |node: &Node| solids.includes(node.handle());
        let colliders: VecDeque<_> =
            graph.traverse_iter(root).filter(|(_, node)| is_solid(node)).map(|(handle, _)| handle).collect();
        Self { edges: Vec::new(), total: colliders.len(), colliders, pieces: Vec::new() }
    }

    /// Works for as long as `keep_going` says, and returns whether the survey is complete.
    pub fn advance(
        &mut self,
        solids: SceneSolids,
        config: &CharacterConfig,
        mut keep_going: impl FnMut() -> bool,
    ) -> bool {
        while keep_going() {
            if let Some((ends, is_underside)) = self.pieces.pop() {
                let Some(inward) = flat_direction(ends[1] - ends[0]).map(left_of) else { continue };
                let piece = Piece { solids: *solids, config, ends, middle: (ends[0] + ends[1]) / 2.0, inward };
                self.edges.extend(if is_underside { piece.under() } else { piece.over().or_else(|| piece.roof()) });
            } else if let Some(collider) = self.colliders.pop_front() {
                let collider = solids.graph.try_get_of_type::<Collider>(collider);
                let triangles = collider.map(|collider| triangles(solids.graph, collider)).unwrap_or_default();
                let undersides = pieces(&rims(&triangles, -1.0)).into_iter().map(|[from, to]| ([to, from], true));
                self.pieces =
                    undersides.chain(pieces(&rims(&triangles, 1.0)).into_iter().map(|ends| (ends, false))).collect();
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

/// The rims of the surfaces that face up (1) or down (-1): edges that only one such triangle has.
fn rims(triangles: &[[Vec3; 3]], facing: f32) -> Vec<[Vec3; 2]> {
    let key = |point: Vec3| <[i64; 3]>::from(point.map(|value| (value * 1000.0).round() as i64));
    let faces_so = |[a, b, c]: &&[Vec3; 3]| {
        (b - a).cross(&(c - a)).try_normalize(1e-9).is_some_and(|normal| normal.y * facing > 0.5)
    };
    let mut edges = BTreeMap::new();
    for [from, to] in triangles.iter().filter(faces_so).flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]) {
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

/// A piece of an edge that is being judged.
struct Piece<'a> {
    solids: Solids<'a>,
    config: &'a CharacterConfig,
    ends: [Vec3; 2],
    middle: Vec3,
    inward: Vec3,
}

impl Piece<'_> {
    /// A runner who faces it from some way before it, and no more than `depth` below it, if there is room for one.
    fn stance(&self, distance: f32, depth: f32) -> Option<Stance> {
        let motor = &self.config.motor;
        let (radius, step) = (*motor.radius, *motor.step_height);
        let ground = self.solids.ray(self.middle - self.inward * distance + UP * 0.05, DOWN, depth)?;
        let (feet, yaw) = (ground.point, yaw_of(self.inward * distance.signum()));
        let body = Capsule { ends: [feet + UP * (step + radius), feet + UP * (*motor.height - radius)], radius };
        let is_below = distance < 0.0 || self.middle.y - feet.y > step;
        (is_below && ground.depth.is_none() && self.solids.overlap(body).is_none()).then_some(Stance {
            feet,
            yaw,
            speed: *motor.run_speed,
        })
    }

    fn other_move(&self, stance: Stance) -> Option<Edge> {
        let mut names = self.config.move_names().filter(|name| !DUCKS.contains(name));
        let name = names.find(|name| self.config.starts_because_of_place(name, self.solids, stance))?;
        Some(Edge { ends: self.ends, stance, verdict: Verdict::Move(name) })
    }

    /// Probes it from a run-up's distance, or from close by where there is no room for that.
    fn over(&self) -> Option<Edge> {
        let (motor, kit) = (&self.config.motor, self.config.vault()?);
        [0.7 * *kit.settings.limits.reach, *motor.radius + 0.1].into_iter().find_map(|distance| {
            let stance = self.stance(distance, HIGHEST_EDGE)?;
            let record = probe(self.solids, motor, kit, stance).record;
            // Something nearer than this edge has a verdict of its own.
            let is_overhead = record.impact.is_none() && self.middle.y > stance.feet.y + *motor.height;
            (is_overhead || record.impact.is_some_and(|impact| (self.middle - impact).dot(&self.inward) < 0.25))
                .then_some(())?;
            let verdict = match record.verdict {
                Ok(_) => Verdict::Passable(record.kind),
                Err(_) if let Some(edge) = self.other_move(stance) => return Some(edge),
                Err(Refusal::NoObstacle { .. }) => return None,
                Err(refusal) if self.is_near_miss(&refusal, kit, stance) => Verdict::NearMiss(refusal),
                Err(refusal) => Verdict::Refused(refusal),
            };
            Some(Edge { ends: self.ends, stance, verdict })
        })
    }

    /// The limit must be all that is in the way. A wall's plinth is a little too low as well, but no height would make it a vault.
    fn is_near_miss(&self, refusal: &Refusal, kit: &VaultAssets, stance: Stance) -> bool {
        refusal.missed_by().is_some_and(|miss| miss <= NEAR_MISS) && {
            let mut lenient = kit.clone();
            let limits = &mut *lenient.settings.limits;
            *limits.min_height -= NEAR_MISS;
            for limit in [
                &mut limits.max_height,
                &mut limits.max_mantle_height,
                &mut limits.max_depth,
                &mut limits.max_landing_height,
            ] {
                **limit += NEAR_MISS;
            }
            let verdict = probe(self.solids, &self.config.motor, &lenient, stance).record.verdict;
            matches!(verdict, Ok(_) | Err(Refusal::NoMove { .. }))
        }
    }

    /// Too high for an obstacle, it may be a ladder's top, or an edge to hang from.
    fn roof(&self) -> Option<Edge> {
        let near = *self.config.motor.radius + 0.3;
        self.solids.ray(self.middle - self.inward * near, DOWN, HIGHEST_EDGE).is_none().then_some(())?;
        let below = self.stance(near, HIGHEST_LADDER).filter(|_| self.solids.has_ladders());
        let ladder = below
            .and_then(|stance| self.other_move(stance))
            .filter(|edge| edge.verdict == Verdict::Move(LadderClimb::NAME));
        ladder.or_else(|| {
            self.other_move(self.stance(-near, 0.3)?).filter(|edge| edge.verdict == Verdict::Move(Hang::NAME))
        })
    }

    /// The rim of an underside is painted only where something passes under it.
    fn under(&self) -> Option<Edge> {
        let motor = &self.config.motor;
        let stance = self.stance(*motor.radius + 0.5, *motor.height)?;
        let passes = |name: &&str| self.config.starts_because_of_place(name, self.solids, stance);
        Some(Edge { ends: self.ends, stance, verdict: Verdict::Move(DUCKS.into_iter().find(passes)?) })
    }
}
