//! The mannequin: a glTF model, and a prefab of it whose clips have their signals.

pub mod body;
pub mod bones;
mod tracks;

use crate::{
    Outcome,
    clips::{self, Clip},
    curve::settled,
    glb::Glb,
    numbering::number_later_bones_last,
    workshop::Workshop,
};
use fyrox::{
    core::algebra::Matrix4,
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{Scene, animation::AnimationPlayer},
};
use serde_json::json;
use traceur::math::Isometry;

const MODEL: &str = "data/models/mannequin.glb";
pub const PREFAB: &str = "data/models/mannequin.rgs";

pub fn write(workshop: &mut Workshop) -> Outcome {
    let clips = clips::all();
    workshop.add(MODEL, model(&clips))?;
    let mut scene = Scene::new();
    let instance = workshop.load::<Model>(MODEL)?.instantiate(&mut scene);
    let nodes: Vec<_> =
        (0..bones::COUNT).map(|bone| scene.graph.find_handle_by_name_from_root(&bones::name(bone))).collect();
    let (player, _) = scene.graph.find_component::<AnimationPlayer>(instance).ok_or("the mannequin has no clips")?;
    let player = scene.graph.try_get_mut_of_type::<AnimationPlayer>(player)?;
    player.set_auto_apply(false);
    player.set_animations(tracks::animations(&clips, &nodes));
    number_later_bones_last(&mut scene.graph);
    workshop.add_binary_scene(PREFAB, scene)
}

fn model(clips: &[Clip]) -> Vec<u8> {
    let mut glb = Glb::new();
    // The nodes hold the first pose of the idle clip, which is what the editor shows.
    for (bone, frame) in clips[0].poses[0].iter().enumerate() {
        let mut node = json!({"name": bones::name(bone), "translation": position(frame), "rotation": rotation(frame)});
        let children: Vec<_> = (0..bones::COUNT).filter(|&child| bones::parent(child) == Some(bone)).collect();
        if !children.is_empty() {
            node["children"] = children.into();
        }
        glb.push("nodes", node);
    }
    let parts = body::shapes().into_iter().zip(body::FINISHES).map(|(shape, (name, color, roughness))| {
        let material = glb.material(name, color, roughness);
        glb.primitive(&shape, material, true)
    });
    let mesh = json!({"primitives": parts.collect::<Vec<_>>()});
    let mesh = glb.push("meshes", mesh);
    let unbind = |bone| std::array::from_fn::<_, 16, _>(|index| Matrix4::new_translation(&-bones::bound(bone))[index]);
    let inverse_binds = glb.floats((0..bones::COUNT).map(unbind));
    let skin =
        glb.push("skins", json!({"joints": Vec::from_iter(0..bones::COUNT), "inverseBindMatrices": inverse_binds}));
    let body = glb.push("nodes", json!({"name": "body", "mesh": mesh, "skin": skin}));
    for clip in clips {
        add_animation(&mut glb, clip);
    }
    glb.finish(&[bones::ROOT, body])
}

fn add_animation(glb: &mut Glb, clip: &Clip) {
    let times = glb.floats((0..clip.poses.len()).map(|index| [clip.time_of(index)]));
    let mut outputs = Vec::new();
    for bone in 0..bones::COUNT {
        outputs.push((bone, "rotation", glb.floats(clip.poses.iter().map(|pose| rotation(&pose[bone])))));
    }
    for bone in tracks::TRAVELLING {
        outputs.push((bone, "translation", glb.floats(clip.poses.iter().map(|pose| position(&pose[bone])))));
    }
    let samplers = outputs.iter().map(|(_, _, output)| json!({"input": times, "output": output}));
    let channels = outputs
        .iter()
        .enumerate()
        .map(|(index, (bone, path, _))| json!({"sampler": index, "target": {"node": bone, "path": path}}));
    glb.push(
        "animations",
        json!({"name": clip.name, "samplers": samplers.collect::<Vec<_>>(), "channels": channels.collect::<Vec<_>>()}),
    );
}

fn position(frame: &Isometry) -> [f32; 3] {
    frame.translation.vector.map(settled).into()
}

fn rotation(frame: &Isometry) -> [f32; 4] {
    frame.rotation.coords.map(settled).into()
}
