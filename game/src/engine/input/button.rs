//! What a player can press.

use fyrox::{event::MouseButton, keyboard::KeyCode};
use serde::{Deserialize, Serialize};
use std::fmt;

/// What a player plays with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The keys and the mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Gamepad,
}

/// A key or a button. It is displayed as a player would call it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Button {
    /// A key by its place, which has its name on an American keyboard.
    Key(KeyCode),
    /// A button of the mouse.
    Mouse(MouseButton),
    /// A button of a gamepad.
    Pad(PadButton),
}

/// A button of a gamepad, by its place. It is displayed as on an Xbox pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum_macros::EnumIter)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name says where the button is")]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    LeftStick,
    RightStick,
    Select,
    Start,
    Up,
    Down,
    Left,
    Right,
}

impl Button {
    /// The device that it is on.
    pub fn device(self) -> Device {
        if matches!(self, Self::Pad(_)) { Device::Gamepad } else { Device::Keyboard }
    }
}

impl fmt::Display for Button {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(KeyCode::Escape) => formatter.write_str("Esc"),
            Self::Key(key) => {
                let name = format!("{key:?}");
                let sided = |side| Some((side, name.strip_suffix(side)?)).filter(|(_, rest)| *rest != "Arrow");
                match ["Left", "Right"].into_iter().find_map(sided) {
                    Some((side, rest)) => write!(formatter, "{side} {rest}"),
                    None => {
                        let plain = ["Key", "Digit", "Arrow"].into_iter().find_map(|kind| name.strip_prefix(kind));
                        formatter.write_str(plain.unwrap_or(&name))
                    }
                }
            }
            Self::Mouse(MouseButton::Other(number)) => write!(formatter, "Mouse {number}"),
            Self::Mouse(button) => write!(formatter, "{button:?} click"),
            Self::Pad(button) => formatter.write_str(match button {
                PadButton::South => "A",
                PadButton::East => "B",
                PadButton::West => "X",
                PadButton::North => "Y",
                PadButton::LeftBumper => "LB",
                PadButton::RightBumper => "RB",
                PadButton::LeftTrigger => "LT",
                PadButton::RightTrigger => "RT",
                PadButton::LeftStick => "Left stick click",
                PadButton::RightStick => "Right stick click",
                PadButton::Select => "Select",
                PadButton::Start => "Start",
                PadButton::Up => "Pad up",
                PadButton::Down => "Pad down",
                PadButton::Left => "Pad left",
                PadButton::Right => "Pad right",
            }),
        }
    }
}
