//! Turns a primitive into surfaces that the renderer can draw.

use super::{
    ModelError, accessor,
    color::from_linear,
    file::File,
    geometry::{Geometry, Vertex},
    shader::{SECOND_TEXEL_LOCATION, SHADE_ATTRIBUTE},
};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{Uuid, algebra::Vector3, math::TriangleDefinition},
    fxhash::FxHashMap,
    material::shader::ShaderDefinition,
    scene::mesh::{
        buffer::{
            BytesStorage, TriangleBuffer, VertexAttributeDataType, VertexAttributeDescriptor, VertexAttributeUsage,
            VertexBuffer, VertexTrait,
        },
        surface::{BlendShape, BlendShapesContainer, InputBlendShapeData, SurfaceData, SurfaceResource},
        vertex::{AnimatedVertex, StaticVertex},
    },
};
use gltf::{Mesh, Primitive};
use half::f16;
use std::collections::BTreeSet;

/// The renderer panics on a surface with more.
const MOST_JOINTS: usize = ShaderDefinition::MAX_BONE_MATRICES;
pub(super) const MOST_MORPHS: usize = 4 * ShaderDefinition::MAX_BLEND_SHAPE_WEIGHT_GROUPS;

/// A primitive, or as much of it as can be drawn at once.
#[derive(Clone)]
pub(super) struct Batch {
    pub data: SurfaceResource,
    /// The places in the skin of the joints that its vertices count by.
    pub joints: Vec<usize>,
}

/// `joint_count` is that of the skin that moves the mesh, or 0.
pub(super) fn batches(
    file: &File,
    mesh: &Mesh,
    primitive: &Primitive,
    joint_count: usize,
) -> Result<Vec<Batch>, ModelError> {
    let Some(mut geometry) = Geometry::read(file, primitive)? else {
        return Ok(Vec::new());
    };
    geometry.has_joints &= joint_count > 0;
    let joint_count = if geometry.has_joints { joint_count } else { 0 };
    if joint_count > 0 && geometry.vertices.iter().flat_map(joints_of).any(|joint| joint >= joint_count) {
        return Err(ModelError::damaged("a vertex is bound to a joint that its skin lacks"));
    }
    let parts =
        if joint_count <= MOST_JOINTS { vec![(geometry, (0..joint_count).collect())] } else { split(&geometry) };
    let batches = parts.into_iter().map(|(part, joints)| {
        let triangles = TriangleBuffer::new(part.triangles.iter().copied().map(TriangleDefinition).collect());
        let mut data = SurfaceData::new(vertex_buffer(&part, &joints)?, triangles);
        let morphs = morphs(file, mesh, primitive, &part)?;
        data.blend_shapes_container =
            (!morphs.is_empty()).then(|| BlendShapesContainer::from_lists(&data.vertex_buffer, &morphs));
        Ok(Batch { data: SurfaceResource::new_ok(Uuid::new_v4(), ResourceKind::External, data), joints })
    });
    batches.collect()
}

/// A mesh's morph targets, by name, with weights in per cent.
pub(super) fn blend_shapes(mesh: &Mesh, weights: Option<&[f32]>) -> Vec<BlendShape> {
    let extras: Option<serde_json::Value> =
        mesh.extras().as_ref().and_then(|extras| serde_json::from_str(extras.get()).ok());
    let count = mesh.primitives().next().map_or(0, |primitive| primitive.morph_targets().len()).min(MOST_MORPHS);
    let shapes = (0..count).map(|index| BlendShape {
        weight: 100.0 * weights.or(mesh.weights()).and_then(|weights| weights.get(index)).unwrap_or(&0.0),
        name: extras
            .as_ref()
            .and_then(|extras| extras["targetNames"][index].as_str())
            .map_or(index.to_string(), str::to_owned),
    });
    shapes.collect()
}

fn joints_of(vertex: &Vertex) -> impl Iterator<Item = usize> + use<> {
    vertex.joints.into_iter().filter(|(_, weight)| *weight > 0.0).map(|(joint, _)| joint)
}

/// Shares the triangles out among parts that each have few enough joints.
fn split(whole: &Geometry) -> Vec<(Geometry, Vec<usize>)> {
    let mut groups: Vec<(BTreeSet<usize>, Vec<[u32; 3]>)> = Vec::new();
    for corners in &whole.triangles {
        let needed: BTreeSet<_> =
            corners.iter().flat_map(|&corner| joints_of(&whole.vertices[corner as usize])).collect();
        let has_room = |joints: &BTreeSet<usize>| {
            joints.len() + needed.iter().filter(|joint| !joints.contains(joint)).count() <= MOST_JOINTS
        };
        match groups.iter_mut().find(|(joints, _)| has_room(joints)) {
            Some((joints, triangles)) => {
                joints.extend(&needed);
                triangles.push(*corners);
            }
            None => groups.push((needed, vec![*corners])),
        }
    }
    let parts = groups.into_iter().map(|(joints, mut triangles)| {
        let (mut vertices, mut places) = (Vec::new(), FxHashMap::default());
        for corner in triangles.as_flattened_mut() {
            *corner = *places.entry(*corner).or_insert_with(|| {
                vertices.push(whole.vertices[*corner as usize]);
                vertices.len() as u32 - 1
            });
        }
        (Geometry { vertices, triangles, ..*whole }, joints.into_iter().collect())
    });
    parts.collect()
}

fn vertex_buffer(geometry: &Geometry, joints: &[usize]) -> Result<VertexBuffer, ModelError> {
    let stock = if geometry.has_joints { AnimatedVertex::layout() } else { StaticVertex::layout() };
    let mut layout: Vec<_> = stock.iter().map(|attribute| VertexAttributeDescriptor { ..*attribute }).collect();
    layout.extend(geometry.has_second_texels.then_some(VertexAttributeDescriptor {
        usage: VertexAttributeUsage::TexCoord2,
        data_type: VertexAttributeDataType::F32,
        size: 2,
        divisor: 0,
        shader_location: SECOND_TEXEL_LOCATION,
        normalized: false,
    }));
    layout.extend(geometry.has_colors.then_some(SHADE_ATTRIBUTE));
    let mut bytes = Vec::new();
    for vertex in &geometry.vertices {
        let numbers = [vertex.position.as_slice(), vertex.texel.as_slice(), vertex.normal.as_slice(), &vertex.tangent];
        bytes.extend(numbers.into_iter().flatten().flat_map(|number| number.to_ne_bytes()));
        if geometry.has_joints {
            bytes.extend(vertex.joints.iter().flat_map(|(_, weight)| weight.to_ne_bytes()));
            bytes.extend(vertex.joints.map(|(joint, _)| joints.binary_search(&joint).unwrap_or(0) as u8));
        }
        if geometry.has_second_texels {
            bytes.extend(vertex.second_texel.iter().flat_map(|number| number.to_ne_bytes()));
        }
        if geometry.has_colors {
            let color = from_linear(vertex.color);
            bytes.extend([255 - color.r, 255 - color.g, 255 - color.b, color.a]);
        }
    }
    VertexBuffer::new_with_layout(&layout, geometry.vertices.len(), BytesStorage::new(bytes))
        .map_err(ModelError::damaged)
}

fn morphs(
    file: &File,
    mesh: &Mesh,
    primitive: &Primitive,
    part: &Geometry,
) -> Result<Vec<InputBlendShapeData>, ModelError> {
    let offsets = |values: Option<gltf::Accessor>| {
        let values = values.map_or(Ok(Vec::new()), |values| accessor::numbers::<3>(file, &values))?;
        let moved = part.vertices.iter().zip(0..).filter_map(|(vertex, index)| {
            let offset = values.get(vertex.source).filter(|offset| **offset != [0.0; 3])?;
            Some((index, Vector3::from(offset.map(f16::from_f32))))
        });
        Ok(moved.collect())
    };
    let shapes = primitive.morph_targets().zip(blend_shapes(mesh, None)).map(|(target, shape)| {
        Ok(InputBlendShapeData {
            default_weight: shape.weight,
            name: shape.name,
            positions: offsets(target.positions())?,
            normals: offsets(target.normals())?,
            tangents: offsets(target.tangents())?,
        })
    });
    shapes.collect()
}
