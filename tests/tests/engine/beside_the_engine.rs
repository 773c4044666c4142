//! Characters beside ordinary engine code: bodies, rays, and writes to nodes and scripts.

use fyrox::{
    core::{algebra::Point3, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::{Graph, physics::RayCastOptions},
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use serde_json::json;
use traceur::{
    Character, Director, Event, Mode, Motor, Player, Press, Questions, Signal, SignalKind, VaultKind, Vaulter,
    internal::world_frame,
    math::{Vec3, turned},
};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{Level, Run, character, node, pieces::marker, play, status, trace_of};

fn with_sentry(position: [f32; 3]) -> Level {
    Level::yard(12.0)
        .set("seconds", 60)
        .enemy("wrath", position)
        .its("sight_radius", 0)
        .its("settings", json!({"Enemy": {"at_rest": "idle"}}))
}

fn add_ball(graph: &mut Graph, kind: RigidBodyType, radius: f32, kilograms: f32) -> Handle<Node> {
    let density = kilograms / (4.0 / 3.0 * std::f32::consts::PI * radius * radius * radius);
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::ball(radius))
        .with_density(Some(density))
        .build(graph);
    RigidBodyBuilder::new(BaseBuilder::new().with_child(collider))
        .with_body_type(kind)
        .with_mass(0.0)
        .build(graph)
        .to_base()
}

fn place(simulation: &Playthrough, name: &str) -> Vec3 {
    world_frame(simulation.graph(), &simulation.graph()[node(simulation, name)]).translation.vector
}

#[test]
fn a_solid_body_that_hangs_from_a_bone_does_not_shove_its_owner() {
    for kind in [RigidBodyType::KinematicPositionBased, RigidBodyType::Static] {
        let mut simulation = with_sentry([0.0, 0.0, 5.0]).start_with(traceur_tests::keep_bone_nodes);
        let graph = simulation.graph_mut();
        let (head, _) = graph.find_by_name(graph.find_handle_by_name_from_root("enemy"), "head").unwrap();
        let prop = add_ball(graph, kind, 0.3, 1.0);
        graph.link_nodes(prop, head);
        play(&mut simulation, 2.0);
        let position = status(&mut simulation, "enemy").position;
        assert!((position - Vec3::z() * 5.0).norm() < 0.001, "{kind:?}: {position:?}");
    }
}

#[test]
fn a_thrown_ball_bounces_with_a_contact_and_pushes_by_its_momentum() {
    for (kilograms, speed) in [(0.01, 20.0), (0.01, 60.0), (0.01, 3.0), (5.0, 60.0), (10.0, 20.0)] {
        let mut simulation = with_sentry([0.0, 0.0, 5.0]).player("position", json!([8, 0, 0])).start();
        let ball = add_ball(simulation.graph_mut(), RigidBodyType::Dynamic, 0.05, kilograms);
        let body = simulation.graph_mut()[ball].as_rigid_body_mut();
        body.set_position(Vec3::new(0.0, 1.1, 2.0));
        body.set_lin_vel(Vec3::z() * speed);
        body.set_gravity_scale(0.0);
        let (mut furthest, mut has_touched) = (0.0_f32, false);
        for _ in 0..90 {
            simulation.tick();
            let graph = simulation.graph();
            furthest = furthest.max(
                graph[ball].local_transform().position().z
                    - simulation.status(node(&simulation, "enemy")).unwrap().position.z
                    + 5.0,
            );
            has_touched |=
                graph[graph[ball].children()[0]].as_collider().active_contacts(&graph.physics).next().is_some();
        }
        let case = format!("{kilograms} kg at {speed} m/s");
        let moved = status(&mut simulation, "enemy").position.z - 5.0;
        // The physics lets any body sink in by a step's way before it throws that back.
        assert!(furthest < 5.0, "{case} gets to {furthest}");
        assert!(has_touched, "{case}");
        assert!(simulation.graph()[ball].as_rigid_body().lin_vel().z < 0.0, "{case}");
        // It is given the velocity of a collision with a restitution of 0.3, and brakes as usual.
        let motor = simulation.script::<Motor>(node(&simulation, "enemy")).unwrap();
        let given = 1.3 * speed * kilograms / (kilograms + *motor.mass);
        let expected = given * given / (2.0 * *motor.acceleration);
        assert!((moved - expected).abs() < 0.001 + 0.03 * expected, "{case} moves it {moved} m, and not {expected}");
    }
}

/// The highest of the level rays of the engine that hit a character, if they are cast a decimetre apart.
fn top_for_the_engine(simulation: &Playthrough, name: &str) -> f32 {
    let (graph, body) = (simulation.graph(), node(simulation, name));
    let is_hit = |height: &f32| {
        (-20..=20).any(|across: i8| {
            let from = Point3::from(place(simulation, name) + Vec3::new(-3.0, *height, 0.1 * f32::from(across)));
            let (mut hits, groups) = (Vec::new(), Default::default());
            graph.physics.cast_ray(
                RayCastOptions {
                    ray_origin: from,
                    ray_direction: Vec3::x(),
                    max_len: 6.0,
                    groups,
                    sort_results: false,
                },
                &mut hits,
            );
            hits.iter().any(|hit| graph[hit.collider].parent() == body)
        })
    };
    (0..25).map(|step: u8| 0.05 + 0.1 * f32::from(step)).rfind(is_hit).unwrap()
}

#[test]
fn an_engine_ray_finds_one_who_crouches_or_lies_dead_where_the_body_is() {
    let mut simulation = with_sentry([0.0, 0.0, 6.0]).at(0.5, "crouch", true).at(2.0, "crouch", false).start();
    play(&mut simulation, 0.3);
    assert_eq!(top_for_the_engine(&simulation, "player"), top_for_the_engine(&simulation, "enemy"));
    character(&mut simulation, "enemy").set_health(0);
    play(&mut simulation, 1.5);
    assert!((top_for_the_engine(&simulation, "player") - status(&mut simulation, "player").height).abs() <= 0.11);
    play(&mut simulation, 2.0);
    assert!(top_for_the_engine(&simulation, "enemy") < 0.55);
    character(&mut simulation, "enemy").heal(10);
    play(&mut simulation, 0.5);
    assert!(["player", "enemy"].iter().all(|name| top_for_the_engine(&simulation, name) > 1.7));
}

#[test]
fn a_setting_and_a_request_in_one_frame_both_count_whatever_the_head_count() {
    for count in [1, 31, 32, 70] {
        let spot = |index: u8| [f32::from(index % 10) * 2.0 - 9.0, 0.0, f32::from(index / 10) * 1.2 + 2.0];
        let level = (0..count).fold(Level::yard(12.0), |level, index| level.enemy("wanderer", spot(index)));
        let mut simulation = level.start();
        play(&mut simulation, 0.2);
        for own in simulation.graph_mut().linear_iter_mut().filter_map(|node| node.try_get_script_mut::<Character>()) {
            *own.health = 500;
            own.set_health(500);
        }
        simulation.tick();
        assert!(simulation.performers.iter().all(|own| simulation.status(own.node).unwrap().health == 500), "{count}");
    }
}

#[test]
fn a_list_of_settings_counts_in_the_next_tick_however_it_is_changed() {
    let changes: [fn(&mut Vaulter); 4] = [
        |own| own.moves.clear(),
        |own| own.moves.iter_mut().for_each(|row| *row.kind = VaultKind::Mantle),
        |own| own.moves = Vec::from_iter(own.moves.iter().map(|_| own.moves.last().unwrap().clone())).into(),
        |own| *own.limits.max_height = 0.6,
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut simulation = Level::flat().with_few_moves().wall(0.8, traceur_tests::FENCE).start();
        play(&mut simulation, 0.1);
        change(simulation.script(simulation.player()).unwrap());
        character(&mut simulation, "player").press(Press::Vault);
        let events = play(&mut simulation, 0.3);
        assert!(
            events.iter().any(|(_, event)| matches!(event, Event::VaultRefused { .. })),
            "change {index}: {events:?}"
        );
    }
}

#[test]
fn drawing_between_ticks_changes_nothing_among_crates() {
    let level = (0..4).fold(Level::yard(12.0), |level, index: u8| {
        let (x, y) = (0.15 * f32::from(index) - 0.5, 0.65 * f32::from(index));
        level.slab(&format!("crate {index}"), [x, y, 2.0], [x + 0.6, y + 0.6, 2.6]).with("kind", "dynamic")
    });
    let level = level.player("auto_vault", false).at(0.0, "move", json!([0, 0.4]));
    let [plain, drawn] = [0, 3].map(|frames: u8| {
        trace_of(&mut level.start(), 8.0, |simulation| {
            (0..frames).for_each(|frame| {
                Director::draw_between_ticks(simulation.graph_mut(), f32::from(frame) / 3.0, [1280.0, 720.0].into())
            });
        })
    });
    assert_eq!(plain.lines().zip(drawn.lines()).find(|(one, other)| one != other), None);
}

#[test]
fn every_write_to_a_characters_node_or_its_parent_is_heeded() {
    for others in [0, 40] {
        let crowd = (0..others).fold(with_sentry([0.0, 0.0, 5.0]), |level, index: u8| {
            level.enemy("wanderer", [f32::from(index % 20) - 10.0, 0.0, -9.0 - f32::from(index / 20)])
        });
        let mut simulation = crowd.start_with(|scene| {
            let (group, enemy) =
                (marker(scene, "group", Vec3::zeros()), scene.graph.find_handle_by_name_from_root("enemy"));
            scene.graph.link_nodes(enemy, group);
        });
        let (enemy, group) = (node(&simulation, "enemy"), node(&simulation, "group"));
        play(&mut simulation, 0.5);
        simulation.graph_mut()[enemy].local_transform_mut().offset(Vec3::x() * 0.02);
        let mut events = play(&mut simulation, 0.5);
        assert!((status(&mut simulation, "enemy").position.x - 0.02).abs() < 1e-4, "with {others} others");
        simulation.graph_mut()[enemy].set_rotation(turned(1.0));
        events.extend(play(&mut simulation, 0.5));
        assert!((status(&mut simulation, "enemy").yaw - 1.0).abs() < 1e-3, "with {others} others");
        simulation.graph_mut()[group].set_position(Vec3::x() * 0.05);
        events.extend(play(&mut simulation, 0.5));
        assert!((status(&mut simulation, "enemy").position.x - 0.07).abs() < 1e-4, "with {others} others");
        assert!(!events.contains(&(enemy, Event::Teleported)));
    }
}

#[test]
fn an_intent_that_is_set_as_read_input_is_cleared_is_kept() {
    let mut simulation = Level::flat().start_changing("player", |own: &mut Player| *own.read_input = true);
    play(&mut simulation, 0.2);
    *simulation.script::<Player>(simulation.player()).unwrap().read_input = false;
    character(&mut simulation, "player").intent.movement = Vec3::z();
    play(&mut simulation, 1.0);
    assert!(status(&mut simulation, "player").position.z > 3.0);
}

#[test]
fn one_who_is_revived_and_taken_out_of_a_hazard_in_one_frame_lives() {
    let mut simulation = Level::flat().piece("fire", "hazard", [0.0; 3]).start();
    play(&mut simulation, 0.5);
    assert_eq!(status(&mut simulation, "player").health, 0);
    character(&mut simulation, "player").teleport(Vec3::z() * 9.0);
    character(&mut simulation, "player").heal(100);
    play(&mut simulation, 0.5);
    assert_eq!(status(&mut simulation, "player").health, 100);
}

#[test]
fn a_status_is_real_straight_after_a_spawn() {
    let mut simulation = Level::flat().start();
    let prefab = simulation.project.prefab("wrath").unwrap();
    let wrath =
        traceur::spawn(&prefab, &mut simulation.project.engine.scenes[simulation.scene], Vec3::new(3.0, 0.0, 4.0), 1.0);
    let first = *simulation.status(wrath).unwrap();
    simulation.tick();
    let next = *simulation.status(wrath).unwrap();
    assert!(first.health > 0);
    assert_eq!(
        (first.health, first.position, first.height, first.team),
        (next.health, next.position, next.height, next.team)
    );
    assert!((first.yaw - 1.0).abs() < 1e-5);
}

#[test]
fn the_dead_of_many_waves_are_removed_and_leave_no_nodes() {
    let settings = json!({"Spawner": {"waves": 30, "count": 4, "pause": 0.9, "starts_on": true}});
    let mut simulation = Level::yard(9.0).piece("gate", "spawner", [0.0, 0.0, 5.0]).configure("gate", settings).start();
    let characters = |simulation: &Playthrough| {
        simulation.graph().linear_iter().filter(|node| node.has_script::<Character>()).count()
    };
    let mut most = 0;
    while simulation.time < 45.0 {
        for member in simulation.spawned() {
            simulation.script::<Character>(member).unwrap().set_health(0);
        }
        simulation.tick();
        most = most.max(characters(&simulation));
    }
    assert_eq!(simulation.performers.len(), 121);
    assert!(most < 52, "{most}");
    assert_eq!(characters(&simulation), 1);
}

#[test]
fn asking_for_a_path_changes_nothing() {
    let mut simulation = Level::yard(9.0).wall(3.0, [3.0, 0.2]).start();
    play(&mut simulation, 0.2);
    let save = |simulation: &Playthrough| traceur::Snapshot::take(simulation.graph()).unwrap().to_bytes().unwrap();
    let before = save(&simulation);
    let path = Questions::of(simulation.graph()).unwrap().path_of(simulation.player(), Vec3::z() * 6.0).unwrap();
    assert!(path.points.len() > 2);
    assert!(save(&simulation) == before);
}

#[test]
fn a_lift_that_comes_down_on_one_who_mantles_or_vaults_stops() {
    for (obstacle, press_at) in
        [[1.6, 3.0], [1.0, 0.3]].into_iter().flat_map(|own| [0.1, 0.3, 0.5, 0.7].map(|time| (own, time)))
    {
        let settings = json!({"Shuttle": {"moves": "on_signal", "travel": [0, -3, 0], "seconds": 1.6}});
        let level = Level::flat().wall(0.7, obstacle).player("mantle", true).at(press_at, "press", "vault");
        let level = level.piece("lift", "lift", [0.0, obstacle[0] + 2.6, 1.0]).configure("lift", settings);
        let mut simulation = level.start();
        simulation.send(Signal::new(Handle::NONE, node(&simulation, "lift"), SignalKind::On));
        let run = Run::of(&mut simulation, |simulation| {
            let (graph, performer) = (simulation.graph(), &simulation.performers[0]);
            let solids = Director::simulation(graph).unwrap().solids();
            for (name, joint) in performer.joints.iter().flatten().filter(|(name, _)| ["head", "hips"].contains(name)) {
                let hit = solids.overlap(traceur::Capsule::sphere(graph[joint.node].global_position(), 0.03));
                let lift = hit.filter(|hit| solids.name_of(hit.collider).name == "lift");
                assert_eq!(lift, None, "its {name} at {} s, over {obstacle:?} from {press_at} s", simulation.time);
            }
        });
        assert_eq!(run.last().health, 100);
        assert!(press_at > 0.2 || run.states.iter().any(|state| state.mode == Mode::Flying));
    }
}

#[test]
fn a_door_and_a_lift_stop_for_a_crate_that_has_no_room_and_a_door_pushes_one_that_has() {
    let with_crate = |level: Level, [x, z]: [f32; 2]| {
        level.slab("crate", [x - 0.3, 0.0, z - 0.3], [x + 0.3, 0.6, z + 0.3]).with("kind", "dynamic")
    };
    let run = |level: Level| {
        let mut simulation = level.start();
        play(&mut simulation, 0.3);
        simulation.send(Signal::new(Handle::NONE, node(&simulation, "piece"), SignalKind::On));
        play(&mut simulation, 4.0);
        [place(&simulation, "piece"), place(&simulation, "crate")]
    };
    let moving = |prefab: &str, height: f32, travel: [f32; 3]| {
        let settings = json!({"Shuttle": {"moves": "on_signal", "travel": travel, "seconds": 2}});
        Level::flat().piece("piece", prefab, [0.0, height, 6.0]).configure("piece", settings)
    };
    for prefab in ["lift", "door"] {
        let [piece, lying] = run(with_crate(moving(prefab, 3.0, [0.0, -3.0, 0.0]), [0.0, 6.0]));
        assert!((0.55..1.0).contains(&piece.y), "the {prefab} is at {piece:?}");
        assert!((lying - Vec3::new(0.0, 0.3, 6.0)).norm() < 0.03, "the crate under the {prefab} is at {lying:?}");
    }
    let pushing = with_crate(moving("door", 0.0, [0.0, 0.0, 4.0]), [0.0, 7.5]);
    let [door, pushed] = run(pushing.clone());
    assert!((door.z - 10.0).abs() < 0.01 && pushed.z > 10.3, "{door:?}, {pushed:?}");
    let [door, jammed] = run(pushing.wall(9.0, [3.0, 1.0]));
    assert!(door.z < 8.4 && (jammed.z - 8.7).abs() < 0.05, "{door:?}, {jammed:?}");
}

#[test]
fn a_slow_frame_loses_no_crate_no_ride_and_no_time() {
    let level = Level::empty().slab("floor", [-9.0, -0.2, -9.0], [9.0, 0.0, 9.0]).set("seconds", 4);
    let level = level.slab("crate", [2.75, 0.05, -0.25], [3.25, 0.55, 0.25]).with("kind", "dynamic");
    let level = level
        .piece("lift", "lift", [-5.0, 0.0, 0.0])
        .slab("cargo", [-5.25, 0.4, -0.25], [-4.75, 0.9, 0.25])
        .with("kind", "dynamic");
    let ends = |level: Level| {
        let mut simulation = level.at(0.0, "move", json!([0, 0.3])).start();
        play(&mut simulation, 4.0);
        ["crate", "cargo", "lift", "player"].map(|name| place(&simulation, name))
    };
    let smooth = ends(level.clone());
    for (time, seconds) in [(0.017, 0.5), (0.5, 1.5), (2.0, 1.0)] {
        for (end, smooth) in ends(level.clone().at(time, "hitch", seconds)).into_iter().zip(smooth) {
            assert!((end - smooth).norm() < 0.05, "{end:?} and not {smooth:?}, with {seconds} s at {time} s");
        }
    }
}
