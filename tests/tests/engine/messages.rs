//! The engine unsubscribes a node from every message when it loses any script.

use fyrox::script::ScriptMessageSender;
use traceur::{Damage, Signal, SignalKind, WeaponSway};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{Level, node, pieces::Site, play, status};

fn sender(simulation: &Playthrough) -> &ScriptMessageSender {
    let mut scenes = simulation.project.engine.script_processor.scripted_scenes.iter();
    &scenes.find(|own| own.handle == simulation.scene).unwrap().message_sender
}

#[test]
fn a_piece_and_a_character_that_lose_a_script_still_hear() {
    let mut simulation = Level::flat().start_with(|scene| {
        let spare = WeaponSway::default;
        Site(scene).put("door", "door", [0.0, 0.0, 9.0]).add("door", spare()).add("player", spare());
    });
    play(&mut simulation, 0.2);
    let (door, player) = (node(&simulation, "door"), simulation.player());
    for own in [door, player] {
        let own = &mut simulation.graph_mut()[own];
        let last = own.script_count() - 1;
        own.remove_script(last);
    }
    for health in (90..100).rev() {
        sender(&simulation).send_to_target(player, Damage::new(1, door));
        simulation.tick();
        simulation.tick();
        assert_eq!(status(&mut simulation, "player").health, health);
    }
    simulation.send(Signal::new(player, door, SignalKind::On));
    play(&mut simulation, 3.0);
    assert!(simulation.graph()[door].global_position().norm() > 9.1);
}
