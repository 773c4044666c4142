//! Any controller works with any move, and a script works wherever and whenever it is added.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    scene::node::Node,
    script::ScriptTrait,
};
use serde::{Deserialize, Serialize};
use serde_json::json;
use traceur::{
    Action, Commands, ControlContext, Controller, Cue, Enemy, Event, Melee, Mode, Move, MoveMut, MoveRef, Outcome,
    Player, Press, Progress, Start, Traceur, Vaulter, Weapon, World, math::Vec3,
};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{FENCE, Level, character, node, play, status, trace_of};

/// Rises on the jump key, for as long as it is let.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0b1a5e-63a4-4f0e-8a57-6c2e9d1b7b01")]
struct Rise {
    #[reflect(min_value = 0.0, max_value = 2.0)]
    speed: f32,
    is_broken: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Rising;

impl ScriptTrait for Rise {}

impl Move for Rise {
    const NAME: &'static str = "rise";
    type Assets = ();
    type State = ();
    type Action = Rising;

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, _: &World) -> Start<Rising> {
        if cue.press == Some(Press::Jump) && !me.pawn.is_busy() { Start::Begin(Rising) } else { Start::Pass }
    }
}

impl Action<Rise> for Rising {
    fn step(&mut self, me: MoveMut<Rise>, _: &World, dt: f32) -> Progress {
        let (body, speed) = (&mut me.pawn.body, if me.script.is_broken { f32::NAN } else { me.script.speed });
        body.fly(body.position + Vec3::y() * speed * dt, body.yaw, dt);
        Progress::Going
    }
}

/// Wants what cannot be had.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0b1a5e-63a4-4f0e-8a57-6c2e9d1b7b02")]
struct Raving;

impl ScriptTrait for Raving {}

impl Controller for Raving {
    type State = ();

    fn start(&self, _: u64) {}

    fn decide(&self, _: &mut (), _: &mut ControlContext) -> Commands {
        let mut commands = Commands::default();
        (commands.velocity, commands.facing, commands.kerb) = (Vec3::repeat(f32::NAN), Some(f32::INFINITY), f32::NAN);
        (commands.attack, commands.presses) = (Some(999), vec![Press::Attack, Press::Move("nothing")]);
        commands
    }
}

fn start(level: &Level) -> Playthrough {
    let simulation = level.start();
    let context = &simulation.project.engine.serialization_context;
    Traceur::register_move::<Rise>(context, "Rise");
    Traceur::register_controller::<Raving>(context, "Raving");
    simulation
}

fn node_mut<'a>(simulation: &'a mut Playthrough, name: &str) -> &'a mut Node {
    let handle = node(simulation, name);
    &mut simulation.graph_mut()[handle]
}

fn remove<T: ScriptTrait>(node: &mut Node) {
    let index = (0..node.script_count()).find(|&index| node.script(index).is_some_and(|own| own.cast::<T>().is_some()));
    node.remove_script(index.unwrap());
}

fn rising() -> Playthrough {
    let mut simulation = start(&Level::flat().at(0.1, "press", "jump"));
    node_mut(&mut simulation, "player").add_script(Rise { speed: 2.0, is_broken: false });
    play(&mut simulation, 0.6);
    simulation
}

#[test]
fn a_move_of_ones_own_is_held_to_its_range_saved_and_traced() {
    let (mut plain, mut reloaded) = (rising(), rising());
    reloaded.reload().unwrap();
    let trace = trace_of(&mut plain, 1.0, |_| {});
    assert!(trace.contains("\"action\":\"rise\"") && trace == trace_of(&mut reloaded, 1.0, |_| {}));
    node_mut(&mut plain, "player").try_get_script_mut::<Rise>().unwrap().speed = 50.0;
    play(&mut plain, 1.0);
    assert!((status(&mut plain, "player").position.y - 3.0).abs() < 0.05, "the default of 0 stands in for 50");
}

#[test]
fn however_an_action_is_cut_short_it_ends_once_and_the_body_comes_down() {
    let causes: [fn(&mut Playthrough); 7] = [
        |simulation| character(simulation, "player").interrupt(),
        |simulation| character(simulation, "player").set_health(0),
        |simulation| character(simulation, "player").teleport(Vec3::new(3.0, 1.0, 0.0)),
        |simulation| character(simulation, "player").add_velocity(Vec3::x()),
        |simulation| character(simulation, "player").play(traceur::ClipPlay::new("idle")),
        |simulation| remove::<Rise>(node_mut(simulation, "player")),
        |simulation| node_mut(simulation, "player").try_get_script_mut::<Rise>().unwrap().is_broken = true,
    ];
    for (index, cause) in causes.into_iter().enumerate() {
        let mut simulation = rising();
        cause(&mut simulation);
        let events = play(&mut simulation, 2.0);
        let ends =
            events.iter().filter(|(_, event)| *event == Event::ActionEnded("rise", Outcome::Interrupted)).count();
        let last = status(&mut simulation, "player");
        assert!(
            ends == 1 && last.mode == Mode::Walking && last.position.y.abs() < 0.01,
            "{index}: {last:?}, {events:?}"
        );
    }
}

#[test]
fn the_order_of_the_scripts_is_the_order_of_the_moves() {
    for (is_first, started) in [(false, "vault"), (true, "rise")] {
        let mut simulation = start(&Level::flat().wall(0.8, FENCE).at(0.1, "press", "jump"));
        let player = node_mut(&mut simulation, "player");
        player.add_script(Rise::default());
        if is_first {
            let vaulter = player.try_get_script::<Vaulter>().unwrap().clone();
            remove::<Vaulter>(player);
            player.add_script(vaulter);
        }
        play(&mut simulation, 0.3);
        assert_eq!(status(&mut simulation, "player").action, Some(started));
    }
}

#[test]
fn a_controller_that_raves_does_no_harm_and_gives_the_character_back() {
    let mut simulation = start(&Level::yard(8.0).enemy("wrath", [0.0, 0.0, 6.0]).its("yaw", 180));
    node_mut(&mut simulation, "enemy").add_script(Raving);
    play(&mut simulation, 3.0);
    assert!((status(&mut simulation, "enemy").position - Vec3::z() * 6.0).norm() < 0.01);
    remove::<Raving>(node_mut(&mut simulation, "enemy"));
    play(&mut simulation, 6.0);
    assert!(status(&mut simulation, "player").health < 100);
}

#[test]
fn an_enemy_can_be_possessed() {
    let mut simulation = Level::yard(8.0).set("player", json!(null)).wall(2.0, FENCE).enemy("wrath", [0.0; 3]).start();
    let mut keys = Player::default();
    *keys.read_input = false;
    node_mut(&mut simulation, "enemy").add_script(keys);
    character(&mut simulation, "enemy").intent.movement = Vec3::z();
    play(&mut simulation, 1.0);
    character(&mut simulation, "enemy").press(Press::Jump);
    play(&mut simulation, 1.5);
    assert!(
        status(&mut simulation, "enemy").position.z > 3.0 && node_mut(&mut simulation, "enemy").has_script::<Enemy>()
    );
}

#[test]
fn the_player_can_be_given_melee() {
    let level = Level::yard(8.0).enemy("wanderer", [0.5, 0.0, 1.3]).its("follow_player", false).its("health", 1000);
    let mut simulation = (0..8).fold(level, |level, press| level.at(0.5 * f64::from(press), "press", "attack")).start();
    character(&mut simulation, "enemy").order(traceur::Order::Stop);
    node_mut(&mut simulation, "player").add_script(Melee::default());
    let events = play(&mut simulation, 5.0);
    assert!(status(&mut simulation, "enemy").health < 1000, "{events:?}");
}

#[test]
fn an_enemy_can_be_given_the_gun() {
    let mut simulation =
        Level::yard(8.0).enemy("wanderer", [0.0, 0.0, 5.0]).its("yaw", 180).player("health", 1000).start();
    node_mut(&mut simulation, "enemy").add_script(Weapon::default());
    let (enemy, events) = (node(&simulation, "enemy"), play(&mut simulation, 3.0));
    assert!(events.contains(&(enemy, Event::Fired)) && status(&mut simulation, "player").health < 1000, "{events:?}");
}
