use fyrox::graph::SceneGraph;
use serde_json::json;
use traceur_tests::{
    FENCE, Level,
    looks::{FEET, stances},
};

#[test]
fn a_planted_foot_does_not_slide_in_any_gait() {
    for speed in [1.4, 3.2, 5.0] {
        let level = Level::flat().at(0.2, "move", json!([0, speed / 5.0])).set("hz", 240).set("seconds", 4);
        let slides = Vec::from_iter(stances(&level, &level.run(), FEET[0]).iter().map(|stance| stance.slide));
        assert!(slides.len() >= 3 && slides.iter().all(|&slide| slide < 0.02), "slides of {slides:?} at {speed} m/s");
    }
}

#[test]
fn no_joint_pops_from_one_clip_to_the_next() {
    let level = Level::flat().wall(5.0, FENCE).player("auto_vault", true).set("hz", 240).set("seconds", 6);
    let level = level.at(0.2, "move", json!([0, 1])).at(2.2, "press", "jump").at(2.6, "move", json!([0, 0]));
    let run = level.at(4.0, "damage", json!({"actor": "player", "amount": 100})).run();
    for pair in run.states.windows(2) {
        for (joint, point) in &pair[1].joints {
            let step = (point - pair[0].joints[joint]).norm();
            assert!(step < 0.08, "the {joint} moves {step} m in one tick at {} s", pair[1].time);
        }
    }
    assert!(run.last().joints["head"].y < 0.3, "the dead lie down");
}

#[test]
fn each_foot_finds_its_own_step() {
    let run =
        Level::flat().slab("kerb", [0.0, 0.0, -2.0], [2.0, 0.2, 2.0]).player("position", json!([0.01, 0.2, 0])).run();
    let joints = &run.last().joints;
    assert!((joints["left_foot"].y - 0.28).abs() < 0.02 && (joints["right_foot"].y - 0.08).abs() < 0.04, "{joints:?}");
}

#[test]
fn every_prefabs_skin_follows_the_same_bones_as_the_players() {
    let level = Level::yard(5.0)
        .enemy("wanderer", [2.0, 0.0, 0.0])
        .enemy("jumper", [0.0, 0.0, 2.0])
        .enemy("wrath", [-2.0, 0.0, 0.0]);
    let simulation = level.start_with(traceur_tests::keep_bone_nodes);
    let graph = simulation.graph();
    let bones = |character| {
        let surfaces = graph.find_by_name(character, "body").unwrap().1.as_mesh().surfaces();
        let bones = surfaces.iter().flat_map(|surface| surface.bones()).map(|&bone| &graph[bone]);
        bones.map(|bone| (bone.name(), bone.inv_bind_pose_transform())).collect::<Vec<_>>()
    };
    assert!(simulation.performers.iter().all(|performer| bones(performer.node) == bones(simulation.player())));
}
