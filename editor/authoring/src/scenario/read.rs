//! Reads a scenario file, however it was saved.

use super::Scenario;
use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};
use thiserror::Error;

const MOST_BYTES: u64 = 64 << 20;

/// What is wrong with a scenario. The cause names the line or the field.
#[derive(Debug, Error)]
#[error("{}: {cause}", file.display())]
pub struct ScenarioError {
    pub file: PathBuf,
    pub cause: String,
}

impl Scenario {
    pub fn read(file: &Path) -> Result<Self, ScenarioError> {
        let fail = |cause: String| ScenarioError { file: file.to_owned(), cause };
        let mut bytes = Vec::new();
        let read = File::open(file).and_then(|opened| opened.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(|error| fail(format!("it cannot be read: {error}")))?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(fail(format!("it is larger than {} MiB", MOST_BYTES >> 20)));
        }
        Self::parse(&decode(&bytes).map_err(fail)?, file)
    }

    /// A scenario that only loads a scene.
    pub fn of_scene(file: &Path) -> Result<Self, ScenarioError> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        Self::parse(&serde_json::json!({"version": 1, "seconds": 0, "scene": name}).to_string(), file)
    }

    /// `file` names the scenario in messages, and relative paths start from its folder.
    pub fn parse(text: &str, file: &Path) -> Result<Self, ScenarioError> {
        let fail = |cause: String| ScenarioError { file: file.to_owned(), cause };
        let document: serde_json::Value =
            serde_json::from_str(text).map_err(|error| fail(format!("it is not JSON: {error}")))?;
        // A later version may well have unknown fields, and its number is the real cause.
        if let Some(version) =
            document.get("version").filter(|version| version.as_u64().is_some_and(|number| number != 1))
        {
            return Err(fail(format!("version: this Traceur reads version 1, not {version}")));
        }
        if !document.is_object() {
            return Err(fail("it must be a JSON object, with version and seconds".to_owned()));
        }
        let parsed = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text));
        // The text is known to be JSON, so the parser can mean nothing else by this.
        let parsed = parsed
            .map_err(|error| fail(error.to_string().replace("trailing characters", "the list has too many items")));
        let scenario = Self { file: file.to_owned(), ..parsed? };
        scenario.check().map_err(fail)?;
        Ok(scenario)
    }

    pub(super) fn error(&self, field: &str, cause: impl std::fmt::Display) -> ScenarioError {
        ScenarioError { file: self.file.clone(), cause: format!("{field}: {cause}") }
    }
}

fn decode(bytes: &[u8]) -> Result<String, String> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = rest.as_chunks();
        let text = String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>());
        text.ok().filter(|_| odd.is_empty()).ok_or_else(|| "it starts as UTF-16, but is cut off or damaged".to_owned())
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0, ..] | [_, 0, ..] => Err("it looks like UTF-16 without a byte order mark; save it as UTF-8".to_owned()),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => str::from_utf8(rest).map(str::to_owned).map_err(|error| {
            let line = 1 + rest[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8; save the file as UTF-8")
        }),
    }
}
