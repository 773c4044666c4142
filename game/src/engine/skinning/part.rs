use fyrox::{
    material::MaterialResource,
    renderer::{bundle::RenderContext, is_shadow_pass},
    scene::{
        collider::BitMask,
        mesh::{Mesh, RenderPath, surface::SurfaceResource},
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

impl DrawStyle {
    pub fn of(mesh: &Mesh) -> Self {
        Self { path: mesh.render_path(), mask: *mesh.render_mask, casts_shadows: mesh.cast_shadows() }
    }

    pub fn is_drawn(self, context: &RenderContext) -> bool {
        self.mask & context.render_mask != BitMask::none()
            && (self.casts_shadows || !is_shadow_pass(context.render_pass_name))
    }
}
