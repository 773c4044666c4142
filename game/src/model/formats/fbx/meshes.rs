//! An FBX file's meshes, with their skins and blend shapes.

use super::{index_of, vector};
use crate::model::formats::Plain;
use fyrox::fxhash::FxHashMap;
use serde_json::{Value, json};
use ufbx::{BlendChannel, Matrix, Mesh, MeshPart, Node, SkinDeformer};

/// Gives a node's entry its mesh and its skin.
pub(super) fn add(node: &Node, mesh: &Mesh, model: &mut Plain, entry: &mut Value) {
    let skin = mesh.skin_deformers.first().filter(|skin| !skin.clusters.is_empty()).map(|skin| &**skin);
    let mut primitives = Vec::new();
    for part in mesh.material_parts.iter().filter(|_| mesh.num_triangles > 0) {
        let mut primitive = primitive_of(node, mesh, part, skin, model);
        primitive["material"] =
            json!(node.materials.get(part.index as usize).map(|material| material.element.typed_id));
        primitives.push(primitive);
    }
    let names = Vec::from_iter(channels(mesh).map(|channel| &*channel.element.name));
    let weights = Vec::from_iter(channels(mesh).map(|channel| channel.weight));
    let mesh = json!({"primitives": primitives, "weights": weights, "extras": {"targetNames": names}});
    entry["mesh"] = model.push("meshes", mesh).into();
    if let Some(skin) = skin {
        entry["skin"] = add_skin(node, skin, model).into();
    }
}

pub(super) fn channels(mesh: &Mesh) -> impl Iterator<Item = &BlendChannel> {
    mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels)
}

/// Its last joint is the mesh's own node, for the vertices that no bone moves, if there are any.
fn add_skin(node: &Node, skin: &SkinDeformer, model: &mut Plain) -> usize {
    let bones = skin.clusters.iter().map(|cluster| {
        (cluster.bone_node.as_ref().and_then(|bone| index_of(bone)).or(index_of(node)), cluster.mesh_node_to_bone)
    });
    let has_loose = skin.vertices.iter().any(|vertex| vertex.num_weights == 0);
    let (joints, unbinds): (Vec<_>, Vec<_>) =
        bones.chain(has_loose.then(|| (index_of(node), Matrix::identity()))).unzip();
    let columns = |matrix: &Matrix| {
        let Matrix { m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23 } = *matrix;
        [m00, m10, m20, 0.0, m01, m11, m21, 0.0, m02, m12, m22, 0.0, m03, m13, m23, 1.0].map(|number| number as f32)
    };
    let unbinds = model.add_floats(16, unbinds.iter().flat_map(columns));
    model.push("skins", json!({"joints": joints, "inverseBindMatrices": unbinds}))
}

fn primitive_of(node: &Node, mesh: &Mesh, part: &MeshPart, skin: Option<&SkinDeformer>, model: &mut Plain) -> Value {
    let (corners, indices) = distinct_corners(mesh, part);
    let vertices = || corners.iter().map(|&corner| mesh.vertex_indices[corner] as usize);
    let (place, turn) = (&node.geometry_to_node, ufbx::matrix_for_normals(&node.geometry_to_node));
    let positions = corners.iter().flat_map(|&own| vector(ufbx::transform_position(place, mesh.vertex_position[own])));
    let normals = corners.iter().flat_map(|&own| vector(ufbx::transform_direction(&turn, mesh.vertex_normal[own])));
    let mut attributes = json!({"POSITION": model.add_floats(3, positions), "NORMAL": model.add_floats(3, normals)});
    if mesh.vertex_uv.exists {
        let texels = corners.iter().map(|&own| mesh.vertex_uv[own]).flat_map(|texel| [texel.x, 1.0 - texel.y]);
        attributes["TEXCOORD_0"] = model.add_floats(2, texels.map(|number| number as f32)).into();
    }
    if let Some(skin) = skin {
        let influences = Vec::from_iter(vertices().flat_map(|vertex| influences(skin, vertex)));
        attributes["JOINTS_0"] = model.add_floats(4, influences.iter().map(|(joint, _)| *joint)).into();
        attributes["WEIGHTS_0"] = model.add_floats(4, influences.iter().map(|(_, weight)| *weight)).into();
    }
    let targets = Vec::from_iter(channels(mesh).map(|channel| {
        let offset = |vertex| channel.target_shape.as_ref().map(|shape| shape.get_vertex_offset(vertex));
        let offsets = vertices().map(|vertex| ufbx::transform_direction(place, offset(vertex).unwrap_or_default()));
        json!({"POSITION": model.add_floats(3, offsets.flat_map(vector))})
    }));
    json!({"attributes": attributes, "indices": model.add_indices(indices), "targets": targets})
}

/// The corners that differ in place, normal or texel, and the triangles as indices into those.
fn distinct_corners(mesh: &Mesh, part: &MeshPart) -> (Vec<usize>, Vec<u32>) {
    let (mut corners, mut indices, mut known) = (Vec::new(), Vec::new(), FxHashMap::default());
    let mut triangles = vec![0; 3 * mesh.max_face_triangles];
    for &face in &part.face_indices {
        let count = ufbx::triangulate_face(&mut triangles, mesh, mesh.faces[face as usize]) as usize;
        for corner in triangles[..3 * count].iter().map(|&corner| corner as usize) {
            let texel = mesh.vertex_uv.exists.then(|| mesh.vertex_uv[corner]).map(|texel| [texel.x, texel.y]);
            let normal = vector(mesh.vertex_normal[corner]).map(f32::to_bits);
            let key = (mesh.vertex_indices[corner], normal, texel.map(|texel| texel.map(f64::to_bits)));
            indices.push(*known.entry(key).or_insert_with(|| {
                corners.push(corner);
                corners.len() as u32 - 1
            }));
        }
    }
    // A saved scene knows a surface by its material's slot, so an unused slot gets a triangle of no size.
    if corners.is_empty() { (vec![0], vec![0; 3]) } else { (corners, indices) }
}

/// The library lists them from the strongest on.
fn influences(skin: &SkinDeformer, vertex: usize) -> [(f32, f32); 4] {
    let weights = skin
        .vertices
        .get(vertex)
        .map_or(&[][..], |own| &(*skin.weights)[own.weight_begin as usize..][..own.num_weights as usize]);
    std::array::from_fn(|slot| match weights.get(slot) {
        Some(weight) => (weight.cluster_index as f32, weight.weight as f32),
        None if slot == 0 => (skin.clusters.len() as f32, 1.0),
        None => (0.0, 0.0),
    })
}
