//! A model file with all that it links to, checked and in memory.

use super::{
    Format, ModelError,
    color::to_linear,
    formats::{Plain, decompress},
    links::{self, Fetched},
    mapping::pictures_of,
};
use fyrox::{
    asset::io::ResourceIo,
    resource::texture::{Texture, TextureImportOptions},
};
use gltf::{
    Document,
    buffer::View,
    json::{
        self,
        validation::{Error as Breach, Validate},
    },
};
use serde_json::{Value, json};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

const DEEPEST: usize = 200;
/// The kit's own models of releases before 0.2.0, whose colour factors are sRGB.
const SRGB_GENERATOR: &str = "traceur-generator";
/// The beginnings of the extensions that are read, or without which a model only looks plainer.
const UNDERSTOOD: [&str; 16] = [
    "EXT_lights_",
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_meshopt_compression",
    "KHR_animation_pointer",
    "KHR_interactivity",
    "KHR_lights_punctual",
    "KHR_materials_",
    "KHR_mesh_quantization",
    "KHR_node_",
    "KHR_techniques_webgl",
    "KHR_texture_transform",
    "KHR_xmp",
    "VRM",
];

pub(super) struct File {
    pub path: PathBuf,
    pub format: Format,
    pub document: Document,
    /// The rotation and scale that bring it to metres with Y up.
    pub conversion: Option<([f32; 4], [f32; 3])>,
    buffers: Vec<Vec<u8>>,
    linked_buffers: Vec<LinkedFile>,
    /// What the URI of each image in use led to. A picture that is missing does not stop the model.
    linked_images: BTreeMap<usize, Result<Fetched, ModelError>>,
}

/// Another file that a model needs.
#[derive(Clone, Debug, PartialEq)]
pub struct LinkedFile {
    /// As the model has it.
    pub uri: String,
    /// Where it was found.
    pub file: PathBuf,
}

/// The buffers and pictures in other files that a model uses, and that can be read.
pub async fn links_of(model: &Path, io: &dyn ResourceIo) -> Result<Vec<LinkedFile>, ModelError> {
    let File { document, mut linked_buffers, linked_images, .. } = File::read(model, io).await?;
    for (index, image) in linked_images {
        if let (Some(uri), Ok(Fetched { bytes, file: Some(file) })) = (&document.as_json().images[index].uri, image)
            && Texture::load_from_memory(&bytes, TextureImportOptions::default()).is_ok()
        {
            linked_buffers.push(LinkedFile { uri: uri.clone(), file });
        }
    }
    Ok(linked_buffers)
}

impl File {
    pub async fn read(path: &Path, io: &dyn ResourceIo) -> Result<Self, ModelError> {
        let format = Format::of(path).unwrap_or(Format::Gltf);
        let mut model = format.read(&io.load_file(path).await.map_err(ModelError::unreadable)?)?;
        check_extensions(&model)?;
        let mut linked_buffers = Vec::new();
        for index in buffers_in_use(&model) {
            let Some(uri) = model.document["buffers"][index]["uri"].as_str() else { continue };
            let Fetched { bytes, file } = links::fetch(path, uri, io).await?;
            linked_buffers.extend(file.map(|file| LinkedFile { uri: uri.to_owned(), file }));
            model.buffers[index] = bytes;
        }
        decompress(&mut model)?;
        let Plain { document, buffers, conversion } = model;
        let document = checked(document)?;
        let mut linked_images = BTreeMap::new();
        for index in images_in_use(&document) {
            if let Some(uri) = document.as_json().images.get(index).and_then(|image| image.uri.as_ref()) {
                linked_images.insert(index, links::fetch_picture(path, uri, io).await);
            }
        }
        Ok(Self { path: path.to_owned(), format, document, conversion, buffers, linked_buffers, linked_images })
    }

    pub fn bytes(&self, view: &View) -> Result<&[u8], ModelError> {
        let rest = self.buffers[view.buffer().index()].get(view.offset()..);
        let short = || ModelError::damaged(format!("buffer {} is shorter than its views", view.buffer().index()));
        rest.and_then(|rest| rest.get(..view.length())).ok_or_else(short)
    }

    /// The error is the end of a sentence about the model.
    pub fn image(&self, index: usize) -> Result<&[u8], String> {
        if let Some(linked) = self.linked_images.get(&index) {
            return linked.as_ref().map(|own| &*own.bytes).map_err(ToString::to_string);
        }
        let view =
            self.document.as_json().images[index].buffer_view.and_then(|view| self.document.views().nth(view.value()));
        self.bytes(&view.ok_or(format!("its picture {index} has no data"))?).map_err(|error| error.to_string())
    }
}

fn check_extensions(model: &Plain) -> Result<(), ModelError> {
    let mut needed = model.list("extensionsRequired").iter().filter_map(Value::as_str);
    match needed.find(|needed| !UNDERSTOOD.iter().any(|known| needed.starts_with(known))) {
        Some("KHR_texture_basisu") => Err(ModelError::Basis),
        Some(unknown) => Err(ModelError::UnknownExtension(unknown.to_owned())),
        None => Ok(()),
    }
}

/// A compressed view names its data in an extension. Its own buffer is only for readers that lack that.
fn buffers_in_use(model: &Plain) -> BTreeSet<usize> {
    let views = model.list("bufferViews").iter().filter_map(|view| {
        let mut extensions = view["extensions"].as_object().into_iter().flatten();
        extensions.find_map(|(_, packed)| packed["buffer"].as_u64()).or(view["buffer"].as_u64())
    });
    views.map(|buffer| buffer as usize).collect()
}

fn images_in_use(document: &Document) -> BTreeSet<usize> {
    let materials = document.meshes().flat_map(|mesh| mesh.primitives()).map(|primitive| primitive.material());
    let textures = materials.flat_map(|material| pictures_of(&material)).flatten();
    textures.map(|picture| document.as_json().textures[picture.texture.index()].source.value()).collect()
}

fn checked(mut document: Value) -> Result<Document, ModelError> {
    tidy(&mut document);
    let root: json::Root = serde_path_to_error::deserialize(document).map_err(ModelError::damaged)?;
    // The crate's own check of this would panic.
    let attributes = root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|part| part.attributes.values());
    if let Some(missing) = attributes.into_iter().find(|accessor| accessor.value() >= root.accessors.len()) {
        return Err(ModelError::damaged(format!("a mesh uses accessor {missing}, which is not there")));
    }
    let mut first_breach = None;
    // What the crate finds missing or unsupported, the specification allows.
    root.validate(&root, json::Path::new, &mut |path, breach| {
        if !matches!(breach, Breach::Missing | Breach::Unsupported) {
            first_breach.get_or_insert_with(|| format!("{}: {breach}", path()));
        }
    });
    first_breach.map_or(Ok(()), |breach| Err(ModelError::Damaged(breach)))?;
    check_tree(&root)?;
    Ok(Document::from_json_without_validation(root))
}

/// Rewrites what is valid but beyond the `gltf` crate, and drops what is not read and so need not be right.
fn tidy(document: &mut Value) {
    fn each<'a>(parent: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> {
        parent.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten().filter(|item| item.is_object())
    }
    fn remove(parent: &mut Value, field: &str) {
        parent.as_object_mut().map(|fields| fields.remove(field));
    }
    if document["asset"]["generator"] == SRGB_GENERATOR {
        let colors =
            each(document, "materials").filter_map(|own| own.pointer_mut("/pbrMetallicRoughness/baseColorFactor"));
        for channel in colors.filter_map(Value::as_array_mut).flat_map(|color| color.iter_mut().take(3)) {
            *channel = to_linear(channel.as_f64().unwrap_or(1.0) as f32).into();
        }
    }
    remove(document, "cameras");
    each(document, "nodes").for_each(|node| remove(node, "camera"));
    each(document, "scenes").filter(|scene| scene["nodes"].is_null()).for_each(|scene| scene["nodes"] = json!([]));
    for accessor in each(document, "accessors") {
        ["min", "max"].into_iter().for_each(|bound| remove(accessor, bound));
    }
    for texture in each(document, "textures") {
        if let Some(picture) = texture.pointer("/extensions/EXT_texture_webp/source").cloned() {
            texture["source"] = picture;
        }
    }
    let is_read = |name: &str| {
        let numbered = name.rsplit_once('_').filter(|(_, set)| set.parse::<u32>().is_ok());
        ["POSITION", "NORMAL", "TANGENT"].contains(&name)
            || numbered.is_some_and(|(kind, _)| ["TEXCOORD", "COLOR", "JOINTS", "WEIGHTS"].contains(&kind))
    };
    for primitive in each(document, "meshes").flat_map(|mesh| each(mesh, "primitives")) {
        if let Some(attributes) = primitive["attributes"].as_object_mut() {
            attributes.retain(|name, _| is_read(name));
        }
    }
    for animation in each(document, "animations") {
        if let Some(channels) = animation["channels"].as_array_mut() {
            channels.retain(|channel| !channel["target"]["node"].is_null() && channel["target"]["path"] != "pointer");
        }
    }
}

fn check_tree(root: &json::Root) -> Result<(), ModelError> {
    let mut parents = vec![None; root.nodes.len()];
    for (parent, node) in root.nodes.iter().enumerate() {
        for child in node.children.iter().flatten() {
            if parents[child.value()].replace(parent).is_some() {
                return Err(ModelError::damaged("its nodes do not form a tree"));
            }
        }
    }
    let upward = |node: usize| std::iter::successors(Some(node), |&node| parents[node]);
    match (0..parents.len()).find(|&node| upward(node).nth(DEEPEST).is_some()) {
        Some(node) if upward(node).nth(parents.len()).is_some() => {
            Err(ModelError::damaged("its nodes do not form a tree"))
        }
        Some(_) => {
            Err(ModelError::TooLarge(format!("its nodes are more than {DEEPEST} levels deep, which is the limit")))
        }
        None => Ok(()),
    }
}
