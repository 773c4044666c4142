//! A primitive's vertices and triangles, with whatever the file leaves out filled in.

use super::{ModelError, accessor, file::File, mapping::Mapping};
use crate::math::{UP, Vec3};
use fyrox::core::algebra::Vector2;
use gltf::{Primitive, Semantic, mesh::Mode};

/// No level reaches this far, in a model's own units, and the squares of larger sizes overflow.
pub(super) const FURTHEST: f32 = 1e9;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vertex {
    /// Its place in the file's lists, by which morph targets know it.
    pub source: usize,
    pub position: Vec3,
    pub normal: Vec3,
    /// With its handedness.
    pub tangent: [f32; 4],
    pub texel: Vector2<f32>,
    /// For the pictures that lie otherwise than the first.
    pub second_texel: Vector2<f32>,
    pub color: [f32; 4],
    /// Its four strongest joints, each with its weight.
    pub joints: [(usize, f32); 4],
}

pub(super) struct Geometry {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    pub has_colors: bool,
    pub has_second_texels: bool,
    pub has_joints: bool,
}

impl Geometry {
    /// None if it has no triangles.
    pub fn read(file: &File, primitive: &Primitive) -> Result<Option<Self>, ModelError> {
        let (mapping, second) = Mapping::of(&primitive.material());
        let Some(positions) = primitive.get(&Semantic::Positions) else { return Ok(None) };
        let positions = accessor::numbers::<3>(file, &positions)?;
        if !positions.iter().flatten().all(|value| value.abs() < FURTHEST) {
            return Err(ModelError::damaged("it has a vertex at an impossible position"));
        }
        let (count, triangles) = (positions.len(), triangles(file, primitive, positions.len())?);
        let attribute = |semantic: Semantic| {
            let values = primitive.get(&semantic).map(|values| accessor::numbers::<4>(file, &values)).transpose()?;
            let is_short = values.as_ref().is_some_and(|values| values.len() < count);
            if is_short { Err(ModelError::damaged(format!("a mesh has too few of {semantic:?}"))) } else { Ok(values) }
        };
        let (normals, tangents) = (attribute(Semantic::Normals)?, attribute(Semantic::Tangents)?);
        let (texels, colors) = (attribute(Semantic::TexCoords(mapping.set))?, attribute(Semantic::Colors(0))?);
        let second_texels = second.map(|own| attribute(Semantic::TexCoords(own.set))).transpose()?.flatten();
        let mut skin = Vec::new();
        while let Some(set) =
            attribute(Semantic::Joints(skin.len() as u32))?.zip(attribute(Semantic::Weights(skin.len() as u32))?)
        {
            skin.push(set);
        }
        let vertices = positions.into_iter().enumerate().map(|(source, position)| {
            let of = |values: &Option<Vec<[f32; 4]>>| values.as_ref().map(|values| values[source]);
            let influences = skin.iter().flat_map(|(joints, weights)| joints[source].into_iter().zip(weights[source]));
            let texel = |values, mapping: Option<Mapping>| {
                of(values).zip(mapping).map_or(Vector2::zeros(), |([u, v, ..], own)| own.apply(Vector2::new(u, v)))
            };
            Vertex {
                source,
                position: position.into(),
                normal: of(&normals).and_then(|[x, y, z, _]| Vec3::new(x, y, z).try_normalize(1e-12)).unwrap_or(UP),
                tangent: of(&tangents).unwrap_or_default(),
                texel: texel(&texels, Some(mapping)),
                second_texel: texel(&second_texels, second),
                color: of(&colors).unwrap_or([1.0; 4]),
                joints: strongest(influences),
            }
        });
        let (has_colors, has_second_texels, has_joints) = (colors.is_some(), second.is_some(), !skin.is_empty());
        let mut geometry = Self { vertices: vertices.collect(), triangles, has_colors, has_second_texels, has_joints };
        if normals.is_none() {
            geometry.shade_flat();
        }
        if normals.is_none() || tangents.is_none() {
            geometry.find_tangents();
        }
        Ok(Some(geometry).filter(|geometry| !geometry.triangles.is_empty()))
    }

    fn shade_flat(&mut self) {
        let faces = self.triangles.iter().flat_map(|corners| {
            let corners @ [a, b, c] = corners.map(|corner| self.vertices[corner as usize]);
            let normal = (b.position - a.position).cross(&(c.position - a.position)).try_normalize(0.0).unwrap_or(UP);
            corners.map(|vertex| Vertex { normal, ..vertex })
        });
        self.vertices = faces.collect();
        self.triangles =
            (0..self.triangles.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner)).collect();
    }

    /// The engine's own way gives NaN where a face has no texture, and logs each sliver.
    fn find_tangents(&mut self) {
        // The directions in which a picture's right and up lie at each vertex.
        let mut axes = vec![[Vec3::zeros(); 2]; self.vertices.len()];
        for corners in &self.triangles {
            let [a, b, c] = corners.map(|corner| &self.vertices[corner as usize]);
            let (sides, steps) = ([b, c].map(|end| end.position - a.position), [b, c].map(|end| end.texel - a.texel));
            let turn = steps[0].perp(&steps[1]).signum();
            let right = (sides[0] * steps[1].y - sides[1] * steps[0].y) * turn;
            let up = (sides[0] * steps[1].x - sides[1] * steps[0].x) * turn;
            for &corner in corners {
                axes[corner as usize][0] += right;
                axes[corner as usize][1] += up;
            }
        }
        for (vertex, [right, up]) in self.vertices.iter_mut().zip(axes) {
            let along_face = |axis: Vec3| (axis - vertex.normal * axis.dot(&vertex.normal)).try_normalize(1e-20);
            let any = || along_face(Vec3::ith(vertex.normal.iamin(), 1.0));
            let tangent = along_face(right).filter(|axis| axis.x.is_finite()).or_else(any).unwrap_or(Vec3::x());
            vertex.tangent = tangent.push(if vertex.normal.cross(&tangent).dot(&up) < 0.0 { -1.0 } else { 1.0 }).into();
        }
    }
}

fn triangles(file: &File, primitive: &Primitive, count: usize) -> Result<Vec<[u32; 3]>, ModelError> {
    let corners = match primitive.indices() {
        Some(indices) => accessor::indices(file, &indices)?,
        None => (0..count as u32).collect(),
    };
    if corners.iter().any(|&corner| corner as usize >= count) {
        return Err(ModelError::damaged("it has a triangle whose corner is missing"));
    }
    let runs = corners.array_windows();
    Ok(match primitive.mode() {
        Mode::Triangles => corners.as_chunks().0.to_vec(),
        Mode::TriangleStrip => {
            runs.enumerate().map(|(index, &[a, b, c])| if index % 2 == 0 { [a, b, c] } else { [a, c, b] }).collect()
        }
        Mode::TriangleFan => runs.map(|&[_, b, c]| [b, c, corners[0]]).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    })
}

/// The renderer blends four joints, and does not see to it that their weights add up to one.
fn strongest(influences: impl Iterator<Item = (f32, f32)>) -> [(usize, f32); 4] {
    let mut kept = [(0, 0.0_f32); 4];
    for (joint, weight) in influences {
        if let Some(weakest) = kept.iter_mut().min_by(|a, b| a.1.total_cmp(&b.1)).filter(|weakest| weight > weakest.1) {
            *weakest = (joint as usize, weight);
        }
    }
    let total: f32 = kept.iter().map(|(_, weight)| weight).sum();
    if total > 0.0 {
        kept.map(|(joint, weight)| (joint, weight / total))
    } else {
        [(0, 1.0), (0, 0.0), (0, 0.0), (0, 0.0)]
    }
}
