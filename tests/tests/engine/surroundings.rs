//! Sensors, and what a collider blocks.

use fyrox::{
    graph::SceneGraph,
    scene::collider::{BitMask, Collider, InteractionGroups},
};
use serde_json::json;
use traceur::{Blocks, Event, OrbitCamera, Questions, math::Vec3};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{FENCE, Level, Run, node, play, status};

fn crossings(run: &Run) -> Vec<bool> {
    let crossings = run.events.iter().filter(|(_, event)| matches!(event, Event::Entered(_) | Event::Left(_)));
    crossings.map(|(_, event)| matches!(event, Event::Entered(_))).collect()
}

#[test]
fn each_entry_into_a_sensor_has_one_exit() {
    let zone = |low, high| Level::yard(12.0).slab("zone", low, high).with("kind", "sensor");
    let around = zone([-1.0, 0.0, -1.0], [1.0, 2.0, 1.0]);
    for level in [
        zone([-1.0, 0.0, 3.0], [1.0, 2.0, 3.002]).at(0.0, "move", json!([0, 1])).set("hz", 5),
        zone([-1.0, 0.0, 3.0], [1.0, 2.0, 3.002]).at(0.0, "push", json!({"actor": "player", "velocity": [0, 1, 100]})),
        zone([-1.0, 1.0, 0.9], [1.0, 2.0, 1.0]).wall(0.8, FENCE).at(0.0, "press", "vault"),
        around.clone().at(1.0, "teleport", json!([5, 0, 5])),
        around.clone().at(1.0, "remove", "zone"),
        around.with("velocity", json!([2, 0, 0])),
    ] {
        assert_eq!(crossings(&level.run()), [true, false], "{}", level.0);
    }
    let walker = zone([-9.0, 0.0, 0.0], [9.0, 2.0, 1.0]).walker([0.0, 0.0, -2.0], [0.0, 0.0, 4.0]).set("seconds", 6);
    assert_eq!(crossings(&walker.run_enemy()), [true, false]);
    assert_eq!(
        crossings(&zone([-1.0, 0.0, 2.0], [1.0, 2.0, 3.0]).at(0.1, "teleport", json!([0, 0, 6])).run()),
        [false; 0]
    );
}

/// What a pane between the player and an enemy stops: the player, the enemy, the camera, sight and shots.
fn stopped_by(blocks: Blocks) -> [bool; 5] {
    let pane = Level::yard(6.0).slab("pane", [-6.0, 0.0, 1.0], [6.0, 6.0, 1.1]);
    let start = |level: Level| -> Playthrough {
        let mut simulation = level.start_with(|scene| {
            let pane = scene.graph.find_handle_by_name_from_root("pane");
            scene.graph[pane].add_script(blocks.clone());
        });
        play(&mut simulation, 1.0);
        simulation
    };
    let player = status(&mut start(pane.clone().at(0.0, "move", json!([0, 1]))), "player");
    let mut walking = start(pane.clone().walker([0.0; 3], [0.0, 0.0, 4.0]));
    play(&mut walking, 3.0);
    let backed = start(pane.clone().player("yaw", 180));
    let camera = backed.graph().linear_iter().find(|node| node.has_script::<OrbitCamera>()).unwrap().global_position();
    let target = pane.player("view", "first").enemy("wrath", [0.0, 0.0, 4.0]).its("sight_radius", 0).its("health", 100);
    let mut shooting = start(target.at(0.9, "press", "fire"));
    let is_seen = Questions::of(shooting.graph()).unwrap().can_see(shooting.player(), node(&shooting, "enemy"));
    let [walker, victim] = [&mut walking, &mut shooting].map(|simulation| status(simulation, "enemy"));
    [player.position.z < 1.0, walker.position.z < 1.0, camera.z < 1.0, !is_seen, victim.health == 100]
}

#[test]
fn each_thing_that_a_collider_blocks_is_chosen_apart() {
    assert_eq!(stopped_by(Blocks::default()), [true; 5]);
    for index in 0..5 {
        let mut blocks = Blocks::default();
        *[&mut *blocks.player, &mut *blocks.enemies, &mut *blocks.camera, &mut *blocks.sight, &mut *blocks.shots]
            [index] = false;
        assert_eq!(stopped_by(blocks), std::array::from_fn(|other| other != index));
    }
}

#[test]
fn a_characters_own_collision_groups_outlast_a_vault_and_a_save_in_it() {
    let (own, mut collider) = (InteractionGroups::new(BitMask(0b100), BitMask(0b110)), Default::default());
    let level = Level::flat().wall(0.8, FENCE).at(0.1, "press", "vault").at(0.6, "reload", true);
    let mut simulation = level.start_with(|scene| {
        collider =
            scene.graph.find_component::<Collider>(scene.graph.find_handle_by_name_from_root("player")).unwrap().0;
        scene.graph[collider].as_collider_mut().set_collision_groups(own);
    });
    let groups = |simulation: &Playthrough| simulation.graph()[collider].as_collider().collision_groups();
    play(&mut simulation, 0.65);
    assert_ne!(groups(&simulation), own);
    play(&mut simulation, 2.0);
    assert!(groups(&simulation) == own && status(&mut simulation, "player").position.dot(&Vec3::z()) > 1.5);
}
