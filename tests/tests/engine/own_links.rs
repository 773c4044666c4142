//! Links for a move that a game has added.

use fyrox::{
    core::pool::Handle,
    engine::SerializationContext,
    scene::{base::BaseBuilder, navmesh::NavigationalMeshBuilder, node::Node, pivot::PivotBuilder},
};
use serde_json::json;
use traceur::{
    Event, NavLink, NavmeshBake, Order, Press, Questions, Traceur,
    math::{Quat, Vec3},
};
use traceur_authoring::{scenario::Playthrough, stage};
use traceur_tests::{Level, character, dash::Dash, node, play, status};

const FAR_SIDE: Vec3 = Vec3::new(0.0, -0.3, 9.0);

/// Before a wide gap, `enemy` has only the dash and `enemy1` has the moves that are given.
fn start(width: f32, others: &[&str]) -> (Playthrough, Handle<Node>) {
    Traceur::register_move::<Dash>(&SerializationContext::new(), "Dash");
    let level = Level::empty().set("seconds", 200).player("position", json!([-14, 0, -40]));
    let level = level.slab("near", [-15.0, -1.0, -41.0], [15.0, 0.0, 0.0]);
    let level = level.slab("far", [-15.0, -1.5, width], [15.0, -0.3, 14.0]);
    let level = level.enemy("wrath", [0.0, 0.0, -4.0]).its("moves", json!(["dash"]));
    let mut simulation = level.enemy("wrath", [2.0, 0.0, -8.0]).its("moves", json!(others)).start();
    play(&mut simulation, 0.1);
    let enemy = node(&simulation, "enemy");
    (simulation, enemy)
}

fn can_get_over(simulation: &mut Playthrough, name: &str) -> bool {
    play(simulation, 0.5);
    Questions::of(simulation.graph()).unwrap().path_of(node(simulation, name), FAR_SIDE).unwrap().is_complete
}

/// The seconds until `enemy` says how its order has ended, and whether it has arrived.
fn send_over(simulation: &mut Playthrough) -> (u32, bool) {
    let enemy = node(simulation, "enemy");
    character(simulation, "enemy").order(Order::GoTo(FAR_SIDE));
    let mut answers = (1..150).filter_map(|second| {
        let mut events = play(simulation, 1.0).into_iter().filter(|(who, _)| *who == enemy);
        events
            .find(|(_, event)| matches!(event, Event::Arrived | Event::CannotArrive))
            .map(|(_, event)| (second, event == Event::Arrived))
    });
    answers.next().expect("it answers")
}

#[test]
fn only_those_who_have_the_move_use_its_links() {
    let (mut simulation, _) = start(1.8, &[]);
    assert_eq!(["enemy", "enemy1"].map(|name| can_get_over(&mut simulation, name)), [true, false]);
    character(&mut simulation, "enemy1").order(Order::GoTo(FAR_SIDE));
    assert!(send_over(&mut simulation).1);
    let without = status(&mut simulation, "enemy1").position;
    assert!(without.z < 0.0 && without.y > -0.1, "{without:?}");
}

#[test]
fn max_gap_can_be_raised_while_the_game_runs() {
    let (mut simulation, _) = start(2.4, &[]);
    let bake = NavigationalMeshBuilder::new(BaseBuilder::new().with_script(NavmeshBake::default()));
    let bake = bake.build(simulation.graph_mut()).to_base();
    assert!(!can_get_over(&mut simulation, "enemy"));
    *simulation.script::<NavmeshBake>(bake).unwrap().max_gap = 3.0;
    assert!(can_get_over(&mut simulation, "enemy") && send_over(&mut simulation).1);
}

#[test]
fn a_link_placed_by_hand_can_name_the_move() {
    let (mut simulation, _) = start(2.4, &["jump"]);
    let [start, end] = [Vec3::new(0.0, 0.0, -0.5), Vec3::new(0.0, -0.3, 3.0)].map(|end| {
        PivotBuilder::new(stage::base("end", end, Quat::identity())).build(simulation.graph_mut()).to_base()
    });
    let mut link = NavLink::default();
    (*link.end, *link.other_move) = (end, "dash".to_owned());
    simulation.graph_mut()[start].add_script(link);
    assert_eq!(["enemy", "enemy1"].map(|name| can_get_over(&mut simulation, name)), [true, false]);
    assert!(send_over(&mut simulation).1);
}

#[test]
fn a_short_cooldown_is_waited_for_and_a_long_one_is_given_up_on() {
    for (cooldown, arrives) in [(4.0, true), (60.0, false)] {
        let (mut simulation, enemy) = start(1.8, &[]);
        character(&mut simulation, "enemy").set_move_state::<Dash>(&cooldown);
        play(&mut simulation, 0.5);
        let left = *Questions::of(simulation.graph()).unwrap().move_state::<Dash>(enemy).unwrap();
        assert!((left - (cooldown - 0.5)).abs() < 0.02, "{left}");
        let (seconds, has_arrived) = send_over(&mut simulation);
        let feet = status(&mut simulation, "enemy").position;
        assert!((4..10).contains(&seconds) && has_arrived == arrives, "{seconds} s, {has_arrived}");
        assert!(arrives || feet.z < -0.1 && feet.y.abs() < 0.01, "{feet:?}");
    }
}

#[test]
fn one_whose_move_is_too_weak_for_anothers_links_gives_up() {
    let (mut simulation, enemy) = start(1.8, &["dash"]);
    simulation.script::<Dash>(enemy).unwrap().speed = 2.0;
    assert!(!send_over(&mut simulation).1);
    assert!(status(&mut simulation, "enemy").position.y.abs() < 0.01);
}

#[test]
fn a_press_for_a_move_that_it_lacks_is_refused() {
    let (mut simulation, _) = start(1.8, &[]);
    character(&mut simulation, "enemy").press(Press::Move("dsah"));
    let events = play(&mut simulation, 0.1);
    let [(_, Event::ActionRefused("dsah", refused))] = &events[..] else { panic!("{events:?}") };
    assert_eq!(refused.message, "The character has no move \"dsah\"");
}
