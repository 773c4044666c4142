//! For those who write scenarios.

use super::Scenario;
use super::VERSION;
use serde_json::{Value, json};
use std::{
    fs,
    path::{Path, PathBuf},
};
use traceur::math::Vec3;

/// A file's path as a scenario in some folder has it. On another drive it is absolute.
pub fn path_from(folder: &Path, file: &Path) -> String {
    let real = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or(path.to_owned());
    let (folder, file) = (real(folder), real(file));
    let mut ways =
        folder.ancestors().enumerate().filter_map(|(ups, above)| Some((ups, file.strip_prefix(above).ok()?)));
    let relative = ways.next().map(|(ups, rest)| PathBuf::from("../".repeat(ups)).join(rest));
    relative.unwrap_or(file).to_string_lossy().replace('\\', "/")
}

/// The expectation that an actor ends within some metres of a point.
pub fn ends_near(actor: &str, point: Vec3, margin: f32) -> Value {
    let [min, max] = [-margin, margin].map(|margin| point.map(|own| (f64::from(own + margin) * 100.0).round() / 100.0));
    json!({"actor": actor, "ends_in": {"min": min, "max": max}})
}

impl Scenario {
    /// Its level with only the player in it, as a scenario of the newest version in some folder would have it.
    pub fn level_for_player(&self, folder: &Path) -> Value {
        let mut level = json!({"version": VERSION, "seconds": 0, "alone": true});
        for field in ["seed", "scene", "boxes", "models", "player", "pieces", "settings", "friction"] {
            self.document.get(field).inspect(|&own| level[field] = own.clone());
        }
        for piece in level.get_mut("pieces").and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(wires) = piece.get_mut("wires").and_then(Value::as_array_mut) {
                wires.retain(|wire| self.enemies.iter().all(|enemy| wire["to"] != enemy.name));
            }
        }
        let models = (0..self.models.len()).map(|index| format!("/models/{index}/path"));
        for field in models.chain(["/scene", "/player/model"].map(str::to_owned)) {
            if let Some(Value::String(path)) = level.pointer_mut(&field) {
                *path = path_from(folder, &self.locate(path));
            }
        }
        level
    }
}
