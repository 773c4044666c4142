use super::{Choice, Menu, Steering};
use crate::{
    hints::{Hints, Situation},
    preferences::Preferences,
};
use fyrox::keyboard::KeyCode;
use gilrs::{Axis, Button::*, EventType};
use traceur::{Button, Device, InputAction, InputReader, PadButton, internal::feed_gamepad};

/// A menu that is open, and the events of `gilrs` on their way to it.
#[derive(Default)]
struct Seat {
    menu: Menu,
    input: InputReader,
    steering: Steering,
    preferences: Preferences,
}

impl Seat {
    fn new() -> Self {
        Self { menu: Menu::new(&["one.rgs".into(), "two.rgs".into()]), ..Self::default() }
    }

    fn tick(&mut self, event: Option<EventType>) -> Option<Choice> {
        feed_gamepad(&mut event.map(|event| (0, event)).into_iter());
        let presses = self.input.follow_gamepad();
        if let Some(step) = self.steering.update(&self.input, !self.menu.is_waiting, 1.0 / 60.0) {
            self.menu.step(step, &mut self.preferences);
        }
        presses.into_iter().find_map(|button| self.menu.press(button, &mut self.preferences))
    }

    fn tap(&mut self, buttons: &[gilrs::Button]) -> Option<Choice> {
        let both = |&button: &gilrs::Button| {
            [EventType::ButtonPressed, EventType::ButtonReleased].map(|event| event(button, button.to_nec().unwrap()))
        };
        buttons.iter().flat_map(both).fold(None, |choice, event| self.tick(Some(event)).or(choice))
    }

    fn tilt(&mut self, axis: Axis, by: f32, ticks: usize) {
        let event = |by| Some(EventType::AxisChanged(axis, by, South.to_nec().unwrap()));
        (0..ticks).for_each(|_| _ = self.tick(event(by)));
        self.tick(event(0.0));
    }
}

#[test]
fn a_gamepad_reaches_every_kind_of_item() {
    let mut seat = Seat::new();
    assert_eq!(seat.tap(&[DPadRight, South]), Some(Choice::Restart));
    assert_eq!(seat.tap(&[DPadDown, South]), Some(Choice::Scene("two.rgs".into())));
    assert_eq!(seat.tap(&[DPadDown, DPadRight, DPadRight]), None);
    assert_eq!(seat.preferences.mouse_sensitivity, 1.2);
    for _ in 0..4 {
        seat.tilt(Axis::LeftStickY, -1.0, 10);
    }
    seat.tilt(Axis::LeftStickX, -0.3, 60);
    assert_eq!(seat.preferences.volume, 1.0);
    seat.tilt(Axis::LeftStickX, -1.0, 200);
    assert_eq!(seat.preferences.volume, 0.0);
    assert_eq!(seat.tap(&[DPadDown, South, East]), Some(Choice::Resume));
    assert!(seat.preferences.invert_y);
}

#[test]
fn a_rebound_button_is_swapped_with_its_old_action_and_shows_in_the_hints() {
    let mut seat = Seat::new();
    seat.tap(&[DPadRight, DPadRight, South, DPadRight]);
    seat.tap(&[DPadDown; 6]);
    assert_eq!(seat.tap(&[South, Start]), None);
    assert_eq!(seat.preferences, Preferences::default());
    assert_eq!(seat.tap(&[South, East]), None);
    assert_eq!(seat.menu.remark, "Crouch, slide or let go had that, and now has A.");
    let button = |device, now: Situation| {
        let mut hints = Hints::default();
        hints.update(|| Some(now), 0.3);
        hints.line(&seat.preferences.bindings, device).unwrap().button
    };
    let mut at_a_fence = Situation::default();
    at_a_fence.faces_an_obstacle = true;
    assert_eq!([seat.input.device(), Device::Keyboard].map(|own| button(own, at_a_fence)), ["B", "Space"]);
    assert_eq!(
        [Device::Gamepad, Device::Keyboard].map(|own| button(own, Situation::default())),
        ["Left stick", "W A S D"]
    );

    seat.tap(&[DPadLeft, South]);
    seat.menu.press(Button::Key(KeyCode::F3), &mut seat.preferences);
    assert_eq!(seat.menu.remark, "The buttons of Debug view are fixed.");
    // With no keyboard at hand, the pad calls it off.
    seat.tap(&[South, North]);
    assert!(!seat.menu.is_waiting);
    assert_eq!(
        seat.preferences.bindings.buttons(InputAction::Jump),
        [Button::Key(KeyCode::Space), Button::Pad(PadButton::East)]
    );
    assert_eq!([seat.tap(&[East]), seat.tap(&[East])], [None, Some(Choice::Resume)]);
}

#[test]
fn every_one_of_many_scenes_can_be_chosen() {
    let scenes = Vec::from_iter((0..30).map(|index| std::path::PathBuf::from(format!("{index:02}.rgs"))));
    let (mut seat, mut chosen) =
        (Seat { menu: Menu::new(&scenes), ..Seat::default() }, std::collections::BTreeSet::new());
    for _ in 0..3 {
        for _ in 0..4 {
            seat.tap(&[DPadDown]);
            for step in [DPadRight; 3] {
                chosen.extend(
                    seat.tap(&[South, step])
                        .and_then(|own| if let Choice::Scene(own) = own { Some(own) } else { None }),
                );
            }
        }
        seat.tap(&[DPadUp; 4]);
    }
    assert_eq!(Vec::from_iter(chosen), scenes);
}
