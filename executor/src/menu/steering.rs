//! Turns the arrow keys, the direction pad and the left stick into steps through a menu.

use fyrox::keyboard::KeyCode;
use traceur::{Button, Gamepad, InputReader, PadButton};

/// A direction that is held repeats after so many seconds, and then at this interval.
const FIRST_WAIT: f32 = 0.4;
const INTERVAL: f32 = 0.09;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Debug, Default)]
pub struct Steering {
    /// The direction that is held, and the seconds until it repeats.
    held: Option<(Step, f32)>,
    /// The repeat is held back until everything has been let go.
    is_spent: bool,
}

impl Step {
    pub fn of(button: Button) -> Option<Self> {
        match button {
            Button::Key(KeyCode::ArrowUp) | Button::Pad(PadButton::Up) => Some(Self::Up),
            Button::Key(KeyCode::ArrowDown) | Button::Pad(PadButton::Down) => Some(Self::Down),
            Button::Key(KeyCode::ArrowLeft) | Button::Pad(PadButton::Left) => Some(Self::Left),
            Button::Key(KeyCode::ArrowRight) | Button::Pad(PadButton::Right) => Some(Self::Right),
            _ => None,
        }
    }
}

impl Steering {
    /// A step of the stick, or a repeat. A button's first step comes with its press. What was held while it was not
    /// `listening`, such as the stick of a player who pauses at a run, counts for nothing.
    pub fn update(&mut self, input: &InputReader, is_listening: bool, dt: f32) -> Option<Step> {
        let [stick, _] = Gamepad::now().sticks(0.5);
        let tilt = match stick {
            _ if stick.norm() == 0.0 => None,
            _ if stick.y.abs() >= stick.x.abs() => Some(if stick.y > 0.0 { Step::Up } else { Step::Down }),
            _ => Some(if stick.x > 0.0 { Step::Right } else { Step::Left }),
        };
        let pressed = input.held().iter().rev().find_map(|&button| Step::of(button));
        self.is_spent = pressed.or(tilt).is_some() && (self.is_spent || !is_listening);
        let before = self.held.take();
        let step = pressed.or(tilt).filter(|_| !self.is_spent)?;
        let left = before.filter(|(own, _)| *own == step).map(|(_, left)| left - dt);
        self.held = Some((step, left.map_or(FIRST_WAIT, |left| if left > 0.0 { left } else { INTERVAL })));
        left.map_or(pressed.is_none(), |left| left <= 0.0).then_some(step)
    }
}
