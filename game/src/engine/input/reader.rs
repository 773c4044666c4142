//! Follows which buttons are held, on every device.

use super::{Button, Device, Gamepad, PadButton};
use fyrox::{
    event::{Event, WindowEvent},
    keyboard::PhysicalKey,
};
use strum::IntoEnumIterator;

/// Turns the window's events and the gamepad into presses of [`Button`]s. Each script or plugin has its own.
#[derive(Clone, Debug, Default)]
pub struct InputReader {
    held: Vec<Button>,
    /// As it was at the last tick.
    pad: Gamepad,
    device: Device,
}

impl InputReader {
    /// Takes an event of the window, and returns the button that it presses. A key that repeats is no press.
    pub fn hear(&mut self, event: &Event<()>) -> Option<Button> {
        let Event::WindowEvent { event, .. } = event else { return None };
        let (button, state, repeats) = match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let PhysicalKey::Code(key) = event.physical_key else { return None };
                (Button::Key(key), event.state, event.repeat || *is_synthetic)
            }
            WindowEvent::MouseInput { state, button, .. } => (Button::Mouse(*button), *state, false),
            WindowEvent::Focused(_) => {
                self.held.retain(|button| button.device() == Device::Gamepad);
                return None;
            }
            _ => return None,
        };
        self.set(button, state.is_pressed());
        (state.is_pressed() && !repeats).then_some(button)
    }

    /// Call it in each tick. It returns the gamepad's buttons that have been pressed since the last.
    pub fn follow_gamepad(&mut self) -> Vec<Button> {
        let now = Gamepad::now();
        let before = std::mem::replace(&mut self.pad, now);
        let changed = || PadButton::iter().filter(|&button| now.is_down(button) != before.is_down(button));
        changed().for_each(|button| self.set(Button::Pad(button), now.is_down(button)));
        if !now.is_there() {
            self.device = Device::Keyboard;
        } else if now.is_steered() && now != before {
            self.device = Device::Gamepad;
        }
        changed().filter(|&button| now.is_down(button)).map(Button::Pad).collect()
    }

    /// The buttons that are down.
    pub fn held(&self) -> &[Button] {
        &self.held
    }

    /// The device that was last used, for hints.
    pub fn device(&self) -> Device {
        self.device
    }

    /// Takes every button for let go, until it is pressed again.
    pub fn release_all(&mut self) {
        self.held.clear();
    }

    fn set(&mut self, button: Button, is_down: bool) {
        self.held.retain(|&held| held != button);
        if is_down {
            self.held.push(button);
            self.device = button.device();
        }
    }
}
