use fyrox::{
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use serde_json::json;
use traceur::{
    Crusher, Event, Mode, Motor, Shuttle, WhenBlocked,
    internal::world_frame,
    math::{Quat, Vec3},
};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::pieces::swinging;
use traceur_tests::{Level, Run, character, node, pieces::Site, play, status};

fn body<'a>(simulation: &'a mut Playthrough, name: &str) -> &'a mut Node {
    let node = node(simulation, name);
    &mut simulation.graph_mut()[node]
}

fn position(simulation: &Playthrough, name: &str) -> Vec3 {
    world_frame(simulation.graph(), &simulation.graph()[node(simulation, name)]).translation.vector
}

fn with_crate(side: f32) -> Level {
    let level = Level::flat().player("auto_vault", false);
    level.slab("crate", [-side / 2.0, 0.0, 2.0], [side / 2.0, side, 2.0 + side]).with("kind", "dynamic")
}

fn weighing(level: &Level, kilograms: f32, side: f32) -> Playthrough {
    level.start_with(|scene| {
        let collider = scene.graph[scene.graph.find_handle_by_name_from_root("crate")].children()[0];
        scene.graph[collider].as_collider_mut().set_density(Some(kilograms / side.powi(3)));
    })
}

#[test]
fn a_crate_is_pushed_no_faster_than_the_pusher_goes_and_stops_soon_after_and_a_heavy_one_stays() {
    for (kilograms, pace, hz, moved) in [
        (20.0, 0.4, 60, 3.0..6.5),
        (20.0, 1.0, 20, 6.0..17.0),
        (20.0, 0.4, 240, 3.0..6.5),
        (0.5, 0.4, 60, 3.0..6.5),
        (60.0, 1.0, 60, -0.01..0.05),
    ] {
        let level = with_crate(0.8)
            .set("hz", hz)
            .at(0.0, "move", json!([0, pace]))
            .at(3.5, "move", json!([0, 0]))
            .set("seconds", 5);
        let (mut simulation, mut fastest) = (weighing(&level, kilograms, 0.8), 0.0_f32);
        let run = Run::of(&mut simulation, |simulation| {
            fastest = fastest.max(body(simulation, "crate").as_rigid_body().lin_vel().norm())
        });
        let (end, speed) =
            (position(&simulation, "crate"), body(&mut simulation, "crate").as_rigid_body().lin_vel().norm());
        assert!(
            moved.contains(&(end.z - 2.4)) && (end.y - 0.4).abs() < 0.02 && speed < 0.01,
            "{kilograms} kg at {hz} Hz: {end:?}"
        );
        assert!(
            fastest < 5.0 * pace + 0.3 && run.states.iter().all(|state| state.mode == Mode::Walking),
            "{fastest} m/s"
        );
    }
}

#[test]
fn the_force_is_the_motors_and_a_crate_against_a_wall_stays_put() {
    let level = with_crate(0.8).at(0.0, "move", json!([0, 1]));
    // With 60 kg, the friction is 353 N.
    for (force, moves) in [(330.0, false), (400.0, true)] {
        let mut simulation = weighing(&level, 60.0, 0.8);
        *simulation.script::<Motor>(simulation.player()).unwrap().push_force = force;
        play(&mut simulation, 3.0);
        assert_eq!(position(&simulation, "crate").z > 2.6, moves, "{force} N");
    }
    let mut simulation = level.wall(4.0, [3.0, 0.1]).start();
    play(&mut simulation, 5.0);
    assert!((position(&simulation, "crate") - Vec3::new(0.0, 0.4, 3.6)).norm() < 0.03);
}

#[test]
fn nobody_is_launched_by_a_crate_that_is_flung_at_them_or_from_under_them() {
    for (start, velocity) in [
        ([0.0, 0.0, 0.0], -Vec3::z() * 25.0),
        ([0.0, 0.81, 2.4], Vec3::new(0.0, 15.0, 0.0)),
        ([0.0, 0.81, 2.4], Vec3::x() * 20.0),
    ] {
        let mut simulation = with_crate(0.8).player("position", json!(start)).start();
        play(&mut simulation, 0.5);
        body(&mut simulation, "crate").as_rigid_body_mut().set_lin_vel(velocity);
        for state in Run::of(&mut simulation, |_| {}).states {
            assert!((state.position - Vec3::from(start)).norm() < 1.8, "{velocity:?} takes it to {:?}", state.position);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Driven {
    Shuttle,
    Velocity,
    KinematicNode,
    StaticNode,
}

/// A thing that comes at the player along -Z from 3 m away.
fn charge(
    level: Level,
    shape: Option<ColliderShape>,
    driven: Driven,
    speed: f32,
) -> (Playthrough, impl FnMut(&mut Playthrough)) {
    let simulation = level.slab("ram", [-3.0, 0.0, 2.95], [3.0, 2.0, 3.05]).start_with(|scene| {
        let ram = scene.graph.find_handle_by_name_from_root("ram");
        let collider = scene.graph[ram].children()[0];
        if let Some(shape) = shape {
            let collider: &mut Collider = scene.graph[collider].as_collider_mut();
            collider.set_shape(shape);
            collider.set_rotation(Quat::from_axis_angle(&Vec3::z_axis(), std::f32::consts::FRAC_PI_2));
        }
        let body = scene.graph[ram].as_rigid_body_mut();
        match driven {
            Driven::Shuttle => {
                let mut mover = swinging();
                (*mover.travel, *mover.seconds) = (-Vec3::z() * 2.0 * speed, 3.0);
                body.add_script(mover);
            }
            Driven::Velocity => {
                body.set_body_type(RigidBodyType::KinematicVelocityBased);
                body.set_lin_vel(-Vec3::z() * speed);
            }
            Driven::KinematicNode => _ = body.set_body_type(RigidBodyType::KinematicPositionBased),
            Driven::StaticNode => {}
        }
        scene.graph[ram].add_script(Crusher::default());
    });
    (simulation, move |simulation: &mut Playthrough| {
        if matches!(driven, Driven::KinematicNode | Driven::StaticNode) {
            let z = 3.0 - speed * (simulation.time + 1.0 / simulation.scenario.hz) as f32;
            body(simulation, "ram").set_position(Vec3::new(0.0, 1.0, z));
        }
    })
}

const DRIVES: [Driven; 4] = [Driven::Shuttle, Driven::Velocity, Driven::KinematicNode, Driven::StaticNode];

#[test]
fn a_mover_of_any_shape_however_driven_pushes_and_never_passes_through() {
    let shapes =
        [(None, 0.05), (Some(ColliderShape::cylinder(3.0, 0.4)), 0.4), (Some(ColliderShape::capsule_y(3.0, 0.1)), 0.1)];
    for driven in DRIVES {
        for ((shape, half_depth), (speed, hz)) in
            shapes.iter().flat_map(|shape| [(2.0, 60), (11.0, 60), (8.0, 10)].map(|own| (shape, own)))
        {
            let (mut simulation, mut drive) = charge(Level::flat().set("hz", hz), shape.clone(), driven, speed);
            let run = Run::of(&mut simulation, |simulation| {
                let gap = position(simulation, "ram").z - half_depth - status(simulation, "player").position.z;
                assert!(
                    gap > 0.28,
                    "{driven:?}, {shape:?} at {speed} m/s and {hz} Hz: {gap} m at {} s",
                    simulation.time
                );
                drive(simulation);
            });
            assert!(run.last().position.z < -1.0 && run.last().health == 100);
        }
    }
}

#[test]
fn a_crusher_however_driven_kills_only_one_who_has_no_room() {
    for driven in DRIVES {
        let level = Level::flat().slab("anvil", [-6.0, 0.0, -1.5], [6.0, 3.0, -0.5]);
        let (mut simulation, mut drive) = charge(level, None, driven, 2.0);
        while status(&mut simulation, "player").health > 0 {
            assert!(!simulation.is_over(), "{driven:?} never kills");
            drive(&mut simulation);
            simulation.tick();
        }
        // The ram's node may be a tick behind, and the body is 0.6 m wide.
        let room = position(&simulation, "ram").z - 0.05 + 0.5;
        assert!((0.45..0.65).contains(&room), "{driven:?} kills with {room} m of room");
    }
}

#[test]
fn a_door_and_a_lift_stop_for_one_who_has_no_room_or_crush_as_set() {
    let doorway = Level::flat().slab("jamb", [-3.0, 0.0, -2.0], [-1.5, 4.0, 2.0]).player("position", json!([-1, 0, 0]));
    let under = Level::flat();
    let roofed = Level::flat().slab("roof", [-5.0, 3.0, -5.0], [5.0, 3.5, 5.0]).player("position", json!([0, 0.2, 0]));
    for (level, prefab, starts_open, stops_at) in [
        (doorway, "door", true, Vec3::x() * 0.61),
        (under, "lift", true, Vec3::y() * 1.8),
        (roofed, "lift", false, Vec3::y()),
    ] {
        for (when_blocked, hz) in
            [(WhenBlocked::Stop, 60), (WhenBlocked::Stop, 240), (WhenBlocked::Crush, 60), (WhenBlocked::SqueezeOut, 60)]
        {
            let mut simulation = level.clone().set("hz", hz).start_with(|scene| {
                Site(scene)
                    .put(prefab, "piece", [0.0; 3])
                    .scale("piece", [1.0, 1.0, if prefab == "door" { 5.0 } else { 1.0 }]);
                Site(scene).set("piece", |own: &mut Shuttle| {
                    (*own.moves, *own.wait, *own.seconds) = (traceur::Moving::BackAndForth, 0.3, 3.0);
                    (*own.starts_open, *own.when_blocked) = (starts_open, when_blocked);
                });
            });
            let events = play(&mut simulation, 3.2);
            let (place, health) = (position(&simulation, "piece"), status(&mut simulation, "player").health);
            let squeezed = events.iter().any(|(_, event)| matches!(event, Event::Squeezed(_)));
            let case = format!("{prefab}, {when_blocked:?}: {place:?}, {health}");
            assert!(((place - stops_at).norm() < 0.06) == (when_blocked == WhenBlocked::Stop), "{case}");
            assert!(
                (health == 0) == (when_blocked == WhenBlocked::Crush)
                    && squeezed == (when_blocked != WhenBlocked::Stop),
                "{case}"
            );
            character(&mut simulation, "player").teleport(Vec3::new(8.0, 0.0, 8.0));
            play(&mut simulation, 0.6);
            assert!((position(&simulation, "piece") - stops_at).norm() > 0.3, "{case}");
        }
    }
}

#[test]
fn a_wall_that_runs_into_one_who_hangs_knocks_them_off() {
    let level =
        Level::flat().player("mantle", true).wall(0.6, [2.9, 3.0]).slab("screen", [-6.0, 2.9, 0.8], [6.0, 6.0, 1.0]);
    let level = level.slab("ram", [5.0, 0.0, -1.0], [5.1, 4.0, 0.58]).with("velocity", json!([-2, 0, 0]));
    let run = level
        .at(0.1, "move", json!([0, 1]))
        .at(0.2, "press", "jump")
        .at(1.0, "move", json!([0, 0]))
        .set("seconds", 4)
        .run();
    assert_eq!(run.at(2.0).mode, Mode::Climbing);
    assert!(run.states.iter().all(|state| state.position.x < 5.0 - 2.0 * state.time as f32 - 0.2), "{:?}", run.last());
}

#[test]
fn a_box_with_a_velocity_carries_a_crate() {
    let level = Level::flat().slab("deck", [2.0, 0.0, -3.0], [14.0, 0.3, 3.0]).with("velocity", json!([1, 0, 0]));
    let mut simulation = level.slab("crate", [7.6, 0.3, -0.4], [8.4, 1.1, 0.4]).with("kind", "dynamic").start();
    play(&mut simulation, 3.0);
    let carried = simulation.graph()[node(&simulation, "crate")].global_position().x - 8.0;
    assert!((2.7..3.01).contains(&carried), "it goes {carried} m");
}
