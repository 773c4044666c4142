//! A model's vertices, and the nodes that move them.

use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    scene::{
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait},
        },
        node::Node,
    },
};
use std::collections::{BTreeSet, HashMap};
use traceur::internal::math::Vec3;

struct Vertex {
    position: Vec3,
    /// Nodes, each with its weight. All are zero in a mesh that has no bones.
    joints: [(usize, f32); 4],
}

/// All of a model's meshes. Nodes go by their index in the list that it was read with.
pub struct Skin {
    /// Each with its node.
    meshes: Vec<(usize, Vec<Vertex>)>,
    /// Each node's inverse bind matrix.
    pub unbinds: Vec<Matrix4<f32>>,
    /// The mesh that has the most joints, with those.
    pub main: Option<(usize, BTreeSet<usize>)>,
}

impl Skin {
    pub fn read(graph: &Graph, nodes: &[Handle<Node>]) -> Self {
        let indices: HashMap<_, _> = nodes.iter().copied().zip(0..).collect();
        let meshes = nodes.iter().enumerate().filter_map(|(index, &node)| Some((index, graph[node].cast::<Mesh>()?)));
        let joints = |mesh: &Mesh| -> BTreeSet<_> {
            mesh.surfaces()
                .iter()
                .flat_map(|surface| surface.bones())
                .filter_map(|bone| indices.get(bone).copied())
                .collect()
        };
        Self {
            main: meshes.clone().map(|(index, mesh)| (index, joints(mesh))).max_by_key(|(_, joints)| joints.len()),
            meshes: meshes.map(|(index, mesh)| (index, vertices(mesh, &indices))).collect(),
            unbinds: nodes.iter().map(|&node| graph[node].inv_bind_pose_transform()).collect(),
        }
    }

    /// How many vertices' worth of the skin each node moves.
    pub fn weights(&self) -> Vec<f32> {
        let mut weights = vec![0.0; self.unbinds.len()];
        let joints = self.meshes.iter().flat_map(|(_, vertices)| vertices).flat_map(|vertex| vertex.joints);
        joints.for_each(|(joint, weight)| weights[joint] += weight);
        weights
    }

    /// Where each vertex is when the nodes are at `world`, with the node that has most say in that.
    pub fn points<'a>(&'a self, world: &'a [Matrix4<f32>]) -> impl Iterator<Item = Point> + 'a {
        let movers: Vec<_> = world.iter().zip(&self.unbinds).map(|(world, unbind)| world * unbind).collect();
        let vertices = self.meshes.iter().flat_map(|(mesh, vertices)| vertices.iter().map(|vertex| (*mesh, vertex)));
        vertices.map(move |(mesh, vertex)| {
            let moved = |by: &Matrix4<f32>| by.transform_point(&vertex.position.into()).coords;
            let joints = vertex.joints.into_iter().filter(|(_, weight)| *weight > 0.0);
            let Some((node, _)) = joints.clone().max_by(|a, b| a.1.total_cmp(&b.1)) else {
                return Point { mesh, node: mesh, position: moved(&world[mesh]) };
            };
            let total: f32 = joints.clone().map(|(_, weight)| weight).sum();
            let position = joints.map(|(joint, weight)| moved(&movers[joint]) * (weight / total)).sum();
            Point { mesh, node, position }
        })
    }
}

pub struct Point {
    pub mesh: usize,
    pub node: usize,
    pub position: Vec3,
}

fn vertices(mesh: &Mesh, indices: &HashMap<Handle<Node>, usize>) -> Vec<Vertex> {
    let mut vertices = Vec::new();
    for surface in mesh.surfaces() {
        let data = surface.data();
        let data = data.data_ref();
        vertices.extend(data.as_loaded_ref().into_iter().flat_map(|data| data.vertex_buffer.iter()).map(|vertex| {
            let places = vertex.read_4_u8(VertexAttributeUsage::BoneIndices).unwrap_or_default();
            let weights = vertex.read_4_f32(VertexAttributeUsage::BoneWeight).unwrap_or_default();
            let joint = |slot: usize| indices.get(surface.bones().get(usize::from(places[slot]))?);
            Vertex {
                position: vertex.read_3_f32(VertexAttributeUsage::Position).unwrap_or_default(),
                joints: std::array::from_fn(|slot| joint(slot).map_or((0, 0.0), |&joint| (joint, weights[slot]))),
            }
        }));
    }
    vertices
}
