use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{animation::AnimationPlayer, graph::Graph, node::Node},
};
use serde_json::json;
use std::sync::mpsc;
use traceur::{Animator, Motor, Vaulter};
use traceur_tests::{FENCE, Level, Run};

/// Breaks the player, and returns the one message about it. The game must go on.
fn message(name: &str, damage: impl FnOnce(&mut Graph, Handle<Node>)) -> String {
    let (sender, log) = mpsc::channel();
    Log::add_listener(sender);
    let level = Level::flat().wall(1.2, FENCE).at(0.1, "press", "vault").at(1.5, "move", json!([1, 0]));
    let mut simulation = level.start_with(|scene| {
        let player = scene.graph.find_handle_by_name_from_root("player");
        scene.graph[player].set_name(name);
        damage(&mut scene.graph, player);
    });
    let run = Run::of(&mut simulation, |_| {});
    assert!(run.last().position.x > 3.0 && run.last().position.y.abs() < 0.01, "it ends at {}", run.last().position);
    let mut messages: Vec<_> =
        log.try_iter().map(|message| message.content).filter(|text| text.starts_with(&format!("{name}: "))).collect();
    assert_eq!(messages.len(), 1, "{messages:?}");
    messages.remove(0).trim_end().to_owned()
}

#[test]
fn a_missing_clip_is_named() {
    let message = message("Ana", |graph, player| {
        *graph[player].try_get_script_mut::<Animator>().unwrap().clips.run = "sprint".into()
    });
    assert_eq!(
        message,
        "Ana: its Animation Player has no clip \"sprint\"; add the clip or correct Animator > Clips > Run"
    );
}

#[test]
fn a_missing_bone_is_named() {
    let message = message("Bo", |graph, player| {
        *graph[player].try_get_script_mut::<Animator>().unwrap().bones.left_hand = "claw".into()
    });
    assert_eq!(message, "Bo: its model has no bone \"claw\"; correct Animator > Bones > Left Hand");
}

#[test]
fn a_missing_signal_is_named() {
    let message = message("Cy", |graph, player| {
        let (node, _) = graph.find_component::<AnimationPlayer>(player).unwrap();
        let (_, clip) =
            graph[node].cast_mut::<AnimationPlayer>().unwrap().animations_mut().find_by_name_mut("vault").unwrap();
        let (index, _) = clip.find_signal_by_name_ref("Flying.end").unwrap();
        clip.remove_signal(index);
    });
    assert_eq!(message, "Cy: clip \"vault\" has no signal \"Flying.end\"; add it in the Animation Editor");
}

#[test]
fn a_missing_collider_is_named() {
    let message = message("Di", |graph, _| graph.remove_node(graph.find_handle_by_name_from_root("Capsule")));
    assert_eq!(message, "Di: it has no collider; add a capsule Collider as its child");
}

#[test]
fn a_number_out_of_range_gives_way_to_the_default() {
    let gravity =
        message("Ed", |graph, player| *graph[player].try_get_script_mut::<Motor>().unwrap().gravity = f32::NAN);
    assert_eq!(gravity, "Ed: Motor > Gravity is NaN; set it between 0.1 and 100 (9.81 is used)");
    let count =
        message("Flo", |graph, player| *graph[player].try_get_script_mut::<Vaulter>().unwrap().find.count = u32::MAX);
    assert!(
        count.starts_with("Flo: Vaulter > Find > Count is ") && count.ends_with("between 2 and 64 (14 is used)"),
        "{count}"
    );
    let listed = message("Gus", |graph, player| {
        *graph[player].try_get_script_mut::<Vaulter>().unwrap().moves[0].box_depth = -1.0
    });
    assert_eq!(listed, "Gus: Vaulter > Moves 0 > Box Depth is -1; set it between 0 and 5 (0 is used)");
}

#[test]
fn settings_that_contradict_each_other_are_named() {
    let message =
        message("Hal", |graph, player| *graph[player].try_get_script_mut::<Vaulter>().unwrap().limits.min_height = 2.0);
    assert_eq!(message, "Hal: Vaulter > Limits > Min Height is above Max Height; lower it");
}

#[test]
fn a_setting_changed_in_the_game_takes_effect() {
    let mut simulation = Level::flat().at(0.0, "move", json!([0, 1])).start();
    *simulation.script::<Motor>(simulation.player()).unwrap().run_speed = 2.0;
    assert!((Run::of(&mut simulation, |_| {}).last().velocity.z - 2.0).abs() < 1e-4);
}

#[test]
fn a_prefab_given_as_the_scene_stands_in_the_level() {
    for prefab in ["player", "wrath", "crate"] {
        let scene = traceur_tests::project_root().join(format!("data/prefabs/{prefab}.rgs"));
        let level = Level::yard(6.0).set("scene", scene.to_str()).player("position", serde_json::json!([0, 0, -3]));
        assert!(level.set("seconds", 0.5).run().last().position.y.abs() < 0.01, "{prefab}");
    }
}
