//! Keys, the mouse and a gamepad, as named actions.

mod bindings;
mod button;
mod cursor;
mod gamepad;
mod reader;

pub(crate) use bindings::bind_move;
pub use bindings::{Bindings, InputAction};
pub use button::{Button, Device, PadButton};
pub use cursor::Cursor;
pub use gamepad::{Gamepad, feed_gamepad};
pub use reader::InputReader;
