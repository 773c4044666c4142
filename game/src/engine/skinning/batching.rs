//! Merges a model's surfaces, simplifies them, and repeats them, so that one draw call shows several characters.
//!
//! The renderer has no instancing. But it uploads 255 matrices for each skinned draw, of which a character needs about 30.

use super::{DrawStyle, ModelPart, plain_color::PlainColor};
use crate::model::SHADE_ATTRIBUTE;
use fyrox::{
    core::math::TriangleDefinition,
    material::{MaterialResource, shader::ShaderDefinition},
    scene::mesh::{
        buffer::{
            BytesStorage, TriangleBuffer, VertexAttributeDescriptor, VertexAttributeUsage as Usage, VertexBuffer,
            VertexReadTrait, VertexTrait,
        },
        surface::{SurfaceData, SurfaceResource},
        vertex::AnimatedVertex,
    },
};
use meshopt::{SimplifyOptions, VertexDataAdapter};

/// How far each level of detail may stray from the model, in metres.
pub(crate) const MESH_ERRORS: [f32; 3] = [0.004, 0.012, 0.04];
/// The metres of error that it counts as to give a vertex another bone. Without it a straight limb would lose its joint.
const SKIN_ERROR: f32 = 0.05;
/// A model is repeated only as often as keeps a batch under this many vertices.
const MOST_VERTICES: usize = 60_000;

/// One level of detail of a model.
pub(crate) struct MergedSurface {
    /// How many characters it has room for.
    pub capacity: usize,
    pub surfaces: Vec<BatchSurface>,
}

pub(crate) struct BatchSurface {
    pub data: SurfaceResource,
    pub material: MaterialResource,
    pub style: DrawStyle,
    /// Those of one character.
    pub triangles: usize,
}

/// Parts that can be drawn as one.
struct MergedPart {
    /// None where vertices hold the colours.
    material: Option<MaterialResource>,
    /// The sum of each triangle's, for those.
    roughness: f32,
    style: DrawStyle,
    /// Without the bones' attributes, which come last.
    layout: Vec<VertexAttributeDescriptor>,
    /// All but each vertex's matrices.
    vertices: Vec<u8>,
    matrices: Vec<[u8; 4]>,
    triangles: Vec<[u32; 3]>,
}

/// One for each of [`MESH_ERRORS`], or none if the model has more matrices than a draw call.
pub(super) fn batches_of(parts: &[ModelPart], matrices: usize) -> Vec<MergedSurface> {
    let room = ShaderDefinition::MAX_BONE_MATRICES / matrices.max(1);
    let batch = |&error: &f32| {
        let mut merged = Vec::new();
        parts.iter().try_for_each(|part| merge(part, error, &mut merged))?;
        let vertices: usize = merged.iter().map(|own| own.matrices.len()).sum();
        let capacity = room.min((MOST_VERTICES / vertices.max(1)).max(1));
        let surfaces =
            merged.iter().filter(|own| !own.triangles.is_empty()).map(|own| own.repeated(capacity, matrices));
        Some(MergedSurface { capacity, surfaces: surfaces.collect::<Option<_>>()? })
    };
    MESH_ERRORS.iter().filter(|_| room > 0).map(batch).collect::<Option<_>>().unwrap_or_default()
}

fn merge(part: &ModelPart, error: f32, merged: &mut Vec<MergedPart>) -> Option<()> {
    // Drawing would wait for the resource while it is simplified.
    let data = part.data.state().data_ref().map(|data| (data.vertex_buffer.clone(), data.geometry_buffer.clone()));
    let (buffer, triangles) = data?;
    let color = PlainColor::of(&part.material).filter(|_| !buffer.has_attribute(Usage::Color));
    let is_kept = |usage| match usage {
        Usage::BoneWeight | Usage::BoneIndices => false,
        Usage::Position | Usage::TexCoord0 | Usage::Normal | Usage::Tangent => true,
        _ => color.is_none(),
    };
    let kept = buffer.layout_descriptor().filter(|attribute| is_kept(attribute.usage));
    let layout = Vec::from_iter(kept.chain(color.map(|_| SHADE_ATTRIBUTE)));
    let material = color.is_none().then(|| part.material.clone());
    let is_alike =
        |own: &MergedPart| (&own.material, own.style) == (&material, part.style) && is_same(&own.layout, &layout);
    let place = merged.iter().position(is_alike).unwrap_or_else(|| {
        let (vertices, matrices, triangles) = Default::default();
        merged.push(MergedPart { material, roughness: 0.0, style: part.style, layout, vertices, matrices, triangles });
        merged.len() - 1
    });
    let skins = Vec::from_iter(buffer.iter().map(|vertex| skin_of(part, &vertex)));
    let corners = Vec::from_iter(triangles.iter().flat_map(|triangle| triangle.0));
    let corners = simplified(&buffer, &corners, &skins, part.unit, error)?;
    let (own, mut places) = (&mut merged[place], vec![None; skins.len()]);
    let mut add = |corner: u32| {
        let corner = corner as usize;
        *places[corner].get_or_insert_with(|| {
            let vertex = &buffer.raw_data()[corner * usize::from(buffer.vertex_size())..];
            for attribute in buffer.layout().iter().filter(|attribute| is_kept(attribute.usage)) {
                let size = usize::from(attribute.size * attribute.data_type.size());
                own.vertices.extend(&vertex[usize::from(attribute.offset)..][..size]);
            }
            own.vertices.extend(color.into_iter().flat_map(PlainColor::shade));
            own.vertices.extend(skins[corner].iter().flat_map(|(_, weight)| weight.to_ne_bytes()));
            own.matrices.push(skins[corner].map(|(matrix, _)| matrix));
            own.matrices.len() as u32 - 1
        })
    };
    let added = Vec::from_iter(corners.as_chunks().0.iter().map(|corners: &[u32; 3]| corners.map(&mut add)));
    own.roughness += color.map_or(0.0, |color| color.roughness * added.len() as f32);
    own.triangles.extend(added);
    Some(())
}

fn is_same(one: &[VertexAttributeDescriptor], other: &[VertexAttributeDescriptor]) -> bool {
    let fields =
        |own: &VertexAttributeDescriptor| (own.usage, own.data_type, own.size, own.shader_location, own.normalized);
    one.iter().map(fields).eq(other.iter().map(fields))
}

/// Four of the model's matrices, each with its weight.
fn skin_of(part: &ModelPart, vertex: &impl VertexReadTrait) -> [(u8, f32); 4] {
    let own = vertex.read_4_u8(Usage::BoneIndices).ok().zip(vertex.read_4_f32(Usage::BoneWeight).ok());
    let (bones, weights) = own.filter(|_| part.is_skinned).unwrap_or(([0; 4].into(), [1.0, 0.0, 0.0, 0.0].into()));
    let matrix = |bone: u8| *part.matrices.get(usize::from(bone)).unwrap_or(&part.matrices[0]) as u8;
    [0, 1, 2, 3].map(|index| (matrix(bones[index]), weights[index]))
}

/// The corners of fewer triangles, over the same vertices.
fn simplified(
    buffer: &VertexBuffer,
    corners: &[u32],
    skins: &[[(u8, f32); 4]],
    unit: f32,
    error: f32,
) -> Option<Vec<u32>> {
    let offset = buffer.layout().iter().find(|attribute| attribute.usage == Usage::Position)?.offset;
    let positions = VertexDataAdapter::new(buffer.raw_data(), buffer.vertex_size().into(), offset.into()).ok()?;
    corners.iter().all(|&corner| (corner as usize) < skins.len()).then_some(())?;
    // Each matrix has a point on a circle, far from those of the next few.
    let point = |&(matrix, weight): &(u8, f32)| glam::Vec2::from_angle(2.4 * f32::from(matrix)) * weight;
    let marks = Vec::from_iter(skins.iter().flat_map(|skin| skin.iter().map(point).sum::<glam::Vec2>().to_array()));
    let weight = SKIN_ERROR / (unit * meshopt::simplify_scale(&positions)).max(1e-6);
    let options = SimplifyOptions::ErrorAbsolute | SimplifyOptions::Prune;
    let (locks, stride) = (vec![false; skins.len()], size_of::<glam::Vec2>());
    Some(meshopt::simplify_with_attributes_and_locks(
        corners,
        &positions,
        &marks,
        &[weight; 2],
        stride,
        &locks,
        0,
        error / unit,
        options,
        None,
    ))
}

impl MergedPart {
    fn repeated(&self, times: usize, matrices: usize) -> Option<BatchSurface> {
        let (count, mut bytes, mut triangles) = (self.matrices.len(), Vec::new(), Vec::new());
        for copy in 0..times {
            for (vertex, own) in self.vertices.chunks(self.vertices.len() / count).zip(&self.matrices) {
                bytes.extend(vertex);
                bytes.extend(own.map(|matrix| matrix + (copy * matrices) as u8));
            }
            let moved = |corners: &[u32; 3]| TriangleDefinition(corners.map(|corner| corner + (copy * count) as u32));
            triangles.extend(self.triangles.iter().map(moved));
        }
        let bones =
            AnimatedVertex::layout().iter().filter(|own| matches!(own.usage, Usage::BoneWeight | Usage::BoneIndices));
        let layout = Vec::from_iter(self.layout.iter().chain(bones).map(|own| VertexAttributeDescriptor { ..*own }));
        let vertices = VertexBuffer::new_with_layout(&layout, times * count, BytesStorage::new(bytes)).ok()?;
        let plain = || PlainColor::material(self.roughness / self.triangles.len() as f32);
        Some(BatchSurface {
            data: SurfaceResource::new_embedded(SurfaceData::new(vertices, TriangleBuffer::new(triangles))),
            material: self.material.clone().unwrap_or_else(plain),
            style: self.style,
            triangles: self.triangles.len(),
        })
    }
}
