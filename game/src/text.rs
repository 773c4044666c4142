//! Users' text, in messages and in settings.

use std::{fmt::Display, path::PathBuf};

/// The text with its control characters spelt out, so that it cannot start a line or move a terminal's cursor.
pub fn one_line(text: impl Display) -> String {
    let is_control = |letter: char| letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}');
    let spelt = |letter: char| if is_control(letter) { letter.escape_default().to_string() } else { letter.into() };
    text.to_string().chars().map(spelt).collect()
}

/// A path that was typed into a setting, with either slash. A scene saved as text reads the `\n` of `data\night.rgs` back
/// as a line feed.
pub fn project_path(text: &str) -> PathBuf {
    text.trim().replace('\n', "/n").replace('\\', "/").into()
}
