//! What a valid glTF file may do, and what is said of one that cannot be read.

use fyrox::{
    graph::SceneGraph,
    material::MaterialResourceBinding,
    scene::{
        graph::Graph,
        mesh::{
            buffer::{VertexAttributeUsage, VertexReadTrait},
            surface::Surface,
        },
    },
};
use serde_json::json;
use std::{fs, path::Path};
use traceur::{
    internal::triangles_of_mesh,
    math::{Quat, Vec3},
};
use traceur_authoring::project::Project;
use traceur_tests::{
    Level,
    gltf::{Gltf, box_triangles, png},
    project_root,
};

const ORANGE: [u8; 3] = [200, 120, 40];

/// A name or a cause, and a change to the model.
type Form = (&'static str, fn(&mut Gltf));

/// A box from the origin to (2, 1, 3).
pub fn block() -> Gltf {
    let mut model = Gltf::default();
    let mesh = model.mesh(&box_triangles(Vec3::new(1.0, 0.5, 1.5), Vec3::new(2.0, 1.0, 3.0), Quat::identity()));
    model.root(json!({"name": "block", "mesh": mesh}));
    model
}

pub fn load<T>(file: &Path, look: impl FnOnce(&Graph) -> T) -> Result<T, String> {
    let model = Project::open(&project_root()).unwrap().model(file).map_err(|error| error.cause)?;
    Ok(look(&model.data_ref().get_scene().graph))
}

/// The number of triangles, and the far corner of the box round them.
pub fn extent(graph: &Graph) -> (usize, [f32; 3]) {
    let meshes = graph.pair_iter().filter(|(_, node)| node.is_mesh());
    let triangles: Vec<_> = meshes.flat_map(|(mesh, _)| triangles_of_mesh(graph, mesh)).collect();
    let far = triangles.iter().flatten().fold(Vec3::zeros(), |far, corner| far.sup(corner));
    (triangles.len(), far.map(|length| (length * 1000.0).round() / 1000.0).into())
}

pub fn surface(graph: &Graph) -> &Surface {
    &graph.find_by_name_from_root("block").unwrap().1.as_mesh().surfaces()[0]
}

fn color(graph: &Graph) -> Option<[u8; 3]> {
    let material = surface(graph).material().data_ref();
    let MaterialResourceBinding::Texture(binding) = material.binding_ref("diffuseTexture")? else { return None };
    binding.value.as_ref()?.data_ref().data()[..3].try_into().ok()
}

/// A data URI need not be Base64.
fn data_uri(bytes: &[u8]) -> String {
    bytes.iter().fold("data:application/octet-stream,".to_owned(), |uri, byte| format!("{uri}%{byte:02X}"))
}

#[test]
fn every_valid_form_gives_the_same_box() {
    let forms: [Form; 11] = [
        ("plain.gltf", |_| {}),
        ("avatar.vrm", |_| {}),
        ("UPPER.GLB", |_| {}),
        ("inline.gltf", |model| {
            model.document["buffers"] = json!([{"byteLength": model.data.len(), "uri": data_uri(&model.data)}])
        }),
        ("no scene.glb", |model| {
            model.document.as_object_mut().unwrap().retain(|field, _| !field.starts_with("scene"))
        }),
        ("empty scene.glb", |model| _ = model.add("scenes", json!({}))),
        ("second scene.glb", |model| {
            let far = model.add("nodes", json!({"mesh": 0, "translation": [50, 0, 0]}));
            model.add("scenes", json!({"nodes": [far]}));
        }),
        ("points.glb", |model| {
            let mesh =
                model.add("meshes", json!({"primitives": [{"attributes": {"POSITION": 0, "_HEAT": 0}, "mode": 0}]}));
            model.root(json!({"mesh": mesh, "translation": [9, 9, 9]}));
        }),
        ("quantized.glb", |model| {
            let corners =
                box_triangles(Vec3::new(100.0, 50.0, 150.0), Vec3::new(200.0, 100.0, 300.0), Quat::identity());
            let corners: Vec<_> =
                corners.iter().flatten().map(|corner| [corner.x, corner.y, corner.z].map(|x| x as u16)).collect();
            model.document["meshes"][0]["primitives"][0]["attributes"]["POSITION"] = model.shorts(&corners).into();
            model.document["nodes"][0]["scale"] = json!([0.01, 0.01, 0.01]);
            model.requires("KHR_mesh_quantization");
        }),
        ("sparse.glb", |model| {
            let places = model.view(&(0..36).collect::<Vec<u8>>());
            let sparse = json!({"count": 36, "indices": {"bufferView": places, "componentType": 5121}, "values": {"bufferView": 0}});
            model.document["accessors"][0] =
                json!({"componentType": 5126, "count": 36, "type": "VEC3", "sparse": sparse});
        }),
        ("extensions.glb", |model| {
            let extensions = json!({"KHR_materials_unlit": {}, "KHR_materials_pbrSpecularGlossiness": {}, "KHR_materials_sheen": {}});
            extensions.as_object().unwrap().keys().for_each(|name| model.requires(name));
            model.document["meshes"][0]["primitives"][0]["material"] =
                model.add("materials", json!({"extensions": extensions})).into();
        }),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, change) in forms {
        let mut model = block();
        change(&mut model);
        assert_eq!(load(&model.write(&folder.path().join(name)), extent), Ok((12, [2.0, 1.0, 3.0])), "{name}");
    }
}

#[test]
fn strips_fans_instances_and_shared_meshes_are_all_drawn() {
    let (folder, mut model) = (tempfile::tempdir().unwrap(), block());
    let square = model.floats(&[[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [1.0, 0.0, 1.0]]);
    let primitives = [5, 6].map(|mode| json!({"attributes": {"POSITION": square}, "mode": mode}));
    let flat = model.add("meshes", json!({"primitives": primitives}));
    let places = model.floats(&[[0.0, 4.0, 0.0], [0.0, 0.0, 7.0]]);
    model.root(json!({"mesh": flat}));
    model.root(json!({"mesh": 0, "translation": [5, 0, 0]}));
    model.root(json!({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}}}));
    assert_eq!(load(&model.write(&folder.path().join("all.glb")), extent), Ok((4 * 12 + 4, [7.0, 5.0, 10.0])));
}

#[test]
fn a_picture_is_found_wherever_it_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("my pictures")).unwrap();
    for name in ["plain.png", "my pictures/石.png"] {
        fs::write(folder.path().join(name), png(ORANGE)).unwrap();
    }
    let inline = data_uri(&png(ORANGE));
    let uris = [
        "plain.png",
        "./plain.png",
        "my pictures/石.png",
        "my%20pictures/%E7%9F%B3.png",
        "my pictures\\石.png",
        &inline,
    ];
    for (index, uri) in uris.into_iter().map(Some).chain([None]).enumerate() {
        let mut model = block();
        let view = model.view(&png(ORANGE));
        model.paint(&[uri.map_or(json!({"bufferView": view, "mimeType": "image/png"}), |uri| json!({"uri": uri}))]);
        assert_eq!(
            load(&model.write(&folder.path().join(format!("{index}.gltf"))), color),
            Ok(Some(ORANGE)),
            "{uri:?}"
        );
    }
    let mut model = block();
    model.paint(&[json!({"uri": "absent.png"})]);
    assert_eq!(
        load(&model.write(&folder.path().join("bare.gltf")), |graph| (color(graph), extent(graph).0)),
        Ok((None, 12))
    );
}

#[test]
fn a_texture_transform_moves_the_coordinates_and_a_light_shines() {
    let (folder, mut model) = (tempfile::tempdir().unwrap(), block());
    model.paint(&[json!({"uri": data_uri(&png(ORANGE))})]);
    model.document["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = model.floats(&[[1.0, 0.5]; 36]).into();
    model.document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({"KHR_texture_transform": {"scale": [4, 2], "offset": [0.25, 0]}});
    model.document["extensions"] = json!({"KHR_lights_punctual": {"lights": [{"type": "point"}]}});
    model.root(json!({"extensions": {"KHR_lights_punctual": {"light": 0}}}));
    ["KHR_texture_transform", "KHR_lights_punctual"].into_iter().for_each(|name| model.requires(name));
    let seen = load(&model.write(&folder.path().join("lit.glb")), |graph| {
        let texel =
            surface(graph).data().data_ref().vertex_buffer.get(0).unwrap().read_2_f32(VertexAttributeUsage::TexCoord0);
        (<[f32; 2]>::from(texel.unwrap()), graph.linear_iter().filter(|node| node.is_point_light()).count())
    });
    assert_eq!(seen, Ok(([4.25, 1.0], 1)));
}

#[test]
fn only_a_file_that_breaks_the_rules_is_called_damaged() {
    let forms: [Form; 7] = [
        ("it is damaged: a Draco mesh cannot be decoded", |model| {
            let packed = json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}});
            model.document["meshes"][0]["primitives"][0]["extensions"] = packed;
        }),
        ("its pictures need Basis compression", |model| model.requires("KHR_texture_basisu")),
        ("it needs the extension ACME_fur", |model| model.requires("ACME_fur")),
        ("it is glTF 1.0", |model| model.document["asset"]["version"] = "1.0".into()),
        ("its file my data.bin cannot be read", |model| {
            model.document["buffers"] = json!([{"byteLength": 1, "uri": "my%20data.bin"}])
        }),
        ("it is damaged: accessor 0 reaches beyond its data", |model| {
            model.document["accessors"][0]["count"] = 99.into()
        }),
        ("it is damaged: its nodes do not form a tree", |model| model.document["nodes"][0]["children"] = json!([0])),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (cause, change) in forms {
        let mut model = block();
        change(&mut model);
        let error = load(&model.write(&folder.path().join("model.glb")), extent).unwrap_err();
        assert!(error.starts_with(cause), "{error}");
    }
}

#[test]
fn copies_of_a_model_share_their_vertices() {
    let folder = tempfile::tempdir().unwrap();
    let file = block().write(&folder.path().join("block.glb"));
    let level = (1..4)
        .fold(Level::flat(), |level, index| level.push("models", json!({"path": file, "position": [3 * index, 0, 0]})));
    let simulation = level.start();
    let blocks = simulation.graph().linear_iter().filter(|node| node.is_mesh() && node.name() == "block");
    let keys: Vec<_> = blocks.map(|block| block.as_mesh().surfaces()[0].data().key()).collect();
    assert_eq!(keys, [keys[0]; 3]);
}
