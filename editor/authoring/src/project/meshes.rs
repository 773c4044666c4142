//! Finds what is wrong in an FBX model that the engine loads without a word, and panics on later.

use fyrox::scene::{
    graph::Graph,
    mesh::{
        Mesh,
        buffer::{VertexAttributeUsage, VertexReadTrait},
        surface::SurfaceData,
    },
};
use traceur::internal::{NodeName, math::is_finite};

/// No level reaches this far, in a model's own units, and the squares of larger sizes overflow.
const FURTHEST: f32 = 1e9;
/// The renderer panics on a surface with more.
const MOST_JOINTS: usize = fyrox::material::shader::ShaderDefinition::MAX_BONE_MATRICES;

/// What is wrong with the first node that cannot be used.
pub(super) fn first_broken(graph: &Graph) -> Option<String> {
    graph.linear_iter().find_map(|node| {
        let mut surfaces = node.cast::<Mesh>().into_iter().flat_map(Mesh::surfaces);
        if let Some(joints) = surfaces.clone().map(|surface| surface.bones().len()).find(|&joints| joints > MOST_JOINTS)
        {
            let name = NodeName::of(node);
            return Some(format!(
                "{name} has {joints} joints, and the limit in FBX is {MOST_JOINTS}; export it as glTF"
            ));
        }
        let fault = if node.local_transform().matrix().iter().all(|value| value.abs() < FURTHEST) {
            surfaces.find_map(|surface| fault_of(surface.data().data_ref().as_loaded_ref()?))?
        } else {
            "an impossible position, rotation or scale"
        };
        Some(format!("it is damaged: {} has {fault}", NodeName::of(node)))
    })
}

fn fault_of(surface: &SurfaceData) -> Option<&'static str> {
    let count = surface.vertex_buffer.vertex_count();
    if surface.geometry_buffer.iter().flat_map(|triangle| triangle.0).any(|corner| corner >= count) {
        return Some("a triangle whose corner is missing");
    }
    let mut positions = surface.vertex_buffer.iter().map(|vertex| vertex.read_3_f32(VertexAttributeUsage::Position));
    let is_sound = positions.all(|position| position.is_ok_and(|point| is_finite(point) && point.amax() < FURTHEST));
    (!is_sound).then_some("a vertex at an impossible position")
}
