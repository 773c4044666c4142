//! The events of `gilrs`, through the real mapping, to the shipped player.

use fyrox::{
    keyboard::KeyCode,
    scene::camera::{Camera, Projection},
};
use gilrs::{Axis, Button::*, EventType};
use proptest::prelude::*;
use traceur::{ActionDetails, Bindings, Button, Device, Event, InputAction, PadButton, Player, internal::feed_gamepad};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{FENCE, Level, character, play, seeded, status};

fn start(level: Level) -> Playthrough {
    let mut simulation = level.start();
    *player(&mut simulation).read_input = true;
    send(0, [EventType::Disconnected]);
    play(&mut simulation, 0.1);
    simulation
}

fn player(simulation: &mut Playthrough) -> &mut Player {
    simulation.script(simulation.player()).unwrap()
}

fn send<const N: usize>(pad: usize, events: [EventType; N]) {
    feed_gamepad(&mut events.into_iter().map(|event| (pad, event)));
}

fn tilt(axis: Axis, by: f32) -> EventType {
    EventType::AxisChanged(axis, by, South.to_nec().unwrap())
}

fn down(button: gilrs::Button) -> EventType {
    EventType::ButtonPressed(button, button.to_nec().unwrap())
}

fn up(button: gilrs::Button) -> EventType {
    EventType::ButtonReleased(button, button.to_nec().unwrap())
}

#[test]
fn speed_follows_the_stick_from_its_dead_zone_to_its_rim_in_any_direction() {
    let mut simulation = start(Level::flat());
    for (right, ahead, speed) in
        [(0.1, 0.1, 0.0), (0.0, 0.55, 2.5), (0.33, -0.44, 2.5), (-0.95, 0.0, 5.0), (1.0, 1.0, 5.0), (0.15, 0.0, 0.0)]
    {
        send(0, [tilt(Axis::LeftStickX, right), tilt(Axis::LeftStickY, ahead)]);
        play(&mut simulation, 1.0);
        let expected = traceur::math::Vec3::new(-right, 0.0, ahead).normalize() * speed;
        let velocity = status(&mut simulation, "player").velocity;
        assert!((velocity - expected).norm() < 0.02, "{right}, {ahead}: {velocity}");
    }
}

#[test]
fn the_right_stick_turns_the_view_alike_at_any_tick_rate_and_less_while_aiming() {
    for (hz, by, aims, degrees) in
        [(30, 1.0, false, 110.0), (120, 1.0, false, 110.0), (60, 0.55, false, 27.5), (60, 1.0, true, 49.5)]
    {
        let mut simulation = start(Level::flat().set("hz", hz).player("view", "first"));
        send(0, [if aims { down(LeftTrigger2) } else { EventType::Connected }]);
        play(&mut simulation, 0.1);
        send(0, [tilt(Axis::RightStickX, by)]);
        play(&mut simulation, 0.5);
        send(0, [tilt(Axis::RightStickX, 0.0)]);
        play(&mut simulation, 0.5);
        let turned = -status(&mut simulation, "player").yaw.to_degrees();
        assert!((turned - degrees).abs() < 0.5, "{hz} Hz: {turned}");
    }
}

#[test]
fn a_tap_that_came_in_one_slow_frame_vaults_and_follows_a_rebinding() {
    for (button, is_rebound, vaults) in
        [(South, false, true), (North, false, false), (North, true, true), (South, true, false)]
    {
        let mut simulation = start(Level::flat().wall(1.0, FENCE));
        if is_rebound {
            player(&mut simulation).bindings.rebind(InputAction::Jump, Button::Pad(PadButton::North)).unwrap();
        }
        let mut queue = [down(button), up(button)].into_iter().map(|event| (0, event));
        let events = (0..30).flat_map(|_| {
            feed_gamepad(&mut queue);
            play(&mut simulation, 1.0 / 60.0)
        });
        assert_eq!(
            events.filter(|(_, event)| matches!(event, Event::ActionStarted(_, ActionDetails::Vault { .. }))).count(),
            usize::from(vaults)
        );
    }
}

#[test]
fn unplugging_lets_go_of_everything_and_another_pad_takes_over_only_when_it_is_used() {
    let mut simulation = start(Level::flat());
    let intent_after = |simulation: &mut Playthrough, pad, event| {
        send(pad, [event]);
        play(simulation, 0.1);
        let intent = character(simulation, "player").intent;
        (intent.movement.z, intent.crouch)
    };
    assert_eq!(intent_after(&mut simulation, 0, tilt(Axis::LeftStickY, 1.0)), (1.0, false));
    assert_eq!(intent_after(&mut simulation, 0, down(East)), (1.0, true));
    for idle in [EventType::Connected, tilt(Axis::LeftStickY, -0.2), up(East), EventType::Disconnected] {
        assert_eq!(intent_after(&mut simulation, 1, idle), (1.0, true));
    }
    assert_eq!(intent_after(&mut simulation, 0, EventType::Disconnected), (0.0, false));
    assert_eq!(intent_after(&mut simulation, 1, tilt(Axis::LeftStickY, -1.0)), (-1.0, false));
    assert_eq!(intent_after(&mut simulation, 1, tilt(Axis::LeftStickY, f32::NAN)), (-1.0, false));
}

#[test]
fn the_button_that_closes_a_menu_does_not_jump_and_a_pad_at_rest_leaves_the_intent_to_game_code() {
    let mut simulation = start(Level::flat());
    *player(&mut simulation).read_input = false;
    play(&mut simulation, 0.1);
    send(0, [down(South)]);
    *player(&mut simulation).read_input = true;
    character(&mut simulation, "player").intent.movement.z = 1.0;
    play(&mut simulation, 0.3);
    let feet = status(&mut simulation, "player").position;
    assert!(feet.y < 0.02 && feet.z > 0.5, "{feet}");
}

#[test]
fn view_scale_widens_both_views() {
    for view in ["first", "third"] {
        let mut simulation = start(Level::flat().player("view", view));
        let [usual, wide] = [1.0, 1.25].map(|scale| {
            *player(&mut simulation).view_scale = scale;
            play(&mut simulation, 0.1);
            match simulation.graph().linear_iter().find_map(|node| node.cast::<Camera>()).unwrap().projection() {
                Projection::Perspective(lens) => lens.fov,
                Projection::Orthographic(_) => unreachable!(),
            }
        });
        assert!((wide / usual - 1.25).abs() < 1e-4);
    }
}

#[test]
fn any_rebindings_leave_each_action_a_key_and_each_button_one_action_and_are_read_back() {
    let actions: Vec<_> = InputAction::all().collect();
    let mut buttons: Vec<_> = actions.iter().flat_map(|&action| Bindings::default().buttons(action).to_vec()).collect();
    buttons.extend([Button::Key(KeyCode::KeyZ), Button::Pad(PadButton::Up)]);
    proptest!(seeded(200), |(changes in prop::collection::vec((0..actions.len(), 0..buttons.len()), 0..30))| {
        let mut bindings = Bindings::default();
        for (action, button) in changes.into_iter().map(|(action, button)| (actions[action], buttons[button])) {
            if bindings.rebind(action, button).is_ok() {
                prop_assert_eq!(bindings.first(action, button.device()), Some(button));
            }
        }
        for &action in &actions {
            prop_assert!(bindings.first(action, Device::Keyboard).is_some());
            prop_assert!(bindings.buttons(action).iter().all(|&button| bindings.action(button) == Some(action)));
        }
        prop_assert_eq!(bindings.action(Button::Key(KeyCode::Escape)), Some(InputAction::Pause));
        prop_assert_eq!(&serde_json::from_str::<Bindings>(&serde_json::to_string(&bindings).unwrap()).unwrap(), &bindings);
    });
    let written: Bindings = serde_json::from_str(r#"{"dodge": [{"key": "KeyC"}]}"#).unwrap();
    assert_eq!(written.first(InputAction::Crouch, Device::Keyboard).unwrap().to_string(), "Left Control");
}
