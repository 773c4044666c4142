//! The size of a thing in a level, and what its height means to a character.

use fyrox::{
    graph::SceneGraph,
    scene::{collider::Collider, graph::Graph, node::Node},
    script::ScriptTrait,
};
use traceur::{
    Catch, ClimbOver, Hang, Move, Solids,
    internal::{CharacterConfig, triangles, triangles_of_mesh, world_frame},
    math::{DOWN, Isometry, UP, Vec3, is_finite, place, unplace},
};

/// A box that is turned as its node is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub frame: Isometry,
    /// Its corners in that frame, in metres.
    pub low: Vec3,
    pub high: Vec3,
}

/// A height up to which a move gets a character over or onto something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    pub height: f32,
    /// The move's name, and how a sentence puts it.
    pub action: &'static str,
    pub words: &'static str,
}

impl Bounds {
    /// Round a node's own colliders, or else round its meshes, or else a small box that stands on it.
    pub fn of(graph: &Graph, node: &Node) -> Self {
        let frame = world_frame(graph, node);
        let around = |triangles: &mut dyn Iterator<Item = [Vec3; 3]>| {
            let corners =
                triangles.flatten().map(|corner| [unplace(&frame, corner); 2]).filter(|[own, _]| is_finite(*own));
            corners.reduce(|[low, high], [point, _]| [low.inf(&point), high.sup(&point)])
        };
        let colliders = node.children().iter().filter_map(|&child| graph.try_get_of_type::<Collider>(child).ok());
        let meshes = || graph.traverse_handle_iter(node.handle()).flat_map(|part| triangles_of_mesh(graph, part));
        let [low, high] = around(&mut colliders.flat_map(|collider| triangles(graph, collider)))
            .or_else(|| around(&mut meshes()))
            .unwrap_or([Vec3::new(-0.25, 0.0, -0.25), Vec3::new(0.25, 0.5, 0.25)]);
        Self { frame, low, high }
    }

    pub fn size(&self) -> Vec3 {
        self.high - self.low
    }

    /// The point in the world that is some share of the way along each axis.
    pub fn at(&self, shares: [f32; 3]) -> Vec3 {
        place(&self.frame, self.low + self.size().component_mul(&Vec3::from(shares)))
    }

    pub fn middle(&self) -> Vec3 {
        self.at([0.5; 3])
    }

    pub fn edges(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let ends = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
        let along = |axis: usize, [one, other]: [f32; 2], share: f32| {
            let mut shares = [share, one, other];
            shares.rotate_right(axis);
            self.at(shares)
        };
        (0..3).flat_map(move |axis| ends.map(|end| [along(axis, end, 0.0), along(axis, end, 1.0)]))
    }

    /// The ground before the side that is nearest to an eye, and the height of the top above that.
    pub fn height_from(&self, eye: Vec3, solids: Solids) -> (Vec3, f32) {
        let sides = [[0.0, 1.0, 0.5], [1.0, 1.0, 0.5], [0.5, 1.0, 0.0], [0.5, 1.0, 1.0]].map(|shares| self.at(shares));
        let outward = |side: Vec3| (side - self.at([0.5, 1.0, 0.5])).try_normalize(1e-6).unwrap_or_default();
        let facing = |side: &Vec3| {
            outward(*side).dot(&(eye - side)) * (self.size().xz().norm() - (side - self.at([0.5, 1.0, 0.5])).norm())
        };
        let top = sides.into_iter().max_by(|a, b| facing(a).total_cmp(&facing(b))).unwrap_or_default();
        let ground = solids.ray(top + outward(top) * 0.3, DOWN, self.size().y + 10.0).filter(|hit| hit.depth.is_none());
        let height = ground.map_or(self.size().y, |hit| hit.distance);
        (top - UP * height, height)
    }
}

/// From the lowest on. `node` is the character's, if it is in the scene.
pub fn limits(config: &CharacterConfig, node: Option<&Node>) -> Vec<Limit> {
    let limit = |height, action, words| Limit { height, action, words };
    let (motor, has) = (&config.motor, |name| config.move_names().any(|own| own == name));
    let mut limits = vec![limit(*motor.step_height, "step", "stepped onto")];
    if let Some(vaulter) = config.vault().map(|kit| &kit.settings) {
        limits.push(limit(*vaulter.limits.max_height, "vault", "vaulted"));
        limits.extend(vaulter.mantle.then(|| limit(*vaulter.limits.max_mantle_height, "mantle", "mantled")));
    } else {
        limits.push(limit(*motor.jump_height, "jump", "jumped onto"));
    }
    let later = [
        (ClimbOver::NAME, *script::<ClimbOver>(node).max_height, "climbed over"),
        (Catch::NAME, *script::<Catch>(node).max_height + *motor.jump_height, "caught from a jump"),
        (Hang::NAME, *script::<Hang>(node).max_height + *motor.jump_height, "hung from, after a jump"),
    ];
    limits
        .extend(later.into_iter().filter(|own| has(own.0)).map(|(action, height, words)| limit(height, action, words)));
    limits.sort_by(|a, b| a.height.total_cmp(&b.height));
    limits.dedup_by(|a, b| a.height == b.height);
    limits
}

fn script<T: ScriptTrait + Clone + Default>(node: Option<&Node>) -> T {
    node.and_then(|node| node.try_get_script()).cloned().unwrap_or_default()
}

/// What a top of some height is to a character with some limits.
pub fn verdict(height: f32, limits: &[Limit]) -> Result<String, String> {
    match (limits.iter().find(|limit| height <= limit.height + 1e-3), limits.last()) {
        (Some(limit), _) => {
            Ok(format!("Its top is {height:.2} m high: low enough to be {}, up to {:.2} m.", limit.words, limit.height))
        }
        (None, Some(last)) => Err(format!("Its top is {height:.2} m high: no move gets above {:.2} m.", last.height)),
        (None, None) => Ok(format!("Its top is {height:.2} m high.")),
    }
}
