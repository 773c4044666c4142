//! Reads a scenario file, however it was saved.

use super::Scenario;
use super::upgrade::{VERSION, check_version, upgrade};
use serde::Deserialize;
use std::{
    borrow::Cow,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};
use thiserror::Error;
use traceur::internal::one_line;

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
        Self::parse(&serde_json::json!({"version": VERSION, "seconds": 0, "scene": name}).to_string(), file)
    }

    /// `file` names the scenario in messages, and relative paths start from its folder.
    pub fn parse(text: &str, file: &Path) -> Result<Self, ScenarioError> {
        let fail = |cause: String| ScenarioError { file: file.to_owned(), cause };
        let mut document: serde_json::Value =
            serde_json::from_str(text).map_err(|error| fail(format!("it is not JSON: {error}")))?;
        check_version(&document).map_err(fail)?;
        if !document.is_object() {
            return Err(fail("it must be a JSON object, with version and seconds".to_owned()));
        }
        // The text has the lines for a message, and the upgraded document has what is run.
        let parsed: Result<Self, _> = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text));
        // The text is known to be JSON, so the parser can mean nothing else by this.
        parsed
            .map_err(|error| fail(error.to_string().replace("trailing characters", "the list has too many items")))?;
        upgrade(&mut document).map_err(fail)?;
        let upgraded = Self::deserialize(&document).map_err(|error| fail(error.to_string()))?;
        let scenario = Self { file: file.to_owned(), document: document.into(), ..upgraded };
        scenario.check().map_err(fail)?;
        Ok(scenario)
    }

    /// Whether it has any ground of its own, beside what its scene has.
    pub(crate) fn builds_a_level(&self) -> bool {
        !self.boxes.is_empty() || !self.models.is_empty() || !self.pieces.is_empty()
    }

    /// `rest` goes on from the name of the field.
    pub(super) fn error_in(&self, field: &str, rest: &str) -> ScenarioError {
        ScenarioError { file: self.file.clone(), cause: one_line(format!("{field}{rest}")) }
    }

    pub(super) fn error(&self, field: &str, cause: impl std::fmt::Display) -> ScenarioError {
        ScenarioError { file: self.file.clone(), cause: format!("{field}: {cause}") }
    }
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let line = || 1 + text.split('\u{fffd}').next().unwrap_or_default().matches('\n').count();
    match text.contains('\0') {
        true => Err("it has zero bytes, as UTF-16 without a byte order mark has; save it as UTF-8".to_owned()),
        false if is_damaged => Err(format!("line {} is not {}; save the file as UTF-8", line(), encoding.name())),
        false => Ok(text),
    }
}
