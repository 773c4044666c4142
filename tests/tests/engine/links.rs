use fyrox::{graph::SceneGraph, scene::Scene};
use serde_json::json;
use traceur::{
    Character, Driver, Enemy, Event, Mode, Motor, NavLink, NoLinks, Outcome, Questions, Shuttle, internal::Link,
    math::Vec3,
};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{FENCE, Level, Run, bake, demo_project, node, pieces::marker, play};

const FAR_SIDE: [f32; 3] = [0.0, 0.0, 7.0];

fn gap(width: f32) -> Level {
    Level::empty().slab("near", [-4.0, -1.0, -6.0], [4.0, 0.0, 0.0]).slab("far", [-4.0, -1.0, width], [4.0, 0.0, 10.0])
}

fn chase(level: Level) -> Level {
    level.enemy("wrath", [0.0, 0.0, -4.0]).its("sight_radius", 30).player("position", json!(FAR_SIDE)).set("seconds", 9)
}

fn link_by_hand(scene: &mut Scene, width: f32) {
    let (start, mut link) = (marker(scene, "link", Vec3::z() * -1.5), NavLink::default());
    *link.end = marker(scene, "", Vec3::z() * (width + 0.5));
    scene.graph[start].add_script(link);
}

fn kinds(level: Level) -> String {
    let navmesh = bake(&level.enemy("wrath", [0.0, 0.0, -4.0]).start()).unwrap();
    let kinds = ["vault", "jump", "drop", "mantle"].into_iter();
    kinds.filter(|&kind| navmesh.links().any(|link| link.action == kind)).collect::<Vec<_>>().join(" ")
}

#[test]
fn links_are_made_up_to_their_limits_and_no_further() {
    let ledge = |height| Level::yard(6.0).slab("ledge", [-2.0, 0.0, 1.0], [2.0, height, 5.0]);
    assert_eq!(kinds(gap(2.0)), "jump");
    assert_eq!(kinds(gap(2.2)), "");
    assert_eq!(kinds(ledge(2.2)), "drop mantle");
    assert_eq!(kinds(ledge(3.0)), "drop");
    assert_eq!(kinds(ledge(3.2)), "");
    assert_eq!(kinds(Level::yard(6.0).wall(1.0, [0.8, 0.3])), "vault");
    assert_eq!(kinds(Level::yard(6.0).wall(1.0, [2.5, 0.3])), "");
}

#[test]
fn a_target_that_moves_on_every_airborne_tick_is_followed_without_a_break() {
    let mut side = 1.0;
    let run = Run::following("enemy", &mut chase(gap(1.8)).start(), |simulation| {
        let enemy = simulation.performers[1].node;
        if simulation.script::<Character>(enemy).unwrap().status().mode == Mode::Falling {
            side = -side;
            simulation.script::<Character>(simulation.player()).unwrap().teleport(Vec3::new(3.0 * side, 0.0, 7.0));
        }
    });
    let landing = run.time_of(|event| matches!(event, Event::ActionEnded("jump", _)));
    let airborne = run.states.iter().filter(|state| state.mode == Mode::Falling);
    assert!(
        airborne.clone().count() > 30
            && airborne.clone().all(|state| state.enemy.unwrap().driver == Driver::Controller)
    );
    let destination = Vec3::new(3.0 * side, 0.0, 7.0);
    assert!((run.at(landing + 0.05).enemy.unwrap().destination.unwrap() - destination).norm() < 0.01);
    assert!((run.at(landing + 0.05).velocity - run.at(landing - 0.05).velocity).xz().norm() < 0.85);
    run.assert_reaches(destination, 2.0);
}

#[test]
fn a_link_placed_by_hand_is_crossed_even_if_it_is_removed_in_mid_jump() {
    assert!(chase(gap(2.4)).with_few_moves().run_enemy().last().position.z < 0.0);
    let mut simulation = chase(gap(2.4)).with_few_moves().start_with(|scene| link_by_hand(scene, 2.4));
    let run = Run::following("enemy", &mut simulation, |simulation| {
        let in_the_air = simulation.graph()[simulation.performers[1].node].global_position().y > 0.5;
        if let Some((link, _)) = simulation.graph().find_by_name_from_root("link").filter(|_| in_the_air) {
            simulation.graph_mut().remove_node(link);
        }
    });
    assert!(simulation.graph().find_by_name_from_root("link").is_none());
    run.assert_reaches(FAR_SIDE, 2.0);
}

#[test]
fn a_link_can_be_added_moved_and_switched_off_while_the_game_runs() {
    let mut simulation = chase(gap(2.4)).with_few_moves().start();
    let is_crossed = |simulation: &mut Playthrough| {
        play(simulation, 0.3);
        let path = Questions::of(simulation.graph()).unwrap().path(Vec3::z() * -4.0, FAR_SIDE.into()).unwrap();
        path.is_complete.then(|| path.points[0].x.round())
    };
    assert_eq!(is_crossed(&mut simulation), None);
    link_by_hand(&mut simulation.project.engine.scenes[simulation.scene], 2.4);
    assert_eq!(is_crossed(&mut simulation), Some(0.0));
    let link = node(&simulation, "link");
    simulation.graph_mut()[link].set_position(Vec3::new(2.0, 0.0, -1.5));
    assert_eq!(is_crossed(&mut simulation), Some(2.0));
    simulation.graph_mut()[link].set_enabled(false);
    assert_eq!(is_crossed(&mut simulation), None);
}

#[test]
fn narrow_places_get_their_links() {
    let bank = Level::empty().slab("bank", [-7.0, -1.0, -6.0], [7.0, 0.0, 0.0]).slab(
        "far",
        [-7.0, -1.0, 6.0],
        [7.0, 0.0, 10.0],
    );
    for x in [0.0, 0.4, 0.75, 3.2, -5.1] {
        let pier = bank.clone().slab("pier", [x - 0.3, -1.0, 1.6], [x + 0.3, 0.0, 6.0]);
        let stones = [[x, 1.6], [x + 1.5, 3.1], [x + 0.4, 4.6]].into_iter();
        let stones = stones.fold(bank.clone(), |level, [x, z]| {
            level.slab("stone", [x - 0.35, -1.0, z - 0.35], [x + 0.35, 0.0, z + 0.35])
        });
        let window = Level::yard(8.0).slab("left", [x + 0.5, 0.0, 1.0], [8.0, 4.0, 1.3]).slab(
            "right",
            [-8.0, 0.0, 1.0],
            [x - 0.5, 4.0, 1.3],
        );
        for (index, level) in
            [pier, stones, window.slab("sill", [x - 0.5, 0.0, 1.0], [x + 0.5, 1.0, 1.3])].into_iter().enumerate()
        {
            let level = level.set("player", json!(null)).enemy("wrath", [0.0, 0.0, -4.0]).set("seconds", 15);
            let run = level.at(0.0, "order", json!({"actor": "enemy", "go_to": FAR_SIDE})).run();
            assert!(
                (run.last().position - Vec3::from(FAR_SIDE)).norm() < 0.5,
                "{index} at {x}: {:?}",
                run.last().position
            );
        }
    }
}

#[test]
fn links_can_be_removed_by_hand_or_forbidden_to_an_enemy() {
    let removed: fn(&mut Scene) = |scene| {
        let (node, mut script) = (marker(scene, "", Vec3::zeros()), NoLinks::default());
        *script.radius = 6.0;
        scene.graph[node].add_script(script);
    };
    let forbidden: fn(&mut Scene) = |scene| {
        let enemy = scene.graph.find_handle_by_name_from_root("enemy");
        *scene.graph[enemy].try_get_script_mut::<Enemy>().unwrap().links.jump = false;
    };
    for prepare in [removed, forbidden] {
        let run = Run::following("enemy", &mut chase(gap(1.5)).start_with(prepare), |_| {});
        assert!((-1.0..0.0).contains(&run.last().position.z), "it ends at {}", run.last().position);
    }
}

#[test]
fn a_link_that_is_blocked_after_the_bake_gives_way_to_another() {
    let screen = json!({"name": "screen", "center": [-1.5, 2, 0.9], "size": [9, 4, 0.3]});
    let level = Level::yard(6.0).wall(0.0, FENCE).at(0.0, "add", screen).walker([0.0, 0.0, -4.0], [0.0, 0.0, 5.0]);
    let run = level.set("seconds", 30).run();
    run.assert_reaches([0.0, 0.0, 5.0], 0.3);
    assert_eq!(run.outcomes(), [Outcome::Completed]);
}

/// Sends the enemy from a link's start to its end.
fn cross(simulation: &mut Playthrough, link: Link) -> Result<(), String> {
    let (enemy, goal) = (simulation.performers[0].node, simulation.graph().find_handle_by_name_from_root("goal"));
    simulation.graph_mut()[goal].set_position(link.end);
    simulation.script::<Character>(enemy).unwrap().teleport(link.start);
    let (mut handed_over, mut actions) = (false, Vec::new());
    for _ in 0..420 {
        simulation.tick();
        let status = *simulation.script::<Character>(enemy).unwrap().status();
        let in_control = status.enemy.unwrap().driver == Driver::Agent;
        handed_over |= !in_control;
        actions.extend(
            simulation
                .events
                .iter()
                .filter(|heard| matches!(heard.event, Event::ActionStarted(..)))
                .map(|_| (status.action, status.position)),
        );
        if handed_over && in_control && (simulation.graph()[enemy].global_position() - link.end).norm() < 0.6 {
            return Ok(());
        }
    }
    Err(format!("{link:?} ends at {:?} after {actions:?}", simulation.graph()[enemy].global_position()))
}

#[test]
fn every_link_of_the_demo_scenes_is_crossed() {
    let project = demo_project();
    for scene in ["arena", "course"] {
        let level = Level::empty().set("scene", project.path().join(format!("data/scenes/{scene}.rgs")).to_str());
        let mut simulation = level.walker([0.0; 3], [0.0; 3]).start_with(|scene| {
            while let Some((other, _)) =
                scene.graph.find_from_root(&mut |node| node.has_script::<Character>() && node.name() != "enemy")
            {
                scene.graph.remove_node(other);
            }
            // Movers get in the way now and then, and loose crates do not stay as they were baked.
            scene
                .graph
                .linear_iter_mut()
                .filter(|node| node.name().starts_with("Loose crate") || node.has_script::<Shuttle>())
                .for_each(|node| _ = node.set_enabled(false));
            let (goal, enemy) =
                (marker(scene, "goal", Vec3::zeros()), scene.graph.find_handle_by_name_from_root("enemy"));
            let speed = *scene.graph[enemy].try_get_script::<Motor>().unwrap().run_speed;
            let script = scene.graph[enemy].try_get_script_mut::<Enemy>().unwrap();
            (*script.patrol_points, *script.rest_speed) = (vec![goal], speed);
        });
        let links = bake(&simulation).unwrap().links().copied().collect::<Vec<_>>();
        let failures: Vec<_> = links.iter().filter_map(|&link| cross(&mut simulation, link).err()).collect();
        assert!(links.len() > 30 && failures.is_empty(), "of {} in the {scene}: {failures:#?}", links.len());
    }
}
