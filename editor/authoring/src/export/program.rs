//! Builds the game's program.

use super::ExportError;
use serde_json::Value;
use std::{
    env,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// Builds the package `executor` alone, so that no editor code is in it. `goes_on` is asked as each crate is done.
pub(super) fn build(root: &Path, goes_on: &dyn Fn() -> bool) -> Result<PathBuf, ExportError> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--release", "--package", "executor", "--message-format", "json-render-diagnostics"]);
    let mut cargo = cargo.current_dir(root).stdout(Stdio::piped()).spawn().map_err(ExportError::NoCargo)?;
    let mut program = None;
    for line in cargo.stdout.take().into_iter().flat_map(|output| BufReader::new(output).lines().map_while(Result::ok))
    {
        if !goes_on() {
            let _ = cargo.kill().and_then(|()| cargo.wait());
            return Err(ExportError::Cancelled);
        }
        let message: Value = serde_json::from_str(&line).unwrap_or_default();
        program = message["executable"].as_str().map(PathBuf::from).or(program);
    }
    let has_succeeded = cargo.wait().is_ok_and(|status| status.success());
    program.filter(|_| has_succeeded).ok_or(ExportError::NotBuilt)
}
