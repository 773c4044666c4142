//! Layers, props, aiming, hit reactions, and the body in first person.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
};
use serde_json::json;
use traceur::{
    Blow, Damage, Event, Held, LayerPlay, Player, Questions,
    internal::{prop_bounds, world_frame},
    math::{Isometry, Vec3, place},
};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{
    FENCE, Level, Run, asset, character,
    looks::{assert_feet_hold, assert_nothing_pops},
    node, outside_characters, play,
};

fn frame(simulation: &Playthrough, name: &str) -> Isometry {
    world_frame(simulation.graph(), &simulation.graph()[node(simulation, name)])
}

/// Left, then right.
fn fists(simulation: &Playthrough) -> [Isometry; 2] {
    let (rig, posed) = Questions::of(simulation.graph()).unwrap().skeleton(simulation.player()).unwrap();
    [0, 1].map(|side| rig.fist(side, &posed))
}

fn apart(one: &Isometry, other: &Isometry) -> f32 {
    (one.translation.vector - other.translation.vector).norm()
}

#[test]
fn a_layer_takes_the_upper_body_over_a_run_and_leaves_the_legs_and_the_outcome_alone() {
    let running = Level::flat().walks(0.2, [0.0, 1.0]).set("seconds", 2.5);
    let layer = json!({"Animator": {"layers": [{"clip": "fist_guard"}]}});
    let guarded = running.clone().player("settings", layer);
    let (plain, run) = (running.run(), guarded.run());
    for (plain, state) in plain.states.iter().zip(&run.states).skip(60) {
        assert_eq!(plain.position, state.position);
        assert!((plain.joints["left_foot"] - state.joints["left_foot"]).norm() < 0.03);
        let hand = state.joints["right_hand"] - state.joints["head"];
        assert!(hand.z > 0.1 && hand.y > -0.45, "its hand is at {hand} from its head");
    }
    assert_feet_hold(&guarded, &run);
    assert_nothing_pops(&guarded, &run);
}

#[test]
fn game_code_plays_a_layer_once_or_until_it_is_stopped_and_hears_its_spans() {
    let level = Level::flat().set("seconds", 4);
    let with = |layer: LayerPlay| {
        Run::of(&mut level.start(), |simulation| match (simulation.time * 60.0).round() as u32 {
            30 => character(simulation, "player").play_layer(layer.clone()),
            170 => character(simulation, "player").stop_layer(&layer.clip),
            _ => {}
        })
    };
    let plain = level.run();
    let strays = |run: &Run, time: f64| (run.at(time).joints["left_hand"] - plain.at(time).joints["left_hand"]).norm();
    let (once, looped) = (with(LayerPlay::upper_body("jab")), with(LayerPlay::upper_body("jab").looping()));
    for (run, blows) in [(&once, 1), (&looped, 3)] {
        assert!(strays(run, 1.1) > 0.6);
        assert!(strays(run, 3.9) < 0.02);
        assert_eq!(run.count(|event| *event == Event::SpanBegan("Hit".into())), blows);
        assert_eq!((run.actions(), run.last().position), (vec![], plain.last().position));
        run.assert_spans_closed();
        assert_nothing_pops(&level, run);
    }
    let sunk = |weight| {
        plain.at(0.7).joints["hips"].y - with(LayerPlay::additive("land").weighted(weight)).at(0.7).joints["hips"].y
    };
    assert!((sunk(0.5) / sunk(1.0) - 0.5).abs() < 0.15 && sunk(1.0) > 0.15);
    assert_eq!(with(LayerPlay::additive("no such clip")).sentences()[0].0, "no_move");
}

/// A prop below the right hand, whose second grip is 0.25 m ahead of its first.
fn give_rifle(graph: &mut Graph) {
    let mut add = |name: &str, parent: Handle<Node>, place: [f32; 3]| {
        let node: Handle<Node> = PivotBuilder::new(BaseBuilder::new().with_name(name)).build(graph).to_base();
        graph[node].set_position(place.into());
        graph.link_nodes(
            node,
            if parent.is_some() { parent } else { graph.find_handle_by_name_from_root("right_hand") },
        );
        node
    };
    let (rifle, mut held) = (add("Rifle", Handle::NONE, [0.5, 0.2, 0.0]), Held::default());
    (*held.grip, *held.second_grip) =
        (add("Stock", rifle, [0.0, -0.05, -0.1]), add("Barrel", rifle, [0.0, -0.02, 0.15]));
    graph[rifle].add_script(held);
}

#[test]
fn both_hands_hold_a_prop_by_its_grips_which_is_stowed_for_a_climb_and_may_be_picked_up_and_dropped() {
    let level = Level::athletic().tower(3.0).walks(0.6, [0.0, 0.5]).set("seconds", 5);
    let from_the_start: fn(&mut Scene) = |scene| give_rifle(&mut scene.graph);
    for (prepare, is_picked_up) in [(from_the_start, false), (|_| {}, true)] {
        let (simulation, mut climbed) = (&mut level.start_with(prepare), 0);
        if is_picked_up {
            play(simulation, 0.1);
            give_rifle(simulation.graph_mut());
        }
        play(simulation, 0.4);
        let mut free_for = 30;
        while !simulation.is_over() {
            simulation.tick();
            let status = *character(simulation, "player").status();
            let ([left, right], [stock, barrel]) =
                (fists(simulation), ["Stock", "Barrel"].map(|name| frame(simulation, name)));
            (free_for, climbed) = if status.action.is_some() { (0, climbed + 1) } else { (free_for + 1, climbed) };
            if free_for > 20 {
                assert!(apart(&right, &stock) < 0.005 && apart(&left, &barrel) < 0.02, "at {} s", simulation.time);
            } else if (30..80).contains(&climbed) {
                assert!(frame(simulation, "Rifle").translation.z < frame(simulation, "chest").translation.z);
            }
        }
        assert!(climbed > 80 && free_for > 20);
        let rifle = node(simulation, "Rifle");
        simulation.graph_mut().remove_node(rifle);
        character(simulation, "player").intent.movement = Vec3::zeros();
        simulation.scenario.seconds += 2.0;
        play(simulation, 1.5);
        let [left, right] = fists(simulation);
        assert!(apart(&left, &right) > 0.4);
    }
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn an_imported_knight_keeps_one_sword_and_one_shield_and_strikes_with_that_sword() {
    let model = asset("characters/kaykit/Knight.glb");
    let level = Level::yard(9.0).player("health", 1000).enemy("wrath", [0.0, 0.0, 3.0]).its("model", model.to_str());
    let simulation = &mut level.set("seconds", 9).start();
    let props = simulation
        .graph()
        .linear_iter()
        .filter(|node| node.is_mesh() && node.has_script::<Held>() && node.visibility());
    let props = Vec::from_iter(props.map(|node| node.name().to_owned()));
    assert_eq!(
        props.iter().map(|name| (name.contains("Sword"), name.contains("Shield"))).collect::<Vec<_>>(),
        [(false, true), (true, false)]
    );
    let events = play(simulation, 8.0);
    assert!(events.iter().any(|(_, event)| matches!(event, Event::Hit { .. })));
    let (bounds, half_size) = prop_bounds(simulation.graph(), &simulation.graph()[node(simulation, &props[1])]);
    let tip = place(
        &(frame(simulation, "sword_socket").inverse() * frame(simulation, &props[1]) * bounds),
        Vec3::y() * half_size.y,
    );
    assert!(tip.xy().norm() < 0.15 && tip.z > 0.5, "the tip is at {tip} from the socket");
}

fn look(simulation: &mut Playthrough, up: f32) {
    simulation.script::<Player>(simulation.player()).unwrap().look(0.0, up);
}

fn assert_aims(level: &Level) {
    let aimed = |degrees: f32| {
        let simulation = &mut level.clone().at(0.1, "aim", true).start();
        play(simulation, 0.1);
        [-200.0, 80.2 + degrees].into_iter().for_each(|up| look(simulation, up));
        play(simulation, 1.0);
        let (rig, posed) = Questions::of(simulation.graph()).unwrap().skeleton(simulation.player()).unwrap();
        let pitches = [rig.collar(&posed).rotation, rig.gaze(&posed), rig.fist(1, &posed).rotation];
        let camera = frame(simulation, "Camera");
        let beside = (camera.inverse() * Isometry::from(posed.position(rig.head))).translation.x.abs();
        (pitches.map(|rotation| (rotation * Vec3::z()).y.asin().to_degrees()), beside)
    };
    for degrees in [-80.0, -45.0, 0.0, 45.0, 80.0] {
        let ([chest, head, gun], beside) = aimed(degrees);
        assert!((gun - degrees).abs() < 1.0, "the gun is at {gun}° for {degrees}° in {}", level.0);
        assert!((head - degrees).abs() < 15.0, "the head is at {head}° for {degrees}° in {}", level.0);
        assert!((chest - degrees / 2.0).abs() < 12.0, "the chest is at {chest}° for {degrees}° in {}", level.0);
        assert!(beside > 0.4, "the head is {beside} m from the line of sight in {}", level.0);
    }
}

#[test]
fn the_back_the_head_and_the_arms_share_an_aim_and_a_shot_goes_through_the_body() {
    assert_aims(&Level::yard(9.0));
    let level = Level::yard(9.0).at(0.2, "aim", true).at(1.0, "press", "fire").at(2.0, "aim", false);
    let run = level.run();
    assert!(run.at(1.0).joints["head"].z - run.at(1.08).joints["head"].z > 0.015);
    assert_nothing_pops(&level, &run);
}

#[test]
fn a_body_answers_where_it_is_hit() {
    let plain = Level::yard(9.0).run();
    let answer = |point: [f32; 3], along: Vec3| {
        let level = Level::yard(9.0);
        let run = Run::of(&mut level.start(), |simulation| {
            if (simulation.time * 60.0).round() == 30.0 {
                character(simulation, "player")
                    .strike(Blow::new(point.into(), along, 20.0), Damage::new(1, Handle::NONE));
            }
        });
        assert_nothing_pops(&level, &run);
        assert_feet_hold(&level, &run);
        ["head", "hips"].map(|joint| run.at(0.63).joints[joint] - plain.at(0.63).joints[joint])
    };
    let ([chest, _], [belly, folded], [_, buckled]) = (
        answer([0.0, 1.4, 0.1], -Vec3::z()),
        answer([0.0, 1.05, 0.1], -Vec3::z()),
        answer([0.1, 0.5, 0.1], -Vec3::z()),
    );
    assert!(chest.z < -0.08, "a blow to the chest takes the head by {chest}");
    assert!(
        folded.z < -0.05 && belly.z > folded.z + 0.08,
        "one to the belly takes it by {belly}, and the hips by {folded}"
    );
    assert!(buckled.y < -0.05, "one to the knee takes the hips by {buckled}");
    assert!(answer([0.1, 1.4, 0.0], -Vec3::x())[0].x < -0.08);
}

/// The share of the ticks of an action in which one of some joints is in the view of a player who looks some degrees up.
fn seen(level: &Level, action: &str, joints: &[&str], up: f32) -> f32 {
    let (simulation, mut counts) = (&mut level.clone().player("view", "first").start(), [0.0; 2]);
    play(simulation, 0.1);
    look(simulation, up);
    while !simulation.is_over() {
        simulation.tick();
        if character(simulation, "player").status().action == Some(action) {
            let camera = simulation.graph()[node(simulation, "Camera")].as_camera().projection().clone();
            let half = if let fyrox::scene::camera::Projection::Perspective(lens) = camera {
                (lens.fov / 2.0).tan()
            } else {
                0.0
            };
            let all = simulation.performers[0].joint_positions(simulation.graph()).unwrap();
            let is_seen = |joint: &&str| {
                let point = (frame(simulation, "Camera").inverse() * Isometry::from(all[joint])).translation;
                point.z > 0.04 && point.y.abs() < half * point.z && point.x.abs() < half * point.z * 16.0 / 9.0
            };
            counts = [counts[0] + f32::from(joints.iter().any(is_seen)), counts[1] + 1.0];
        }
    }
    counts[0] / counts[1]
}

#[test]
fn in_first_person_its_own_hands_and_feet_are_in_view_in_each_move() {
    let (hands, feet, on) = (&["left_hand", "right_hand"], &["left_toe", "right_toe"], Level::athletic);
    let cases = [
        (on().wall(0.8, FENCE).at(0.5, "press", "vault"), "vault", hands, -35.0, 0.25),
        (on().across("wall", [0.0, 3.0], [0.8, 9.0]).jumps_and_holds(), "hang", hands, 20.0, 0.9),
        (on().tower(5.0).walks(0.2, [0.0, 0.5]), "ladder", hands, 0.0, 0.6),
        (on().at(0.5, "press", "attack"), "attack", hands, 0.0, 0.5),
        (on().walks(0.2, [0.0, 1.0]).at(1.0, "crouch", true).at(1.4, "crouch", false), "slide", feet, 0.0, 0.4),
    ];
    for (level, action, joints, up, least) in cases {
        let share = seen(&level, action, joints, up);
        assert!(share > least, "{joints:?} are seen for {share} of a {action}");
    }
}

fn assert_holds_the_gun(level: &Level) {
    let level = level.clone().player("view", "first").walks(0.3, [0.5, 0.8]).at(0.3, "look", json!([120, -25]));
    let simulation = &mut level.at(1.0, "aim", true).at(1.5, "press", "fire").start();
    play(simulation, 0.2);
    while !simulation.is_over() {
        simulation.tick();
        for (fist, grip) in fists(simulation).iter().zip(["Second grip", "Grip"]) {
            let off = apart(fist, &frame(simulation, grip));
            assert!(
                off < 0.02,
                "a hand is {off} m from its grip at {} s in {}",
                simulation.time,
                simulation.graph()[simulation.player()].name()
            );
        }
    }
}

#[test]
fn in_first_person_its_own_hands_hold_the_gun_through_sway_aim_and_kick() {
    assert_holds_the_gun(&Level::flat());
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn outside_characters_aim_and_hold_the_gun_with_no_setup() {
    for model in outside_characters() {
        let level = Level::flat().player("model", model.to_str());
        assert_aims(&level);
        assert_holds_the_gun(&level);
    }
}
