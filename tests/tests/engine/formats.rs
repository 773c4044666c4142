//! Colours, clips, compression and FBX files, as the loader gives them to the engine.

use crate::models::{block, extent, load, surface};
use fyrox::{
    core::color::Color,
    graph::{SceneGraph, SceneGraphNode},
    material::MaterialProperty,
    scene::{
        graph::Graph,
        light::BaseLight,
        mesh::buffer::{VertexAttributeUsage, VertexReadTrait},
    },
};
use serde_json::json;
use std::fs;
use traceur_tests::{Level, asset, gltf::png, node, play};

fn tint(graph: &Graph) -> Color {
    let material = surface(graph).material().data_ref();
    match material.property_group_ref("properties").and_then(|group| group.property_ref("diffuseColor")) {
        Some(MaterialProperty::Color(color)) => *color,
        other => panic!("{other:?}"),
    }
}

/// A triangle with legs of 100 and 200 units along X and Z, whose picture was on its author's disk.
fn fbx(centimetres_in_a_unit: f32, is_z_up: bool) -> String {
    let [up, front, sign] = if is_z_up { [2, 1, -1] } else { [1, 2, 1] };
    format!(
        r#"; FBX 7.4.0 project file
FBXHeaderExtension:  {{
    FBXVersion: 7400
}}
GlobalSettings:  {{
    Properties70:  {{
        P: "UpAxis", "int", "Integer", "",{up}
        P: "UpAxisSign", "int", "Integer", "",1
        P: "FrontAxis", "int", "Integer", "",{front}
        P: "FrontAxisSign", "int", "Integer", "",{sign}
        P: "CoordAxis", "int", "Integer", "",0
        P: "CoordAxisSign", "int", "Integer", "",1
        P: "UnitScaleFactor", "double", "Number", "",{centimetres_in_a_unit}
    }}
}}
Objects:  {{
    Geometry: 1, "Geometry::", "Mesh" {{
        Vertices: *9 {{
            a: 0,0,0,100,0,0,0,0,200
        }}
        PolygonVertexIndex: *3 {{
            a: 0,1,-3
        }}
    }}
    Model: 2, "Model::block", "Mesh" {{
    }}
    Material: 3, "Material::paint", "" {{
    }}
    Texture: 4, "Texture::paint", "" {{
        RelativeFilename: "C:\Work\skin.png"
    }}
}}
Connections:  {{
    C: "OO",2,0
    C: "OO",1,2
    C: "OO",3,2
    C: "OP",4,3, "DiffuseColor"
}}
"#
    )
}

#[test]
fn factors_and_lights_are_linear_but_the_kits_released_models_keep_their_look() {
    let (folder, mut model) = (tempfile::tempdir().unwrap(), block());
    let grey = json!({"pbrMetallicRoughness": {"baseColorFactor": [0.216, 0.216, 0.216, 1]}});
    model.document["meshes"][0]["primitives"][0]["material"] = model.add("materials", grey).into();
    model.document["extensions"] =
        json!({"KHR_lights_punctual": {"lights": [{"type": "point", "color": [0.216, 0, 1]}]}});
    model.root(json!({"extensions": {"KHR_lights_punctual": {"light": 0}}}));
    let light = |graph: &Graph| graph.linear_iter().find_map(|node| node.component_ref::<BaseLight>()).unwrap().color();
    let seen = load(&model.write(&folder.path().join("grey.glb")), |graph| (tint(graph), light(graph)));
    assert_eq!(seen, Ok((Color::repeat_opaque(128), Color::opaque(128, 0, 255))));
    model.document["asset"]["generator"] = "traceur-generator".into();
    assert_eq!(load(&model.write(&folder.path().join("released.glb")), tint), Ok(Color::repeat_opaque(55)));
}

#[test]
fn a_second_set_of_coordinates_reaches_the_shader() {
    let (folder, mut model) = (tempfile::tempdir().unwrap(), block());
    let view = model.view(&png([9, 9, 9]));
    model.paint(&[json!({"bufferView": view, "mimeType": "image/png"})]);
    model.document["materials"][0]["occlusionTexture"] = json!({"index": 0, "texCoord": 1});
    for (set, texel) in [("TEXCOORD_0", [0.25, 0.25]), ("TEXCOORD_1", [0.75, 0.5])] {
        model.document["meshes"][0]["primitives"][0]["attributes"][set] = model.floats(&[texel; 36]).into();
    }
    let seen = load(&model.write(&folder.path().join("shaded.glb")), |graph| {
        let texel =
            |set| surface(graph).data().data_ref().vertex_buffer.get(0).unwrap().read_2_f32(set).unwrap().into();
        [VertexAttributeUsage::TexCoord0, VertexAttributeUsage::TexCoord2].map(texel)
    });
    assert_eq!(seen, Ok([[0.25_f32, 0.25], [0.75, 0.5]]));
}

#[test]
fn the_clips_of_a_level_wait() {
    let (folder, mut model) = (tempfile::tempdir().unwrap(), block());
    let sampler = json!({"input": model.floats(&[[0.0], [1.0]]), "output": model.floats(&[[0.0; 3], [0.0, 5.0, 0.0]])});
    let channel = json!({"sampler": 0, "target": {"node": 0, "path": "translation"}});
    model.add("animations", json!({"name": "rise", "samplers": [sampler], "channels": [channel]}));
    let model = json!({"path": model.write(&folder.path().join("gate.glb")), "position": [5, 0, 0]});
    let mut simulation = Level::flat().push("models", model).start();
    play(&mut simulation, 0.5);
    assert_eq!(simulation.graph()[node(&simulation, "block")].global_position().y, 0.0);
}

#[test]
fn an_fbx_file_is_in_metres_with_y_up_and_finds_its_picture_in_a_sister_folder() {
    let folder = tempfile::tempdir().unwrap();
    ["Models", "Textures"].into_iter().for_each(|name| fs::create_dir(folder.path().join(name)).unwrap());
    fs::write(folder.path().join("Textures/skin.png"), png([9, 9, 9])).unwrap();
    for (unit, is_z_up, far) in
        [(1.0, false, [1.0, 0.0, 2.0]), (2.54, false, [2.54, 0.0, 5.08]), (1.0, true, [1.0, 2.0, 0.0])]
    {
        let file = folder.path().join("Models/level.fbx");
        fs::write(&file, fbx(unit, is_z_up)).unwrap();
        let is_painted = |graph: &Graph| surface(graph).material().data_ref().texture("diffuseTexture").is_some();
        assert_eq!(load(&file, |graph| (extent(graph), is_painted(graph))), Ok(((1, far), true)));
    }
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn compressed_models_have_all_their_triangles() {
    for name in ["draco/testMap.glb", "meshopt/tower-big.glb"] {
        let file = asset(&format!("levels/{name}"));
        let document = traceur::internal::Container::read(&fs::read(&file).unwrap()).unwrap().document;
        let used = document["nodes"].as_array().unwrap().iter().filter_map(|node| node["mesh"].as_u64());
        let parts = used.flat_map(|mesh| document["meshes"][mesh as usize]["primitives"].as_array().unwrap());
        let corners = parts.map(|part| &document["accessors"][part["indices"].as_u64().unwrap() as usize]["count"]);
        let (count, far) = load(&file, extent).unwrap();
        assert_eq!(3 * count as u64, corners.filter_map(|count| count.as_u64()).sum::<u64>(), "{name}");
        assert!(far.iter().all(|length| (0.1..1000.0).contains(length)), "{name}: {far:?}");
    }
}

#[test]
fn a_mesh_knows_its_bounds_as_soon_as_it_is_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let top = |graph: &Graph| graph.find_by_name_from_root("block").unwrap().1.local_bounding_box().max.into();
    assert_eq!(load(&block().write(&folder.path().join("block.glb")), top), Ok([2.0_f32, 1.0, 3.0]));
}

#[test]
fn morph_targets_beyond_the_limit_are_a_warning() {
    let (folder, mut model) = (tempfile::tempdir().unwrap(), block());
    model.document["meshes"][0]["primitives"][0]["targets"] = json!(vec![json!({"POSITION": 0}); 130]);
    let level = Level::yard(9.0)
        .push("models", json!({"path": model.write(&folder.path().join("face.glb")), "position": [4, 0, 0]}));
    fs::write(folder.path().join("face.json"), level.0.to_string()).unwrap();
    let (status, said, _) = traceur_tests::traceur(folder.path(), &["check", "face.json"]);
    assert!(status == 0 && said.contains("has 130 morph targets"), "{said}");
}
