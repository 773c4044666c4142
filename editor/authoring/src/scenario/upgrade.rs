//! Turns a scenario of an earlier version into one of the newest. Nothing else knows of versions.

use serde_json::{Value, json};

/// The version that is written, and the last that can be read.
pub const VERSION: u64 = 3;

/// The fields that came with each version after the first. A `*` is any item of a list.
const LATER_FIELDS: [(u64, &str); 2] = [
    (
        2,
        "alone recording player.team player.moves enemies.*.team enemies.*.moves enemies.*.scale inputs.*.heal inputs.*.push \
         inputs.*.spawn inputs.*.order inputs.*.reload inputs.*.crouch inputs.*.face",
    ),
    (
        3,
        "settings friction pieces player.settings enemies.*.settings enemies.*.wires inputs.*.spawn.settings inputs.*.spawn.wires inputs.*.signal \
         inputs.*.aim_at inputs.*.block",
    ),
];

/// A later version may well have unknown fields, so this comes before they are read.
pub(super) fn check_version(document: &Value) -> Result<(), String> {
    match document["version"].as_u64().filter(|version| !(1..=VERSION).contains(version)) {
        Some(version) => Err(format!("version: this Traceur reads versions 1 to {VERSION}, not {version}")),
        None => Ok(()),
    }
}

/// Gives it the settings that its version implied, so that what it expects goes on holding.
pub(super) fn upgrade(document: &mut Value) -> Result<(), String> {
    let version = document["version"].as_u64().unwrap_or(VERSION);
    refuse_later_fields(document, version)?;
    if version < 3 {
        document["settings"] = json!({
            "Character": {"remove_after": 0},
            "Stagger": {"knock_down_at": 0, "knock_down_fall": 0},
            "Weapon": {"hits_zones": false, "magazine": 0},
            "Enemy": {"tactics": {"aim_time": 0.15, "burst": 1000, "pause": 0, "aim_lag": 0}},
        });
    }
    if version < 2 {
        let settings = &mut document["settings"];
        for script in
            ["Climb Over", "Vault Down", "Catch", "Hang", "Ladder Climb", "Slide", "Crouch", "Roll", "Stagger"]
        {
            settings[script] = json!({"enabled": false});
        }
        settings["Melee"] = json!({"hit_stop": 0});
        settings["Vaulter"] = json!({"carry_speed": false});
        settings["Motor"] = json!({"push_force": 0, "lost_below": 0});
        let tactics = settings["Enemy"]["tactics"].take();
        settings["Enemy"] =
            json!({"links": {"ride": false}, "has_hearing": false, "call_radius": 0, "tactics": tactics});
        document["friction"] = 0.into();
    }
    document["version"] = VERSION.into();
    Ok(())
}

fn refuse_later_fields(document: &Value, version: u64) -> Result<(), String> {
    let first = |path: &str, is_later: fn(&Value) -> bool| find(document, &Vec::from_iter(path.split('.')), is_later);
    let needs = |field: String, since: u64| Err(format!("{}: it needs \"version\": {since}", &field[1..]));
    for (since, paths) in LATER_FIELDS.into_iter().filter(|(since, _)| version < *since) {
        if let Some(field) = paths.split(' ').find_map(|path| first(path, |value| !value.is_null() && *value != false))
        {
            return needs(field, since);
        }
    }
    if version > 1 {
        return Ok(());
    }
    if let Some(field) =
        ["boxes.*.kind", "inputs.*.add.kind"].into_iter().find_map(|path| first(path, |kind| kind == "ladder"))
    {
        return needs(field, 2);
    }
    match first("inputs.*.press", |key| key.as_str().is_some_and(|key| !["vault", "jump", "fire"].contains(&key))) {
        Some(field) => Err(format!("{}: version 1 has only vault, jump and fire", &field[1..])),
        None => Ok(()),
    }
}

/// The first field along a path whose value passes a test, such as `.enemies[2].team`.
fn find(value: &Value, path: &[&str], test: fn(&Value) -> bool) -> Option<String> {
    match path {
        [] => test(value).then(String::new),
        ["*", rest @ ..] => {
            let mut items = value.as_array()?.iter().enumerate();
            items.find_map(|(index, item)| Some(format!("[{index}]{}", find(item, rest, test)?)))
        }
        [name, rest @ ..] => Some(format!(".{name}{}", find(value.get(name)?, rest, test)?)),
    }
}
