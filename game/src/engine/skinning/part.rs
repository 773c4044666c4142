use fyrox::{
    material::MaterialResource,
    scene::{
        collider::BitMask,
        mesh::{RenderPath, surface::SurfaceResource},
    },
};

/// One surface of a mesh.
#[derive(Clone)]
pub struct ModelPart {
    /// Its mesh's name.
    pub name: String,
    /// Its vertices and triangles.
    pub data: SurfaceResource,
    /// Its material.
    pub material: MaterialResource,
    /// Which of the model's matrices its vertices count. A rigid part has one.
    pub matrices: Vec<usize>,
    /// Whether its vertices have bones.
    pub is_skinned: bool,
    pub(crate) style: DrawStyle,
    pub(crate) is_of_sword: bool,
    /// Metres in one unit of its vertices.
    pub(super) unit: f32,
}

/// In which passes something is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct DrawStyle {
    pub path: RenderPath,
    pub mask: BitMask,
    pub casts_shadows: bool,
}
