//! Materials and their pictures.

use super::{
    color::from_linear,
    file::File,
    mapping::{Mapping, Picture, SLOTS, pictures_of},
    shader,
};
use fyrox::{
    core::{algebra::Vector3, parking_lot::Mutex},
    fxhash::FxHashMap,
    material::{Material, MaterialResource},
    resource::texture::{
        Texture, TextureImportOptions, TextureMagnificationFilter, TextureMinificationFilter, TextureResource,
        TextureWrapMode,
    },
};
use gltf::{
    material::AlphaMode,
    texture::{MagFilter, MinFilter, Sampler, WrappingMode},
};
use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

/// What a primitive without a material looks like. The specification's bare white metal would be black here.
const PLAIN: [f32; 4] = [0.45, 0.45, 0.45, 1.0];
/// The renderer lights everything, so an unlit surface glows enough to hide most of that.
const UNLIT_GLOW: f32 = 0.6;

/// The pictures in use, by their content, since a kit of a hundred props often shares one.
#[derive(Clone, Default)]
pub(super) struct Pictures(Arc<Mutex<FxHashMap<u64, TextureResource>>>);

/// The materials of one file, each made once.
pub(super) struct Materials<'a> {
    file: &'a File,
    pictures: &'a Pictures,
    made: FxHashMap<(Option<usize>, bool), MaterialResource>,
    textures: FxHashMap<usize, Option<TextureResource>>,
    /// The ends of sentences about what the model is drawn without.
    pub omissions: Vec<String>,
}

impl<'a> Materials<'a> {
    pub fn new(file: &'a File, pictures: &'a Pictures) -> Self {
        pictures.0.lock().retain(|_, picture| picture.use_count() > 1);
        Self { file, pictures, made: FxHashMap::default(), textures: FxHashMap::default(), omissions: Vec::new() }
    }

    /// The renderer would show a mirrored mesh inside out, so it gets both sides.
    pub fn get(&mut self, source: &gltf::Material, is_mirrored: bool) -> MaterialResource {
        let key = (source.index(), source.double_sided() || is_mirrored);
        if !self.made.contains_key(&key) {
            let material = MaterialResource::new_embedded(self.make(source, key.1));
            self.made.insert(key, material);
        }
        self.made[&key].clone()
    }

    fn make(&mut self, source: &gltf::Material, two_sided: bool) -> Material {
        let (metal, glossy) = (source.pbr_metallic_roughness(), source.pbr_specular_glossiness());
        let (color, metallic, roughness) = match &glossy {
            _ if source.index().is_none() => (PLAIN, 0.0, 1.0),
            _ if source.unlit() => (metal.base_color_factor(), 0.0, 1.0),
            // A gloss map is not read, and its factor alone would make a mirror of everything.
            Some(glossy) if glossy.specular_glossiness_texture().is_some() => (glossy.diffuse_factor(), 0.0, 0.7),
            Some(glossy) => (glossy.diffuse_factor(), 0.0, 1.0 - glossy.glossiness_factor()),
            None => (metal.base_color_factor(), metal.metallic_factor(), metal.roughness_factor()),
        };
        let glow = Vector3::from(source.emissive_factor()) * source.emissive_strength().unwrap_or(1.0);
        let cutoff = match source.alpha_mode() {
            AlphaMode::Opaque => 0.0,
            AlphaMode::Mask => source.alpha_cutoff().unwrap_or(0.5),
            AlphaMode::Blend => shader::DITHERED,
        };
        let mut material = Material::from_shader(shader::model_shader(two_sided));
        material.set_property("diffuseColor", from_linear(color));
        material.set_property("metallicFactor", metallic);
        material.set_property("roughnessFactor", roughness);
        material.set_property("emissionStrength", if source.unlit() { Vector3::zeros() } else { glow });
        material.set_property(shader::SELF_LIGHT, if source.unlit() { UNLIT_GLOW } else { 0.0 });
        material.set_property(shader::ALPHA_CUTOFF, cutoff);
        let ((first, second), mut on_second_texels) = (Mapping::of(source), 0_u32);
        for (place, (slot, picture)) in SLOTS.into_iter().zip(pictures_of(source)).enumerate() {
            let Some(Picture { texture, mapping }) = picture else { continue };
            if mapping != first && Some(mapping) != second {
                let name = source.name().unwrap_or("a material");
                self.omissions
                    .push(format!("is drawn without a picture: {name} maps its pictures in more than two ways"));
            } else if let Some(texture) = self.texture(&texture) {
                on_second_texels |= u32::from(mapping != first) << place;
                material.bind(slot, texture);
            }
        }
        material.set_property(shader::ON_SECOND_TEXELS, on_second_texels);
        material
    }

    fn texture(&mut self, texture: &gltf::Texture) -> Option<TextureResource> {
        let (file, pictures) = (self.file, self.pictures);
        let load = || {
            // A texture may leave its picture to an extension.
            let image = file.document.as_json().textures[texture.index()].source.value();
            let loaded =
                (image < file.document.images().len()).then(|| pictures.load(file, image, &texture.sampler()))?;
            loaded.map_err(|cause| self.omissions.push(format!("is drawn without a picture: {cause}"))).ok()
        };
        self.textures.entry(texture.index()).or_insert_with(load).clone()
    }
}

impl Pictures {
    fn load(&self, file: &File, image: usize, sampler: &Sampler) -> Result<TextureResource, String> {
        let (bytes, options) = (file.image(image)?, options(sampler));
        let mut hasher = DefaultHasher::new();
        (bytes, format!("{options:?}")).hash(&mut hasher);
        if let Some(known) = self.0.lock().get(&hasher.finish()) {
            return Ok(known.clone());
        }
        let texture = Texture::load_from_memory(bytes, options);
        let texture = TextureResource::new_embedded(
            texture.map_err(|error| format!("picture {image} cannot be read ({error})"))?,
        );
        self.0.lock().insert(hasher.finish(), texture.clone());
        Ok(texture)
    }
}

fn options(sampler: &Sampler) -> TextureImportOptions {
    let wrap = |mode| match mode {
        WrappingMode::ClampToEdge => TextureWrapMode::ClampToEdge,
        WrappingMode::MirroredRepeat => TextureWrapMode::MirroredRepeat,
        WrappingMode::Repeat => TextureWrapMode::Repeat,
    };
    let magnify = match sampler.mag_filter() {
        Some(MagFilter::Nearest) => TextureMagnificationFilter::Nearest,
        Some(MagFilter::Linear) | None => TextureMagnificationFilter::Linear,
    };
    let minify = match sampler.min_filter() {
        Some(MinFilter::Nearest) => TextureMinificationFilter::Nearest,
        Some(MinFilter::Linear) => TextureMinificationFilter::Linear,
        Some(MinFilter::NearestMipmapNearest) => TextureMinificationFilter::NearestMipMapNearest,
        Some(MinFilter::LinearMipmapNearest) => TextureMinificationFilter::LinearMipMapNearest,
        Some(MinFilter::NearestMipmapLinear) => TextureMinificationFilter::NearestMipMapLinear,
        Some(MinFilter::LinearMipmapLinear) | None => TextureMinificationFilter::LinearMipMapLinear,
    };
    TextureImportOptions::default()
        .with_magnification_filter(magnify)
        .with_minification_filter(minify)
        .with_s_wrap_mode(wrap(sampler.wrap_s()))
        .with_t_wrap_mode(wrap(sampler.wrap_t()))
}
