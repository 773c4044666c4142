//! `traceur check`.

use crate::{Failure, Verdict, carried::Projects, map, outcome::say};
use serde_json::json;
use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};
use traceur_authoring::check::{self, Severity};

pub fn check(
    files: &[PathBuf],
    as_json: bool,
    map: Option<&Path>,
    projects: &mut Projects,
) -> Result<Verdict, Failure> {
    if map.is_some() && files.len() > 1 {
        return Err(Failure::Plain("--map draws one level; give it one file".to_owned()));
    }
    map.map(map::check_name).transpose()?;
    let mut output = io::stdout().lock();
    Verdict::of_each(files, |file| {
        let report =
            check::check(&projects.scenario(file)?, &|_| true).map_err(|error| Failure::Plain(error.to_string()))?;
        let errors = report.findings.iter().filter(|finding| finding.severity == Severity::Error).count();
        let warnings = report.findings.len() - errors;
        if as_json {
            writeln!(
                output,
                "{}",
                json!({"file": file.to_string_lossy(), "errors": errors, "warnings": warnings, "findings": report.findings})
            )?;
        } else {
            for finding in &report.findings {
                let severity = if finding.severity == Severity::Error { "error" } else { "warning" };
                say(format!("{}: {severity}: {}", file.display(), finding.message))?;
            }
            say(format!("{}: errors: {errors}, warnings: {warnings}", file.display()))?;
        }
        map.map(|path| map::draw(&report, path)).transpose()?;
        Ok(if errors == 0 { Verdict::Passed } else { Verdict::Failed })
    })
}
