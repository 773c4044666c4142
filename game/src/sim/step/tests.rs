//! Traffic, and the step as a whole, on levels of boxes with no engine.

use super::{CharacterChange, Inputs, SceneChange, Simulation};
use crate::sim::{
    Id,
    actor::{CharacterConfig, Presence},
    ai::{Controller, ControllerSlot, enemy::Enemy},
    character::{Event, Order, Request},
    collision::{Blocked, Boxes},
    motor::{Mode, Motor},
    moves::{
        Jump,
        framework::{MoveSlot, Moves},
    },
};
use std::sync::Arc;

type StartAndGoal = [[f32; 3]; 2];

/// One who walks and jumps, and has no model.
fn walker() -> Arc<CharacterConfig> {
    let (enemy, mut moves) = (Enemy::default(), Moves::default());
    moves.slots.push(Box::new(MoveSlot::new(Jump, ())));
    Arc::new(CharacterConfig {
        motor: Motor::default().into(),
        rig: None,
        faults: Vec::new(),
        blocked: Blocked::Enemies,
        moves,
        are_moves_impersonal: true,
        link_moves: vec![(0, 0)],
        controller: Some(Box::new(ControllerSlot { state: enemy.start(0), script: enemy.into() })),
        health: 100,
        team: Some("enemy"),
        remove_after: None,
        uses_holders: false,
        weapons: Vec::new(),
        landmarks: Vec::new(),
    })
}

/// Each is known by its place in the list of trips, whatever the order in which they join.
fn start(level: &Boxes, trips: &[StartAndGoal], order: impl Iterator<Item = usize>) -> Simulation {
    let (mut simulation, mut inputs, config) = (Simulation::default(), Inputs::instant(), walker());
    inputs.colliders.clone_from(&level.0);
    for place in order {
        let (id, [from, to]) = (Id::new(100 + place as u32, 1), trips[place]);
        let name = format!("walker {place}").into();
        inputs.changes.push(SceneChange::Join { id, name, config: config.clone(), position: from.into(), yaw: 0.0 });
        inputs.change(id, CharacterChange::Presence(Presence::Active));
        inputs.ask(id, Request::Order(Order::GoTo(to.into())));
    }
    simulation.step(&inputs);
    simulation
}

/// Holds that all arrive in time, that none falls, and that no two on the ground overlap by more than a brush.
#[track_caller]
fn assert_all_arrive(level: &Boxes, trips: &[StartAndGoal], seconds: u32) {
    let (mut simulation, mut arrived) = (start(level, trips, 0..trips.len()), 0);
    while arrived < trips.len() {
        assert!(simulation.time() < seconds.into(), "only {arrived} have arrived");
        arrived +=
            simulation.step(&Inputs::default()).characters.iter().filter(|told| told.event == Event::Arrived).count();
        let all = Vec::from_iter(simulation.characters().map(|(.., status)| status));
        for (place, one) in all.iter().enumerate() {
            assert!(one.position.y > -0.2, "{place} falls at {} s", simulation.time());
            for other in all[..place].iter().filter(|other| [one.mode, other.mode] == [Mode::Walking; 2]) {
                let apart = (one.position - other.position).norm();
                assert!(apart > 0.55, "two are {apart} m apart at {} s", simulation.time());
            }
        }
    }
}

fn doorway() -> Boxes {
    Boxes::flat().slab([-10.0, 0.0, -0.1], [-0.5, 4.0, 0.1]).slab([0.5, 0.0, -0.1], [10.0, 4.0, 0.1])
}

fn abreast(count: u8, from: f32, to: f32) -> Vec<StartAndGoal> {
    (0..count).map(|place| [from, to].map(|z| [1.5 * f32::from(place) - 4.0, 0.0, z])).collect()
}

#[test]
fn two_who_meet_head_on_pass_each_other() {
    assert_all_arrive(&Boxes::flat(), &[[[0.0, 0.0, -6.0], [0.0, 0.0, 6.0]], [[0.0, 0.0, 6.0], [0.0, 0.0, -6.0]]], 8);
}

#[test]
fn two_groups_get_through_one_doorway_from_both_sides() {
    assert_all_arrive(&doorway(), &[abreast(4, -4.0, 7.0), abreast(4, 4.0, -7.0)].concat(), 40);
}

#[test]
fn a_group_takes_turns_at_a_jump_between_two_piers() {
    let banks = Boxes::default().slab([-6.0, -1.0, -9.0], [6.0, 0.0, -2.0]).slab([-6.0, -1.0, 3.5], [6.0, 0.0, 9.0]);
    let level = banks.slab([-0.7, -1.0, -2.0], [0.7, 0.0, 0.0]).slab([-0.7, -1.0, 1.5], [0.7, 0.0, 3.5]);
    assert_all_arrive(&level, &abreast(6, -5.0, 7.0), 40);
}

#[test]
fn the_order_of_the_characters_does_not_change_where_they_go() {
    let trips = [abreast(3, -4.0, 7.0), abreast(3, 4.3, -7.0)].concat();
    let [mut one, mut other] = [start(&doorway(), &trips, 0..6), start(&doorway(), &trips, (0..6).rev())];
    for _ in 0..300 {
        one.step(&Inputs::default());
        other.step(&Inputs::default());
        for (id, name, status) in one.characters() {
            let apart = (status.position - other.status(id).unwrap().position).norm();
            assert!(apart < 1e-3, "{name} is {apart} m off at {} s", one.time());
        }
    }
}

#[test]
fn a_clone_goes_on_the_same_on_another_thread_and_a_difference_is_named() {
    let mut simulation = start(&doorway(), &abreast(4, -4.0, 7.0), 0..4);
    let play = |mut simulation: Simulation| {
        (0..120).for_each(|_| _ = simulation.step(&Inputs::default()));
        simulation.checksum().unwrap()
    };
    let elsewhere = std::thread::scope(|scope| scope.spawn(|| play(simulation.clone())).join().unwrap());
    assert_eq!(play(simulation.clone()), elsewhere);
    let before = simulation.clone();
    simulation.step(Inputs::instant().ask(Id::new(102, 1), Request::SetHealth(50)));
    assert_ne!(simulation.checksum(), before.checksum());
    assert_eq!(simulation.difference(&before), Ok(Some("walker 2 > health".to_owned())));
}
