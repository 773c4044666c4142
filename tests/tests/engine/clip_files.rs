//! Files of clips, as people export them.

use fyrox::graph::SceneGraph;
use serde_json::json;
use std::{
    fs,
    path::{Path, PathBuf},
};
use traceur::{
    Animator,
    math::{Quat, Vec3},
};
use traceur_authoring::{
    import::{ImportError, Imported, Request, import},
    project::{Project, write_scene},
};
use traceur_tests::{
    Level, Run, asset, demo_project,
    figure::{Build, Figure},
    gltf::png,
};

const PREFAB: &str = "data/prefabs/hero.rgs";

struct Studio {
    project: tempfile::TempDir,
    theirs: tempfile::TempDir,
}

impl Studio {
    fn new() -> Self {
        let studio = Self { project: demo_project(), theirs: tempfile::tempdir().unwrap() };
        Figure::default().gltf().write(&studio.file("hero.glb"));
        studio
    }

    fn file(&self, name: &str) -> PathBuf {
        let file = self.theirs.path().join(name);
        fs::create_dir_all(file.with_file_name("")).unwrap();
        file
    }

    fn import(&self, model: PathBuf, extras: &[PathBuf]) -> Result<Imported, ImportError> {
        let request =
            Request { model, extras: extras.into(), name: Some("hero".to_owned()), role: None, bones: Vec::new() };
        import(self.project.path(), &request)
    }

    fn give(&self, clips: PathBuf) -> Result<Imported, ImportError> {
        self.import(self.file("hero.glb"), &[clips])
    }

    fn level(&self) -> Level {
        Level::yard(30.0).set("scene", self.project.path().join(PREFAB).to_str()).player("from_scene", true)
    }

    fn run(&self, level: Level) -> Run {
        Run::of(&mut level.start(), |_| {})
    }

    /// How far its head is ahead of its hips as it stands.
    fn bow(&self) -> f32 {
        let run = self.run(self.level().set("seconds", 0.6));
        run.last().joints["head"].z - run.last().joints["hips"].z
    }

    fn animator(&self) -> Animator {
        let graph = Project::open(self.project.path()).unwrap().scene(Path::new(PREFAB)).unwrap().graph;
        graph[graph.root()].try_get_script::<Animator>().unwrap().clone()
    }

    fn bytes(&self) -> u64 {
        let files = walkdir::WalkDir::new(self.project.path().join("data")).into_iter().flatten();
        files.filter_map(|file| file.metadata().ok().filter(|own| own.is_file())).map(|own| own.len()).sum()
    }
}

fn bow() -> Quat {
    Quat::new(Vec3::x() * 40_f32.to_radians())
}

/// The spine is half a metre long, and bows by 40°.
#[track_caller]
fn assert_bows(studio: &Studio, case: &str) {
    assert!((studio.bow() - 0.32).abs() < 0.04, "{case}: the head is {} m ahead", studio.bow());
}

#[test]
fn a_file_that_is_named_after_a_slot_fills_it_whatever_its_clip_is_called() {
    for (file, clip) in [("idle.glb", "mixamo.com"), ("Hero@Idle.glb", "M_Standing_001"), ("IDLE.gltf", "")] {
        let studio = Studio::new();
        studio.give(Figure::default().clip(clip, &[("spine", bow())]).write(&studio.file(file))).unwrap();
        assert_bows(&studio, file);
    }
}

#[test]
fn a_clip_for_another_body_plays_the_same_if_its_file_was_saved_in_a_pose() {
    for saved in [Quat::identity(), bow()] {
        let (studio, mut other) = (Studio::new(), Figure::of(Build { legs: 0.8, ..Build::PLAIN }));
        other.bone("spine").pose = saved;
        studio.give(other.clip("idle", &[("spine", bow())]).write(&studio.file("idle.glb"))).unwrap();
        assert_bows(&studio, &format!("{saved}"));
    }
}

#[test]
fn motion_capture_plays_however_its_text_was_saved_and_damage_is_named() {
    let (studio, text) = (Studio::new(), Figure::default().bvh(&[("spine", [0.0, 40.0])]));
    let give = |bytes: &[u8]| {
        fs::write(studio.file("idle.bvh"), bytes).map(|()| studio.give(studio.file("idle.bvh"))).unwrap()
    };
    let wide = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let windows = format!("\u{feff}{}", text.replace('\n', " \r\n").replace("OFFSET ", "\tOFFSET\t"));
    for (case, bytes) in [("plain", text.as_bytes()), ("Windows", windows.as_bytes()), ("UTF-16", &wide)] {
        give(bytes).unwrap();
        assert_bows(&studio, case);
    }
    for (damaged, cause) in [
        (text[..text.len() - 30].to_owned(), "it is cut off"),
        (text.replacen("Xrotation", "Wobble", 1), "line 5 has \"Wobble\""),
        (text.replace("Time: 0.5", "Time: 0,5"), "has \"0,5\" where BVH has a number"),
        (text.replace("Time: 0.5", "Time: 400"), "is 800 s long, and the limit is 600 s"),
    ] {
        let error = give(damaged.as_bytes()).unwrap_err().to_string();
        assert!(error.contains("idle.bvh") && error.contains(cause), "{error}");
    }
}

#[test]
fn legs_that_rest_apart_or_a_skeleton_that_is_built_on_its_back_stand_as_any_other() {
    let (studio, mut splayed, mut lying) = (Studio::new(), Figure::default(), Figure::default());
    for bone in splayed.0.iter_mut().filter(|bone| bone.position.y < 0.9) {
        let (thigh, side) = (Vec3::new(0.1_f32.copysign(bone.position.x), 0.93, 0.0), bone.position.x.signum());
        bone.position = thigh + Quat::new(Vec3::z() * side * 20_f32.to_radians()) * (bone.position - thigh);
    }
    lying.0.iter_mut().for_each(|bone| {
        bone.position = Quat::new(Vec3::x() * 90_f32.to_radians()) * (bone.position - Vec3::y() * 0.98)
    });
    let stand = |figure: &Figure, pose: &[(&str, [f32; 2])]| {
        fs::write(studio.file("idle.bvh"), figure.bvh(pose)).unwrap();
        studio.give(studio.file("idle.bvh")).unwrap();
        studio.run(studio.level().set("seconds", 0.6)).last().joints.clone()
    };
    let plain = stand(&Figure::default(), &[]);
    let closed = [("thigh.L", [-20.0, 0.0]), ("thigh.R", [20.0, 0.0])];
    for joints in [stand(&splayed, &closed), stand(&lying, &[("hips", [0.0, -90.0])])] {
        assert!(plain.iter().all(|(joint, place)| (joints[joint] - place).norm() < 0.04), "{joints:?}\n{plain:?}");
    }
    let model = splayed.gltf().write(&studio.file("splayed.glb"));
    let feet = Level::flat().player("model", model.to_str()).set("seconds", 0.3).run().last().joints["left_foot"];
    assert!((0.05..0.2).contains(&feet.x) && feet.y < 0.15, "{feet}");
}

#[test]
fn a_new_file_takes_no_name_from_an_earlier_clip_and_one_that_is_replaced_or_gone_is_named() {
    let studio = Studio::new();
    let give = |file: &str, turn: Quat| {
        studio.give(Figure::default().clip("Pose", &[("spine", turn)]).write(&studio.file(file))).unwrap().notes
    };
    assert_eq!([give("idle.glb", bow()), give("arch.glb", bow().inverse())].concat(), [""; 0]);
    assert_eq!(give("arch.glb", Quat::identity()), ["It has replaced data/characters/hero/clips/arch.glb"]);
    assert_bows(&studio, "with a namesake");
    fs::remove_file(studio.project.path().join("data/characters/hero/clips/arch.glb")).unwrap();
    let notes = studio.import(studio.file("hero.glb"), &[]).unwrap().notes;
    assert_eq!(notes, ["data/characters/hero/clips/arch.glb is gone, and so are its clips"]);
}

#[test]
fn a_folder_stands_for_its_clips_and_its_one_picture() {
    let studio = Studio::new();
    for name in ["idle", "moves/jump", "wave"] {
        Figure::default().clip("mixamo.com", &[("spine", bow())]).write(&studio.file(&format!("clips/{name}.glb")));
    }
    fs::write(studio.file("clips/skin.png"), png([9, 9, 9]))
        .and(fs::write(studio.file("clips/License.txt"), ""))
        .unwrap();
    let imported = studio.give(studio.file("clips")).unwrap();
    let slots = studio.animator().clips;
    assert_eq!([&*slots.idle, &*slots.jump, &*slots.run], ["own idle", "own jump", "run"]);
    assert!(imported.clips.len() == 3 && studio.project.path().join("data/characters/hero/skin/skin.png").is_file());
    assert!(studio.give(studio.file("empty/none").with_file_name("")).is_err());
}

#[test]
fn an_import_costs_under_a_megabyte_and_saving_its_prefab_adds_nothing() {
    let studio = Studio::new();
    let before = studio.bytes();
    studio.import(studio.file("hero.glb"), &[]).unwrap();
    let (root, imported) = (studio.project.path(), studio.bytes());
    assert!(imported - before < 1_000_000, "{} bytes", imported - before);
    for _ in 0..4 {
        write_scene(root, Path::new(PREFAB), &mut Project::open(root).unwrap().scene(Path::new(PREFAB)).unwrap())
            .unwrap();
    }
    assert!(studio.bytes() < imported + 10_000);
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn every_take_of_an_fbx_file_is_a_clip_and_a_run_has_no_jerk() {
    let studio = Studio::new();
    let takes = studio.give(asset("clips/ozz/locomotions.fbx")).unwrap().clips;
    assert_eq!(takes.len(), 3, "{takes:?}");
    studio.give(asset("clips/ozz/run.fbx")).unwrap();
    assert!(studio.animator().clips.run.starts_with("own run"));
    let run = studio.run(studio.level().at(0.0, "move", json!([0, 1])).set("seconds", 4));
    for pair in run.states[60..].windows(2) {
        for (joint, most) in [("hips", 3.0), ("head", 3.0), ("left_foot", 12.0)] {
            let [from, to] = [0, 1].map(|index| pair[index].joints[joint] - pair[index].position);
            assert!((to - from).norm() * 60.0 < most, "the {joint} jerks at {} s", pair[1].time);
        }
    }
}
