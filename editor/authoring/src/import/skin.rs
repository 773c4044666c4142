//! A model's vertices, and the nodes that move them.

use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait},
        },
        node::Node,
    },
};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use traceur::{internal::is_bind_proxy, math::Vec3};

struct Vertex {
    position: Vec3,
    /// Nodes, each with its weight. All are zero in a mesh that has no bones.
    joints: [(usize, f32); 4],
}

/// One mesh. Each may be bound from an origin of its own.
struct Piece {
    node: usize,
    vertices: Vec<Vertex>,
    /// The inverse bind matrix of each joint that its skin lists.
    unbinds: BTreeMap<usize, Matrix4<f32>>,
    /// Those of them that move any of it. Exporters write nonsense for the others.
    movers: BTreeSet<usize>,
}

/// All of a model's meshes. Nodes go by their index in the list that it was read with.
pub struct Skin {
    /// From the one that most joints move on.
    pieces: Vec<Piece>,
}

pub struct Point {
    pub mesh: usize,
    pub node: usize,
    pub position: Vec3,
}

impl Skin {
    pub fn read(graph: &Graph, nodes: &[Handle<Node>]) -> Self {
        let indices: HashMap<_, _> = nodes.iter().copied().zip(0..).collect();
        let meshes = nodes.iter().enumerate().filter_map(|(index, &node)| Some((index, graph[node].cast::<Mesh>()?)));
        let mut pieces = Vec::from_iter(meshes.map(|(node, mesh)| Piece::read(graph, node, mesh, &indices)));
        pieces.sort_by_key(|piece| std::cmp::Reverse((piece.movers.len(), piece.node)));
        Self { pieces }
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// The mesh that most joints move, with those.
    pub fn main(&self) -> Option<(usize, &BTreeSet<usize>)> {
        self.pieces.first().map(|piece| (piece.node, &piece.movers))
    }

    /// The inverse bind matrix of each joint that moves any skin, from the space of the main mesh. Another mesh's space is
    /// found through a joint that the two share.
    pub fn unbinds(&self) -> BTreeMap<usize, Matrix4<f32>> {
        let (mut unbinds, mut left) = (BTreeMap::<usize, Matrix4<f32>>::new(), Vec::from_iter(&self.pieces));
        while !left.is_empty() {
            let shared = |piece: &Piece| piece.movers.iter().copied().find(|joint| unbinds.contains_key(joint));
            let piece = left.remove(left.iter().position(|piece| shared(piece).is_some()).unwrap_or(0));
            let listed = || unbinds.keys().copied().find(|joint| piece.unbinds.contains_key(joint));
            let from_main = shared(piece)
                .or_else(listed)
                .and_then(|joint| Some(piece.unbinds[&joint].try_inverse()? * unbinds[&joint]));
            for &joint in &piece.movers {
                unbinds.entry(joint).or_insert(piece.unbinds[&joint] * from_main.unwrap_or(Matrix4::identity()));
            }
        }
        unbinds
    }

    /// How many vertices' worth of the skin each of some number of nodes moves.
    pub fn weights(&self, count: usize) -> Vec<f32> {
        let mut weights = vec![0.0; count];
        let joints = self.pieces.iter().flat_map(|piece| &piece.vertices).flat_map(|vertex| vertex.joints);
        joints.for_each(|(joint, weight)| weights[joint] += weight);
        weights
    }

    /// Where each vertex is when the nodes are at `world`, with the node that has most say in that.
    pub fn points<'a>(&'a self, world: &'a [Matrix4<f32>]) -> impl Iterator<Item = Point> + 'a {
        self.pieces.iter().flat_map(move |piece| {
            let mut movers = vec![Matrix4::identity(); world.len()];
            piece.unbinds.iter().for_each(|(&joint, unbind)| movers[joint] = world[joint] * unbind);
            piece.vertices.iter().map(move |vertex| {
                let (mesh, moved) =
                    (piece.node, |by: &Matrix4<f32>| by.transform_point(&vertex.position.into()).coords);
                let joints = vertex.joints.into_iter().filter(|(_, weight)| *weight > 0.0);
                let Some((node, _)) = joints.clone().max_by(|a, b| a.1.total_cmp(&b.1)) else {
                    return Point { mesh, node: mesh, position: moved(&world[mesh]) };
                };
                let total: f32 = joints.clone().map(|(_, weight)| weight).sum();
                let position = joints.map(|(joint, weight)| moved(&movers[joint]) * (weight / total)).sum();
                Point { mesh, node, position }
            })
        })
    }
}

impl Piece {
    fn read(graph: &Graph, node: usize, mesh: &Mesh, indices: &HashMap<Handle<Node>, usize>) -> Self {
        let (mut vertices, mut unbinds) = (Vec::new(), BTreeMap::new());
        for surface in mesh.surfaces() {
            let joints = Vec::from_iter(surface.bones().iter().map(|&bone| {
                let node = graph.try_get_node(bone).ok()?;
                let joint = *indices.get(&if is_bind_proxy(node) { node.parent() } else { bone })?;
                unbinds.insert(joint, node.inv_bind_pose_transform());
                Some(joint)
            }));
            let data = surface.data();
            let data = data.data_ref();
            vertices.extend(data.as_loaded_ref().into_iter().flat_map(|data| data.vertex_buffer.iter()).map(
                |vertex| {
                    let places = vertex.read_4_u8(VertexAttributeUsage::BoneIndices).unwrap_or_default();
                    let weights = vertex.read_4_f32(VertexAttributeUsage::BoneWeight).unwrap_or_default();
                    let joint = |slot: usize| *joints.get(usize::from(places[slot]))?;
                    Vertex {
                        position: vertex.read_3_f32(VertexAttributeUsage::Position).unwrap_or_default(),
                        joints: std::array::from_fn(|slot| {
                            joint(slot).map_or((0, 0.0), |joint| (joint, weights[slot]))
                        }),
                    }
                },
            ));
        }
        let joints = vertices.iter().flat_map(|vertex| vertex.joints);
        Self {
            node,
            movers: joints.filter(|(_, weight)| *weight > 0.0).map(|(joint, _)| joint).collect(),
            vertices,
            unbinds,
        }
    }
}
