//! Saves an attempt from Play as a scenario that makes it again.

use super::VERSION;
use crate::project::write_whole;
use serde_json::json;
use std::{
    io::Write,
    path::{Path, PathBuf},
};
use traceur::{Refusal, VaultKind, moves::ProbeRecord};

/// Writes a new file in `data/scenarios`, and returns its path. Both paths are from the project's root.
pub fn save_attempt(root: &Path, scene: &Path, record: &ProbeRecord) -> Result<PathBuf, String> {
    let expectation = match &record.verdict {
        Ok(_) => json!({"actor": "player", "event": "vault_started", "with": {"kind": record.kind}}),
        Err(Refusal::Busy(_) | Refusal::Vetoed { .. }) => {
            return Err("This attempt depends on what led up to it, so it cannot be saved.".to_owned());
        }
        Err(refusal) => json!({"actor": "player", "event": "vault_refused", "with": {"reason": refusal.reason()}}),
    };
    let stance = record.stance;
    // The switch may have been changed in the game, and the verdict shows how it stood.
    let mantle =
        record.kind == VaultKind::Mantle || matches!(record.verdict, Err(Refusal::TooHigh { at_least: true, .. }));
    let short = |value: f32| (f64::from(value) * 1e5).round() / 1e5;
    let scenario = json!({
        "version": VERSION,
        "seconds": 3,
        "scene": Path::new("../..").join(scene).to_string_lossy().replace('\\', "/"),
        "player": {
            "from_scene": true, "position": stance.feet.map(short), "yaw": short(stance.yaw.to_degrees()),
            "speed": short(stance.speed), "auto_vault": false, "mantle": mantle,
        },
        "inputs": [{"t": 0, "press": "vault"}],
        "expect": [expectation],
    });
    let stem = scene.file_stem().unwrap_or_default().to_string_lossy();
    let mut paths = (1..).map(|number| PathBuf::from(format!("data/scenarios/{stem}_attempt_{number}.json")));
    let path = paths.find(|path| !root.join(path).exists()).unwrap_or_default();
    write_whole(&root.join(&path), |file| writeln!(file, "{scenario:#}")).map_err(|error| error.to_string())?;
    Ok(path)
}
