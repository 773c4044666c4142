//! However a humanoid is rigged, named or saved, it is the same character.

use fyrox::{graph::SceneGraph, scene::mesh::Mesh};
use serde_json::json;
use std::{path::Path, sync::LazyLock};
use traceur::{
    Outcome,
    math::{Isometry, Quat, Vec3},
};
use traceur_authoring::{
    import::{Request, import},
    scenario::{Looks, Playthrough},
};
use traceur_tests::{
    FENCE, Level, Run, demo_project,
    figure::{Bone, Figure},
    gltf::{Gltf, box_triangles},
};

fn level() -> Level {
    Level::flat().wall(0.8, FENCE).at(0.3, "press", "vault").at(1.5, "move", json!([1, 0])).set("seconds", 2.2)
}

fn vault(file: &Path) -> Run {
    level().player("model", file.to_str()).run()
}

#[track_caller]
fn assert_like_the_plain_one(case: &str, run: &Run) {
    static PLAIN: LazyLock<Run> = LazyLock::new(|| {
        let folder = tempfile::tempdir().unwrap();
        vault(&Figure::default().gltf().write(&folder.path().join("plain.glb")))
    });
    assert_alike(case, run, &PLAIN);
}

#[track_caller]
fn assert_alike(case: &str, run: &Run, plain: &Run) {
    assert_eq!((run.outcomes(), plain.outcomes()), (vec![Outcome::Completed], vec![Outcome::Completed]), "{case}");
    for (state, plain) in run.states.iter().zip(&plain.states) {
        for (joint, position) in &plain.joints {
            let gap = (state.joints[joint] - position).norm();
            assert!(gap < 0.01, "{case}: the {joint} is {gap} m off at {} s", state.time);
        }
    }
}

#[track_caller]
fn assert_same(case: &str, model: &Gltf) {
    let folder = tempfile::tempdir().unwrap();
    assert_like_the_plain_one(case, &vault(&model.write(&folder.path().join("model.glb"))));
}

fn changed(change: impl FnOnce(&mut Figure)) -> Figure {
    let mut figure = Figure::default();
    change(&mut figure);
    figure
}

fn with_twist_bones(figure: &mut Figure) {
    for (twist, above, below, position) in [
        ("upper_arm.#.001", "upper_arm.#", "forearm.#", [0.33, 1.44, -0.005]),
        ("forearm.#.001", "forearm.#", "hand.#", [0.6, 1.44, -0.005]),
        ("thigh.#.001", "thigh.#", "shin.#", [0.1, 0.715, 0.005]),
        ("shin.#.001", "shin.#", "foot.#", [0.1, 0.29, 0.005]),
    ] {
        figure.add(twist, above, position);
        figure.hang(below, twist);
    }
}

/// Rigify without its controls.
fn deform_bones() -> Figure {
    changed(|figure| {
        with_twist_bones(figure);
        figure.add("pelvis.#", "", [0.05, 1.0, 0.0]);
        ["shoulder.#", "upper_arm.#", "thigh.#"].into_iter().for_each(|limb| figure.hang(limb, ""));
        for (index, bone) in figure.0.iter_mut().enumerate() {
            bone.name = match index {
                0 => "DEF-spine".to_owned(),
                1..5 => format!("DEF-spine.{index:03}"),
                _ => format!("DEF-{}", bone.name),
            };
        }
    })
}

fn in_mid_stride(figure: &mut Figure) {
    for (bone, turn) in [
        ("hips", [0.1, 0.3, 0.0]),
        ("thigh.L", [0.6, 0.0, 0.0]),
        ("shin.R", [0.9, 0.0, 0.0]),
        ("upper_arm.L", [0.0, 0.0, -1.2]),
    ] {
        figure.bone(bone).pose = Quat::new(Vec3::from(turn));
    }
}

#[test]
fn a_rig_that_is_named_for_the_sides_of_an_onlooker_faces_the_way_of_its_feet() {
    let swapped = changed(|figure| {
        for Bone { name, .. } in &mut figure.0 {
            *name = if name.ends_with(".L") { name.replace(".L", ".R") } else { name.replace(".R", ".L") };
        }
    });
    assert_same("sides swapped", &swapped.gltf());
}

#[test]
fn each_skin_may_have_its_own_origin_and_the_first_may_be_a_prop() {
    let mut figure = changed(in_mid_stride);
    figure.add("middle1.#", "hand.#", [0.81, 1.44, 0.0]);
    let (mut model, hand) = (figure.gltf(), figure.index("hand.R").unwrap());
    let ring = model.mesh(&box_triangles(Vec3::zeros(), Vec3::repeat(0.02), Quat::identity()));
    let skinning = [
        ("JOINTS_0", model.shorts(&[[hand as u16, 0, 0, 0]; 36])),
        ("WEIGHTS_0", model.floats(&[[1.0, 0.0, 0.0, 0.0]; 36])),
    ];
    for (attribute, accessor) in skinning {
        model.document["meshes"][ring]["primitives"][0]["attributes"][attribute] = accessor.into();
    }
    let unbind = |bone: &Bone| Isometry::from(figure.0[hand].position - bone.position).to_homogeneous();
    let unbinds = Vec::from_iter(figure.0.iter().map(|bone| <[f32; 16]>::try_from(unbind(bone).as_slice()).unwrap()));
    let body = model.document["skins"][0].clone();
    model.document["skins"][0]["inverseBindMatrices"] = model.floats(&unbinds).into();
    model.document["nodes"][figure.0.len()]["skin"] = model.add("skins", body).into();
    model.root(json!({"name": "Ring", "mesh": ring, "skin": 0}));
    let folder = tempfile::tempdir().unwrap();
    let [with, without] = [("ring.glb", model), ("bare.glb", figure.gltf())]
        .map(|(name, model)| vault(&model.write(&folder.path().join(name))));
    assert_alike("a ring", &with, &without);
}

#[test]
fn limbs_are_found_by_their_shape_where_names_say_nothing() {
    let dressed = changed(|figure| {
        for link in 0..9 {
            let above =
                |name: &str, top: &str| if link == 0 { top.to_owned() } else { format!("{name}{}.#", link - 1) };
            figure.add(&format!("plait{link}.#"), &above("plait", "head"), [0.12, 1.7 - 0.12 * link as f32, -0.15]);
            figure.add(&format!("skirt{link}.#"), &above("skirt", "hips"), [0.2, 0.95 - 0.05 * link as f32, 0.1]);
        }
    });
    let figures = [
        ("plain", Figure::default()),
        ("twist bones", changed(with_twist_bones)),
        ("plaits and a skirt", dressed),
        ("posed", changed(in_mid_stride)),
    ];
    for (case, figure) in figures {
        let mut model = figure.nameless().gltf();
        assert_same(case, &model);
        model.wrap(json!({"rotation": [0, 1, 0, 0]}));
        assert_same(&format!("{case}, facing backward"), &model);
    }
    let jointed = changed(|figure| {
        for (old, new) in [
            ("shoulder", "Collar"),
            ("upper_arm", "Shoulder"),
            ("forearm", "Elbow"),
            ("hand", "Claw"),
            ("thigh", "Hip"),
        ] {
            ["L", "R"]
                .into_iter()
                .for_each(|side| figure.bone(&format!("{old}.{side}")).name = format!("{side}_{new}"));
        }
    });
    assert_same("named after joints", &jointed.gltf());
}

#[test]
fn a_vrm_file_names_its_own_bones_whatever_they_are_called() {
    let figure = Figure::default();
    let mut bones = json!({"hips": {"node": 0}, "head": {"node": 4}});
    for (part, bone) in [
        ("Shoulder", "shoulder"),
        ("Toes", "toe"),
        ("UpperArm", "upper_arm"),
        ("LowerArm", "forearm"),
        ("Hand", "hand"),
        ("UpperLeg", "thigh"),
        ("LowerLeg", "shin"),
        ("Foot", "foot"),
    ] {
        for (side, letter) in [("left", "L"), ("right", "R")] {
            bones[format!("{side}{part}")] = json!({"node": figure.index(&format!("{bone}.{letter}"))});
        }
    }
    let early: Vec<_> =
        bones.as_object().unwrap().iter().map(|(part, bone)| json!({"bone": part, "node": bone["node"]})).collect();
    // Each side's bones are named for the other side.
    let misnamed = changed(|figure| {
        figure.0.iter_mut().for_each(|bone| bone.name = bone.name.replace(".L", ".r").replace(".R", ".l"))
    });
    for (extension, bones) in [("VRMC_vrm", bones.clone()), ("VRM", early.into())] {
        let mut model = misnamed.gltf();
        model.document["extensions"] = json!({extension: {"humanoid": {"humanBones": bones}}});
        assert_same(extension, &model);
    }
}

#[test]
fn its_parent_its_pose_and_its_meshs_name_make_no_difference() {
    let tilted = Quat::new(Vec3::new(0.5, 0.7, -0.2)).coords;
    for parent in [
        json!({"rotation": [1, 0, 0, 0]}),
        json!({"rotation": tilted, "translation": [5, -2, 1]}),
        json!({"scale": [100, 100, 100]}),
        json!({"scale": [-1, 1, 1]}),
        json!({"scale": [2, 1, 0.5]}),
    ] {
        for figure in [Figure::default(), changed(in_mid_stride)] {
            let mut model = figure.gltf();
            model.wrap(parent.clone());
            assert_same(&parent.to_string(), &model);
        }
    }
    for name in ["head", "foot.L"] {
        let mut model = Figure::default().gltf();
        model.document["nodes"][Figure::default().0.len()]["name"] = name.into();
        assert_same(name, &model);
    }
}

#[test]
fn loose_limbs_are_hung_on_the_body_and_stay_there_in_the_prefab() {
    assert_same("feet on the root", &changed(|figure| figure.hang("foot.#", "")).gltf());
    let (project, theirs) = (demo_project(), tempfile::tempdir().unwrap());
    let model = deform_bones().gltf().write(&theirs.path().join("player.glb"));
    assert_like_the_plain_one("deform bones", &vault(&model));

    let imported =
        import(project.path(), &Request { model, extras: Vec::new(), name: None, role: None, bones: Vec::new() })
            .unwrap();
    assert!(imported.prefab.ends_with("player_character.rgs"));
    let level = level().set("scene", project.path().join(imported.prefab).to_str()).player("from_scene", true);
    assert_like_the_plain_one("the prefab", &level.run());
}

#[test]
fn no_surface_has_more_joints_than_the_renderer_takes() {
    let hairy =
        changed(|figure| (0..600).for_each(|hair| figure.add(&format!("hair{hair}"), "head", [0.0, 1.7, -0.1])));
    let folder = tempfile::tempdir().unwrap();
    let file = hairy.gltf().write(&folder.path().join("hairy.glb"));
    assert_like_the_plain_one("600 hairs", &vault(&file));
    let simulation = level().player("model", file.to_str()).start();
    let surfaces = simulation.graph().find_by_name_from_root("Skin").unwrap().1.cast::<Mesh>().unwrap().surfaces();
    assert!(surfaces.iter().all(|surface| surface.bones().len() <= 255));
    assert_eq!(
        surfaces.iter().map(|surface| surface.data().data_ref().geometry_buffer.len()).sum::<usize>(),
        12 * (hairy.0.len() + 1)
    );
}

#[test]
fn what_is_no_humanoid_is_refused_with_what_it_lacks() {
    let without = |names: &[&str]| {
        changed(|figure| {
            for name in names {
                *figure.bone(name) = traceur_tests::figure::Bone {
                    name: "button".to_owned(),
                    parent: Some(0),
                    position: Vec3::y(),
                    pose: Quat::identity(),
                };
            }
        })
    };
    let on_all_fours = changed(|figure| {
        for bone in figure.0.iter_mut().filter(|bone| bone.position.y > 1.0) {
            bone.position =
                Vec3::new(bone.position.x.clamp(-0.15, 0.15), 1.0 - bone.position.x.abs(), bone.position.y - 1.0);
        }
    });
    let folder = tempfile::tempdir().unwrap();
    for (index, (figure, cause)) in [
        (without(&["forearm.L", "hand.L"]), "no bone was found for left_forearm, left_hand."),
        (
            without(&["thigh.R", "shin.R", "foot.R", "toe.R"]),
            "no bone was found for right_thigh, right_shin, right_foot.",
        ),
        (on_all_fours.clone(), "it has no upright back"),
        (on_all_fours.nameless(), "no bone was found for hips"),
    ]
    .into_iter()
    .enumerate()
    {
        let file = figure.gltf().write(&folder.path().join(format!("{index}.glb")));
        let error = Playthrough::start(level().player("model", file.to_str()).scenario(), Looks::Unseen)
            .err()
            .unwrap()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}
