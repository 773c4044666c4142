//! A glTF file with all that it links to, checked and in memory.

use super::{ModelError, links};
use fyrox::asset::io::ResourceIo;
use gltf::{
    Document, Glb,
    binary::{Error as GlbError, Header},
    buffer::{Source, View},
    json::{
        self,
        validation::{Error as Breach, Validate},
    },
};
use serde_json::{Value, json};
use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

const DEEPEST: usize = 200;
const COMPRESSIONS: [(&str, &str); 4] = [
    ("KHR_draco_mesh_compression", "Draco"),
    ("EXT_meshopt_compression", "meshopt"),
    ("KHR_meshopt_compression", "meshopt"),
    ("KHR_texture_basisu", "Basis"),
];
/// The beginnings of the extensions that are read, or without which a model only looks plainer.
const UNDERSTOOD: [&str; 13] = [
    "EXT_lights_",
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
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

/// A file's document, and the data that follows it in a GLB.
pub struct Container {
    /// The document.
    pub document: Value,
    /// None unless it is a GLB with data.
    pub binary: Option<Vec<u8>>,
    is_glb: bool,
}

pub(super) struct File {
    pub path: PathBuf,
    pub document: Document,
    buffers: Vec<Vec<u8>>,
    /// What each image's URI led to. A picture that is missing does not stop the model.
    linked_images: Vec<Option<Result<Vec<u8>, ModelError>>>,
}

impl Container {
    /// Reads either form.
    pub fn read(bytes: &[u8]) -> Result<Self, ModelError> {
        if bytes.starts_with(b"version https://git-lfs") {
            return Err(ModelError::LfsPointer);
        }
        let glb =
            bytes.starts_with(b"glTF").then(|| Glb::from_slice(bytes)).transpose().map_err(|error| match error {
                gltf::Error::Binary(GlbError::Version(version)) => ModelError::Version(version.to_string()),
                gltf::Error::Binary(GlbError::Io(_) | GlbError::Length { .. } | GlbError::ChunkLength { .. }) => {
                    ModelError::CutOff
                }
                other => ModelError::damaged(other),
            })?;
        let (text, ..) = encoding_rs::UTF_8.decode(glb.as_ref().map_or(bytes, |glb| &glb.json));
        let document: Value = serde_json::from_str(text.trim_end_matches('\0')).map_err(|error| {
            if error.is_eof() { ModelError::CutOff } else { ModelError::NotGltf(error.to_string()) }
        })?;
        match document["asset"]["version"].as_str() {
            None => Err(ModelError::NotGltf("it has no asset.version".to_owned())),
            Some(version) if !version.starts_with('2') => Err(ModelError::Version(version.to_owned())),
            Some(_) => {
                Ok(Self { document, is_glb: glb.is_some(), binary: glb.and_then(|glb| glb.bin).map(Cow::into_owned) })
            }
        }
    }

    /// Writes it in the form that it had.
    pub fn write(&self) -> Result<Vec<u8>, gltf::Error> {
        let json = serde_json::to_vec(&self.document)?;
        let header = Header { magic: *b"glTF", version: 2, length: 0 };
        if self.is_glb {
            Glb { header, json: json.into(), bin: self.binary.as_deref().map(Cow::from) }.to_vec()
        } else {
            Ok(json)
        }
    }

    /// Every URI in it.
    pub fn uris(&mut self) -> impl Iterator<Item = &mut String> {
        let lists = self.document.as_object_mut().into_iter().flatten();
        let lists = lists.filter(|(name, _)| ["buffers", "images"].contains(&name.as_str()));
        let items = lists.filter_map(|(_, list)| list.as_array_mut()).flatten();
        items.filter_map(|item| if let Value::String(uri) = item.get_mut("uri")? { Some(uri) } else { None })
    }
}

impl File {
    pub async fn read(path: &Path, io: &dyn ResourceIo) -> Result<Self, ModelError> {
        let bytes = io.load_file(path).await.map_err(|error| ModelError::Unreadable(links::describe(error)))?;
        let Container { document, mut binary, .. } = Container::read(&bytes)?;
        let document = checked(document)?;
        let mut buffers = Vec::new();
        for buffer in document.buffers() {
            buffers.push(match buffer.source() {
                Source::Bin => binary.take().unwrap_or_default(),
                Source::Uri(uri) => links::fetch(path, uri, io).await?,
            });
        }
        let mut linked_images = Vec::new();
        for image in &document.as_json().images {
            linked_images.push(match &image.uri {
                Some(uri) => Some(links::fetch(path, uri, io).await),
                None => None,
            });
        }
        Ok(Self { path: path.to_owned(), document, buffers, linked_images })
    }

    pub fn bytes(&self, view: &View) -> Result<&[u8], ModelError> {
        let rest = self.buffers[view.buffer().index()].get(view.offset()..);
        let short = || ModelError::damaged(format!("buffer {} is shorter than its views", view.buffer().index()));
        rest.and_then(|rest| rest.get(..view.length())).ok_or_else(short)
    }

    /// The error is the end of a sentence about the model.
    pub fn image(&self, index: usize) -> Result<&[u8], String> {
        if let Some(linked) = &self.linked_images[index] {
            return linked.as_deref().map_err(ToString::to_string);
        }
        let view =
            self.document.as_json().images[index].buffer_view.and_then(|view| self.document.views().nth(view.value()));
        self.bytes(&view.ok_or(format!("its picture {index} has no data"))?).map_err(|error| error.to_string())
    }
}

fn checked(mut document: Value) -> Result<Document, ModelError> {
    for needed in document["extensionsRequired"].as_array().into_iter().flatten().filter_map(Value::as_str) {
        if let Some((_, name)) = COMPRESSIONS.iter().find(|(extension, _)| needed == *extension) {
            return Err(ModelError::Compressed(name));
        }
        if !UNDERSTOOD.iter().any(|known| needed.starts_with(known)) {
            return Err(ModelError::UnknownExtension(needed.to_owned()));
        }
    }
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
