//! How the gamepad in use stands, from the events of `gilrs`.

use super::PadButton;
use fyrox::core::{algebra::Vector2, log::Log};
use gilrs::{Axis, EventType, Gilrs};
use std::cell::{Cell, RefCell};

/// A stick that is tilted this far counts as at its rim, since few reach 1 in every direction.
const RIM: f32 = 0.95;
/// A stick that is tilted this far is in someone's hands, and is not drifting.
const DELIBERATE: f32 = 0.5;

/// The gamepad that was last used.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gamepad {
    id: Option<usize>,
    /// A bit for each button that is down.
    buttons: u32,
    sticks: [Vector2<f32>; 2],
}

thread_local! {
    static NOW: Cell<Gamepad> = Cell::default();
    /// The system gives a pad's events to every program, and not only to the one in front.
    static IS_UNFOCUSED: Cell<bool> = Cell::default();
    static DRIVER: RefCell<Option<Gilrs>> = RefCell::new(
        Gilrs::new().inspect_err(|error| Log::warn(format!("No gamepad can be used: {error}"))).ok(),
    );
}

impl Gamepad {
    /// How it stands in this tick. The plugin keeps it up to date.
    pub fn now() -> Self {
        let pad = NOW.get();
        if IS_UNFOCUSED.get() { Self { id: pad.id, ..Self::default() } } else { pad }
    }

    /// Whether one has been used, and is still plugged in.
    pub fn is_there(&self) -> bool {
        self.id.is_some()
    }

    /// Whether a button is held.
    pub fn is_down(&self, button: PadButton) -> bool {
        self.buttons & (1 << button as u32) != 0
    }

    /// The left and the right stick, with x to the right and y up. Each is 0 inside a round dead zone, and grows evenly from
    /// there to a length of 1.
    pub fn sticks(&self, dead_zone: f32) -> [Vector2<f32>; 2] {
        let dead_zone = if dead_zone.is_nan() { 0.0 } else { dead_zone.clamp(0.0, 0.9) };
        self.sticks.map(|stick| {
            let share = ((stick.norm() - dead_zone) / (RIM - dead_zone)).min(1.0);
            stick.try_normalize(dead_zone).map_or(Vector2::zeros(), |direction| direction * share)
        })
    }

    /// While the window does not have the focus, the pad reads as untouched.
    pub(crate) fn follow_focus(has_focus: bool) {
        IS_UNFOCUSED.set(!has_focus);
    }

    pub(crate) fn is_steered(&self) -> bool {
        self.sticks.iter().any(|stick| stick.norm() > DELIBERATE)
    }

    pub(crate) fn poll() {
        DRIVER.with_borrow_mut(|driver| {
            let events = std::iter::from_fn(|| driver.as_mut()?.next_event());
            feed_gamepad(&mut events.map(|event| (event.id.into(), event.event)));
        });
    }

    /// Says whether a button went down or up.
    fn hear(&mut self, id: usize, event: EventType) -> bool {
        let is_press = matches!(event, EventType::ButtonPressed(..));
        let is_use = is_press
            || matches!(event, EventType::AxisChanged(axis, tilt, _) if axis.is_stick() && tilt.abs() > DELIBERATE);
        let is_first = self.id.is_none() && matches!(event, EventType::AxisChanged(..));
        if self.id != Some(id) && (is_use || is_first) {
            *self = Self { id: Some(id), ..Self::default() };
        }
        match event {
            _ if self.id != Some(id) => {}
            EventType::Disconnected => *self = Self::default(),
            EventType::ButtonPressed(button, _) => self.buttons |= bit_of(button),
            EventType::ButtonReleased(button, _) => self.buttons &= !bit_of(button),
            EventType::AxisChanged(axis, tilt, _) if tilt.is_finite() => match axis {
                Axis::LeftStickX => self.sticks[0].x = tilt,
                Axis::LeftStickY => self.sticks[0].y = tilt,
                Axis::RightStickX => self.sticks[1].x = tilt,
                Axis::RightStickY => self.sticks[1].y = tilt,
                _ => {}
            },
            _ => {}
        }
        is_press || matches!(event, EventType::ButtonReleased(..))
    }
}

/// Takes one tick's events, each after the number of its pad. It stops at each button, so that every tap in a slow frame is seen.
pub fn feed_gamepad(events: &mut impl Iterator<Item = (usize, EventType)>) {
    let mut pad = NOW.get();
    events.any(|(id, event)| pad.hear(id, event));
    NOW.set(pad);
}

fn bit_of(button: gilrs::Button) -> u32 {
    let own = match button {
        gilrs::Button::South => PadButton::South,
        gilrs::Button::East => PadButton::East,
        gilrs::Button::West => PadButton::West,
        gilrs::Button::North => PadButton::North,
        gilrs::Button::LeftTrigger => PadButton::LeftBumper,
        gilrs::Button::RightTrigger => PadButton::RightBumper,
        gilrs::Button::LeftTrigger2 => PadButton::LeftTrigger,
        gilrs::Button::RightTrigger2 => PadButton::RightTrigger,
        gilrs::Button::LeftThumb => PadButton::LeftStick,
        gilrs::Button::RightThumb => PadButton::RightStick,
        gilrs::Button::Select => PadButton::Select,
        gilrs::Button::Start => PadButton::Start,
        gilrs::Button::DPadUp => PadButton::Up,
        gilrs::Button::DPadDown => PadButton::Down,
        gilrs::Button::DPadLeft => PadButton::Left,
        gilrs::Button::DPadRight => PadButton::Right,
        _ => return 0,
    };
    1 << own as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pad_reads_as_untouched_while_the_window_has_no_focus() {
        NOW.set(Gamepad { sticks: [Vector2::y(); 2], ..Gamepad::default() });
        for has_focus in [false, true] {
            Gamepad::follow_focus(has_focus);
            assert_eq!(Gamepad::now().is_steered(), has_focus);
        }
    }
}
