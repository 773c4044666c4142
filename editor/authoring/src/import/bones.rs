//! A model's nodes as plain data, in the pose that its skin was bound in.

use super::{names, skin::Skin, tree::Tree};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::PropertyValue,
        graph::Graph,
        node::Node,
        transform::{Transform, TransformBuilder},
    },
};
use std::collections::{BTreeMap, BTreeSet};
use traceur::{
    internal::{HUMANOID_PART, is_bind_proxy},
    math::{Isometry, Vec3, frame_of},
};

/// A bone that is turned less than this from where it was bound, in radians, is not posed.
const UNPOSED: f32 = 0.02;
/// Lengths within this share of each other are the same.
const SAME_LENGTH: f32 = 0.1;

/// Nodes go by their index, and each comes after its parent.
pub struct Bones {
    pub names: Vec<String>,
    pub tree: Tree,
    /// The local transforms that the file's own clips start from.
    pub saved: Vec<Transform>,
    /// The local transforms at rest.
    pub locals: Vec<Matrix4<f32>>,
    pub world: Vec<Matrix4<f32>>,
    /// The space that the model was built in, whose axes it is square to.
    pub built_in: Option<Matrix4<f32>>,
    pub skin: Skin,
    /// How many vertices' worth of the skin each node moves.
    pub weights: Vec<f32>,
    /// Whether each node could play a part.
    pub is_bone: Vec<bool>,
    /// The part that a VRM file gives each node, by VRM's name for it.
    pub marks: Vec<Option<String>>,
}

/// A node and all below it but bind proxies, in the order that [`Bones`] has them, each with its parent's index.
pub fn nodes_below(graph: &Graph, top: Handle<Node>) -> (Vec<Handle<Node>>, Tree) {
    let (mut nodes, mut parents, mut next) = (vec![top], vec![None], 0);
    while let Some(&node) = nodes.get(next) {
        nodes.extend(graph[node].children().iter().filter(|&&child| !is_bind_proxy(&graph[child])));
        parents.resize(nodes.len(), Some(next));
        next += 1;
    }
    (nodes, Tree(parents))
}

/// A transform's frame, where a mirroring counts as a negative scale on all three axes.
pub fn frame_and_scale(transform: &Matrix4<f32>) -> (Isometry, Vec3) {
    let sign = transform.determinant().signum();
    let frame = frame_of(&(transform * Matrix4::new_scaling(sign)));
    (frame, Vec3::from_fn(|axis, _| sign * transform.column(axis).norm()))
}

impl Bones {
    pub fn read(graph: &Graph) -> Self {
        let (nodes, tree) = nodes_below(graph, graph.root());
        let (skin, each) = (Skin::read(graph, &nodes), || nodes.iter().map(|&node| &graph[node]));
        let weights = skin.weights(nodes.len());
        // A figure with no skin is made of rigid pieces, which are its bones.
        let is_rigid = weights.iter().all(|&weight| weight == 0.0);
        let is_bone = each().zip(&weights).map(|(node, &weight)| {
            node.parent().is_some() && (node.is_pivot() || node.is_mesh() && (is_rigid || weight > 0.0))
        });
        let mut bones = Self {
            names: each().map(|node| node.name_owned()).collect(),
            saved: each().map(|node| node.local_transform().clone()).collect(),
            is_bone: is_bone.collect(),
            marks: each().map(mark).collect(),
            locals: Vec::new(),
            world: Vec::new(),
            built_in: None,
            tree,
            skin,
            weights,
        };
        bones.even_out_scales();
        bones.locals = bones.saved.iter().map(Transform::matrix).collect();
        bones.locate();
        bones.return_to_bind_pose();
        bones
    }

    pub fn position(&self, node: usize) -> Vec3 {
        self.world[node].column(3).xyz()
    }

    pub fn distance(&self, one: usize, other: usize) -> f32 {
        (self.position(one) - self.position(other)).norm()
    }

    /// Every node that could play a part.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.names.len()).filter(|&node| self.is_bone[node])
    }

    /// A node by its name. A bone that shares its name with a mesh is found by what it was called in the file.
    pub fn named(&self, name: &str) -> Option<usize> {
        let exact = |&node: &usize| self.names[node] == name;
        let namesake = || self.all().find(|&node| names::unqualified(&self.names[node]) == names::unqualified(name));
        self.all().find(exact).or_else(namesake).or_else(|| (0..self.names.len()).find(exact))
    }

    /// Where each node is with these local transforms.
    pub fn placed(&self, locals: impl Iterator<Item = Matrix4<f32>>, root: Matrix4<f32>) -> Vec<Matrix4<f32>> {
        let mut world: Vec<Matrix4<f32>> = Vec::with_capacity(self.names.len());
        for (local, parent) in locals.zip(&self.tree.0) {
            world.push(parent.map_or(root, |parent| world[parent] * local));
        }
        world
    }

    /// Adds a node that the file lacks, at a place in the world and turned as its parent is.
    pub fn add(&mut self, name: String, parent: usize, position: Vec3) -> usize {
        let offset = self.world[parent].try_inverse().unwrap_or_default().transform_point(&position.into()).coords;
        let local = TransformBuilder::new().with_local_position(offset).build();
        self.world.push(self.world[parent] * local.matrix());
        self.locals.push(local.matrix());
        self.saved.push(local);
        self.names.push(name);
        self.tree.0.push(Some(parent));
        self.weights.push(0.0);
        self.is_bone.push(true);
        self.marks.push(None);
        self.names.len() - 1
    }

    /// Makes these the nodes' places at rest.
    pub fn pose(&mut self, world: Vec<Matrix4<f32>>) {
        for (node, parent) in self.tree.0.iter().enumerate() {
            let parent = parent.and_then(|parent| world[parent].try_inverse());
            self.locals[node] = parent.map_or(self.locals[node], |parent| parent * world[node]);
        }
        self.world = world;
    }

    /// The bones that hang from a node.
    pub fn bones_below(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.tree.children(node).filter(|&child| self.is_bone[child])
    }

    /// A model that is drawn mirrored is turned the right way out, so that its left hand is on its left.
    pub fn handedness(&self) -> f32 {
        self.world[0][0]
    }

    fn locate(&mut self) {
        self.world = self.placed(self.locals.iter().copied(), Matrix4::identity());
    }

    /// A limb that turns below a stretched node would change its length.
    fn even_out_scales(&mut self) {
        for node in 0..self.names.len() {
            let scale = **self.saved[node].scale();
            let holds_bones = self.tree.children(node).any(|child| self.tree.children(child).next().is_some());
            if holds_bones && scale.amax() > 1.01 * scale.amin() && scale.amin() > 0.0 {
                self.saved[node].set_scale(scale.map(f32::signum) * libm::cbrtf(scale.product().abs()));
            }
        }
    }

    /// A file may be saved in mid-stride. Only its skin then remembers how it stands.
    fn return_to_bind_pose(&mut self) {
        let Some((mesh, main)) = self.skin.main().map(|(mesh, joints)| (mesh, joints.clone())) else { return };
        let unbinds = self.skin.unbinds();
        // The main mesh may be a single limb.
        let highest = |&joint: &usize| self.tree.upward(joint).filter(|above| unbinds.contains_key(above)).last();
        let Some(anchor) = main.first().and_then(highest) else { return };
        let space_by = |joint: usize| self.world[joint] * unbinds[&joint];
        let is_posed = |&joint: &usize| turn_between(&space_by(joint), &space_by(anchor)) > UNPOSED;
        let mut space = space_by(anchor);
        if unbinds.keys().any(is_posed) {
            // The anchor may be posed too, and the mesh was most likely built in the space of a node.
            let spaces = self.tree.upward(anchor).skip(1).chain([mesh]).map(|node| self.world[node]);
            let is_near = |other: &Matrix4<f32>| {
                is_same_length(libm::cbrtf(other.determinant()), libm::cbrtf(space.determinant()))
                    && turn_between(other, &space) < 0.7
            };
            let nearest =
                spaces.filter(is_near).min_by(|a, b| turn_between(a, &space).total_cmp(&turn_between(b, &space)));
            space = nearest.unwrap_or(space);
            self.bind(&space, &main, &unbinds);
        }
        let root = Matrix4::new_scaling(space.determinant().signum());
        self.world = self.placed(self.locals.iter().copied(), root);
        self.built_in = Some(root * space);
    }

    /// Exporters write nonsense for joints that move no skin, and another mesh may be bound in another space.
    /// So a joint is moved only if that leaves its bone as long as it was, or if most of the main mesh's are.
    fn bind(&mut self, space: &Matrix4<f32>, main: &BTreeSet<usize>, unbinds: &BTreeMap<usize, Matrix4<f32>>) {
        let bound = |joint: usize| Some(space * unbinds.get(&joint)?.try_inverse()?);
        let keeps_length = |joint: usize| {
            let (above, frame) = self.tree.upward(joint).skip(1).find_map(|above| Some((above, bound(above)?)))?;
            Some(is_same_length((bound(joint)?.column(3) - frame.column(3)).norm(), self.distance(joint, above)))
        };
        let votes: Vec<_> = main.iter().copied().filter_map(keeps_length).collect();
        if 2 * votes.iter().filter(|&&keeps| keeps).count() < votes.len() {
            return;
        }
        let (mut locals, mut world) = (self.locals.clone(), self.world.clone());
        for node in 1..locals.len() {
            let parent = world[self.tree.parent(node).unwrap_or(0)];
            let target = bound(node).filter(|_| main.contains(&node) || keeps_length(node) == Some(true));
            if let Some((target, unplace)) = target.zip(parent.try_inverse()) {
                locals[node] = unplace * target;
            }
            world[node] = parent * locals[node];
        }
        self.locals = locals;
    }
}

fn mark(node: &Node) -> Option<String> {
    match &node.find_first_property_ref(HUMANOID_PART)?.value {
        PropertyValue::String(part) => Some(part.clone()),
        _ => None,
    }
}

fn turn_between(one: &Matrix4<f32>, other: &Matrix4<f32>) -> f32 {
    frame_and_scale(one).0.rotation.angle_to(&frame_and_scale(other).0.rotation)
}

pub fn is_same_length(one: f32, other: f32) -> bool {
    (one - other).abs() <= SAME_LENGTH * one.abs().max(other.abs())
}
