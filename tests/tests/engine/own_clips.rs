//! Other people's clips keep their character, in every slot.

use serde_json::{Value, json};
use traceur::{Questions, clips::Rig, math::Vec3};
use traceur_authoring::import::{Request, import};
use traceur_tests::{
    Level, Run, asset, character, demo_project,
    looks::{FEET, stances},
    play,
};

const QUATERNIUS: &str = "characters/quaternius/AnimationLibrary_Godot_Standard.gltf";
const KNIGHT: &str = "characters/kaykit/Knight.glb";

/// Its project, and a level whose player it is.
fn imported(model: &str) -> (tempfile::TempDir, Level) {
    let (project, name) = (demo_project(), Some("hero".to_owned()));
    import(project.path(), &Request { model: asset(model), extras: Vec::new(), name, role: None, bones: Vec::new() })
        .unwrap();
    let level = Level::yard(30.0).set("scene", project.path().join("data/prefabs/hero.rgs").to_str());
    (project, level.player("from_scene", true))
}

fn with_clips(level: &Level, clips: Value) -> Level {
    level.clone().player("settings", json!({"Animator": {"clips": clips}}))
}

/// A hand, a foot and the head from the hips, and the height of those.
fn marks(rig: &Rig, posed: &traceur::Posed) -> [Vec3; 4] {
    let hips = posed.position(rig.hips);
    let [hand, foot, head] = [rig.arms[0].end, rig.legs[0].end, rig.head].map(|bone| posed.position(bone) - hips);
    [hand, foot, head, Vec3::y() * hips.y]
}

/// The middle of each mark's path, and its extent.
fn sweeps(all: &[[Vec3; 4]]) -> [(Vec3, f32); 4] {
    std::array::from_fn(|mark| {
        let [low, high] =
            [Vec3::inf, Vec3::sup].map(|pick| all.iter().fold(all[0][mark], |bound, own| pick(&bound, &own[mark])));
        ((low + high) / 2.0, (high - low).norm())
    })
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn a_gait_keeps_its_swing_and_its_carriage_at_any_speed_though_it_fills_one_slot_only() {
    let cases = [
        (
            QUATERNIUS,
            [
                ("walk", "Walk_Formal_Loop", 0.2),
                ("jog", "Jog_Fwd_Loop", 0.5),
                ("run", "Sprint_Loop", 1.0),
                ("run", "Jog_Fwd_Loop", 0.7),
            ],
        ),
        (
            KNIGHT,
            [
                ("walk", "Walking_B", 0.1),
                ("run", "Running_A", 0.5),
                ("run", "Running_A", 1.0),
                ("run", "Running_B", 1.0),
            ],
        ),
    ];
    for (model, gaits) in cases {
        let (_project, level) = imported(model);
        for (slot, name, throttle) in gaits {
            let level = with_clips(&level, json!({slot: name})).walks(0.2, [0.0, throttle]).set("seconds", 4);
            let (mut played, mut authored) = (Vec::new(), Vec::new());
            let run = Run::of(&mut level.start(), |simulation| {
                let skeleton = Questions::of(simulation.graph()).and_then(|own| own.skeleton(simulation.player()));
                if let Some((rig, posed)) = skeleton.filter(|_| simulation.time > 1.5) {
                    let clip = rig.clips.get(name, "").unwrap();
                    played.push(marks(rig, &posed));
                    authored.push(marks(rig, &rig.posed(clip, simulation.time as f32 % clip.length)));
                }
            });
            let slides = FEET.map(|foot| stances(&level, &run, foot).iter().map(|own| own.slide).fold(0.0, f32::max));
            assert!(slides.iter().all(|&slide| slide < 0.03), "in {name} the feet slide by {slides:?}");
            for (mark, ((middle, extent), (own_middle, own_extent))) in
                ["hand", "foot", "head", "hips"].iter().zip(sweeps(&played).into_iter().zip(sweeps(&authored)))
            {
                // A stride is shortened to fit a slower pace.
                let least = if *mark == "foot" { 0.6 } else { 0.85 };
                assert!(extent > least * own_extent - 0.005, "in {name} the {mark} sweeps {extent} m of {own_extent}");
                assert!(
                    (middle - own_middle).norm() < 0.08,
                    "in {name} the {mark} is about {middle:?}, not {own_middle:?}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn a_blow_keeps_its_reach_and_its_snap() {
    for (model, names) in [
        (QUATERNIUS, ["Punch_Jab", "Punch_Cross", "Sword_Attack"]),
        (KNIGHT, ["Unarmed_Melee_Attack_Punch_A", "Unarmed_Melee_Attack_Kick", "1H_Melee_Attack_Chop"]),
    ] {
        let (_project, level) = imported(model);
        for name in names {
            let simulation = &mut level.clone().set("seconds", 4).start();
            play(simulation, 0.5);
            character(simulation, "player").play(traceur::ClipPlay::new(name));
            let mut paths = [[(); 4]; 2].map(|limbs| limbs.map(|_| Vec::new()));
            for tick in 1..240 {
                simulation.tick();
                let (rig, posed) = Questions::of(simulation.graph()).unwrap().skeleton(simulation.player()).unwrap();
                let (clip, time) = (rig.clips.get(name, "").unwrap(), tick as f32 / 60.0);
                if time > clip.length {
                    break;
                }
                for (paths, posed) in paths.iter_mut().zip([&posed, &rig.posed(clip, time)]) {
                    let limbs = rig.arms.iter().chain(&rig.legs);
                    paths
                        .iter_mut()
                        .zip(limbs)
                        .for_each(|(path, &limb)| path.push(posed.tip(limb) - posed.position(rig.hips)));
                }
            }
            let reach = |path: &Vec<Vec3>| path.iter().map(|tip| tip.z).fold(0.0, f32::max);
            let snap =
                |path: &Vec<Vec3>| path.windows(3).map(|tips| 30.0 * (tips[2] - tips[0]).norm()).fold(0.0, f32::max);
            let striking = (0..4).max_by(|&a, &b| snap(&paths[1][a]).total_cmp(&snap(&paths[1][b]))).unwrap();
            let [played, authored] = paths.map(|paths| (reach(&paths[striking]), snap(&paths[striking])));
            assert!(
                played.0 > 0.92 * authored.0 && played.1 > 0.75 * authored.1,
                "{name} has {played:?} of {authored:?}"
            );
        }
    }
}
