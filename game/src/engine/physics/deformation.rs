//! Where a skin and blend shapes put a mesh's vertices, as the renderer works it out.

use crate::math::Vec3;
use fyrox::{
    core::algebra::Matrix4,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait},
            surface::SurfaceData,
        },
    },
};
use half::f16;

/// A blend shape holds this many half floats for each vertex: the offsets of its position, normal and tangent.
const NUMBERS_PER_OFFSET: usize = 9;

pub(crate) struct Deformation {
    /// For each surface, what each of its bones does to a vertex, in the mesh's own space.
    bones: Vec<Vec<Matrix4<f32>>>,
    /// Each blend shape's, from 0 to 1.
    weights: Vec<f32>,
}

impl Deformation {
    /// None for a mesh that is drawn as its vertices are stored.
    pub fn of(graph: &Graph, mesh: &Mesh) -> Option<Self> {
        let is_skinned = mesh.surfaces().iter().any(|surface| !surface.bones().is_empty());
        (is_skinned || mesh.blend_shapes().iter().any(|shape| shape.weight != 0.0)).then_some(())?;
        let to_mesh = mesh.global_transform().try_inverse()?;
        let matrix = |&bone| {
            let placed = graph.try_get_node(bone).map(|bone| bone.global_transform() * bone.inv_bind_pose_transform());
            to_mesh * placed.unwrap_or(Matrix4::identity())
        };
        Some(Self {
            bones: mesh.surfaces().iter().map(|surface| surface.bones().iter().map(matrix).collect()).collect(),
            weights: mesh.blend_shapes().iter().map(|shape| shape.weight / 100.0).collect(),
        })
    }

    /// All that it depends on.
    pub fn numbers(&self) -> impl Iterator<Item = f32> {
        self.bones.iter().flatten().flatten().chain(&self.weights).copied()
    }

    /// Moves the positions of the vertices of the surface at an index.
    pub fn apply(&self, surface: usize, data: &SurfaceData, positions: &mut [Vec3]) {
        let shapes = data.blend_shapes_container.as_ref();
        if let Some((shapes, storage)) = shapes.and_then(|shapes| Some((shapes, shapes.blend_shape_storage.as_ref()?)))
        {
            let storage = storage.data_ref();
            let numbers = storage.data().as_chunks::<2>().0;
            let layers = numbers.chunks((numbers.len() / shapes.blend_shapes.len().max(1)).max(1));
            for (layer, weight) in layers.zip(&self.weights).filter(|(_, weight)| **weight != 0.0) {
                for (position, offset) in positions.iter_mut().zip(layer.chunks_exact(NUMBERS_PER_OFFSET)) {
                    *position += Vec3::from_fn(|axis, _| f16::from_ne_bytes(offset[axis]).to_f32()) * *weight;
                }
            }
        }
        let bones = &self.bones[surface];
        for (position, vertex) in positions.iter_mut().zip(data.vertex_buffer.iter()).filter(|_| !bones.is_empty()) {
            let joints = vertex.read_4_u8(VertexAttributeUsage::BoneIndices);
            let Ok((joints, weights)) =
                joints.and_then(|own| Ok((own, vertex.read_4_f32(VertexAttributeUsage::BoneWeight)?)))
            else {
                return;
            };
            let moved = joints.iter().zip(&weights).filter_map(|(&joint, &weight)| {
                Some(bones.get(usize::from(joint))?.transform_point(&(*position).into()).coords * weight)
            });
            *position = moved.sum();
        }
    }
}
