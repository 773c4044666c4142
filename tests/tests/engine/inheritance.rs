//! An instance keeps its prefab's settings though the two have different scripts.

use fyrox::{graph::SceneGraph, scene::Scene};
use traceur::{
    AtRest, Melee, Motor, Move, Roll, Weapon,
    internal::{CharacterConfig, ClipCache},
};
use traceur_authoring::project::Project;
use traceur_tests::{Level, node, project_root};

#[test]
fn a_scene_of_the_first_release_keeps_its_moves_and_its_prefabs_settings() {
    let scene = Project::open(&project_root())
        .unwrap()
        .whole_scene(&project_root().join("tests/fixtures/1/level.rgs"))
        .unwrap();
    let read = |name| {
        CharacterConfig::read(&scene.graph, scene.graph.find_handle_by_name_from_root(name), &mut ClipCache::default())
            .unwrap()
    };
    let (player, wanderer) = (read("Player"), read("Wanderer"));
    assert_eq!(Vec::from_iter(player.move_names()), ["vault", Weapon::NAME, "play", "jump"]);
    assert_eq!((*wanderer.motor.run_speed, *wanderer.enemy().unwrap().at_rest), (1.4, AtRest::Wander));
}

#[test]
fn one_more_script_costs_an_instance_nothing_when_a_game_loads_it() {
    let mut simulation = Level::yard(9.0).enemy("wrath", [0.0, 0.0, 5.0]).start_with(|scene: &mut Scene| {
        traceur_tests::keep_bone_nodes(scene);
        let wrath = scene.graph.find_handle_by_name_from_root("enemy");
        scene.graph[wrath].add_script(Roll::default());
        *scene.graph[wrath].try_get_script_mut::<Motor>().unwrap().jump_height = 2.0;
    });
    simulation.tick();
    simulation.reload().unwrap();
    simulation.tick();
    let motor = simulation.script::<Motor>(node(&simulation, "enemy")).unwrap();
    assert_eq!((*motor.run_speed, *motor.jump_height), (3.5, 2.0));
    let wrath = node(&simulation, "enemy");
    let sword = *simulation.script::<Melee>(wrath).unwrap().sword;
    assert_eq!(simulation.graph()[sword].name(), "sword.glb");
    assert!(simulation.graph().find_up(sword, &mut |above| above.handle() == wrath).is_some());
}

#[test]
fn an_instance_whose_script_was_changed_for_another_inherits_as_before() {
    let (project, file) = (traceur_tests::demo_project(), std::path::Path::new("data/scenes/armed.rgs"));
    Level::yard(9.0).enemy("wanderer", [0.0, 0.0, 5.0]).save(&project.path().join(file), |scene| {
        let wanderer = scene.graph.find_handle_by_name_from_root("enemy");
        let index = scene.graph[wanderer].scripts().position(|own| own.cast::<traceur::Stagger>().is_some()).unwrap();
        scene.graph[wanderer].replace_script(index, Some(fyrox::script::Script::new(Weapon::default())));
    });
    let graph = Project::open(project.path()).unwrap().scene(file).unwrap().graph;
    let wanderer = graph.find_handle_by_name_from_root("enemy");
    let config = CharacterConfig::read(&graph, wanderer, &mut ClipCache::default()).unwrap();
    assert_eq!(
        graph[wanderer].as_rigid_body().body_type(),
        fyrox::scene::rigidbody::RigidBodyType::KinematicPositionBased
    );
    assert_eq!((*config.motor.run_speed, &config.faults[..]), (1.4, &[][..]));
}
