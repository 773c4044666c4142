//! What makes an action easy to read.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::mesh::{
        Mesh,
        buffer::{VertexAttributeUsage, VertexReadTrait},
    },
};
use traceur::{Blow, Damage, Event, math::Vec3};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{Level, character, node, play, status};

fn ring() -> Level {
    Level::yard(12.0).player("health", 100_000)
}

/// The corners of all that the effects draw.
fn drawn(simulation: &Playthrough) -> Vec<Vec3> {
    let mesh = simulation.graph().try_get_of_type::<Mesh>(node(simulation, "Traceur effects")).unwrap();
    let data = mesh.surfaces()[0].data();
    let data = data.data_ref();
    let corners = data.vertex_buffer.iter().map(|corner| corner.read_3_f32(VertexAttributeUsage::Position).unwrap());
    corners.filter(|_| mesh.visibility()).collect()
}

#[test]
fn every_blow_of_a_wrath_glints_for_a_third_of_a_second_first_and_nothing_is_left_drawn() {
    for weapon in ["sword", "fist"] {
        let mut simulation = ring().enemy("wrath", [0.0, 0.0, 6.0]).its("weapon", weapon).start();
        let (mut shown_for, mut is_first, mut blows) = (0.0, false, 0);
        while simulation.time < 25.0 {
            let events = play(&mut simulation, 1.0 / 60.0);
            let corners = drawn(&simulation);
            shown_for = if corners.is_empty() { 0.0 } else { shown_for + 1.0 / 60.0 };
            for (_, event) in events {
                is_first |= matches!(event, Event::ActionStarted("attack", _));
                if let Event::Struck(blow) = event {
                    assert!(!std::mem::take(&mut is_first) || shown_for > 0.33, "{weapon}: {shown_for} s of warning");
                    assert!(corners.iter().filter(|corner| (*corner - blow.point).norm() < 0.05).count() >= 20);
                    blows += 1;
                }
            }
        }
        character(&mut simulation, "enemy").set_health(0);
        play(&mut simulation, 0.5);
        assert!(blows >= 6 && drawn(&simulation).is_empty());
    }
}

#[test]
fn a_blow_that_hurts_throws_sparks_from_a_point_and_one_that_does_not_spreads_a_ring() {
    let point = Vec3::new(0.0, 1.3, -0.2);
    let [hurt, spared] = [1, 0].map(|amount| {
        let simulation = &mut ring().start();
        play(simulation, 0.5);
        character(simulation, "player").strike(Blow::new(point, Vec3::z(), 10.0), Damage::new(amount, Handle::NONE));
        play(simulation, 0.17);
        let corners = drawn(simulation);
        let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
        let radii = corners.iter().map(|corner| (corner - middle).norm());
        radii.clone().fold(f32::MAX, f32::min) / radii.fold(0.0, f32::max)
    });
    assert!(hurt < 0.5 && spared > 0.6, "the nearest corner is at {hurt} and at {spared} of the furthest");
}

#[test]
fn a_slide_raises_dust_at_its_feet_a_shot_flashes_at_the_muzzle_and_a_run_draws_nothing() {
    let simulation = &mut ring().walks(0.0, [0.0, 1.0]).at(1.0, "crouch", true).start();
    play(simulation, 0.9);
    assert!(drawn(simulation).is_empty());
    play(simulation, 0.4);
    let (dust, feet) = (drawn(simulation), status(simulation, "player").position);
    assert!(dust.len() > 100 && dust.iter().all(|corner| corner.y < 0.9 && (corner - feet).norm() < 2.5));

    let shooting = ring().at(0.1, "aim", true).at(1.0, "press", "fire");
    let simulation = &mut shooting.start();
    play(simulation, 1.03);
    assert!(drawn(simulation).iter().any(|corner| corner.z > 3.0), "it leaves no streak");
    let simulation = &mut shooting.set("settings", serde_json::json!({"Weapon": {"tracer": [0, 0, 0, 0]}})).start();
    while !play(simulation, 1.0 / 60.0).iter().any(|(_, event)| *event == Event::Fired) {
        assert!(drawn(simulation).is_empty() && simulation.time < 1.2);
    }
    let flash = drawn(simulation);
    assert!(!flash.is_empty() && flash.iter().all(|corner| corner.z > 0.5 && corner.y > 0.8));
    play(simulation, 0.15);
    assert!(drawn(simulation).is_empty());
}
