//! Enemies that are no humanoids.

use std::path::Path;
use traceur::{
    Damage, Event, Id,
    internal::{ClipCache, SolidIndex},
    math::flat,
};
use traceur_authoring::{
    import::{Request, Role, import},
    problems::problems,
    scenario::{Looks, Playthrough, Scenario},
};
use traceur_tests::{
    FENCE, Level, Run, asset, character, demo_project, node,
    rigs::{Dummy, UNREAL},
};

fn request(model: &Path, role: Role) -> Request {
    Request {
        model: model.to_owned(),
        extras: Vec::new(),
        name: Some("beast".into()),
        role: Some(role),
        bones: Vec::new(),
    }
}

fn start(root: &Path, level: Level) -> Playthrough {
    let scenario = Scenario::parse(&level.0.to_string(), &root.join("data/scenarios/hunt.json"));
    Playthrough::start(scenario.unwrap(), Looks::Unseen).unwrap()
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn the_fox_jumps_drops_bites_and_dies_and_goes_round_what_takes_hands() {
    let (project, fox) = (demo_project(), asset("characters/mesh2motion-fox/fox-animations.glb"));
    let root = project.path();
    assert!(import(root, &request(&fox, Role::Wrath)).unwrap_err().to_string().contains("--as creature"));
    for _ in 0..2 {
        assert_eq!(import(root, &request(&fox, Role::Creature)).unwrap().notes, [""; 0]);
    }
    // Placed in a level, it is no more of a problem than its prefab is.
    let placed = start(root, Level::yard(6.0).enemy("beast", [0.0, 0.0, 4.0]));
    let (graph, beast) = (placed.graph(), node(&placed, "enemy"));
    let found = problems(SolidIndex::of(graph).in_scene(graph), beast, &mut ClipCache::default());
    assert_eq!(Vec::from_iter(found.into_iter().map(|own| own.message)), [""; 0]);
    let level = Level::empty().slab("near", [-9.0, -1.0, -4.0], [9.0, 0.0, 6.0]).wall(3.0, FENCE);
    let level =
        level.slab("far", [-9.0, -1.0, 7.2], [9.0, 0.0, 14.0]).slab("deck", [-9.0, 0.0, 11.0], [9.0, 1.5, 14.0]);
    let level = level.enemy("beast", [0.0, 1.5, 12.5]).its("yaw", 180).its("sight_radius", 30).player("health", 1000);
    let run = Run::following("enemy", &mut start(root, level.set("seconds", 20)), |simulation| {
        if simulation.time > 18.0 {
            character(simulation, "enemy").damage(Damage::new(Damage::FATAL, Id::NONE));
        }
    });
    let mut began = 0.0;
    for (time, event) in &run.events {
        match event {
            Event::ActionStarted("attack", _) => began = *time,
            Event::ActionStarted(action, _) => assert!(["jump", "drop"].contains(action), "{action}"),
            Event::Hit { .. } => assert!(time - began > 0.45),
            _ => {}
        }
    }
    assert!(run.count(|event| matches!(event, Event::Hit { .. })) >= 3, "{:?}", run.events);
    let running = run.states.iter().find(|own| flat(own.velocity).norm() > 3.9).unwrap();
    assert!((running.joints["head"] - running.joints["hips"]).dot(&running.velocity.normalize()) > 0.3);
    assert_eq!(run.last().health, 0);
}

#[test]
fn a_creature_whose_clips_have_no_telling_names_says_what_to_set() {
    let project = demo_project();
    let file = project.path().join("statue.gltf");
    Dummy::of(UNREAL).write(&file);
    let notes = import(project.path(), &request(&file, Role::Creature)).unwrap().notes.join(". ");
    assert!(notes.contains("No clip is named like an attack") && notes.contains("it has no gait"), "{notes}");
}
