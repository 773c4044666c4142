//! Any body can do every move.

use proptest::prelude::*;
use rayon::prelude::*;
use serde_json::json;
use std::path::Path;
use traceur::Outcome;
use traceur_authoring::import::{Request, import};
use traceur_tests::{
    FENCE, Level, asset, demo_project,
    figure::{Build, Figure},
    moves::{assert_stays_clear, every_move},
    seeded,
};

const SHORT_ARMS_AND_LONG_LEGS: Build = Build { legs: 1.2, arms: 0.8, shoulders_ahead: -0.06, ..Build::PLAIN };
const FORWARD_HEAD: Build = Build { head_ahead: 0.14, shoulders_ahead: -0.07, ..Build::PLAIN };
const CHILD: Build = Build { legs: 0.35, trunk: 0.45, arms: 0.4, ..Build::PLAIN };

fn builds() -> impl Strategy<Value = Build> {
    (0.35..1.3_f32, 0.45..1.2_f32, 0.75..1.2_f32, -0.03..0.14_f32, -0.07..0.05_f32).prop_map(
        |(legs, trunk, arms, head_ahead, shoulders_ahead)| {
            let size = (legs + trunk) / 2.0;
            Build {
                legs,
                trunk,
                arms: arms * size,
                head_ahead: head_ahead * size,
                shoulders_ahead: shoulders_ahead * size,
            }
        },
    )
}

/// Every move, and a vault and a mantle of each kind. `more` takes their sizes from the least to the most.
fn assert_does_every_move(model: &Path, more: f32) {
    let level = Level::athletic().player("model", model.to_str());
    every_move(&level, more).into_par_iter().for_each(|showing| {
        let run = showing.level.run();
        showing.assert_done(&run);
        assert_stays_clear(&showing.level, &run);
    });
    [FENCE, [1.25, 0.4], [1.0, 1.1], [1.1, 4.0], [2.1, 4.0]].into_par_iter().for_each(|size| {
        let level = level.clone().wall(0.5 + 0.8 * more, size).at(0.2, "press", "vault").set("seconds", 2.5);
        let run = level.run();
        assert_eq!(run.outcomes(), [Outcome::Completed], "{size:?}: {:?}", run.sentences());
        assert_stays_clear(&level, &run);
    });
}

fn assert_figure_does_every_move(figure: &Figure, more: f32) {
    let folder = tempfile::tempdir().unwrap();
    assert_does_every_move(&figure.gltf().write(&folder.path().join("figure.glb")), more);
}

#[test]
fn short_arms_on_long_legs_do_every_move() {
    assert_figure_does_every_move(&Figure::of(SHORT_ARMS_AND_LONG_LEGS), 0.0);
}

#[test]
fn a_head_held_forward_does_every_move() {
    assert_figure_does_every_move(&Figure::of(FORWARD_HEAD), 0.5);
}

#[test]
fn a_child_does_every_move() {
    assert_figure_does_every_move(&Figure::of(CHILD), 1.0);
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn any_build_does_every_move(build in builds(), more in 0.0..1.0_f32) {
        assert_figure_does_every_move(&Figure::of(build), more);
    }
}

#[test]
fn limbs_of_two_bones_do_every_move() {
    assert_figure_does_every_move(&Figure::default().without(&["hand", "shoulder", "foot", "toe"]), 0.5);
}

#[test]
fn limbs_with_no_elbow_or_knee_run_and_vault() {
    let folder = tempfile::tempdir().unwrap();
    let model =
        Figure::default().without(&["shoulder", "forearm", "shin", "toe"]).gltf().write(&folder.path().join("toy.glb"));
    let level = Level::flat().wall(3.0, FENCE).player("model", model.to_str()).player("auto_vault", true);
    let run = level.at(0.2, "move", json!([0, 1])).run();
    assert!(run.outcomes() == [Outcome::Completed] && run.last().position.z > 6.0, "{:?}", run.sentences());
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn other_peoples_characters_do_every_move() {
    let small = ["godot-platformer/player.glb", "sketchbook/boxman.glb", "kenney-mini/character-soldier.glb"];
    let small = small.map(|model| asset(&format!("characters/{model}")));
    for model in traceur_tests::outside_characters().into_iter().chain(small) {
        assert_does_every_move(&model, 0.5);
    }
}

#[test]
fn the_import_names_a_move_that_a_body_cannot_do() {
    let (project, folder) = (demo_project(), tempfile::tempdir().unwrap());
    let notes = |name: &str, build: Build| {
        let model = Figure::of(build).gltf().write(&folder.path().join(name));
        let request = Request { model, extras: Vec::new(), name: None, role: None, bones: Vec::new() };
        import(project.path(), &request).unwrap().notes.join("\n")
    };
    assert_eq!(notes("child.glb", CHILD), "");
    let said = notes("giraffe.glb", Build { head_ahead: 0.6, ..Build::PLAIN });
    assert!(said.contains("giraffe: it cannot do") && said.contains("its head would go through"), "{said}");
}
