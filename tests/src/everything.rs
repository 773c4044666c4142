//! A scenario that uses every field and input that version 2 has added, but for those that name other files.

use crate::{FENCE, Level};
use serde_json::json;

/// All its inputs come within half a second.
pub fn version_2() -> Level {
    let level = Level::yard(8.0).set("hz", 20).set("alone", false).wall(0.8, FENCE);
    let level = level.slab("ladder", [7.9, 0.0, 3.0], [8.0, 2.0, 4.0]).with("kind", "ladder");
    let level = level.player("team", "red").player("moves", json!(["vault", "jump", "roll", "crouch"]));
    let level =
        level.enemy("wrath", [5.0, 0.0, -5.0]).its("team", "red").its("scale", 1.2).its("moves", json!(["vault"]));
    level
        .at(0.0, "face", 5)
        .at(0.05, "press", "vault")
        .at(0.1, "crouch", false)
        .at(0.1, "damage", json!({"actor": "enemy", "amount": 9}))
        .at(0.15, "heal", json!({"actor": "enemy", "amount": 4}))
        .at(0.2, "push", json!({"actor": "enemy", "velocity": [0, 2, 1]}))
        .at(0.25, "order", json!({"actor": "enemy", "go_to": [2, 0, -4]}))
        .at(0.3, "spawn", json!({"name": "late", "prefab": "wanderer", "position": [-5, 0, -5], "team": "red"}))
        .at(0.4, "reload", true)
        .set("seconds", 4)
        .push(
            "expect",
            json!({"actor": "player", "event": "action_ended", "with": {"action": "vault", "outcome": "completed"}}),
        )
        .push("expect", json!({"actor": "enemy", "event": "healed", "with": {"amount": 4}, "count": 1}))
        .push("expect", json!({"actor": "enemy", "event": "arrived"}))
}
