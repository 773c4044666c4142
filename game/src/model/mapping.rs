//! Which pictures a material has, and how they lie on a mesh.

use fyrox::core::algebra::{Matrix2, Rotation2, Vector2};
use gltf::texture::Info;
use serde_json::Value;

/// The shader's names for a material's pictures.
pub(super) const SLOTS: [&str; 5] =
    ["diffuseTexture", "emissionTexture", "normalTexture", "metallicRoughnessTexture", "aoTexture"];

/// How a mesh's coordinates lie on a picture.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mapping {
    pub set: u32,
    linear: Matrix2<f32>,
    offset: Vector2<f32>,
}

pub(super) struct Picture<'a> {
    pub texture: gltf::Texture<'a>,
    pub mapping: Mapping,
}

/// The picture in each of the [`SLOTS`].
pub(super) fn pictures_of<'a>(material: &gltf::Material<'a>) -> [Option<Picture<'a>>; 5] {
    let of_info = |info: Info<'a>| {
        let plain = Mapping::plain(info.tex_coord());
        let mapping = info.texture_transform().map_or(plain, |own| {
            Mapping::new(own.tex_coord().unwrap_or(plain.set), own.offset(), own.rotation(), own.scale())
        });
        Picture { texture: info.texture(), mapping }
    };
    // The crate reads a transform only for the others.
    let of_parts = |texture, set: u32, transform: Option<&Value>| {
        let transform = transform.unwrap_or(&Value::Null);
        let number = |value: &Value, usual: f32| value.as_f64().map_or(usual, |number| number as f32);
        let pair = |field: &str, usual: f32| [0, 1].map(|axis| number(&transform[field][axis], usual));
        let set = transform["texCoord"].as_u64().map_or(set, |set| set as u32);
        let mapping = Mapping::new(set, pair("offset", 0.0), number(&transform["rotation"], 0.0), pair("scale", 1.0));
        Picture { texture, mapping }
    };
    const TRANSFORM: &str = "KHR_texture_transform";
    let metal = material.pbr_metallic_roughness();
    let diffuse = material.pbr_specular_glossiness().and_then(|glossy| glossy.diffuse_texture());
    let color = diffuse.or_else(|| metal.base_color_texture()).map(of_info);
    if material.unlit() {
        return [color, None, None, None, None];
    }
    [
        color,
        material.emissive_texture().map(of_info),
        material.normal_texture().map(|own| of_parts(own.texture(), own.tex_coord(), own.extension_value(TRANSFORM))),
        metal.metallic_roughness_texture().map(of_info),
        material
            .occlusion_texture()
            .map(|own| of_parts(own.texture(), own.tex_coord(), own.extension_value(TRANSFORM))),
    ]
}

impl Mapping {
    /// The shader has two sets of coordinates: those of a material's first picture, and of the first that differs.
    pub fn of(material: &gltf::Material) -> (Self, Option<Self>) {
        let mut mappings = pictures_of(material).into_iter().flatten().map(|picture| picture.mapping);
        let first = mappings.next().unwrap_or(Self::plain(0));
        (first, mappings.find(|other| *other != first))
    }

    fn plain(set: u32) -> Self {
        Self::new(set, [0.0; 2], 0.0, [1.0; 2])
    }

    fn new(set: u32, offset: [f32; 2], rotation: f32, scale: [f32; 2]) -> Self {
        Self { set, linear: Rotation2::new(-rotation) * Matrix2::from_diagonal(&scale.into()), offset: offset.into() }
    }

    pub fn apply(&self, texel: Vector2<f32>) -> Vector2<f32> {
        self.linear * texel + self.offset
    }
}
