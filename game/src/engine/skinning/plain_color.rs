//! Materials that are only a colour, and so can be merged into one with vertex colours.

use crate::model::{SELF_LIGHT, model_shader};
use fyrox::{
    core::color::Color,
    material::shader::ShaderResource,
    material::{
        Material, MaterialProperty, MaterialResource, MaterialResourceBinding, shader::ShaderResourceExtension,
    },
};

#[derive(Clone, Copy)]
pub(super) struct PlainColor {
    pub color: Color,
    pub roughness: f32,
}

impl PlainColor {
    /// None for a material that has a picture, glows, is metal, is seen through, or has a shader of its own.
    pub fn of(material: &MaterialResource) -> Option<Self> {
        let state = material.state();
        let material = state.data_ref()?;
        let is_standard = *material.shader() == ShaderResource::standard();
        let has_picture = material.bindings().values().any(|binding| binding.as_texture().is_some());
        if has_picture || !is_standard && *material.shader() != model_shader(false) {
            return None;
        }
        let property = |name: &str| match material.binding_ref("properties")? {
            MaterialResourceBinding::PropertyGroup(group) => group.property_ref(name),
            MaterialResourceBinding::Texture(_) => None,
        };
        let number = |name, default| property(name).and_then(MaterialProperty::as_float).unwrap_or(default);
        let color = property("diffuseColor").and_then(MaterialProperty::as_color).unwrap_or(Color::WHITE);
        // The standard shader takes its glow and its metal from pictures alone.
        let glows =
            property("emissionStrength").and_then(MaterialProperty::as_vector3).is_some_and(|glow| glow.max() > 0.0);
        let is_dull = is_standard || !glows && number(SELF_LIGHT, 0.0) == 0.0 && number("metallicFactor", 1.0) < 0.25;
        let roughness = if is_standard { 1.0 } else { number("roughnessFactor", 1.0) };
        (is_dull && color.a == u8::MAX).then_some(Self { color, roughness })
    }

    /// The material for vertices that have such colours.
    pub fn material(roughness: f32) -> MaterialResource {
        let mut material = Material::from_shader(model_shader(false));
        material.set_property("metallicFactor", 0.0);
        material.set_property("roughnessFactor", roughness);
        material.set_property("emissionStrength", crate::math::Vec3::zeros());
        MaterialResource::new_embedded(material)
    }

    /// As that material's vertices hold it.
    pub fn shade(self) -> [u8; 4] {
        let Color { r, g, b, a } = self.color;
        [u8::MAX - r, u8::MAX - g, u8::MAX - b, a]
    }
}
